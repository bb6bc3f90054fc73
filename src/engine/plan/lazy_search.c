#include "engine/plan/lazy_search.h"

#include "engine/search/dijkstra.h"

enum {
  MOST_PATHS = 6,  /* If so many are all dearer than they looked, the data changes too much. */
  RISK_SHIFT = 40, /* Any risk costs more than all else. */
  MOST_NOISE = 3 * GW_EDGE_FARE / 2, /* Enough to make the second nearest target win at times. */
  /* A search for any gain that has found none in so many arcs looks back from a few as well. */
  HEAD_START = 1000,
  FEW_GAINS = 32,
  ARCS_PER_COST = 16, /* So it looks at 512 to save an edge. */
  ARC_WORK = 6,
};

/* What lasts from one search to the next. */
struct gw_lazy_memory {
  gw_pathfinder *pathfinder;
  uint64_t *penalties; /* By arc. All are 0 between searches. */
  gw_indexes targets;
  gw_indexes wanted; /* Edges that were, when they were last looked at. */
};

typedef struct {
  gw_route_tree *tree;
  gw_router *router;
  const gw_move_network *network;
  uint32_t reset;             /* The arc for one as the first move, or GW_NONE. */
  gw_indexes penalised;       /* Arcs. */
  uint64_t *column_penalties; /* For setting each; NULL while all are 0. */
} search;

bool gw_can_search_lazily(const gw_route_tree *tree) {
  const gw_problem *problem = tree->router->problem;
  const gw_route_request *request = tree->request;
  bool has_network = tree->router->guide->risk;
  return has_network && tree->router->takes_short_cuts && request->method <= GW_BY_CLIMBING &&
         tree->steps.items[0].distance == 0 && !problem->request->max_length &&
         !problem->request->stays_in_component;
}

/* Risk comes first in the choice among targets. A subgoal has its toll instead. */
static uint64_t cost_of_risk(const search *s, gw_risk risk) {
  return s->tree->request->destination == GW_TO_SUBGOAL ? 0 : (uint64_t)risk << RISK_SHIFT;
}

/* A target has to be taken some time, so it has only noise for a fare. An arc that the tour does
 * not need makes that longer by at least its reduced cost, which counts for half of its fare. */
static uint64_t fare_of(const search *s, uint32_t arc, bool is_target) {
  const gw_guide *guide = s->router->guide;
  gw_arc move = s->network->moves.items[arc];
  if (is_target) return s->router->salt ? gw_mix(s->router->salt + arc) % MOST_NOISE : 0;
  if (!guide->due || s->network->arcs.items[arc].cost != GW_EDGE_COST)
    return gw_route_fare(s->tree, s->network->space, move);
  if (guide->due[move.element]) return GW_DUE_FARE;
  return (1 + (uint64_t)gw_reduced_cost(&guide->tour, arc) / GW_EDGE_COST) * GW_EDGE_FARE / 2;
}

/* What a move looks to cost, beside its fare. */
static gw_price toll_of(const search *s, gw_arc move) {
  const gw_route_request *request = s->tree->request;
  gw_appraisal appraisal;
  gw_foresee(s->router, request->node, move.element, &appraisal);
  bool is_closed = gw_gap(s->router, request->node, move.element) > 0;
  if ((gw_takes_no_risk(request) && appraisal.risk) ||
      (is_closed && s->router->notes[move.element].status != GW_SUBGOAL_UNTRIED))
    return (gw_price){.cost = GW_BARRED};
  if (is_closed) appraisal.flaw.edge = move.element;
  gw_price price = {.is_target = gw_route_arrives(s->tree, s->network->space, move, is_closed)};
  if (!price.is_target || request->destination != GW_TO_SUBGOAL)
    price.cost = gw_route_toll(s->tree, move.element, &appraisal, !price.is_target) +
                 cost_of_risk(s, appraisal.risk);
  return price;
}

/* The same for an arc. Most moves have no toll, and it halves the search's time to see that first.
 */
static gw_price toll_of_arc(const search *s, uint32_t arc) {
  gw_arc move = s->network->moves.items[arc];
  const gw_router_note *note = &s->router->notes[move.element];
  const gw_route_request *request = s->tree->request;
  bool is_plain = !note->has_guard && !note->writes && !note->is_deferred &&
                  note->door == GW_NONE && !s->router->guide->risk[move.element] &&
                  move.element != request->goal.edge && request->destination != GW_TO_GAIN;
  return is_plain || arc == s->reset ? (gw_price){0} : toll_of(s, move);
}

static gw_price price_of(void *context, uint32_t arc) {
  const search *s = context;
  if (!gw_is_step_arc(s->network, arc) && arc != s->reset) return (gw_price){.cost = GW_BARRED};
  gw_arc move = s->network->moves.items[arc];
  if (move.element == GW_NONE) return (gw_price){0};
  gw_price price = toll_of_arc(s, arc);
  price.cost += fare_of(s, arc, price.is_target);
  if (!s->penalised.count) return price;
  price.cost += s->router->lazy->penalties[arc];
  if (!price.is_target)
    GW_EACH (column, gw_group(&s->router->problem->variables->writes, move.element))
      if (price.cost < GW_BARRED) price.cost += s->column_penalties[column];
  return price;
}

static void raise_to(uint64_t *penalty, uint64_t cost) {
  if (cost > *penalty) *penalty = cost;
}

/* A move of the path has cost more than was foreseen. If earlier ones have set what `edge` reads,
 * there may be a way round either, so they share the penalty. */
static void penalise(search *s, gw_indexes path, uint32_t position, uint32_t edge, uint64_t cost) {
  const gw_variable_index *variables = s->router->problem->variables;
  uint64_t share = 0;
  if (!s->column_penalties)
    s->column_penalties = GW_NEW(s->tree->arena, uint64_t, s->tree->space->columns.count);
  for (uint32_t i = 0; i < position && edge != GW_NONE; i++) {
    uint32_t earlier = s->network->moves.items[path.items[i]].element;
    if (earlier == GW_NONE) continue;
    GW_EACH (written, gw_group(&variables->writes, earlier))
      GW_EACH (read, gw_group(&variables->reads, edge)) {
        if (read != written) continue;
        share = cost / 2;
        raise_to(&s->column_penalties[read], share);
      }
  }
  GW_PUSH(s->tree->arena, &s->penalised, path.items[position]);
  raise_to(&s->router->lazy->penalties[path.items[position]], cost - share);
}

/* Of the moves by an element, which differ in their arguments. NULL if there is none. */
static const gw_route_step *best_step(gw_route_tree *tree, uint32_t parent, uint32_t element) {
  const gw_route_step *best = NULL;
  gw_route_offer(tree, parent, element);
  for (uint32_t i = 0; i < tree->offers.count; i++) {
    const gw_route_step *step = &tree->offers.items[i];
    if (!best || (step->arrived != best->arrived ? step->arrived : step->cost < best->cost))
      best = step;
  }
  return best;
}

/* Walks the path on real data. Returns what it really costs, and gives its last step in `last`. */
static uint64_t walk(search *s, gw_indexes path, uint32_t *last) {
  gw_route_tree *tree = s->tree;
  uint64_t cost = 0;
  uint32_t reset_at = 0;
  *last = 0;
  for (uint32_t i = 0; i < path.count && !tree->steps.items[*last].arrived; i++) {
    gw_arc move = s->network->moves.items[path.items[i]];
    if (move.element == GW_NONE) continue;
    bool resets = path.items[i] == s->reset;
    if (resets) reset_at = i;
    uint64_t foreseen = toll_of_arc(s, path.items[i]).cost;
    const gw_route_step *from = &tree->steps.items[*last];
    const gw_route_step *step = best_step(tree, *last, resets ? GW_NONE : move.element);
    if (!step || (i + 1 == path.count && !step->arrived)) {
      if (move.element == tree->request->goal.edge && tree->closed_at == GW_NONE)
        tree->closed_at = from->arc.to;
      /* With fresh data the whole path may be another, so a reset takes all the blame. */
      penalise(s, path, from->has_reset ? reset_at : i, move.element, GW_BARRED);
      return GW_BARRED;
    }
    uint64_t toll = step->cost - from->cost - gw_route_fare(tree, tree->space, step->arc);
    if (step->risk > from->risk) toll += cost_of_risk(s, step->risk);
    if (toll > foreseen) penalise(s, path, i, step->flaw.edge, toll - foreseen);
    cost += toll + fare_of(s, path.items[i], step->arrived);
    *last = tree->steps.count;
    GW_PUSH(tree->arena, &tree->steps, *step);
  }
  return cost;
}

static void add_targets(search *s, gw_indexes edges) {
  GW_EACH (edge, edges)
    GW_EACH (arc, gw_group(&s->network->arcs_of, edge))
      GW_PUSH(s->router->arena, &s->router->lazy->targets, arc);
}

static gw_indexes some_wanted(gw_router *router) {
  gw_indexes *wanted = &router->lazy->wanted;
  uint32_t count = 0;
  while (count < wanted->count && count < FEW_GAINS)
    if (gw_may_gain(router->progress, wanted->items[count]))
      count++;
    else
      wanted->items[count] = wanted->items[--wanted->count];
  return (gw_indexes){wanted->items, count, 0};
}

static gw_path_request request_for(search *s) {
  gw_router *router = s->router;
  const gw_route_request *request = s->tree->request;
  const gw_move_network *network = s->network;
  if (!router->lazy) {
    router->lazy = GW_NEW(router->arena, struct gw_lazy_memory, 1);
    router->lazy->pathfinder =
        gw_pathfinder_new(router->arena, network->sink + 1, network->arcs.items, &network->leaving,
                          &network->entering);
    router->lazy->penalties = GW_NEW(router->arena, uint64_t, network->arcs.count);
    for (uint32_t i = 0; i < network->space->graph->element_count; i++)
      if (gw_may_gain(router->progress, i)) GW_PUSH(router->arena, &router->lazy->wanted, i);
  }
  uint32_t goal = request->goal.edge;
  router->lazy->targets.count = 0;
  add_targets(s, (gw_indexes){&goal, goal != GW_NONE, 0});
  GW_EACH (kind, request->targets.enablers)
    add_targets(s, gw_some_alike(router->problem->variables, kind));
  add_targets(s, request->targets.open_guards);
  bool is_for_any = request->destination == GW_TO_GAIN;
  if (is_for_any) add_targets(s, some_wanted(router));
  return (gw_path_request){gw_place_of(router->problem, s->tree->space, request->node),
                           router->lazy->targets,
                           price_of,
                           s,
                           GW_DUE_FARE,
                           ARCS_PER_COST,
                           is_for_any ? HEAD_START : 0};
}

gw_search_result gw_search_lazily(gw_route_tree *tree, uint32_t *last) {
  search s = {.tree = tree, .router = tree->router, .network = tree->router->problem->network};
  gw_path_request request = request_for(&s);
  if (request.from >= s.network->sink) return GW_OUT_OF_WORK;
  s.reset = tree->request->may_reset
                ? s.network->resets.items[s.network->departure.items[request.from]]
                : GW_NONE;
  uint64_t least = GW_BARRED;
  for (uint32_t tried = 0; tried < MOST_PATHS; tried++) {
    gw_path path = gw_cheapest_path(s.router->lazy->pathfinder, &request);
    gw_spend(tree->space->effort, ARC_WORK * (uint64_t)path.arcs_seen);
    if (path.cost >= least) break;
    uint32_t end;
    uint64_t cost = walk(&s, path.arcs, &end);
    if (cost < least) {
      least = cost;
      *last = end;
    }
    if (cost <= path.cost) break;
  }
  GW_EACH (arc, s.penalised) s.router->lazy->penalties[arc] = 0;
  /* Where the data keeps changing, some guard is likely to open by itself on the way. */
  if (least < GW_BARRED && s.penalised.count && tree->steps.items[*last].flawed &&
      tree->request->destination == GW_TO_GUARDED_GAIN)
    return GW_OUT_OF_WORK;
  return least < GW_BARRED ? GW_FOUND : s.penalised.count ? GW_OUT_OF_WORK : GW_EXHAUSTED;
}
