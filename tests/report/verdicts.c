/* What export_report says of one execution. */
#include <string.h>

#include "report/fixture.h"

static const char *const forever = ",\"generator\":\"random(never)\"";

static const char *outcome(client *server, const char *execution) {
  return text_at(exported(server, execution, "markdown"), "outcome");
}

TEST(a_completed_run_has_passed_in_every_format) {
  client *server = client_start(NULL);
  const char *run = start(server, lights("Lights"), "");
  finish(server, run);
  CHECK_TEXT(text_at(exported(server, run, "html"), "summary"),
             "Passed. No failure in 1 run. 3 of 3 edges and 2 of 2 vertices covered in 6 steps.");
  CHECK_CONTAINS(exported_text(server, run, "markdown"), "# Passed\n");
  CHECK_CONTAINS(exported_text(server, run, "html"), "<title>Passed: Lights</title>");
  CHECK_CONTAINS(exported_text(server, run, "junit"),
                 "<testsuites name=\"graphwalker\" tests=\"4\" failures=\"0\" errors=\"0\" time=");
  client_close(server);
}

TEST(a_run_closed_at_any_step_is_never_a_success) {
  for (unsigned steps = 0; steps <= 6; steps++) { /* After 6, all is covered. */
    const char *path = test_scratch_path(gw_format(test_arena, "%u.db", steps));
    client *server = client_start("--db", path, NULL);
    const char *run = start(server, lights("Lights"), "");
    take_steps(server, run, steps);
    CHECK_TEXT(outcome(server, run), "incomplete");
    CALL(server, "close_execution", "{'execution_id':'%s'}", run);
    CHECK_TEXT(outcome(server, run), "incomplete");
    client_close(server);

    const gw_report *report = REPORT_OF_FILES(path);
    CHECK_NUMBER(gw_report_outcome(report), GW_OUTCOME_INCOMPLETE);
    CHECK_CONTAINS(written(report, GW_JUNIT), "<error type=\"abandoned\" message=\"Closed after");
    CHECK_CONTAINS(written(report, GW_MARKDOWN), "# Incomplete\n");
    CHECK_CONTAINS(written(report, GW_HTML), "<strong>Incomplete</strong>");
  }
}

TEST(a_run_that_cannot_finish_is_incomplete_and_says_why) {
  client *server = client_start(NULL);
  const char *run = start(server, lights("Lights"), "");
  take_steps(server, run, 2);
  CALL(server, "set_execution_data", "{'execution_id':'%s','script':'laps = -1;'}", run);
  CALL_FAILS(server, "next_step", "{'execution_id':'%s'}", run);
  CHECK_TEXT(outcome(server, run), "incomplete");
  const char *junit = exported_text(server, run, "junit");
  CHECK_CONTAINS(junit, "<error type=\"unfulfillable\"");
  CHECK_CONTAINS(junit, "v_Red");
  client_close(server);
}

TEST(a_pending_step_passes_nothing) {
  client *server = client_start(NULL);
  const char *run = start(server, lights("Lights"), "");
  take_steps(server, run, 3);
  const char *text = exported_text(server, run, "markdown");
  CHECK_CONTAINS(text, "1 passed, 0 failed, 2 untested");
  CHECK_CONTAINS(text, "| GO | untested | v_Green, e_Go |");
  CHECK_CONTAINS(text, "| e_Go | go | v_Red → v_Green \\[laps \\>= 0\\] | pending |");
  take_steps(server, run, 1);
  CHECK_CONTAINS(exported_text(server, run, "markdown"), "| GO | passed |");
  client_close(server);
}

TEST(a_failure_comes_with_its_message_its_steps_and_their_data) {
  client *server = client_start(NULL);
  const char *run = start(server, lights("Lights"), forever);
  take_steps(server, run, 8);
  fail_here(server, run, "still red\n```\n# after 5 s");
  CHECK_TEXT(outcome(server, run), "failed");
  const char *text = exported_text(server, run, "markdown");
  CHECK_CONTAINS(text,
                 "### Failed at step 8, v_Green.\n\n    still red\n    ```\n    # after 5 s\n");
  CHECK_CONTAINS(text, "    1. e_On => laps=0\n    2. v_Red\n");
  CHECK_CONTAINS(text, "8. v_Green failed\n      Data before: laps=1\n      Data after: laps=1\n");
  CHECK_CONTAINS(text, "| GO | failed |"); /* Although both its elements passed before. */
  CHECK_LACKS(text, "Not shown");
  client_close(server);
}

TEST(a_failure_that_was_shrunk_comes_with_the_shorter_walk) {
  client *server = client_start(NULL);
  const char *run =
      start(server, lights("Lights"),
            ",\"blocked\":false,\"generator\":\"a_star(reached_edge(e_Blink)) random(never)\"");
  take_steps(server, run, 2 * GW_TRAIL_STEPS);
  while (strcmp(text_at(CALL(server, "next_step", "{'execution_id':'%s'}", run), "element.id"),
                "green") != 0)
    continue;
  fail_here(server, run, "still red");
  CHECK_LACKS(exported_text(server, run, "markdown"), "Shrunk");
  cJSON *reply = CALL(server, "shrink_failure", "{'execution_id':'%s'}", run);
  take_steps(server, text_at(reply, "execution_id"), 4);
  fail_here(server, text_at(reply, "execution_id"), "still red");
  CHECK_TEXT(text_at(CALL(server, "shrink_failure", "{'execution_id':'%s'}", run), "done"), "true");
  restart(server, run, "");
  static const char *const formats[] = {"markdown", "junit", "html"};
  for (size_t i = 0; i < GW_COUNT(formats); i++) {
    const char *text = exported_text(server, run, formats[i]);
    CHECK_CONTAINS(text, "Shrunk to 4 steps");
    CHECK_CONTAINS(strstr(text, "Shrunk to"), "Data before");
    CHECK_LACKS(text, "shrink_failure");
  }
  client_close(server);
}

TEST(going_on_around_a_failure_does_not_hide_it) {
  client *server = client_start(NULL);
  const char *run =
      start(server, lights("Lights"), ",\"generator\":\"random(vertex_coverage(100))\"");
  take_steps(server, run, 1);
  fail_here(server, run, "dark");
  restart(server, run, ",\"keep_coverage\":true,\"avoid\":[\"stop\"]");
  finish(server, run);
  cJSON *report = exported(server, run, "markdown");
  CHECK_CONTAINS(text_at(report, "summary"), "Failed. 1 of 2 runs failed. 2 of 3 edges");
  CHECK_CONTAINS(text_at(report, "text"), "| ON | failed |");
  CHECK_CONTAINS(text_at(report, "text"), "| e_Stop | stop | v_Green → v_Red | excluded |");
  client_close(server);
}

TEST(an_element_that_failed_and_was_then_avoided_counts_as_excluded) {
  client *server = client_start(NULL);
  const char *run = start(server, lights("Lights"), "");
  const char *failed = NULL;
  for (int i = 0; i < 3; i++)
    failed = text_at(CALL(server, "next_step", "{'execution_id':'%s'}", run), "element.id");
  fail_here(server, run, "dark");
  restart(server, run, gw_format(test_arena, ",\"avoid\":[\"%s\"]", failed));
  int64_t excluded =
      number_at(CALL(server, "execution_status", "{'execution_id':'%s'}", run), "excluded");
  CHECK(excluded > 0);
  CHECK_NUMBER(number_at(exported(server, run, "markdown"), "excluded"), excluded);
  client_close(server);
}

TEST(only_the_last_attempt_has_to_finish) {
  client *server = client_start(NULL);
  const char *run = start(server, lights("Lights"), "");
  take_steps(server, run, 2);
  restart(server, run, "");
  finish(server, run);
  CHECK_TEXT(outcome(server, run), "passed");
  CHECK_CONTAINS(exported_text(server, run, "junit"), "<skipped message=\"Restarted after 2 steps");
  restart(server, run, "");
  CHECK_TEXT(outcome(server, run), "incomplete");
  client_close(server);
}

TEST(a_repeated_failure_is_shown_once_with_its_shortest_walk) {
  client *server = client_start(NULL);
  const char *run = start(server, lights("Lights"), forever);
  for (unsigned i = 0; i < 3; i++) {
    take_steps(server, run, (unsigned[]){12, 4, 8}[i]);
    fail_here(server, run, "still red");
    restart(server, run, "");
  }
  const char *text = exported_text(server, run, "markdown");
  CHECK_CONTAINS(text, "### Failed at step 4, v_Green.");
  CHECK_CONTAINS(text, "The shortest of 3 runs that failed this way");
  CHECK_LACKS(text, "### Failed at step 12");
  client_close(server);
}

TEST(blocked_elements_count_only_when_the_run_walks_them) {
  client *server = client_start(NULL);
  const char *text = exported_text(server, start(server, lights("Lights"), ""), "markdown");
  CHECK_CONTAINS(text, "| Lights | 0 of 3 (0%) | 0 of 2 (0%) | 0 | 1 |");
  CHECK_LACKS(text, "BLINK");
  text = exported_text(server, start(server, lights("Lights"), ",\"blocked\":false"), "markdown");
  CHECK_CONTAINS(text, "| Lights | 0 of 4 (0%) | 0 of 2 (0%) | 0 | 0 |");
  CHECK_CONTAINS(text, "| BLINK | untested |");
  client_close(server);
}

TEST(steps_that_were_cut_in_memory_are_said_to_be_cut) {
  client *server = client_start("--kept-steps", "1500", NULL);
  const char *run = start(server, lights("Lights"), forever);
  take_steps(server, run, 2000);
  fail_here(server, run, "worn out");
  CHECK_CONTAINS(exported_text(server, run, "html"), "Not shown: 1,900 earlier steps. The tool");
  restart(server, run, "");
  CHECK_CONTAINS(exported_text(server, run, "html"),
                 "Not shown: 1,900 earlier steps. This run's history was cut in memory");
  client_close(server);
}

TEST(a_failure_outlasts_the_attempts_that_are_cut_from_memory) {
  client *server = client_start("--kept-steps", "50", NULL);
  for (unsigned keep = 0; keep < 2; keep++) {
    const char *run = start(server, lights("Lights"), "");
    take_steps(server, run, 3);
    fail_here(server, run, "dark");
    for (unsigned i = 0; i < 150; i++) restart(server, run, keep ? ",\"keep_coverage\":true" : "");
    finish(server, run);
    cJSON *report = exported(server, run, "junit");
    CHECK_TEXT(text_at(report, "outcome"), "failed");
    CHECK_CONTAINS(text_at(report, "summary"), "earlier attempts, of which none failed");
    CHECK_CONTAINS(text_at(report, "text"), "<failure type=\"e_Go\" message=\"dark\"");
    CHECK_CONTAINS(text_at(report, "text"), "Requirement failed; it is on v_Green, e_Go");
  }
  client_close(server);
}

TEST(the_page_does_not_grow_with_the_run) {
  client *server = client_start(NULL);
  size_t sizes[2];
  for (unsigned i = 0; i < 2; i++) {
    const char *run = start(server, lights("Lights"), forever);
    take_steps(server, run, i ? test_rounds(4000, 1000000) : 400);
    fail_here(server, run, "worn out");
    sizes[i] = strlen(exported_text(server, run, "html"));
  }
  CHECK_THAT(sizes[1] < sizes[0] + 2000, "%zu bytes, then %zu", sizes[0], sizes[1]);
  client_close(server);
}

TEST(merged_executions_share_one_verdict) {
  client *server = client_start(NULL);
  const char *done = start(server, lights("Lights"), ""),
             *open = start(server, lights("Lights"), "");
  finish(server, done);
  cJSON *report =
      CALL(server, "export_report", "{'execution_id':'%s','merge':['%s','%s']}", done, open, done);
  CHECK_CONTAINS(text_at(report, "summary"), "Incomplete. 1 of 2 runs did not finish.");
  CHECK_REFUSED("execution_not_found", server, "export_report",
                "{'execution_id':'%s','merge':['typo']}", done);
  client_close(server);
}

TEST(in_memory_the_oldest_passed_run_gives_way_and_a_failed_one_never_does) {
  client *server = client_start("--kept-steps", "50", NULL);
  const char *failed = start(server, lights("Lights"), ""), *runs[40];
  take_steps(server, failed, 2);
  fail_here(server, failed, "dark");
  CALL(server, "close_execution", "{'execution_id':'%s'}", failed);
  for (size_t i = 0; i < GW_COUNT(runs); i++) {
    finish(server, runs[i] = start(server, lights("Lights"), ""));
    CALL(server, "close_execution", "{'execution_id':'%s'}", runs[i]);
  }
  CHECK_TEXT(text_at(exported(server, runs[38], "junit"), "outcome"), "passed");
  CHECK_CONTAINS(exported_text(server, failed, "junit"),
                 "<failure type=\"v_Red\" message=\"dark\"");
  cJSON *error = CALL_FAILS(server, "export_report", "{'execution_id':'%s'}", runs[0]);
  CHECK_TEXT(text_at(error, "code"), "execution_not_found");
  CHECK_CONTAINS(text_at(error, "message"), "--kept-steps");
  client_close(server);
}
