/* More greedy trials, with other ties and in other styles. */
#ifndef GW_RESTARTS_H
#define GW_RESTARTS_H
#include "engine/plan/problem.h"

/* Offers trials for as long as they are of use, and the work lasts. Once a walk finishes, the later
 * ones keep more and more of the best so far and replan only the rest, so that luck adds up. */
void gw_restart_while(gw_problem *problem, bool (*is_of_use)(const gw_problem *), uint64_t work);
#endif
