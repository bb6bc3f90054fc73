/* A failure: which step it blames, and undoing the steps that were issued after that one.
 *
 * Undoing deletes their rows. A failed attempt never goes on, so its stored walk is left as it is,
 * and is taken back whenever it is loaded, by replaying the steps that stand: O(steps). */
#include <inttypes.h>
#include <string.h>

#include "store/runs/live.h"

/* NULL if the steps cannot be taken again. */
static gw_walk *replay(const gw_graph *graph, gw_walk_options options, gw_indexes steps,
                       gw_data_calls calls, gw_arena *scratch) {
  gw_error ignored;
  options.has_start = true;
  options.start = steps.items[0];
  options.path = steps;
  gw_walk *walk = gw_walk_new(graph, &options, &ignored);
  bool going = walk;
  for (uint32_t issued = 0, call = 0; going && issued < steps.count; issued++) {
    for (; going && call < calls.count && calls.items[call].after_step == issued; call++)
      going =
          gw_walk_set_data(walk, &calls.items[call].input, scratch, &(gw_data_effect){0}, &ignored);
    going = going && gw_walk_next(walk, 0, &ignored);
  }
  if (going) return walk;
  gw_walk_free(walk);
  return NULL;
}

/* GW_NONE if its row is gone. */
static uint32_t element_at(gw_store *store, const gw_live *live, uint64_t step) {
  gw_row *row = gw_db_row(store, "SELECT element FROM step WHERE attempt = ? AND number = ?",
                          gw_sql_int(live->attempt_row), gw_sql_count(step));
  uint64_t element = gw_row_count(row, 0);
  return row && element < live->run.graph->element_count ? (uint32_t)element : GW_NONE;
}

void gw_failure_rewind(gw_store *store, gw_live *live, gw_walk_options options, uint64_t step) {
  const gw_graph *graph = live->run.graph;
  if (gw_walk_position(live->run.walk).number <= step) return;
  uint32_t element = element_at(store, live, step);
  if (element == GW_NONE) return;
  gw_arena scratch = {0};
  gw_indexes steps;
  gw_data_calls calls;
  gw_error ignored;
  gw_walk *walk = gw_trace_read(store, live, step, &scratch, &steps, &calls, &ignored)
                      ? replay(graph, options, steps, calls, &scratch)
                      : NULL;
  gw_arena_free(&scratch);
  if (walk) {
    gw_walk_free(live->run.walk);
    live->run.walk = walk;
  } else {
    /* History was cut in memory. The visits are right, and the variables stay the latest. */
    live->blamed =
        (gw_step){.number = step, .element = element, .model = graph->elements[element].model};
  }
}

static bool undo_after(gw_store *store, gw_live *live, uint64_t step, gw_error *err) {
  if (element_at(store, live, step) == GW_NONE)
    return gw_fail(err, GW_INVALID_INPUT,
                   "step %" PRIu64 " is gone from memory; report a later one, or use --db", step);
  gw_sql_value attempt = gw_sql_int(live->attempt_row), last = gw_sql_count(step);
  gw_db_run(store,
            "UPDATE visit SET count = count - t.undone, "
            "first_step = iif(first_step <= ?2, first_step, NULL), "
            "last_step = iif(first_step <= ?2, coalesce(t.last_kept, first_step), NULL) "
            "FROM (SELECT element, sum(number > ?2) AS undone, "
            "max(iif(number <= ?2, number, NULL)) AS last_kept "
            "FROM step WHERE attempt = ?1 GROUP BY element) t "
            "WHERE attempt = ?1 AND visit.element = t.element AND t.undone",
            attempt, last);
  gw_db_run(store, "DELETE FROM visit WHERE attempt = ? AND count = 0 AND inherited = 0", attempt);
  gw_db_run(store, "DELETE FROM step WHERE attempt = ? AND number > ?", attempt, last);
  gw_db_run(store, "DELETE FROM data_call WHERE attempt = ? AND after_step >= ?", attempt, last);
  gw_db_run(store, "UPDATE attempt SET steps = ?, status = 'failed' WHERE id = ?", last, attempt);
  return gw_attempt_load(store, live, err);
}

static bool choose_step(gw_store *store, const gw_live *live, const uint64_t *named, uint64_t *step,
                        gw_error *err) {
  uint64_t issued = gw_run_step(&live->run).number;
  gw_receipt receipt = gw_receipt_of(store, live->run.id);
  if (receipt.attempt_row && receipt.attempt_row != live->attempt_row)
    return gw_fail(err, GW_STEP_CONFLICT,
                   "another client has restarted this execution since you received step %" PRIu64
                   ", so that step is not of the current attempt; use next_step with expected_step",
                   receipt.step);
  if (issued == 0)
    return gw_fail(err, GW_INVALID_INPUT,
                   "no step has been issued, so none can have failed; call next_step first");
  if (named)
    *step = *named;
  else
    *step = receipt.attempt_row ? receipt.step : issued;
  return (*step >= 1 && *step <= issued) ||
         gw_fail(err, GW_STEP_CONFLICT,
                 "step is %" PRIu64 ", but the steps that have been issued are 1 to %" PRIu64,
                 *step, issued);
}

bool gw_run_fail(gw_store *store, gw_run *run, gw_failure_report report, gw_error *err) {
  gw_live *live = gw_live_of(run);
  uint64_t step = 0;
  if (!gw_run_check_not_halted(run, err) || !choose_step(store, live, report.step, &step, err))
    return false;
  if (step < gw_run_step(run).number && !undo_after(store, live, step, err)) return false;
  if (!run->options.walk.offline) live->passed = step - 1;
  bool has_signature = report.signature && report.signature[strspn(report.signature, " \t\r\n")];
  gw_attempt_set_status(store, live,
                        (gw_status_change){.status = GW_FAILED,
                                           .message = report.message,
                                           .signature = has_signature ? report.signature : NULL});
  gw_receipt_note(store, run->id, (gw_receipt){0});
  return true;
}
