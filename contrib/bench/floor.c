/* The least that a server on the same libraries must do. `echo` answers requests, after a commit
 * if it has a database; `json` and `commit` print the seconds that one round takes in memory. */
#include <cJSON.h>
#include <libxml/parser.h>
#include <sodium.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "clock.h"
#include "graphwalker/arena.h"

enum { ROUNDS = 6000, REPLY_SIZE = 600 };

/* Never true, but it makes the program load every library that the server does. */
static bool libraries_are_missing(void) { return !xmlParserVersion || !sodium_version_string(); }

/* As MCP wants it, the result is both structured and text. */
static void reply_to_a_step(void *unused) {
  (void)unused;
  cJSON *request = cJSON_Parse(
      "{\"jsonrpc\":\"2.0\",\"id\":1234,\"method\":\"tools/"
      "call\",\"params\":{\"name\":\"next_step\","
      "\"arguments\":{\"execution_id\":\"execution_0123456789abcdef0123456789abcdef\"}}}");
  cJSON *reply = cJSON_CreateObject();
  cJSON_AddStringToObject(reply, "jsonrpc", "2.0");
  cJSON_AddItemToObject(reply, "id", cJSON_DetachItemFromObject(request, "id"));
  cJSON *result = cJSON_AddObjectToObject(reply, "result");
  cJSON *structured = cJSON_AddObjectToObject(result, "structuredContent");
  cJSON_AddFalseToObject(structured, "completed");
  cJSON *element = cJSON_AddObjectToObject(structured, "element");
  static const char *const texts[] = {"id", "name", "model_id", "kind", "data"};
  static const char *const numbers[] = {"visited_count", "total_count",
                                        "stop_condition_fulfillment"};
  for (size_t i = 0; i < GW_COUNT(texts); i++) cJSON_AddStringToObject(element, texts[i], "e_1234");
  for (size_t i = 0; i < GW_COUNT(numbers); i++) cJSON_AddNumberToObject(element, numbers[i], 1234);
  char *text = cJSON_PrintUnformatted(structured);
  cJSON *block = cJSON_CreateObject();
  cJSON_AddItemToArray(cJSON_AddArrayToObject(result, "content"), block);
  cJSON_AddStringToObject(block, "type", "text");
  cJSON_AddStringToObject(block, "text", text);
  cJSON_AddFalseToObject(result, "isError");
  free(cJSON_PrintUnformatted(reply));
  free(text);
  cJSON_Delete(reply);
  cJSON_Delete(request);
}

static const char *const transaction[] = {
    "BEGIN IMMEDIATE", "INSERT INTO step (element) VALUES (7)",
    "UPDATE run SET steps = steps + 1 WHERE id = 1", "COMMIT"};

static void commit(void *statements) {
  for (size_t i = 0; i < GW_COUNT(transaction); i++) {
    sqlite3_stmt *statement = ((sqlite3_stmt **)statements)[i];
    if (sqlite3_step(statement) != SQLITE_DONE) exit(1);
    sqlite3_reset(statement);
  }
}

static int answer(sqlite3_stmt **statements) {
  char request[4096], reply[REPLY_SIZE + 1];
  snprintf(reply, sizeof reply, "%-*s\n", REPLY_SIZE - 1, "{\"result\":{}}");
  for (ssize_t size; (size = read(STDIN_FILENO, request, sizeof request - 1)) > 0;) {
    request[size] = '\0';
    if (!strstr(request, "\"id\":")) continue;
    if (statements) commit(statements);
    if (write(STDOUT_FILENO, reply, REPLY_SIZE) < 0) return 1;
  }
  return 0;
}

static int print_time(void (*round)(void *), void *context) {
  static double times[ROUNDS];
  for (size_t i = 0; i < GW_COUNT(times); i++) {
    double began = now();
    round(context);
    times[i] = now() - began;
  }
  printf("%g\n", median(times, GW_COUNT(times)));
  return 0;
}

static sqlite3_stmt **prepare(const char *path) {
  sqlite3 *db;
  static sqlite3_stmt *statements[GW_COUNT(transaction)];
  sqlite3_open(path, &db);
  sqlite3_exec(db,
               "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
               "CREATE TABLE step (id INTEGER PRIMARY KEY, element);"
               "CREATE TABLE run (id INTEGER PRIMARY KEY, steps); INSERT INTO run VALUES (1, 0)",
               NULL, NULL, NULL);
  for (size_t i = 0; i < GW_COUNT(transaction); i++)
    if (sqlite3_prepare_v2(db, transaction[i], -1, &statements[i], NULL) != SQLITE_OK) exit(1);
  return statements;
}

int main(int argc, char **argv) {
  if (libraries_are_missing()) return 1;
  if (argc >= 2 && strcmp(argv[1], "echo") == 0) return answer(argv[2] ? prepare(argv[2]) : NULL);
  if (argc == 2 && strcmp(argv[1], "json") == 0) return print_time(reply_to_a_step, NULL);
  if (argc == 2 && strcmp(argv[1], "commit") == 0) return print_time(commit, prepare(":memory:"));
  fputs("usage: floor echo [DATABASE] | json | commit\n", stderr);
  return 2;
}
