#include "engine/plan/contest.h"

#include "graphwalker/random.h"

enum {
  MOST_TRIALS_TO_SHORTEN = 48,
  MOST_TRIALS = 600,
  WORK_TO_SHORTEN = 2 * GW_WORK_GLANCE,
  WORK_TO_BEGIN = GW_WORK_SLICE / 2,
  WORK_TO_FINISH = 3 * GW_WORK_UTMOST,
  PLAIN_ROUNDS = 3, /* They differ from the first trial only by what has been learnt. */
  FAR_PERCENT = 20, /* A walk this far above the lower bound is worth a few trials at any size. */
  MOST_URGENT = 32,
  MOST_LESSONS = 8, /* Trials in a row that only find more gates. */
};

/* A guard on a variable that only moves one way may close for good. */
static bool *one_way_guards(const gw_contest *c) {
  const gw_space *space = c->trial.space;
  const gw_graph *graph = space->graph;
  bool *found = GW_NEW(c->arena, bool, graph->element_count);
  for (uint32_t i = 0; i < graph->element_count && space->columns.count; i++) {
    if (!graph->elements[i].guard || !gw_gains(c->trial.progress, i)) continue;
    GW_EACH (slot, gw_script_describe(graph->elements[i].guard)->reads)
      found[i] |= !space->effort->constant[slot] && gw_slot_describe(graph->program, slot)->one_way;
  }
  return found;
}

static bool is_better(const gw_trial *trial, const gw_trial *best) {
  if (!trial->moves.count || !best->moves.count) return trial->moves.count > 0;
  if (trial->out_of_work) return false; /* It has yet to meet what the best one was stuck at. */
  if (trial->ending != best->ending) return trial->ending > best->ending;
  return trial->missed != best->missed ? trial->missed < best->missed : trial->cost < best->cost;
}

/* What one trial spoils, the next goes for first (Joslin and Clements, 1999). */
static void make_urgent(gw_contest *c, gw_indexes spoiled) {
  gw_indexes urgent = {0}, before = c->trial.urgent;
  for (uint32_t i = 0; i < spoiled.count + before.count && urgent.count < MOST_URGENT; i++) {
    uint32_t edge = i < spoiled.count ? spoiled.items[i] : before.items[i - spoiled.count];
    bool listed = false;
    GW_EACH (earlier, urgent) listed |= earlier == edge;
    if (!listed) GW_PUSH(c->arena, &urgent, edge);
  }
  c->trial.urgent = urgent;
}

static void note_gates(gw_contest *c, gw_indexes barred) {
  GW_EACH (edge, barred) {
    if (!c->is_gate[edge]) GW_PUSH(c->arena, &c->trial.gates, edge);
    c->is_gate[edge] = true;
  }
}

static void keep(gw_contest *c, gw_trial trial) {
  gw_arcs moves = trial.moves;
  c->best = (gw_trial){
      .moves = {gw_copy(c->arena, moves.items, moves.count * sizeof(gw_arc)), moves.count, 0},
      .ending = trial.ending,
      .missed = trial.missed,
      .cost = trial.cost};
  GW_EACH (edge, trial.missed_edges) GW_PUSH(c->arena, &c->best.missed_edges, edge);
}

static void run(gw_contest *c, const gw_trial_request *request) {
  gw_arena arena = {0};
  const gw_effort *effort = request->space->effort;
  uint64_t before = effort->machine.work;
  gw_trial trial = gw_trial_run(&arena, request);
  c->work_of_last = effort->machine.work - before;
  GW_EACH (edge, trial.missed_edges)
    c->perishable[edge] |= !request->hasty && !request->opening.count;
  if (!request->opening.count) make_urgent(c, trial.spoiled_guards);
  note_gates(c, trial.barred);
  if (trial.least_cost > c->least_cost) c->least_cost = trial.least_cost;
  if (is_better(&trial, &c->best)) keep(c, trial);
  gw_arena_free(&arena);
}

void gw_contest_run(gw_contest *c) {
  if (!c->perishable) {
    c->trial.perishable = c->perishable = one_way_guards(c);
    c->is_gate = GW_NEW(c->arena, bool, c->trial.space->graph->element_count);
  }
  for (uint32_t round = 0; round < MOST_LESSONS; round++) {
    gw_trial_request request = c->trial;
    run(c, &request);
    if (c->best.moves.count || c->trial.gates.count == request.gates.count) return;
  }
}

static bool is_within(const gw_contest *c, uint32_t percent) {
  return c->best.cost <= c->least_cost + c->least_cost / 100 * percent;
}

bool gw_contest_is_won(const gw_contest *c) {
  if (c->best.ending != GW_FINISHED) return c->best.ending == GW_CUT_SHORT;
  return is_within(c, c->slack_percent);
}

/* Keeps the best walk up to some way before its end, which may have been a trap that only the data
 * makes, and goes from there for something that it missed. */
static void branch_off(const gw_contest *c, gw_trial_request *request) {
  uint32_t count = c->best.moves.count, scales = 1;
  while (count >> scales) scales++;
  uint32_t reach = UINT32_C(2) << gw_random_below(request->random, scales);
  uint32_t dropped = 1 + gw_random_below(request->random, reach < count ? reach : count);
  request->opening = (gw_arcs){c->best.moves.items, count - dropped, 0};
  gw_indexes missed = c->best.missed_edges;
  if (missed.count)
    request->urgent =
        (gw_indexes){missed.items + gw_random_below(request->random, missed.count), 1, 0};
}

/* Trials vary the seed, the price of closed edges and whether there is a tour to follow. */
static void run_round(gw_contest *c, uint32_t round, uint64_t work, bool hasty) {
  static const uint8_t surcharges[] = {2, 0, 8};
  gw_trial_request request = c->trial;
  if (!request.random) request.random = &c->random;
  request.work = work;
  request.hasty = hasty;
  request.rescues_at_any_cost = round % 4 == 1 || round % 4 == 2;
  request.closed_surcharge = surcharges[round % GW_COUNT(surcharges)];
  if (!c->best.moves.count) request.guided = round % 2;
  if (c->best.moves.count && round >= PLAIN_ROUNDS) {
    request.guided = round % 5 != 0;
    request.guards_first = round % 3 != 0;
    if (round % 2) branch_off(c, &request);
  }
  run(c, &request);
}

/* Most of the work of a stuck trial can go into guards that will not open, so hasty trials get as
 * much work as thorough ones do. */
static void try_to_finish(gw_contest *c, uint64_t work) {
  uint64_t budget = c->best.moves.count ? WORK_TO_FINISH : WORK_TO_BEGIN, thorough = 0, hasty = 0;
  for (uint32_t round = 0; round < MOST_TRIALS && c->best.ending == GW_STUCK; round++) {
    if (thorough + hasty > budget && (round >= PLAIN_ROUNDS || !c->best.moves.count)) return;
    bool hastens = round >= PLAIN_ROUNDS && hasty < thorough;
    run_round(c, round, work, hastens);
    *(hastens ? &hasty : &thorough) += c->work_of_last;
  }
}

static void try_to_shorten(gw_contest *c, uint64_t work) {
  uint64_t spent = 0;
  for (uint32_t round = 0; round < MOST_TRIALS_TO_SHORTEN && !gw_contest_is_won(c); round++) {
    bool is_far = round < PLAIN_ROUNDS && c->least_cost && !is_within(c, FAR_PERCENT);
    if (spent + c->work_of_last / 2 > (is_far ? GW_WORK_SLICE : WORK_TO_SHORTEN)) return;
    run_round(c, round, work, round >= PLAIN_ROUNDS);
    spent += c->work_of_last;
  }
}

void gw_contest_improve(gw_contest *c) {
  uint64_t work = c->trial.work + c->work_of_last;
  try_to_finish(c, work);
  if (c->best.ending == GW_FINISHED) try_to_shorten(c, work);
}
