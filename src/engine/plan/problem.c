#include "engine/plan/problem.h"

#include "graphwalker/random.h"

enum { MOVE_WORK = 6, NEAR_PERCENT = 5 };

gw_space *gw_problem_space(gw_arena *arena, const gw_problem *problem) {
  const gw_plan_request *request = problem->request;
  gw_space *space = gw_space_new(arena, problem->effort, problem->tracked, request->state.slots);
  gw_space_serve(space, request->progress->goals);
  return space;
}

void gw_problem_pose(gw_problem *p, gw_arena *arena, gw_effort *effort,
                     const gw_plan_request *request) {
  *p = (gw_problem){.arena = arena, .request = request, .effort = effort};
  const gw_goals *goals = request->progress->goals;
  size_t slot_count = gw_program_slot_count(effort->subgraph->graph->program);
  if (!request->ignores_guards) p->tracked = gw_copy(p->arena, p->effort->tracked, slot_count);
  p->space = gw_problem_space(p->arena, p);
  p->relaxed = gw_space_new(p->arena, p->effort, NULL, request->state.slots);
  if (!goals->reads.count) gw_space_serve(p->relaxed, goals);
  p->asked = gw_progress_copy(p->arena, request->progress);
  if (request->begins_afresh) {
    gw_arc reset = gw_space_reset(p->space);
    p->root = reset.to;
    p->root_length = gw_length_after(p, p->space, 0, reset);
    gw_arc_visit(p->space, &p->asked, reset, request->elapsed_ms);
  } else {
    p->root = gw_space_enter(p->space, request->state);
  }
  p->progress = gw_progress_copy(p->arena, &p->asked);
  if (request->random) p->random = gw_random_next(request->random);
}

uint32_t gw_place_of(const gw_problem *problem, const gw_space *space, uint32_t node) {
  gw_node_key at = gw_space_node(space, node);
  return gw_space_enter(problem->relaxed, (gw_state){NULL, at.vertex, at.jumped, at.history});
}

uint32_t gw_after_gain(const gw_problem *problem, gw_space *space, gw_arc arc) {
  bool settles = gw_is_jump(space->graph, arc.element) && !problem->request->is_subgoal;
  return settles ? gw_space_settle(space, arc.to) : arc.to;
}

uint32_t gw_length_after(const gw_problem *problem, const gw_space *space, uint32_t length,
                         gw_arc arc) {
  uint32_t cap = problem->request->max_length;
  if (!cap) return 0;
  length = (gw_is_reset(space, arc) ? 0 : length) + !gw_is_jump(space->graph, arc.element);
  return length <= cap ? length : GW_NONE;
}

bool gw_is_short_enough(const gw_problem *problem) {
  uint64_t enough = problem->lower_bound / GW_EDGE_COST;
  if (problem->request->ambition == GW_NEAR_SHORTEST) enough += enough * NEAR_PERCENT / 100;
  return problem->best.ending == GW_FINISHED && problem->best.cost / GW_EDGE_COST <= enough;
}

bool gw_is_indispensable(const gw_progress *progress, uint32_t mark) {
  const gw_goal *goals = progress->goals->list.items;
  uint32_t leaf = progress->goals->goal_of.items[mark];
  if (!gw_mark_wanted(progress, mark) || gw_missing(progress, leaf) < progress->tallies[leaf].left)
    return false;
  for (uint32_t i = gw_active_stage(progress, goals[leaf].model)->root; i < leaf;) {
    if (goals[i].kind == GW_ANY_OF && leaf < goals[i].end) return false;
    i = leaf < goals[i].end ? i + 1 : goals[i].end;
  }
  return true;
}

gw_trial gw_trial_new(gw_problem *problem) {
  gw_trial trial = {.problem = problem, .node = problem->root};
  trial.progress = gw_progress_copy(&trial.arena, &problem->progress);
  trial.length = problem->root_length;
  gw_spend(problem->effort, problem->progress.goals->goal_of.count / 16);
  return trial;
}

gw_trial gw_trial_of_best(gw_problem *problem) {
  gw_trial trial = gw_trial_new(problem);
  for (uint32_t i = 0; i < problem->best.arcs.count; i++)
    gw_trial_add(&trial, problem->best.arcs.items[i]);
  return trial;
}

void gw_trial_free(gw_trial *trial) { gw_arena_free(&trial->arena); }

static gw_ending ending_at(const gw_trial *trial, uint32_t vertex) {
  const gw_problem *problem = trial->problem;
  if (!trial->progress.wanted || trial->progress.takeovers != problem->progress.takeovers)
    return GW_FINISHED;
  if (problem->request->ambition == GW_ANY_GAIN)
    return trial->gains.count ? GW_CUT_SHORT : GW_STUCK;
  uint32_t model = problem->space->graph->elements[vertex].model;
  bool plans = gw_is_planner(gw_active_stage(&trial->progress, model)->algorithm);
  return plans ? GW_STUCK : GW_CUT_SHORT;
}

bool gw_trial_add(gw_trial *trial, gw_arc arc) {
  const gw_problem *problem = trial->problem;
  gw_space *space = problem->space;
  if (trial->ending != GW_STUCK || !gw_passable(arc)) return false;
  uint32_t length = gw_length_after(problem, space, trial->length, arc);
  bool is_edge = !gw_is_jump(space->graph, arc.element) && !gw_is_reset(space, arc);
  if (length == GW_NONE || (!is_edge && gw_space_node(space, trial->node).jumped)) return false;
  if (gw_arc_visit(space, &trial->progress, arc, problem->request->elapsed_ms)) {
    GW_PUSH(&trial->arena, &trial->gains, trial->arcs.count);
    arc.to = gw_after_gain(problem, space, arc);
  } else if (!is_edge && !gw_is_reset(space, arc)) { /* In another order it may have gained. */
    arc = gw_space_take(space, trial->node, gw_space_move(space, arc));
  }
  GW_PUSH(&trial->arena, &trial->arcs, arc);
  GW_PUSH(&trial->arena, &trial->lengths, trial->length);
  gw_spend(problem->effort, MOVE_WORK);
  trial->node = arc.to;
  trial->length = length;
  trial->ending = ending_at(trial, gw_landing(space->graph, arc.element));
  return true;
}

bool gw_trial_take(gw_trial *trial, gw_move move) {
  return gw_trial_add(trial, gw_space_take(trial->problem->space, trial->node, move));
}

void gw_trial_rewind(gw_trial *trial, uint32_t count) {
  gw_trial longer = *trial;
  *trial = gw_trial_new(longer.problem);
  for (uint32_t i = 0; i < count; i++) gw_trial_add(trial, longer.arcs.items[i]);
  gw_trial_free(&longer);
}

static bool is_better(gw_solution a, gw_solution b, bool wins_ties) {
  if (!a.arcs.count || !b.arcs.count) return a.arcs.count > 0;
  if (a.ending != b.ending) return a.ending > b.ending;
  return a.missed != b.missed ? a.missed < b.missed : a.cost < b.cost + wins_ties;
}

bool gw_trial_offer(const gw_trial *trial, bool wins_ties) {
  gw_problem *problem = trial->problem;
  gw_solution offered = {.arcs = {trial->arcs.items, trial->arcs.count, 0},
                         .ending = trial->ending,
                         .missed = trial->ending == GW_FINISHED ? 0 : trial->progress.wanted};
  if (trial->ending == GW_STUCK)
    offered.arcs.count = trial->gains.count ? trial->gains.items[trial->gains.count - 1] + 1 : 0;
  for (uint32_t i = 0; i < offered.arcs.count; i++)
    offered.cost += gw_arc_cost(problem->space, offered.arcs.items[i]);
  if (!is_better(offered, problem->best, wins_ties)) return false;
  offered.arcs.items =
      gw_copy(problem->arena, offered.arcs.items, offered.arcs.count * sizeof(gw_arc));
  problem->best = offered;
  return true;
}

bool gw_offer_arcs(gw_problem *problem, gw_arcs arcs, bool wins_ties) {
  gw_trial trial = gw_trial_new(problem);
  for (uint32_t i = 0; i < arcs.count && gw_trial_add(&trial, arcs.items[i]); i++) continue;
  bool kept = gw_trial_offer(&trial, wins_ties);
  gw_trial_free(&trial);
  return kept;
}
