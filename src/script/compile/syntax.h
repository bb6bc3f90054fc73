/* The syntax tree. Both dialects, and all their loops, switches, patterns and callbacks, become
 * these few kinds of node. Every node has a value. Names that start with `@` are the parser's
 * helpers, which no script can spell. */
#ifndef GW_SYNTAX_H
#define GW_SYNTAX_H
#include "script/library/library.h"
#include "script/run/opcodes.h"
#include "script/run/source.h"

/* Each with its children. */
typedef enum {
  N_LITERAL,
  N_NAME,
  N_ARRAY,    /* Items. */
  N_MAP,      /* Keys and values by turns. */
  N_OPERATE,  /* One or two operands of `op`. */
  N_LOGIC,    /* Two operands of `op`; the second may be skipped. */
  N_RANGE,    /* Two bounds, the upper one tested with `op`. The parser uses it up. */
  N_METHOD,   /* The receiver, then arguments. */
  N_CALL,     /* Arguments. */
  N_ASSIGN,   /* The place, then the value, which `op` combines with the old one if it is set. */
  N_DECLARE,  /* The first value of a local variable. */
  N_SEQUENCE, /* Parts; the last gives the value. */
  N_BLOCK,    /* The same, and the end of its local variables. */
  N_IF,       /* Conditions and branches by turns, then the branch for otherwise. */
  N_LOOP,     /* Condition, step, body. */
  N_SWITCH,   /* A body that `break` leaves; if it has a name, only a `break` with that name. */
  N_BREAK,
  N_CONTINUE,
  N_RETURN, /* The value. */
  N_THROW,  /* What OP_THROW takes. */
} gw_tree_kind;

#define GW_CALLBACK_LABEL "@callback" /* Of a callback's body, which no other jump may leave. */

/* Where a variable lives: in a frame, or in a slot with another to read while that one is unset. */
typedef struct {
  bool local;
  uint32_t index, fallback;
} gw_address;

typedef struct gw_tree {
  gw_tree_kind kind;
  gw_opcode op;
  struct gw_tree *first, *last, *next;
  uint32_t count, height;
  gw_extent span;
  uint32_t at;          /* What messages point to. */
  bool has_effects : 1; /* It, or something within, assigns, calls or jumps. */
  bool fault_site : 1;  /* A comparison or a statement that the script itself spells. */
  bool grouped : 1;     /* It is in parentheses. */
  bool global : 1;      /* Of N_NAME. */
  bool constant : 1;    /* Of a declaration, be it N_DECLARE or N_ASSIGN. */
  bool postfix : 1;     /* Of N_ASSIGN: its value is the old one. */
  bool body_first : 1;  /* Of N_LOOP. */
  bool spreads : 1;     /* Of a call: its last child is an array of the arguments. */
  bool iterated : 1;    /* Its parent only goes through its items. */
  bool for_client : 1;  /* Of a call: it is a statement, and may be the client's. */
  union {
    gw_value value;          /* Of N_LITERAL. */
    const char *name;        /* Of N_NAME, N_DECLARE, N_CALL, N_SWITCH and jumps. */
    const gw_method *method; /* Of N_METHOD. */
    gw_strings declared;     /* Of N_BLOCK: what JavaScript forbids to use before its `let`. */
  };

  /* Later passes fill these in. */
  gw_extent code; /* The instructions that give its value. */
  uint32_t shape; /* Of the variable that it declares, or of what it edits (facts/aliases.h). */
  union {
    gw_address address;           /* Of N_NAME and N_DECLARE. */
    struct gw_function *function; /* Of N_CALL. */
    const struct gw_tree *target; /* Of N_BREAK and N_CONTINUE. */
  };
} gw_tree;

#define GW_EACH_CHILD(child, node) \
  for (gw_tree * (child) = (node)->first; (child); (child) = (child)->next)

/* A function, or the top level of a script. */
typedef struct {
  const char *name;
  gw_extent span;
  gw_strings locals; /* The parameters, then what `var` declares. */
  uint32_t parameter_count;
  bool has_rest;
  gw_tree *body;
} gw_routine;

typedef struct {
  gw_routine main;
  GW_LIST(gw_routine) functions;
} gw_syntax;

static inline bool gw_kind_is_action(gw_script_kind kind) {
  return kind == GW_ACTION || kind == GW_SETUP;
}

/* The tree is in the source's scratch arena. */
gw_syntax gw_syntax_parse(gw_script_source *source, gw_script_kind kind);

/* The variable that `a`, `a.b` or `a[i][j]` is a part of; NULL for any other expression. */
gw_tree *gw_tree_root(gw_tree *node);
/* The variable that an N_METHOD changes, if any. */
gw_tree *gw_tree_edited_root(gw_tree *method, bool value_is_used);
#endif
