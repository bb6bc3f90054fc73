/* Arguments in paths, routes, suites and the output of the command line. */
#include <string.h>

#include "data/models.h"

/* The sum that the edges of a path make. */
static int64_t sum_of(const cJSON *path) {
  int64_t sum = 0;
  const cJSON *entry = NULL;
  cJSON_ArrayForEach(entry, path) if (json_at(entry, "arguments")) sum +=
      number_at(entry, "arguments.n");
  return sum;
}

TEST(bad_arguments_in_a_path_are_refused_with_their_place) {
  static const struct {
    const char *entry, *message;
  } cases[] = {{"{'id':'e_Add','arguments':{'n':101}}", "is 101; give an integer from 1 to 100"},
               {"{'id':'e_Add','arguments':{'n':'7'}}", "give an integer"},
               {"{'id':'e_Add','arguments':{'n':1,'m':1}}", "no parameter 'm'"},
               {"{'id':'e_Leave','arguments':{'n':1}}", "no parameter 'n'"},
               {"{'id':'e_Add','arguments':[1]}", "must be an object"}};
  client *server = client_start(NULL);
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    const cJSON *refusal = CALL_FAILS(server, "start_execution", "{'model':%s,'path':['e_Add',%s]}",
                                      adder(), double_quoted(cases[i].entry));
    CHECK_TEXT(text_at(refusal, "code"), "invalid_input");
    CHECK_CONTAINS(text_at(refusal, "message"), "path[1]");
    CHECK_CONTAINS(text_at(refusal, "message"), cases[i].message);
  }
  CHECK_NUMBER(number_at(CALL(server, "list_executions", "{}"), "total"), 0);
  client_close(server);
}

TEST(a_route_has_the_arguments_that_open_its_guards) {
  client *server = client_start(NULL);
  const char *run = start(server, adder(), "");
  CHECK_CONTAINS(walk(server, run, 99), "v_Away");
  CHECK_NUMBER(sum_of(json_at(status(server, run, ",'include_route':true"), "route")), 150);
  client_close(server);
}

static cJSON *start_entries(client *server, const char *entries) {
  return CALL(server, "start_execution", "{'model':%s,'path':%s}", adder(), entries);
}

TEST(a_path_of_a_suite_counts_only_with_its_own_arguments_however_they_are_spelt) {
  client *server = client_start(NULL);
  const cJSON *edges =
      json_at(CALL(server, "generate_paths", "{'model':%s}", adder()), "paths.0.edges");
  CHECK_NUMBER(sum_of(edges), 150);
  const char *first = gw_format(test_arena, "{\"n\":%d}", (int)number_at(edges, "0.arguments.n"));
  const char *respelt = replaced(first, "}", ".0 }");
  const cJSON *started = start_entries(server, replaced(json_text(edges), first, respelt));
  CHECK(!strstr(text_at(started, "warnings"), "suite"));
  CHECK_CONTAINS(walk(server, text_at(started, "execution_id"), 99), "v_Away");
  started = start_entries(server, replaced(json_text(edges), first, "{\"n\":2}"));
  CHECK_CONTAINS(text_at(started, "warnings"), "does not count toward that suite");
  client_close(server);
}

TEST(offline_and_suite_print_and_record_arguments) {
  write_json("adder.json", adder());
  static const char *const commands[] = {"offline", "offline --verbose", "offline --db runs.db",
                                         "suite --steps", "suite --db runs.db"};
  for (size_t i = 0; i < GW_COUNT(commands); i++) {
    outcome result = shell("graphwalker %s adder.json", commands[i]);
    CHECK_NUMBER(result.status, 0);
    CHECK_CONTAINS(result.output, "\"arguments\":{\"n\":");
    CHECK_CONTAINS(result.output, "\"expected\":150");
  }
  CHECK_CONTAINS(shell("graphwalker suite adder.json").output,
                 "\"model_id\":\"m\",\"arguments\":{\"n\":");
  CHECK_TEXT(query(test_scratch_path("runs.db"),
                   "SELECT sum(arguments ->> 'n'), max(expected + 0), max(result) FROM steps GROUP "
                   "BY execution_id"),
             "150|150|planned 150|150|planned");
}

TEST(validation_and_a_start_say_which_dialect_holds) {
  client *server = client_start(NULL);
  static const char *const tools[] = {"validate_model", "start_execution"};
  for (size_t i = 0; i < GW_COUNT(tools); i++) {
    CHECK_TEXT(text_at(CALL(server, tools[i], "{'model':%s}", adder()), "dialect"), "javascript");
    CHECK_TEXT(text_at(CALL(server, tools[i], "{'model':%s}", shop()), "dialect"), "rhai");
  }
  client_close(server);
  CHECK_CONTAINS(
      shell("graphwalker check '%s'", test_source_path("tests/cases/js-new.json")).output,
      "\ndialect: javascript\n");
}

TEST(a_model_may_make_its_array_with_new) {
  client *server = client_start(NULL);
  const char *model = test_read_file(test_source_path("tests/cases/js-new.json"), NULL);
  const char *run = start(server, replaced(model, "\n", ""), "");
  CHECK_TEXT(walk(server, run, 9), "v_Shelf e_Add v_Shelf e_Done v_End");
  CHECK_TEXT(text_at(status(server, run, ""), "variables.pets"), "['owl']");
  client_close(server);
}
