#include "engine/graph/flood.h"

gw_flood gw_flood_new(gw_arena *arena, const gw_subgraph *subgraph, gw_direction direction,
                      const bool *shut) {
  uint32_t size = subgraph->graph->element_count;
  return (gw_flood){.subgraph = subgraph,
                    .direction = direction,
                    .shut = shut,
                    .distance = gw_no_indexes(arena, size),
                    .reached = {gw_alloc(arena, size * sizeof(uint32_t)), 0, size}};
}

static bool reach(gw_flood *flood, uint32_t element, uint32_t distance) {
  if (gw_flood_has(flood, element)) return false;
  flood->distance[element] = distance;
  flood->reached.items[flood->reached.count++] = element;
  return true;
}

static void reach_vertex(gw_flood *flood, uint32_t vertex, uint32_t distance) {
  const gw_graph *graph = flood->subgraph->graph;
  uint32_t first = flood->reached.count;
  if (!reach(flood, vertex, distance) || graph->elements[vertex].shared_state == GW_NONE) return;
  /* A peer that has several shared states leads on to more. */
  for (uint32_t i = first; i < flood->reached.count; i++) {
    uint32_t from = flood->reached.items[i], set = graph->elements[from].shared_state;
    if (i > first &&
        (set < graph->shared_states.keys.count || set == graph->elements[vertex].shared_state))
      continue;
    GW_EACH (peer, gw_shared_with(flood->subgraph, from)) reach(flood, peer, distance);
  }
}

static void cross(gw_flood *flood, uint32_t edge, uint32_t distance) {
  if (!reach(flood, edge, distance)) return;
  const gw_graph_element *crossed = &flood->subgraph->graph->elements[edge];
  if (flood->direction == GW_FORWARD)
    reach_vertex(flood, crossed->target, distance);
  else if (crossed->source != GW_NONE)
    reach_vertex(flood, crossed->source, distance + 1);
}

void gw_flood_seed(gw_flood *flood, uint32_t element) {
  if (flood->subgraph->graph->elements[element].kind == GW_EDGE)
    cross(flood, element, 0);
  else
    reach_vertex(flood, element, 0);
}

void gw_flood_run(gw_flood *flood) {
  const gw_graph *graph = flood->subgraph->graph;
  bool forward = flood->direction == GW_FORWARD;
  while (flood->spread < flood->reached.count) {
    uint32_t at = flood->reached.items[flood->spread++];
    GW_EACH (edge, gw_group(forward ? &graph->out_edges : &graph->in_edges, at))
      if (gw_walkable(flood->subgraph, edge) && !(flood->shut && flood->shut[edge]))
        cross(flood, edge, flood->distance[at] + forward);
  }
}

void gw_flood_clear(gw_flood *flood) {
  GW_EACH (element, flood->reached) flood->distance[element] = GW_NONE;
  flood->reached.count = flood->spread = 0;
}

gw_flood gw_flood_from(gw_arena *arena, const gw_subgraph *subgraph, gw_direction direction,
                       const bool *shut, gw_indexes elements) {
  gw_flood flood = gw_flood_new(arena, subgraph, direction, shut);
  for (gw_kind kind = GW_VERTEX; kind <= GW_EDGE; kind++)
    GW_EACH (element, elements)
      if (subgraph->graph->elements[element].kind == kind && gw_walkable(subgraph, element))
        gw_flood_seed(&flood, element);
  gw_flood_run(&flood);
  return flood;
}

gw_flood gw_flood_onward(gw_arena *arena, const gw_subgraph *subgraph, uint32_t element) {
  return gw_flood_from(arena, subgraph, GW_FORWARD, NULL, (gw_indexes){&element, 1, 0});
}

bool *gw_has_path_from(gw_arena *arena, const gw_subgraph *subgraph, uint32_t element) {
  bool *has_path = GW_NEW(arena, bool, subgraph->graph->element_count);
  GW_EACH (reached, gw_flood_onward(arena, subgraph, element).reached) has_path[reached] = true;
  return has_path;
}
