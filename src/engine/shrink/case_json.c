/* A case as JSON, and back to the elements of a graph that may have changed since. */
#include <string.h>

#include "engine/graph/arguments.h"
#include "graphwalker/case.h"

enum { SHOWN_BYTES = 200 }; /* Of a name in a message. */
#define SHOWN(text) (int)gw_utf8_prefix(text, SHOWN_BYTES), text

static const char *name_of(const gw_graph *graph, uint32_t element) {
  const char *name = graph->elements[element].written->name;
  return name ? name : "";
}

static void add_text(cJSON *object, const char *key, const char *text) {
  if (text) gw_json_add(object, key, gw_json_string(text));
}

static cJSON *step_json(const gw_graph *graph, uint32_t element, const char *arguments) {
  const gw_graph_element *step = &graph->elements[element];
  cJSON *json = cJSON_CreateObject();
  add_text(json, "id", step->written->id);
  add_text(json, "name", name_of(graph, element));
  add_text(json, "model_id", graph->models[step->model].written->id);
  add_text(json, "kind", gw_kind_name(step->kind));
  if (arguments) gw_json_add(json, "arguments", gw_json_raw(arguments));
  return json;
}

static cJSON *call_json(const gw_graph *graph, const gw_data_call *call) {
  cJSON *json = cJSON_CreateObject();
  gw_json_add(json, "after_step", gw_json_unsigned(call->after_step));
  if (call->input.model != GW_NONE)
    add_text(json, "model_id", graph->models[call->input.model].written->id);
  if (call->input.values) gw_json_add(json, "values", cJSON_Duplicate(call->input.values, true));
  add_text(json, "script", call->input.script);
  return json;
}

cJSON *gw_case_to_json(const gw_graph *graph, const gw_case *failed) {
  gw_trace trace = failed->trace;
  cJSON *json = cJSON_CreateObject();
  cJSON *path = gw_json_add(json, "path", cJSON_CreateArray());
  for (uint32_t i = 0; i < trace.steps.count; i++)
    cJSON_AddItemToArray(path,
                         step_json(graph, trace.steps.items[i], gw_trace_arguments(trace, i)));
  cJSON *calls = gw_json_add(json, "data_calls", cJSON_CreateArray());
  for (uint32_t i = 0; i < trace.calls.count; i++)
    if (trace.calls.items[i].after_step < trace.steps.count)
      cJSON_AddItemToArray(calls, call_json(graph, &trace.calls.items[i]));
  add_text(json, "global_data", failed->global_data);
  if (failed->walk_blocked) gw_json_add(json, "blocked", cJSON_CreateFalse());
  cJSON *failure = gw_json_add(json, "failure", cJSON_CreateObject());
  add_text(failure, "message", failed->message);
  add_text(failure, "signature", failed->signature);
  return json;
}

/* A key that an object may have. Null is the same as leaving it out. */
typedef struct {
  const char *name, *type;
  cJSON_bool (*has_type)(const cJSON *json);
} case_key;

static cJSON_bool is_count(const cJSON *json) {
  uint64_t ignored = 0;
  return gw_json_to_unsigned(json, &ignored);
}

#define TEXT_KEY(name) \
  { name, "a string", cJSON_IsString }
static const case_key case_keys[] = {{"path", "an array", cJSON_IsArray},
                                     {"data_calls", "an array", cJSON_IsArray},
                                     TEXT_KEY("global_data"),
                                     {"blocked", "true or false", cJSON_IsBool},
                                     {"failure", "an object", cJSON_IsObject},
                                     {0}};
static const case_key step_keys[] = {TEXT_KEY("id"),
                                     TEXT_KEY("name"),
                                     TEXT_KEY("model_id"),
                                     TEXT_KEY("kind"),
                                     {"arguments", "an object", cJSON_IsObject},
                                     {0}};
static const case_key call_keys[] = {{"after_step", "a whole number", is_count},
                                     TEXT_KEY("model_id"),
                                     {"values", "an object", cJSON_IsObject},
                                     TEXT_KEY("script"),
                                     {0}};

static bool check_keys(const cJSON *object, const case_key *keys, gw_error *err) {
  if (!cJSON_IsObject(object)) return gw_fail(err, GW_INVALID_INPUT, "it must be an object");
  const cJSON *member = NULL;
  cJSON_ArrayForEach(member, object) {
    const case_key *key = keys;
    while (key->name && strcmp(key->name, member->string) != 0) key++;
    if (!key->name)
      return gw_fail(err, GW_INVALID_INPUT,
                     "the key '%.*s' is unknown; give the case as shrink_failure returned it",
                     SHOWN(member->string));
    if (!cJSON_IsNull(member) && !key->has_type(member))
      return gw_fail(err, GW_INVALID_INPUT, "%s must be %s", key->name, key->type);
  }
  return true;
}

static const char *text_of(const cJSON *object, const char *key) {
  return cJSON_GetStringValue(gw_json_get(object, key));
}

static bool find_model(const gw_graph *graph, const char *id, uint32_t *model, gw_error *err) {
  *model = gw_graph_find_model(graph, id);
  return *model != GW_NONE ||
         gw_fail(err, GW_INVALID_INPUT, "no model has the id '%.*s'", SHOWN(id));
}

/* As far as edges tell. Whether the walk may jump is seen when it is taken. */
static bool may_follow(const gw_graph *graph, uint32_t before, uint32_t element) {
  if (before == GW_NONE) return true;
  if (graph->elements[before].kind == GW_EDGE) return graph->elements[before].target == element;
  const gw_graph_element *next = &graph->elements[element];
  if (next->kind == GW_EDGE && next->source != GW_NONE) return next->source == before;
  return next->model != graph->elements[before].model;
}

static bool fits(const gw_graph *graph, uint32_t before, uint32_t element, const char *name) {
  return (!name || strcmp(name_of(graph, element), name) == 0) &&
         may_follow(graph, before, element);
}

/* Editors such as yEd number the elements anew when they save. GW_NONE unless just one fits. */
static uint32_t find_by_name(const gw_graph *graph, uint32_t model, uint32_t before,
                             const char *name) {
  uint32_t found = GW_NONE;
  for (uint32_t i = graph->models[model].first_vertex; i < graph->models[model].end; i++) {
    if (!may_follow(graph, before, i) || strcmp(name_of(graph, i), name) != 0) continue;
    if (found != GW_NONE) return GW_NONE;
    found = i;
  }
  return found;
}

static bool find_step(const gw_graph *graph, const cJSON *json, uint32_t before, uint32_t *element,
                      gw_error *err) {
  const char *id = text_of(json, "id"), *name = text_of(json, "name");
  const char *model_id = text_of(json, "model_id");
  uint32_t model = GW_NONE;
  if (!id || !model_id) return gw_fail(err, GW_INVALID_INPUT, "it needs id and model_id");
  if (!find_model(graph, model_id, &model, err)) return false;
  *element = gw_graph_find(graph, model, id);
  if (*element != GW_NONE && fits(graph, before, *element, name)) return true;
  bool named = name && *name;
  *element = named ? find_by_name(graph, model, before, name) : GW_NONE;
  const char *label = named ? name : id;
  return *element != GW_NONE ||
         gw_fail(err, GW_INVALID_INPUT,
                 "the model no longer has '%.*s'%s; correct or delete the case", SHOWN(label),
                 before == GW_NONE ? "" : " after the step before");
}

/* A replay that chose arguments of its own might pass, so none may be missing. */
static bool read_arguments(gw_arena *arena, const gw_graph *graph, const cJSON *step,
                           uint32_t element, const char **arguments, gw_error *err) {
  const cJSON *given = gw_json_get(step, "arguments");
  const gw_value *values = NULL;
  *arguments = given && given->child ? gw_json_text(arena, given) : NULL;
  return (!*arguments && !graph->elements[element].signature) ||
         gw_arguments_parse(arena, graph, element, *arguments ? *arguments : "{}", &values, err);
}

static bool read_path(gw_arena *arena, const gw_graph *graph, const cJSON *path, gw_trace *trace,
                      gw_error *err) {
  uint32_t element = GW_NONE;
  const cJSON *step = NULL;
  cJSON_ArrayForEach(step, path) {
    const char *arguments = NULL;
    if (!check_keys(step, step_keys, err) || !find_step(graph, step, element, &element, err) ||
        !read_arguments(arena, graph, step, element, &arguments, err))
      return gw_fail_at(err, GW_INVALID_INPUT, "step %u", trace->steps.count + 1);
    gw_trace_push(arena, trace, element, arguments);
  }
  return trace->steps.count ||
         gw_fail(err, GW_INVALID_INPUT,
                 "it has no path; give the case as shrink_failure returned it");
}

static bool read_call(const gw_graph *graph, const cJSON *json, gw_trace so_far, gw_data_call *call,
                      gw_error *err) {
  if (!check_keys(json, call_keys, err)) return false;
  const cJSON *values = gw_json_get(json, "values");
  const char *model_id = text_of(json, "model_id");
  call->input = (gw_data_input){.model = GW_NONE,
                                .values = cJSON_IsObject(values) ? values : NULL,
                                .script = text_of(json, "script")};
  uint64_t least = so_far.calls.count ? so_far.calls.items[so_far.calls.count - 1].after_step : 0;
  if (!gw_json_to_unsigned(gw_json_get(json, "after_step"), &call->after_step) ||
      call->after_step < least || call->after_step >= so_far.steps.count)
    return gw_fail(err, GW_INVALID_INPUT, "after_step must be from %u to %u", (uint32_t)least,
                   so_far.steps.count - 1);
  return !model_id || find_model(graph, model_id, &call->input.model, err);
}

static bool read_calls(gw_arena *arena, const gw_graph *graph, const cJSON *calls, gw_trace *trace,
                       gw_error *err) {
  const cJSON *json = NULL;
  cJSON_ArrayForEach(json, calls) {
    gw_data_call call = {0};
    if (!read_call(graph, json, *trace, &call, err))
      return gw_fail_at(err, GW_INVALID_INPUT, "data_calls[%u]", trace->calls.count);
    GW_PUSH(arena, &trace->calls, call);
  }
  return true;
}

bool gw_case_from_json(gw_arena *arena, const gw_graph *graph, const cJSON *json, gw_case *failed,
                       gw_error *err) {
  const cJSON *failure = gw_json_get(json, "failure");
  *failed = (gw_case){.global_data = text_of(json, "global_data"),
                      .walk_blocked = cJSON_IsFalse(gw_json_get(json, "blocked")),
                      .message = text_of(failure, "message"),
                      .signature = text_of(failure, "signature")};
  return (check_keys(json, case_keys, err) &&
          read_path(arena, graph, gw_json_get(json, "path"), &failed->trace, err) &&
          read_calls(arena, graph, gw_json_get(json, "data_calls"), &failed->trace, err)) ||
         gw_fail_at(err, GW_INVALID_INPUT, "case");
}
