/* The moves that the live data allows, and the generators that need nothing else. */
#ifndef GW_MOVES_H
#define GW_MOVES_H
#include "engine/walk_state.h"

/* Sets `next` to a random legal move, or to GW_NONE if there is none. First it picks evenly among
 * staying and each jump, then among the open edges. Fails if a guard does. */
bool gw_move_at_random(gw_decision *decision, bool weighted);

/* Makes `element` the next step of a fixed list, which `list` names; or fails, saying why it is not
 * a legal step from here. */
bool gw_move_as_listed(gw_decision *decision, uint32_t element, const char *list);

/* Whether the guard of `element`, if it has one, is open. Fails if the guard does. */
bool gw_is_open(gw_decision *decision, uint32_t element, bool *open);

/* Whether edges without a weight get any share when the other open ones weigh `sum`. The margin is
 * for decimal weights that add up to 1. */
static inline bool gw_weight_is_left(double sum) { return sum < 1 - 1e-9; }

static inline double gw_weight(const gw_graph *graph, uint32_t edge) {
  double weight = graph->elements[edge].written->weight;
  return weight > 0 ? weight : 0;
}
#endif
