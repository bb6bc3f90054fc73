#include "engine/plan/guide.h"

#include "engine/graph/components.h"

/* An arc that the conditions cannot do without outweighs many that have a substitute. */
enum { INDISPENSABLE = 1 << 20, ARC_WORK = 4 };

typedef struct {
  gw_guide *guide;
  gw_arena *arena;
  const gw_move_network *network;
  gw_flow_arc *arcs;
  bool *required;
  uint32_t *component; /* By node; GW_NONE if the start does not lead there. */
  uint32_t component_count;
  gw_groups exits;  /* By component: the arcs that leave it. */
  uint64_t *weight; /* By arc: its own, and for an exit that of the heaviest path on from it. */
  uint64_t *onward; /* By component: the weight of its heaviest exit. */
} layer;

static void find_components(layer *l, uint32_t start) {
  const gw_move_network *network = l->network;
  gw_groups successors = {network->leaving.first, GW_NEW(l->arena, uint32_t, network->arcs.count)};
  for (uint32_t i = 0; i < network->arcs.count; i++)
    successors.items[i] = l->arcs[network->leaving.items[i]].to;
  l->component = gw_no_indexes(l->arena, network->sink + 1);
  l->component_count = gw_number_components(&successors, network->sink + 1,
                                            (gw_indexes){&start, 1, 0}, l->component, l->arena);
}

static bool is_exit(const layer *l, uint32_t arc) {
  return l->component[l->arcs[arc].from] != l->component[l->arcs[arc].to];
}

static void weigh(layer *l, const gw_progress *progress) {
  const gw_move_network *network = l->network;
  uint64_t *inside = GW_NEW(l->arena, uint64_t, l->component_count);
  gw_pairs exits = {0};
  for (uint32_t arc = 0; arc < network->arcs.count; arc++) {
    uint32_t component = l->component[l->arcs[arc].from];
    gw_arc move = network->moves.items[arc];
    if (component == GW_NONE || move.to == network->sink) continue;
    l->weight[arc] = l->required[arc]
                         ? INDISPENSABLE
                         : move.element != GW_NONE && gw_arc_gains(network->space, progress, move);
    if (is_exit(l, arc))
      GW_PUSH(l->arena, &exits, (gw_pair){component, arc});
    else
      inside[component] += l->weight[arc];
  }
  l->exits = gw_groups_of(l->arena, l->component_count, exits);
  l->onward = GW_NEW(l->arena, uint64_t, l->component_count);
  for (uint32_t component = 0; component < l->component_count; component++)
    GW_EACH (arc, gw_group(&l->exits, component)) {
      uint32_t next = l->component[l->arcs[arc].to];
      l->weight[arc] += inside[next] + l->onward[next];
      if (l->weight[arc] > l->onward[component]) l->onward[component] = l->weight[arc];
    }
}

static bool is_heaviest_exit(const layer *l, uint32_t arc) {
  return l->weight[arc] && l->weight[arc] == l->onward[l->component[l->arcs[arc].from]];
}

/* An element is as risky as the safest of its arcs, and as its edges' component says. */
static void note_risks(const layer *l) {
  const gw_subgraph *subgraph = l->guide->problem->effort->subgraph;
  uint8_t *risk = l->guide->risk;
  for (uint32_t i = 0; i < subgraph->graph->element_count; i++)
    risk[i] = gw_is_jump(subgraph->graph, i) ? GW_SAFE : GW_LOSING;
  for (uint32_t arc = 0; arc < l->network->arcs.count; arc++) {
    uint32_t element = l->network->moves.items[arc].element;
    if (element == GW_NONE || l->component[l->arcs[arc].from] == GW_NONE) continue;
    bool returns = !is_exit(l, arc) || gw_is_jump(subgraph->graph, element) ||
                   !gw_is_one_way(subgraph, element);
    gw_risk own = returns ? GW_SAFE : is_heaviest_exit(l, arc) ? GW_ONE_WAY : GW_LOSING;
    if (own < risk[element]) risk[element] = (uint8_t)own;
  }
}

/* Keeps the tour to a heaviest path: an exit that does not lead along it becomes a loop, and what
 * lies beside it is not required. Returns how many arcs still are. */
static uint32_t keep_to_heaviest_path(layer *l, uint32_t start) {
  bool *on_path = GW_NEW(l->arena, bool, l->component_count);
  for (uint32_t at = l->component[start], next; at != GW_NONE; at = next) {
    uint32_t best = GW_NONE;
    on_path[at] = true;
    GW_EACH (arc, gw_group(&l->exits, at))
      if (is_heaviest_exit(l, arc) && (best == GW_NONE || l->required[arc] > l->required[best]))
        best = arc;
    next = best == GW_NONE ? GW_NONE : l->component[l->arcs[best].to];
    GW_EACH (arc, gw_group(&l->exits, at)) {
      if (arc == best ||
          (!l->required[best == GW_NONE ? arc : best] && l->component[l->arcs[arc].to] == next))
        continue;
      l->guide->is_bound &= best == GW_NONE || l->required[best];
      l->guide->is_hopeless |= l->required[arc];
      l->required[arc] = false;
      l->arcs[arc].to = l->arcs[arc].from;
    }
  }
  uint32_t count = 0;
  for (uint32_t arc = 0; arc < l->network->arcs.count; arc++) {
    uint32_t component = l->component[l->arcs[arc].from];
    bool beside = l->required[arc] && (component == GW_NONE || !on_path[component]);
    l->guide->is_hopeless |= beside;
    l->required[arc] &= !beside;
    count += l->required[arc];
  }
  return count;
}

static void surcharge_closed_edges(const layer *l, uint32_t node, uint32_t surcharge) {
  gw_space *space = l->guide->problem->space;
  for (uint32_t arc = 0; arc < l->network->arcs.count; arc++) {
    uint32_t edge = l->network->moves.items[arc].element;
    if (edge == GW_NONE || !space->graph->elements[edge].guard ||
        gw_is_reset(l->network->space, l->network->moves.items[arc]) ||
        gw_space_guard_distance(space, node, edge) == 0)
      continue;
    l->arcs[arc].cost += (int64_t)surcharge * GW_EDGE_COST;
    l->guide->is_bound = false;
  }
}

static void count_due(gw_guide *guide) {
  const gw_move_network *network = guide->tour.network;
  guide->due = GW_NEW(&guide->arena, uint32_t, network->space->graph->element_count);
  for (uint32_t arc = 0; arc < network->arcs.count; arc++)
    if (network->moves.items[arc].element != GW_NONE)
      guide->due[network->moves.items[arc].element] += (uint32_t)guide->tour.remaining[arc];
}

void gw_guide_lay(gw_guide *guide, const gw_progress *progress, uint32_t node, uint32_t surcharge,
                  uint64_t *random) {
  const gw_problem *problem = guide->problem;
  const gw_move_network *network = problem->network;
  uint32_t start = gw_place_of(problem, problem->space, node);
  gw_arena_reset(&guide->arena);
  *guide = (gw_guide){.problem = problem, .arena = guide->arena};
  if (!network || start >= network->sink) return;
  gw_arena scratch = {0};
  uint32_t arc_count = network->arcs.count;
  layer l = {.guide = guide,
             .arena = &scratch,
             .network = network,
             .arcs = gw_copy(&guide->arena, network->arcs.items, arc_count * sizeof(gw_flow_arc)),
             .required = GW_NEW(&guide->arena, bool, arc_count),
             .weight = GW_NEW(&scratch, uint64_t, arc_count)};
  for (uint32_t mark = 0; mark < progress->goals->goal_of.count; mark++)
    if (network->carrier[mark] < GW_SEVERAL_ARCS && gw_is_indispensable(progress, mark))
      l.required[network->carrier[mark]] = true;
  gw_spend(problem->effort, ARC_WORK * (uint64_t)arc_count);
  guide->risk = GW_NEW(&guide->arena, uint8_t, problem->space->graph->element_count);
  find_components(&l, start);
  weigh(&l, progress);
  note_risks(&l);
  guide->is_bound = true;
  /* The way to a single arc is a search's job. */
  if (keep_to_heaviest_path(&l, start) > 1) {
    if (surcharge) surcharge_closed_edges(&l, node, surcharge);
    guide->tour =
        (gw_tour){.network = network, .arcs = l.arcs, .required = l.required, .start = start};
    guide->tour.random = random;
    if (gw_tour_solve(&guide->arena, &guide->tour)) count_due(guide);
  }
  guide->is_bound &= guide->due && !guide->is_hopeless;
  gw_arena_free(&scratch);
}

static void strike(gw_guide *guide, uint32_t arc) {
  if (arc != GW_NONE && guide->tour.remaining[arc]) guide->tour.remaining[arc]--;
}

void gw_guide_strike(gw_guide *guide, uint32_t node, gw_arc arc) {
  if (!guide->due) return;
  const gw_problem *problem = guide->problem;
  const gw_move_network *network = problem->network;
  uint32_t from = gw_place_of(problem, problem->space, node);
  uint32_t to = gw_place_of(problem, problem->space, arc.to);
  bool resets = gw_is_reset(problem->space, arc);
  guide->tour.strayed = true;
  guide->due[arc.element] -= guide->due[arc.element] > 0;
  if (from >= network->sink) return;
  if (resets || !gw_is_jump(problem->space->graph, arc.element)) {
    uint32_t departure = network->departure.items[from];
    if (departure != from) strike(guide, gw_network_arc(network, from, departure, GW_NONE));
    from = departure;
  }
  strike(guide,
         resets ? network->resets.items[from] : gw_network_arc(network, from, to, arc.element));
}

void gw_guide_free(gw_guide *guide) { gw_arena_free(&guide->arena); }
