/* Walks made of a failed walk's steps: their data calls, their identity and their legality. */
#include <sodium.h>
#include <string.h>

#include "engine/shrink/state.h"
#include "graphwalker/random.h"

enum { COPY_WORK = 1, STEP_WORK = 4, ACTION_WORK = 20, CALL_WORK = 200, START_WORK = 500 };

static uint64_t digest_call(uint64_t earlier, const gw_data_input *input, gw_text *text) {
  gw_text_clear(text);
  gw_pack_number(text, earlier);
  gw_pack_number(text, input->model);
  if (input->values) gw_json_print(text, input->values);
  if (input->script) gw_pack_bytes(text, input->script, strlen(input->script));
  static const unsigned char key[crypto_shorthash_KEYBYTES] = {0};
  unsigned char hash[crypto_shorthash_BYTES];
  crypto_shorthash(hash, (const unsigned char *)text->bytes, text->length, key);
  uint64_t digest = 0;
  for (size_t i = 0; i < sizeof hash; i++) digest = digest << 8 | hash[i];
  return digest;
}

void gw_course_index_calls(gw_shrink *shrink) {
  gw_data_calls calls = shrink->failed.calls;
  uint32_t last = shrink->failed.steps.count, call = 0;
  shrink->first_call = GW_NEW(shrink->arena, uint32_t, (size_t)last + 2);
  shrink->call_digest = GW_NEW(shrink->arena, uint64_t, (size_t)last + 1);
  gw_text text = {.arena = shrink->arena};
  for (uint32_t step = 0; step <= last; step++) {
    uint64_t *digest = &shrink->call_digest[step];
    for (; call < calls.count && calls.items[call].after_step == step; call++)
      *digest = digest_call(*digest, &calls.items[call].input, &text);
    shrink->first_call[step + 1] = call;
  }
}

static gw_data_calls calls_after(const gw_shrink *shrink, uint32_t step) {
  uint32_t first = shrink->first_call[step], count = shrink->first_call[step + 1] - first;
  return (gw_data_calls){count ? shrink->failed.calls.items + first : NULL, count, 0};
}

/* The calls that come just before the step `index`. */
static gw_data_calls calls_before(const gw_shrink *shrink, gw_course course, uint32_t index) {
  if (index == 0) return calls_after(shrink, 0);
  uint32_t origin = course.items[index - 1].origin;
  return origin ? calls_after(shrink, origin) : (gw_data_calls){0};
}

void gw_course_adopt(gw_shrink *shrink, gw_course shortest) {
  const gw_graph *graph = shrink->walk->graph;
  shrink->shortest = shortest;
  shrink->guard_views = NULL;
  shrink->stops.count = 0;
  for (uint32_t i = 0; i < shortest.count; i++)
    if (graph->elements[shortest.items[i].element].kind == GW_VERTEX)
      GW_PUSH(shrink->arena, &shrink->stops, i);
  uint32_t *next_stop_at = gw_no_indexes(shrink->arena, graph->element_count);
  shrink->returns = GW_NEW(shrink->arena, uint32_t, shrink->stops.count);
  for (uint32_t stop = shrink->stops.count; stop-- > 0;) {
    shrink->returns[stop] = next_stop_at[gw_stop_vertex(shrink, stop)];
    next_stop_at[gw_stop_vertex(shrink, stop)] = stop;
  }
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
    if (step.origin && i + 1 < course.count) hash ^= shrink->call_digest[step.origin];
  }
  return hash;
}

gw_trace gw_course_trace(const gw_shrink *shrink, gw_course course) {
  gw_trace trace = {0};
  for (uint32_t i = 0; i < course.count; i++) {
    gw_data_calls calls = calls_before(shrink, course, i);
    for (uint32_t k = 0; k < calls.count; k++)
      GW_PUSH(shrink->arena, &trace.calls, (gw_data_call){i, calls.items[k].input});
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
  gw_data_calls calls = calls_before(r->shrink, r->course, r->taken);
  gw_data_effect effect;
  gw_error ignored;
  r->shrink->work += (uint64_t)calls.count * CALL_WORK;
  for (uint32_t i = 0; i < calls.count; i++)
    if (!gw_data_apply(r->data, &calls.items[i].input, scratch, &effect, &ignored)) return false;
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
