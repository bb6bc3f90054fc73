/* The tool that shortens a failed run. */
#ifndef GW_FAILURE_TOOLS_H
#define GW_FAILURE_TOOLS_H
#include "mcp/tool.h"

extern const gw_tool gw_failure_tools[];
#endif
