#include "engine/plan/suite/cover.h"

#include <string.h>

#include "engine/plan/planner.h"
#include "engine/plan/suite/sketch.h"

enum {
  PACKING_WORK = GW_WORK_UTMOST,
  MOST_TIDYING_ROUNDS = 4,
  MOST_STITCHING_ROUNDS = 4,
  MOST_ATTEMPTS = 8, /* Each tracks what one more failing action reads. */
};

typedef struct {
  gw_arena arena;
  gw_arcs moves;
  uint32_t missed; /* Marks; GW_NONE if there is no sketch. */
  uint64_t length;
} candidate;

typedef struct {
  gw_sketcher sketcher;
  candidate best;
} coverer;

/* Cuts a sketch to the cap, completes it, and drops what other paths make needless. */
static candidate finish(coverer *c, gw_arcs sketch, bool farthest_first) {
  gw_sketcher *sketcher = &c->sketcher;
  candidate made = {0};
  made.moves = gw_split(&made.arena, sketcher, sketch);
  made.missed = gw_pack(&made.arena, sketcher, &made.moves, farthest_first);
  made.length = gw_sketch_length(sketcher, made.moves);
  for (int round = 0; round < MOST_TIDYING_ROUNDS && !sketcher->overflowed; round++) {
    candidate tidier = {.missed = made.missed};
    tidier.moves = gw_split(&tidier.arena, sketcher, gw_paths_reversed(&made.arena, made.moves));
    tidier.length = gw_sketch_length(sketcher, tidier.moves);
    bool shorter = tidier.length < made.length;
    gw_arena_free(shorter ? &made.arena : &tidier.arena);
    if (shorter) made = tidier;
    if (!shorter && round) break;
  }
  return made;
}

/* Keeps the sketch if it is the best so far. Frees the arena that it is in. */
static void consider(coverer *c, gw_arena *arena, gw_arcs sketch, bool farthest_first) {
  candidate made = c->sketcher.overflowed ? (candidate){0} : finish(c, sketch, farthest_first);
  bool better =
      !c->sketcher.overflowed &&
      (made.missed != c->best.missed ? made.missed < c->best.missed : made.length < c->best.length);
  c->sketcher.overflowed = false;
  gw_arena_free(arena);
  candidate loser = better ? c->best : made;
  if (better) c->best = made;
  /* A sketch may happen on what no search has found. The one before may then do with less. */
  if (better && made.missed < loser.missed) {
    gw_atlas_learn(&c->sketcher.atlas, made.moves);
    if (loser.moves.count) consider(c, &loser.arena, loser.moves, true);
  }
  gw_arena_free(&loser.arena);
}

/* Whether the tour is the optimum: it has no choice of what to cover, or with which data. */
static bool is_plain(const coverer *c) {
  const gw_goals *goals = c->sketcher.progress->goals;
  for (uint32_t i = 0; i < goals->list.count; i++) {
    const gw_goal *goal = &goals->list.items[i];
    if (goal->kind != GW_EDGE_COVERAGE || goal->needed < goal->mark_count) return false;
  }
  return !c->sketcher.atlas.space->columns.count;
}

static void find_best(coverer *c, bool capped) {
  gw_sketcher *sketcher = &c->sketcher;
  gw_arena arena = {0};
  gw_chart(sketcher);
  gw_arcs planned = is_plain(c) ? (gw_arcs){0} : gw_plan_paths(&arena, sketcher);
  gw_scout(sketcher);
  if (!is_plain(c)) consider(c, &arena, planned, true);
  consider(c, &arena, gw_stitch_nearest(&arena, sketcher), true);
  if (is_plain(c) && !capped) return;
  if (sketcher->atlas.space->columns.count)
    consider(c, &arena, gw_adapt_bare_tour(&arena, sketcher), true);
  if (c->best.missed != GW_NONE && c->best.length < sketcher->longest / 64)
    sketcher->longest = 32 * (c->best.length + 100 * GW_EDGE_LENGTH);
  for (int farthest_first = 1; farthest_first >= 0; farthest_first--) {
    sketcher->packing_work = gw_share(sketcher, PACKING_WORK);
    consider(c, &arena, (gw_arcs){0}, farthest_first);
  }
  for (int round = 0; round < MOST_STITCHING_ROUNDS && c->best.moves.count; round++) {
    uint64_t worthwhile = c->best.length - c->best.length / 500;
    consider(c, &arena, gw_stitch(&arena, sketcher, c->best.moves), true);
    if (c->best.length > worthwhile) break;
  }
}

/* Tries each path with all variables, and ends it before a step that fails. Returns whether all is
 * as the space said. */
static bool take_paths(coverer *c, gw_cover *cover) {
  const gw_graph *graph = c->sketcher.effort->subgraph->graph;
  gw_arcs moves = c->best.moves;
  bool as_said = true;
  for (uint32_t first = 1, end = 1; first < moves.count; first = ++end) {
    while (end < moves.count && moves.items[end].element != GW_RESTART) end++;
    gw_moves path = gw_space_moves(c->sketcher.atlas.space->arena, c->sketcher.atlas.space,
                                   (gw_arcs){moves.items + first, end - first, 0});
    const gw_script *failed = NULL;
    path.count = gw_plan_rehearse(c->sketcher.effort, c->sketcher.state, path, &failed);
    if (failed) gw_effort_track(c->sketcher.effort, failed);
    gw_indexes steps = gw_steps_of(c->sketcher.effort->arena, graph, path);
    if (steps.count) GW_PUSH(c->sketcher.effort->arena, &cover->paths, steps);
    as_said &= !failed;
  }
  const gw_script *doubted = c->sketcher.atlas.space->doubted;
  if (doubted) gw_effort_track(c->sketcher.effort, doubted);
  return as_said && !doubted;
}

static uint64_t length_up_to(uint32_t edges) { return (edges + UINT64_C(1)) * GW_EDGE_LENGTH - 1; }

gw_cover gw_cover_from(gw_effort *effort, gw_start start, const gw_progress *progress,
                       uint32_t max_length, uint32_t most_edges) {
  size_t tracked_size = gw_program_slot_count(effort->subgraph->graph->program) * sizeof(bool);
  bool capped = max_length && max_length < most_edges;
  for (int attempt = 1;; attempt++) {
    gw_arena arena = {0};
    const bool *tracked = gw_copy(&arena, effort->tracked, tracked_size);
    gw_space *space = gw_space_new(&arena, effort, tracked, start.state.slots);
    uint32_t root = gw_space_enter(space, start.state);
    coverer c = {{.effort = effort,
                  .state = start.state,
                  .flood = gw_flood_onward(&arena, effort->subgraph, start.state.position),
                  .atlas = gw_atlas_new(space, start.element, root),
                  .progress = progress,
                  .cap = length_up_to(capped ? max_length : most_edges),
                  .packing_work = PACKING_WORK,
                  .longest = length_up_to(most_edges)},
                 {.missed = GW_NONE}};
    find_best(&c, capped);
    gw_cover cover = {.overflowed = c.best.missed == GW_NONE};
    bool as_said = take_paths(&c, &cover);
    cover.proved = as_said && !gw_unfound_marks(&arena, &c.sketcher).count;
    bool tracks_more = memcmp(tracked, effort->tracked, tracked_size) != 0;
    gw_arena_free(&c.best.arena);
    gw_arena_free(&arena);
    if (as_said || !tracks_more || attempt == MOST_ATTEMPTS) return cover;
  }
}
