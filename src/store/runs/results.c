/* What a run has shown of its requirements. It is read from rows, since a walk does not know which
 * of its steps are pending or were undone. */
#include "store/runs/live.h"

/* A gw_result for each element, in which all below GW_PASSED are GW_UNTESTED. */
static const uint8_t *read_results(gw_store *store, const gw_run *run, gw_arena *arena) {
  uint8_t *results = GW_NEW(arena, uint8_t, run->graph->element_count);
  gw_row *row = gw_db_select(store,
                             "SELECT element, result FROM visit_result WHERE attempt = ? "
                             "AND result BETWEEN ? AND ? AND element BETWEEN 0 AND ? - 1",
                             gw_sql_int(((const gw_live *)run)->attempt_row), gw_sql_int(GW_PASSED),
                             gw_sql_int(GW_FAULTY), gw_sql_int(run->graph->element_count));
  while (gw_db_next(store, row)) results[gw_row_count(row, 0)] = (uint8_t)gw_row_count(row, 1);
  return results;
}

gw_requirements gw_run_requirements(gw_store *store, const gw_run *run, gw_arena *arena) {
  const gw_graph *graph = run->graph;
  uint32_t count = graph->requirements.keys.count;
  const uint8_t *results = count ? read_results(store, run, arena) : NULL;
  gw_requirement *all = GW_NEW(arena, gw_requirement, count);
  for (uint32_t element = 0; count > 0 && element < graph->element_count; element++) {
    gw_indexes own = gw_group(&graph->requirements_of, element);
    if (own.count == 0 || !gw_walk_counts(run->walk, element)) continue;
    gw_result result = (gw_result)results[element];
    for (uint32_t i = 0; i < own.count; i++) {
      gw_requirement *requirement = &all[own.items[i]];
      requirement->name = graph->requirements.keys.items[own.items[i]].text;
      if (result > requirement->result) requirement->result = result;
    }
  }
  gw_requirements counted = {.items = all};
  for (uint32_t i = 0; i < count; i++)
    if (all[i].name) all[counted.count++] = all[i];
  return counted;
}
