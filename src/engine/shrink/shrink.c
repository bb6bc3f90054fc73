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

static void start_over(gw_shrink *shrink, gw_shrink_path shortest) {
  gw_shrink_adopt(shrink, shortest);
  shrink->stage = GW_BISECTING;
  shrink->moves_at_start = gw_shrink_moves(shrink);
  shrink->bisection = (gw_bisection){.enough = gw_shrink_moves(shrink)};
  shrink->cycle = (gw_cycle_cursor){.laps = 1};
  shrink->merge = (gw_merge_cursor){0};
  shrink->simplify = (gw_simplify_cursor){0};
}

gw_shrink *gw_shrink_new(gw_arena *arena, const gw_walk *walk, gw_trace failed) {
  gw_shrink *shrink = GW_NEW(arena, gw_shrink, 1);
  *shrink = (gw_shrink){.arena = arena, .walk = walk, .failed = failed, .text = {.arena = arena}};
  gw_batches_index(shrink);
  gw_shrink_path whole = {GW_NEW(arena, gw_shrink_step, failed.steps.count), failed.steps.count, 0};
  for (uint32_t i = 0; i < whole.count; i++)
    whole.items[i] = (gw_shrink_step){
        failed.steps.items[i], i + 1, shrink->batch_after[i + 1],
        gw_shrink_parse_arguments(shrink, failed.steps.items[i], gw_trace_arguments(failed, i))};
  start_over(shrink, whole);
  return shrink;
}

gw_trace gw_shrink_direct_way(gw_shrink *shrink) {
  gw_shrink_path way = {0};
  uint32_t detour_moves = 0;
  if (gw_shrink_moves(shrink))
    way = gw_shrink_shortcut(shrink, 0, gw_shrink_moves(shrink), GW_WORK_SLICE, shrink->arena,
                             &detour_moves);
  return gw_shrink_trace(shrink, way.count ? way : shrink->shortest);
}

/* How many of the last moves the next candidate keeps: from `least` up to `enough`. */
static uint32_t moves_to_keep(const gw_shrink *shrink) {
  const gw_bisection *at = &shrink->bisection;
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
 * bisection once more does better, now that the walk is short. */
static void end_bisection(gw_shrink *shrink) {
  uint32_t moves = gw_shrink_moves(shrink);
  if (moves > GW_SHRINK_THOROUGH_MOVES && moves / SPARSE > shrink->bisection.round &&
      moves <= shrink->moves_at_start / 2)
    start_over(shrink, shrink->shortest);
  else
    shrink->stage = GW_REROUTING;
}

static void end_round(gw_shrink *shrink) {
  gw_bisection *at = &shrink->bisection;
  if (at->enough == 0) {
    end_bisection(shrink);
    return;
  }
  uint32_t left = at->enough - 1;
  *at = (gw_bisection){.round = at->round + 1,
                       .settled = gw_shrink_moves(shrink) - left,
                       .enough = left,
                       .stride = at->round < DENSE_ROUND ? 1 + left / DENSE_ROUND : at->stride};
}

static void learn_by_bisection(gw_bisection *at, uint32_t kept, bool reproduced) {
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
  if (shrink->stage == GW_BISECTING)
    learn_by_bisection(&shrink->bisection, moves_to_keep(shrink), reproduced);
  else if (shrink->stage == GW_REROUTING)
    shrink->stage = gw_has_arguments(shrink, shrink->shortest) ? GW_MERGING : GW_DROPPING_CYCLES;
  else if (shrink->stage == GW_MERGING)
    gw_merges_learn(&shrink->merge, reproduced);
  else if (shrink->stage == GW_SIMPLIFYING)
    gw_simplify_learn(&shrink->simplify, reproduced);
  else
    gw_cycles_learn(&shrink->cycle, reproduced);
}

/* Each stage gives a candidate, or moves on and gives an empty path. */
static gw_shrink_path bisect(gw_shrink *shrink, gw_arena *scratch) {
  gw_bisection *at = &shrink->bisection;
  if (at->least >= at->enough) {
    end_round(shrink);
    return (gw_shrink_path){0};
  }
  uint32_t kept = moves_to_keep(shrink);
  uint64_t work = at->round == 0 && kept == 0 ? GW_WORK_SLICE : BRIDGE_WORK;
  gw_shrink_path path = gw_shrink_shortcut(shrink, at->settled, gw_shrink_moves(shrink) - kept,
                                           shrink->work < GW_PROPOSAL_WORK / 2 ? work : 0, scratch,
                                           &at->detour_moves);
  if (path.count && gw_shrink_is_untried(shrink, path)) return path;
  /* Without a shortcut the candidate is the shortest walk itself, which is known to fail. */
  learn(shrink, path.count == 0);
  return (gw_shrink_path){0};
}

static gw_shrink_path reroute(gw_shrink *shrink, gw_arena *scratch) {
  gw_shrink_path path = gw_shrink_moves(shrink) ? gw_shrink_rerouted(shrink, GW_WORK_SLICE, scratch)
                                                : (gw_shrink_path){0};
  if (path.count && gw_shrink_is_untried(shrink, path)) return path;
  learn(shrink, false);
  return (gw_shrink_path){0};
}

bool gw_shrink_propose(gw_shrink *shrink, gw_trace *candidate) {
  static gw_shrink_path (*const stages[])(gw_shrink *, gw_arena *) = {
      [GW_BISECTING] = bisect,
      [GW_REROUTING] = reroute,
      [GW_DROPPING_CYCLES] = gw_cycles_propose,
      [GW_MERGING] = gw_merges_propose,
      [GW_SIMPLIFYING] = gw_simplify_propose};
  gw_arena scratch = {0};
  shrink->work = 0;
  while (!shrink->candidate.count && shrink->stage != GW_SHRUNK) {
    if (gw_shrink_is_out_of_work(shrink)) {
      shrink->stage = GW_SHRUNK;
      shrink->incomplete = true;
      break;
    }
    gw_arena_reset(&scratch);
    uint64_t before = shrink->work;
    gw_shrink_path next = stages[shrink->stage](shrink, &scratch);
    gw_task_work(shrink->work - before);
    if (next.count) shrink->candidate = gw_shrink_copy_path(shrink, next, shrink->arena);
  }
  gw_arena_free(&scratch);
  *candidate = gw_shrink_trace(shrink, shrink->candidate);
  return candidate->steps.count > 0;
}

/* Another defect on a way that search chose says nothing of this failure, and search can go around
 * it. Returns whether it now will. */
static bool avoid_move(gw_shrink *shrink, gw_shrink_path path, uint64_t index) {
  if (shrink->stage != GW_BISECTING || index >= path.count ||
      index <= shrink->visits.items[shrink->bisection.settled])
    return false;
  index -= shrink->walk->graph->elements[path.items[index - 1].element].kind == GW_EDGE;
  if (path.items[index].origin) return false;
  uint32_t move = path.items[index].element;
  GW_EACH (known, shrink->avoided)
    if (known == move) return false;
  GW_PUSH(shrink->arena, &shrink->avoided, move);
  return true;
}

/* Whether the last move that was taken may have had another legal result than the candidate's, and
 * so have kept later moves from being run. */
static bool went_astray(const gw_shrink *shrink, gw_shrink_path path, uint64_t steps) {
  return steps >= 2 && steps < path.count &&
         shrink->walk->graph->elements[path.items[steps - 2].element].next_result != GW_NONE;
}

/* A candidate lacks the kept moves that had become illegal. */
static void recount_moves(gw_shrink *shrink) {
  gw_bisection *at = &shrink->bisection;
  uint32_t moves = gw_shrink_moves(shrink);
  at->enough = smaller(at->enough, moves - smaller(at->settled, moves));
}

void gw_shrink_judge(gw_shrink *shrink, gw_rerun rerun, uint64_t steps) {
  gw_shrink_path path = shrink->candidate;
  if (!path.count) return;
  shrink->candidate = (gw_shrink_path){0};
  shrink->reruns++;
  shrink->incomplete |= rerun == GW_RERUN_SKIPPED;
  bool failed = rerun == GW_RERUN_FAILED || rerun == GW_RERUN_FAILED_OTHERWISE;
  bool at_the_element = failed && steps > 0 && steps <= path.count &&
                        path.items[steps - 1].element == path.items[path.count - 1].element;
  bool reproduced = at_the_element && rerun == GW_RERUN_FAILED;
  if (reproduced && steps < path.count) {
    start_over(shrink, (gw_shrink_path){path.items, (uint32_t)steps, 0});
  } else if (reproduced) {
    learn(shrink, true);
    gw_shrink_adopt(shrink, path);
    recount_moves(shrink);
  } else {
    GW_PUSH(shrink->arena, &shrink->tried, gw_shrink_hash(shrink, path));
    shrink->incomplete |= rerun == GW_RERUN_STUCK && went_astray(shrink, path, steps);
    /* No way leads around the last step. */
    bool on_the_way = rerun == GW_RERUN_STUCK || (failed && steps < path.count);
    if (!on_the_way || !avoid_move(shrink, path, steps - failed)) learn(shrink, false);
  }
}

gw_shrunk gw_shrink_result(const gw_shrink *shrink) {
  return (gw_shrunk){.shortest = gw_shrink_trace(shrink, shrink->shortest),
                     .reruns = shrink->reruns,
                     .minimal = shrink->stage == GW_SHRUNK && !shrink->incomplete};
}
