/* What a walk does when its generator can gain nothing more. For a generator that does not plan,
 * `next` already holds its move, or none, and these only decide whether that stands. */
#ifndef GW_STUCK_H
#define GW_STUCK_H

#include "engine/walk/planning.h"

/* Goes on for a length or a time, begins again at another model's start, waits, or fails. */
bool gw_handle_stuck(gw_planning *planning);
/* Goes to the closed edges of `stall`, and once it has been to them all, stalls there. Returns
 * whether it can. */
bool gw_try_waiting(gw_planning *planning, const gw_stall *stall);
/* Takes up a plan, which ends a stall. */
void gw_go_on(gw_planning *planning, gw_plan plan);

/* A jump is made in order to take an edge, so patience does not end between the two. */
static inline bool gw_out_of_patience(const gw_walk *walk) {
  return walk->options.patience && walk->cursor.waited >= walk->options.patience &&
         !walk->cursor.jumped;
}

static inline bool gw_may_wait(const gw_walk *walk) {
  return !walk->options.offline && !gw_out_of_patience(walk);
}
#endif
