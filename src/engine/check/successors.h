/* The states that follow a state, with few scripts run.
 *
 * The footprint of a move is the variables that its scripts read or write, and in most models it is
 * a small part of the state. The moves of a vertex that have one footprint are a bundle. What a
 * bundle does is remembered by the values in its footprint, so that most states take one look-up
 * for each bundle and run no script. Invariants are remembered in the same way. */
#ifndef GW_SUCCESSORS_H
#define GW_SUCCESSORS_H
#include "engine/check/trial.h"

typedef enum { GW_BY_EDGES, GW_BY_JUMPS, GW_BY_CHECKS, GW_BUNDLE_KINDS } gw_bundle_kind;
typedef GW_LIST(struct gw_bundle) gw_bundles;

typedef struct {
  gw_trials trials;
  gw_bundles (*bundles)[GW_BUNDLE_KINDS]; /* By vertex; each is made when it is first needed. */
  uint32_t bundle_count;
  gw_arena memo_arena;
  gw_tuples memo;      /* A bundle's number, and a row under its mask. */
  gw_indexes starts;   /* By key: where in `memories` its memory is. */
  gw_indexes memories; /* Each is 2 * its count of words + whether it moved, and its entries. */
  uint32_t *key;
} gw_successors;

/* As gw_trials_begin. */
void gw_successors_begin(gw_successors *successors, gw_arena *arena, const gw_tracking *tracking);
void gw_successors_end(gw_successors *successors);

/* As gw_try_element for all edges, or all jumps, that leave the row's vertex. For checks it adds no
 * entry, and a fault is in `trials.refused`. */
gw_trial_result gw_successors_add(gw_successors *successors, const uint32_t *row,
                                  gw_bundle_kind kind, gw_arena *arena, gw_indexes *deltas);
/* In place of gw_packing_widen. */
void gw_successors_widen(gw_successors *successors);
#endif
