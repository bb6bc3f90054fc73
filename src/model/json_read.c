/* From a JSON tree to a document. Each kind of object has a table of its keys. A key may be spelt
 * in any letter case or with underscores, but only once; other keys are ignored. */
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "graphwalker/inference.h"
#include "graphwalker/model_json.h"
#include "graphwalker/parameters.h"
#include "graphwalker/task.h"
#include "model/model_id.h"
#include "model/spelling.h"

enum { MOST_KEYS = 14, LONGEST_QUOTE = 60 };

/* Reads `json`, which is not absent, into the member of a struct at `field`. */
typedef bool read_function(gw_arena *arena, const cJSON *json, void *field, gw_error *err);

typedef struct {
  const char *name;
  read_function *read;
  size_t offset; /* 0 for a function that takes the whole struct. */
} key;

static bool wrong_type(gw_arena *arena, const cJSON *json, const char *wanted, gw_error *err) {
  const char *found = cJSON_IsArray(json)    ? "an array"
                      : cJSON_IsObject(json) ? "an object"
                                             : gw_json_text(arena, json);
  int length = (int)gw_utf8_prefix(found, LONGEST_QUOTE);
  if (json && json->string)
    return gw_fail(err, GW_INVALID_MODEL, "'%s' must be %s, not %.*s", json->string, wanted, length,
                   found);
  return gw_fail(err, GW_INVALID_MODEL, "expected %s, not %.*s", wanted, length, found);
}

static const key *find_key(const key *keys, const char *name) {
  for (const key *k = keys; k->name; k++)
    if (k->name[0] == name[0] && strcmp(k->name, name) == 0) return k;
  size_t length = strlen(name);
  for (const key *k = keys; k->name; k++)
    if (gw_spells(name, length, k->name)) return k;
  return NULL;
}

static bool read_object(gw_arena *arena, const cJSON *json, const key *keys, void *into,
                        gw_error *err) {
  if (!cJSON_IsObject(json)) return wrong_type(arena, json, "an object", err);
  const char *spelt[MOST_KEYS] = {0};
  for (const cJSON *member = json->child; member; member = member->next) {
    const key *k = find_key(keys, member->string);
    if (!k) continue;
    if (spelt[k - keys])
      return gw_fail(err, GW_INVALID_MODEL, "'%s' and '%s' are the same key; keep one",
                     spelt[k - keys], member->string);
    spelt[k - keys] = member->string;
    if (!k->read(arena, member, (char *)into + k->offset, err)) return false;
  }
  return true;
}

/* Names the item of an array that could not be read. */
static bool fail_in(const char *what, uint32_t index, const cJSON *json, gw_error *err) {
  const char *name = cJSON_GetStringValue(gw_json_get(json, "name"));
  if (!name) name = cJSON_GetStringValue(gw_json_get(json, "id"));
  if (name)
    return gw_fail_at(err, GW_INVALID_MODEL, "%s %" PRIu32 " ('%s')", what, index + 1, name);
  return gw_fail_at(err, GW_INVALID_MODEL, "%s %" PRIu32, what, index + 1);
}

static bool read_text(gw_arena *arena, const cJSON *json, void *field, gw_error *err) {
  if (cJSON_IsNull(json)) return true;
  if (!cJSON_IsString(json)) return wrong_type(arena, json, "a string", err);
  *(const char **)field = gw_copy_text(arena, json->valuestring);
  return true;
}

static bool read_texts(gw_arena *arena, const cJSON *json, void *field, gw_error *err) {
  if (!cJSON_IsArray(json)) return wrong_type(arena, json, "an array of strings", err);
  gw_strings *texts = field;
  if (json->child) texts->items = GW_NEW(arena, const char *, (size_t)cJSON_GetArraySize(json));
  for (const cJSON *item = json->child; item; item = item->next) {
    if (!cJSON_IsString(item)) {
      wrong_type(arena, item, "a string", err);
      return gw_fail_at(err, GW_INVALID_MODEL, "'%s', item %" PRIu32, json->string,
                        texts->count + 1);
    }
    texts->items[texts->count++] = gw_copy_text(arena, item->valuestring);
  }
  return true;
}

static bool read_one_or_more_texts(gw_arena *arena, const cJSON *json, void *field, gw_error *err) {
  if (cJSON_IsArray(json)) return read_texts(arena, json, field, err);
  const char *text = NULL;
  if (!read_text(arena, json, (void *)&text, err))
    return wrong_type(arena, json, "a string or an array of strings", err);
  if (text) GW_PUSH(arena, (gw_strings *)field, text);
  return true;
}

/* A number or a boolean is an expression too. */
static bool read_expression(gw_arena *arena, const cJSON *json, void *field, gw_error *err) {
  if (cJSON_IsArray(json) || cJSON_IsObject(json))
    return wrong_type(arena, json, "an expression in a string", err);
  if (cJSON_IsString(json) || cJSON_IsNull(json)) return read_text(arena, json, field, err);
  *(const char **)field = gw_json_text(arena, json);
  return true;
}

/* GraphWalker Studio saves some numbers as strings. Gives NULL for null or a blank string. */
static const cJSON *unquoted(gw_arena *arena, const cJSON *json) {
  if (cJSON_IsNull(json)) return NULL;
  if (!cJSON_IsString(json)) return json;
  const char *text = gw_trim(arena, json->valuestring);
  if (!*text) return NULL;
  if (*text == '.') text = gw_format(arena, "0%s", text);
  gw_error ignored;
  const cJSON *inside = gw_json_parse(arena, text, strlen(text), &ignored);
  return inside ? inside : json;
}

static bool read_truth(gw_arena *arena, const cJSON *json, void *field, gw_error *err) {
  const char *text = cJSON_IsString(json) ? gw_trim(arena, json->valuestring) : NULL;
  *(bool *)field = cJSON_IsTrue(json) || (text && strcasecmp(text, "true") == 0);
  return *(bool *)field || cJSON_IsFalse(json) || cJSON_IsNull(json) ||
         (text && (!*text || strcasecmp(text, "false") == 0)) ||
         wrong_type(arena, json, "true or false", err);
}

static bool read_weight(gw_arena *arena, const cJSON *json, void *field, gw_error *err) {
  gw_element *edge = field;
  const cJSON *number = unquoted(arena, json);
  edge->has_weight = number;
  return !number || gw_json_to_double(number, &edge->weight) ||
         wrong_type(arena, json, "a number such as 0.25", err);
}

static bool read_dependency(gw_arena *arena, const cJSON *json, void *field, gw_error *err) {
  gw_element *edge = field;
  const cJSON *number = unquoted(arena, json);
  if (!number) return true;
  double value;
  if (!gw_json_to_double(number, &value) || value != trunc(value) || fabs(value) > INT32_MAX)
    return wrong_type(arena, json, "a whole number from 0 to 100", err);
  edge->dependency = (int32_t)value;
  edge->has_dependency = true;
  return true;
}

static bool read_seed(gw_arena *arena, const cJSON *json, void *field, gw_error *err) {
  gw_document *document = field;
  const cJSON *number = unquoted(arena, json);
  document->has_seed = number;
  if (!number || gw_json_to_unsigned(number, &document->seed)) return true;
  int64_t negative; /* Java's seeds are signed. */
  if (!gw_json_to_integer(number, &negative))
    return wrong_type(arena, json, "a whole number of up to 64 bits", err);
  document->seed = (uint64_t)negative;
  return true;
}

static const char *properties_text(gw_arena *arena, const cJSON *json) {
  return cJSON_IsObject(json) && json->child ? gw_json_text(arena, json) : NULL;
}

void gw_element_set_properties(gw_arena *arena, gw_element *element, const cJSON *properties) {
  element->properties = properties_text(arena, properties);
  element->blocked = false;
  /* A property that was typed into yEd is always a string. */
  for (const cJSON *p = element->properties ? properties->child : NULL; p; p = p->next)
    if (strcasecmp(p->string, "blocked") == 0)
      element->blocked |=
          cJSON_IsTrue(p) || (cJSON_IsString(p) && strcasecmp(p->valuestring, "true") == 0);
}

/* Studio writes `[]` for none. */
static bool check_properties(gw_arena *arena, const cJSON *json, gw_error *err) {
  return cJSON_IsObject(json) || cJSON_IsArray(json) || cJSON_IsNull(json) ||
         wrong_type(arena, json, "an object", err);
}

static bool read_element_properties(gw_arena *arena, const cJSON *json, void *field,
                                    gw_error *err) {
  gw_element_set_properties(arena, field, json);
  return check_properties(arena, json, err);
}

static bool read_model_properties(gw_arena *arena, const cJSON *json, void *field, gw_error *err) {
  *(const char **)field = properties_text(arena, json);
  return check_properties(arena, json, err);
}

bool gw_element_set_parameters(gw_arena *arena, gw_element *element, const cJSON *parameters,
                               gw_error *err) {
  element->parameters = properties_text(arena, parameters);
  if (!element->parameters) return true;
  gw_arena scratch = {0};
  gw_parameters unused;
  bool sound = gw_parameters_read(&scratch, parameters, &unused, err);
  gw_arena_free(&scratch);
  return sound;
}

static bool read_parameters(gw_arena *arena, const cJSON *json, void *field, gw_error *err) {
  bool is_empty = cJSON_IsNull(json) || (cJSON_IsArray(json) && !json->child);
  if (!cJSON_IsObject(json) && !is_empty)
    return wrong_type(arena, json, "an object such as {\"count\": [1, 2]}", err);
  return gw_element_set_parameters(arena, field, json, err);
}

bool gw_model_set_dialect(gw_model *model, const char *name, gw_error *err) {
  model->has_dialect = name && *name;
  model->dialect = name && strcasecmp(name, "javascript") == 0 ? GW_JAVASCRIPT : GW_RHAI;
  return !model->has_dialect || strcasecmp(name, gw_dialect_name(model->dialect)) == 0 ||
         gw_fail(err, GW_INVALID_MODEL, "'dialect' must be \"rhai\" or \"javascript\", not '%.60s'",
                 name);
}

static bool read_dialect(gw_arena *arena, const cJSON *json, void *field, gw_error *err) {
  const char *name = NULL;
  return read_text(arena, json, (void *)&name, err) &&
         gw_model_set_dialect(field, name ? gw_trim(arena, name) : NULL, err);
}

static const key vertex_keys[MOST_KEYS] = {
    {"id", read_text, offsetof(gw_element, id)},
    {"name", read_text, offsetof(gw_element, name)},
    {"sharedState", read_one_or_more_texts, offsetof(gw_element, shared_states)},
    {"actions", read_texts, offsetof(gw_element, actions)},
    {"requirements", read_texts, offsetof(gw_element, requirements)},
    {"properties", read_element_properties, 0},
    {"expect", read_expression, offsetof(gw_element, expect)},
};

static const key edge_keys[MOST_KEYS] = {
    {"id", read_text, offsetof(gw_element, id)},
    {"name", read_text, offsetof(gw_element, name)},
    {"sourceVertexId", read_text, offsetof(gw_element, source_id)},
    {"targetVertexId", read_text, offsetof(gw_element, target_id)},
    {"guard", read_text, offsetof(gw_element, guard)},
    {"actions", read_texts, offsetof(gw_element, actions)},
    {"requirements", read_texts, offsetof(gw_element, requirements)},
    {"properties", read_element_properties, 0},
    {"weight", read_weight, 0},
    {"dependency", read_dependency, 0},
    {"parameters", read_parameters, 0},
    {"expect", read_expression, offsetof(gw_element, expect)},
    {"optional", read_truth, offsetof(gw_element, optional)},
};

bool gw_element_from_json(gw_arena *arena, const cJSON *json, gw_kind kind, gw_element *element,
                          gw_error *err) {
  *element = (gw_element){0};
  if (!read_object(arena, json, kind == GW_EDGE ? edge_keys : vertex_keys, element, err))
    return false;
  return element->id || gw_fail(err, GW_INVALID_MODEL, "it has no 'id'; give it a unique string");
}

static bool read_elements(gw_arena *arena, const cJSON *json, gw_kind kind, gw_elements *elements,
                          gw_error *err) {
  if (!cJSON_IsArray(json)) return wrong_type(arena, json, "an array", err);
  elements->items = GW_NEW(arena, gw_element, (size_t)cJSON_GetArraySize(json));
  for (const cJSON *item = json->child; item; item = item->next, elements->count++)
    if (!gw_task_goes_on(err) ||
        !gw_element_from_json(arena, item, kind, &elements->items[elements->count], err))
      return fail_in(gw_kind_name(kind), elements->count, item, err);
  return true;
}

static bool read_vertices(gw_arena *arena, const cJSON *json, void *field, gw_error *err) {
  return read_elements(arena, json, GW_VERTEX, field, err);
}

static bool read_edges(gw_arena *arena, const cJSON *json, void *field, gw_error *err) {
  return read_elements(arena, json, GW_EDGE, field, err);
}

/* Nothing in a file refers to a model's id, and some files number their models. */
static bool read_model_id(gw_arena *arena, const cJSON *json, void *field, gw_error *err) {
  int64_t number;
  if (!gw_json_to_integer(json, &number)) return read_text(arena, json, field, err);
  *(const char **)field = gw_format(arena, "%" PRId64, number);
  return true;
}

static const key model_keys[MOST_KEYS] = {
    {"id", read_model_id, offsetof(gw_model, id)},
    {"name", read_text, offsetof(gw_model, name)},
    {"generator", read_text, offsetof(gw_model, generator)},
    {"startElementId", read_text, offsetof(gw_model, start_element_id)},
    {"actions", read_texts, offsetof(gw_model, actions)},
    {"requirements", read_texts, offsetof(gw_model, requirements)},
    {"properties", read_model_properties, offsetof(gw_model, properties)},
    {"vertices", read_vertices, offsetof(gw_model, vertices)},
    {"edges", read_edges, offsetof(gw_model, edges)},
    {"predefinedPathEdgeIds", read_texts, offsetof(gw_model, predefined_path)},
    {"invariants", read_one_or_more_texts, offsetof(gw_model, invariants)},
    {"dialect", read_dialect, 0},
};

bool gw_model_from_json(gw_arena *arena, const cJSON *json, gw_model *model, gw_error *err) {
  *model = (gw_model){0};
  return read_object(arena, json, model_keys, model, err);
}

static bool read_models(gw_arena *arena, const cJSON *json, void *field, gw_error *err) {
  if (!cJSON_IsArray(json)) return wrong_type(arena, json, "an array", err);
  gw_document *document = field;
  document->models.items = GW_NEW(arena, gw_model, (size_t)cJSON_GetArraySize(json));
  for (const cJSON *item = json->child; item; item = item->next) {
    uint32_t position = document->models.count++;
    gw_model *model = &document->models.items[position];
    if (!gw_model_from_json(arena, item, model, err)) return fail_in("model", position, item, err);
    if (!model->id || !*model->id) model->id = gw_derive_model_id(arena, model, position);
  }
  return true;
}

typedef struct {
  gw_document document;
  gw_model defaults; /* What the file says for each model that does not say it itself. */
} file;

static const key file_keys[MOST_KEYS] = {
    {"models", read_models, offsetof(file, document)},
    {"name", read_text, offsetof(file, document.name)},
    {"seed", read_seed, offsetof(file, document)},
    {"dialect", read_dialect, offsetof(file, defaults)},
};

gw_document *gw_document_from_json(gw_arena *arena, const cJSON *json, gw_error *err) {
  file *read = GW_NEW(arena, file, 1);
  if (!read_object(arena, json, file_keys, read, err)) return NULL;
  gw_document *document = &read->document;
  for (uint32_t i = 0; i < document->models.count; i++) {
    gw_model *model = &document->models.items[i];
    if (model->has_dialect) continue;
    model->has_dialect = read->defaults.has_dialect;
    model->dialect = read->defaults.dialect;
  }
  gw_infer_dialects(document, GW_RHAI);
  if (document->models.items) return document;
  gw_error_set(err, GW_INVALID_MODEL,
               "there is no 'models' array at the top; write "
               "{\"models\": [{\"vertices\": [...], \"edges\": [...]}]}");
  return NULL;
}
