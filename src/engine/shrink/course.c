/* Walks made of a failed walk's steps: their data calls, their identity and their legality. */
#include "engine/shrink/state.h"
#include "graphwalker/random.h"

enum { COPY_WORK = 1, STEP_WORK = 4, ACTION_WORK = 20, CALL_WORK = 200, START_WORK = 500 };

/* The calls that come just before the step `index`. */
static gw_indexes calls_before(const gw_shrink *shrink, gw_course course, uint32_t index) {
  return shrink->batches.items[index ? course.items[index - 1].batch : shrink->batch_after[0]]
      .calls;
}

/* A counting sort. */
static void sort_stops_by_vertex(gw_shrink *shrink) {
  uint32_t vertices = shrink->walk->graph->element_count, stops = shrink->stops.count;
  uint32_t *next_rank = GW_NEW(shrink->arena, uint32_t, (size_t)vertices + 1);
  shrink->most_laps = 0;
  for (uint32_t stop = 0; stop < stops; stop++) {
    uint32_t laps = next_rank[gw_stop_vertex(shrink, stop) + 1]++;
    if (laps > shrink->most_laps) shrink->most_laps = laps;
  }
  for (uint32_t vertex = 1; vertex < vertices; vertex++) next_rank[vertex] += next_rank[vertex - 1];
  shrink->by_vertex = GW_NEW(shrink->arena, uint32_t, stops);
  shrink->ranks = GW_NEW(shrink->arena, uint32_t, stops);
  for (uint32_t stop = 0; stop < stops; stop++) {
    shrink->ranks[stop] = next_rank[gw_stop_vertex(shrink, stop)]++;
    shrink->by_vertex[shrink->ranks[stop]] = stop;
  }
}

void gw_course_adopt(gw_shrink *shrink, gw_course shortest) {
  const gw_graph *graph = shrink->walk->graph;
  shrink->shortest = shortest;
  shrink->guard_views = NULL;
  shrink->stops.count = 0;
  for (uint32_t i = 0; i < shortest.count; i++)
    if (graph->elements[shortest.items[i].element].kind == GW_VERTEX)
      GW_PUSH(shrink->arena, &shrink->stops, i);
  sort_stops_by_vertex(shrink);
}

void gw_course_copy(gw_shrink *shrink, uint32_t first, uint32_t end, gw_arena *arena,
                    gw_course *course) {
  for (uint32_t i = first; i < end; i++) GW_PUSH(arena, course, shrink->shortest.items[i]);
  shrink->work += (uint64_t)(end - first) * COPY_WORK;
}

uint64_t gw_course_hash(const gw_shrink *shrink, gw_course course) {
  uint64_t hash = 0;
  for (uint32_t i = 0; i < course.count; i++) {
    gw_course_step step = course.items[i];
    hash = gw_mix(hash + step.element + 1);
    if (i + 1 < course.count) hash ^= shrink->batches.items[step.batch].digest;
  }
  return hash;
}

/* A beginning of the shortest walk has passed whenever that walk was run. The first candidate is
 * tried all the same, in case the system has broken since. */
bool gw_course_is_untried(const gw_shrink *shrink, gw_course course) {
  uint64_t hash = gw_course_hash(shrink, course);
  for (uint32_t i = 0; i < shrink->cleared.count; i++)
    if (shrink->cleared.items[i] == hash) return false;
  return !shrink->reruns ||
         hash != gw_course_hash(shrink, (gw_course){shrink->shortest.items, course.count, 0});
}

gw_trace gw_course_trace(const gw_shrink *shrink, gw_course course) {
  gw_trace trace = {0};
  for (uint32_t i = 0; i < course.count; i++) {
    gw_indexes calls = calls_before(shrink, course, i);
    GW_EACH (call, calls)
      GW_PUSH(shrink->arena, &trace.calls,
              (gw_data_call){i, shrink->failed.calls.items[call].input});
    GW_PUSH(shrink->arena, &trace.steps, course.items[i].element);
  }
  return trace;
}

/* A walk taken on data of its own. */
typedef struct {
  gw_shrink *shrink;
  gw_course course;
  uint32_t taken; /* How many steps. The calls that follow the last of them have been made. */
  gw_data *data;
  bool legal;
} rehearsal;

static bool make_calls(rehearsal *r, gw_arena *scratch) {
  gw_indexes calls = calls_before(r->shrink, r->course, r->taken);
  gw_data_effect effect;
  gw_error ignored;
  r->shrink->work += (uint64_t)calls.count * CALL_WORK;
  GW_EACH (call, calls)
    if (!gw_data_apply(r->data, &r->shrink->failed.calls.items[call].input, scratch, &effect,
                       &ignored))
      return false;
  return true;
}

static bool take_step(rehearsal *r, gw_arena *scratch) {
  const gw_graph_element *element =
      &r->shrink->walk->graph->elements[r->course.items[r->taken++].element];
  gw_machine machine = {.heap = scratch};
  gw_error ignored;
  bool open = true;
  if (element->guard &&
      !gw_guard_test(&machine, element->guard, gw_data_slots(r->data), &open, &ignored))
    open = false;
  r->shrink->work += STEP_WORK + machine.work + (uint64_t)element->actions.count * ACTION_WORK;
  return open && (!element->actions.count || gw_data_run(r->data, element->actions, &ignored)) &&
         (r->taken == r->course.count || make_calls(r, scratch));
}

static rehearsal begin_rehearsal(gw_shrink *shrink, gw_course course) {
  gw_error ignored;
  gw_arena scratch = {0};
  rehearsal r = {shrink, course, 0, gw_walk_fresh_data(shrink->walk, &ignored), false};
  r.legal = r.data && make_calls(&r, &scratch);
  shrink->work += START_WORK + gw_program_slot_count(shrink->walk->graph->program);
  gw_arena_free(&scratch);
  return r;
}

static bool rehearse_until(rehearsal *r, uint32_t steps) {
  gw_arena scratch = {0};
  while (r->legal && r->taken < steps) {
    r->legal = take_step(r, &scratch);
    gw_arena_reset(&scratch);
  }
  gw_arena_free(&scratch);
  return r->legal;
}

uint32_t gw_course_legal_steps(gw_shrink *shrink, gw_course course) {
  rehearsal r = begin_rehearsal(shrink, course);
  rehearse_until(&r, course.count);
  gw_data_free(r.data);
  return r.legal || !r.taken ? r.taken : r.taken - 1;
}

gw_data *gw_course_data_after(gw_shrink *shrink, gw_course course) {
  rehearsal r = begin_rehearsal(shrink, course);
  gw_arena scratch = {0};
  bool legal = rehearse_until(&r, course.count) && make_calls(&r, &scratch);
  gw_arena_free(&scratch);
  if (!legal) gw_data_free(r.data);
  return legal ? r.data : NULL;
}

static uint64_t hash_guard_view(const gw_walk *walk, const gw_data *data) {
  uint64_t hash = 0;
  for (uint32_t slot = 0, end = gw_program_slot_count(walk->graph->program); slot < end; slot++)
    if (walk->subgraph.relevant[slot])
      hash = gw_mix(hash + 1) ^ gw_value_hash(gw_data_slots(data)[slot]);
  return hash;
}

const uint64_t *gw_course_guard_views(gw_shrink *shrink) {
  if (shrink->guard_views) return shrink->guard_views;
  shrink->guard_views = GW_NEW(shrink->arena, uint64_t, shrink->stops.count);
  rehearsal r = begin_rehearsal(shrink, shrink->shortest);
  for (uint32_t stop = 0; stop < shrink->stops.count; stop++)
    if (rehearse_until(&r, gw_step_after(shrink, stop)))
      shrink->guard_views[stop] = hash_guard_view(shrink->walk, r.data);
  gw_data_free(r.data);
  return shrink->guard_views;
}
