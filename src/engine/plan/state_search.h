/* Finds a route by best-first search over states, making each move that it looks at. It can work on
 * a guard's variables along the way, but may have to go through the whole graph. */
#ifndef GW_STATE_SEARCH_H
#define GW_STATE_SEARCH_H
#include "engine/plan/route.h"

/* Gives the route's last step in `last`. */
gw_search_result gw_search_states(gw_route_tree *tree, uint32_t *last);
#endif
