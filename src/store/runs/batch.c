/* Several steps for one call: taking them ahead of the client's answer, and reading them back for a
 * client that lost the reply. */
#include "graphwalker/walk_ahead.h"
#include "store/runs/live.h"

/* Jumps are steps too, and a walk might take nothing else. */
enum { MOST_STEPS_PER_EDGE = 4 };

static const char *print_variables(const gw_live *live, uint32_t model, gw_arena *arena) {
  return gw_json_text(arena, gw_data_to_json(gw_walk_data(live->run.walk), model));
}

gw_issued_step gw_batch_capture(const gw_live *live, bool with_variables, gw_arena *arena) {
  const gw_data *data = gw_walk_data(live->run.walk);
  gw_step step = gw_walk_step(live->run.walk);
  step.arguments = gw_copy_text(arena, step.arguments);
  step.expected = gw_copy_text(arena, step.expected);
  step.alternatives = gw_copy_text(arena, step.alternatives);
  gw_text printed = {.arena = arena};
  gw_data_print(data, step.model, &printed);
  return (gw_issued_step){
      .step = step,
      .data = gw_text_string(&printed),
      .data_version = gw_data_version(data),
      .variables = with_variables ? print_variables(live, step.model, arena) : NULL};
}

/* Data could not be taken back if the step after it then had to wait. */
static bool has_call_due(const gw_live *live, uint64_t step) {
  gw_data_calls schedule = live->run.options.schedule;
  uint32_t next = live->scheduled;
  while (next < schedule.count && schedule.items[next].after_step < step) next++;
  return next < schedule.count && schedule.items[next].after_step == step;
}

void gw_batch_take(gw_live *live, gw_step_request request, uint64_t elapsed_ms, gw_arena *arena,
                   gw_issued_steps *steps) {
  uint64_t wanted = request.edges < GW_MOST_EDGES_AT_ONCE ? request.edges : GW_MOST_EDGES_AT_ONCE;
  uint64_t edges = 0;
  bool wants_more;
  do {
    GW_PUSH(arena, steps, gw_batch_capture(live, request.with_variables, arena));
    const gw_step *last = &steps->items[steps->count - 1].step;
    bool is_edge = live->run.graph->elements[last->element].kind == GW_EDGE;
    edges += is_edge;
    wants_more = (is_edge || (edges < wanted && steps->count < MOST_STEPS_PER_EDGE * wanted)) &&
                 !has_call_due(live, last->number);
  } while (wants_more && gw_walk_ahead(live->run.walk, elapsed_ms));
}

bool gw_batch_read(gw_store *store, const gw_live *live, uint64_t first, bool with_variables,
                   gw_arena *arena, gw_issued_steps *steps, gw_error *err) {
  const gw_graph *graph = live->run.graph;
  gw_issued_step latest = gw_batch_capture(live, with_variables, arena);
  gw_row *row = gw_db_select(store,
                             "SELECT element, number, reset, arguments, expected, variables "
                             "FROM step WHERE attempt = ? AND number >= ? ORDER BY number",
                             gw_sql_int(live->attempt_row), gw_sql_count(first));
  while (gw_db_next(store, row)) {
    uint64_t element = gw_row_count(row, 0);
    if (element >= graph->element_count) break;
    gw_issued_step it = {.step = {.number = gw_row_count(row, 1),
                                  .element = (uint32_t)element,
                                  .model = graph->elements[element].model,
                                  .reset = gw_row_int(row, 2) != 0,
                                  .arguments = gw_row_copy_text(row, 3, arena),
                                  .expected = gw_row_copy_text(row, 4, arena)}};
    if (it.step.number == latest.step.number) it = latest;
    if (with_variables && !gw_row_is_null(row, 5)) it.variables = gw_row_copy_text(row, 5, arena);
    GW_PUSH(arena, steps, it);
  }
  return first + steps->count == latest.step.number + 1 ||
         gw_db_damaged(store, "the execution's steps", err);
}
