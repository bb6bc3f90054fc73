#include "graphwalker/shrinks.h"

#include <string.h>

#include "store/database.h"

#define EXECUTION_NAMED "(SELECT id FROM execution WHERE name = ?1)"

typedef struct {
  gw_store *store;
  gw_arena *arena;
  const gw_run *failed;
  gw_shrink *shrink;
  const char *candidate_id; /* NULL unless one was given out and is still open. */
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

static gw_rerun rerun_of(const char *status) {
  if (!status) return GW_RERUN_SKIPPED;
  if (strcmp(status, gw_run_status_name(GW_FAILED)) == 0) return GW_RERUN_FAILED;
  return strcmp(status, gw_run_status_name(GW_COMPLETED)) == 0 ? GW_RERUN_PASSED : GW_RERUN_STUCK;
}

static bool close_candidate(shrinking *s, gw_error *err) {
  const char *id = s->candidate_id;
  s->candidate_id = NULL;
  return !id || gw_run_close(s->store, id, err);
}

/* Restores what was learned, and adds how the candidate has ended, unless it is still to be run. */
static bool resume(shrinking *s, gw_error *err) {
  gw_row *row =
      gw_db_row(s->store,
                "SELECT attempt, state, candidate IS NOT NULL, candidate_status, candidate_steps, "
                "(SELECT name FROM execution WHERE name = candidate AND closed_at IS NULL) "
                "FROM shrink WHERE execution = " EXECUTION_NAMED " ORDER BY attempt DESC",
                gw_sql_text(s->failed->id));
  if (!row) return true;
  s->candidate_id = gw_row_copy_text(row, 5, s->arena);
  if (gw_row_count(row, 0) != s->failed->attempt) return close_candidate(s, err);
  if (!gw_shrink_restore(s->shrink, gw_row_blob(row, 1)))
    return gw_db_damaged(s->store, "the shrinking of this failure", err);
  const char *status = gw_row_text(row, 3);
  if (!gw_row_int(row, 2) || (s->candidate_id && !status)) return true;
  gw_shrink_judge(s->shrink, rerun_of(status), gw_row_count(row, 4));
  return close_candidate(s, err);
}

static bool start_candidate(shrinking *s, gw_trace candidate, gw_error *err) {
  gw_run_options options = s->failed->options;
  options.walk.has_start = true;
  options.walk.start = candidate.steps.items[0];
  options.walk.path = candidate.steps;
  options.schedule = candidate.calls;
  const gw_run *run = gw_run_start(s->store, s->failed->snapshot, &options, err);
  if (!run) return false;
  s->candidate_id = gw_copy_text(s->arena, run->id);
  gw_db_run(s->store, "UPDATE execution SET rerun_of = ? WHERE name = ?",
            gw_sql_text(s->failed->id), gw_sql_text(run->id));
  return true;
}

static void save(const shrinking *s) {
  gw_text state = {.arena = s->arena};
  gw_shrink_save(s->shrink, &state);
  gw_db_run(s->store, "REPLACE INTO shrink VALUES (" EXECUTION_NAMED ", ?2, ?3, NULL, NULL, ?4)",
            gw_sql_text(s->failed->id), gw_sql_count(s->failed->attempt),
            gw_sql_text(s->candidate_id), gw_sql_blob(state.bytes, state.length));
}

bool gw_run_shrink(gw_store *store, const char *execution_id, bool stop, gw_arena *arena,
                   gw_shrink_reply *reply, gw_error *err) {
  const gw_run *failed = gw_run_open(store, failed_id_of(store, execution_id, arena), err);
  gw_trace trace, candidate = {0};
  if (!failed || !check_failed(failed, err) ||
      !gw_run_trace(store, failed, arena, &trace.steps, &trace.calls, err))
    return false;
  shrinking s = {store, arena, failed, gw_shrink_new(arena, failed->walk, trace), NULL};
  if (!resume(&s, err) || (stop && !close_candidate(&s, err))) return false;
  bool unfinished = s.candidate_id != NULL;
  if (!stop && gw_shrink_propose(s.shrink, &candidate) && !unfinished &&
      !start_candidate(&s, candidate, err))
    return false;
  if (!unfinished) save(&s);
  *reply = (gw_shrink_reply){.graph = failed->graph,
                             .original_steps = trace.steps.count,
                             .so_far = gw_shrink_result(s.shrink),
                             .candidate_id = s.candidate_id,
                             .candidate_steps = candidate.steps.count,
                             .unfinished = unfinished};
  return true;
}
