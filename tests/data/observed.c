/* What a step expects and what the client observed, through the server. */
#include <string.h>

#include "data/models.h"

static const char *start_adding(client *server) {
  const char *run =
      start(server, adder(),
            ",'path':[{'id':'e_Add','arguments':{'n':7}},{'id':'e_Add','arguments':{'n':5}}]");
  walk(server, run, 1);
  return run;
}

TEST(a_step_has_its_arguments_and_what_it_expects_wherever_it_is_shown) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL);
  const char *run = start_adding(server), *values = "'arguments':{'n':7},'step':2,'expected':7";
  CHECK_CONTAINS(text_at(step(server, run, ""), "element"), values);
  client_kill(server);
  server = client_start("--db", path, NULL);
  CHECK_CONTAINS(text_at(status(server, run, ""), "current"), values);
  const cJSON *conflict = step(server, run, ",'observed':7");
  CHECK_TEXT(text_at(conflict, "code"), "step_conflict");
  CHECK_CONTAINS(text_at(conflict, "element"), values);
  CHECK_CONTAINS(text_at(step(server, run, ",'expected_step':2"), "element"), values);
  for (int repeat = 0; repeat < 2; repeat++)
    CHECK_NUMBER(
        number_at(step(server, run, ",'expected_step':3,'observed':'7.0'"), "element.step"), 3);
  CHECK_CONTAINS(text_at(step(server, run, ""), "element"),
                 "'arguments':{'n':5},'step':4,'expected':12");
  CHECK_TEXT(
      query(path, "SELECT step, arguments, expected, observed, result FROM steps WHERE step = 2"),
      "2|{\"n\":7}|7|\"7.0\"|passed");
  client_close(server);
}

TEST(a_mismatch_is_the_failure_of_its_step) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL);
  const char *run = start_adding(server);
  walk(server, run, 1);
  const cJSON *reply = step(server, run, ",'observed':null,'values':{'sum':99}");
  CHECK_TEXT(text_at(reply, "code"), "execution_halted");
  CHECK_TEXT(text_at(reply, "message"), "expected 7, but observed null");
  CHECK_NUMBER(number_at(reply, "failed.step"), 2);
  client_kill(server);
  server = client_start("--db", path, NULL);
  CHECK_TEXT(text_at(step(server, run, ",'expected_step':3,'observed':7"), "code"),
             "execution_halted");
  const cJSON *state = status(server, run, "");
  CHECK_TEXT(text_at(state, "message"), "expected 7, but observed null");
  CHECK_NUMBER(number_at(state, "variables.sum"), 7);
  CHECK_NUMBER(number_at(state, "requirements.failed"), 1);
  CHECK_TEXT(query(path, "SELECT result FROM steps WHERE observed = 'null'"), "failed");
  static const char *const formats[] = {"junit", "markdown", "html"};
  for (size_t i = 0; i < GW_COUNT(formats); i++) {
    const cJSON *report = report_of(server, run, formats[i]);
    CHECK_TEXT(text_at(report, "outcome"), "failed");
    CHECK_CONTAINS(text_at(report, "text"),
                   strcmp(formats[i], "html") ? "Observed: null" : "Observed</dt><dd><code>null");
  }
  client_close(server);
}

TEST(an_observed_that_nothing_expects_is_refused_and_changes_nothing) {
  client *server = client_start(NULL);
  const char *run = start(server, adder(), "");
  CHECK_CONTAINS(text_at(step(server, run, ",'observed':1"), "message"), "no step has been issued");
  walk(server, run, 1);
  const char *before = text_at(status(server, run, ""), "");
  const cJSON *refusal = step(server, run, ",'observed':1,'values':{'sum':3}");
  CHECK_TEXT(text_at(refusal, "code"), "invalid_input");
  CHECK_CONTAINS(text_at(refusal, "message"), "has no `expect`");
  CHECK_TEXT(text_at(status(server, run, ""), ""), before);
  client_close(server);
}

/* e_Send gives 200 and stays, or 503 and goes away; it may also give 504. */
static const char *sender(void) {
#define SEND(id, to, more) \
  EDGE(id, "e_Send", "v_Home", to, "'parameters':{'size':[1,2]},'requirements':['" id "']," more)
  return model_with(
      "'actions':['sent = 0'],",
      SEND("ok", "v_Home", "'expect':'200','actions':['sent += size']") "," SEND(
          "busy", "v_Away",
          "'expect':'503'") "," SEND("lost", "v_Home",
                                     "'expect':'504','optional':true") "," EDGE("e_Wait", "e_Wait",
                                                                                "v_Away", "v_Home",
                                                                                "'guard':'sent >= "
                                                                                "0'"));
}

/* Walks with a system whose `rare`th answer is `answer`, and all others 200. With `path` the server
 * is killed before every call. Gives the last reply. */
static cJSON *send_until_the_end(client **server, const char *path, const char *run, unsigned rare,
                                 unsigned answer, unsigned *sends) {
  const char *observed = "";
  int64_t sent = 0;
  *sends = 0;
  for (unsigned number = 1;; number++) {
    if (path) client_kill(*server);
    if (path) *server = client_start("--db", path, NULL);
    cJSON *reply =
        step(*server, run, gw_format(test_arena, ",'expected_step':%u%s", number, observed));
    if (!json_at(reply, "element.step")) return reply;
    REQUIRE(number < 200);
    CHECK_TEXT(text_at(reply, "element.data"), gw_format(test_arena, "sent=%d", (int)sent));
    observed = "";
    if (strcmp(text_at(reply, "element.name"), "e_Send") != 0) continue;
    CHECK_TEXT(text_at(reply, "element.alternatives"), "[200,503,504]");
    CHECK(!json_at(reply, "element.expected"));
    bool is_rare = ++*sends == rare;
    if (!is_rare) sent += number_at(reply, "element.arguments.size");
    observed = gw_format(test_arena, ",'observed':%u", is_rare ? answer : 200);
  }
}

static void check_several_results(const char *path, bool kills) {
  static const char *const generators[] = {
      "quick_random(edge_coverage(100))", "new_york_street_sweeper()",
      "explore(edge_coverage(100))", "random(edge_coverage(100))"};
  client *server = path ? client_start("--db", path, NULL) : client_start(NULL);
  for (size_t i = 0; i < (kills ? 1 : GW_COUNT(generators)); i++) {
    const char *more =
        gw_format(test_arena, ",'generator':'%s','patience':12,'seed':1", generators[i]);
    const char *run = start(server, sender(), more), *killing = kills ? path : NULL;
    unsigned sends = 0;
    CHECK_TEXT(text_at(send_until_the_end(&server, killing, run, 9, 503, &sends), "completed"),
               "true");
    CHECK_NUMBER(sends, 9);
    CHECK_TEXT(text_at(report_of(server, run, "junit"), "outcome"), "passed");
    CHECK_CONTAINS(text_at(status(server, run, ""), "requirements"), "'passed':2");
    if (path) {
      CHECK_TEXT(
          query(path,
                "SELECT element_id, visits, (SELECT count(*) FROM steps s WHERE s.execution_id = "
                "c.execution_id AND s.element_id = c.element_id AND expected = observed) "
                "FROM element_coverage c WHERE execution_id = '%s' AND name = 'e_Send' ORDER BY 1",
                run),
          "busy|1|1 lost|0|0 ok|8|8");
    }

    run = start(server, sender(), more);
    const cJSON *end = send_until_the_end(&server, killing, run, 0, 0, &sends);
    CHECK_CONTAINS(text_at(end, "unreached"), "not_observed");
    CHECK_NUMBER(sends, 12);
    CHECK_TEXT(text_at(report_of(server, run, "junit"), "outcome"), "incomplete");

    run = start(server, sender(), more);
    end = send_until_the_end(&server, killing, run, 3, 418, &sends);
    CHECK_TEXT(text_at(end, "code"), "execution_halted");
    CHECK_TEXT(text_at(end, "message"), "expected one of [200,503,504], but observed 418");
    CHECK_NUMBER(number_at(status(server, run, ""), "requirements.failed"), 1);
    CHECK_CONTAINS(text_at(report_of(server, run, "junit"), "text"),
                   "Expected: one of [200,503,504]\n  Observed: 418");
  }
  client_close(server);
}

TEST(a_rare_result_is_sought_an_optional_one_is_not_and_an_unlisted_one_fails) {
  check_several_results(NULL, false);
  check_several_results(test_scratch_path("runs.db"), false);
  check_several_results(test_scratch_path("killed.db"), true);
}

static const char *start_awaiting(client *server) {
  const char *run = start(server, sender(), ",'path':[{'id':'ok','arguments':{'size':2}},'ok']");
  walk(server, run, 2);
  return run;
}

TEST(a_step_with_alternatives_stays_pending_until_a_call_with_its_result_succeeds) {
  client *server = client_start(NULL);
  const char *run = start_awaiting(server), *before = text_at(status(server, run, ""), "");
  static const char *const refused[] = {"", ",'values':{'sent':1}", ",'observed':200,'script':'('"};
  for (size_t i = 0; i < GW_COUNT(refused); i++) {
    CHECK(json_at(step(server, run, refused[i]), "code"));
    CHECK_TEXT(text_at(status(server, run, ""), ""), before);
  }
  CHECK_TEXT(text_at(step(server, run, ",'observed':200,'script':'sent *= 10'"), "element.data"),
             "sent=20");
  client_close(server);
}

TEST(a_failure_while_a_result_is_awaited_blames_that_step_or_undoes_it) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL);
  for (int blamed = 2; blamed <= 4; blamed += 2) {
    const char *run = start_awaiting(server);
    step(server, run, ",'observed':200");
    step(server, run, "");
    CALL(server, "report_failure", "{'execution_id':'%s','step':%d}", run, blamed);
    CHECK_NUMBER(number_at(status(server, run, ""), "variables.sent"), 2);
    CHECK_NUMBER(number_at(status(server, run, ""), "requirements.failed"), 1);
    CHECK_TEXT(
        query(path,
              "SELECT visits FROM element_coverage WHERE execution_id = '%s' AND element_id = 'ok'",
              run),
        blamed == 2 ? "1" : "2");
    CHECK_TEXT(text_at(report_of(server, run, "html"), "outcome"), "failed");
  }
  client_close(server);
}

TEST(a_path_that_gets_another_legal_result_records_that_and_is_incomplete) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL);
  const char *run = start_awaiting(server);
  CHECK_TEXT(text_at(step(server, run, ",'observed':503"), "element.name"), "v_Away");
  CHECK_CONTAINS(text_at(step(server, run, ""), "unreached"), "not_observed");
  CHECK_TEXT(query(path, "SELECT element_id FROM steps"), "v_Home busy v_Away");
  CHECK_TEXT(text_at(report_of(server, run, "junit"), "outcome"), "incomplete");
  client_close(server);
}
