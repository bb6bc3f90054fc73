/* Which variables tell two states of a proof apart, and which scripts it runs.
 *
 * Tracking the `whole` runs every script. A slice runs only those that a verdict depends on, with
 * all that flows into them (Weiser, 1981), so a log or a running total does not make the states
 * endless. Both count a counter only up to its ceiling (script.h). */
#ifndef GW_TRACKING_H
#define GW_TRACKING_H
#include "engine/graph/subgraph.h"

typedef struct {
  const gw_subgraph *subgraph;
  const gw_value *fresh;
  bool whole;
  /* By slot. An untracked slot keeps its fresh value, and an untracked parameter its simplest. */
  bool *tracked;
  int64_t *ceilings;  /* INT64_MAX for none. */
  gw_scripts doubted; /* They failed for want of an untracked value, and now have all. */
} gw_tracking;

/* O(size), in `arena`. Each borrows its arguments. */
gw_tracking gw_track_whole(gw_arena *arena, const gw_subgraph *subgraph, const gw_value *fresh);
gw_tracking gw_track_slice(gw_arena *arena, const gw_subgraph *subgraph, const gw_value *fresh,
                           gw_scripts doubted);

/* For gw_stepper.runs. */
bool gw_tracking_runs(const void *tracking, const gw_script *script);
/* Whether every value that the script reads is its real one, or one that it takes for the same. */
bool gw_tracking_knows(const gw_tracking *tracking, const gw_script *script);
/* Whether a state holds the slot. */
bool gw_tracking_stores(const gw_tracking *tracking, uint32_t slot);
/* The variables and parameters that `whole` tells more of than `slice`. */
gw_indexes gw_tracking_lacks(gw_arena *arena, const gw_tracking *slice, const gw_tracking *whole);

/* Adds the element's lists, guard, actions and `expect`. */
void gw_add_scripts_of(gw_arena *arena, const gw_graph_element *element, gw_scripts *scripts);
/* Those of all walkable elements, and all invariants. */
gw_scripts gw_scripts_of_walks(gw_arena *arena, const gw_subgraph *subgraph);
#endif
