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
#include "graphwalker/task.h"
#include "mcp/delivery.h"
#include "mcp/protocol.h"
#include "service/steps.h"

enum { USUAL_REPLY = 2000, LARGE_REQUEST = 1024 * 1024 };

typedef struct {
  const gw_serve_options *options;
  gw_connection connection;
  gw_inbox inbox;
  gw_suite_cache suites;
  gw_arena arena; /* Of one message and its reply. */
  gw_error *err;
  int64_t next_sweep;
  bool input_ended, failed;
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

static bool receive(server *s) {
  size_t size;
  char *room = gw_lines_room(&s->inbox.lines, &size);
  ssize_t got = read(STDIN_FILENO, room, size);
  if (got < 0 && errno != ECONNRESET)
    return errno == EAGAIN || system_failed(s->err, "read standard input");
  s->input_ended = got <= 0;
  if (s->input_ended) room[0] = '\n'; /* The last line may lack its own. */
  gw_lines_received(&s->inbox.lines, s->input_ended ? 1 : (size_t)got);
  return true;
}

static bool interject_all(server *s, gw_text *out) {
  for (gw_line line; gw_inbox_look_ahead(&s->inbox, &line); gw_text_clear(out)) {
    gw_protocol_interject(&s->connection, &line, out);
    if (!send_all(s, out->bytes, out->length, s->err)) return false;
    if (!gw_inbox_has_room(&s->inbox)) break;
  }
  gw_text_clear(out);
  return true;
}

static bool read_ahead(server *s, gw_text *out) {
  if (gw_inbox_has_room(&s->inbox) && !interject_all(s, out)) return false;
  if (s->input_ended || !gw_inbox_has_room(&s->inbox) || !wait_for(STDIN_FILENO, POLLIN, 0))
    return true;
  return receive(s) && interject_all(s, out);
}

/* A client that is not reading gets no progress, so that it cannot hold up the work. */
static bool report_progress(server *s, gw_text *out) {
  gw_protocol_report_progress(&s->connection, out);
  return !out->length || !wait_for(STDOUT_FILENO, POLLOUT, 0) ||
         send_all(s, out->bytes, out->length, s->err);
}

/* The observer. It interrupts work that has the server's arena, so it has one of its own. */
static void look(void *context) {
  server *s = context;
  gw_arena arena = {0};
  gw_arena *before = gw_json_use(&arena);
  gw_text out = {.arena = &arena};
  s->failed = s->failed || !read_ahead(s, &out) || !report_progress(s, &out);
  if (s->failed || stopping) gw_task_cancel_unless_committed();
  gw_json_use(before);
  gw_arena_free(&arena);
}

static void answer(server *s, const gw_line *line) {
  gw_text reply = {.arena = &s->arena};
  gw_text_reserve(&reply, USUAL_REPLY);
  if (line->too_long) {
    gw_protocol_refuse_size(line->too_long, s->inbox.lines.limit, &reply);
  } else {
    gw_observer observer = {.look = look, .context = s};
    gw_task_observe(&observer);
    gw_protocol_answer(&s->connection, line->text, line->length, &reply);
    gw_task_unobserve(&observer);
  }
  s->failed = s->failed || !send_all(s, reply.bytes, reply.length, s->err);
  /* The block that a reset keeps is the newest, which would pin all the heap below it. */
  if (s->arena.used > LARGE_REQUEST)
    gw_arena_free(&s->arena);
  else
    gw_arena_reset(&s->arena);
}

/* One that fails is tried again after the same time. */
static void sweep(server *s) {
  gw_error err;
  gw_observer observer = {.look = look, .context = s};
  gw_task_observe(&observer);
  if (!gw_store_sweep(s->connection.store, &err) && !gw_task_cancelled())
    fprintf(stderr, PACKAGE_NAME ": %s\n", err.message);
  gw_task_unobserve(&observer);
  gw_task_begin();
  s->next_sweep = gw_steady_ms() + gw_store_sweep_ms(s->connection.store);
}

static void serve(server *s) {
  while (!s->failed && !stopping) {
    gw_line line;
    if (gw_inbox_next(&s->inbox, &line)) {
      answer(s, &line);
      continue;
    }
    if (s->input_ended) break;
    int64_t until_sweep = s->next_sweep - gw_steady_ms();
    if (until_sweep <= 0)
      sweep(s);
    else if (wait_for(STDIN_FILENO, POLLIN, until_sweep))
      s->failed = !receive(s);
  }
  gw_task_begin(); /* What cancelled the last call must not cancel the closing. */
}

/* Without it, the next server only asks which step the client has. */
static void hand_over(const server *s) {
  gw_error err;
  if (!s->failed && !stopping &&
      !gw_service_hand_over(s->connection.store, gw_output_was_read, &err))
    fprintf(stderr, PACKAGE_NAME ": %s\n", err.message);
}

bool gw_serve(gw_store *store, const gw_serve_options *options, gw_error *err) {
  int output_flags = fcntl(STDOUT_FILENO, F_GETFL);
  if (output_flags < 0 || fcntl(STDIN_FILENO, F_GETFL) < 0)
    return system_failed(err, "use standard input and output");
  if (!catch_signals(err)) return false;
  /* So that a client that stops reading cannot hold the server. A terminal is the shell's too. */
  if (!isatty(STDOUT_FILENO)) fcntl(STDOUT_FILENO, F_SETFL, output_flags | O_NONBLOCK);

  server s = {
      .options = options,
      .connection = {.store = store, .inbox = &s.inbox, .suites = &s.suites, .root = options->root},
      .inbox.lines.limit = options->max_message,
      .err = err,
      .next_sweep = gw_steady_ms() + gw_store_sweep_ms(store)};
  gw_arena *before = gw_json_use(&s.arena);
  serve(&s);
  hand_over(&s);

  fcntl(STDOUT_FILENO, F_SETFL, output_flags);
  gw_json_use(before);
  gw_arena_free(&s.arena);
  gw_inbox_free(&s.inbox);
  gw_arena_free(&s.suites.arena);
  return !s.failed;
}
