/* The cheapest path from a node of a network through any of its target arcs, by bidirectional
 * Dijkstra search (Pohl, 1971). Arcs are priced as they are met, and the two sides look at equally
 * many, so among n well-connected nodes a search takes about sqrt(n), and a hub costs no more. */
#ifndef GW_DIJKSTRA_H
#define GW_DIJKSTRA_H
#include "engine/search/flow.h"
#include "engine/search/heap.h"

#define GW_BARRED (UINT64_MAX / 4) /* The cost of an arc that cannot be taken. */

typedef struct {
  uint64_t cost;
  bool is_target; /* A path ends with it. */
} gw_price;

typedef struct {
  uint32_t from;
  /* Some or all of the targets, for the backward side. It begins once the forward side has looked
   * at as many arcs, so a search for one of many near targets never goes through them all. */
  gw_indexes targets;
  gw_price (*price)(void *context, uint32_t arc);
  void *context;
  uint64_t tolerance; /* How much dearer than the cheapest the path may be. */
  /* If not 0, that grows by one for each so many arcs that it looks at, since to rule out a
   * slightly cheaper path may take the whole network. */
  uint32_t arcs_per_cost;
  uint32_t head_start; /* How many arcs more the forward side looks at first. */
} gw_path_request;

typedef struct {
  gw_indexes arcs; /* Empty if there is no path. They last until the next search. */
  uint64_t cost;
  uint32_t arcs_seen;
} gw_path;

typedef struct gw_pathfinder gw_pathfinder;

/* Borrows the arcs, and those that leave and enter each node. O(nodes). */
gw_pathfinder *gw_pathfinder_new(gw_arena *arena, uint32_t node_count, const gw_flow_arc *arcs,
                                 const gw_groups *leaving, const gw_groups *entering);
gw_path gw_cheapest_path(gw_pathfinder *finder, const gw_path_request *request);
#endif
