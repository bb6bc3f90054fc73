#include "engine/plan/suite/sketch.h"

enum { SUITE_WORK = 25 * GW_WORK_UTMOST };

uint64_t gw_share(const gw_sketcher *sketcher, uint64_t work) {
  return gw_spent(sketcher->effort, SUITE_WORK) ? 0 : work;
}

uint64_t gw_sketch_length(const gw_sketcher *sketcher, gw_arcs sketch) {
  uint64_t length = 0;
  for (uint32_t i = 0; i < sketch.count; i++)
    length += gw_length_of(&sketcher->atlas, sketch.items[i]);
  return length;
}

bool gw_try_move(gw_space *space, uint32_t element, gw_arena *arena, gw_arcs *sketch) {
  uint32_t *node = &sketch->items[sketch->count - 1].to;
  if (gw_is_jump(space->graph, element)) *node = gw_space_settle(space, *node);
  gw_arc move = gw_space_arc(space, *node, element);
  if (gw_passable(move)) GW_PUSH(arena, sketch, move);
  return gw_passable(move);
}

bool gw_visit_move(const gw_atlas *atlas, gw_progress *progress, gw_arc move) {
  uint32_t element = gw_element_of(atlas, move), vertex = gw_landing(atlas->space->graph, element);
  bool gained = gw_progress_visit(progress, element, 0);
  return (vertex != element && gw_progress_visit(progress, vertex, 0)) || gained;
}

bool *gw_vital_moves(gw_arena *arena, const gw_sketcher *sketcher, gw_arcs sketch) {
  gw_progress progress = gw_progress_copy(arena, sketcher->progress);
  bool *vital = GW_NEW(arena, bool, sketch.count);
  for (uint32_t i = 0; i < sketch.count; i++)
    vital[i] = gw_visit_move(&sketcher->atlas, &progress, sketch.items[i]);
  return vital;
}

gw_arcs gw_paths_reversed(gw_arena *arena, gw_arcs sketch) {
  gw_arcs reversed = {gw_alloc(arena, sketch.count * sizeof(gw_arc)), 0, 0};
  for (uint32_t first = sketch.count, end = first; first--;) {
    if (sketch.items[first].element != GW_RESTART) continue;
    for (uint32_t i = first; i < end; i++) reversed.items[reversed.count++] = sketch.items[i];
    end = first;
  }
  return reversed;
}

uint32_t gw_nearest_carrier(const gw_sketcher *sketcher, uint32_t mark) {
  const gw_way *ways = sketcher->atlas.way_to;
  uint32_t nearest = GW_NONE;
  GW_EACH (element, gw_group(&sketcher->progress->goals->elements_of, mark))
    if (nearest == GW_NONE || ways[element].length < ways[nearest].length) nearest = element;
  return nearest;
}

gw_indexes gw_targets(gw_arena *arena, const gw_sketcher *sketcher, const gw_progress *progress,
                      bool farthest_first) {
  gw_heap order = {.arena = arena};
  for (uint32_t mark = 0; mark < progress->goals->goal_of.count; mark++) {
    uint32_t element =
        gw_mark_wanted(progress, mark) ? gw_nearest_carrier(sketcher, mark) : GW_NONE;
    uint64_t length = element == GW_NONE ? GW_NO_WAY : sketcher->atlas.way_to[element].length;
    if (length <= sketcher->cap)
      gw_heap_push(&order, farthest_first ? sketcher->cap - length : length, element);
  }
  gw_indexes targets = {0};
  while (order.entries.count) GW_PUSH(arena, &targets, gw_heap_pop(&order).item);
  return targets;
}
