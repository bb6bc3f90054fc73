/* Where few guards are ever closed, the tour that ignores them all is nearly legal. */
#include "engine/plan/suite/sketch.h"

/* It does without the edges that no legal way is known to. */
static gw_arcs tour_without_guards(gw_arena *arena, gw_sketcher *sketcher) {
  gw_subgraph subgraph = *sketcher->effort->subgraph;
  subgraph.access = gw_copy(arena, subgraph.access, subgraph.graph->element_count);
  for (uint32_t i = 0; i < subgraph.graph->element_count; i++)
    if (sketcher->atlas.way_to[i].length > sketcher->cap) subgraph.access[i] = GW_AVOIDED;
  gw_effort effort = gw_effort_new(arena, &subgraph);
  gw_space *space = gw_space_new(arena, &effort, NULL, sketcher->state.slots);
  gw_sketcher bare = *sketcher;
  bare.effort = &effort;
  bare.atlas = gw_atlas_new(space, sketcher->atlas.start, gw_space_enter(space, sketcher->state));
  gw_atlas_explore(&bare.atlas, 0);
  gw_arcs tour = gw_stitch_nearest(arena, &bare);
  gw_spend(sketcher->effort, effort.machine.work);
  sketcher->overflowed = bare.overflowed;
  return tour;
}

gw_arcs gw_adapt_bare_tour(gw_arena *arena, gw_sketcher *sketcher) {
  const gw_atlas *atlas = &sketcher->atlas;
  gw_arena scratch = {0};
  gw_arcs tour = tour_without_guards(&scratch, sketcher), sketch = {0};
  gw_progress progress = gw_progress_copy(&scratch, sketcher->progress);
  uint64_t length = 0;
  bool on_tour = false;
  for (uint32_t i = 0, counted = 0; i < tour.count && !sketcher->overflowed; i++) {
    uint32_t element = tour.items[i].element;
    if (element == GW_RESTART)
      GW_PUSH(arena, &sketch, (gw_arc){.element = GW_RESTART, .to = atlas->root});
    on_tour =
        element == GW_RESTART || (on_tour && gw_try_move(atlas->space, element, arena, &sketch));
    if (!on_tour && gw_gains(&progress, element) &&
        atlas->way_to[element].length <= sketcher->cap) {
      gw_atlas_follow(atlas, atlas->way_to[element], arena, &sketch);
      on_tour = true;
    }
    for (; counted < sketch.count; counted++) {
      gw_visit_move(atlas, &progress, sketch.items[counted]);
      length += gw_length_of(atlas, sketch.items[counted]);
    }
    sketcher->overflowed = length > sketcher->longest;
  }
  gw_arena_free(&scratch);
  return sketch;
}
