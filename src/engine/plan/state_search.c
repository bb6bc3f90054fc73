#include "engine/plan/state_search.h"

#include <string.h>

#include "engine/plan/locals.h"
#include "graphwalker/random.h"

enum { STEP_WORK = 10, VALUE_WORK = 4 };

typedef struct {
  gw_route_tree *tree;
  gw_router *router;
  const gw_route_request *request;
  gw_space *space;
  bool cannot_do_better;

  gw_route_step record; /* The step that it has committed to. All below starts anew with each. */
  gw_arena since_record;
  const uint32_t *ahead; /* By vertex: the edges to the goal's source, once its guard is open. */
  gw_heap frontier;
  gw_tuples states, values;
  GW_LIST(uint64_t) prices; /* By state: the least so far. */
  gw_indexes sightings;     /* By value. */
} search;

static uint64_t place_key(const search *s, const gw_route_step *step) {
  gw_node_key at = gw_space_node(s->space, step->arc.to);
  bool has_more_room = step->has_reset && s->router->problem->request->max_length;
  return (uint64_t)at.history << 32 | at.vertex << 3 |
         (uint32_t)(step->is_returning << 2 | at.jumped << 1 | has_more_room);
}

static uint32_t number_of(gw_tuples *set, uint64_t key) {
  return gw_tuples_add(set, (uint32_t[]){(uint32_t)key, (uint32_t)(key >> 32)});
}

static uint64_t *least_price(search *s, const gw_route_step *step) {
  uint64_t slice = gw_slice_hash(s->space, s->tree->columns, step->arc.to);
  uint32_t state = number_of(&s->states, place_key(s, step) + slice);
  if (state == s->prices.count) GW_PUSH(&s->since_record, &s->prices, UINT64_MAX);
  return &s->prices.items[state];
}

/* How often the rarest of the state's values has been seen at its place. Search looks further along
 * what is novel (Lipovetzky and Geffner, 2012), so counters that run wild do not swamp it. */
static uint32_t count_sighting(search *s, const gw_route_step *step) {
  gw_indexes columns = s->tree->columns;
  if (columns.count < 2 || s->router->problem->request->max_length) return 0;
  uint64_t place = gw_mix(place_key(s, step));
  uint32_t fewest = UINT32_MAX;
  GW_EACH (column, columns) {
    uint64_t value = (uint64_t)column << 32 | gw_values_at(s->space, step->arc.to)[column];
    uint32_t number = number_of(&s->values, place + value);
    if (number == s->sightings.count) GW_PUSH(&s->since_record, &s->sightings, 0);
    uint32_t earlier = s->sightings.items[number]++;
    if (earlier < fewest) fewest = earlier;
  }
  gw_spend(s->space->effort, VALUE_WORK * (uint64_t)columns.count);
  return fewest;
}

enum { DISTANCE_BITS = 27, COST_BITS = 35 };

/* Of two steps to one state, only the one with the lower price goes on. */
static uint64_t price_of(const search *s, const gw_route_step *step, uint64_t cost) {
  uint64_t risk = s->request->method == GW_BY_PLACE ? step->risk : GW_SAFE;
  return risk << COST_BITS | (cost >> COST_BITS ? (UINT64_C(1) << COST_BITS) - 1 : cost);
}

/* By risk, then by cost, then by distance: a float's bits rise with its value. */
static void push(search *s, const gw_route_step *step) {
  uint64_t since_record = step->cost - step->waived - (s->record.cost - s->record.waived);
  uint64_t cost = since_record * (1 + step->sightings);
  if (s->ahead && !step->arrived) {
    cost += GW_EDGE_FARE * (uint64_t)s->ahead[gw_space_node(s->space, step->arc.to).vertex];
    cost += step->distance > 0 ? GW_FLAW_TOLL : 0;
  }
  float distance = (float)step->distance;
  uint32_t bits;
  memcpy(&bits, &distance, sizeof bits);
  gw_heap_push(&s->frontier,
               price_of(s, step, cost) << DISTANCE_BITS | bits >> (31 - DISTANCE_BITS),
               s->tree->steps.count);
  GW_PUSH(s->tree->arena, &s->tree->steps, *step);
  gw_spend(s->space->effort, STEP_WORK);
}

/* Beyond a hub lie only other machines, and each would be searched anew for each value. */
static bool strays(const search *s, const gw_route_step *step) {
  return s->request->method == GW_BY_CLIMBING &&
         gw_is_hub(s->space->graph, gw_space_node(s->space, step->arc.to).vertex) &&
         gw_reads_only_locals(s->router->problem->variables, s->request->goal.edge) &&
         gw_differ_in(s->space, s->tree->columns, s->request->node, step->arc.to);
}

static void consider(search *s, gw_route_step step) {
  const gw_route_request *request = s->request;
  const gw_route_step *from = &s->tree->steps.items[step.parent];
  if (!step.arrived && strays(s, &step)) return;
  uint64_t *least = step.arrived ? NULL : least_price(s, &step);
  if (least && price_of(s, &step, step.cost) >= *least) return;
  if (request->destination == GW_TO_SUBGOAL &&
      gw_differ_in(s->space, s->tree->columns, from->arc.to, step.arc.to))
    step.distance = gw_gap(s->router, step.arc.to, request->goal.edge);
  step.arrived |= request->goal.only_open && step.distance == 0;
  if (!least || step.arrived) {
    uint64_t cheapest = s->router->guide->due ? GW_DUE_FARE : GW_EDGE_FARE;
    s->cannot_do_better = step.cost - from->cost <= cheapest && step.risk == from->risk;
    step.distance = step.sightings = 0;
    push(s, &step);
    return;
  }
  uint32_t sightings = *least == UINT64_MAX ? count_sighting(s, &step) : 0;
  *least = price_of(s, &step, step.cost);
  /* So a setback that is made good again costs only one move. */
  if (request->method == GW_BY_CLIMBING && step.distance < from->distance)
    step.waived += gw_route_fare(s->tree, s->space, step.arc);
  else
    step.sightings = sightings;
  push(s, &step);
}

static void extend(search *s, uint32_t parent, uint32_t element) {
  gw_route_offer(s->tree, parent, element);
  for (uint32_t i = 0; i < s->tree->offers.count; i++) consider(s, s->tree->offers.items[i]);
}

/* It goes round the edges from where it last found what it sought, so a hub costs O(1) a leg. */
static void expand(search *s, uint32_t parent) {
  gw_router *router = s->router;
  const gw_graph *graph = s->space->graph;
  gw_node_key at = gw_space_node(s->space, s->tree->steps.items[parent].arc.to);
  s->cannot_do_better = false;
  if (!at.jumped)
    GW_EACH (peer, gw_shared_with(s->space->effort->subgraph, at.vertex))
      if (!s->cannot_do_better && gw_can_jump(graph, at.vertex, peer)) extend(s, parent, peer);
  gw_indexes edges = gw_group(&graph->out_edges, at.vertex);
  uint32_t turn = router->turn[at.vertex];
  if (router->random && edges.count > 1 && !turn)
    turn = gw_random_below(router->random, edges.count);
  for (uint32_t i = 0; i < edges.count && !s->cannot_do_better; i++) {
    extend(s, parent, edges.items[(turn + i) % edges.count]);
    if (s->cannot_do_better) router->turn[at.vertex] = (turn + i + 1) % edges.count;
  }
  if (!parent && s->request->may_reset && !at.jumped) extend(s, parent, GW_NONE);
}

static void commit_to(search *s, uint32_t index) {
  gw_arena_reset(&s->since_record);
  s->tree->steps.items[index].sightings = 0;
  s->record = s->tree->steps.items[index];
  s->frontier = (gw_heap){.arena = &s->since_record};
  s->states = s->values = (gw_tuples){.arena = &s->since_record, .width = 2};
  s->prices.count = s->prices.capacity = s->sightings.count = s->sightings.capacity = 0;
  *least_price(s, &s->record) = 0;
  if (s->request->method == GW_BY_CLIMBING && s->record.distance == 0)
    s->ahead = gw_distances_to(s->router, s->request->goal.edge);
}

static gw_search_result run(search *s, uint32_t *last) {
  gw_effort *effort = s->space->effort;
  const gw_router *router = s->router;
  gw_route_method method = s->request->method;
  uint64_t limit = method == GW_BY_PLACE ? UINT64_MAX : gw_limit(effort, s->request->patience);
  commit_to(s, 0);
  for (expand(s, 0); s->frontier.entries.count; expand(s, *last)) {
    *last = gw_heap_pop(&s->frontier).item;
    gw_route_step step = s->tree->steps.items[*last];
    bool is_nearer = method == GW_BY_CLIMBING && step.distance < s->record.distance;
    if (step.arrived || (is_nearer && step.flawed)) return GW_FOUND;
    if (is_nearer) {
      commit_to(s, *last);
      limit = gw_limit(effort, s->request->patience);
    }
    if (gw_spent(effort, limit) || (method != GW_BY_PLACE && gw_spent(effort, router->limit)))
      return GW_OUT_OF_WORK;
  }
  return gw_space_is_exact(s->space) ? GW_EXHAUSTED : GW_OUT_OF_WORK;
}

gw_search_result gw_search_states(gw_route_tree *tree, uint32_t *last) {
  search s = {.tree = tree, .router = tree->router, .request = tree->request, .space = tree->space};
  gw_search_result result = run(&s, last);
  gw_arena_free(&s.since_record);
  return result;
}
