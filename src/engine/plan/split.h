/* To the planner a variable is one thing, so with all data in `stock` each action would seem to
 * bear on each guard. It therefore plans on a copy of the graph in which `stock.bolts` and
 * `stock.nuts` are variables of their own. The copy has the same elements and the same walks. */
#ifndef GW_SPLIT_H
#define GW_SPLIT_H
#include "engine/plan/planner.h"

/* Makes both stand for that copy, in the effort's arena. If there is nothing to split, it leaves
 * them as they are and returns false. O(size). */
bool gw_split_problem(gw_effort *effort, gw_plan_request *request);
#endif
