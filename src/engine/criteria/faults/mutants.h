/* Runs a move on the model, and then on systems that differ from it, to see if a test would notice.
 *
 * A fault shows only if a walk reaches it, it infects the system's state, and that state is seen
 * before something overwrites it. A faulty system that is not infected is in the
 * model's own state, so only the infected ones are kept, each as its difference from the model. */
#ifndef GW_MUTANTS_H
#define GW_MUTANTS_H
#include "engine/criteria/faults/faults.h"

typedef struct {
  uint32_t slot;
  gw_value value;
} gw_wrong_value;

/* Never changes once it is made. */
typedef struct {
  uint64_t slots; /* As gw_slot_bit. */
  uint32_t count;
  gw_wrong_value items[];
} gw_wrong_data;

typedef struct {
  uint32_t fault;  /* GW_NONE if only the state is wrong, by a fault that is not listed. */
  uint32_t vertex; /* Where the system is. */
  const gw_wrong_data *data; /* NULL if its variables are right. */
} gw_infection;

/* A move as the model makes it. */
typedef struct {
  gw_move move;
  gw_state before, after;
  gw_readings readings;
} gw_prediction;

typedef struct {
  const gw_faults *faults;
  gw_machine *machine; /* Results are in its heap. The caller sets it. */
  const gw_value *fresh;
  /* A test surely notices an edge that refuses, but that a closed one is open only if it looks. So
   * that counts only for a fault in the edge's own guard, and for these, by fault. May be NULL. */
  const bool *only_opens;
  gw_graph graph; /* A copy without invariants, which holds one fault at a time. */
  gw_value *slots;
  uint32_t slot_count;
} gw_mutator;

typedef enum { GW_HEALTHY, GW_INFECTED, GW_NOTICED } gw_fate;

/* `fresh` has the slots before the first step. It is borrowed, as are the faults. */
gw_mutator gw_mutator_new(gw_arena *arena, const gw_faults *faults, const gw_value *fresh);

/* False if the model refuses the move. Its comparisons are added to `comparisons`, if given. */
bool gw_predict(gw_mutator *mutator, gw_state state, gw_move move, gw_comparisons *comparisons,
                gw_prediction *predicted);
/* Makes the same move on an infected system, and brings `infection` up to date. */
gw_fate gw_follow(gw_mutator *mutator, const gw_prediction *predicted, gw_infection *infection);
/* The same on a system that has a fault, but was not infected. */
gw_fate gw_provoke(gw_mutator *mutator, const gw_prediction *predicted, uint32_t index,
                   gw_infection *infection);
/* The elements whose faults the move may provoke: those of its steps, and guarded edges that it
 * passes. They are in the machine's heap. */
gw_indexes gw_elements_at_risk(const gw_mutator *mutator, const gw_prediction *predicted);

/* It borrows nothing. */
const gw_value *gw_slots_copy(gw_arena *arena, const gw_graph *graph, const gw_value *slots);
/* The slots after the move, in `arena` but for the values that it has left as they were. */
const gw_value *gw_slots_after(const gw_mutator *mutator, gw_arena *arena,
                               const gw_prediction *predicted);

/* Whether they are the same without a look inside. */
static inline bool gw_is_identical(gw_value a, gw_value b) {
  return a.type == b.type && a.integer == b.integer;
}

/* It borrows nothing, and NULL stays NULL. */
const gw_wrong_data *gw_wrong_data_copy(gw_arena *arena, const gw_wrong_data *data);
/* With room for `count` items, which gw_wrong_data_add fills. */
gw_wrong_data *gw_wrong_data_new(gw_arena *arena, uint32_t count);
static inline void gw_wrong_data_add(gw_wrong_data *data, uint32_t slot, gw_value value) {
  data->slots |= gw_slot_bit(slot);
  data->items[data->count++] = (gw_wrong_value){slot, value};
}
#endif
