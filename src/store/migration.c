/* Bringing a database to the current format, in one transaction. sql/format-N/ leads from format
 * N - 1 to N. What SQL cannot do, such as reading a packed value, is a step in C. A new database
 * takes the same way from format 0, so that it cannot differ from an upgraded one. */
#include <string.h>
#include <unistd.h>

#include "store/connection.h"
#include "store/drafts/evidence.h"
#include "store/runs/upgrade.h"
#include "store/shrinks/upgrade.h"

/* A step runs just after its SQL file, and so sees the tables as that file left them. It uses
 * database.h, and stops the migration with gw_db_damaged. A new database has no rows to convert,
 * and skips them all. */
static const struct {
  const char *after;
  void (*convert)(gw_store *store);
} steps_in_c[] = {{"format-2/runs-rows.sql", gw_runs_upgrade_from_format_1},
                  {"format-2/drafts.sql", gw_drafts_gather_evidence},
                  {"format-2/shrinks.sql", gw_shrinks_upgrade},
                  {0}};

static void run_folder(gw_store *store, const char *folder, bool has_rows) {
  for (const gw_sql_file *file = gw_sql_files; file->name; file++) {
    if (strncmp(file->name, folder, strlen(folder)) != 0) continue;
    gw_db_run_script(store, file->text);
    for (size_t i = 0; has_rows && steps_in_c[i].after; i++)
      if (strcmp(steps_in_c[i].after, file->name) == 0) steps_in_c[i].convert(store);
  }
}

/* The public views would stand in the way of changes to the tables that they read. */
static void drop_public_views(gw_store *store) {
  gw_db_run_script(store,
                   "DROP VIEW runs; DROP VIEW steps; DROP VIEW data_calls; "
                   "DROP VIEW element_coverage; DROP VIEW requirement_coverage; "
                   "DROP VIEW model_coverage; DROP VIEW draft_revisions");
}

bool gw_db_read_format(gw_store *store, int64_t *format, gw_error *err) {
  if (!gw_db_begin(store, GW_READ, err)) return false;
  *format = gw_row_int(gw_db_row(store, "PRAGMA user_version"), 0);
  gw_db_reset_statements(store);
  return gw_store_end(store, gw_file_check_format(store, *format, err), err);
}

static bool upgrade(gw_store *store, gw_error *err) {
  int64_t found = 0;
  if (!gw_db_read_format(store, &found, err)) return false;
  /* Another server may have done it while this one waited for the lock. */
  if (found == GW_FORMAT) return true;
  if (found) drop_public_views(store);
  for (int format = (int)found + 1; format <= GW_FORMAT; format++)
    run_folder(store, gw_format(&store->arena, "format-%d/", format), found != 0);
  if (gw_db_in_memory(store)) return true;
  /* SQLite discards the log of a deleted file of this name, but not the index, which a server of
   * that file may still hold. Under this lock, none can be the new file's. */
  if (!found && !store->options.read_only) unlink(store->files[GW_INDEX_FILE].path);
  run_folder(store, "views/", false);
  gw_db_run_script(store,
                   gw_format(&store->arena, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                             GW_APPLICATION_ID, GW_FORMAT));
  return true;
}

bool gw_db_migrate(gw_store *store, gw_error *err) {
  return gw_db_begin(store, GW_WRITE, err) && gw_store_end(store, upgrade(store, err), err);
}
