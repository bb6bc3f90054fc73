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
                    .or_string = array_row->or_string};
}
