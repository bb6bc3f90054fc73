#include "engine/walk/stuck.h"

#include "engine/graph/explain.h"
#include "engine/graph/findings.h"
#include "engine/graph/flood.h"
#include "engine/walk/exploring.h"
#include "engine/walk/random.h"

/* The edges that the walk has taken, and the price of its resets. */
static uint64_t cost_so_far(const gw_walk *walk) {
  uint64_t cost = walk->cursor.resets * walk->options.reset_cost;
  for (uint32_t i = 0; i < walk->graph->element_count; i++)
    if (!gw_is_jump(walk->graph, i)) cost += walk->visits[i].count;
  return cost;
}

static gw_outlook outlook_with(const gw_walk *walk, gw_plan plan) {
  gw_outlook outlook = {0};
  if (plan.after.goals != &walk->goals || !(plan.is_part || !plan.after.unfinished)) return outlook;
  uint64_t cost = cost_so_far(walk);
  if (!plan.is_part) outlook.length = cost + plan.cost;
  if (plan.lower_bound) outlook.lower_bound = cost + plan.lower_bound;
  /* The first part's bound holds for all the others. */
  gw_outlook earlier = walk->cursor.outdated ? (gw_outlook){0} : walk->cursor.outlook;
  if (earlier.lower_bound && !earlier.length && plan.after.takeovers == walk->progress.takeovers &&
      earlier.lower_bound < outlook.lower_bound)
    outlook.lower_bound = earlier.lower_bound;
  return outlook;
}

void gw_go_on(gw_planning *planning, gw_plan plan) {
  gw_decision *decision = planning->decision;
  decision->cursor.stalled = false;
  if (!gw_is_planner(planning->algorithm)) {
    if (plan.moves.items[0].kind == GW_MOVE_RESET)
      gw_decide_as_listed(decision, plan.moves.items[0], "the run");
    return;
  }
  decision->plan = plan.moves;
  decision->cursor.offset = 0;
  decision->cursor.plan_finishes = plan.finishes;
  /* Those two do not set out to meet the condition in the fewest edges. */
  if (planning->algorithm != GW_EXPLORE && planning->algorithm != GW_SHORTEST_ALL_PATHS)
    decision->cursor.outlook = outlook_with(planning->walk, plan);
}

static bool go_on_if_any(gw_planning *planning, gw_plan plan) {
  if (plan.moves.count) gw_go_on(planning, plan);
  return plan.moves.count > 0;
}

static const char *describe_unreached(gw_arena *arena, const gw_graph *graph,
                                      const gw_verdict *verdict) {
  if (!verdict->count) return "";
  const gw_unreached *first = &verdict->unreached[0];
  const char *more =
      verdict->total > 1 ? gw_format(arena, " (and %u more)", verdict->total - 1) : "";
  return gw_format(arena, " Not reached: %s: %s%s.", gw_graph_place(graph, first->element, arena),
                   first->detail, more);
}

static bool fail(gw_planning *planning, const gw_verdict *verdict, gw_reason reason) {
  static const char *const advice[] = {
      [GW_DEAD_END] = "Add a way out, or cover the model with several walks.",
      [GW_NO_OPEN_EDGE] = "Set the data that a guard needs and ask again, or correct the guards.",
      [GW_SCRIPT_FAILED] = "Set the data that the script needs and ask again, or correct it.",
      [GW_UNREACHABLE] = "Correct the model, ask for less, or cover it with several walks.",
      [GW_NEEDS_DATA] = "Set the data that it needs and ask again, or correct the model.",
      [GW_SEARCH_BUDGET] = "Set the data that it needs, or check that its guard can open."};
  gw_decision *decision = planning->decision;
  const gw_graph *graph = planning->walk->graph;
  const char *here = gw_graph_place(graph, planning->state.position, decision->scratch);
  const char *cause = "the stop condition cannot be met from here";
  if (reason == GW_DEAD_END) cause = "no edge leaves it, and the stop condition is not met";
  if (reason == GW_NO_OPEN_EDGE) cause = "every edge that leaves it is closed by its guard";
  if (reason == GW_SCRIPT_FAILED) cause = "every open edge that leaves it runs a failing script";
  if (reason == GW_SEARCH_BUDGET) cause = "search found no way on within its budget";
  *decision->failure = *verdict;
  decision->failure->reason = reason;
  return gw_fail(decision->err, GW_INVALID_MODEL, "%s: %s.%s %s", here, cause,
                 describe_unreached(decision->scratch, graph, verdict), advice[reason]);
}

/* Adds the edges that leave `vertex`, all closed, to a verdict that has nothing else to show. */
static void list_closed_edges(gw_planning *planning, uint32_t vertex, gw_verdict *verdict) {
  const gw_graph *graph = planning->walk->graph;
  GW_EACH (edge, gw_group(&graph->out_edges, vertex)) {
    if (!gw_walkable(&planning->walk->subgraph, edge) || !graph->elements[edge].guard) continue;
    if (verdict->total++ >= GW_MAX_UNREACHED) continue;
    verdict->unreached[verdict->count++] = (gw_unreached){
        edge, GW_CLOSED_GUARD,
        gw_explain_guard(planning->effort.arena, graph, edge, planning->state.slots)};
  }
}

static bool fail_standing(gw_planning *planning, gw_verdict verdict) {
  const gw_walk *walk = planning->walk;
  uint32_t here = planning->state.position;
  bool has_edge = false;
  for (uint32_t i = 0, count = gw_shared_with(&walk->subgraph, here).count; i <= count; i++) {
    uint32_t vertex = i < count ? gw_shared_with(&walk->subgraph, here).items[i] : here;
    if (vertex != here && !gw_can_jump(walk->graph, here, vertex)) continue;
    GW_EACH (edge, gw_group(&walk->graph->out_edges, vertex))
      has_edge |= gw_walkable(&walk->subgraph, edge);
  }
  if (!verdict.total) list_closed_edges(planning, here, &verdict);
  return fail(planning, &verdict, has_edge ? GW_NO_OPEN_EDGE : GW_DEAD_END);
}

static bool all_moves_fail(gw_planning *planning) {
  gw_state state = planning->state;
  gw_space *space = gw_space_new(planning->effort.arena, &planning->effort,
                                 planning->effort.tracked, state.slots);
  gw_arcs arcs = gw_space_arcs(space, gw_space_enter(space, state));
  bool any_fails = false;
  for (uint32_t i = 0; i < arcs.count; i++) {
    if (gw_passable(arcs.items[i])) return false;
    any_fails |= arcs.items[i].to == GW_BROKEN;
  }
  /* A script that search cut short to save work may well succeed. */
  return any_fails && gw_space_is_exact(space);
}

/* Fails with the reason that this very step cannot be taken, if so, and else with the stall's. */
static bool give_up(gw_planning *planning, const gw_stall *stall) {
  gw_decision *decision = planning->decision;
  if (!gw_move_at_random(decision, false)) return false;
  if (decision->next.element == GW_NONE) return fail_standing(planning, stall->verdict);
  if (all_moves_fail(planning)) return fail(planning, &stall->verdict, GW_SCRIPT_FAILED);
  return fail(planning, &stall->verdict, stall->verdict.reason);
}

bool gw_try_waiting(gw_planning *planning, const gw_stall *stall) {
  gw_decision *decision = planning->decision;
  bool plans = gw_is_planner(planning->algorithm);
  bool must_reset = !plans && decision->next.element == GW_NONE;
  if (must_reset && !planning->walk->options.may_reset) return false;
  if (!decision->cursor.stalled &&
      go_on_if_any(planning, gw_plan_to_sources(planning, stall->edges, true)))
    return true;
  if ((plans || planning->walk->options.may_reset) &&
      !go_on_if_any(planning, gw_plan_to_sources(planning, stall->edges, false)) &&
      (plans || must_reset))
    return false;
  decision->cursor.stalled = true;
  decision->stall = stall;
  return true;
}

static bool leads_back_here(gw_planning *planning, uint32_t start) {
  gw_arena arena = {0};
  gw_flood flood = gw_flood_onward(&arena, &planning->walk->subgraph, start);
  bool leads_back = gw_flood_has(&flood, planning->state.position);
  gw_arena_free(&arena);
  return leads_back;
}

/* A walk that would wait for data leaves only if that does not lose what it waits for. */
static bool try_other_start(gw_planning *planning, bool would_wait) {
  gw_decision *decision = planning->decision;

  GW_EACH (start, gw_unused_starts(planning)) {
    gw_move move = gw_plan_start(planning, start);
    if (gw_move_test(decision->stepper, move, decision->err) != GW_MOVED) continue;
    if (would_wait && !leads_back_here(planning, start)) continue;
    decision->next = move;
    decision->cursor.stalled = false;
    decision->cursor.waited = 0;
    decision->cursor.offset = decision->plan.count;
    return true;
  }
  return false;
}

/* Whether some model's condition is met by time alone, or is never meant to be. */
static bool waits_for_clock(const gw_progress *progress) {
  for (uint32_t i = 0; i < progress->goals->list.count; i++) {
    gw_condition_kind kind = progress->goals->list.items[i].kind;
    if (progress->tallies[i].open && (kind == GW_TIME_DURATION || kind == GW_NEVER)) return true;
  }
  return false;
}

bool gw_handle_stuck(gw_planning *planning) {
  const gw_walk *walk = planning->walk;
  bool can_move = gw_is_planner(planning->algorithm) || planning->decision->next.element != GW_NONE;
  if (!can_move && walk->options.may_reset) {
    if (go_on_if_any(planning, gw_plan_for_goals(planning))) return true;
    can_move = true;
  }
  bool open_ended_here =
      walk->progress.models[walk->graph->elements[planning->state.position].model].open_ended;
  if (can_move && go_on_if_any(planning, gw_plan_for_open_ended(planning))) return true;
  if (can_move && open_ended_here && go_on_if_any(planning, gw_plan_any_move(planning)))
    return true;

  const gw_stall *stall = gw_diagnose_walk(planning, can_move);
  bool would_wait = stall->verdict.reason != GW_UNREACHABLE && gw_may_wait(walk);
  if (try_other_start(planning, would_wait)) return true;
  if (can_move && waits_for_clock(&walk->progress) &&
      go_on_if_any(planning, gw_plan_any_move(planning)))
    return true;
  return (would_wait && gw_try_waiting(planning, stall)) || give_up(planning, stall);
}
