/* The plans that a walk asks its planner for. Each is empty if there is none, and lasts as long as
 * the decision. */
#ifndef GW_PLANNING_H
#define GW_PLANNING_H
#include "engine/plan/planner.h"
#include "engine/walk/decision.h"

typedef struct {
  gw_decision *decision;
  const gw_walk *walk;
  gw_algorithm algorithm;
  gw_effort effort;
  gw_state state;
} gw_planning;

/* O(slots + models). For a generator that does not plan, plans are only evidence of a way. */
gw_planning gw_planning_of(gw_decision *decision, gw_algorithm algorithm);

/* Toward the marks that `progress` wants, which is the walk's own or a copy that wants fewer. */
gw_plan gw_plan_for_marks(gw_planning *planning, const gw_progress *progress);
/* Over the edges that are not yet covered, in the models whose conditions need the walk to go on.
 */
gw_plan gw_plan_for_new_edges(gw_planning *planning);
/* Through the models whose conditions only need the walk to go on. */
gw_plan gw_plan_for_open_ended(gw_planning *planning);
/* One move, by which the walk can go on longest. */
gw_plan gw_plan_any_move(gw_planning *planning);
/* To the sources of closed `edges`: those that it has not been to, or all of them once more. */
gw_plan gw_plan_to_sources(gw_planning *planning, gw_indexes edges, bool unvisited_only);
/* The part of `plan` that gains something and keeps all of `edges` within reach. It is the whole
 * plan if the run could not be completed even with every guard open. */
gw_plan gw_hold_back(gw_planning *planning, gw_plan plan, gw_indexes edges);

/* The move to a start element, with the arguments after which the plan is best. */
gw_move gw_plan_start(gw_planning *planning, uint32_t start);
/* The start elements of other models, where the walk could still go on. */
gw_indexes gw_unused_starts(gw_planning *planning);
/* As gw_diagnose. */
const gw_stall *gw_diagnose_walk(gw_planning *planning, bool found_nothing);
#endif
