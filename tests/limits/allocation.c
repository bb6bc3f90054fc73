/* Fails one allocation after another of a session with --db. Each call must then give its usual
 * reply, or say that memory ran out; and a new server must finish the session from the file. */
#include <ctype.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "limits/starve.h"
#include "support/client.h"

#define DRAWING                                                                                  \
  "<graphml xmlns:y='http://www.yworks.com/xml/graphml'><graph>"                                 \
  "<node id='s'><data><y:ShapeNode><y:NodeLabel>Start</y:NodeLabel></y:ShapeNode></data></node>" \
  "<node id='a'><data><y:ShapeNode><y:NodeLabel>v_A INIT: n = 0;</y:NodeLabel></y:ShapeNode>"    \
  "</data></node><edge id='e' source='s' target='a'><data><y:PolyLineEdge>"                      \
  "<y:EdgeLabel>e_Go [n &lt; 1] / n++;</y:EdgeLabel></y:PolyLineEdge></data></edge>"             \
  "</graph></graphml>"

typedef enum { DRAFT, EXECUTION, NO_ID } subject;

static const struct {
  const char *tool;
  const char *arguments;
  subject about;
  bool is_timed; /* The digits of its reply may differ from run to run. */
} calls[] = {
    {"import_model", "\"graphml\":\"" DRAWING "\"", NO_ID, false},
    {"add_edge",
     "\"id\":\"t\",\"name\":\"e_T\",\"source_vertex_id\":\"a\",\"target_vertex_id\":\"a\"", DRAFT,
     false},
    {"export_model", "\"revision\":1", DRAFT, false},
    {"start_execution", "\"seed\":1,\"generator\":\"new_york_street_sweeper()\"", DRAFT, false},
    {"next_step", "\"expected_step\":1", EXECUTION, false},
    {"next_step", "\"expected_step\":2,\"script\":\"s = [n]\"", EXECUTION, false},
    {"report_failure", "\"message\":\"wrong\"", EXECUTION, false},
    {"export_report", "\"format\":\"junit\"", EXECUTION, true}};
enum { CALLS = GW_COUNT(calls) };

typedef struct {
  const char *path;
  const char *ids[2];
  const char *replies[CALLS];
  int64_t changes[CALLS + 1]; /* What count_changes gives after so many calls. */
} session;

static void blank_out(char *text, const char *id) {
  while (id && (text = strstr(text, id))) memset(text, '_', strlen(id));
}

static const char *comparable(session *s, unsigned call, const cJSON *content) {
  static const char *const names[] = {"draft_id", "execution_id"};
  char *text = gw_copy_text(test_arena, json_text(content));
  for (subject i = DRAFT; i <= EXECUTION; i++) {
    if (cJSON_IsString(json_at(content, names[i]))) s->ids[i] = text_at(content, names[i]);
    blank_out(text, s->ids[i]);
  }
  for (char *c = text; calls[call].is_timed && *c; c++)
    if (isdigit((unsigned char)*c)) *c = '0';
  return text;
}

static const char *request(const session *s, unsigned call) {
  subject about = calls[call].about;
  const char *id = about == NO_ID
                       ? ""
                       : gw_format(test_arena, "\"%s_id\":\"%s\",",
                                   about == DRAFT ? "draft" : "execution", s->ids[about]);
  return gw_format(test_arena,
                   "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"_meta\":{"
                   "\"io.modelcontextprotocol/protocolVersion\":\"2026-07-28\","
                   "\"io.modelcontextprotocol/clientCapabilities\":{}},"
                   "\"name\":\"%s\",\"arguments\":{%s%s}}}\n",
                   calls[call].tool, id, calls[call].arguments);
}

/* NULL if the server has ended. */
static const char *make_call(client *server, session *s, unsigned call) {
  const char *line = request(s, call);
  line = client_try_send(server, line, strlen(line)) ? client_read_line(server) : NULL;
  if (!line) return NULL;
  gw_error err;
  const cJSON *reply = gw_json_parse(test_arena, line, strlen(line), &err);
  const cJSON *content = json_at(reply, "result.structuredContent");
  return content ? comparable(s, call, content) : line;
}

static const char *query(sqlite3 *db, const char *sql) {
  sqlite3_stmt *row;
  bool found = !sqlite3_prepare_v2(db, sql, -1, &row, NULL) && sqlite3_step(row) == SQLITE_ROW;
  const char *text = found ? (const char *)sqlite3_column_text(row, 0) : NULL;
  text = gw_copy_text(test_arena, text);
  sqlite3_finalize(row);
  return text;
}

/* Also checks the file, and takes the ids from it. Each call that writes adds one. */
static int64_t count_changes(session *s) {
  sqlite3 *db;
  REQUIRE(sqlite3_open(s->path, &db) == SQLITE_OK);
  CHECK_TEXT(query(db, "PRAGMA integrity_check"), "ok");
  const char *count = query(db,
                            "SELECT (SELECT count(*) FROM draft_revisions) + (SELECT count(*) "
                            "FROM steps) + (SELECT total(1 + (status = 'failed')) FROM runs)");
  s->ids[DRAFT] = query(db, "SELECT draft_id FROM draft_revisions");
  s->ids[EXECUTION] = query(db, "SELECT execution_id FROM runs");
  sqlite3_close(db);
  return count ? strtol(count, NULL, 10) : 0;
}

static client *start(const char *path, unsigned failing) {
  return client_spawn_command(
      (const char *[]){"/usr/bin/env", gw_format(test_arena, "GW_FAIL_ALLOCATION=%u", failing),
                       test_build_path("tests/starved-mcp"), "--db", path, NULL});
}

static session undisturbed(void) {
  session s = {.path = test_scratch_path("usual.db")};
  client *server = start(s.path, 0);
  for (unsigned call = 0; call < CALLS; call++) {
    const char *reply = s.replies[call] = make_call(server, &s, call);
    REQUIRE_THAT(reply && !strstr(reply, "\"code\""), "%s: %s", calls[call].tool, reply);
    s.changes[call + 1] = count_changes(&s);
  }
  client_close(server);
  return s;
}

static void finish(session *s, const session *usual, unsigned answered, unsigned failing) {
  int64_t changes = count_changes(s);
  /* Memory may run out between a commit and its reply. */
  unsigned call = answered + (changes != usual->changes[answered] && answered < CALLS);
  REQUIRE_THAT(changes == usual->changes[call], "allocation %u: %d changes after %u calls", failing,
               (int)changes, answered);
  /* Most failures leave the file as the one before did, and going on from it is the slow part. */
  static char last_state[64];
  struct stat file;
  REQUIRE(stat(s->path, &file) == 0);
  const char *state = gw_format(test_arena, "%u %u %lld", answered, call, (long long)file.st_size);
  if (call == CALLS || !strcmp(state, last_state)) return;
  snprintf(last_state, sizeof last_state, "%s", state);
  client *server = start(s->path, 0);
  for (; call < CALLS; call++) {
    const char *reply = make_call(server, s, call);
    bool same = reply && !strcmp(reply, usual->replies[call]);
    CHECK_THAT(same, "after allocation %u, %s gave %s", failing, calls[call].tool, reply);
    if (!same) break;
  }
  client_close(server);
}

/* False if the session makes fewer allocations. */
static bool fail_allocation(const session *usual, unsigned failing) {
  session s = {.path = test_scratch_path(gw_format(test_arena, "%u.db", failing))};
  client *server = start(s.path, failing);
  unsigned answered = 0;
  const char *reply, *errors;
  while (answered < CALLS && (reply = make_call(server, &s, answered)) &&
         !strcmp(reply, usual->replies[answered]))
    answered++;
  CHECK_THAT(answered == CALLS || !reply || strstr(reply, "memory"), "allocation %u: %s gave %s",
             failing, calls[answered].tool, reply);
  int status = client_wait(server, &errors);
  CHECK_THAT(status == 0 ? reply != NULL : status == 1 && strstr(errors, "memory"),
             "allocation %u: status %d after %u calls: %s", failing, status, answered, errors);
  finish(&s, usual, answered, failing);
  remove(s.path);
  return strstr(errors, STARVED) != NULL;
}

TEST(a_failed_allocation_gives_an_error_or_a_clean_exit_and_loses_nothing) {
  if (!CAN_STARVE) test_skip("malloc cannot be replaced in this build");
  session usual = undisturbed();
  unsigned failing = 1, stride = test_rounds(97, 1);
  while (fail_allocation(&usual, failing)) failing += stride;
  printf("failed one in %u of the first %u allocations\n", stride, failing - 1);
  CHECK(failing > 1000);
}
