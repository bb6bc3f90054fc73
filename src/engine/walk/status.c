/* Tells where a walk stands, and what it has covered. */
#include "engine/walk/live.h"

static const char *text_or_null(const gw_text *text) { return text->length ? text->bytes : NULL; }

gw_step gw_walk_position(const gw_walk *walk) {
  const gw_cursor *cursor = &walk->cursor;
  const gw_graph_element *elements = walk->graph->elements;
  if (!cursor->step)
    return (gw_step){.element = GW_NONE, .model = elements[walk->options.start].model};
  return (gw_step){
      .number = cursor->step,
      .element = cursor->position,
      .model = elements[cursor->position].model,
      .reset = cursor->reset,
      .fresh = cursor->reset && cursor->move_kind == GW_MOVE_RESET,
      .stalled = cursor->stalled ? &walk->stall.verdict : NULL,
      .arguments = text_or_null(&walk->texts.arguments),
      .expected = text_or_null(&walk->texts.expected),
      .alternatives = text_or_null(&walk->texts.alternatives),
      .awaits_result = cursor->awaits_result,
  };
}

gw_step gw_walk_step(const gw_walk *walk) {
  gw_step step = gw_walk_position(walk);
  uint32_t path_length = walk->options.path.count;
  if (!step.number) return step;
  step.visits = walk->visits[step.element].count;
  step.model_visits = walk->progress.models[step.model].visits;
  step.fulfilment =
      path_length ? (double)step.number / path_length
                  : gw_progress_fulfilment(&walk->progress, step.element, walk->cursor.elapsed_ms);
  return step;
}

const gw_verdict *gw_walk_verdict(const gw_walk *walk) { return &walk->failure; }
const gw_data *gw_walk_data(const gw_walk *walk) { return walk->data; }

gw_statistics gw_walk_statistics(const gw_walk *walk) { return walk->statistics; }
gw_visit gw_walk_visit(const gw_walk *walk, uint32_t element) { return walk->visits[element]; }

bool gw_walk_counts(const gw_walk *walk, uint32_t element) {
  return walk->subgraph.access[element] != GW_BLOCKED;
}

bool gw_walk_covered(const gw_walk *walk, uint32_t element) {
  return walk->visits[element].count || walk->kept[element];
}

void gw_walk_count_covered(gw_walk *walk, uint32_t element) {
  bool is_edge = walk->graph->elements[element].kind == GW_EDGE;
  ++*(is_edge ? &walk->statistics.visited_edges : &walk->statistics.visited_vertices);
}

const char *gw_reason_name(gw_reason reason) {
  static const char *const names[] = {[GW_NO_REASON] = "none",
                                      [GW_DEAD_END] = "dead_end",
                                      [GW_NO_OPEN_EDGE] = "no_open_edge",
                                      [GW_SCRIPT_FAILED] = "script_failed",
                                      [GW_UNREACHABLE] = "unreachable",
                                      [GW_NEEDS_DATA] = "needs_data",
                                      [GW_SEARCH_BUDGET] = "search_budget",
                                      [GW_BROKEN_INVARIANT] = "broken_invariant"};
  return names[reason];
}

const char *gw_cause_name(gw_cause cause) {
  static const char *const names[] = {
      [GW_NO_PATH] = "no_path",           [GW_LEFT_BEHIND] = "left_behind",
      [GW_CLOSED_GUARD] = "guard",        [GW_FAILING_SCRIPT] = "script",
      [GW_NOT_FOUND] = "not_found",       [GW_TOO_LONG] = "too_long",
      [GW_NOT_OBSERVED] = "not_observed", [GW_FALSE_INVARIANT] = "invariant"};
  return names[cause];
}
