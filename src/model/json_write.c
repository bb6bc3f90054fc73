/* From a document to its canonical JSON, which leaves out what is unset or empty. */
#include "graphwalker/model_json.h"

static void add_text(cJSON *json, const char *key, const char *text) {
  if (text) gw_json_add(json, key, gw_json_string(text));
}

static void add_texts(cJSON *json, const char *key, gw_strings texts) {
  if (texts.count) gw_json_add(json, key, gw_json_strings(texts));
}

static void add_annotations(cJSON *json, gw_strings actions, gw_strings requirements,
                            const char *properties) {
  add_texts(json, "actions", actions);
  add_texts(json, "requirements", requirements);
  if (properties) gw_json_add(json, "properties", gw_json_raw(properties));
}

cJSON *gw_element_to_json(const gw_element *element, gw_kind kind) {
  cJSON *json = cJSON_CreateObject();
  add_text(json, "id", element->id);
  add_text(json, "name", element->name);
  if (kind == GW_VERTEX) {
    if (element->shared_states.count == 1)
      add_text(json, "sharedState", element->shared_states.items[0]);
    else
      add_texts(json, "sharedState", element->shared_states);
  } else {
    add_text(json, "sourceVertexId", element->source_id);
    gw_json_add(json, "targetVertexId", gw_json_string(element->target_id));
    if (element->parameters) gw_json_add(json, "parameters", gw_json_raw(element->parameters));
    add_text(json, "guard", element->guard);
    if (element->has_weight) gw_json_add(json, "weight", gw_json_double(element->weight));
    if (element->has_dependency)
      gw_json_add(json, "dependency", gw_json_integer(element->dependency));
    if (element->optional) gw_json_add(json, "optional", cJSON_CreateTrue());
  }
  add_text(json, "expect", element->expect);
  add_annotations(json, element->actions, element->requirements, element->properties);
  return json;
}

static cJSON *elements_to_json(gw_elements elements, gw_kind kind) {
  cJSON *array = cJSON_CreateArray();
  for (uint32_t i = 0; i < elements.count; i++)
    cJSON_AddItemToArray(array, gw_element_to_json(&elements.items[i], kind));
  return array;
}

/* An inferred Rhai is left out, as in the files of GraphWalker's own server. */
static bool shows_dialect(const gw_model *model) {
  return model->has_dialect || model->dialect != GW_RHAI;
}

bool gw_document_shows_dialects(const gw_document *document) {
  for (uint32_t i = 0; i < document->models.count; i++)
    if (shows_dialect(&document->models.items[i])) return true;
  return false;
}

static bool has_one_dialect(const gw_document *document) {
  for (uint32_t i = 1; i < document->models.count; i++)
    if (document->models.items[i].dialect != document->models.items[0].dialect) return false;
  return true;
}

static cJSON *model_to_json(const gw_model *model, bool with_dialect) {
  cJSON *json = cJSON_CreateObject();
  add_text(json, "id", model->id);
  gw_json_add(json, "name", gw_json_string(model->name));
  add_text(json, "generator", model->generator);
  if (with_dialect) add_text(json, "dialect", gw_dialect_name(model->dialect));
  add_text(json, "startElementId", model->start_element_id);
  add_annotations(json, model->actions, model->requirements, model->properties);
  add_texts(json, "invariants", model->invariants);
  gw_json_add(json, "vertices", elements_to_json(model->vertices, GW_VERTEX));
  gw_json_add(json, "edges", elements_to_json(model->edges, GW_EDGE));
  add_texts(json, "predefinedPathEdgeIds", model->predefined_path);
  return json;
}

cJSON *gw_model_to_json(const gw_model *model) {
  return model_to_json(model, shows_dialect(model));
}

cJSON *gw_document_to_json(const gw_document *document) {
  cJSON *json = cJSON_CreateObject();
  add_text(json, "name", document->name);
  if (document->has_seed) gw_json_add(json, "seed", gw_json_unsigned(document->seed));
  bool shown = gw_document_shows_dialects(document),
       in_models = shown && !has_one_dialect(document);
  if (shown && !in_models)
    add_text(json, "dialect", gw_dialect_name(document->models.items->dialect));
  cJSON *models = gw_json_add(json, "models", cJSON_CreateArray());
  for (uint32_t i = 0; i < document->models.count; i++)
    cJSON_AddItemToArray(models, model_to_json(&document->models.items[i], in_models));
  return json;
}
