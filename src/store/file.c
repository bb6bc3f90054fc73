/* The database's files as the system sees them: where they are, whose they are, and whether they
 * are still the ones that were opened. */
#define _GNU_SOURCE /* NOLINT: the C library's own name, for statx. */
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/connection.h"

/* The header, from https://sqlite.org/fileformat.html. */
enum { HEADER_SIZE = 100, USER_VERSION_AT = 60, APPLICATION_ID_AT = 68 };

static uint64_t inode_of(const char *path) {
  struct stat facts;
  return stat(path, &facts) == 0 ? (uint64_t)facts.st_ino : 0;
}

void gw_file_note_inodes(gw_store *store) {
  for (int i = 0; i < GW_FILE_COUNT; i++) store->files[i].inode = inode_of(store->files[i].path);
}

static bool is_as_noted(const gw_store *store, int which) {
  const gw_db_file *file = &store->files[which];
#ifdef STATX_INO
  /* Once asked for a file's times, Linux records the next write's exactly. For the log, that makes
   * each commit a fifth slower. */
  struct statx facts;
  if (statx(AT_FDCWD, file->path, 0, STATX_INO, &facts) == 0) return facts.stx_ino == file->inode;
#endif
  return inode_of(file->path) == file->inode;
}

bool gw_file_find(gw_store *store, gw_error *err) {
  const gw_store_options *options = &store->options;
  bool creates = !options->must_exist && !options->read_only && access(options->path, F_OK) != 0;
  /* SQLite would make the file readable by everyone, and test data may hold passwords. */
  int made = creates ? open(options->path, O_WRONLY | O_CREAT, 0600) : -1;
  if (made >= 0) close(made);
  /* The log lies beside the file itself, not beside a link to it. */
  char *real = creates && made < 0 ? NULL : realpath(options->path, NULL);
  if (!real)
    return gw_fail(err, GW_STORAGE_ERROR, "cannot %s database %s: %s; check the path",
                   creates ? "create" : "open", options->path, strerror(errno));
  static const char *const endings[GW_FILE_COUNT] = {"", "-wal", "-shm"};
  for (int i = 0; i < GW_FILE_COUNT; i++)
    store->files[i].path = gw_format(&store->arena, "%s%s", real, endings[i]);
  free(real);
  gw_file_note_inodes(store);
  return true;
}

bool gw_file_is_writable(gw_store *store) {
  const char *path = store->files[GW_MAIN_FILE].path;
  return access(path, W_OK) == 0 && access(dirname(gw_copy_text(&store->arena, path)), W_OK) == 0;
}

sqlite3_file *gw_file_handle(const gw_store *store) {
  sqlite3_file *file = NULL;
  sqlite3_file_control(store->db, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
  return file;
}

bool gw_file_check_format(const gw_store *store, int64_t format, gw_error *err) {
  return format <= GW_FORMAT ||
         gw_fail(err, GW_STORAGE_ERROR,
                 "database %s has format %lld, and this version reads up to format %d; use a newer "
                 "graphwalker-mcp",
                 gw_db_name(store), (long long)format, GW_FORMAT);
}

/* Reads the bytes itself: even a query may roll back a journal or checkpoint a log. */
bool gw_file_check_owner(gw_store *store, gw_error *err) {
  sqlite3_file *file = gw_file_handle(store);
  sqlite3_int64 size = 0;
  unsigned char header[HEADER_SIZE] = {0};
  if (!gw_db_check(store, file->pMethods->xFileSize(file, &size), err)) return false;
  if (size == 0 && !store->options.read_only && !store->options.must_exist) return true;
  if (size >= HEADER_SIZE &&
      !gw_db_check(store, file->pMethods->xRead(file, header, HEADER_SIZE, 0), err))
    return false;
  if (gw_big_endian(header + APPLICATION_ID_AT) != GW_APPLICATION_ID)
    return gw_fail(err, GW_STORAGE_ERROR,
                   "%s is not a graphwalker-mcp database, and was left as it is; name another file",
                   gw_db_name(store));
  if (!gw_file_check_format(store, gw_big_endian(header + USER_VERSION_AT), err)) return false;
  const char *log = store->files[GW_LOG_FILE].path;
  return gw_stamp_trace_log(file, log) != GW_LOG_FOREIGN ||
         gw_fail(err, GW_STORAGE_ERROR,
                 "database %s was left as it is, because the log %s belongs to another copy of it "
                 "and would damage this one; put that copy back, or stop its servers and delete "
                 "the -wal and -shm files",
                 gw_db_name(store), log);
}

bool gw_file_check_in_place(const gw_store *store, int which, gw_error *err) {
  return is_as_noted(store, which) ||
         gw_fail(err, GW_STORAGE_ERROR,
                 "database %s: %s was deleted, moved or replaced while in use, so nothing more can "
                 "be saved; put it back, or stop this program and start it again",
                 gw_db_name(store), which == GW_MAIN_FILE ? "the file" : store->files[which].path);
}

bool gw_file_neighbours_changed(const gw_store *store) {
  return !is_as_noted(store, GW_LOG_FILE) || !is_as_noted(store, GW_INDEX_FILE);
}

static int64_t time_of_last_write(const gw_store *store) {
  struct stat facts;
  if (stat(store->files[GW_MAIN_FILE].path, &facts) != 0) return 0;
#ifdef __APPLE__
  return facts.st_mtime * INT64_C(1000000000) + facts.st_mtimensec;
#else
  return facts.st_mtime * INT64_C(1000000000) + facts.st_mtim.tv_nsec;
#endif
}

void gw_file_do_without_locks(gw_store *store) {
  store->unlocked = true;
  store->written_at = time_of_last_write(store);
}

bool gw_file_was_opened_meanwhile(const gw_store *store) {
  return gw_file_neighbours_changed(store) || time_of_last_write(store) != store->written_at;
}
