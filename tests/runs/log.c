/* The log beside a database file: when it is moved into the file, whose it is, and what happens
 * when either is taken away. These use the store alone, and a draft stands for any work. */
#include <libgen.h>
#include <pwd.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "graphwalker/random.h"
#include "runs/fixtures.h"
#include "store/database.h"

static const char *const endings[] = {"", "-wal", "-shm"};
static gw_error err;

static const char *beside(const char *path, const char *ending) {
  return gw_format(test_arena, "%s%s", path, ending);
}

static gw_store *try_to_open(const char *path, bool read_only) {
  gw_store_options options = gw_store_defaults();
  options.path = path;
  options.read_only = read_only;
  return gw_store_open(&options, &err);
}

static gw_store *open_store(const char *path) {
  gw_store *store = try_to_open(path, false);
  REQUIRE_THAT(store, "%s", err.message);
  return store;
}

typedef enum { INTO_LOG, INTO_FILE } destination;

static bool try_to_write(gw_store *store, destination where) {
  if (!gw_store_begin(store, GW_WRITE, &err)) return false;
  gw_db_run(store, "INSERT INTO draft (id, root) VALUES (hex(randomblob(16)), zeroblob(700))");
  if (where == INTO_FILE) gw_db_checkpoint_after(store);
  return gw_store_end(store, true, &err);
}

static void write_some(gw_store *store, int count, destination where) {
  for (int i = 0; i < count; i++) REQUIRE_THAT(try_to_write(store, where), "%s", err.message);
}

/* As `graphwalker report` would count them; -1 if it cannot. */
static int64_t writes_in(const char *path) {
  gw_store *store = try_to_open(path, true);
  int64_t count = -1;
  if (store && gw_store_begin(store, GW_READ, &err)) {
    count = gw_row_int(gw_db_row(store, "SELECT count(*) FROM draft"), 0);
    if (!gw_store_end(store, true, &err)) count = -1;
  }
  gw_store_close(store);
  return count;
}

static int64_t size_of(const char *path) {
  struct stat facts;
  return stat(path, &facts) == 0 ? facts.st_size : -1;
}

/* The bytes of the file, its log and its index, or which of them are absent. */
static uint64_t fingerprint(const char *path) {
  uint64_t sum = 0;
  for (size_t i = 0; i < GW_COUNT(endings); i++) {
    const char *name = beside(path, endings[i]);
    size_t size = 0;
    const char *bytes = size_of(name) > 0 ? test_read_file(name, &size) : "";
    for (size_t k = 0; k < size; k++) sum = sum * 31 + (unsigned char)bytes[k];
    sum = gw_mix(sum + (uint64_t)size_of(name));
  }
  return sum;
}

/* The files as a kill would leave them now. */
static const char *after_a_kill(const char *path) {
  copy_file(beside(path, "-wal"), "killed.db-wal");
  copy_file(beside(path, "-shm"), "killed.db-shm");
  return copy_file(path, "killed.db");
}

static sqlite3 *begin_elsewhere(const char *path, const char *sql) {
  sqlite3 *other = NULL;
  sqlite3_open(path, &other);
  REQUIRE(sqlite3_exec(other, sql, NULL, NULL, NULL) == SQLITE_OK);
  return other;
}

static sqlite3 *begin_reading(const char *path) {
  return begin_elsewhere(path, "BEGIN; SELECT count(*) FROM draft");
}

TEST(a_reader_that_keeps_work_out_of_the_file_is_named_and_leaves_it_sound) {
  const char *path = test_scratch_path("runs.db");
  gw_store *store = open_store(path);
  write_some(store, 1, INTO_FILE);
  CHECK(!gw_store_take_warning(store));
  write_some(store, 20, INTO_LOG);
  sqlite3 *reader = begin_reading(path);
  write_some(store, 20, INTO_FILE);
  const char *warning = gw_store_take_warning(store);
  CHECK(warning && strstr(warning, "runs.db-wal") && !gw_store_take_warning(store));
  CHECK_TEXT(
      query(copy_file(path, "copy.db"), "PRAGMA integrity_check; SELECT count(*) FROM draft"),
      "ok 1");
  sqlite3_close(reader);
  CHECK(gw_store_settle(store, &err));
  CHECK_NUMBER(writes_in(copy_file(path, "copy.db")), 41);
  gw_store_close(store);
}

TEST(the_file_alone_shows_a_run_that_was_open_at_a_kill) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL);
  walk(server, start(server, shop(), ""), 99);
  walk(server, start(server, shop(), ""), 3);
  client_kill(server);
  CHECK_TEXT(query(copy_file(path, "copy.db"), "SELECT status FROM runs ORDER BY status"),
             "completed running");
}

TEST(a_sweep_moves_an_idle_log_into_the_file) {
  const char *path = test_scratch_path("runs.db");
  gw_store *store = open_store(path);
  write_some(store, 3, INTO_LOG);
  CHECK_NUMBER(writes_in(copy_file(path, "copy.db")), 0);
  CHECK(gw_store_sweep(store, &err));
  CHECK_NUMBER(writes_in(copy_file(path, "copy.db")), 3);
  gw_store_close(store);
}

static void write_megabytes(gw_store *store, int count) {
  for (int i = 0; i < count; i++) {
    REQUIRE(gw_store_begin(store, GW_WRITE, &err));
    gw_db_run(store, "REPLACE INTO draft (id, root) VALUES ('large', randomblob(1000000))");
    REQUIRE(gw_store_end(store, true, &err));
  }
}

TEST(a_log_that_a_reader_made_grow_shrinks_again) {
  enum { MEGABYTE = 1000000, PATIENCE = 20000 };
  const char *path = test_scratch_path("runs.db"), *log = beside(path, "-wal");
  gw_store *store = open_store(path);
  write_megabytes(store, 12);
  CHECK(size_of(log) < INT64_C(8) * MEGABYTE);
  for (destination where = INTO_LOG; where <= INTO_FILE; where++) {
    sqlite3 *reader = begin_reading(path);
    write_megabytes(store, 12);
    CHECK(size_of(log) > INT64_C(12) * MEGABYTE);
    sqlite3_close(reader);
    for (int i = 0; i < PATIENCE && size_of(log) > MEGABYTE; i++) write_some(store, 1, where);
    CHECK(size_of(log) <= MEGABYTE);
  }
  gw_store_close(store);
}

TEST(nothing_is_acknowledged_once_a_file_is_deleted_moved_or_replaced) {
  enum { DELETE, MOVE, RENAME_OVER, WAYS };
  for (size_t i = 0; i < WAYS * GW_COUNT(endings); i++) {
    const char *path = test_scratch_path(gw_format(test_arena, "%zu.db", i));
    const char *victim = beside(path, endings[i / WAYS]), *aside = test_scratch_path("aside");
    gw_store *store = open_store(path);
    write_some(store, 2, INTO_LOG);
    if (i % WAYS == DELETE) unlink(victim);
    if (i % WAYS == MOVE) rename(victim, aside);
    if (i % WAYS == RENAME_OVER) rename(copy_file(victim, "aside"), victim);
    CHECK(!try_to_write(store, INTO_LOG) && err.code == GW_STORAGE_ERROR);
    CHECK_CONTAINS(err.message, "deleted, moved or replaced");
    CHECK(!gw_store_settle(store, &err));
    if (i % WAYS == MOVE) {
      rename(aside, victim);
      write_some(store, 1, INTO_LOG);
    }
    gw_store_close(store);
    if (i != DELETE) CHECK_NUMBER(writes_in(path), 2 + (i % WAYS == MOVE));
  }
}

TEST(a_new_file_in_the_place_of_a_deleted_one_is_safe_from_its_server) {
  const char *path = test_scratch_path("runs.db");
  client *old = client_start("--db", path, NULL);
  const char *run = start(old, shop(), "");
  walk(old, run, 4);
  unlink(path);
  gw_store *store = open_store(path);
  write_some(store, 2, INTO_LOG);
  CHECK_TEXT(text_at(step(old, run, ""), "code"), "storage_error");
  const char *errors = NULL;
  client_wait(old, &errors);
  write_some(store, 1, INTO_LOG);
  gw_store_close(store);
  CHECK_TEXT(query(path, "PRAGMA integrity_check; SELECT count(*) FROM draft"), "ok 3");
}

TEST(a_copy_that_is_written_over_a_file_in_use_stays_whole) {
  for (int in_log = 0; in_log <= 3; in_log += 3) {
    const char *name = gw_format(test_arena, "%d.db", in_log), *path = test_scratch_path(name);
    gw_store *store = open_store(path);
    write_some(store, 1, INTO_FILE);
    const char *copy = copy_file(path, "copy.db");
    write_some(store, 1, INTO_FILE);
    write_some(store, in_log, INTO_LOG);
    copy_file(copy, name);
    CHECK(!try_to_write(store, INTO_FILE));
    CHECK_CONTAINS(err.message, "overwritten");
    gw_store_close(store);
    CHECK(fingerprint(copy_file(path, "after.db")) == fingerprint(copy));
  }
}

static void back_up(const char *path, const char *copy) {
  sqlite3 *from = begin_reading(path), *to = begin_elsewhere(copy, "");
  sqlite3_backup *backup = sqlite3_backup_init(to, "main", from, "main");
  CHECK_NUMBER(sqlite3_backup_step(backup, -1), SQLITE_DONE);
  sqlite3_backup_finish(backup);
  sqlite3_close(from);
  sqlite3_close(to);
}

static const char *copy_in_some_way(const char *path, uint64_t *random) {
  const char *copy = test_scratch_path("copy.db");
  unlink(copy);
  uint32_t way = gw_random_below(random, 3);
  if (way == 0) back_up(path, copy);
  if (way == 1) query(path, "VACUUM INTO '%s'", copy);
  return way == 2 ? copy_file(path, "copy.db") : copy;
}

/* Returns whether it was refused. */
static bool check_restoring(const char *path, const char *copy, int64_t writes) {
  const char *killed = after_a_kill(path);
  copy_file(copy, "killed.db");
  uint64_t before = fingerprint(killed);
  int64_t read = writes_in(killed);
  gw_store *store = read < 0 ? try_to_open(killed, false) : NULL;
  CHECK(fingerprint(killed) == before && !store);
  gw_store_close(store);
  if (read < 0) {
    CHECK_CONTAINS(err.message, "killed.db-wal belongs to another copy");
  } else {
    CHECK(read == writes || read == writes_in(copy));
    CHECK_TEXT(query(killed, "PRAGMA integrity_check"), "ok");
  }
  return read < 0;
}

TEST(a_log_is_applied_to_its_own_file_and_never_damages_a_restored_copy) {
  enum { ACTIONS = 40 };
  unsigned refused = 0, accepted = 0;
  for (uint64_t seed = 1; seed <= test_rounds(3, 100); seed++) {
    uint64_t random = seed;
    const char *path = test_scratch_path(gw_format(test_arena, "%u.db", (unsigned)seed));
    gw_store *stores[2] = {open_store(path), open_store(path)};
    const char *copy = copy_in_some_way(path, &random);
    for (int64_t writes = 1; writes <= ACTIONS; writes++) {
      gw_store **store = &stores[gw_random_below(&random, 2)];
      uint32_t action = gw_random_below(&random, 12);
      if (action == 0) gw_store_close(*store), *store = open_store(path);
      if (action == 1) CHECK(gw_store_compact(*store, &err));
      if (action == 2) query(path, "PRAGMA wal_checkpoint");
      if (action == 3 || action == 4) copy = copy_in_some_way(path, &random);
      write_some(*store, 1, gw_random_below(&random, 4) ? INTO_LOG : INTO_FILE);
      CHECK_THAT(writes_in(after_a_kill(path)) == writes, "seed %u: %s", (unsigned)seed,
                 err.message);
      *(check_restoring(path, copy, writes) ? &refused : &accepted) += 1;
    }
    gw_store_close(stores[0]);
    gw_store_close(stores[1]);
  }
  CHECK(refused > 10 && accepted > 10);
}

TEST(reading_changes_no_file_and_leaves_none_behind) {
  const char *path = test_scratch_path("runs.db");
  gw_store *store = open_store(path);
  write_some(store, 3, INTO_LOG);
  const char *killed = after_a_kill(path);
  gw_store_close(store);
  for (int i = 0; i < 3; i++) {
    if (i == 1) unlink(beside(killed, "-shm"));
    const char *read = i == 2 ? path : killed;
    uint64_t before = fingerprint(read);
    CHECK_NUMBER(writes_in(read), 3);
    CHECK(fingerprint(read) == before);
  }
}

/* Another user may be unable to reach the build tree. */
static const char *public_path(void) {
  char *folder = gw_copy_text(test_arena, "/tmp/graphwalker-test-XXXXXX");
  REQUIRE(mkdtemp(folder));
  return beside(folder, "/runs.db");
}

static const char *folder_of(const char *path) { return dirname(gw_copy_text(test_arena, path)); }

/* Root may write anything, so a child gives that up. */
static int64_t without_write_access(const char *path, int64_t (*action)(const char *name),
                                    const char *name) {
  for (size_t i = 0; i < GW_COUNT(endings); i++) chmod(beside(path, endings[i]), 0444);
  chmod(folder_of(path), 0555);
  pid_t child = fork();
  if (child == 0) {
    const struct passwd *nobody = getuid() == 0 ? getpwnam("nobody") : NULL;
    if (nobody && setuid(nobody->pw_uid) != 0) _exit(255);
    _exit(access(path, W_OK) == 0 ? 255 : (int)action(name));
  }
  int status = 0;
  waitpid(child, &status, 0);
  chmod(folder_of(path), 0700);
  for (size_t i = 0; i < GW_COUNT(endings); i++) chmod(beside(path, endings[i]), 0600);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

TEST(a_user_who_cannot_write_reads_all_work_also_through_a_link) {
  const char *path = public_path(), *link = beside(path, ".link");
  REQUIRE(symlink("runs.db", link) == 0);
  client *server = client_start("--db", link, NULL);
  CALL(server, "create_model", "{}");
  CHECK_NUMBER(without_write_access(path, writes_in, link), 1);
  CALL(server, "create_model", "{}");
  client_kill(server);
  CHECK_NUMBER(without_write_access(path, writes_in, link), 2);
  unlink(beside(path, "-shm"));
  CHECK_NUMBER(without_write_access(path, writes_in, link), 2);
  gw_store_close(open_store(link));
  CHECK_NUMBER(without_write_access(path, writes_in, link), 2);
  size_t size = 0;
  const char *format_1 = test_read_file(test_source_path("tests/runs/format-1.db"), &size);
  test_write_file(path, format_1, size);
  CHECK_NUMBER(without_write_access(path, writes_in, link), 1);
  CHECK(unlink(link) == 0 && unlink(path) == 0 && rmdir(folder_of(path)) == 0);
}

static int64_t is_refused_for_writing(const char *path) {
  return !try_to_open(path, false) && strstr(err.message, "can be written");
}

TEST(a_user_who_cannot_write_cannot_serve_the_file) {
  const char *path = public_path();
  gw_store_close(open_store(path));
  uint64_t before = fingerprint(path);
  CHECK_NUMBER(without_write_access(path, is_refused_for_writing, path), true);
  CHECK(fingerprint(path) == before);
  CHECK(unlink(path) == 0 && rmdir(folder_of(path)) == 0);
}

TEST(reading_without_locks_fails_if_a_server_comes_between) {
  const char *path = test_scratch_path("runs.db");
  gw_store *store = open_store(path);
  write_some(store, 1, INTO_LOG);
  const char *killed = after_a_kill(path);
  gw_store_close(store);
  unlink(beside(killed, "-shm"));
  gw_store *reader = try_to_open(killed, true);
  REQUIRE(reader && gw_store_begin(reader, GW_READ, &err));
  gw_store_close(open_store(killed));
  CHECK(!gw_store_end(reader, true, &err));
  CHECK_CONTAINS(err.message, "try again");
  gw_store_close(reader);
}
