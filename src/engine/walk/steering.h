/* The plans that a walk asks its planner for. Each is empty if there is none, and lasts as long as
 * the decision. */
#ifndef GW_STEERING_H
#define GW_STEERING_H
#include "engine/plan/planner.h"
#include "engine/walk/live.h"

typedef struct {
  gw_decision *decision;
  const gw_walk *walk;
  gw_algorithm algorithm;
  gw_effort effort;
  gw_place place;
} gw_steering;

/* O(slots + models). For a generator that does not plan, plans are only evidence of a way. */
gw_steering gw_steering_of(gw_decision *decision, gw_algorithm algorithm);

/* Toward what the conditions still need. */
gw_plan gw_steer_to_goals(gw_steering *steering);
/* Through the models whose conditions only need the walk to go on. */
gw_plan gw_steer_to_linger(gw_steering *steering);
/* One move, by which the walk can go on longest. */
gw_plan gw_steer_anywhere(gw_steering *steering);
/* To the sources of closed `edges`: those that it has not been to, or all of them once more. */
gw_plan gw_steer_to_sources(gw_steering *steering, gw_indexes edges, bool unvisited_only);
/* The part of `plan` that gains something and keeps all of `edges` within reach. It is the whole
 * plan if the run could not be completed even with every guard open. */
gw_plan gw_hold_back(gw_steering *steering, gw_plan plan, gw_indexes edges);
#endif
