/* A client that keeps a record of what it really performed, and does everything else at random:
 * crashes, lost replies, cancellations, restarts, shrinking, shards, closing, copies, and several
 * steps at once. No report or view may call anything passed that the record does not, or lack a
 * failure that it has.
 *
 * The client is as simple as the manual allows: it sends expected_step only when told to. */
#include <string.h>

#include "graphwalker/random.h"
#include "graphwalker/table.h"
#include "verdicts/fixture.h"

enum { SPOKES = 3, MOST_RUNS = 400, TURNS = 260 };

typedef struct {
  const char *id;
  unsigned attempt;
  const char *observed; /* The argument for what it saw at step `done`, or "". */
  const cJSON *held;    /* The first of the steps that it has received and not yet performed. */
  int64_t done;         /* The last step of this attempt that it performed. */
  int64_t path;         /* Of the suite; 0 for a run of the whole model. */
  gw_strings failures;  /* As "ATTEMPT|STEP|MESSAGE". */
  bool halted, completed, closed;
} run_record;

typedef struct {
  uint64_t random;
  const char *path, *model; /* `path` is NULL in memory. */
  client *server;
  const cJSON *suite;
  run_record runs[MOST_RUNS];
  unsigned run_count;
  gw_table performed; /* "RUN|ATTEMPT|STEP|ELEMENT" and "RUN|ELEMENT". */
} record;

/* What the sample must hold, to be a fair one. */
static struct {
  unsigned conflicts, passed, failed, incomplete, whole_suites, copies, mismatches, undone;
} seen;

static bool one_in(record *r, uint32_t odds) { return gw_random_below(&r->random, odds) == 0; }

static bool was_performed(const record *r, const char *key) {
  return gw_table_find(&r->performed, 0, key) != GW_NONE;
}

static bool has_performed(const record *r, const run_record *run, const char *element) {
  return was_performed(r, gw_format(test_arena, "%s|%s", run->id, element));
}

static void connect_client(record *r) {
  r->server = r->path ? client_start("--db", r->path, NULL) : client_start(NULL);
}

static run_record *add_run(record *r, const char *id, int64_t path) {
  REQUIRE(r->run_count < MOST_RUNS);
  r->runs[r->run_count] = (run_record){.id = id, .attempt = 1, .observed = "", .path = path};
  return &r->runs[r->run_count++];
}

static unsigned some_edges(record *r) {
  return one_in(r, 2) ? 0 : 1 + gw_random_below(&r->random, 3);
}

/* The first, which leads to the others; NULL if the reply has none. */
static const cJSON *steps_in(const cJSON *reply) {
  if (json_at(reply, "steps")) return json_at(reply, "steps.0");
  const cJSON *element = json_at(reply, "element");
  return cJSON_IsObject(element) ? cJSON_DetachItemViaPointer((cJSON *)reply, (cJSON *)element)
                                 : NULL;
}

static void perform_one(record *r, run_record *run) {
  const char *element = text_at(run->held, "name");
  run->done = number_at(run->held, "step");
  gw_table_add(&r->performed, 0, gw_format(test_arena, "%s|%s", run->id, element));
  gw_table_add(
      &r->performed, 0,
      gw_format(test_arena, "%s|%u|%d|%s", run->id, run->attempt, (int)run->done, element));
  run->observed = json_at(run->held, "expected") && one_in(r, 2)
                      ? gw_format(test_arena, ",'observed':%s", text_at(run->held, "expected"))
                      : "";
  run->held = run->held->next;
}

static void perform(record *r, run_record *run) {
  while (run->held) perform_one(r, run);
}

/* Performs the steps in hand, and gets the next. */
static void go_on(record *r, run_record *run) {
  perform(r, run);
  const char *edges = gw_format(test_arena, ",'edges':%u", some_edges(r));
  const cJSON *reply =
      step(r->server, run->id, gw_format(test_arena, "%s%s", edges, run->observed));
  if (json_at(reply, "code")) {
    CHECK_TEXT(text_at(reply, "code"), "step_conflict");
    seen.conflicts++;
    if (number_at(reply, "current_step") > run->done) run->held = steps_in(reply);
    perform(r, run);
    reply = step(
        r->server, run->id,
        gw_format(test_arena, ",'expected_step':%d%s%s", (int)run->done + 1, edges, run->observed));
  }
  run->completed = cJSON_IsTrue(json_at(reply, "completed"));
  run->held = steps_in(reply);
}

/* It leaves the comparison to the server, and may first have to be told to name the step. */
static void observe_a_bug(record *r, run_record *run, unsigned bug) {
  int number = (int)number_at(run->held, "step");
  const char *observed = gw_format(test_arena, ",'observed':'bug %u.'", bug);
  const cJSON *reply = step(r->server, run->id, observed);
  if (strcmp(text_at(reply, "code"), "step_conflict") == 0)
    reply = step(r->server, run->id,
                 gw_format(test_arena, ",'expected_step':%d%s", number + 1, observed));
  CHECK_NUMBER(number_at(reply, "failed.step"), number);
  GW_PUSH(test_arena, &run->failures,
          gw_format(test_arena, "%u|%d|%s", run->attempt, number, text_at(reply, "message")));
  seen.mismatches++;
}

static void report_a_bug(record *r, run_record *run, unsigned bug) {
  int number = (int)number_at(run->held, "step");
  /* Only a step that came by itself has an id. */
  bool names = !json_at(run->held, "id") || one_in(r, 2);
  const char *named = names ? gw_format(test_arena, ",\"step\":%d", number) : "";
  seen.undone += run->held->next != NULL;
  const cJSON *reply = CALL(r->server, "report_failure",
                            "{'execution_id':'%s','message':'bug %u.'%s}", run->id, bug, named);
  CHECK_NUMBER(number_at(reply, "element.step"), number);
  GW_PUSH(test_arena, &run->failures,
          gw_format(test_arena, "%u|%d|bug %u.", run->attempt, number, bug));
}

static void fail_held_step(record *r, run_record *run) {
  static unsigned bugs;
  while (run->held->next && one_in(r, 2)) perform_one(r, run);
  (!run->held->next && json_at(run->held, "expected") ? observe_a_bug : report_a_bug)(r, run,
                                                                                      ++bugs);
  run->held = NULL;
  run->halted = true;
}

/* Each candidate passes, or fails at its last step. */
static void shrink(record *r, const run_record *failed) {
  for (int round = 0; round < 2; round++) {
    const cJSON *reply = CALL(r->server, "shrink_failure", "{'execution_id':'%s'}", failed->id);
    if (!json_at(reply, "execution_id")) return;
    run_record *candidate = add_run(r, text_at(reply, "execution_id"), -1);
    while (!candidate->held ||
           number_at(candidate->held, "step") < number_at(reply, "candidate_steps"))
      (candidate->held && candidate->held->next ? perform_one : go_on)(r, candidate);
    if (one_in(r, 2))
      fail_held_step(r, candidate);
    else
      while (!candidate->completed) go_on(r, candidate);
    candidate->closed = true;
  }
  CALL(r->server, "shrink_failure", "{'execution_id':'%s','stop':true}", failed->id);
}

static void restart(record *r, run_record *run) {
  CALL(r->server, "restart_execution", "{'execution_id':'%s','keep_coverage':%s}", run->id,
       one_in(r, 4) ? "false" : "true");
  run->attempt++;
  run->held = NULL;
  run->done = 0;
  run->observed = "";
  run->halted = run->completed = false;
}

static void check_rows_were_performed(const record *r, const char *path, const char *sql) {
  char *rows = gw_copy_text(test_arena, query(path, "%s", sql)), *rest = NULL;
  for (char *row = strtok_r(rows, " ", &rest); row; row = strtok_r(NULL, " ", &rest))
    CHECK_THAT(was_performed(r, row), "nobody performed %s: %s", row, sql);
}

static void check_views(const record *r, const char *path) {
  static const char *const claims[] = {
      "SELECT execution_id, attempt, step, element_id FROM steps WHERE result = 'passed'",
      ("SELECT execution_id, attempt, step, element_id FROM runs JOIN steps "
       "USING (execution_id, attempt) WHERE status = 'completed'"),
      "SELECT execution_id, requirement FROM requirement_coverage WHERE status = 'passed'",
      ("SELECT execution_id, element_id FROM runs JOIN element_coverage USING (execution_id, "
       "attempt) "
       "WHERE status = 'completed' AND generator <> 'path'")};
  for (size_t i = 0; i < GW_COUNT(claims); i++) check_rows_were_performed(r, path, claims[i]);
  const char *runs = query(path, "SELECT execution_id, attempt, steps, message FROM runs");
  for (const run_record *run = r->runs; run < r->runs + r->run_count; run++) {
    CHECK_CONTAINS(runs, run->id);
    for (uint32_t i = 0; i < run->failures.count; i++)
      CHECK_CONTAINS(runs, gw_format(test_arena, "%s|%s", run->id, run->failures.items[i]));
  }
}

/* The client has asked for a step, and never sees the answer. */
static void lose_reply(record *r, run_record *run) {
  perform(r, run);
  if (!r->path || one_in(r, 2)) {
    cancel_next_step(r->server, run->id, some_edges(r), one_in(r, 2));
    return;
  }
  if (one_in(r, 3)) {
    client_begin_call(r->server, "next_step", "{'execution_id':'%s'}", run->id);
    client_kill(r->server);
  } else {
    lose_step_in_a_crash(r->server, run->id, some_edges(r));
  }
  check_views(r, copy_file(r->path, gw_format(test_arena, "copy-%u.db", seen.copies++)));
  connect_client(r);
}

static void start_something(record *r) {
  uint32_t path = gw_random_below(&r->random, SPOKES + 1);
  if (path)
    add_run(r, start_path(r->server, r->model, cJSON_GetArrayItem(r->suite, (int)path - 1)), path);
  else
    add_run(r, start(r->server, r->model, gw_format(test_arena, ",'seed':%u", r->run_count)), 0);
}

static void take_turn(record *r, run_record *run) {
  if (one_in(r, run->completed || run->halted ? 2 : 60)) {
    CALL(r->server, "close_execution", "{'execution_id':'%s'}", run->id);
    run->closed = true;
  } else if (run->halted || run->completed || one_in(r, 15)) {
    if (run->halted && one_in(r, 2)) shrink(r, run);
    restart(r, run);
  } else if (run->held && one_in(r, 40)) {
    fail_held_step(r, run);
  } else if (one_in(r, 12)) {
    lose_reply(r, run);
  } else if (r->path && one_in(r, 60)) {
    client_close(r->server);
    connect_client(r);
  } else {
    go_on(r, run);
  }
}

static bool has_covered(const record *r, const run_record *run, unsigned spoke) {
  return has_performed(r, run, gw_format(test_arena, "out%u", spoke)) &&
         has_performed(r, run, gw_format(test_arena, "back%u", spoke));
}

/* Without the quotes around an observed one, which XML escapes. */
static const char *bug_in(const char *failure) {
  const char *bug = strstr(failure, "bug");
  return gw_copy_span(test_arena, bug, strcspn(bug, "\""));
}

static void check_report(record *r, const run_record *run) {
  const cJSON *reply = report(r->server, run->id, "");
  const char *verdict = text_at(reply, "outcome"), *xml = text_at(reply, "text");
  bool passed = strcmp(verdict, "passed") == 0;
  *(passed ? &seen.passed : run->failures.count ? &seen.failed : &seen.incomplete) += 1;
  if (run->failures.count) CHECK_TEXT(verdict, "failed");
  if (run->completed && !run->failures.count) CHECK_TEXT(verdict, "passed");
  for (uint32_t i = 0; i < run->failures.count; i++)
    CHECK_CONTAINS(xml, bug_in(run->failures.items[i]));
  unsigned covered = 0;
  for (unsigned spoke = 0; spoke < SPOKES; spoke++) covered += has_covered(r, run, spoke);
  if (passed) CHECK(!run->held && covered >= (run->path ? 1 : SPOKES));
  static const char mark[] = "requirements\" name=\"";
  for (const char *at = xml; (at = strstr(at, mark));) {
    at += strlen(mark);
    if (strchr(at, '>')[-1] == '/')
      CHECK(has_performed(r, run, gw_copy_span(test_arena, at, strcspn(at, "\""))));
  }
}

/* Of some of the suite's runs, as if the jobs of the others were lost. */
static void check_suite(record *r) {
  gw_text ids = {.arena = test_arena};
  const char *last = NULL;
  unsigned covered = 0, count = 0;
  for (const run_record *run = r->runs; run < r->runs + r->run_count; run++) {
    bool went_well = run->completed && !run->failures.count;
    if (run->path <= 0 || (went_well ? one_in(r, 3) : !one_in(r, 20))) continue;
    gw_text_add_format(&ids, "%s'%s'", count++ ? "," : "", last = run->id);
    for (unsigned spoke = 0; spoke < SPOKES; spoke++)
      covered |= (unsigned)has_covered(r, run, spoke) << spoke;
  }
  if (!count) return;
  const cJSON *reply = report(r->server, last, gw_format(test_arena, ",'merge':[%s]", ids.bytes));
  if (strcmp(text_at(reply, "outcome"), "passed") != 0) return;
  CHECK_NUMBER(covered, (1 << SPOKES) - 1);
  seen.whole_suites++;
}

/* Each edge out of the hub has an argument, and expects a result. */
static const char *star_with_data(void) {
  return replaced(
      star(SPOKES, ""), "\"actions\":[\"trips++;\"]",
      double_quoted("'parameters':{'n':[1,2]},'actions':['trips += n;'],'expect':'trips'"));
}

static void play(uint64_t seed, const char *path) {
  record *r = GW_NEW(test_arena, record, 1);
  *r = (record){
      .random = seed, .path = path, .model = star_with_data(), .performed.arena = test_arena};
  connect_client(r);
  r->suite =
      json_at(CALL(r->server, "generate_paths", "{'model':%s,'max_length':2,'shards':2}", r->model),
              "paths");
  for (unsigned turn = 0; turn < TURNS; turn++) {
    run_record *open[MOST_RUNS];
    uint32_t count = 0;
    for (unsigned i = 0; i < r->run_count; i++)
      if (!r->runs[i].closed) open[count++] = &r->runs[i];
    if (count < 2) {
      start_something(r);
      continue;
    }
    run_record *run = open[gw_random_below(&r->random, count)];
    take_turn(r, run);
    if (one_in(r, 4)) check_report(r, run);
  }
  for (unsigned i = 0; i < r->run_count; i++)
    if (r->runs[i].path >= 0) check_report(r, &r->runs[i]);
  for (int i = 0; i < 4; i++) check_suite(r);
  if (path) check_views(r, path);
  client_close(r->server);
}

static void play_many(bool with_file, unsigned rounds) {
  memset(&seen, 0, sizeof seen);
  for (unsigned seed = 1; seed <= rounds; seed++)
    play(seed, with_file ? test_scratch_path(gw_format(test_arena, "%u.db", seed)) : NULL);
  CHECK(seen.conflicts && seen.passed && seen.failed && seen.incomplete && seen.whole_suites);
  CHECK(seen.mismatches && seen.undone && (seen.copies || !with_file));
}

TEST(in_memory_nothing_passes_but_what_the_client_performed) {
  play_many(false, test_rounds(12, 300));
}

TEST(with_a_file_nothing_passes_but_what_the_client_performed) {
  play_many(true, test_rounds(6, 100));
}
