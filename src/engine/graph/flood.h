/* Breadth-first search over a subgraph that ignores guards and lets jumps follow one another, so it
 * reaches all that any legal walk can. O(size) in all, however many times it is seeded and run. */
#ifndef GW_FLOOD_H
#define GW_FLOOD_H
#include "engine/graph/subgraph.h"

typedef enum { GW_FORWARD, GW_BACKWARD } gw_direction;

typedef struct {
  const gw_subgraph *subgraph;
  gw_direction direction;
  const bool *shut; /* By element: edges that it does not pass. May be NULL. */
  /* By element, in edges, or GW_NONE. Going backward, it is how many follow that element. It is the
   * least only if all seeds came before the first run, with vertices first. */
  uint32_t *distance;
  gw_indexes reached; /* In order. */
  uint32_t spread;    /* How many of those it has gone on from. */
} gw_flood;

gw_flood gw_flood_new(gw_arena *arena, const gw_subgraph *subgraph, gw_direction direction,
                      const bool *shut);
void gw_flood_seed(gw_flood *flood, uint32_t element);
void gw_flood_run(gw_flood *flood);
void gw_flood_clear(gw_flood *flood); /* O(what it has reached). */

/* Seeds a new flood with the walkable ones of `elements`, in the right order, and runs it. */
gw_flood gw_flood_from(gw_arena *arena, const gw_subgraph *subgraph, gw_direction direction,
                       const bool *shut, gw_indexes elements);
/* Forward from one element, as if every guard opened. */
gw_flood gw_flood_onward(gw_arena *arena, const gw_subgraph *subgraph, uint32_t element);
/* By element: whether that flood reaches it. */
bool *gw_has_path_from(gw_arena *arena, const gw_subgraph *subgraph, uint32_t element);

static inline bool gw_flood_has(const gw_flood *flood, uint32_t element) {
  return flood->distance[element] != GW_NONE;
}
#endif
