/* A step passes only by a call from a client that received it. */
#include <string.h>

#include "verdicts/fixture.h"

static void check_holds_back(client *server, const char *run, unsigned pending) {
  for (int repeat = 0; repeat < 2; repeat++) {
    const cJSON *refusal = step(server, run, "");
    CHECK_TEXT(text_at(refusal, "code"), "step_conflict");
    CHECK_NUMBER(number_at(refusal, "current_step"), pending);
    CHECK_NUMBER(number_at(refusal, "element.step"), pending);
  }
  step(server, run, gw_format(test_arena, ",'expected_step':%u", pending + 1));
  CHECK_NUMBER(number_at(step(server, run, ""), "element.step"), pending + 2);
}

TEST(after_a_crash_a_plain_call_gets_the_pending_step_and_does_not_pass_it) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL);
  const char *run = start(server, shop(), "");
  walk(server, run, 2);
  lose_step_in_a_crash(server, run, 0);
  server = client_start("--db", path, NULL);
  CHECK_CONTAINS(text_at(step(server, run, ""), "element"), "'name':'e_Add'");
  CHECK_TEXT(query(path, "SELECT result FROM steps"), "passed passed pending");
  check_holds_back(server, run, 3);
  client_close(server);
}

TEST(a_step_whose_call_was_cancelled_does_not_pass) {
  client *server = client_start(NULL);
  const char *run = start(server, shop(), "");
  walk(server, run, 2);
  cancel_next_step(server, run, 0, true);
  check_holds_back(server, run, 3);
  client_close(server);
}

TEST(a_client_that_ends_its_server_may_go_on_only_if_it_had_read_its_reply) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL);
  const char *run = start(server, shop(), "");
  walk(server, run, 1);
  client_close(server);
  server = client_start("--db", path, NULL);
  CHECK_TEXT(walk(server, run, 1), "v_Home");
  client_begin_call(server, "next_step", "{'execution_id':'%s'}", run);
  client_close(server);
  server = client_start("--db", path, NULL);
  check_holds_back(server, run, 3);

  client_close_output(server);
  client_close(server);
  server = client_start("--db", path, NULL);
  check_holds_back(server, run, 5);
  client_close(server);
}

TEST(one_worker_does_not_pass_the_step_of_another_by_a_plain_call) {
  const char *path = test_scratch_path("runs.db");
  client *first = client_start("--db", path, NULL), *second = client_start("--db", path, NULL);
  const char *run = start(first, shop(), "");
  walk(first, run, 1);
  check_holds_back(second, run, 1);
  check_holds_back(first, run, 3);
  client_close(first);
  client_close(second);
}

TEST(a_restart_takes_over_neither_a_pending_step_nor_a_failed_one) {
  client *server = client_start(NULL);
  for (unsigned fails = 0; fails < 2; fails++) {
    const char *run = start(server, star(2, ""), "");
    const char *last = strrchr(walk(server, run, 8), ' ');
    CHECK_CONTAINS(last, " back");
    if (fails) CALL(server, "report_failure", "{'execution_id':'%s'}", run);
    CALL(server, "restart_execution", "{'execution_id':'%s','keep_coverage':true}", run);
    CHECK_NUMBER(number_at(status(server, run, ""), "statistics.visited_edges"), 3);
    CHECK_CONTAINS(text_at(report(server, run, ""), "summary"),
                   fails ? "4 of 4 edges" : "3 of 4 edges");
    CHECK_CONTAINS(walk(server, run, 99), last);
    CHECK_NUMBER(number_at(status(server, run, ""), "requirements.failed"), fails);
  }
  client_close(server);
}
