/* Which one-way edges lose the least. The components of a subgraph form an acyclic graph, and this
 * is its heaviest path from each one, where an element weighs what its wanted marks do. O(size). */
#ifndef GW_DESCENT_H
#define GW_DESCENT_H
#include "engine/goals/progress.h"

typedef struct {
  uint64_t *inside; /* By component: the weight within it. */
  bool *best_exit;  /* By element: a one-way edge that begins a heaviest path, of some weight. */
  gw_groups exits;  /* By component: its one-way edges. */
} gw_descent;

gw_descent gw_descent_of(gw_arena *arena, const gw_progress *progress);
#endif
