/* A session with a server whose database is in memory: an array of calls, each written as
 * {"tool": arguments}, or as {"message": anything}. The strings "$draft" and "$execution" stand for
 * the latest such id, and "$first" for the first execution's. Other text is sent as one line. */
#include <string.h>

#include "fuzz/fuzz.h"
#include "mcp/protocol.h"
#include "mcp/registry.h"
#include "mcp/rows.h"

enum { FEW = 4, FEW_ELEMENTS = 16, CALL_MS = 100, IDLE_CALLS = 40, SWEEP_EVERY = 16 };

typedef struct {
  gw_arena *arena;
  gw_connection connection;
  char *draft, *execution, *first;
} session;

static int64_t now;
static int64_t read_clock(void) { return now; }

/* Each line has an arena of its own, as in the server, so that nothing may outlive its call. */
static const cJSON *send_line(session *s, const char *line, size_t length) {
  gw_arena request = {0};
  gw_text reply = {.arena = &request};
  gw_json_use(&request);
  gw_protocol_answer(&s->connection, line, length, &reply);
  gw_json_use(s->arena);
  gw_error err;
  const cJSON *json =
      reply.length ? gw_json_parse(s->arena, reply.bytes, reply.length, &err) : NULL;
  PROMISE(json || !reply.length || strstr(err.message, "nest"), "%s: %s", err.message, reply.bytes);
  PROMISE(!reply.length || strchr(reply.bytes, '\n') == reply.bytes + reply.length - 1, "%s",
          reply.bytes);
  gw_arena_free(&request);
  return json;
}

static const char *printed(const session *s, const cJSON *json) {
  gw_text text = {.arena = s->arena};
  gw_json_print(&text, json);
  return text.bytes;
}

static const cJSON *send_text(session *s, const char *line) {
  return send_line(s, line, strlen(line));
}

static void fill_in_ids(const session *s, cJSON *json) {
  if (cJSON_IsString(json) && !strcmp(json->valuestring, "$draft")) json->valuestring = s->draft;
  if (cJSON_IsString(json) && !strcmp(json->valuestring, "$execution"))
    json->valuestring = s->execution;
  if (cJSON_IsString(json) && !strcmp(json->valuestring, "$first") && s->first)
    json->valuestring = s->first;
  for (cJSON *part = json->child; part; part = part->next) fill_in_ids(s, part);
}

static void remember(const cJSON *content, const char *name, char **id) {
  const cJSON *given = gw_json_get(content, name);
  if (cJSON_IsString(given)) *id = given->valuestring;
}

static void check_content(const session *s, const gw_tool *tool, const cJSON *content, bool ok) {
  const gw_field rows[] = {GW_GROUP(ok ? tool->output : gw_failure_rows),
                           GW_GROUP(ok ? NULL : tool->details),
                           GW_GROUP(gw_warning_rows),
                           {0}};
  gw_call call = {.arena = s->arena};
  gw_error err = {0};
  PROMISE(gw_args_check(&call, rows, content, NULL, &err) && !call.warnings.count, "%s: %s: %s",
          tool->name, err.message, printed(s, content));
  const char *code = ok ? "" : gw_arg_string(content, "code");
  PROMISE(strcmp(code, "internal") != 0 && strcmp(code, "storage_error") != 0, "%s: %s", tool->name,
          printed(s, content));
}

static bool call_tool(session *s, const cJSON *args) {
  const char *line = gw_format(s->arena,
                               "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\","
                               "\"params\":{\"name\":%s,\"arguments\":%s}}",
                               printed(s, gw_json_string(args->string)), printed(s, args));
  const cJSON *result = gw_json_get(send_text(s, line), "result");
  if (!result) return false;
  const cJSON *content = gw_json_get(result, "structuredContent");
  bool ok = !cJSON_IsTrue(gw_json_get(result, "isError"));
  check_content(s, gw_tools_find(args->string), content, ok);
  remember(content, "draft_id", &s->draft);
  remember(content, "execution_id", &s->execution);
  if (!s->first) remember(content, "execution_id", &s->first);
  return ok;
}

static bool play(session *s, const cJSON *calls) {
  bool all_succeeded = true;
  for (const cJSON *call = calls->child; call; call = call->next) {
    if (!cJSON_IsObject(call) || !call->child) continue;
    fill_in_ids(s, call->child);
    if (gw_json_get(call->child, "exhaustive")) { /* The usual limit would look like a hang. */
      cJSON_DetachItemFromObjectCaseSensitive(call->child, "max_work");
      gw_json_add(call->child, "max_work", gw_json_unsigned(1));
    }
    if (strcmp(call->child->string, "message") == 0)
      send_text(s, printed(s, call->child));
    else
      all_succeeded &= call_tool(s, call->child);
    now += CALL_MS;
    gw_error err;
    if (now / CALL_MS % SWEEP_EVERY == 0)
      PROMISE(gw_store_sweep(s->connection.store, &err), "%s", err.message);
  }
  return all_succeeded;
}

static bool run(gw_arena *arena, const char *text, size_t size) {
  /* Limits that a short session can reach. */
  gw_store_options options = gw_store_defaults();
  options.max_drafts = options.max_executions = FEW;
  options.max_vertices = options.max_edges = options.kept_steps = FEW_ELEMENTS;
  options.draft_idle_ms = (int64_t)IDLE_CALLS * CALL_MS;
  options.clock = read_clock;
  now = 0;
  gw_error err;
  session s = {arena, {.store = gw_store_open(&options, &err)}, "none", "none", NULL};
  PROMISE(s.connection.store, "%s", err.message);
  send_text(&s,
            "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"initialize\","
            "\"params\":{\"protocolVersion\":\"2025-03-26\"}}");
  const cJSON *calls = gw_json_parse(arena, text, size, &err);
  if (!cJSON_IsArray(calls)) send_line(&s, text, size);
  bool accepted = cJSON_IsArray(calls) && play(&s, calls);
  gw_store_close(s.connection.store);
  return accepted;
}

const fuzz_target fuzz_calls = {"calls", run, true};
