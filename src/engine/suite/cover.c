#include "engine/suite/cover.h"

#include <string.h>

#include "engine/flood.h"
#include "engine/plan/planner.h"
#include "engine/suite/sketch.h"

enum {
  GLANCING_WORK = 5 * GW_WORK_GLANCE, /* For the atlas, if that is enough to find everything. */
  SCOUTING_WORK = 6 * GW_WORK_UTMOST,
  PLANNING_WORK = GW_WORK_UTMOST,
  PACKING_WORK = GW_WORK_UTMOST,
  /* No start is given more of the above once the whole suite has cost this much. */
  SUITE_WORK = 25 * GW_WORK_UTMOST,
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
  gw_effort *effort;
  gw_arena *arena;
  gw_start start;
  gw_sketcher sketcher;
  gw_flood flood; /* From the start's place. */
  candidate best;
} coverer;

static uint64_t share(const coverer *c, uint64_t work) {
  return gw_spent(c->effort, SUITE_WORK) ? 0 : work;
}

static uint64_t length_of(const coverer *c, gw_arcs sketch) {
  uint64_t length = 0;
  for (uint32_t i = 0; i < sketch.count; i++)
    length += gw_length_of(&c->sketcher.atlas, sketch.items[i]);
  return length;
}

/* Cuts a sketch to the cap, completes it, and drops what other paths make needless. */
static candidate finish(coverer *c, gw_arcs sketch, bool farthest_first) {
  gw_sketcher *sketcher = &c->sketcher;
  candidate made = {0};
  made.moves = gw_split(&made.arena, sketcher, sketch);
  made.missed = gw_pack(&made.arena, sketcher, &made.moves, farthest_first);
  made.length = length_of(c, made.moves);
  for (int round = 0; round < MOST_TIDYING_ROUNDS && !sketcher->overflowed; round++) {
    candidate tidier = {.missed = made.missed};
    tidier.moves = gw_split(&tidier.arena, sketcher, gw_paths_reversed(&made.arena, made.moves));
    tidier.length = length_of(c, tidier.moves);
    bool shorter = tidier.length < made.length;
    gw_arena_free(shorter ? &made.arena : &tidier.arena);
    if (shorter) made = tidier;
    if (!shorter && round) break;
  }
  return made;
}

/* Returns whether the sketch is the best so far. Frees the arena that it is in. */
static bool consider(coverer *c, gw_arena *arena, gw_arcs sketch, bool farthest_first) {
  candidate made = c->sketcher.overflowed ? (candidate){0} : finish(c, sketch, farthest_first);
  bool better =
      !c->sketcher.overflowed &&
      (made.missed != c->best.missed ? made.missed < c->best.missed : made.length < c->best.length);
  c->sketcher.overflowed = false;
  gw_arena_free(arena);
  gw_arena_free(better ? &c->best.arena : &made.arena);
  if (better) c->best = made;
  return better;
}

/* Adds the moves of a plan that begins where the sketch ends, as far as the space allows them. */
static void add_plan(coverer *c, gw_indexes steps, gw_arena *arena, gw_arcs *sketch) {
  gw_space *space = c->sketcher.atlas.space;
  for (uint32_t i = 0; i < steps.count; i += gw_is_jump(space->graph, steps.items[i]) ? 1 : 2) {
    uint32_t *node = &sketch->items[sketch->count - 1].to, found = 0;
    if (gw_is_jump(space->graph, steps.items[i])) *node = gw_space_settle(space, *node);
    gw_arcs arcs = gw_space_arcs(space, *node);
    while (found < arcs.count && arcs.items[found].element != steps.items[i]) found++;
    if (found == arcs.count || !gw_passable(arcs.items[found])) return;
    GW_PUSH(arena, sketch, arcs.items[found]);
  }
}

/* Adds one path by the planner, which may plan it in parts. Returns whether it gains anything. */
static bool plan_path(coverer *c, gw_progress *progress, gw_ambition ambition, uint64_t limit,
                      gw_arena *arena, gw_arcs *sketch) {
  gw_atlas *atlas = &c->sketcher.atlas;
  gw_plan_request request = {.progress = progress, .place = c->start.place, .ambition = ambition};
  uint32_t wanted = progress->wanted, first = sketch->count;
  GW_PUSH(arena, sketch, (gw_arc){GW_RESTART, atlas->root});
  for (bool more = true; more && progress->wanted && !gw_spent(c->effort, limit);) {
    uint64_t whole_part = gw_limit(c->effort, GW_WORK_SLICE);
    uint32_t next = sketch->count;
    add_plan(c, gw_plan_make(c->effort, &request).steps, arena, sketch);
    more = next < sketch->count && gw_spent(c->effort, whole_part);
    for (; next < sketch->count; next++) gw_visit_move(atlas, progress, sketch->items[next]);
    uint32_t node = sketch->items[next - 1].to;
    request.place = (gw_place){gw_space_slots(atlas->space, node),
                               gw_space_node(atlas->space, node).vertex, false};
  }
  gw_atlas_learn(atlas, (gw_arcs){sketch->items + first, sketch->count - first, 0});
  return progress->wanted < wanted;
}

/* Whether a path within the cap may lead to the element, for all that the shape of the graph says.
 */
static bool is_in_range(const coverer *c, uint32_t element) {
  const gw_atlas *atlas = &c->sketcher.atlas;
  return gw_flood_has(&c->flood, element) &&
         c->flood.distance[element] * GW_EDGE_LENGTH + gw_atlas_way(atlas, atlas->root).length <=
             c->sketcher.cap;
}

/* The marks that may be within the cap, though the atlas has no such way to them. */
static gw_indexes list_unfound(const coverer *c, gw_arena *arena) {
  const gw_sketcher *sketcher = &c->sketcher;
  const gw_goals *goals = sketcher->progress->goals;
  gw_indexes marks = {0};
  if (sketcher->atlas.horizon > sketcher->cap) return marks;
  for (uint32_t mark = 0; mark < goals->goal_of.count; mark++) {
    bool found = !gw_mark_wanted(sketcher->progress, mark), in_range = false;
    GW_EACH (element, gw_group(&goals->elements_of, mark)) {
      found |= sketcher->atlas.way_to[element].length <= sketcher->cap;
      in_range |= is_in_range(c, element);
    }
    if (in_range && !found) GW_PUSH(arena, &marks, mark);
  }
  return marks;
}

/* Shows the atlas the planner's way to these marks. Returns whether there was one to any. */
static bool run_errand(coverer *c, gw_indexes marks, gw_ambition ambition, uint64_t limit) {
  gw_arena arena = {0};
  gw_pairs carriers = {0};
  for (uint32_t i = 0; i < marks.count; i++)
    GW_EACH (element, gw_group(&c->sketcher.progress->goals->elements_of, marks.items[i]))
      GW_PUSH(&arena, &carriers, (gw_pair){i, element});
  gw_goals goals = gw_goals_of_errand(&arena, c->effort->terrain, carriers);
  gw_progress progress = gw_progress_new(&arena, &goals);
  gw_arcs sketch = {0};
  bool gained = plan_path(c, &progress, ambition, limit, &arena, &sketch);
  gw_arena_free(&arena);
  return gained;
}

/* The unfound marks that the atlas has any way to, or those that it has none to. */
static gw_indexes unfound_with_way(const coverer *c, gw_arena *arena, bool with_way) {
  gw_indexes marks = {0};
  GW_EACH (mark, list_unfound(c, arena)) {
    gw_way way = c->sketcher.atlas.way_to[gw_nearest_carrier(&c->sketcher, mark)];
    if ((way.length != GW_NO_WAY) == with_way) GW_PUSH(arena, &marks, mark);
  }
  return marks;
}

/* Finds a way to each mark, and then one within the cap. */
static void scout(coverer *c) {
  gw_arena arena = {0};
  gw_atlas_explore(&c->sketcher.atlas, share(c, GLANCING_WORK));
  if (list_unfound(c, &arena).count)
    gw_atlas_explore(&c->sketcher.atlas, share(c, 2 * (uint64_t)GW_WORK_SLICE));
  uint64_t limit = gw_limit(c->effort, share(c, SCOUTING_WORK));
  for (bool gained = true; gained; gw_arena_reset(&arena)) {
    gw_indexes marks = unfound_with_way(c, &arena, false);
    gained = marks.count && (run_errand(c, marks, GW_GOOD_ENOUGH, limit) ||
                             run_errand(c, marks, GW_NEAR_SHORTEST, limit));
  }
  GW_EACH (mark, unfound_with_way(c, &arena, true)) {
    gw_way way = c->sketcher.atlas.way_to[gw_nearest_carrier(&c->sketcher, mark)];
    if (way.length > c->sketcher.cap && !gw_spent(c->effort, limit))
      run_errand(c, (gw_indexes){&mark, 1, 0}, GW_SHORTEST_WAY, limit);
  }
  gw_arena_free(&arena);
}

static gw_arcs plan_paths(coverer *c, gw_arena *arena) {
  const gw_graph *graph = c->effort->terrain->graph;
  gw_progress progress = gw_progress_copy(arena, c->sketcher.progress);
  bool *known = GW_NEW(arena, bool, graph->element_count);
  for (uint32_t i = 0; i < graph->element_count; i++)
    known[i] = c->sketcher.atlas.way_to[i].length <= c->sketcher.cap;
  gw_give_up_unreachable(&progress, known);
  uint64_t limit = gw_limit(c->effort, share(c, PLANNING_WORK));
  gw_arcs sketch = {0};
  gw_ambition ambition = GW_SHORTEST_TOUR;
  while (progress.wanted && plan_path(c, &progress, ambition, limit, arena, &sketch))
    ambition = GW_GOOD_ENOUGH;
  c->sketcher.overflowed = length_of(c, sketch) > c->sketcher.longest;
  return sketch;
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
  consider(c, &arena, gw_stitch_nearest(&arena, sketcher), true);
  if (is_plain(c) && !capped) return;
  if (!is_plain(c)) consider(c, &arena, plan_paths(c, &arena), true);
  if (c->best.missed != GW_NONE && c->best.length < sketcher->longest / 64)
    sketcher->longest = 32 * (c->best.length + 100 * GW_EDGE_LENGTH);
  for (int farthest_first = 1; farthest_first >= 0; farthest_first--) {
    sketcher->packing_work = share(c, PACKING_WORK);
    consider(c, &arena, (gw_arcs){0}, farthest_first);
  }
  for (int round = 0; round < MOST_STITCHING_ROUNDS && c->best.moves.count; round++)
    if (!consider(c, &arena, gw_stitch(&arena, sketcher, c->best.moves), true)) break;
}

/* Tries each path with all variables, and ends it before a step that fails. Returns whether all is
 * as the space said. */
static bool take_paths(coverer *c, gw_cover *cover) {
  const gw_graph *graph = c->effort->terrain->graph;
  gw_arcs moves = c->best.moves;
  bool as_said = true;
  for (uint32_t first = 1, end = 1; first < moves.count; first = ++end) {
    while (end < moves.count && moves.items[end].element != GW_RESTART) end++;
    gw_indexes steps =
        gw_steps_of(c->effort->arena, graph, (gw_arcs){moves.items + first, end - first, 0});
    const gw_script *failed = NULL;
    steps.count = gw_plan_rehearse(c->effort, c->start.place.slots, steps, &failed);
    if (failed) gw_effort_track(c->effort, failed);
    steps.count -= steps.count && !gw_is_jump(graph, steps.items[steps.count - 1]);
    if (steps.count) GW_PUSH(c->effort->arena, &cover->paths, steps);
    as_said &= !failed;
  }
  const gw_script *doubted = c->sketcher.atlas.space->doubted;
  if (doubted) gw_effort_track(c->effort, doubted);
  return as_said && !doubted;
}

static uint64_t length_up_to(uint32_t edges) { return (edges + UINT64_C(1)) * GW_EDGE_LENGTH - 1; }

gw_cover gw_cover_from(gw_effort *effort, gw_start start, const gw_progress *progress,
                       uint32_t max_length, uint32_t most_edges) {
  size_t tracked_size = gw_program_slot_count(effort->terrain->graph->program) * sizeof(bool);
  bool capped = max_length && max_length < most_edges;
  for (int attempt = 1;; attempt++) {
    gw_arena arena = {0};
    const bool *tracked = gw_copy(&arena, effort->tracked, tracked_size);
    gw_space *space = gw_space_new(&arena, effort, tracked, start.place.slots);
    uint32_t root = gw_space_enter(space, start.place.vertex, start.place.slots, false);
    coverer c = {effort,
                 &arena,
                 start,
                 {.atlas = gw_atlas_new(space, start.element, root),
                  .progress = progress,
                  .cap = length_up_to(capped ? max_length : most_edges),
                  .packing_work = PACKING_WORK,
                  .longest = length_up_to(most_edges)},
                 gw_flood_from(&arena, effort->terrain, GW_FORWARD, NULL,
                               (gw_indexes){&start.place.vertex, 1, 0}),
                 {.missed = GW_NONE}};
    scout(&c);
    find_best(&c, capped);
    gw_cover cover = {.overflowed = c.best.missed == GW_NONE};
    bool as_said = take_paths(&c, &cover);
    cover.proved = as_said && !list_unfound(&c, &arena).count;
    bool tracks_more = memcmp(tracked, effort->tracked, tracked_size) != 0;
    gw_arena_free(&c.best.arena);
    gw_arena_free(&arena);
    if (as_said || !tracks_more || attempt == MOST_ATTEMPTS) return cover;
  }
}
