/* generate_paths, through the server. */
#include "cli/program.h"
#include "support/client.h"

static const char *signup(void) {
  const char *text = test_read_file(test_source_path("contrib/examples/models/signup.json"), NULL);
  return replaced(text, "\n", " ");
}

static const char *json(const char *text) { return replaced(text, "'", "\""); }

static const char *names_of(const cJSON *list) {
  gw_text names = {.arena = test_arena};
  for (const cJSON *item = list->child; item; item = item->next)
    gw_text_add_format(&names, "%s%s", names.length ? " " : "", text_at(item, "name"));
  return gw_text_string(&names);
}

/* Runs a path as the manual says, and gives the names of its steps. */
static const char *replay(client *server, const char *model, const cJSON *path) {
  const cJSON *steps = json_at(path, "steps") ? json_at(path, "steps") : json_at(path, "edges");
  const char *run =
      text_at(CALL(server, "start_execution", "{'model':%s,'start_element_id':'%s','path':%s}",
                   model, text_at(path, "start_element_id"), json_text(steps)),
              "execution_id");
  cJSON *taken = cJSON_CreateArray(), *element;
  while (cJSON_IsObject(
      element = json_at(CALL(server, "next_step", "{'execution_id':'%s'}", run), "element")))
    cJSON_AddItemToArray(taken, cJSON_Duplicate(element, true));
  return names_of(taken);
}

TEST(runs_and_suites_count_the_price_of_a_reset_and_say_that_they_are_shortest) {
  const char *model = replaced(
      test_read_file(test_source_path("tests/cases/one-way-branches.json"), NULL), "\n", " ");
  client *server = client_start(NULL);
  cJSON *suite = CALL(server, "generate_paths", "{'model':%s,'reset_cost':5}", model);
  CHECK_NUMBER(number_at(suite, "lower_bound"), 13);
  CHECK(cJSON_IsTrue(json_at(suite, "proved_shortest")));
  const char *run =
      text_at(CALL(server, "start_execution",
                   "{'model':%s,'generator':'new_york_street_sweeper()','reset_cost':5}", model),
              "execution_id");
  while (
      cJSON_IsObject(json_at(CALL(server, "next_step", "{'execution_id':'%s'}", run), "element")))
    continue;
  cJSON *status = CALL(server, "execution_status", "{'execution_id':'%s'}", run);
  CHECK_NUMBER(number_at(status, "plan.length"), 13);
  CHECK(cJSON_IsTrue(json_at(status, "plan.proved_shortest")));
  client_close(server);
}

TEST(one_way_branches_take_two_paths_and_eight_edges) {
  const char *model = test_read_file(test_source_path("tests/cases/one-way-branches.json"), NULL);
  client *server = client_start(NULL);
  cJSON *suite = CALL(server, "generate_paths", "{'model':%s}", replaced(model, "\n", " "));
  CHECK_NUMBER(number_at(suite, "total"), 2);
  CHECK_NUMBER(number_at(suite, "total_length"), 8);
  CHECK_TEXT(names_of(json_at(suite, "paths.1.edges")),
             "e_Launch e_Register e_Edit e_Save e_DeleteAccount");
  CHECK_TEXT(names_of(json_at(suite, "paths.0.edges")), "e_Launch e_StayGuest e_Browse");
  client_close(server);
}

TEST(the_paths_of_a_draft_replay_as_executions) {
  client *server = client_start(NULL);
  const char *draft = text_at(CALL(server, "import_model", "{'model':%s}", signup()), "draft_id");
  cJSON *suite = CALL(server, "generate_paths", "{'draft_id':'%s','shards':2}", draft);
  CHECK_TEXT(text_at(suite, "complete"), "true");
  CHECK_TEXT(text_at(suite, "shards"),
             "[{'shard':1,'paths':1,'length':5},{'shard':2,'paths':2,'length':5}]");
  suite = CALL(server, "generate_paths", "{'draft_id':'%s','shards':2,'shard':1}", draft);
  CHECK_NUMBER(number_at(suite, "total"), 1);
  CHECK_TEXT(
      replay(server, signup(), json_at(suite, "paths.0")),
      "e_Open v_Form e_Submit v_Waiting e_Remind v_Waiting e_Remind v_Waiting e_Expire v_Gone");
  client_close(server);
}

TEST(what_no_path_reaches_is_listed_with_its_cause) {
  client *server = client_start(NULL);
  cJSON *suite = CALL(server, "generate_paths", "{'model':%s,'max_length':4}", signup());
  CHECK_TEXT(text_at(suite, "complete"), "false");
  CHECK_TEXT(names_of(json_at(suite, "unreached")), "e_Expire");
  CHECK_TEXT(text_at(suite, "unreached.0.cause"), "too_long");
  suite = CALL(server, "generate_paths", "{'model':%s,'avoid':['e_Remind']}", signup());
  CHECK_TEXT(text_at(suite, "unreached.0.cause"), "guard");
  CHECK_CONTAINS(text_at(suite, "unreached.0.detail"), "reminders=0");
  suite = CALL(server, "generate_paths", "{'model':%s,'start_element_id':'v_Waiting'}", signup());
  CHECK_TEXT(names_of(json_at(suite, "unreached")), "e_Open e_Cancel e_Submit");
  CHECK_TEXT(text_at(suite, "unreached.2.cause"), "no_path");
  client_close(server);
}

TEST(a_path_goes_around_an_action_that_would_fail) {
  client *server = client_start(NULL);
  /* No guard reads `address`, so search learns of it only from the failure. */
  const char *model =
      replaced(signup(), json("'e_Confirm',"), json("'e_Confirm','actions':['n = address + 1'],"));
  cJSON *suite = CALL(server, "generate_paths", "{'model':%s}", model);
  CHECK_TEXT(text_at(suite, "unreached.0.name"), "e_Confirm");
  CHECK_TEXT(text_at(suite, "unreached.0.cause"), "script");
  model = replaced(model, "reminders++;", "reminders++; address = 1;");
  suite = CALL(server, "generate_paths",
               "{'model':%s,'generator':'a_star(reached_vertex(v_Member))'}", model);
  CHECK_TEXT(names_of(json_at(suite, "paths.0.edges")), "e_Open e_Submit e_Remind e_Confirm");
  client_close(server);
}

TEST(only_conditions_on_what_is_visited_count) {
  client *server = client_start(NULL);

  const struct {
    const char *generator;
    int length, warnings;
  } cases[] = {{"random(vertex_coverage(100))", 5, 0},
               {"random(reached_vertex(v_Member) or reached_vertex(v_Gone))", 2, 0},
               {"a_star(reached_edge(e_Cancel)) a_star(reached_edge(e_Expire))", 7, 0},
               {"random(reached_vertex(v_Member) and length(50))", 3, 1},
               {"random(never)", 10, 1},
               {" ", 10, 0}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    cJSON *suite = CALL(server, "generate_paths", "{'model':%s,'generator':'%s'}", signup(),
                        cases[i].generator);
    CHECK_NUMBER(number_at(suite, "total_length"), cases[i].length);
    CHECK_NUMBER(cJSON_GetArraySize(json_at(suite, "warnings")), cases[i].warnings);
  }
  client_close(server);
}

TEST(a_visit_without_an_edge_and_another_start_replay_too) {
  const char *model = json(
      "{'models':[{'id':'a','startElementId':'n','generator':'random(vertex_coverage(100))',"
      "'vertices':[{'id':'n','name':'v_A','sharedState':'S'}]},"
      "{'id':'b','generator':'random(vertex_coverage(100))',"
      "'vertices':[{'id':'n','name':'v_B','sharedState':'S'}]},"
      "{'id':'c','startElementId':'e','vertices':[{'id':'n','name':'v_C'}],"
      "'edges':[{'id':'e','name':'e_C','targetVertexId':'n'}]}]}");
  client *server = client_start(NULL);
  cJSON *suite = CALL(server, "generate_paths", "{'model':%s}", model);
  CHECK_NUMBER(number_at(suite, "total"), 2);
  CHECK_TEXT(text_at(suite, "paths.0.edges"), "[]");
  CHECK_TEXT(replay(server, model, json_at(suite, "paths.0")), "v_A v_B");
  CHECK_TEXT(text_at(suite, "paths.1.steps"), "(absent)");
  CHECK_TEXT(replay(server, model, json_at(suite, "paths.1")), "e_C v_C");
  client_close(server);
}

TEST(a_page_holds_the_paths_that_fit_but_at_least_one) {
  const char *model = replaced(signup(), ">= 2", ">= 21000");
  client *server = client_start(NULL);
  int64_t listed = 0, pages = 0;
  for (const char *offset = "0"; *offset != 'n'; pages++) {
    cJSON *page = CALL(server, "generate_paths", "{'model':%s,'offset':%s}", model, offset);
    for (const cJSON *path = json_at(page, "paths")->child; path; path = path->next)
      CHECK_NUMBER(number_at(path, "number"), ++listed);
    offset = text_at(page, "next_offset");
    CHECK((*offset != 'n') == (json_at(page, "warnings.0") != NULL));
  }
  CHECK(listed == 3 && pages > 1);
  CHECK(json_at(CALL(server, "generate_paths", "{'model':%s,'limit':3}", model), "paths.2"));
  client_close(server);
}

TEST(bad_arguments_are_named) {
  client *server = client_start(NULL);
  const char *const cases[][2] = {{"'max_length':5000000000", "max_length must be from 1"},
                                  {"'shards':1001", "shards must be from 1 to 1000"},
                                  {"'shards':2,'shard':3", "shard must be from 1 to 2"},
                                  {"'draft_id':'x'", "exactly one of"},
                                  {"'generator':'random('", "generator"},
                                  {"'avoid':['e_Open']", "start element is blocked or avoided"}};
  for (size_t i = 0; i < GW_COUNT(cases); i++)
    CHECK_CONTAINS(text_at(CALL_FAILS(server, "generate_paths", "{'model':%s,%s}", signup(),
                                      json(cases[i][0])),
                           "message"),
                   cases[i][1]);
  client_close(server);
}
