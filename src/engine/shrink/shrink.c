/* Which candidate comes next, and what each rerun teaches. */
#include "engine/search/effort.h"
#include "engine/shrink/state.h"

enum {
  PROPOSAL_WORK = 5 * GW_WORK_UTMOST, /* Search may use the first half. */
  BRIDGE_WORK = 4 * GW_WORK_GLANCE,
  /* Most causes are recent and short reruns are cheap, so the kept moves start few and multiply. */
  FIRST_REACH = 16,
  REACH_GROWTH = 4,
  /* A failure that needs this many moves may need many more, so the next is looked for nearby. */
  DENSE_ROUND = 4,
  SPARSE = 8, /* Moves for each needed one. */
};

static uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }

static uint32_t move_count(const gw_shrink *shrink) {
  return shrink->stops.count ? shrink->stops.count - 1 : 0;
}

static void start_over(gw_shrink *shrink, gw_course shortest) {
  gw_course_adopt(shrink, shortest);
  shrink->stage = GW_HALVING;
  shrink->moves_at_start = move_count(shrink);
  shrink->halving = (gw_halving){.enough = move_count(shrink)};
  shrink->cycling = (gw_cycling){.laps = 1};
}

gw_shrink *gw_shrink_new(gw_arena *arena, const gw_walk *walk, gw_trace failed) {
  gw_shrink *shrink = GW_NEW(arena, gw_shrink, 1);
  *shrink = (gw_shrink){.arena = arena, .walk = walk, .failed = failed};
  gw_course_index_calls(shrink);
  gw_course whole = {GW_NEW(arena, gw_course_step, failed.steps.count), failed.steps.count, 0};
  for (uint32_t i = 0; i < whole.count; i++)
    whole.items[i] = (gw_course_step){failed.steps.items[i], i + 1};
  start_over(shrink, whole);
  return shrink;
}

gw_trace gw_shrink_direct_way(gw_shrink *shrink) {
  gw_course way = {0};
  uint32_t detour_moves = 0;
  if (move_count(shrink))
    way = gw_shortcut(shrink, 0, move_count(shrink), GW_WORK_SLICE, shrink->arena, &detour_moves);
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
  uint32_t ending = gw_step_after(shrink, move_count(shrink)) == shrink->shortest.count;
  if (at->least <= ending && ending < at->enough) return ending;
  uint64_t reach = (uint64_t)at->least * REACH_GROWTH + FIRST_REACH;
  return reach < half ? (uint32_t)reach : half;
}

/* On a large model, shortcuts in a long walk are rough. If few moves were needed and many are left,
 * halving once more does better, now that the walk is short. */
static void end_halving(gw_shrink *shrink) {
  uint32_t moves = move_count(shrink);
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
                     .settled = move_count(shrink) - left,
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

static void learn_of_cycle(gw_cycling *at, bool reproduced) {
  at->shortened |= reproduced;
  if (reproduced)
    at->doublings += at->doublings < GW_MOST_DOUBLINGS;
  else if (at->doublings)
    at->doublings--;
  else
    at->stop++;
}

/* Moves on from the current candidate, while `shortest` is still the walk that it was made from. */
static void learn(gw_shrink *shrink, bool reproduced) {
  if (shrink->stage == GW_HALVING)
    learn_by_halving(&shrink->halving, moves_to_keep(shrink), reproduced);
  else if (shrink->stage == GW_REROUTING)
    shrink->stage = GW_DROPPING_CYCLES;
  else
    learn_of_cycle(&shrink->cycling, reproduced);
}

/* A beginning of the shortest walk has passed whenever that walk was run. The first candidate is
 * tried all the same, in case the system has broken since. */
static bool is_untried(const gw_shrink *shrink, gw_course course) {
  uint64_t hash = gw_course_hash(shrink, course);
  for (uint32_t i = 0; i < shrink->cleared.count; i++)
    if (shrink->cleared.items[i] == hash) return false;
  return !shrink->reruns ||
         hash != gw_course_hash(shrink, (gw_course){shrink->shortest.items, course.count, 0});
}

/* Each stage gives a candidate, or moves on and gives an empty course. */
static gw_course halve(gw_shrink *shrink, gw_arena *scratch) {
  gw_halving *at = &shrink->halving;
  /* Only damaged state can say that more moves are left than there are. */
  at->enough = smaller(at->enough, move_count(shrink) - smaller(at->settled, move_count(shrink)));
  if (at->least >= at->enough) {
    end_round(shrink);
    return (gw_course){0};
  }
  uint32_t kept = moves_to_keep(shrink);
  uint64_t work = at->round == 0 && kept == 0 ? GW_WORK_SLICE : BRIDGE_WORK;
  gw_course course =
      gw_shortcut(shrink, at->settled, move_count(shrink) - kept,
                  shrink->work < PROPOSAL_WORK / 2 ? work : 0, scratch, &at->detour_moves);
  if (course.count && is_untried(shrink, course)) return course;
  /* Without a shortcut the candidate is the shortest walk itself, which is known to fail. */
  learn(shrink, course.count == 0);
  return (gw_course){0};
}

static gw_course reroute(gw_shrink *shrink, gw_arena *scratch) {
  gw_course course =
      move_count(shrink) ? gw_rerouted(shrink, GW_WORK_SLICE, scratch) : (gw_course){0};
  if (course.count && is_untried(shrink, course)) return course;
  learn(shrink, false);
  return (gw_course){0};
}

static void end_pass(gw_shrink *shrink) {
  const gw_cycling *at = &shrink->cycling;
  uint32_t most_laps = move_count(shrink) > GW_SHRINK_THOROUGH_MOVES ? 2 : move_count(shrink);
  if (!at->shortened && at->laps >= most_laps) shrink->stage = GW_SHRUNK;
  shrink->cycling = (gw_cycling){.laps = at->shortened ? 1 : at->laps + 1};
}

static gw_course drop_cycle(gw_shrink *shrink, gw_arena *scratch) {
  const gw_cycling *at = &shrink->cycling;
  if (at->stop >= shrink->stops.count) {
    end_pass(shrink);
    return (gw_course){0};
  }
  uint32_t end = at->stop;
  for (uint64_t laps = (uint64_t)at->laps << at->doublings; laps && end != GW_NONE; laps--)
    end = shrink->returns[end];
  if (end != GW_NONE) {
    gw_course course = gw_without_cycle(shrink, at->stop, end, scratch);
    if (course.count && is_untried(shrink, course)) return course;
  }
  learn(shrink, false);
  return (gw_course){0};
}

bool gw_shrink_propose(gw_shrink *shrink, gw_trace *candidate) {
  static gw_course (*const stages[])(gw_shrink *, gw_arena *) = {
      [GW_HALVING] = halve, [GW_REROUTING] = reroute, [GW_DROPPING_CYCLES] = drop_cycle};
  gw_arena scratch = {0};
  shrink->work = 0;
  while (!shrink->candidate.count && shrink->stage != GW_SHRUNK) {
    if (shrink->work > PROPOSAL_WORK) {
      shrink->stage = GW_SHRUNK;
      shrink->doubtful = true;
      break;
    }
    gw_arena_reset(&scratch);
    gw_course next = stages[shrink->stage](shrink, &scratch);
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
  bool reproduced = rerun == GW_RERUN_FAILED && steps > 0 && steps <= course.count &&
                    course.items[steps - 1].element == course.items[course.count - 1].element;
  if (reproduced && steps < course.count) {
    start_over(shrink, (gw_course){course.items, (uint32_t)steps, 0});
  } else if (reproduced) {
    learn(shrink, true);
    gw_course_adopt(shrink, course);
  } else {
    GW_PUSH(shrink->arena, &shrink->cleared, gw_course_hash(shrink, course));
    bool went_wrong = rerun == GW_RERUN_FAILED || rerun == GW_RERUN_STUCK;
    if (!went_wrong || !shun(shrink, course, steps - (rerun == GW_RERUN_FAILED)))
      learn(shrink, false);
  }
}

gw_shrunk gw_shrink_result(const gw_shrink *shrink) {
  return (gw_shrunk){.shortest = gw_course_trace(shrink, shrink->shortest),
                     .reruns = shrink->reruns,
                     .minimal = shrink->stage == GW_SHRUNK && !shrink->doubtful};
}
