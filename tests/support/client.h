/* An MCP client for tests, which drives the built graphwalker-mcp through pipes.
 *
 * Arguments are JSON in printf's format, where ' stands for " in the format itself (and ` for '),
 * but not in what %s puts in. Replies live in test_arena. A server that dies, or is silent for a
 * minute, ends the test. Every reply of a tool is checked against that tool's output rows.
 *
 *   client *server = client_start("--db", test_scratch_path("runs.db"), NULL);
 *   const char *draft = text_at(CALL(server, "create_model", "{'name':'%s'}", name), "draft_id");
 *   CHECK_TEXT(text_at(CALL_FAILS(server, "add_vertex", "{}"), "code"), "invalid_input");
 *   client_close(server); */
#ifndef GW_TEST_CLIENT_H
#define GW_TEST_CLIENT_H
#include <sys/types.h>

#include "graphwalker/json.h"
#include "support/test.h"

typedef struct client client;

/* Both take the server's flags, ending with NULL. The first also shakes hands. */
client *client_start(const char *flag, ...);
client *client_spawn(const char *flag, ...);
client *client_spawn_command(const char *const *argv); /* Any program that becomes a server. */
/* Closes the server's input, and checks that it exits with 0 and has written nothing to stderr. */
void client_close(client *server);
/* Or, for a server that is to fail: returns the exit status (128 + a signal), and its stderr. */
int client_wait(client *server, const char **errors);
void client_kill(client *server); /* SIGKILL; waits until it is gone. */
pid_t client_pid(const client *server);
/* Their parts. The handshake returns the result of `initialize`. */
cJSON *client_shake_hands(client *server, const char *revision);
void client_close_input(client *server);
void client_close_output(client *server);
int client_await_exit(client *server, const char **errors);

/* Each returns structuredContent. The first two end the test unless the tool succeeds, or fails. */
#define CALL(server, ...) client_expect(__FILE__, __LINE__, false, server, __VA_ARGS__)
#define CALL_FAILS(server, ...) client_expect(__FILE__, __LINE__, true, server, __VA_ARGS__)
cJSON *client_call(client *server, const char *tool, const char *format, ...) GW_PRINTF(3, 4);
#define CHECK_REFUSED(code, server, ...) \
  CHECK_TEXT(text_at(CALL_FAILS(server, __VA_ARGS__), "code"), code)

/* The two halves of client_call, for races and kills. A failure is what has a `code`. */
void client_begin_call(client *server, const char *tool, const char *format, ...) GW_PRINTF(3, 4);
cJSON *client_end_call(client *server);

/* Below the tools: a line in the same format, bytes as they are, and the next line of output. */
void client_send(client *server, const char *format, ...) GW_PRINTF(2, 3);
void client_send_bytes(client *server, const char *bytes, size_t size);
bool client_try_send(client *server, const char *bytes, size_t size); /* False if it has ended. */
const char *client_read_line(client *server); /* NULL when the server has closed its output. */
cJSON *client_receive(client *server);

/* What is at a path such as "element.id" or "issues.0"; "" is the whole. NULL if nothing is. */
cJSON *json_at(const cJSON *json, const char *path);
/* A string as it is, anything else as compact JSON with ' for ", and "(absent)" for nothing. */
const char *text_at(const cJSON *json, const char *path);
int64_t number_at(const cJSON *json, const char *path); /* Ends the test unless an integer. */
const char *json_text(const cJSON *json);               /* Compact JSON, to pass through %s. */
const char *json_quote(const char *string);             /* A JSON string, quotes included. */

cJSON *client_expect(const char *file, int line, bool fails, client *server, const char *tool,
                     const char *format, ...) GW_PRINTF(6, 7);
#endif
