/* Finds a route without making the moves that it only looks at (lazy shortest paths: Dellin and
 * Srinivasa, 2016). It takes the cheapest path of the relaxation as if the data stayed as it is,
 * and then walks that on real data. Whatever turns out dearer is priced higher, and it looks again.
 */
#ifndef GW_LAZY_SEARCH_H
#define GW_LAZY_SEARCH_H
#include "engine/plan/route.h"

/* Whether the request is one for it: the trial takes short cuts, and no guard has to be opened. */
bool gw_can_search_lazily(const gw_route_tree *tree);
/* Gives the route's last step in `last`. GW_EXHAUSTED says only that there is no path with the data
 * as it is. */
gw_search_result gw_search_lazily(gw_route_tree *tree, uint32_t *last);
#endif
