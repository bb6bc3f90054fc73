/* The arguments that say what to walk, and how. */
#include "graphwalker/drafts.h"
#include "graphwalker/model_json.h"
#include "mcp/runs/runs.h"

const gw_document *gw_arg_document(gw_call *call, const cJSON *args, gw_run_options *options,
                                   gw_error *err) {
  const cJSON *model = gw_arg(args, "model");
  uint64_t revision = gw_arg_u64(args, "revision", 0);
  gw_draft_source draft = {.id = gw_arg_string(args, "draft_id"),
                           .revision = gw_arg(args, "revision") ? &revision : GW_CURRENT_REVISION,
                           .must_be_current = true};
  options->draft_id = draft.id;
  if (!model == !draft.id)
    gw_error_set(err, GW_INVALID_INPUT, "give exactly one of model and draft_id");
  else if (model && draft.revision)
    gw_error_set(err, GW_INVALID_INPUT, "revision goes with draft_id; leave it out with model");
  else if (model)
    return gw_document_from_json(call->arena, model, err);
  else
    return gw_draft_document(call->store, draft, call->arena, &options->revision, err);
  return NULL;
}

static bool read_elements(gw_call *call, const cJSON *args, const gw_graph *graph,
                          gw_walk_options *walk, gw_error *err) {
  gw_finder finder = {.graph = graph, .arena = call->arena};
  const char *start = gw_arg_string(args, "start_element_id");
  walk->has_start = start != NULL;
  if (start && !gw_find_element(&finder, start, &walk->start, err))
    return gw_fail_at(err, err->code, "start_element_id");
  if (gw_arg(args, "path") && !gw_arg(args, "path")->child)
    return gw_fail(err, GW_INVALID_INPUT, "path is empty; list its elements, or leave it out");
  return gw_arg_elements(&finder, args, "avoid", &walk->avoid, err) &&
         gw_arg_elements(&finder, args, "path", &walk->path, err);
}

static gw_walk_options read_walk(gw_call *call, const cJSON *args, const gw_document *document) {
  gw_strings generators = gw_generators_of(call->arena, document, gw_arg_string(args, "generator"));
  uint64_t patience = gw_arg_u64(args, "patience", GW_DEFAULT_PATIENCE);
  return (gw_walk_options){.generators = generators,
                           .seed = gw_arg(args, "seed") ? gw_arg_u64(args, "seed", 0)
                                                        : gw_default_seed(document, generators),
                           .global_data = gw_arg_string(args, "global_data"),
                           .patience = patience < UINT32_MAX ? (uint32_t)patience : UINT32_MAX,
                           .walk_blocked = !gw_arg_bool(args, "blocked", true)};
}

bool gw_arg_walk(gw_call *call, const cJSON *args, const gw_document *document,
                 const gw_graph *graph, gw_walk_options *walk, gw_error *err) {
  *walk = read_walk(call, args, document);
  return read_elements(call, args, graph, walk, err);
}
