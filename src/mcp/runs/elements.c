/* Elements on the wire: how a client refers to one, and how replies show them. */
#include "mcp/runs/runs.h"

gw_references gw_arg_references(gw_arena *arena, const cJSON *args, const char *name) {
  const cJSON *list = gw_arg(args, name), *item = NULL;
  gw_references references = {0};
  cJSON_ArrayForEach(item, list) {
    const char *element = cJSON_IsString(item) ? item->valuestring : gw_arg_string(item, "id");
    const cJSON *arguments = gw_arg(item, "arguments");
    GW_PUSH(
        arena, &references,
        (gw_reference){
            .element = element,
            .model = gw_arg_string(item, "model_id"),
            .arguments = arguments && arguments->child ? gw_json_text(arena, arguments) : NULL});
  }
  return references;
}

const gw_field gw_reference_shape[] = {
    GW_FIELD("id", STRING, REQUIRED, NULL), GW_FIELD("model_id", STRING, OPTIONAL, NULL), {0}};
const gw_field gw_path_entry_shape[] = {
    GW_GROUP(gw_reference_shape),
    GW_FIELD("arguments", OBJECT, OPTIONAL, "For the edge's parameters. Default: any legal ones."),
    GW_FIELD("suite", STRING, OPTIONAL, "From generate_paths; pass it on."),
    {0}};

static const char *const kinds[] = {"vertex", "edge", NULL};
const gw_field gw_element_shape[] = {GW_FIELD("id", STRING, REQUIRED, NULL),
                                     GW_FIELD("name", STRING, REQUIRED, NULL),
                                     GW_FIELD("model_id", STRING, REQUIRED, NULL),
                                     GW_FIELD("kind", STRING, REQUIRED, NULL, .choices = kinds),
                                     {0}};

const gw_field gw_walked_shape[] = {
    GW_GROUP(gw_element_shape),
    GW_FIELD("arguments", OBJECT, SOMETIMES, "Perform the edge with these."),
    {0}};

cJSON *gw_walked_json(const gw_graph *graph, uint32_t element, const char *arguments) {
  cJSON *json = gw_element_json(graph, element);
  if (arguments) gw_json_add(json, "arguments", gw_json_raw(arguments));
  return json;
}

const gw_field gw_expectation_shape[] = {
    GW_FIELD("expected", ANY, SOMETIMES, "What the system should show."),
    GW_FIELD("alternatives", ANY, SOMETIMES, "The legal results; send the real one as observed."),
    {0}};

void gw_add_expectation(cJSON *object, const gw_step *step) {
  if (step->expected) gw_json_add(object, "expected", gw_json_raw(step->expected));
  if (step->alternatives) gw_json_add(object, "alternatives", gw_json_raw(step->alternatives));
}

const gw_field gw_step_place_shape[] = {GW_GROUP(gw_walked_shape),
                                        GW_FIELD("step", U64, REQUIRED, NULL),
                                        GW_GROUP(gw_expectation_shape),
                                        {0}};

cJSON *gw_step_place_json(const gw_graph *graph, gw_step step) {
  cJSON *json = gw_walked_json(graph, step.element, step.arguments);
  gw_json_add(json, "step", gw_json_unsigned(step.number));
  gw_add_expectation(json, &step);
  return json;
}

static const gw_field unreached_shape[] = {GW_GROUP(gw_element_shape),
                                           GW_FIELD("cause", STRING, REQUIRED, NULL),
                                           GW_FIELD("detail", STRING, NULLABLE, NULL),
                                           {0}};
const gw_field gw_verdict_shape[] = {
    GW_FIELD("reason", STRING, SOMETIMES, NULL),
    GW_FIELD("unreached", OBJECTS, SOMETIMES, NULL, .fields = unreached_shape),
    GW_FIELD("unreached_total", U64, SOMETIMES, "Also those that are not listed."),
    {0}};

void gw_add_verdict(cJSON *object, const gw_graph *graph, const gw_verdict *verdict) {
  if (verdict->reason == GW_NO_REASON) return;
  gw_json_add(object, "reason", gw_json_string(gw_reason_name(verdict->reason)));
  cJSON *list = gw_json_add(object, "unreached", cJSON_CreateArray());
  for (uint32_t i = 0; i < verdict->count; i++) {
    const gw_unreached *unreached = &verdict->unreached[i];
    cJSON *item = gw_element_json(graph, unreached->element);
    gw_json_add(item, "cause", gw_json_string(gw_cause_name(unreached->cause)));
    gw_json_add(item, "detail", gw_json_string(unreached->detail));
    cJSON_AddItemToArray(list, item);
  }
  gw_json_add(object, "unreached_total", gw_json_unsigned(verdict->total));
}
