#include "engine/search/reachability.h"

#include "engine/graph/explain.h"
#include "engine/graph/findings.h"
#include "engine/graph/flood.h"
#include "engine/search/bounds.h"
#include "engine/search/probe.h"

enum {
  WORK_PER_ELEMENT = 14, /* About what exploring costs, for each data. */
  BOUNDS_WORK_PER_ELEMENT =
      500, /* Enough for some rounds, so that a large model gets proofs too. */
};

/* Where an element came nearest to being taken. */
typedef struct {
  uint32_t node, refusal;
  double distance;
} attempt;

typedef struct {
  gw_space *space;
  const gw_progress *progress;
  const bool *shut;
  uint32_t until; /* An edge at which to stop, or GW_NONE. */
  uint32_t
      to_reach; /* How many elements have a path. Once all are reached, no more is to be seen. */
  bool *reached;
  attempt *attempts; /* Zeroed, so that a `refusal` of 0 is none. */
  GW_LIST(bool) queued;
  gw_indexes queue;
} explorer;

static void enqueue(explorer *e, uint32_t node) {
  while (e->queued.count <= node) GW_PUSH(e->space->arena, &e->queued, false);
  if (!e->queued.items[node]) GW_PUSH(e->space->arena, &e->queue, node);
  e->queued.items[node] = true;
}

static void note_refusal(explorer *e, uint32_t node, gw_arc arc) {
  if (e->reached[arc.element] || (e->until != GW_NONE && e->until != arc.element)) return;
  attempt *best = &e->attempts[arc.element];
  double distance = arc.to == GW_SHUT ? gw_space_guard_distance(e->space, node, arc.element) : 0;
  if (!best->refusal || distance < best->distance) *best = (attempt){node, arc.to, distance};
}

static void note_reached(explorer *e, uint32_t element) {
  e->to_reach -= !e->reached[element];
  e->reached[element] = true;
}

static void go_on_from(explorer *e, uint32_t node) {
  gw_arcs arcs = gw_space_arcs(e->space, node);
  for (uint32_t i = 0; i < arcs.count; i++) {
    gw_arc arc = arcs.items[i];
    if (e->shut && e->shut[arc.element]) continue;
    if (!gw_passable(arc)) {
      note_refusal(e, node, arc);
      continue;
    }
    note_reached(e, arc.element);
    note_reached(e, gw_landing(e->space->graph, arc.element));
    bool settles = gw_is_jump(e->space->graph, arc.element) &&
                   (!e->progress || gw_wanted(e->progress, arc.element));
    enqueue(e, settles ? gw_space_settle(e->space, arc.to) : arc.to);
  }
}

/* Returns whether it has seen the whole space, and can be trusted. */
static bool explore(explorer *e, gw_state state, uint64_t work) {
  gw_space *space = e->space;
  uint64_t limit = gw_limit(space->effort, work);
  e->reached = GW_NEW(space->arena, bool, space->graph->element_count);
  e->attempts = GW_NEW(space->arena, attempt, space->graph->element_count);
  gw_spend(space->effort, space->graph->element_count / 4);
  note_reached(e, state.position);
  enqueue(e, gw_space_enter(space, state));
  for (uint32_t next = 0; next < e->queue.count && e->to_reach; next++) {
    if (gw_spent(space->effort, limit)) return false;
    go_on_from(e, e->queue.items[next]);
    if (space->doubted || space->sampled || (e->until != GW_NONE && e->reached[e->until]))
      return false;
  }
  return gw_space_is_exact(space);
}

static gw_obstacle obstacle_at(explorer *e, uint32_t element) {
  gw_arena *arena = e->space->effort->arena;
  attempt best = e->attempts[element];
  if (e->reached[element] || !best.refusal) return (gw_obstacle){0};
  if (best.refusal == GW_BROKEN)
    return (gw_obstacle){GW_FAILING_SCRIPT, gw_space_explain(e->space, best.node, element, arena)};
  if (best.refusal == GW_STARVED && e->space->graph->elements[element].written->optional)
    return (gw_obstacle){GW_NO_PATH, "it is an optional result, which the system need never give"};
  if (best.refusal == GW_STARVED)
    return (gw_obstacle){
        GW_NO_PATH, "it has no weight, and the edges beside it take all there is; give it one"};
  return (gw_obstacle){GW_CLOSED_GUARD,
                       gw_explain_guard(arena, e->space->graph, element,
                                        gw_space_slots_for(e->space, best.node, element))};
}

/* The space of the variables that the guard of `edge` depends on. */
static gw_space *slice_space(gw_arena *arena, gw_effort *effort, gw_state state, uint32_t edge) {
  const gw_graph *graph = effort->subgraph->graph;
  bool *slice = GW_NEW(arena, bool, gw_program_slot_count(graph->program));
  gw_slice_add(graph->program, gw_script_describe(graph->elements[edge].guard)->reads, slice,
               arena);
  if (graph->elements[edge].signature)
    gw_slice_add(graph->program, graph->elements[edge].signature->list_reads, slice, arena);
  return gw_space_new(arena, effort, slice, state.slots);
}

/* Whether it is proved that no walk takes `edge`, given that none takes those in `shut`. */
static bool never_opens(gw_effort *effort, gw_state state, uint32_t edge, const bool *shut,
                        uint64_t work, gw_obstacle *obstacle) {
  gw_arena arena = {0};
  explorer e = {.space = slice_space(&arena, effort, state, edge),
                .shut = shut,
                .until = edge,
                .to_reach = GW_NONE};
  bool proved = explore(&e, state, work);
  if (proved) *obstacle = obstacle_at(&e, edge);
  gw_arena_free(&arena);
  return proved;
}

/* Explores the space of all tracked slots. If that ends, the reach is exact; if not, it holds what
 * was seen to be reachable. */
static bool explore_whole(gw_effort *effort, gw_state state, const gw_progress *progress,
                          uint64_t work, gw_reachability *reach) {
  uint32_t element_count = effort->subgraph->graph->element_count;
  gw_arena arena = {0};
  explorer e = {.space = gw_space_new(&arena, effort, effort->tracked, state.slots),
                .progress = progress,
                .until = GW_NONE};
  e.to_reach = gw_flood_onward(&arena, effort->subgraph, state.position).reached.count;
  bool exact = explore(&e, state, work);
  const gw_script *doubted = e.space->doubted;
  reach->reachable = gw_copy(effort->arena, e.reached, element_count * sizeof(bool));
  for (uint32_t i = 0; exact && i < element_count; i++) reach->obstacles[i] = obstacle_at(&e, i);
  gw_arena_free(&arena);
  if (doubted && gw_effort_track(effort, doubted))
    return explore_whole(effort, state, progress, work, reach);
  return exact;
}

static void flood_around(gw_effort *effort, gw_state state, const bool *shut,
                         gw_reachability *reach) {
  const gw_graph *graph = effort->subgraph->graph;
  gw_flood flood = gw_flood_from(effort->arena, effort->subgraph, GW_FORWARD, shut,
                                 (gw_indexes){&state.position, 1, 0});
  for (uint32_t i = 0; i < graph->element_count; i++) {
    reach->reachable[i] = gw_flood_has(&flood, i);
    if (shut[i] && !gw_flood_has(&flood, graph->elements[i].source))
      reach->obstacles[i] = (gw_obstacle){0};
  }
}

static bool has_guard_to_pass(const gw_subgraph *subgraph, uint32_t element) {
  const gw_graph_element *edge = &subgraph->graph->elements[element];
  return edge->guard && edge->source != GW_NONE && gw_walkable(subgraph, element);
}

/* Shuts those of the edges in doubt that bounds keep closed. What lies behind them is then no
 * longer in doubt. */
static void shut_by_bounds(gw_effort *effort, gw_state state, uint64_t work, bool *in_doubt,
                           bool *shut, gw_reachability *reach) {
  uint32_t element_count = effort->subgraph->graph->element_count;
  uint64_t by_size = (uint64_t)BOUNDS_WORK_PER_ELEMENT * element_count;
  const char **reasons = reach->by_bounds =
      gw_closed_by_bounds(effort, state, in_doubt, work > by_size ? work : by_size);
  if (!reasons) return;
  for (uint32_t i = 0; i < element_count; i++) {
    shut[i] = reasons[i];
    if (shut[i]) reach->obstacles[i] = (gw_obstacle){GW_CLOSED_GUARD, reasons[i]};
  }
  flood_around(effort, state, shut, reach);
  for (uint32_t i = 0; i < element_count; i++) in_doubt[i] &= reach->reachable[i];
}

/* Makes the rest of `reach`, which so far holds what was seen to be reachable. */
static gw_reachability try_each_guard(gw_effort *effort, gw_state state,
                                      const gw_progress *progress, uint64_t work,
                                      gw_reachability reach) {
  uint32_t element_count = effort->subgraph->graph->element_count;
  bool *shut = GW_NEW(effort->arena, bool, element_count);
  bool *in_doubt = GW_NEW(effort->arena, bool, element_count);
  for (uint32_t i = 0; i < element_count; i++)
    in_doubt[i] = has_guard_to_pass(effort->subgraph, i) && !reach.reachable[i];
  shut_by_bounds(effort, state, work, in_doubt, shut, &reach);
  uint64_t limit = gw_limit(effort, work);
  /* The guards of wanted edges are the likeliest to matter, so they come first. */
  for (int wanted = 1; wanted >= 0; wanted--)
    for (uint32_t i = 0; i < element_count && !gw_spent(effort, limit); i++)
      if (in_doubt[i] && (!progress || gw_wanted(progress, i)) == wanted)
        shut[i] = never_opens(effort, state, i, shut, work / 4, &reach.obstacles[i]);
  flood_around(effort, state, shut, &reach);
  return reach;
}

gw_reachability gw_reachability_from(gw_effort *effort, gw_state state, const gw_progress *progress,
                                     uint64_t work) {
  uint32_t element_count = effort->subgraph->graph->element_count;
  gw_reachability reach = {.obstacles = GW_NEW(effort->arena, gw_obstacle, element_count)};
  if (explore_whole(effort, state, progress, work / 2, &reach)) return reach;
  return try_each_guard(effort, state, progress, work, reach);
}

gw_reachability gw_reachability_if_sound(gw_effort *effort, gw_state state, uint64_t work) {
  uint32_t element_count = effort->subgraph->graph->element_count;
  gw_probe probe = gw_probe_from(effort, state, work / 2);
  gw_reachability reach = {.reachable = probe.reached,
                           .obstacles = GW_NEW(effort->arena, gw_obstacle, element_count)};
  if (probe.complete) return reach;
  bool may_fit = (uint64_t)probe.data_count * element_count * WORK_PER_ELEMENT < work / 2;
  if (may_fit && explore_whole(effort, state, NULL, work / 2, &reach)) return reach;
  for (uint32_t i = 0; i < element_count; i++) reach.reachable[i] |= probe.reached[i];
  return try_each_guard(effort, state, NULL, work, reach);
}

gw_reachability gw_reachability_as_it_stands(gw_effort *effort, gw_state state) {
  const gw_graph *graph = effort->subgraph->graph;
  gw_reachability reach = {.reachable = GW_NEW(effort->arena, bool, graph->element_count),
                           .obstacles = GW_NEW(effort->arena, gw_obstacle, graph->element_count)};
  bool *shut = GW_NEW(effort->arena, bool, graph->element_count);
  for (uint32_t i = 0; i < graph->element_count; i++) {
    shut[i] = has_guard_to_pass(effort->subgraph, i) && !gw_is_open_at(effort, state, i) &&
              !effort->machine.cut_short;
    if (shut[i])
      reach.obstacles[i] =
          (gw_obstacle){GW_CLOSED_GUARD, gw_explain_guard(effort->arena, graph, i, state.slots)};
  }
  flood_around(effort, state, shut, &reach);
  return reach;
}
