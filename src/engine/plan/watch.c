#include "engine/plan/watch.h"

/* A guard that is further off is only worked toward by a search that has shown it to open. */
enum { NEAR = 32 };

gw_watch gw_watch_of(gw_arena *arena, gw_space *space, const gw_progress *progress,
                     const bool *perishable) {
  const gw_graph *graph = space->graph;
  gw_watch watch = {.space = space,
                    .progress = progress,
                    .perishable = perishable,
                    .dead = GW_NEW(arena, bool, graph->element_count)};
  gw_pairs pairs = {0};
  for (uint32_t i = 0; i < graph->element_count && space->columns.count; i++) {
    if (!graph->elements[i].guard || !gw_gains(progress, i)) continue;
    uint32_t before = pairs.count;
    GW_EACH (slot, gw_script_describe(graph->elements[i].guard)->reads)
      if (space->column_of[slot] != GW_NONE)
        GW_PUSH(arena, &pairs, (gw_pair){space->column_of[slot], i});
    watch.guard_count += pairs.count > before;
  }
  watch.readers = gw_groups_of(arena, space->columns.count, pairs);
  return watch;
}

static void compare(const gw_watch *watch, uint32_t node, gw_arc move, uint32_t edge,
                    gw_effect *effect) {
  gw_spend(watch->space->effort, 1);
  if (edge == move.element || watch->dead[edge] || !gw_gains(watch->progress, edge)) return;
  double before = gw_space_guard_distance(watch->space, node, edge);
  double after = gw_space_guard_distance(watch->space, move.to, edge);
  effect->helps |= after <= before - 1 && after < NEAR;
  effect->hinders |= after > before;
  effect->spoils |= after > before && watch->perishable[edge];
}

gw_effect gw_effect_of(const gw_watch *watch, uint32_t node, gw_arc move) {
  const gw_space *space = watch->space;
  uint32_t before = gw_space_node(space, node).data, after = gw_space_node(space, move.to).data;
  gw_effect effect = {0};
  if (before == after) return effect;
  for (uint32_t column = 0; column < space->columns.count; column++)
    if (gw_tuple(&space->data, before)[column] != gw_tuple(&space->data, after)[column])
      GW_EACH (edge, gw_group(&watch->readers, column)) compare(watch, node, move, edge, &effect);
  gw_spend(space->effort, space->columns.count / 4);
  return effect;
}
