#include "runs/fixtures.h"

#include <sqlite3.h>
#include <string.h>

const char *double_quoted(const char *text) {
  char *copy = gw_copy_text(test_arena, text);
  for (char *quote = copy; (quote = strchr(quote, '\''));) *quote = '"';
  return copy;
}

const char *shop(void) {
  return double_quoted(
      "{'models':[{'id':'shop','generator':'predefined_path(predefined_path)',"
      "'startElementId':'open','actions':['items = 0;'],'requirements':['METADATA'],"
      "'predefinedPathEdgeIds':['open','add','back','add','pay'],'vertices':["
      "{'id':'home','name':'v_Home','requirements':['HOME']},"
      "{'id':'cart','name':'v_Cart','requirements':['CART'],'properties':{'url':'/cart'}},"
      "{'id':'paid','name':'v_Paid','requirements':['PAY']}],'edges':["
      "{'id':'open','name':'e_Open','targetVertexId':'home'},"
      "{'id':'add','name':'e_Add','sourceVertexId':'home','targetVertexId':'cart',"
      "'actions':['items++;'],'requirements':['CART']},"
      "{'id':'back','name':'e_Back','sourceVertexId':'cart','targetVertexId':'home'},"
      "{'id':'pay','name':'e_Pay','sourceVertexId':'cart','targetVertexId':'paid',"
      "'guard':'items >= 2','actions':['items = 0;']},"
      "{'id':'again','name':'e_Again','sourceVertexId':'paid','targetVertexId':'home'},"
      "{'id':'admin','name':'e_Admin','sourceVertexId':'home','targetVertexId':'home',"
      "'requirements':['ADMIN'],'properties':{'blocked':true}}]}]}");
}

const char *door(void) {
  return double_quoted(
      "{'models':[{'id':'door','generator':'random(vertex_coverage(100))','startElementId':'shut',"
      "'vertices':[{'id':'shut','name':'v_Shut'},{'id':'open','name':'v_Open'}],'edges':[{'id':"
      "'push','name':'e_Push','sourceVertexId':'shut','targetVertexId':'open','guard':'unlocked'}"
      "]}]}");
}

const char *const ring_generators[7] = {
    "random(edge_coverage(100))",       "weighted_random(length(60))",
    "predefined_path(predefined_path)", "a_star(reached_edge(e_Prize))",
    "quick_random(edge_coverage(100))", "shortest_all_paths(vertex_coverage(100))",
    "new_york_street_sweeper()"};

const char *ring(unsigned size) {
  gw_text text = {.arena = test_arena};
  gw_text_add(&text,
              "{'models':[{'id':'ring','generator':'random(never)','startElementId':'v0',"
              "'actions':['laps = 0;'],'predefinedPathEdgeIds':[");
  for (unsigned i = 0; i < 3 * size; i++)
    gw_text_add_format(&text, "%s'e%u'", i ? "," : "", i % size);
  gw_text_add(&text, "],'vertices':[");
  for (unsigned i = 0; i < size; i++)
    gw_text_add_format(&text, "%s{'id':'v%u','name':'v_%u'}", i ? "," : "", i, i);
  gw_text_add(&text, "],'edges':[");
  for (unsigned i = 0; i < size; i++) {
    gw_text_add_format(&text,
                       "{'id':'e%u','name':'e_%u','sourceVertexId':'v%u','targetVertexId':'v%u',"
                       "'actions':[%s]},{'id':'c%u','name':'e_Chord%u','weight':0.25,"
                       "'sourceVertexId':'v%u','targetVertexId':'v%u'},",
                       i, i, i, (i + 1) % size, i == 0 ? "'laps++;'" : "", i, i, i,
                       (3 * i + 2) % size);
  }
  gw_text_add(&text,
              "{'id':'prize','name':'e_Prize','sourceVertexId':'v3','targetVertexId':'v0',"
              "'guard':'laps >= 4'},{'id':'gate','name':'e_Gate','sourceVertexId':'v2',"
              "'targetVertexId':'v0','guard':'key'}]}]}");
  return double_quoted(text.bytes);
}

const char *start(client *server, const char *model, const char *more) {
  return text_at(CALL(server, "start_execution", "{'model':%s%s}", model, double_quoted(more)),
                 "execution_id");
}

cJSON *step(client *server, const char *run, const char *more) {
  return client_call(server, "next_step", "{'execution_id':'%s'%s}", run, double_quoted(more));
}

cJSON *status(client *server, const char *run, const char *more) {
  return CALL(server, "execution_status", "{'execution_id':'%s'%s}", run, double_quoted(more));
}

const char *walk(client *server, const char *run, unsigned most) {
  gw_text names = {.arena = test_arena};
  for (unsigned i = 0; i < most; i++) {
    const cJSON *reply = CALL(server, "next_step", "{'execution_id':'%s'}", run);
    if (cJSON_IsTrue(json_at(reply, "completed"))) break;
    gw_text_add_format(&names, "%s%s", i ? " " : "", text_at(reply, "element.name"));
  }
  return gw_text_string(&names);
}

// NOLINTNEXTLINE(readability-non-const-parameter): SQLite fixes the signature.
static int add_row(void *rows, int count, char **values, char **names) {
  (void)names;
  gw_text *text = rows;
  if (text->length) gw_text_add_char(text, ' ');
  for (int i = 0; i < count; i++)
    gw_text_add_format(text, "%s%s", i ? "|" : "", values[i] ? values[i] : "NULL");
  return 0;
}

const char *query(const char *database, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *sql = gw_vformat(test_arena, format, arguments);
  va_end(arguments);
  gw_text rows = {.arena = test_arena};
  sqlite3 *db = NULL;
  sqlite3_open_v2(database, &db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, "unix");
  sqlite3_busy_timeout(db, 10000);
  int result = sqlite3_exec(db, sql, add_row, &rows, NULL);
  CHECK_THAT(result == SQLITE_OK, "%s: %s", sql, sqlite3_errmsg(db));
  sqlite3_close(db);
  return gw_text_string(&rows);
}

const char *copy_file(const char *path, const char *scratch_name) {
  size_t size = 0;
  const char *bytes = test_read_file(path, &size), *copy = test_scratch_path(scratch_name);
  test_write_file(copy, bytes, size);
  return copy;
}
