/* What shrink_failure does with each way that a candidate can end, and across restarts. */
#include <string.h>

#include "failures/ring.h"

static int64_t open_executions(client *server) {
  return number_at(CALL(server, "list_executions", "{}"), "total");
}

TEST(a_failure_with_no_history_takes_one_rerun_by_the_shortest_route) {
  client *server = client_start(NULL);
  const char *id = fail_on(server, "ab bb bb bc cc cd", "cd");
  cJSON *reply = shrink_fully(server, id, "cd");
  CHECK_TEXT(path_of(reply), "a ac c cd");
  CHECK_NUMBER(number_at(reply, "reruns"), 1);
  CHECK_NUMBER(number_at(reply, "original_steps"), 12);
  CHECK_TEXT(text_at(reply, "minimal"), "true");
  CHECK_TEXT(json_text(shrink(server, id)), json_text(reply));
  CHECK_NUMBER(open_executions(server), 1);
  const char *replay = text_at(CALL(server, "start_execution", "{'model':%s,'path':%s}", ring,
                                    json_text(json_at(reply, "path"))),
                               "execution_id");
  CHECK_TEXT(run(server, replay, "cd"), "a ac c cd");
  client_close(server);
}

TEST(a_walk_that_is_already_shortest_needs_no_rerun) {
  client *server = client_start(NULL);
  CHECK_TEXT(path_of(shrink(server, fail_on(server, "ab", "a"))), "a");
  CHECK_TEXT(path_of(shrink(server, fail_on(server, "ab bb", "bb"))), "a ab b bb");
  client_close(server);
}

TEST(candidates_open_their_guards_and_keep_off_what_was_avoided) {
  client *server = client_start(NULL);
  const char *id = fail_on(server, "ab bb bb bb bb bb bc cc n3", "n3");
  CHECK_TEXT(path_of(shrink_fully(server, id, "n3")), "a ab b bb b bb b bb b bc c n3");
  id = start_path(server, ring, "ab bb bc cc cd", ",\"avoid\":[\"ac\"]");
  run(server, id, "cd");
  CHECK_TEXT(path_of(shrink_fully(server, id, "cd")), "a ab b bc c cd");
  client_close(server);
}

TEST(candidates_replay_the_data_that_the_client_set) {
  client *server = client_start(NULL);
  const char *id = start_path(server, ring, "ab bb bb bc cc cc key", "");
  CALL(server, "set_execution_data", ON ",'values':{'code':3}}", id);
  for (int step = 1; step <= 13; step++) CALL(server, "next_step", ON "}", id);
  CALL(server, "set_execution_data", ON ",'script':'code += 4'}", id);
  run(server, id, "key");
  cJSON *reply = shrink_fully(server, id, "key");
  CHECK_TEXT(path_of(reply), "a ac c key");
  CHECK_TEXT(text_at(reply, "data_calls"),
             "[{'after_step':0,'model_id':'m','values':{'code':3}},"
             "{'after_step':3,'model_id':'m','script':'code += 4'}]");
  reply = CALL(server, "shrink_failure", ON ",'offset':1,'limit':2}", id);
  CHECK_TEXT(path_of(reply), "ac c");
  CHECK_TEXT(text_at(reply, "data_calls"), "[]");
  CHECK_NUMBER(number_at(reply, "next_offset"), 3);
  client_close(server);
}

TEST(a_candidate_that_fails_elsewhere_is_no_reproduction_and_the_next_goes_around) {
  client *server = client_start(NULL);
  const char *id = fail_on(server, "ab bb bb bc cc cd", "cd");
  CHECK_TEXT(run(server, next_candidate(server, id), "ac"), "a ac");
  cJSON *reply = shrink(server, id);
  CHECK_NUMBER(number_at(reply, "steps"), 12);
  CHECK_TEXT(run(server, text_at(reply, "execution_id"), "cd"), "a ab b bc c cd");
  CHECK_TEXT(path_of(shrink(server, id)), "a ab b bc c cd");
  client_close(server);
}

TEST(a_candidate_that_the_clients_own_data_blocks_is_no_reproduction) {
  client *server = client_start(NULL);
  const char *id = fail_on(server, "ab bb bb bb bb bc n3", "n3");
  const char *candidate = next_candidate(server, id);
  for (int step = 1; step <= 11; step++) CALL(server, "next_step", ON "}", candidate);
  CALL_FAILS(server, "next_step", ON ",'values':{'n':0}}", candidate);
  cJSON *reply = shrink(server, id);
  CHECK_NUMBER(number_at(reply, "reruns"), 1);
  CHECK_NUMBER(number_at(reply, "steps"), 14);
  client_close(server);
}

TEST(a_candidate_that_fails_early_at_the_same_element_is_cut_there) {
  client *server = client_start(NULL);
  const char *id = fail_on(server, "ab bb bb bb bc cd da ac n3 da ab bc", "n3 d da a ab b bc c");
  cJSON *reply;
  /* From now on c fails whenever it comes after bb, unlike in the first run. */
  while (reply = shrink(server, id), cJSON_IsFalse(json_at(reply, "done")))
    run(server, text_at(reply, "execution_id"), "bb b bc c");
  CHECK_TEXT(path_of(reply), "a ab b bb b bc c");
  client_close(server);
}

TEST(an_unfinished_candidate_comes_again_and_a_closed_one_is_skipped) {
  client *server = client_start(NULL);
  const char *id = fail_on(server, "ab bc cd", "cd"), *candidate = next_candidate(server, id);
  for (int step = 1; step <= 4; step++) CALL(server, "next_step", ON "}", candidate);
  cJSON *reply = shrink(server, id);
  CHECK_TEXT(text_at(reply, "execution_id"), candidate);
  CHECK_CONTAINS(text_at(reply, "warnings.0"), "the same candidate");
  CALL(server, "close_execution", ON "}", candidate);
  reply = shrink(server, id);
  CHECK_TEXT(path_of(reply), "a ab b bc c cd");
  CHECK_TEXT(text_at(reply, "minimal"), "false");
  client_close(server);
}

TEST(a_candidate_that_failed_counts_though_it_was_closed_or_run_again) {
  client *server = client_start(NULL);
  const char *id = fail_on(server, "ab bc cd", "cd"), *candidate = next_candidate(server, id);
  run(server, candidate, "cd");
  CALL(server, "restart_execution", ON "}", candidate);
  run(server, candidate, "nothing");
  CALL(server, "close_execution", ON "}", candidate);
  CHECK_TEXT(path_of(shrink(server, id)), "a ac c cd");
  client_close(server);
}

TEST(the_candidates_own_id_goes_on_with_the_same_shrinking) {
  client *server = client_start(NULL);
  const char *candidate = next_candidate(server, fail_on(server, "ab bc cd", "cd"));
  run(server, candidate, "cd");
  CHECK_NUMBER(number_at(shrink(server, candidate), "original_steps"), 6);
  CHECK_NUMBER(open_executions(server), 1);
  client_close(server);
}

TEST(stop_gives_the_shortest_so_far_and_a_later_call_goes_on) {
  client *server = client_start(NULL);
  const char *id = fail_on(server, "ab bc cd", "cd");
  next_candidate(server, id);
  cJSON *reply = CALL(server, "shrink_failure", ON ",'stop':true}", id);
  CHECK_TEXT(path_of(reply), "a ab b bc c cd");
  CHECK_TEXT(text_at(reply, "minimal"), "false");
  CHECK_NUMBER(open_executions(server), 1);
  reply = shrink_fully(server, id, "cd");
  CHECK_TEXT(path_of(reply), "a ac c cd");
  CHECK_TEXT(text_at(reply, "minimal"), "true");
  client_close(server);
}

TEST(a_failure_that_never_comes_again_gets_a_warning_and_stays_as_it_was) {
  client *server = client_start(NULL);
  const char *id = fail_on(
      server, "ab bb bb bc cc cd da ac cc cd da ab bb bc cc cd da ab bb bc cd da ac cc cc n3",
      "n3");
  bool warned = false;
  cJSON *reply;
  while (reply = shrink(server, id), cJSON_IsFalse(json_at(reply, "done"))) {
    warned |= strstr(text_at(reply, "warnings"), "no candidate has shown the failure") != NULL;
    run(server, text_at(reply, "execution_id"), "nothing");
  }
  CHECK(warned);
  CHECK_NUMBER(number_at(reply, "steps"), number_at(reply, "original_steps"));
  client_close(server);
}

TEST(only_a_failed_attempt_can_be_shrunk_and_a_new_failure_starts_afresh) {
  client *server = client_start(NULL);
  CHECK_REFUSED("execution_not_found", server, "shrink_failure", ON "}", "nothing");
  const char *id = fail_on(server, "ab bb bc cd", "cd");
  next_candidate(server, id);
  CALL(server, "restart_execution", ON "}", id);
  CHECK_CONTAINS(text_at(CALL_FAILS(server, "shrink_failure", ON "}", id), "message"),
                 "call report_failure");
  run(server, id, "bc");
  CHECK_TEXT(path_of(shrink_fully(server, id, "bc")), "a ab b bc");
  CHECK_NUMBER(open_executions(server), 1);
  client_close(server);
}

TEST(a_report_shows_the_shrunk_walk_of_each_attempt) {
  client *server = client_start(NULL);
  const char *id = fail_on(server, "ab bb bc cd", "cd");
  shrink_fully(server, id, "cd");
  CALL(server, "restart_execution", ON "}", id);
  run(server, id, "bc c");
  shrink_fully(server, id, " c");
  const char *report = text_at(CALL(server, "export_report", ON "}", id), "text");
  CHECK_CONTAINS(report, "Shrunk to 4 steps");
  CHECK_CONTAINS(report, "Shrunk to 3 steps");
  client_close(server);
}

TEST(shrinking_takes_one_slot_and_loses_nothing_when_there_is_none) {
  client *server = client_start("--max-executions", "1", NULL);
  const char *id = fail_on(server, "ab bb bb bc cc cd", "cd");
  const char *other = start_path(server, ring, "ab", "");
  CHECK_REFUSED("execution_limit_reached", server, "shrink_failure", ON "}", id);
  CALL(server, "close_execution", ON "}", other);
  CHECK_TEXT(path_of(shrink_fully(server, id, "cc c cd")), "a ac c cc c cd");
  client_close(server);
}

TEST(a_history_that_was_cut_from_memory_is_refused_with_the_fix) {
  client *server = client_start("--kept-steps", "2", NULL);
  const char *id = fail_on(server, "ab bb bb bc cc cd", "cd");
  CHECK_CONTAINS(text_at(CALL_FAILS(server, "shrink_failure", ON "}", id), "message"), "--db");
  client_close(server);
}

TEST(a_walk_that_went_on_at_another_models_start_is_shrunk_too) {
  static const char apart[] =
      "{\"models\":[{\"id\":\"m\",\"startElementId\":\"a\",\"vertices\":[{\"id\":\"a\"},"
      "{\"id\":\"b\"}],\"edges\":[{\"id\":\"ab\",\"sourceVertexId\":\"a\",\"targetVertexId\":\"b\"}"
      "]},{\"id\":\"n\",\"startElementId\":\"x\",\"vertices\":[{\"id\":\"x\"},{\"id\":\"y\"}],"
      "\"edges\":[{\"id\":\"xx\",\"sourceVertexId\":\"x\",\"targetVertexId\":\"x\"},"
      "{\"id\":\"xy\",\"sourceVertexId\":\"x\",\"targetVertexId\":\"y\"}]}]}";
  client *server = client_start(NULL);
  const char *id = start_path(server, apart, "ab xx xx xy", "");
  run(server, id, "xy");
  CHECK_TEXT(path_of(shrink_fully(server, id, "xy")), "a ab b x xy");
  client_close(server);
}

static client *crash_and_resume(client *server, const char *database) {
  client_kill(server);
  return client_start("--db", database, NULL);
}

/* Every candidate's steps, and the last reply. */
static const char *shrinking_story(const char *database, bool crashes) {
  client *server = client_start("--db", database, NULL);
  const char *id =
      fail_on(server, "ab bb bc cd da ac cc cd da ab bb bb bc cc cc cd", "c cc c cc c cd");
  gw_text story = {.arena = test_arena};
  cJSON *reply;
  while (reply = shrink(server, id), cJSON_IsFalse(json_at(reply, "done"))) {
    const char *candidate = text_at(reply, "execution_id");
    if (crashes) server = crash_and_resume(server, database);
    CHECK_TEXT(next_candidate(server, id), candidate);
    gw_text_add_format(&story, "%s\n", run(server, candidate, "c cc c cc c cd"));
    if (crashes) server = crash_and_resume(server, database);
  }
  CHECK_TEXT(path_of(reply), "a ac c cc c cc c cd");
  gw_text_add(&story, json_text(reply));
  client_close(server);
  return story.bytes;
}

TEST(shrinking_goes_on_after_a_crash_as_if_nothing_had_happened) {
  CHECK_TEXT(shrinking_story(test_scratch_path("crashed.db"), true),
             shrinking_story(test_scratch_path("calm.db"), false));
}
