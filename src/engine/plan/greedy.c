#include "engine/plan/greedy.h"

#include "engine/plan/legs.h"
#include "engine/plan/pursuit.h"

enum {
  MOST_MOVES = 1 << 20, /* A longer walk is planned in parts, to keep each one small to store. */
  /* After this much work a trial stops at its next gain, and the rest is planned later. A plan in
   * parts cannot backjump, so this is far more than a walk usually needs. */
  LEAST_WORK = 3 * GW_WORK_UTMOST,
  WORK_PER_ELEMENT = 10 * 1000,
  WORK_PER_PAIR = 3, /* Of elements, if that is more: each guard may cost a search of the graph. */
  /* Arrays and objects that scripts make last until the plan is done, so they end a part too. */
  MOST_HEAP_BYTES = 256 << 20,
  MOST_COSTLY_WORK =
      10 * 1000 * 1000, /* Of long scripts, for looking ahead: a tenth of their ration. */
  RELAY_SHARE = 4,     /* The tour is laid again once one in this many wanted marks is collected. */
  SURCHARGE = 2,       /* In edges, for one that is closed when a tour is laid again. */
  USUAL_LEG = 32,      /* A first guess. Where all is well connected, no errand is as long. */
  MOST_BACKJUMPS = 24, /* In a row, without getting further than before. */
};

typedef struct {
  gw_problem *problem;
  gw_greedy_options options;
  gw_trial trial;
  gw_guide guide;
  gw_legs legs;
  uint64_t limit;
  uint32_t wanted_at_laying, laid_at; /* The second is a position of the trial. */
  bool seeks_guards; /* Some guarded edge may be within reach before the next one-way edge. */
  gw_arcs ahead;     /* The tour's moves since the last gain. */
  uint32_t length_ahead;
  gw_arc candidate;
  uint32_t home_component, home_at; /* For traps. The second is a position of the trial. */
  uint32_t usual_leg; /* The moves that it has lately taken to open a guard and pass it. */
  uint32_t wanted_at_retry;
  uint32_t fewest_missed, vain_backjumps;
} walker;

static void lay_tour(walker *w, uint32_t surcharge) {
  gw_guide_lay(&w->guide, &w->trial.progress, w->trial.node, surcharge, w->options.random);
  w->wanted_at_laying = w->trial.progress.wanted;
  w->laid_at = w->trial.arcs.count;
}

static bool lay_tour_if_due(walker *w) {
  uint32_t collected = w->wanted_at_laying - w->trial.progress.wanted;
  bool due = w->guide.due && collected && collected >= w->wanted_at_laying / RELAY_SHARE;
  if (due) lay_tour(w, SURCHARGE);
  return due;
}

static void look_for_guards(walker *w) {
  w->seeks_guards = !w->options.guards_last && w->problem->space->columns.count && w->guide.due;
}

static uint32_t count_wanted(const gw_progress *progress, const gw_space *space, gw_arc arc) {
  gw_move_marks marks = gw_arc_marks(space, progress->goals, arc);
  uint32_t count = 0;
  for (size_t step = 0; step < GW_COUNT(marks.of_step); step++)
    GW_EACH (mark, marks.of_step[step]) count += gw_mark_wanted(progress, mark);
  return count;
}

/* Of an edge's arcs, which differ in their arguments, the one that collects most. */
static gw_arc richest_arc(const walker *w, uint32_t node, uint32_t element) {
  gw_space *space = w->problem->space;
  space->wanting = &w->trial.progress;
  gw_arcs arcs = gw_space_arcs_by(space, node, element);
  space->wanting = NULL;
  gw_arc best = {.element = element, .to = GW_SHUT};
  uint32_t most = 0;
  for (uint32_t i = 0; i < arcs.count; i++) {
    if (!gw_passable(arcs.items[i])) continue;
    uint32_t count = arcs.count > 1 ? count_wanted(&w->trial.progress, space, arcs.items[i]) : 0;
    if (!gw_passable(best) || count > most) best = arcs.items[i];
    if (count > most) most = count;
  }
  return best;
}

/* Whether an arc of the tour can be walked after those ahead; if so, `candidate` is its move. */
static bool is_usable(void *context, uint32_t arc) {
  walker *w = context;
  gw_space *space = w->problem->space;
  const gw_move_network *network = w->problem->network;
  gw_arc planned = network->moves.items[arc];
  uint32_t node = w->ahead.count ? w->ahead.items[w->ahead.count - 1].to : w->trial.node;
  w->candidate = planned;
  if (planned.element == GW_NONE) return planned.to != network->sink;
  bool resets = gw_is_reset(network->space, planned);
  if ((resets || gw_is_jump(space->graph, planned.element)) && gw_space_node(space, node).jumped)
    return false;
  w->candidate = resets ? gw_space_reset(space) : richest_arc(w, node, planned.element);
  if (!gw_passable(w->candidate) ||
      gw_length_after(w->problem, space, w->length_ahead, w->candidate) == GW_NONE)
    return false;
  gw_appraisal appraisal = gw_appraise(&w->legs.router, space, node, w->candidate, GW_NONE);
  /* What the tour has passed over is for legs to fetch, while they still can. */
  bool may_leave = !w->guide.tour.strayed && !w->problem->request->stays_in_component;
  return appraisal.flaw.edge == GW_NONE && appraisal.risk <= (may_leave ? GW_ONE_WAY : GW_SAFE);
}

static void add(walker *w, gw_arc arc) {
  bool resets = gw_is_reset(w->problem->space, arc);
  if (gw_trial_add(&w->trial, arc) && !resets && w->guide.risk && w->guide.risk[arc.element])
    look_for_guards(w);
}

static bool is_trap(walker *w, uint32_t node) {
  gw_traps *traps = w->legs.traps;
  return traps && !gw_is_never_trap(traps, gw_space_node(w->problem->space, node).vertex) &&
         gw_is_trap(traps, gw_router_enter(&w->legs.router, node));
}

/* Follows the tour to its next gain, or not at all. */
static bool follow_tour(walker *w) {
  const gw_problem *problem = w->problem;
  gw_guide *guide = &w->guide;
  uint32_t place = gw_place_of(problem, problem->space, w->trial.node);
  if (!guide->due || place >= problem->network->sink) return false;
  w->ahead.count = 0;
  w->length_ahead = w->trial.length;
  for (uint32_t arc; (arc = gw_tour_next(&guide->tour, place, is_usable, w)) != GW_NONE;) {
    gw_arc move = w->candidate;
    place = problem->network->arcs.items[arc].to;
    if (move.element == GW_NONE) continue;
    guide->due[move.element] -= guide->due[move.element] > 0;
    GW_PUSH(w->legs.arena, &w->ahead, move);
    w->length_ahead = gw_length_after(problem, problem->space, w->length_ahead, move);
    if (!gw_arc_gains(problem->space, &w->trial.progress, move)) {
      /* A round trip to a guard that turns out to be closed is not worth walking. */
      if (move.to == w->trial.node && w->length_ahead == w->trial.length) w->ahead.count = 0;
      continue;
    }
    if (w->trial.progress.wanted > 1 && is_trap(w, move.to)) {
      gw_learn_trap(w->legs.traps, problem->space, w->trial.node, w->ahead);
      break;
    }
    uint32_t gains = w->trial.gains.count;
    for (uint32_t i = 0; i < w->ahead.count; i++) add(w, w->ahead.items[i]);
    return w->trial.gains.count > gains || w->trial.ending != GW_STUCK;
  }
  guide->tour.strayed = true;
  return false;
}

static gw_moves find_leg(walker *w, uint32_t position, gw_route_destination destination) {
  const gw_trial *trial = &w->trial;
  gw_leg_request request = {
      .node = gw_node_before(w->problem, trial->arcs, position),
      .length = position < trial->arcs.count ? trial->lengths.items[position] : trial->length,
      .position = position,
      .may_reset = true,
      .destination = destination,
      .limit = w->limit};
  return gw_leg_find(&w->legs, &request);
}

static bool take_leg(walker *w, gw_moves leg) {
  gw_trial *trial = &w->trial;
  for (uint32_t i = 0; i < leg.count && trial->ending == GW_STUCK; i++) {
    uint32_t node = trial->node, count = trial->arcs.count;
    add(w, gw_space_take(w->problem->space, node, leg.items[i]));
    if (trial->arcs.count == count) return false;
    gw_guide_strike(&w->guide, node, trial->arcs.items[count]);
  }
  return leg.count > 0;
}

static void go_back(walker *w, uint32_t position) {
  gw_trial_offer(&w->trial, false);
  gw_trial_rewind(&w->trial, position);
  if (w->legs.errands) gw_errands_clear(w->legs.errands);
  if (position < w->home_at) w->home_component = GW_NONE;
  w->guide.tour.strayed = true;
  if (position < w->laid_at) lay_tour(w, SURCHARGE);
  look_for_guards(w);
}

/* Each time it has to get further than ever before within a number of tries. */
static bool may_go_back(walker *w) {
  if (w->trial.progress.wanted < w->fewest_missed) {
    w->fewest_missed = w->trial.progress.wanted;
    w->vain_backjumps = 0;
  }
  return w->vain_backjumps++ < MOST_BACKJUMPS;
}

static bool go_by_leg(walker *w, gw_route_destination destination) {
  return take_leg(w, find_leg(w, w->trial.arcs.count, destination));
}

/* Where ways are long and enablers many, it is quicker to open a guard close by than to go to one
 * that is open. So a long errand is weighed against such a leg. */
static bool run_errand(walker *w) {
  if (!w->legs.errands) return false;
  gw_moves errand = find_leg(w, w->trial.arcs.count, GW_TO_ERRAND);
  if (errand.count <= w->usual_leg) return take_leg(w, errand);
  gw_arena arena = {0};
  errand.items = gw_copy(&arena, errand.items, errand.count * sizeof(gw_move));
  gw_moves leg = find_leg(w, w->trial.arcs.count, GW_TO_GUARDED_GAIN);
  w->usual_leg = leg.count ? (3 * w->usual_leg + leg.count) / 4 : errand.count;
  bool moved = take_leg(w, leg.count && leg.count < errand.count ? leg : errand);
  gw_arena_free(&arena);
  return moved;
}

static bool go_to_guarded_edge(walker *w) {
  /* The tour tests only the guards that it passes. */
  if (w->problem->effort->machine.costly_work > MOST_COSTLY_WORK)
    w->seeks_guards = w->legs.router.takes_short_cuts = false;
  if (!w->seeks_guards) return false;
  if (run_errand(w) || go_by_leg(w, GW_TO_GUARDED_GAIN)) return true;
  w->seeks_guards = false;
  if (w->guide.tour.strayed) lay_tour(w, SURCHARGE);
  return false;
}

/* A walk that finds itself in a trap goes back to before it entered, if it now knows better, and
 * returns true. Otherwise it makes its home there, as it does in each new component. */
static bool back_out(walker *w) {
  gw_trial *trial = &w->trial;
  gw_space *space = w->problem->space;
  uint32_t component = space->effort->subgraph->component[gw_space_node(space, trial->node).vertex];
  if (!w->legs.traps || (component == w->home_component && !is_trap(w, trial->node))) return false;
  if (component == w->home_component) {
    gw_arcs since = {trial->arcs.items + w->home_at, trial->arcs.count - w->home_at, 0};
    uint32_t home = gw_node_before(w->problem, trial->arcs, w->home_at);
    uint32_t entry = gw_learn_trap(w->legs.traps, space, home, since);
    if (entry != GW_NONE && may_go_back(w)) {
      go_back(w, w->home_at + entry);
      return true;
    }
    look_for_guards(w);
  }
  w->home_component = component;
  w->home_at = trial->arcs.count;
  gw_traps_set_home(w->legs.traps, gw_router_enter(&w->legs.router, trial->node));
  return false;
}

static bool enter_trap(walker *w) {
  if (!w->legs.has_shunned_trap) return false;
  if (gw_spent(w->problem->effort, w->limit) && w->trial.gains.count) {
    w->trial.ending = GW_CUT_SHORT; /* With more work, it may find a way to do without. */
    return true;
  }
  gw_legs_forget_failures(&w->legs);
  w->legs.may_enter_traps = true;
  bool moved = go_by_leg(w, GW_TO_GAIN);
  w->legs.may_enter_traps = w->legs.has_shunned_trap = false;
  return moved;
}

/* What could not be reached from here may be from a fresh start. */
static bool start_afresh(walker *w) {
  const gw_problem *problem = w->problem;
  gw_arc reset = gw_space_reset(problem->space);
  if (!gw_passable(reset)) return false;
  gw_leg_request request = {.node = reset.to,
                            .length = gw_length_after(problem, problem->space, 0, reset),
                            .destination = GW_TO_GAIN,
                            .limit = w->limit};
  gw_moves leg = gw_leg_find(&w->legs, &request);
  gw_move move = gw_space_move(problem->space, reset);
  return leg.count && take_leg(w, (gw_moves){&move, 1, 0}) && take_leg(w, leg);
}

/* From an earlier position, where the walk's home may have been another. */
static gw_moves find_earlier_leg(walker *w, uint32_t position) {
  gw_traps *traps = w->legs.traps;
  w->legs.traps = NULL;
  gw_moves leg = find_leg(w, position, GW_TO_GAIN);
  w->legs.traps = traps;
  return leg;
}

/* The last position from which something that is still wanted can be reached, or GW_NONE. */
static uint32_t point_of_no_return(walker *w) {
  uint32_t lost = w->trial.arcs.count, kept = 0;
  if (!lost || !find_earlier_leg(w, 0).count) return GW_NONE;
  for (uint32_t back = 1; lost - kept > 1; back *= 2) {
    uint32_t half = (lost - kept) / 2, position = lost - (back < half ? back : half);
    *(find_earlier_leg(w, position).count ? &kept : &lost) = position;
    if (back > half) back = half;
  }
  return kept;
}

/* Goes back to there, puts off the move that it made next, and goes for what it missed. */
static bool backjump(walker *w) {
  gw_trial *trial = &w->trial;
  if (w->problem->lower_bound == UINT64_MAX || !may_go_back(w)) return false;
  uint32_t position = point_of_no_return(w);
  if (position == GW_NONE) return false;
  w->legs.router.notes[trial->arcs.items[position].element].is_deferred = true;
  gw_moves leg = find_earlier_leg(w, position);
  if (!leg.count) return false;
  go_back(w, position);
  return take_leg(w, leg);
}

static bool try_everything(walker *w) {
  bool resets = gw_space_may_reset(w->problem->space);
  gw_legs_forget_failures(&w->legs);
  w->legs.care = GW_THOROUGH;
  bool moved = resets ? start_afresh(w) : go_by_leg(w, GW_TO_GAIN);
  w->legs.care = GW_CAREFUL;
  if (!moved && w->legs.exhausted && (resets || !w->trial.arcs.count)) w->problem->exhausted = true;
  return moved;
}

/* An edge that could not be reached earlier may have been in another's way, or too hard from there.
 */
static bool try_again(walker *w) {
  if (!w->legs.failures.count || w->trial.progress.wanted >= w->wanted_at_retry) return false;
  w->wanted_at_retry = w->trial.progress.wanted;
  gw_legs_forget_failures(&w->legs);
  return go_by_leg(w, GW_TO_GAIN);
}

static bool go_on(walker *w) {
  if (back_out(w) || go_to_guarded_edge(w) || follow_tour(w) || lay_tour_if_due(w) ||
      go_by_leg(w, GW_TO_GAIN) || try_again(w) || back_out(w) || enter_trap(w) || start_afresh(w) ||
      take_leg(w, gw_pursue_item(w->legs.arena, &w->trial)))
    return true;
  if (!w->options.backjumps || gw_spent(w->problem->effort, w->limit)) return false;
  return (!gw_space_may_reset(w->problem->space) && backjump(w)) || try_everything(w);
}

static void raise_lower_bound(gw_problem *problem, const gw_guide *from_root) {
  if (from_root->is_hopeless) problem->lower_bound = UINT64_MAX;
  if (from_root->is_bound && from_root->tour.least_cost > problem->lower_bound)
    problem->lower_bound = from_root->tour.least_cost;
}

static bool has_given_up(const walker *w) {
  return gw_task_cancelled() || (w->options.most_work && gw_spent(w->problem->effort, w->limit));
}

static void walk(walker *w) {
  gw_problem *problem = w->problem;
  gw_trial *trial = &w->trial;
  const gw_arena *heap = problem->effort->machine.heap;
  size_t heap_at_first = heap->used;
  for (uint32_t i = 0; i < w->options.kept; i++) gw_trial_add(trial, problem->best.arcs.items[i]);
  lay_tour(w, 0);
  if (!w->options.kept) raise_lower_bound(problem, &w->guide);
  look_for_guards(w);
  while (trial->ending == GW_STUCK && !has_given_up(w) && go_on(w)) {
    gw_task_stage("planning", problem->progress.wanted - trial->progress.wanted,
                  problem->progress.wanted);
    bool at_gain =
        trial->gains.count && trial->gains.items[trial->gains.count - 1] + 1 == trial->arcs.count;
    bool is_over = trial->arcs.count >= MOST_MOVES ||
                   heap->used - heap_at_first > MOST_HEAP_BYTES ||
                   (w->guide.tour.strayed && gw_spent(problem->effort, w->limit));
    if (at_gain && is_over && trial->ending == GW_STUCK) trial->ending = GW_CUT_SHORT;
  }
  /* A part of a walk has yet to meet what an earlier trial was stuck at. */
  if (trial->ending != GW_CUT_SHORT || !problem->best.arcs.count ||
      trial->progress.wanted < problem->best.missed)
    gw_trial_offer(trial, false);
}

uint32_t gw_greedy_trial(gw_problem *problem, gw_greedy_options options) {
  gw_arena arena = {0};
  uint64_t began = problem->effort->machine.work, size = problem->space->graph->element_count;
  uint64_t each = WORK_PER_PAIR * size > WORK_PER_ELEMENT ? WORK_PER_PAIR * size : WORK_PER_ELEMENT;
  walker w = {.problem = problem,
              .options = options,
              .trial = gw_trial_new(problem),
              .guide = {.problem = problem},
              .limit = began + (options.most_work ? options.most_work : LEAST_WORK + each * size),
              .usual_leg = USUAL_LEG,
              .home_component = GW_NONE,
              .wanted_at_retry = UINT32_MAX,
              .fewest_missed = UINT32_MAX};
  w.legs = gw_legs_new(&arena, problem, &w.trial.progress, &w.guide);
  w.legs.router.takes_short_cuts = options.takes_short_cuts;
  if (options.is_noisy) w.legs.router.salt = gw_random_next(options.random);
  w.legs.router.random = options.random;
  w.legs.care = options.backjumps ? GW_CAREFUL : GW_HASTY;
  bool has_data = problem->space->columns.count && problem->request->ambition != GW_ANY_GAIN;
  if (has_data && options.takes_short_cuts) w.legs.errands = gw_errands_new(&arena, &w.legs.router);
  if (has_data) w.legs.traps = gw_traps_new(&arena, &w.legs.router);
  walk(&w);
  problem->trial_work = problem->effort->machine.work - began;
  uint32_t moves = w.trial.ending == GW_FINISHED ? w.trial.arcs.count : 0;
  gw_legs_free(&w.legs);
  gw_guide_free(&w.guide);
  gw_trial_free(&w.trial);
  gw_arena_free(&arena);
  return moves;
}
