/* Long sessions of mixed calls, good and bad. The server's memory must stay flat but for the
 * failures, which it never drops; and under AddressSanitizer, a leak fails its exit. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "graphwalker/random.h"
#include "graphwalker/sanitizer.h"
#include "support/client.h"

typedef struct {
  client *server;
  const char *model, *drawing; /* As JSON. */
  const char *endless_run;
  uint64_t random;
  unsigned calls, failures;
  bool reports_failures;
} session;

enum { KIB_PER_FAILURE = 2 };

#define DO(s, ...) ((s)->calls++, CALL((s)->server, __VA_ARGS__))
#define FAIL(s, ...) ((s)->calls++, CALL_FAILS((s)->server, __VA_ARGS__))
#define ON_RUN(s, tool, run, more) DO(s, tool, "{'execution_id':'%s'" more "}", run)
#define ON_DRAFT(s, tool, draft, more) DO(s, tool, "{'draft_id':'%s'" more "}", draft)
#define ONE_OF(s, list) (list)[gw_random_below(&(s)->random, GW_COUNT(list))]

/* No two drafts are alike, so no cache can hide behind repeats. */
static const char *make_draft(session *s) {
  const char *draft = text_at(DO(s, "import_model", "{'model':%s}", s->model), "draft_id");
  DO(s, "add_vertex", "{'draft_id':'%s','id':'x','name':'v_%u'}", draft, s->calls);
  ON_DRAFT(s, "add_edge", draft, ",'id':'y','source_vertex_id':'n0','target_vertex_id':'x'");
  ON_DRAFT(s, "update_edge", draft, ",'edge_id':'y','name':'e_Y','guard':'failures > 0'");
  ON_DRAFT(s, "edit_model", draft,
           ",'operations':[{'op':'add_edge','name':'e_Z','source_vertex_id':'x',"
           "'target_vertex_id':'n0'},{'op':'update_vertex','vertex_id':'x','requirements':['X']}]");
  ON_DRAFT(s, "remove_element", draft, ",'element_id':'x','cascade':true");
  ON_DRAFT(s, "restore_revision", draft, ",'revision':4");
  FAIL(s, "update_model", "{'draft_id':'%s','name':'N','expected_revision':1}", draft);
  static const char *const readers[] = {"validate_model", "export_model", "model_history",
                                        "render_model", "list_executions"};
  ON_DRAFT(s, ONE_OF(s, readers), draft, "");
  return draft;
}

static void fail_and_shrink(session *s, const char *run) {
  s->failures++;
  ON_RUN(s, "report_failure", run, ",'message':'wrong'");
  FAIL(s, "next_step", "{'execution_id':'%s'}", run);
  ON_RUN(s, "shrink_failure", run, "");
  ON_RUN(s, "shrink_failure", run, ",'stop':true");
}

static void walk_and_report(session *s, const char *draft) {
  static const char *const generators[] = {
      "random(never)", "weighted_random(never)", "quick_random(edge_coverage(100))",
      "new_york_street_sweeper()", "a_star(reached_edge(e_ResetPassword))"};
  static const char *const formats[] = {"markdown", "junit", "html"};
  const char *run = text_at(DO(s, "start_execution", "{'draft_id':'%s','seed':%u,'generator':'%s'}",
                               draft, s->calls, ONE_OF(s, generators)),
                            "execution_id");
  for (uint32_t steps = 2 + gw_random_below(&s->random, 7); steps--;)
    ON_RUN(s, "next_step", run, "");
  FAIL(s, "set_execution_data", "{'execution_id':'%s','script':'x%u = [1] / 0'}", run, s->calls);
  ON_RUN(s, "execution_status", run, ",'include_elements':true,'include_route':true");
  if (s->reports_failures) fail_and_shrink(s, run);
  ON_RUN(s, "restart_execution", run, ",'keep_coverage':true");
  DO(s, "export_report", "{'execution_id':'%s','format':'%s'}", run, ONE_OF(s, formats));
  ON_RUN(s, "close_execution", run, "");
}

static void play_round(session *s) {
  const char *draft = make_draft(s);
  walk_and_report(s, draft);
  ON_DRAFT(s, "discard_model", draft, "");
  FAIL(s, "export_model", "{'draft_id':'%s'}", draft);
  if (!gw_random_below(&s->random, 4)) DO(s, "convert_graphml", "{'graphml':%s}", s->drawing);
  FAIL(s, "convert_graphml", "{'graphml':'<graphml><n%u>'}", s->calls);
  for (int i = 0; i < 30; i++)
    DO(s, "next_step", "{'execution_id':'%s','values':{'seen':['%u']}}", s->endless_run, s->calls);
}

/* A round's replies are dropped after it, or the test itself would grow. */
static void play_until(session *s, unsigned calls) {
  while (s->calls < calls) {
    gw_arena lasting = *test_arena;
    *test_arena = (gw_arena){0};
    play_round(s);
    gw_arena_free(test_arena);
    *test_arena = lasting;
  }
}

static long data_kib(const session *s) {
  const char *path = gw_format(test_arena, "/proc/%d/status", (int)client_pid(s->server));
  if (GW_ADDRESSES_ARE_CHECKED || access(path, R_OK)) return -1;
  const char *line = strstr(test_read_file(path, NULL), "RssAnon:");
  return line ? strtol(line + strlen("RssAnon:"), NULL, 10) : -1;
}

static const char *read_example(const char *name) {
  return test_read_file(test_source_path(gw_format(test_arena, "contrib/examples/models/%s", name)),
                        NULL);
}

static void soak(client *server, unsigned calls, long allowed_kib, bool reports_failures) {
  const char *model = read_example("login.json");
  gw_error err;
  session s = {.server = server,
               .reports_failures = reports_failures,
               .model = json_text(gw_json_parse(test_arena, model, strlen(model), &err)),
               .drawing = json_quote(read_example("cart.graphml"))};
  s.endless_run =
      text_at(DO(&s, "start_execution", "{'model':%s,'generator':'random(never)'}", s.model),
              "execution_id");
  play_until(&s, calls / 4);
  long early = data_kib(&s);
  s.failures = 0;
  play_until(&s, calls);
  long late = data_kib(&s);
  if (late >= 0)
    printf("%ld KiB after %u calls, %ld KiB after %u\n", early, calls / 4, late, calls);
  CHECK(late - early <= allowed_kib + (long)s.failures * KIB_PER_FAILURE);
  client_close(server);
}

TEST(memory_stays_flat_over_a_long_session) {
  unsigned usual = GW_ADDRESSES_ARE_CHECKED ? 2000 : 12000;
  soak(client_start("--kept-steps", "100", NULL), test_rounds(usual, 1000000), 256, false);
}

TEST(a_kept_failure_takes_little_memory) {
  unsigned usual = GW_ADDRESSES_ARE_CHECKED ? 2000 : 12000;
  soak(client_start("--kept-steps", "100", NULL), test_rounds(usual, 100000), 256, true);
}

/* SQLite's cache of pages fills up to 2,000 KiB as the file grows. */
TEST(memory_stays_flat_while_a_database_grows) {
  soak(client_start("--db", test_scratch_path("soak.db"), NULL), test_rounds(1000, 50000), 2400,
       true);
}
