#include "engine/graph/show.h"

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
  if (gw_slot_describe(program, slot)->is_parameter) return false;
  return fallback != GW_NONE ? is_unset(slots, fallback) : !gw_is_fallback(program, reads, slot);
}

const char *gw_show_false(gw_arena *arena, const gw_program *program, const gw_script *test,
                          const gw_value *slots) {
  const gw_script_facts *facts = gw_script_describe(test);
  gw_text text = {.arena = arena};
  gw_text_add_format(&text, "`%s` is false", gw_excerpt(arena, facts->source));
  uint32_t shown = 0;
  GW_EACH (slot, facts->reads) {
    if (shown == MOST_VALUES_SHOWN || !is_shown(program, facts->reads, slots, slot)) continue;
    const gw_slot_facts *variable = gw_slot_describe(program, slot);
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
