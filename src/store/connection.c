/* Opening the database: whose file it is, its settings, its format, and what its errors mean. */
#include "store/connection.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include "graphwalker/clock.h"

enum {
  /* The header, from https://sqlite.org/fileformat.html. */
  HEADER_SIZE = 100,
  USER_VERSION_AT = 60,
  APPLICATION_ID_AT = 68,
  CHECKPOINT_WAIT_MS = 1000,
  LOCK_POLL_NS = 500000,
};

static const char *advice_for(int result) {
  switch (result & 0xff) {
    case SQLITE_BUSY:
    case SQLITE_PROTOCOL:
      return "another program has held its lock for too long; end that program's transaction and "
             "try again";
    case SQLITE_FULL:
      return "free some space and try again";
    case SQLITE_IOERR:
      return "check the disk and its free space, and try again";
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
    case SQLITE_PERM:
      return "check that it is a file, and that both it and its folder can be written";
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return "it is damaged; restore a copy, or save what is left with sqlite3's .recover";
    default:
      return "nothing was changed";
  }
}

const char *gw_db_name(const gw_store *store) {
  return gw_db_in_memory(store) ? "in memory" : store->options.path;
}

bool gw_db_explain(const gw_store *store, int result, gw_error *err) {
  if (result == SQLITE_NOMEM) gw_out_of_memory();
  bool has_detail = sqlite3_errcode(store->db) == result;
  return gw_fail(err, GW_STORAGE_ERROR, "database %s: %s: %s", gw_db_name(store),
                 has_detail ? sqlite3_errmsg(store->db) : sqlite3_errstr(result),
                 advice_for(result));
}

static bool check(const gw_store *store, int result, gw_error *err) {
  return result == SQLITE_OK || gw_db_explain(store, result, err);
}

static bool execute(gw_store *store, const char *sql, gw_error *err) {
  return check(store, sqlite3_exec(store->db, sql, NULL, NULL, NULL), err);
}

/* SQLite's own handler backs off to 100 ms, which lets busier servers starve this one. */
static int wait_for_lock(void *context, int tries) {
  gw_store *store = context;
  int64_t now = gw_steady_ms();
  if (tries == 0) store->give_up_at = now + store->wait_ms;
  if (now >= store->give_up_at) return 0;
  nanosleep(&(struct timespec){.tv_nsec = LOCK_POLL_NS}, NULL);
  return 1;
}

/* For what may fail with SQLITE_BUSY without ever calling the handler. */
static int insist(gw_store *store, int64_t wait_ms, int (*action)(sqlite3 *db)) {
  sqlite3_busy_handler(store->db, NULL, NULL);
  store->wait_ms = wait_ms;
  int result = action(store->db);
  for (int tries = 0; result == SQLITE_BUSY && wait_for_lock(store, tries); tries++)
    result = action(store->db);
  store->wait_ms = store->options.lock_wait_ms;
  sqlite3_busy_handler(store->db, wait_for_lock, store);
  return result;
}

static int use_log(sqlite3 *db) {
  return sqlite3_exec(db, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
}

static int move_log(sqlite3 *db) {
  return sqlite3_wal_checkpoint_v2(db, NULL, SQLITE_CHECKPOINT_FULL, NULL, NULL);
}

/* The work is safe in the log either way, so a long query elsewhere is not waited out. */
void gw_db_checkpoint(gw_store *store) { insist(store, CHECKPOINT_WAIT_MS, move_log); }

/* SQLite would make the file readable by everyone, and test data may hold passwords. */
static bool find_file(const gw_store_options *options, gw_error *err) {
  if (access(options->path, F_OK) == 0) return true;
  bool may_create = !options->must_exist && !options->read_only;
  int file = may_create ? open(options->path, O_WRONLY | O_CREAT, 0600) : -1;
  if (file < 0)
    return gw_fail(err, GW_STORAGE_ERROR, "cannot %s database %s: %s; check the path",
                   may_create ? "create" : "open", options->path, strerror(errno));
  close(file);
  return true;
}

/* To read a file in WAL mode SQLite makes two more beside it. Where it could not make or remove
 * them, and there is no log, no server has the file open and it can be read as it stands. */
static bool is_frozen(gw_store *store) {
  const char *path = store->options.path;
  return store->options.read_only && access(gw_format(&store->arena, "%s-wal", path), F_OK) != 0 &&
         (access(path, W_OK) != 0 || access(dirname(gw_copy_text(&store->arena, path)), W_OK) != 0);
}

/* Escaped whole and with a folder in front, so that no name is special to SQLite. */
static const char *uri_of_file(gw_store *store) {
  gw_text uri = {.arena = &store->arena};
  gw_text_add(&uri, *store->options.path == '/' ? "file:" : "file:./");
  for (const char *c = store->options.path; *c; c++)
    gw_text_add_format(&uri, "%%%02x", (unsigned char)*c);
  if (is_frozen(store)) gw_text_add(&uri, "?immutable=1");
  return uri.bytes;
}

static bool open_database(gw_store *store, const char *uri, gw_error *err) {
  sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); /* Saves a lock for each allocation. */
  int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
  if (!check(store, sqlite3_open_v2(uri, &store->db, flags, NULL), err)) return false;
  sqlite3_busy_handler(store->db, wait_for_lock, store);
  return true;
}

static int64_t big_endian(const unsigned char *bytes) {
  return (int64_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

/* Reads the header itself: even a query may roll back a journal or checkpoint a log. */
static bool check_owner(gw_store *store, gw_error *err) {
  sqlite3_file *file = NULL;
  sqlite3_int64 size = 0;
  unsigned char header[HEADER_SIZE] = {0};
  sqlite3_file_control(store->db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
  if (!check(store, file->pMethods->xFileSize(file, &size), err)) return false;
  if (size == 0 && !store->options.read_only && !store->options.must_exist) return true;
  if (size >= HEADER_SIZE &&
      !check(store, file->pMethods->xRead(file, header, HEADER_SIZE, 0), err))
    return false;
  if (big_endian(header + APPLICATION_ID_AT) != GW_APPLICATION_ID)
    return gw_fail(err, GW_STORAGE_ERROR,
                   "%s is not a graphwalker-mcp database, and was left as it is; name another file",
                   gw_db_name(store));
  return gw_db_check_format(store, big_endian(header + USER_VERSION_AT), err);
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

static bool bring_up_to_date(gw_store *store, gw_error *err) {
  int64_t format = 0;
  if (!gw_db_read_format(store, &format, err)) return false;
  if (format == GW_FORMAT) return true;
  return (!store->options.read_only || go_on_with_copy(store, err)) && gw_db_migrate(store, err);
}

static bool connect_to_file(gw_store *store, gw_error *err) {
  if (!find_file(&store->options, err) || !open_database(store, uri_of_file(store), err) ||
      !check_owner(store, err))
    return false;
  if (store->options.read_only)
    return bring_up_to_date(store, err) && execute(store, "PRAGMA query_only = ON", err);
  if (sqlite3_db_readonly(store->db, "main")) return gw_db_explain(store, SQLITE_READONLY, err);
  /* The tables come before the log, so that the marks are in the file itself from the start. */
  return execute(store, "PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST", err) &&
         bring_up_to_date(store, err) &&
         check(store, insist(store, store->options.lock_wait_ms, use_log), err);
}

static bool connect_to_memory(gw_store *store, gw_error *err) {
  return open_database(store, ":memory:", err) &&
         execute(store, "PRAGMA temp_store = MEMORY; PRAGMA secure_delete = OFF", err) &&
         bring_up_to_date(store, err);
}

bool gw_db_connect(gw_store *store, gw_error *err) {
  if (gw_db_in_memory(store) ? connect_to_memory(store, err) : connect_to_file(store, err))
    return true;
  gw_db_finalize_statements(store);
  sqlite3_close(store->db);
  store->db = NULL;
  return false;
}

void gw_db_disconnect(gw_store *store) {
  gw_db_finalize_statements(store);
  /* Closing does this only for the last process that has the file open. */
  if (store->db && !store->options.read_only) gw_db_checkpoint(store);
  sqlite3_close(store->db);
}
