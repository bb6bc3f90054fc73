/* What a client can do while a call is under way. Nothing here depends on how fast the machine is:
 * either the test holds the lock that the call waits for, or the messages come in one piece, and
 * the server looks at them after a fixed amount of work. */
#include <signal.h>
#include <sqlite3.h>

#include "graphwalker/text.h"
#include "support/client.h"

#define PING "{'jsonrpc':'2.0','id':'ping','method':'ping'}"
#define CANCEL(id) \
  "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':" id "}}"
#define TOOL(id, name, arguments)                                              \
  "{'jsonrpc':'2.0','id':" id ",'method':'tools/call','params':{'name':'" name \
  "','arguments':" arguments "}}"
#define NEXT_STEP(id) TOOL(id, "next_step", "{'execution_id':'%s'}")

/* A plan takes some milliseconds, since the way out opens only after many rounds. */
static const char slow_model[] =
    "{\"models\":[{\"generator\":\"quick_random(edge_coverage(100))\",\"startElementId\":\"a\","
    "\"actions\":[\"x = 0; y = 0;\"],\"vertices\":[{\"id\":\"a\",\"name\":\"v_A\"}],\"edges\":["
    "{\"id\":\"x\",\"name\":\"e_X\",\"sourceVertexId\":\"a\",\"targetVertexId\":\"a\","
    "\"guard\":\"x >= 0\",\"actions\":[\"for i in 0..20000 { y = (y + i) % 7; } x += 1;\"]},"
    "{\"id\":\"out\",\"name\":\"e_Out\",\"sourceVertexId\":\"a\",\"targetVertexId\":\"a\","
    "\"guard\":\"x == 5 && y >= 0\"}]}]}";

static const char *start(client *server) {
  return text_at(CALL(server, "start_execution", "{'model':%s}", slow_model), "execution_id");
}

static const char *status_of(client *server, const char *run) {
  return text_at(CALL(server, "execution_status", "{'execution_id':'%s'}", run), "");
}

TEST(a_ping_overtakes_a_long_call_and_other_requests_keep_their_order) {
  client *server = client_start(NULL);
  client_send(
      server,
      TOOL("71", "generate_paths", "{'model':%s}") "\n" TOOL("72", "health", "{}") "\n" PING,
      slow_model);
  CHECK_TEXT(text_at(client_receive(server), ""), "{'jsonrpc':'2.0','id':'ping','result':{}}");
  CHECK_TEXT(text_at(client_receive(server), "result.structuredContent.complete"), "true");
  CHECK_TEXT(text_at(client_receive(server), "id"), "72");
  client_close(server);
}

TEST(a_cancelled_call_gets_no_reply_and_neither_does_one_that_was_waiting_for_it) {
  client *server = client_start(NULL);
  client_send(server,
              TOOL("'first'", "generate_paths", "{'model':%s}") "\n" TOOL(
                  "71", "create_model", "{}") "\n" CANCEL("71") "\n" CANCEL("'first'"),
              slow_model);
  CHECK_NUMBER(number_at(CALL(server, "list_drafts", "{}"), "total"), 0);
  client_close(server);
}

TEST(a_cancellation_of_another_id_changes_nothing) {
  client *server = client_start(NULL);
  client_send(server,
              TOOL("71", "generate_paths", "{'model':%s}") "\n" CANCEL("'71'") "\n" CANCEL("null"),
              slow_model);
  CHECK_TEXT(text_at(client_receive(server), "result.structuredContent.complete"), "true");
  client_close(server);
}

static client *start_patient_server(void) {
  return client_start("--db", test_scratch_path("runs.db"), "--lock-wait", "1000", NULL);
}

static sqlite3 *hold_lock(void) {
  sqlite3 *db;
  REQUIRE(sqlite3_open(test_scratch_path("runs.db"), &db) == SQLITE_OK);
  REQUIRE(sqlite3_exec(db, "BEGIN IMMEDIATE", NULL, NULL, NULL) == SQLITE_OK);
  return db;
}

static void ask_for_progress(client *server, const char *run, const char *more_meta) {
  client_send(server,
              "{'jsonrpc':'2.0','id':71,'method':'tools/call','params':{'name':'next_step',"
              "'arguments':{'execution_id':'%s'},'_meta':{'progressToken':'t\\'1'%s}}}",
              run, more_meta);
}

static cJSON *next_reply(client *server) {
  cJSON *message = client_receive(server);
  while (json_at(message, "method")) message = client_receive(server);
  return message;
}

TEST(a_progress_token_gets_rising_progress_until_the_reply_in_both_eras) {
  static const char *const metas[] = {"",
                                      ",\"io.modelcontextprotocol/protocolVersion\":\"2026-07-28\","
                                      "\"io.modelcontextprotocol/clientCapabilities\":{}"};
  for (size_t i = 0; i < GW_COUNT(metas); i++) {
    client *server = start_patient_server();
    const char *run = start(server);
    sqlite3 *db = hold_lock();
    ask_for_progress(server, run, metas[i]);
    cJSON *first = client_receive(server), *second = client_receive(server);
    CHECK_TEXT(text_at(first, "method"), "notifications/progress");
    CHECK_TEXT(text_at(first, "params.progressToken"), "t\"1");
    CHECK_CONTAINS(text_at(first, "params.message"), "waiting for another program's lock");
    CHECK(number_at(second, "params.progress") > number_at(first, "params.progress"));
    sqlite3_close(db);
    CHECK_NUMBER(number_at(next_reply(server), "result.structuredContent.element.step"), 1);
    CALL(server, "health", "{}"); /* Its reply is the very next line. */
    client_close(server);
  }
}

TEST(a_call_that_waits_for_a_lock_lets_pings_through_and_can_be_cancelled) {
  client *server = start_patient_server();
  const char *run = start(server), *before = status_of(server, run);
  sqlite3 *db = hold_lock();
  ask_for_progress(server, run, "");
  client_receive(server);
  client_send(server, PING);
  CHECK_TEXT(text_at(next_reply(server), "id"), "ping");
  client_send(server, CANCEL("71") "\n" TOOL("72", "health", "{}"));
  CHECK_TEXT(text_at(next_reply(server), "id"), "72");
  sqlite3_close(db);
  CHECK_TEXT(status_of(server, run), before);
  client_close(server);
}

TEST(a_signal_cancels_a_long_call) {
  client *server = start_patient_server();
  const char *run = start(server);
  sqlite3 *db = hold_lock();
  ask_for_progress(server, run, "");
  client_receive(server);
  kill(client_pid(server), SIGTERM);
  for (const char *line; (line = client_read_line(server));)
    CHECK_CONTAINS(line, "notifications/progress");
  sqlite3_close(db);
  CHECK_NUMBER(client_await_exit(server, NULL), 0);
}

TEST(more_requests_than_are_held_during_a_long_call_are_all_answered_in_order) {
  enum { REQUESTS = 1100 };
  client *server = client_start(NULL);
  gw_text requests = {.arena = test_arena};
  for (int i = 0; i < REQUESTS; i++)
    gw_text_add_format(&requests, "\n{\"jsonrpc\":\"2.0\",\"id\":%d,\"method\":\"x\"}", i);
  client_send(server, TOOL("'first'", "generate_paths", "{'model':%s}") "%s", slow_model,
              requests.bytes);
  client_close_input(server);
  CHECK_TEXT(text_at(client_receive(server), "id"), "first");
  for (int i = 0; i < REQUESTS; i++) CHECK_NUMBER(number_at(client_receive(server), "id"), i);
  client_close(server);
}
