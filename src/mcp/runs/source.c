/* The arguments that say what to walk, and how. */
#include "graphwalker/model_json.h"
#include "mcp/drafts/arguments.h"
#include "mcp/runs/runs.h"

bool gw_arg_source(gw_call *call, const cJSON *args, gw_model_source *source, gw_error *err) {
  const cJSON *model = gw_arg(args, "model");
  *source = (gw_model_source){.draft = gw_arg_draft(call->arena, args, "revision")};
  source->draft.must_be_current = true;
  if (!model == !source->draft.id)
    return gw_fail(err, GW_INVALID_INPUT, "give exactly one of model and draft_id");
  if (model && source->draft.revision)
    return gw_fail(err, GW_INVALID_INPUT, "revision goes with draft_id; leave it out with model");
  return !model || (source->document = gw_document_from_json(call->arena, model, err));
}

bool gw_arg_walk(gw_call *call, const cJSON *args, gw_walk_request *walk, gw_error *err) {
  *walk = (gw_walk_request){.generator = gw_arg_string(args, "generator"),
                            .global_data = gw_arg_string(args, "global_data"),
                            .start = gw_arg_string(args, "start_element_id"),
                            .avoid = gw_arg_references(call->arena, args, "avoid"),
                            .path = gw_arg_references(call->arena, args, "path"),
                            .replayed = gw_arg(args, "case"),
                            .has_seed = gw_arg(args, "seed") != NULL,
                            .seed = gw_arg_u64(args, "seed", 0),
                            .has_patience = gw_arg(args, "patience") != NULL,
                            .patience = gw_arg_u64(args, "patience", 0),
                            .has_reset_cost = gw_arg(args, "reset_cost") != NULL,
                            .reset_cost = gw_arg_u64(args, "reset_cost", 0),
                            .walk_blocked = !gw_arg_bool(args, "blocked", true)};
  if (gw_arg(args, "path") && !walk->path.count)
    return gw_fail(err, GW_INVALID_INPUT, "path is empty; list its elements, or leave it out");
  return gw_arg_source(call, args, &walk->source, err);
}
