#include "engine/search/diagnosis.h"

#include <inttypes.h>
#include <stdlib.h>

#include "engine/graph/explain.h"
#include "engine/graph/findings.h"
#include "engine/graph/flood.h"
#include "engine/search/collectable.h"

/* Arrays are by element. */
typedef struct {
  const gw_diagnosis_request *request;
  const gw_subgraph *subgraph;
  gw_arena *arena;
  gw_reachability reach;
  bool *has_path;     /* If every guard opened; from here, or from another start. */
  bool *is_unreached; /* Wanted, and to be explained. */
  uint32_t *mark;     /* One that it is to be explained for. */
  uint32_t *behind;   /* The obstacle that stands before it, or GW_NONE. */
  uint64_t *left_at;  /* The step after which it had no path any more, or 0. */
  gw_stall *stall;
} diagnosis;

/* A start edge that is closed stands before its model as any other edge would. */
static void find_paths(diagnosis *d, gw_effort *effort, gw_state state) {
  const gw_graph *graph = d->subgraph->graph;
  gw_flood flood = gw_flood_new(d->arena, d->subgraph, GW_FORWARD, NULL);
  gw_flood_seed(&flood, state.position);
  GW_EACH (start, d->request->starts) {
    if (d->reach.reachable[start]) continue;
    if (gw_is_open_at(effort, state, start)) continue;
    d->reach.obstacles[start] =
        (gw_obstacle){GW_CLOSED_GUARD, gw_explain_guard(d->arena, graph, start, state.slots)};
    gw_flood_seed(&flood, start);
  }
  gw_flood_run(&flood);
  GW_EACH (element, flood.reached) d->has_path[element] = true;
}

/* What another model's start will lead to is neither out of reach nor a gain from here. */
static gw_progress without_other_starts(diagnosis *d) {
  gw_flood flood = gw_flood_new(d->arena, d->subgraph, GW_FORWARD, NULL);
  GW_EACH (start, d->request->starts)
    if (!d->reach.obstacles[start].detail) gw_flood_seed(&flood, start);
  gw_flood_run(&flood);
  gw_progress progress = gw_progress_copy(d->arena, d->request->progress);
  GW_EACH (element, flood.reached)
    if (!d->has_path[element]) gw_progress_collect(&progress, element, true);
  return progress;
}

static bool is_possible(const diagnosis *d, const gw_progress *progress) {
  gw_progress best = gw_progress_copy(d->arena, progress);
  uint32_t *lack = GW_NEW(d->arena, uint32_t, best.goals->list.count);
  gw_give_up_unreachable(&best, d->has_path);
  for (uint32_t model = 0; model < d->subgraph->graph->model_count; model++)
    if (!gw_model_finished(&best, model) && !gw_could_be_met(&best, model, lack)) return false;
  return true;
}

static bool is_covered(const gw_diagnosis_request *request, uint32_t element) {
  return request->covered[element] || (request->visits && request->visits[element].count);
}

/* Notes the elements of the marks that `progress` wants and `narrowed` has given up. */
static void note_unreached(diagnosis *d, const gw_progress *progress, const gw_progress *narrowed) {
  const gw_graph *graph = d->subgraph->graph;
  for (uint32_t mark = 0; mark < progress->goals->goal_of.count; mark++) {
    if (!gw_mark_wanted(progress, mark) || (narrowed && gw_mark_wanted(narrowed, mark))) continue;
    GW_EACH (element, gw_elements_to_name(progress->goals, mark)) {
      uint32_t vertex = gw_landing(graph, element);
      if (!d->is_unreached[element] && !gw_wanted(progress, element)) d->mark[element] = mark;
      d->is_unreached[element] = true;
      if (!d->reach.reachable[vertex] && !is_covered(d->request, vertex))
        d->is_unreached[vertex] = true;
    }
  }
}

static bool actions_read_data(const gw_graph *graph, uint32_t element) {
  gw_scripts actions = graph->elements[element].actions;
  for (uint32_t i = 0; i < actions.count; i++)
    if (gw_script_describe(actions.items[i])->reads.count) return true;
  return false;
}

static bool could_data_move(const gw_graph *graph, uint32_t element, gw_cause cause) {
  const gw_script *guard = graph->elements[element].guard;
  if (cause == GW_NO_PATH) return false;
  const gw_signature *signature = graph->elements[element].signature;
  if ((guard && gw_script_describe(guard)->reads.count) || (signature && signature->has_lists))
    return true;
  return cause == GW_FAILING_SCRIPT && (actions_read_data(graph, element) ||
                                        actions_read_data(graph, gw_landing(graph, element)));
}

/* Finds the obstacles that something unreached lies behind. Returns whether data could move one. */
static bool find_obstacles(diagnosis *d) {
  const gw_graph *graph = d->subgraph->graph;
  const bool *known = d->reach.reachable;
  gw_flood before = gw_flood_new(d->arena, d->subgraph, GW_BACKWARD, known);
  bool *ends_blame = GW_NEW(d->arena, bool, graph->element_count);
  gw_flood after = gw_flood_new(d->arena, d->subgraph, GW_FORWARD, ends_blame);
  for (uint32_t i = 0; i < graph->element_count; i++) {
    ends_blame[i] = known[i] || d->reach.obstacles[i].detail;
    if (d->is_unreached[i] && !known[i] && d->has_path[i]) gw_flood_seed(&before, i);
  }
  gw_flood_run(&before);
  bool movable = false;
  for (uint32_t i = 0; i < graph->element_count; i++) {
    gw_obstacle obstacle = d->reach.obstacles[i];
    if (!obstacle.detail || !gw_flood_has(&before, i)) continue;
    movable |= could_data_move(graph, i, obstacle.cause);
    if (graph->elements[i].kind == GW_EDGE) GW_PUSH(d->arena, &d->stall->edges, i);
    uint32_t next = after.reached.count;
    gw_flood_seed(&after, i);
    gw_flood_run(&after);
    for (; next < after.reached.count; next++) d->behind[after.reached.items[next]] = i;
  }
  return movable;
}

/* Whether a test of the data is wanted. The client may make it true wherever the walk is, so that
 * waits on all the edges that it can come back to. */
static bool waits_for_test(diagnosis *d, const gw_progress *progress) {
  const gw_graph *graph = d->subgraph->graph;
  bool waits = false;
  for (uint32_t i = 0; i < progress->goals->list.count; i++) {
    const gw_criterion *criterion = progress->goals->list.items[i].criterion;
    waits |= criterion && criterion->test && criterion->reads.count && progress->tallies[i].open;
  }
  for (uint32_t i = 0; waits && i < graph->element_count; i++)
    if (!gw_is_jump(graph, i) && d->reach.reachable[i] && !gw_is_one_way(d->subgraph, i))
      GW_PUSH(d->arena, &d->stall->edges, i);
  return waits;
}

typedef struct {
  uint64_t step;
  uint32_t element;
} last_visit;

static int latest_first(const void *a, const void *b) {
  uint64_t first = ((const last_visit *)a)->step, second = ((const last_visit *)b)->step;
  return (first < second) - (first > second);
}

/* An element was left behind by the step after the latest one that had a path to it. */
static void find_when_left(diagnosis *d) {
  GW_LIST(last_visit) visited = {0};
  for (uint32_t i = 0; i < d->subgraph->graph->element_count; i++)
    if (d->request->visits[i].count)
      GW_PUSH(d->arena, &visited, (last_visit){d->request->visits[i].last_step, i});
  if (visited.count) qsort(visited.items, visited.count, sizeof(last_visit), latest_first);
  gw_flood flood = gw_flood_new(d->arena, d->subgraph, GW_FORWARD, NULL);
  for (uint32_t i = 0; i < visited.count; i++) {
    uint32_t next = flood.reached.count;
    gw_flood_seed(&flood, visited.items[i].element);
    gw_flood_run(&flood);
    for (; next < flood.reached.count; next++)
      d->left_at[flood.reached.items[next]] = visited.items[i].step + 1;
  }
}

/* Whether what is lacking is not the element, but some way of taking it. */
static bool is_item_of_its_own(const diagnosis *d, uint32_t element) {
  bool is_unproved = d->stall->verdict.reason == GW_SEARCH_BUDGET;
  return d->mark[element] != GW_NONE &&
         (d->reach.reachable[element] || (is_unproved && is_covered(d->request, element)));
}

/* What a test gives with the data as it is, which may be an error. */
static const char *show_test(const diagnosis *d, const gw_script *test) {
  const gw_value *slots = d->request->state.slots;
  bool holds;
  gw_error err;
  if (!gw_guard_test(&(gw_machine){.heap = d->arena}, test, slots, &holds, &err))
    return gw_format(d->arena, "; here it fails: %s", err.message);
  return holds ? ""
               : gw_format(d->arena, "; here %s",
                           gw_show_false(d->arena, d->subgraph->graph->program, test, slots));
}

static gw_unreached explain_item(const diagnosis *d, uint32_t element) {
  const gw_goals *goals = d->request->progress->goals;
  const gw_criterion *criterion =
      goals->list.items[goals->goal_of.items[d->mark[element]]].criterion;
  bool is_proved = d->stall->verdict.reason != GW_SEARCH_BUDGET;
  const char *why = gw_format(
      d->arena, "%s%s",
      is_proved ? "no legal walk from here gets to it" : "search found no legal way to it",
      criterion && criterion->test ? show_test(d, criterion->test) : "");
  return (gw_unreached){element, is_proved ? GW_NO_PATH : GW_NOT_FOUND,
                        gw_say_of_mark(d->arena, goals, d->mark[element], why)};
}

static gw_unreached explain(const diagnosis *d, uint32_t element) {
  const gw_graph *graph = d->subgraph->graph;
  gw_obstacle own = d->reach.obstacles[element];
  uint32_t behind = d->behind[element];
  if (is_item_of_its_own(d, element)) return explain_item(d, element);
  if (own.detail) return (gw_unreached){element, own.cause, own.detail};
  if (d->subgraph->access[element] == GW_GIVEN_UP)
    return (gw_unreached){element, GW_NOT_OBSERVED,
                          "the system gave other results in as many tries as `patience` allows; "
                          "raise that, or mark the edge as optional"};
  if (!gw_walkable(d->subgraph, element))
    return (gw_unreached){element, GW_NO_PATH, "it is blocked or avoided"};
  if (!d->has_path[element] && d->left_at[element])
    return (gw_unreached){
        element, GW_LEFT_BEHIND,
        gw_format(d->arena, "it was left behind at step %" PRIu64 ", with no way back",
                  d->left_at[element])};
  if (behind != GW_NONE && !d->reach.reachable[element])
    return (gw_unreached){
        element, d->reach.obstacles[behind].cause,
        gw_format(d->arena, "it lies behind '%s': %s", gw_element_label(graph, behind),
                  d->reach.obstacles[behind].detail)};
  if (d->has_path[element] && d->stall->verdict.reason == GW_SEARCH_BUDGET)
    return (gw_unreached){element, GW_NOT_FOUND, "search found no legal way to it"};
  return (gw_unreached){element, GW_NO_PATH, gw_explain_no_path(d->subgraph)};
}

/* The obstacles themselves come first: they are what there is to mend. */
static void list_unreached(diagnosis *d) {
  gw_verdict *verdict = &d->stall->verdict;
  for (int obstacles = 1; obstacles >= 0; obstacles--)
    for (uint32_t i = 0; i < d->subgraph->graph->element_count; i++) {
      if (!d->is_unreached[i] || (d->reach.obstacles[i].detail != NULL) != obstacles) continue;
      if (verdict->total++ < GW_MAX_UNREACHED) verdict->unreached[verdict->count++] = explain(d, i);
    }
}

gw_stall *gw_diagnose(gw_effort *effort, const gw_diagnosis_request *request) {
  gw_state state = request->state;
  bool found_nothing = request->found_nothing;
  gw_arena *arena = effort->arena;
  uint32_t size = effort->subgraph->graph->element_count;
  diagnosis d = {.request = request,
                 .subgraph = effort->subgraph,
                 .arena = arena,
                 .has_path = GW_NEW(arena, bool, size),
                 .is_unreached = GW_NEW(arena, bool, size),
                 .mark = gw_no_indexes(arena, size),
                 .behind = gw_no_indexes(arena, size),
                 .left_at = GW_NEW(arena, uint64_t, size),
                 .stall = GW_NEW(arena, gw_stall, 1)};
  d.reach = gw_reachability_from(effort, state, request->progress,
                                 found_nothing ? 2 * GW_WORK_SLICE : GW_WORK_SLICE / 4);
  find_paths(&d, effort, state);
  gw_progress progress = without_other_starts(&d), narrowed = gw_progress_copy(arena, &progress);
  gw_give_up_unreachable(&narrowed, d.reach.reachable);
  if (found_nothing) gw_give_up_uncollectable(effort, state, &narrowed, GW_WORK_SLICE);
  bool unproved = found_nothing && narrowed.wanted;
  if (unproved) d.reach = gw_reachability_as_it_stands(effort, state);
  note_unreached(&d, &progress, unproved ? NULL : &narrowed);
  bool movable = find_obstacles(&d);
  movable |= found_nothing && waits_for_test(&d, &progress);
  d.stall->verdict.reason = !is_possible(&d, &progress) ? GW_UNREACHABLE
                            : unproved                  ? GW_SEARCH_BUDGET
                            : movable                   ? GW_NEEDS_DATA
                                                        : GW_UNREACHABLE;
  if (request->visits) find_when_left(&d);
  list_unreached(&d);
  return d.stall;
}
