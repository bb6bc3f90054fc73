/* What the upgrade from format 1 cannot do in SQL: finding the runs that had nothing to cover, and
 * the steps that a crash may have kept from their client. */
#include "store/runs/upgrade.h"

#include <sys/stat.h>

#include "store/runs/live.h"

static bool had_nothing_to_cover(gw_store *store, const char *execution_id) {
  gw_arena scratch = {0};
  gw_arena *before = gw_json_use(&scratch);
  gw_row *row = gw_db_row(store,
                          "SELECT " GW_OPTION_COLUMNS
                          ", hash FROM execution x "
                          "JOIN snapshot s ON s.id = x.snapshot WHERE name = ?",
                          gw_sql_text(execution_id));
  gw_error ignored; /* Damage fails the transaction by itself. */
  const gw_snapshot *snapshot =
      row ? gw_snapshot_load(store, gw_row_text(row, GW_OPTION_COLUMN_COUNT), &ignored) : NULL;
  gw_run_options options;
  bool read = snapshot &&
              gw_options_read(store, row, snapshot->graph->document, &scratch, &options, &ignored);
  gw_walk *walk = read ? gw_walk_new(snapshot->graph, &options.walk, &ignored) : NULL;
  bool nothing = walk && gw_walk_has_nothing_to_cover(walk);
  gw_walk_free(walk);
  gw_json_use(before);
  gw_arena_free(&scratch);
  return nothing;
}

/* Such a run ends at its first vertex, which is its first or second step. */
static void find_empty_runs(gw_store *store) {
  gw_row *row = gw_db_select(store,
                             "SELECT a.id, x.name FROM attempt a CROSS JOIN execution x "
                             "ON x.id = a.execution WHERE a.steps <= 2 AND NOT a.keeps_coverage "
                             "AND x.generator IS NOT 'path'");
  while (gw_db_next(store, row))
    if (had_nothing_to_cover(store, gw_row_text(row, 1)))
      gw_db_run(store, "UPDATE attempt SET shortfall = ? WHERE id = ?",
                gw_sql_text(GW_NOTHING_TO_COVER), gw_sql_int(gw_row_int(row, 0)));
}

/* The last server to end in good order takes the log away. */
static bool was_left_by_a_crash(gw_store *store) {
  gw_row *row =
      gw_db_row(store, "SELECT file || '-wal' FROM pragma_database_list WHERE file <> ''");
  struct stat log;
  return row && stat(gw_row_text(row, 0), &log) == 0 && log.st_size > 0;
}

void gw_runs_upgrade_from_format_1(gw_store *store) {
  if (was_left_by_a_crash(store)) gw_db_run(store, "UPDATE attempt SET handed_over = NULL");
  find_empty_runs(store);
}
