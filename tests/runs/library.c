/* runs.h itself, for what no tool shows: time, bounded history, traces, schedules and pruning. */
#include <string.h>

#include "graphwalker/model_json.h"
#include "graphwalker/runs.h"
#include "runs/fixtures.h"
#include "store/database.h"

static gw_error err;
static int64_t now_ms;
#define MUST(call) REQUIRE_THAT(call, "%s", err.message)

static int64_t test_clock(void) { return now_ms; }

/* The store is in a write transaction from here to `finish`. */
static gw_store *begin(const char *path, uint32_t kept_steps) {
  gw_store_options options = gw_store_defaults();
  options.path = path;
  options.clock = test_clock;
  options.kept_steps = kept_steps;
  gw_store *store = gw_store_open(&options, &err);
  MUST(store && gw_store_begin(store, GW_WRITE, &err));
  return store;
}

static void next_transaction(gw_store *store, bool commit) {
  CHECK(gw_store_end(store, commit, &err) == commit);
  MUST(gw_store_begin(store, GW_WRITE, &err));
}

static void finish(gw_store *store) {
  MUST(gw_store_end(store, true, &err) && gw_runs_hand_over(store, &err));
  gw_store_close(store);
}

static gw_run *start_run(gw_store *store, const char *model, const char *generator) {
  const gw_document *document = gw_document_from_json_text(test_arena, model, strlen(model), &err);
  MUST(document);
  gw_run_options options = {.walk.generators = gw_generators_of(test_arena, document, generator)};
  gw_run *run = gw_run_start(store, gw_snapshot_of(store, document, &err), &options, &err);
  MUST(run);
  return run;
}

static gw_run *reopen(gw_store *store, const char *id) {
  gw_run *run = gw_run_open(store, id, &err);
  MUST(run);
  return run;
}

static gw_step_reply take(gw_store *store, gw_run *run, unsigned steps, const char *script) {
  gw_step_reply reply = {0};
  gw_data_input input = {.script = script};
  for (unsigned i = 0; i < steps; i++)
    MUST(gw_run_next(store, run, (gw_step_request){.data = script ? &input : NULL}, test_arena,
                     &reply, &err));
  return reply;
}

#define COUNT(store, rows) gw_row_int(gw_db_row(store, "SELECT count(*) FROM " rows), 0)

TEST(time_counts_while_a_server_is_up_and_not_while_none_is) {
  const char *path = test_scratch_path("runs.db");
  gw_store *store = begin(path, 1);
  const char *id =
      gw_copy_text(test_arena, start_run(store, ring(5), "random(time_duration(100))")->id);
  now_ms += 25000;
  next_transaction(store, true);
  CHECK(take(store, reopen(store, id), 1, NULL).step.fulfilment == 0.25);
  finish(store);
  now_ms += 3600000;
  store = begin(path, 1);
  now_ms += 25000;
  next_transaction(store, true);
  CHECK(take(store, reopen(store, id), 1, NULL).step.fulfilment == 0.5);
  finish(store);
}

TEST(a_rollback_undoes_steps_starts_and_closes_in_the_cache_too) {
  gw_store *store = begin(NULL, 100);
  const char *kept = gw_copy_text(test_arena, start_run(store, shop(), NULL)->id);
  next_transaction(store, true);
  take(store, reopen(store, kept), 4, NULL);
  const char *lost = gw_copy_text(test_arena, start_run(store, door(), NULL)->id);
  MUST(gw_run_close(store, kept, &err));
  next_transaction(store, false);
  CHECK(!gw_run_open(store, lost, &err));
  CHECK_NUMBER(take(store, reopen(store, kept), 1, NULL).step.number, 1);
  finish(store);
}

static const char *rows_after_steps(const char *name, unsigned batch) {
  const char *path = test_scratch_path(name);
  gw_store *store = begin(path, 1);
  gw_run *run = start_run(store, ring(9), NULL);
  for (unsigned i = 1; i <= 300; i++) {
    gw_step_reply reply;
    MUST(
        gw_run_next(store, run, (gw_step_request){.batched = batch > 1}, test_arena, &reply, &err));
    if (batch > 1 && i % batch == 0) gw_run_save(store, run);
  }
  finish(store);
  return query(path,
               "SELECT * FROM step; SELECT * FROM visit; SELECT steps, hex(cursor) FROM attempt; "
               "SELECT id, hex(bytes) FROM walk_part");
}

TEST(steps_in_batches_leave_the_same_rows_as_single_ones) {
  CHECK_TEXT(rows_after_steps("batches.db", 50), rows_after_steps("single.db", 1));
}

TEST(history_in_memory_is_bounded_and_whatever_needs_the_rest_says_so) {
  gw_store *store = begin(NULL, 50);
  gw_run *run = start_run(store, ring(5), NULL);
  for (unsigned i = 0; i < 40; i++) {
    take(store, run, 25, i % 2 ? "key = !key" : NULL);
    CHECK(COUNT(store, "step") + COUNT(store, "data_call") <= 2 * 50 + 2);
    CHECK_NUMBER(COUNT(store, "step WHERE data_step NOT IN (SELECT number FROM step)"), 0);
  }
  const char *data = take(store, run, 1, NULL).data;
  gw_strings unread;
  for (unsigned i = 0; i < 500; i++)
    MUST(gw_run_set_data(store, run, &(gw_data_input){.script = "laps++"}, test_arena, &unread,
                         &err));
  CHECK(COUNT(store, "data_call") <= 100);
  gw_step_reply again;
  MUST(gw_run_next(store, run, (gw_step_request){.expected_step = &(uint64_t){1001}}, test_arena,
                   &again, &err));
  CHECK_TEXT(again.data, data);
  gw_trace trace;
  CHECK(!gw_run_trace(store, run, test_arena, &trace, &err));
  CHECK_CONTAINS(err.message, "--db");
  finish(store);
}

static int64_t bytes_in_use(gw_store *store) {
  return gw_row_int(gw_db_row(store,
                              "SELECT (page_count - freelist_count) * page_size FROM "
                              "pragma_page_count, pragma_freelist_count, pragma_page_size"),
                    0);
}

TEST(in_memory_attempts_that_ended_take_bounded_room_whether_or_not_they_are_closed) {
  gw_store *store = begin(NULL, 200);
  int64_t early = 0;
  for (unsigned round = 0; round < 600; round++) {
    gw_run *run = start_run(store, ring(4 + round % 50), "random(length(9))");
    take(store, run, 5, "laps = 1");
    MUST(gw_run_restart(store, run, true, (gw_indexes){&(uint32_t){4 + round % 50 + 1}, 1, 0},
                        &err));
    while (!take(store, run, 1, NULL).completed) continue;
    if (round % 2) MUST(gw_run_close(store, run->id, &err));
    next_transaction(store, true);
    if (round == 200) early = bytes_in_use(store);
  }
  CHECK_THAT(bytes_in_use(store) < early + early / 4, "%lld bytes, then %lld", (long long)early,
             (long long)bytes_in_use(store));
  finish(store);
}

TEST(in_memory_large_data_is_cut_without_the_steps_that_shrinking_needs) {
  gw_store *store = begin(NULL, 1000);
  gw_run *run = start_run(store, ring(4), NULL);
  take(store, run, 1, gw_format(test_arena, "note = '%020000d'", 0));
  const char *data = take(store, run, 400, "laps++").data;
  CHECK(COUNT(store, "step WHERE data IS NOT NULL") <= 2 * 1000 * 100 / 20000 + 2);
  gw_trace trace;
  MUST(gw_run_trace(store, run, test_arena, &trace, &err));
  CHECK_NUMBER(trace.steps.count, 401);
  CHECK_NUMBER(trace.calls.count, 401);
  gw_step_reply again;
  MUST(gw_run_next(store, run, (gw_step_request){.expected_step = &(uint64_t){401}}, test_arena,
                   &again, &err));
  CHECK_TEXT(again.data, data);
  finish(store);
}

TEST(an_earlier_step_is_blamed_also_when_the_start_of_the_run_is_gone) {
  gw_store *store = begin(NULL, 50);
  gw_run *run = start_run(store, ring(5), NULL);
  uint32_t element = take(store, run, 300, NULL).step.element;
  take(store, run, 3, NULL);
  CHECK(!gw_run_fail(store, run, (gw_failure_report){.step = &(uint64_t){2}}, &err));
  MUST(gw_run_fail(store, run, (gw_failure_report){.step = &(uint64_t){300}}, &err));
  CHECK_NUMBER(gw_run_step(run).number, 300);
  CHECK_NUMBER(gw_run_step(run).element, element);
  CHECK_NUMBER(gw_row_int(gw_db_row(store, "SELECT sum(count) FROM visit"), 0), 300);
  CHECK_NUMBER(
      gw_row_int(gw_db_row(store, "SELECT element FROM visit_result WHERE failed_here"), 0),
      element);
  finish(store);
}

TEST(a_trace_can_be_replayed_with_its_data_calls_also_across_a_restart_of_the_server) {
  const char *path = test_scratch_path("runs.db");
  gw_store *store = begin(path, 1);
  gw_run *run = start_run(store, door(), NULL);
  gw_strings unread;
  cJSON *values = cJSON_CreateObject();
  gw_json_add(values, "tries", gw_json_integer(1));
  MUST(gw_run_set_data(store, run, &(gw_data_input){GW_NONE, values, NULL}, test_arena, &unread,
                       &err));
  take(store, run, 1, "global.tries *= 3");
  const char *data = take(store, run, 2, "unlocked = true; global.tries += 1").data;
  gw_run_options options = run->options;
  gw_trace trace;
  MUST(gw_run_trace(store, run, test_arena, &trace, &err));
  gw_trace_follow(trace, &options.walk);
  options.schedule = trace.calls;
  CHECK_NUMBER(options.walk.path.count, 3);
  CHECK_NUMBER(options.schedule.count, 4);
  run = gw_run_start(store, run->snapshot, &options, &err);
  MUST(run);
  const char *id = gw_copy_text(test_arena, run->id);
  take(store, run, 1, NULL);
  finish(store);
  store = begin(path, 1);
  CHECK_TEXT(take(store, reopen(store, id), 2, NULL).data, data);
  CHECK_TEXT(data, "unlocked=true;global.tries=5");
  finish(store);
}

TEST(pruning_deletes_old_closed_runs_and_the_snapshots_that_only_they_used) {
  gw_store *store = begin(test_scratch_path("runs.db"), 1);
  gw_run *old = start_run(store, shop(), NULL);
  take(store, old, 4, NULL);
  MUST(gw_run_close(store, old->id, &err));
  start_run(store, door(), NULL);
  now_ms += 1000;
  next_transaction(store, true);
  MUST(gw_run_close(store, start_run(store, door(), NULL)->id, &err));
  gw_pruned pruned = gw_runs_prune(store, now_ms, false);
  CHECK(pruned.executions == 1 && pruned.steps == 4 && pruned.snapshots == 1 &&
        pruned.left_open == 1);
  pruned = gw_runs_prune(store, now_ms, true);
  CHECK(pruned.executions == 1 && pruned.snapshots == 0);
  CHECK_NUMBER(COUNT(store, "runs"), 1);
  CHECK_NUMBER(COUNT(store, "snapshot_element"), 3);
  finish(store);
}
