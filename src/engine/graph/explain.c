#include "engine/graph/explain.h"

#include "engine/graph/domains.h"

/* With the parameters that `slots` has arguments for. */
static const char *explain_test(gw_arena *arena, const gw_graph *graph, uint32_t edge,
                                const gw_value *slots) {
  return gw_format(arena, "its guard %s",
                   gw_show_false(arena, graph->program, graph->elements[edge].guard, slots));
}

const char *gw_explain_guard(gw_arena *arena, const gw_graph *graph, uint32_t edge,
                             const gw_value *slots) {
  const gw_signature *signature = graph->elements[edge].signature;
  if (!signature) return explain_test(arena, graph, edge, slots);
  gw_machine machine = {.heap = arena};
  gw_error ignored;
  gw_value_set *sets = gw_value_sets_at(&machine, signature, slots, &ignored);
  for (uint32_t i = 0; sets && i < signature->count; i++)
    if (!gw_value_set_size(&sets[i]))
      return gw_format(arena, "the list `%s` of its parameter '%s' is empty",
                       gw_excerpt(arena, signature->items[i].written.script),
                       signature->items[i].written.name);
  return gw_format(arena, "no arguments were found to open it: %s",
                   explain_test(arena, graph, edge, slots));
}

const char *gw_explain_failure(gw_arena *arena, const char *script, const gw_error *err) {
  return gw_format(arena, "its %s fails: %s", script, err->message);
}

/* Why the arguments that the stepper was given do not open their edge. */
static const char *explain_arguments(gw_arena *arena, const gw_stepper *stepper) {
  const gw_graph *graph = stepper->graph;
  uint32_t edge = stepper->refusing_element;
  const gw_signature *signature = graph->elements[edge].signature;
  gw_value *slots =
      gw_copy(arena, stepper->state.slots, gw_program_slot_count(graph->program) * sizeof *slots);
  if (!stepper->arguments) return gw_explain_guard(arena, graph, edge, slots);
  for (uint32_t i = 0; i < signature->count; i++) {
    const gw_graph_parameter *parameter = &signature->items[i];
    slots[parameter->slot] = stepper->arguments[i];
    if (parameter->list != stepper->refusing_script) continue;
    gw_text value = {.arena = arena};
    gw_value_print_json(&value, stepper->arguments[i]);
    return gw_format(arena, "its argument %s=%s is not in the list `%s`", parameter->written.name,
                     gw_excerpt(arena, value.bytes), gw_excerpt(arena, parameter->written.script));
  }
  return explain_test(arena, graph, edge, slots);
}

gw_unreached gw_explain_refusal(gw_arena *arena, const gw_stepper *stepper, gw_move_result result,
                                const char *list, const gw_error *err) {
  uint32_t element = stepper->refusing_element;
  static const char *const scripts[] = {[GW_GUARD_FAILED] = "guard",
                                        [GW_LIST_FAILED] = "parameter",
                                        [GW_ACTION_FAILED] = "action",
                                        [GW_EXPECT_FAILED] = "expect",
                                        [GW_INVARIANT_FAILED] = "model's invariant"};
  if (result == GW_INVARIANT_BROKEN)
    return (gw_unreached){element, GW_FALSE_INVARIANT, gw_copy_text(arena, err->message)};
  if (result != GW_GUARD_CLOSED)
    return (gw_unreached){element, GW_FAILING_SCRIPT,
                          gw_explain_failure(arena, scripts[result], err)};
  const char *closed = stepper->graph->elements[element].signature
                           ? explain_arguments(arena, stepper)
                           : explain_test(arena, stepper->graph, element, stepper->state.slots);
  return (gw_unreached){
      element, GW_CLOSED_GUARD,
      gw_format(arena, "it is next in %s, but %s; set the data that it needs", list, closed)};
}

bool gw_fail_because(gw_arena *arena, const gw_graph *graph, gw_unreached why, gw_error *err) {
  return gw_fail(err, GW_INVALID_MODEL, "%s: %s", gw_graph_place(graph, why.element, arena),
                 why.detail);
}

const char *gw_explain_no_path(const gw_subgraph *subgraph) {
  for (uint32_t i = 0; i < subgraph->graph->element_count; i++)
    if (subgraph->access[i] == GW_GIVEN_UP)
      return "without the results that the system did not give, no path leads to it";
  for (uint32_t i = 0; i < subgraph->graph->element_count; i++)
    if (!gw_walkable(subgraph, i))
      return "without the blocked or avoided elements, no path leads to it";
  return "no path leads to it";
}
