/* The variables that one model sees: as a list, as the `data` string and as JSON. */
#include <stdio.h>
#include <string.h>

#include "script/live_data.h"

typedef struct {
  uint32_t model, slot;
  gw_variable variable;
} cursor;

static cursor start(const gw_data *data, uint32_t model) {
  return (cursor){model, GW_NONE, {.dialect = gw_program_dialect(data->program, model)}};
}

static bool advance(const gw_data *data, cursor *at) {
  at->slot =
      at->slot == GW_NONE ? gw_data_first(data, at->model) : data->states.items[at->slot].next;
  if (at->slot == GW_NONE && at->model != GW_NONE) {
    at->model = GW_NONE;
    at->slot = gw_data_first(data, GW_NONE);
  }
  if (at->slot == GW_NONE) return false;
  at->variable =
      (gw_variable){gw_scope_variable(&data->scope, at->slot)->text, at->model == GW_NONE,
                    data->slots.items[at->slot], at->variable.dialect};
  return true;
}

gw_variables gw_data_variables(const gw_data *data, uint32_t model, gw_arena *arena) {
  gw_variables variables = {0};
  for (cursor at = start(data, model); advance(data, &at);) GW_PUSH(arena, &variables, at.variable);
  return variables;
}

void gw_data_print(const gw_data *data, uint32_t model, gw_text *out) {
  size_t before = out->length;
  for (cursor at = start(data, model); advance(data, &at);) {
    if (out->length > before) gw_text_add_char(out, ';');
    if (at.variable.global) gw_text_add(out, "global.");
    gw_text_add(out, at.variable.name);
    gw_text_add_char(out, '=');
    gw_value_print_as(out, at.variable.value, at.variable.dialect);
  }
}

cJSON *gw_data_to_json(const gw_data *data, uint32_t model) {
  cJSON *json = cJSON_CreateObject();
  for (cursor at = start(data, model); advance(data, &at);) {
    const char *prefix = at.variable.global ? "global." : "";
    size_t size = strlen(prefix) + strlen(at.variable.name) + 1;
    char *name = cJSON_malloc(size); /* The tree may outlive the data. */
    snprintf(name, size, "%s%s", prefix, at.variable.name);
    gw_json_add(json, name, gw_value_to_json(at.variable.value));
  }
  return json;
}
