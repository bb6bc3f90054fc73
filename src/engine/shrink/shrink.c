/* Which candidate comes next, and what each rerun teaches. */
#include "engine/shrink/state.h"

enum {
  BRIDGE_WORK = 4 * GW_WORK_GLANCE,
  /* Most causes are recent and short reruns are cheap, so the kept moves start few and multiply. */
  FIRST_REACH = 16,
  REACH_GROWTH = 4,
  /* A failure that needs this many moves may need many more, so the next is looked for nearby. */
  DENSE_ROUND = 4,
  SPARSE = 8, /* Moves for each needed one. */
};

static uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }

static void start_over(gw_shrink *shrink, gw_course shortest) {
  gw_course_adopt(shrink, shortest);
  shrink->stage = GW_HALVING;
  shrink->moves_at_start = gw_shrink_moves(shrink);
  shrink->halving = (gw_halving){.enough = gw_shrink_moves(shrink)};
  shrink->cycling = (gw_cycling){.laps = 1};
}

gw_shrink *gw_shrink_new(gw_arena *arena, const gw_walk *walk, gw_trace failed) {
  gw_shrink *shrink = GW_NEW(arena, gw_shrink, 1);
  *shrink = (gw_shrink){.arena = arena, .walk = walk, .failed = failed, .text = {.arena = arena}};
  gw_batches_index(shrink);
  gw_course whole = {GW_NEW(arena, gw_course_step, failed.steps.count), failed.steps.count, 0};
  for (uint32_t i = 0; i < whole.count; i++)
    whole.items[i] = (gw_course_step){failed.steps.items[i], i + 1, shrink->batch_after[i + 1]};
  start_over(shrink, whole);
  return shrink;
}

gw_trace gw_shrink_direct_way(gw_shrink *shrink) {
  gw_course way = {0};
  uint32_t detour_moves = 0;
  if (gw_shrink_moves(shrink))
    way = gw_shortcut(shrink, 0, gw_shrink_moves(shrink), GW_WORK_SLICE, shrink->arena,
                      &detour_moves);
  return gw_course_trace(shrink, way.count ? way : shrink->shortest);
}

/* How many of the last moves the next candidate keeps: from `least` up to `enough`. */
static uint32_t moves_to_keep(const gw_shrink *shrink) {
  const gw_halving *at = &shrink->halving;
  if (at->round == 0 && at->least == 0) return 0;
  uint32_t half = at->least + (at->enough - at->least) / 2;
  if (at->round >= DENSE_ROUND)
    return at->least ? half : at->enough - smaller(at->stride, at->enough - half);
  /* Perhaps all that is needed has been found. A vertex often fails for the edge that led there. */
  uint32_t ending = gw_step_after(shrink, gw_shrink_moves(shrink)) == shrink->shortest.count;
  if (at->least <= ending && ending < at->enough) return ending;
  uint64_t reach = (uint64_t)at->least * REACH_GROWTH + FIRST_REACH;
  return reach < half ? (uint32_t)reach : half;
}

/* On a large model, shortcuts in a long walk are rough. If few moves were needed and many are left,
 * halving once more does better, now that the walk is short. */
static void end_halving(gw_shrink *shrink) {
  uint32_t moves = gw_shrink_moves(shrink);
  if (moves > GW_SHRINK_THOROUGH_MOVES && moves / SPARSE > shrink->halving.round &&
      moves <= shrink->moves_at_start / 2)
    start_over(shrink, shrink->shortest);
  else
    shrink->stage = GW_REROUTING;
}

static void end_round(gw_shrink *shrink) {
  gw_halving *at = &shrink->halving;
  if (at->enough == 0) {
    end_halving(shrink);
    return;
  }
  uint32_t left = at->enough - 1;
  *at = (gw_halving){.round = at->round + 1,
                     .settled = gw_shrink_moves(shrink) - left,
                     .enough = left,
                     .stride = at->round < DENSE_ROUND ? 1 + left / DENSE_ROUND : at->stride};
}

static void learn_by_halving(gw_halving *at, uint32_t kept, bool reproduced) {
  /* Only the first miss of a round says that the stride is too long, and only hits before it that
   * it is too short. */
  if (at->least == 0)
    at->stride = reproduced ? smaller(2 * at->stride, kept + 1) : (at->stride + 1) / 2;
  if (reproduced)
    at->enough = kept + at->detour_moves;
  else
    at->least = kept + 1;
}

/* Moves on from the current candidate, while `shortest` is still the walk that it was made from. */
static void learn(gw_shrink *shrink, bool reproduced) {
  if (shrink->stage == GW_HALVING)
    learn_by_halving(&shrink->halving, moves_to_keep(shrink), reproduced);
  else if (shrink->stage == GW_REROUTING)
    shrink->stage = GW_DROPPING_CYCLES;
  else
    gw_cycles_learn(&shrink->cycling, reproduced);
}

/* Each stage gives a candidate, or moves on and gives an empty course. */
static gw_course halve(gw_shrink *shrink, gw_arena *scratch) {
  gw_halving *at = &shrink->halving;
  /* Only damaged state can say that more moves are left than there are. */
  at->enough =
      smaller(at->enough, gw_shrink_moves(shrink) - smaller(at->settled, gw_shrink_moves(shrink)));
  if (at->least >= at->enough) {
    end_round(shrink);
    return (gw_course){0};
  }
  uint32_t kept = moves_to_keep(shrink);
  uint64_t work = at->round == 0 && kept == 0 ? GW_WORK_SLICE : BRIDGE_WORK;
  gw_course course =
      gw_shortcut(shrink, at->settled, gw_shrink_moves(shrink) - kept,
                  shrink->work < GW_PROPOSAL_WORK / 2 ? work : 0, scratch, &at->detour_moves);
  if (course.count && gw_course_is_untried(shrink, course)) return course;
  /* Without a shortcut the candidate is the shortest walk itself, which is known to fail. */
  learn(shrink, course.count == 0);
  return (gw_course){0};
}

static gw_course reroute(gw_shrink *shrink, gw_arena *scratch) {
  gw_course course =
      gw_shrink_moves(shrink) ? gw_rerouted(shrink, GW_WORK_SLICE, scratch) : (gw_course){0};
  if (course.count && gw_course_is_untried(shrink, course)) return course;
  learn(shrink, false);
  return (gw_course){0};
}

bool gw_shrink_propose(gw_shrink *shrink, gw_trace *candidate) {
  static gw_course (*const stages[])(gw_shrink *, gw_arena *) = {
      [GW_HALVING] = halve, [GW_REROUTING] = reroute, [GW_DROPPING_CYCLES] = gw_cycles_propose};
  gw_arena scratch = {0};
  shrink->work = 0;
  while (!shrink->candidate.count && shrink->stage != GW_SHRUNK) {
    if (gw_shrink_is_out_of_work(shrink)) {
      shrink->stage = GW_SHRUNK;
      shrink->doubtful = true;
      break;
    }
    gw_arena_reset(&scratch);
    uint64_t before = shrink->work;
    gw_course next = stages[shrink->stage](shrink, &scratch);
    gw_task_work(shrink->work - before);
    for (uint32_t i = 0; i < next.count; i++)
      GW_PUSH(shrink->arena, &shrink->candidate, next.items[i]);
  }
  gw_arena_free(&scratch);
  *candidate = gw_course_trace(shrink, shrink->candidate);
  return candidate->steps.count > 0;
}

/* Another defect on a way that search chose says nothing of this failure, and search can go around
 * it. Returns whether it now will. */
static bool shun(gw_shrink *shrink, gw_course course, uint64_t index) {
  if (shrink->stage != GW_HALVING || index >= course.count ||
      index <= shrink->stops.items[shrink->halving.settled])
    return false;
  index -= shrink->walk->graph->elements[course.items[index - 1].element].kind == GW_EDGE;
  if (course.items[index].origin) return false;
  uint32_t move = course.items[index].element;
  GW_EACH (known, shrink->shunned)
    if (known == move) return false;
  GW_PUSH(shrink->arena, &shrink->shunned, move);
  return true;
}

void gw_shrink_judge(gw_shrink *shrink, gw_rerun rerun, uint64_t steps) {
  gw_course course = shrink->candidate;
  if (!course.count) return;
  shrink->candidate = (gw_course){0};
  shrink->reruns++;
  shrink->doubtful |= rerun == GW_RERUN_SKIPPED;
  bool failed = rerun == GW_RERUN_FAILED || rerun == GW_RERUN_FAILED_OTHERWISE;
  bool at_the_element = failed && steps > 0 && steps <= course.count &&
                        course.items[steps - 1].element == course.items[course.count - 1].element;
  bool reproduced = at_the_element && rerun == GW_RERUN_FAILED;
  if (reproduced && steps < course.count) {
    start_over(shrink, (gw_course){course.items, (uint32_t)steps, 0});
  } else if (reproduced) {
    learn(shrink, true);
    gw_course_adopt(shrink, course);
  } else {
    GW_PUSH(shrink->arena, &shrink->cleared, gw_course_hash(shrink, course));
    /* No way leads around the last step. */
    bool on_the_way = rerun == GW_RERUN_STUCK || (failed && steps < course.count);
    if (!on_the_way || !shun(shrink, course, steps - failed)) learn(shrink, false);
  }
}

gw_shrunk gw_shrink_result(const gw_shrink *shrink) {
  return (gw_shrunk){.shortest = gw_course_trace(shrink, shrink->shortest),
                     .reruns = shrink->reruns,
                     .minimal = shrink->stage == GW_SHRUNK && !shrink->doubtful};
}
