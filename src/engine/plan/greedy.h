/* Builds a walk leg by leg, along the guide's tour wherever guards allow it. Guarded edges come
 * first, by way of the tour's own edges, so that most of the way to them had to be walked anyway.
 *
 * A walk that gets stuck may backjump: it goes back to the last state from which something that it
 * missed was still within reach, and takes another way from there. */
#ifndef GW_GREEDY_H
#define GW_GREEDY_H
#include "engine/plan/problem.h"

typedef struct {
  bool backjumps;     /* And it searches harder before it calls itself stuck. */
  bool guards_last;   /* Guarded edges wait until the tour passes them, or ends. */
  uint32_t surcharge; /* As for gw_guide_lay. */
  uint64_t *random;   /* Shuffles ties; may be NULL. */
} gw_greedy_options;

/* Offers the walk to the problem, and raises its lower bound. */
void gw_greedy_trial(gw_problem *problem, gw_greedy_options options);
#endif
