#include "engine/search/collectable.h"

/* Notes the marks of all arcs that the space's nodes lead to. Returns whether it has seen all. */
static bool explore(gw_space *space, bool *is_collected, uint64_t work) {
  uint64_t limit = gw_limit(space->effort, work);
  for (uint32_t node = 0; node < space->nodes.count; node++) {
    if (gw_spent(space->effort, limit)) return false;
    gw_space_arcs(space, node);
    gw_space_settle(space, node);
  }
  for (uint32_t i = 0; i < space->labels.count; i++)
    GW_EACH (mark, space->labels.items[i].marks) is_collected[mark] = true;
  return !space->doubted && gw_space_is_exact(space);
}

static void give_up_in(gw_effort *effort, const bool *tracked, gw_state state,
                       gw_progress *progress, uint64_t work) {
  const gw_goals *goals = progress->goals;
  gw_arena arena = {0};
  bool *is_collected = GW_NEW(&arena, bool, goals->goal_of.count);
  gw_space *space = gw_space_new(&arena, effort, tracked, state.slots);
  gw_space_serve(space, goals);
  gw_space_enter(space, state);
  gw_space_reset(space);
  bool is_whole = explore(space, is_collected, work);
  for (uint32_t mark = 0; is_whole && mark < goals->goal_of.count; mark++) {
    /* Which step shows a fault depends on more than a state holds. */
    if (gw_mark_wanted(progress, mark) && !is_collected[mark] &&
        goals->list.items[goals->goal_of.items[mark]].kind != GW_FAULT_COVERAGE)
      gw_progress_give_up(progress, mark);
  }
  gw_arena_free(&arena);
}

void gw_give_up_uncollectable(gw_effort *effort, gw_state state, gw_progress *progress,
                              uint64_t work) {
  if (!progress->goals->contextual) return;
  if (progress->wanted && !progress->goals->reads.count)
    give_up_in(effort, NULL, state, progress, work);
  gw_effort_track_slots(effort, progress->goals->reads);
  if (progress->wanted) give_up_in(effort, effort->tracked, state, progress, work);
}
