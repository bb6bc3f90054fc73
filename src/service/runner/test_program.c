#include "service/runner/test_program.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "graphwalker/clock.h"

enum {
  READ_SIZE = 64 << 10,
  LONGEST_QUOTE = 200,
  /* What it started may hold its pipe open after it has died, so its death is looked for. */
  LOOK_EVERY_MS = 100,
  DYING_MS = 1000, /* From closing its pipe to having an exit status. */
};

static int input_of(const gw_test_program *p) { return p->command ? p->process.to : STDOUT_FILENO; }
static int output_of(const gw_test_program *p) {
  return p->command ? p->process.from : STDIN_FILENO;
}

static void write_some(gw_test_program *p) {
  while (p->sent < p->request.length) {
    ssize_t size = write(input_of(p), p->request.bytes + p->sent, p->request.length - p->sent);
    if (size >= 0) p->sent += (size_t)size;
    if (size >= 0 || errno == EINTR) continue;
    p->has_closed |= errno != EAGAIN;
    return;
  }
}

static void read_some(gw_test_program *p) {
  if (p->taken == p->received.length) p->received.length = p->taken = p->searched = 0;
  ssize_t size = read(output_of(p), gw_text_reserve(&p->received, READ_SIZE), READ_SIZE);
  if (size > 0) p->received.length += (size_t)size;
  p->has_closed |= size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR);
  p->is_readable = false;
}

bool gw_test_program_send(gw_test_program *p, const cJSON *request, gw_error *err) {
  if (p->command && !p->process.id && !gw_process_start(&p->process, p->command, err)) return false;
  p->request.arena = p->received.arena = &p->arena;
  gw_text_clear(&p->request);
  gw_json_print(&p->request, request);
  gw_text_add_char(&p->request, '\n');
  p->sent = 0;
  p->awaits_reply = true;
  p->deadline = p->timeout_ms ? gw_steady_ms() + p->timeout_ms : INT64_MAX;
  write_some(p);
  return true;
}

void gw_test_programs_wait(gw_test_program *const *programs, uint32_t count) {
  struct pollfd watched[2 * GW_MAX_JOBS], *next = watched;
  for (uint32_t i = 0; i < count; i++) {
    const gw_test_program *p = programs[i];
    if (p->awaits_reply && (p->has_closed || p->searched < p->received.length)) return;
    bool has_more = p->awaits_reply && p->sent < p->request.length;
    *next++ = (struct pollfd){.fd = p->awaits_reply ? output_of(p) : -1, .events = POLLIN};
    *next++ = (struct pollfd){.fd = has_more ? input_of(p) : -1, .events = POLLOUT};
  }
  int ready = poll(watched, (nfds_t)(next - watched), LOOK_EVERY_MS);
  for (size_t i = 0; ready > 0 && i < count; i++) {
    programs[i]->is_readable = watched[2 * i].revents;
    if (watched[2 * i + 1].revents) write_some(programs[i]);
  }
}

/* Reading a reply. */

static const char *quote(gw_arena *arena, const char *bytes, size_t size) {
  gw_text text = {.arena = arena};
  for (size_t i = 0; i < size && i < LONGEST_QUOTE;) {
    size_t length = bytes[i] ? gw_utf8_size(bytes + i, size - i) : 0;
    gw_text_add_bytes(&text, length ? bytes + i : "?", length ? length : 1);
    i += length ? length : 1;
  }
  return gw_trim(arena, gw_text_string(&text));
}

static bool is_strings(const cJSON *json) {
  for (const cJSON *item = json->child; item; item = item->next)
    if (!cJSON_IsString(item)) return false;
  return cJSON_IsArray(json);
}

/* A key that is not known may be a misspelt `failure`, so it is no pass. */
static bool read_member(const cJSON *member, gw_test_reply *reply) {
  const char *key = member->string;
  if (strcmp(key, "observed") == 0) return (reply->observed = member);
  bool is_null = cJSON_IsNull(member);
  if (strcmp(key, "failure") == 0)
    return is_null || (reply->failure = cJSON_GetStringValue(member));
  if (strcmp(key, "signature") == 0)
    return is_null || (reply->signature = cJSON_GetStringValue(member));
  if (strcmp(key, "values") == 0) return is_null || cJSON_IsObject(reply->values = member);
  if (strcmp(key, "missing") == 0) return is_null || is_strings(reply->missing = member);
  if (strcmp(key, "can_reset") != 0) return false;
  reply->cannot_reset = cJSON_IsFalse(member);
  return is_null || cJSON_IsBool(member);
}

const char *gw_test_reply_read(gw_arena *arena, const char *line, size_t length,
                               gw_test_reply *reply) {
  gw_error err;
  const cJSON *json = gw_json_parse(arena, line, length, &err);
  const char *fault = !json ? err.message : cJSON_IsObject(json) ? NULL : "it is not an object";
  for (const cJSON *member = fault ? NULL : json->child; member && !fault; member = member->next)
    if (!read_member(member, reply))
      fault = gw_format(arena, "its '%.60s' is unknown or of the wrong type", member->string);
  return fault ? gw_format(arena,
                           "the test program's reply is not understood, as %s: %s\nReply {} or "
                           "{\"failure\": \"TEXT\"}, and print all else elsewhere",
                           fault, quote(arena, line, length))
               : NULL;
}

/* The next that is not blank, or NULL. */
static const char *take_line(gw_test_program *p, size_t *length) {
  while (p->searched < p->received.length) {
    char *start = p->received.bytes + p->taken;
    char *end = memchr(p->received.bytes + p->searched, '\n', p->received.length - p->searched);
    p->searched = end ? (size_t)(end + 1 - p->received.bytes) : p->received.length;
    if (!end) break;
    p->taken = p->searched;
    *length = (size_t)(end - start);
    *end = '\0';
    if (strspn(start, " \t\r") < *length) return start;
  }
  return NULL;
}

static void forget(gw_test_program *p) {
  gw_arena_free(&p->arena);
  *p = (gw_test_program){.command = p->command, .timeout_ms = p->timeout_ms};
}

static bool break_off(gw_test_program *p, const char *signature, const char *failure,
                      gw_arena *arena, gw_test_reply *reply) {
  const char *end = gw_process_stop(&p->process, failure ? 0 : gw_steady_ms() + DYING_MS, arena);
  if (!failure)
    failure = gw_format(arena, "the test program %s before it replied%s",
                        end ? end : "closed its end of the pipe",
                        p->command ? "" : "; to have a command started, name it after --");
  *reply = (gw_test_reply){.failure = failure, .signature = signature, .is_broken = true};
  forget(p);
  return true;
}

static const char surplus[] =
    "the test program sent more replies than it had requests, so none can be trusted; "
    "send one line for each";

bool gw_test_program_receive(gw_test_program *p, gw_arena *arena, gw_test_reply *reply) {
  if (!p->awaits_reply) return false;
  /* Asked before reading, so that its last words are not lost. */
  bool is_idle = !p->is_readable && p->searched == p->received.length;
  bool has_died = is_idle && p->command && gw_process_has_ended(&p->process);
  if (p->is_readable || has_died) read_some(p);
  size_t length;
  const char *line = take_line(p, &length);
  if (line) {
    *reply = (gw_test_reply){0};
    const char *fault = gw_test_reply_read(arena, line, length, reply);
    if (!fault && p->command && take_line(p, &length)) fault = surplus;
    p->awaits_reply = false;
    return !fault || break_off(p, "bad reply", fault, arena, reply);
  }
  if (p->has_closed || has_died) return break_off(p, "crash", NULL, arena, reply);
  if (p->received.length - p->taken > GW_LONGEST_REPLY)
    return break_off(p, "bad reply", "the test program's reply is over 16 MiB; shorten it", arena,
                     reply);
  /* While a long plan was made for another job, this one's reply may have come unseen. */
  if (!is_idle || gw_steady_ms() < p->deadline) return false;
  struct pollfd late = {.fd = output_of(p), .events = POLLIN};
  if (poll(&late, 1, 0) > 0) return false;
  return break_off(
      p, "timeout",
      gw_format(arena,
                "the test program did not reply within %g s; if the step is only slow, "
                "raise --step-timeout",
                (double)p->timeout_ms / 1000),
      arena, reply);
}

const char *gw_test_program_stop(gw_test_program *p, int64_t grace_ms, gw_arena *arena) {
  if (!p->process.id) {
    forget(p);
    return NULL;
  }
  gw_process_end_input(&p->process);
  int64_t deadline = gw_steady_ms() + grace_ms;
  size_t length;
  bool has_surplus = false;
  for (bool is_last = false; !is_last && !has_surplus && !p->has_closed;) {
    is_last = gw_process_has_ended(&p->process) || gw_steady_ms() >= deadline;
    poll(&(struct pollfd){.fd = p->process.from, .events = POLLIN}, 1, is_last ? 0 : LOOK_EVERY_MS);
    read_some(p);
    has_surplus = (take_line(p, &length) && !p->awaits_reply) ||
                  p->received.length - p->taken > GW_LONGEST_REPLY;
  }
  const char *end = gw_process_stop(&p->process, has_surplus ? 0 : deadline, arena);
  forget(p);
  if (has_surplus) return surplus;
  if (!end) return "the test program did not exit at the end of its input, and was killed";
  return strcmp(end, "exited with status 0") == 0
             ? NULL
             : gw_format(arena, "the test program %s while it cleaned up", end);
}
