/* What a program holds, and how the passes over it hand on what they find.
 *
 * gw_program_add compiles a script and sums it up in a graph of dependences (summary.c). A node of
 * that graph stands for a value, or for the decision whether some code runs, and its edges lead to
 * what it depends on: other nodes, and in the end slots. Order within a script is ignored, so the
 * graph may overstate dependence but never understates it. gw_program_link joins the summaries
 * across calls and reads the facts off the graph (link.c). */
#ifndef GW_PROGRAM_H
#define GW_PROGRAM_H
#include "script/compile/compiler.h"
#include "script/run/shortcut.h"
#include "script/run/slots.h"

typedef enum {
  TO_NODE,
  TO_READ,
  TO_WRITE,
  TO_FUNCTION,
  TO_CLIENT_FUNCTION,
  TO_THROW
} gw_dependence_kind;

typedef struct {
  gw_dependence_kind kind;
  uint32_t index; /* Of a node, a slot, or a function of the program's scope. */
  uint32_t next;  /* The same node's next edge, or GW_NONE. */
} gw_dependence;

typedef struct {
  gw_indexes first_edges; /* By node. */
  GW_LIST(gw_dependence) edges;
} gw_dependences;

typedef enum { STORES_ANYTHING, STORES_CONSTANT, STEPS_UP, STEPS_DOWN } gw_store_shape;

typedef struct gw_store_summary {
  struct gw_store_summary *next;
  uint32_t slot, node; /* The node decides what is stored, and whether. */
  gw_store_shape shape;
  bool stores_float, needs_old_value;
  gw_value constant;
} gw_store_summary;

typedef struct gw_call_summary {
  struct gw_call_summary *next;
  const gw_function *function;
  uint32_t node; /* Decides the arguments, and whether the call is made. */
} gw_call_summary;

/* A read of a slot, by what the script can learn from it about a large integer. */
typedef enum {
  READS_ALL,
  READS_TRUTH,    /* Whether it is 0. */
  READS_BELOW,    /* Whether it is less than the operand. */
  READS_ABOVE,    /* Whether it is greater than the operand, or equal. */
  READS_TO_RAISE, /* Nothing: it is stored again, with the operand added. */
} gw_read_kind;

typedef struct gw_read_summary {
  const struct gw_read_summary *next; /* Of the same slot. */
  const gw_chunk *chunk;
  gw_read_kind kind;
  gw_extent operand; /* Instructions that only read slots; none stands for 1. */
} gw_read_summary;

/* For aliases.h. */

typedef struct {
  uint32_t shape, index; /* Of a slot or a node. */
} gw_shaped;

typedef struct {
  const gw_function *function;
  gw_indexes arguments;
  uint32_t result;
  bool spreads;
} gw_shaped_call;

typedef struct {
  gw_indexes parents, parts; /* By shape: a union-find forest, and at its roots the parts' shape. */
  GW_LIST(gw_shaped) uses;   /* Of slots. */
  GW_LIST(gw_shaped) locals; /* With their nodes. */
  GW_LIST(gw_shaped_call) calls;
} gw_shapes;

/* Of one chunk. */
typedef struct gw_chunk_summary {
  uint32_t reach;   /* A node with an edge for each read, write and call. */
  uint32_t entry;   /* A node for a function's arguments, and whether it is called. */
  uint32_t divided; /* A node for the operands of divisions that may be of integers, or GW_NONE. */
  gw_store_summary *stores;
  gw_call_summary *calls;
  GW_LIST(gw_shaped) edits; /* Of JavaScript's objects, each with the node that decides it. */
  uint32_t first_local_shape, result_shape;
  bool only_calls; /* Every statement is a call. */
  uint8_t run_by;  /* A bit for each gw_script_kind that can reach it. */
} gw_chunk_summary;

/* A guard as `&&` and `||` over tests, with `!` pushed down to the tests. */
typedef struct gw_formula {
  gw_opcode op; /* OP_AND, OP_OR, a comparison, or OP_NONE for any other test. */
  bool wanted;
  gw_extent code; /* Its instructions, but for the last of a comparison. */
  gw_extent span; /* In the source. */
  const struct gw_formula *parts[2];
} gw_formula;

typedef struct {
  const gw_formula *formula;
  gw_indexes reads;
} gw_term;

struct gw_script {
  const gw_chunk *chunks; /* Of the top level, then of each function. */
  uint32_t chunk_count;
  const gw_program *program;
  const gw_formula *condition; /* Of a guard, unless it uses `return`. */
  GW_LIST(gw_term) terms;      /* None if the whole guard is one. */
  gw_shortcut shortcut;
  const gw_patch *patch; /* Of a mutant. */
  bool needs_own_slots;  /* It may assign, but is no action. */
  gw_script_facts facts;
};

typedef struct {
  gw_slot_facts facts;
  const gw_read_summary *reads; /* By this name; not those that fall back to it. */
  uint32_t next_namesake;       /* Chains a global to the models' slots that fall back to it. */
  bool read;                    /* By any script, by any name. */
  bool used;                    /* As more than the `page` of a statement `page.fill()`. */
  bool assigned, set_at_start;  /* As a whole, by any script; and by a model's own action. */
  bool gets_plain_values, gets_other_values; /* From JavaScript: never a collection, or maybe. */
  bool gets_collections;                     /* As a parameter. */
  bool set_in_guard, may_become_unset, holds_floats;
} gw_slot_record;

enum { GW_SCRIPT_KINDS = GW_EXPECTATION + 1 };

struct gw_program {
  gw_arena *arena;
  uint32_t model_count;
  gw_dialect *dialects;  /* By model. */
  gw_indexes parameters; /* Their slots. */
  gw_scope scope;
  const gw_table *fields; /* That it has split; may be NULL. */
  gw_table sources;       /* Gives the index in `scripts`. A scope is a model and a kind. */
  GW_LIST(gw_script *) scripts;
  GW_LIST(gw_slot_record) slots;
  gw_dependences graph;
  gw_shapes shapes;
  gw_sharing sharing;
};

uint32_t gw_dependences_add_node(gw_program *program);
/* Does nothing if `from` is GW_NONE. */
void gw_dependences_add(gw_program *program, uint32_t from, gw_dependence_kind kind,
                        uint32_t index);

/* Sums up the chunks of a script that was just compiled. */
void gw_script_summarise(gw_program *program, const gw_compilation *job);
const gw_formula *gw_formula_new(gw_arena *arena, const gw_tree *guard);
void gw_guard_list_terms(gw_program *program, gw_script *guard); /* Once its facts are known. */
const char *gw_find_edited_copy(const gw_compilation *job);      /* As in gw_script_facts. */
#endif
