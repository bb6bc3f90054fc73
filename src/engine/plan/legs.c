#include "engine/plan/legs.h"

#include <math.h>

#include "engine/plan/enablers.h"
#include "engine/plan/lazy_search.h"
#include "engine/plan/perishables.h"
#include "engine/plan/refinement.h"
#include "engine/plan/state_search.h"

enum {
  /* Enough to see each place with a dozen values of a slice, and on a small graph many more. */
  PATIENCE_PER_ELEMENT = 600,
  LEAST_PATIENCE = 200 * 1000,
  THOROUGH_FACTOR = 4,
  BRIEF_SHARE = 256, /* Of that patience, for a search that is optional. */
  /* A search by refinement is costly, so it is given up once it has failed a few times in a row. */
  PATTERN_FACTOR = 8,
  SEARCHES_PER_PATTERN = 4,
  MOST_PATTERN_FAILURES = 2,
  SEARCHES_PER_REPAIR = 8, /* That run out of patience, before its share of the work is spent. */
  MOST_DEPTH = 256,        /* Of subgoals. It bounds the recursion. */
  MOST_SETBACKS = 8,       /* Repairs in a row that bring a goal no nearer. */
  MOST_ENABLER_SETBACKS =
      40, /* Each is one step of a counter, and two may have to come round together. */
  MOST_VAIN_SEARCHES = 64, /* For one flaw of a leg's own route, its subgoals included. */
  /* A subgoal that failed for one flaw may do for another. After this many failures in a row it is
   * not tried again, or thousands of guards behind one shut door would each find that out. */
  MOST_FRESH_TRIES = 16,
  /* That one search learns of. Two routes could blame a way in by turns for ever. */
  MOST_TRAPS = 16,
};

static gw_effort *effort_of(const gw_legs *legs) { return legs->router.problem->effort; }

gw_legs gw_legs_new(gw_arena *arena, const gw_problem *problem, const gw_progress *progress,
                    const gw_guide *guide) {
  return (gw_legs){.arena = arena, .router = gw_router_new(arena, problem, progress, guide)};
}

void gw_legs_free(gw_legs *legs) {
  gw_router_free(&legs->router);
  gw_arena_free(&legs->search_arena);
  gw_arena_free(&legs->leg_arena);
}

static void note_failure(gw_legs *legs, uint32_t edge, bool is_nested) {
  GW_PUSH(legs->arena, &legs->failures,
          (gw_failed_subgoal){edge, legs->position + legs->leg.count, is_nested});
  legs->router.notes[edge].status = GW_SUBGOAL_FAILED;
}

/* Forgets the failures from `position` on, and with `nested_too` all the nested ones. */
static void forget(gw_legs *legs, uint32_t position, bool nested_too) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < legs->failures.count; i++) {
    gw_failed_subgoal failure = legs->failures.items[i];
    if (failure.position < position && !(failure.is_nested && nested_too))
      legs->failures.items[kept++] = failure;
    else if (legs->router.notes[failure.edge].status == GW_SUBGOAL_FAILED)
      legs->router.notes[failure.edge].status = GW_SUBGOAL_UNTRIED;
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
    legs->router.notes[arcs.items[i].element].taken++;
  }
}

static void cut_back(gw_legs *legs, uint32_t count) {
  while (legs->leg.count > count)
    legs->router.notes[legs->leg.items[--legs->leg.count].element].taken--;
  legs->lengths.count = count + 1;
  forget(legs, legs->position + count + 1, false);
}

static uint32_t end_of_leg(const gw_legs *legs) {
  return legs->leg.count ? legs->leg.items[legs->leg.count - 1].to : legs->origin;
}

static gw_search_result search(gw_legs *legs, gw_route_request *request, gw_route *route) {
  gw_arena_reset(&legs->search_arena);
  gw_route_tree tree = gw_route_tree_open(&legs->search_arena, &legs->router, request);
  gw_search_result result = tree.steps.items[0].arrived ? GW_FOUND : GW_OUT_OF_WORK;
  bool is_lazy = result != GW_FOUND && gw_can_search_lazily(&tree);
  uint32_t last = 0;
  if (is_lazy) result = gw_search_lazily(&tree, &last);
  bool is_brief = is_lazy && request->is_optional;
  request->patience = legs->patience / (is_brief ? BRIEF_SHARE : 1);
  /* If the way itself closes the guard, another that is nearly as short may not. */
  if (result != GW_FOUND && (!is_brief || tree.closed_at != GW_NONE))
    result = gw_search_states(&tree, &last);
  legs->closed_at = tree.closed_at;
  if (result == GW_FOUND) *route = gw_route_to(&tree, last, &legs->leg_arena);
  gw_route_tree_close(&tree);
  return result;
}

/* One that collects the last mark needs no way back. */
static bool ends_in_trap(gw_legs *legs, gw_arcs arcs) {
  if (!legs->traps || !arcs.count) return false;
  const gw_router *router = &legs->router;
  gw_arc last = arcs.items[arcs.count - 1];
  return !(router->progress->wanted == 1 && gw_arc_gains(router->space, router->progress, last)) &&
         gw_is_trap(legs->traps, last.to);
}

/* A route into a trap teaches the router its door, which is the flaw of the next such route. */
static bool find_route(gw_legs *legs, gw_route_request request, gw_route *route) {
  gw_space *space = legs->router.space;
  request.node = end_of_leg(legs);
  request.length = legs->lengths.items[legs->leg.count];
  request.may_reset &= !legs->leg.count && gw_space_may_reset(space);
  gw_search_result result = search(legs, &request, route);
  for (uint32_t traps = 0;
       result == GW_FOUND && request.method != GW_BY_STATE && ends_in_trap(legs, route->arcs);) {
    if (traps++ < MOST_TRAPS &&
        gw_learn_trap(legs->traps, space, request.node, route->arcs) != GW_NONE) {
      result = search(legs, &request, route);
      continue;
    }
    if (legs->may_enter_traps) break;
    legs->has_shunned_trap = true;
    legs->obstacles++;
    result = GW_OUT_OF_WORK;
  }
  legs->vain_searches += result != GW_FOUND;
  legs->exhausted = request.method == GW_BY_STATE && result == GW_EXHAUSTED;
  return result == GW_FOUND;
}

/* How a closed guard is opened. */
typedef enum {
  BY_SEARCH,   /* Over places and its slice. */
  BY_ENABLERS, /* One after another, each of which brings it nearer. */
  BY_ALL_DATA, /* The same after a search of its slice alone, however far that first leads away. */
} opening;

/* The route to the nearest enabler of an edge that is closed at `closed_at`. With any flaw, that
 * enabler is the subgoal. */
static bool find_route_to_enabler(gw_legs *legs, uint32_t edge, opening way, gw_route *route) {
  gw_router *router = &legs->router;
  uint32_t node = legs->closed_at;
  if (node == GW_NONE) return false;
  const gw_subgraph *subgraph = effort_of(legs)->subgraph;
  gw_next_enablers next =
      gw_choose_enablers(&legs->leg_arena, router, node, edge, way == BY_ALL_DATA);
  gw_route_request request = {
      .destination = GW_TO_ENABLER,
      .goal.edge = GW_NONE,
      .targets = {.enablers = next.kinds,
                  .last_component = subgraph->component[subgraph->graph->elements[edge].source]}};
  if (!next.kinds.count || !find_route(legs, request, route)) {
    legs->obstacles += next.are_known;
    return false;
  }
  if (route->flaw.edge != GW_NONE) *route = (gw_route){.flaw.edge = route->last};
  route->distance = gw_gap(router, node, edge);
  route->cost = 0;
  return true;
}

static bool can_go_on(const gw_legs *legs) {
  return legs->vain_searches < MOST_VAIN_SEARCHES && !gw_spent(effort_of(legs), legs->router.limit);
}

static bool leg_gains(const gw_legs *legs) {
  for (uint32_t i = 0; i < legs->leg.count; i++)
    if (gw_arc_gains(legs->router.space, legs->router.progress, legs->leg.items[i])) return true;
  return false;
}

static bool reach(gw_legs *legs, gw_subgoal goal, uint32_t depth);

/* Repairs the flaw of a route. If it cannot, the leg goes back to `start`, and the flaw's edge is
 * not tried again. */
static bool repair(gw_legs *legs, gw_route *route, uint32_t setbacks, uint32_t start,
                   uint32_t depth) {
  /* A door is left for the next route to pass when it suits. If that gets nowhere, it is passed. */
  route->flaw.only_open |= route->is_door && setbacks % 2 == 0;
  legs->obstacles += route->flaw.only_open;
  append(legs, route->arcs);
  if (reach(legs, route->flaw, depth + 1)) {
    legs->has_saved_edge |= route->flaw.is_at_stake && leg_gains(legs);
    if (route->flaw.provides) GW_PUSH(legs->arena, &legs->router.upheld, route->flaw.served);
    if (route->flaw.only_open) GW_PUSH(legs->arena, &legs->router.upheld, route->flaw.edge);
    return true;
  }
  cut_back(legs, start);
  note_failure(legs, route->flaw.edge, depth > 0);
  return false;
}

/* Counts the repairs since a route was last nearer to its goal than any before. */
typedef struct {
  double distance;
  uint64_t cost;
  uint32_t setbacks;
} approach;

static bool gets_nowhere(approach *best, const gw_route *route, uint32_t most_setbacks) {
  if (route->distance > best->distance ||
      (route->distance == best->distance && route->cost >= best->cost))
    return ++best->setbacks > most_setbacks;
  *best = (approach){route->distance, route->cost, 0};
  return false;
}

/* Enablers also serve a guard that is open here, but which every way there would close. */
static bool pursue(gw_legs *legs, gw_route_request request, opening way, uint32_t depth) {
  bool by_enablers = way != BY_SEARCH;
  gw_router *router = &legs->router;
  uint32_t edge = request.goal.edge, start = legs->leg.count, outer = router->upheld.count;
  approach best = {.distance = INFINITY};
  gw_route route;
  bool reached = false;
  request.is_optional = by_enablers;
  if (router->notes[edge].has_guard) GW_PUSH(legs->arena, &router->upheld, edge);
  while (!reached && can_go_on(legs)) {
    legs->closed_at = end_of_leg(legs);
    bool is_direct = !(by_enablers && gw_gap(router, legs->closed_at, edge) > 0) &&
                     find_route(legs, request, &route);
    if (!is_direct && !(by_enablers && find_route_to_enabler(legs, edge, way, &route))) break;
    reached = is_direct && route.flaw.edge == GW_NONE;
    if (!reached &&
        gets_nowhere(&best, &route, by_enablers ? MOST_ENABLER_SETBACKS : MOST_SETBACKS))
      break;
    if (route.flaw.edge == GW_NONE)
      append(legs, route.arcs);
    else if (!repair(legs, &route, best.setbacks, start, depth))
      best = (approach){.distance = INFINITY};
    reached |= legs->has_saved_edge;
  }
  router->upheld.count = outer;
  if (!reached) cut_back(legs, start);
  return reached;
}

/* Adds to the leg a way to the subgoal, or to an edge that is at stake; or leaves it as it was. */
static bool reach(gw_legs *legs, gw_subgoal goal, uint32_t depth) {
  if (depth > MOST_DEPTH) return false;
  /* Only in haste, since other arguments than were tried might bring the variable back. */
  if (legs->care == GW_HASTY &&
      gw_has_perished(legs->router.problem, legs->router.space, end_of_leg(legs), goal.edge)) {
    return false;
  }
  gw_route_request climb = {.destination = GW_TO_SUBGOAL, .goal = goal, .method = GW_BY_CLIMBING};
  gw_route_request spread = {.destination = GW_TO_SUBGOAL, .goal = goal, .method = GW_BY_SLICE};
  gw_router_note *note = &legs->router.notes[goal.edge];
  bool by_enablers = legs->router.takes_short_cuts &&
                     !gw_reads_only_locals(legs->router.problem->variables, goal.edge);
  note->status = GW_SUBGOAL_PENDING;
  uint32_t obstacles = legs->obstacles;
  const opening order[] = {by_enablers ? BY_ENABLERS : BY_SEARCH, BY_ALL_DATA,
                           by_enablers ? BY_SEARCH : BY_ENABLERS};
  bool reached = false;
  /* Each may see what another does not, but none gets round a door better. */
  for (size_t i = 0; i < GW_COUNT(order) && !reached && legs->obstacles == obstacles; i++) {
    bool is_of_use = !i || note->has_guard || order[i] == BY_SEARCH;
    if (order[i] == BY_ALL_DATA)
      is_of_use = gw_slice_of_edge(&legs->leg_arena, legs->router.space, goal.edge).count > 1;
    reached = is_of_use && pursue(legs, climb, order[i], depth);
  }
  if (!reached && note->has_guard && legs->care != GW_HASTY)
    reached = pursue(legs, spread, BY_SEARCH, depth);
  note->status = GW_SUBGOAL_UNTRIED;
  return reached;
}

/* Makes the leg a way to a wanted edge that subgoals have found none to. */
static bool untangle(gw_legs *legs, uint32_t edge, uint64_t limit) {
  gw_router *router = &legs->router;
  const gw_graph *graph = router->space->graph;
  if (gw_is_jump(graph, edge) || graph->elements[edge].source == GW_NONE) return false;
  if (legs->care == GW_HASTY && legs->vain_patterns >= MOST_PATTERN_FAILURES) return false;
  bool needs_way_back = router->progress->wanted > 1 && !legs->may_enter_traps;
  gw_route_request request = {.node = legs->origin,
                              .length = legs->lengths.items[0],
                              .destination = GW_TO_SUBGOAL,
                              .goal = {.edge = edge, .must_gain = true},
                              .patience = PATTERN_FACTOR * legs->patience,
                              .traps = needs_way_back ? legs->traps : NULL};
  router->limit = gw_limit(effort_of(legs), SEARCHES_PER_PATTERN * request.patience);
  if (router->limit > limit) router->limit = limit;
  router->ignores_traps = true;
  append(legs, gw_search_by_refinement(&legs->leg_arena, router, request));
  router->ignores_traps = false;
  legs->vain_patterns = legs->leg.count ? 0 : legs->vain_patterns + 1;
  return legs->leg.count;
}

/* Gives one flaw its share of the work that is left. */
static void begin_repair(gw_legs *legs, uint64_t limit) {
  uint64_t share = GW_WORK_SLICE + SEARCHES_PER_REPAIR * legs->patience;
  if (legs->care == GW_THOROUGH) share = GW_WORK_UTMOST;
  legs->router.limit = gw_limit(effort_of(legs), share);
  if (legs->router.limit > limit) legs->router.limit = limit;
  legs->vain_searches = 0;
}

static void reach_any_gain(gw_legs *legs, const gw_leg_request *request) {
  gw_route_request nearest = {
      .goal.edge = GW_NONE, .destination = request->destination, .may_reset = request->may_reset};
  approach best = {.distance = INFINITY};
  gw_route route;
  for (uint32_t failures = 0; find_route(legs, nearest, &route);) {
    if (route.flaw.edge == GW_NONE) {
      append(legs, route.arcs);
      return;
    }
    begin_repair(legs, request->limit);
    if (gets_nowhere(&best, &route, MOST_SETBACKS)) legs->vain_searches = MOST_VAIN_SEARCHES;
    uint32_t obstacles = legs->obstacles;
    bool repaired = repair(legs, &route, best.setbacks, 0, 0);
    failures = repaired ? 0 : failures + 1;
    if (failures < MOST_FRESH_TRIES) forget(legs, GW_NONE, true);
    if (!repaired && legs->obstacles != obstacles && failures <= MOST_PATTERN_FAILURES &&
        !gw_spent(effort_of(legs), request->limit) && untangle(legs, route.last, request->limit))
      return;
    if (repaired && leg_gains(legs)) return;
    if (!repaired) best = (approach){.distance = INFINITY};
  }
  cut_back(legs, 0);
  if (legs->care != GW_THOROUGH) return;
  legs->patience = GW_WORK_UTMOST;
  legs->router.limit = gw_limit(effort_of(legs), GW_WORK_UTMOST);
  nearest.method = GW_BY_STATE;
  if (find_route(legs, nearest, &route)) append(legs, route.arcs);
}

/* Adds to the leg the way to an errand. If its route has a flaw, it becomes a subgoal. */
static bool go_on_errand(gw_legs *legs, gw_targets targets, const gw_route *route, uint64_t limit) {
  if (route->flaw.edge == GW_NONE) {
    append(legs, route->arcs);
    return true;
  }
  gw_subgoal errand = {.edge = route->last, .must_gain = true};
  GW_EACH (kind, targets.enablers)
    errand.must_gain &= kind != legs->router.problem->variables->kind_of[errand.edge];
  begin_repair(legs, limit);
  return reach(legs, errand, 1);
}

static void run_errand(gw_legs *legs, uint64_t limit) {
  gw_route_request nearest = {
      .destination = GW_TO_ERRAND, .goal.edge = GW_NONE, .is_optional = true};
  gw_route route;
  while (!gw_spent(effort_of(legs), limit)) {
    nearest.targets = gw_errands_from(legs->errands, legs->origin);
    bool has_targets = nearest.targets.enablers.count || nearest.targets.open_guards.count;
    if (!has_targets || !find_route(legs, nearest, &route)) return;
    if (go_on_errand(legs, nearest.targets, &route, limit)) {
      if (!legs->has_saved_edge) gw_errand_taken(legs->errands, route.last, legs->leg.count);
      return;
    }
    legs->router.notes[route.last].is_abandoned = true;
  }
}

gw_moves gw_leg_find(gw_legs *legs, const gw_leg_request *request) {
  gw_router *router = &legs->router;
  legs->patience = LEAST_PATIENCE +
                   PATIENCE_PER_ELEMENT * (uint64_t)router->problem->space->graph->element_count;
  if (legs->care == GW_THOROUGH)
    legs->patience = THOROUGH_FACTOR * legs->patience + GW_WORK_SLICE / 2;
  gw_arena_reset(&legs->leg_arena);
  legs->origin = gw_router_enter(router, request->node);
  legs->position = request->position;
  legs->has_saved_edge = false;
  legs->lengths.count = router->upheld.count = 0;
  GW_PUSH(legs->arena, &legs->lengths, request->length);
  forget(legs, request->position + 1, true);
  if (request->destination == GW_TO_ERRAND)
    run_errand(legs, request->limit);
  else
    reach_any_gain(legs, request);
  if (router->space->doubted) router->problem->space->doubted = router->space->doubted;
  gw_moves moves = gw_space_moves(&legs->leg_arena, router->space, legs->leg);
  cut_back(legs, 0);
  return moves;
}
