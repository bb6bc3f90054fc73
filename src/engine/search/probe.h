/* A cheap look at what can be reached: one walk that seeks out the moves it has not made yet.
 *
 * It proves only that what it reaches can be reached, but in a sound model that is nearly all, and
 * in far fewer moves than a search would visit states. Min-LRTA* (Koenig and Simmons, 1996). */
#ifndef GW_PROBE_H
#define GW_PROBE_H
#include "engine/search/reachability.h"

typedef struct {
  bool *reached;       /* By element. */
  bool complete;       /* No move was left that it had seen and could not make. */
  uint32_t data_count; /* How many different data it met. */
} gw_probe;

/* Makes a number of moves in proportion to the size of the graph, within `work`. */
gw_probe gw_probe_from(gw_effort *effort, gw_state state, uint64_t work);
#endif
