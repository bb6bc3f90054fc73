#include "mcp/drafts/verification.h"

#include "service/verification.h"

enum {
  MOST_CASE_STEPS = 2000, /* Over 100 KB, which is more than an agent can pass on. */
  MOST_EDGES_LISTED = 200,
};

const gw_field gw_verification_input[] = {
    GW_FIELD("exhaustive", BOOL, OPTIONAL,
             "Search every state: prove the invariants, or find a shortest walk to a fault."),
    GW_FIELD("max_memory", U64, OPTIONAL, "For exhaustive, in MB. Default: 1000."),
    GW_FIELD("max_work", U64, OPTIONAL, "Default: 4000, about 20 s."),
    GW_FIELD("max_arguments", U64, OPTIONAL, "Of an edge. Default: 1048576."),
    {0}};

static const gw_field example_shape[] = {
    GW_FIELD("message", STRING, REQUIRED, NULL),
    GW_FIELD("length", U64, REQUIRED, "In edges."),
    GW_FIELD("walk", STRINGS, REQUIRED, NULL),
    GW_FIELD("case", OBJECT, SOMETIMES, "For start_execution."),
    {0}};
static const gw_field verification_shape[] = {
    GW_FIELD("result", STRING, REQUIRED, "proved, broken_invariant, failing_script or incomplete."),
    GW_FIELD("summary", STRING, REQUIRED, NULL),
    GW_FIELD("states", U64, REQUIRED, NULL),
    GW_FIELD("depth", U64, REQUIRED, NULL),
    GW_FIELD("shortest", BOOL, REQUIRED, NULL),
    GW_FIELD("fault", OBJECT, SOMETIMES, NULL, .fields = example_shape),
    GW_FIELD("dead_ends", OBJECTS, REQUIRED, "Each as fault."),
    GW_FIELD("never_open", STRINGS, REQUIRED, NULL),
    GW_FIELD("not_reached", STRINGS, REQUIRED, NULL),
    GW_FIELD("outside", STRINGS, REQUIRED, "What a proof does not cover."),
    {0}};
const gw_field gw_verification_output[] = {
    GW_FIELD("verification", OBJECT, SOMETIMES, NULL, .fields = verification_shape), {0}};

static cJSON *example_json(gw_call *call, const gw_verify_request *request,
                           const gw_verify_reply *reply, const gw_counterexample *example) {
  cJSON *json = cJSON_CreateObject();
  gw_json_add(json, "message", gw_json_string(example->message));
  gw_json_add(json, "length", gw_json_unsigned(example->edges));
  gw_json_add(json, "walk", gw_json_strings(example->lines));
  if (example->trace.steps.count > MOST_CASE_STEPS)
    gw_call_warn(call, "a walk of %u edges has no case here; 'graphwalker verify --case' saves it",
                 example->edges);
  else if (example->trace.steps.count)
    gw_json_add(json, "case", gw_counterexample_case(request, reply, example));
  return json;
}

static void add_edges(gw_call *call, cJSON *json, const char *name, gw_strings edges) {
  if (edges.count > MOST_EDGES_LISTED) {
    gw_call_warn(call, "%s lists only the first of %u edges", name, edges.count);
    edges.count = MOST_EDGES_LISTED;
  }
  gw_json_add(json, name, gw_json_strings(edges));
}

static cJSON *reply_json(gw_call *call, const gw_verify_request *request,
                         const gw_verify_reply *reply) {
  const gw_verification *found = &reply->found;
  cJSON *json = cJSON_CreateObject();
  gw_json_add(json, "result", gw_json_string(reply->result));
  gw_json_add(json, "summary", gw_json_string(reply->summary));
  gw_json_add(json, "states", gw_json_unsigned(found->states));
  gw_json_add(json, "depth", gw_json_unsigned(found->depth));
  gw_json_add(json, "shortest", cJSON_CreateBool(found->shortest));
  if (found->fault.message)
    gw_json_add(json, "fault", example_json(call, request, reply, &found->fault));
  cJSON *dead_ends = gw_json_add(json, "dead_ends", cJSON_CreateArray());
  for (uint32_t i = 0; i < found->dead_ends.count; i++)
    cJSON_AddItemToArray(dead_ends, example_json(call, request, reply, &found->dead_ends.items[i]));
  if (found->dead_end_vertices > GW_MOST_DEAD_ENDS)
    gw_call_warn(call, "more vertices are dead ends: %u in all", found->dead_end_vertices);
  add_edges(call, json, "never_open", found->never_open);
  add_edges(call, json, "not_reached", found->not_reached);
  gw_json_add(json, "outside", gw_json_strings(found->outside));
  return json;
}

bool gw_call_verify(gw_call *call, const cJSON *args, gw_validation *validation, gw_error *err) {
  if (!gw_arg_bool(args, "exhaustive", false)) return true;
  gw_verify_request request = {
      .walk = {.source = {.document = validation->graph->document}},
      .limits = {gw_arg_u64(args, "max_memory", 0), gw_arg_u64(args, "max_work", 0),
                 gw_arg_u64(args, "max_arguments", 0)},
      .memory_name = "max_memory",
      .work_name = "max_work",
      .arguments_name = "max_arguments"};
  gw_verify_reply reply;
  if (!gw_service_verify(call->service, &request, &reply, err)) {
    if (err->code != GW_INVALID_MODEL) return false;
    gw_validation_add_issue(call->arena, validation,
                            gw_format(call->arena, "no state was searched: %s", err->message));
    return true;
  }
  if (reply.found.fault.message) gw_validation_add_issue(call->arena, validation, reply.summary);
  if (reply.found.result == GW_UNPROVED) gw_call_warn(call, "not proved: %s", reply.summary);
  gw_json_add(call->result, "verification", reply_json(call, &request, &reply));
  return true;
}
