/* The shortest walk over some arcs of a network: the directed postman problem with a free end.
 * Minimum-cost flow finds how often to take each arc (Edmonds and Johnson, 1973). If the arcs that
 * it takes fall apart, the cheapest links between the pieces are required too and it is solved
 * again, which is the only step that can miss the optimum.
 *
 * The order is left open. Any walk that leaves each node by its `last_exit` only when it has no
 * other arc left uses them all (van Aardenne-Ehrenfest and de Bruijn, 1951). */
#ifndef GW_TOUR_H
#define GW_TOUR_H
#include "engine/plan/network.h"

/* Set the first five. */
typedef struct {
  const gw_move_network *network;
  const gw_flow_arc *arcs; /* The network's, perhaps at other costs. A loop is never added. */
  bool *required;          /* By arc. Solving may require more. */
  uint32_t start;
  uint64_t *random; /* Varies the order; may be NULL. */

  int64_t *remaining;  /* By arc: how often it is yet to be taken. */
  uint32_t *last_exit; /* By node. */
  uint32_t *turn;      /* By node: where in its arcs to look first. */
  /* Before any links: the cost, which no walk over the required arcs is below, and the potentials
   * that prove it. */
  uint64_t least_cost;
  const int64_t *potential;
  bool strayed; /* Some arc has been passed over for good. */
} gw_tour;

/* False if there is no such walk. The results are in `arena`. */
bool gw_tour_solve(gw_arena *arena, gw_tour *tour);

/* Takes the next arc from `node` off the tour, of those that `usable` accepts; GW_NONE if there is
 * none. The arc returned is the last that was accepted. Amortised O(1) if all are. */
uint32_t gw_tour_next(gw_tour *tour, uint32_t node, bool (*usable)(void *context, uint32_t arc),
                      void *context);

/* The least that the tour grows by if it has to take the arc once more. */
static inline int64_t gw_reduced_cost(const gw_tour *tour, uint32_t arc) {
  gw_flow_arc priced = tour->arcs[arc];
  return priced.cost + tour->potential[priced.from] - tour->potential[priced.to];
}
#endif
