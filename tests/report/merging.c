/* Reports over the database files of several shards. */
#include <sqlite3.h>
#include <string.h>
#include <unistd.h>

#include "report/fixture.h"

/* A database with one open run of that many steps. */
static const char *shard(const char *name, const char *model, unsigned steps) {
  const char *path = test_scratch_path(name);
  client *server = client_start("--db", path, NULL);
  take_steps(server, start(server, model, ""), steps);
  client_close(server);
  return path;
}

static const char *copy_of(const char *path) {
  size_t size;
  const char *bytes = test_read_file(path, &size), *copy = test_scratch_path("copy.db");
  test_write_file(copy, bytes, size);
  return copy;
}

static void change(const char *path, const char *sql) {
  sqlite3 *db;
  CHECK_NUMBER(sqlite3_open(path, &db), SQLITE_OK);
  CHECK_NUMBER(sqlite3_exec(db, sql, NULL, NULL, NULL), SQLITE_OK);
  sqlite3_close(db);
}

TEST(shards_of_one_snapshot_add_up) {
  const gw_report *report =
      REPORT_OF_FILES(shard("a.db", lights("Lights"), 2), shard("b.db", lights("Lights"), 5));
  CHECK_CONTAINS(gw_report_summary(report), "2 of 3 edges and 2 of 2 vertices covered in 7 steps.");
  const char *page = written(report, GW_HTML);
  CHECK_CONTAINS(page, "<small>2×</small> <a href=\"#s0e0\">v_Red</a>");
  CHECK_CONTAINS(page, "The last new element came at step 7 of 7");
}

TEST(snapshots_with_the_same_ids_are_kept_apart) {
  const gw_report *report =
      REPORT_OF_FILES(shard("a.db", lights("Old"), 6), shard("b.db", lights("New"), 1));
  CHECK_CONTAINS(gw_report_summary(report), "2 different snapshots");
  const char *text = written(report, GW_MARKDOWN);
  CHECK_CONTAINS(text, "| Old | 3 of 3 (100%) | 2 of 2 (100%) |");
  CHECK_CONTAINS(text, "| New | 0 of 3 (0%) | 0 of 2 (0%) |");
  CHECK_CONTAINS(written(report, GW_MERMAID), "s1e0(\"○ v_Red\"):::uncovered");
}

static const char *fail_after(client *server, unsigned steps) {
  const char *run = start(server, lights("Lights"), ",\"generator\":\"random(never)\"");
  take_steps(server, run, steps);
  fail_here(server, run, "still red");
  return run;
}

TEST(the_reruns_of_a_shrunk_failure_are_not_more_failures) {
  const char *path = test_scratch_path("a.db");
  client *server = client_start("--db", path, NULL);
  fail_after(server, 8);
  const char *run = fail_after(server, 12);
  const char *rerun =
      text_at(CALL(server, "shrink_failure", "{'execution_id':'%s'}", run), "execution_id");
  take_steps(server, rerun, 4);
  fail_here(server, rerun, "still red");
  CALL(server, "shrink_failure", "{'execution_id':'%s'}", run);
  client_close(server);

  const gw_report *report = REPORT_OF_FILES(path);
  CHECK_CONTAINS(gw_report_summary(report), "2 of 2 runs failed.");
  CHECK_LACKS(written(report, GW_JUNIT), rerun);
  CHECK_CONTAINS(written(report, GW_MARKDOWN), "Shrunk to 4 steps");

  gw_history all = {.arena = test_arena, .with_reruns = true}, named = {.arena = test_arena};
  gw_error err;
  REQUIRE(gw_history_add_file(&all, path, NULL, &err) &&
          gw_history_add_file(&named, path, rerun, &err));
  CHECK_CONTAINS(gw_report_summary(gw_report_new(test_arena, &all)), "3 of 3 runs failed.");
  CHECK_CONTAINS(gw_report_summary(gw_report_new(test_arena, &named)), "1 of 1 run failed.");
}

TEST(a_copy_of_a_file_counts_once) {
  const char *path = shard("a.db", lights("Lights"), 4);
  CHECK_TEXT(gw_report_summary(REPORT_OF_FILES(path, copy_of(path), path)),
             gw_report_summary(REPORT_OF_FILES(path)));
}

TEST(copies_that_have_gone_different_ways_are_refused) {
  const char *path = shard("a.db", lights("Lights"), 4), *copy = copy_of(path);
  client *server = client_start("--db", copy, NULL);
  const char *run = text_at(CALL(server, "list_executions", "{}"), "executions.0.execution_id");
  fail_here(server, run, "late");
  client_close(server);

  gw_history history = {.arena = test_arena};
  gw_error err;
  CHECK(gw_history_add_file(&history, path, NULL, &err));
  CHECK(!gw_history_add_file(&history, copy, NULL, &err));
  CHECK_CONTAINS(err.message, "copy.db");
  CHECK_CONTAINS(err.message, "give only the newer copy");
}

TEST(a_missing_file_is_an_error_and_is_not_created) {
  const char *path = test_scratch_path("missing.db");
  gw_history history = {.arena = test_arena};
  gw_error err;
  CHECK(!gw_history_add_file(&history, path, NULL, &err));
  CHECK_CONTAINS(err.message, "missing.db");
  CHECK(access(path, F_OK) != 0);
}

TEST(no_runs_at_all_are_no_success) {
  gw_history history = {.arena = test_arena};
  gw_error err;
  CHECK(!gw_history_check_found(&history, NULL, &err));
  CHECK_NUMBER(gw_report_outcome(gw_report_new(test_arena, &history)), GW_OUTCOME_INCOMPLETE);
}

TEST(damaged_rows_are_an_error) {
  static const char *const damage[] = {
      "UPDATE visit SET element = element + 6",
      "UPDATE visit SET inherited = 9",
      "UPDATE attempt SET status = 'fine'",
      "UPDATE attempt SET status = 'failed'; DELETE FROM visit",
      "UPDATE attempt SET status = 'failed'; UPDATE step SET element = -1",
      "INSERT INTO avoided SELECT id, 99 FROM attempt",
      "DELETE FROM attempt",
      "DELETE FROM snapshot"};
  const char *path = shard("a.db", lights("Lights"), 4);
  for (size_t i = 0; i < GW_COUNT(damage); i++) {
    const char *copy = copy_of(path);
    change(copy, damage[i]);
    gw_history history = {.arena = test_arena};
    gw_error err;
    CHECK_THAT(!gw_history_add_file(&history, copy, NULL, &err), "read after: %s", damage[i]);
  }
}
