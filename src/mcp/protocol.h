/* MCP over JSON-RPC 2.0, a message at a time, with no input or output of its own.
 *
 * One process serves both eras. The legacy revisions open with `initialize`, which holds for the
 * process; in the modern one each request names its revision, and nothing is remembered. */
#ifndef GW_PROTOCOL_H
#define GW_PROTOCOL_H
#include "graphwalker/store.h"
#include "graphwalker/text.h"
#include "mcp/outline.h"

enum { GW_MAX_BATCH = 100 }; /* The replies to one batch are all held until the last is ready. */

/* Start with `{.store = store}`. */
typedef struct {
  gw_store *store;
  const struct gw_revision *negotiated; /* By `initialize`. */
} gw_connection;

/* Each adds one line to the empty `out`, or nothing if no reply is due. Their memory comes from the
 * arena of `out`, which must be that of gw_json_use. */
void gw_protocol_answer(gw_connection *connection, const char *line, size_t length, gw_text *out);
void gw_protocol_refuse_size(const gw_outline *message, size_t limit, gw_text *out);
#endif
