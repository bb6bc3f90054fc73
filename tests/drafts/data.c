/* The keys for data, and the dialect, through edits, history and exports. */
#include "drafts/fixture.h"

DRAFT_TEST(every_tool_takes_the_keys_for_data) {
  draft d = loop_draft(server);
  EDIT(d, "update_model", "'invariants':['n < 9']");
  EDIT(d, "add_vertex", "'id':'c','expect':'n','shared_states':['S','T']");
  cJSON *added = EDIT(d, "add_edge",
                      "'id':'bc','source_vertex_id':'b','target_vertex_id':'c',"
                      "'parameters':{'p':[1,2.0]},'expect':'p','optional':true");
  CHECK_TEXT(text_at(added, "edge.parameters"), "{'p':[1,2.0]}");
  CHECK_TEXT(exported(d, "invariants"), "['n < 9']");
  CHECK_TEXT(exported(d, "vertices.2"), "{'id':'c','sharedState':['S','T'],'expect':'n'}");
  const char *edge = exported(d, "edges.3");
  CHECK_CONTAINS(edge, "'parameters':{'p':[1,2.0]},'optional':true,'expect':'p'");

  EDIT(d, "edit_model",
       "'operations':[{'op':'update_edge','edge_id':'bc','parameters':null,'optional':null},"
       "{'op':'update_vertex','vertex_id':'c','shared_state':'S'}]");
  CHECK_TEXT(exported(d, "edges.3"),
             "{'id':'bc','sourceVertexId':'b','targetVertexId':'c','expect':'p'}");
  CHECK_TEXT(exported(d, "vertices.2.sharedState"), "S");
  CHECK_TEXT(text_at(ASK(d, "model_history"), "revisions.0.changes.1.before.optional"), "true");
  EDIT(d, "restore_revision", "'revision':3");
  CHECK_TEXT(exported(d, "edges.3"), edge);
}

DRAFT_TEST(faulty_keys_for_data_change_nothing) {
  draft d = loop_draft(server);
  CHECK_EDIT_REFUSED("invalid_input", d, "update_edge", "'edge_id':'ab','parameters':{'p':[]}");
  CHECK_EDIT_REFUSED("invalid_input", d, "add_edge",
                     "'target_vertex_id':'a','parameters':{'p':{'type':'integer','minimum':2,"
                     "'maximum':1}}");
  CHECK_EDIT_REFUSED("invalid_input", d, "update_model", "'dialect':'python'");
  CHECK_EDIT_REFUSED("invalid_input", d, "add_vertex", "'shared_state':'S','shared_states':['T']");
}

static const char *dialect_of(const cJSON *export) {
  const cJSON *dialect = gw_json_get(gw_json_get(export, "model"), "dialect");
  return dialect ? dialect->valuestring : "none";
}

static bool says_dialect(const cJSON *reply, const char *dialect) {
  const char *said = gw_format(test_arena, "dialect is now %s", dialect);
  return count_of(text_at(reply, ""), said) == 1;
}

DRAFT_TEST(an_edit_that_changes_the_inferred_dialect_says_so) {
  draft d = loop_draft(server);
  CHECK(says_dialect(EDIT(d, "update_edge", "'edge_id':'ab','guard':'n === 1'"), "javascript"));
  CHECK_TEXT(dialect_of(ASK(d, "export_model")), "javascript");
  CHECK(!gw_json_get(EDIT(d, "update_edge", "'edge_id':'ba','guard':'n !== 1'"), "warnings"));
  CHECK(says_dialect(EDIT(d, "update_model", "'actions':['fn f() { 1 }']"), "rhai"));
  CHECK_TEXT(dialect_of(ASK(d, "export_model")), "none");
  CHECK(says_dialect(EDIT(d, "restore_revision", "'revision':1"), "javascript"));
  CHECK(says_dialect(EDIT(d, "remove_element", "'element_id':'ab'"), "rhai"));
  CHECK_TEXT(dialect_of(EDIT(d, "export_model", "'revision':2")), "javascript");
}

DRAFT_TEST(a_dialect_that_is_given_holds_whatever_the_spelling) {
  draft d = loop_draft(server);
  CHECK(!gw_json_get(EDIT(d, "update_model", "'dialect':'rhai'"), "warnings"));
  CHECK(!gw_json_get(EDIT(d, "update_edge", "'edge_id':'ab','guard':'n === 1'"), "warnings"));
  CHECK_TEXT(dialect_of(ASK(d, "export_model")), "rhai");
  CHECK(says_dialect(EDIT(d, "update_model", "'dialect':null"), "javascript"));
}

DRAFT_TEST(a_new_model_takes_the_dialect_that_the_draft_names) {
  draft d = {server, text_at(CALL(server, "create_model", "{'dialect':'javascript'}"), "draft_id")};
  EDIT(d, "edit_model", "'operations':[{'op':'add_model','model_id':'n'}]");
  CHECK_TEXT(dialect_of(ASK(d, "export_model")), "javascript");
  EDIT(d, "update_model", "'model_id':'n','dialect':'rhai'");
  CHECK_TEXT(exported(d, "dialect"), "javascript");
  CHECK_TEXT(text_at(ASK(d, "export_model"), "model.models.1.dialect"), "rhai");
}

DRAFT_TEST(a_drawing_stays_javascript_as_a_draft_and_as_a_snapshot) {
  cJSON *imported = CALL(server, "import_model",
                         "{'generator':'random(never)','graphml':'<graphml><graph>"
                         "<node id=\\'Start\\'/><node id=\\'v_A\\'/>"
                         "<edge source=\\'Start\\' target=\\'v_A\\'/></graph></graphml>'}");
  draft d = {server, text_at(imported, "draft_id")};
  CHECK_TEXT(dialect_of(ASK(d, "export_model")), "javascript");
  const char *run = text_at(ASK(d, "start_execution"), "execution_id");
  CHECK_TEXT(dialect_of(CALL(server, "export_model", "{'execution_id':'%s'}", run)), "javascript");
}
