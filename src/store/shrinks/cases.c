#include "store/shrinks/cases.h"

#include "graphwalker/shrinks.h"
#include "store/database.h"

int64_t gw_cases_attempt_row(gw_store *store, const gw_run *run) {
  return gw_row_int(gw_db_row(store,
                              "SELECT a.id FROM execution x JOIN attempt a ON a.execution = x.id "
                              "WHERE x.name = ? AND a.number = ?",
                              gw_sql_text(run->id), gw_sql_count(run->attempt)),
                    0);
}

gw_case gw_case_of_run(const gw_run_options *options, gw_trace trace) {
  return (gw_case){.trace = trace,
                   .global_data = options->walk.global_data,
                   .walk_blocked = options->walk.walk_blocked};
}

/* The last step may lie beyond the path, since one that ends with an edge goes on to its target. */
gw_trace gw_candidate_trace(gw_arena *arena, const gw_run_options *options, uint64_t steps,
                            uint32_t element) {
  gw_trace path = {.steps = options->walk.path, .arguments = options->walk.path_arguments};
  gw_trace trace = {.calls = options->schedule};
  for (uint32_t i = 0; i + 1 < steps && i < path.steps.count; i++)
    gw_trace_push(arena, &trace, path.steps.items[i], gw_trace_arguments(path, i));
  gw_trace_push(arena, &trace, element, gw_trace_arguments(path, trace.steps.count));
  return trace;
}

static uint32_t failed_element(const gw_case *failed) {
  return failed->trace.steps.items[failed->trace.steps.count - 1];
}

/* Messages with numbers in them make a case of nearly every reproduction, and the early ones are
 * long. Only the shortest is ever replayed, so the others keep their message and last steps. */
static void trim_superseded(gw_store *store, int64_t attempt) {
  enum { KEPT_STEPS = 40 }; /* Enough to tell a reader how the walk got there. */
  gw_db_run(
      store,
      "UPDATE failure_case SET json = json_object('path', (SELECT json_group_array(json(value)) "
      "FROM json_each(failure_case.json, '$.path') WHERE key >= steps - ?2), "
      "'failure', json_extract(json, '$.failure')) "
      "WHERE attempt = ?1 AND found_for IS NULL AND json_array_length(json, '$.path') > ?2 "
      "AND steps > (SELECT min(steps) FROM failure_case WHERE attempt = ?1)",
      gw_sql_int(attempt), gw_sql_int(KEPT_STEPS));
}

void gw_cases_add(gw_store *store, int64_t attempt, int64_t found_for, int64_t walked_by,
                  const gw_graph *graph, const gw_case *failed) {
  gw_arena scratch = {0};
  gw_arena *before = gw_json_use(&scratch);
  const char *json = gw_json_text(&scratch, gw_case_to_json(graph, failed));
  gw_json_use(before);
  /* Of cases that are as long, the one in the latest row has the simplest arguments. */
  gw_db_run(store,
            "REPLACE INTO failure_case SELECT ?1, coalesce(?2, ?3, ''), ?4, ?5, nullif(?6, 0), ?7, "
            "(SELECT s.observed FROM attempt a JOIN step s ON s.attempt = a.id "
            "AND s.number = a.steps WHERE a.id = ?8) "
            "WHERE NOT EXISTS (SELECT 1 FROM failure_case "
            "WHERE attempt = ?1 AND symptom = coalesce(?2, ?3, '') AND steps < ?5)",
            gw_sql_int(attempt), gw_sql_text(failed->signature), gw_sql_text(failed->message),
            gw_sql_int(failed_element(failed)), gw_sql_int(failed->trace.steps.count),
            gw_sql_int(found_for), gw_sql_text(json), gw_sql_int(walked_by));
  trim_superseded(store, attempt);
  gw_arena_free(&scratch);
}

void gw_cases_add_rerun(gw_store *store, int64_t attempt, int64_t shrunk, const gw_graph *graph,
                        const gw_case *failed) {
  bool same = gw_db_row(store,
                        "SELECT 1 FROM attempt a JOIN shrink s ON s.execution = a.execution AND "
                        "s.attempt = a.number WHERE a.id = ? AND s.element = ? "
                        "AND (a.signature IS NULL OR a.signature = ?)",
                        gw_sql_int(shrunk), gw_sql_int(failed_element(failed)),
                        gw_sql_text(failed->signature)) != NULL;
  gw_cases_add(store, same ? shrunk : attempt, same ? 0 : shrunk, attempt, graph, failed);
  if (same) {
    gw_db_run(store,
              "UPDATE shrink SET reproduced_steps = min(?2, coalesce(reproduced_steps, ?2)) "
              "WHERE candidate = (SELECT name FROM attempt a JOIN execution x "
              "ON x.id = a.execution WHERE a.id = ?1)",
              gw_sql_int(attempt), gw_sql_int(failed->trace.steps.count));
  } else {
    gw_db_run(store,
              "UPDATE execution SET stumbled = 1 "
              "WHERE id = (SELECT execution FROM attempt WHERE id = ?)",
              gw_sql_int(attempt));
  }
}

void gw_shrinks_note_failure(gw_store *store, const gw_run *run) {
  gw_row *row = gw_db_row(store,
                          "SELECT (SELECT a.id FROM shrink s JOIN attempt a "
                          "ON a.execution = s.execution AND a.number = s.attempt "
                          "WHERE s.execution = (SELECT id FROM execution WHERE name = x.rerun_of) "
                          "ORDER BY s.candidate IS ?1 DESC, s.attempt DESC LIMIT 1) "
                          "FROM execution x WHERE name = ?1 AND rerun_of IS NOT NULL",
                          gw_sql_text(run->id));
  if (!row) return;
  gw_arena scratch = {0};
  gw_error ignored;
  /* Its history also has the data that the client added, but in memory may have been cut. */
  gw_trace trace;
  if (!gw_run_trace(store, run, &scratch, &trace, &ignored)) {
    gw_step last = gw_run_step(run);
    trace = gw_candidate_trace(&scratch, &run->options, last.number, last.element);
  }
  gw_case failed = gw_case_of_run(&run->options, trace);
  failed.message = run->message;
  failed.signature = run->signature;
  gw_cases_add_rerun(store, gw_cases_attempt_row(store, run), gw_row_int(row, 0), run->graph,
                     &failed);
  gw_arena_free(&scratch);
}

const char *gw_cases_shortest(gw_store *store, int64_t attempt, gw_arena *arena, uint64_t *steps) {
  gw_row *row = gw_db_row(
      store, "SELECT json, steps FROM failure_case WHERE attempt = ? ORDER BY steps, rowid DESC",
      gw_sql_int(attempt));
  *steps = gw_row_count(row, 1);
  return gw_row_copy_text(row, 0, arena);
}

gw_strings gw_cases_stumbled_on(gw_store *store, int64_t shrunk, gw_arena *arena) {
  gw_strings cases = {0};
  gw_row *row =
      gw_db_select(store,
                   "SELECT json, min(steps) AS least FROM failure_case WHERE found_for = ? "
                   "GROUP BY element, symptom ORDER BY least, element, symptom LIMIT ?",
                   gw_sql_int(shrunk), gw_sql_int(GW_MOST_OTHER_FAILURES));
  while (gw_db_next(store, row)) GW_PUSH(arena, &cases, gw_row_copy_text(row, 0, arena));
  return cases;
}
