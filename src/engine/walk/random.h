/* The moves that the live data allows, and the generators that need nothing else. */
#ifndef GW_WALK_RANDOM_H
#define GW_WALK_RANDOM_H
#include "engine/walk/live.h"

/* Sets `next` to a random legal move, or to GW_NONE if there is none. First it picks evenly among
 * staying and each jump, then among the open edges. Fails if a guard does. */
bool gw_move_at_random(gw_decision *decision, bool weighted);

/* Makes `element` the next step of a fixed list, which `list` names; or fails, saying why it is not
 * a legal step from here. */
bool gw_move_as_listed(gw_decision *decision, uint32_t element, const char *list);

/* Whether the guard of `element`, if it has one, is open. Fails if the guard does. */
bool gw_is_open(gw_decision *decision, uint32_t element, bool *open);
#endif
