/* Shrinking a failed execution: each candidate is an execution of its own, and what has been
 * learned is stored, so that any process can go on. Call it inside a write transaction (store.h).
 */
#ifndef GW_SHRINKS_H
#define GW_SHRINKS_H
#include "graphwalker/runs.h"
#include "graphwalker/shrink.h"

/* In the caller's arena, but for the graph, which lasts as runs.h says. */
typedef struct {
  const gw_graph *graph;
  uint64_t original_steps;
  gw_shrunk so_far;
  const char *candidate_id; /* NULL when there is nothing more to run. */
  uint32_t candidate_steps;
  bool unfinished; /* It was given out before, and has neither ended nor been closed. */
} gw_shrink_reply;

/* Judges and closes the previous candidate, and unless `stop` starts the next. `execution_id` is
 * the failed execution's or its current candidate's. Fails with GW_INVALID_INPUT unless the latest
 * attempt has failed, or as gw_run_open, gw_run_trace and gw_run_start do. */
bool gw_run_shrink(gw_store *store, const char *execution_id, bool stop, gw_arena *arena,
                   gw_shrink_reply *reply, gw_error *err);
#endif
