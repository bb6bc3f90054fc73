/* Shrinking a failed execution: each candidate is an execution of its own, and what has been
 * learned is stored, so that any process can go on. Call it inside a write transaction (store.h).
 *
 * Every failure of a candidate is kept, as a case with its own message. One at the same element,
 * and with the same signature if the first had one, belongs to the failure that is being shrunk.
 * Any other was stumbled on, and its candidate counts as a failed run like any other. */
#ifndef GW_SHRINKS_H
#define GW_SHRINKS_H
#include "graphwalker/runs.h"

enum { GW_MOST_OTHER_FAILURES = 20 }; /* In a reply, which holds each whole. Reports have all. */

/* In the caller's arena. Cases are JSON text, as in case.h. */
typedef struct {
  uint64_t original_steps, steps; /* The latter of the shortest walk that has failed so far. */
  uint32_t reruns;
  const char *candidate_id; /* NULL when there is nothing more to run. */
  uint32_t candidate_steps;
  bool unfinished; /* It was given out before, and has neither ended nor been closed. */
  /* Only without a candidate. */
  bool minimal;
  const char *shortest_case;
  gw_strings other_cases; /* The shortest of each failure that was stumbled on. */
} gw_shrink_reply;

/* Judges and closes the previous candidate, and unless `stop` starts the next. `execution_id` is
 * the failed execution's or its current candidate's. For a closed execution it gives what its last
 * shrinking found. Fails with GW_INVALID_INPUT unless the latest attempt has failed, or as
 * gw_run_open, gw_run_trace and gw_run_start do. */
bool gw_run_shrink(gw_store *store, const char *execution_id, bool stop, gw_arena *arena,
                   gw_shrink_reply *reply, gw_error *err);

/* To be called whenever a run has just failed. Does nothing unless it is a candidate. */
void gw_shrinks_note_failure(gw_store *store, const gw_run *run);
#endif
