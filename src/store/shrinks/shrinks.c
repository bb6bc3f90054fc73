#include "graphwalker/shrinks.h"

#include <string.h>

#include "store/database.h"
#include "store/shrinks/cases.h"

#define EXECUTION_NAMED "(SELECT id FROM execution WHERE name = ?1)"

typedef struct {
  gw_store *store;
  gw_arena *arena;
  const gw_run *failed;
  gw_shrink *shrink;
  const char *candidate_id; /* NULL unless one was given out and is still open. */
  const char *finished_id;  /* The same, once it is no longer wanted; it is then to be closed. */
} shrinking;

static const char *failed_id_of(gw_store *store, const char *execution_id, gw_arena *arena) {
  gw_row *row = gw_db_row(store,
                          "SELECT name FROM shrink CROSS JOIN execution x ON x.id = execution "
                          "WHERE candidate = ? AND closed_at IS NULL",
                          gw_sql_text(execution_id));
  return row ? gw_row_copy_text(row, 0, arena) : execution_id;
}

static bool check_failed(const gw_run *run, gw_error *err) {
  return run->status == GW_FAILED ||
         gw_fail(err, GW_INVALID_INPUT,
                 "this execution is %s, so it has no failure to shrink; call report_failure at the "
                 "step that fails, and shrink_failure before restart_execution",
                 gw_run_status_name(run->status));
}

/* For a candidate that has not shown the failure. */
static gw_rerun rerun_of(const char *status) {
  if (!status) return GW_RERUN_SKIPPED;
  if (strcmp(status, gw_run_status_name(GW_FAILED)) == 0) return GW_RERUN_FAILED_OTHERWISE;
  return strcmp(status, gw_run_status_name(GW_COMPLETED)) == 0 ? GW_RERUN_PASSED : GW_RERUN_STUCK;
}

static void finish_candidate(shrinking *s) {
  if (s->candidate_id) s->finished_id = s->candidate_id;
  s->candidate_id = NULL;
}

/* Restores what was learned, and adds how the candidate has ended, unless it is still to be run. */
static bool resume(shrinking *s, gw_error *err) {
  gw_row *row = gw_db_row(
      s->store,
      "SELECT attempt, state, candidate IS NOT NULL, candidate_status, candidate_steps, "
      "(SELECT name FROM execution WHERE name = candidate AND closed_at IS NULL), "
      "reproduced_steps FROM shrink WHERE execution = " EXECUTION_NAMED " ORDER BY attempt DESC",
      gw_sql_text(s->failed->id));
  if (!row) return true;
  s->candidate_id = gw_row_copy_text(row, 5, s->arena);
  if (gw_row_count(row, 0) != s->failed->attempt) {
    finish_candidate(s);
    return true;
  }
  if (!gw_shrink_restore(s->shrink, gw_row_blob(row, 1)))
    return gw_db_damaged(s->store, "the shrinking of this failure", err);
  const char *status = gw_row_text(row, 3);
  if (!gw_row_int(row, 2) || (s->candidate_id && !status)) return true;
  if (gw_row_is_null(row, 6))
    gw_shrink_judge(s->shrink, rerun_of(status), gw_row_count(row, 4));
  else
    gw_shrink_judge(s->shrink, GW_RERUN_FAILED, gw_row_count(row, 6));
  finish_candidate(s);
  return true;
}

static bool start_candidate(shrinking *s, gw_trace candidate, gw_error *err) {
  gw_run_options options = s->failed->options;
  gw_trace_follow(candidate, &options.walk);
  options.schedule = candidate.calls;
  options.rerun_of = s->failed->id;
  const gw_run *run = gw_run_start(s->store, s->failed->snapshot, &options, err);
  if (!run) return false;
  s->candidate_id = gw_copy_text(s->arena, run->id);
  return true;
}

static void save(const shrinking *s, gw_shrunk so_far) {
  gw_text state = {.arena = s->arena};
  gw_shrink_save(s->shrink, &state);
  gw_db_run(s->store,
            "REPLACE INTO shrink (execution, attempt, candidate, state, element, reruns, minimal) "
            "VALUES (" EXECUTION_NAMED ", ?2, ?3, ?4, ?5, ?6, ?7)",
            gw_sql_text(s->failed->id), gw_sql_count(s->failed->attempt),
            gw_sql_text(s->candidate_id), gw_sql_blob(state.bytes, state.length),
            gw_sql_int(gw_run_step(s->failed).element), gw_sql_int(so_far.reruns),
            gw_sql_int(so_far.minimal));
}

/* Each candidate that failed has left its case. The run itself gets one if nothing is shorter. */
static void add_cases(const shrinking *s, gw_trace whole, gw_trace shortest,
                      gw_shrink_reply *reply) {
  int64_t attempt = gw_cases_attempt_row(s->store, s->failed);
  gw_case failed = gw_case_of_run(&s->failed->options, shortest);
  reply->shortest_case = gw_cases_shortest(s->store, attempt, s->arena, &reply->steps);
  if (!reply->shortest_case || reply->steps > shortest.steps.count) {
    /* A shorter walk has none only if its candidate was pruned from a file of format 1. */
    if (shortest.steps.count == whole.steps.count) failed.message = s->failed->message;
    failed.signature = s->failed->signature;
    gw_cases_add(s->store, attempt, 0, attempt, s->failed->graph, &failed);
    reply->shortest_case = gw_cases_shortest(s->store, attempt, s->arena, &reply->steps);
  }
  reply->other_cases = gw_cases_stumbled_on(s->store, attempt, s->arena);
}

/* False unless the execution is closed, and its latest shrinking has left a case. */
static bool recall(gw_store *store, const char *execution_id, gw_arena *arena,
                   gw_shrink_reply *reply) {
  gw_row *row = gw_db_row(store,
                          "SELECT a.id, a.steps, s.reruns, s.minimal FROM execution x "
                          "JOIN shrink s ON s.execution = x.id "
                          "JOIN attempt a ON a.execution = x.id AND a.number = s.attempt "
                          "WHERE x.name = ? AND closed_at IS NOT NULL ORDER BY s.attempt DESC",
                          gw_sql_text(execution_id));
  if (!row) return false;
  *reply = (gw_shrink_reply){.original_steps = gw_row_count(row, 1),
                             .reruns = (uint32_t)gw_row_count(row, 2),
                             .minimal = gw_row_int(row, 3),
                             .other_cases = gw_cases_stumbled_on(store, gw_row_int(row, 0), arena)};
  reply->shortest_case = gw_cases_shortest(store, gw_row_int(row, 0), arena, &reply->steps);
  return reply->shortest_case != NULL;
}

/* It changes whenever a candidate is given out or ends. */
static const char *stage_of(const shrinking *s) {
  gw_row *row =
      gw_db_row(s->store,
                "SELECT printf('%d %d %s %s', attempt, reruns, candidate, candidate_status) "
                "FROM shrink WHERE execution = " EXECUTION_NAMED " ORDER BY attempt DESC",
                gw_sql_text(s->failed->id));
  return row ? gw_row_copy_text(row, 0, s->arena) : "";
}

/* It reads, then works out the next candidate, and only then writes. */
bool gw_run_shrink(gw_store *store, const char *execution_id, bool stop, gw_arena *arena,
                   gw_shrink_reply *reply, gw_error *err) {
  if (recall(store, execution_id, arena, reply)) return true;
  const gw_run *failed = gw_run_open(store, failed_id_of(store, execution_id, arena), err);
  gw_trace trace, candidate = {0};
  if (!failed || !check_failed(failed, err) || !gw_run_trace(store, failed, arena, &trace, err))
    return false;
  shrinking s = {.store = store, .arena = arena, .failed = failed};
  gw_store_pause(store);
  s.shrink = gw_shrink_new(arena, failed->walk, trace);
  if (!gw_run_resume(store, failed, err) || !resume(&s, err)) return false;
  if (stop) finish_candidate(&s);
  bool unfinished = s.candidate_id != NULL;
  const char *stage = stage_of(&s);
  gw_store_pause(store);
  bool goes_on = !stop && gw_shrink_propose(s.shrink, &candidate);
  gw_shrunk so_far = gw_shrink_result(s.shrink);
  if (!gw_run_resume(store, failed, err)) return false;
  if (strcmp(stage, stage_of(&s)) != 0) return gw_db_overtaken(store, err);

  if (s.finished_id && !gw_run_close(store, s.finished_id, err)) return false;
  if (goes_on && !unfinished && !start_candidate(&s, candidate, err)) return false;
  if (!unfinished) save(&s, so_far);
  *reply = (gw_shrink_reply){.original_steps = gw_run_step(failed).number,
                             .steps = so_far.shortest.steps.count,
                             .reruns = so_far.reruns,
                             .candidate_id = s.candidate_id,
                             .candidate_steps = candidate.steps.count,
                             .unfinished = unfinished,
                             .minimal = so_far.minimal};
  if (!s.candidate_id) add_cases(&s, trace, so_far.shortest, reply);
  return true;
}
