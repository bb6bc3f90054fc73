/* Finds a route where doors stand in one another's way, so that opening them one by one goes round
 * in circles: a key that needs a free hand, say, while the hook for another lies behind a door.
 *
 * It searches over the variables of the goal's guard. Where that route passes a closed door, it
 * adds the door's variables and searches again (counterexample-guided abstraction refinement:
 * Clarke and others, 2000). */
#ifndef GW_REFINEMENT_H
#define GW_REFINEMENT_H
#include "engine/plan/route.h"

/* For a request with a subgoal that must gain. The arcs are legal, and in `arena`; there are none
 * if it fails. */
gw_arcs gw_search_by_refinement(gw_arena *arena, gw_router *router, gw_route_request request);
#endif
