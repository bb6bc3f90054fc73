/* What a suite asks of the planner, which finds ways where there are too many states to chart. */
#include "engine/plan/planner.h"
#include "engine/plan/suite/sketch.h"

enum {
  GLANCING_WORK = 5 * GW_WORK_GLANCE, /* For the atlas, if that is enough to find everything. */
  SCOUTING_WORK = 6 * GW_WORK_UTMOST,
  PLANNING_WORK = GW_WORK_UTMOST,
};

/* Adds the moves of a plan that begins where the sketch ends, as far as the space allows them. */
static void add_plan(gw_space *space, gw_moves moves, gw_arena *arena, gw_arcs *sketch) {
  for (uint32_t i = 0; i < moves.count; i++)
    if (!gw_try_move(space, moves.items[i].element, arena, sketch)) return;
}

/* Adds one path by the planner, which may plan it in parts. Returns whether it gains anything. */
static bool plan_path(gw_sketcher *sketcher, gw_progress *progress, gw_ambition ambition,
                      uint64_t limit, gw_arena *arena, gw_arcs *sketch) {
  gw_atlas *atlas = &sketcher->atlas;
  gw_plan_request request = {
      .progress = progress,
      .state = sketcher->state,
      .ambition = ambition,
      .is_subgoal = progress->goals != sketcher->progress->goals && ambition == GW_GOOD_ENOUGH};
  uint32_t wanted = progress->wanted, first = sketch->count;
  GW_PUSH(arena, sketch, (gw_arc){.element = GW_RESTART, .to = atlas->root});
  for (bool more = true; more && progress->wanted && !gw_spent(sketcher->effort, limit);) {
    uint64_t whole_part = gw_limit(sketcher->effort, GW_WORK_SLICE);
    uint32_t next = sketch->count;
    add_plan(atlas->space, gw_plan_make(sketcher->effort, &request).moves, arena, sketch);
    /* Asking again in vain is costly, so it is only for the main walk or after a long search. */
    more = next < sketch->count &&
           (ambition == GW_SHORTEST_TOUR || gw_spent(sketcher->effort, whole_part));
    for (; next < sketch->count; next++) gw_visit_move(atlas, progress, sketch->items[next]);
    uint32_t node = sketch->items[next - 1].to;
    request.state = gw_space_state(atlas->space, node);
    request.state.jumped = false;
  }
  gw_atlas_learn(atlas, (gw_arcs){sketch->items + first, sketch->count - first, 0});
  return progress->wanted < wanted;
}

/* Whether a path within the cap may lead to the element, for all that the shape of the graph says.
 */
static bool is_in_range(const gw_sketcher *sketcher, uint32_t element) {
  const gw_atlas *atlas = &sketcher->atlas;
  return gw_flood_has(&sketcher->flood, element) &&
         sketcher->flood.distance[element] * GW_EDGE_LENGTH +
                 gw_atlas_way(atlas, atlas->root).length <=
             sketcher->cap;
}

gw_indexes gw_unfound_marks(gw_arena *arena, const gw_sketcher *sketcher) {
  const gw_goals *goals = sketcher->progress->goals;
  gw_indexes marks = {0};
  if (sketcher->atlas.horizon > sketcher->cap) return marks;
  for (uint32_t mark = 0; mark < goals->goal_of.count; mark++) {
    bool found = !gw_mark_wanted(sketcher->progress, mark), in_range = false;
    GW_EACH (element, gw_group(&goals->elements_of, mark)) {
      found |= sketcher->atlas.way_to[element].length <= sketcher->cap;
      in_range |= is_in_range(sketcher, element);
    }
    if (in_range && !found) GW_PUSH(arena, &marks, mark);
  }
  return marks;
}

/* Shows the atlas the planner's way to these marks. Returns whether there was one to any. */
static bool plan_to_marks(gw_sketcher *sketcher, gw_indexes marks, gw_ambition ambition,
                          uint64_t limit) {
  gw_arena arena = {0};
  gw_pairs carriers = {0};
  for (uint32_t i = 0; i < marks.count; i++)
    GW_EACH (element, gw_group(&sketcher->progress->goals->elements_of, marks.items[i]))
      GW_PUSH(&arena, &carriers, (gw_pair){i, element});
  gw_goals goals = gw_subgoals(&arena, sketcher->effort->subgraph, carriers);
  gw_progress progress = gw_progress_new(&arena, &goals);
  gw_arcs sketch = {0};
  bool gained = plan_path(sketcher, &progress, ambition, limit, &arena, &sketch);
  gw_arena_free(&arena);
  return gained;
}

/* The unfound marks that the atlas has any way to, or those that it has none to. */
static gw_indexes unfound_with_way(const gw_sketcher *sketcher, gw_arena *arena, bool with_way) {
  gw_indexes marks = {0};
  GW_EACH (mark, gw_unfound_marks(arena, sketcher)) {
    gw_way way = sketcher->atlas.way_to[gw_nearest_carrier(sketcher, mark)];
    if ((way.length != GW_NO_WAY) == with_way) GW_PUSH(arena, &marks, mark);
  }
  return marks;
}

void gw_chart(gw_sketcher *sketcher) {
  gw_arena arena = {0};
  gw_atlas_explore(&sketcher->atlas, gw_share(sketcher, GLANCING_WORK));
  if (gw_unfound_marks(&arena, sketcher).count)
    gw_atlas_explore(&sketcher->atlas, gw_share(sketcher, GW_WORK_SLICE));
  gw_arena_free(&arena);
}

void gw_scout(gw_sketcher *sketcher) {
  gw_arena arena = {0};
  uint64_t limit = gw_limit(sketcher->effort, gw_share(sketcher, SCOUTING_WORK));
  for (bool gained = true; gained; gw_arena_reset(&arena)) {
    gw_indexes marks = unfound_with_way(sketcher, &arena, false);
    gained = marks.count && (plan_to_marks(sketcher, marks, GW_GOOD_ENOUGH, limit) ||
                             plan_to_marks(sketcher, marks, GW_NEAR_SHORTEST, limit));
  }
  GW_EACH (mark, unfound_with_way(sketcher, &arena, true)) {
    gw_way way = sketcher->atlas.way_to[gw_nearest_carrier(sketcher, mark)];
    if (way.length > sketcher->cap && !gw_spent(sketcher->effort, limit))
      plan_to_marks(sketcher, (gw_indexes){&mark, 1, 0}, GW_SHORTEST_WAY, limit);
  }
  gw_arena_free(&arena);
}

gw_arcs gw_plan_paths(gw_arena *arena, gw_sketcher *sketcher) {
  const gw_graph *graph = sketcher->effort->subgraph->graph;
  gw_progress progress = gw_progress_copy(arena, sketcher->progress);
  bool *hopeful = GW_NEW(arena, bool, graph->element_count);
  for (uint32_t i = 0; i < graph->element_count; i++)
    hopeful[i] = sketcher->atlas.way_to[i].length <= sketcher->cap ||
                 (sketcher->atlas.horizon <= sketcher->cap && is_in_range(sketcher, i));
  gw_give_up_unreachable(&progress, hopeful);
  uint64_t limit = gw_limit(sketcher->effort, gw_share(sketcher, PLANNING_WORK));
  gw_arcs sketch = {0};
  uint64_t first_limit = gw_limit(sketcher->effort, gw_share(sketcher, SCOUTING_WORK));
  /* The first walk is the one to cover most, so it may take longer. */
  if (plan_path(sketcher, &progress, GW_SHORTEST_TOUR, first_limit, arena, &sketch))
    while (plan_path(sketcher, &progress, GW_GOOD_ENOUGH, limit, arena, &sketch)) continue;
  return gw_sketch_length(sketcher, sketch) <= sketcher->longest ? sketch : (gw_arcs){0};
}
