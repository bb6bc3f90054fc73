/* A shorter way between two visits of a walk, after which the rest of it is still legal.
 *
 * Search first looks for one way that opens every later guard. Failing that, it takes the shortest
 * way and adds a detour wherever a guard is then closed. But it knows nothing of the client's data,
 * and has a budget; so last, the walk's own moves serve, with their loops erased. */
#include <string.h>

#include "engine/search/search.h"
#include "engine/shrink/likeness.h"

typedef struct {
  gw_shrink *shrink;
  gw_arena *scratch;
  uint32_t from, to;   /* Visits. */
  gw_shrink_path path; /* Always begins with the steps up to `from`. */
  gw_indexes kept;     /* The visits before the moves that search must include, in order. */
  gw_search search;
  gw_tuples claimed;
  bool *avoided; /* By element. */
  bool found;
} gap;

static gap open_gap(gw_shrink *shrink, uint32_t from, uint32_t to, gw_arena *scratch) {
  gap g = {.shrink = shrink, .scratch = scratch, .from = from, .to = to};
  gw_shrink_copy_steps(shrink, 0, gw_step_after(shrink, from), scratch, &g.path);
  return g;
}

static void copy_move(gap *g, uint32_t visit) {
  gw_shrink_copy_steps(g->shrink, gw_step_after(g->shrink, visit),
                       gw_step_after(g->shrink, visit + 1), g->scratch, &g->path);
}

static bool is_legal(gap *g) { return gw_dry_run_legal_steps(g->shrink, g->path) == g->path.count; }

/* The variables in their stored form, if `batch` follows the step `index`; empty if it fails. */
static gw_text data_with(gap *g, uint32_t index, uint32_t batch) {
  gw_text saved = {.arena = g->scratch};
  g->path.items[index].batch = batch;
  gw_data *data = gw_dry_run_data(g->shrink, (gw_shrink_path){g->path.items, index + 1, 0});
  if (data) gw_data_save(data, &saved);
  gw_data_free(data);
  return saved;
}

static bool same_bytes(gw_text a, gw_text b) {
  return a.length == b.length && memcmp(gw_text_string(&a), gw_text_string(&b), a.length) == 0;
}

/* Where one batch does all that both do, as when a client sets the same variables before each edge,
 * it stands for both. So calls do not pile up, and no rerun is spent on telling them apart. */
static uint32_t join_batches(gap *g, uint32_t index, uint32_t earlier, uint32_t later) {
  uint32_t both = gw_batch_join(g->shrink, earlier, later);
  if (both == earlier || both == later) return both;
  gw_text wanted = data_with(g, index, both);
  if (same_bytes(wanted, data_with(g, index, later))) return later;
  return same_bytes(wanted, data_with(g, index, earlier)) ? earlier : both;
}

/* False if a joint that comes before this one gives the same calls. */
static bool is_distinct(gw_joint joint, uint32_t earlier, uint32_t later) {
  return joint == GW_BOTH_BATCHES ||
         (earlier != later && (joint == GW_LATER_BATCH ? earlier : later) != GW_EMPTY_BATCH);
}

/* Adds the rest of the walk, and makes one visit of the two that meet. If the result is no good, it
 * takes the rest back. */
static bool add_rest(gap *g, gw_joint joint) {
  gw_shrink *shrink = g->shrink;
  uint32_t index = g->path.count - 1, earlier = g->path.items[index].batch;
  uint32_t later = gw_batch_at(shrink, g->to);
  if (g->path.count >= gw_step_after(shrink, g->to) || !is_distinct(joint, earlier, later))
    return false;
  uint32_t batch = joint == GW_LATER_BATCH ? later : earlier;
  if (joint == GW_BOTH_BATCHES) batch = join_batches(g, index, earlier, later);
  g->path.items[index].batch = batch;
  gw_shrink_copy_steps(shrink, gw_step_after(shrink, g->to), shrink->shortest.count, g->scratch,
                       &g->path);
  if (is_legal(g)) return true;
  g->path.count = index + 1;
  g->path.items[index].batch = earlier;
  return false;
}

/* Adds the rest by the first joint that is legal, or else takes back what was put in the gap. */
static bool close_gap(gap *g) {
  for (gw_joint joint = 0; joint < GW_JOINTS && !g->found; joint++) g->found = add_rest(g, joint);
  if (!g->found) {
    g->path.count = gw_step_after(g->shrink, g->from);
    g->path.items[g->path.count - 1].batch = gw_batch_at(g->shrink, g->from);
  }
  return g->found;
}

gw_shrink_path gw_shrink_without_cycle(gw_shrink *shrink, uint32_t from, uint32_t to,
                                       gw_joint joint, gw_arena *scratch) {
  if (!is_distinct(joint, gw_batch_at(shrink, from), gw_batch_at(shrink, to)))
    return (gw_shrink_path){0};
  gap g = open_gap(shrink, from, to, scratch);
  return add_rest(&g, joint) ? g.path : (gw_shrink_path){0};
}

/* Where the move to `element` leads, which may be no node; GW_NONE if the space has no such move.
 */
static uint32_t follow(gw_space *space, uint32_t node, gw_shrink_step step) {
  uint32_t element = step.element;
  if (step.arguments && space->graph->elements[element].source == gw_space_node(space, node).vertex)
    return gw_space_take(space, node, (gw_move){element, GW_MOVE_EDGE, step.arguments}).to;
  gw_arcs arcs = gw_space_arcs(space, node);
  for (uint32_t i = 0; i < arcs.count; i++)
    if (arcs.items[i].element == element) return arcs.items[i].to;
  return GW_NONE;
}

/* Far cheaper than a dry run from the start, but it sees only as far as the next data call. */
static bool rest_may_follow(const gap *g, uint32_t node) {
  const gw_shrink *shrink = g->shrink;
  if (gw_space_node(g->search.space, node).vertex != gw_vertex_at(shrink, g->to)) return false;
  for (uint32_t i = gw_step_after(shrink, g->to); i < shrink->shortest.count && node != GW_NONE;
       i++) {
    gw_shrink_step before = shrink->shortest.items[i - 1];
    if (before.batch != GW_EMPTY_BATCH) break;
    if (shrink->walk->graph->elements[before.element].kind == GW_EDGE) continue;
    node = follow(g->search.space, node, shrink->shortest.items[i]);
    if (node == GW_SHUT) return false;
    if (node == GW_BROKEN) break; /* Perhaps only after the step that fails. */
  }
  return true;
}

static bool is_next_kept(const gap *g, uint32_t done, uint32_t move) {
  return done < g->kept.count &&
         g->shrink->shortest.items[gw_step_after(g->shrink, g->kept.items[done])].element == move;
}

/* A trail's tag counts the kept moves that it has made. */
static bool extend(void *context, const gw_trail *from, gw_trail *trail) {
  const gap *g = context;
  trail->tag += is_next_kept(g, from->tag, trail->move.element);
  uint64_t steps = trail->depth + trail->cost / GW_EDGE_COST;
  return !g->avoided[trail->move.element] &&
         g->path.count + steps < gw_step_after(g->shrink, g->to);
}

/* A kept move is the walk's own, and so brings its data calls. Those before it have come with the
 * kept move before, unless search had added the move to where it begins. */
static void add_kept_move(gap *g, uint32_t visit) {
  gw_shrink_step begin = g->shrink->shortest.items[g->shrink->visits.items[visit]];
  uint32_t *batch = &g->path.items[g->path.count - 1].batch;
  if (!begin.origin) *batch = gw_batch_join(g->shrink, *batch, begin.batch);
  copy_move(g, visit);
}

static void add_current_trail(gap *g) {
  gw_shrink *shrink = g->shrink;
  gw_arcs moves = {0};
  gw_search_moves(&g->search, g->search.current, g->scratch, &moves);
  for (uint32_t i = 0, done = 0; i < moves.count; i++) {
    if (is_next_kept(g, done, moves.items[i].element)) {
      add_kept_move(g, g->kept.items[done++]);
      continue;
    }
    gw_shrink_add_move(shrink, gw_space_move(g->search.space, moves.items[i]), g->scratch,
                       &g->path);
  }
}

/* Trails come shortest first, so the first after which the rest is legal ends the search. */
static bool claim(void *context, const gw_trail *trail) {
  gap *g = context;
  if (g->found || !gw_tuples_add_new(&g->claimed, (uint32_t[]){trail->move.to, trail->tag}))
    return false;
  if (trail->tag < g->kept.count || !rest_may_follow(g, trail->move.to)) return true;
  /* The dry run counts against this search's budget, which is added to the proposal's later. */
  uint64_t before = g->shrink->work;
  add_current_trail(g);
  close_gap(g);
  gw_spend(g->search.space->effort, g->shrink->work - before);
  g->shrink->work = before;
  return !g->found;
}

static bool bridge_by_search(gap *g, uint64_t work) {
  const gw_walk *walk = g->shrink->walk;
  gw_data *data = work ? gw_dry_run_data(g->shrink, g->path) : NULL;
  if (!data) return false;
  gw_arena arena = {0};
  g->avoided = GW_NEW(&arena, bool, walk->graph->element_count);
  GW_EACH (element, g->shrink->avoided) g->avoided[element] = true;
  gw_effort effort = gw_effort_new(&arena, &walk->subgraph);
  effort.takes_optional = true;
  gw_space *space = gw_space_new(&arena, &effort, effort.tracked, gw_data_slots(data));
  uint32_t root =
      gw_space_enter(space, (gw_state){.slots = gw_data_slots(data),
                                       .position = g->path.items[g->path.count - 1].element});
  g->search = (gw_search){.space = space, .arena = &arena};
  g->claimed = (gw_tuples){.arena = &arena, .width = 2};
  gw_search_rules rules = {.context = g, .extend = extend, .claim = claim};
  gw_search_run(&g->search, &rules, root, work);
  g->shrink->work += effort.machine.work;
  g->search = (gw_search){0};
  gw_arena_free(&arena);
  gw_data_free(data);
  return g->found;
}

/* Two visits are the same place if they have the same vertex, and with `views` the same view. Where
 * a loop goes, the data calls at its beginning stay, or with `later` those at its end. */
static void add_moves_but_loops(gap *g, const uint64_t *views, bool later) {
  gw_shrink *shrink = g->shrink;
  gw_tuples places = {.arena = g->scratch, .width = 3};
  uint32_t span = g->to - g->from + 1;
  uint32_t *place_of = GW_NEW(g->scratch, uint32_t, span);
  uint32_t *last_visit_at = GW_NEW(g->scratch, uint32_t, span);
  for (uint32_t visit = g->from; visit <= g->to; visit++) {
    uint64_t view = views ? views[visit] : 0;
    uint32_t key[] = {gw_vertex_at(shrink, visit), (uint32_t)view, (uint32_t)(view >> 32)};
    place_of[visit - g->from] = gw_tuples_add(&places, key);
    last_visit_at[place_of[visit - g->from]] = visit;
  }
  shrink->work += 4 * (uint64_t)span;
  for (uint32_t visit = last_visit_at[0]; visit < g->to;
       visit = last_visit_at[place_of[visit + 1 - g->from]]) {
    if (later) g->path.items[g->path.count - 1].batch = gw_batch_at(shrink, visit);
    copy_move(g, visit);
  }
}

static bool bridge_by_erasing(gap *g, const uint64_t *views, bool later) {
  add_moves_but_loops(g, views, later);
  return close_gap(g);
}

/* Arguments tie moves to the data before them, so that few shortcuts leave all of the rest legal.
 * This one drops what has become illegal, and fits the arguments of what is left. */
static gw_shrink_path bridge_by_fitting(gw_shrink *shrink, uint32_t from, uint32_t to,
                                        gw_arena *scratch) {
  gap g = open_gap(shrink, from, to, scratch);
  add_moves_but_loops(&g, NULL, false);
  gw_shrink_copy_steps(shrink, gw_step_after(shrink, to), shrink->shortest.count, scratch, &g.path);
  gw_shrink_path path = gw_without_closed_cycles(shrink, g.path, scratch);
  bool found = path.count < shrink->shortest.count &&
               gw_fit_arguments(shrink, path, (gw_argument_place){0}, GW_LAST_TIES, scratch);
  return found ? path : (gw_shrink_path){0};
}

static gw_shrink_path fitted(gw_shrink *shrink, gw_shrink_path path, gw_arena *scratch) {
  if (!gw_has_arguments(shrink, path)) return path;
  gw_shrink_path copy = gw_shrink_copy_path(shrink, path, scratch);
  return gw_fit_arguments(shrink, copy, (gw_argument_place){0}, GW_LAST_TIES, scratch) ? copy
                                                                                       : path;
}

gw_shrink_path gw_shrink_shortcut(gw_shrink *shrink, uint32_t from, uint32_t to,
                                  uint64_t search_work, gw_arena *scratch, uint32_t *detour_moves) {
  gap g = open_gap(shrink, from, to, scratch);
  *detour_moves = 0;
  if (bridge_by_search(&g, search_work)) return fitted(shrink, g.path, scratch);
  gw_shrink_path fit = gw_has_arguments(shrink, shrink->shortest) && !shrink->failed.calls.count
                           ? bridge_by_fitting(shrink, from, to, scratch)
                           : (gw_shrink_path){0};
  if (fit.count) return fit;
  gw_shrink_path repaired = search_work
                                ? gw_shrink_with_detours(shrink, from, to, scratch, detour_moves)
                                : (gw_shrink_path){0};
  if (repaired.count) return repaired;
  bool found = bridge_by_erasing(&g, NULL, false) ||
               (shrink->failed.calls.count && bridge_by_erasing(&g, NULL, true)) ||
               bridge_by_erasing(&g, gw_dry_run_guard_views(shrink), false);
  return found ? g.path : (gw_shrink_path){0};
}

gw_shrink_path gw_shrink_rerouted(gw_shrink *shrink, uint64_t search_work, gw_arena *scratch) {
  gap g = open_gap(shrink, 0, shrink->visits.count - 1, scratch);
  for (uint32_t visit = 0; visit < g.to; visit++)
    if (shrink->shortest.items[gw_step_after(shrink, visit)].origin)
      GW_PUSH(scratch, &g.kept, visit);
  return bridge_by_search(&g, search_work) ? g.path : (gw_shrink_path){0};
}
