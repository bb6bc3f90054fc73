/* All executions at once: listing them and deleting them. */
#include "store/runs/items.h"

#define LATEST_ATTEMPT                                                                     \
  "attempt a ON a.execution = x.id AND a.number = (SELECT max(number) FROM attempt WHERE " \
  "execution = x.id)"
#define PASSES_FILTER "(?1 IS NULL OR draft_id = ?1) AND (?2 OR closed_at IS NULL)"

gw_run_summaries gw_runs_list(gw_store *store, gw_run_filter filter, gw_arena *arena,
                              uint64_t *total) {
  gw_sql_value draft = gw_sql_text(filter.draft_id), closed = gw_sql_int(filter.include_closed);
  *total = gw_row_count(
      gw_db_row(store, "SELECT count(*) FROM execution WHERE " PASSES_FILTER, draft, closed), 0);
  gw_row *row = gw_db_select(
      store,
      "SELECT name, hash, draft_id, generator, status, "
      GW_ISO_TIME("started_at") ", "
      GW_ISO_TIME("updated_at") ", "
      "revision, seed, number, steps, closed_at IS NOT NULL, label "
      "FROM execution x CROSS JOIN snapshot s ON s.id = x.snapshot CROSS JOIN " LATEST_ATTEMPT
      " WHERE " PASSES_FILTER " ORDER BY x.id DESC LIMIT ?3 OFFSET ?4",
      draft, closed, gw_sql_int(filter.limit), gw_sql_int(filter.offset));
  gw_run_summaries summaries = {0};
  while (gw_db_next(store, row)) {
    GW_PUSH(arena, &summaries,
            (gw_run_summary){.id = gw_row_copy_text(row, 0, arena),
                             .snapshot_id = gw_row_copy_text(row, 1, arena),
                             .draft_id = gw_row_copy_text(row, 2, arena),
                             .generator = gw_row_copy_text(row, 3, arena),
                             .label = gw_row_copy_text(row, 12, arena),
                             .status = gw_row_copy_text(row, 4, arena),
                             .started_at = gw_row_copy_text(row, 5, arena),
                             .updated_at = gw_row_copy_text(row, 6, arena),
                             .revision = gw_row_count(row, 7),
                             .seed = gw_row_seed(row, 8),
                             .attempt = gw_row_count(row, 9),
                             .steps = gw_row_count(row, 10),
                             .closed = gw_row_int(row, 11)});
  }
  return summaries;
}

int64_t gw_attempt_end(gw_store *store, int64_t execution_row) {
  int64_t attempt_row =
      gw_row_int(gw_db_row(store, "SELECT id FROM attempt WHERE execution = ? ORDER BY number DESC",
                           gw_sql_int(execution_row)),
                 0);
  gw_db_run(store,
            "UPDATE attempt SET version = version + 1, "
            "status = iif(status = 'running', 'abandoned', status) WHERE id = ?",
            gw_sql_int(attempt_row));
  return attempt_row;
}

void gw_delete_walk_parts(gw_store *store, int64_t attempt_row) {
  gw_db_run(store, "DELETE FROM walk_part WHERE id >= ?1 * ?2 AND id < (?1 + 1) * ?2",
            gw_sql_int(attempt_row), gw_sql_int(GW_PARTS_PER_ATTEMPT));
}

uint64_t gw_delete_attempt(gw_store *store, int64_t attempt_row) {
  gw_sql_value attempt = gw_sql_int(attempt_row);
  gw_db_run(store, "DELETE FROM attempt WHERE id = ?", attempt);
  gw_db_run(store, "DELETE FROM avoided WHERE attempt = ?", attempt);
  gw_db_run(store, "DELETE FROM visit WHERE attempt = ?", attempt);
  gw_db_run(store, "DELETE FROM item_visit WHERE attempt = ?", attempt);
  gw_db_run(store, "DELETE FROM data_call WHERE attempt = ?", attempt);
  gw_delete_walk_parts(store, attempt_row);
  return (uint64_t)gw_db_run(store, "DELETE FROM step WHERE attempt = ?", attempt);
}

uint64_t gw_delete_execution(gw_store *store, int64_t execution_row) {
  gw_sql_value execution = gw_sql_int(execution_row);
  gw_db_run(store, "DELETE FROM execution WHERE id = ?", execution);
  gw_items_delete(store, execution_row);
  gw_db_run(store, "DELETE FROM suite_path WHERE execution = ?", execution);
  uint64_t steps = 0;
  gw_row *row = gw_db_select(store, "SELECT id FROM attempt WHERE execution = ?", execution);
  while (gw_db_next(store, row)) steps += gw_delete_attempt(store, gw_row_int(row, 0));
  return steps;
}

gw_pruned gw_runs_prune(gw_store *store, int64_t before_ms, bool include_open) {
  gw_pruned pruned = {0};
  gw_row *row =
      gw_db_select(store,
                   "SELECT x.id, closed_at IS NULL FROM execution x CROSS JOIN " LATEST_ATTEMPT
                   " WHERE max(updated_at, coalesce(closed_at, 0)) < ?",
                   gw_sql_int(before_ms));
  while (gw_db_next(store, row)) {
    if (gw_row_int(row, 1) && !include_open) {
      pruned.left_open++;
      continue;
    }
    pruned.executions++;
    pruned.steps += gw_delete_execution(store, gw_row_int(row, 0));
  }
  pruned.snapshots = gw_snapshots_delete_unused(store);
  return pruned;
}
