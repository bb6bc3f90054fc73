/* All the tools that the server offers. */
#ifndef GW_REGISTRY_H
#define GW_REGISTRY_H
#include "mcp/tool.h"

const gw_tool *gw_tools_find(const char *name); /* Or NULL. */
/* The `tools` of tools/list, sorted by name. `arena` is that of gw_json_use. */
cJSON *gw_tools_list(gw_arena *arena, bool has_root);
#endif
