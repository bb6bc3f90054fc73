/* The tools that make, edit and read drafts. */
#ifndef GW_DRAFT_TOOLS_H
#define GW_DRAFT_TOOLS_H
#include "mcp/tool.h"

extern const gw_tool gw_document_tools[]; /* Whole documents, in and out. */
extern const gw_tool gw_edit_tools[];
extern const gw_tool gw_history_tools[];
#endif
