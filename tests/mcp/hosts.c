/* Calls as real hosts send them, and schemas that all of them take. */
#include <string.h>

#include "mcp/registry.h"
#include "support/client.h"

/* Makes each call of a file, and gives the last reply. */
static cJSON *play(const char *name) {
  size_t size;
  const char *path = gw_format(test_arena, "tests/mcp/reported/%s.calls.json", name);
  const char *text = test_read_file(test_source_path(path), &size);
  gw_error err;
  client *server = client_start(NULL);
  cJSON *reply = NULL;
  for (const cJSON *call = gw_json_parse(test_arena, text, size, &err)->child; call;
       call = call->next)
    reply = CALL(server, text_at(call, "tool"), "%s", json_text(json_at(call, "arguments")));
  client_close(server);
  return reply;
}

TEST(the_calls_of_public_bug_reports_start_a_run) {
  CHECK_NUMBER(number_at(play("whole-float"), "seed"), 7);
  CHECK_NUMBER(number_at(play("quoted-scalar"), "seed"), 7);
  CHECK_NUMBER(number_at(play("json-in-string"), "seed"), 1);
  CHECK_TEXT(text_at(play("empty-optional"), "warnings"), "[]");
}

static const char *new_draft(client *server) {
  return text_at(CALL(server, "create_model", "{'model_id':'','name':'','properties':{}}"),
                 "draft_id");
}

TEST(text_that_is_json_means_what_it_spells) {
  client *server = client_start(NULL);
  const char *draft = new_draft(server);
  CALL(server, "edit_model", "{'draft_id':'%s','expected_revision':' 0.0','operations':%s}", draft,
       json_quote("[{\"op\":\"add_vertex\",\"id\":\"a\"},\"{\\\"op\\\":\\\"add_vertex\\\"}\"]"));
  cJSON *reply = CALL(server, "add_edge",
                      "{'draft_id':'%s','id':'7','name':'','target_vertex_id':'a','weight':'0.5',"
                      "'optional':'true','dependency':'','guard':'','actions':%s,'parameters':{},"
                      "'parameters_json':%s,'properties':'null'}",
                      draft, json_quote("[\"n++\"]"), json_quote("{\"p\":[1]}"));
  CHECK_TEXT(text_at(reply, "edge"),
             "{'id':'7','name':'','source_vertex_id':null,'target_vertex_id':'a','guard':null,"
             "'weight':0.5,'dependency':null,'parameters':{'p':[1]},'optional':true,"
             "'actions':['n++'],'requirements':[],'properties':{}}");

  reply = CALL(server, "update_edge",
               "{'draft_id':'%s','edge_id':'7','weight':'','guard':'','actions':[]}", draft);
  CHECK_CONTAINS(text_at(reply, "edge"), "'guard':'','weight':0.5,");
  CHECK_TEXT(text_at(reply, "edge.actions"), "[]");
  CHECK_CONTAINS(text_at(CALL_FAILS(server, "validate_model", "{'model':'{models'}"), "message"),
                 "argument 'model', read as JSON text: ");
  CHECK_CONTAINS(
      text_at(CALL_FAILS(server, "validate_model", "{'model':{'a':1},'model_json':'{}'}"),
              "message"),
      "only one of 'model' and 'model_json'");
  client_close(server);
}

TEST(an_operation_may_be_filled_with_the_members_of_the_others) {
  client *server = client_start(NULL);
  cJSON *reply = CALL(server, "edit_model",
                      "{'draft_id':'%s','operations':[{'op':'add_vertex','id':'a','guard':'',"
                      "'weight':0,'cascade':false,'parameters':{},'invariants':[]}]}",
                      new_draft(server));
  CHECK_TEXT(text_at(reply, "warnings"), "(absent)");
  client_close(server);
}

TEST(an_empty_observed_is_a_value_only_where_one_is_expected) {
  client *server = client_start(NULL);
  const char *run = text_at(
      CALL(
          server, "start_execution",
          "{'generator':'random(never)','model':{'models':[{'startElementId':'a','vertices':[{'id':"
          "'a'}],'edges':[{'id':'e','sourceVertexId':'a','targetVertexId':'a','expect':'1'}]}]}}"),
      "execution_id");
  CALL(server, "next_step", "{'execution_id':'%s','observed':''}", run);
  CALL(server, "next_step", "{'execution_id':'%s','observed':null}", run);
  CHECK_REFUSED("execution_halted", server, "next_step", "{'execution_id':'%s','observed':''}",
                run);
  client_close(server);
}

TEST(a_mismatch_shows_what_the_text_of_observed_spells) {
  client *server = client_start(NULL);
  const char *run = text_at(
      CALL(
          server, "start_execution",
          "{'generator':'random(never)','model':{'models':[{'startElementId':'a','vertices':[{'id':"
          "'a','expect':'1'}]}]}}"),
      "execution_id");
  CALL(server, "next_step", "{'execution_id':'%s'}", run);
  CHECK_TEXT(text_at(CALL_FAILS(server, "next_step", "{'execution_id':'%s','observed':'2'}", run),
                     "message"),
             "expected 1, but observed 2");
  client_close(server);
}

static void check_schema(const cJSON *schema, const char *place) {
  const char *type = cJSON_GetStringValue(gw_json_get(schema, "type"));
  REQUIRE_THAT(type, "%s has no one type", place);
  if (strcmp(type, "array") == 0) check_schema(gw_json_get(schema, "items"), place);
  const cJSON *members = gw_json_get(schema, "properties");
  for (const cJSON *member = members ? members->child : NULL; member; member = member->next) {
    const char *inner = gw_format(test_arena, "%s.%s", place, member->string);
    CHECK_THAT(gw_json_get(member, "description"), "%s has no description", inner);
    check_schema(member, inner);
    if (strcmp(text_at(member, "type"), "object") == 0 && !gw_json_get(member, "properties"))
      CHECK_THAT(gw_json_get(members, gw_format(test_arena, "%s_json", member->string)),
                 "a strict host cannot give %s", inner);
  }
}

TEST(input_schemas_keep_to_what_every_host_takes) {
  for (const cJSON *tool = gw_tools_list(test_arena, false)->child; tool; tool = tool->next) {
    const char *name = text_at(tool, "name");
    check_schema(gw_json_get(tool, "inputSchema"), name);
    CHECK_THAT(gw_json_get(tool, "title"), "%s has no title", name);
    if (strncmp(name, "update_", strlen("update_")) == 0)
      CHECK_TEXT(text_at(tool, "annotations.destructiveHint"), "true");
  }
}
