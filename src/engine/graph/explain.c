#include "engine/graph/explain.h"

#include "engine/graph/groups.h"

enum { EXCERPT_LENGTH = 160, MOST_VALUES_SHOWN = 12 };

const char *gw_excerpt(gw_arena *arena, const char *text) {
  size_t length = gw_utf8_prefix(text, EXCERPT_LENGTH);
  return text[length] ? gw_format(arena, "%.*s...", (int)length, text) : text;
}

static bool is_unset(const gw_value *slots, uint32_t slot) { return slots[slot].type == GW_UNSET; }

bool gw_is_fallback(const gw_program *program, gw_indexes reads, uint32_t slot) {
  const gw_slot_facts *variable = gw_slot_describe(program, slot);
  if (variable->only_falls_back || variable->model != GW_NONE) return variable->only_falls_back;
  GW_EACH (other, reads)
    if (gw_slot_describe(program, other)->global_slot == slot) return true;
  return false;
}

/* A plain name reads two slots; this tells the one that is worth showing. */
static bool is_shown(const gw_program *program, gw_indexes reads, const gw_value *slots,
                     uint32_t slot) {
  uint32_t fallback = gw_slot_describe(program, slot)->global_slot;
  if (!is_unset(slots, slot)) return true;
  return fallback != GW_NONE ? is_unset(slots, fallback) : !gw_is_fallback(program, reads, slot);
}

const char *gw_explain_guard(gw_arena *arena, const gw_graph *graph, uint32_t edge,
                             const gw_value *slots) {
  const gw_script_facts *guard = gw_script_describe(graph->elements[edge].guard);
  gw_text text = {.arena = arena};
  gw_text_add_format(&text, "its guard `%s` is false", gw_excerpt(arena, guard->source));
  uint32_t shown = 0;
  GW_EACH (slot, guard->reads) {
    if (shown == MOST_VALUES_SHOWN || !is_shown(graph->program, guard->reads, slots, slot))
      continue;
    const gw_slot_facts *variable = gw_slot_describe(graph->program, slot);
    gw_text value = {.arena = arena};
    gw_value_print(&value, slots[slot]);
    const char *quote = slots[slot].type == GW_STRING ? "\"" : "";
    gw_text_add_format(&text, "%s%s%s%s%s%s%s", shown++ ? ", " : " with ",
                       variable->model == GW_NONE ? "global." : "", variable->name,
                       is_unset(slots, slot) ? " unset" : "=", quote,
                       gw_excerpt(arena, gw_text_string(&value)), quote);
  }
  return text.bytes;
}

const char *gw_explain_failure(gw_arena *arena, const char *script, const gw_error *err) {
  return gw_format(arena, "its %s fails: %s", script, err->message);
}

gw_unreached gw_explain_refusal(gw_arena *arena, const gw_stepper *stepper, gw_move_result result,
                                const char *list, const gw_error *err) {
  uint32_t element = stepper->refusing_element;
  if (result != GW_GUARD_CLOSED)
    return (gw_unreached){
        element, GW_FAILING_SCRIPT,
        gw_explain_failure(arena, result == GW_GUARD_FAILED ? "guard" : "action", err)};
  const char *closed = gw_explain_guard(arena, stepper->graph, element, stepper->state.slots);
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
    if (!gw_walkable(subgraph, i))
      return "without the blocked or avoided elements, no path leads to it";
  return "no path leads to it";
}
