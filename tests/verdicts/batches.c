/* next_step with `edges`: several steps that are pending together. */
#include <string.h>

#include "verdicts/fixture.h"

static const char *brief(const cJSON *step) {
  return gw_format(test_arena, "%s %s %s %s %s; ", text_at(step, "step"), text_at(step, "name"),
                   text_at(step, "arguments"), text_at(step, "reset"), text_at(step, "variables"));
}

/* All steps to the end, or to the error's reason. */
static const char *whole_run(client *server, const char *run, unsigned edges) {
  gw_text all = {.arena = test_arena};
  for (;;) {
    const cJSON *reply =
        step(server, run, gw_format(test_arena, ",'edges':%u,'include_variables':true", edges));
    const cJSON *steps = json_at(reply, "steps"), *it = NULL;
    if (json_at(reply, "code") || cJSON_IsTrue(json_at(reply, "completed"))) {
      CHECK(!steps);
      return gw_format(test_arena, "%s%s", gw_text_string(&all), text_at(reply, "reason"));
    }
    if (!edges) gw_text_add(&all, brief(json_at(reply, "element")));
    cJSON_ArrayForEach(it, steps) {
      CHECK(it == steps->child || !json_at(it, "reset"));
      CHECK(!it->next || !json_at(it, "stalled"));
      gw_text_add(&all, brief(it));
    }
  }
}

/* Two ways out of the hub that never return. */
static const char *fork_model(void) {
  return double_quoted(
      "{'models':[{'id':'m','generator':'quick_random(edge_coverage(100))','startElementId':'hub',"
      "'actions':['n = 0;'],'vertices':[{'id':'hub','name':'hub'},{'id':'a','name':'a',"
      "'requirements':['A']},{'id':'b','name':'b','requirements':['B']}],'edges':["
      "{'id':'toA','name':'toA','sourceVertexId':'hub','targetVertexId':'a','actions':['n++;']},"
      "{'id':'toB','name':'toB','sourceVertexId':'hub','targetVertexId':'b','actions':['n++;']},"
      "{'id':'inA','name':'inA','sourceVertexId':'a','targetVertexId':'a','requirements':['IN_A']},"
      "{'id':'inB','name':'inB','sourceVertexId':'b','targetVertexId':'b','requirements':['IN_B']}"
      "]}]}");
}

TEST(a_walk_is_the_same_however_many_edges_each_call_takes) {
  const char *const cases[][2] = {
      {star(4, ""), ""},
      {star(3, ""), ",'generator':'explore(length(40))','reset_cost':2"},
      {star(3, ""), ",'generator':'random(edge_pair_coverage(100))'"},
      {fork_model(), ",'reset_cost':1"},
      {fork_model(), ""},
      {door(), ",'patience':3"}};
  client *server = client_start("--db", test_scratch_path("runs.db"), NULL);
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    const char *more = gw_format(test_arena, ",'seed':7%s", cases[i][1]);
    const char *singly = whole_run(server, start(server, cases[i][0], more), 0);
    for (unsigned edges = 1; edges < 100; edges *= 3)
      CHECK_TEXT(whole_run(server, start(server, cases[i][0], more), edges), singly);
  }
  client_close(server);
}

TEST(a_reply_has_that_many_edges_each_with_its_vertex) {
  client *server = client_start(NULL);
  const char *run = start(server, shop(), "");
  CHECK_TEXT(text_at(step(server, run, ",'edges':2"), "steps"),
             "[{'step':1,'name':'e_Open'},{'step':2,'name':'v_Home'},"
             "{'step':3,'name':'e_Add'},{'step':4,'name':'v_Cart'}]");
  const cJSON *rest = step(server, run, ",'edges':99");
  CHECK_TEXT(text_at(rest, "steps.5.name"), "v_Paid");
  CHECK_TEXT(text_at(rest, "completed"), "false");
  CHECK_TEXT(text_at(report(server, run, ""), "outcome"), "incomplete");
  CHECK_TEXT(text_at(step(server, run, ",'edges':99"), "completed"), "true");
  CHECK_TEXT(text_at(report(server, run, ""), "outcome"), "passed");
  client_close(server);
}

TEST(ten_edges_at_once_take_at_most_100_bytes_for_each_action) {
  client *server = client_start(NULL);
  const char *run = start(server, shop(), ",'generator':'random(never)','seed':1");
  size_t bytes = 0, actions = 0;
  for (int call = 0; call < 50; call++) {
    const char *text = json_text(step(server, run, ",'edges':10"));
    bytes += strlen(text);
    actions += count_of(text, "\"e_");
  }
  CHECK_NUMBER(actions, 500);
  CHECK_THAT(bytes <= 100 * actions, "%zu bytes", bytes);
  client_close(server);
}

TEST(steps_whose_reply_was_lost_come_again_whole) {
  const char *path = test_scratch_path("runs.db");
  static const char again[] = ",'edges':30,'include_variables':true,'expected_step':62";
  for (int with_file = 0; with_file < 2; with_file++) {
    client *server =
        client_start(with_file ? "--db" : "--kept-steps", with_file ? path : "2", NULL);
    const char *run = start(server, star(3, ""), ",'generator':'random(never)'");
    step(server, run, ",'edges':30");
    const char *lost = text_at(step(server, run, again), "steps");
    CHECK_CONTAINS(lost, "'variables':{'trips':30}");
    if (with_file) {
      client_kill(server);
      server = client_start("--db", path, NULL);
      const cJSON *refusal = step(server, run, ",'include_variables':true");
      CHECK_TEXT(text_at(refusal, "code"), "step_conflict");
      CHECK_TEXT(text_at(refusal, "steps"), lost);
      CHECK_TEXT(query(path, "SELECT result, count(*) FROM steps GROUP BY 1"),
                 "passed|61 pending|60");
    }
    const cJSON *reply = step(server, run, again);
    CHECK_TEXT(text_at(reply, "replayed"), "true");
    CHECK_TEXT(text_at(reply, "steps"), lost);
    CHECK_NUMBER(number_at(step(server, run, ""), "element.step"), 122);
    client_close(server);
  }
}

TEST(a_failure_names_its_step_and_what_came_after_counts_for_nothing) {
  client *server = client_start(NULL);
  const char *run = start(server, star(2, ""), ",'generator':'random(length(30))'");
  step(server, run, ",'edges':10");
  CHECK_NUMBER(number_at(status(server, run, ""), "requirements.passed"), 0);
  CHECK_CONTAINS(
      text_at(CALL_FAILS(server, "report_failure", "{'execution_id':'%s'}", run), "message"),
      "steps 1 to 21 are pending");
  CALL(server, "report_failure", "{'execution_id':'%s','step':3}", run);
  CHECK_NUMBER(number_at(status(server, run, ""), "requirements.passed"), 2);
  CHECK_NUMBER(number_at(status(server, run, ""), "requirements.failed"), 1);
  CALL(server, "restart_execution", "{'execution_id':'%s','keep_coverage':true}", run);
  CHECK_NUMBER(number_at(status(server, run, ""), "statistics.visited_edges"), 1);
  client_close(server);
}

TEST(steps_are_undone_after_a_reset_too) {
  client *server = client_start(NULL);
  const char *run = start(server, fork_model(), ",'reset_cost':1");
  step(server, run, ",'edges':10");
  const cJSON *second = step(server, run, ",'edges':10");
  CHECK_TEXT(text_at(second, "steps.0.reset"), "true");
  CALL(server, "report_failure", "{'execution_id':'%s','step':%s}", run,
       text_at(second, "steps.1.step"));
  const cJSON *now = status(server, run, "");
  CHECK_NUMBER(number_at(now, "requirements.passed"), 2);
  CHECK_NUMBER(number_at(now, "statistics.visited_edges"), 3);
  CHECK_NUMBER(number_at(now, "statistics.visited_vertices"), 2);
  client_close(server);
}

TEST(a_step_with_alternatives_is_the_last_and_observed_is_its_result) {
  const char *model = star(
      1,
      ",{'id':'heads','name':'toss','sourceVertexId':'tip0','targetVertexId':'hub','expect':'1'},"
      "{'id':'tails','name':'toss','sourceVertexId':'tip0','targetVertexId':'tip0','expect':'2'}");
  client *server = client_start(NULL);
  const char *run = start(server, model, ",'path':['out0','heads','out0','heads']");
  const cJSON *reply = step(server, run, ",'edges':10");
  CHECK_NUMBER(cJSON_GetArraySize(json_at(reply, "steps")), 4);
  CHECK_TEXT(text_at(reply, "steps.3.alternatives"), "[1,2]");
  CHECK_TEXT(text_at(step(server, run, ",'edges':10"), "code"), "invalid_input");
  CHECK_TEXT(text_at(step(server, run, ",'edges':10,'observed':1"), "steps.0.name"), "hub");
  CHECK_NUMBER(number_at(step(server, run, ",'edges':10,'observed':3"), "failed.step"), 8);
  client_close(server);
}
