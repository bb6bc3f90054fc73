#include "mcp/protocol.h"

#include <inttypes.h>
#include <math.h>
#include <sodium.h>
#include <string.h>

#include "config.h"
#include "graphwalker/meter.h"
#include "graphwalker/task.h"
#include "mcp/dispatch.h"
#include "mcp/manual.h"
#include "mcp/registry.h"
#include "service/steps.h"

#define META_KEY(name) "io.modelcontextprotocol/" name
#define SERVER_INFO "{\"name\":\"" PACKAGE_NAME "\",\"version\":\"" PACKAGE_VERSION "\"}"
#define INTRODUCTION                                                                  \
  "\"capabilities\":{\"tools\":{},\"resources\":{},\"prompts\":{}},\"instructions\":" \
  "\"" GW_INSTRUCTIONS "\""

enum {
  PARSE_ERROR = -32700,
  INVALID_REQUEST = -32600,
  METHOD_NOT_FOUND = -32601,
  INVALID_PARAMS = -32602,
  RESOURCE_NOT_FOUND = -32002,
  UNSUPPORTED_VERSION = -32022
};
enum { LONGEST_QUOTE = 100 };
enum { PROGRESS_AFTER_MS = 50 }; /* The usual call is over by then, and sends nothing more. */
/* A longer message is neither a ping nor a cancellation, and is not worth parsing twice. */
enum { LONGEST_INTERJECTION = 4096 };

typedef enum { LEGACY = 1, MODERN = 2, BOTH_ERAS = LEGACY | MODERN } era;

typedef struct gw_revision {
  const char *date;
  era era;
  bool has_batches;
} revision;

static const revision revisions[] = {{"2024-11-05", LEGACY, false},
                                     {"2025-03-26", LEGACY, true},
                                     {"2025-06-18", LEGACY, false},
                                     {"2025-11-25", LEGACY, false},
                                     {"2026-07-28", MODERN, false}};
static const revision *const newest_legacy = &revisions[3];

typedef struct {
  gw_connection *connection;
  const cJSON *id, *params;
  bool in_batch;
  era era; /* Once that is known. */
  gw_text *out;
  size_t start; /* Of this request's reply in `out`. */
} request;

typedef struct gw_running_call {
  gw_request_key key;
  const cJSON *progress_token; /* Or NULL. */
  gw_meter meter;
  uint64_t reports;
} running_call;

static const revision *find_revision(const char *date) {
  for (size_t i = GW_COUNT(revisions); i--;)
    if (strcmp(revisions[i].date, date) == 0) return &revisions[i];
  return NULL;
}

static cJSON *supported_versions(void) {
  cJSON *dates = cJSON_CreateArray();
  for (size_t i = 0; i < GW_COUNT(revisions); i++)
    cJSON_AddItemToArray(dates, gw_json_string(revisions[i].date));
  return dates;
}

/* With no id that can be echoed there is none: the schemas and a client forbid JSON-RPC's null. */
static void begin_reply(const request *r) {
  r->out->length = r->start;
  gw_text_add(r->out, "{\"jsonrpc\":\"2.0\"");
  if (!r->id) return;
  gw_text_add(r->out, ",\"id\":");
  uint64_t usual;
  if (gw_json_to_unsigned(r->id, &usual))
    gw_text_add_unsigned(r->out, usual);
  else
    gw_json_print(r->out, r->id);
}

/* Replaces whatever was written of the reply. Always false. */
static bool refuse_with(const request *r, int code, const char *message, cJSON *data) {
  cJSON *error = cJSON_CreateObject();
  gw_json_add(error, "code", gw_json_integer(code));
  gw_json_add(error, "message", gw_json_string(message));
  if (data) gw_json_add(error, "data", data);
  begin_reply(r);
  gw_text_add(r->out, ",\"error\":");
  gw_json_print(r->out, error);
  gw_text_add_char(r->out, '}');
  return false;
}

static bool refuse(const request *r, int code, const char *message) {
  return refuse_with(r, code, message, NULL);
}

static const char *unknown(const request *r, const char *what, const char *name, const char *fix) {
  return gw_format(r->out->arena, "unknown %s '%.*s'; %s", what,
                   (int)gw_utf8_prefix(name, LONGEST_QUOTE), name, fix);
}

static bool initialize(const request *r) {
  const char *date = gw_arg_string(r->params, "protocolVersion");
  if (r->in_batch) return refuse(r, INVALID_REQUEST, "send initialize by itself, not in a batch");
  if (!date) return refuse(r, INVALID_PARAMS, "initialize needs the string params.protocolVersion");
  const revision *asked = find_revision(date);
  r->connection->negotiated = asked && asked->era == LEGACY ? asked : newest_legacy;
  gw_text_add_format(r->out, "\"protocolVersion\":\"%s\",", r->connection->negotiated->date);
  gw_text_add(r->out, "\"serverInfo\":" SERVER_INFO "," INTRODUCTION);
  return true;
}

static bool discover(const request *r) {
  gw_text_add(r->out, INTRODUCTION ",\"supportedVersions\":");
  gw_json_print(r->out, supported_versions());
  return true;
}

static bool list_tools(const request *r) {
  if (gw_arg(r->params, "cursor"))
    return refuse(r, INVALID_PARAMS, "all tools are on one page; leave out params.cursor");
  gw_text_add(r->out, "\"tools\":");
  gw_json_print(r->out, gw_tools_list(r->out->arena, r->connection->root != NULL));
  return true;
}

static bool list_resources(const request *r) {
  gw_text_add(r->out, gw_resources_list(r->out->arena));
  return true;
}

static bool read_resource(const request *r) {
  const char *uri = gw_arg_string(r->params, "uri");
  if (!uri) return refuse(r, INVALID_PARAMS, "resources/read needs the string params.uri");
  const char *contents = gw_resource_read(r->out->arena, uri);
  if (!contents)
    return refuse(r, r->era == MODERN ? INVALID_PARAMS : RESOURCE_NOT_FOUND,
                  unknown(r, "resource", uri, "see resources/list"));
  gw_text_add(r->out, contents);
  return true;
}

static bool list_prompts(const request *r) {
  gw_text_add(r->out, gw_prompts_list());
  return true;
}

static bool get_prompt(const request *r) {
  const char *name = gw_arg_string(r->params, "name");
  if (!name) return refuse(r, INVALID_PARAMS, "prompts/get needs the string params.name");
  const char *messages = gw_prompt_get(r->out->arena, name, gw_arg(r->params, "arguments"));
  if (!messages) return refuse(r, INVALID_PARAMS, unknown(r, "prompt", name, "see prompts/list"));
  gw_text_add(r->out, messages);
  return true;
}

/* Request ids and progress tokens are strings or integers. */
static const cJSON *usable_token(const cJSON *object, const char *name) {
  const cJSON *token = gw_json_get(object, name);
  double number;
  bool whole = gw_json_to_double(token, &number) && number == trunc(number);
  return whole || cJSON_IsString(token) ? token : NULL;
}

/* The usual id is its own key. Any other is hashed, so that keys take no memory of their own. */
static gw_request_key key_of(const cJSON *id, gw_arena *arena) {
  static const unsigned char no_secret[crypto_shorthash_KEYBYTES];
  gw_request_key key;
  if (gw_json_to_unsigned(id, &key)) return key;
  const char *text = gw_json_text(arena, id);
  crypto_shorthash((unsigned char *)&key, (const unsigned char *)text, strlen(text), no_secret);
  return key;
}

/* False if the call was cancelled. */
static bool run_as_task(const request *r, const gw_tool *tool, const cJSON *args) {
  gw_connection *connection = r->connection;
  running_call call = {
      .key = key_of(r->id, r->out->arena),
      .progress_token = usable_token(gw_json_get(r->params, "_meta"), "progressToken"),
      .meter.wait_ms = PROGRESS_AFTER_MS};
  if (connection->inbox && gw_inbox_cancels(connection->inbox, call.key)) return false;
  connection->running = &call;
  gw_service_name_call(connection->store, call.key);
  gw_dispatch(
      (gw_service){
          .store = connection->store, .suites = connection->suites, .root = connection->root},
      tool, args, r->out);
  connection->running = NULL;
  bool finished = !gw_task_cancelled();
  gw_task_begin();
  return finished;
}

static bool call_tool(const request *r) {
  const char *name = gw_arg_string(r->params, "name");
  if (!name) return refuse(r, INVALID_PARAMS, "tools/call needs the string params.name");
  const gw_tool *tool = gw_tools_find(name);
  if (!tool) return refuse(r, INVALID_PARAMS, unknown(r, "tool", name, "see tools/list"));
  const cJSON *args = gw_arg(r->params, "arguments");
  if (args && !cJSON_IsObject(args))
    return refuse(r, INVALID_PARAMS, "params.arguments must be an object");
  if (run_as_task(r, tool, args ? args : cJSON_CreateObject())) return true;
  r->out->bytes[r->out->length = r->start] = '\0';
  return false;
}

typedef struct {
  const char *name;
  bool (*answer)(const request *r); /* Adds the members of the result. If NULL, they are `fixed`. */
  const char *fixed;
  era eras;
  bool cacheable;
  bool needs_no_revision;
} method;

static const method methods[] = {
    {"tools/call", .eras = BOTH_ERAS, .answer = call_tool},
    {"tools/list", .eras = BOTH_ERAS, .answer = list_tools, .cacheable = true},
    {"initialize", .eras = LEGACY, .answer = initialize, .needs_no_revision = true},
    {"ping", .eras = LEGACY, .fixed = "", .needs_no_revision = true},
    {"server/discover", .eras = MODERN, .answer = discover, .cacheable = true},
    {"resources/list", .eras = BOTH_ERAS, .answer = list_resources, .cacheable = true},
    {"resources/read", .eras = BOTH_ERAS, .answer = read_resource, .cacheable = true},
    {"resources/templates/list", .eras = BOTH_ERAS, .fixed = "\"resourceTemplates\":[]",
     .cacheable = true},
    {"prompts/list", .eras = BOTH_ERAS, .answer = list_prompts, .cacheable = true},
    {"prompts/get", .eras = BOTH_ERAS, .answer = get_prompt}};

static const method *find_method(const char *name) {
  for (size_t i = 0; i < GW_COUNT(methods); i++)
    if (strcmp(methods[i].name, name) == 0) return &methods[i];
  return NULL;
}

static bool read_named_era(const request *r, const cJSON *meta, const cJSON *date, era *result) {
  if (!cJSON_IsString(date))
    return refuse(r, INVALID_PARAMS, "_meta's " META_KEY("protocolVersion") " must be a string");
  const revision *named = find_revision(date->valuestring);
  if (!named) {
    cJSON *data = cJSON_CreateObject();
    gw_json_add(data, "supported", supported_versions());
    gw_json_add(data, "requested", gw_json_string(date->valuestring));
    const char *fix = "use one of data.supported";
    return refuse_with(r, UNSUPPORTED_VERSION,
                       unknown(r, "protocol version", date->valuestring, fix), data);
  }
  *result = named->era;
  return cJSON_IsObject(gw_json_get(meta, META_KEY("clientCapabilities"))) ||
         refuse(r, INVALID_PARAMS, "_meta needs the object " META_KEY("clientCapabilities"));
}

/* `wanted` is NULL for an unknown method. */
static bool read_era(const request *r, const method *wanted, era *result) {
  *result = LEGACY;
  if (wanted && wanted->answer == initialize) return true;
  const cJSON *meta = gw_json_get(r->params, "_meta");
  const cJSON *date = gw_json_get(meta, META_KEY("protocolVersion"));
  if (date) return read_named_era(r, meta, date, result);
  if (wanted && wanted->eras == MODERN)
    return refuse(r, INVALID_PARAMS, "this method needs " META_KEY("protocolVersion") " in _meta");
  return r->connection->negotiated || (wanted && wanted->needs_no_revision) ||
         refuse(r, INVALID_PARAMS,
                "send initialize first, or put " META_KEY("protocolVersion") " in params._meta");
}

static void answer_request(request *r, const char *name) {
  const method *wanted = find_method(name);
  era used;
  if (!read_era(r, wanted, &used)) return;
  /* Discovery is how a client learns of the revisions, so it may name any of them. */
  if (wanted && wanted->eras == MODERN) used = MODERN;
  if (!wanted || !(wanted->eras & used)) {
    refuse(r, METHOD_NOT_FOUND, unknown(r, "method", name, "use tools/list and tools/call"));
    return;
  }
  r->era = used;
  begin_reply(r);
  gw_text_add(r->out, ",\"result\":{");
  if (!wanted->answer)
    gw_text_add(r->out, wanted->fixed);
  else if (!wanted->answer(r))
    return;
  if (used == MODERN && wanted->cacheable)
    gw_text_add(r->out, ",\"ttlMs\":0,\"cacheScope\":\"public\"");
  if (used == MODERN)
    gw_text_add(r->out,
                ",\"resultType\":\"complete\","
                "\"_meta\":{\"" META_KEY("serverInfo") "\":" SERVER_INFO "}");
  gw_text_add(r->out, "}}");
}

/* NULL if `message` is a request or a notification. */
static const char *envelope_fault(const request *r, const cJSON *message) {
  const char *version = gw_arg_string(message, "jsonrpc");
  if (!cJSON_IsObject(message)) return "a message must be a JSON object";
  if (!version || strcmp(version, "2.0") != 0) return "a message needs \"jsonrpc\":\"2.0\"";
  if (!gw_arg_string(message, "method")) return "a request needs the string 'method'";
  if (!r->id && gw_json_get(message, "id")) return "'id' must be a string or an integer";
  return NULL;
}

/* The id that `message` cancels, or NULL. */
static const cJSON *cancelled_id(const cJSON *message) {
  const char *name = gw_arg_string(message, "method");
  if (!name || strcmp(name, "notifications/cancelled") != 0) return NULL;
  return usable_token(gw_json_get(message, "params"), "requestId");
}

/* A response is dropped, since answering one could start an endless exchange of errors. */
static void answer_message(request r, const cJSON *message) {
  r.id = usable_token(message, "id");
  r.params = gw_arg(message, "params");
  r.start = r.out->length;
  const char *name = gw_arg_string(message, "method");
  if (!name && (gw_json_get(message, "result") || gw_json_get(message, "error"))) return;
  const char *fault = envelope_fault(&r, message);
  if (fault)
    refuse(&r, INVALID_REQUEST, fault);
  else if (r.id && r.params && !cJSON_IsObject(r.params))
    refuse(&r, INVALID_PARAMS, "'params' must be an object");
  else if (r.id)
    answer_request(&r, name);
  else if (cancelled_id(message)) /* Too late to stop the call, but its reply will be ignored. */
    gw_service_undeliver(r.connection->store, key_of(cancelled_id(message), r.out->arena));
}

static const char *batch_fault(const request *r, const cJSON *batch) {
  const revision *negotiated = r->connection->negotiated;
  if (!negotiated || !negotiated->has_batches)
    return "only protocol revision 2025-03-26 has batches; send one message on each line";
  if (!batch->child || cJSON_GetArraySize(batch) > GW_MAX_BATCH)
    return gw_format(r->out->arena, "a batch must hold from 1 to %d messages", GW_MAX_BATCH);
  return NULL;
}

static void answer_batch(request r, const cJSON *batch) {
  const char *fault = batch_fault(&r, batch);
  if (fault) {
    refuse(&r, INVALID_REQUEST, fault);
    return;
  }
  r.in_batch = true;
  for (const cJSON *message = batch->child; message; message = message->next) {
    size_t before = r.out->length;
    gw_text_add_char(r.out, before ? ',' : '[');
    answer_message(r, message);
    if (r.out->length == before + 1) r.out->bytes[--r.out->length] = '\0';
  }
  if (r.out->length) gw_text_add_char(r.out, ']');
}

static void refuse_unread(const gw_outline *message, int code, const char *why, gw_text *out) {
  gw_error ignored;
  const cJSON *top = gw_json_parse(out->arena, message->text, message->length, &ignored);
  refuse(&(request){.id = usable_token(top, "id"), .out = out}, code, why);
}

static bool is_blank(const char *line, size_t length) {
  for (size_t i = 0; i < length; i++)
    if (line[i] != ' ' && line[i] != '\t' && line[i] != '\r') return false;
  return true;
}

void gw_protocol_answer(gw_connection *connection, const char *line, size_t length, gw_text *out) {
  if (is_blank(line, length)) return;
  request r = {.connection = connection, .out = out};
  gw_error err;
  const cJSON *message = gw_json_parse(out->arena, line, length, &err);
  if (!message) {
    gw_outline outline = {0};
    gw_outline_add(&outline, line, length);
    refuse_unread(&outline, PARSE_ERROR, err.message, out);
  } else if (cJSON_IsArray(message)) {
    answer_batch(r, message);
  } else {
    answer_message(r, message);
  }
  if (out->length) gw_text_add_char(out, '\n');
}

void gw_protocol_refuse_size(const gw_outline *message, size_t limit, gw_text *out) {
  const char *why =
      gw_format(out->arena,
                "the message is over %zu bytes; send less at once, or raise --max-message", limit);
  refuse_unread(message, INVALID_REQUEST, why, out);
  gw_text_add_char(out, '\n');
}

static bool is_ping(const cJSON *message) {
  const char *name = gw_arg_string(message, "method");
  return name && strcmp(name, "ping") == 0;
}

/* A cancellation waits for its turn too: it may be for a deferred request, or come too late. */
void gw_protocol_interject(gw_connection *connection, const gw_line *line, gw_text *out) {
  gw_error ignored;
  const cJSON *message = line->too_long || line->length > LONGEST_INTERJECTION
                             ? NULL
                             : gw_json_parse(out->arena, line->text, line->length, &ignored);
  if (is_ping(message)) {
    answer_message((request){.connection = connection, .out = out}, message);
    if (out->length) gw_text_add_char(out, '\n');
    return;
  }
  const cJSON *id = cancelled_id(message);
  gw_request_key key = id ? key_of(id, out->arena) : 0;
  if (id && connection->running && connection->running->key == key)
    gw_task_cancel_unless_committed();
  gw_inbox_defer(connection->inbox, line, id ? &key : NULL);
}

/* `progress` must rise, and planners cannot know their total, so it counts the reports. */
void gw_protocol_report_progress(gw_connection *connection, gw_text *out) {
  running_call *call = connection->running;
  if (!call || !call->progress_token || gw_task_cancelled()) return;
  const char *message = gw_meter_read(&call->meter, out->arena);
  if (!message) return;
  gw_text_add_format(out,
                     "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/progress\",\"params\":"
                     "{\"progressToken\":%s,\"progress\":%" PRIu64 ",\"message\":%s}}\n",
                     gw_json_text(out->arena, call->progress_token), ++call->reports,
                     gw_json_text(out->arena, gw_json_string(message)));
}
