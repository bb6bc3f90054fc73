/* Drafts on the real server, for the tests of this folder. */
#ifndef GW_TEST_DRAFTS_FIXTURE_H
#define GW_TEST_DRAFTS_FIXTURE_H
#include "support/client.h"

/* Two tests with one body, which gets a server that works in memory, or one with --db. */
#define TEST_IN_BOTH(name, ...)                                              \
  static void name(client *server);                                          \
  TEST(name##_in_memory) { run_and_close(name, client_start(__VA_ARGS__)); } \
  TEST(name##_in_a_file) {                                                   \
    run_and_close(name, client_start("--db", database_path(), __VA_ARGS__)); \
  }                                                                          \
  static void name(client *server)
#define DRAFT_TEST(name) TEST_IN_BOTH(name, NULL)

void run_and_close(void (*body)(client *server), client *server);
const char *database_path(void);
/* The first column of the first row, read from that file as any other program would. */
const char *query(const char *sql);

typedef struct {
  client *server;
  const char *id;
} draft;

draft empty_draft(client *server); /* Its model is 'm'. */
/* `models` is what stands in the `models` array, with ' for ". */
draft imported_draft(client *server, const char *models);
/* At revision 0: start -> a, ab: a -> b, ba: b -> a, with `start` as start and a generator. */
draft loop_draft(client *server);
const char *with_double_quotes(const char *text);

/* `fields` are the arguments beside `draft_id`, in the client's format. `d` is used twice. */
#define ON(d, fields, ...) "{'draft_id':'%s'," fields "}", (d).id, ##__VA_ARGS__
#define ASK(d, tool) CALL((d).server, tool, "{'draft_id':'%s'}", (d).id)
#define EDIT(d, tool, ...) CALL((d).server, tool, ON(d, __VA_ARGS__))
#define CHECK_ASKING_REFUSED(code, d, tool) \
  CHECK_REFUSED(code, (d).server, tool, "{'draft_id':'%s'}", (d).id)
/* Also checks that the draft and its revision stay as they were. */
#define CHECK_EDIT_REFUSED(code, d, tool, ...)                 \
  do {                                                         \
    const char *before_ = text_at(ASK(d, "export_model"), ""); \
    CHECK_REFUSED(code, (d).server, tool, ON(d, __VA_ARGS__)); \
    CHECK_TEXT(text_at(ASK(d, "export_model"), ""), before_);  \
  } while (0)

/* What is at `path` in the draft's first model, as text_at gives it. */
const char *exported(draft d, const char *path);
/* One member of each object of an array, joined by spaces. */
const char *each(const cJSON *json, const char *array_path, const char *member);
#endif
