#include "engine/plan/guide.h"

#include "graphwalker/random.h"

/* Whether a goal needs this very element: it needs all its marks, and one is here alone. */
static bool is_indispensable(const gw_progress *progress, uint32_t element) {
  const gw_goals *goals = progress->goals;
  GW_EACH (mark, gw_group(&goals->marks_of, element)) {
    uint32_t goal = goals->goal_of.items[mark];
    if (gw_mark_wanted(progress, mark) && gw_group(&goals->elements_of, mark).count == 1 &&
        gw_missing(progress, goal) >= progress->tallies[goal].left)
      return true;
  }
  return false;
}

/* Requires a heaviest path of one-way edges, and returns the components on it. */
static bool *require_descent(gw_guide *guide, uint32_t vertex, bool *required) {
  const gw_legs *legs = guide->legs;
  const gw_subgraph *subgraph = legs->space->effort->subgraph;
  bool *on_path = GW_NEW(&guide->arena, bool, subgraph->component_count);
  for (uint32_t at = vertex; at != GW_NONE;) {
    uint32_t component = subgraph->component[at], choices = 0;
    on_path[component] = true;
    at = GW_NONE;
    GW_EACH (edge, gw_group(&legs->descent.exits, component))
      if (legs->descent.best_exit[edge] && !legs->watch.dead[edge] &&
          (!choices++ || (legs->random && !gw_random_below(legs->random, choices))))
        at = edge;
    if (at != GW_NONE) required[at] = true;
    if (at != GW_NONE && !is_indispensable(legs->progress, at)) guide->bounds_all_walks = false;
  }
  return on_path;
}

/* Returns how many it has required. */
static uint32_t require_wanted(const gw_legs *legs, const bool *on_path, bool *required) {
  const gw_subgraph *subgraph = legs->space->effort->subgraph;
  const gw_graph *graph = subgraph->graph;
  bool *touched = GW_NEW(legs->space->arena, bool, graph->element_count);
  uint32_t count = 0;
  for (uint32_t i = graph->element_count; i--;) { /* Backward, so edges come before their ends. */
    const gw_graph_element *element = &graph->elements[i];
    bool is_edge = element->kind == GW_EDGE;
    /* A shared vertex may be had by a jump alone, which the tour has no arc for. */
    bool eligible = is_edge ? !gw_is_one_way(subgraph, i) || required[i]
                            : !touched[i] && !gw_shared_with(subgraph, i).count;
    if (eligible && on_path[subgraph->component[i]] && gw_walkable(subgraph, i) &&
        !legs->watch.dead[i] && is_indispensable(legs->progress, i)) {
      required[i] = true;
      count++;
    }
    if (is_edge && required[i]) touched[element->source] = touched[element->target] = true;
  }
  return count;
}

static bool has_alternatives(const gw_progress *progress) {
  for (uint32_t i = 0; i < progress->goals->list.count; i++)
    if (progress->tallies[i].open && progress->goals->list.items[i].kind == GW_ANY_OF) return true;
  return false;
}

void gw_guide_lay(gw_guide *guide, uint32_t node) {
  gw_legs *legs = guide->legs;
  gw_space *space = legs->space;
  const gw_graph *graph = space->graph;
  gw_node_key at = gw_space_node(space, node);
  gw_arena_reset(&guide->arena);
  bool *required = GW_NEW(&guide->arena, bool, graph->element_count);
  uint8_t *surcharge = GW_NEW(&guide->arena, uint8_t, graph->element_count);
  gw_spend(space->effort, 4 * (uint64_t)graph->element_count);
  guide->bounds_all_walks = !guide->closed_surcharge && !has_alternatives(legs->progress);
  /* The way to a single element is a search's job. */
  guide->has_tour = require_wanted(legs, require_descent(guide, at.vertex, required), required) > 1;
  if (!guide->has_tour) return;
  for (uint32_t i = 0; i < graph->element_count && guide->closed_surcharge; i++) {
    if (legs->watch.dead[i])
      surcharge[i] = UINT8_MAX;
    else if (graph->elements[i].guard && gw_space_guard_distance(space, node, i) > 0)
      surcharge[i] = guide->closed_surcharge;
  }
  gw_tour_request request = {at.vertex, at.jumped, required, surcharge, legs->random};
  guide->has_tour = gw_tour_solve(&guide->arena, space->effort, &request, &guide->tour);
  guide->on_tour = GW_NEW(&guide->arena, uint32_t, graph->element_count);
  for (uint32_t arc = 0; guide->has_tour && arc < guide->tour.element_of.count; arc++)
    if (guide->tour.element_of.items[arc] != GW_NONE)
      guide->on_tour[guide->tour.element_of.items[arc]] = (uint32_t)guide->tour.remaining[arc];
}

static bool is_last_exit(const gw_tour *tour, uint32_t tour_node, uint32_t arc) {
  return tour->last_exit[tour_node] == arc && tour->remaining[arc] == 1;
}

static bool choose(gw_guide *guide, uint32_t node, uint32_t tour_node, gw_arc *move);

/* Whether the tour's arc can be taken from `node`, and by which move. */
static bool resolve(gw_guide *guide, uint32_t node, uint32_t tour_node, uint32_t arc,
                    gw_arc *move) {
  const gw_tour *tour = &guide->tour;
  gw_space *space = guide->legs->space;
  uint32_t element = tour->element_of.items[arc];
  uint32_t departure = tour->departure[gw_space_node(space, node).vertex];
  if (element == GW_NONE) return tour_node != departure && choose(guide, node, departure, move);
  *move = gw_space_arc(space, node, element);
  if (!gw_passable(*move) || gw_effect_of(&guide->legs->watch, node, *move).harm >= GW_SPOILS)
    return false;
  gw_arc onward;
  return !gw_is_jump(space->graph, element) ||
         choose(guide, move->to, tour->departure[element], &onward);
}

/* Higher is better. A wanted edge is taken while its guard is open, whatever that does to the tour.
 */
static uint32_t rank_of(const gw_guide *guide, uint32_t tour_node, uint32_t arc, gw_arc move) {
  const gw_legs *legs = guide->legs;
  bool gains = gw_gains(legs->progress, move.element);
  if (gains && legs->space->graph->elements[move.element].guard &&
      !gw_is_one_way(legs->space->effort->subgraph, move.element))
    return 4;
  if (is_last_exit(&guide->tour, tour_node, arc)) return 1;
  return gains ? 3 : 2;
}

static bool choose(gw_guide *guide, uint32_t node, uint32_t tour_node, gw_arc *move) {
  const gw_tour *tour = &guide->tour;
  uint64_t *random = guide->legs->random;
  uint32_t best = 0, ties = 0;
  GW_EACH (arc, gw_group(&tour->arcs_from, tour_node)) {
    gw_arc candidate;
    gw_spend(guide->legs->space->effort, 2);
    if (!tour->remaining[arc] || !resolve(guide, node, tour_node, arc, &candidate)) continue;
    uint32_t rank = rank_of(guide, tour_node, arc, candidate);
    if (rank < best) continue;
    ties = rank > best ? 1 : ties + 1;
    best = rank;
    if (ties == 1 || (random && !gw_random_below(random, ties))) *move = candidate;
  }
  return best > 0;
}

static uint32_t tour_node_at(const gw_guide *guide, uint32_t node) {
  gw_node_key at = gw_space_node(guide->legs->space, node);
  return (at.jumped ? guide->tour.departure : guide->tour.arrival)[at.vertex];
}

bool gw_guide_next(gw_guide *guide, uint32_t node, gw_arc *move) {
  if (!guide->has_tour) return false;
  uint32_t departure = guide->tour.departure[gw_space_node(guide->legs->space, node).vertex];
  uint32_t here = tour_node_at(guide, node);
  return choose(guide, node, here, move) ||
         (here != departure && choose(guide, node, departure, move));
}

static void strike(gw_tour *tour, uint32_t tour_node, uint32_t element) {
  GW_EACH (arc, gw_group(&tour->arcs_from, tour_node))
    if (tour->element_of.items[arc] == element && tour->remaining[arc]) tour->remaining[arc]--;
}

void gw_guide_strike(gw_guide *guide, uint32_t node, uint32_t element) {
  if (!guide->has_tour) return;
  const gw_graph *graph = guide->legs->space->graph;
  uint32_t here = tour_node_at(guide, node);
  if (!gw_is_jump(graph, element)) {
    uint32_t departure = guide->tour.departure[graph->elements[element].source];
    if (here != departure) strike(&guide->tour, here, GW_NONE);
    here = departure;
    guide->on_tour[element] -= guide->on_tour[element] > 0;
  }
  strike(&guide->tour, here, element);
}

void gw_guide_free(gw_guide *guide) { gw_arena_free(&guide->arena); }
