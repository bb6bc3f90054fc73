/* edit_model, and drafts of several models. */
#include "drafts/fixture.h"

/* A ring, as the items of an `operations` array. */
static const char *ring_operations(unsigned vertices, unsigned edges) {
  gw_text text = {.arena = test_arena};
  for (unsigned i = 0; i < vertices; i++)
    gw_text_add_format(&text, "{'op':'add_vertex','id':'v%u','name':'v_%u'},", i, i);
  for (unsigned i = 0; i < edges; i++)
    gw_text_add_format(
        &text, "{'op':'add_edge','id':'e%u','source_vertex_id':'v%u','target_vertex_id':'v%u'},", i,
        i % vertices, (i + 1) % vertices);
  gw_text_add(&text, "{'op':'update_model','start_element_id':'v0','generator':'random(never)'}");
  return with_double_quotes(text.bytes);
}

DRAFT_TEST(many_operations_are_one_revision_and_see_each_other) {
  draft d = loop_draft(server);
  cJSON *reply = EDIT(d, "edit_model",
                      "'expected_revision':0,'operations':["
                      "{'op':'add_vertex','id':'c'},"
                      "{'op':'update_vertex','vertex_id':'c','name':'v_C'},"
                      "{'op':'add_edge','source_vertex_id':'a','target_vertex_id':'c'},"
                      "{'op':'update_edge','edge_id':'ab','name':null,'target_vertex_id':'c'},"
                      "{'op':'remove_element','element_id':'b','cascade':true},"
                      "{'op':'update_model','start_element_id':'c'}]");
  CHECK_NUMBER(number_at(reply, "revision"), 1);
  CHECK_TEXT(text_at(reply, "removed_ids"), "['b','ba']");
  CHECK_TEXT(each(reply, "generated_ids", "operation"), "2");
  CHECK_TEXT(exported(d, "edges.2.id"), text_at(reply, "generated_ids.0.id"));
  CHECK_TEXT(exported(d, "vertices"), "[{'id':'a','name':'v_A'},{'id':'c','name':'v_C'}]");
  CHECK_TEXT(exported(d, "edges.1"), "{'id':'ab','sourceVertexId':'a','targetVertexId':'c'}");
  CHECK_TEXT(exported(d, "startElementId"), "c");
}

DRAFT_TEST(an_operation_may_nest_its_arguments) {
  draft d = loop_draft(server);
  cJSON *reply = EDIT(d, "edit_model",
                      "'operations':[{'op':'add_vertex','arguments':{'id':'c','name':'v_C'}}]");
  CHECK_TEXT(text_at(reply, "generated_ids"), "[]");
  CHECK_TEXT(text_at(reply, "warnings"), "(absent)");
  CHECK_TEXT(exported(d, "vertices.2"), "{'id':'c','name':'v_C'}");
}

DRAFT_TEST(one_bad_operation_changes_nothing_and_is_named_by_its_index) {
  static const struct {
    const char *operation, *code;
  } rows[] = {
      {"{'op':'add_vertex','id':'new'}", "duplicate_element_id"},
      {"{'op':'add_edge','target_vertex_id':'x'}", "unknown_vertex"},
      {"{'op':'add_edge','target_vertex_id':'a','weight':3}", "invalid_weight"},
      {"{'op':'update_edge','edge_id':'ba'}", "invalid_element"},
      {"{'op':'remove_element','element_id':'a'}", "referenced_element"},
      {"{'op':'add_model','model_id':'m'}", "duplicate_element_id"},
      {"{'op':'remove_model','model_id':'x'}", "invalid_element"},
      {"{'op':'add_edge'}", "invalid_input"},
      {"{'op':'add_vertex','name':7}", "invalid_input"},
      {"{'op':'add_vertex','draft_id':'draft_other'}", "invalid_input"},
      {"{'op':'add_vertex','expected_revision':0}", "invalid_input"},
  };
  draft d = loop_draft(server);
  const char *before = text_at(ASK(d, "export_model"), "");
  for (size_t i = 0; i < GW_COUNT(rows); i++) {
    cJSON *failure =
        CALL_FAILS(server, "edit_model",
                   ON(d,
                      "'operations':[{'op':'add_vertex','id':'new'},"
                      "{'op':'remove_element','element_id':'ba'},%s,{'op':'add_vertex'}]",
                      with_double_quotes(rows[i].operation)));
    CHECK_TEXT(text_at(failure, "code"), rows[i].code);
    CHECK_CONTAINS(text_at(failure, "message"), "operations[2]");
    CHECK_TEXT(text_at(failure, "operation"), "2");
    CHECK_TEXT(text_at(ASK(d, "export_model"), ""), before);
  }
}

DRAFT_TEST(what_is_no_operation_at_all_is_named_by_its_index_too) {
  static const char *const items[] = {"{\"op\":\"paint\"}", "{}", "7"};
  draft d = empty_draft(server);
  for (size_t i = 0; i < GW_COUNT(items); i++) {
    cJSON *failure =
        CALL_FAILS(server, "edit_model", ON(d, "'operations':[{'op':'add_vertex'},%s]", items[i]));
    CHECK_TEXT(text_at(failure, "code"), "invalid_input");
    CHECK_CONTAINS(text_at(failure, "message"), "operations[1]");
  }
  CHECK_TEXT(exported(d, "vertices"), "[]");
}

DRAFT_TEST(a_conflict_belongs_to_no_operation) {
  draft d = loop_draft(server);
  cJSON *failure = CALL_FAILS(server, "edit_model",
                              ON(d, "'expected_revision':3,'operations':[{'op':'add_vertex'}]"));
  CHECK_TEXT(text_at(failure, "code"), "revision_conflict");
  CHECK_TEXT(text_at(failure, "operation"), "(absent)");
  CHECK_NUMBER(number_at(EDIT(d, "edit_model", "'operations':[]"), "revision"), 1);
}

DRAFT_TEST(a_misspelt_field_of_an_operation_is_refused_and_an_unknown_one_is_named_once) {
  draft d = empty_draft(server);
  CHECK_EDIT_REFUSED("invalid_input", d, "edit_model",
                     "'operations':[{'op':'add_vertex','action':['n++']}]");
  cJSON *failure = CALL_FAILS(server, "edit_model",
                              ON(d, "'operations':[{'op':'add_vertex','sharedState':'S'}]"));
  CHECK_CONTAINS(text_at(failure, "message"),
                 "'operations[0].sharedState'; did you mean 'shared_state'?");
  cJSON *reply = EDIT(d, "edit_model",
                      "'operations':[{'op':'add_vertex','draft_id':'%s','colour':1},{'op':'add_"
                      "vertex','colour':2}]",
                      d.id);
  CHECK_CONTAINS(text_at(reply, "warnings.0"), "operations[0].colour");
  CHECK_TEXT(text_at(reply, "warnings.1"), "(absent)");
  CHECK_CONTAINS(text_at(EDIT(d, "add_vertex", "'nmae':'v_A'"), "warnings.0"),
                 "'nmae' was ignored");
}

DRAFT_TEST(a_model_of_200_elements_is_ready_to_walk_after_two_calls) {
  draft built = empty_draft(server);
  EDIT(built, "edit_model", "'operations':[%s]", ring_operations(80, 120));
  const char *model = json_text(json_at(ASK(built, "export_model"), "model"));

  draft d = {server, text_at(CALL(server, "import_model", "{'model':%s}", model), "draft_id")};
  const char *run = text_at(ASK(d, "start_execution"), "execution_id");
  CHECK_TEXT(text_at(CALL(server, "next_step", "{'execution_id':'%s'}", run), "element.id"), "v0");
}

TEST(a_draft_holds_10000_vertices_and_20000_edges_by_default) {
  client *server = client_start(NULL);
  draft d = empty_draft(server);
  EDIT(d, "edit_model", "'operations':[%s]", ring_operations(10000, 20000));
  CHECK_REFUSED("model_limit_reached", server, "add_vertex", ON(d, "'id':'more'"));
  CHECK_REFUSED("model_limit_reached", server, "add_edge", ON(d, "'target_vertex_id':'v0'"));
  CHECK_TEXT(exported(d, "edges.19999.id"), "e19999");
  client_close(server);
}

static draft two_models(client *server) {
  draft d = loop_draft(server);
  EDIT(d, "edit_model",
       "'operations':[{'op':'add_model','model_id':'n','name':'Next','actions':['x = 1;']},"
       "{'op':'add_vertex','model_id':'n','id':'a','name':'v_Other'}]");
  return d;
}

DRAFT_TEST(each_model_of_a_draft_has_its_own_ids) {
  draft d = two_models(server);
  CHECK_EDIT_REFUSED("unknown_vertex", d, "add_edge", "'model_id':'n','target_vertex_id':'b'");
  CHECK_EDIT_REFUSED("invalid_element", d, "update_model", "'model_id':'n','start_element_id':'b'");
  CHECK_TEXT(text_at(EDIT(d, "update_model", "'model_id':'n','start_element_id':'a'"), "model"),
             "{'id':'n','name':'Next','actions':['x = 1;'],'startElementId':'a',"
             "'vertices':[{'id':'a','name':'v_Other'}],'edges':[]}");
  cJSON *removed =
      EDIT(d, "remove_element", "'model_id':'n','element_id':'a','cleanup_references':true");
  CHECK_TEXT(text_at(removed, "removed_ids"), "['a']");
  CHECK_TEXT(exported(d, "vertices.0.name"), "v_A");
}

DRAFT_TEST(an_edit_must_say_which_of_several_models_it_means) {
  draft d = two_models(server);
  cJSON *failure = CALL_FAILS(server, "add_vertex", ON(d, "'id':'c'"));
  CHECK_TEXT(text_at(failure, "code"), "invalid_input");
  CHECK_CONTAINS(text_at(failure, "message"), "model_id: 'm', 'n'");
  CHECK_EDIT_REFUSED("invalid_element", d, "add_vertex", "'model_id':'x'");

  EDIT(d, "edit_model", "'operations':[{'op':'remove_model','model_id':'m'}]");
  EDIT(d, "add_vertex", "'id':'c'");
  CHECK_TEXT(each(ASK(d, "export_model"), "model.models.0.vertices", "id"), "a c");

  EDIT(d, "edit_model", "'operations':[{'op':'remove_model','model_id':'n'}]");
  CHECK_TEXT(text_at(ASK(d, "export_model"), "model"), "{'models':[]}");
  CHECK_CONTAINS(text_at(CALL_FAILS(server, "add_vertex", ON(d, "'id':'c'")), "message"),
                 "add_model");
}

TEST_IN_BOTH(the_size_limit_counts_all_models_of_a_draft, "--max-vertices", "3", NULL) {
  draft d = two_models(server);
  CHECK_EDIT_REFUSED("model_limit_reached", d, "add_vertex", "'model_id':'n'");
  EDIT(d, "edit_model",
       "'operations':[{'op':'remove_model','model_id':'m'},{'op':'add_vertex'},{'op':'add_vertex'}"
       "]");
  CHECK_EDIT_REFUSED("model_limit_reached", d, "add_vertex", "'model_id':'n'");
  EDIT(d, "restore_revision", "'revision':0");
  EDIT(d, "add_vertex", "'id':'third'");
  CHECK_EDIT_REFUSED("model_limit_reached", d, "add_vertex", "'id':'fourth'");
}
