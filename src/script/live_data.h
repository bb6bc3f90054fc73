/* The inside of gw_data, and changes to it that are applied wholly or not at all. */
#ifndef GW_LIVE_DATA_H
#define GW_LIVE_DATA_H
#include "graphwalker/data.h"
#include "script/facts/program.h"
#include "script/run/vm.h"

typedef struct {
  uint32_t next; /* The next variable of its model, or the next global, in order of creation. */
  bool exists;   /* It was assigned, if only null. */
  bool touched;  /* By the change in progress. */
} gw_slot_state;

typedef struct {
  uint32_t first, last;
} gw_variable_chain;

typedef struct {
  uint32_t slot;
  gw_value old;
} gw_undo;

struct gw_data {
  gw_watcher watcher; /* First, so that it leads back here. */
  const gw_program *program;
  gw_arena arena; /* Of all but the values. */
  gw_scope scope; /* Adds the client's variables to the program's. */
  GW_LIST(gw_value) slots;
  GW_LIST(gw_slot_state) states;
  gw_variable_chain *chains; /* One for each model, then one for the globals. */
  gw_indexes created;
  GW_LIST(gw_undo) undo;
  gw_arena heap;
  size_t collect_at; /* When `heap.used` passes this, the garbage is collected. */
  uint64_t weight, version;
};

/* What a variable weighs beside its value, or a client could add empty ones without end. */
uint64_t gw_variable_weight(const char *name);
void gw_data_clear(gw_data *data); /* Removes all variables. */
/* The oldest variable of a model, or the oldest global; GW_NONE if there is none. */
uint32_t gw_data_first(const gw_data *data, uint32_t model);
/* Grows or shrinks to `count` slots; new ones are unset. */
void gw_data_resize(gw_data *data, uint32_t count);

/* Each is a part of the change in progress. */
void gw_data_store(gw_data *data, uint32_t slot, gw_value value);
bool gw_data_execute(gw_data *data, const gw_chunk *chunk, const gw_patch *patch, size_t heap_limit,
                     gw_error *err);
/* Ends the change in progress: keeps it if it was `done` and is within the limit, or else undoes
 * it. `names` has the slots that it added, if any. `effect` may be NULL; it grows in `arena`. */
bool gw_data_finish(gw_data *data, bool done, const gw_scope *names, gw_arena *arena,
                    gw_data_effect *effect, gw_error *err);
#endif
