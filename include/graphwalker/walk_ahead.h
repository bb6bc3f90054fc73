/* Steps for a client that has not yet answered for the ones before. */
#ifndef GW_WALK_AHEAD_H
#define GW_WALK_AHEAD_H
#include "graphwalker/walk.h"

/* As gw_walk_next, but false, with nothing changed, where the client must answer first: after a
 * step that has alternatives or is stalled, before a reset, and where the walk ends or is stuck. */
bool gw_walk_ahead(gw_walk *walk, uint64_t elapsed_ms);
#endif
