/* An HTTP client for tests. It talks only to a server that it has started on a free port of
 * loopback. Replies live in test_arena. A server that is silent for half a minute ends the test. */
#ifndef GW_TEST_HTTP_CLIENT_H
#define GW_TEST_HTTP_CLIENT_H
#include "support/client.h"

typedef struct {
  client *process;
  int port;           /* 0 if it has failed to start; client_wait then tells why. */
  const char *banner; /* Its first line of output, which has the address. */
} http_server;

/* Runs `graphwalker WORDS --port 0` through a shell, in the test's scratch folder. In a build
 * without libevent it skips the test. */
http_server http_start(const char *format, ...) GW_PRINTF(1, 2);
void http_kill(http_server server);
int http_stop(http_server server, const char **errors); /* With SIGTERM; as client_wait. */

typedef struct {
  int status; /* 0 if the connection was closed instead. */
  const char *head, *body;
} http_reply;

/* On a new connection. `headers` are whole lines; a Host is added unless they begin with one. */
http_reply http_request(http_server server, const char *method, const char *path,
                        const char *headers, const char *body);
/* Its parts. Sending is false once the server has hung up. */
int http_connect(http_server server);
bool http_send(int connection, const char *bytes);
http_reply http_receive(int connection);

/* A call of the REST service, such as "GET hasNext". Ends the test unless the status is 200. */
cJSON *rest_call(http_server server, const char *format, ...) GW_PRINTF(2, 3);
cJSON *rest_load(http_server server, const char *model);
#endif
