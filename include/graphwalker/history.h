/* What runs did, read from one database or several into plain data for reports.
 *
 * Runs are grouped by snapshot: visits add up within one, and never across two. Reading an attempt
 * costs O(elements), however many steps it took. */
#ifndef GW_HISTORY_H
#define GW_HISTORY_H
#include "graphwalker/error.h"
#include "graphwalker/graph.h"

typedef struct {
  gw_arena *arena;
} gw_history;

/* Adds the runs in a database file, which is only read: all of them, or those of `execution_id`
 * if that is not NULL. A run that `history` already has, from a copy of the file, counts once.
 * Start with `(gw_history){.arena = arena}`. */
bool gw_history_add_file(gw_history *history, const char *path, const char *execution_id,
                         gw_error *err);
/* False, with a message that says so, if nothing was added. */
bool gw_history_check_found(const gw_history *history, const char *execution_id, gw_error *err);
#endif
