/* Search over position, data and the set of marks collected. It is complete, and A* finds the
 * shortest walk, but there are exponentially many sets, so it is for few marks or few choices. */
#ifndef GW_EXACT_H
#define GW_EXACT_H
#include "engine/plan/trial.h"

typedef enum {
  GW_SHORTEST, /* Of the walks that collect all and cost less than the best so far. */
  GW_FULLEST,  /* The walk that collects most, of any length. */
} gw_exact_aim;

/* Replaces `best` if it finds better. Returns whether it has looked at all it needed to. Reads the
 * request's `space`, `root`, `progress`, `random` and `jumps_to_visit`. */
bool gw_exact_improve(gw_arena *arena, const gw_trial_request *request, gw_exact_aim aim,
                      uint64_t work, gw_trial *best);
#endif
