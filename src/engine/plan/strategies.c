#include "engine/plan/strategies.h"

#include <string.h>

#include "engine/graph/flood.h"
#include "engine/plan/beam.h"
#include "engine/plan/greedy.h"
#include "engine/plan/network.h"
#include "engine/plan/perishables.h"
#include "engine/plan/restarts.h"
#include "engine/plan/shorten.h"
#include "engine/plan/variables.h"

enum {
  /* What a plan may spend on getting shorter: about a third of a second for a model of up to this
   * many elements, where search can hope for the optimum, and less as models grow. */
  SHORTENING_WORK = 80 * 1000 * 1000,
  SMALL_GRAPH = 100,
  LEAST_SHORTENING_WORK = 4 * 1000 * 1000,
  NEAR_SHARE = 2,      /* Of that, for a plan that need only be near the shortest. */
  REVISION_SHARE = 10, /* For a revision, of which there may be one at each step. */
  DETOUR_SHARE = 3,
  DETOUR_TRIAL_SHARE = 4, /* On top of that, of the work that a trial took: for long walks. */
  /* With more marks a beam is narrower and restarts do better, so the work shifts to those. */
  MARKS_FOR_FULL_BEAM = 64,
  MARKS_FOR_HALF_ON_RESTARTS = 100,
  /* More for restarts if nobody waits for the first move, so that no lucky walk is much shorter. */
  PATIENT_WORK = 80 * 1000 * 1000,
  PATIENT_WORK_PER_ELEMENT = 400 * 1000,
  /* With no more than these, a search over states for each guard is quick, and finds better ways.
   */
  FEW_ELEMENTS = 300,
  FEW_VARIABLES = 6,
  FEW_MARKS = 24, /* With more, too many walks are equally short to look at them all. */
  FEW_STATES = 30 * 1000,
  LEAST_RESTARTS = 3, /* Before a walk is given up, however long each takes. */
};

static uint64_t shortening_work(const gw_problem *p) {
  uint64_t size = p->space->graph->element_count, work = SHORTENING_WORK;
  if (size > SMALL_GRAPH) work = work * SMALL_GRAPH / size;
  work /= p->request->is_revision              ? REVISION_SHARE
          : p->request->ambition < GW_SHORTEST ? NEAR_SHARE
                                               : 1;
  return work > LEAST_SHORTENING_WORK ? work : LEAST_SHORTENING_WORK;
}

/* When a strategy is of use. */

static bool wants_marks(const gw_problem *p) { return p->progress.wanted > 0; }

static bool is_stuck(const gw_problem *p) {
  bool any_gain_will_do = p->request->ambition <= GW_GOOD_ENOUGH;
  return wants_marks(p) && p->best.ending == GW_STUCK && !(any_gain_will_do && p->best.arcs.count);
}

static bool may_finish_otherwise(const gw_problem *p) {
  return is_stuck(p) && p->best.arcs.count && p->lower_bound != UINT64_MAX;
}

/* With resets, what one walk can collect any other can too, so the order does not matter. */
static bool may_be_stuck_by_order(const gw_problem *p) {
  return may_finish_otherwise(p) && !gw_space_may_reset(p->space);
}

static bool has_starved(const gw_problem *p) {
  return wants_marks(p) && !p->best.arcs.count && p->effort->machine.cut_short;
}

static bool falls_short(const gw_problem *p) { return is_stuck(p) && p->best.arcs.count; }

static bool is_long(const gw_problem *p) {
  return p->request->ambition > GW_GOOD_ENOUGH && p->best.ending == GW_FINISHED &&
         !gw_is_short_enough(p);
}

static bool is_long_and_patient(const gw_problem *p) {
  return p->request->is_patient && is_long(p);
}

static bool may_lose_data(const gw_problem *p) {
  return p->request->ambition > GW_GOOD_ENOUGH && wants_marks(p) && !gw_is_short_enough(p) &&
         gw_space_may_reset(p->space) && p->space->columns.count && !p->request->max_length;
}

static bool may_save_jumps(const gw_problem *p) {
  return p->best.cost > p->lower_bound && p->best.cost % GW_EDGE_COST;
}

/* The paths of a suite may run in any order, so that of the document is not worth a search. */
static bool may_have_ties(const gw_problem *p) {
  return (!p->request->begins_afresh || may_save_jumps(p)) && p->request->ambition == GW_SHORTEST &&
         gw_is_short_enough(p) && p->progress.wanted <= FEW_MARKS &&
         p->space->nodes.count <= FEW_STATES;
}

/* The strategies. */

static void forget_solution(gw_problem *p) {
  p->best = (gw_solution){0};
  p->lower_bound = 0;
}

/* Also gives up the sides of an `or` that cannot be met, as long as another can. */
static bool keep_only(gw_problem *p, const bool *reachable) {
  gw_progress *progress = &p->progress;
  if (!gw_give_up_unreachable(progress, reachable)) return false;
  /* A side that was given up for another's sake is wanted again if that one falls too. */
  *progress = gw_progress_copy(p->arena, &p->asked);
  gw_give_up_unreachable(progress, reachable);
  const gw_goal *goals = progress->goals->list.items;
  uint32_t *lack = GW_NEW(p->arena, uint32_t, progress->goals->list.count);
  for (uint32_t model = 0; model < p->space->graph->model_count; model++) {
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

/* The root, and where a reset leads if that is elsewhere. */
static gw_indexes origins_of(gw_problem *p) {
  gw_indexes origins = {0};
  GW_PUSH(p->arena, &origins, p->root);
  if (gw_space_may_reset(p->space) && gw_space_reset(p->space).to != p->root)
    GW_PUSH(p->arena, &origins, gw_space_reset(p->space).to);
  return origins;
}

/* Sets aside what has no path within the cap, and maps the relaxation. */
static void survey_shape(gw_problem *p) {
  uint32_t size = p->space->graph->element_count, cap = p->request->max_length;
  gw_arena scratch = {0};
  p->reachable = GW_NEW(p->arena, bool, size);
  GW_EACH (node, origins_of(p)) {
    gw_flood flood =
        gw_flood_onward(&scratch, p->effort->subgraph, gw_space_node(p->space, node).vertex);
    GW_EACH (element, flood.reached)
      p->reachable[element] |= !cap || p->root_length + flood.distance[element] <= cap;
  }
  gw_arena_free(&scratch);
  keep_only(p, p->reachable);
  gw_place_of(p, p->space, p->root);
  p->variables = gw_variable_index_of(p);
  p->perishables = gw_find_perishables(p);
  if (p->request->ambition != GW_ANY_GAIN && wants_marks(p))
    p->network = gw_move_network_of(p->arena, p, p->relaxed, true);
}

static bool has_mostly_locals(const gw_problem *p) {
  uint32_t locals = 0;
  for (uint32_t i = 0; i < p->space->columns.count; i++) locals += p->variables->is_local[i];
  return 2 * locals > p->space->columns.count;
}

/* The tour itself comes by the writers of a local variable, and opens many of its guards. */
static gw_greedy_options first_options(const gw_problem *p) {
  return (gw_greedy_options){.takes_short_cuts = p->space->graph->element_count > FEW_ELEMENTS ||
                                                 p->space->columns.count > FEW_VARIABLES,
                             .guards_last = has_mostly_locals(p),
                             .random = p->request->random};
}

static void walk_greedily(gw_problem *p) { gw_greedy_trial(p, first_options(p)); }

static void set_aside_unreachable(gw_problem *p) {
  if (p->request->ignores_guards) return;
  uint32_t size = p->space->graph->element_count;
  uint64_t work = p->best.arcs.count ? 2 * GW_WORK_GLANCE : GW_WORK_SLICE;
  bool *reachable = GW_NEW(p->arena, bool, size);
  GW_EACH (node, origins_of(p)) {
    gw_state state = gw_space_state(p->space, node);
    const bool *found = gw_reachability_from(p->effort, state, &p->asked, work).reachable;
    for (uint32_t i = 0; i < size; i++) reachable[i] |= found[i] && p->reachable[i];
  }
  if (!keep_only(p, reachable)) return;
  gw_arcs earlier = p->best.arcs;
  forget_solution(p);
  if (wants_marks(p)) gw_offer_arcs(p, earlier, false);
  if (wants_marks(p)) walk_greedily(p);
}

static void backjump(gw_problem *p) {
  gw_greedy_options options = first_options(p);
  options.backjumps = true;
  gw_greedy_trial(p, options);
}

/* Costly scripts may use up a search's ration before it has tried an edge that is open. */
static void take_open_move(gw_problem *p) {
  p->effort->machine.rationed = false;
  gw_plan_request first_gain = *p->request;
  const gw_plan_request *request = p->request;
  first_gain.ambition = GW_ANY_GAIN;
  p->request = &first_gain;
  walk_greedily(p);
  p->request = request;
  p->effort->machine.rationed = true;
}

/* A reset looks cheap to a greedy walk, which does not see what the data took to set up. */
static void walk_without_resets(gw_problem *p) {
  gw_reset reset = p->effort->reset;
  gw_plan_request request = *p->request;
  request.progress = &p->progress;
  request.state.history = gw_space_node(p->space, p->root).history;
  request.is_patient = request.begins_afresh;
  request.begins_afresh = false;
  p->effort->reset.fresh = NULL;
  gw_arena arena = {0};
  gw_problem plain;
  gw_problem_pose(&plain, &arena, p->effort, &request);
  gw_run_strategies(&plain);
  gw_moves moves = gw_space_moves(&arena, plain.space, plain.best.arcs);
  p->effort->reset = reset;
  gw_trial trial = gw_trial_new(p);
  for (uint32_t i = 0; i < moves.count && gw_trial_take(&trial, moves.items[i]);) i++;
  gw_arena_free(&arena);
  gw_trial_offer(&trial, false);
  gw_trial_free(&trial);
}

static void beam_to_finish(gw_problem *p) { gw_beam_search(p, shortening_work(p) / 2); }

static void restart_to_finish(gw_problem *p) {
  gw_restart_while(p, may_be_stuck_by_order, GW_WORK_UTMOST + LEAST_RESTARTS * p->trial_work);
}

/* What the best walk misses is given up, so that the rest can still be made short. */
static void settle_for_less(gw_problem *p) {
  gw_arcs best = p->best.arcs;
  gw_trial trial = gw_trial_of_best(p);
  for (uint32_t mark = 0; mark < p->progress.goals->goal_of.count; mark++)
    if (gw_mark_wanted(&trial.progress, mark)) gw_progress_give_up(&p->progress, mark);
  gw_trial_free(&trial);
  p->gave_up = p->has_settled = true;
  forget_solution(p);
  gw_offer_arcs(p, best, false);
  walk_greedily(p);
}

static void drop_detours(gw_problem *p) {
  gw_drop_detours(p, shortening_work(p) / DETOUR_SHARE + p->trial_work / DETOUR_TRIAL_SHARE);
}

static void rejoin(gw_problem *p) { gw_rejoin(p, LEAST_SHORTENING_WORK); }

static void restart_to_shorten(gw_problem *p) {
  uint64_t marks = p->progress.wanted;
  gw_restart_while(p, is_long, shortening_work(p) * marks / (marks + MARKS_FOR_HALF_ON_RESTARTS));
}

/* It comes last, so that the sweeper's own walk is what it sets out to beat. */
static void restart_patiently(gw_problem *p) {
  uint64_t work = PATIENT_WORK_PER_ELEMENT * (uint64_t)p->space->graph->element_count;
  uint64_t most = PATIENT_WORK + p->trial_work / 2, cost = p->best.cost;
  gw_restart_while(p, is_long, work < most ? work : most);
  if (p->best.cost == cost) return;
  drop_detours(p);
  rejoin(p);
}

/* Even a side of an `or` that cannot be met may allow a jump that saves an edge. */
static void want_all_again(gw_problem *p) {
  if (p->gave_up || p->progress.wanted == p->asked.wanted) return;
  p->progress = p->asked;
  p->lower_bound = 0;
  p->network = gw_move_network_of(p->arena, p, p->relaxed, true);
}

static void beam_to_shorten(gw_problem *p) {
  want_all_again(p);
  uint64_t marks =
      p->progress.wanted > MARKS_FOR_FULL_BEAM ? p->progress.wanted : MARKS_FOR_FULL_BEAM;
  gw_beam_search(p, shortening_work(p) * MARKS_FOR_FULL_BEAM / marks);
}

static void break_ties(gw_problem *p) {
  want_all_again(p);
  gw_break_ties(p, may_save_jumps(p) ? GW_WORK_SLICE / 2 : GW_WORK_GLANCE);
}

static const struct {
  const char *name;
  bool (*is_of_use)(const gw_problem *problem);
  void (*run)(gw_problem *problem);
} strategies[] = {
    /* To find a walk that finishes. */
    {"following the tour", wants_marks, walk_greedily},
    {"proving what is out of reach", is_stuck, set_aside_unreachable},
    {"walking without resets", may_lose_data, walk_without_resets},
    {"searching for a full walk", may_finish_otherwise, beam_to_finish},
    {"backjumping", is_stuck, backjump},
    {"trying costly guards", has_starved, take_open_move},
    {"restarting for a full walk", may_be_stuck_by_order, restart_to_finish},
    {"settling for less", falls_short, settle_for_less},
    /* To shorten it. */
    {"restarting for a shorter walk", is_long, restart_to_shorten},
    {"dropping detours", is_long, drop_detours},
    {"rejoining the gains", is_long, rejoin},
    {"searching for a shorter walk", is_long, beam_to_shorten},
    {"restarting patiently", is_long_and_patient, restart_patiently},
    {"breaking ties", may_have_ties, break_ties},
};

void gw_run_strategies(gw_problem *problem) {
  const char *without = problem->request->without;
  survey_shape(problem);
  for (size_t i = 0; i < GW_COUNT(strategies) && !gw_task_cancelled(); i++) {
    if (!strategies[i].is_of_use(problem) || (without && !strcmp(without, strategies[i].name)))
      continue;
    gw_task_stage(strategies[i].name, 0, 0);
    strategies[i].run(problem);
  }
}
