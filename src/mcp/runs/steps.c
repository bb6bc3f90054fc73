/* The tools of the test loop: the next step, data from the system under test, and a failure. */
#include "service/steps.h"

#include "mcp/runs/runs.h"

static gw_client_data read_data(const cJSON *args) {
  return (gw_client_data){.model = gw_arg_string(args, "model_id"),
                          .values = gw_arg(args, "values"),
                          .script = gw_arg_string(args, "script")};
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

static bool explain_failure(gw_call *call, const gw_next_reply *reply, bool with_properties,
                            const gw_error *err) {
  if (err->code == GW_STEP_CONFLICT)
    gw_json_add(call->details, "current_step", gw_json_unsigned(reply->answer.step.number));
  if (err->code == GW_STEP_CONFLICT && reply->answer.pending)
    gw_json_add(call->details, "element", step_json(reply->graph, &reply->answer, with_properties));
  if (reply->answer.mismatched)
    gw_json_add(call->details, "failed", gw_step_place_json(reply->graph, reply->answer.step));
  if (reply->answer.verdict) gw_add_verdict(call->details, reply->graph, reply->answer.verdict);
  return false;
}

static bool next_step(gw_call *call, const cJSON *args, gw_error *err) {
  uint64_t expected = gw_arg_u64(args, "expected_step", 0);
  gw_next_request request = {.execution_id = gw_arg_string(args, "execution_id"),
                             .observed = gw_json_get(args, "observed"),
                             .data = read_data(args),
                             .expected_step = gw_arg(args, "expected_step") ? &expected : NULL};
  bool with_properties = gw_arg_bool(args, "include_properties", false);
  gw_next_reply reply;
  if (!gw_service_next(call->service, &request, &reply, err))
    return explain_failure(call, &reply, with_properties, err);
  const gw_step_reply *answer = &reply.answer;
  gw_json_add(call->result, "completed", cJSON_CreateBool(answer->completed));
  gw_json_add(
      call->result, "element",
      answer->completed ? cJSON_CreateNull() : step_json(reply.graph, answer, with_properties));
  if (answer->replayed) gw_json_add(call->result, "replayed", cJSON_CreateTrue());
  return true;
}

static bool set_execution_data(gw_call *call, const cJSON *args, gw_error *err) {
  const char *data;
  if (!gw_service_set_data(call->service, gw_arg_string(args, "execution_id"), read_data(args),
                           &data, err))
    return false;
  gw_json_add(call->result, "data", gw_json_string(data));
  return true;
}

static bool report_failure(gw_call *call, const cJSON *args, gw_error *err) {
  uint64_t step = gw_arg_u64(args, "step", 0);
  gw_fail_request request = {.execution_id = gw_arg_string(args, "execution_id"),
                             .report = {.message = gw_arg_string(args, "message"),
                                        .signature = gw_arg_string(args, "signature"),
                                        .step = gw_arg(args, "step") ? &step : NULL}};
  gw_fail_reply reply;
  if (!gw_service_fail(call->service, &request, &reply, err)) return false;
  gw_json_add(call->result, "status", gw_json_string(gw_run_status_name(reply.status)));
  gw_json_add(call->result, "element", gw_step_place_json(reply.graph, reply.step));
  gw_json_add(call->result, "requirements", gw_json_strings(reply.requirements));
  return true;
}

static const gw_field next_input[] = {
    GW_FIELD("execution_id", STRING, REQUIRED, NULL),
    GW_FIELD("observed", ANY, OPTIONAL,
             "What the system showed at the last step, if that had expected or alternatives: the "
             "value, or its JSON text. A mismatch fails that step. Null is a value."),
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
    GW_FIELD("reset", BOOL, SOMETIMES, "Bring the system back to its start before this step."),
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
    GW_GROUP(gw_verdict_shape),
    GW_FIELD("current_step", U64, SOMETIMES, NULL),
    GW_FIELD("element", OBJECT, SOMETIMES, "The pending step, which you may not have received.",
             .fields = step_shape),
    GW_FIELD("failed", OBJECT, SOMETIMES, "The step that observed does not match.",
             .fields = gw_step_place_shape),
    {0}};

static const gw_field data_input[] = {
    GW_FIELD("execution_id", STRING, REQUIRED, NULL),
    GW_FIELD("script", STRING, OPTIONAL, "E.g. 'ok = true; global.n += 1'. Runs after values.",
             .keeps_empty = true),
    GW_FIELD("values", OBJECT, OPTIONAL, "E.g. {\"user\":\"bob\",\"global.n\":2}."),
    GW_FIELD("model_id", STRING, OPTIONAL, "Whose variables. Default: the current model."),
    {0}};
static const gw_field data_output[] = {GW_FIELD("data", STRING, REQUIRED, NULL), {0}};

static const gw_field failure_input[] = {
    GW_FIELD("execution_id", STRING, REQUIRED, NULL),
    GW_FIELD("message", STRING, OPTIONAL, "What was expected, and what was seen."),
    GW_FIELD("step", U64, OPTIONAL,
             "The one that failed; later ones are undone. Default: the last you received."),
    GW_FIELD("signature", STRING, OPTIONAL,
             "What tells this bug from others at the same element, such as an exception's type."),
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
     .description = "Record that a step failed in the system under test. Fails its "
                    "requirements and halts the run until restart_execution.",
     .input = failure_input,
     .output = failure_output,
     .effect = GW_TOOL_WRITES,
     .run = report_failure},
    {0}};
