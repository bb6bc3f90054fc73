/* Elements on the wire: how a client refers to one, and how replies show them. */
#include <string.h>

#include "mcp/runs/runs.h"

/* The first two elements that a reference may mean. */
typedef struct {
  uint32_t first, second;
} matches;

static void add_match(uint32_t *first, uint32_t *second, uint32_t element) {
  if (*first == GW_NONE)
    *first = element;
  else if (*second == GW_NONE)
    *second = element;
}

static void index_names(gw_finder *finder) {
  const gw_graph *graph = finder->graph;
  finder->names.arena = finder->arena;
  finder->first_named = GW_NEW(finder->arena, uint32_t, graph->element_count);
  finder->second_named = GW_NEW(finder->arena, uint32_t, graph->element_count);
  for (uint32_t i = 0; i < graph->element_count; i++) {
    const gw_graph_element *element = &graph->elements[i];
    finder->first_named[i] = finder->second_named[i] = GW_NONE;
    if (!element->written->name) continue;
    uint32_t name = gw_table_add(&finder->names, element->model, element->written->name);
    add_match(&finder->first_named[name], &finder->second_named[name], i);
  }
}

/* Looks in the models from `first` up to `end`. An id wins over a name. */
static matches match(gw_finder *finder, uint32_t first, uint32_t end, const char *reference) {
  matches found = {GW_NONE, GW_NONE};
  for (uint32_t model = first; model < end; model++)
    add_match(&found.first, &found.second, gw_graph_find(finder->graph, model, reference));
  if (found.first != GW_NONE) return found;
  if (!finder->names.arena) index_names(finder);
  for (uint32_t model = first; model < end; model++) {
    uint32_t name = gw_table_find(&finder->names, model, reference);
    if (name == GW_NONE) continue;
    add_match(&found.first, &found.second, finder->first_named[name]);
    add_match(&found.first, &found.second, finder->second_named[name]);
  }
  return found;
}

static matches match_qualified(gw_finder *finder, const char *reference) {
  const gw_graph *graph = finder->graph;
  for (uint32_t model = 0; model < graph->model_count; model++) {
    const gw_model *written = graph->models[model].written;
    const char *const prefixes[] = {written->id, written->name};
    for (size_t i = 0; i < GW_COUNT(prefixes) && prefixes[i]; i++) {
      size_t length = strlen(prefixes[i]);
      if (strncmp(reference, prefixes[i], length) != 0 || reference[length] != '/') continue;
      matches found = match(finder, model, model + 1, reference + length + 1);
      if (found.first != GW_NONE) return found;
    }
  }
  return (matches){GW_NONE, GW_NONE};
}

static const char *qualified(const gw_finder *finder, uint32_t element) {
  const gw_graph_element *found = &finder->graph->elements[element];
  return gw_format(finder->arena, "%s/%s", finder->graph->models[found->model].written->id,
                   found->written->id);
}

static bool only_match(const gw_finder *finder, matches found, const char *reference,
                       uint32_t *element, gw_error *err) {
  int shown = (int)gw_utf8_prefix(reference, 200);
  *element = found.first;
  if (found.first == GW_NONE)
    return gw_fail(err, GW_INVALID_ELEMENT,
                   "no element has the id or name '%.*s'; export_model shows them all", shown,
                   reference);
  return found.second == GW_NONE ||
         gw_fail(err, GW_INVALID_ELEMENT,
                 "'%.*s' could mean several elements; write MODEL_ID/ID, such as '%s' or '%s'",
                 shown, reference, qualified(finder, found.first), qualified(finder, found.second));
}

bool gw_find_element(gw_finder *finder, const char *reference, uint32_t *element, gw_error *err) {
  matches found = match(finder, 0, finder->graph->model_count, reference);
  if (found.first == GW_NONE) found = match_qualified(finder, reference);
  return only_match(finder, found, reference, element, err);
}

bool gw_find_model(const gw_graph *graph, const char *reference, uint32_t *model, gw_error *err) {
  *model = gw_graph_find_model(graph, reference);
  if (*model != GW_NONE) return true;
  uint32_t second = GW_NONE;
  for (uint32_t i = 0; i < graph->model_count; i++) {
    const char *name = graph->models[i].written->name;
    if (name && strcmp(name, reference) == 0) add_match(model, &second, i);
  }
  return (*model != GW_NONE && second == GW_NONE) ||
         gw_fail(err, GW_INVALID_INPUT,
                 "model_id '%.*s' is the id of no model here; export_model shows them all",
                 (int)gw_utf8_prefix(reference, 200), reference);
}

static bool find_item(gw_finder *finder, const cJSON *item, uint32_t *element, gw_error *err) {
  if (cJSON_IsString(item)) return gw_find_element(finder, item->valuestring, element, err);
  const char *id = gw_arg_string(item, "id"), *model_id = gw_arg_string(item, "model_id");
  uint32_t model = GW_NONE;
  if (!model_id) return gw_find_element(finder, id, element, err);
  return gw_find_model(finder->graph, model_id, &model, err) &&
         only_match(finder, match(finder, model, model + 1, id), id, element, err);
}

bool gw_arg_elements(gw_finder *finder, const cJSON *args, const char *name, gw_indexes *elements,
                     gw_error *err) {
  const cJSON *list = gw_arg(args, name), *item = NULL;
  *elements = (gw_indexes){0};
  cJSON_ArrayForEach(item, list) {
    uint32_t element = GW_NONE;
    if (!find_item(finder, item, &element, err))
      return gw_fail_at(err, GW_INVALID_ELEMENT, "%s[%u]", name, elements->count);
    GW_PUSH(finder->arena, elements, element);
  }
  return true;
}

const gw_field gw_reference_shape[] = {
    GW_FIELD("id", STRING, REQUIRED, NULL), GW_FIELD("model_id", STRING, OPTIONAL, NULL), {0}};

static const char *const kinds[] = {"vertex", "edge", NULL};
const gw_field gw_element_shape[] = {GW_FIELD("id", STRING, REQUIRED, NULL),
                                     GW_FIELD("name", STRING, REQUIRED, NULL),
                                     GW_FIELD("model_id", STRING, REQUIRED, NULL),
                                     GW_FIELD("kind", STRING, REQUIRED, NULL, .choices = kinds),
                                     {0}};

const gw_field gw_step_place_shape[] = {
    GW_GROUP(gw_element_shape), GW_FIELD("step", U64, REQUIRED, NULL), {0}};

cJSON *gw_step_place_json(const gw_graph *graph, gw_step step) {
  cJSON *json = gw_element_json(graph, step.element);
  gw_json_add(json, "step", gw_json_unsigned(step.number));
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
