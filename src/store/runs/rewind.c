/* Taking a failed attempt's walk back to the step that failed. Such an attempt never goes on, so
 * its stored walk is left as it is, and the steps that stand are replayed when it is loaded:
 * O(steps). */
#include "store/runs/live.h"

/* NULL if the steps cannot be taken again. */
static gw_walk *replay(const gw_graph *graph, gw_walk_options options, gw_indexes steps,
                       gw_data_calls calls, gw_arena *scratch) {
  gw_error ignored;
  options.has_start = true;
  options.start = steps.items[0];
  options.path = steps;
  gw_walk *walk = gw_walk_new(graph, &options, &ignored);
  bool going = walk;
  for (uint32_t issued = 0, call = 0; going && issued < steps.count; issued++) {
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
  gw_indexes steps;
  gw_data_calls calls;
  gw_error ignored;
  gw_walk *walk = gw_trace_read(store, live, step, &scratch, &steps, &calls, &ignored)
                      ? replay(graph, options, steps, calls, &scratch)
                      : NULL;
  gw_arena_free(&scratch);
  if (walk) {
    gw_walk_free(live->run.walk);
    live->run.walk = walk;
  } else {
    /* History was cut in memory. The visits are right, and the variables stay the latest. */
    live->blamed =
        (gw_step){.number = step, .element = element, .model = graph->elements[element].model};
  }
}
