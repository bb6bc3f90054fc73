/* From the models' generators to the goals of a walk or a suite, with a criterion for each
 * condition that needs one. */
#ifndef GW_CRITERIA_H
#define GW_CRITERIA_H
#include "engine/goals/goals.h"

typedef struct {
  const gw_subgraph *subgraph;
  const gw_walk_options *options; /* Those that the subgraph was made with. */
  const gw_chain *chains;         /* One for each model. */
  const bool *kept;               /* As in gw_goals_request. */
  bool may_reset;
} gw_conditions;

/* The goals are in `arena`, and borrow only the subgraph. Fails with GW_INVALID_GENERATOR, or as
 * gw_fresh_data does. */
bool gw_conditions_compile(gw_arena *arena, const gw_conditions *conditions, gw_goals *goals,
                           gw_error *err);

/* For a walk along a path of a suite: goals that only count the items of the generators'
 * conditions, but for faults, which take too long to find for each path. It never fails: if a
 * generator does not fit, nothing is counted. */
void gw_conditions_for_path(gw_arena *arena, const gw_subgraph *subgraph,
                            const gw_walk_options *options, gw_goals *goals);
#endif
