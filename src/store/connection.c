/* Opening the database: in memory, to write a file, or to read one and leave it as it is. */
#include "store/connection.h"

/* Each try but the last was spoilt by a server that started or stopped within a millisecond. */
enum { READ_TRIES = 5 };

static bool execute(gw_store *store, const char *sql, gw_error *err) {
  return gw_db_check(store, sqlite3_exec(store->db, sql, NULL, NULL, NULL), err);
}

static bool open_database(gw_store *store, const char *uri, gw_error *err) {
  sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); /* Saves a lock for each allocation. */
  int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
  if (!gw_db_check(store, sqlite3_open_v2(uri, &store->db, flags, NULL), err)) return false;
  sqlite3_busy_handler(store->db, gw_db_wait_for_lock, store);
  gw_db_join_task(store);
  return true;
}

/* The path is escaped whole, so that no name is special to SQLite. */
static bool open_file(gw_store *store, const char *parameters, gw_error *err) {
  gw_text uri = {.arena = &store->arena};
  gw_text_add(&uri, "file:");
  for (const char *c = store->files[GW_MAIN_FILE].path; *c; c++)
    gw_text_add_format(&uri, "%%%02x", (unsigned char)*c);
  gw_text_add(&uri, parameters);
  return open_database(store, uri.bytes, err) && gw_file_check_owner(store, err);
}

static bool open_to_write(gw_store *store, gw_error *err) {
  if (!gw_file_find(store, err) || !open_file(store, "", err)) return false;
  if (sqlite3_db_readonly(store->db, "main")) return gw_db_explain(store, SQLITE_READONLY, err);
  gw_log_take_over(store);
  int64_t format = 0;
  /* Without fullfsync, macOS leaves the data in the drive's cache. The tables come before the log,
   * so that the marks of whose file it is are in the file itself from the start. */
  return execute(store,
                 "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = FAST",
                 err) &&
         gw_db_read_format(store, &format, err) &&
         (format == GW_FORMAT || gw_db_migrate(store, err)) && gw_log_start(store, err);
}

/* A server has both a log and its index. Without one of them there is no server to lock out, and
 * a reader that cannot make them, or could not remove them again, does without. */
static bool open_without_changing(gw_store *store, gw_error *err) {
  bool has_log = store->files[GW_LOG_FILE].inode, has_index = store->files[GW_INDEX_FILE].inode;
  if (has_log && has_index) return open_file(store, "?mode=ro&readonly_shm=1", err);
  if (!has_log && gw_file_is_writable(store)) return open_file(store, "", err);
  if (!open_file(store, has_log ? "?mode=ro&vfs=unix-none" : "?mode=ro&immutable=1", err))
    return false;
  gw_file_do_without_locks(store);
  sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
  return execute(store, "PRAGMA locking_mode = EXCLUSIVE", err); /* The index is then in memory. */
}

/* A reader may not change the file, so it upgrades a copy, which SQLite keeps private and deletes.
 */
static bool go_on_with_copy(gw_store *store, gw_error *err) {
  sqlite3 *file = store->db;
  gw_db_finalize_statements(store);
  bool copied = open_database(store, "", err);
  sqlite3_backup *backup = copied ? sqlite3_backup_init(store->db, "main", file, "main") : NULL;
  int result = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(store->db);
  sqlite3_backup_finish(backup);
  sqlite3_close(file);
  return copied && (result == SQLITE_DONE || gw_db_explain(store, result, err));
}

static bool open_to_read(gw_store *store, gw_error *err) {
  int64_t format = 0;
  for (int tries = 1;; tries++) {
    if (!gw_file_find(store, err)) return false;
    if (open_without_changing(store, err) && gw_db_read_format(store, &format, err)) break;
    if (tries == READ_TRIES || !gw_file_neighbours_changed(store)) return false;
    gw_db_disconnect(store);
  }
  return (format == GW_FORMAT || (go_on_with_copy(store, err) && gw_db_migrate(store, err))) &&
         execute(store, "PRAGMA query_only = ON", err);
}

static bool open_in_memory(gw_store *store, gw_error *err) {
  return open_database(store, ":memory:", err) &&
         execute(store, "PRAGMA temp_store = MEMORY; PRAGMA secure_delete = OFF", err) &&
         gw_db_migrate(store, err);
}

bool gw_db_connect(gw_store *store, gw_error *err) {
  bool opened = gw_db_in_memory(store)     ? open_in_memory(store, err)
                : store->options.read_only ? open_to_read(store, err)
                                           : open_to_write(store, err);
  if (!opened) gw_db_disconnect(store);
  store->connected = opened;
  return opened;
}

void gw_db_disconnect(gw_store *store) {
  gw_db_finalize_statements(store);
  sqlite3_close(store->db);
  store->db = NULL;
  store->unlocked = false;
}
