#include "support/client.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "mcp/lines.h"
#include "mcp/registry.h"
#include "mcp/rows.h"

enum { PATIENCE_MS = 60000, MOST_FLAGS = 24, LONGEST_REPLY = 1 << 30 };

extern char **environ;

struct client {
  pid_t pid;
  int input, output; /* The server's. */
  const char *errors_path;
  gw_lines lines;
  unsigned requests;
  const gw_tool *tool; /* Of the last call. */
};

static void open_pipe(int ends[2]) {
  REQUIRE(pipe(ends) == 0);
  /* Otherwise a second server would hold the first one's input open. */
  for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
}

client *client_spawn_command(const char *const *argv) {
  static unsigned started;
  client *server = GW_NEW(test_arena, client, 1);
  server->lines.limit = LONGEST_REPLY;
  server->errors_path = test_scratch_path(gw_format(test_arena, "stderr-%u", started++));
  int input[2], output[2];
  open_pipe(input);
  open_pipe(output);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, server->errors_path, O_WRONLY | O_CREAT,
                                   0600);
  /* The server must not inherit a SIGPIPE that is ignored: that is for it to arrange. */
  signal(SIGPIPE, SIG_DFL);
  int failure = posix_spawn(&server->pid, argv[0], &actions, NULL, (char **)argv, environ);
  signal(SIGPIPE, SIG_IGN);
  posix_spawn_file_actions_destroy(&actions);
  close(input[0]);
  close(output[1]);
  server->input = input[1];
  server->output = output[0];
  REQUIRE_THAT(!failure, "cannot start %s: %s", argv[0], strerror(failure));
  return server;
}

static client *spawn(const char *flag, va_list more) {
  const char *argv[MOST_FLAGS + 2] = {test_build_path("graphwalker-mcp")};
  for (int i = 1; flag && i <= MOST_FLAGS; flag = va_arg(more, const char *)) argv[i++] = flag;
  return client_spawn_command(argv);
}

client *client_spawn(const char *flag, ...) {
  va_list more;
  va_start(more, flag);
  client *server = spawn(flag, more);
  va_end(more);
  return server;
}

client *client_start(const char *flag, ...) {
  va_list more;
  va_start(more, flag);
  client *server = spawn(flag, more);
  va_end(more);
  client_shake_hands(server, "2025-11-25");
  return server;
}

cJSON *client_shake_hands(client *server, const char *revision) {
  client_send(server,
              "{'jsonrpc':'2.0','id':0,'method':'initialize','params':{'protocolVersion':'%s',"
              "'capabilities':{},'clientInfo':{'name':'test','version':'1'}}}",
              revision);
  cJSON *result = json_at(client_receive(server), "result");
  REQUIRE(result);
  client_send(server, "{'jsonrpc':'2.0','method':'notifications/initialized'}");
  return result;
}

static void close_end(int *descriptor) {
  if (*descriptor >= 0) close(*descriptor);
  *descriptor = -1;
}

void client_close_input(client *server) { close_end(&server->input); }

void client_close_output(client *server) { close_end(&server->output); }

int client_await_exit(client *server, const char **errors) {
  int status;
  REQUIRE(waitpid(server->pid, &status, 0) == server->pid);
  client_close_input(server);
  client_close_output(server);
  gw_lines_free(&server->lines);
  if (errors) *errors = test_read_file(server->errors_path, NULL);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int client_wait(client *server, const char **errors) {
  client_close_input(server);
  return client_await_exit(server, errors);
}

void client_close(client *server) {
  const char *errors;
  CHECK_NUMBER(client_wait(server, &errors), 0);
  CHECK_TEXT(errors, "");
}

void client_kill(client *server) {
  kill(server->pid, SIGKILL);
  client_await_exit(server, NULL);
}

pid_t client_pid(const client *server) { return server->pid; }

static _Noreturn void give_up(client *server, const char *why) {
  const char *errors;
  kill(server->pid, SIGKILL);
  int status = client_await_exit(server, &errors);
  test_fail(__FILE__, __LINE__, "the server %s; status %d, stderr: %s", why, status, errors);
  test_stop();
}

bool client_try_send(client *server, const char *bytes, size_t size) {
  while (size) {
    ssize_t sent = write(server->input, bytes, size);
    if (sent < 0 && errno == EINTR) continue;
    if (sent < 0) return false;
    bytes += sent;
    size -= (size_t)sent;
  }
  return true;
}

void client_send_bytes(client *server, const char *bytes, size_t size) {
  if (!client_try_send(server, bytes, size)) give_up(server, "no longer reads");
}

static void swap_characters(char *text, char from, char to) {
  while ((text = strchr(text, from))) *text = to;
}

static GW_PRINTF(1, 0) const char *format_json(const char *format, va_list arguments) {
  char *quoted = gw_copy_text(test_arena, format);
  swap_characters(quoted, '\'', '"');
  swap_characters(quoted, '`', '\'');
  return gw_vformat(test_arena, quoted, arguments);
}

void client_send(client *server, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *line = gw_format(test_arena, "%s\n", format_json(format, arguments));
  va_end(arguments);
  client_send_bytes(server, line, strlen(line));
}

const char *client_read_line(client *server) {
  gw_line line;
  while (!server->lines.bytes || !gw_lines_next(&server->lines, &line)) {
    int ready = poll(&(struct pollfd){server->output, POLLIN, 0}, 1, PATIENCE_MS);
    if (ready == 0) give_up(server, "is silent");
    if (ready < 0) continue;
    size_t size;
    char *room = gw_lines_room(&server->lines, &size);
    ssize_t got = read(server->output, room, size);
    if (got <= 0) return NULL;
    gw_lines_received(&server->lines, (size_t)got);
  }
  return gw_copy_span(test_arena, line.text, line.length);
}

cJSON *client_receive(client *server) {
  const char *line = client_read_line(server);
  if (!line) give_up(server, "has ended");
  gw_error err;
  cJSON *message = gw_json_parse(test_arena, line, strlen(line), &err);
  REQUIRE_THAT(message, "%s: %.500s", err.message, line);
  return message;
}

static GW_PRINTF(3, 0) void begin_call(client *server, const char *tool, const char *format,
                                       va_list arguments) {
  server->tool = gw_tools_find(tool);
  client_send(server,
              "{'jsonrpc':'2.0','id':%u,'method':'tools/call',"
              "'params':{'name':'%s','arguments':%s}}",
              ++server->requests, tool, format_json(format, arguments));
}

void client_begin_call(client *server, const char *tool, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  begin_call(server, tool, format, arguments);
  va_end(arguments);
}

static void check_rows(const gw_tool *tool, const cJSON *content, bool failed) {
  const gw_field rows[] = {GW_GROUP(failed ? gw_failure_rows : tool->output),
                           GW_GROUP(failed ? tool->details : NULL),
                           GW_GROUP(gw_warning_rows),
                           {0}};
  gw_call call = {.arena = test_arena};
  gw_error err;
  CHECK_THAT(gw_args_check(&call, rows, content, NULL, &err), "output of %s: %s", tool->name,
             err.message);
  CHECK_THAT(!call.warnings.count, "output of %s: %s", tool->name, call.warnings.items[0]);
}

cJSON *client_end_call(client *server) {
  cJSON *reply = client_receive(server), *content = json_at(reply, "result.structuredContent");
  REQUIRE_THAT(content, "no tool's result: %s", json_text(reply));
  CHECK_NUMBER(number_at(reply, "id"), server->requests);
  check_rows(server->tool, content, cJSON_IsTrue(json_at(reply, "result.isError")));
  return content;
}

cJSON *client_call(client *server, const char *tool, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  begin_call(server, tool, format, arguments);
  va_end(arguments);
  return client_end_call(server);
}

cJSON *client_expect(const char *file, int line, bool fails, client *server, const char *tool,
                     const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  begin_call(server, tool, format, arguments);
  va_end(arguments);
  cJSON *content = client_end_call(server);
  if (fails == (json_at(content, "code") != NULL)) return content;
  test_fail(file, line, "%s %s: %.2000s", tool, fails ? "succeeded" : "failed", json_text(content));
  client_kill(server);
  test_stop();
}

cJSON *json_at(const cJSON *json, const char *path) {
  while (json && *path) {
    size_t length = strcspn(path, ".");
    json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)strtol(path, NULL, 10))
                               : gw_json_get(json, gw_copy_span(test_arena, path, length));
    path += length + (path[length] == '.');
  }
  return (cJSON *)json;
}

const char *json_text(const cJSON *json) { return gw_json_text(test_arena, json); }

const char *json_quote(const char *string) {
  return gw_json_text(test_arena, gw_json_string(string));
}

const char *text_at(const cJSON *json, const char *path) {
  const cJSON *found = json_at(json, path);
  if (!found) return "(absent)";
  if (cJSON_IsString(found)) return found->valuestring;
  char *text = gw_json_text(test_arena, found);
  swap_characters(text, '"', '\'');
  return text;
}

int64_t number_at(const cJSON *json, const char *path) {
  int64_t number;
  REQUIRE_THAT(gw_json_to_integer(json_at(json, path), &number), "no integer at '%s' in %.2000s",
               path, json_text(json));
  return number;
}
