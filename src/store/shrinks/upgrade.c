#include "store/shrinks/upgrade.h"

#include "store/runs/live.h"
#include "store/shrinks/cases.h"

/* A candidate names only the execution that it was run for. Its attempt is the last one with a
 * shrinking that had failed by then. */
#define FAILED_CANDIDATES                                                                       \
  "SELECT " GW_OPTION_COLUMNS                                                                   \
  ", x.name, a.id, a.steps, a.message, t.element, "                                             \
  "(SELECT max(f.id) FROM execution o JOIN shrink s ON s.execution = o.id JOIN attempt f "      \
  "ON f.execution = o.id AND f.number = s.attempt WHERE o.name = x.rerun_of AND f.id < a.id), " \
  "x.snapshot FROM execution x JOIN attempt a ON a.execution = x.id "                           \
  "JOIN step t ON t.attempt = a.id AND t.number = a.steps "                                     \
  "WHERE x.rerun_of IS NOT NULL AND a.status = 'failed' ORDER BY x.snapshot, a.id"
enum { NAME = GW_OPTION_COLUMN_COUNT, ATTEMPT, STEPS, MESSAGE, ELEMENT, SHRUNK, SNAPSHOT };

static bool add_case(gw_store *store, gw_row *row, const gw_graph *graph, gw_arena *scratch) {
  gw_run_options options;
  gw_error err;
  if (!gw_options_read(store, row, graph->document, scratch, &options, &err)) return false;
  if (gw_row_int(row, STEPS) < 1 || gw_row_count(row, ELEMENT) >= graph->element_count)
    return gw_db_damaged(store, "the steps of a candidate", &err);
  gw_case failed =
      gw_case_of_run(&options, gw_candidate_trace(scratch, &options, gw_row_count(row, STEPS),
                                                  (uint32_t)gw_row_count(row, ELEMENT)));
  failed.message = gw_row_text(row, MESSAGE);
  gw_cases_add_rerun(store, gw_row_int(row, ATTEMPT), gw_row_int(row, SHRUNK), graph, &failed);
  return true;
}

void gw_shrinks_upgrade(gw_store *store) {
  gw_arena graph_arena = {0}, scratch = {0};
  gw_arena *before = gw_json_use(&graph_arena);
  const gw_graph *graph = NULL;
  int64_t snapshot = 0;
  gw_error ignored;
  for (gw_row *row = gw_db_select(store, FAILED_CANDIDATES); gw_db_next(store, row);) {
    if (!graph || gw_row_int(row, SNAPSHOT) != snapshot) {
      snapshot = gw_row_int(row, SNAPSHOT);
      gw_arena_reset(&graph_arena);
      const gw_document *document =
          gw_run_document(store, gw_row_text(row, NAME), &graph_arena, &ignored);
      if (!document) break;
      graph = gw_graph_new(&graph_arena, document);
    }
    gw_arena_reset(&scratch);
    if (!add_case(store, row, graph, &scratch)) break;
  }
  gw_db_run(store,
            "UPDATE shrink SET reruns = counted.reruns FROM (SELECT o.id, count(*) AS reruns "
            "FROM execution x JOIN execution o ON o.name = x.rerun_of GROUP BY o.id) AS counted "
            "WHERE counted.id = shrink.execution");
  gw_json_use(before);
  gw_arena_free(&graph_arena);
  gw_arena_free(&scratch);
}
