/* The calls of the REST service. Each test runs without and with a database. */
#include <signal.h>
#include <string.h>

#include "rest/door.h"

#define TEST_BOTH(name)                            \
  static void name##_with(const char *flags);      \
  TEST(name) {                                     \
    name##_with("online -s restful");              \
    name##_with("online -s RESTFUL --db runs.db"); \
  }                                                \
  static void name##_with(const char *flags)

TEST_BOTH(a_step_has_the_fields_of_java) {
  write_door("");
  http_server server = http_start("--debug TRACE %s door.json -o -u -b False", flags);
  CHECK_TEXT(text_at(rest_call(server, "GET getNext"), ""),
             "{'result':'ok','currentElementName':'e_Start','currentElementID':'e0',"
             "'modelName':'Door','properties':[],'actions':[{'Action':'n = n / 2;'}],"
             "'data':[{'n':'3.5'}],'unvisitedElements':[{'elementName':'v_Shut','elementId':'v0'},"
             "{'elementName':'v_Open','elementId':'v1'},{'elementId':'v2'},"
             "{'elementName':'e_Open','elementId':'e1'},{'elementId':'e2'}],"
             "'numberOfElements':6,'numberOfUnvisitedElements':5}");
  CHECK_TEXT(text_at(rest_call(server, "GET getNext/?a=b"), "properties"), "[{'x':1.5}]");
  take_steps(server, 3);
  CHECK_TEXT(text_at(rest_call(server, "GET getNext"), "currentElementName"), "");
  CHECK(!has_next(server));
  CHECK_NOK(rest_call(server, "GET getNext"), "has met its stop condition");
  const char *errors;
  CHECK_NUMBER(http_stop(server, &errors), 128 + SIGTERM);
  CHECK_CONTAINS(errors, "[HttpServer] Started.\n");
}

TEST_BOTH(a_step_has_its_arguments_and_expected_value) {
  write_door("'parameters':{'key':['brass']},'expect':'[key, n]',");
  http_server server = http_start("%s door.json", flags);
  take_steps(server, 2);
  CHECK_TEXT(text_at(rest_call(server, "GET getNext"), ""),
             "{'result':'ok','currentElementName':'e_Open','arguments':{'key':'brass'},"
             "'expected':['brass',3.5]}");
  http_kill(server);
}

TEST_BOTH(data_is_set_by_scripts_and_shown_as_java_shows_it) {
  write_door("");
  http_server server = http_start("%s door.json", flags);
  CHECK_OK(rest_call(server, "PUT setData/a=[1,'x',[2,3]];o={k:1};s='a%%2Fb+c\\n%%C3%%A9'"));
  take_steps(server, 1);
  CHECK_OK(rest_call(server, "PUT setData/n=0.0%%3Bt=1e-05%%0Az=null;one=[7%%4];/"));
  CHECK_NOK(rest_call(server, "PUT setData/n=5;x=None"), "None");
  CHECK_NOK(rest_call(server, "PUT setData/n='%%FF'"), "not UTF-8");
  CHECK_NOK(rest_call(server, "PUT setData/n=5%%00"), "not UTF-8");
  CHECK_TEXT(json_text(json_at(rest_call(server, "GET getData"), "data")),
             "{\"n\":\"0\",\"a\":\"(3)[1, \\\"x\\\", [2, 3]]\",\"o\":\"{k: 1}\","
             "\"s\":\"a/b+c\\n\xc3\xa9\",\"t\":\"0.00001\",\"z\":\"null\",\"one\":\"[3]\"}");
  http_kill(server);
}

TEST_BOTH(data_opens_a_guard_that_had_stopped_the_walk) {
  write_door("'guard':'unlocked',");
  http_server server = http_start("%s door.json", flags);
  take_steps(server, 2);
  CHECK_NOK(rest_call(server, "GET getNext"), "unlocked");
  CHECK(!has_next(server));
  CHECK_OK(rest_call(server, "PUT setData/unlocked=true"));
  take_steps(server, DOOR_STEPS - 2);
  CHECK(!has_next(server));
  http_kill(server);
}

TEST_BOTH(a_script_that_fails_ends_a_clients_loop) {
  write_door("'guard':'lock.isOpen',");
  http_server server = http_start("%s door.json", flags);
  CHECK_OK(rest_call(server, "PUT setData/lock=null"));
  take_steps(server, 2);
  CHECK_NOK(rest_call(server, "GET getNext"), "is null");
  CHECK(!has_next(server));
  CHECK_OK(rest_call(server, "PUT setData/lock={isOpen:true}"));
  take_steps(server, 1);
  http_kill(server);
}

TEST_BOTH(no_data_undoes_a_failed_assertion) {
  write_door("'actions':['assert(n > 9)'],");
  http_server server = http_start("%s door.json", flags);
  take_steps(server, 2);
  CHECK_NOK(rest_call(server, "GET getNext"), "assert");
  CHECK_OK(rest_call(server, "PUT setData/n=10"));
  CHECK(!has_next(server));
  CHECK_NOK(rest_call(server, "GET getNext"), "restart begins another");
  http_kill(server);
}

TEST_BOTH(a_failure_ends_the_walk_but_tests_may_still_clean_up) {
  write_door("");
  http_server server = http_start("%s door.json", flags);
  take_steps(server, 4);
  CHECK_TEXT(text_at(rest_call(server, "PUT fail/C:%%5Cdoor%%0Ajams%%FF"), "error"),
             "C:\\door\njams\xef\xbf\xbd");
  CHECK(!has_next(server));
  CHECK_NOK(rest_call(server, "GET getNext"), "has failed");
  CHECK_OK(rest_call(server, "PUT setData/n=n*4"));
  CHECK_TEXT(text_at(rest_call(server, "GET getData"), "data"), "{'n':'14'}");
  CHECK_TEXT(
      text_at(rest_call(server, "GET getStatistics"), ""),
      "{'result':'ok','totalNumberOfModels':1,'totalCompletedNumberOfModels':0,"
      "'totalIncompleteNumberOfModels':0,'totalFailedNumberOfModels':1,"
      "'totalNotExecutedNumberOfModels':0,'totalNumberOfEdges':3,'totalNumberOfVisitedEdges':2,"
      "'totalNumberOfUnvisitedEdges':1,'edgeCoverage':66,"
      "'edgesNotVisited':[{'modelName':'Door.v1','edgeId':'e2'}],'totalNumberOfVertices':3,"
      "'totalNumberOfVisitedVertices':2,'totalNumberOfUnvisitedVertices':1,'vertexCoverage':66,"
      "'verticesNotVisited':[{'modelName':'Door.v1','vertexId':'v2'}],"
      "'totalNumberOfRequirement':3,'totalNumberOfPassedRequirement':2,"
      "'totalNumberOfFailedRequirement':1,'totalNumberOfUncoveredRequirement':0,"
      "'requirementCoverage':100,'requirementsPassed':["
      "{'modelName':'Door.v1','requirementKey':'R1'},{'modelName':'Door.v1','requirementKey':'R2'}]"
      ",'requirementsFailed':[{'modelName':'Door.v1','RequirementKey':'R3'}],"
      "'requirementsNotCovered':[]}");
  http_kill(server);
}

TEST_BOTH(restart_keeps_requirements_and_the_variables_that_the_model_does_not_set) {
  write_door("'guard':'global.h == 2',");
  http_server server = http_start("%s door.json", flags);
  take_steps(server, 2);
  CHECK_OK(rest_call(server, "PUT setData/mine=[0.5];global.h=2;lossy=new%%20Set([1])"));
  rest_call(server, "PUT fail/no");
  CHECK_OK(rest_call(server, "PUT restart"));
  CHECK_TEXT(text_at(rest_call(server, "GET getData"), "data"), "{'n':'7','mine':'[0.5]'}");
  cJSON *statistics = rest_call(server, "GET getStatistics");
  CHECK_NUMBER(number_at(statistics, "totalNotExecutedNumberOfModels"), 1);
  CHECK_NUMBER(number_at(statistics, "totalNumberOfVisitedEdges"), 0);
  CHECK_TEXT(text_at(statistics, "requirementsFailed.0.RequirementKey"), "R1");
  take_steps(server, DOOR_STEPS);
  CHECK(!has_next(server));
  statistics = rest_call(server, "GET getStatistics");
  CHECK_NUMBER(number_at(statistics, "totalCompletedNumberOfModels"), 1);
  CHECK_NUMBER(number_at(statistics, "totalNumberOfPassedRequirement"), 3);
  http_kill(server);
}

static const char *names_until_the_end(http_server server) {
  gw_text steps = {.arena = test_arena};
  for (int i = 0; i < 1000 && has_next(server); i++)
    gw_text_add(&steps, json_text(rest_call(server, "GET getNext")));
  return names_in(gw_text_string(&steps));
}

TEST_BOTH(a_seed_gives_the_walk_of_offline_and_a_restart_that_of_the_next_seed) {
  static const char model[] = "-m login.json 'random(length(30))'";
  output_of("cp \"$EXAMPLES/login.json\" .");
  http_server server = http_start("%s %s --seed 5", flags, model);
  for (int seed = 5; seed <= 6; seed++) {
    CHECK_OK(rest_call(server, "PUT restart"));
    CHECK_TEXT(names_until_the_end(server),
               names_in(output_of("graphwalker offline %s --seed %d", model, seed)));
  }
  http_kill(server);
}

TEST_BOTH(load_replaces_the_walk_unless_it_fails) {
  const char *door = write_door("");
  http_server server = http_start("%s -o", flags);
  CHECK_NOK(rest_call(server, "GET hasNext"), "no model is loaded");
  CHECK_NOK(rest_call(server, "PUT restart"), "no model is loaded");
  CHECK_OK(rest_load(server, door));
  take_steps(server, 1);
  CHECK_NOK(rest_load(server, "{\"models\":"), "line 1");
  CHECK_NOK(rest_load(server, ""), "");
  CHECK_NOK(rest_load(server, replaced(door, "startElementId", "first")), "start");
  CHECK_TEXT(text_at(rest_call(server, "GET getNext"), "data"), "[{'n':'3.5'}]");
  CHECK_OK(rest_load(server, replaced(door, "n = 7", "n = 9")));
  CHECK_TEXT(text_at(rest_call(server, "GET getNext"), "data"), "[{'n':'4.5'}]");
  http_kill(server);
}

TEST_BOTH(an_action_with_several_results_is_never_guessed) {
  write_json(
      "coin.json",
      "{'id':'m','name':'Coin','generator':'random(edge_coverage(100))','startElementId':'v',"
      "'vertices':[{'id':'v','name':'v_Hand'}],'edges':["
      "{'id':'a','name':'e_Toss','sourceVertexId':'v','targetVertexId':'v','expect':'1'},"
      "{'id':'b','name':'e_Toss','sourceVertexId':'v','targetVertexId':'v','expect':'2'}]}");
  http_server server = http_start("%s coin.json", flags);
  take_steps(server, 1);
  CHECK_TEXT(text_at(rest_call(server, "GET getNext"), "alternatives"), "[1,2]");
  CHECK_NOK(rest_call(server, "GET getNext"), "several legal results");
  CHECK_OK(rest_call(server, "GET getStatistics"));
  CHECK_TEXT(text_at(rest_call(server, "PUT fail/edge"), "error"), "edge");
  CHECK_OK(rest_call(server, "PUT restart"));
  http_kill(server);
}

static void check_failed_start(const char *flags, const char *reason) {
  outcome result = shell("gw online %s", flags);
  CHECK_NUMBER(result.status, 2);
  static const char heading[] = "An error occurred when running command: online\n";
  REQUIRE_THAT(strncmp(result.errors, heading, strlen(heading)) == 0, "%s", result.errors);
  CHECK_NUMBER(count_of(result.errors, "\n"), 2);
  CHECK_CONTAINS(result.errors, reason);
}

TEST(a_failed_start_gives_its_reason_where_altwalker_looks) {
  write_door("");
  check_failed_start("-p 0", "-s RESTFUL");
  check_failed_start("-p 0 -s WEBSOCKET", "-s RESTFUL");
  check_failed_start("-p 0 -s RESTFUL --fast", "unknown option");
  check_failed_start("-p 70000 -s RESTFUL", "--port");
  check_failed_start("-p 0 -s RESTFUL -m door.json 'fastest(never)'", "fastest");
  http_server server = http_start("online -s RESTFUL");
  check_failed_start(gw_format(test_arena, "-s RESTFUL -p %d", server.port), "choose another");
  check_failed_start("-s RESTFUL -p 0 --db none/runs.db", "none/runs.db");
  http_kill(server);
}
