/* The rules of the JSON model format, each shown by a walk on the real server. */
#include <string.h>

#include "drafts/fixture.h"

#define TWO_VERTICES "'vertices':[{'id':'a','name':'v_A'},{'id':'b','name':'v_B'}]"
#define EDGE(id, from, to) \
  "'id':'" id "','name':'e_" id "','sourceVertexId':'" from "','targetVertexId':'" to "'"

typedef struct {
  const char *names; /* Joined by spaces; a step that fails ends them with its reason. */
  const char *data;  /* After the last step. */
} walk;

static walk walk_of(client *server, cJSON *started) {
  const char *id = text_at(started, "execution_id");
  gw_text names = {.arena = test_arena};
  walk taken = {0};
  for (;;) {
    cJSON *step = client_call(server, "next_step", "{'execution_id':'%s'}", id);
    if (cJSON_IsTrue(json_at(step, "completed"))) break;
    bool failed = json_at(step, "code");
    gw_text_add_format(&names, "%s%s", names.length ? " " : "",
                       text_at(step, failed ? "reason" : "element.name"));
    if (failed) break;
    taken.data = text_at(step, "element.data");
  }
  CALL(server, "close_execution", "{'execution_id':'%s'}", id);
  taken.names = gw_text_string(&names);
  return taken;
}

/* `models` is what stands in the `models` array, with ' for ". */
static walk walk_models(const char *models) {
  client *server = client_start(NULL);
  walk taken = walk_of(server, CALL(server, "start_execution", "{'seed':1,'model':{'models':[%s]}}",
                                    with_double_quotes(models)));
  client_close(server);
  return taken;
}

TEST(the_smallest_model_is_a_start_edge_and_its_vertex) {
  CHECK_TEXT(walk_models("{'generator':'random(vertex_coverage(100))','startElementId':'in',"
                         "'vertices':[{'id':'a','name':'v_A'}],"
                         "'edges':[{'id':'in','name':'e_In','targetVertexId':'a'}]}")
                 .names,
             "e_In v_A");
}

TEST(only_models_ids_and_targets_are_required) {
  client *server = client_start(NULL);
  CHECK_TEXT(exported(imported_draft(server, "{}"), "vertices"), "[]");
  draft bare = imported_draft(server,
                              "{'vertices':[{'id':'a'}],"
                              "'edges':[{'id':'e','targetVertexId':'a'}]}");
  CHECK_TEXT(exported(bare, "edges"), "[{'id':'e','targetVertexId':'a'}]");
  CHECK_REFUSED("invalid_model", server, "validate_model", "{'model':{'name':'No models'}}");
  CHECK_REFUSED("invalid_model", server, "validate_model",
                "{'model':{'models':[{'vertices':[{'name':'v_A'}]}]}}");
  CHECK_REFUSED("invalid_model", server, "validate_model",
                "{'model':{'models':[{'edges':[{'targetVertexId':'a'}]}]}}");
  CHECK_CONTAINS(
      text_at(ASK(imported_draft(server, "{'edges':[{'id':'e'}]}"), "validate_model"), "issues"),
      "it has no target vertex");
  client_close(server);
}

TEST(the_seed_of_a_file_repeats_its_walk_unless_the_call_gives_one) {
  static const char file[] =
      "{'seed':12345,'models':[{'generator':'random(length(60))','startElementId':'a'," TWO_VERTICES
      ",'edges':[{" EDGE("1", "a", "b") "},{" EDGE("2", "a", "b") "},{" EDGE("3", "b", "a") "}]}]}";
  client *server = client_start(NULL);
  const char *model = with_double_quotes(file);
  cJSON *started = CALL(server, "start_execution", "{'model':%s}", model);
  CHECK_NUMBER(number_at(started, "seed"), 12345);
  const char *names = walk_of(server, started).names;
  CHECK_TEXT(walk_of(server, CALL(server, "start_execution", "{'model':%s}", model)).names, names);
  started = CALL(server, "start_execution", "{'model':%s,'seed':7}", model);
  CHECK(strcmp(walk_of(server, started).names, names) != 0);
  client_close(server);
}

TEST(an_edge_is_taken_only_while_its_guard_is_truthy) {
  static const struct {
    const char *setup, *guard;
    bool open;
  } cases[] = {{"member = true;", "member", true},
               {"member = 2;", "member", true},
               {"member = 0;", "member", false},
               {"member = false;", "!member", true},
               {"member = true;", "!member", false},
               {"items = 1;", "items > 0", true},
               {"items = 0;", "items > 0", false},
               {"member = true; items = 1;", "member && items > 0", true},
               {"member = true; items = 0;", "member && items > 0", false},
               {"member = false; items = 1;", "member && items > 0", false},
               {"", "", true}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    walk taken = walk_models(gw_format(
        test_arena,
        "{'generator':'random(vertex_coverage(100))','startElementId':'a','actions':['%s']"
        "," TWO_VERTICES ",'edges':[{" EDGE("Go", "a", "b") ",'guard':'%s'}]}",
        cases[i].setup, cases[i].guard));
    CHECK_TEXT(taken.names, cases[i].open ? "v_A e_Go v_B" : "v_A no_open_edge");
  }
}

TEST(actions_run_in_order_the_models_first_and_then_on_each_visit) {
  walk taken = walk_models(
      "{'generator':'random(vertex_coverage(100))','startElementId':'a',"
      "'actions':['count = 1;','kept = false;'],"
      "'vertices':[{'id':'a','name':'v_A','actions':['count = count + 1;','count = count * 10;']},"
      "{'id':'b','name':'v_B','actions':['checkPage();','done = true;']}],"
      "'edges':[{" EDGE("Go", "a", "b") ",'actions':['kept = !kept;','count = count + 1;']}]}");
  CHECK_TEXT(taken.data, "count=21;kept=true;done=true");
}

TEST(edges_of_weight_0_share_what_the_others_leave) {
  walk taken = walk_models(
      "{'generator':'weighted_random(length(2000))','startElementId':'a'," TWO_VERTICES
      ",'edges':[{" EDGE("Most", "a", "a") ",'weight':0.8},{" EDGE("Zero", "a", "a") ",'weight':0},"
      "{" EDGE("None", "a", "a") "}]}");
  /* Each bound is five standard deviations from what 1,000 edges should give. */
  int most = (int)count_of(taken.names, "e_Most"), zero = (int)count_of(taken.names, "e_Zero");
  int none = (int)count_of(taken.names, "e_None");
  CHECK_THAT(most > 736 && most < 864 && zero > 52 && zero < 148 && none > 52 && none < 148,
             "%d, %d and %d", most, zero, none);
}

TEST(weights_that_add_up_to_over_1_are_reported) {
  client *server = client_start(NULL);
  draft d = loop_draft(server);
  EDIT(d, "update_edge", "'edge_id':'ab','weight':0.5");
  EDIT(d, "add_edge", "'id':'x','source_vertex_id':'a','target_vertex_id':'b','weight':0.5");
  CHECK_TEXT(text_at(ASK(d, "validate_model"), "warnings"), "[]");
  EDIT(d, "update_edge", "'edge_id':'ab','weight':0.75");
  CHECK_CONTAINS(text_at(ASK(d, "validate_model"), "warnings"), "add up to 1.25");
  client_close(server);
}

TEST(dependency_coverage_waits_for_the_edges_at_or_above_its_threshold) {
  CHECK_TEXT(walk_models("{'generator':'random(dependency_edge_coverage(70))','startElementId':'a',"
                         "'vertices':[{'id':'a','name':'v_A'},{'id':'b','name':'v_B'},"
                         "{'id':'c','name':'v_C'}],'edges':[{" EDGE(
                             "Above", "a", "b") ",'dependency':100},"
                                                "{" EDGE("At", "b",
                                                         "c") ",'dependency':70},"
                                                              "{" EDGE("Below", "c",
                                                                       "a") ",'dependency':69}]}")
                 .names,
             "v_A e_Above v_B e_At v_C");
}

TEST(a_visit_satisfies_the_requirements_of_a_vertex_or_an_edge) {
  CHECK_TEXT(walk_models("{'generator':'random(requirement_coverage(100))','startElementId':'a',"
                         "'vertices':[{'id':'a','name':'v_A'},"
                         "{'id':'b','name':'v_B','requirements':['R1']}],"
                         "'edges':[{" EDGE(
                             "Go", "a", "b") "},"
                                             "{" EDGE("Back", "b", "a") ",'requirements':['R2']}]}")
                 .names,
             "v_A e_Go v_B e_Back v_A");
}

TEST(a_shared_state_is_a_portal_into_a_model_that_has_no_start) {
  CHECK_TEXT(walk_models(
                 "{'generator':'random(edge_coverage(100))','startElementId':'a',"
                 "'vertices':[{'id':'a','name':'v_Out'},{'id':'b','name':'v_In','sharedState':'IN'}"
                 "],'edges':[{" EDGE(
                     "Enter", "a", "b") "}]},"
                                        "{'generator':'random(edge_coverage(100))',"
                                        "'vertices':[{'id':'a','name':'v_Hall','sharedState':'IN'},"
                                        "{'id':'b','name':'v_Room'}],"
                                        "'edges':[{" EDGE("Go", "a", "b") "},{" EDGE("Back", "b",
                                                                                     "a") "}]}")
                 .names,
             "v_Out e_Enter v_In v_Hall e_Go v_Room e_Back v_Hall");
}

TEST(a_predefined_path_is_followed_exactly_repeats_included) {
  CHECK_TEXT(walk_models("{'generator':'predefined_path(predefined_path)','startElementId':'a',"
                         "'predefinedPathEdgeIds':['Go','Back','Go']," TWO_VERTICES
                         ",'edges':[{" EDGE("Go", "a", "b") "},{" EDGE("Back", "b", "a") "}]}")
                 .names,
             "v_A e_Go v_B e_Back v_A e_Go v_B");
}

/* The JSON object that starts a line, first after `heading`, and ends at the start of another. */
static const char *example_after(const char *page, const char *heading) {
  const char *at = strstr(page, heading), *first = at ? strstr(at, "\n{\n") : NULL;
  const char *last = first ? strstr(first, "\n}") : NULL;
  REQUIRE_THAT(last, "no example after %s", heading);
  gw_error err;
  const cJSON *json = gw_json_parse(test_arena, first, (size_t)(last - first) + 2, &err);
  REQUIRE_THAT(json, "%s", err.message);
  return json_text(json);
}

static const char *walk_file(client *server, const char *file) {
  CHECK_TEXT(text_at(CALL(server, "validate_model", "{'model':%s}", file), "issues"), "[]");
  return walk_of(server, CALL(server, "start_execution", "{'model':%s}", file)).names;
}

TEST(the_example_of_our_page_on_the_format_walks) {
  client *server = client_start(NULL);
  const char *page = test_read_file(test_source_path("docs/model-format.md"), NULL);
  CHECK_TEXT(walk_file(server, example_after(page, "```json")),
             "v_Shut e_Unlock v_Shut e_Open v_Open");
  client_close(server);
}

TEST(the_examples_of_graphwalkers_page_on_the_format_load_and_walk) {
  const char *page = test_read_file(test_shared_path("manual/model-format.txt"), NULL);
  client *server = client_start(NULL);
  CHECK_TEXT(walk_file(server, example_after(page, "\nMinimal example\n")), "e_Init v_Start");
  CHECK_TEXT(walk_file(server, example_after(page, "\nMulti-model files\n")),
             "e_Init v_Start e_Login v_LoggedIn v_Dashboard e_OpenSettings v_Settings e_Back "
             "v_Dashboard");
  CHECK_TEXT(walk_file(server, gw_format(test_arena, "{\"models\":[%s]}",
                                         example_after(page, "\nPredefined path\n"))),
             "v_A e_AtoB v_B e_BtoA v_A e_AtoB v_B");
  cJSON *imported =
      CALL(server, "import_model",
           "{'model':{'models':[{'generator':'random(length(3))','startElementId':'n0',"
           "'vertices':[%s,{'id':'n1','name':'v_Next'}],'edges':[%s]}]}}",
           example_after(page, "\nVertex\n"), example_after(page, "\nEdge\n"));
  draft d = {server, text_at(imported, "draft_id")};
  CHECK_TEXT(exported(d, "vertices.0.properties"), "{'x':100,'y':200}");
  CHECK_TEXT(exported(d, "edges.0.weight"), "0.8");
  walk taken = walk_of(server, ASK(d, "start_execution"));
  CHECK_TEXT(taken.names, "v_LoginPage e_SubmitLogin v_Next");
  CHECK_TEXT(taken.data, "loggedIn=true");
  client_close(server);
}
