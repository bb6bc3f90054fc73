/* Whole documents: importing, converting, exporting and validating. */
#include <glob.h>
#include <string.h>

#include "drafts/fixture.h"
#include "graphwalker/graphml.h"
#include "graphwalker/model_json.h"

static const char *const drawing =
    "<graphml xmlns='http://graphml.graphdrawing.org/xmlns'"
    " xmlns:y='http://www.yworks.com/xml/graphml'><graph edgedefault='directed'>"
    "<node id='n0'><data><y:ShapeNode><y:NodeLabel>Start</y:NodeLabel></y:ShapeNode></data></node>"
    "<node id='n1'><data><y:ShapeNode><y:NodeLabel>v_Café</y:NodeLabel></y:ShapeNode></data></node>"
    "<edge id='e0' source='n0' target='n1'><data><y:PolyLineEdge>"
    "<y:EdgeLabel>e_Enter</y:EdgeLabel></y:PolyLineEdge></data></edge></graph></graphml>";

DRAFT_TEST(every_field_of_the_format_survives_import_and_export) {
  const char *document =
      "{'name':'All','seed':18446744073709551615,'models':["
      "{'id':'m','name':'One','generator':'random(never)','actions':['x=0;'],'requirements':['R0'],"
      "'properties':{'big':9007199254740993},'startElementId':'e',"
      "'vertices':[{'id':'v','name':'v_A','sharedState':'S','actions':['x++'],"
      "'requirements':['R1'],'properties':{'x':1e3}}],"
      "'edges':[{'id':'e','name':'e_A','sourceVertexId':'v','targetVertexId':'v','guard':'x<9',"
      "'weight':0.1,'dependency':70,'actions':['x--'],'requirements':['R2'],"
      "'properties':{'blocked':true}}],'predefinedPathEdgeIds':['e','e']},"
      "{'id':'n','name':null,'vertices':[{'id':'v'}],'edges':[]}]}";
  cJSON *reply = CALL(server, "import_model", "{'model':%s}", with_double_quotes(document));
  CHECK_TEXT(text_at(reply, "models"),
             "[{'id':'m','name':'One','vertices':1,'edges':1},"
             "{'id':'n','name':null,'vertices':1,'edges':0}]");
  CHECK_NUMBER(number_at(reply, "revision"), 0);
  draft d = {server, text_at(reply, "draft_id")};
  CHECK_TEXT(text_at(ASK(d, "export_model"), "model"), document);
}

DRAFT_TEST(a_faulty_model_is_imported_and_mended_fault_by_fault) {
  draft d = imported_draft(
      server,
      "{'generator':'random(length(3))','startElementId':'gone','predefinedPathEdgeIds':['lost'],"
      "'vertices':[{'id':'a','name':'v_A'},{'id':''}],"
      "'edges':[{'id':'e','name':'e_E','sourceVertexId':'a','targetVertexId':'b','weight':7},"
      "{'id':'f','name':'e_F','sourceVertexId':'a'}]}");
  CHECK_TEXT(text_at(ASK(d, "validate_model"), "valid"), "false");
  EDIT(d, "update_edge", "'edge_id':'e','guard':'true'");
  EDIT(d, "update_edge", "'edge_id':'e','weight':null");
  CHECK_TEXT(text_at(EDIT(d, "update_edge", "'edge_id':'f'"), "edge.target_vertex_id"), "null");
  EDIT(d, "update_edge", "'edge_id':'f','target_vertex_id':'a'");
  EDIT(d, "remove_element", "'element_id':''");
  EDIT(d, "add_vertex", "'id':'b','name':'v_B'");
  EDIT(d, "update_model", "'start_element_id':'a'");
  EDIT(d, "update_model", "'predefined_path_edge_ids':null");
  CHECK_TEXT(text_at(ASK(d, "validate_model"), "issues"), "[]");
}

TEST_IN_BOTH(what_cannot_be_a_draft_is_refused_with_its_cause, "--max-vertices", "2",
             "--max-drafts", "1", NULL) {
  static const struct {
    const char *arguments, *code, *cause;
  } rows[] = {
      {"{}", "invalid_input", "exactly one"},
      {"{'model':{'models':[]},'graphml':'<'}", "invalid_input", "exactly one"},
      {"{'model':{'name':'M'}}", "invalid_model", "'models'"},
      {"{'model':{'models':[{'vertices':[{'name':'v_A'}]}]}}", "invalid_model", "v_A"},
      {"{'graphml':'<graphml>'}", "invalid_model", "line 1"},
      {"{'model':{'models':[{'id':'m'},{'id':'m'}]}}", "duplicate_element_id", "model 2"},
      {"{'model':{'models':[{'name':'M','vertices':[{'id':'a'}],'edges':[{'id':'a'}]}]}}",
       "duplicate_element_id", "model 1 ('M'): edge 1: the id 'a'"},
      {"{'model':{'models':[{'vertices':[{'id':'a'},{'id':'b'},{'id':'c'}]}]}}",
       "model_limit_reached", "--max-vertices"},
  };
  for (size_t i = 0; i < GW_COUNT(rows); i++) {
    cJSON *failure =
        CALL_FAILS(server, "import_model", "%s", with_double_quotes(rows[i].arguments));
    CHECK_TEXT(text_at(failure, "code"), rows[i].code);
    CHECK_CONTAINS(text_at(failure, "message"), rows[i].cause);
  }
  CHECK_NUMBER(number_at(CALL(server, "list_drafts", "{}"), "total"), 0);
  empty_draft(server);
}

DRAFT_TEST(graphml_is_converted_or_imported_with_a_generator) {
  cJSON *converted = CALL(server, "convert_graphml", "{'graphml':%s}", json_quote(drawing));
  CHECK_TEXT(each(converted, "model.models.0.vertices", "name"), "v_Café");
  CHECK_TEXT(text_at(converted, "model.models.0.generator"), "(absent)");
  CHECK_NUMBER(number_at(CALL(server, "list_drafts", "{}"), "total"), 0);
  CHECK_REFUSED("invalid_model", server, "convert_graphml", "{'graphml':'<graphml><node'}");

  cJSON *reply = CALL(server, "import_model", "{'graphml':%s,'generator':'random(length(1))'}",
                      json_quote(drawing));
  draft d = {server, text_at(reply, "draft_id")};
  CHECK_TEXT(exported(d, "edges"), text_at(converted, "model.models.0.edges"));
  CHECK_TEXT(text_at(ASK(d, "validate_model"), "issues"), "[]");
}

DRAFT_TEST(an_execution_exports_the_model_that_it_started_with) {
  draft d = loop_draft(server);
  const char *edges = exported(d, "edges");
  const char *run = text_at(ASK(d, "start_execution"), "execution_id");
  EDIT(d, "remove_element", "'element_id':'ba'");
  ASK(d, "discard_model");
  cJSON *reply = CALL(server, "export_model", "{'execution_id':'%s'}", run);
  CHECK_TEXT(text_at(reply, "model.models.0.edges"), edges);
  CHECK_TEXT(text_at(reply, "revision"), "null");
  CHECK_REFUSED("invalid_input", server, "export_model", "{}");
  CHECK_REFUSED("invalid_input", server, "export_model", ON(d, "'execution_id':'%s'", run));
  CHECK_REFUSED("invalid_input", server, "export_model", "{'execution_id':'%s','revision':1}", run);
  CHECK_REFUSED("execution_not_found", server, "export_model", "{'execution_id':'x'}");
}

DRAFT_TEST(validation_takes_exactly_one_source_and_issues_are_a_success) {
  draft d = loop_draft(server);
  CHECK_REFUSED("invalid_input", server, "validate_model", "{'model':null}");
  CHECK_REFUSED("invalid_input", server, "validate_model", ON(d, "'model':{'models':[]}"));
  CHECK_REFUSED("invalid_model", server, "validate_model", "{'model':{'name':'M'}}");
  CHECK_REFUSED("invalid_model", server, "validate_model", "{'model':'text'}");

  EDIT(d, "update_model", "'generator':null");
  cJSON *stored = ASK(d, "validate_model");
  CHECK_TEXT(text_at(stored, "valid"), "false");
  CHECK_CONTAINS(text_at(stored, "issues.0"), "generator");
  CHECK_NUMBER(number_at(stored, "revision"), 1);

  /* start_execution can supply an inline model's generator. */
  const char *model = json_text(json_at(ASK(d, "export_model"), "model"));
  cJSON *given = CALL(server, "validate_model", "{'model':%s}", model);
  CHECK_TEXT(text_at(given, "valid"), "true");
  CHECK_TEXT(text_at(given, "revision"), "null");
}

DRAFT_TEST(a_warning_leaves_a_model_valid) {
  draft d = loop_draft(server);
  EDIT(d, "update_edge", "'edge_id':'ab','guard':'neverSet'");
  cJSON *reply = ASK(d, "validate_model");
  CHECK_TEXT(text_at(reply, "valid"), "true");
  CHECK_CONTAINS(text_at(reply, "warnings"), "neverSet");
}

DRAFT_TEST(a_long_list_of_issues_is_cut_and_keeps_what_stops_a_run) {
  gw_text unnamed = {.arena = test_arena};
  for (int i = 0; i < 250; i++) gw_text_add(&unnamed, "{\"op\":\"add_vertex\"},");
  draft d = loop_draft(server);
  EDIT(d, "edit_model", "'operations':[%s{'op':'update_model','generator':'stroll(never)'}]",
       unnamed.bytes);
  cJSON *reply = ASK(d, "validate_model");
  CHECK_NUMBER(cJSON_GetArraySize(json_at(reply, "issues")), 200);
  CHECK_NUMBER(number_at(reply, "issues_omitted"), 51);
  CHECK_CONTAINS(text_at(reply, "issues.0"), "stroll");
}

/* Imports the canonical form of a public model, if it has one, and counts those that come back. */
static unsigned comes_back(client *server, const char *path) {
  gw_error err;
  gw_strings warnings = {0};
  gw_graphml file = {0};
  file.bytes = test_read_file(path, &file.size);
  const gw_document *document =
      strstr(path, ".graphml")
          ? gw_document_from_graphml(test_arena, &file, &warnings, &err)
          : gw_document_from_json_text(test_arena, file.bytes, file.size, &err);
  if (!document) return 0;
  const char *canonical = json_text(gw_document_to_json(document));
  cJSON *reply = client_call(server, "import_model", "{'model':%s}", canonical);
  if (json_at(reply, "code")) {
    CHECK_TEXT(text_at(reply, "code"), "duplicate_element_id");
    return 0;
  }
  draft d = {server, text_at(reply, "draft_id")};
  document = gw_document_from_json(test_arena, json_at(ASK(d, "export_model"), "model"), &err);
  CHECK_THAT(document && strcmp(json_text(gw_document_to_json(document)), canonical) == 0, "%s",
             path);
  ASK(d, "discard_model");
  return 1;
}

TEST(public_models_come_back_as_they_were_imported) {
  const char *pattern = gw_format(test_arena, "%s/*/*.[gj]*", test_shared_path("corpus"));
  client *server = client_start(NULL);
  glob_t files;
  REQUIRE(glob(pattern, 0, NULL, &files) == 0);
  unsigned count = 0;
  for (size_t i = 0; i < files.gl_pathc; i++) count += comes_back(server, files.gl_pathv[i]);
  globfree(&files);
  CHECK(count > 100);
  client_close(server);
}

/* A hub whose loops toggle `flags` flags, each of which guards another loop; then `last_guard`. */
static const char *warnings_beside_flags(client *server, int flags, const char *last_guard) {
  gw_text edges = {.arena = test_arena};
  for (int i = 0; i < flags; i++)
    gw_text_add_format(&edges,
                       "{'id':'t%d','name':'e_Toggle','sourceVertexId':'a','targetVertexId':'a',"
                       "'actions':['f%d = !f%d;']},{'id':'u%d','name':'e_Use','sourceVertexId':'a',"
                       "'targetVertexId':'a','guard':'f%d'},",
                       i, i, i, i, i);
  const char *model =
      gw_format(test_arena,
                "{'generator':'random(never)','startElementId':'a','actions':['n = 0;'],"
                "'vertices':[{'id':'a','name':'v_A'}],'edges':[%s"
                "{'id':'up','name':'e_Up','sourceVertexId':'a','targetVertexId':'a',"
                "'actions':['n = (n + 2) %% 20;']},"
                "{'id':'last','name':'e_Last','sourceVertexId':'a','targetVertexId':'a',"
                "'guard':'%s'}]}",
                gw_text_string(&edges), last_guard);
  draft d = imported_draft(server, model);
  return each(ASK(d, "validate_model"), "warnings", "");
}

TEST(a_guard_that_never_opens_is_found_beside_many_sound_ones) {
  client *server = client_start(NULL);
  for (int flags = 0; flags <= 40; flags = 3 * flags + 1) {
    CHECK_CONTAINS(warnings_beside_flags(server, flags, "n == 7"), "(last): no walk can take it");
    CHECK_TEXT(warnings_beside_flags(server, flags, "n == 6"), "");
    CHECK_TEXT(warnings_beside_flags(server, flags, "n == 18"), "");
  }
  client_close(server);
}
