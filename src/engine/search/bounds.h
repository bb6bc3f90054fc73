/* Proofs that a guard never opens because a number or a length is bounded, however many states
 * there are.
 *
 * Each vertex gets a range for each tracked variable, which grows by what the moves to it can leave
 * until no move adds anything. A bound that keeps growing is moved out to the next number that its
 * scripts compare with: widening with thresholds. Each round is O(moves * tracked variables).
 *
 * If that is more than the work allows, all vertices share one pool of ranges, and a round is
 * O(moves + size of the scripts). Then a guard bounds only what its own move changes. */
#ifndef GW_BOUNDS_H
#define GW_BOUNDS_H
#include "engine/search/effort.h"

/* By element: why no walk from `state` opens an edge that is `in_doubt`, where that is proved and
 * the edge's source may be reached. It is in the effort's arena, and NULL if nothing is proved. */
const char **gw_closed_by_bounds(gw_effort *effort, gw_state state, const bool *in_doubt,
                                 uint64_t work);
#endif
