/* The tools that make one edit a call: their results, and the order of their checks. */
#include <regex.h>

#include "drafts/fixture.h"

static bool is_uuid_after(const char *prefix, const char *text) {
  const char *pattern =
      gw_format(test_arena,
                "^%s[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$", prefix);
  regex_t regex;
  REQUIRE(regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB) == 0);
  bool matches = regexec(&regex, text, 0, NULL, 0) == 0;
  regfree(&regex);
  return matches;
}

DRAFT_TEST(a_login_model_is_built_call_by_call_and_runs) {
  cJSON *created =
      CALL(server, "create_model", "{'name':'Login','generator':'random(edge_coverage(100))'}");
  draft d = {server, text_at(created, "draft_id")};
  CHECK_NUMBER(number_at(created, "revision"), 0);
  EDIT(d, "add_vertex", "'id':'out','name':'v_LoggedOut','expected_revision':0");
  EDIT(d, "add_vertex", "'id':'in','name':'v_LoggedIn','expected_revision':1");
  EDIT(d, "add_edge", "'id':'e0','name':'e_Start','target_vertex_id':'out','expected_revision':2");
  EDIT(d, "add_edge", "'name':'e_Login','source_vertex_id':'out','target_vertex_id':'in'");
  EDIT(d, "add_edge", "'name':'e_Logout','source_vertex_id':'in','target_vertex_id':'out'");
  EDIT(d, "update_model", "'start_element_id':'e0','expected_revision':5");
  CHECK_TEXT(text_at(ASK(d, "validate_model"), ""),
             "{'valid':true,'dialect':'rhai','revision':6,'issues':[],'warnings':[]}");

  cJSON *run = EDIT(d, "start_execution", "'revision':6,'seed':1234");
  cJSON *step = CALL(server, "next_step", "{'execution_id':'%s'}", text_at(run, "execution_id"));
  CHECK_TEXT(text_at(step, "element.name"), "e_Start");
  CHECK_TEXT(text_at(ASK(d, "discard_model"), ""), "{'discarded':true}");
}

DRAFT_TEST(ids_that_are_left_out_become_uuids) {
  cJSON *created = CALL(server, "create_model", "{'model_id':null}");
  draft d = {server, text_at(created, "draft_id")};
  CHECK(is_uuid_after("draft_", d.id));
  CHECK(is_uuid_after("", text_at(created, "model_id")));
  const char *vertex = text_at(ASK(d, "add_vertex"), "vertex.id");
  CHECK(is_uuid_after("", vertex));
  CHECK(is_uuid_after("",
                      text_at(EDIT(d, "add_edge", "'target_vertex_id':'%s'", vertex), "edge.id")));
}

DRAFT_TEST(replies_hold_every_key_and_exports_only_what_is_set) {
  draft d = empty_draft(server);
  CHECK_TEXT(text_at(ASK(d, "export_model"), ""),
             "{'model':{'models':[{'id':'m','name':null,'vertices':[],'edges':[]}]},'revision':0}");
  CHECK_TEXT(text_at(EDIT(d, "add_vertex", "'id':'a'"), ""),
             "{'revision':1,'vertex':{'id':'a','name':null,'shared_state':null,'actions':[],"
             "'requirements':[],'properties':{}}}");
  CHECK_TEXT(text_at(EDIT(d, "add_edge", "'id':'e','target_vertex_id':'a'"), ""),
             "{'revision':2,'edge':{'id':'e','name':null,'source_vertex_id':null,"
             "'target_vertex_id':'a','guard':null,'weight':null,'dependency':null,'actions':[],"
             "'requirements':[],'properties':{}}}");
  CHECK_TEXT(exported(d, ""),
             "{'id':'m','name':null,'vertices':[{'id':'a'}],"
             "'edges':[{'id':'e','targetVertexId':'a'}]}");
}

DRAFT_TEST(values_are_kept_as_given_through_later_edits) {
  draft d = empty_draft(server);
  EDIT(d, "add_vertex", "'id':' ','name':'','shared_state':' x ','requirements':['R','R','']");
  EDIT(d, "add_edge",
       "'id':'é`;--','target_vertex_id':' ','guard':'((','actions':[' a\\n'],'weight':0,"
       "'dependency':0,'properties':{'n':18446744073709551615,'x':1.50,'k':[null,{}]}");
  EDIT(d, "update_vertex", "'vertex_id':' '");
  EDIT(d, "update_edge", "'edge_id':'é`;--','name':'has spaces'");
  CHECK_TEXT(exported(d, "vertices.0"),
             "{'id':' ','name':'','sharedState':' x ','requirements':['R','R','']}");
  CHECK_TEXT(exported(d, "edges.0"),
             "{'id':'é';--','name':'has spaces','targetVertexId':' ','guard':'((','weight':0.0,"
             "'dependency':0,'actions':[' a\\n'],"
             "'properties':{'n':18446744073709551615,'x':1.50,'k':[null,{}]}}");
}

DRAFT_TEST(a_patch_keeps_what_is_absent_replaces_values_whole_and_clears_nulls) {
  static const struct {
    const char *tool, *id, *reply, *field, *first, *second, *cleared;
  } rows[] = {
#define VERTEX(field) "update_vertex", "'vertex_id':'a'", "vertex." field, field
#define EDGE(field) "update_edge", "'edge_id':'ab'", "edge." field, field
#define MODEL(field, key) "update_model", "'model_id':'m'", "model." key, field
      {VERTEX("name"), "'x'", "'y'", "null"},
      {VERTEX("shared_state"), "'x'", "'y'", "null"},
      {VERTEX("actions"), "['x']", "['y']", "[]"},
      {VERTEX("requirements"), "['x']", "['y']", "[]"},
      {VERTEX("properties"), "{'x':1}", "{'y':2}", "{}"},
      {EDGE("name"), "'x'", "'y'", "null"},
      {EDGE("source_vertex_id"), "'a'", "'b'", "null"},
      {EDGE("guard"), "'x'", "'y'", "null"},
      {EDGE("weight"), "1.0", "0.1", "null"},
      {EDGE("dependency"), "100", "0", "null"},
      {EDGE("actions"), "['x']", "['y']", "[]"},
      {EDGE("requirements"), "['x']", "['y']", "[]"},
      {EDGE("properties"), "{'x':1}", "{'y':2}", "{}"},
      {MODEL("name", "name"), "'x'", "'y'", "null"},
      {MODEL("generator", "generator"), "'x'", "'y'", "(absent)"},
      {MODEL("start_element_id", "startElementId"), "'ab'", "'b'", "(absent)"},
      {MODEL("predefined_path_edge_ids", "predefinedPathEdgeIds"), "['ab','ab','ba']", "['ba']",
       "(absent)"},
      {MODEL("actions", "actions"), "['x']", "['y']", "(absent)"},
      {MODEL("requirements", "requirements"), "['x']", "['y']", "(absent)"},
      {MODEL("properties", "properties"), "{'x':1}", "{'y':2}", "(absent)"},
  };
  draft d = loop_draft(server);
  for (size_t i = 0; i < GW_COUNT(rows); i++) {
    const char *tool = rows[i].tool, *id = with_double_quotes(rows[i].id), *field = rows[i].field;
    const char *second = with_double_quotes(rows[i].second);
    EDIT(d, tool, "%s,'%s':%s", id, field, with_double_quotes(rows[i].first));
    EDIT(d, tool, "%s,'%s':%s", id, field, second);
    CHECK_TEXT(json_text(json_at(EDIT(d, tool, "%s", id), rows[i].reply)), second);
    CHECK_TEXT(text_at(EDIT(d, tool, "%s,'%s':null", id, field), rows[i].reply), rows[i].cleared);
  }
  CHECK_NUMBER(number_at(ASK(d, "export_model"), "revision"), 4 * GW_COUNT(rows));
}

DRAFT_TEST(update_model_returns_the_one_model_as_it_is_exported) {
  draft d = loop_draft(server);
  cJSON *reply = EDIT(d, "update_model", "'name':'New','predefined_path_edge_ids':['ab']");
  CHECK_TEXT(text_at(reply, "model"), exported(d, ""));
  CHECK_TEXT(text_at(reply, "model.generator"), "random(edge_coverage(100))");
}

DRAFT_TEST(an_updated_element_keeps_its_place_and_a_new_one_comes_last) {
  draft d = loop_draft(server);
  EDIT(d, "update_edge", "'edge_id':'start','target_vertex_id':'b'");
  EDIT(d, "remove_element", "'element_id':'ab'");
  EDIT(d, "add_edge", "'id':'ab','target_vertex_id':'b'");
  CHECK_TEXT(each(ASK(d, "export_model"), "model.models.0.edges", "id"), "start ba ab");
}

DRAFT_TEST(an_addition_checks_its_own_values_before_it_looks_for_the_draft) {
  draft none = {server, "draft_none"};
  CHECK_REFUSED("draft_not_found", server, "add_vertex", ON(none, "'expected_revision':9"));
#define EDGE_TO_X(fields) "add_edge", ON(none, "'target_vertex_id':'x'," fields)
  CHECK_REFUSED("invalid_weight", server, EDGE_TO_X("'id':'','weight':2"));
  CHECK_REFUSED("invalid_weight", server, EDGE_TO_X("'weight':1.01,'dependency':101"));
  CHECK_REFUSED("invalid_weight", server, EDGE_TO_X("'weight':-0.01"));
  CHECK_REFUSED("invalid_dependency", server, EDGE_TO_X("'weight':1,'dependency':101"));
  CHECK_REFUSED("invalid_dependency", server, EDGE_TO_X("'dependency':-1"));
  CHECK_REFUSED("draft_not_found", server, EDGE_TO_X("'weight':0,'dependency':100"));
  CHECK_REFUSED("draft_not_found", server, "update_edge", ON(none, "'edge_id':'e','weight':2"));
}

TEST_IN_BOTH(an_addition_checks_revision_then_id_then_ends_then_size, "--max-vertices", "2",
             "--max-edges", "3", NULL) {
  draft d = loop_draft(server);
  CHECK_EDIT_REFUSED("revision_conflict", d, "add_vertex", "'id':'a','expected_revision':1");
  CHECK_EDIT_REFUSED("duplicate_element_id", d, "add_vertex", "'id':'a'");
  CHECK_EDIT_REFUSED("duplicate_element_id", d, "add_vertex", "'id':'ab'");
  CHECK_EDIT_REFUSED("model_limit_reached", d, "add_vertex", "'id':'c'");
  CHECK_EDIT_REFUSED("duplicate_element_id", d, "add_edge", "'id':'a','target_vertex_id':'x'");
  CHECK_EDIT_REFUSED("unknown_vertex", d, "add_edge", "'target_vertex_id':'ab'");
  CHECK_EDIT_REFUSED("unknown_vertex", d, "add_edge", "'id':'self','target_vertex_id':'self'");
  CHECK_EDIT_REFUSED("unknown_vertex", d, "add_edge",
                     "'source_vertex_id':' ','target_vertex_id':'a'");
  cJSON *both =
      CALL_FAILS(server, "add_edge", ON(d, "'source_vertex_id':'x','target_vertex_id':'y'"));
  CHECK_CONTAINS(text_at(both, "message"), "source_vertex_id 'x'");
  CHECK_EDIT_REFUSED("model_limit_reached", d, "add_edge", "'target_vertex_id':'a'");

  EDIT(d, "remove_element", "'element_id':'b','cascade':true");
  EDIT(d, "add_vertex", "'id':'c'");
  EDIT(d, "add_edge", "'target_vertex_id':'c'");
}

DRAFT_TEST(an_update_checks_revision_then_element_then_values) {
  draft d = loop_draft(server);
  CHECK_EDIT_REFUSED("revision_conflict", d, "update_vertex",
                     "'vertex_id':'x','expected_revision':1");
  CHECK_EDIT_REFUSED("invalid_element", d, "update_vertex", "'vertex_id':'ab'");
  CHECK_EDIT_REFUSED("revision_conflict", d, "update_edge", "'edge_id':'x','expected_revision':1");
  CHECK_EDIT_REFUSED("invalid_element", d, "update_edge", "'edge_id':'a','target_vertex_id':null");
  CHECK_EDIT_REFUSED("missing_target_vertex", d, "update_edge",
                     "'edge_id':'ab','target_vertex_id':null,'weight':2");
  CHECK_EDIT_REFUSED("invalid_weight", d, "update_edge",
                     "'edge_id':'ab','weight':2,'dependency':101");
  CHECK_EDIT_REFUSED("invalid_dependency", d, "update_edge",
                     "'edge_id':'ab','dependency':101,'source_vertex_id':'x'");
  CHECK_EDIT_REFUSED("unknown_vertex", d, "update_edge", "'edge_id':'ab','source_vertex_id':'x'");
  CHECK_EDIT_REFUSED("unknown_vertex", d, "update_edge", "'edge_id':'ab','target_vertex_id':'ba'");
  CHECK_EDIT_REFUSED("revision_conflict", d, "update_model",
                     "'start_element_id':'x','expected_revision':18446744073709551615");
  CHECK_EDIT_REFUSED("invalid_element", d, "update_model", "'name':'New','start_element_id':''");
  CHECK_EDIT_REFUSED("invalid_element", d, "update_model", "'predefined_path_edge_ids':['ab','a']");
}

DRAFT_TEST(removal_needs_leave_to_take_edges_and_references_along) {
  draft d = loop_draft(server);
  EDIT(d, "add_edge", "'id':'aa','source_vertex_id':'a','target_vertex_id':'a'");
  EDIT(d, "add_edge", "'id':'bb','source_vertex_id':'b','target_vertex_id':'b'");
  EDIT(d, "update_model", "'predefined_path_edge_ids':['ab','bb','ba','ab','bb']");
  CHECK_EDIT_REFUSED("revision_conflict", d, "remove_element",
                     "'element_id':'x','expected_revision':0");
  CHECK_EDIT_REFUSED("invalid_element", d, "remove_element", "'element_id':'x'");
  CHECK_EDIT_REFUSED("referenced_element", d, "remove_element",
                     "'element_id':'a','cleanup_references':true");
  CHECK_EDIT_REFUSED("referenced_element", d, "remove_element", "'element_id':'start'");
  CHECK_EDIT_REFUSED("referenced_element", d, "remove_element", "'element_id':'bb','cascade':true");
  CHECK_EDIT_REFUSED("referenced_element", d, "remove_element", "'element_id':'b','cascade':true");

  cJSON *reply =
      EDIT(d, "remove_element", "'element_id':'a','cascade':true,'cleanup_references':true");
  CHECK_TEXT(text_at(reply, ""), "{'revision':4,'removed_ids':['a','start','ab','ba','aa']}");
  CHECK_TEXT(exported(d, "startElementId"), "(absent)");
  CHECK_TEXT(exported(d, "predefinedPathEdgeIds"), "['bb','bb']");
}

DRAFT_TEST(a_mistyped_argument_changes_nothing) {
  draft d = loop_draft(server);
  CHECK_EDIT_REFUSED("invalid_input", d, "add_vertex", "'actions':'n++'");
  CHECK_EDIT_REFUSED("invalid_input", d, "add_vertex", "'properties':[1]");
  CHECK_EDIT_REFUSED("invalid_input", d, "add_vertex", "'expected_revision':0.5");
  CHECK_EDIT_REFUSED("invalid_input", d, "add_edge", "'target_vertex_id':null");
  CHECK_EDIT_REFUSED("invalid_input", d, "update_edge", "'edge_id':'ab','dependency':'one'");
  CHECK_EDIT_REFUSED("invalid_input", d, "remove_element", "'element_id':'ab','cascade':1");
}

DRAFT_TEST(an_argument_of_another_tool_is_ignored_with_a_warning) {
  draft d = empty_draft(server);
  CHECK_CONTAINS(text_at(EDIT(d, "add_vertex", "'id':'a','guard':'x','weight':2"), "warnings"),
                 "guard");
  CHECK_TEXT(exported(d, "vertices"), "[{'id':'a'}]");
}

static const char *nested(unsigned levels) {
  const char *json = "1";
  while (levels--) json = gw_format(test_arena, "{\"a\":%s}", json);
  return json;
}

DRAFT_TEST(the_deepest_properties_allowed_can_be_exported_and_imported_again) {
  draft d = empty_draft(server);
  CHECK_EDIT_REFUSED("invalid_input", d, "add_vertex", "'properties':%s", nested(113));
  EDIT(d, "add_vertex", "'properties':%s", nested(112));
  ASK(d, "validate_model");
  ASK(d, "model_history");
  CALL(server, "import_model", "{'model':%s}", json_text(json_at(ASK(d, "export_model"), "model")));
}

TEST_IN_BOTH(discarding_ends_a_draft_and_frees_its_slot, "--max-drafts", "2", NULL) {
  draft first = loop_draft(server), second = loop_draft(server);
  CHECK_REFUSED("draft_limit_reached", server, "create_model", "{}");
  CHECK_REFUSED("draft_limit_reached", server, "import_model", "{'model':{'models':[]}}");
  ASK(second, "discard_model");
  draft third = empty_draft(server);
  static const char *const tools[] = {"export_model",   "validate_model", "discard_model",
                                      "add_vertex",     "update_model",   "model_history",
                                      "start_execution"};
  for (size_t i = 0; i < GW_COUNT(tools); i++)
    CHECK_ASKING_REFUSED("draft_not_found", second, tools[i]);
  CHECK_TEXT(exported(first, "name"), "Loop");
  CHECK_TEXT(exported(third, "vertices"), "[]");
}

TEST(a_server_holds_64_drafts_by_default) {
  client *server = client_start(NULL);
  for (int i = 0; i < 64; i++) empty_draft(server);
  CHECK_REFUSED("draft_limit_reached", server, "create_model", "{}");
  client_close(server);
}
