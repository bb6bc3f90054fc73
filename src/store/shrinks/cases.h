/* The stored cases of failed attempts. An attempt is named by the id of its row. */
#ifndef GW_STORE_SHRINKS_CASES_H
#define GW_STORE_SHRINKS_CASES_H
#include "graphwalker/case.h"
#include "graphwalker/runs.h"

int64_t gw_cases_attempt_row(gw_store *store, const gw_run *run);

/* What a run with these options does if it fails at the last step of `trace`. */
gw_case gw_case_of_run(const gw_run_options *options, gw_trace trace);
/* What a candidate with these options did if it failed at step number `steps`, at `element`, and
 * its client added no data. */
gw_trace gw_candidate_trace(gw_arena *arena, const gw_run_options *options, uint64_t steps,
                            uint32_t element);

/* Keeps it unless one with the same symptom is as short. `found_for` is 0 or as in the table.
 * `walked_by` is the attempt that took these steps. */
void gw_cases_add(gw_store *store, int64_t attempt, int64_t found_for, int64_t walked_by,
                  const gw_graph *graph, const gw_case *failed);
/* Keeps the failure of a candidate's `attempt`, which was run to shrink `shrunk`; that is 0 if it
 * has been pruned. */
void gw_cases_add_rerun(gw_store *store, int64_t attempt, int64_t shrunk, const gw_graph *graph,
                        const gw_case *failed);

/* The text of the shortest, with its length in `steps`; NULL if there is none. */
const char *gw_cases_shortest(gw_store *store, int64_t attempt, gw_arena *arena, uint64_t *steps);
gw_strings gw_cases_stumbled_on(gw_store *store, int64_t shrunk, gw_arena *arena);
#endif
