/* Plans for the generator explore, and for any generator whose condition wants faults shown.
 *
 * Beam search (plan/explore/next_moves.h) chooses nearly all moves. It looks only a few ahead, so
 * when it stops gaining, the planner fetches what the condition still wants and the edges that are
 * left, and a search for a witness fetches the other faults. Without resets, what has no way back
 * is left to those two, which is what makes the run end whenever a planner's would. */
#ifndef GW_EXPLORING_H
#define GW_EXPLORING_H
#include "engine/walk/planning.h"

/* Toward what the conditions still need, for any walk. It is empty if it finds no way. */
gw_plan gw_plan_for_goals(gw_planning *planning);
#endif
