#include "engine/plan/planner.h"

#include <string.h>

#include "engine/plan/endurance.h"
#include "engine/plan/split.h"
#include "engine/plan/strategies.h"

enum {
  MOST_ATTEMPTS = 8, /* Each tracks what one more failing action reads, and the last tracks all. */
  REHEARSAL_MEMORY = 16 * 1024 * 1024,
};

static gw_plan plan_of(const gw_problem *p, gw_arcs arcs) {
  const gw_plan_request *request = p->request;
  gw_arena *arena = p->effort->arena;
  bool is_whole = arcs.count == p->best.arcs.count;
  bool is_done = p->best.ending == GW_FINISHED || !p->progress.wanted;
  gw_plan plan = {.after = gw_progress_copy(arena, &p->asked),
                  .finishes = p->best.ending == GW_FINISHED && !p->gave_up && is_whole,
                  .is_part = p->best.ending == GW_CUT_SHORT,
                  .is_fullest = p->exhausted || (is_done && !p->has_settled)};
  if (!p->gave_up && p->lower_bound != UINT64_MAX) plan.lower_bound = p->lower_bound / GW_EDGE_COST;
  gw_arcs all = {0};
  if (request->begins_afresh) {
    GW_PUSH(p->arena, &all, gw_space_reset(p->space));
    plan.cost = !gw_is_jump(p->space->graph, all.items[0].element);
    plan.lower_bound += plan.cost;
  }
  for (uint32_t i = 0; i < arcs.count; i++) {
    GW_PUSH(p->arena, &all, arcs.items[i]);
    gw_arc_visit(p->space, &plan.after, arcs.items[i], request->elapsed_ms);
    plan.cost += gw_arc_cost(p->space, arcs.items[i]) / GW_EDGE_COST;
  }
  plan.moves = gw_space_moves(arena, p->space, all);
  /* The bound is on collecting all that is wanted, and a walk may end before that. */
  if (plan.finishes && plan.lower_bound > plan.cost) plan.lower_bound = plan.cost;
  return plan;
}

static gw_plan plan_once(gw_effort *effort, const gw_plan_request *request,
                         const gw_script **doubted) {
  gw_arena arena = {0};
  gw_problem problem;
  gw_problem_pose(&problem, &arena, effort, request);
  gw_run_strategies(&problem);
  gw_arcs arcs = problem.best.arcs;
  if (request->lasting && (request->must_move || !effort->reset.fresh))
    gw_keep_going(problem.space, problem.root, request->lasting, request->elapsed_ms,
                  request->must_move, &arcs);
  gw_plan plan = plan_of(&problem, arcs);
  *doubted = problem.space->doubted;
  gw_arena_free(&arena);
  return plan;
}

/* Rehearses the moves from `first` up to the next reset, and returns where it stopped. */
static uint32_t rehearse_path(gw_effort *effort, gw_state state, gw_moves moves, uint32_t first,
                              const gw_script **failed) {
  gw_arena arena = {0};
  gw_machine machine = {.heap = &arena};
  gw_stepper stepper = gw_stepper_on_copy(&arena, effort->subgraph->graph, &machine, state);
  stepper.fresh = effort->reset.fresh;
  gw_error ignored;
  uint32_t next = first;
  for (; next < moves.count && (next == first || moves.items[next].kind != GW_MOVE_RESET); next++) {
    /* Each move is checked again when it is taken, so this need not be complete. */
    bool enough = machine.work > GW_WORK_SLICE || arena.used > REHEARSAL_MEMORY;
    if (enough || gw_move_apply(&stepper, moves.items[next], &ignored) == GW_MOVED) continue;
    *failed = stepper.refusing_script;
    break;
  }
  gw_arena_free(&arena);
  return next;
}

uint32_t gw_plan_rehearse(gw_effort *effort, gw_state state, gw_moves moves,
                          const gw_script **failed) {
  uint32_t taken = 0;
  for (*failed = NULL; taken < moves.count && !*failed;)
    taken = rehearse_path(effort, state, moves, taken, failed);
  return taken;
}

/* Searches leave out the variables that no guard reads, until an action fails on one. */
static gw_plan plan_legally(gw_effort *effort, const gw_plan_request *request) {
  size_t slot_count = gw_program_slot_count(effort->subgraph->graph->program);
  for (uint32_t attempt = 1;; attempt++) {
    if (attempt == MOST_ATTEMPTS) memset(effort->tracked, true, slot_count);
    const bool *tracked = gw_copy(effort->arena, effort->tracked, slot_count);
    const gw_script *doubted, *failed = NULL;
    gw_plan plan = plan_once(effort, request, &doubted);
    if (!request->ignores_guards) gw_plan_rehearse(effort, request->state, plan.moves, &failed);
    if (doubted) gw_effort_track(effort, doubted);
    if (failed) gw_effort_track(effort, failed);
    if (!(doubted || failed) || !memcmp(tracked, effort->tracked, slot_count)) return plan;
  }
}

static gw_plan plan_widely(gw_effort *effort, const gw_plan_request *request) {
  gw_effort_track_slots(effort, request->progress->goals->reads);
  gw_plan plan = plan_legally(effort, request);
  if (plan.finishes || plan.is_part || !gw_effort_widen(effort)) return plan;
  gw_plan wider = plan_legally(effort, request);
  return wider.after.wanted < plan.after.wanted ? wider : plan;
}

gw_plan gw_plan_make(gw_effort *effort, const gw_plan_request *request) {
  gw_effort split_effort = *effort;
  gw_plan_request split_request = *request;
  if (!gw_split_problem(&split_effort, &split_request)) return plan_widely(effort, request);
  gw_plan plan = plan_widely(&split_effort, &split_request);
  effort->machine = split_effort.machine;
  const gw_script *failed;
  gw_plan_rehearse(effort, request->state, plan.moves, &failed);
  /* To say why a walk is stuck takes what its own effort has learnt. */
  if (failed || !plan.moves.count) return plan_widely(effort, request);
  return plan;
}
