/* Values to and from JSON. */
#include <string.h>

#include "script/run/unicode.h"
#include "script/run/value.h"

/* Any value as text, in cJSON's arena. */
static const char *lasting_text(gw_value value) {
  gw_arena scratch = {0};
  gw_text text = {.arena = &scratch};
  if (value.type != GW_STRING) gw_value_print_as(&text, value, GW_JAVASCRIPT);
  size_t size = value.type == GW_STRING ? gw_count(value) : text.length;
  char *copy = cJSON_malloc(size + 1);
  memcpy(copy, value.type == GW_STRING ? gw_bytes(value) : gw_text_string(&text), size);
  copy[size] = '\0';
  gw_arena_free(&scratch);
  return copy;
}

cJSON *gw_value_to_json(gw_value value) {
  if (gw_is_absent(value)) return cJSON_CreateNull();
  if (value.type == GW_BOOLEAN) return cJSON_CreateBool(value.integer != 0);
  if (value.type == GW_INTEGER) return gw_json_integer(value.integer);
  if (value.type == GW_FLOAT) return gw_json_double(value.real);
  if (value.type == GW_STRING) return gw_json_string(lasting_text(value));
  const gw_value *items = gw_items(value);
  cJSON *json = gw_has_keys(value) ? cJSON_CreateObject() : cJSON_CreateArray();
  for (uint32_t i = 0; i < gw_count(value); i++) {
    if (!gw_has_keys(value))
      cJSON_AddItemToArray(json, gw_value_to_json(items[i]));
    else if (i % 2 && items[i].type != GW_UNDEFINED) /* As JSON.stringify leaves it out. */
      gw_json_add(json, lasting_text(items[i - 1]), gw_value_to_json(items[i]));
  }
  return json;
}

void gw_value_print_json(gw_text *out, gw_value value) {
  if (value.type == GW_INTEGER || value.type == GW_BOOLEAN) {
    gw_value_print(out, value);
    return;
  }
  gw_arena scratch = {0}, *before = gw_json_use(&scratch);
  const cJSON *json = gw_value_to_json(value);
  gw_json_use(before);
  gw_json_print(out, json);
  gw_arena_free(&scratch);
}

static bool string_from_json(gw_arena *arena, const char *text, gw_value *value, gw_error *err) {
  size_t length = strlen(text);
  if (gw_unicode_valid(text, length) < length)
    return gw_fail(err, GW_INVALID_DATA, "a string is not UTF-8");
  *value = gw_value_new(arena, GW_STRING, text, length);
  return gw_value_fits(*value, err);
}

static bool collection_from_json(gw_arena *arena, gw_dialect dialect, const cJSON *json,
                                 gw_value *value, gw_error *err) {
  bool keyed = cJSON_IsObject(json);
  gw_values units = {0};
  uint64_t weight = 0;
  /* Once it is too heavy the rest is left out, and gw_value_fits refuses it. */
  for (const cJSON *item = json->child; item && (keyed || weight <= GW_MAX_WEIGHT);
       item = item->next) {
    gw_value key, part;
    if (keyed && !string_from_json(arena, item->string, &key, err)) return false;
    if (!gw_value_from_json(arena, dialect, item, &part, err)) return false;
    if (keyed) GW_PUSH(arena, &units, key);
    GW_PUSH(arena, &units, part);
    weight += GW_ITEM_WEIGHT + gw_weight(part);
  }
  *value = keyed && dialect == GW_JAVASCRIPT
               ? gw_record_new(arena, units.items, units.count)
               : gw_value_new(arena, keyed ? GW_MAP : GW_ARRAY, units.items, units.count);
  return gw_value_fits(*value, err);
}

bool gw_value_from_json(gw_arena *arena, gw_dialect dialect, const cJSON *json, gw_value *value,
                        gw_error *err) {
  int64_t integer;
  double real;
  if (cJSON_IsString(json)) return string_from_json(arena, json->valuestring, value, err);
  if (cJSON_IsArray(json) || cJSON_IsObject(json))
    return collection_from_json(arena, dialect, json, value, err);
  bool rhai = dialect == GW_RHAI;
  *value = cJSON_IsBool(json)                           ? gw_boolean(cJSON_IsTrue(json))
           : rhai && gw_json_to_integer(json, &integer) ? gw_integer(integer)
           : gw_json_to_double(json, &real)             ? gw_value_of_number(dialect, real)
           : rhai                                       ? gw_unset()
                                                        : gw_null();
  return true;
}
