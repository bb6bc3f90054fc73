/* next_step, set_execution_data, execution_status and report_failure. */
#include <string.h>

#include "runs/fixtures.h"

TEST(a_step_shows_its_element_and_the_data_after_its_actions) {
  client *server = client_start(NULL);
  const char *run = start(server, shop(), ",'generator':'random(length(8))'");
  walk(server, run, 2);
  CHECK_TEXT(text_at(step(server, run, ""), ""),
             "{'completed':false,'element':{'id':'add','name':'e_Add','model_id':'shop',"
             "'kind':'edge','step':3,'data':'items=1','visited_count':1,'total_count':3,"
             "'stop_condition_fulfillment':0.375}}");
  const cJSON *cart = step(server, run, ",'include_properties':true");
  CHECK_TEXT(text_at(cart, "element.properties"), "{'url':'/cart'}");
  CHECK_TEXT(text_at(cart, "element.requirements"), "['CART']");
  client_close(server);
}

TEST(a_run_is_completed_only_once_the_client_was_told) {
  client *server = client_start(NULL);
  const char *run = start(server, shop(), "");
  CHECK_TEXT(text_at(status(server, run, ""), "current"), "null");
  CHECK_TEXT(walk(server, run, 10), SHOP_WALK);
  const cJSON *before = status(server, run, "");
  CHECK_TEXT(text_at(before, "has_next"), "false");
  CHECK_TEXT(text_at(before, "status"), "running");
  CHECK_TEXT(text_at(before, "current"),
             "{'id':'paid','name':'v_Paid','model_id':'shop','kind':'vertex','step':10}");
  CHECK_TEXT(text_at(before, "requirements"), "{'failed':0,'untested':1,'passed':2}");
  for (int i = 0; i < 2; i++)
    CHECK_TEXT(text_at(step(server, run, ""), ""), "{'completed':true,'element':null}");
  const cJSON *after = status(server, run, "");
  CHECK_TEXT(text_at(after, "status"), "completed");
  CHECK_TEXT(text_at(after, "requirements"), "{'failed':0,'untested':0,'passed':3}");
  CHECK_TEXT(
      text_at(after, "statistics"),
      "{'total_vertices':3,'total_edges':5,'visited_vertices':3,'visited_edges':4,"
      "'unvisited_vertices':0,'unvisited_edges':1,'vertex_coverage':100,'edge_coverage':80}");
  client_close(server);
}

TEST(the_last_step_can_be_asked_for_again_and_nothing_runs_twice) {
  client *server = client_start(NULL);
  const char *run = start(server, shop(), "");
  CHECK_TEXT(text_at(step(server, run, ",'expected_step':2"), "current_step"), "0");
  walk(server, run, 1);
  const cJSON *first = step(server, run, ",'expected_step':2,'script':'items += 5'");
  CALL(server, "set_execution_data", "{'execution_id':'%s','script':'items += 1'}", run);
  const cJSON *again = step(server, run, ",'expected_step':2,'script':'items += 5'");
  CHECK_TEXT(text_at(first, "replayed"), "(absent)");
  CHECK_TEXT(text_at(again, "replayed"), "true");
  CHECK_TEXT(text_at(again, "element"), text_at(first, "element"));
  CHECK_TEXT(text_at(status(server, run, ""), "data"), "items=6");
  const cJSON *conflict = step(server, run, ",'expected_step':4");
  CHECK_TEXT(text_at(conflict, "code"), "step_conflict");
  CHECK_NUMBER(number_at(conflict, "current_step"), 2);
  walk(server, run, 8);
  CHECK_TEXT(text_at(step(server, run, ",'expected_step':11"), "replayed"), "(absent)");
  CHECK_TEXT(text_at(step(server, run, ",'expected_step':11"), ""),
             "{'completed':true,'element':null,'replayed':true}");
  client_close(server);
}

TEST(a_failed_step_changes_only_the_status_and_a_later_one_revives_the_run) {
  client *server = client_start(NULL);
  const char *run = start(server, door(), "");
  walk(server, run, 1);
  const cJSON *failure = step(server, run, ",'values':{'unlocked':0}");
  CHECK_TEXT(text_at(failure, "code"), "invalid_model");
  CHECK_TEXT(text_at(failure, "reason"), "no_open_edge");
  CHECK(cJSON_IsArray(json_at(failure, "unreached")));
  const cJSON *stuck = status(server, run, "");
  CHECK_TEXT(text_at(stuck, "status"), "unfulfillable");
  CHECK_TEXT(text_at(stuck, "message"), text_at(failure, "message"));
  CHECK_TEXT(text_at(stuck, "variables"), "{}");
  CHECK_TEXT(text_at(step(server, run, ",'values':{'unlocked':true}"), "element.step"), "2");
  CHECK_TEXT(text_at(status(server, run, ""), "status"), "running");
  client_close(server);
}

TEST(a_run_that_waits_for_data_says_so_until_its_patience_ends) {
  client *server = client_start(NULL);
  const char *run =
      start(server, ring(5), ",'generator':'random(edge_coverage(100))','patience':9,'seed':1");
  const cJSON *reply = NULL, *stalled = NULL;
  for (int i = 0; i < 5000 && !json_at(reply, "code"); i++) {
    if (json_at(reply, "element.stalled")) stalled = json_at(reply, "element.stalled");
    reply = step(server, run, "");
  }
  CHECK_TEXT(text_at(stalled, "unreached.0.name"), "e_Gate");
  CHECK_TEXT(text_at(reply, "reason"), "needs_data");
  CHECK_CONTAINS(text_at(reply, "unreached.0.detail"), "key");
  CHECK_TEXT(text_at(status(server, run, ""), "stalled"), text_at(stalled, ""));
  CALL(server, "set_execution_data", "{'execution_id':'%s','values':{'key':true}}", run);
  CHECK_CONTAINS(walk(server, run, 5000), "e_Gate");
  CHECK_TEXT(text_at(status(server, run, ""), "status"), "completed");
  client_close(server);
}

TEST(data_is_set_whole_or_not_at_all) {
  client *server = client_start(NULL);
  const char *run = start(server, shop(), "");
  const cJSON *set = CALL(server, "set_execution_data",
                          "{'execution_id':'%s','model_id':'shop','values':{'items':2,'global.usr':"
                          "'a;b'},'script':'items *= 2'}",
                          run);
  CHECK_TEXT(text_at(set, "data"), "items=4;global.usr=a;b");
  CHECK_CONTAINS(text_at(set, "warnings.0"), "usr");
  CHECK_REFUSED("invalid_data", server, "set_execution_data",
                "{'execution_id':'%s','script':'items = 9; items = nothing + 1'}", run);
  CHECK_REFUSED("invalid_data", server, "next_step",
                "{'execution_id':'%s','values':{'items':9},'script':'('}", run);
  CHECK_REFUSED("invalid_input", server, "set_execution_data", "{'execution_id':'%s'}", run);
  CHECK_REFUSED("invalid_input", server, "set_execution_data",
                "{'execution_id':'%s','script':'','model_id':'x'}", run);
  const cJSON *after = status(server, run, "");
  CHECK_TEXT(text_at(after, "variables"), "{'items':4,'global.usr':'a;b'}");
  CHECK_TEXT(text_at(after, "current"), "null");
  client_close(server);
}

TEST(the_lists_of_a_status_come_on_request_and_in_pages) {
  client *server = client_start(NULL);
  const char *run = start(server, shop(), "");
  walk(server, run, 8);
  CHECK_TEXT(text_at(status(server, run, ""), "elements"), "null");
  const cJSON *whole = status(server, run, ",'include_elements':true,'include_requirements':true");
  CHECK_NUMBER(cJSON_GetArraySize(json_at(whole, "elements")), 8);
  CHECK_TEXT(text_at(whole, "requirements.items.0"), "{'requirement':'PAY','status':'untested'}");
  CHECK_TEXT(text_at(whole, "next_offset"), "(absent)");
  const cJSON *page = status(server, run, ",'include_elements':true,'offset':1,'limit':1");
  CHECK_TEXT(text_at(page, "elements"),
             "[{'model_id':'shop','element_id':'cart','visited_count':2}]");
  CHECK_NUMBER(number_at(page, "next_offset"), 2);
  client_close(server);
}

TEST(the_route_brings_a_fresh_system_to_where_the_run_stands) {
  client *server = client_start(NULL);
  const char *run = start(server, ring(9), ",'seed':2");
  walk(server, run, 301);
  const cJSON *there = status(server, run, ",'route':true");
  REQUIRE(json_at(there, "route"));
  CHECK(cJSON_GetArraySize(json_at(there, "route")) < 301);
  const char *fresh =
      start(server, ring(9), gw_format(test_arena, ",'path':%s", text_at(there, "route")));
  walk(server, fresh, 999);
  CHECK_TEXT(text_at(status(server, fresh, ""), "current.id"), text_at(there, "current.id"));
  client_close(server);
}

TEST(the_route_passes_a_guard_that_actions_close_and_the_client_opens) {
  const char *model = double_quoted(
      "{'models':[{'generator':'random(never)','startElementId':'out','vertices':[{'id':'out',"
      "'name':'v_Out','actions':['known = false;']},{'id':'in','name':'v_In'}],'edges':["
      "{'id':'enter','name':'e_Enter','sourceVertexId':'out','targetVertexId':'in','guard':'known'}"
      ","
      "{'id':'leave','name':'e_Leave','sourceVertexId':'in','targetVertexId':'out'}]}]}");
  client *server = client_start(NULL);
  const char *run = start(server, model, "");
  for (int lap = 0; lap < 3; lap++) {
    walk(server, run, lap ? 2 : 1);
    step(server, run, ",'values':{'known':true}");
    CHECK_TEXT(walk(server, run, 1), "v_In");
    const cJSON *route = json_at(status(server, run, ",'include_route':true"), "route");
    CHECK_NUMBER(cJSON_GetArraySize(route), 3);
    CHECK_TEXT(text_at(route, "1.name"), "e_Enter");
  }
  client_close(server);
}

TEST(restarts_that_keep_coverage_reach_every_final_state) {
  const char *model = double_quoted(
      "{'models':[{'id':'m','generator':'quick_random(edge_coverage(100))','startElementId':'a',"
      "'vertices':[{'id':'a','name':'v_A'},{'id':'b','name':'v_B','requirements':['B']},"
      "{'id':'c','name':'v_C','requirements':['C']}],'edges':[{'id':'ab','sourceVertexId':'a',"
      "'targetVertexId':'b'},{'id':'ac','sourceVertexId':'a','targetVertexId':'c'}]}]}");
  client *server = client_start(NULL);
  const char *run = start(server, model, "");
  bool went_to_b = strstr(walk(server, run, 3), "v_B");
  CHECK_TEXT(text_at(step(server, run, ""), "reason"), "dead_end");
  CALL(server, "restart_execution", "{'execution_id':'%s','keep_coverage':true}", run);
  CHECK_CONTAINS(walk(server, run, 9), went_to_b ? "v_C" : "v_B");
  const cJSON *after = status(server, run, ",'include_elements':true");
  CHECK_TEXT(text_at(after, "status"), "completed");
  CHECK_TEXT(text_at(after, "requirements"), "{'failed':0,'untested':0,'passed':2}");
  CHECK_TEXT(text_at(after, "elements.0.covered_earlier"), "(absent)");
  CHECK_TEXT(
      text_at(after, went_to_b ? "elements.1.covered_earlier" : "elements.2.covered_earlier"),
      "true");
  client_close(server);
}

TEST(a_failure_fails_the_current_elements_requirements_and_halts_the_run) {
  client *server = client_start(NULL);
  const char *run = start(server, shop(), "");
  CHECK_REFUSED("invalid_input", server, "report_failure", "{'execution_id':'%s'}", run);
  walk(server, run, 8);
  CHECK_TEXT(
      text_at(CALL(server, "report_failure", "{'execution_id':'%s','message':'empty'}", run), ""),
      "{'status':'failed','element':{'id':'cart','name':'v_Cart','model_id':'shop',"
      "'kind':'vertex','step':8},'requirements':['CART']}");
  CHECK_REFUSED("execution_halted", server, "next_step", "{'execution_id':'%s'}", run);
  CHECK_REFUSED("execution_halted", server, "report_failure", "{'execution_id':'%s'}", run);
  CHECK_REFUSED("execution_halted", server, "set_execution_data",
                "{'execution_id':'%s','script':''}", run);
  const cJSON *halted = status(server, run, "");
  CHECK_TEXT(text_at(halted, "has_next"), "false");
  CHECK_TEXT(text_at(halted, "message"), "empty");
  CHECK_TEXT(text_at(halted, "requirements"), "{'failed':1,'untested':1,'passed':1}");
  CALL(server, "restart_execution", "{'execution_id':'%s'}", run);
  CHECK_TEXT(text_at(status(server, run, ""), "requirements"),
             "{'failed':0,'untested':3,'passed':0}");
  client_close(server);
}

TEST(a_restart_can_go_on_around_failures_toward_what_is_uncovered) {
  client *server = client_start(NULL);
  const char *run = start(server, shop(), ",'generator':'random(edge_coverage(100))','seed':1");
  for (int i = 0; i < 999 && strcmp(walk(server, run, 1), "v_Paid") != 0; i++) continue;
  CALL(server, "report_failure", "{'execution_id':'%s'}", run);
  CALL(server, "restart_execution", "{'execution_id':'%s','keep_coverage':true,'avoid':['v_Paid']}",
       run);
  CALL(server, "restart_execution", "{'execution_id':'%s','keep_coverage':true}", run);
  CHECK_TEXT(walk(server, run, 999), "e_Open v_Home");
  const cJSON *after = status(server, run, "");
  CHECK_TEXT(text_at(after, "status"), "completed");
  CHECK_NUMBER(number_at(after, "excluded"), 4);
  CHECK_NUMBER(number_at(after, "statistics.edge_coverage"), 80);
  CHECK_TEXT(text_at(after, "requirements"), "{'failed':1,'untested':0,'passed':2}");
  client_close(server);
}

TEST(a_step_that_was_never_confirmed_passes_nothing_after_a_restart_either) {
  client *server = client_start(NULL);
  const char *run = start(server, shop(), "");
  walk(server, run, 2);
  CALL(server, "restart_execution", "{'execution_id':'%s','keep_coverage':true}", run);
  CHECK_TEXT(text_at(status(server, run, ""), "requirements"),
             "{'failed':0,'untested':3,'passed':0}");
  client_close(server);
}
