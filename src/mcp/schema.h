/* A tool as tools/list publishes it: its rows as JSON Schema, and its annotations. */
#ifndef GW_SCHEMA_H
#define GW_SCHEMA_H
#include "mcp/tool.h"

cJSON *gw_tool_describe(gw_arena *arena, const gw_tool *tool); /* In the arena of gw_json_use. */
#endif
