/* Where a start element leaves a walk. */
#ifndef GW_START_H
#define GW_START_H
#include "engine/search/reachability.h"

typedef struct {
  uint32_t element;
  gw_state state;
} gw_start;

/* Takes the first steps from `element`; NULL if they cannot be taken. `start` lasts until the
 * caller frees the walk, which is as large as the graph: one for each model would be too many. */
gw_walk *gw_walk_to_place(const gw_graph *graph, gw_walk_options options, uint32_t element,
                          gw_start *start, gw_error *err);
#endif
