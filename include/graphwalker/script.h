/* Guards and actions, compiled to bytecode over numbered slots.
 *
 * A program holds all scripts of one document: add them, link once, and from then on it does not
 * change, so any number of executions can share it. A slot is one variable of one model, or one
 * global. The functions here run scripts on a bare array of slots, which search can copy and hash;
 * data.h holds the variables of a live execution. Errors are GW_INVALID_DATA, with line and column.
 */
#ifndef GW_SCRIPT_H
#define GW_SCRIPT_H
#include "graphwalker/error.h"
#include "graphwalker/text.h"

typedef enum {
  GW_UNSET, /* 0, so that zeroed slots are unset. */
  GW_BOOLEAN,
  GW_INTEGER,
  GW_FLOAT,
  GW_STRING, /* This and the rest point to an object, which no later script changes. */
  GW_ARRAY,
  GW_MAP,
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
uint64_t gw_value_weight(gw_value value);          /* About the bytes that those two look at. */
void gw_value_print(gw_text *out, gw_value value); /* As in the `data` string. */

typedef struct gw_program gw_program;
typedef struct gw_script gw_script;
typedef GW_LIST(const gw_script *) gw_scripts;

typedef enum {
  GW_GUARD,
  GW_ACTION, /* Of a vertex or an edge. */
  GW_SETUP,  /* Of a model: runs once, before the walk. */
} gw_script_kind;

gw_program *gw_program_new(gw_arena *arena, uint32_t model_count);
/* Borrows `source`. The same model, kind and source may give the same script again. */
const gw_script *gw_program_add(gw_program *program, uint32_t model, gw_script_kind kind,
                                const char *source, gw_error *err);
/* Resolves calls, which may be to a function in any script of the model, and works out the facts.
 */
void gw_program_link(gw_program *program);
uint32_t gw_program_slot_count(const gw_program *program);

/* Where one script run, or many, gets its memory, and how much work they have done. */
typedef struct {
  gw_arena *heap; /* Results that are stored in slots stay valid as long as this does. */
  uint64_t work;  /* Grows by about one for each instruction, and for each byte that is made. */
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
 * (Korel, 1990). Unless `stressed` is 0, the test of that number counts many times over; the
 * numbers start at 1 and go round. */
double gw_stressed_distance(gw_machine *machine, const gw_script *guard, const gw_value *slots,
                            uint32_t stressed);
static inline double gw_guard_distance(gw_machine *machine, const gw_script *guard,
                                       const gw_value *slots) {
  return gw_stressed_distance(machine, guard, slots, 0);
}
/* Changes only the slots in its `writes`, and after a failure may have changed some of them. */
bool gw_action_run(gw_machine *machine, const gw_script *action, gw_value *slots, gw_error *err);

/* What is known without running anything, once the program is linked. */

typedef struct {
  const char *source;
  /* Each slot once, called functions included. A plain name reads the model's slot and the global
   * one. A guard writes nothing. */
  gw_indexes reads, writes;
  const char *undefined_function; /* The first that it calls; NULL if none. */
  bool left_to_client;            /* An action that only calls such functions, and does nothing. */
  bool assigns_in_guard, divides_integers;
} gw_script_facts;
const gw_script_facts *gw_script_describe(const gw_script *script);

typedef struct {
  const char *name;
  uint32_t model;       /* GW_NONE for a global. */
  uint32_t global_slot; /* What a read gives while this slot is unset; GW_NONE for a global. */
  bool only_falls_back; /* A global that no script reads as `global.name`. */
  bool set_by_action;
  bool initialised; /* Some store, unlike `n++` or `a.push(1)`, needs no earlier value. */
  /* Actions only ever set it to one constant, or only ever step it in one direction. */
  bool one_way;
  /* The slots that decide, directly, what actions store here, or whether they do. This goes by
   * statement: in `a++; b++` neither is an input of the other. */
  gw_indexes inputs;
} gw_slot_facts;
const gw_slot_facts *gw_slot_describe(const gw_program *program, uint32_t slot);

/* True if, starting from `slots`, all integers from `*ceiling` up are alike in this slot to every
 * guard, now and after any actions, so that search may store the ceiling for them. That holds for a
 * counter that actions only raise or set to constants, and that is otherwise only tested, or
 * compared with constants and with variables that no action sets. */
bool gw_slot_ceiling(const gw_program *program, uint32_t slot, const gw_value *slots,
                     int64_t *ceiling);
#endif
