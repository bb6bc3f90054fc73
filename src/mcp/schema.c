#include "mcp/schema.h"

#include <ctype.h>
#include <string.h>

#include "mcp/conversion.h"
#include "mcp/glossary.h"
#include "mcp/rows.h"

/* Hosts hand an input schema to a model's API, and those take only a small part of JSON Schema: one
 * type for each value, and no null. An output schema is only checked against, and can be exact. */
typedef enum { INPUT, OUTPUT } direction;

static cJSON *type_of(const gw_field *row, direction way) {
  static const char *const names[] = {
      [GW_FIELD_STRING] = "string", [GW_FIELD_U64] = "integer",  [GW_FIELD_I32] = "integer",
      [GW_FIELD_NUMBER] = "number", [GW_FIELD_BOOL] = "boolean", [GW_FIELD_STRINGS] = "array",
      [GW_FIELD_OBJECT] = "object", [GW_FIELD_MODEL] = "object", [GW_FIELD_OBJECTS] = "array",
      [GW_FIELD_ANY] = "string"};
  const char *either[] = {names[row->type], "null"};
  return way == OUTPUT && gw_row_is_nullable(row) ? cJSON_CreateStringArray(either, 2)
                                                  : gw_json_string(either[0]);
}

static cJSON *choices_of(const gw_field *row, direction way) {
  cJSON *choices = cJSON_CreateArray();
  for (const char *const *choice = row->choices; *choice; choice++)
    cJSON_AddItemToArray(choices, gw_json_string(*choice));
  if (way == OUTPUT && gw_row_is_nullable(row)) cJSON_AddItemToArray(choices, cJSON_CreateNull());
  return choices;
}

static void add_required_names(cJSON *names, const gw_field *rows, direction way) {
  for (const gw_field *row = rows; row && row->name; row++)
    if (row->type == GW_FIELD_GROUP)
      add_required_names(names, row->fields, way);
    else if (gw_row_is_required(row) && !(way == INPUT && gw_row_has_twin(row)))
      cJSON_AddItemToArray(names, gw_json_string(row->name));
}

static cJSON *with_required(cJSON *schema, const gw_field *rows, direction way) {
  cJSON *names = cJSON_CreateArray();
  add_required_names(names, rows, way);
  if (names->child) gw_json_add(schema, "required", names);
  return schema;
}

static cJSON *schema_of(gw_arena *arena, const gw_field *row, direction way);

static void add_properties(gw_arena *arena, cJSON *properties, const gw_field *rows,
                           direction way) {
  static const gw_field twin = GW_FIELD(NULL, STRING, OPTIONAL, "The same, as JSON text.");
  for (const gw_field *row = rows; row && row->name; row++) {
    if (row->type == GW_FIELD_GROUP) add_properties(arena, properties, row->fields, way);
    if (row->type == GW_FIELD_GROUP || gw_json_get(properties, row->name)) continue;
    gw_json_add(properties, row->name, schema_of(arena, row, way));
    if (way == INPUT && gw_row_has_twin(row))
      gw_json_add(properties, gw_format(arena, "%s" GW_TWIN_SUFFIX, row->name),
                  schema_of(arena, &twin, way));
  }
}

static cJSON *schema_of(gw_arena *arena, const gw_field *row, direction way) {
  cJSON *schema = cJSON_CreateObject();
  const char *description = row->description;
  if (!description && way == INPUT && row->name) description = gw_usual_description(row->name);
  if (row->type != GW_FIELD_ANY || way == INPUT) gw_json_add(schema, "type", type_of(row, way));
  if (description) gw_json_add(schema, "description", gw_json_string(description));
  if (row->choices) gw_json_add(schema, "enum", choices_of(row, way));
  if (row->type == GW_FIELD_U64) gw_json_add(schema, "minimum", gw_json_unsigned(0));
  if (gw_row_is_array(row)) {
    gw_field items = gw_row_of_items(row);
    gw_json_add(schema, "items", schema_of(arena, &items, way));
  } else if (row->fields) {
    cJSON *properties = gw_json_add(schema, "properties", cJSON_CreateObject());
    add_properties(arena, properties, row->fields, way);
    add_properties(arena, properties, row->shown, way);
    with_required(schema, row->fields, way);
  }
  return schema;
}

static cJSON *input_schema(gw_arena *arena, const gw_tool *tool) {
  const gw_field rows[] = {GW_GROUP(tool->input), {0}};
  return schema_of(arena, &(gw_field){.type = GW_FIELD_OBJECT, .fields = rows}, INPUT);
}

/* Clients check failures against this too, and one throws unless it allows them. */
static cJSON *output_schema(gw_arena *arena, const gw_tool *tool) {
  const gw_field rows[] = {GW_GROUP(tool->output),
                           GW_GROUP(gw_warning_rows),
                           GW_GROUP(gw_failure_rows),
                           GW_GROUP(tool->details),
                           {0}};
  cJSON *schema = schema_of(arena, &(gw_field){.type = GW_FIELD_OBJECT}, OUTPUT);
  add_properties(arena, gw_json_add(schema, "properties", cJSON_CreateObject()), rows, OUTPUT);
  cJSON *outcomes = gw_json_add(schema, "anyOf", cJSON_CreateArray());
  cJSON_AddItemToArray(outcomes, with_required(cJSON_CreateObject(), tool->output, OUTPUT));
  cJSON_AddItemToArray(outcomes, with_required(cJSON_CreateObject(), gw_failure_rows, OUTPUT));
  return schema;
}

static cJSON *annotations_of(gw_tool_effect effect) {
  cJSON *hints = cJSON_CreateObject();
  cJSON_AddBoolToObject(hints, "readOnlyHint", effect < GW_TOOL_WRITES);
  if (effect >= GW_TOOL_WRITES)
    cJSON_AddBoolToObject(hints, "destructiveHint", effect >= GW_TOOL_REMOVES);
  if (effect >= GW_TOOL_ENDS)
    cJSON_AddBoolToObject(hints, "idempotentHint", effect == GW_TOOL_RESETS);
  cJSON_AddFalseToObject(hints, "openWorldHint");
  return hints;
}

/* "Add edge" for add_edge. */
static const char *title_of(gw_arena *arena, const gw_tool *tool) {
  char *title = gw_copy_text(arena, tool->name);
  for (char *c = title; (c = strchr(c, '_'));) *c = ' ';
  *title = (char)toupper((unsigned char)*title);
  return title;
}

cJSON *gw_tool_describe(gw_arena *arena, const gw_tool *tool) {
  cJSON *json = cJSON_CreateObject();
  gw_json_add(json, "name", gw_json_string(tool->name));
  gw_json_add(json, "title", gw_json_string(title_of(arena, tool)));
  gw_json_add(json, "description", gw_json_string(tool->description));
  gw_json_add(json, "inputSchema", input_schema(arena, tool));
  gw_json_add(json, "outputSchema", output_schema(arena, tool));
  gw_json_add(json, "annotations", annotations_of(tool->effect));
  return json;
}
