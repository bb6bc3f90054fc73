#include "engine/walk/choose.h"

#include "engine/walk/exploring.h"
#include "engine/walk/path.h"
#include "engine/walk/random.h"
#include "engine/walk/stuck.h"

/* After the client's data has changed, a plan with more steps than this is kept if it still works.
 */
enum { LONG_PLAN = 2000 };

static bool plan_holds(gw_decision *decision) {
  const gw_walk *walk = decision->walk;
  const gw_cursor *cursor = &decision->cursor;
  if (cursor->offset >= walk->plan.count) return false;
  if (cursor->stalled && gw_out_of_patience(walk)) return false;
  if (!cursor->outdated) return true;
  if (!cursor->plan_finishes || cursor->stalled) return false;
  gw_moves rest = {walk->plan.items + cursor->offset, walk->plan.count - cursor->offset, 0};
  if (gw_steps_of(decision->scratch, walk->graph, rest).count <= LONG_PLAN) return false;
  gw_effort effort = gw_decision_effort(decision);
  const gw_script *failed;
  return gw_plan_rehearse(&effort, gw_walk_state(walk), rest, &failed) == rest.count;
}

/* Whether the stall that the walk is in was proved with the data that it has now. */
static bool stall_holds(const gw_walk *walk) {
  return walk->cursor.stalled && !walk->cursor.outdated && !gw_out_of_patience(walk);
}

static bool leaves_component(const gw_walk *walk, gw_plan plan) {
  uint32_t last = plan.moves.items[plan.moves.count - 1].element;
  return walk->subgraph.component[last] != walk->subgraph.component[walk->cursor.position];
}

static bool plan_again(gw_decision *decision, gw_algorithm algorithm) {
  const gw_walk *walk = decision->walk;
  gw_planning planning = gw_planning_of(decision, algorithm);
  if (stall_holds(walk) && gw_try_waiting(&planning, &walk->stall)) return true;
  gw_plan plan = gw_plan_for_goals(&planning);
  if (!plan.moves.count) return gw_handle_stuck(&planning);
  if (!plan.finishes && gw_may_wait(walk) && leaves_component(walk, plan)) {
    const gw_stall *stall = gw_diagnose_walk(&planning, false);
    gw_plan held = plan;
    if (stall->verdict.reason == GW_NEEDS_DATA) held = gw_hold_back(&planning, plan, stall->edges);
    if (held.moves.count)
      plan = held;
    else if (gw_try_waiting(&planning, stall))
      return true;
  }
  gw_go_on(&planning, plan);
  return true;
}

static bool choose_by_plan(gw_decision *decision, gw_algorithm algorithm) {
  if (!plan_holds(decision) && !plan_again(decision, algorithm)) return false;
  decision->cursor.outdated = false;
  if (decision->next.kind == GW_MOVE_START) return true;
  return gw_decide_as_listed(decision, decision->plan.items[decision->cursor.offset], "the plan");
}

/* Counts a move that gains nothing, and says when to ask whether any can. The counts at which it
 * asks double, so that the asking costs O(1) a step. */
static bool is_proof_due(gw_decision *decision) {
  const gw_walk *walk = decision->walk;
  gw_cursor *cursor = &decision->cursor;
  if (decision->next.element == GW_NONE) return true;
  if (walk->progress.models[walk->graph->elements[decision->next.element].model].open_ended)
    return false;
  if (cursor->jumped || gw_gains(&walk->progress, decision->next.element)) return false;
  if (cursor->stalled) return !stall_holds(walk);
  if (++cursor->fruitless < cursor->proof_due) return false;
  if (!cursor->outdated || cursor->fruitless == cursor->proof_due) cursor->proof_due *= 2;
  return true;
}

static bool choose_at_random(gw_decision *decision, gw_algorithm algorithm) {
  decision->cursor.offset = decision->plan.count; /* Whatever was planned no longer fits. */
  if (!gw_move_at_random(decision, algorithm == GW_WEIGHTED_RANDOM)) return false;
  if (!is_proof_due(decision)) return true;
  decision->cursor.outdated = false;
  gw_planning planning = gw_planning_of(decision, algorithm);
  gw_plan way = decision->next.element == GW_NONE ? (gw_plan){0} : gw_plan_for_goals(&planning);
  if (!way.moves.count) return gw_handle_stuck(&planning);
  gw_go_on(&planning, way);
  return true;
}

static bool choose_start(gw_decision *decision) {
  const gw_walk *walk = decision->walk;
  gw_move move = gw_move_to(walk->graph, GW_NONE, walk->options.start);
  const gw_graph_element *start = &walk->graph->elements[move.element];
  gw_algorithm algorithm = gw_active_stage(&walk->progress, start->model)->algorithm;
  if (start->signature && gw_is_planner(algorithm)) {
    gw_planning planning = gw_planning_of(decision, algorithm);
    move = gw_plan_start(&planning, move.element);
  } else if (start->signature && !gw_draw_arguments(decision, gw_walk_state(walk), true, &move)) {
    return false;
  }
  return gw_decide_as_listed(decision, move, "the run");
}

bool gw_choose(gw_decision *decision) {
  const gw_walk *walk = decision->walk;
  if (decision->cursor.position == GW_NONE) return choose_start(decision);
  uint32_t here = decision->cursor.position, model = walk->graph->elements[here].model;
  gw_algorithm algorithm = gw_active_stage(&walk->progress, model)->algorithm;
  if (gw_is_planner(algorithm)) return choose_by_plan(decision, algorithm);
  /* A model whose predefined path is done can still be walked through. */
  if (algorithm != GW_PREDEFINED_PATH || gw_model_finished(&walk->progress, model))
    return choose_at_random(decision, algorithm);
  decision->cursor.offset = decision->plan.count;
  return gw_follow_predefined_path(decision);
}
