/* Builds a walk leg by leg, along the guide's tour wherever guards allow it. Guarded edges come
 * first, by way of the tour's own edges, so that most of the way to them had to be walked anyway.
 * It enters a trap only when nothing else is left.
 *
 * A walk that gets stuck may backjump: it goes back to the last state from which something that it
 * missed was still within reach, and takes another way from there. */
#ifndef GW_GREEDY_H
#define GW_GREEDY_H
#include "engine/plan/problem.h"

typedef struct {
  bool backjumps;        /* And it searches harder before it calls itself stuck. */
  bool guards_last;      /* Guarded edges wait until the tour passes them, or ends. */
  bool takes_short_cuts; /* Errands, enablers and lazy search, before any search over states. */
  bool is_noisy;         /* It does not always go for the very nearest. This needs `random`. */
  uint32_t kept;         /* How many moves of the best solution it begins with. */
  uint64_t most_work;    /* If not 0, it gives up soon after that. */
  uint64_t *random;      /* Shuffles ties; may be NULL. */
} gw_greedy_options;

/* Offers the walk to the problem, and raises its lower bound. Returns its moves if it finishes, and
 * else 0. */
uint32_t gw_greedy_trial(gw_problem *problem, gw_greedy_options options);
#endif
