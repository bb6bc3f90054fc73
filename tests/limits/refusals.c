/* The limits of docs/limits.md, tried on a server that has little memory and little time. Each
 * test ends by showing that the server goes on, with the run that it had before. */
#include <string.h>

#include "graphwalker/sanitizer.h"
#include "support/client.h"

enum { MIB = 1024 * 1024, PIECES = 1000 };

/* AddressSanitizer reserves terabytes of addresses, and is several times slower. */
#if GW_ADDRESSES_ARE_CHECKED
#define CONFINEMENT "ulimit -t 60"
#else
#define CONFINEMENT "ulimit -t 10 && ulimit -v 524288 && ulimit -s 1024"
#endif

static client *server;
static const char *earlier_run;

static const char *repeat(const char *piece, size_t times) {
  gw_text text = {.arena = test_arena};
  while (times--) gw_text_add(&text, piece);
  return text.bytes;
}

/* `edges` are the members of one loop after another, but for the ids. */
static const char *model_of(const char *generator, const char *setup, gw_strings edges) {
  gw_text text = {.arena = test_arena};
  gw_text_add_format(
      &text,
      "{\"models\":[{\"name\":\"M\",\"generator\":\"%s\",\"startElementId\":\"a\","
      "\"actions\":[\"%s\"],\"vertices\":[{\"id\":\"a\",\"name\":\"v\"}],\"edges\":[",
      generator, setup);
  for (uint32_t i = 0; i < edges.count; i++)
    gw_text_add_format(&text,
                       "%s{\"id\":\"e%u\",\"name\":\"e%u\",\"sourceVertexId\":\"a\","
                       "\"targetVertexId\":\"a\",%s}",
                       i ? "," : "", i, i, edges.items[i]);
  gw_text_add(&text, "]}]}");
  return text.bytes;
}
#define ACTION(script) "\"actions\":[\"" script "\"]"
#define GUARD(script) "\"guard\":\"" script "\""
#define EDGES(...) \
  (gw_strings) { (const char *[]){__VA_ARGS__}, GW_COUNT(((const char *[]){__VA_ARGS__})), 0 }

static const char *start_run(const char *model) {
  return text_at(CALL(server, "start_execution", "{'model':%s,'seed':1,'patience':2}", model),
                 "execution_id");
}

static void start_confined(void) {
  static const char command[] = CONFINEMENT " && exec \"$0\" --reply-timeout 1";
  server = client_spawn_command(
      (const char *[]){"/bin/sh", "-c", command, test_build_path("graphwalker-mcp"), NULL});
  client_shake_hands(server, "2025-11-25");
  earlier_run = start_run(model_of("random(never)", "n = 7", EDGES(GUARD(""))));
}

static void check_it_goes_on(void) {
  CHECK_TEXT(
      text_at(CALL(server, "next_step", "{'execution_id':'%s'}", earlier_run), "element.data"),
      "n=7");
  client_close(server);
}

#define CHECK_SAYS(part, ...) \
  CHECK_CONTAINS(text_at(CALL_FAILS(server, __VA_ARGS__), "message"), part)

/* Sends a ping whose parameter is `piece`, many times, between `before` and `after`. */
static const char *refusal_of_ping(const char *before, const char *piece, unsigned times,
                                   const char *after) {
  const char *head = gw_format(
      test_arena, "{\"jsonrpc\":\"2.0\",\"method\":\"ping\",\"params\":{\"a\":%s", before);
  client_send_bytes(server, head, strlen(head));
  while (times--) client_send_bytes(server, piece, strlen(piece));
  client_send(server, "%s},'id':5}", after);
  cJSON *reply = client_receive(server);
  CHECK_NUMBER(number_at(reply, "id"), 5);
  return text_at(reply, "error.message");
}

TEST(a_huge_line_is_refused_without_being_held) {
  start_confined();
  unsigned mebibytes = test_rounds(65, 600);
  CHECK_CONTAINS(refusal_of_ping("\"", repeat("x", MIB), mebibytes, "\""), "over 67108864 bytes");
  check_it_goes_on();
}

TEST(json_that_is_too_deep_or_has_too_many_values_is_refused) {
  start_confined();
  CHECK_CONTAINS(refusal_of_ping("", repeat("[", MIB), 1, repeat("]", MIB)), "128 levels");
  CHECK_CONTAINS(refusal_of_ping("[", repeat("0,", MIB), 10, "0]"), "5,000,000 values");
  CHECK_CONTAINS(refusal_of_ping("", repeat("1", MIB), 1, ""), "63 characters");
  check_it_goes_on();
}

static void check_script_is_refused(const char *script, const char *cause) {
  CHECK_SAYS(cause, "set_execution_data", "{'execution_id':'%s','script':%s}", earlier_run,
             json_quote(gw_format(test_arena, "n = 0; %s", script)));
}

TEST(deep_and_long_expressions_are_refused) {
  start_confined();
  check_script_is_refused(repeat("(", 100000), "limit of 128");
  check_script_is_refused(repeat("n+", 100000), "limit of 512");
  check_script_is_refused(repeat("n++;", 100000), "limit of 256 KiB");
  check_script_is_refused(gw_format(test_arena, "{%s}", repeat("let a = 1;", 300)), "250 local");
  check_script_is_refused(gw_format(test_arena, "f(%s1)", repeat("1,", 300)), "250 arguments");
  check_script_is_refused(gw_format(test_arena, "[%sn]", repeat("n,", 3000)), "2048 values");
  const char *generator = gw_format(test_arena, "random(%snever", repeat("(", 100000));
  CHECK_SAYS("32", "start_execution", "{'model':%s}", model_of(generator, "", EDGES(GUARD(""))));
  check_it_goes_on();
}

TEST(a_script_that_never_ends_or_keeps_growing_is_stopped) {
  start_confined();
  check_script_is_refused("while (true) {}", "limit of 5000000 instructions");
  check_script_is_refused("fn f() { f() } f()", "limit of 100");
  check_script_is_refused("s = 'x'; loop { s += s }", "limit of 4 MiB");
  check_script_is_refused("a = [1]; loop { a = [a, a] }", "limit of 4 MiB");
  check_script_is_refused("a = []; loop { a = [a] }", "limit of 64");
  check_script_is_refused("s = 'x'.repeat(999999); loop { s + 'y' }", "limit of 64 MiB");
  check_script_is_refused("a = b = c = d = e = f = g = h = i = 'x'.repeat(4000000)",
                          "limit of 32 MiB");
  check_it_goes_on();
}

static void check_drawing_is_refused(const char *graphml, const char *cause) {
  CHECK_SAYS(cause, "convert_graphml", "{'graphml':%s}", json_quote(graphml));
}

static gw_strings numbered(const char *before, const char *after) {
  gw_strings pieces = {0};
  for (unsigned i = 0; i < PIECES; i++)
    GW_PUSH(test_arena, &pieces, gw_format(test_arena, "%s%u%s", before, i, after));
  return pieces;
}

static const char *joined(gw_strings pieces) {
  gw_text text = {.arena = test_arena};
  for (uint32_t i = 0; i < pieces.count; i++) gw_text_add(&text, pieces.items[i]);
  return text.bytes;
}

TEST(xml_that_would_expand_is_refused) {
  start_confined();
  gw_text laughs = {.arena = test_arena};
  gw_text_add(&laughs, "<!DOCTYPE graphml [<!ENTITY e0 'ha'>");
  for (int i = 0; i < 40; i++)
    gw_text_add_format(&laughs, "<!ENTITY e%d '&e%d;&e%d;'>", i + 1, i, i);
  gw_text_add(&laughs, "]><graphml><graph><node id='&e40;'/></graph></graphml>");
  check_drawing_is_refused(laughs.bytes, "DOCTYPE that declares entities");
  check_drawing_is_refused(gw_format(test_arena, "<graphml>%s", repeat("<a>", 100000)), "128");
  const char *attributes = joined(numbered(" a", "=''"));
  check_drawing_is_refused(gw_format(test_arena, "<graphml%s/>", repeat(attributes, 100)), "500");
  const char *nodes = joined(numbered("<node id='n", "'><data><y:ShapeNode/></data></node>"));
  check_drawing_is_refused(
      gw_format(test_arena,
                "<graphml xmlns:y='http://www.yworks.com/xml/graphml'><key id='k' for='node' "
                "attr.name='k'><default>%s</default></key><graph>%s</graph></graphml>",
                repeat("x", MIB), nodes),
      "64 MiB");
  check_it_goes_on();
}

/* Validates the model, and returns the failure that ends its run. */
static cJSON *end_of_run(const char *model) {
  CALL(server, "validate_model", "{'model':%s}", model);
  const char *run = start_run(model);
  for (int step = 0; step < 20; step++) {
    cJSON *reply = client_call(server, "next_step", "{'execution_id':'%s'}", run);
    if (json_at(reply, "code")) return reply;
  }
  return NULL;
}

static void check_search_ends(const char *setup, gw_strings edges, const char *cause) {
  start_confined();
  cJSON *failure = end_of_run(model_of("a_star(reached_edge(e0))", setup, edges));
  CHECK_CONTAINS(text_at(failure, ""), cause);
  check_it_goes_on();
}

/* No square ends in 7, which search cannot know. */
TEST(a_search_that_explodes_gives_up) {
  check_search_ends("n = 1",
                    EDGES(GUARD("n * n % 10 == 7"), ACTION("n = (n * 31 + 1) % 1000000007"),
                          ACTION("n = (n * 37 + 2) % 1000000007")),
                    "search_budget");
}

TEST(a_search_through_large_values_gives_up) {
  check_search_ends("s = 'x'.repeat(1000)",
                    EDGES(GUARD("s.endsWith('z')"), ACTION("s += 'a'"), ACTION("s += 'b'")),
                    "search_budget");
  check_search_ends("n = 0",
                    EDGES(GUARD("s == 'y' && n > 0"), ACTION("s = 'x'.repeat(3000000) + n++")),
                    "search_budget");
}

TEST(a_search_through_endless_scripts_ends) {
  check_search_ends("", EDGES(ACTION("loop {}")), "limit of 5000000 instructions");
  check_search_ends("", numbered("\"actions\":[\"loop {} n = ", "\"]"), "search_budget");
}

TEST(many_scripts_that_each_read_many_variables_are_analysed_in_time) {
  start_confined();
  gw_text body = {.arena = test_arena};
  for (int letter = 'a'; letter < 'e'; letter++)
    gw_text_add(&body, joined(numbered(gw_format(test_arena, "%c", letter), "++;")));
  const char *setup = gw_format(test_arena, "fn f() { %s }", body.bytes);
  CALL(server, "validate_model", "{'model':%s}",
       model_of("random(never)", setup, numbered("\"actions\":[\"f(); n = ", "\"]")));
  check_it_goes_on();
}

TEST(conditions_that_look_at_too_much_are_refused) {
  start_confined();
  const char *generator = repeat("random(edge_coverage(100)) ", 20000);
  CHECK_SAYS("over 16777216 elements", "start_execution", "{'model':%s}",
             model_of(generator, "", numbered("\"dependency\":", "")));
  check_it_goes_on();
}

TEST(drafts_and_executions_are_counted) {
  start_confined();
  const char *model = model_of("random(never)", "", EDGES(GUARD("")));
  for (int i = 1; i < 64; i++) start_run(model);
  CHECK_REFUSED("execution_limit_reached", server, "start_execution", "{'model':%s}", model);
  const char *draft = text_at(CALL(server, "import_model", "{'model':%s}", model), "draft_id");
  const char *edge = "{\"op\":\"add_edge\",\"source_vertex_id\":\"a\",\"target_vertex_id\":\"a\"},";
  CHECK_SAYS("10000", "edit_model", "{'draft_id':'%s','operations':[%s{'op':'add_vertex'}]}", draft,
             repeat("{\"op\":\"add_vertex\"},", 10000));
  CHECK_SAYS("20000", "edit_model", "{'draft_id':'%s','operations':[%s{'op':'add_vertex'}]}", draft,
             repeat(edge, 20000));
  for (int i = 1; i < 64; i++) CALL(server, "create_model", "{}");
  CHECK_REFUSED("draft_limit_reached", server, "create_model", "{}");
  check_it_goes_on();
}

/* Were replies queued, these would take more memory than the server has. */
TEST(a_client_that_stops_reading_is_not_buffered_for) {
  start_confined();
  CALL(server, "set_execution_data", "{'execution_id':'%s','script':'s = `x`.repeat(4000000)'}",
       earlier_run);
  for (int i = 0; i < 100; i++)
    client_begin_call(server, "next_step", "{'execution_id':'%s'}", earlier_run);
  const char *errors;
  CHECK_NUMBER(client_await_exit(server, &errors), 1);
  CHECK_CONTAINS(errors, "the client has read nothing for 1 s");
}
