/* Whether the client has read all that the server wrote to standard output. */
#ifndef GW_MCP_DELIVERY_H
#define GW_MCP_DELIVERY_H
#include <stdbool.h>

/* Waits a moment for that. False also if the client has gone, since it may have died with a reply
 * that it had read and not acted on. */
bool gw_output_was_read(void);
#endif
