/* The server as a process: its flags, its pipes, and the ways in which it ends. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "config.h"
#include "support/client.h"

enum { MIB = 1024 * 1024 };

static void send_text(client *server, const char *text) {
  client_send_bytes(server, text, strlen(text));
}

TEST(version_and_help_go_to_standard_output) {
  client *server = client_spawn("--version", NULL);
  CHECK_TEXT(client_read_line(server), "graphwalker-mcp " PACKAGE_VERSION);
  client_close(server);
  server = client_spawn("--help", NULL);
  CHECK_CONTAINS(client_read_line(server), "Usage: graphwalker-mcp");
  client_close(server);
}

TEST(a_bad_flag_is_named_and_the_status_is_2) {
  static const char *const cases[][2] = {
      {"--max-drafts=0", "--max-drafts takes a whole number from 1 to 2147483647, not '0'"},
      {"--max-edges=1.5", "--max-edges takes a whole number"},
      {"--draft-idle=30m", "--draft-idle takes a number from 0.001"},
      {"--lock-wait=", "--lock-wait takes a number"},
      {"--reply-timeout=nan", "--reply-timeout takes a number"},
      {"--port=80", "--port"},
      {"--db", "--db"},
      {"model.json", "unexpected argument 'model.json'"}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    const char *errors;
    CHECK_NUMBER(client_wait(client_spawn(cases[i][0], NULL), &errors), 2);
    CHECK_CONTAINS(errors, cases[i][1]);
  }
}

TEST(on_a_terminal_one_line_says_what_the_server_waits_for) {
  int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  REQUIRE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
  const char *program = test_build_path("graphwalker-mcp");
  FILE *errors =
      popen(gw_format(test_arena, "'%s' <%s 2>&1 >/dev/null", program, ptsname(terminal)), "r");
  REQUIRE(errors);
  char line[200];
  CHECK_CONTAINS(fgets(line, sizeof line, errors), "waiting for an MCP client");
  CHECK_NUMBER(write(terminal, "\004", 1), 1); /* Ctrl-D. */
  CHECK(!fgets(line, sizeof line, errors));
  CHECK_NUMBER(pclose(errors), 0);
  close(terminal);
}

TEST(a_database_that_cannot_be_opened_is_named_and_the_status_is_1) {
  const char *errors, *path = test_scratch_path("no-folder/runs.db");
  CHECK_NUMBER(client_wait(client_spawn("--db", path, NULL), &errors), 1);
  CHECK_CONTAINS(errors, path);
}

TEST(all_that_came_before_the_end_of_input_is_answered) {
  client *server = client_spawn(NULL);
  send_text(server,
            "\xef\xbb\xbf{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}\r\n"
            "{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"ping\"}");
  client_close_input(server);
  CHECK_TEXT(text_at(client_receive(server), ""), "{'jsonrpc':'2.0','id':1,'result':{}}");
  CHECK_TEXT(text_at(client_receive(server), ""), "{'jsonrpc':'2.0','id':2,'result':{}}");
  CHECK(!client_read_line(server));
  client_close(server);
}

static cJSON *send_ping_of_size(client *server, size_t size) {
  static const char head[] = "{\"jsonrpc\":\"2.0\",\"method\":\"ping\",\"params\":{\"a\":\"";
  static const char tail[] = "\"},\"id\":41}";
  size_t padding = size - strlen(head) - strlen(tail);
  send_text(server, head);
  client_send_bytes(server, memset(gw_alloc(test_arena, padding), '}', padding), padding);
  client_send(server, "%s", tail);
  return client_receive(server);
}

TEST(a_message_over_the_limit_is_refused_with_its_id) {
  client *server = client_start("--max-message", "1", NULL);
  CHECK_TEXT(text_at(send_ping_of_size(server, MIB), "result"), "{}");
  for (size_t size = MIB + 1; size < (size_t)10 * MIB; size *= 3) {
    cJSON *reply = send_ping_of_size(server, size);
    CHECK_NUMBER(number_at(reply, "id"), 41);
    CHECK_NUMBER(number_at(reply, "error.code"), -32600);
    CHECK_CONTAINS(text_at(reply, "error.message"), "over 1048576 bytes");
  }
  CALL(server, "health", "{}");
  client_close(server);
}

static client *start_with_database(const char *reply_timeout) {
  client *server =
      client_start("--db", test_scratch_path("runs.db"), "--reply-timeout", reply_timeout, NULL);
  CALL(server, "create_model", "{}");
  CHECK(access(test_scratch_path("runs.db-wal"), F_OK) == 0);
  return server;
}

/* The server's input is still open, so it must end of its own accord. */
static const char *check_it_ends_with_one_file(client *server, int status) {
  const char *errors;
  CHECK_NUMBER(client_await_exit(server, &errors), status);
  CHECK(access(test_scratch_path("runs.db-wal"), F_OK) != 0);
  return errors;
}

static void ask_for_more_than_a_pipe_holds(client *server) {
  gw_text requests = {.arena = test_arena};
  for (int i = 0; i < 1000; i++)
    gw_text_add(&requests, "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}\n");
  send_text(server, requests.bytes);
}

TEST(a_signal_ends_the_server_cleanly) {
  static const int signals[] = {SIGTERM, SIGINT, SIGHUP};
  for (size_t i = 0; i < GW_COUNT(signals); i++) {
    client *server = start_with_database("0");
    kill(client_pid(server), signals[i]);
    CHECK_TEXT(check_it_ends_with_one_file(server, 0), "");
  }
}

TEST(a_signal_also_ends_a_server_that_waits_to_write) {
  client *server = start_with_database("0");
  ask_for_more_than_a_pipe_holds(server);
  client_read_line(server);
  kill(client_pid(server), SIGTERM);
  CHECK_TEXT(check_it_ends_with_one_file(server, 0), "");
}

TEST(a_closed_output_ends_the_server_cleanly) {
  client *server = start_with_database("0");
  client_close_output(server);
  client_begin_call(server, "health", "{}");
  CHECK_TEXT(check_it_ends_with_one_file(server, 0), "");
}

TEST(a_client_that_stops_reading_ends_the_server_which_says_so) {
  client *server = start_with_database("0.05");
  ask_for_more_than_a_pipe_holds(server);
  CHECK_CONTAINS(check_it_ends_with_one_file(server, 1), "has read nothing for 0.05 s");
}
