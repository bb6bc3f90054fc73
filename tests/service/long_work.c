/* Long calls, seen from an observer of their task. Observers are called after fixed amounts of
 * work, so these tests stop a call, or run another server's, at each such point in turn. */
#include <sqlite3.h>
#include <string.h>

#include "cli/program.h"
#include "graphwalker/task.h"
#include "mcp/dispatch.h"
#include "mcp/registry.h"
#include "service/suites.h"
#include "support/client.h"

/* Its way out opens after three costly rounds, so planning or replaying it is long work. */
#define MODEL                                                                                 \
  "{'models':[{'generator':'quick_random(edge_coverage(100))','startElementId':'in',"         \
  "'actions':['x = 0; y = 0;'],'vertices':[{'id':'a','name':'v_A'},{'id':'b','name':'v_B'}]," \
  "'edges':[{'id':'in','targetVertexId':'a'},"                                                \
  "{'id':'x','name':'e_X','sourceVertexId':'a','targetVertexId':'a','guard':'x < 4',"         \
  "'actions':['let t = x.to_string(); for i in 0..17 { t += t; } t = 0; x += 1;']},"          \
  "{'id':'out','name':'e_Out','sourceVertexId':'a','targetVertexId':'b',"                     \
  "'guard':'x >= 3 && y >= 0'},"                                                              \
  "{'id':'back','name':'e_Back','sourceVertexId':'b','targetVertexId':'a'}]}]}"
#define LONG_SCRIPT "let s = x.to_string(); for i in 0..19 { s += s; } s = 0;"
#define RUN "'execution_id':'$'"

typedef struct {
  const char *tool, *arguments;
} request;

static const request session[] = {{"validate_model", "'model':" MODEL},
                                  {"generate_paths", "'model':" MODEL},
                                  {"start_execution", "'seed':1,'model':" MODEL},
                                  {"next_step", RUN},
                                  {"next_step", RUN},
                                  {"next_step", RUN ",'script':'y = 1'"},
                                  {"set_execution_data", RUN ",'script':'" LONG_SCRIPT "'"},
                                  {"next_step", RUN},
                                  {"next_step", RUN},
                                  {"next_step", RUN},
                                  {"next_step", RUN},
                                  {"next_step", RUN},
                                  {"next_step", RUN},
                                  {"next_step", RUN},
                                  {"execution_status", RUN ",'include_route':true"},
                                  {"report_failure", RUN},
                                  {"shrink_failure", RUN},
                                  {"restart_execution", RUN ",'keep_coverage':true"},
                                  {"next_step", RUN},
                                  {"next_step", RUN},
                                  {"next_step", RUN},
                                  {"close_execution", RUN},
                                  {"validate_model", "'exhaustive':true,'model':" MODEL}};

typedef struct {
  gw_store *store;
  gw_suite_cache suites;
  const char *run;
} server;

static int64_t stopped_clock(void) { return 1; }

static server open_server(const char *path) {
  gw_store_options options = gw_store_defaults();
  options.path = path;
  options.lock_wait_ms = 0;
  options.clock = stopped_clock;
  gw_error err;
  server opened = {.store = gw_store_open(&options, &err), .run = "none"};
  REQUIRE_THAT(opened.store, "%s", err.message);
  return opened;
}

static void close_server(server *it) {
  gw_store_close(it->store);
  gw_arena_free(&it->suites.arena);
}

static cJSON *call(server *it, request asked) {
  gw_text text = {.arena = test_arena};
  gw_text_add_char(&text, '{');
  for (const char *c = asked.arguments; *c; c++)
    if (*c == '$')
      gw_text_add(&text, it->run);
    else
      gw_text_add_bytes(&text, *c == '\'' ? "\"" : c, 1);
  gw_text_add_char(&text, '}');
  gw_error err;
  const cJSON *args = gw_json_parse(test_arena, text.bytes, text.length, &err);
  gw_text_clear(&text);
  gw_text_add_char(&text, '{');
  gw_dispatch((gw_service){.store = it->store, .suites = &it->suites}, gw_tools_find(asked.tool),
              args, &text);
  gw_text_add_char(&text, '}');
  cJSON *reply =
      json_at(gw_json_parse(test_arena, text.bytes, text.length, &err), "structuredContent");
  if (strcmp(asked.tool, "start_execution") == 0 && !json_at(reply, "code"))
    it->run = text_at(reply, "execution_id");
  cJSON_DeleteItemFromObject(reply, "execution_id"); /* It is new each time. */
  return reply;
}

static cJSON *call_observed(server *it, request asked, gw_observer observer) {
  gw_task_begin();
  gw_task_observe(&observer);
  cJSON *reply = call(it, asked);
  gw_task_unobserve(&observer);
  gw_task_begin();
  return reply;
}

static void cancel_at_zero(void *looks_left) {
  if ((*(int *)looks_left)-- == 0) gw_task_cancel_unless_committed();
}

/* Cancels each call ever later until one comes through, whose reply must be that of a server that
 * was never disturbed. Returns how many of the calls were long enough to be cancelled. */
static unsigned sweep_cancellations(const request *requests, size_t count, const char *path) {
  server calm = open_server(NULL), it = open_server(path);
  unsigned long_calls = 0;
  for (size_t i = 0; i < count; i++) {
    const cJSON *expected = call(&calm, requests[i]), *reply = NULL;
    REQUIRE_THAT(!json_at(expected, "code"), "%s: %s", requests[i].tool, json_text(expected));
    int at = 0;
    for (; !reply || json_at(reply, "code"); at += 1 + at / 4) {
      int looks_left = at;
      reply = call_observed(&it, requests[i], (gw_observer){cancel_at_zero, &looks_left, NULL});
      if (looks_left >= 0) break;
    }
    long_calls += at > 1;
    const char *text = replaced(json_text(reply), it.run, calm.run);
    CHECK_THAT(strcmp(text, json_text(expected)) == 0, "%s: %.500s, not %.500s", requests[i].tool,
               text, json_text(expected));
  }
  close_server(&calm);
  close_server(&it);
  return long_calls;
}

TEST(a_call_that_is_cancelled_at_any_point_fails_and_changes_no_later_reply) {
  CHECK(sweep_cancellations(session, GW_COUNT(session), NULL) >= 4);
  CHECK(sweep_cancellations(session, GW_COUNT(session), test_scratch_path("runs.db")) >= 4);
}

static void cancel_once_committed(void *cancellations) {
  if (!gw_task.committed) return;
  ++*(unsigned *)cancellations;
  gw_task_cancel_unless_committed();
}

TEST(a_call_that_has_committed_is_answered_in_spite_of_a_cancellation) {
  server it = open_server(NULL);
  call(&it, session[2]);
  unsigned cancellations = 0;
  request long_reply = {"next_step",
                        RUN ",'script':'y = x.to_string(); for i in 0..19 { y += y; }'"};
  cJSON *reply =
      call_observed(&it, long_reply, (gw_observer){cancel_once_committed, &cancellations, NULL});
  CHECK(cancellations > 0);
  CHECK_NUMBER(number_at(reply, "element.step"), 1);
  close_server(&it);
}

static const char *ring_with_chords(unsigned size) {
  gw_text model = {.arena = test_arena};
  gw_text_add(&model,
              "'model':{'models':[{'generator':'new_york_street_sweeper()',"
              "'startElementId':'v0','vertices':[");
  for (unsigned i = 0; i < size; i++)
    gw_text_add_format(&model, "%s{'id':'v%u','name':'v_%u'}", i ? "," : "", i, i);
  gw_text_add(&model, "],'edges':[");
  for (unsigned i = 0; i < 2 * size; i++)
    gw_text_add_format(&model,
                       "%s{'id':'e%u','name':'e','sourceVertexId':'v%u','targetVertexId':'v%u'}",
                       i ? "," : "", i, i % size, i < size ? (i + 1) % size : i * i % size);
  gw_text_add(&model, "]}]}");
  return model.bytes;
}

TEST(work_on_a_large_model_can_be_cancelled_at_any_point_too) {
  const char *model = ring_with_chords(test_rounds(1500, 10000));
  const request requests[] = {{"validate_model", model},
                              {"generate_paths", model},
                              {"render_model", model},
                              {"start_execution", gw_format(test_arena, "'seed':1,%s", model)},
                              {"next_step", RUN},
                              {"next_step", RUN},
                              {"render_model", RUN ",'format':'dot'"},
                              {"export_report", RUN ",'format':'html'"},
                              {"export_model", RUN}};
  CHECK(sweep_cancellations(requests, GW_COUNT(requests), NULL) >= 7);
}

/* Observers are called innermost first, so the store's has had its turn. */
typedef struct {
  sqlite3 *db;
  unsigned free, locked;
} lock_probe;

static void try_to_lock(void *context) {
  lock_probe *probe = context;
  bool is_free =
      sqlite3_exec(probe->db, "BEGIN IMMEDIATE; ROLLBACK", NULL, NULL, NULL) == SQLITE_OK;
  ++*(is_free ? &probe->free : &probe->locked);
}

TEST(no_call_holds_the_lock_while_it_plans_or_runs_scripts) {
  server it = open_server(test_scratch_path("runs.db"));
  lock_probe probe = {0};
  REQUIRE(sqlite3_open(test_scratch_path("runs.db"), &probe.db) == SQLITE_OK);
  for (size_t i = 0; i < GW_COUNT(session); i++) {
    probe.locked = 0;
    call_observed(&it, session[i], (gw_observer){try_to_lock, &probe, NULL});
    /* One look may fall among the writes. */
    CHECK_THAT(probe.locked <= 1, "%s was seen with the lock %u times", session[i].tool,
               probe.locked);
  }
  CHECK(probe.free >= 20);
  sqlite3_close(probe.db);
  close_server(&it);
}

typedef struct {
  server other;
  request asked;
  unsigned successes, most;
} rival;

static void interfere(void *context) {
  rival *it = context;
  if (it->successes < it->most) it->successes += !json_at(call(&it->other, it->asked), "code");
}

/* The error of a step with a long script, or the status after it, while a rival works on the run.
 */
static cJSON *overtake(rival *by) {
  server it = open_server(test_scratch_path("runs.db"));
  by->other = open_server(test_scratch_path("runs.db"));
  call(&it, session[2]);
  by->other.run = it.run;
  request slow = {"next_step", RUN ",'script':'" LONG_SCRIPT " x += 1'"};
  cJSON *reply = call_observed(&it, slow, (gw_observer){interfere, by, NULL});
  if (!json_at(reply, "code")) reply = call(&it, (request){"execution_status", RUN});
  close_server(&by->other);
  close_server(&it);
  return reply;
}

TEST(a_step_that_another_server_overtakes_is_decided_again) {
  rival by = {.asked = {"set_execution_data", RUN ",'script':'x = 10'"}, .most = 1};
  CHECK_NUMBER(number_at(overtake(&by), "variables.x"), 11);
}

TEST(a_step_in_a_run_that_is_closed_meanwhile_is_not_stored) {
  rival by = {.asked = {"close_execution", RUN}, .most = 1};
  CHECK_TEXT(text_at(overtake(&by), "code"), "execution_not_found");
}

TEST(a_busier_server_cannot_starve_a_step) {
  rival by = {.asked = {"set_execution_data", RUN ",'script':'x += 10'"}, .most = 1000};
  int64_t x = number_at(overtake(&by), "variables.x");
  CHECK(by.successes >= 3 && by.successes < by.most);
  CHECK_NUMBER(x, 10 * by.successes + 1);
}

static uint64_t work_of(server *it, const char *arguments) {
  gw_task_begin();
  CHECK(json_at(call(it, (request){"generate_paths", arguments}), "paths"));
  return gw_task.work;
}

TEST(a_suite_is_planned_once_for_all_its_pages_and_again_for_any_other_request) {
  static const char *const others[] = {"'global_data':'a = 1'",
                                       "'max_length':9",
                                       "'shards':2",
                                       "'avoid':['back']",
                                       "'blocked':false",
                                       "'start_element_id':'a'",
                                       "'generator':'random(vertex_coverage(100))'"};
  server it = open_server(NULL);
  uint64_t first_page = work_of(&it, "'limit':1,'model':" MODEL);
  uint64_t later_page = work_of(&it, "'offset':1,'shard':1,'model':" MODEL);
  CHECK(later_page < first_page / 4);
  for (size_t i = 0; i < GW_COUNT(others); i++) {
    work_of(&it, "'model':" MODEL);
    CHECK_THAT(
        work_of(&it, gw_format(test_arena, "%s,'model':%s", others[i], MODEL)) > 2 * later_page,
        "%s was not planned", others[i]);
  }
  char *changed = gw_copy_text(test_arena, "'model':" MODEL);
  work_of(&it, changed);
  strstr(changed, "x >= 3")[5] = '2';
  CHECK(work_of(&it, changed) > 2 * later_page);
  close_server(&it);
}
