/* MCP over JSON-RPC 2.0, a message at a time, with no input or output of its own.
 *
 * One process serves both eras. The legacy revisions open with `initialize`, which holds for the
 * process; in the modern one each request names its revision, and nothing is remembered. */
#ifndef GW_PROTOCOL_H
#define GW_PROTOCOL_H
#include "graphwalker/store.h"
#include "graphwalker/text.h"
#include "mcp/inbox.h"
#include "service/suites.h"

enum { GW_MAX_BATCH = 100 }; /* The replies to one batch are all held until the last is ready. */

/* Start with the first field, and any of the next three. */
typedef struct {
  gw_store *store;
  gw_inbox *inbox; /* Where messages wait while a call is under way. */
  gw_suite_cache *suites;
  const struct gw_root *root;
  const struct gw_revision *negotiated; /* By `initialize`. */
  struct gw_running_call *running;      /* Or NULL. */
} gw_connection;

/* Each adds one line to the empty `out`, or nothing if none is due. Their memory comes from the
 * arena of `out`, which must be that of gw_json_use. */

/* A tool's call is a task (task.h). If that is cancelled, it gets no reply. */
void gw_protocol_answer(gw_connection *connection, const char *line, size_t length, gw_text *out);
void gw_protocol_refuse_size(const gw_outline *message, size_t limit, gw_text *out);

/* These two are for an observer of the task. The first answers `ping`, acts on a cancellation, and
 * defers all else to its turn in the inbox. The second tells a client that asked for it how far the
 * call has come. */
void gw_protocol_interject(gw_connection *connection, const gw_line *line, gw_text *out);
void gw_protocol_report_progress(gw_connection *connection, gw_text *out);
#endif
