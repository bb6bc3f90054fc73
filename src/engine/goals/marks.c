#include "engine/goals/marks.h"

#include <assert.h>

/* Adds the marks that the model's goals have for the items of the latest step. */
static void mark_items(const gw_goals *goals, const gw_collector *collector, uint32_t model) {
  gw_step_marks *latest = goals->latest;
  GW_EACH (index, gw_group(&collector->goals, model)) {
    const gw_goal *goal = &goals->list.items[index];
    GW_EACH (item, latest->items.numbers) {
      assert(item - goal->first_item < goal->mark_count);
      GW_PUSH(latest->items.arena, &latest->marks, goal->first_mark + (item - goal->first_item));
    }
  }
}

gw_indexes gw_marks_of_step(const gw_goals *goals, const gw_transition *step, uint32_t *history,
                            gw_machine *machine) {
  assert(*history < goals->history_count);
  gw_indexes always = gw_group(&goals->marks_of, step->element);
  if (!goals->contextual) return always;
  gw_step_marks *latest = goals->latest;
  latest->marks.count = 0;
  GW_EACH (mark, always) GW_PUSH(latest->items.arena, &latest->marks, mark);
  uint32_t after = 0;
  for (uint32_t i = 0; i < goals->collectors.count; i++) {
    const gw_collector *collector = &goals->collectors.items[i];
    const gw_criterion *criterion = collector->criterion;
    uint32_t own = *history / collector->divisor % gw_history_count(criterion);
    latest->items.numbers.count = 0;
    criterion->collect(criterion, step, &own, machine, &latest->items);
    after += own * collector->divisor;
    mark_items(goals, collector, goals->subgraph->graph->elements[step->element].model);
  }
  *history = after;
  return latest->marks;
}

gw_argument_lists gw_arguments_wanted(const gw_goals *goals, uint32_t edge, const gw_value *slots,
                                      gw_machine *machine) {
  gw_argument_lists all = {0};
  for (uint32_t i = 0; i < goals->collectors.count; i++) {
    const gw_criterion *criterion = goals->collectors.items[i].criterion;
    if (!criterion->offer) continue;
    gw_argument_lists offered = criterion->offer(criterion, edge, slots, machine);
    if (!all.count) {
      all = (gw_argument_lists){offered.items, offered.count, offered.count};
      continue;
    }
    for (uint32_t k = 0; k < offered.count; k++) GW_PUSH(machine->heap, &all, offered.items[k]);
  }
  return all;
}

bool gw_wants_arguments(const gw_progress *progress, const gw_transition *step,
                        gw_machine *machine) {
  const gw_goals *goals = progress->goals;
  uint32_t history = 0;
  GW_EACH (mark, gw_marks_of_step(goals, step, &history, machine)) {
    const gw_criterion *criterion = goals->list.items[goals->goal_of.items[mark]].criterion;
    if (criterion && criterion->offer && gw_mark_wanted(progress, mark)) return true;
  }
  return false;
}
