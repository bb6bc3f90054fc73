#include "engine/graph/start.h"

#include "engine/graph/explain.h"
#include "engine/graph/findings.h"

bool gw_check_runnable(const gw_graph *graph, gw_error *err) {
  for (uint32_t i = 0; !graph->runnable && i < graph->findings.count; i++)
    if (graph->findings.items[i].severity == GW_FATAL)
      return gw_fail(err, GW_INVALID_MODEL, "%s", graph->findings.items[i].message);
  return true;
}

/* The first start element that can be walked, else the first at all, else GW_NONE. */
static uint32_t default_start(const gw_subgraph *subgraph) {
  uint32_t first = GW_NONE;
  for (uint32_t model = 0; model < subgraph->graph->model_count; model++) {
    uint32_t start = subgraph->graph->models[model].start;
    if (start != GW_NONE && gw_walkable(subgraph, start)) return start;
    if (first == GW_NONE) first = start;
  }
  return first;
}

static bool refuse_missing_start(const gw_graph *graph, gw_error *err) {
  for (uint32_t model = 0; model < graph->model_count; model++) {
    const char *id = graph->models[model].written->start_element_id;
    if (!id || !*id) continue;
    gw_arena scratch = {0};
    gw_error_set(err, GW_INVALID_MODEL,
                 "model '%s': its start element '%s' is not the id of one of its vertices or "
                 "edges%s; correct it, or name a start element for this run",
                 gw_model_label(graph, model), id, gw_suggest_id(graph, model, id, &scratch));
    gw_arena_free(&scratch);
    return false;
  }
  return gw_fail(err, GW_INVALID_MODEL,
                 "no model has a start element; give one of them a startElementId, or name a start "
                 "element for this run");
}

bool gw_choose_start(const gw_subgraph *subgraph, const gw_walk_options *options, uint32_t *start,
                     gw_error *err) {
  *start = options->has_start ? options->start : default_start(subgraph);
  if (*start == GW_NONE) return refuse_missing_start(subgraph->graph, err);
  if (gw_walkable(subgraph, *start)) return true;
  gw_arena scratch = {0};
  gw_error_set(err, GW_INVALID_MODEL,
               "%s: the start element is blocked or avoided; start somewhere else",
               gw_graph_place(subgraph->graph, *start, &scratch));
  gw_arena_free(&scratch);
  return false;
}

static bool run_setup(const gw_graph *graph, const char *global_data, gw_data *data,
                      gw_error *err) {
  for (uint32_t model = 0; model < graph->model_count; model++)
    if (!gw_data_run(data, graph->models[model].setup, err))
      return gw_fail_at(err, GW_INVALID_MODEL, "model '%s': its action fails",
                        gw_model_label(graph, model));
  if (!global_data) return true;
  gw_arena scratch = {0};
  gw_data_input input = {.model = GW_NONE, .script = global_data};
  gw_data_effect effect = {0};
  bool applied = gw_data_apply(data, &input, &scratch, &effect, err);
  gw_arena_free(&scratch);
  return applied || gw_fail_at(err, GW_INVALID_DATA, "global_data");
}

gw_data *gw_fresh_data(const gw_graph *graph, const char *global_data, gw_error *err) {
  gw_data *data = gw_data_new(graph->program);
  if (run_setup(graph, global_data, data, err)) return data;
  gw_data_free(data);
  return NULL;
}

bool gw_state_after_start(gw_arena *arena, const gw_graph *graph, const gw_value *fresh,
                          gw_move start, gw_state *state, gw_error *err) {
  gw_machine machine = {.heap = arena};
  gw_stepper stepper =
      gw_stepper_on_copy(arena, graph, &machine, (gw_state){.slots = fresh, .position = GW_NONE});
  gw_move_result result = gw_move_apply(&stepper, start, err);
  *state = stepper.state;
  if (result == GW_MOVED) return true;
  return gw_fail_because(arena, graph, gw_explain_refusal(arena, &stepper, result, "the run", err),
                         err);
}
