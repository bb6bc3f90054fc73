/* The arguments that say what to walk, and how. */
#include <string.h>

#include "graphwalker/model_json.h"
#include "mcp/drafts/arguments.h"
#include "mcp/runs/runs.h"

bool gw_arg_source(gw_call *call, const cJSON *args, gw_model_source *source, gw_error *err) {
  static const char *const sources[] = {"model", "draft_id", NULL};
  if (!gw_args_check_source(args, sources, err) || !gw_args_check_revision(args, err)) return false;
  *source = (gw_model_source){.draft = gw_arg_draft(call->arena, args, "revision")};
  source->draft.must_be_current = true;
  return source->draft.id || (source->document = gw_arg_document(call, args, err));
}

/* A revision or a model, either of which may come as JSON text. */
static bool read_since(gw_call *call, const cJSON *since, gw_walk_request *walk, gw_error *err) {
  if (cJSON_IsString(since) && *since->valuestring &&
      !(since = gw_json_parse(call->arena, since->valuestring, strlen(since->valuestring), err)))
    return gw_fail_at(err, GW_INVALID_INPUT, "since is neither a revision nor a model");
  bool is_empty =
      cJSON_IsObject(since) ? !since->child : cJSON_IsString(since) && !*since->valuestring;
  if (!since || cJSON_IsNull(since) || is_empty) return true;
  if (cJSON_IsObject(since))
    return (walk->since.document = gw_document_from_json(call->arena, since, err)) ||
           gw_fail_at(err, err->code, "since");
  uint64_t revision;
  if (!gw_json_to_unsigned(since, &revision))
    return gw_fail(err, GW_INVALID_INPUT, "since must be a revision of the draft, or a model");
  if (!walk->source.draft.id && !revision) return true; /* As for `revision`. */
  if (!walk->source.draft.id)
    return gw_fail(
        err, GW_INVALID_INPUT,
        "since is a revision, which goes with draft_id; with model, give the earlier model");
  walk->since.draft = (gw_draft_source){
      .id = walk->source.draft.id, .revision = gw_copy(call->arena, &revision, sizeof revision)};
  return true;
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
  return gw_arg_source(call, args, &walk->source, err) &&
         read_since(call, gw_arg(args, "since"), walk, err);
}
