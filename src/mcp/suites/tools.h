/* The tool that makes suites. */
#ifndef GW_MCP_SUITES_H
#define GW_MCP_SUITES_H
#include "graphwalker/suite.h"
#include "mcp/tool.h"

extern const gw_tool gw_suite_tools[];

/* Makes the JSON of paths, for the tool and the command line. Each element is printed once. */
typedef struct {
  gw_arena *arena;
  const gw_graph *graph;
  const char **texts; /* By element; NULL until it is needed. */
} gw_path_writer;

gw_path_writer gw_path_writer_new(gw_arena *arena, const gw_graph *graph);
/* `arena` is that of gw_json_use. */
cJSON *gw_path_json(gw_arena *arena, const gw_path_writer *writer, const gw_suite *suite,
                    uint32_t index);
#endif
