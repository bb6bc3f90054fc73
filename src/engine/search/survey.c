#include "engine/search/survey.h"

#include "engine/graph/explain.h"
#include "engine/graph/flood.h"
#include "engine/search/probe.h"

enum { WORK_PER_ELEMENT = 14 }; /* About what exploring costs, for each data. */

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

static void reach(explorer *e, uint32_t element) {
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
    reach(e, arc.element);
    reach(e, gw_landing(e->space->graph, arc.element));
    bool settles = gw_is_jump(e->space->graph, arc.element) &&
                   (!e->progress || gw_wanted(e->progress, arc.element));
    enqueue(e, settles ? gw_space_settle(e->space, arc.to) : arc.to);
  }
}

/* Returns whether it has seen the whole space, and can be trusted. */
static bool explore(explorer *e, gw_place place, uint64_t work) {
  gw_space *space = e->space;
  uint64_t limit = gw_limit(space->effort, work);
  e->reached = GW_NEW(space->arena, bool, space->graph->element_count);
  e->attempts = GW_NEW(space->arena, attempt, space->graph->element_count);
  gw_spend(space->effort, space->graph->element_count / 4);
  reach(e, place.vertex);
  enqueue(e, gw_space_enter(space, place.vertex, place.slots, place.jumped));
  for (uint32_t next = 0; next < e->queue.count && e->to_reach; next++) {
    if (gw_spent(space->effort, limit)) return false;
    go_on_from(e, e->queue.items[next]);
    if (space->doubted || (e->until != GW_NONE && e->reached[e->until])) return false;
  }
  return !space->effort->machine.cut_short;
}

static gw_obstacle obstacle_at(explorer *e, uint32_t element) {
  gw_arena *arena = e->space->effort->arena;
  attempt best = e->attempts[element];
  if (e->reached[element] || !best.refusal) return (gw_obstacle){0};
  if (best.refusal == GW_BROKEN)
    return (gw_obstacle){GW_FAILING_SCRIPT, gw_space_explain(e->space, best.node, element, arena)};
  if (best.refusal == GW_STARVED)
    return (gw_obstacle){
        GW_NO_PATH, "it has no weight, and the edges beside it take all there is; give it one"};
  return (gw_obstacle){GW_CLOSED_GUARD, gw_explain_guard(arena, e->space->graph, element,
                                                         gw_space_slots(e->space, best.node))};
}

bool gw_never_opens(gw_effort *effort, gw_place place, uint32_t edge, const bool *shut,
                    uint64_t work, gw_obstacle *obstacle) {
  const gw_graph *graph = effort->terrain->graph;
  gw_arena arena = {0};
  bool *slice = GW_NEW(&arena, bool, gw_program_slot_count(graph->program));
  gw_slice_add(graph->program, gw_script_describe(graph->elements[edge].guard)->reads, slice,
               &arena);
  explorer e = {.space = gw_space_new(&arena, effort, slice, place.slots),
                .shut = shut,
                .until = edge,
                .to_reach = GW_NONE};
  bool proved = explore(&e, place, work);
  if (proved && obstacle) *obstacle = obstacle_at(&e, edge);
  gw_arena_free(&arena);
  return proved;
}

/* Explores the space of all tracked slots. If that ends, the survey is exact; if not, it holds what
 * was seen to be reachable. */
static bool survey_whole(gw_effort *effort, gw_place place, const gw_progress *progress,
                         uint64_t work, gw_survey *survey) {
  uint32_t element_count = effort->terrain->graph->element_count;
  gw_arena arena = {0};
  explorer e = {.space = gw_space_new(&arena, effort, effort->tracked, place.slots),
                .progress = progress,
                .until = GW_NONE};
  e.to_reach = gw_flood_onward(&arena, effort->terrain, place.vertex).reached.count;
  bool exact = explore(&e, place, work);
  const gw_script *doubted = e.space->doubted;
  survey->reachable = gw_copy(effort->arena, e.reached, element_count * sizeof(bool));
  for (uint32_t i = 0; exact && i < element_count; i++) survey->obstacles[i] = obstacle_at(&e, i);
  gw_arena_free(&arena);
  if (doubted && gw_effort_track(effort, doubted))
    return survey_whole(effort, place, progress, work, survey);
  return exact;
}

static void flood_around(gw_effort *effort, gw_place place, const bool *shut, gw_survey *survey) {
  const gw_graph *graph = effort->terrain->graph;
  gw_flood flood = gw_flood_from(effort->arena, effort->terrain, GW_FORWARD, shut,
                                 (gw_indexes){&place.vertex, 1, 0});
  for (uint32_t i = 0; i < graph->element_count; i++) {
    survey->reachable[i] = gw_flood_has(&flood, i);
    if (shut[i] && !gw_flood_has(&flood, graph->elements[i].source))
      survey->obstacles[i] = (gw_obstacle){0};
  }
}

static bool has_guard_to_pass(const gw_terrain *terrain, uint32_t element) {
  const gw_graph_element *edge = &terrain->graph->elements[element];
  return edge->guard && edge->source != GW_NONE && gw_walkable(terrain, element);
}

/* Makes the rest of `survey`, which so far holds what was seen to be reachable. */
static gw_survey survey_slices(gw_effort *effort, gw_place place, const gw_progress *progress,
                               uint64_t work, gw_survey survey) {
  uint32_t element_count = effort->terrain->graph->element_count;
  uint64_t limit = gw_limit(effort, work);
  bool *shut = GW_NEW(effort->arena, bool, element_count);
  /* The guards of wanted edges are the likeliest to matter, so they come first. */
  for (int wanted = 1; wanted >= 0; wanted--)
    for (uint32_t i = 0; i < element_count && !gw_spent(effort, limit); i++)
      if (has_guard_to_pass(effort->terrain, i) && !survey.reachable[i] &&
          (!progress || gw_wanted(progress, i)) == wanted)
        shut[i] = gw_never_opens(effort, place, i, shut, work / 4, &survey.obstacles[i]);
  flood_around(effort, place, shut, &survey);
  return survey;
}

gw_survey gw_survey_from(gw_effort *effort, gw_place place, const gw_progress *progress,
                         uint64_t work) {
  uint32_t element_count = effort->terrain->graph->element_count;
  gw_survey survey = {.obstacles = GW_NEW(effort->arena, gw_obstacle, element_count)};
  if (survey_whole(effort, place, progress, work / 2, &survey)) return survey;
  return survey_slices(effort, place, progress, work, survey);
}

gw_survey gw_survey_hopefully(gw_effort *effort, gw_place place, uint64_t work) {
  uint32_t element_count = effort->terrain->graph->element_count;
  gw_probe probe = gw_probe_from(effort, place, work / 2);
  gw_survey survey = {probe.reached, GW_NEW(effort->arena, gw_obstacle, element_count)};
  if (probe.complete) return survey;
  bool may_fit = (uint64_t)probe.data_count * element_count * WORK_PER_ELEMENT < work / 2;
  if (may_fit && survey_whole(effort, place, NULL, work / 2, &survey)) return survey;
  for (uint32_t i = 0; i < element_count; i++) survey.reachable[i] |= probe.reached[i];
  return survey_slices(effort, place, NULL, work, survey);
}

gw_survey gw_survey_as_it_stands(gw_effort *effort, gw_place place) {
  const gw_graph *graph = effort->terrain->graph;
  gw_survey survey = {GW_NEW(effort->arena, bool, graph->element_count),
                      GW_NEW(effort->arena, gw_obstacle, graph->element_count)};
  bool *shut = GW_NEW(effort->arena, bool, graph->element_count);
  for (uint32_t i = 0; i < graph->element_count; i++) {
    shut[i] = has_guard_to_pass(effort->terrain, i) &&
              gw_guard_distance(&effort->machine, graph->elements[i].guard, place.slots) > 0 &&
              !effort->machine.cut_short;
    if (shut[i])
      survey.obstacles[i] =
          (gw_obstacle){GW_CLOSED_GUARD, gw_explain_guard(effort->arena, graph, i, place.slots)};
  }
  flood_around(effort, place, shut, &survey);
  return survey;
}
