/* The public views, and what the manual says of them. */
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#include "runs/fixtures.h"

/* One execution of the shop: a failure at v_Cart in step 8, then a restart that keeps the coverage
 * and is closed after one step. */
static const char *database_with_a_failure(void) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL);
  const char *draft = text_at(CALL(server, "import_model", "{'model':%s}", shop()), "draft_id");
  const char *run = text_at(
      CALL(server, "start_execution", "{'draft_id':'%s','seed':18446744073709551615}", draft),
      "execution_id");
  walk(server, run, 7);
  step(server, run, ",'values':{'user':'bob'}");
  CALL(server, "report_failure", "{'execution_id':'%s','message':'empty'}", run);
  CALL(server, "restart_execution", "{'execution_id':'%s','keep_coverage':true}", run);
  walk(server, run, 1);
  CALL(server, "close_execution", "{'execution_id':'%s'}", run);
  client_close(server);
  return path;
}

TEST(the_views_show_every_attempt_of_a_closed_execution) {
  const char *path = database_with_a_failure();
  CHECK_TEXT(query(path,
                   "SELECT attempt, revision, seed, status, steps, edge_coverage, vertex_coverage, "
                   "message, closed FROM runs"),
             "1|0|18446744073709551615|failed|8|60|66|empty|1 "
             "2|0|18446744073709551615|abandoned|1|60|66|NULL|1");
  CHECK_TEXT(query(path,
                   "SELECT attempt, step, element_id, kind, data, result FROM steps WHERE step IN "
                   "(1, 4, 8)"),
             "1|1|open|edge|items=0|passed 1|4|cart|vertex|items=1|passed "
             "1|8|cart|vertex|items=2;user=bob|failed 2|1|open|edge|items=0|pending");
  CHECK_TEXT(
      query(path, "SELECT element_id, visits, covered FROM element_coverage WHERE attempt = 2"),
      "home|0|1 cart|0|1 paid|0|0 open|1|1 add|0|1 back|0|1 pay|0|0 again|0|0");
  CHECK_TEXT(
      query(path, "SELECT attempt, requirement, status FROM requirement_coverage"),
      "1|CART|failed 1|HOME|passed 1|PAY|untested 2|CART|failed 2|HOME|passed 2|PAY|untested");
  CHECK_TEXT(query(path, "SELECT element_id, visits, failures FROM model_coverage"),
             "home|2|0 cart|2|1 paid|0|0 open|2|0 add|2|0 back|1|0 pay|0|0 again|0|0");
}

TEST(the_views_tell_a_rerun_from_a_run) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL);
  const char *run = start(server, shop(), "");
  walk(server, run, 8);
  CALL(server, "report_failure", "{'execution_id':'%s'}", run);
  const char *rerun =
      text_at(CALL(server, "shrink_failure", "{'execution_id':'%s'}", run), "execution_id");
  CHECK_TEXT(walk(server, rerun, 4), "e_Open v_Home e_Add v_Cart");
  CALL(server, "report_failure", "{'execution_id':'%s'}", rerun);
  client_close(server);
  CHECK_TEXT(query(path, "SELECT execution_id FROM runs WHERE rerun_of IS NULL"), run);
  CHECK_TEXT(query(path, "SELECT execution_id FROM runs WHERE rerun_of = '%s'", run), rerun);
  CHECK_TEXT(query(path, "SELECT visits, failures FROM model_coverage WHERE name = 'v_Cart'"),
             "2|1");
}

TEST(the_views_agree_with_execution_status_whatever_the_client_does) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL);
  for (unsigned seed = 1; seed <= test_rounds(4, 100); seed++) {
    const char *run =
        start(server, shop(),
              gw_format(test_arena, ",'generator':'random(length(9))','seed':%u,'blocked':%s", seed,
                        seed % 2 ? "true" : "false"));
    for (unsigned i = 1; i <= 24; i++) {
      if (i % (3 + seed % 11) == 0)
        CALL(server, "restart_execution", "{'execution_id':'%s','keep_coverage':%s}", run,
             i % 5 ? "true" : "false");
      else
        client_call(server, (i + seed) % 13 ? "next_step" : "report_failure",
                    "{'execution_id':'%s'}", run);
      const cJSON *live = status(server, run, "");
      CHECK_TEXT(
          query(path,
                "SELECT r.status, edge_coverage, vertex_coverage, sum(q.status = 'passed'), "
                "sum(q.status = 'failed'), sum(q.status = 'untested') "
                "FROM runs r JOIN requirement_coverage q USING (execution_id, attempt) WHERE "
                "execution_id = '%s' AND attempt = %s",
                run, text_at(live, "attempt")),
          gw_format(test_arena, "%s|%s|%s|%s|%s|%s", text_at(live, "status"),
                    text_at(live, "statistics.edge_coverage"),
                    text_at(live, "statistics.vertex_coverage"),
                    text_at(live, "requirements.passed"), text_at(live, "requirements.failed"),
                    text_at(live, "requirements.untested")));
    }
    CALL(server, "close_execution", "{'execution_id':'%s'}", run);
  }
  client_close(server);
}

TEST(the_manual_lists_the_columns_that_each_view_has) {
  static const char *const views[] = {"runs",
                                      "steps",
                                      "data_calls",
                                      "element_coverage",
                                      "requirement_coverage",
                                      "model_coverage",
                                      "draft_revisions",
                                      "model_requirements",
                                      "suites"};
  const char *path = database_with_a_failure();
  const char *page = test_read_file(test_source_path("docs/database.md"), NULL);
  for (size_t i = 0; i < GW_COUNT(views); i++)
    CHECK_CONTAINS(page, query(path,
                               "SELECT '| ' || group_concat('`' || name || '`', ', ') || ' |' FROM "
                               "pragma_table_info('%s')",
                               views[i]));
}

static const char *answer_of_sqlite3(const char *database, const char *sql, size_t length) {
  enum { NOT_FOUND = 127 };
  const char *output = test_scratch_path("answer.txt");
  const char *command =
      gw_format(test_arena, "sqlite3 -init /dev/null -bail '%s' >'%s' 2>&1", database, output);
  FILE *program = popen(command, "w");
  REQUIRE(program);
  fwrite(sql, 1, length, program);
  int exit_status = WEXITSTATUS(pclose(program));
  if (exit_status == NOT_FOUND) test_skip("the sqlite3 program is not installed");
  CHECK_THAT(exit_status == 0, "%s", test_read_file(output, NULL));
  return test_read_file(output, NULL);
}

TEST(the_stock_sqlite3_program_answers_the_queries_of_the_manual) {
  static const char *const answers[] = {
      "\n1|failed|8|60|empty|execution_",
      "shop|edge|again|e_Again\nshop|edge|pay|e_Pay\nshop|vertex|paid|v_Paid\n",
      "PAY\n",
      "CART|1\n",
      ("4|v_Cart|items=1|passed\n5|e_Back|items=1|passed\n6|v_Home|items=1|passed\n"
       "7|e_Add|items=2|passed\n8|v_Cart|items=2;user=bob|failed\n"),
      "7|{\"user\":\"bob\"}||execution_",
      "v_Cart|||||execution_",
      "predefined_path(predefined_path)|18446744073709551615|8|execution_",
      "shop|v_Cart|1\n",
      "e_Add|2|",
      "0|import_model|draft_"};
  const char *path = database_with_a_failure();
  const char *block = test_read_file(test_source_path("docs/queries.md"), NULL);
  size_t count = 0;
  for (; (block = strstr(block, "```sql\n")); count++) {
    block += strlen("```sql\n");
    REQUIRE(count < GW_COUNT(answers));
    CHECK_CONTAINS(answer_of_sqlite3(path, block, strcspn(block, "`")), answers[count]);
  }
  CHECK_NUMBER(count, GW_COUNT(answers));
}
