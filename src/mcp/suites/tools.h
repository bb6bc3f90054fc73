/* The tool that makes suites. */
#ifndef GW_MCP_SUITES_H
#define GW_MCP_SUITES_H
#include "mcp/tool.h"

extern const gw_tool gw_suite_tools[];
#endif
