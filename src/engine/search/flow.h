/* Minimum-cost flow over arcs with no upper bound, by the primal-dual method. The result
 * depends on nothing but the input. */
#ifndef GW_FLOW_H
#define GW_FLOW_H
#include <stdbool.h>

#include "graphwalker/arena.h"

typedef struct {
  uint32_t from, to; /* Loops and parallel arcs are allowed. */
  int64_t cost;      /* From 0 to 2^44. */
} gw_flow_arc;

typedef struct {
  uint32_t node_count, arc_count;
  const gw_flow_arc *arcs;
  const int64_t *supply; /* By node: flow out less flow in. The sum is 0. */
} gw_network;

typedef struct {
  int64_t *flow; /* By arc. */
  /* By node. cost + potential[from] - potential[to] is at least 0, and 0 where there is flow. */
  int64_t *potential;
  uint64_t work; /* About one for each arc or node that was looked at. */
} gw_flow;

/* False if the supplies cannot be met, or the task is cancelled. The result and all working memory
 * are in `arena`. `result` must be zeroed, or be a solution for the same arcs, which saves work if
 * few supplies differ. */
bool gw_flow_solve(gw_arena *arena, const gw_network *network, gw_flow *result);
#endif
