/* The generators that need only the moves that the live data allows: random and weighted_random. */
#ifndef GW_WALK_RANDOM_H
#define GW_WALK_RANDOM_H
#include "engine/walk/decision.h"

/* Sets `next` to a random legal move, or its element to GW_NONE if there is none. First it picks
 * evenly among staying and each jump, then among the open edges. Fails if a guard does. */
bool gw_move_at_random(gw_decision *decision, bool weighted);
/* Random arguments that open the edge of `move`; they stay NULL if none are found. It looks harder
 * if it `insists`. Fails if a script does. */
bool gw_draw_arguments(gw_decision *decision, gw_state state, bool insists, gw_move *move);
#endif
