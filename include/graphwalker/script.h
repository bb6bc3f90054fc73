/* Guards and actions, compiled to bytecode over numbered slots.
 *
 * A program holds all scripts of one document: add them, link once, and from then on it does not
 * change, so any number of executions can share it. A slot is one variable of one model, or one
 * global. The functions here run scripts on a bare array of slots, which search can copy and hash;
 * data.h holds the variables of a live execution. Errors are GW_INVALID_DATA, with line and column.
 */
#ifndef GW_SCRIPT_H
#define GW_SCRIPT_H
#include "graphwalker/dialect.h"
#include "graphwalker/json.h"
#include "graphwalker/table.h"

typedef enum {
  GW_UNSET, /* 0, so that zeroed slots are unset. Also Rhai's `()`. */
  GW_UNDEFINED,
  GW_NULL,
  GW_BOOLEAN,
  GW_INTEGER, /* In JavaScript, each whole number up to 2^53 but -0. */
  GW_FLOAT,
  GW_STRING, /* This and the rest point to an object, which no later script changes. */
  GW_ARRAY,
  GW_MAP,        /* Rhai's, with its keys sorted. */
  GW_RECORD,     /* JavaScript's plain object, with its keys in order of insertion, */
  GW_DICTIONARY, /* its Map, */
  GW_SET,        /* and its Set. */
} gw_type;

typedef struct {
  gw_type type;
  union {
    int64_t integer; /* Also 0 or 1 for a boolean, and 0 when unset. */
    double real;
    const struct gw_object *object;
  };
} gw_value;

/* Whether no script could tell them apart; `1` and `1.0` differ. Hashes never depend on addresses.
 */
bool gw_value_same(gw_value a, gw_value b);
uint64_t gw_value_hash(gw_value value);
uint64_t gw_value_weight(gw_value value); /* About the bytes that those two look at. */
/* As in the `data` string. The dialect decides how floats are spelled; the first takes Rhai's. */
void gw_value_print(gw_text *out, gw_value value);
void gw_value_print_as(gw_text *out, gw_value value, gw_dialect dialect);

typedef GW_LIST(gw_value) gw_values;
bool gw_value_items(gw_value value, gw_values *items); /* Borrows those of an array or a Set. */
/* Of a map or an object: its keys and values by turns. */
bool gw_value_entries(gw_value value, gw_values *entries);
/* A copy of a collection in which one of those is another value. It shares with no variable. */
gw_value gw_value_with_part(gw_arena *arena, gw_value collection, uint32_t at, gw_value part);
const char *gw_value_text(gw_arena *arena, gw_value value);     /* Of a string; else NULL. */
gw_value gw_value_of_text(gw_arena *arena, const char *text);   /* It must be UTF-8. */
gw_value gw_value_of_number(gw_dialect dialect, double number); /* Always a float in Rhai. */
gw_value gw_value_copy(gw_arena *arena, gw_value value); /* Borrows nothing from the original. */

/* Exact, as in version 2 of stored data. The blob that holds it must have a version of its own. */
void gw_value_pack(gw_text *out, gw_value value);
gw_value gw_value_unpack(gw_reader *in, gw_arena *arena);

/* The tree is in the arena of gw_json_use, and borrows nothing. A Set is an array, a Map an object,
 * and what JSON lacks is null. */
cJSON *gw_value_to_json(gw_value value);
void gw_value_print_json(gw_text *out, gw_value value); /* The same as compact text. */
/* Fails on a value that is past the limits. */
bool gw_value_from_json(gw_arena *arena, gw_dialect dialect, const cJSON *json, gw_value *value,
                        gw_error *err);

typedef struct gw_program gw_program;
typedef struct gw_script gw_script;
typedef GW_LIST(const gw_script *) gw_scripts;

typedef enum {
  GW_GUARD,       /* Any test: an invariant and the expression of reached_data too. */
  GW_ACTION,      /* Of a vertex or an edge. */
  GW_SETUP,       /* Of a model: runs once, before the walk. */
  GW_EXPRESSION,  /* Gives a value that the walk depends on, such as the list of a parameter. */
  GW_EXPECTATION, /* Gives a value that is only shown, so it sets no counter's ceiling. */
} gw_script_kind;

gw_program *gw_program_new(gw_arena *arena, uint32_t model_count);
/* Before the model's scripts are added. It is GW_RHAI until then. */
void gw_program_set_dialect(gw_program *program, uint32_t model, gw_dialect dialect);
/* The globals, GW_NONE, have that of the first model. */
gw_dialect gw_program_dialect(const gw_program *program, uint32_t model);
/* Borrows `source`. The same model, kind and source may give the same script again. */
const gw_script *gw_program_add(gw_program *program, uint32_t model, gw_script_kind kind,
                                const char *source, gw_error *err);
/* Makes the model's slot of this name a parameter, and returns it. The caller stores an argument
 * there before the scripts of the edge run, and clears it afterwards. A script that would change it
 * has it among its `writes`, for the caller to refuse. */
uint32_t gw_program_add_parameter(gw_program *program, uint32_t model, const char *name);
/* Resolves calls, which may be to a function in any script of the model, and works out the facts.
 */
void gw_program_link(gw_program *program);
/* Says that its arguments may be arrays or objects, which JavaScript's variables could then share.
 */
void gw_program_allow_collections(gw_program *program, uint32_t parameter);
/* After linking: adds to the `inputs` of a parameter the slots that its values depend on. */
void gw_program_add_inputs(gw_program *program, uint32_t parameter, gw_indexes slots);
uint32_t gw_program_slot_count(const gw_program *program);

/* An `==`, `<` or the like that a run has made, or a case of a switch, or an item that `includes`
 * or its like has tried. Of an array or an object only the type may be looked at. */
typedef struct {
  const void *site; /* Tells the comparisons of a program apart. */
  gw_value left, right;
} gw_comparison;
/* Filled while `count` is below `capacity`. Strings last as long as the machine's heap. */
typedef GW_LIST(gw_comparison) gw_comparisons;

/* Where one script run, or many, gets its memory, and how much work they have done. */
typedef struct {
  gw_arena *heap; /* Results that are stored in slots stay valid as long as this does. */
  gw_comparisons *comparisons; /* NULL, or where runs list those that they make. */
  uint64_t work; /* Grows by about one for each instruction, and for each byte that is made. */
  /* A search looks at its budget only between places, and one place may have thousands of scripts.
   * So on its machine, once costly runs have used up a ration, any further one fails early. */
  bool rationed;
  bool cut_short; /* That has happened, so a failure no longer proves anything. */
  uint64_t costly_work;
} gw_machine;

/* A guard never changes `slots`. */
bool gw_guard_test(gw_machine *machine, const gw_script *guard, const gw_value *slots, bool *open,
                   gw_error *err);
/* How far the guard is from opening: 0 exactly when it is open, else at least 1, and finite. A
 * comparison of numbers counts its gap, one of strings up to 2, `&&` adds, `||` takes the least
 * (Korel, 1990). */
double gw_guard_distance(gw_machine *machine, const gw_script *guard, const gw_value *slots);
/* Of an expression or an expectation, which never changes `slots`. The value is in the machine's
 * heap, or is borrowed from the slots, the arguments or the program. */
bool gw_expression_value(gw_machine *machine, const gw_script *expression, const gw_value *slots,
                         gw_value *value, gw_error *err);
/* Changes only the slots in its `writes`, and after a failure may have changed some of them. */
bool gw_action_run(gw_machine *machine, const gw_script *action, gw_value *slots, gw_error *err);

/* What is known without running anything, once the program is linked. */

typedef struct {
  const char *source;
  gw_script_kind kind;
  /* Each slot once, called functions included. A plain name reads the model's slot and the global
   * one. A guard writes nothing. */
  gw_indexes reads, writes;
  bool can_throw; /* It has an `assert` or a `throw`, or calls a function that has. */
  /* The first function that no script defines and whose value it needs, so that it fails; the first
   * that it calls as a statement, which is the client's; and a defined one whose name is nearly
   * that of either. Each may be NULL. */
  const char *undefined_function, *client_function, *near_function;
  bool left_to_client;     /* An action that only calls the client's functions, and does nothing. */
  const char *edited_copy; /* A local variable of Rhai's that it changes, and then never reads. */
  bool assigns_in_guard, divides_integers;
} gw_script_facts;
const gw_script_facts *gw_script_describe(const gw_script *script);

typedef struct {
  const char *name;
  uint32_t model;           /* GW_NONE for a global. */
  uint32_t global_slot;     /* What a read gives while this slot is unset; GW_NONE for a global. */
  bool only_falls_back;     /* A global that no script reads as `global.name`. */
  bool read_by_expectation; /* Which may tell apart what its ceiling does not. */
  bool is_parameter;
  bool set_by_action;
  bool initialised; /* Some store, unlike `n++` or `a.push(1)`, needs no earlier value. */
  /* Actions only ever set it to one constant, or only ever step it in one direction. */
  bool one_way;
  /* The slots that decide, directly, what actions store here, or whether they do. This goes by
   * statement: in `a++; b++` neither is an input of the other. */
  gw_indexes inputs;
} gw_slot_facts;
const gw_slot_facts *gw_slot_describe(const gw_program *program, uint32_t slot);

/* The terms of a guard are what its outermost `&&` join, with `!` pushed inward. There is at least
 * one, and the guard is closed if any is at a distance above 0. */
uint32_t gw_guard_term_count(const gw_script *guard);
gw_indexes gw_guard_term_reads(const gw_script *guard, uint32_t term);
const char *gw_guard_term_text(gw_arena *arena, const gw_script *guard, uint32_t term);
/* As gw_guard_distance, for that term alone. One that fails is at 1. */
double gw_guard_term_distance(gw_machine *machine, const gw_script *guard, uint32_t term,
                              const gw_value *slots);

/* A variable can be split if guards, actions and functions only ever name its fields, as in
 * `stock.bolts` and `dials[3]`, and in `slots` each of those holds a plain value. Gives the fields
 * of such variables, among those that are `wanted` by slot. O(size of the scripts). */
gw_table gw_find_fields(gw_arena *arena, const gw_program *program, const gw_value *slots,
                        const bool *wanted);
/* Before the same scripts are added to a new program: gives each field a slot of its own there. Its
 * setups and expectations must not be run. Borrows `fields`, which may be NULL. */
void gw_program_split(gw_program *program, const gw_table *fields);
/* The slots of that program for those of the original; NULL if a field has no plain value. */
const gw_value *gw_split_slots(gw_arena *arena, const gw_program *split, const gw_program *whole,
                               const gw_value *slots);

/* A script with a single fault, in itself or in a function that it calls. It runs in the place of
 * the original, whose facts hold for it too, but for ceilings and `one_way`: a comparison that is
 * off by one may need a ceiling that is higher by one. */
typedef enum { GW_OFF_BY_ONE, GW_STATEMENT_LEFT_OUT } gw_mutation;
typedef struct {
  gw_mutation mutation;
  const char *description; /* "'n < 3' is 'n < 3 + 1'", "'n++' is left out" */
  const gw_script *script;
} gw_mutant;
typedef GW_LIST(gw_mutant) gw_mutants;
/* Each comparison that may be of numbers, one up and one down, and in an action each statement that
 * may change a variable. At most `most`, in the order of the source. Each takes constant memory. */
gw_mutants gw_script_mutants(const gw_script *script, uint32_t most, gw_arena *arena);

/* True if, starting from `slots`, all integers from `*ceiling` up are alike in this slot to every
 * guard, now and after any actions, so that search may store the ceiling for them. That holds for a
 * counter that actions only raise or set to constants, and that is otherwise only tested, or
 * compared with constants and with variables that no action sets. */
bool gw_slot_ceiling(const gw_program *program, uint32_t slot, const gw_value *slots,
                     int64_t *ceiling);
#endif
