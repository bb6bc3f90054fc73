#include "engine/plan/legs.h"

#include <math.h>

#include "engine/plan/enablers.h"

enum {
  /* Enough to see each place with a dozen values of a slice, and on a small graph many more. */
  PATIENCE_PER_ELEMENT = 600,
  LEAST_PATIENCE = 200 * 1000,
  THOROUGH_FACTOR = 4,
  SEARCHES_PER_REPAIR = 8, /* That run out of patience, before its share of the work is spent. */
  MOST_DEPTH = 256,        /* Of subgoals. It bounds the recursion. */
  MOST_SETBACKS = 8,       /* Repairs in a row that bring a goal no nearer. */
  MOST_VAIN_SEARCHES = 64, /* For one flaw of a leg's own route, its subgoals included. */
  /* A subgoal that failed for one flaw may do for another. After this many failures in a row it is
   * not tried again, or thousands of guards behind one shut door would each find that out. */
  MOST_FRESH_TRIES = 16,
  LARGE_GRAPH = 300, /* Elements. On a smaller one, search finds enablers as quickly, and better. */
};

static gw_effort *effort_of(const gw_legs *legs) { return legs->router.problem->effort; }

gw_legs gw_legs_new(gw_arena *arena, const gw_problem *problem, const gw_progress *progress,
                    const gw_guide *guide) {
  return (gw_legs){.arena = arena, .router = gw_router_new(arena, problem, progress, guide)};
}

void gw_legs_free(gw_legs *legs) {
  gw_arena_free(&legs->router.nodes);
  gw_arena_free(&legs->router.tables);
  gw_arena_free(&legs->leg_arena);
}

static void note_failure(gw_legs *legs, uint32_t edge, bool is_nested) {
  GW_PUSH(legs->arena, &legs->failures,
          (gw_failed_subgoal){edge, legs->position + legs->leg.count, is_nested});
  legs->router.status[edge] = GW_SUBGOAL_FAILED;
}

/* Forgets the failures from `position` on, and with `nested_too` all the nested ones. */
static void forget(gw_legs *legs, uint32_t position, bool nested_too) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < legs->failures.count; i++) {
    gw_failed_subgoal failure = legs->failures.items[i];
    if (failure.position < position && !(failure.is_nested && nested_too))
      legs->failures.items[kept++] = failure;
    else if (legs->router.status[failure.edge] == GW_SUBGOAL_FAILED)
      legs->router.status[failure.edge] = GW_SUBGOAL_UNTRIED;
  }
  gw_spend(effort_of(legs), legs->failures.count / 4);
  legs->failures.count = kept;
}

void gw_legs_forget_failures(gw_legs *legs) { forget(legs, 0, true); }

static void append(gw_legs *legs, gw_arcs arcs) {
  for (uint32_t i = 0; i < arcs.count; i++) {
    uint32_t length = gw_length_after(legs->router.problem, legs->router.space,
                                      legs->lengths.items[legs->leg.count], arcs.items[i]);
    GW_PUSH(legs->arena, &legs->leg, arcs.items[i]);
    GW_PUSH(legs->arena, &legs->lengths, length);
    legs->router.taken[arcs.items[i].element]++;
  }
}

static void cut_back(gw_legs *legs, uint32_t count) {
  while (legs->leg.count > count) legs->router.taken[legs->leg.items[--legs->leg.count].element]--;
  legs->lengths.count = count + 1;
  forget(legs, legs->position + count + 1, false);
}

static uint32_t end_of_leg(const gw_legs *legs) {
  return legs->leg.count ? legs->leg.items[legs->leg.count - 1].to : legs->origin;
}

static bool find_route(gw_legs *legs, gw_route_request request, gw_route *route) {
  request.node = end_of_leg(legs);
  request.length = legs->lengths.items[legs->leg.count];
  request.may_reset &= !legs->leg.count;
  gw_search_result result = gw_route_find(&legs->router, &request, &legs->leg_arena, route);
  legs->vain_searches += result != GW_FOUND;
  legs->exhausted = request.method == GW_BY_STATE && result == GW_EXHAUSTED;
  return result == GW_FOUND;
}

/* With `by_enablers`, a closed guard needs no search: its nearest enabler is the route's flaw. */
static bool find_way(gw_legs *legs, gw_route_request request, bool by_enablers, gw_route *route) {
  gw_space *space = legs->router.space;
  uint32_t node = end_of_leg(legs), edge = request.goal.edge;
  double distance = by_enablers ? gw_space_guard_distance(space, node, edge) : 0;
  if (distance == 0) return find_route(legs, request, route);
  *route =
      (gw_route){.flaw.edge = gw_nearest_enabler(&legs->router, node, edge), .distance = distance};
  return route->flaw.edge != GW_NONE;
}

static bool can_go_on(const gw_legs *legs) {
  return legs->vain_searches < MOST_VAIN_SEARCHES && !gw_spent(effort_of(legs), legs->router.limit);
}

static bool reach(gw_legs *legs, gw_subgoal goal, uint32_t depth);

/* Repairs the flaw of a route. If it cannot, the leg goes back to `start`, and the flaw's edge is
 * not tried again unless that has shown a trap, which the next route will be ready for. */
static bool repair(gw_legs *legs, gw_route *route, uint32_t setbacks, uint32_t start,
                   uint32_t depth) {
  /* A door is left for the next route to pass when it suits. If that gets nowhere, it is passed. */
  route->flaw.only_open |= route->is_door && setbacks % 2 == 0;
  uint32_t doors = legs->router.door_count;
  append(legs, route->arcs);
  if (reach(legs, route->flaw, depth + 1)) {
    if (route->flaw.only_open) GW_PUSH(legs->arena, &legs->router.upheld, route->flaw.edge);
    return true;
  }
  cut_back(legs, start);
  if (doors == legs->router.door_count) note_failure(legs, route->flaw.edge, depth > 0);
  return false;
}

/* Counts the repairs since a route was last nearer to its goal than any before. */
typedef struct {
  double distance;
  uint64_t cost;
  uint32_t setbacks;
} approach;

static bool gets_nowhere(approach *best, const gw_route *route) {
  if (route->distance > best->distance ||
      (route->distance == best->distance && route->cost >= best->cost))
    return ++best->setbacks > MOST_SETBACKS;
  *best = (approach){route->distance, route->cost, 0};
  return false;
}

static bool pursue(gw_legs *legs, gw_route_request request, bool by_enablers, uint32_t depth) {
  gw_indexes *upheld = &legs->router.upheld;
  uint32_t start = legs->leg.count, outer = upheld->count;
  approach best = {.distance = INFINITY};
  gw_route route;
  bool reached = false;
  if (legs->router.space->graph->elements[request.goal.edge].guard)
    GW_PUSH(legs->arena, upheld, request.goal.edge);
  while (can_go_on(legs) && find_way(legs, request, by_enablers, &route)) {
    reached = route.flaw.edge == GW_NONE;
    if (reached || gets_nowhere(&best, &route)) break;
    if (!repair(legs, &route, best.setbacks, start, depth)) best = (approach){.distance = INFINITY};
  }
  upheld->count = outer;
  if (reached)
    append(legs, route.arcs);
  else
    cut_back(legs, start);
  return reached;
}

/* Adds to the leg a way to the subgoal, or leaves it as it was. */
static bool reach(gw_legs *legs, gw_subgoal goal, uint32_t depth) {
  const gw_graph *graph = legs->router.space->graph;
  if (depth > MOST_DEPTH) return false;
  gw_route_request climb = {.goal = goal, .method = GW_BY_CLIMBING};
  gw_route_request spread = {.goal = goal, .method = GW_BY_SLICE};
  bool has_guard = graph->elements[goal.edge].guard;
  legs->router.status[goal.edge] = GW_SUBGOAL_PENDING;
  bool reached =
      (has_guard && graph->element_count > LARGE_GRAPH && pursue(legs, climb, true, depth)) ||
      pursue(legs, climb, false, depth) ||
      (has_guard && legs->care != GW_HASTY && pursue(legs, spread, false, depth));
  legs->router.status[goal.edge] = GW_SUBGOAL_UNTRIED;
  return reached;
}

static bool leg_gains(const gw_legs *legs) {
  for (uint32_t i = 0; i < legs->leg.count; i++)
    if (gw_arc_gains(legs->router.space, legs->router.progress, legs->leg.items[i])) return true;
  return false;
}

/* Gives one flaw its share of the work that is left. */
static void begin_repair(gw_legs *legs, uint64_t limit) {
  uint64_t share = GW_WORK_SLICE + SEARCHES_PER_REPAIR * legs->router.patience;
  if (legs->care == GW_THOROUGH) share = GW_WORK_UTMOST;
  legs->router.limit = gw_limit(effort_of(legs), share);
  if (legs->router.limit > limit) legs->router.limit = limit;
  legs->vain_searches = 0;
}

static void reach_any_gain(gw_legs *legs, const gw_leg_request *request) {
  gw_route_request nearest = {.goal.edge = GW_NONE,
                              .method = GW_BY_PLACE,
                              .may_reset = request->may_reset,
                              .for_guards = request->for_guards};
  approach best = {.distance = INFINITY};
  gw_route route;
  for (uint32_t failures = 0; find_route(legs, nearest, &route);) {
    if (route.flaw.edge == GW_NONE) {
      append(legs, route.arcs);
      return;
    }
    begin_repair(legs, request->limit);
    if (gets_nowhere(&best, &route)) legs->vain_searches = MOST_VAIN_SEARCHES;
    bool repaired = repair(legs, &route, best.setbacks, 0, 0);
    failures = repaired ? 0 : failures + 1;
    if (failures < MOST_FRESH_TRIES) forget(legs, GW_NONE, true);
    if (repaired && leg_gains(legs)) return;
    if (!repaired && request->stops_in_trap && legs->router.trapped_by != GW_NONE) return;
    if (!repaired) best = (approach){.distance = INFINITY};
  }
  cut_back(legs, 0);
  if (legs->care != GW_THOROUGH) return;
  legs->router.patience = GW_WORK_UTMOST;
  legs->router.limit = gw_limit(effort_of(legs), GW_WORK_UTMOST);
  nearest.method = GW_BY_STATE;
  if (find_route(legs, nearest, &route)) append(legs, route.arcs);
}

gw_moves gw_leg_find(gw_legs *legs, const gw_leg_request *request) {
  gw_router *router = &legs->router;
  router->patience = LEAST_PATIENCE +
                     PATIENCE_PER_ELEMENT * (uint64_t)router->problem->space->graph->element_count;
  if (legs->care == GW_THOROUGH)
    router->patience = THOROUGH_FACTOR * router->patience + GW_WORK_SLICE / 2;
  gw_arena_reset(&legs->leg_arena);
  legs->origin = gw_router_enter(router, request->node);
  legs->position = request->position;
  legs->lengths.count = router->upheld.count = 0;
  GW_PUSH(legs->arena, &legs->lengths, request->length);
  forget(legs, request->position + 1, true);
  reach_any_gain(legs, request);
  if (router->space->doubted) router->problem->space->doubted = router->space->doubted;
  gw_moves moves = gw_space_moves(&legs->leg_arena, router->space, legs->leg);
  cut_back(legs, 0);
  return moves;
}
