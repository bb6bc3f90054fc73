/* Requests to the REST service, one a line: `METHOD PATH`, then perhaps a space and the body. A
 * line `Host A B` checks a Host and an Origin. The service answers them twice, without and with a
 * database, and must say the same. Parsing HTTP itself is libevent's work. */
#include <string.h>

#include "fuzz/fuzz.h"
#include "rest/calls.h"
#include "rest/origin.h"

typedef struct {
  gw_store *store;
  gw_rest rest;
} server;

/* Each request has an arena of its own, as in the server, so that nothing may outlive its call. */
static const char *answer(gw_arena *arena, server *s, const gw_http_request *request) {
  static const gw_vocabulary vocabulary = {"start", "list", "check"};
  gw_arena scratch = {0};
  gw_service service = {s->store, &scratch, &vocabulary, NULL, &(gw_strings){0}, NULL};
  gw_http_reply reply = {.status = GW_HTTP_OK, .body = {.arena = &scratch}};
  gw_json_use(&scratch);
  if (request)
    gw_rest_answer(&service, &s->rest, request, &reply);
  else
    gw_rest_close(&service, &s->rest);
  gw_json_use(arena);
  const char *body = gw_copy_text(arena, gw_text_string(&reply.body));
  gw_arena_free(&scratch);
  return body;
}

/* Ends the word at `*text`, and moves past it. */
static char *take_word(char **text, const char *ends) {
  char *word = *text;
  *text += strcspn(word, ends);
  if (**text) *(*text)++ = '\0';
  return word;
}

static bool send_line(gw_arena *arena, server servers[2], char *line, bool *depends_on_time) {
  const char *method = take_word(&line, " "), *path = take_word(&line, " ");
  if (strcmp(method, "Host") == 0)
    return !gw_origin_refusal(&(gw_origin_policy){0}, (gw_origin_headers){path, line, NULL});
  gw_http_request request = {method, path, "", line, strlen(line)};
  const char *plain = answer(arena, &servers[0], &request);
  const char *stored = answer(arena, &servers[1], &request);
  gw_error err;
  const cJSON *json = gw_json_parse(arena, plain, strlen(plain), &err);
  PROMISE(json || strstr(err.message, "nest"), "%s: %s", err.message, plain);
  *depends_on_time |= strstr(line, "time") != NULL;
  static const char ok[] = "{\"result\":\"ok\"";
  bool succeeded = strncmp(plain, ok, strlen(ok)) == 0;
  /* The wording of an error may differ. */
  PROMISE(*depends_on_time ||
              (succeeded ? strcmp(plain, stored) == 0 : strncmp(stored, ok, strlen(ok)) != 0),
          "%s %s:\n%s\n%s", method, path, plain, stored);
  return succeeded || strstr(path, "/fail/");
}

static bool run(gw_arena *arena, const char *text, size_t size) {
  gw_store_options options = gw_store_defaults();
  gw_error err;
  gw_rest rest = {.request = {.has_seed = true, .seed = 1}, .style = {true, true, true}};
  server servers[2] = {{NULL, rest}, {gw_store_open(&options, &err), rest}};
  PROMISE(servers[1].store, "%s", err.message);
  bool accepted = true, depends_on_time = false;
  for (char *lines = gw_copy_span(arena, text, size); *lines;)
    accepted &= send_line(arena, servers, take_word(&lines, "\n"), &depends_on_time);
  for (size_t i = 0; i < GW_COUNT(servers); i++) answer(arena, &servers[i], NULL);
  gw_store_close(servers[1].store);
  return accepted;
}

const fuzz_target fuzz_http = {"http", run, false};
