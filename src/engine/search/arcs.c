/* What an arc of a space stands for: its move, and its marks. */
#include "engine/search/space.h"

gw_move gw_space_move(const gw_space *space, gw_arc arc) {
  if (arc.label) return space->labels.items[arc.label - 1].move;
  return (gw_move){.element = arc.element,
                   .kind = gw_is_jump(space->graph, arc.element) ? GW_MOVE_JUMP : GW_MOVE_EDGE};
}

gw_moves gw_space_moves(gw_arena *arena, const gw_space *space, gw_arcs arcs) {
  gw_moves moves = {gw_alloc(arena, arcs.count * sizeof(gw_move)), arcs.count, 0};
  for (uint32_t i = 0; i < arcs.count; i++) moves.items[i] = gw_space_move(space, arcs.items[i]);
  return moves;
}

gw_move_marks gw_arc_marks(const gw_space *space, const gw_goals *goals, gw_arc arc) {
  if (goals == space->goals && arc.label) {
    const gw_arc_label *label = &space->labels.items[arc.label - 1];
    uint32_t first = label->first_step_marks;
    if (!label->marks.count) return (gw_move_marks){0};
    return (gw_move_marks){{{label->marks.items, first, 0},
                            {label->marks.items + first, label->marks.count - first, 0}}};
  }
  uint32_t vertex = gw_landing(space->graph, arc.element);
  return (gw_move_marks){
      {gw_group(&goals->marks_of, arc.element),
       vertex == arc.element ? (gw_indexes){0} : gw_group(&goals->marks_of, vertex)}};
}

bool gw_arc_gains(const gw_space *space, const gw_progress *progress, gw_arc arc) {
  gw_move_marks marks = gw_arc_marks(space, progress->goals, arc);
  return gw_any_wanted(progress, marks.of_step[0]) || gw_any_wanted(progress, marks.of_step[1]);
}

bool gw_arc_visit(const gw_space *space, gw_progress *progress, gw_arc arc, uint64_t elapsed_ms) {
  gw_move_marks marks = gw_arc_marks(space, progress->goals, arc);
  uint32_t vertex = gw_landing(space->graph, arc.element);
  bool gained = gw_progress_step(progress, arc.element, marks.of_step[0], elapsed_ms);
  if (vertex != arc.element)
    gained |= gw_progress_step(progress, vertex, marks.of_step[1], elapsed_ms);
  return gained;
}
