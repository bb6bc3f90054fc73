/* The tools that draw a model and report on an execution. They launch nothing. */
#ifndef GW_REPORT_TOOLS_H
#define GW_REPORT_TOOLS_H
#include "mcp/tool.h"

extern const gw_tool gw_report_tools[];
#endif
