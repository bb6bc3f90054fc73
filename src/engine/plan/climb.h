/* Opens one closed edge. A search that tells states apart only by the slice of its guard climbs
 * toward opening it (Hoffmann and Nebel, 2001), so dozens of other variables cost nothing. An edge
 * whose actions would help, but which is closed itself, is opened first in the same way. */
#ifndef GW_CLIMB_H
#define GW_CLIMB_H
#include "engine/plan/finder.h"

typedef enum {
  GW_STAYED,
  GW_CLIMBED, /* Through the edge, or to where its guard is nearer to opening. */
  GW_ARRIVED, /* At the end of the leg. */
} gw_climb_result;

/* If it cannot open the edge, it may mark it as dead or stubborn. */
gw_climb_result gw_climb(gw_leg_finder *f, uint32_t edge);
/* Moves to where the guard of an edge that lies further on is open, or nearer to it, if it can. */
bool gw_climb_ahead(gw_leg_finder *f, uint32_t edge);
#endif
