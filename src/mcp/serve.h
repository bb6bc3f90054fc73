/* The server's life: one thread that waits on standard input, answers on standard output, and
 * wakes for the store's sweeps. During long work it goes on reading, as an observer (task.h). */
#ifndef GW_SERVE_H
#define GW_SERVE_H
#include <stddef.h>

#include "graphwalker/store.h"

typedef struct {
  size_t max_message;         /* In bytes. */
  int64_t reply_timeout_ms;   /* How long the client may leave a reply unread; 0 for ever. */
  const struct gw_root *root; /* Where tools may touch files, or NULL. */
} gw_serve_options;

/* True when the input has ended and is answered, the client has closed the output, or SIGTERM,
 * SIGINT or SIGHUP came. A signal cancels a long call, and lets a short one finish. */
bool gw_serve(gw_store *store, const gw_serve_options *options, gw_error *err);
#endif
