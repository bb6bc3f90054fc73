/* The tools of the test loop: the next step, data from the system under test, and a failure. */
#include "mcp/runs/runs.h"

enum { MAX_UNREAD_SHOWN = 10 };

static bool read_data(const gw_run *run, const cJSON *args, gw_data_input *data, gw_error *err) {
  *data = (gw_data_input){.model = gw_walk_step(run->walk).model,
                          .values = gw_arg(args, "values"),
                          .script = gw_arg_string(args, "script")};
  const char *model_id = gw_arg_string(args, "model_id");
  return !model_id || gw_find_model(run->graph, model_id, &data->model, err);
}

static void warn_of_unread(gw_call *call, gw_strings unread) {
  for (uint32_t i = 0; i < unread.count && i < MAX_UNREAD_SHOWN; i++)
    gw_call_warn(call, "values: no guard or action reads '%s'; check its spelling and its model",
                 unread.items[i]);
  if (unread.count > MAX_UNREAD_SHOWN)
    gw_call_warn(call, "values: nothing reads %u more names", unread.count - MAX_UNREAD_SHOWN);
}

static void add_properties(cJSON *json, const gw_element *element) {
  gw_json_add(json, "properties", gw_json_raw(element->properties ? element->properties : "{}"));
  gw_json_add(json, "actions", gw_json_strings(element->actions));
  gw_json_add(json, "requirements", gw_json_strings(element->requirements));
}

static cJSON *step_json(const gw_graph *graph, const gw_step_reply *reply, bool with_properties) {
  const gw_step *step = &reply->step;
  cJSON *json = gw_step_place_json(graph, *step);
  gw_json_add(json, "data", gw_json_string(reply->data));
  gw_json_add(json, "visited_count", gw_json_unsigned(step->visits));
  gw_json_add(json, "total_count", gw_json_unsigned(step->model_visits));
  gw_json_add(json, "stop_condition_fulfillment", gw_json_double(step->fulfilment));
  if (step->reset) gw_json_add(json, "reset", cJSON_CreateTrue());
  if (step->stalled)
    gw_add_verdict(gw_json_add(json, "stalled", cJSON_CreateObject()), graph, step->stalled);
  if (with_properties) add_properties(json, graph->elements[step->element].written);
  return json;
}

static bool explain_failure(gw_call *call, const gw_run *run, const gw_step_reply *reply,
                            const gw_error *err) {
  if (err->code == GW_STEP_CONFLICT)
    gw_json_add(call->details, "current_step", gw_json_unsigned(reply->step.number));
  if (reply->verdict) gw_add_verdict(call->details, run->graph, reply->verdict);
  call->commit_failure = reply->verdict != NULL;
  return false;
}

static bool next_step(gw_call *call, const cJSON *args, gw_error *err) {
  gw_run *run = gw_arg_run(call, args, err);
  gw_data_input data;
  if (!run || !read_data(run, args, &data, err)) return false;
  uint64_t expected = gw_arg_u64(args, "expected_step", 0);
  gw_step_request request = {.data = data.values || data.script ? &data : NULL,
                             .expected_step = gw_arg(args, "expected_step") ? &expected : NULL};
  gw_step_reply reply;
  bool ok = gw_run_next(call->store, run, request, call->arena, &reply, err);
  warn_of_unread(call, reply.unread);
  if (!ok) return explain_failure(call, run, &reply, err);
  gw_json_add(call->result, "completed", cJSON_CreateBool(reply.completed));
  gw_json_add(call->result, "element",
              reply.completed
                  ? cJSON_CreateNull()
                  : step_json(run->graph, &reply, gw_arg_bool(args, "include_properties", false)));
  if (reply.replayed) gw_json_add(call->result, "replayed", cJSON_CreateTrue());
  return true;
}

static bool set_execution_data(gw_call *call, const cJSON *args, gw_error *err) {
  if (!gw_arg(args, "script") && !gw_arg(args, "values"))
    return gw_fail(err, GW_INVALID_INPUT, "give script, values or both");
  gw_run *run = gw_arg_run(call, args, err);
  gw_data_input input;
  if (!run || !read_data(run, args, &input, err)) return false;
  gw_strings unread;
  if (!gw_run_set_data(call->store, run, &input, call->arena, &unread, err)) return false;
  warn_of_unread(call, unread);
  gw_text data = {.arena = call->arena};
  gw_data_print(gw_walk_data(run->walk), input.model, &data);
  gw_json_add(call->result, "data", gw_json_string(gw_text_string(&data)));
  return true;
}

static bool report_failure(gw_call *call, const cJSON *args, gw_error *err) {
  gw_run *run = gw_arg_run(call, args, err);
  if (!run || !gw_run_fail(call->store, run, gw_arg_string(args, "message"), err)) return false;
  gw_step step = gw_walk_step(run->walk);
  gw_json_add(call->result, "status", gw_json_string(gw_run_status_name(run->status)));
  gw_json_add(call->result, "element", gw_step_place_json(run->graph, step));
  gw_indexes failed = gw_group(&run->graph->requirements_of, step.element);
  gw_strings names = {0};
  for (uint32_t i = 0; i < failed.count; i++)
    GW_PUSH(call->arena, &names, run->graph->requirements.keys.items[failed.items[i]].text);
  gw_json_add(call->result, "requirements", gw_json_strings(names));
  return true;
}

static const gw_field next_input[] = {
    GW_FIELD("execution_id", STRING, REQUIRED, NULL),
    GW_FIELD("script", STRING, OPTIONAL,
             "With values and model_id: set_execution_data first, in this call."),
    GW_FIELD("values", OBJECT, OPTIONAL, NULL),
    GW_FIELD("model_id", STRING, OPTIONAL, NULL),
    GW_FIELD("expected_step", U64, OPTIONAL,
             "The step wanted, from 1. Makes retries safe: the last one is sent again."),
    GW_FIELD("include_properties", BOOL, OPTIONAL, NULL),
    {0}};
static const gw_field step_shape[] = {
    GW_GROUP(gw_step_place_shape),
    GW_FIELD("data", STRING, REQUIRED, NULL),
    GW_FIELD("visited_count", U64, REQUIRED, NULL),
    GW_FIELD("total_count", U64, REQUIRED, NULL),
    GW_FIELD("stop_condition_fulfillment", NUMBER, REQUIRED, NULL),
    GW_FIELD("reset", BOOL, SOMETIMES, "The walk went on at another model's start element."),
    GW_FIELD("stalled", OBJECT, SOMETIMES, "The run cannot finish unless the client sets data.",
             .fields = gw_verdict_shape),
    GW_FIELD("properties", OBJECT, SOMETIMES, NULL),
    GW_FIELD("actions", STRINGS, SOMETIMES, NULL),
    GW_FIELD("requirements", STRINGS, SOMETIMES, NULL),
    {0}};
static const gw_field next_output[] = {
    GW_FIELD("completed", BOOL, REQUIRED, NULL),
    GW_FIELD("element", OBJECT, NULLABLE, NULL, .fields = step_shape),
    GW_FIELD("replayed", BOOL, SOMETIMES, "This was answered before; nothing has run now."),
    {0}};
static const gw_field next_details[] = {
    GW_GROUP(gw_verdict_shape), GW_FIELD("current_step", U64, SOMETIMES, NULL), {0}};

static const gw_field data_input[] = {
    GW_FIELD("execution_id", STRING, REQUIRED, NULL),
    GW_FIELD("script", STRING, OPTIONAL, "E.g. 'ok = true; global.n += 1'. Runs after values."),
    GW_FIELD("values", OBJECT, OPTIONAL, "E.g. {\"user\":\"bob\",\"global.n\":2}."),
    GW_FIELD("model_id", STRING, OPTIONAL, "Whose variables. Default: the current model."),
    {0}};
static const gw_field data_output[] = {GW_FIELD("data", STRING, REQUIRED, NULL), {0}};

static const gw_field failure_input[] = {
    GW_FIELD("execution_id", STRING, REQUIRED, NULL),
    GW_FIELD("message", STRING, OPTIONAL, "What was expected, and what was seen."),
    {0}};
static const gw_field failure_output[] = {
    GW_FIELD("status", STRING, REQUIRED, NULL),
    GW_FIELD("element", OBJECT, REQUIRED, NULL, .fields = gw_step_place_shape),
    GW_FIELD("requirements", STRINGS, REQUIRED, "Those that have now failed."),
    {0}};

const gw_tool gw_step_tools[] = {
    {.name = "next_step",
     .description = "Get the next element: perform an edge, or verify a vertex, in the system "
                    "under test. Asking marks the previous step passed, so if it failed call "
                    "report_failure instead. Repeat until completed. If an element has stalled, "
                    "set the data that it names.",
     .input = next_input,
     .output = next_output,
     .details = next_details,
     .effect = GW_TOOL_WRITES,
     .run = next_step},
    {.name = "set_execution_data",
     .description = "Set variables to what the system under test showed, for guards to read. Give "
                    "script, values or both; all of it applies or none.",
     .input = data_input,
     .output = data_output,
     .effect = GW_TOOL_WRITES,
     .run = set_execution_data},
    {.name = "report_failure",
     .description = "Record that the latest step failed in the system under test. Fails its "
                    "requirements and halts the run until restart_execution.",
     .input = failure_input,
     .output = failure_output,
     .effect = GW_TOOL_WRITES,
     .run = report_failure},
    {0}};
