/* The shortest walk over a set of elements when guards are ignored: the directed postman problem
 * with a free end. Minimum-cost flow finds how often to take each arc (Edmonds and Johnson, 1973).
 * If the arcs that it takes fall apart, the cheapest links between the pieces are required too and
 * it is solved again, which is the only step that can miss the optimum.
 *
 * The order is left open. Any walk that leaves each node by its `last_exit` only when it has no
 * other arc left uses them all (van Aardenne-Ehrenfest and de Bruijn, 1951). */
#ifndef GW_TOUR_H
#define GW_TOUR_H
#include "engine/search/flow.h"
#include "engine/search/space.h"

typedef struct {
  uint32_t from; /* A vertex. */
  bool jumped;
  /* By element. Of the one-way edges only required ones are used, and they must lie on one path. */
  const bool *required;
  const uint8_t *surcharge; /* By element: how many more edges it counts for. */
  uint64_t *random;         /* Varies the last exits; may be NULL. */
} gw_tour_request;

/* A vertex that is shared or required has a node for arriving and one for leaving, so that a jump
 * cannot follow a jump. An arc between the two has no element. */
typedef struct {
  uint32_t *arrival, *departure; /* By vertex. */
  gw_groups arcs_from;           /* By node. */
  uint32_t *last_exit;           /* By node. */
  gw_indexes element_of;         /* By arc. */
  int64_t *remaining;            /* By arc. */
  uint64_t least_cost; /* No walk over the required elements, with these surcharges, costs less. */
} gw_tour;

/* False if there is no such walk, or too many pairs of shared vertices. The tour is in `arena`. */
bool gw_tour_solve(gw_arena *arena, gw_effort *effort, const gw_tour_request *request,
                   gw_tour *tour);

/* No arc leaves `sink`, where the tour ends. Solving may require more arcs. */
typedef struct {
  uint32_t node_count, start, sink;
  GW_LIST(gw_flow_arc) arcs;
  GW_LIST(bool) required;
} gw_tour_network;

/* The same over any network. The tour then has no vertices or elements. */
bool gw_tour_over(gw_arena *arena, gw_effort *effort, const gw_tour_network *given, gw_tour *tour);
#endif
