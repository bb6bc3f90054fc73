/* Joins an explorer to the goals of fault_coverage, for walks and suites alike. */
#ifndef GW_FAULT_GOALS_H
#define GW_FAULT_GOALS_H
#include "engine/goals/progress.h"
#include "engine/plan/explore/explorer.h"

/* NULL unless the goals have fault_coverage or the generator explore. It does not seek the faults
 * whose marks are collected already. */
gw_explorer *gw_explorer_for(gw_arena *arena, const gw_progress *progress, uint32_t start,
                             const gw_value *fresh);

/* By model, in `arena`: whether its condition wants faults now. NULL if none does. */
const bool *gw_models_wanting_faults(gw_arena *arena, const gw_progress *progress);

/* For the last step of a move: `marks`, and those of the faults that the move has shown. */
gw_indexes gw_with_fault_marks(gw_arena *arena, const gw_explorer *explorer, const gw_goals *goals,
                               gw_indexes marks);

/* A copy that wants only what a planner can collect: no fault that depends on the way. */
gw_progress gw_without_followed_faults(gw_arena *arena, const gw_explorer *explorer,
                                       const gw_progress *progress);
#endif
