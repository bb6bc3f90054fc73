#include "engine/walk/exploring.h"

#include "engine/plan/explore/fault_goals.h"
#include "engine/plan/explore/next_moves.h"
#include "graphwalker/random.h"

enum {
  PATIENT_MOVES = 32, /* That may gain nothing before a search that looks further is asked. */
  WORK_FOR_WITNESS = 10 * 1000 * 1000,
  /* Searches that the condition does not need get this much at first, and more with each move. */
  FIRST_ALLOWANCE = 40 * 1000 * 1000,
  ALLOWANCE_FOR_MOVE = 20 * 1000,
  /* No blind stretch comes before this many moves, or before the edges have had theirs. */
  GUIDED_MOVES = 192,
  GUIDED_MOVES_FOR_ELEMENT = 8,
  STRETCH = 64,
};

typedef struct {
  gw_planning *planning;
  const gw_walk *walk;
  gw_cursor *cursor;
  gw_exploring_request request;
  const bool *wanting_faults; /* By model, or NULL if none does. */
} exploring;

static gw_plan plan_of(gw_moves moves) { return (gw_plan){.moves = moves, .finishes = true}; }

static gw_plan witness(exploring *e, bool stays_in_component, uint64_t work) {
  gw_moves moves =
      gw_plan_witness(e->planning->effort.arena, &e->request, stays_in_component, &work);
  e->planning->effort.machine.work += work;
  return plan_of(moves);
}

/* Data may close a guard for good, which only the planner foresees. */
static bool must_be_careful(const exploring *e) {
  if (e->request.reset) return false;
  GW_EACH (slot, e->walk->explorer->faults->sight.visible)
    if (e->walk->subgraph.relevant[slot]) return true;
  return false;
}

/* A plan ends before it leaves a part of the model that it has just found new edges in, since their
 * faults must be shown first. */
static gw_plan before_leaving(const exploring *e, gw_plan plan) {
  const gw_walk *walk = e->walk;
  bool has_found = false;
  if (e->request.reset || must_be_careful(e)) return plan;
  for (uint32_t i = 0; i < plan.moves.count; i++) {
    uint32_t element = plan.moves.items[i].element;
    if (plan.moves.items[i].kind != GW_MOVE_EDGE) continue;
    if (!gw_is_one_way(&walk->subgraph, element))
      has_found |= !walk->visits[element].count;
    else if (has_found)
      return (gw_plan){.moves = {plan.moves.items, i, 0}, .finishes = plan.finishes};
  }
  return plan;
}

/* For all that is wanted, but for the faults that a planner cannot follow. */
static gw_plan plan_marks(exploring *e) {
  const gw_walk *walk = e->walk;
  if (!e->wanting_faults) return gw_plan_for_marks(e->planning, &walk->progress);
  gw_progress progress =
      gw_without_followed_faults(e->planning->effort.arena, walk->explorer, &walk->progress);
  return before_leaving(e, gw_plan_for_marks(e->planning, &progress));
}

/* Such as pairs of arguments, which the beam would come upon only by chance. */
static bool wants_other_items(const gw_progress *progress) {
  for (uint32_t i = 0; i < progress->goals->list.count; i++) {
    const gw_goal *goal = &progress->goals->list.items[i];
    if (goal->criterion && goal->kind != GW_FAULT_COVERAGE && !gw_is_reached(goal->kind) &&
        progress->tallies[i].open)
      return true;
  }
  return false;
}

static bool must_go_on_here(const exploring *e) {
  uint32_t model = e->walk->graph->elements[e->planning->state.position].model;
  return e->walk->progress.models[model].open_ended;
}

/* Where the walk goes on anyway, a planner that has found nothing is not asked again until twice as
 * many moves have gained nothing. */
static bool are_marks_due(const exploring *e, uint64_t patience) {
  const gw_cursor *cursor = e->cursor;
  if (!e->walk->progress.wanted) return false;
  if (cursor->stalled) return true;
  if ((must_go_on_here(e) || e->wanting_faults) && cursor->fruitless + 1 < cursor->proof_due)
    return false;
  return cursor->fruitless >= patience || must_be_careful(e) ||
         wants_other_items(&e->walk->progress);
}

static gw_plan plan_due_marks(exploring *e) {
  gw_plan plan = plan_marks(e);
  e->cursor->proof_due = plan.moves.count ? 1 : 2 * (e->cursor->fruitless + PATIENT_MOVES);
  return plan;
}

static gw_plan plan_for_faults(exploring *e) {
  gw_plan plan = {0};
  e->request.purpose = GW_SOUGHT_FAULTS;
  e->request.models = e->wanting_faults;
  bool plans = gw_is_planner(e->planning->algorithm);
  if (plans && are_marks_due(e, UINT64_MAX)) plan = plan_due_marks(e);
  if (plans && !plan.moves.count)
    plan = plan_of(gw_plan_next_moves(e->planning->effort.arena, &e->request));
  if (!plan.moves.count) plan = witness(e, !e->request.reset, WORK_FOR_WITNESS);
  if (!plan.moves.count) plan = plan_marks(e);
  if (!plan.moves.count) plan = witness(e, false, GW_WORK_FOR_LAST_WITNESS);
  /* A random walk that resets may soon lose the way again, so it must soon ask again. */
  if (!plans && plan.moves.count && plan.moves.items[0].kind == GW_MOVE_RESET) {
    e->cursor->fruitless = 0;
    e->cursor->proof_due = PATIENT_MOVES;
  }
  return plan;
}

/* The single faults that lie beyond the beam's horizon. */
static gw_plan plan_far_faults(exploring *e) {
  const gw_explorer *explorer = e->walk->explorer;
  gw_effort *effort = &e->planning->effort;
  if (!explorer->sought_count || explorer->idle < PATIENT_MOVES ||
      e->cursor->search_work >
          FIRST_ALLOWANCE + ALLOWANCE_FOR_MOVE * explorer->aftermath.past.all_moves)
    return (gw_plan){0};
  uint64_t before = effort->machine.work;
  bool may_be_stranded = !e->request.reset && e->walk->subgraph.component_count > 1;
  gw_plan plan = may_be_stranded ? witness(e, true, WORK_FOR_WITNESS) : (gw_plan){0};
  if (!plan.moves.count) plan = before_leaving(e, gw_plan_for_new_edges(e->planning));
  if (!plan.moves.count && !may_be_stranded) plan = witness(e, false, WORK_FOR_WITNESS);
  e->cursor->search_work += effort->machine.work - before;
  if (plan.moves.count) return plan;
  /* What the condition wants is tried again, when the run is twice as long. */
  e->cursor->search_work +=
      e->wanting_faults ? ALLOWANCE_FOR_MOVE * explorer->aftermath.past.all_moves : 0;
  e->cursor->sets_faults_aside = !e->walk->explorer->has_criterion;
  return plan;
}

/* Any rule for choosing data has blind spots, such as the middle of a range. So once the likeliest
 * faults have had their turn, every other stretch of moves is left to chance. */
static gw_plan plan_blindly(exploring *e) {
  const gw_explorer *explorer = e->walk->explorer;
  uint64_t moves = explorer->aftermath.past.all_moves;
  if (!explorer->mutator.slot_count || moves < GUIDED_MOVES || moves / STRETCH % 2 == 0 ||
      moves < GUIDED_MOVES_FOR_ELEMENT * (uint64_t)e->walk->graph->element_count)
    return (gw_plan){0};
  gw_exploring_request request = e->request;
  request.is_blind = true;
  return plan_of(gw_plan_next_moves(e->planning->effort.arena, &request));
}

static gw_plan explore(exploring *e) {
  const gw_walk *walk = e->walk;
  bool has_purpose_here = must_go_on_here(e);
  if (!has_purpose_here && !walk->progress.wanted) return (gw_plan){0};
  gw_plan plan = {0};
  if (are_marks_due(e, PATIENT_MOVES)) {
    plan = plan_due_marks(e);
    if (plan.moves.count || !has_purpose_here) return plan;
  }
  e->request.purpose = GW_ALL_NOVELTY;
  if (has_purpose_here) plan = plan_far_faults(e);
  if (!plan.moves.count) plan = plan_blindly(e);
  if (!plan.moves.count) plan = plan_of(gw_plan_next_moves(e->planning->effort.arena, &e->request));
  e->cursor->fruitless += plan.moves.count;
  return plan.moves.count ? plan : plan_marks(e);
}

gw_plan gw_plan_for_goals(gw_planning *planning) {
  const gw_walk *walk = planning->walk;
  if (!walk->explorer) return gw_plan_for_marks(planning, &walk->progress);
  gw_cursor *cursor = &planning->decision->cursor;
  const gw_reset *reset = &planning->effort.reset;
  exploring e = {planning, walk, cursor,
                 .request = {.explorer = walk->explorer,
                             .state = planning->state,
                             .lookaheads = walk->lookaheads,
                             .seed = gw_mix(walk->options.seed) + gw_mix(cursor->step),
                             .reset = reset->fresh ? reset : NULL,
                             .is_revision = cursor->outdated}};
  e.wanting_faults = gw_models_wanting_faults(planning->effort.arena, &walk->progress);
  if (planning->algorithm == GW_EXPLORE && (!e.wanting_faults || must_go_on_here(&e)))
    return explore(&e);
  return e.wanting_faults ? plan_for_faults(&e) : plan_marks(&e);
}
