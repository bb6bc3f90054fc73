#include "mcp/registry.h"

#include <stdlib.h>
#include <string.h>

#include "config.h"
#include "mcp/drafts/tools.h"
#include "mcp/failures/tools.h"
#include "mcp/reports/tools.h"
#include "mcp/rows.h"
#include "mcp/runs/runs.h"
#include "mcp/schema.h"
#include "mcp/suites/tools.h"

static bool health(gw_call *call, const cJSON *args, gw_error *err) {
  (void)args, (void)err;
  gw_json_add(call->result, "status", gw_json_string("ok"));
  gw_json_add(call->result, "server_version", gw_json_string(PACKAGE_VERSION));
  return true;
}

static const gw_field health_output[] = {GW_FIELD("status", STRING, REQUIRED, "Always \"ok\"."),
                                         GW_FIELD("server_version", STRING, REQUIRED, NULL),
                                         {0}};

static const gw_tool server_tools[] = {
    {.name = "health",
     .description = "Check that the server answers, and get its version.",
     .output = health_output,
     .effect = GW_TOOL_READS,
     .run = health},
    {0}};

/* Searched in this order, so the table with next_step comes first. */
static const gw_tool *const tables[] = {
    gw_step_tools,    gw_status_tools, gw_execution_tools, gw_edit_tools,    gw_document_tools,
    gw_history_tools, gw_report_tools, gw_suite_tools,     gw_failure_tools, server_tools,
};

const gw_tool *gw_tools_find(const char *name) {
  for (size_t i = 0; i < GW_COUNT(tables); i++)
    for (const gw_tool *tool = tables[i]; tool->name; tool++)
      if (tool->name[0] == name[0] && strcmp(tool->name, name) == 0) return tool;
  return NULL;
}

static int compare_names(const void *left, const void *right) {
  return strcmp(((const gw_tool *)left)->name, ((const gw_tool *)right)->name);
}

cJSON *gw_tools_list(gw_arena *arena, bool has_root) {
  GW_LIST(gw_tool) tools = {0};
  for (size_t i = 0; i < GW_COUNT(tables); i++)
    for (const gw_tool *tool = tables[i]; tool->name; tool++) GW_PUSH(arena, &tools, *tool);
  if (tools.items) qsort(tools.items, tools.count, sizeof *tools.items, compare_names);
  /* Hosts run a tool that only reads without asking their user. */
  for (uint32_t i = 0; has_root && i < tools.count; i++)
    if (gw_rows_find(tools.items[i].input, "overwrite")) tools.items[i].effect = GW_TOOL_REMOVES;
  cJSON *list = cJSON_CreateArray();
  for (uint32_t i = 0; i < tools.count; i++)
    cJSON_AddItemToArray(list, gw_tool_describe(arena, &tools.items[i]));
  return list;
}
