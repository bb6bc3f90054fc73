/* Tries an edge or a jump on a packed state, with all its arguments, through the move function. */
#ifndef GW_TRIAL_H
#define GW_TRIAL_H
#include "engine/check/packing.h"
#include "engine/search/lookahead.h"
#include "graphwalker/verify.h"

/* A move that ends the search: a script fails, or an invariant is false. */
typedef struct {
  const gw_script *script; /* NULL until there is one. */
  gw_move move;            /* Its element is GW_NONE if the fault is in the state itself. */
} gw_refused_move;

typedef struct {
  gw_arena *arena; /* For what outlasts a trial. */
  const gw_graph *graph;
  gw_packing packing;
  gw_machine machine;     /* Its `work` counts the whole search. */
  gw_arena heap, choices; /* For one move, and for all of one edge. */
  uint64_t most_work, most_bytes, most_arguments;
  gw_verify_limit limit; /* Of work or memory, once it is reached. */
  const bool **varies;   /* By element and parameter: whether its value matters. */
  gw_lookaheads *lookaheads;
  gw_refused_move refused;
  bool *opened;          /* By element. */
  uint32_t sampled_edge; /* The first whose arguments were too many to try, or GW_NONE; */
  uint64_t sampled_size; /* and how many they were, or GW_ENDLESS_SET. */
} gw_trials;

/* Set `most_work` and the other two afterwards. It may not be moved. */
void gw_trials_begin(gw_trials *trials, gw_arena *arena, const gw_tracking *tracking);
void gw_trials_end(gw_trials *trials);

/* Notes a limit that is reached, where the caller holds `bytes` more. False then, and also after a
 * refused move or a cancellation. */
bool gw_trials_go_on(gw_trials *trials, size_t bytes);

/* What a trial came to. Where `deltas` is a list of words, each entry is the element and then a
 * delta (packing.h). */
typedef struct {
  bool moved;   /* Even if only to the same state, which has no entry. */
  bool sampled; /* Other arguments may do more. */
} gw_trial_result;

/* Adds an entry for each other state that `element` leads to from `row`. It ends early if the
 * packing is outgrown, or unless gw_trials_go_on. */
gw_trial_result gw_try_element(gw_trials *trials, const uint32_t *row, uint32_t element,
                               gw_arena *arena, gw_indexes *deltas);
/* The move by `element` that such an entry stands for. */
gw_move gw_find_move(gw_trials *trials, const uint32_t *row, uint32_t element,
                     const uint32_t *delta);
/* Reads an invariant, or the `expect` of the row's vertex. False if that refuses the state. */
bool gw_try_check(gw_trials *trials, const uint32_t *row, const gw_script *check);

/* Adds those that a move by `element` may run. */
void gw_add_scripts_of_move(const gw_trials *trials, uint32_t element, gw_arena *arena,
                            gw_scripts *scripts);

/* GW_NONE before the start. */
static inline uint32_t gw_vertex_of_row(const gw_trials *trials, const uint32_t *row) {
  uint32_t vertex = row[0] & trials->packing.vertex_mask;
  return vertex == trials->graph->element_count ? GW_NONE : vertex;
}
#endif
