/* The database file: who may read it, when it is refused, and what stays in it. */
#include <sqlite3.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "runs/fixtures.h"

static void check_refused_untouched(const char *path, const char *cause) {
  size_t size = 0, size_after = 0;
  const char *before = test_read_file(path, &size), *errors = NULL;
  CHECK_NUMBER(client_wait(client_spawn("--db", path, NULL), &errors), 1);
  CHECK_CONTAINS(errors, cause);
  CHECK_CONTAINS(errors, path);
  const char *after = test_read_file(path, &size_after);
  CHECK(size == size_after && memcmp(before, after, size) == 0);
  CHECK(access(gw_format(test_arena, "%s-wal", path), F_OK) != 0);
}

static const char *database_with_a_run(const char **run) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL);
  *run = start(server, shop(), "");
  walk(server, *run, 4);
  client_close(server);
  return path;
}

TEST(a_new_file_is_private_and_marked) {
  const char *run = NULL, *path = database_with_a_run(&run);
  struct stat facts;
  REQUIRE(stat(path, &facts) == 0);
  CHECK_NUMBER(facts.st_mode & 0777, 0600);
  CHECK_TEXT(query(path, "PRAGMA application_id; PRAGMA user_version; PRAGMA journal_mode"),
             "1196903747 2 wal");
}

TEST(a_file_that_is_not_ours_or_is_newer_is_refused_untouched) {
  const char *path = test_scratch_path("notes.txt"), *run = NULL;
  test_write_file(path, "notes\n", 6);
  check_refused_untouched(path, "not a graphwalker-mcp database");
  path = test_scratch_path("other.db");
  query(path, "PRAGMA journal_mode = WAL; CREATE TABLE theirs (a)");
  check_refused_untouched(path, "not a graphwalker-mcp database");
  path = database_with_a_run(&run);
  query(path, "PRAGMA user_version = 3");
  check_refused_untouched(path, "use a newer");
}

TEST(a_path_that_cannot_be_a_database_is_explained) {
  const char *errors = NULL;
  CHECK_NUMBER(client_wait(client_spawn("--db", test_scratch_path("no/runs.db"), NULL), &errors),
               1);
  CHECK_CONTAINS(errors, "No such file");
  CHECK_NUMBER(client_wait(client_spawn("--db", test_scratch_path("."), NULL), &errors), 1);
  CHECK_CONTAINS(errors, "check that it is a file");
}

TEST(a_file_that_was_cut_short_is_called_damaged) {
  const char *run = NULL, *path = database_with_a_run(&run);
  REQUIRE(truncate(path, 5000) == 0);
  check_refused_untouched(path, "damaged");
}

TEST(a_damaged_run_gives_an_error_and_can_be_closed_while_others_go_on) {
  static const char *const damage[] = {
      "UPDATE attempt SET cursor = x'ffff'",
      "UPDATE attempt SET steps = 2",
      "UPDATE attempt SET status = 'x'",
      "UPDATE walk_part SET bytes = x'7f7f'",
      "UPDATE visit SET element = element + 99",
      "INSERT INTO avoided VALUES (1, -1)",
      "UPDATE execution SET options = x'0109'",
      "UPDATE snapshot SET models = replace(models, 'v_Cart', 'v_Card')"};
  const char *run = NULL, *whole = database_with_a_run(&run);
  for (size_t i = 0; i < GW_COUNT(damage); i++) {
    const char *path = copy_file(whole, "damaged.db");
    query(path, "%s", damage[i]);
    client *server = client_start("--db", path, NULL);
    for (int tries = 0; tries < 2; tries++) {
      const cJSON *refused = step(server, run, "");
      CHECK_THAT(strstr(text_at(refused, "message"), "damaged"), "%s: %s", damage[i],
                 json_text(refused));
    }
    CALL(server, "close_execution", "{'execution_id':'%s'}", run);
    CHECK_TEXT(walk(server, start(server, door(), ""), 1), "v_Shut");
    client_close(server);
  }
}

TEST(a_lock_that_is_held_too_long_is_an_error_that_loses_nothing) {
  const char *run = NULL, *path = database_with_a_run(&run);
  client *server = client_start("--db", path, "--lock-wait", "0.05", NULL);
  sqlite3 *other = NULL;
  sqlite3_open(path, &other);
  CHECK_NUMBER(sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
  const cJSON *refused = step(server, run, "");
  CHECK_TEXT(text_at(refused, "code"), "storage_error");
  CHECK_CONTAINS(text_at(refused, "message"), "held its lock");
  CHECK_NUMBER(number_at(status(server, run, ""), "current.step"), 4);
  sqlite3_close(other);
  CHECK_TEXT(walk(server, run, 1), "e_Back");
  client_close(server);
}

TEST(the_file_alone_holds_a_run_that_has_ended) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL), *neighbour = client_start("--db", path, NULL);
  const char *completed = start(server, shop(), ""), *closed = start(neighbour, shop(), "");
  walk(server, completed, 99);
  CHECK_TEXT(query(copy_file(path, "first.db"), "SELECT status, steps FROM runs ORDER BY steps"),
             "running|0 completed|10");
  walk(server, closed, 3);
  CALL(server, "close_execution", "{'execution_id':'%s'}", closed);
  CHECK_TEXT(query(copy_file(path, "second.db"), "SELECT status, steps FROM runs ORDER BY steps"),
             "abandoned|3 completed|10");
  client_close(server);
  client_close(neighbour);
}

TEST(old_work_never_blocks_new_work_and_is_never_refused) {
  const char *path = test_scratch_path("runs.db"), *old[70];
  client *server = client_start("--db", path, "--max-executions", "99", NULL);
  for (unsigned i = 0; i < GW_COUNT(old); i++) old[i] = start(server, ring(4 + i % 3), "");
  client_close(server);
  server = client_start("--db", path, "--max-executions", "1", NULL);
  for (unsigned i = 0; i < 2 * GW_COUNT(old); i++) {
    if (i == GW_COUNT(old)) start(server, door(), "");
    CHECK_NUMBER(number_at(step(server, old[i % GW_COUNT(old)], ""), "element.step"),
                 1 + i / GW_COUNT(old));
  }
  client_close(server);
}

TEST(a_sweep_frees_the_slot_of_an_idle_run_and_deletes_nothing) {
  client *server = client_start("--db", test_scratch_path("runs.db"), "--max-executions", "1",
                                "--draft-idle", "0.01", NULL);
  const char *idle = start(server, shop(), "");
  walk(server, idle, 4);
  const cJSON *started = NULL;
  for (int i = 0; i < 500 && !json_at(started, "execution_id"); i++) {
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    started = client_call(server, "start_execution", "{'model':%s}", door());
  }
  CHECK(json_at(started, "execution_id"));
  CHECK_TEXT(walk(server, idle, 99), "e_Back v_Home e_Add v_Cart e_Pay v_Paid");
  client_close(server);
}

TEST(a_step_takes_under_200_bytes_while_the_data_stays_the_same) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL);
  const char *run = start(server, ring(9), ",'avoid':['e0']");
  CALL(server, "set_execution_data", "{'execution_id':'%s','values':{'note':'%01000d'}}", run, 0);
  struct stat before, after;
  client_close(server);
  REQUIRE(stat(path, &before) == 0);
  server = client_start("--db", path, NULL);
  walk(server, run, 500);
  client_close(server);
  REQUIRE(stat(path, &after) == 0);
  CHECK((after.st_size - before.st_size) / 500 < 200);
  CHECK_TEXT(query(path, "SELECT count(*) FROM steps WHERE length(data) > 1000"), "500");
}
