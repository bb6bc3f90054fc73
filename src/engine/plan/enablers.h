/* An enabler of a closed edge is an edge whose actions bring a term of its guard nearer to true, or
 * begin the shortest run of actions that does. They are found from the data alone, as if each could
 * be taken anywhere, which on a large graph is far quicker than to search the way to one. */
#ifndef GW_ENABLERS_H
#define GW_ENABLERS_H
#include "engine/plan/router.h"

/* The enabler that is nearest to `node` of the router's space, or GW_NONE if none is found. */
uint32_t gw_nearest_enabler(gw_router *router, uint32_t node, uint32_t edge);
#endif
