#include "cli/walk_options.h"

#include <string.h>

#include "cli/models.h"

/* Java's letter is d, and Rust's s. */
const gw_option gw_seed_option = {
    "seed", "sd", {"N"}, "Repeat a walk. 0 means the file's or a new seed."};
const gw_option gw_start_option = {"start-element", "e", {"NAME"}, "Start at this vertex or edge."};
const gw_option gw_global_data_option = {
    "global-data", "", {"SCRIPT"}, "Set global variables first, as in 'n = 1'."};

static gw_indexes elements_named(gw_arena *arena, const gw_graph *graph, uint32_t model,
                                 const char *name) {
  gw_indexes found = {0};
  for (uint32_t i = graph->models[model].first_vertex; i < graph->models[model].end; i++) {
    const char *written = graph->elements[i].written->name;
    if (written && strcmp(written, name) == 0) GW_PUSH(arena, &found, i);
  }
  return found;
}

/* In the first model that has the name; or else an id, which tells namesakes apart. */
static bool find_start(gw_arena *arena, const gw_graph *graph, const char *name, uint32_t *start,
                       gw_error *err) {
  for (uint32_t model = 0; model < graph->model_count; model++) {
    gw_indexes found = elements_named(arena, graph, model, name);
    if (!found.count) continue;
    *start = found.items[0];
    return found.count == 1 || gw_fail(err, GW_INVALID_INPUT,
                                       "--start-element: several elements are named '%s'; give an "
                                       "id instead, such as '%s' or '%s'",
                                       name, graph->elements[*start].written->id,
                                       graph->elements[found.items[1]].written->id);
  }
  for (uint32_t model = 0; model < graph->model_count; model++)
    if ((*start = gw_graph_find(graph, model, name)) != GW_NONE) return true;
  return gw_fail(err, GW_INVALID_INPUT,
                 "--start-element: no element is named '%s'; 'graphwalker methods' lists the names",
                 name);
}

const gw_graph *gw_walk_options_read(const gw_invocation *call, gw_walk_options *options,
                                     gw_error *err) {
  const char *start = gw_option_value(call, &gw_start_option);
  *options = (gw_walk_options){.global_data = gw_option_value(call, &gw_global_data_option),
                               .has_start = start,
                               .offline = true};
  bool skip_blocked = true;
  if (!gw_option_truth(call, &gw_blocked_option, &skip_blocked, err) ||
      !gw_option_number(call, &gw_seed_option, UINT64_MAX, &options->seed, err))
    return NULL;
  const gw_document *document = gw_models_load(call, NULL, err);
  if (!document) return NULL;
  options->walk_blocked = !skip_blocked;
  options->generators = gw_generators_of(call->arena, document, NULL);
  if (!options->seed) options->seed = gw_default_seed(document, options->generators);
  const gw_graph *graph = gw_graph_new(call->arena, document);
  return !start || find_start(call->arena, graph, start, &options->start, err) ? graph : NULL;
}

gw_exit gw_exit_for(const gw_error *err) {
  return err->code == GW_INVALID_MODEL ? GW_EXIT_FINDINGS : GW_EXIT_TROUBLE;
}
