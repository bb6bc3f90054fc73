#include "rest/client.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "config.h"

enum { SILENCE_S = 30 };

/* The latest server, which a test that was cut short has left behind. */
static pid_t running;

static void end_leftover(void) {
  if (running && waitpid(running, NULL, WNOHANG) == 0) kill(running, SIGKILL);
  running = 0;
}

__attribute__((constructor)) static void clean_up_at_exit(void) { atexit(end_leftover); }

http_server http_start(const char *format, ...) {
#ifndef GW_LIBEVENT
  test_skip("this build has no libevent");
#endif
  end_leftover();
  signal(SIGPIPE, SIG_IGN);
  va_list arguments;
  va_start(arguments, format);
  const char *script = gw_format(test_arena, "cd \"$0\" && exec \"$1\" %s --port 0",
                                 gw_vformat(test_arena, format, arguments));
  va_end(arguments);
  http_server server = {
      .process = client_spawn_command((const char *[]){
          "/bin/sh", "-c", script, test_scratch_path("."), test_build_path("graphwalker"), NULL})};
  running = client_pid(server.process);
  server.banner = client_read_line(server.process);
  if (!server.banner) return server;
  static const char address[] = "http://127.0.0.1:";
  REQUIRE_THAT(strstr(server.banner, address), "%s", server.banner);
  server.port = (int)strtol(strstr(server.banner, address) + strlen(address), NULL, 10);
  return server;
}

void http_kill(http_server server) { client_kill(server.process); }

int http_stop(http_server server, const char **errors) {
  kill(client_pid(server.process), SIGTERM);
  return client_await_exit(server.process, errors);
}

int http_connect(http_server server) {
  REQUIRE(server.port);
  struct sockaddr_in address = {.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)server.port),
                                .sin_addr = {htonl(INADDR_LOOPBACK)}};
  int connection = socket(AF_INET, SOCK_STREAM, 0);
  REQUIRE(connection >= 0);
  struct timeval silence = {.tv_sec = SILENCE_S};
  setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &silence, sizeof silence);
  setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &silence, sizeof silence);
  REQUIRE(connect(connection, (struct sockaddr *)&address, sizeof address) == 0);
  return connection;
}

bool http_send(int connection, const char *bytes) {
  return write(connection, bytes, strlen(bytes)) == (ssize_t)strlen(bytes);
}

/* Reads no further than that, so that the next reply stays whole. */
static bool read_more(int connection, gw_text *text, size_t most) {
  ssize_t size = read(connection, gw_text_reserve(text, most), most);
  REQUIRE_THAT(size >= 0 || errno != EAGAIN, "the server is silent");
  if (size > 0) text->bytes[text->length += (size_t)size] = '\0';
  return size > 0;
}

http_reply http_receive(int connection) {
  static const char length_is[] = "Content-Length: ";
  gw_text head = {.arena = test_arena}, body = {.arena = test_arena};
  while (head.length < 4 || strcmp(head.bytes + head.length - 4, "\r\n\r\n") != 0)
    if (!read_more(connection, &head, 1)) return (http_reply){0, "", ""};
  const char *length = strstr(head.bytes, length_is);
  size_t size = length ? strtoul(length + strlen(length_is), NULL, 10) : 0;
  while (body.length < size) REQUIRE(read_more(connection, &body, size - body.length));
  return (http_reply){(int)strtol(head.bytes + strlen("HTTP/1.1 "), NULL, 10), head.bytes,
                      gw_text_string(&body)};
}

http_reply http_request(http_server server, const char *method, const char *path,
                        const char *headers, const char *body) {
  int connection = http_connect(server);
  const char *host = strncmp(headers, "Host:", strlen("Host:")) == 0
                         ? ""
                         : gw_format(test_arena, "Host: 127.0.0.1:%d\r\n", server.port);
  http_send(connection, gw_format(test_arena, "%s %s HTTP/1.1\r\n%s%sContent-Length: %zu\r\n\r\n%s",
                                  method, path, host, headers, strlen(body), body));
  http_reply reply = http_receive(connection);
  close(connection);
  return reply;
}

static cJSON *json_of(http_reply reply) {
  REQUIRE_THAT(reply.status == 200, "%s%s", reply.head, reply.body);
  gw_error err;
  cJSON *json = gw_json_parse(test_arena, reply.body, strlen(reply.body), &err);
  REQUIRE_THAT(json, "%s: %s", err.message, reply.body);
  return json;
}

cJSON *rest_call(http_server server, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *method = gw_vformat(test_arena, format, arguments), *space = strchr(method, ' ');
  va_end(arguments);
  REQUIRE(space);
  *space = '\0';
  return json_of(
      http_request(server, method, gw_format(test_arena, "/graphwalker/%s", space + 1), "", ""));
}

cJSON *rest_load(http_server server, const char *model) {
  return json_of(http_request(server, "POST", "/graphwalker/load", "", model));
}
