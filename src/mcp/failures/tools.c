#include "mcp/failures/tools.h"

#include "mcp/runs/runs.h"
#include "service/shrinking.h"

enum { PATH_PAGE = 500 };

static cJSON *call_json(const gw_graph *graph, const gw_data_call *data) {
  cJSON *json = cJSON_CreateObject();
  gw_json_add(json, "after_step", gw_json_unsigned(data->after_step));
  if (data->input.model != GW_NONE)
    gw_json_add(json, "model_id", gw_json_string(graph->models[data->input.model].written->id));
  if (data->input.values) gw_json_add(json, "values", cJSON_Duplicate(data->input.values, true));
  if (data->input.script) gw_json_add(json, "script", gw_json_string(data->input.script));
  return json;
}

/* A data call is on the page of the step that it comes before. */
static void add_walk(gw_call *call, const gw_graph *graph, gw_trace walk, gw_page page) {
  uint32_t end = page.offset + page.limit;
  cJSON *path = gw_json_add(call->result, "path", cJSON_CreateArray());
  for (uint32_t i = page.offset; i < end && i < walk.steps.count; i++)
    cJSON_AddItemToArray(path, gw_element_json(graph, walk.steps.items[i]));
  cJSON *calls = gw_json_add(call->result, "data_calls", cJSON_CreateArray());
  for (uint32_t i = 0; i < walk.calls.count; i++)
    if (walk.calls.items[i].after_step >= page.offset && walk.calls.items[i].after_step < end)
      cJSON_AddItemToArray(calls, call_json(graph, &walk.calls.items[i]));
  if (end < walk.steps.count) gw_json_add(call->result, "next_offset", gw_json_unsigned(end));
}

static void add_candidate(gw_call *call, const gw_shrink_reply *reply) {
  gw_json_add(call->result, "execution_id", gw_json_string(reply->candidate_id));
  gw_json_add(call->result, "candidate_steps", gw_json_unsigned(reply->candidate_steps));
}

static bool shrink_failure(gw_call *call, const cJSON *args, gw_error *err) {
  gw_shrink_reply reply;
  if (!gw_service_shrink(call->service, gw_arg_string(args, "execution_id"),
                         gw_arg_bool(args, "stop", false), &reply, err))
    return false;
  gw_json_add(call->result, "done", cJSON_CreateBool(!reply.candidate_id));
  gw_json_add(call->result, "original_steps", gw_json_unsigned(reply.original_steps));
  gw_json_add(call->result, "steps", gw_json_unsigned(reply.so_far.shortest.steps.count));
  gw_json_add(call->result, "reruns", gw_json_unsigned(reply.so_far.reruns));
  if (reply.candidate_id) {
    add_candidate(call, &reply);
    return true;
  }
  gw_json_add(call->result, "minimal", cJSON_CreateBool(reply.so_far.minimal));
  add_walk(call, reply.graph, reply.so_far.shortest, gw_arg_page(args, PATH_PAGE));
  return true;
}

static const gw_field input[] = {
    GW_FIELD("execution_id", STRING, REQUIRED, "The failed one."),
    GW_FIELD("stop", BOOL, OPTIONAL, "Settle for the shortest so far."),
    GW_GROUP(gw_page_input),
    {0}};
static const gw_field call_shape[] = {GW_FIELD("after_step", U64, REQUIRED, NULL),
                                      GW_FIELD("model_id", STRING, SOMETIMES, NULL),
                                      GW_FIELD("values", OBJECT, SOMETIMES, NULL),
                                      GW_FIELD("script", STRING, SOMETIMES, NULL),
                                      {0}};
static const gw_field output[] = {
    GW_FIELD("done", BOOL, REQUIRED, NULL),
    GW_FIELD("original_steps", U64, REQUIRED, NULL),
    GW_FIELD("steps", U64, REQUIRED, "Of the shortest walk that has failed so far."),
    GW_FIELD("reruns", U64, REQUIRED, NULL),
    GW_FIELD("execution_id", STRING, SOMETIMES, "Until done: the candidate to run."),
    GW_FIELD("candidate_steps", U64, SOMETIMES, NULL),
    GW_FIELD("minimal", BOOL, SOMETIMES, "False if something that might be shorter was not tried."),
    GW_FIELD("path", OBJECTS, SOMETIMES, "When done: the shortest walk. Its last step fails.",
             .fields = gw_element_shape),
    GW_FIELD("data_calls", OBJECTS, SOMETIMES, "The data that was set among those steps.",
             .fields = call_shape),
    GW_FIELD("next_offset", U64, SOMETIMES, "Present if the path goes on."),
    {0}};

const gw_tool gw_failure_tools[] = {
    {.name = "shrink_failure",
     .description = "After report_failure, find a short reproduction. Until done: reset the system "
                    "under test, run the returned execution until it completes or you "
                    "report_failure, then call again. Data is replayed for you.",
     .input = input,
     .output = output,
     .effect = GW_TOOL_WRITES,
     .run = shrink_failure},
    {0}};
