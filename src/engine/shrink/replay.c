/* Whether a case can still be walked. It holds all the data that was set, so this is known before
 * the system under test is touched. */
#include "graphwalker/case.h"

/* Takes the step `index`, after the data calls that come before it. `call` is the next of those. */
static bool replay_step(gw_walk *walk, gw_trace trace, uint32_t index, uint32_t *call,
                        gw_arena *scratch, gw_error *err) {
  gw_data_effect effect;
  for (; *call < trace.calls.count && trace.calls.items[*call].after_step == index; ++*call)
    if (!gw_walk_set_data(walk, &trace.calls.items[*call].input, scratch, &effect, err))
      return gw_fail_at(err, err->code, "data_calls[%u]", *call);
  if (!gw_walk_next(walk, 0, err)) return false;
  return gw_walk_position(walk).element == trace.steps.items[index] ||
         gw_fail(err, GW_INVALID_INPUT, "another step comes first; a case lists every step");
}

/* The walk to a fault of the model itself (verify.h) ends with a step that cannot be taken. */
static bool has_met_model_fault(const gw_walk *walk) {
  const gw_verdict *verdict = gw_walk_verdict(walk);
  return verdict && (verdict->reason == GW_BROKEN_INVARIANT || verdict->reason == GW_SCRIPT_FAILED);
}

static void follow(const gw_case *failed, gw_walk_options *options) {
  gw_trace_follow(failed->trace, options);
  options->walk_blocked |= failed->walk_blocked;
  if (!options->global_data) options->global_data = failed->global_data;
}

/* `look` may be NULL. */
static bool try_walk(const gw_graph *graph, gw_trace trace, gw_walk_options options,
                     void (*look)(void *, const gw_walk *), void *context, gw_error *err) {
  options.offline = true; /* The case says which result each step had. */
  gw_walk *walk = gw_walk_new(graph, &options, err);
  if (!walk) return gw_fail_at(err, err->code, "case");
  gw_arena scratch = {0};
  uint32_t taken = 0, call = 0;
  while (taken < trace.steps.count && replay_step(walk, trace, taken, &call, &scratch, err)) {
    if (look) look(context, walk);
    gw_arena_reset(&scratch);
    taken++;
  }
  if (taken + 1 == trace.steps.count && has_met_model_fault(walk)) taken++;
  if (taken < trace.steps.count)
    gw_error_place(err, GW_INVALID_INPUT, "case: step %u no longer fits the model", taken + 1);
  gw_arena_free(&scratch);
  gw_walk_free(walk);
  return taken == trace.steps.count;
}

bool gw_case_prepare_replay(const gw_graph *graph, const gw_case *failed, gw_walk_options *options,
                            gw_error *err) {
  follow(failed, options);
  return try_walk(graph, failed->trace, *options, NULL, NULL, err);
}

void gw_case_retrace(const gw_graph *graph, const gw_case *failed,
                     void (*look)(void *context, const gw_walk *walk), void *context) {
  gw_walk_options options = {0};
  follow(failed, &options);
  try_walk(graph, failed->trace, options, look, context, &(gw_error){0});
}
