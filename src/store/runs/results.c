/* What a live run has shown, read from its walk. The view visit_result says the same of rows. */
#include "store/runs/live.h"

static gw_result own_result(const gw_run *run, uint64_t steps, uint32_t element) {
  gw_visit visit = gw_walk_visit(run->walk, element);
  if (visit.count == 0) return GW_UNTESTED;
  if (visit.last_step == steps && run->status == GW_FAILED) return GW_FAULTY;
  if (run->options.walk.offline) return GW_PLANNED;
  /* No more than one step is pending. */
  bool has_passed = visit.count > 1 || visit.last_step <= ((const gw_live *)run)->passed;
  return has_passed ? GW_PASSED : GW_PENDING;
}

static gw_result result_of(const gw_run *run, uint64_t steps, uint32_t element) {
  const uint8_t *inherited = ((const gw_live *)run)->inherited;
  gw_result own = own_result(run, steps, element);
  return inherited && inherited[element] > own ? (gw_result)inherited[element] : own;
}

gw_requirements gw_run_requirements(const gw_run *run, gw_arena *arena) {
  const gw_graph *graph = run->graph;
  uint32_t count = graph->requirements.keys.count;
  uint64_t steps = gw_run_step(run).number;
  gw_requirement *all = GW_NEW(arena, gw_requirement, count);
  for (uint32_t element = 0; count > 0 && element < graph->element_count; element++) {
    gw_indexes own = gw_group(&graph->requirements_of, element);
    if (own.count == 0 || !gw_walk_counts(run->walk, element)) continue;
    gw_result result = result_of(run, steps, element);
    for (uint32_t i = 0; i < own.count; i++) {
      gw_requirement *requirement = &all[own.items[i]];
      requirement->name = graph->requirements.keys.items[own.items[i]].text;
      if (result >= GW_PASSED && result > requirement->result) requirement->result = result;
    }
  }
  gw_requirements counted = {.items = all};
  for (uint32_t i = 0; i < count; i++)
    if (all[i].name) all[counted.count++] = all[i];
  return counted;
}
