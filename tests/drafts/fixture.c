#include "drafts/fixture.h"

#include <sqlite3.h>
#include <string.h>

void run_and_close(void (*body)(client *server), client *server) {
  body(server);
  client_close(server);
}

const char *database_path(void) { return test_scratch_path("drafts.db"); }

const char *query(const char *sql) {
  sqlite3 *db;
  sqlite3_stmt *statement = NULL;
  sqlite3_open_v2(database_path(), &db, SQLITE_OPEN_READWRITE, NULL);
  sqlite3_prepare_v2(db, sql, -1, &statement, NULL);
  const char *value = sqlite3_step(statement) == SQLITE_ROW
                          ? (const char *)sqlite3_column_text(statement, 0)
                          : sqlite3_errmsg(db);
  value = gw_copy_text(test_arena, value ? value : "NULL");
  sqlite3_finalize(statement);
  sqlite3_close(db);
  return value;
}

const char *with_double_quotes(const char *text) {
  char *copy = gw_copy_text(test_arena, text);
  for (char *quote = copy; (quote = strchr(quote, '\''));) *quote = '"';
  return copy;
}

draft empty_draft(client *server) {
  return (draft){server, text_at(CALL(server, "create_model", "{'model_id':'m'}"), "draft_id")};
}

draft imported_draft(client *server, const char *models) {
  cJSON *reply =
      CALL(server, "import_model", "{'model':{'models':[%s]}}", with_double_quotes(models));
  return (draft){server, text_at(reply, "draft_id")};
}

draft loop_draft(client *server) {
  return imported_draft(
      server,
      "{'id':'m','name':'Loop','generator':'random(edge_coverage(100))','startElementId':'start',"
      "'vertices':[{'id':'a','name':'v_A'},{'id':'b','name':'v_B'}],"
      "'edges':[{'id':'start','name':'e_Start','targetVertexId':'a'},"
      "{'id':'ab','name':'e_AB','sourceVertexId':'a','targetVertexId':'b'},"
      "{'id':'ba','name':'e_BA','sourceVertexId':'b','targetVertexId':'a'}]}");
}

const char *exported(draft d, const char *path) {
  return text_at(json_at(ASK(d, "export_model"), "model.models.0"), path);
}

const char *each(const cJSON *json, const char *array_path, const char *member) {
  const cJSON *array = json_at(json, array_path);
  REQUIRE_THAT(cJSON_IsArray(array), "no array at '%s' in %s", array_path, json_text(json));
  gw_text text = {.arena = test_arena};
  for (const cJSON *item = array->child; item; item = item->next)
    gw_text_add_format(&text, "%s%s", item == array->child ? "" : " ", text_at(item, member));
  return gw_text_string(&text);
}
