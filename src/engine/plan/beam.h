/* Beam search over states and sets of collected marks, with ever wider beams (Zhang, 1998).
 *
 * A pass extends the most promising walks of each length, and drops those that a lower bound shows
 * to be no better than the best solution. The least bound among those that it had no room for is a
 * bound on all walks, so a pass that had room for all is a proof. */
#ifndef GW_BEAM_H
#define GW_BEAM_H
#include "engine/plan/problem.h"

/* Offers walks that get further or cost less, and raises the problem's lower bound. If no
 * walk had finished before, it stops at the first that does. */
void gw_beam_search(gw_problem *problem, uint64_t work);
/* One pass with room for all, for the first in the order of the document of the cheapest walks. */
void gw_break_ties(gw_problem *problem, uint64_t work);
#endif
