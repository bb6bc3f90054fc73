/* Two defects, and which walk each is shown with. */
#include <stdlib.h>
#include <string.h>

#include "failures/ring.h"

#define SAYS(message) ",\"message\":\"" message "\""
#define SIGNED(message, signature) SAYS(message) ",\"signature\":\"" signature "\""

static const char long_way[] = "ab bb bb bc cc cc cd";

static const char *fail_system(client *server, const defect *defects) {
  const char *id = start_path(server, ring, long_way, "");
  run_system(server, id, defects);
  return id;
}

/* In memory, and with a file. */
static client *start_server(unsigned with_file) {
  return with_file ? client_start("--db", test_scratch_path("runs.db"), NULL) : client_start(NULL);
}

static const char *report_of(client *server, const char *id, const char *format) {
  return text_at(CALL(server, "export_report", ON ",'format':'%s'}", id, format), "text");
}

/* Which of the two messages stands last before `walk`. */
static const char *message_over(const char *report, const char *walk, const char *const two[2]) {
  const char *end = strstr(report, walk), *found = "(none)";
  REQUIRE_THAT(end, "no '%s' in %s", walk, report);
  for (const char *at = report; at < end; at++)
    for (size_t i = 0; i < 2; i++)
      if (strncmp(at, two[i], strlen(two[i])) == 0) found = two[i];
  return found;
}

TEST(without_signatures_each_message_is_shown_with_the_walk_that_gave_it) {
  static const defect defects[] = {{"*bb*d d", SAYS("overflow")}, {"*d d", SAYS("typo")}, {0}};
  static const char *const formats[] = {"markdown", "html", "junit"};
  static const char *const messages[] = {"overflow", "typo"};
  for (unsigned with_file = 0; with_file < 2; with_file++) {
    client *server = start_server(with_file);
    const char *id = fail_system(server, defects);
    cJSON *reply = shrink_system(server, id, defects);
    CHECK_TEXT(path_of(reply), "a ac c cd d");
    CHECK_TEXT(text_at(reply, "case.failure.message"), "typo");
    for (size_t i = 0; i < GW_COUNT(formats); i++) {
      const char *report = report_of(server, id, formats[i]);
      CHECK_TEXT(message_over(report, "Shrunk to 5 steps", messages), "typo");
      CHECK_TEXT(message_over(report, "n=2", messages), "overflow");
    }
    client_close(server);
  }
}

TEST(a_message_that_shrinking_only_passes_through_is_in_the_report) {
  static const defect defects[] = {{"*bb*bb*cc*cc*cd", SAYS("first")},
                                   {"*bb*bb*cd", SAYS("second")},
                                   {"*bb*cd", SAYS("third")},
                                   {0}};
  client *server = client_start(NULL);
  const char *id = fail_system(server, defects);
  run_system(server, next_candidate(server, id), defects + 3);
  /* This one is run twice, and the system has changed in between. */
  const char *candidate = next_candidate(server, id);
  run_system(server, candidate, (defect[]){{"*cd", SAYS("passing")}, {0}});
  CALL(server, "restart_execution", ON "}", candidate);
  run_system(server, candidate, (defect[]){{"*cd", SAYS("third")}, {0}});
  shrink_system(server, id, defects);
  const char *report = report_of(server, id, "markdown");
  CHECK_CONTAINS(report, "first");
  CHECK_CONTAINS(report, "passing");
  CHECK_CONTAINS(report, "third");
  client_close(server);
}

TEST(a_long_walk_that_a_shorter_one_has_beaten_keeps_its_message_and_its_last_steps) {
  gw_text way = {.arena = test_arena};
  for (int lap = 0; lap < 30; lap++) gw_text_add(&way, "ab bc cd da ");
  client *server = client_start(NULL);
  const char *id = start_path(server, ring, gw_format(test_arena, "%sac cc", way.bytes), "");
  run(server, id, "cc");
  /* It takes 12 laps, and each rerun has a message of its own. */
  const char *laps = "*da*da*da*da*da*da*da*da*da*da*da*da*cc";
  cJSON *reply;
  for (int rerun = 0; reply = shrink(server, id), cJSON_IsFalse(json_at(reply, "done")); rerun++)
    run_system(server, text_at(reply, "execution_id"),
               (defect[]){{laps, gw_format(test_arena, SAYS("rerun %d"), rerun)}, {0}});
  CHECK_NUMBER(cJSON_GetArraySize(json_at(reply, "case.path")), number_at(reply, "steps"));
  const char *other = strstr(report_of(server, id, "junit"), "Other reruns failed");
  REQUIRE(other && (other = strstr(other, "\nAfter ")));
  CHECK(strtol(other + strlen("\nAfter "), NULL, 10) > number_at(reply, "steps"));
  const char *end = strstr(other, " failed\n");
  REQUIRE(end);
  CHECK_NUMBER(count_of(gw_copy_span(test_arena, other, (size_t)(end - other)), ". "), 40);
  client_close(server);
}

TEST(with_a_signature_only_the_same_one_reproduces_and_the_other_failure_is_kept) {
  static const defect defects[] = {
      {"*bb*d d", SIGNED("overflow", "A")}, {"*d d", SIGNED("typo", "B")}, {0}};
  for (unsigned with_file = 0; with_file < 2; with_file++) {
    client *server = start_server(with_file);
    const char *id = fail_system(server, defects);
    CHECK_TEXT(run_system(server, next_candidate(server, id), defects), "a ac c cd d");
    cJSON *reply = shrink_system(server, id, defects);
    CHECK_TEXT(path_of(reply), "a ab b bb b bc c cd d");
    CHECK_TEXT(text_at(reply, "minimal"), "true");
    CHECK_TEXT(text_at(reply, "case.failure"), "{'message':'overflow','signature':'A'}");
    CHECK_NUMBER(cJSON_GetArraySize(json_at(reply, "other_failures")), 1);
    CHECK_TEXT(path_of(json_at(reply, "other_failures.0")), "a ac c cd d");
    CHECK_TEXT(text_at(reply, "other_failures.0.failure.message"), "typo");
    const char *report = report_of(server, id, "markdown");
    CHECK_NUMBER(count_of(report, "### Failed at step"), 2);
    CHECK_CONTAINS(report, "### Failed at step 5, d.\n\n    typo\n");
    client_close(server);
  }
}

TEST(a_candidate_with_no_signature_does_not_reproduce_a_failure_that_has_one) {
  client *server = client_start(NULL);
  const char *id = fail_system(server, (defect[]){{"*cd", SIGNED("overflow", "A")}, {0}});
  run(server, next_candidate(server, id), "cd");
  CHECK_NUMBER(number_at(shrink(server, id), "steps"), 14);
  client_close(server);
}

TEST(a_failure_elsewhere_is_reported_at_once_and_after_everything_is_closed) {
  static const defect defects[] = {{"*cd", SAYS("overflow")}, {"*ac", SAYS("crash")}, {0}};
  for (unsigned with_file = 0; with_file < 2; with_file++) {
    client *server = start_server(with_file);
    const char *id = fail_system(server, defects);
    run_system(server, next_candidate(server, id), defects);
    CHECK_CONTAINS(report_of(server, id, "markdown"), "### Failed at step 2, ac.\n\n    crash\n");
    CHECK_TEXT(path_of(shrink_system(server, id, defects)), "a ab b bc c cd");
    CALL(server, "close_execution", ON "}", id);
    cJSON *report = CALL(server, "export_report", ON "}", id);
    CHECK_CONTAINS(text_at(report, "text"), "### Failed at step 2, ac.\n\n    crash\n");
    CHECK_CONTAINS(text_at(report, "summary"), "2 of 2 runs failed");
    client_close(server);
  }
}

enum { CLOSED, UNJUDGED, NOT_MINIMAL, OLD_EXECUTIONS };

/* Made by release 1.0.0 on the ring. Its first execution is closed: it failed with "overflow", one
 * candidate with "crash" at ac, and the last with "typo". The second is open, and so is its first
 * candidate, which has failed with "again" and has not been judged. The third set `code` before
 * each edge, fails at cd when that is 5, and was called minimal with a loop left in it. */
static client *open_format_1(const char **ids) {
  size_t size = 0;
  const char *bytes = test_read_file(test_source_path("tests/failures/format-1.db"), &size);
  test_write_file(test_scratch_path("old.db"), bytes, size);
  client *server = client_start("--db", test_scratch_path("old.db"), NULL);
  const cJSON *open = CALL(server, "list_executions", "{}");
  ids[UNJUDGED] = text_at(open, "executions.2.execution_id");
  ids[NOT_MINIMAL] = text_at(open, "executions.0.execution_id");
  const cJSON *all = CALL(server, "list_executions", "{'include_closed':true}");
  ids[CLOSED] = text_at(json_at(all, "executions")->child->prev, "execution_id");
  return server;
}

TEST(shrinking_in_a_file_of_format_1_gets_its_messages_and_goes_on) {
  const char *ids[OLD_EXECUTIONS];
  client *server = open_format_1(ids);
  const char *report = report_of(server, ids[CLOSED], "markdown");
  CHECK_TEXT(message_over(report, "Shrunk to 7 steps", (const char *[]){"overflow", "typo"}),
             "typo");
  CHECK_CONTAINS(report, "### Failed at step 2, ac.\n\n    crash\n");
  CHECK_TEXT(path_of(json_at(shrink(server, ids[CLOSED]), "case")), "a ab b bc c cd d");

  cJSON *reply = shrink(server, ids[UNJUDGED]);
  CHECK_TEXT(path_of(reply), "a ac c cd");
  CHECK_NUMBER(number_at(reply, "reruns"), 1);
  CHECK_TEXT(text_at(reply, "case.failure.message"), "again");

  reply = shrink(server, ids[NOT_MINIMAL]);
  CHECK_NUMBER(number_at(reply, "steps"), 6);
  CHECK_TEXT(run(server, text_at(reply, "execution_id"), "cd"), "a ac c cd");
  reply = shrink(server, ids[NOT_MINIMAL]);
  CHECK_TEXT(text_at(reply, "minimal"), "true");
  CHECK_CONTAINS(text_at(reply, "data_calls"),
                 "{'after_step':3,'model_id':'m','values':{'code':5}}");
  client_close(server);
}
