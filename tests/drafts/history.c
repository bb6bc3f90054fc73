/* Old revisions, what changed between them, undo, and finding drafts again. */
#include "drafts/fixture.h"

static const char *model_at(draft d, int revision) {
  return text_at(EDIT(d, "export_model", "'revision':%d", revision), "model");
}

DRAFT_TEST(every_revision_can_be_exported_but_only_the_current_one_started) {
  draft d = loop_draft(server);
  const char *first = text_at(ASK(d, "export_model"), "");
  EDIT(d, "remove_element", "'element_id':'start','cleanup_references':true");
  EDIT(d, "update_model", "'name':'New','start_element_id':'a'");
  CHECK_TEXT(text_at(EDIT(d, "export_model", "'revision':0"), ""), first);
  CHECK_TEXT(model_at(d, 2), text_at(ASK(d, "export_model"), "model"));
  cJSON *failure = CALL_FAILS(server, "export_model", ON(d, "'revision':3"));
  CHECK_TEXT(text_at(failure, "code"), "invalid_input");
  CHECK_CONTAINS(text_at(failure, "message"), "from 0 to 2");
  CHECK_EDIT_REFUSED("revision_conflict", d, "start_execution", "'revision':0");
}

DRAFT_TEST(restoring_is_a_new_revision_that_can_itself_be_undone) {
  draft d = loop_draft(server);
  EDIT(d, "remove_element", "'element_id':'a','cascade':true,'cleanup_references':true");
  EDIT(d, "add_vertex", "'id':'ab'");
  CHECK_EDIT_REFUSED("revision_conflict", d, "restore_revision",
                     "'revision':0,'expected_revision':1");
  CHECK_EDIT_REFUSED("invalid_input", d, "restore_revision", "'revision':3");
  CHECK_TEXT(text_at(EDIT(d, "restore_revision", "'revision':0,'expected_revision':2"), ""),
             "{'revision':3,'restored_from':0}");
  CHECK_TEXT(model_at(d, 3), model_at(d, 0));
  CHECK_EDIT_REFUSED("referenced_element", d, "remove_element", "'element_id':'start'");
  EDIT(d, "restore_revision", "'revision':2");
  CHECK_TEXT(model_at(d, 4), model_at(d, 2));
}

DRAFT_TEST(history_shows_what_each_revision_changed) {
  draft d = empty_draft(server);
  EDIT(d, "add_vertex", "'id':'a'");
  EDIT(d, "update_vertex", "'vertex_id':'a','name':'v_A'");
  EDIT(d, "update_vertex", "'vertex_id':'a','name':'v_A'");
  EDIT(d, "update_model", "'start_element_id':'a'");
  EDIT(d, "edit_model", "'operations':[{'op':'add_vertex'},{'op':'remove_model','model_id':'m'}]");
  EDIT(d, "restore_revision", "'revision':1");

  cJSON *history = ASK(d, "model_history");
  CHECK_NUMBER(number_at(history, "revision"), 6);
  CHECK_TEXT(each(history, "revisions", "operation"),
             "restore_revision edit_model update_model update_vertex update_vertex add_vertex "
             "create_model");
  CHECK_NUMBER(number_at(history, "revisions.0.restored_from"), 1);
  CHECK_TEXT(each(history, "revisions.0.changes", "change"), "added added");
  CHECK_TEXT(each(history, "revisions.1.changes", "kind"), "model start_element vertex");
  CHECK_TEXT(each(history, "revisions.1.changes", "change"), "removed removed removed");
  CHECK_TEXT(
      text_at(history, "revisions.2.changes"),
      "[{'change':'added','kind':'start_element','model_id':'m','id':'a','after':{'id':'a'}}]");
  CHECK_TEXT(text_at(history, "revisions.3.changes"), "[]");
  CHECK_TEXT(text_at(history, "revisions.4.changes"),
             "[{'change':'updated','kind':'vertex','model_id':'m','id':'a','before':{'id':'a'},"
             "'after':{'id':'a','name':'v_A'}}]");
  CHECK_CONTAINS(text_at(history, "revisions.6.at"), "Z");
}

DRAFT_TEST(history_comes_in_pages_of_a_range) {
  draft d = empty_draft(server);
  for (int i = 0; i < 9; i++) ASK(d, "add_vertex");
  cJSON *page = EDIT(d, "model_history", "'from_revision':3,'to_revision':7,'limit':3");
  CHECK_TEXT(each(page, "revisions", "revision"), "7 6 5");
  CHECK_NUMBER(number_at(page, "total"), 5);
  page = EDIT(d, "model_history", "'from_revision':3,'to_revision':7,'offset':%s",
              text_at(page, "next_offset"));
  CHECK_TEXT(each(page, "revisions", "revision"), "4 3");
  CHECK_TEXT(text_at(page, "next_offset"), "null");
  CHECK_TEXT(
      each(EDIT(d, "model_history", "'from_revision':8,'to_revision':99"), "revisions", "revision"),
      "9 8");
  CHECK_TEXT(text_at(EDIT(d, "model_history", "'from_revision':10"), "revisions"), "[]");
  CHECK_TEXT(text_at(EDIT(d, "model_history", "'offset':10"), "revisions"), "[]");
  CHECK_EDIT_REFUSED("invalid_input", d, "model_history", "'from_revision':2,'to_revision':1");
}

DRAFT_TEST(history_says_how_many_changes_it_leaves_out) {
  gw_text operations = {.arena = test_arena};
  for (int i = 0; i < 600; i++) gw_text_add(&operations, ",{\"op\":\"add_vertex\"}");
  draft d = empty_draft(server);
  EDIT(d, "edit_model", "'operations':[%s]", operations.bytes + 1);
  CHECK_NUMBER(number_at(ASK(d, "model_history"), "revisions.0.changes_omitted"), 350);
  CHECK_NUMBER(number_at(EDIT(d, "model_history", "'limit':1"), "revisions.0.changes_omitted"),
               100);
}

DRAFT_TEST(drafts_are_listed_newest_first_in_pages) {
  CHECK_TEXT(text_at(CALL(server, "list_drafts", "{}"), "drafts"), "[]");
  draft loop = loop_draft(server);
  draft gone = empty_draft(server);
  ASK(gone, "discard_model");
  CALL(server, "import_model", "{'model':{'name':'Suite','models':[{'name':'A'},{'name':'B'}]}}");
  empty_draft(server);
  ASK(loop, "add_vertex");

  cJSON *page = CALL(server, "list_drafts", "{'limit':2}");
  CHECK_NUMBER(number_at(page, "total"), 3);
  CHECK_TEXT(each(page, "drafts", "name"), "null Suite");
  CHECK_TEXT(each(page, "drafts.1.models", "name"), "A B");
  page = CALL(server, "list_drafts", "{'offset':%s}", text_at(page, "next_offset"));
  CHECK_TEXT(each(page, "drafts", "draft_id"), loop.id);
  CHECK_CONTAINS(
      text_at(page, "drafts.0"),
      "'name':'Loop','revision':1,'models':[{'id':'m','name':'Loop'}],'vertices':3,'edges':3");
}
