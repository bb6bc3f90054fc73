#include "engine/plan/route.h"

#include <string.h>

#include "graphwalker/random.h"

/* What a move costs a route. One that the tour has to make anyway is nearly free. A flaw costs as
 * much as a long detour, and so does a risk where the goal may lie behind one. */
enum {
  JUMP_COST = 1,
  DUE_COST = 4,
  EDGE_COST = 8 * DUE_COST,
  FLAW_COST = 12 * EDGE_COST,
  HINDERING_COST = 2 * EDGE_COST,
  AHEAD_COST = 5 * DUE_COST, /* What A* expects of an edge that lies ahead, due or not. */
};
/* Trails that are extended in search of a flawless route, once there is one with a flaw. */
enum { MOST_SECOND_LOOKS = 100 };
enum { TRAIL_WORK = 10, VALUE_WORK = 4 };

/* A route, as its last move and the trail before that. */
typedef struct {
  gw_arc arc;
  uint32_t parent, length, sightings;
  gw_subgoal flaw; /* Of the last move. */
  uint8_t risk;    /* The greatest so far. */
  bool flawed, hindered, has_reset, arrived;
  uint64_t cost;
  uint64_t waived; /* Of that, for moves that brought the guard nearer, when climbing. */
  double distance;
} trail;

typedef struct {
  gw_router *router;
  const gw_route_request *request;
  gw_space *space;
  gw_arena *arena;
  const gw_script *guard; /* The goal's; may be NULL. */
  gw_indexes columns;     /* Those that tell states apart. */
  GW_LIST(trail) trails;
  gw_arcs choices;
  bool cannot_do_better, met_pending;
  uint32_t fallback; /* The first trail that arrived with a flaw but no risk, or 0. */

  trail record; /* The trail that it has committed to. All below starts anew with each. */
  gw_arena since_record;
  const uint32_t *ahead; /* By vertex: the edges to the goal's source, once its guard is open. */
  gw_heap frontier;
  gw_tuples states, values;
  GW_LIST(uint64_t) prices; /* By state: the least so far. */
  gw_indexes sightings;     /* By value. */
} search;

static bool has_edge_as_goal(const search *s) { return s->request->goal.edge != GW_NONE; }

static double distance_at(const search *s, uint32_t node) {
  return s->guard ? gw_space_guard_distance(s->space, node, s->request->goal.edge) : 0;
}

static bool changes(const search *s, gw_indexes columns, uint32_t from, uint32_t to) {
  const uint32_t *before = gw_values_at(s->space, from), *after = gw_values_at(s->space, to);
  if (before != after)
    GW_EACH (column, columns)
      if (before[column] != after[column]) return true;
  return false;
}

static uint64_t place_key(const search *s, const trail *t) {
  gw_node_key at = gw_space_node(s->space, t->arc.to);
  bool has_more_room = t->has_reset && s->router->problem->request->max_length;
  return (uint64_t)at.history << 32 | at.vertex << 2 | (uint32_t)(at.jumped << 1 | has_more_room);
}

static uint32_t number_of(gw_tuples *set, uint64_t key) {
  return gw_tuples_add(set, (uint32_t[]){(uint32_t)key, (uint32_t)(key >> 32)});
}

static uint64_t *least_price(search *s, const trail *t) {
  uint64_t slice = gw_slice_hash(s->space, s->columns, t->arc.to);
  uint32_t state = number_of(&s->states, place_key(s, t) + slice);
  if (state == s->prices.count) GW_PUSH(&s->since_record, &s->prices, UINT64_MAX);
  return &s->prices.items[state];
}

/* How often the rarest of the state's values has been seen at its place. Search looks further along
 * what is novel (Lipovetzky and Geffner, 2012), so counters that run wild do not swamp it. */
static uint32_t count_sighting(search *s, const trail *t) {
  if (s->columns.count < 2 || s->router->problem->request->max_length) return 0;
  uint64_t place = gw_mix(place_key(s, t));
  uint32_t fewest = UINT32_MAX;
  GW_EACH (column, s->columns) {
    uint64_t value = (uint64_t)column << 32 | gw_values_at(s->space, t->arc.to)[column];
    uint32_t number = number_of(&s->values, place + value);
    if (number == s->sightings.count) GW_PUSH(&s->since_record, &s->sightings, 0);
    uint32_t earlier = s->sightings.items[number]++;
    if (earlier < fewest) fewest = earlier;
  }
  gw_spend(s->space->effort, VALUE_WORK * (uint64_t)s->columns.count);
  return fewest;
}

enum { DISTANCE_BITS = 27, COST_BITS = 35 };

/* Of two trails to one state, only the one with the lower price goes on. */
static uint64_t price_of(const search *s, const trail *t, uint64_t cost) {
  uint64_t risk = s->request->method == GW_BY_PLACE ? t->risk : GW_SAFE;
  return risk << COST_BITS | (cost >> COST_BITS ? (UINT64_C(1) << COST_BITS) - 1 : cost);
}

/* By risk, then by cost, then by distance: a float's bits rise with its value. */
static void push(search *s, const trail *t) {
  uint64_t cost = (t->cost - t->waived - (s->record.cost - s->record.waived)) * (1 + t->sightings);
  if (s->ahead && !t->arrived) {
    cost += AHEAD_COST * (uint64_t)s->ahead[gw_space_node(s->space, t->arc.to).vertex];
    cost += t->distance > 0 ? FLAW_COST : 0;
  }
  float distance = (float)t->distance;
  uint32_t bits;
  memcpy(&bits, &distance, sizeof bits);
  GW_PUSH(s->arena, &s->trails, *t);
  gw_heap_push(&s->frontier, price_of(s, t, cost) << DISTANCE_BITS | bits >> (31 - DISTANCE_BITS),
               s->trails.count - 1);
  gw_spend(s->space->effort, TRAIL_WORK);
}

static bool arrives(const search *s, gw_arc arc) {
  gw_subgoal goal = s->request->goal;
  const gw_graph_element *element = &s->space->graph->elements[arc.element];
  if (has_edge_as_goal(s) && (arc.element != goal.edge || goal.only_open)) return false;
  if (has_edge_as_goal(s) && !goal.must_gain) return true;
  if (s->request->for_guards && !element->guard) return false;
  if (element->kind == GW_VERTEX && s->router->problem->request->is_subgoal) return false;
  return gw_arc_gains(s->space, s->router->progress, arc);
}

static bool is_in_range(const search *s, uint32_t element) {
  const gw_subgraph *subgraph = s->space->effort->subgraph;
  uint32_t goal = s->request->goal.edge;
  if (gw_is_jump(subgraph->graph, element) || element == goal) return true;
  if (s->router->problem->request->stays_in_component) return !gw_is_one_way(subgraph, element);
  return goal == GW_NONE || subgraph->component[element] >=
                                subgraph->component[subgraph->graph->elements[goal].source];
}

static uint64_t cost_of(const search *s, gw_arc arc) {
  const uint32_t *due = s->router->guide->due;
  bool is_due = s->request->method != GW_BY_STATE && due && due[arc.element];
  uint64_t edges = gw_arc_cost(s->space, arc) / GW_EDGE_COST;
  return edges ? edges * (is_due ? DUE_COST : EDGE_COST) : JUMP_COST;
}

/* A repair may take several long trips, so a flaw that is merely on the way is worth any detour.
 * Looking for one is costly too, and is not done again where there has been none. */
static uint64_t cost_of_flaw(const search *s, const trail *from, const trail *t) {
  bool is_on_the_way = !t->arrived && !changes(s, s->columns, from->arc.to, t->arc.to);
  if (!is_on_the_way || s->router->unavoidable[t->arc.element]) return FLAW_COST;
  return FLAW_COST + (uint64_t)s->space->graph->element_count * EDGE_COST / 2;
}

/* Adds to `t` what stands against its last move. Returns whether it may be made all the same. */
static bool appraise(search *s, const trail *from, trail *t, bool is_closed) {
  const gw_route_request *request = s->request;
  if (request->method == GW_BY_STATE) return true;
  gw_appraisal appraisal = gw_appraise(s->router, s->space, from->arc.to, t->arc,
                                       request->goal.edge, request->for_guards);
  if (request->for_guards && appraisal.risk) return false;
  t->flaw = appraisal.flaw;
  if (is_closed && (t->flaw.edge == GW_NONE || !t->flaw.only_open))
    t->flaw = (gw_subgoal){.edge = t->arc.element, .must_gain = t->arrived && !has_edge_as_goal(s)};
  bool has_flaw = t->flaw.edge != GW_NONE;
  /* A reset would lose the data that a repair builds on. */
  if (has_flaw && t->has_reset) return false;
  t->flawed |= has_flaw;
  if (appraisal.risk > t->risk) t->risk = (uint8_t)appraisal.risk;
  /* Every route has to make the goal's own move. */
  if (t->arrived && has_edge_as_goal(s) && !is_closed) return true;
  if (has_flaw) t->cost += cost_of_flaw(s, from, t);
  if (appraisal.undoes) t->cost += 2 * (uint64_t)FLAW_COST;
  if (has_edge_as_goal(s) && appraisal.risk == GW_LOSING) t->cost += 4 * (uint64_t)FLAW_COST;
  if (!request->for_guards) return true;
  if (appraisal.effect.hinders) t->cost += HINDERING_COST;
  /* Help counts only if the whole route hinders no guard, or two could take turns for ever. */
  t->hindered |= appraisal.effect.hinders || t->has_reset;
  t->arrived |= appraisal.effect.helps && !t->hindered && !t->flawed &&
                !gw_is_jump(s->space->graph, t->arc.element);
  return true;
}

/* Adds the trail that `arc` makes of the one at `parent`. */
static void extend(search *s, uint32_t parent, gw_arc arc, bool is_closed) {
  const gw_route_request *request = s->request;
  trail from = s->trails.items[parent], t = from;
  t.arc = arc;
  t.parent = parent;
  t.length = gw_length_after(s->router->problem, s->space, from.length, arc);
  t.has_reset |= gw_is_reset(s->space, arc);
  t.arrived = arrives(s, arc);
  t.cost += cost_of(s, arc);
  if (t.length == GW_NONE || !appraise(s, &from, &t, is_closed)) return;
  uint64_t *least = t.arrived ? NULL : least_price(s, &t);
  if (least && price_of(s, &t, t.cost) >= *least) return;
  if (changes(s, s->columns, from.arc.to, arc.to)) t.distance = distance_at(s, arc.to);
  t.arrived |= request->goal.only_open && t.distance == 0;
  if (!least || t.arrived) {
    uint64_t cheapest = s->router->guide->due ? DUE_COST : EDGE_COST;
    s->cannot_do_better = t.cost - from.cost <= cheapest && t.risk == from.risk;
    if (t.flawed && !t.risk && !s->fallback) s->fallback = s->trails.count;
    t.distance = t.sightings = 0;
    push(s, &t);
    return;
  }
  uint32_t sightings = *least == UINT64_MAX ? count_sighting(s, &t) : 0;
  *least = price_of(s, &t, t.cost);
  if (request->method == GW_BY_CLIMBING && t.distance < from.distance)
    t.waived += cost_of(s, arc); /* So a setback that is made good again costs only one move. */
  else
    t.sightings = sightings;
  push(s, &t);
}

static void extend_by(search *s, uint32_t parent, uint32_t element) {
  gw_space *space = s->space;
  const gw_effort *effort = space->effort;
  uint32_t node = s->trails.items[parent].arc.to;
  if (!gw_walkable(effort->subgraph, element) || !is_in_range(s, element)) return;
  if (effort->weighted && effort->weighted[space->graph->elements[element].model] &&
      gw_space_arc(space, node, element).to == GW_STARVED)
    return;
  gw_arcs arcs = gw_space_arcs_by(space, node, element);
  bool is_closed = true;
  s->choices.count = 0;
  for (uint32_t i = 0; i < arcs.count; i++) {
    is_closed &= arcs.items[i].to == GW_SHUT;
    if (gw_passable(arcs.items[i])) GW_PUSH(s->arena, &s->choices, arcs.items[i]);
  }
  for (uint32_t i = 0; i < s->choices.count; i++) extend(s, parent, s->choices.items[i], false);
  if (!is_closed || s->request->method == GW_BY_STATE || !space->columns.count) return;
  uint8_t status = s->router->status[element];
  s->met_pending |= status == GW_SUBGOAL_PENDING && element != s->request->goal.edge;
  gw_arc forced =
      status == GW_SUBGOAL_UNTRIED ? gw_space_force(space, node, element) : (gw_arc){.to = GW_SHUT};
  if (gw_passable(forced)) extend(s, parent, forced, true);
}

/* It goes round the edges from where it last found what it sought, so a hub costs O(1) a leg. */
static void expand(search *s, uint32_t parent) {
  gw_router *router = s->router;
  const gw_graph *graph = s->space->graph;
  gw_node_key at = gw_space_node(s->space, s->trails.items[parent].arc.to);
  s->cannot_do_better = false;
  if (!at.jumped)
    GW_EACH (peer, gw_shared_with(s->space->effort->subgraph, at.vertex))
      if (!s->cannot_do_better && gw_can_jump(graph, at.vertex, peer)) extend_by(s, parent, peer);
  gw_indexes edges = gw_group(&graph->out_edges, at.vertex);
  uint32_t turn = router->turn[at.vertex];
  if (router->random && edges.count > 1 && !turn)
    turn = gw_random_below(router->random, edges.count);
  for (uint32_t i = 0; i < edges.count && !s->cannot_do_better; i++) {
    extend_by(s, parent, edges.items[(turn + i) % edges.count]);
    if (s->cannot_do_better) router->turn[at.vertex] = (turn + i + 1) % edges.count;
  }
  if (!parent && s->request->may_reset && !at.jumped && gw_passable(gw_space_reset(s->space)))
    extend(s, parent, gw_space_reset(s->space), false);
}

static void commit_to(search *s, uint32_t index) {
  gw_arena_reset(&s->since_record);
  s->trails.items[index].sightings = 0;
  s->record = s->trails.items[index];
  s->frontier = (gw_heap){.arena = &s->since_record};
  s->states = s->values = (gw_tuples){.arena = &s->since_record, .width = 2};
  s->prices.count = s->prices.capacity = s->sightings.count = s->sightings.capacity = 0;
  *least_price(s, &s->record) = 0;
  if (s->request->method == GW_BY_CLIMBING && s->record.distance == 0)
    s->ahead = gw_distances_to(s->router, s->request->goal.edge);
}

static gw_route route_to(const search *s, uint32_t last, gw_arena *arena) {
  const trail *trails = s->trails.items;
  gw_route route = {
      .flaw.edge = GW_NONE, .distance = trails[last].distance, .cost = trails[last].cost};
  if (trails[last].flawed) {
    uint32_t end = last;
    for (; trails[trails[last].parent].flawed; last = trails[last].parent)
      s->router->unavoidable[trails[trails[last].parent].arc.element] |=
          trails[trails[last].parent].flaw.edge != GW_NONE;
    route.flaw = trails[last].flaw;
    route.is_door = route.flaw.edge == trails[last].arc.element && last != end;
    /* What comes before it is kept as far as it bears on the goal, or has closed a trap's door. */
    gw_indexes columns = {s->columns.items, s->columns.count, 0};
    if (route.flaw.only_open)
      GW_EACH (column, gw_slice_of_edge(s->arena, s->space, route.flaw.edge))
        GW_PUSH(s->arena, &columns, column);
    do last = trails[last].parent;
    while (last && !changes(s, columns, trails[trails[last].parent].arc.to, trails[last].arc.to));
  }
  for (uint32_t i = last; i; i = trails[i].parent) route.arcs.count++;
  route.arcs.items = GW_NEW(arena, gw_arc, route.arcs.count);
  for (uint32_t i = route.arcs.count; i--; last = trails[last].parent)
    route.arcs.items[i] = trails[last].arc;
  return route;
}

/* The search has seen all of a part of the graph, and the goal's guard never opened there. That
 * part is a trap if the goal leads out of it, or if there is no way back from it. */
static void note_trap(const search *s) {
  gw_router *router = s->router;
  const gw_graph *graph = s->space->graph;
  const uint32_t *component = s->space->effort->subgraph->component;
  uint32_t edge = s->request->goal.edge;
  bool *inside = GW_NEW(s->arena, bool, graph->element_count);
  gw_indexes vertices = {0};
  for (uint32_t i = 0; i < s->trails.count; i++) {
    uint32_t vertex = gw_space_node(s->space, s->trails.items[i].arc.to).vertex;
    if (!inside[vertex]) GW_PUSH(s->arena, &vertices, vertex);
    inside[vertex] = true;
  }
  gw_spend(s->space->effort, graph->element_count / 16);
  if (!inside[graph->elements[edge].source]) return;
  bool leads_out = !inside[graph->elements[edge].target];
  GW_EACH (vertex, vertices)
    GW_EACH (entry, gw_group(&graph->in_edges, vertex)) {
      uint32_t source = graph->elements[entry].source;
      if (source == GW_NONE || inside[source] || component[source] < component[vertex] ||
          (!leads_out && component[source] == component[vertex]))
        continue;
      gw_note_trap(router, entry, edge);
      if (inside[router->origin]) router->trapped_by = edge;
    }
}

static gw_search_result run(search *s, uint32_t *last) {
  gw_effort *effort = s->space->effort;
  const gw_router *router = s->router;
  gw_route_method method = s->request->method;
  uint64_t limit = method == GW_BY_PLACE ? UINT64_MAX : gw_limit(effort, router->patience);
  uint32_t second_looks = 0;
  commit_to(s, 0);
  for (expand(s, 0); s->frontier.entries.count; expand(s, *last)) {
    *last = gw_heap_pop(&s->frontier).item;
    trail t = s->trails.items[*last];
    bool is_nearer = method == GW_BY_CLIMBING && t.distance < s->record.distance;
    if (t.arrived || (is_nearer && t.flawed)) return GW_FOUND;
    if (s->request->for_guards && s->fallback && ++second_looks == MOST_SECOND_LOOKS &&
        !gw_any_guard_open(router, s->request->node)) {
      *last = s->fallback;
      return GW_FOUND;
    }
    if (is_nearer) {
      commit_to(s, *last);
      limit = gw_limit(effort, router->patience);
    }
    if (gw_spent(effort, limit) || (method != GW_BY_PLACE && gw_spent(effort, router->limit)))
      return GW_OUT_OF_WORK;
  }
  return gw_space_is_exact(s->space) ? GW_EXHAUSTED : GW_OUT_OF_WORK;
}

gw_search_result gw_route_find(gw_router *router, const gw_route_request *request, gw_arena *arena,
                               gw_route *route) {
  gw_arena scratch = {0};
  search s = {.router = router, .request = request, .space = router->space, .arena = &scratch};
  if (has_edge_as_goal(&s)) s.guard = s.space->graph->elements[request->goal.edge].guard;
  if (s.guard) s.columns = gw_slice_of_edge(&scratch, s.space, request->goal.edge);
  for (uint32_t i = 0; request->method == GW_BY_STATE && i < s.space->columns.count; i++)
    GW_PUSH(&scratch, &s.columns, i);
  trail root = {.arc = {.element = GW_NONE, .to = request->node},
                .length = request->length,
                .distance = distance_at(&s, request->node)};
  GW_PUSH(&scratch, &s.trails, root);
  uint32_t last = 0;
  bool is_there = request->goal.only_open && root.distance == 0;
  gw_search_result result = is_there ? GW_FOUND : run(&s, &last);
  if (result == GW_FOUND) *route = route_to(&s, last, arena);
  if (result != GW_FOUND && !s.frontier.entries.count && !s.met_pending && s.record.distance > 0 &&
      s.record.cost == 0)
    note_trap(&s);
  gw_arena_free(&s.since_record);
  gw_arena_free(&scratch);
  return result;
}
