/* Keeps a walk that has to go on, for a length or a time, out of places where it cannot. */
#ifndef GW_ENDURANCE_H
#define GW_ENDURANCE_H
#include "engine/goals/progress.h"
#include "engine/search/space.h"

/* Cuts `moves` back to the last place from which the run could still be completed by walking on.
 * If that leaves none, and `must_move`, it becomes the one move that lasts longest. */
void gw_keep_going(gw_space *space, uint32_t root, const gw_progress *progress, uint64_t elapsed_ms,
                   bool must_move, gw_arcs *moves);
#endif
