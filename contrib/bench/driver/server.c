#include "server.h"

#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { OUR_SECONDS = 60, READ_SIZE = 65536 };

static void on_alarm(int number) { (void)number; }

static double cpu_seconds(const server *s) {
  struct timespec time;
  if (clock_gettime(s->cpu_clock, &time) != 0) return NAN;
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void end_process(server *s, bool by_force) {
  if (!s->pid) return;
  if (by_force) {
    s->last_peak = server_peak_bytes(s);
    kill(s->pid, SIGKILL);
  }
  close(s->requests);
  waitpid(s->pid, NULL, 0);
  close(s->replies); /* Any sooner, and it cannot tell that its last reply has arrived. */
  s->pid = 0;
}

static bool send_line(server *s) {
  for (size_t sent = 0; sent < s->request.length;) {
    ssize_t size = write(s->requests, s->request.bytes + sent, s->request.length - sent);
    if (size < 0) return false;
    sent += (size_t)size;
  }
  return true;
}

static bool receive_line(server *s) {
  do {
    ssize_t size = read(s->replies, gw_text_reserve(&s->reply, READ_SIZE), READ_SIZE);
    if (size <= 0) return false;
    s->reply.length += (size_t)size;
    s->reply.bytes[s->reply.length] = '\0';
  } while (s->reply.bytes[s->reply.length - 1] != '\n');
  return true;
}

static bool succeeded(const server *s) {
  return server_replied(s, "\"result\":") && !server_replied(s, "\"isError\":true") &&
         !server_replied(s, "\"valid\":false");
}

static cost exchange(server *s, const char *what) {
  gw_text_clear(&s->reply);
  unsigned seconds = s->ours ? OUR_SECONDS : PEER_SECONDS;
  alarm(seconds);
  double cpu = cpu_seconds(s), wall = now();
  bool answered = send_line(s) && receive_line(s);
  wall = now() - wall;
  cpu = cpu_seconds(s) - cpu;
  alarm(0);
  cost taken = cost_measured(wall, cpu);
  if (answered && succeeded(s)) return taken;
  s->broken = true;
  if (!answered) end_process(s, true);
  taken.stopped = !s->ours && !answered && wall >= seconds;
  if (taken.stopped) return taken;
  fprintf(stderr, "bench: %s, %s: %.300s\n", s->program, what,
          answered ? s->reply.bytes : "no reply");
  return cost_of_failure(s->ours);
}

static bool spawn(server *s, const char *const *command) {
  int requests[2], replies[2];
  if (pipe(requests) != 0 || pipe(replies) != 0) return false;
  for (int i = 0; i < 2; i++) {
    fcntl(requests[i], F_SETFD, FD_CLOEXEC);
    fcntl(replies[i], F_SETFD, FD_CLOEXEC);
  }
  posix_spawn_file_actions_t plumbing;
  posix_spawn_file_actions_init(&plumbing);
  posix_spawn_file_actions_adddup2(&plumbing, requests[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&plumbing, replies[1], STDOUT_FILENO);
  int error = posix_spawn(&s->pid, command[0], &plumbing, NULL, (char *const *)command, environ);
  posix_spawn_file_actions_destroy(&plumbing);
  close(requests[0]);
  close(replies[1]);
  s->requests = requests[1];
  s->replies = replies[0];
  return error == 0 && clock_getcpuclockid(s->pid, &s->cpu_clock) == 0;
}

static server *launch(const char *const *command) {
  gw_arena arena = {0};
  server *s = GW_NEW(&arena, server, 1);
  *s = (server){.arena = arena,
                .program = command[0],
                .broken = !command[0],
                .ours = command[0] == bench.server,
                .start_up = NAN,
                .last_peak = NAN};
  s->request.arena = s->reply.arena = &s->arena;
  if (s->broken) return s;
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL); /* Ends a wait. */
  signal(SIGPIPE, SIG_IGN);
  gw_text_add(&s->request,
              "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"initialize\",\"params\":{"
              "\"protocolVersion\":\"2025-11-25\",\"capabilities\":{},"
              "\"clientInfo\":{\"name\":\"bench\",\"version\":\"1\"}}}\n");
  double began = now();
  if (!spawn(s, command)) {
    fprintf(stderr, "bench: cannot start %s\n", s->program);
    exit(2);
  }
  exchange(s, "initialize");
  if (s->broken) return s;
  s->start_up = cost_measured(now() - began, cpu_seconds(s)).wall;
  gw_text_clear(&s->request);
  gw_text_add(&s->request, "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}\n");
  s->broken = !send_line(s);
  return s;
}

server *server_start(server_kind kind, const char *database) {
  gw_arena arena = {0};
  const char *const commands[][4] = {
      [IN_MEMORY] = {bench.server},
      [ON_DISK] = {bench.server, "--db", database ? database : scratch_path(&arena, "server.db")},
      [REFERENCE] = {bench.reference},
      [FLOOR] = {bench.floor, "echo", database},
  };
  server *s = launch(commands[kind]);
  gw_arena_free(&arena);
  return s;
}

server *server_start_unlimited(void) {
  return launch((const char *[]){bench.server, "--max-vertices=200000", "--max-edges=400000",
                                 "--max-message=640", NULL});
}

void server_stop(server *s) {
  end_process(s, false);
  gw_arena_free(&s->arena);
}

bool server_replied(const server *s, const char *text) {
  return strstr(gw_text_string(&s->reply), text);
}

static void remember(const server *s, const char *key, char id[ID_SIZE]) {
  const char *found = strstr(gw_text_string(&s->reply), key);
  if (!found) return;
  found += strlen(key);
  snprintf(id, ID_SIZE, "%.*s", (int)strcspn(found, "\""), found);
}

static void add_call(server *s, const char *tool, const char *members) {
  static uint64_t id;
  gw_text_add_format(&s->request,
                     "{\"jsonrpc\":\"2.0\",\"id\":%" PRIu64
                     ",\"method\":\"tools/call\",\"params\":{\"name\":\"%s\",\"arguments\":{",
                     ++id, tool);
  gw_text_add(&s->request, members);
  gw_text_add(&s->request, "}}}\n");
}

cost server_call(server *s, const char *tool, const char *format, ...) {
  if (s->broken) return cost_of_failure(s->ours);
  gw_arena scratch = {0};
  va_list members;
  va_start(members, format);
  gw_text_clear(&s->request);
  add_call(s, tool, gw_vformat(&scratch, format, members));
  va_end(members);
  gw_arena_free(&scratch);
  cost taken = exchange(s, tool);
  if (strcmp(tool, "create_model") == 0 || strcmp(tool, "import_model") == 0)
    remember(s, "\"draft_id\":\"", s->draft);
  if (strcmp(tool, "start_execution") == 0 || strcmp(tool, "shrink_failure") == 0)
    remember(s, "\"execution_id\":\"", s->execution);
  return taken;
}

cost server_step(server *s) {
  static const char key[] = "\"expected\":";
  const char *expected = s->observes ? strstr(gw_text_string(&s->reply), key) : NULL;
  if (expected)
    return server_call(s, "next_step", "\"execution_id\":\"%s\",\"observed\":%ld", s->execution,
                       strtol(expected + strlen(key), NULL, 10));
  return server_call(s, "next_step", "\"execution_id\":\"%s\"", s->execution);
}

void server_hurry(server *s, uint32_t steps) {
  enum { BATCH = 50 }; /* Its requests fit in the pipe, and so do its replies. */
  const char *members = gw_format(&s->arena, "\"execution_id\":\"%s\"", s->execution);
  for (uint32_t taken = 0; taken < steps && !s->broken; taken += BATCH) {
    gw_text_clear(&s->request);
    gw_text_clear(&s->reply);
    for (int i = 0; i < BATCH; i++) add_call(s, "next_step", members);
    alarm(OUR_SECONDS);
    s->broken = !send_line(s);
    while (!s->broken && count_of("\n", gw_text_string(&s->reply)) < BATCH)
      s->broken = !receive_line(s);
    alarm(0);
    s->broken |= count_of("\"completed\":false", gw_text_string(&s->reply)) != BATCH;
  }
  if (!s->broken) return;
  fprintf(stderr, "bench: %s, next_step: %.300s\n", s->program, gw_text_string(&s->reply));
  end_process(s, true);
  s->last_peak = INFINITY;
}

cost server_start_execution(server *s, const char *model_json) {
  return server_call(s, "start_execution", "\"seed\":%" PRIu64 ",\"model\":%s", bench.seed,
                     model_json);
}

double server_peak_bytes(const server *s) {
  if (!s->pid) return s->last_peak;
  gw_arena scratch = {0};
  const char *line =
      strstr(read_text(&scratch, gw_format(&scratch, "/proc/%d/status", (int)s->pid)), "VmHWM:");
  double bytes = line ? 1024 * strtod(line + strlen("VmHWM:"), NULL) : NAN;
  gw_arena_free(&scratch);
  return bytes;
}

void server_forget_peak(const server *s) {
  gw_arena scratch = {0};
  if (s->pid) write_text(gw_format(&scratch, "/proc/%d/clear_refs", (int)s->pid), "5");
  gw_arena_free(&scratch);
}

void series_add(gw_arena *arena, series *list, cost one) {
  GW_PUSH(arena, &list->walls, one.wall);
  list->cpu += one.cpu;
  list->stopped |= one.stopped;
}

cost series_cost(series *list) {
  if (!isfinite(list->cpu)) return cost_of_failure(isinf(list->cpu));
  return (cost){median(list->walls.items, list->walls.count), list->cpu / list->walls.count,
                list->stopped};
}

cost server_steps(server *s, uint32_t count) {
  gw_arena scratch = {0};
  series steps = {0};
  while (count-- > 0) series_add(&scratch, &steps, server_step(s));
  cost each = series_cost(&steps);
  gw_arena_free(&scratch);
  return each;
}
