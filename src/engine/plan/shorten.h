/* Ways to make a shorter walk of the best solution. Each offers what it finds to the problem. */
#ifndef GW_SHORTEN_H
#define GW_SHORTEN_H
#include "engine/plan/problem.h"

/* Leaves out each round trip that collects nothing, if the rest of the walk is legal without it. */
void gw_drop_detours(gw_problem *problem, uint64_t work);
/* Keeps the moves that collect marks, each in the very state that it was made in, and joins them by
 * the postman's tour over the graph of states. Every walk in that graph is legal. */
void gw_rejoin(gw_problem *problem, uint64_t work);
#endif
