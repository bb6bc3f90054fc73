#include "mcp/serve.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "config.h"
#include "graphwalker/clock.h"
#include "graphwalker/json.h"
#include "mcp/lines.h"
#include "mcp/protocol.h"

enum { USUAL_REPLY = 2000, LARGE_REQUEST = 1024 * 1024 };

typedef struct {
  const gw_serve_options *options;
  gw_connection connection;
  gw_lines lines;
  gw_arena arena; /* Of one message and its reply. */
  int64_t next_sweep;
  bool input_ended;
} server;

static volatile sig_atomic_t stopping;
/* A signal that comes just before poll would not interrupt it; a byte in this pipe does. */
static int wake_pipe[2];

static void stop(int signal_number) {
  (void)signal_number;
  if (stopping) return;
  stopping = true;
  int saved = errno;
  if (write(wake_pipe[1], "", 1) < 0) errno = saved;
}

static bool system_failed(gw_error *err, const char *action) {
  return gw_fail(err, GW_INTERNAL, "cannot %s: %s", action, strerror(errno));
}

static bool catch_signals(gw_error *err) {
  if (pipe(wake_pipe)) return system_failed(err, "make a pipe");
  struct sigaction action = {.sa_handler = stop, .sa_flags = SA_RESTART};
  sigaction(SIGTERM, &action, NULL);
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGHUP, &action, NULL);
  /* A closed pipe, and a file at its size limit, are then errors that can be reported. */
  action.sa_handler = SIG_IGN;
  sigaction(SIGPIPE, &action, NULL);
  sigaction(SIGXFSZ, &action, NULL);
  return true;
}

/* False if the time is up, or a signal came. A negative time is no limit. */
static bool wait_for(int descriptor, short events, int64_t ms) {
  struct pollfd watched[] = {{descriptor, events, 0}, {wake_pipe[0], POLLIN, 0}};
  return poll(watched, GW_COUNT(watched), ms < INT32_MAX ? (int)ms : INT32_MAX) > 0 && !stopping;
}

static bool send_all(const server *s, const char *bytes, size_t size, gw_error *err) {
  int64_t timeout = s->options->reply_timeout_ms;
  while (size) {
    ssize_t sent = write(STDOUT_FILENO, bytes, size);
    if (sent >= 0) {
      bytes += sent;
      size -= (size_t)sent;
    } else if (errno == EPIPE || errno == ECONNRESET) {
      stopping = true;
      return true;
    } else if (errno != EAGAIN) {
      return system_failed(err, "write to standard output");
    } else if (!wait_for(STDOUT_FILENO, POLLOUT, timeout ? timeout : -1)) {
      return stopping || gw_fail(err, GW_INTERNAL,
                                 "the client has read nothing for %g s, so the server stops; "
                                 "--reply-timeout sets that time",
                                 (double)timeout / 1000);
    }
  }
  return true;
}

static bool answer(server *s, const gw_line *line, gw_error *err) {
  gw_text reply = {.arena = &s->arena};
  gw_text_reserve(&reply, USUAL_REPLY);
  if (line->too_long)
    gw_protocol_refuse_size(line->too_long, s->lines.limit, &reply);
  else
    gw_protocol_answer(&s->connection, line->text, line->length, &reply);
  bool sent = send_all(s, reply.bytes, reply.length, err);
  /* The block that a reset keeps is the newest, which would pin all the heap below it. */
  if (s->arena.used > LARGE_REQUEST)
    gw_arena_free(&s->arena);
  else
    gw_arena_reset(&s->arena);
  return sent;
}

static bool receive(server *s, gw_error *err) {
  size_t size;
  char *room = gw_lines_room(&s->lines, &size);
  ssize_t got = read(STDIN_FILENO, room, size);
  if (got < 0 && errno != ECONNRESET)
    return errno == EAGAIN || system_failed(err, "read standard input");
  s->input_ended = got <= 0;
  if (s->input_ended) room[0] = '\n'; /* The last line may lack its own. */
  gw_lines_received(&s->lines, s->input_ended ? 1 : (size_t)got);
  for (gw_line line; !stopping && gw_lines_next(&s->lines, &line);)
    if (!answer(s, &line, err)) return false;
  return true;
}

/* Returns the time to the next sweep. One that fails is tried again then. */
static int64_t sweep_if_due(server *s) {
  int64_t now = gw_steady_ms();
  if (now < s->next_sweep) return s->next_sweep - now;
  gw_error err;
  if (!gw_store_sweep(s->connection.store, &err))
    fprintf(stderr, PACKAGE_NAME ": %s\n", err.message);
  int interval = gw_store_sweep_ms(s->connection.store);
  s->next_sweep = gw_steady_ms() + interval;
  return interval;
}

bool gw_serve(gw_store *store, const gw_serve_options *options, gw_error *err) {
  int output_flags = fcntl(STDOUT_FILENO, F_GETFL);
  if (output_flags < 0 || fcntl(STDIN_FILENO, F_GETFL) < 0)
    return system_failed(err, "use standard input and output");
  if (!catch_signals(err)) return false;
  /* So that a client that stops reading cannot hold the server. A terminal is the shell's too. */
  if (!isatty(STDOUT_FILENO)) fcntl(STDOUT_FILENO, F_SETFL, output_flags | O_NONBLOCK);

  server s = {.options = options,
              .connection = {.store = store},
              .lines = {.limit = options->max_message},
              .next_sweep = gw_steady_ms() + gw_store_sweep_ms(store)};
  gw_arena *before = gw_json_use(&s.arena);
  bool ok = true;
  while (ok && !stopping && !s.input_ended)
    if (wait_for(STDIN_FILENO, POLLIN, sweep_if_due(&s))) ok = receive(&s, err);

  fcntl(STDOUT_FILENO, F_SETFL, output_flags);
  gw_json_use(before);
  gw_arena_free(&s.arena);
  gw_lines_free(&s.lines);
  return ok;
}
