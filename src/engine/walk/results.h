/* The legal results of an action, what the system showed, and patience for those that do not come.
 */
#ifndef GW_WALK_RESULTS_H
#define GW_WALK_RESULTS_H
#include "engine/walk/decision.h"

typedef struct {
  uint32_t edge;
  const char *text; /* Its `expect`, as JSON. */
  const cJSON *value;
} gw_legal_result;
typedef GW_LIST(gw_legal_result) gw_results;

/* Those of the decision's move, whose edge has a `next_result`, in document order; none if that
 * edge is closed. Fails if a script does, or two values are equal. The data stays as it is. */
bool gw_list_results(gw_decision *decision, gw_results *results);
void gw_results_print(gw_text *out, gw_results results); /* As a JSON array. */

/* Each fails with GW_EXECUTION_HALTED on a mismatch. */
bool gw_match_result(gw_arena *scratch, gw_results results, const cJSON *observed, uint32_t *edge,
                     gw_error *err);
bool gw_match_expected(gw_arena *scratch, const char *expected, const cJSON *observed,
                       gw_error *err);

/* For the result that the walk has just taken: counts a miss for each other one that it has yet to
 * see or hoped for, and stops planning for those that have used up its patience. */
void gw_count_misses(gw_walk *walk, gw_results results, uint32_t hoped_for);
void gw_misses_save(const gw_walk *walk, gw_text *out);
void gw_misses_load(gw_walk *walk, gw_reader *in);
#endif
