/* Joins the pieces of a tour where they touch. If one takes the arc A-B and another C-D, taking A-D
 * and C-B instead makes them one, with the same flow through every node. */
#ifndef GW_SPLICE_H
#define GW_SPLICE_H
#include "engine/search/flow.h"

/* Swaps only arcs that cost at most `cheap`. `taken` is by arc, and never falls below `required`.
 * The arcs that it has swapped in become required. `supply` is not read. */
void gw_splice(gw_arena *arena, const gw_network *network, int64_t cheap, int64_t *taken,
               bool *required);
#endif
