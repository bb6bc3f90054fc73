/* A failure: which step it blames, and deleting the steps that were issued after that one. */
#include <inttypes.h>
#include <string.h>

#include "store/runs/live.h"

bool gw_run_check_not_halted(const gw_run *run, gw_error *err) {
  static const char advice[] =
      "go on with restart_execution (keep_coverage, avoid), or end with close_execution";
  if (run->violated)
    return gw_fail(err, GW_EXECUTION_HALTED, "the run has ended: %s; %s", run->message, advice);
  return run->status != GW_FAILED ||
         gw_fail(err, GW_EXECUTION_HALTED, "a failure was reported at step %" PRIu64 "; %s",
                 gw_run_step(run).number, advice);
}

static bool undo_after(gw_store *store, gw_live *live, uint64_t step, gw_error *err) {
  if (gw_trace_element(store, live, step) == GW_NONE)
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
  gw_db_run(store, "DELETE FROM item_visit WHERE attempt = ? AND step > ?", attempt, last);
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
  /* A guess would pass steps that the client may never have come to. */
  if (!named && *step > live->passed + 1 && !live->run.options.walk.offline)
    return gw_fail(err, GW_INVALID_INPUT,
                   "steps %" PRIu64 " to %" PRIu64 " are pending; give the one that failed as step",
                   live->passed + 1, issued);
  return (*step >= 1 && *step <= issued) ||
         gw_fail(err, GW_STEP_CONFLICT,
                 "step is %" PRIu64 ", but the steps that have been issued are 1 to %" PRIu64,
                 *step, issued);
}

bool gw_run_fail_step(gw_store *store, gw_live *live, uint64_t step, gw_failure_report report,
                      gw_error *err) {
  gw_step latest = gw_run_step(&live->run);
  if (latest.awaits_result) gw_trace_add_hoped_visit(store, live, &latest);
  if (step < latest.number && !undo_after(store, live, step, err)) return false;
  if (step == latest.number && latest.awaits_result && !gw_attempt_load(store, live, err))
    return false;
  if (!live->run.options.walk.offline) live->passed = step - 1;
  bool has_signature = report.signature && report.signature[strspn(report.signature, " \t\r\n")];
  gw_attempt_set_status(store, live,
                        (gw_status_change){.status = GW_FAILED,
                                           .message = report.message,
                                           .signature = has_signature ? report.signature : NULL});
  gw_receipt_note(store, live->run.id, (gw_receipt){0});
  return true;
}

bool gw_run_fail(gw_store *store, gw_run *run, gw_failure_report report, gw_error *err) {
  gw_live *live = gw_live_of(run);
  uint64_t step = 0;
  /* A step that came before a violation may still turn out to have failed. */
  return (run->violated || gw_run_check_not_halted(run, err)) &&
         choose_step(store, live, report.step, &step, err) &&
         gw_run_fail_step(store, live, step, report, err);
}
