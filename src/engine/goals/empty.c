/* Stop conditions that are met because they have nothing to cover. */
#include "engine/goals/goals.h"

static bool is_empty(const gw_goals *goals, uint32_t root) {
  const gw_goal *goal = &goals->list.items[root];
  if (gw_is_leaf(goal->kind)) return !gw_is_open_ended(goal->kind) && !goal->mark_count;
  bool needs_all = goal->kind == GW_ALL_OF;
  for (uint32_t part = root + 1; part < goal->end; part = goals->list.items[part].end)
    if (is_empty(goals, part) != needs_all) return !needs_all;
  return needs_all;
}

bool gw_goals_are_empty(const gw_goals *goals) {
  for (uint32_t i = 0; i < goals->stages.count; i++)
    if (!is_empty(goals, goals->stages.items[i].root)) return false;
  return goals->stages.count > 0;
}
