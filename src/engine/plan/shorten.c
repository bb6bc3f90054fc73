#include "engine/plan/shorten.h"

#include "engine/plan/tour.h"

enum {
  MOST_ROUND_TRIPS = 3,            /* From one vertex, that are tried as one detour. */
  MOST_REJOINED_MOVES = 20 * 1000, /* For more, a flow takes longer than the walk did to find. */
  NEIGHBOURS_SHARE = 16,           /* Of the work, to explore the states next to the walk. */
};

/* Whether the arcs from `first` on can be walked from `node`; if so, they become those. */
static bool reattach(gw_space *space, uint32_t node, gw_arcs arcs, uint32_t first, gw_arena *arena,
                     gw_arcs *tried) {
  tried->count = 0;
  for (uint32_t i = first; i < arcs.count && node != arcs.items[i - 1].to; i++) {
    gw_arc arc = gw_space_take(space, node, gw_space_move(space, arcs.items[i]));
    if (!gw_passable(arc)) return false;
    if (!gw_space_node(space, arcs.items[i].to).jumped) arc.to = gw_space_settle(space, arc.to);
    GW_PUSH(arena, tried, arc);
    node = arc.to;
  }
  for (uint32_t i = 0; i < tried->count; i++) arcs.items[first + i] = tried->items[i];
  return true;
}

/* One past the arc that ends that many round trips from `node`, or 0 if none before `end` does. */
static uint32_t after_round_trips(const gw_problem *problem, uint32_t node, gw_arcs arcs,
                                  uint32_t first, uint32_t end, uint32_t trips) {
  gw_node_key home = gw_space_node(problem->space, node);
  for (uint32_t i = first; i < end; i++) {
    gw_node_key at = gw_space_node(problem->space, arcs.items[i].to);
    gw_spend(problem->effort, 1);
    if (at.vertex == home.vertex && at.jumped == home.jumped && !--trips) return i + 1;
  }
  return 0;
}

void gw_drop_detours(gw_problem *problem, uint64_t work) {
  uint64_t limit = gw_limit(problem->effort, work);
  gw_trial old = gw_trial_of_best(problem);
  gw_arcs arcs = old.arcs, kept = {0}, tried = {0};
  /* It tries one round trip, then a few. After a success it tries twice as many, then fewer. */
  for (uint32_t at = 0, gain = 0, trips = 1, failures = 0; at < arcs.count;) {
    while (gain < old.gains.count && old.gains.items[gain] < at) gain++;
    uint32_t next_gain = gain < old.gains.count ? old.gains.items[gain] : at;
    uint32_t node = gw_node_before(problem, kept, kept.count);
    uint32_t rest = gw_spent(problem->effort, limit)
                        ? 0
                        : after_round_trips(problem, node, arcs, at, next_gain, trips + failures);
    if (rest && reattach(problem->space, node, arcs, rest, &old.arena, &tried)) {
      at = rest;
      trips *= 2;
      failures = 0;
    } else if (trips > 1) {
      trips /= 2;
    } else if (!rest || ++failures == MOST_ROUND_TRIPS) {
      GW_PUSH(&old.arena, &kept, arcs.items[at]);
      at++;
      failures = 0;
    }
  }
  if (kept.count < arcs.count) gw_offer_arcs(problem, kept, false);
  gw_trial_free(&old);
}

static bool is_any(void *context, uint32_t arc) {
  (void)context;
  (void)arc;
  return true;
}

static bool rejoin_once(gw_problem *problem, gw_move_network *network, gw_arena *arena) {
  gw_trial old = gw_trial_of_best(problem), trial = gw_trial_new(problem);
  gw_tour tour = {.network = network,
                  .arcs = network->arcs.items,
                  .required = GW_NEW(arena, bool, network->arcs.count),
                  .start = problem->root,
                  .random = problem->request->random};
  GW_EACH (position, old.gains) {
    gw_arc move = old.arcs.items[position];
    uint32_t from = gw_node_before(problem, old.arcs, position);
    if (!gw_is_jump(problem->space->graph, move.element)) from = network->departure.items[from];
    uint32_t arc = gw_network_arc(network, from, move.to, move.element);
    if (arc == GW_NONE) continue;
    tour.required[arc] = true;
    network->moves.items[arc] = move; /* With its arguments. */
  }
  uint32_t arc =
      gw_tour_solve(arena, &tour) ? gw_tour_next(&tour, tour.start, is_any, NULL) : GW_NONE;
  for (; arc != GW_NONE; arc = gw_tour_next(&tour, tour.arcs[arc].to, is_any, NULL)) {
    gw_arc move = network->moves.items[arc];
    if (move.element != GW_NONE && !gw_trial_add(&trial, move)) break;
  }
  bool is_shorter = gw_trial_offer(&trial, false);
  gw_trial_free(&old);
  gw_trial_free(&trial);
  return is_shorter;
}

void gw_rejoin(gw_problem *problem, uint64_t work) {
  gw_space *space = problem->space;
  gw_arcs best = problem->best.arcs;
  if (best.count > MOST_REJOINED_MOVES) return;
  uint64_t limit = gw_limit(problem->effort, work);
  for (uint32_t i = 0; i <= best.count; i++) gw_space_arcs(space, gw_node_before(problem, best, i));
  uint64_t near = gw_limit(problem->effort, work / NEIGHBOURS_SHARE);
  for (uint32_t node = 0; node < space->nodes.count && !gw_spent(problem->effort, near); node++)
    gw_space_arcs(space, node);
  gw_arena arena = {0};
  gw_move_network *network = gw_move_network_of(&arena, problem, space, false);
  while (network && !gw_spent(problem->effort, limit) && rejoin_once(problem, network, &arena))
    continue;
  gw_arena_free(&arena);
}
