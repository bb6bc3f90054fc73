#include "mcp/schema.h"

#include "mcp/rows.h"

static cJSON *type_of(const gw_field *row) {
  static const char *const names[] = {
      [GW_FIELD_STRING] = "string", [GW_FIELD_U64] = "integer",  [GW_FIELD_I32] = "integer",
      [GW_FIELD_NUMBER] = "number", [GW_FIELD_BOOL] = "boolean", [GW_FIELD_STRINGS] = "array",
      [GW_FIELD_OBJECT] = "object", [GW_FIELD_MODEL] = "object", [GW_FIELD_OBJECTS] = "array"};
  if (row->or_string && row->type == GW_FIELD_OBJECT)
    return cJSON_CreateStringArray((const char *[]){"string", "object"}, 2);
  const char *either[] = {names[row->type], "null"};
  return gw_row_is_nullable(row) ? cJSON_CreateStringArray(either, 2) : gw_json_string(either[0]);
}

static cJSON *choices_of(const gw_field *row) {
  cJSON *choices = cJSON_CreateArray();
  for (const char *const *choice = row->choices; *choice; choice++)
    cJSON_AddItemToArray(choices, gw_json_string(*choice));
  if (gw_row_is_nullable(row)) cJSON_AddItemToArray(choices, cJSON_CreateNull());
  return choices;
}

static void add_required_names(cJSON *names, const gw_field *rows) {
  for (const gw_field *row = rows; row && row->name; row++)
    if (row->type == GW_FIELD_GROUP)
      add_required_names(names, row->fields);
    else if (gw_row_is_required(row))
      cJSON_AddItemToArray(names, gw_json_string(row->name));
}

static cJSON *with_required(cJSON *schema, const gw_field *rows) {
  cJSON *names = cJSON_CreateArray();
  add_required_names(names, rows);
  if (names->child) gw_json_add(schema, "required", names);
  return schema;
}

static cJSON *schema_of(const gw_field *row);

static void add_properties(cJSON *properties, const gw_field *rows) {
  for (const gw_field *row = rows; row && row->name; row++)
    if (row->type == GW_FIELD_GROUP)
      add_properties(properties, row->fields);
    else if (!gw_json_get(properties, row->name))
      gw_json_add(properties, row->name, schema_of(row));
}

static cJSON *schema_of(const gw_field *row) {
  cJSON *schema = cJSON_CreateObject();
  if (row->type != GW_FIELD_ANY) gw_json_add(schema, "type", type_of(row));
  if (row->description) gw_json_add(schema, "description", gw_json_string(row->description));
  if (row->choices) gw_json_add(schema, "enum", choices_of(row));
  if (row->type == GW_FIELD_U64) gw_json_add(schema, "minimum", gw_json_unsigned(0));
  if (gw_row_is_array(row)) {
    gw_field items = gw_row_of_items(row);
    gw_json_add(schema, "items", schema_of(&items));
  } else if (row->fields) {
    add_properties(gw_json_add(schema, "properties", cJSON_CreateObject()), row->fields);
    with_required(schema, row->fields);
  }
  return schema;
}

static cJSON *input_schema(const gw_tool *tool) {
  const gw_field rows[] = {GW_GROUP(tool->input), {0}};
  return schema_of(&(gw_field){.type = GW_FIELD_OBJECT, .fields = rows});
}

/* Clients check failures against this too, and one throws unless it allows them. */
static cJSON *output_schema(const gw_tool *tool) {
  const gw_field rows[] = {GW_GROUP(tool->output),
                           GW_GROUP(gw_warning_rows),
                           GW_GROUP(gw_failure_rows),
                           GW_GROUP(tool->details),
                           {0}};
  cJSON *schema = schema_of(&(gw_field){.type = GW_FIELD_OBJECT});
  add_properties(gw_json_add(schema, "properties", cJSON_CreateObject()), rows);
  cJSON *outcomes = gw_json_add(schema, "anyOf", cJSON_CreateArray());
  cJSON_AddItemToArray(outcomes, with_required(cJSON_CreateObject(), tool->output));
  cJSON_AddItemToArray(outcomes, with_required(cJSON_CreateObject(), gw_failure_rows));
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

cJSON *gw_tool_describe(const gw_tool *tool) {
  cJSON *json = cJSON_CreateObject();
  gw_json_add(json, "name", gw_json_string(tool->name));
  gw_json_add(json, "description", gw_json_string(tool->description));
  gw_json_add(json, "inputSchema", input_schema(tool));
  gw_json_add(json, "outputSchema", output_schema(tool));
  gw_json_add(json, "annotations", annotations_of(tool->effect));
  return json;
}
