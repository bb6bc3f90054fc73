/* How weighted_random reads weights; its walk and its proofs must agree. */
#ifndef GW_WEIGHTS_H
#define GW_WEIGHTS_H
#include "graphwalker/graph.h"

#define GW_WEIGHT_MARGIN 1e-9 /* Decimal weights that add up to 1 may not do so in binary. */

/* Whether edges without a weight get any share when the other open ones weigh `sum`. */
static inline bool gw_weight_is_left(double sum) { return sum < 1 - GW_WEIGHT_MARGIN; }

static inline double gw_edge_weight(const gw_graph *graph, uint32_t edge) {
  double weight = graph->elements[edge].written->weight;
  return weight > 0 ? weight : 0;
}
#endif
