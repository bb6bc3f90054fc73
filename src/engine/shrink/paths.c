/* Paths made of a failed walk's steps: the shortest so far, and which ones have been tried. */
#include "engine/graph/arguments.h"
#include "engine/shrink/state.h"
#include "graphwalker/random.h"

gw_indexes gw_shrink_calls_before(const gw_shrink *shrink, gw_shrink_path path, uint32_t index) {
  return shrink->batches.items[index ? path.items[index - 1].batch : shrink->batch_after[0]].calls;
}

/* A counting sort. */
static void sort_visits_by_vertex(gw_shrink *shrink) {
  uint32_t vertices = shrink->walk->graph->element_count, visits = shrink->visits.count;
  uint32_t *next_rank = GW_NEW(shrink->arena, uint32_t, (size_t)vertices + 1);
  shrink->most_laps = 0;
  for (uint32_t visit = 0; visit < visits; visit++) {
    uint32_t laps = next_rank[gw_vertex_at(shrink, visit) + 1]++;
    if (laps > shrink->most_laps) shrink->most_laps = laps;
  }
  for (uint32_t vertex = 1; vertex < vertices; vertex++) next_rank[vertex] += next_rank[vertex - 1];
  shrink->by_vertex = GW_NEW(shrink->arena, uint32_t, visits);
  shrink->ranks = GW_NEW(shrink->arena, uint32_t, visits);
  for (uint32_t visit = 0; visit < visits; visit++) {
    shrink->ranks[visit] = next_rank[gw_vertex_at(shrink, visit)]++;
    shrink->by_vertex[shrink->ranks[visit]] = visit;
  }
}

void gw_shrink_adopt(gw_shrink *shrink, gw_shrink_path shortest) {
  const gw_graph *graph = shrink->walk->graph;
  shrink->shortest = shortest;
  shrink->guard_views = NULL;
  shrink->behaviour = NULL;
  shrink->visits.count = 0;
  for (uint32_t i = 0; i < shortest.count; i++)
    if (graph->elements[shortest.items[i].element].kind == GW_VERTEX)
      GW_PUSH(shrink->arena, &shrink->visits, i);
  sort_visits_by_vertex(shrink);
}

void gw_shrink_copy_steps(gw_shrink *shrink, uint32_t first, uint32_t end, gw_arena *arena,
                          gw_shrink_path *path) {
  for (uint32_t i = first; i < end; i++) GW_PUSH(arena, path, shrink->shortest.items[i]);
  shrink->work += end - first;
}

static gw_shrink_step copy_step(const gw_shrink *shrink, gw_shrink_step step, gw_arena *arena) {
  if (step.arguments)
    step.arguments = gw_arguments_copy(arena, gw_signature_of(shrink, step), step.arguments);
  return step;
}

void gw_shrink_add_move(const gw_shrink *shrink, gw_move move, gw_arena *arena,
                        gw_shrink_path *path) {
  gw_shrink_step first = {.element = move.element, .arguments = move.arguments};
  GW_PUSH(arena, path, copy_step(shrink, first, arena));
  uint32_t vertex = gw_landing(shrink->walk->graph, move.element);
  if (vertex != move.element) GW_PUSH(arena, path, (gw_shrink_step){.element = vertex});
}

gw_shrink_path gw_shrink_copy_path(const gw_shrink *shrink, gw_shrink_path path, gw_arena *arena) {
  gw_shrink_path copy = {GW_NEW(arena, gw_shrink_step, path.count), path.count, 0};
  for (uint32_t i = 0; i < path.count; i++) copy.items[i] = copy_step(shrink, path.items[i], arena);
  return copy;
}

const gw_value *gw_shrink_parse_arguments(const gw_shrink *shrink, uint32_t element,
                                          const char *text) {
  const gw_value *arguments = NULL;
  gw_error ignored;
  return text && gw_arguments_parse(shrink->arena, shrink->walk->graph, element, text, &arguments,
                                    &ignored)
             ? arguments
             : NULL;
}

const char *gw_shrink_print_arguments(const gw_shrink *shrink, gw_shrink_step step,
                                      gw_arena *arena) {
  gw_text text = {.arena = arena};
  if (step.arguments) gw_arguments_print(&text, gw_signature_of(shrink, step), step.arguments);
  return text.bytes;
}

uint64_t gw_shrink_hash(const gw_shrink *shrink, gw_shrink_path path) {
  uint64_t hash = 0;
  for (uint32_t i = 0; i < path.count; i++) {
    gw_shrink_step step = path.items[i];
    hash = gw_mix(hash + step.element + 1);
    for (uint32_t k = 0; step.arguments && k < gw_signature_of(shrink, step)->count; k++)
      hash = gw_mix(hash + gw_value_hash(step.arguments[k]));
    if (i + 1 < path.count) hash ^= shrink->batches.items[step.batch].digest;
  }
  return hash;
}

/* A beginning of the shortest walk has passed whenever that walk was run. The first candidate is
 * tried all the same, in case the system has broken since. */
bool gw_shrink_is_untried(const gw_shrink *shrink, gw_shrink_path path) {
  uint64_t hash = gw_shrink_hash(shrink, path);
  for (uint32_t i = 0; i < shrink->tried.count; i++)
    if (shrink->tried.items[i] == hash) return false;
  return !shrink->reruns ||
         hash != gw_shrink_hash(shrink, (gw_shrink_path){shrink->shortest.items, path.count, 0});
}

gw_trace gw_shrink_trace(const gw_shrink *shrink, gw_shrink_path path) {
  gw_trace trace = {.steps = {GW_NEW(shrink->arena, uint32_t, path.count), 0, path.count}};
  for (uint32_t i = 0; i < path.count; i++) {
    gw_indexes calls = gw_shrink_calls_before(shrink, path, i);
    GW_EACH (call, calls)
      GW_PUSH(shrink->arena, &trace.calls,
              (gw_data_call){i, shrink->failed.calls.items[call].input});
    gw_trace_push(shrink->arena, &trace, path.items[i].element,
                  gw_shrink_print_arguments(shrink, path.items[i], shrink->arena));
  }
  return trace;
}
