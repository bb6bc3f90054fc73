#include "rest/calls.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "graphwalker/inference.h"
#include "graphwalker/model_json.h"
#include "rest/statistics.h"
#include "rest/values.h"

#define ROOT "/graphwalker/"
#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

typedef struct {
  const gw_service *service;
  gw_rest *rest;
  const gw_http_request *request;
  const char *argument; /* What the path has after the call's name, decoded. */
  bool is_garbled;      /* Then some of that was not text, and has been replaced. */
  gw_text *out;         /* An open object, with `result` in it. */
} call;

/* Loading */

static gw_arena *new_arena(void) {
  gw_arena *arena = calloc(1, sizeof *arena);
  if (!arena) gw_out_of_memory();
  return arena;
}

static void free_arena(gw_arena *arena) {
  if (arena) gw_arena_free(arena);
  free(arena);
}

void gw_rest_close(const gw_service *service, gw_rest *rest) {
  gw_online_close(service, rest->online);
  if (rest->printer) gw_step_printer_free(rest->printer);
  free_arena(rest->arena);
}

/* Takes over `arena`. A NULL document has failed with `err`. */
static bool replace_walk(const gw_service *service, gw_rest *rest, gw_arena *arena,
                         const gw_document *document, const char *start, gw_error *err) {
  gw_walk_request request = rest->request;
  request.source.document = document;
  request.start = start;
  gw_online *online = document ? gw_online_new(service, arena, &request, err) : NULL;
  if (!online) {
    free_arena(arena);
    return false;
  }
  gw_rest_close(service, rest);
  rest->arena = arena;
  rest->online = online;
  rest->printer = gw_step_printer_new(arena, gw_online_graph(online), rest->style);
  return true;
}

bool gw_rest_load(const gw_service *service, gw_rest *rest, const gw_document *document,
                  const char *start, gw_error *err) {
  return replace_walk(service, rest, new_arena(), document, start, err);
}

/* The calls */

static bool load(const call *c, gw_error *err) {
  gw_arena *arena = new_arena();
  gw_document *document =
      gw_document_from_json_text(arena, c->request->body, c->request->body_size, err);
  if (document) gw_infer_dialects(document, GW_JAVASCRIPT);
  return replace_walk(c->service, c->rest, arena, document, NULL, err);
}

static bool has_next(const call *c, gw_error *err) {
  bool has;
  if (!gw_online_has_next(c->service, c->rest->online, &has, err)) return false;
  gw_text_add(c->out, has ? ",\"hasNext\":\"true\"" : ",\"hasNext\":\"false\"");
  return true;
}

static bool get_next(const call *c, gw_error *err) {
  const gw_walk *walk = gw_online_next(c->service, c->rest->online, err);
  if (!walk) return false;
  gw_text_add_char(c->out, ',');
  gw_print_step_members(c->rest->printer, walk, c->out);
  return true;
}

static void add_members(const call *c, const cJSON *object) {
  const char *text = gw_json_text(c->service->arena, object);
  gw_text_add_char(c->out, ',');
  gw_text_add_bytes(c->out, text + 1, strlen(text) - 2);
}

static bool get_data(const call *c, gw_error *err) {
  gw_online_view view;
  if (!gw_online_look(c->service, c->rest->online, &view, err)) return false;
  gw_arena *arena = c->service->arena;
  gw_variables variables = gw_data_variables(view.data, gw_walk_position(view.walk).model, arena);
  cJSON *data = cJSON_CreateObject();
  for (const gw_variable *it = variables.items; variables.count--; it++)
    if (!it->global) gw_json_add(data, it->name, gw_json_string(gw_java_text(arena, it)));
  gw_text_add(c->out, ",\"data\":");
  gw_json_print(c->out, data);
  return true;
}

static bool set_data(const call *c, gw_error *err) {
  if (c->is_garbled)
    return gw_fail(err, GW_INVALID_INPUT,
                   "the script is not UTF-8 text once its %%XX are decoded; write a %% as %%25");
  return gw_online_set_data(c->service, c->rest->online, c->argument, err);
}

static bool restart(const call *c, gw_error *err) {
  return gw_online_restart(c->service, c->rest->online, err);
}

static void write_nok(gw_text *out, const char *message) {
  gw_text_clear(out);
  gw_text_add(out, "{\"result\":\"nok\",\"error\":");
  gw_json_print(out, gw_json_string(message));
}

/* Java's reply is `nok` with the reason, so clients do not read it: trouble is also a warning. */
static bool fail(const call *c, gw_error *err) {
  if (!gw_online_fail(c->service, c->rest->online, c->argument, err)) {
    gw_error_place(err, err->code, "the failure could not be recorded");
    gw_service_warn(c->service, "%s", err->message);
    return false;
  }
  write_nok(c->out, c->argument);
  return true;
}

static bool get_statistics(const call *c, gw_error *err) {
  gw_online_view view;
  if (!gw_online_look(c->service, c->rest->online, &view, err)) return false;
  cJSON *statistics = cJSON_CreateObject();
  gw_add_java_statistics(&view, statistics);
  add_members(c, statistics);
  return true;
}

static const struct route {
  const char *method, *name;
  const char *argument; /* What the path must have after the name, or NULL. */
  bool (*run)(const call *c, gw_error *err);
} routes[] = {{"GET", "hasNext", NULL, has_next},
              {"GET", "getNext", NULL, get_next},
              {"GET", "getData", NULL, get_data},
              {"PUT", "setData", "SCRIPT", set_data},
              {"PUT", "fail", "REASON", fail},
              {"PUT", "restart", NULL, restart},
              {"GET", "getStatistics", NULL, get_statistics},
              {"POST", "load", NULL, load}};

/* Dispatch */

/* A % that begins no escape stays, and so does a +. */
static void decode_argument(call *c, const char *encoded, size_t length) {
  gw_text bytes = {.arena = c->service->arena}, text = {.arena = c->service->arena};
  for (const char *at = encoded; at < encoded + length; at++) {
    char byte = *at;
    if (byte == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
      byte = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
      at += 2;
    }
    gw_text_add_char(&bytes, byte);
  }
  for (size_t at = 0; at < bytes.length;) {
    size_t size = bytes.bytes[at] ? gw_utf8_size(bytes.bytes + at, bytes.length - at) : 0;
    if (size)
      gw_text_add_bytes(&text, bytes.bytes + at, size);
    else
      gw_text_add(&text, REPLACEMENT_CHARACTER);
    c->is_garbled |= !size;
    at += size ? size : 1;
  }
  c->argument = gw_text_string(&text);
}

static const struct route *find_route(call *c) {
  const char *path = c->request->path;
  if (strncmp(path, ROOT, strlen(ROOT)) != 0) return NULL;
  const char *name = path + strlen(ROOT);
  size_t name_length = strcspn(name, "/");
  const char *argument = name + name_length + (name[name_length] == '/');
  size_t length = strcspn(argument, "/");
  if (argument[length] && argument[length + 1]) return NULL;
  for (const struct route *route = routes; route < routes + GW_COUNT(routes); route++) {
    if (strncmp(route->name, name, name_length) != 0 || route->name[name_length]) continue;
    decode_argument(c, argument, length);
    return !route->argument == !length ? route : NULL;
  }
  return NULL;
}

static const char *list_routes(gw_arena *arena) {
  gw_text text = {.arena = arena};
  gw_text_add(&text, "there is no such call; under " ROOT " there are");
  for (const struct route *route = routes; route < routes + GW_COUNT(routes); route++)
    gw_text_add_format(&text, " %s %s%s%s,", route->method, route->name, route->argument ? "/" : "",
                       route->argument ? route->argument : "");
  gw_text_add(&text, " and a / in an argument is written %2F");
  return text.bytes;
}

void gw_rest_answer(const gw_service *service, gw_rest *rest, const gw_http_request *request,
                    gw_http_reply *reply) {
  call c = {.service = service, .rest = rest, .request = request, .out = &reply->body};
  const struct route *route = find_route(&c);
  gw_error err;
  gw_text_add(c.out, "{\"result\":\"ok\"");
  if (!route) {
    reply->status = GW_HTTP_NOT_FOUND;
    write_nok(c.out, list_routes(service->arena));
  } else if (strcmp(request->method, route->method) != 0) {
    reply->status = GW_HTTP_BAD_METHOD;
    GW_PUSH(service->arena, &reply->headers, (gw_http_header){"Allow", route->method});
    write_nok(c.out, gw_format(service->arena, "call %s with %s", route->name, route->method));
  } else if (!rest->online && route->run != load) {
    write_nok(c.out, "no model is loaded; POST one to " ROOT "load, or start with --model");
  } else if (!route->run(&c, &err)) {
    write_nok(c.out, err.message);
  }
  gw_text_add_char(c.out, '}');
}
