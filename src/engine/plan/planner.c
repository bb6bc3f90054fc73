#include "engine/plan/planner.h"

#include "engine/graph/flood.h"
#include "engine/plan/contest.h"
#include "engine/plan/endurance.h"
#include "engine/plan/exact.h"

enum {
  FEW_MARKS = 24,
  LARGE_GRAPH = 10000, /* Elements. A larger one is planned in small parts, to keep calls quick. */
  MOST_RESTARTS = 8,   /* Each tracks what one more failing action reads. */
  REHEARSAL_MEMORY = 16 * 1024 * 1024,
};

typedef struct {
  gw_effort *effort;
  const gw_plan_request *request;
  gw_arena *arena;
  gw_progress progress;
  bool gave_up;
  gw_contest contest;
} planner;

/* Also gives up the sides of an `or` that cannot be met, as long as another can. */
static bool narrow(planner *p, const bool *reachable) {
  gw_progress *progress = &p->progress;
  if (!gw_give_up_unreachable(progress, reachable)) return false;
  /* A side that was given up for another's sake is wanted again if that one falls too. */
  *progress = gw_progress_copy(p->arena, p->request->progress);
  gw_give_up_unreachable(progress, reachable);
  const gw_goal *goals = progress->goals->list.items;
  uint32_t *lack = GW_NEW(p->arena, uint32_t, progress->goals->list.count);
  for (uint32_t model = 0; model < p->effort->subgraph->graph->model_count; model++) {
    if (gw_model_finished(progress, model)) continue;
    if (!gw_could_be_met(progress, model, lack)) {
      p->gave_up = true;
      continue;
    }
    uint32_t root = gw_active_stage(progress, model)->root;
    for (uint32_t i = root; i < goals[root].end; i++) {
      const gw_goal *last = &goals[goals[i].end - 1];
      for (uint32_t mark = goals[i].first_mark;
           lack[i] && mark < last->first_mark + last->mark_count; mark++)
        gw_progress_give_up(progress, mark);
    }
  }
  return true;
}

static void narrow_by_shape(planner *p) {
  narrow(p, gw_has_path_from(p->arena, p->effort->subgraph, p->request->state.position));
}

/* Returns whether anything is still worth looking for. */
static bool narrow_by_survey(planner *p) {
  if (p->request->ignores_guards) return true;
  uint64_t work = p->contest.best.moves.count ? 2 * GW_WORK_GLANCE : GW_WORK_SLICE;
  gw_reachability survey = gw_reachability_from(p->effort, p->request->state, &p->progress, work);
  if (!narrow(p, survey.reachable)) return true;
  p->contest.best = (gw_trial){0};
  p->contest.least_cost = 0;
  if (p->progress.wanted) gw_contest_run(&p->contest);
  return p->progress.wanted > 0;
}

/* Of the shortest walks, exact search finds the first in the order of the document. */
static void shorten(planner *p) {
  bool order_matters = p->request->ambition == GW_SHORTEST_TOUR && p->progress.wanted <= FEW_MARKS;
  if (p->request->ambition <= GW_GOOD_ENOUGH) return;
  bool is_short = gw_contest_is_won(&p->contest);
  if (is_short && !order_matters) return;
  uint64_t work =
      is_short || p->request->ambition == GW_NEAR_SHORTEST ? GW_WORK_GLANCE : GW_WORK_SLICE / 2;
  p->contest.best.cost += order_matters; /* So that a walk as short replaces it. */
  gw_exact_improve(p->arena, &p->contest.trial, GW_SHORTEST, work, &p->contest.best);
}

/* If the best walk is stuck, exact search looks for one that gets further. Returns whether it has
 * seen them all. */
static bool fill(planner *p, uint64_t work) {
  gw_trial *best = &p->contest.best;
  if (best->ending != GW_STUCK || (best->moves.count && p->request->ambition <= GW_GOOD_ENOUGH))
    return false;
  if (gw_exact_improve(p->arena, &p->contest.trial, GW_FULLEST, work, best)) return true;
  /* Greed can lose itself in a counter without a bound, where breadth cannot. */
  if (best->ending == GW_STUCK)
    gw_exact_improve(p->arena, &p->contest.trial, GW_SHORTEST, work, best);
  return false;
}

static void find_moves(planner *p) {
  gw_ambition ambition = p->request->ambition;
  if (ambition == GW_SHORTEST_WAY) {
    /* Even a side of an `or` that cannot be met may allow a jump that saves an edge. */
    gw_trial_request whole = p->contest.trial;
    if (!p->gave_up) whole.progress = p->request->progress;
    gw_exact_improve(p->arena, &whole, GW_SHORTEST, GW_WORK_SLICE / 2, &p->contest.best);
    if (p->contest.best.ending == GW_FINISHED) return;
  }
  gw_contest_run(&p->contest);
  if (p->contest.best.ending == GW_STUCK &&
      !(p->contest.best.moves.count && ambition <= GW_GOOD_ENOUGH) && !narrow_by_survey(p))
    return;
  bool settled = p->progress.wanted <= FEW_MARKS && fill(p, GW_WORK_GLANCE);
  if (ambition > GW_GOOD_ENOUGH && !(settled && p->contest.best.ending == GW_STUCK))
    gw_contest_improve(&p->contest);
  settled = settled || fill(p, GW_WORK_SLICE / 2);
  if (p->contest.best.ending == GW_FINISHED) shorten(p);
  if (p->contest.best.moves.count || settled) return;
  p->contest.trial.guided = false;
  p->contest.trial.last_resort = p->request->is_subgoal ? GW_WORK_SLICE / 2 : GW_WORK_UTMOST;
  gw_contest_run(&p->contest);
}

static gw_plan plan_once(gw_effort *effort, const gw_plan_request *request,
                         const gw_script **doubted) {
  gw_arena arena = {0};
  gw_state state = request->state;
  planner p = {.effort = effort,
               .request = request,
               .arena = &arena,
               .progress = gw_progress_copy(&arena, request->progress)};
  gw_space *space =
      gw_space_new(&arena, effort, request->ignores_guards ? NULL : effort->tracked, state.slots);
  gw_space_serve(space, p.progress.goals);
  p.contest.trial = (gw_trial_request){
      .space = space,
      .root = gw_space_enter(space, state),
      .progress = &p.progress,
      .elapsed_ms = request->elapsed_ms,
      .random = request->random,
      .range = request->stays_in_component ? GW_INSIDE : GW_ANYWHERE,
      .jumps_to_visit = !request->is_subgoal,
      .guided = request->ambition != GW_ANY_GAIN,
      .guards_first = request->ambition > GW_GOOD_ENOUGH,
      .first_gain_only = request->ambition == GW_ANY_GAIN,
      .work = space->graph->element_count > LARGE_GRAPH ? GW_WORK_SLICE / 2 : 2 * GW_WORK_SLICE,
      .last_resort = GW_WORK_GLANCE};
  p.contest.arena = &arena;
  p.contest.slack_percent = request->ambition == GW_NEAR_SHORTEST ? 5 : 0;
  narrow_by_shape(&p);
  if (p.progress.wanted) find_moves(&p);
  uint32_t found = p.contest.best.moves.count;
  if (request->lasting)
    gw_keep_going(space, p.contest.trial.root, request->lasting, request->elapsed_ms,
                  request->must_move, &p.contest.best.moves);
  gw_plan plan = {
      gw_space_moves(effort->arena, space, p.contest.best.moves),
      p.contest.best.ending == GW_FINISHED && !p.gave_up && p.contest.best.moves.count == found};
  *doubted = space->doubted;
  gw_arena_free(&arena);
  return plan;
}

uint32_t gw_plan_rehearse(gw_effort *effort, gw_state state, gw_moves moves,
                          const gw_script **failed) {
  gw_arena arena = {0};
  gw_machine machine = {.heap = &arena};
  gw_stepper stepper = gw_stepper_on_copy(&arena, effort->subgraph->graph, &machine, state);
  stepper.fresh = effort->reset.fresh;
  gw_error ignored;
  uint32_t taken = 0;
  while (taken < moves.count && gw_move_apply(&stepper, moves.items[taken], &ignored) == GW_MOVED) {
    /* Each move is checked again when it is taken, so this need not be complete. */
    bool enough = machine.work > GW_WORK_SLICE || arena.used > REHEARSAL_MEMORY;
    taken = enough ? moves.count : taken + 1;
  }
  *failed = stepper.refusing_script;
  gw_arena_free(&arena);
  return taken;
}

gw_plan gw_plan_make(gw_effort *effort, const gw_plan_request *request) {
  gw_effort_track_slots(effort, request->progress->goals->reads);
  for (uint32_t restarts = 0;; restarts++) {
    const gw_script *doubted, *failed = NULL;
    gw_plan plan = plan_once(effort, request, &doubted);
    if (!request->ignores_guards) gw_plan_rehearse(effort, request->state, plan.moves, &failed);
    bool more = doubted && gw_effort_track(effort, doubted);
    more |= failed && gw_effort_track(effort, failed);
    if (!more || restarts == MOST_RESTARTS) return plan;
  }
}
