/* The answers of `graphwalker watch`: the page of a database that others are writing.
 *
 *   GET /SECRET/                  the page
 *   GET /SECRET/changes?VERSION   the page without drawings, and its Page-Version; or 204 if that
 *                                 is still VERSION
 *
 * The file is opened for each reading and closed again, so it may be made, replaced or deleted
 * meanwhile, and no writer waits long for it. While nobody asks, nothing is read. */
#ifndef GW_WATCHER_H
#define GW_WATCHER_H
#include "graphwalker/report.h"
#include "rest/http.h"

enum { GW_WATCH_TOKEN_SIZE = 33 }; /* 128 bits in hexadecimal, and a NUL. */

typedef struct {
  const char *path;
  char secret[GW_WATCH_TOKEN_SIZE];
  gw_live_drawings drawings;
  /* Of the latest changes: a digest of them, and when they were read by each clock. */
  char version[GW_WATCH_TOKEN_SIZE];
  int64_t read_at_seconds, rests_until_ms;
} gw_watch;

/* Borrows `path`, which need not exist yet. Fails if it does and cannot be read. */
bool gw_watch_start(gw_watch *watcher, gw_arena *arena, const char *path, gw_error *err);
/* A handler for gw_http_options, whose context is the watcher. */
void gw_watch_answer(void *context, const gw_http_request *request, gw_http_reply *reply);
#endif
