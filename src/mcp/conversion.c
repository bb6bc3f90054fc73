#include "mcp/conversion.h"

#include <math.h>
#include <string.h>

#include "mcp/rows.h"

#define LARGEST_EXACT_INTEGER 9007199254740992.0 /* 2^53 */

bool gw_is_blank(const cJSON *value) {
  if (cJSON_IsString(value)) return !*value->valuestring;
  return cJSON_IsNull(value) || ((cJSON_IsArray(value) || cJSON_IsObject(value)) && !value->child);
}

static void replace(cJSON *parent, cJSON **old, cJSON *new) {
  new->string = (*old)->string;
  new->type |= cJSON_StringIsConst;
  cJSON_ReplaceItemViaPointer(parent, *old, new);
  *old = new;
}

static bool wants_structure(const gw_field *row) {
  return gw_row_is_array(row) || row->type == GW_FIELD_OBJECT || row->type == GW_FIELD_MODEL;
}

/* Text that opens as JSON but is none gets the parser's error, which says where. */
static bool parse_text(gw_arena *arena, const gw_field *row, cJSON *parent, cJSON **value,
                       gw_error *err) {
  if (!cJSON_IsString(*value) || row->type == GW_FIELD_STRING || row->type == GW_FIELD_ANY)
    return true;
  const char *text = gw_trim(arena, (*value)->valuestring);
  bool is_structure = *text == '{' || *text == '[';
  if (wants_structure(row) && !is_structure && strcmp(text, "null") != 0) return true;
  cJSON *parsed = gw_json_parse(arena, text, strlen(text), err);
  if (parsed && !cJSON_IsString(parsed)) replace(parent, value, parsed);
  return parsed || !wants_structure(row) || row->or_string ||
         gw_fail_at(err, GW_INVALID_INPUT, "argument '%s', read as JSON text",
                    row->name ? row->name : parent->string);
}

static void make_whole(const gw_field *row, cJSON *parent, cJSON **value) {
  double number;
  int64_t whole;
  if ((row->type == GW_FIELD_U64 || row->type == GW_FIELD_I32) &&
      !gw_json_to_integer(*value, &whole) && gw_json_to_double(*value, &number) &&
      number == trunc(number) && fabs(number) < LARGEST_EXACT_INTEGER)
    replace(parent, value, gw_json_integer((int64_t)number));
}

static bool is_unused(const gw_field *row, const cJSON *value) {
  uint64_t number;
  if (row->counts_from_one && gw_json_to_unsigned(value, &number)) return number == 0;
  if (gw_row_is_required(row) || row->type == GW_FIELD_ANY || !gw_is_blank(value)) return false;
  bool fits = gw_row_admits(row, value) && row->type != GW_FIELD_MODEL;
  if (row->presence == GW_FIELD_PATCH) return !fits && !cJSON_IsNull(value);
  return !(fits && row->keeps_empty);
}

static bool convert_value(gw_arena *arena, const gw_field *row, cJSON *parent, cJSON **value,
                          gw_error *err) {
  if (!parse_text(arena, row, parent, value, err)) return false;
  make_whole(row, parent, value);
  if (cJSON_IsObject(*value)) return gw_args_convert(arena, row->fields, *value, err);
  if (row->type != GW_FIELD_OBJECTS || !cJSON_IsArray(*value)) return true;
  gw_field item_row = gw_row_of_items(row);
  for (cJSON *item = (*value)->child; item; item = item->next)
    if (!convert_value(arena, &item_row, *value, &item, err)) return false;
  return true;
}

static bool is_twin_of(const char *name, const gw_field *row) {
  size_t length = strlen(row->name);
  return strncmp(name, row->name, length) == 0 && strcmp(name + length, GW_TWIN_SUFFIX) == 0;
}

static bool take_twin(const gw_field *row, cJSON *object, gw_error *err) {
  cJSON *twin = object->child;
  while (twin && !is_twin_of(twin->string, row)) twin = twin->next;
  if (!twin || gw_is_blank(cJSON_DetachItemViaPointer(object, twin))) return true;
  cJSON *own = gw_json_get(object, row->name);
  if (own && !gw_is_blank(own))
    return gw_fail(err, GW_INVALID_INPUT, "give only one of '%s' and '%s" GW_TWIN_SUFFIX "'",
                   row->name, row->name);
  if (own) cJSON_DetachItemViaPointer(object, own);
  gw_json_add(object, row->name, twin);
  return true;
}

bool gw_args_convert(gw_arena *arena, const gw_field *rows, cJSON *object, gw_error *err) {
  for (const gw_field *row = rows; row && row->name; row++) {
    if (row->type == GW_FIELD_GROUP) {
      if (!gw_args_convert(arena, row->fields, object, err)) return false;
      continue;
    }
    if (gw_row_has_twin(row) && !take_twin(row, object, err)) return false;
    cJSON *value = gw_json_get(object, row->name);
    if (value && !convert_value(arena, row, object, &value, err)) return false;
    if (value && is_unused(row, value)) cJSON_DetachItemViaPointer(object, value);
  }
  return true;
}
