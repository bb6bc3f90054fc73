/* Takes a path on data of its own, with its data calls, to see whether it is legal and what the
 * variables then hold. O(steps), from the start each time. */
#include "engine/shrink/state.h"
#include "graphwalker/random.h"

/* What these cost, in the units of search/effort.h. */
enum { STEP_WORK = 4, ACTION_WORK = 20, CALL_WORK = 200, START_WORK = 500 };

typedef struct {
  gw_shrink *shrink;
  gw_shrink_path path;
  uint32_t taken; /* How many steps. The calls that follow the last of them have been made. */
  gw_data *data;
  bool legal;
} dry_run;

static bool make_calls(dry_run *r, gw_arena *scratch) {
  gw_indexes calls = gw_shrink_calls_before(r->shrink, r->path, r->taken);
  gw_data_effect effect;
  gw_error ignored;
  r->shrink->work += (uint64_t)calls.count * CALL_WORK;
  GW_EACH (call, calls)
    if (!gw_data_apply(r->data, &r->shrink->failed.calls.items[call].input, scratch, &effect,
                       &ignored))
      return false;
  return true;
}

gw_move_result gw_shrink_take_step(gw_stepper *stepper, gw_shrink_step step) {
  gw_error ignored;
  uint32_t here = stepper->state.position;
  stepper->checks = true;
  if (gw_is_on_edge(stepper->graph, here)) return gw_move_finish(stepper, &ignored);
  gw_move move = gw_move_to(stepper->graph, here, step.element);
  move.arguments = step.arguments;
  return gw_move_begin(stepper, move, &ignored);
}

static bool take_step(dry_run *r, gw_arena *scratch) {
  const gw_graph *graph = r->shrink->walk->graph;
  uint32_t here = r->taken ? r->path.items[r->taken - 1].element : GW_NONE;
  gw_shrink_step step = r->path.items[r->taken++];
  gw_machine machine = {.heap = scratch};
  gw_stepper stepper = gw_stepper_on_data(graph, &machine, r->data, here);
  gw_move_result result = gw_shrink_take_step(&stepper, step);
  r->shrink->work += STEP_WORK + machine.work +
                     (uint64_t)graph->elements[step.element].actions.count * ACTION_WORK;
  return result == GW_MOVED && (r->taken == r->path.count || make_calls(r, scratch));
}

static dry_run begin_dry_run(gw_shrink *shrink, gw_shrink_path path) {
  const gw_walk *walk = shrink->walk;
  gw_error ignored;
  gw_arena scratch = {0};
  dry_run r = {.shrink = shrink, .path = path, .data = gw_walk_fresh_data(walk, &ignored)};
  r.legal = r.data && make_calls(&r, &scratch);
  shrink->work += START_WORK + gw_program_slot_count(walk->graph->program);
  gw_arena_free(&scratch);
  return r;
}

static bool run_until(dry_run *r, uint32_t steps) {
  gw_arena scratch = {0};
  while (r->legal && r->taken < steps) {
    r->legal = take_step(r, &scratch) && !gw_task_cancelled();
    gw_arena_reset(&scratch);
  }
  gw_arena_free(&scratch);
  return r->legal;
}

uint32_t gw_dry_run_legal_steps(gw_shrink *shrink, gw_shrink_path path) {
  dry_run r = begin_dry_run(shrink, path);
  run_until(&r, path.count);
  gw_data_free(r.data);
  return r.legal || !r.taken ? r.taken : r.taken - 1;
}

gw_data *gw_dry_run_data(gw_shrink *shrink, gw_shrink_path path) {
  dry_run r = begin_dry_run(shrink, path);
  gw_arena scratch = {0};
  bool legal = run_until(&r, path.count) && (!path.count || make_calls(&r, &scratch));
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

const uint64_t *gw_dry_run_guard_views(gw_shrink *shrink) {
  if (shrink->guard_views) return shrink->guard_views;
  shrink->guard_views = GW_NEW(shrink->arena, uint64_t, shrink->visits.count);
  dry_run r = begin_dry_run(shrink, shrink->shortest);
  for (uint32_t visit = 0; visit < shrink->visits.count; visit++)
    if (run_until(&r, gw_step_after(shrink, visit)))
      shrink->guard_views[visit] = hash_guard_view(shrink->walk, r.data);
  gw_data_free(r.data);
  return shrink->guard_views;
}
