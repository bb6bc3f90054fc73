/* A file's write-ahead log. A commit goes into the log, and a checkpoint moves the log into the
 * file. Ours all hold the write lock and move all of it or nothing, for two reasons. SQLite up to
 * 3.51.2 can lose a commit that another connection makes during a checkpoint. And a checkpoint that
 * stops at a reader's place leaves a file that is not sound without its log. */
#include <string.h>

#include "graphwalker/clock.h"
#include "store/connection.h"

enum {
  FULL_LOG_PAGES = 1000, /* As for SQLite's own checkpoints: 4 MB. */
  /* Writing over the log is quicker than growing it, so only one that has outgrown this is cut. */
  KEPT_LOG_PAGES = 2 * FULL_LOG_PAGES,
  /* The work is safe in the log either way, so a long query elsewhere is not waited out, and one
   * that has outlasted the first wait gets only what another server's call may need. */
  FIRST_WAIT_MS = 1000,
  LATER_WAIT_MS = 10,
  /* A try takes time in proportion to the log, so tries that fail get about a tenth of the time. */
  PAUSE_PER_TRY = 10,
};

/* Takes the place of SQLite's automatic checkpoints, which hold no write lock. */
static int note_commit(void *context, sqlite3 *db, const char *name, int pages) {
  (void)db, (void)name;
  gw_log *log = context;
  log->pages = pages;
  log->holds_our_work = true;
  log->settled = false;
  return SQLITE_OK;
}

static int switch_to_log(gw_store *store) {
  /* The query makes the log and its index, if this is their first user. */
  return sqlite3_exec(store->db, "PRAGMA journal_mode = WAL; PRAGMA user_version", NULL, NULL,
                      NULL);
}

void gw_log_take_over(gw_store *store) { sqlite3_wal_hook(store->db, note_commit, &store->log); }

bool gw_log_start(gw_store *store, gw_error *err) {
  if (!gw_db_check(store, gw_db_insist(store, store->options.lock_wait_ms, switch_to_log), err))
    return false;
  gw_file_note_inodes(store);
  store->log.started = true;
  return true;
}

/* Denied a lock, SQLite would go on without it. Interrupted, it stops before the first page. */
static int abandon_checkpoint(void *db, int tries) {
  (void)tries;
  sqlite3_interrupt(db);
  return 0;
}

static int try_checkpoint(gw_store *store) {
  bool cuts = store->log.pages > KEPT_LOG_PAGES || store->log.has_shared_base;
  int mode = cuts ? SQLITE_CHECKPOINT_TRUNCATE : SQLITE_CHECKPOINT_FULL;
  int pages = -1, moved = -1;
  sqlite3_busy_handler(store->db, abandon_checkpoint, store->db);
  int result = sqlite3_wal_checkpoint_v2(store->db, NULL, mode, &pages, &moved);
  if (result == SQLITE_BUSY && pages >= 0 && moved == pages) return SQLITE_OK;
  return result == SQLITE_INTERRUPT ? SQLITE_BUSY : result;
}

static int checkpoint(gw_store *store, int64_t wait_ms) {
  gw_log *log = &store->log;
  int64_t began = gw_steady_ms();
  int result = gw_db_insist(store, wait_ms, try_checkpoint);
  int64_t ended = gw_steady_ms();
  log->held_up = result != SQLITE_OK;
  if (!log->held_up) {
    log->holds_our_work = log->outwaited = false;
    log->pages = 0;
    log->seen = gw_stamp_in_file(gw_file_handle(store), log->stamp_page);
    log->continues_seen = log->ends_with_last_stamp = false;
  } else if (wait_ms) {
    log->outwaited = true;
  } else {
    log->next_try_at = ended + PAUSE_PER_TRY * (ended - began);
  }
  return result;
}

static gw_file_page find_stamp_page(gw_store *store) {
  gw_row *row = gw_db_row(
      store, "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?",
      gw_sql_text("log_stamp"));
  return (gw_file_page){(uint32_t)gw_row_int(row, 0), (uint32_t)gw_row_int(row, 1)};
}

static void refuse_overwritten_file(gw_store *store) {
  /* Closing would move the log into it. */
  sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
  store->failed = true;
  gw_fail(&store->failure, GW_STORAGE_ERROR,
          "database %s: the file was overwritten while in use, so nothing more can be saved; stop "
          "this program and start it again",
          gw_db_name(store));
}

/* Whether the file has the latest stamp, so that the log has none yet. Fails the transaction if
 * the file has gone back to an earlier stamp or has a foreign one, as after `cp` over it. */
static bool file_has_caught_up(gw_store *store) {
  gw_log *log = &store->log;
  sqlite3_file *file = gw_file_handle(store);
  if (log->continues_seen && gw_stamp_is(gw_stamp_in_file(file, log->stamp_page), log->seen.digits))
    return false;
  gw_file_page page = find_stamp_page(store);
  gw_stamp stamp = gw_stamp_in_file(file, page);
  gw_row *row = gw_db_row(store, "SELECT previous, latest FROM log_stamp");
  if (store->failed) return false;
  bool went_back =
      page.number == log->stamp_page.number && memcmp(&stamp, &log->seen, sizeof stamp) < 0;
  bool caught_up = gw_stamp_is(stamp, gw_row_text(row, 1));
  if (went_back || (!caught_up && !gw_stamp_is(stamp, gw_row_text(row, 0)) &&
                    gw_stamp_trace_log(file, store->files[GW_LOG_FILE].path) != GW_LOG_CONTINUES)) {
    refuse_overwritten_file(store);
    return false;
  }
  log->stamp_page = page;
  log->seen = stamp;
  log->continues_seen = !caught_up;
  return caught_up;
}

static void check_in_place(gw_store *store, int which) {
  if (!store->failed) store->failed = !gw_file_check_in_place(store, which, &store->failure);
}

static bool has_changed(const gw_store *store) {
  return sqlite3_total_changes64(store->db) != store->changes_before;
}

void gw_log_before_commit(gw_store *store) {
  gw_log *log = &store->log;
  bool changed = has_changed(store);
  if (!log->started || (!changed && !store->checkpoint)) return;
  check_in_place(store, GW_MAIN_FILE);
  bool caught_up = !store->failed && file_has_caught_up(store);
  check_in_place(store, GW_LOG_FILE);
  check_in_place(store, GW_INDEX_FILE);
  /* A checkpoint that had no last stamp, such as another program's, left the file with a stamp that
   * a .backup may share. A log that builds on that is moved and emptied at once. */
  log->has_shared_base = caught_up && !gw_stamp_is_last(log->seen);
  log->due = changed && !log->held_up && (log->pages >= FULL_LOG_PAGES || log->has_shared_base);
  bool is_last = store->checkpoint || log->due;
  bool has_work = changed || log->holds_our_work; /* VACUUM counts no changes. */
  if (caught_up ? has_work : is_last || log->ends_with_last_stamp) {
    gw_db_run(store,
              "UPDATE log_stamp SET previous = latest, "
              "latest = printf('%010d%.15s%s', substr(latest, 1, 10) + 1, hex(randomblob(8)), ?)",
              gw_sql_text(is_last ? "." : "+"));
    log->ends_with_last_stamp = is_last;
  }
  gw_db_reset_statements(store);
}

void gw_log_warn(gw_store *store, int result) {
  if (!store->log.holds_our_work) return;
  store->warned = true;
  gw_fail(
      &store->warning, GW_STORAGE_ERROR,
      "the latest work is saved in %s, but is not yet in %s itself (%s); copy both files, or "
      "use sqlite3's .backup",
      store->files[GW_LOG_FILE].path, gw_db_name(store),
      result == SQLITE_BUSY ? "another program has a transaction open" : sqlite3_errstr(result));
}

void gw_log_after_commit(gw_store *store) {
  gw_log *log = &store->log;
  if (store->checkpoint) {
    int result = checkpoint(store, gw_log_wait_ms(store));
    if (result != SQLITE_OK) gw_log_warn(store, result);
  } else if (log->due ||
             (log->held_up && has_changed(store) && gw_steady_ms() >= log->next_try_at)) {
    checkpoint(store, 0);
  }
  log->due = false;
}

int64_t gw_log_wait_ms(const gw_store *store) {
  return store->log.outwaited ? LATER_WAIT_MS : FIRST_WAIT_MS;
}
