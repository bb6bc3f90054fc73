/* start_execution, restart_execution, close_execution and list_executions. */
#include <string.h>

#include "runs/fixtures.h"

static const char *two_rooms(void) {
  return double_quoted(
      "{'models':[{'id':'hall','name':'Hall','generator':'random(length(6))','startElementId':'v',"
      "'vertices':[{'id':'v','name':'v_Hall','sharedState':'DOOR'}],'edges':[{'id':'e',"
      "'name':'e_Wait','sourceVertexId':'v','targetVertexId':'v'}]},"
      "{'id':'yard','generator':'random(length(6))','vertices':[{'id':'v','name':'v_Yard',"
      "'sharedState':'DOOR'}],'edges':[{'id':'e','name':'e_Wait','sourceVertexId':'v',"
      "'targetVertexId':'v'}]}]}");
}

static const char *import(client *server, const char *model) {
  return text_at(CALL(server, "import_model", "{'model':%s}", model), "draft_id");
}

TEST(a_list_of_elements_takes_ids_and_the_objects_that_replies_give) {
  client *server = client_start(NULL);
  const cJSON *started =
      CALL(server, "start_execution",
           "{'model':%s,'avoid':['hall/e',{'id':'e','model_id':'yard'}]}", two_rooms());
  CHECK_NUMBER(number_at(started, "excluded"), 2);
  CHECK_TEXT(walk(server, start(server, shop(), ",'path':['e_Open',{'id':'e_Add'}]"), 9),
             "e_Open v_Home e_Add v_Cart");
  CHECK_REFUSED("invalid_input", server, "start_execution", "{'model':%s,'avoid':[1]}", shop());
  CHECK_REFUSED("invalid_input", server, "start_execution", "{'model':%s,'avoid':'e'}", shop());
  client_close(server);
}

TEST(data_with_a_step_can_name_its_model) {
  client *server = client_start(NULL);
  const char *run = start(server, two_rooms(), "");
  CHECK_TEXT(text_at(step(server, run, ",'model_id':'yard','script':'n = 1'"), "element.data"), "");
  CHECK_TEXT(text_at(CALL(server, "set_execution_data",
                          "{'execution_id':'%s','model_id':'yard','script':''}", run),
                     "data"),
             "n=1");
  client_close(server);
}

TEST(a_start_needs_exactly_one_source) {
  client *server = client_start(NULL);
  CHECK_REFUSED("invalid_input", server, "start_execution", "{}");
  CHECK_REFUSED("invalid_input", server, "start_execution", "{'model':%s,'draft_id':'d'}", shop());
  CHECK_REFUSED("invalid_input", server, "start_execution", "{'model':%s,'revision':1}", shop());
  CHECK_REFUSED("draft_not_found", server, "start_execution", "{'draft_id':'d'}");
  CHECK_REFUSED("invalid_model", server, "start_execution", "{'model':'text'}");
  CHECK_REFUSED("invalid_model", server, "start_execution", "{'model':{'models':[]}}");
  CHECK_REFUSED("invalid_data", server, "start_execution", "{'model':%s,'global_data':'a = ('}",
                shop());
  CHECK_NUMBER(number_at(CALL(server, "list_executions", "{}"), "total"), 0);
  client_close(server);
}

TEST(a_faulty_generator_is_the_models_fault_only_in_a_draft) {
  client *server = client_start(NULL);
  const char *const generators[] = {"", "'generator':'random(',"};
  for (size_t i = 0; i < GW_COUNT(generators); i++) {
    const char *model = double_quoted(gw_format(
        test_arena, "{'models':[{%s'startElementId':'a','vertices':[{'id':'a','name':'v_A'}]}]}",
        generators[i]));
    const char *draft = import(server, model);
    CHECK_REFUSED("invalid_generator", server, "start_execution", "{'model':%s}", model);
    CHECK_REFUSED("invalid_model", server, "start_execution", "{'draft_id':'%s'}", draft);
    CHECK_REFUSED("invalid_generator", server, "start_execution",
                  "{'draft_id':'%s','generator':'x'}", draft);
    CALL(server, "start_execution", "{'draft_id':'%s','generator':'random(length(1))'}", draft);
  }
  client_close(server);
}

TEST(only_what_cannot_run_is_refused_and_both_lists_are_bounded) {
  client *server = client_start(NULL);
  gw_text unnamed = {.arena = test_arena}, broken = {.arena = test_arena};
  for (unsigned i = 0; i < 50; i++) {
    gw_text_add_format(&unnamed, ",{\"id\":\"v%u\"}", i);
    gw_text_add_format(&broken, ",{\"id\":\"v%u\",\"name\":\"v_B\",\"actions\":[\"a = (\"]}", i);
  }
#define MODEL_WITH                                                                                \
  "{'model':{'models':[{'generator':'random(never)','startElementId':'a','vertices':[{'id':'a','" \
  "name':'v_A'}%s]}]}}"
  const cJSON *started = CALL(server, "start_execution", MODEL_WITH, unnamed.bytes);
  CHECK_NUMBER(cJSON_GetArraySize(json_at(started, "warnings")), 21);
  CHECK_CONTAINS(text_at(started, "warnings.20"), "30 more");
  const cJSON *refused = CALL_FAILS(server, "start_execution", MODEL_WITH, broken.bytes);
  CHECK_TEXT(text_at(refused, "code"), "invalid_model");
  CHECK_CONTAINS(text_at(refused, "message"), "validate_model lists these and");
  client_close(server);
}

TEST(a_run_of_a_draft_keeps_the_revision_that_it_started_on) {
  client *server = client_start(NULL);
  const char *draft = import(server, shop());
  CHECK_REFUSED("revision_conflict", server, "start_execution", "{'draft_id':'%s','revision':7}",
                draft);
  const cJSON *started = CALL(server, "start_execution", "{'draft_id':'%s','revision':0}", draft);
  CHECK_TEXT(text_at(started, "source_revision"), "0");
  CALL(server, "update_vertex", "{'draft_id':'%s','vertex_id':'home','name':'v_New'}", draft);
  CALL(server, "discard_model", "{'draft_id':'%s'}", draft);
  CHECK_TEXT(walk(server, text_at(started, "execution_id"), 99), SHOP_WALK);
  client_close(server);
}

TEST(a_snapshot_ignores_generator_and_seed_but_its_export_has_both) {
  client *server = client_start(NULL);
  const cJSON *plain = CALL(server, "start_execution", "{'model':%s}", shop());
  const cJSON *other =
      CALL(server, "start_execution",
           "{'model':%s,'generator':'random(never)','seed':18446744073709551615}", shop());
  CHECK_TEXT(text_at(plain, "source_revision"), "null");
  CHECK(number_at(plain, "seed") < INT64_C(1) << 53);
  CHECK_TEXT(text_at(other, "seed"), "18446744073709551615");
  CHECK_TEXT(text_at(other, "snapshot_id"), text_at(plain, "snapshot_id"));
  const cJSON *exported =
      CALL(server, "export_model", "{'execution_id':'%s'}", text_at(other, "execution_id"));
  CHECK_TEXT(text_at(exported, "model.seed"), "18446744073709551615");
  CHECK_TEXT(text_at(exported, "model.models.0.generator"), "random(never)");
  CHECK_TEXT(text_at(CALL(server, "start_execution", "{'model':%s}",
                          json_text(json_at(exported, "model"))),
                     "snapshot_id"),
             text_at(plain, "snapshot_id"));
  client_close(server);
}

TEST(a_snapshot_keeps_every_field_of_the_format) {
  const char *model = double_quoted(
      "{'name':'All','seed':7,'models':[{'id':'m','name':'M','generator':'random(never)',"
      "'startElementId':'e','actions':['a = 1;',''],'requirements':['R1'],'properties':{'p':1.50},"
      "'vertices':[{'id':'v','name':'v_\\u00e5','sharedState':'S','actions':['a++;'],"
      "'requirements':['R2','R2'],'properties':{'big':18446744073709551615}},{'id':'w','name':''}],"
      "'edges':[{'id':'e','targetVertexId':'v','weight':0.0,'dependency':0},{'id':'f','name':'e_F',"
      "'sourceVertexId':'v','targetVertexId':'w','guard':'a > 0','weight':0.1,'dependency':-3,"
      "'actions':['a--;'],'requirements':['R3'],'properties':{'blocked':true}}],"
      "'predefinedPathEdgeIds':['e','f']}]}");
  gw_error err;
  client *server = client_start(NULL);
  const char *run = start(server, model, "");
  CHECK_TEXT(text_at(CALL(server, "export_model", "{'execution_id':'%s'}", run), "model"),
             text_at(gw_json_parse(test_arena, model, strlen(model), &err), ""));
  CHECK_NUMBER(number_at(status(server, run, ""), "excluded"), 1);
  client_close(server);
}

TEST(an_element_is_named_by_id_or_name_and_if_need_be_by_its_model) {
  client *server = client_start(NULL);
  CHECK_TEXT(walk(server, start(server, two_rooms(), ",'start_element_id':'v_Yard'"), 1), "v_Yard");
  CHECK_TEXT(walk(server, start(server, two_rooms(), ",'start_element_id':'yard/v'"), 1), "v_Yard");
  CHECK_TEXT(walk(server, start(server, two_rooms(), ",'start_element_id':'Hall/e_Wait'"), 2),
             "e_Wait v_Hall");
  const cJSON *refused = CALL_FAILS(server, "start_execution",
                                    "{'model':%s,'avoid':['hall/e','e_Wait']}", two_rooms());
  CHECK_TEXT(text_at(refused, "code"), "invalid_element");
  CHECK_CONTAINS(text_at(refused, "message"), "avoid[1]: 'e_Wait' could mean several");
  CHECK_CONTAINS(text_at(refused, "message"), "'hall/e' or 'yard/e'");
  CHECK_REFUSED("invalid_element", server, "start_execution", "{'model':%s,'start_element_id':'v'}",
                two_rooms());
  CHECK_REFUSED("invalid_element", server, "start_execution", "{'model':%s,'avoid':['yard/x']}",
                two_rooms());
  client_close(server);
}

TEST(a_model_without_a_start_runs_from_the_one_that_is_given) {
  client *server = client_start(NULL);
  const char *model = double_quoted(
      "{'models':[{'generator':'random(vertex_coverage(100))','vertices':[{'id':'a','name':'v_A'}]}"
      "]}");
  CHECK_REFUSED("invalid_model", server, "start_execution", "{'model':%s}", model);
  CHECK_TEXT(walk(server, start(server, model, ",'start_element_id':'a'"), 9), "v_A");
  client_close(server);
}

TEST(a_path_is_replayed_exactly_and_never_through_a_closed_guard) {
  client *server = client_start(NULL);
  const char *run = start(
      server, shop(),
      ",'path':[{'id':'open','model_id':'shop','name':'e_Open'},{'id':'e_Add'},{'id':'back'}]");
  CHECK_TEXT(walk(server, run, 99), "e_Open v_Home e_Add v_Cart e_Back v_Home");
  run = start(server, shop(), ",'path':[{'id':'open'},{'id':'add'},{'id':'pay'}]");
  CHECK_TEXT(walk(server, run, 4), "e_Open v_Home e_Add v_Cart");
  CHECK_CONTAINS(text_at(step(server, run, ""), "message"), "e_Pay");
  CHECK_REFUSED("invalid_input", server, "start_execution",
                "{'model':%s,'path':[{'id':'open'}],'generator':'random(never)'}", shop());
  CHECK_REFUSED("invalid_element", server, "start_execution",
                "{'model':%s,'path':[{'id':'open','model_id':'x'}]}", shop());
  client_close(server);
}

TEST(blocked_elements_do_not_count_and_avoided_ones_stay_uncovered) {
  client *server = client_start(NULL);
  const char *run =
      start(server, shop(), ",'generator':'random(edge_coverage(100))','avoid':['v_Paid']");
  CHECK(!strstr(walk(server, run, 999), "e_Pay"));
  const cJSON *after = status(server, run, "");
  CHECK_TEXT(text_at(after, "status"), "completed");
  CHECK_NUMBER(number_at(after, "excluded"), 4);
  CHECK_NUMBER(number_at(after, "statistics.edge_coverage"), 60);
  run = start(server, shop(), ",'generator':'random(edge_coverage(100))','blocked':false");
  CHECK_CONTAINS(walk(server, run, 999), "e_Admin");
  CHECK_NUMBER(number_at(status(server, run, ""), "excluded"), 0);
  client_close(server);
}

TEST(a_restart_repeats_the_walk_and_forgets_later_data) {
  client *server = client_start(NULL);
  const char *run = start(server, ring(9), ",'seed':5,'global_data':'user = 1'");
  const char *first = walk(server, run, 40);
  CALL(server, "set_execution_data", "{'execution_id':'%s','script':'key = true'}", run);
  CALL(server, "restart_execution", "{'execution_id':'%s','avoid':['e0']}", run);
  CHECK_TEXT(json_text(CALL(server, "restart_execution", "{'execution_id':'%s'}", run)),
             double_quoted("{'restarted':true,'attempt':3,'seed':5,'excluded':0}"));
  CHECK_TEXT(text_at(status(server, run, ""), "data"), "laps=0;global.user=1");
  CHECK_TEXT(walk(server, run, 40), first);
  client_close(server);
}

TEST(pet_clinic_completes_for_every_seed_and_repeats_after_a_restart) {
  const char *text = test_read_file(
      test_shared_path("corpus/GraphWalker-graphwalker-project/cli-PetClinic.json"), NULL);
  gw_error err;
  const char *model = json_text(gw_json_parse(test_arena, text, strlen(text), &err));
  client *server = client_start(NULL);
  for (unsigned seed = 1; seed <= test_rounds(3, 100); seed++) {
    const char *run = start(server, model, gw_format(test_arena, ",'seed':%u", seed));
    const char *first = walk(server, run, 100000);
    CHECK_TEXT(text_at(status(server, run, ""), "status"), "completed");
    CALL(server, "restart_execution", "{'execution_id':'%s'}", run);
    CHECK_TEXT(walk(server, run, 100000), first);
    CALL(server, "close_execution", "{'execution_id':'%s'}", run);
  }
  client_close(server);
}

TEST(closing_frees_the_slot_and_the_id) {
  client *server = client_start("--max-executions", "2", NULL);
  const char *first = start(server, shop(), ""), *second = start(server, shop(), "");
  CHECK_REFUSED("execution_limit_reached", server, "start_execution", "{'model':%s}", door());
  CHECK_TEXT(text_at(CALL(server, "close_execution", "{'execution_id':'%s'}", first), "closed"),
             "true");
  const char *const tools[] = {"next_step", "execution_status", "restart_execution",
                               "close_execution", "report_failure"};
  for (size_t i = 0; i < GW_COUNT(tools); i++)
    CHECK_REFUSED("execution_not_found", server, tools[i], "{'execution_id':'%s'}", first);
  start(server, door(), "");
  CHECK_TEXT(walk(server, second, 99), SHOP_WALK);
  client_close(server);
}

TEST(executions_are_listed_newest_first_in_pages) {
  client *server = client_start("--db", test_scratch_path("runs.db"), NULL);
  const char *draft = import(server, shop());
  const char *oldest =
      text_at(CALL(server, "start_execution", "{'draft_id':'%s','seed':3}", draft), "execution_id");
  const char *closed = start(server, door(), ""), *newest = start(server, door(), "");
  walk(server, oldest, 2);
  CALL(server, "close_execution", "{'execution_id':'%s'}", closed);
  const cJSON *page = CALL(server, "list_executions", "{'limit':1}");
  CHECK_TEXT(text_at(page, "executions.0.execution_id"), newest);
  CHECK_NUMBER(number_at(page, "total"), 2);
  CHECK_NUMBER(number_at(page, "next_offset"), 1);
  page = CALL(server, "list_executions", "{'offset':1,'include_closed':true}");
  CHECK_TEXT(text_at(page, "executions.0.status"), "abandoned");
  CHECK_TEXT(text_at(page, "executions.0.closed"), "true");
  page = CALL(server, "list_executions", "{'draft_id':'%s'}", draft);
  CHECK_NUMBER(number_at(page, "total"), 1);
  CHECK_NUMBER(number_at(page, "executions.0.steps"), 2);
  CHECK_NUMBER(number_at(page, "executions.0.seed"), 3);
  CHECK_TEXT(text_at(page, "executions.0.generator"), "predefined_path(predefined_path)");
  client_close(server);
}
