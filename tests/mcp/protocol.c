/* JSON-RPC and the five revisions of MCP, against the built server. */
#include <string.h>

#include "config.h"
#include "support/client.h"

#define META(version)                                            \
  "'_meta':{'io.modelcontextprotocol/protocolVersion':'" version \
  "',"                                                           \
  "'io.modelcontextprotocol/clientCapabilities':{}}"
#define MODERN META("2026-07-28")
#define ALL_VERSIONS "['2024-11-05','2025-03-26','2025-06-18','2025-11-25','2026-07-28']"

#define ASK(server, method, params)                                                             \
  (client_send(server, "{'jsonrpc':'2.0','id':7,'method':'" method "','params':{" params "}}"), \
   client_receive(server))

/* Also shows that what was sent before got no reply. */
static void check_next_reply_is_to_a_ping(client *server) {
  client_send(server, "{'jsonrpc':'2.0','id':'last','method':'ping'}");
  CHECK_TEXT(text_at(client_receive(server), ""), "{'jsonrpc':'2.0','id':'last','result':{}}");
}

TEST(initialize_echoes_a_legacy_revision_and_otherwise_offers_the_newest) {
  static const char *const cases[][2] = {{"2024-11-05", "2024-11-05"}, {"2025-03-26", "2025-03-26"},
                                         {"2025-06-18", "2025-06-18"}, {"2025-11-25", "2025-11-25"},
                                         {"2026-07-28", "2025-11-25"}, {"1999", "2025-11-25"}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    client *server = client_spawn(NULL);
    cJSON *result = client_shake_hands(server, cases[i][0]);
    CHECK_TEXT(text_at(result, "protocolVersion"), cases[i][1]);
    CHECK_TEXT(text_at(result, "serverInfo.name"), "graphwalker-mcp");
    CHECK_TEXT(text_at(result, "capabilities"), "{'tools':{},'resources':{},'prompts':{}}");
    CHECK_CONTAINS(text_at(result, "instructions"), "next_step");
    CHECK(!json_at(result, "resultType"));
    CHECK_TEXT(text_at(CALL(server, "health", "{}"), "server_version"),
               text_at(result, "serverInfo.version"));
    client_close(server);
  }
}

TEST(before_initialize_only_ping_is_served_and_the_server_goes_on) {
  client *server = client_spawn(NULL);
  CHECK_NUMBER(number_at(ASK(server, "tools/list", ""), "error.code"), -32602);
  CHECK_NUMBER(number_at(ASK(server, "initialize", ""), "error.code"), -32602);
  client_send(server, "{'jsonrpc':'2.0','method':'notifications/initialized'}");
  check_next_reply_is_to_a_ping(server);
  CHECK(json_at(ASK(server, "initialize", "'protocolVersion':'2025-06-18'"), "result"));
  CHECK(json_at(ASK(server, "tools/list", ""), "result.tools"));
  client_close(server);
}

TEST(discovery_lists_every_revision_and_initialize_may_follow) {
  client *server = client_spawn(NULL);
  CHECK_NUMBER(number_at(ASK(server, "server/discover", ""), "error.code"), -32602);
  cJSON *result = json_at(ASK(server, "server/discover", MODERN), "result");
  CHECK_TEXT(text_at(result, "supportedVersions"), ALL_VERSIONS);
  CHECK_TEXT(text_at(result, "capabilities"), "{'tools':{},'resources':{},'prompts':{}}");
  CHECK_TEXT(text_at(result, "_meta"),
             "{'io.modelcontextprotocol/serverInfo':"
             "{'name':'graphwalker-mcp','version':'" PACKAGE_VERSION "'}}");
  CHECK_TEXT(text_at(client_shake_hands(server, "2025-11-25"), "protocolVersion"), "2025-11-25");
  client_close(server);
}

TEST(each_request_is_answered_in_the_shape_of_its_own_era) {
  client *server = client_start(NULL);
  cJSON *listed = json_at(ASK(server, "tools/list", MODERN), "result");
  CHECK_TEXT(text_at(listed, "resultType"), "complete");
  CHECK_TEXT(text_at(listed, "cacheScope"), "public");
  CHECK_NUMBER(number_at(listed, "ttlMs"), 0);
  cJSON *called = json_at(ASK(server, "tools/call", "'name':'health'," MODERN), "result");
  CHECK_TEXT(text_at(called, "resultType"), "complete");
  CHECK(!json_at(called, "ttlMs"));
  CHECK_NUMBER(number_at(ASK(server, "ping", MODERN), "error.code"), -32601);

  CHECK_TEXT(text_at(ASK(server, "ping", META("2025-06-18")), "result"), "{}");
  CHECK_TEXT(text_at(ASK(server, "ping", "'_meta':{'progressToken':1}"), "result"), "{}");
  CHECK_NUMBER(cJSON_GetArraySize(json_at(ASK(server, "tools/list", ""), "result")), 1);
  client_close(server);
}

TEST(a_modern_request_leaves_nothing_behind) {
  client *server = client_spawn(NULL);
  CHECK(json_at(ASK(server, "tools/list", MODERN), "result"));
  CHECK_NUMBER(number_at(ASK(server, "tools/list", ""), "error.code"), -32602);
  client_close(server);
}

TEST(a_modern_request_needs_a_known_version_and_capabilities) {
  client *server = client_spawn(NULL);
  cJSON *error = json_at(ASK(server, "tools/list", META("2099-01-01")), "error");
  CHECK_NUMBER(number_at(error, "code"), -32022);
  CHECK_TEXT(text_at(error, "data"), "{'supported':" ALL_VERSIONS ",'requested':'2099-01-01'}");
  cJSON *reply =
      ASK(server, "tools/list", "'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28'}");
  CHECK_NUMBER(number_at(reply, "error.code"), -32602);
  CHECK_CONTAINS(text_at(reply, "error.message"), "clientCapabilities");
  reply = ASK(server, "tools/list", "'_meta':{'io.modelcontextprotocol/protocolVersion':2026}");
  CHECK_NUMBER(number_at(reply, "error.code"), -32602);
  client_close(server);
}

TEST(an_id_comes_back_exactly_as_it_was_sent) {
  static const char *const ids[] = {"0",
                                    "-5",
                                    "9007199254740993",
                                    "18446744073709551615",
                                    "123456789012345678901234567890",
                                    "-9007199254740993",
                                    "\"\"",
                                    "\"a\\\"\\né\""};
  client *server = client_start(NULL);
  for (size_t i = 0; i < GW_COUNT(ids); i++) {
    client_send(server, "{'jsonrpc':'2.0','id':%s,'method':'ping'}", ids[i]);
    CHECK_TEXT(client_read_line(server),
               gw_format(test_arena, "{\"jsonrpc\":\"2.0\",\"id\":%s,\"result\":{}}", ids[i]));
  }
  client_close(server);
}

TEST(a_bad_message_gets_its_error_code_and_its_id_if_that_can_be_read) {
  static const struct {
    const char *line;
    int code;
    const char *id;
  } cases[] = {
      {"hello", -32700, "(absent)"},
      {"{\"jsonrpc\":\"2.0\",\"id\":1,", -32700, "(absent)"},
      {"{\"method\":\"ping\",\"params\":{\"a\":\"\\u0000}\\\"\"},\"id\":2}", -32700, "2"},
      {"{\"method\":\"ping\",\"params\":{\"id\":1,\"a\":\"\\ud800\"},\"id\":\"x\"}", -32700, "x"},
      {"{\"id\":3,\"method\":\"ping\",\"params\":{\"a\":\"\xff\\\\\"}}", -32700, "3"},
      {"42", -32600, "(absent)"},
      {"{}", -32600, "(absent)"},
      {"{\"id\":4,\"method\":\"ping\"}", -32600, "4"},
      {"{\"jsonrpc\":\"2.0\",\"id\":5,\"method\":1}", -32600, "5"},
      {"{\"jsonrpc\":\"2.0\",\"id\":null,\"method\":\"ping\"}", -32600, "(absent)"},
      {"{\"jsonrpc\":\"2.0\",\"id\":1.5,\"method\":\"ping\"}", -32600, "(absent)"},
      {"{\"jsonrpc\":\"2.0\",\"id\":6,\"method\":\"ping\",\"params\":[]}", -32602, "6"},
      {"{\"jsonrpc\":\"2.0\",\"id\":7,\"method\":\"resources/subscribe\"}", -32601, "7"}};
  client *server = client_start(NULL);
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    client_send(server, "%s", cases[i].line);
    cJSON *reply = client_receive(server);
    CHECK_THAT(number_at(reply, "error.code") == cases[i].code &&
                   strcmp(text_at(reply, "id"), cases[i].id) == 0,
               "%s got %s", cases[i].line, json_text(reply));
  }
  client_close(server);
}

TEST(deep_nesting_is_refused_with_the_id_of_its_request) {
  enum { DEPTH = 100000 };
  gw_text nested = {.arena = test_arena};
  for (int i = 0; i < 2 * DEPTH; i++) gw_text_add_char(&nested, i < DEPTH ? '[' : ']');
  client *server = client_start(NULL);
  client_send(server, "{'jsonrpc':'2.0','method':'ping','params':{'a':%s},'id':9}", nested.bytes);
  cJSON *reply = client_receive(server);
  CHECK_CONTAINS(text_at(reply, "error.message"), "128 levels");
  CHECK_NUMBER(number_at(reply, "id"), 9);
  client_close(server);
}

TEST(a_malformed_tool_call_is_a_protocol_error) {
  client *server = client_start(NULL);
  cJSON *reply = ASK(server, "tools/call", "'name':'fly'");
  CHECK_TEXT(text_at(reply, "error"),
             "{'code':-32602,'message':'unknown tool 'fly'; see tools/list'}");
  CHECK(!json_at(reply, "result"));
  CHECK_NUMBER(number_at(ASK(server, "tools/call", ""), "error.code"), -32602);
  reply = ASK(server, "tools/call", "'name':'health','arguments':[]");
  CHECK_NUMBER(number_at(reply, "error.code"), -32602);
  CHECK_NUMBER(number_at(ASK(server, "tools/list", "'cursor':'2'"), "error.code"), -32602);
  client_close(server);
}

TEST(the_text_block_holds_the_same_json_as_the_structured_result) {
  client *server = client_start(NULL);
  cJSON *result = json_at(
      ASK(server, "tools/call", "'name':'health','arguments':{'a\\'\\\\\\n\\u0001é':1}"), "result");
  CHECK_CONTAINS(text_at(result, "structuredContent.warnings.0"), "'a\"\\\n\001é'");
  CHECK_TEXT(text_at(result, "content.0.text"), json_text(json_at(result, "structuredContent")));
  CHECK_TEXT(text_at(result, "isError"), "false");
  client_close(server);
}

TEST(pages_of_the_manual_are_resources) {
  client *server = client_start(NULL);
  const cJSON *listed = json_at(ASK(server, "resources/list", ""), "result.resources");
  CHECK_TEXT(text_at(listed, "0.title"), "The JSON model format");
  for (const cJSON *page = listed->child; page; page = page->next) {
    client_send(server,
                "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"resources/"
                "read\",\"params\":{\"uri\":\"%s#part\"}}",
                text_at(page, "uri"));
    CHECK_TEXT(
        json_at(client_receive(server), "result.contents.0.text")->valuestring,
        test_read_file(test_source_path(gw_format(test_arena, "docs/%s", text_at(page, "name"))),
                       NULL));
  }
  CHECK_NUMBER(number_at(ASK(server, "resources/read", "\"uri\":\"file:///x\""), "error.code"),
               -32002);
  CHECK_NUMBER(
      number_at(ASK(server, "resources/read", "\"uri\":\"file:///x\"," MODERN), "error.code"),
      -32602);
  client_close(server);
}

TEST(the_prompt_names_the_users_system) {
  client *server = client_start(NULL);
  CHECK_TEXT(text_at(ASK(server, "prompts/list", MODERN), "result.prompts.0.name"), "test_system");
  cJSON *reply = ASK(server, "prompts/get",
                     "\"name\":\"test_system\",\"arguments\":{\"system\":\"my cache\"}");
  CHECK_CONTAINS(text_at(reply, "result.messages.0.content.text"),
                 "Find the faults of my cache with");
  CHECK_NUMBER(number_at(ASK(server, "prompts/get", "\"name\":\"x\""), "error.code"), -32602);
  client_close(server);
}

TEST(notifications_responses_and_blank_lines_get_no_reply) {
  client *server = client_start(NULL);
  client_send(server,
              "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':1}}");
  client_send(server, "{'jsonrpc':'2.0','method':'tools/call','params':{'name':'health'}}");
  client_send(server, "{'jsonrpc':'2.0','method':'unheard/of','params':5}");
  client_send(server, "{'jsonrpc':'2.0','id':1,'result':{}}");
  client_send(server, "{'jsonrpc':'2.0','error':{'code':-32700,'message':'what?'}}");
  client_send(server, "\n \t\r");
  check_next_reply_is_to_a_ping(server);
  client_close(server);
}

#define PING(id) "{'jsonrpc':'2.0','id':" #id ",'method':'ping'}"
#define NOTICE "{'jsonrpc':'2.0','method':'notifications/initialized'}"

TEST(a_batch_is_answered_in_the_one_revision_that_has_them) {
  client *server = client_spawn(NULL);
  client_shake_hands(server, "2025-03-26");
  client_send(server,
              "[" NOTICE
              "," PING(1) "," NOTICE
                          ",5,"
                          "{'jsonrpc':'2.0','id':2,'method':'tools/call'},"
                          "{'jsonrpc':'2.0','id':3,'method':'initialize'}," PING(4) "," NOTICE "]");
  cJSON *replies = client_receive(server);
  CHECK_NUMBER(cJSON_GetArraySize(replies), 5);
  CHECK_TEXT(text_at(replies, "0"), "{'jsonrpc':'2.0','id':1,'result':{}}");
  CHECK_NUMBER(number_at(replies, "1.error.code"), -32600);
  CHECK_NUMBER(number_at(replies, "2.error.code"), -32602);
  CHECK_NUMBER(number_at(replies, "3.error.code"), -32600);
  CHECK_NUMBER(number_at(replies, "4.id"), 4);
  client_send(server, "[" NOTICE "]");
  check_next_reply_is_to_a_ping(server);

  client_shake_hands(server, "2025-06-18");
  client_send(server, "[" PING(1) "]");
  CHECK_NUMBER(number_at(client_receive(server), "error.code"), -32600);
  client_close(server);
}

static cJSON *send_batch_of(client *server, int pings) {
  gw_text batch = {.arena = test_arena};
  for (int i = 0; i < pings; i++)
    gw_text_add_format(&batch, "%s{\"jsonrpc\":\"2.0\",\"id\":%d,\"method\":\"ping\"}",
                       i ? "," : "", i);
  client_send(server, "[%s]", gw_text_string(&batch));
  return client_receive(server);
}

TEST(a_batch_holds_from_1_to_100_messages) {
  client *server = client_spawn(NULL);
  client_shake_hands(server, "2025-03-26");
  CHECK_NUMBER(number_at(send_batch_of(server, 0), "error.code"), -32600);
  CHECK_NUMBER(number_at(send_batch_of(server, 100), "99.id"), 99);
  CHECK_NUMBER(number_at(send_batch_of(server, 101), "error.code"), -32600);
  client_close(server);
}
