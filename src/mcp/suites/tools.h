/* The tool that makes suites. */
#ifndef GW_MCP_SUITES_H
#define GW_MCP_SUITES_H
#include "graphwalker/suite.h"
#include "mcp/tool.h"

extern const gw_tool gw_suite_tools[];

/* One path, as the tool and the command line give it. `arena` is that of gw_json_use. */
cJSON *gw_suite_path_json(gw_arena *arena, const gw_graph *graph, const gw_suite *suite,
                          uint32_t index);
#endif
