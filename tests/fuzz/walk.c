/* What the targets that end in a walk check of it. */
#include "graphwalker/walk.h"

#include <string.h>

#include "fuzz/fuzz.h"

enum { STEPS = 24, RESTORED_AT = 5, PATIENCE = 3, STEP_MS = 300 };

static gw_walk *restored(gw_arena *arena, const gw_graph *graph, const gw_walk_options *options,
                         gw_walk *walk) {
  gw_reader parts[GW_PART_COUNT];
  for (gw_walk_part part = 0; part < GW_PART_COUNT; part++) {
    gw_text bytes = {.arena = arena};
    gw_walk_save(walk, part, &bytes);
    parts[part] = (gw_reader){(const unsigned char *)bytes.bytes, bytes.length, false};
  }
  gw_visit *visits = GW_NEW(arena, gw_visit, graph->element_count);
  for (uint32_t i = 0; i < graph->element_count; i++) visits[i] = gw_walk_visit(walk, i);
  gw_error err;
  gw_walk *twin = gw_walk_new(graph, options, &err);
  PROMISE(twin && gw_walk_restore(twin, parts, visits, &err), "%s", err.message);
  return twin;
}

static bool *open_edges(gw_arena *arena, const gw_graph *graph, const gw_walk *walk) {
  bool *open = GW_NEW(arena, bool, graph->element_count);
  uint32_t here = gw_walk_step(walk).element;
  gw_indexes edges = here == GW_NONE ? (gw_indexes){0} : gw_group(&graph->out_edges, here);
  const gw_value *slots = gw_data_slots(gw_walk_data(walk));
  gw_error err;
  for (uint32_t i = 0; i < edges.count; i++) {
    const gw_script *guard = graph->elements[edges.items[i]].guard;
    /* tests/engine/argument_oracle.c judges edges with parameters. */
    open[edges.items[i]] = !guard || graph->elements[edges.items[i]].signature;
    if (!open[edges.items[i]])
      gw_guard_test(&(gw_machine){.heap = arena}, guard, slots, &open[edges.items[i]], &err);
  }
  return open;
}

static bool follows(const gw_graph *graph, uint32_t last, gw_step step, const bool *open) {
  if (last == GW_NONE || step.reset) return true;
  const gw_graph_element *from = &graph->elements[last], *to = &graph->elements[step.element];
  if (from->kind == GW_EDGE) return from->target == step.element;
  if (to->kind == GW_EDGE) return open[step.element];
  gw_indexes own = gw_group(&graph->shared_states_of, last),
             other = gw_group(&graph->shared_states_of, step.element);
  for (uint32_t i = 0; i < own.count; i++)
    for (uint32_t k = 0; k < other.count; k++)
      if (own.items[i] == other.items[k]) return true;
  return false;
}

/* Answers with the first legal result. */
static bool observe(gw_arena *arena, gw_walk *walk, const char *alternatives) {
  gw_error err;
  const cJSON *results = gw_json_parse(arena, alternatives, strlen(alternatives), &err);
  PROMISE(results && results->child, "%s", alternatives);
  return gw_walk_observe(walk, results->child, &err) || refused(&err, "");
}

static bool take_step(gw_arena *arena, const gw_graph *graph, gw_walk *walk) {
  gw_step last = gw_walk_step(walk);
  const bool *open = open_edges(arena, graph, walk);
  gw_error err;
  if (!gw_walk_has_next(walk)) return false;
  if (!gw_walk_next(walk, last.number * STEP_MS, &err)) {
    PROMISE(gw_walk_verdict(walk)->reason != GW_NO_REASON, "%s", err.message);
    PROMISE(gw_walk_step(walk).number == last.number, "%s", err.message);
    return refused(&err, "");
  }
  gw_step step = gw_walk_step(walk);
  const char *place = gw_graph_place(graph, step.element, arena);
  PROMISE(step.number == last.number + 1 && step.fulfilment >= 0 && step.fulfilment <= 1, "%s",
          place);
  PROMISE(!graph->elements[step.element].blocked && follows(graph, last.element, step, open), "%s",
          place);
  return !step.awaits_result || observe(arena, walk, step.alternatives);
}

bool check_walk(gw_arena *arena, const gw_graph *graph, const char *generator) {
  gw_walk_options options = {.generators = gw_generators_of(arena, graph->document, generator),
                             .seed = graph->document->seed,
                             .patience = PATIENCE};
  gw_error err;
  gw_walk *walk = gw_walk_new(graph, &options, &err), *twin = NULL;
  if (!walk) return refused(&err, generator ? generator : "");
  for (unsigned i = 0, going = true; going && i < STEPS; i++) {
    if (i == RESTORED_AT) twin = restored(arena, graph, &options, walk);
    going = take_step(arena, graph, walk);
    PROMISE(!twin || (take_step(arena, graph, twin) == going &&
                      gw_walk_step(twin).element == gw_walk_step(walk).element),
            "a restored walk of %s differs at step %u", generator ? generator : "its own", i + 1);
  }
  gw_indexes route;
  gw_strings arguments;
  if (!generator) gw_walk_route(walk, arena, &route, &arguments);
  gw_walk_free(twin);
  gw_walk_free(walk);
  return true;
}
