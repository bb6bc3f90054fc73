#include "engine/plan/descent.h"

/* A mark that its goal cannot do without outweighs many that have a substitute. */
enum { INDISPENSABLE = 1 << 16 };

static uint64_t weight_of(const gw_progress *progress, uint32_t element) {
  uint64_t weight = 0;
  GW_EACH (mark, gw_group(&progress->goals->marks_of, element)) {
    if (!gw_mark_wanted(progress, mark)) continue;
    uint32_t goal = progress->goals->goal_of.items[mark];
    weight += gw_missing(progress, goal) >= progress->tallies[goal].left ? INDISPENSABLE : 1;
  }
  return weight;
}

gw_descent gw_descent_of(gw_arena *arena, const gw_progress *progress) {
  const gw_subgraph *subgraph = progress->goals->subgraph;
  const gw_graph *graph = subgraph->graph;
  gw_descent descent = {.inside = GW_NEW(arena, uint64_t, subgraph->component_count),
                        .best_exit = GW_NEW(arena, bool, graph->element_count)};
  gw_pairs exits = {0};
  for (uint32_t i = 0; i < graph->element_count; i++) {
    const gw_graph_element *element = &graph->elements[i];
    if (!gw_walkable(subgraph, i)) continue;
    if (element->kind == GW_VERTEX || !gw_is_one_way(subgraph, i))
      descent.inside[subgraph->component[i]] += weight_of(progress, i);
    else if (element->source != GW_NONE)
      GW_PUSH(arena, &exits, (gw_pair){subgraph->component[element->source], i});
  }
  descent.exits = gw_groups_of(arena, subgraph->component_count, exits);

  uint64_t *total = GW_NEW(arena, uint64_t, subgraph->component_count);
  for (uint32_t component = 0; component < subgraph->component_count; component++) {
    uint64_t most = 0;
    GW_EACH (edge, gw_group(&descent.exits, component)) {
      uint64_t beyond = weight_of(progress, edge) + total[subgraph->component[edge]];
      if (beyond > most) most = beyond;
    }
    GW_EACH (edge, gw_group(&descent.exits, component))
      descent.best_exit[edge] =
          most && weight_of(progress, edge) + total[subgraph->component[edge]] == most;
    total[component] = descent.inside[component] + most;
  }
  return descent;
}
