/* One call of a tool: the check of its arguments, its handler, and its result. */
#ifndef GW_DISPATCH_H
#define GW_DISPATCH_H
#include "mcp/tool.h"

/* Adds the members of a tools/call result to `out`, whose arena is that of gw_json_use. `args` is
 * an object. By then the transaction has ended, so nothing is acknowledged that is not stored.
 * Of `service`, give what outlasts a call: `store` and `suites`. */
void gw_dispatch(gw_service service, const gw_tool *tool, const cJSON *args, gw_text *out);
#endif
