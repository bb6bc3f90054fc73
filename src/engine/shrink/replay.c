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

bool gw_case_prepare_replay(const gw_graph *graph, const gw_case *failed, gw_walk_options *options,
                            gw_error *err) {
  gw_trace trace = failed->trace;
  gw_trace_follow(trace, options);
  options->walk_blocked |= failed->walk_blocked;
  if (!options->global_data) options->global_data = failed->global_data;
  gw_walk_options trial = *options;
  trial.offline = true; /* The case says which result each step had. */
  gw_walk *walk = gw_walk_new(graph, &trial, err);
  if (!walk) return gw_fail_at(err, err->code, "case");
  gw_arena scratch = {0};
  uint32_t taken = 0, call = 0;
  while (taken < trace.steps.count && replay_step(walk, trace, taken, &call, &scratch, err)) {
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
