/* Stop conditions that are met because they have nothing to cover. */
#include "engine/goals/goals.h"

static bool counts_an_item(const gw_goal *goal) {
  for (uint32_t i = 0; i < goal->mark_count; i++)
    if (goal->criterion->items.items[goal->first_item + i].standing == GW_ITEM_WANTED) return true;
  return false;
}

static bool is_empty(const gw_goals *goals, uint32_t root) {
  const gw_goal *goal = &goals->list.items[root];
  if (goal->kind == GW_CHANGED_COVERAGE) return false; /* No change is a result too. */
  if (goal->criterion) return !counts_an_item(goal);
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
