/* Proofs that marks which depend on data, arguments or the way there cannot be collected, although
 * their elements can be reached. */
#ifndef GW_COLLECTABLE_H
#define GW_COLLECTABLE_H
#include "engine/search/space.h"

/* Explores the states from `state`: with all guards open, and then as they are. If either ends
 * within `work`, it gives up the wanted marks that no move there collects. */
void gw_give_up_uncollectable(gw_effort *effort, gw_state state, gw_progress *progress,
                              uint64_t work);
#endif
