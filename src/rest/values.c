#include "rest/values.h"

static void add_member(gw_text *out, gw_value value, gw_dialect dialect) {
  gw_values parts;
  if (value.type == GW_STRING) {
    gw_value_print_json(out, value);
  } else if (value.type != GW_SET && gw_value_items(value, &parts)) {
    gw_text_add_char(out, '[');
    for (uint32_t i = 0; i < parts.count; i++) {
      if (i) gw_text_add(out, ", ");
      add_member(out, parts.items[i], dialect);
    }
    gw_text_add_char(out, ']');
  } else if (value.type != GW_DICTIONARY && gw_value_entries(value, &parts)) {
    gw_text_add_char(out, '{');
    for (uint32_t i = 0; i < parts.count; i += 2) {
      if (i) gw_text_add(out, ", ");
      gw_value_print_as(out, parts.items[i], dialect);
      gw_text_add(out, ": ");
      add_member(out, parts.items[i + 1], dialect);
    }
    gw_text_add_char(out, '}');
  } else {
    gw_value_print_as(out, value, dialect);
  }
}

const char *gw_java_text(gw_arena *arena, const gw_variable *variable) {
  gw_text out = {.arena = arena};
  gw_value value = variable->value;
  gw_values items;
  if (value.type != GW_SET && gw_value_items(value, &items) && items.count > 1)
    gw_text_add_format(&out, "(%u)", (unsigned)items.count);
  if (value.type == GW_STRING)
    gw_value_print_as(&out, value, variable->dialect);
  else
    add_member(&out, value, variable->dialect);
  return gw_text_string(&out);
}
