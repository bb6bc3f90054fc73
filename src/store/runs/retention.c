/* What memory keeps of attempts that have ended. They queue in the table `retained`, and the oldest
 * give way in three stages:
 *
 * 1. As many as there are slots stay whole, while they can still be shrunk or go on.
 * 2. The history of the others (steps and data calls) has room for `kept_steps` in all. Past that,
 *    an attempt keeps its last step, or if it failed the trail that reports show.
 * 3. Their results (the attempt, its visits and its snapshot) have room for
 * RESULT_BYTES_PER_KEPT_STEP times as many bytes. Past that an attempt is deleted, and with the
 * last one its execution. One that failed or violated its model never is: it keeps its message, its
 * last step and its shrunk cases.
 */
#include "store/runs/items.h"

enum {
  RESULT_BYTES_PER_KEPT_STEP = 160, /* By default 16 MB: a million visits. */
  /* About what SQLite takes for their rows and index entries. */
  ATTEMPT_BYTES = 400,
  VISIT_BYTES = 16,
};

/* Sums over `retained`. */
typedef struct {
  uint64_t whole, history, results;
} weights;

typedef struct {
  weights now, committed;
} totals;

static void transaction_ended(void *state, bool committed) {
  totals *sums = state;
  if (committed)
    sums->committed = sums->now;
  else
    sums->now = sums->committed;
}

static weights *total_of(gw_store *store) {
  static const gw_db_module module = {.size = sizeof(totals), .ended = transaction_ended};
  return &((totals *)gw_db_state(store, &module))->now;
}

static void enqueue(gw_store *store, int64_t attempt_row, weights weight) {
  gw_db_run(store, "INSERT INTO retained (attempt, whole, history, results) VALUES (?, ?, ?, ?)",
            gw_sql_int(attempt_row), gw_sql_count(weight.whole), gw_sql_count(weight.history),
            gw_sql_count(weight.results));
  weights *total = total_of(store);
  total->whole += weight.whole;
  total->history += weight.history;
  total->results += weight.results;
}

void gw_retention_remove(gw_store *store, int64_t attempt_row) {
  if (!gw_db_in_memory(store)) return;
  gw_row *row = gw_db_row(store, "SELECT whole, history, results FROM retained WHERE attempt = ?",
                          gw_sql_int(attempt_row));
  if (!row) return;
  weights *total = total_of(store);
  total->whole -= gw_row_count(row, 0);
  total->history -= gw_row_count(row, 1);
  total->results -= gw_row_count(row, 2);
  gw_db_run(store, "DELETE FROM retained WHERE attempt = ?", gw_sql_int(attempt_row));
}

/* In steps, of which long text counts as several. */
static uint64_t weigh_history(gw_store *store, int64_t attempt_row) {
  return gw_row_count(
      gw_db_row(
          store,
          "SELECT (SELECT count(*) + (total(length(data)) + total(length(arguments)) + "
          "total(length(expected)) + total(length(alternatives)) + total(length(observed))) / ?2 "
          "FROM step WHERE attempt = ?1) + "
          "(SELECT count(*) + (total(length(json)) + total(length(script))) / ?2 "
          "FROM data_call WHERE attempt = ?1)",
          gw_sql_int(attempt_row), gw_sql_int(GW_TEXT_PER_KEPT_STEP)),
      0);
}

/* In bytes. What attempts share counts toward the first. */
static uint64_t weigh_results(gw_store *store, int64_t attempt_row) {
  return gw_row_count(
      gw_db_row(
          store,
          "SELECT ?2 + ?3 * (SELECT count(*) FROM visit WHERE attempt = a.id) + "
          "?3 * (SELECT count(*) FROM item_visit WHERE attempt = a.id) + "
          "(SELECT total(?3 + length(words)) FROM item WHERE execution = x.id AND a.number = 1) + "
          "(SELECT total(length(bytes)) FROM walk_part "
          "WHERE id >= a.id * ?4 AND id < (a.id + 1) * ?4) + "
          "iif(a.number > 1, 0, length(x.options) + iif(EXISTS (SELECT 1 FROM execution "
          "WHERE snapshot = s.id AND id < x.id), 0, length(s.models))) "
          "FROM attempt a CROSS JOIN execution x ON x.id = a.execution "
          "CROSS JOIN snapshot s ON s.id = x.snapshot WHERE a.id = ?1",
          gw_sql_int(attempt_row), gw_sql_int(ATTEMPT_BYTES), gw_sql_int(VISIT_BYTES),
          gw_sql_int(GW_PARTS_PER_ATTEMPT)),
      0);
}

static void weigh_and_enqueue(gw_store *store, int64_t attempt_row) {
  gw_retention_remove(store, attempt_row);
  enqueue(store, attempt_row,
          (weights){0, weigh_history(store, attempt_row), weigh_results(store, attempt_row)});
}

static void keep_last_steps(gw_store *store, int64_t attempt_row, uint64_t if_failed) {
  gw_row *row = gw_db_row(store, "SELECT steps, status = 'failed' FROM attempt WHERE id = ?",
                          gw_sql_int(attempt_row));
  uint64_t steps = gw_row_count(row, 0), kept = gw_row_int(row, 1) ? if_failed : 1;
  gw_trace_cut(store, attempt_row, steps > kept ? steps - kept : 0, INT64_MAX);
  /* Without the data calls, a fresh start among those steps is nothing to replay from. */
  gw_db_run(store, "UPDATE step SET reset = ?2 WHERE attempt = ?1 AND reset > ?2",
            gw_sql_int(attempt_row), gw_sql_int(GW_STEP_RESTARTED));
}

/* What is left of the history then counts among the results. */
static void drop_history(gw_store *store, int64_t attempt_row) {
  gw_sql_value attempt = gw_sql_int(attempt_row);
  weights *total = total_of(store);
  total->history -=
      gw_row_count(gw_db_row(store, "SELECT history FROM retained WHERE attempt = ?", attempt), 0);
  keep_last_steps(store, attempt_row, GW_TRAIL_STEPS);
  gw_db_run(store,
            "UPDATE step SET data = substr(data, 1, ?2) WHERE attempt = ?1 AND length(data) > ?2",
            attempt, gw_sql_int(GW_TRAIL_DATA));
  uint64_t left = weigh_history(store, attempt_row) * GW_TEXT_PER_KEPT_STEP;
  total->results += left;
  gw_db_run(store, "UPDATE retained SET history = 0, results = results + ? WHERE attempt = ?",
            gw_sql_count(left), attempt);
}

/* A case that is no shorter than the attempt, and has no arguments that might be simpler, is only
 * its history in another form. */
static void keep_only_shrunk_cases(gw_store *store, int64_t attempt_row) {
  gw_db_run(
      store,
      "DELETE FROM failure_case WHERE attempt = ?1 AND "
      "steps = (SELECT steps FROM attempt WHERE id = ?1) AND NOT instr(json, '\"arguments\":')",
      gw_sql_int(attempt_row));
  gw_db_run(store,
            "UPDATE shrink SET state = x'' WHERE (execution, attempt) = "
            "(SELECT execution, number FROM attempt WHERE id = ?)",
            gw_sql_int(attempt_row));
}

static void keep_only_failure(gw_store *store, int64_t attempt_row) {
  keep_only_shrunk_cases(store, attempt_row);
  keep_last_steps(store, attempt_row, 1);
  gw_delete_walk_parts(store, attempt_row);
  gw_db_run(store, "DELETE FROM item_visit WHERE attempt = ?", gw_sql_int(attempt_row));
  gw_db_run(store,
            "DELETE FROM visit WHERE attempt = ?1 AND "
            "last_step IS NOT (SELECT steps FROM attempt WHERE id = ?1)",
            gw_sql_int(attempt_row));
}

static void delete_if_empty(gw_store *store, int64_t execution_row, int64_t snapshot_row) {
  if (gw_db_row(store, "SELECT 1 FROM attempt WHERE execution = ?", gw_sql_int(execution_row)))
    return;
  gw_delete_execution(store, execution_row);
  gw_db_run(store,
            "DELETE FROM snapshot WHERE id = ?1 AND "
            "NOT EXISTS (SELECT 1 FROM execution WHERE snapshot = ?1)",
            gw_sql_int(snapshot_row));
}

static void drop_results(gw_store *store, int64_t attempt_row) {
  gw_retention_remove(store, attempt_row);
  gw_row *row =
      gw_db_row(store,
                "SELECT x.id, x.snapshot, (a.status = 'failed' OR a.violated) "
                "AND (x.rerun_of IS NULL OR x.stumbled), "
                "a.number = (SELECT max(number) FROM attempt WHERE execution = x.id) "
                "FROM attempt a CROSS JOIN execution x ON x.id = a.execution WHERE a.id = ?",
                gw_sql_int(attempt_row));
  int64_t execution_row = gw_row_int(row, 0), snapshot_row = gw_row_int(row, 1);
  bool is_failure = gw_row_int(row, 2), is_latest = gw_row_int(row, 3);
  if (is_latest) {
    gw_items_delete(store, execution_row);
    gw_attempt_end(store, execution_row);
    gw_db_run(store, "UPDATE execution SET closed_at = coalesce(closed_at, ?) WHERE id = ?",
              gw_sql_int(gw_db_now(store)), gw_sql_int(execution_row));
  }
  if (is_failure) {
    keep_only_failure(store, attempt_row);
    return;
  }
  gw_delete_attempt(store, attempt_row);
  delete_if_empty(store, execution_row, snapshot_row);
}

#define OLDEST(where) "SELECT attempt FROM retained WHERE " where " ORDER BY id LIMIT 1"

/* Each `give_way` lowers `*total`. */
static void enforce(gw_store *store, const uint64_t *total, uint64_t room, const char *find_oldest,
                    void (*give_way)(gw_store *store, int64_t attempt_row)) {
  for (gw_row *row; *total > room && (row = gw_db_row(store, find_oldest));)
    give_way(store, gw_row_int(row, 0));
}

void gw_retention_add(gw_store *store, int64_t attempt_row, bool resumable) {
  if (!gw_db_in_memory(store)) return;
  if (resumable) {
    gw_retention_remove(store, attempt_row);
    enqueue(store, attempt_row, (weights){.whole = 1});
  } else {
    gw_delete_walk_parts(store, attempt_row);
    weigh_and_enqueue(store, attempt_row);
  }
  const gw_store_options *settings = gw_store_settings(store);
  const weights *total = total_of(store);
  enforce(store, &total->whole, settings->max_executions, OLDEST("whole"), weigh_and_enqueue);
  enforce(store, &total->history, settings->kept_steps, OLDEST("history > 0"), drop_history);
  enforce(store, &total->results, (uint64_t)settings->kept_steps * RESULT_BYTES_PER_KEPT_STEP,
          OLDEST("NOT whole"), drop_results);
}
