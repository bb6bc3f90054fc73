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

static void add_notes(cJSON *json, const gw_graph *graph, const gw_step *step,
                      bool with_properties) {
  if (step->reset) gw_json_add(json, "reset", cJSON_CreateTrue());
  if (step->stalled)
    gw_add_verdict(gw_json_add(json, "stalled", cJSON_CreateObject()), graph, step->stalled);
  if (with_properties) add_properties(json, graph->elements[step->element].written);
}

static cJSON *step_json(const gw_next_reply *reply, bool with_properties) {
  const gw_step *step = &reply->answer.step;
  cJSON *json = gw_step_place_json(reply->graph, *step);
  gw_json_add(json, "data", gw_json_string(reply->answer.data));
  gw_json_add(json, "visited_count", gw_json_unsigned(step->visits));
  gw_json_add(json, "total_count", gw_json_unsigned(step->model_visits));
  gw_json_add(json, "stop_condition_fulfillment", gw_json_double(step->fulfilment));
  if (reply->variables) gw_json_add(json, "variables", reply->variables);
  add_notes(json, reply->graph, step, with_properties);
  return json;
}

/* An agent pays for each byte of these, so they have only what it needs to perform them. */
static cJSON *steps_json(const gw_next_reply *reply, bool with_properties) {
  const gw_graph *graph = reply->graph;
  cJSON *list = cJSON_CreateArray();
  uint32_t model = graph->model_count > 1 ? GW_NONE : 0;
  for (uint32_t i = 0; i < reply->answer.steps.count; i++) {
    const gw_issued_step *issued = &reply->answer.steps.items[i];
    const gw_step *step = &issued->step;
    const gw_element *element = graph->elements[step->element].written;
    const char *name = element->name ? element->name : "";
    cJSON *json = cJSON_CreateObject();
    gw_json_add(json, "step", gw_json_unsigned(step->number));
    gw_json_add(json, "name", gw_json_string(name));
    if (!*name) gw_json_add(json, "id", gw_json_string(element->id));
    if (step->model != model)
      gw_json_add(json, "model_id", gw_json_string(graph->models[step->model].written->id));
    model = step->model;
    if (step->arguments) gw_json_add(json, "arguments", gw_json_raw(step->arguments));
    gw_add_expectation(json, step);
    if (issued->variables) gw_json_add(json, "variables", gw_json_raw(issued->variables));
    add_notes(json, graph, step, with_properties);
    cJSON_AddItemToArray(list, json);
  }
  return list;
}

static void add_steps(cJSON *object, const gw_next_reply *reply, bool with_properties) {
  if (reply->answer.steps.count)
    gw_json_add(object, "steps", steps_json(reply, with_properties));
  else
    gw_json_add(object, "element", step_json(reply, with_properties));
}

static bool explain_failure(gw_call *call, const gw_next_reply *reply, bool with_properties,
                            const gw_error *err) {
  if (err->code == GW_STEP_CONFLICT)
    gw_json_add(call->details, "current_step", gw_json_unsigned(reply->answer.step.number));
  if (err->code == GW_STEP_CONFLICT && reply->answer.pending)
    add_steps(call->details, reply, with_properties);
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
                             .expected_step = gw_arg(args, "expected_step") ? &expected : NULL,
                             .edges = gw_arg_u64(args, "edges", 0),
                             .with_variables = gw_arg_bool(args, "include_variables", false)};
  bool with_properties = gw_arg_bool(args, "include_properties", false);
  gw_next_reply reply;
  if (!gw_service_next(call->service, &request, &reply, err))
    return explain_failure(call, &reply, with_properties, err);
  const gw_step_reply *answer = &reply.answer;
  gw_json_add(call->result, "completed", cJSON_CreateBool(answer->completed));
  if (answer->completed || answer->steps.count)
    gw_json_add(call->result, "element", cJSON_CreateNull());
  if (!answer->completed) add_steps(call->result, &reply, with_properties);
  if (answer->replayed) gw_json_add(call->result, "replayed", cJSON_CreateTrue());
  if (request.with_variables && answer->steps.count && !answer->steps.items[0].variables)
    gw_call_warn(call,
                 "these steps were issued without include_variables, so only the last has any");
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
    GW_FIELD("edges", U64, OPTIONAL,
             "Get steps: up to this many edges, with their vertices. Far cheaper; try 10."),
    GW_FIELD("observed", ANY, OPTIONAL,
             "What the system showed at the last step, if that had expected or alternatives: the "
             "value, or its JSON text. A mismatch fails that step. Null is a value."),
    GW_FIELD("script", STRING, OPTIONAL,
             "With values and model_id: set_execution_data first, in this call."),
    GW_FIELD("values", OBJECT, OPTIONAL, NULL),
    GW_FIELD("model_id", STRING, OPTIONAL, NULL),
    GW_FIELD("expected_step", U64, OPTIONAL,
             "The step wanted, from 1. Makes retries safe: pending ones are sent again.",
             .counts_from_one = true),
    GW_FIELD("include_properties", BOOL, OPTIONAL, NULL),
    GW_FIELD("include_variables", BOOL, OPTIONAL, "Add each step's variables, as JSON."),
    {0}};
static const gw_field notes_shape[] = {
    GW_FIELD("variables", OBJECT, SOMETIMES, NULL),
    GW_FIELD("reset", BOOL, SOMETIMES, "Bring the system back to its start before this step."),
    GW_FIELD("stalled", OBJECT, SOMETIMES, "The run cannot finish unless the client sets data.",
             .fields = gw_verdict_shape),
    GW_FIELD("properties", OBJECT, SOMETIMES, NULL),
    GW_FIELD("actions", STRINGS, SOMETIMES, NULL),
    GW_FIELD("requirements", STRINGS, SOMETIMES, NULL),
    {0}};
static const gw_field step_shape[] = {
    GW_GROUP(gw_step_place_shape),
    GW_FIELD("data", STRING, REQUIRED, NULL),
    GW_FIELD("visited_count", U64, REQUIRED, NULL),
    GW_FIELD("total_count", U64, REQUIRED, NULL),
    GW_FIELD("stop_condition_fulfillment", NUMBER, REQUIRED, NULL),
    GW_GROUP(notes_shape),
    {0}};
static const gw_field brief_step_shape[] = {
    GW_FIELD("step", U64, REQUIRED, NULL),
    GW_FIELD("name", STRING, REQUIRED, NULL),
    GW_FIELD("id", STRING, SOMETIMES, "If it has no name."),
    GW_FIELD("model_id", STRING, SOMETIMES,
             "With several models: of this step and those after it."),
    GW_FIELD("arguments", OBJECT, SOMETIMES, NULL),
    GW_GROUP(gw_expectation_shape),
    GW_GROUP(notes_shape),
    {0}};
static const gw_field next_output[] = {
    GW_FIELD("completed", BOOL, REQUIRED, NULL),
    GW_FIELD("element", OBJECT, NULLABLE, NULL, .fields = step_shape),
    GW_FIELD("steps", OBJECTS, SOMETIMES, "With edges, in place of element.",
             .fields = brief_step_shape),
    GW_FIELD("replayed", BOOL, SOMETIMES, "This was answered before; nothing has run now."),
    {0}};
static const gw_field next_details[] = {
    GW_GROUP(gw_verdict_shape),
    GW_FIELD("current_step", U64, SOMETIMES, NULL),
    GW_FIELD("element", OBJECT, SOMETIMES, "The pending step, which you may not have received.",
             .fields = step_shape),
    GW_FIELD("steps", OBJECTS, SOMETIMES, "Or the pending steps, as in a result."),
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
             "The one that failed; later ones are undone. Needed after edges.",
             .counts_from_one = true),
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
                    "under test. Asking marks the previous steps passed, so if one failed call "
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
