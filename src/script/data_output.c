/* The variables that one model sees: as a list, as the `data` string and as JSON. */
#include <string.h>

#include "script/live_data.h"

/* Start with `{.model = model, .slot = GW_NONE}`. */
typedef struct {
  uint32_t model, slot;
  gw_variable variable;
} cursor;

static bool advance(const gw_data *data, cursor *at) {
  at->slot =
      at->slot == GW_NONE ? gw_data_first(data, at->model) : data->states.items[at->slot].next;
  if (at->slot == GW_NONE && at->model != GW_NONE) {
    at->model = GW_NONE;
    at->slot = gw_data_first(data, GW_NONE);
  }
  if (at->slot == GW_NONE) return false;
  at->variable = (gw_variable){gw_scope_variable(&data->scope, at->slot)->text,
                               at->model == GW_NONE, data->slots.items[at->slot]};
  return true;
}

gw_variables gw_data_variables(const gw_data *data, uint32_t model, gw_arena *arena) {
  gw_variables variables = {0};
  for (cursor at = {.model = model, .slot = GW_NONE}; advance(data, &at);)
    GW_PUSH(arena, &variables, at.variable);
  return variables;
}

void gw_data_print(const gw_data *data, uint32_t model, gw_text *out) {
  size_t start = out->length;
  for (cursor at = {.model = model, .slot = GW_NONE}; advance(data, &at);) {
    if (out->length > start) gw_text_add_char(out, ';');
    if (at.variable.global) gw_text_add(out, "global.");
    gw_text_add(out, at.variable.name);
    gw_text_add_char(out, '=');
    gw_value_print(out, at.variable.value);
  }
}

/* A copy in cJSON's arena, since the tree may outlive the data. */
static const char *lasting_copy(const char *prefix, const char *bytes, size_t size) {
  size_t start = strlen(prefix);
  char *text = cJSON_malloc(start + size + 1);
  memcpy(text, prefix, start + 1);
  memcpy(text + start, bytes, size);
  text[start + size] = '\0';
  return text;
}

static cJSON *value_to_json(gw_value value) {
  if (value.type == GW_UNSET) return cJSON_CreateNull();
  if (value.type == GW_BOOLEAN) return cJSON_CreateBool(value.integer != 0);
  if (value.type == GW_INTEGER) return gw_json_integer(value.integer);
  if (value.type == GW_FLOAT) return gw_json_double(value.real);
  if (value.type == GW_STRING)
    return gw_json_string(lasting_copy("", gw_bytes(value), gw_count(value)));
  const gw_value *items = gw_items(value);
  cJSON *json = value.type == GW_MAP ? cJSON_CreateObject() : cJSON_CreateArray();
  for (uint32_t i = 0; i < gw_count(value); i++) {
    if (value.type == GW_ARRAY)
      cJSON_AddItemToArray(json, value_to_json(items[i]));
    else if (i % 2)
      gw_json_add(json, lasting_copy("", gw_bytes(items[i - 1]), gw_count(items[i - 1])),
                  value_to_json(items[i]));
  }
  return json;
}

cJSON *gw_data_to_json(const gw_data *data, uint32_t model) {
  cJSON *json = cJSON_CreateObject();
  for (cursor at = {.model = model, .slot = GW_NONE}; advance(data, &at);) {
    const char *name = at.variable.name;
    gw_json_add(json, lasting_copy(at.variable.global ? "global." : "", name, strlen(name)),
                value_to_json(at.variable.value));
  }
  return json;
}
