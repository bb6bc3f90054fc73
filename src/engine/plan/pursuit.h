/* A way to a coverage item that needs other data than any guard does, which legs.h cannot steer
 * for.
 *
 * It is greedy best-first search on the item's distance where its criterion has one. Otherwise it
 * is random walks with restarts (Nakhost and Müller, 2009), which get deep where the arguments of
 * edges branch too widely for any search. Its work is bounded. */
#ifndef GW_PURSUIT_H
#define GW_PURSUIT_H
#include "engine/plan/problem.h"

/* Moves in `arena` that go on from the trial's end and collect a wanted mark; none if it finds
 * none.
 */
gw_moves gw_pursue_item(gw_arena *arena, const gw_trial *trial);
#endif
