/* The queries of the manual do work in proportion to the runs that they are about. Work is counted
 * in instructions of SQLite's virtual machine, which no other load on the machine changes. */
#include <sqlite3.h>
#include <string.h>

#include "verdicts/fixture.h"

/* One run that failed and was shrunk, and then a suite with a path for each spoke. */
static const char *database_of(unsigned spokes) {
  const char *name = gw_format(test_arena, "%u.db", spokes), *path = test_scratch_path(name);
  client *server = client_start("--db", path, NULL);
  const char *run = start(server, shop(), "");
  walk(server, run, 8);
  CALL(server, "report_failure", "{'execution_id':'%s'}", run);
  const char *rerun =
      text_at(CALL(server, "shrink_failure", "{'execution_id':'%s'}", run), "execution_id");
  walk(server, rerun, 4);
  CALL(server, "report_failure", "{'execution_id':'%s'}", rerun);
  client_close(server);
  write_json("m.json", star(spokes, ""));
  output_of("graphwalker suite m.json -l 2 --db %s", name);
  return path;
}

static int work_of(const char *path, const char *sql) {
  sqlite3 *db = NULL;
  sqlite3_stmt *statement = NULL;
  sqlite3_open(path, &db);
  REQUIRE(sqlite3_prepare_v2(db, sql, -1, &statement, NULL) == SQLITE_OK);
  while (sqlite3_step(statement) == SQLITE_ROW) continue;
  int work = sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_VM_STEP, 0);
  sqlite3_finalize(statement);
  sqlite3_close(db);
  return work;
}

TEST(no_query_costs_runs_times_elements_and_those_of_failures_ignore_other_runs_and_reruns) {
  const char *small = database_of(25), *large = database_of(100);
  const char *rerun = query(small, "SELECT execution_id FROM runs WHERE rerun_of IS NOT NULL");
  const char *block = test_read_file(test_source_path("docs/queries.md"), NULL);
  while ((block = strstr(block, "```sql\n"))) {
    block += strlen("```sql\n");
    const char *sql = gw_copy_span(test_arena, block, strcspn(block, "`"));
    bool has_few_runs = strstr(sql, "'failed'") || strstr(sql, "LIMIT 20");
    int before = work_of(small, sql), after = work_of(large, sql);
    CHECK_THAT(after <= (has_few_runs ? before + before / 10 : 5 * before), "%d, then %d: %s",
               before, after, sql);
    CHECK_THAT(!strstr(query(small, "%s", sql), rerun), "a rerun is listed: %s", sql);
  }
}
