/* Taking a failed attempt's walk back to the step that failed. Such an attempt never goes on, so
 * its stored walk is left as it is, and the steps that stand are replayed when it is loaded:
 * O(steps). */
#include "store/runs/live.h"

/* NULL if the steps cannot be taken again. */
static gw_walk *replay(const gw_graph *graph, gw_walk_options options, gw_trace trace,
                       gw_arena *scratch) {
  gw_error ignored;
  gw_trace_follow(trace, &options);
  options.offline = true; /* The trace says which result each step had. */
  gw_walk *walk = gw_walk_new(graph, &options, &ignored);
  gw_data_calls calls = trace.calls;
  bool going = walk;
  for (uint32_t issued = 0, call = 0; going && issued < trace.steps.count; issued++) {
    for (; going && call < calls.count && calls.items[call].after_step == issued; call++)
      going =
          gw_walk_set_data(walk, &calls.items[call].input, scratch, &(gw_data_effect){0}, &ignored);
    going = going && gw_walk_next(walk, 0, &ignored);
  }
  if (going) return walk;
  gw_walk_free(walk);
  return NULL;
}

void gw_failure_rewind(gw_store *store, gw_live *live, gw_walk_options options, uint64_t step) {
  const gw_graph *graph = live->run.graph;
  if (gw_walk_position(live->run.walk).number <= step) return;
  uint32_t element = gw_trace_element(store, live, step);
  if (element == GW_NONE) return;
  gw_arena scratch = {0};
  gw_trace trace;
  gw_error ignored;
  gw_walk *walk = gw_trace_read(store, live, step, &scratch, &trace, &ignored)
                      ? replay(graph, options, trace, &scratch)
                      : NULL;
  gw_arena_free(&scratch);
  if (walk && trace.steps.count == step) {
    gw_walk_free(live->run.walk);
    live->run.walk = walk;
    return;
  }
  /* After a reset, the replay knows the data but not the visits. If history was cut in memory there
   * is none, and the variables stay the latest. */
  live->replayed = walk;
  live->blamed = walk ? gw_walk_position(walk)
                      : (gw_step){.element = element, .model = graph->elements[element].model};
  live->blamed.number = step;
}
