/* What SQLite's errors mean for a user, and the fix. */
#include "store/connection.h"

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
      return "it is damaged; save what is left with sqlite3's .recover, or stop its servers, "
             "delete "
             "its -wal and -shm files and restore a copy";
    default:
      return "nothing was changed";
  }
}

const char *gw_db_name(const gw_store *store) {
  return store->options.path ? store->options.path : "in memory";
}

bool gw_db_explain(const gw_store *store, int result, gw_error *err) {
  if (result == SQLITE_NOMEM) gw_out_of_memory();
  bool has_detail = sqlite3_errcode(store->db) == result;
  bool unreadable = store->options.read_only && result == SQLITE_CANTOPEN;
  return gw_fail(err, GW_STORAGE_ERROR, "database %s: %s: %s", gw_db_name(store),
                 has_detail ? sqlite3_errmsg(store->db) : sqlite3_errstr(result),
                 unreadable ? "check that it is a file, and that it and its -wal and -shm files "
                              "can be read"
                            : advice_for(result));
}

bool gw_db_check(const gw_store *store, int result, gw_error *err) {
  return result == SQLITE_OK || gw_db_explain(store, result, err);
}
