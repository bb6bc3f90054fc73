#include "engine/plan/gates.h"

#include "graphwalker/random.h"

enum { MOST_PREPARATIONS = 8 }; /* Climbs and levers, for one gate in one component. */

gw_groups gw_slots_set_within(gw_arena *arena, const gw_subgraph *subgraph) {
  gw_pairs pairs = {0};
  for (uint32_t i = 0; i < subgraph->graph->element_count; i++) {
    gw_scripts actions = subgraph->graph->elements[i].actions;
    for (uint32_t a = 0; a < actions.count && gw_walkable(subgraph, i); a++)
      GW_EACH (slot, gw_script_describe(actions.items[a])->writes)
        GW_PUSH(arena, &pairs, (gw_pair){subgraph->component[i], slot});
  }
  return gw_groups_of(arena, subgraph->component_count, pairs);
}

static bool can_be_prepared_here(const gw_runner *r, uint32_t gate) {
  gw_space *space = r->request->space;
  const gw_graph_element *edge = &space->graph->elements[gate];
  uint32_t here = gw_current_component(r);
  if (space->effort->subgraph->component[edge->source] > here) return false;
  GW_EACH (read, gw_script_describe(edge->guard)->reads)
    GW_EACH (set, gw_group(&r->set_within, here))
      if (read == set) return gw_space_guard_distance(space, r->node, gate) > 0;
  return false;
}

static void prepare(gw_runner *r, uint32_t gate, gw_arena *arena) {
  for (int i = 0; i < MOST_PREPARATIONS && r->trial.ending == GW_STUCK; i++) {
    gw_arcs moves;
    if (!can_be_prepared_here(r, gate) || !gw_legs_prepare(&r->legs, r->node, gate, arena, &moves))
      return;
    gw_take_all(r, moves);
  }
}

bool gw_see_to_gates(gw_runner *r) {
  if (r->prepared_in == gw_current_component(r)) return false;
  r->prepared_in = gw_current_component(r);
  uint32_t before = r->trial.moves.count;
  gw_arena arena = {0};
  gw_indexes gates = r->request->gates;
  /* What one gate needs may close the way to what another needs, so trials vary the order. */
  uint32_t first =
      gates.count && r->request->random ? gw_random_below(r->request->random, gates.count) : 0;
  for (uint32_t n = 0; n < gates.count; n++)
    prepare(r, gates.items[(first + n) % gates.count], &arena);
  gw_arena_free(&arena);
  r->has_strayed |= r->trial.moves.count > before;
  return r->trial.moves.count > before;
}

/* Only those beyond the first component, since only for them can it be too late. */
void gw_list_barred(gw_runner *r) {
  const gw_subgraph *subgraph = r->request->space->effort->subgraph;
  uint32_t home = subgraph->component[gw_space_node(r->request->space, r->request->root).vertex];
  for (uint32_t i = 0; i < subgraph->graph->element_count; i++) {
    const gw_graph_element *edge = &subgraph->graph->elements[i];
    if (edge->guard && edge->source != GW_NONE && subgraph->component[edge->source] < home &&
        (r->legs.barred[i] || r->legs.descent.best_exit[i]))
      GW_PUSH(r->arena, &r->trial.barred, i);
  }
}
