#include "engine/plan/explore/fault_goals.h"

static bool counts_faults(const gw_goal *goal) { return goal->kind == GW_FAULT_COVERAGE; }

static void take_over(gw_explorer *explorer, const gw_progress *progress, const gw_goal *goal) {
  for (uint32_t mark = goal->first_mark; mark < goal->first_mark + goal->mark_count; mark++)
    if (progress->taken[mark] && explorer->status[gw_item_of(goal, mark)] == GW_FAULT_SOUGHT)
      gw_explorer_set_status(explorer, gw_item_of(goal, mark), GW_FAULT_SHOWN);
}

gw_explorer *gw_explorer_for(gw_arena *arena, const gw_progress *progress, uint32_t start,
                             const gw_value *fresh) {
  const gw_goals *goals = progress->goals;
  gw_explorer_request request = {goals->subgraph, NULL, goals->optional, start, fresh, false};
  for (uint32_t i = 0; i < goals->stages.count; i++)
    request.has_situations |= goals->stages.items[i].algorithm == GW_EXPLORE;
  for (uint32_t i = 0; i < goals->list.count; i++)
    if (counts_faults(&goals->list.items[i]))
      request.criterion = (const gw_fault_criterion *)goals->list.items[i].criterion;
  if (!request.criterion && !request.has_situations) return NULL;
  gw_explorer *explorer = gw_explorer_new(arena, &request);
  for (uint32_t i = 0; i < goals->list.count; i++)
    if (counts_faults(&goals->list.items[i])) take_over(explorer, progress, &goals->list.items[i]);
  return explorer;
}

const bool *gw_models_wanting_faults(gw_arena *arena, const gw_progress *progress) {
  const gw_goals *goals = progress->goals;
  bool *wants = NULL;
  for (uint32_t i = 0; i < goals->list.count; i++) {
    if (!counts_faults(&goals->list.items[i]) || !progress->tallies[i].open ||
        !progress->tallies[i].left)
      continue;
    if (!wants) wants = GW_NEW(arena, bool, goals->subgraph->graph->model_count);
    wants[goals->list.items[i].model] = true;
  }
  return wants;
}

gw_indexes gw_with_fault_marks(gw_arena *arena, const gw_explorer *explorer, const gw_goals *goals,
                               gw_indexes marks) {
  marks.capacity = 0;
  for (uint32_t i = 0; i < goals->collectors.count; i++) {
    GW_EACH (fault, explorer->just_shown) {
      const gw_fault *shown = &explorer->faults->list.items[fault];
      uint32_t model = goals->subgraph->graph->elements[shown->element].model;
      GW_EACH (index, gw_group(&goals->collectors.items[i].goals, model)) {
        const gw_goal *goal = &goals->list.items[index];
        if (counts_faults(goal) && !gw_shows_at_once(shown))
          GW_PUSH(arena, &marks, goal->first_mark + (fault - goal->first_item));
      }
    }
  }
  return marks;
}

gw_progress gw_without_followed_faults(gw_arena *arena, const gw_explorer *explorer,
                                       const gw_progress *progress) {
  gw_progress copy = gw_progress_copy(arena, progress);
  for (uint32_t i = 0; i < progress->goals->list.count; i++) {
    const gw_goal *goal = &progress->goals->list.items[i];
    for (uint32_t k = 0; counts_faults(goal) && k < goal->mark_count; k++)
      if (!gw_shows_at_once(&explorer->faults->list.items[goal->first_item + k]))
        gw_progress_give_up(&copy, goal->first_mark + k);
  }
  return copy;
}
