#include "mcp/rows.h"

#include <string.h>

const gw_field gw_failure_rows[] = {
    GW_FIELD("code", STRING, REQUIRED, NULL), GW_FIELD("message", STRING, REQUIRED, NULL), {0}};
const gw_field gw_warning_rows[] = {GW_FIELD("warnings", STRINGS, SOMETIMES, NULL), {0}};

const gw_field *gw_rows_find(const gw_field *rows, const char *name) {
  for (const gw_field *row = rows; row && row->name; row++) {
    if (row->type == GW_FIELD_GROUP) {
      const gw_field *found = gw_rows_find(row->fields, name);
      if (found) return found;
    } else if (row->name[0] == name[0] && strcmp(row->name, name) == 0) {
      return row;
    }
  }
  return NULL;
}

bool gw_row_is_required(const gw_field *row) {
  return row->presence == GW_FIELD_REQUIRED || row->presence == GW_FIELD_NULLABLE;
}

bool gw_row_is_nullable(const gw_field *row) {
  return row->presence == GW_FIELD_OPTIONAL || row->presence == GW_FIELD_PATCH ||
         row->presence == GW_FIELD_NULLABLE;
}

bool gw_row_is_array(const gw_field *row) {
  return row->type == GW_FIELD_STRINGS || row->type == GW_FIELD_OBJECTS;
}

gw_field gw_row_of_items(const gw_field *array_row) {
  return (gw_field){.type = array_row->type == GW_FIELD_STRINGS ? GW_FIELD_STRING : GW_FIELD_OBJECT,
                    .fields = array_row->fields,
                    .shown = array_row->shown,
                    .or_string = array_row->or_string};
}

bool gw_row_has_twin(const gw_field *row) {
  return row->type == GW_FIELD_MODEL || (row->type == GW_FIELD_OBJECT && !row->fields) ||
         row->shown;
}

unsigned gw_choice_index(const char *const *choices, const char *name) {
  unsigned index = 0;
  while (choices[index] && strcmp(choices[index], name) != 0) index++;
  return index;
}

bool gw_row_admits(const gw_field *row, const cJSON *value) {
  uint64_t natural;
  int64_t integer;
  double number;
  switch (row->type) {
    case GW_FIELD_STRING:
      return cJSON_IsString(value) &&
             (!row->choices || row->choices[gw_choice_index(row->choices, value->valuestring)]);
    case GW_FIELD_U64:
      return gw_json_to_unsigned(value, &natural);
    case GW_FIELD_I32:
      return gw_json_to_integer(value, &integer) && integer >= INT32_MIN && integer <= INT32_MAX;
    case GW_FIELD_NUMBER:
      return gw_json_to_double(value, &number);
    case GW_FIELD_BOOL:
      return cJSON_IsBool(value);
    case GW_FIELD_OBJECT:
      return cJSON_IsObject(value);
    case GW_FIELD_MODEL:
    case GW_FIELD_ANY:
      return true;
    default:
      return cJSON_IsArray(value);
  }
}
