#include "script/facts/ranges/path.h"

#include <math.h>

#include "script/run/value.h"

static uint32_t add(gw_range_path *p, gw_symbol symbol) {
  GW_PUSH(p->run->arena, &p->symbols, symbol);
  return p->symbols.count - 1;
}

uint32_t gw_symbol_new(gw_range_path *p, gw_range range) {
  gw_range bounds = {K_WHOLE, range.steady, range.low, range.high};
  uint32_t length = range.kinds & K_SIZED ? gw_symbol_new(p, bounds) : GW_NONE;
  return add(p, (gw_symbol){.range = range, .length = length});
}

uint32_t gw_symbol_unknown(gw_range_path *p) { return gw_symbol_new(p, gw_range_unknown()); }

uint32_t gw_symbol_whole(gw_range_path *p, double low, double high) {
  return gw_symbol_new(p, gw_range_new(K_WHOLE, low, high));
}

uint32_t gw_symbol_sized(gw_range_path *p, unsigned kind, uint32_t length) {
  return add(p, (gw_symbol){.range.kinds = kind, .length = length});
}

uint32_t gw_symbol_literal(gw_range_path *p, gw_value value) {
  gw_range range = gw_range_of(value);
  range.steady = true;
  uint32_t symbol = gw_symbol_new(p, range);
  p->symbols.items[symbol].literal = value;
  gw_values entries = gw_range_entries(p->run->arena, value);
  for (uint32_t i = 0; i < entries.count; i += 2)
    gw_symbol_set_field(p, symbol, entries.items[i], gw_symbol_literal(p, entries.items[i + 1]));
  return symbol;
}

gw_range gw_symbol_range(const gw_range_path *p, uint32_t symbol) {
  const gw_symbol *known = &p->symbols.items[symbol];
  if (!(known->range.kinds & K_SIZED)) return known->range;
  gw_range length = p->symbols.items[known->length].range;
  return gw_range_between(known->range, length.low, length.high);
}

bool gw_symbol_measures(const gw_range_path *p, uint32_t key, uint32_t whole) {
  gw_value name = p->symbols.items[key].literal;
  unsigned kinds = gw_symbol_present_kinds(p, whole);
  if (kinds == K_KEYED) return gw_value_is_text(name, "size");
  return kinds & (K_TEXT | K_ARRAY) && (gw_value_is_text(name, "length") ||
                                        (!p->run->javascript && gw_value_is_text(name, "len")));
}

uint32_t gw_symbol_field(gw_range_path *p, uint32_t whole, gw_value key) {
  const gw_known_field *field = p->symbols.items[whole].fields;
  for (; field && key.type == GW_STRING; field = field->next, p->run->machine->work++)
    if (gw_same_text(field->key, key))
      return field->symbol == GW_NONE ? gw_symbol_unknown(p) : field->symbol;
  return gw_symbol_unknown(p);
}

void gw_symbol_set_field(gw_range_path *p, uint32_t whole, gw_value key, uint32_t value) {
  if (gw_symbol_present_kinds(p, whole) != K_RECORD) return;
  if (value != GW_NONE && !gw_range_suits_field(gw_symbol_range(p, value))) value = GW_NONE;
  const gw_known_field **fields = &p->symbols.items[whole].fields, field = {*fields, key, value};
  *fields = key.type == GW_STRING ? gw_copy(p->run->arena, &field, sizeof field) : NULL;
  p->run->machine->work += GW_RANGE_WORK;
}

bool gw_symbol_narrow(gw_range_path *p, uint32_t symbol, gw_range range) {
  p->symbols.items[symbol].range = range;
  return range.kinds;
}

void gw_symbol_escape(gw_range_path *p, uint32_t symbol) {
  gw_symbol *known = &p->symbols.items[symbol];
  if (p->run->javascript && known->range.kinds & K_COLLECTION)
    *known =
        (gw_symbol){.range = gw_range_new(known->range.kinds | K_OTHER, 0, 0), .length = GW_NONE};
}

gw_range_path gw_range_path_copy(const gw_range_path *p) {
  gw_arena *arena = p->run->arena;
  gw_range_path copy = *p;
  copy.symbols.items = gw_copy(arena, p->symbols.items, p->symbols.count * sizeof(gw_symbol));
  copy.places.items = gw_copy(arena, p->places.items, p->places.count * sizeof(uint32_t));
  copy.symbols.capacity = copy.symbols.count;
  copy.places.capacity = copy.places.count;
  p->run->machine->work += GW_RANGE_WORK + p->symbols.count + p->places.count / 8;
  return copy;
}

void gw_range_path_note_limit(const gw_range_path *p, gw_range range) {
  gw_range_run *run = p->run;
  if (range.steady && isfinite(range.low)) GW_PUSH(run->arena, &run->machine->limits, range.low);
  if (range.steady && isfinite(range.high)) GW_PUSH(run->arena, &run->machine->limits, range.high);
}

bool gw_range_path_ask(gw_range_path *p, bool may_be_yes, bool may_be_no) {
  if (p->says_no) {
    p->says_no = false;
    return false;
  }
  if (may_be_yes && may_be_no) {
    gw_range_path other = gw_range_path_copy(p);
    other.next--;
    other.says_no = true;
    GW_PUSH(p->run->arena, &p->run->forks, other);
  }
  return may_be_yes;
}

static bool ask_which(gw_range_path *p, uint32_t symbol, gw_range yes, gw_range no) {
  bool answer = gw_range_path_ask(p, yes.kinds, no.kinds);
  gw_symbol_narrow(p, symbol, answer ? yes : no);
  return answer;
}

bool gw_symbol_is_true(gw_range_path *p, uint32_t symbol) {
  gw_range range = gw_symbol_range(p, symbol);
  return ask_which(p, symbol, gw_range_if(range, true), gw_range_if(range, false));
}

bool gw_symbol_is_absent(gw_range_path *p, uint32_t symbol) {
  gw_range range = gw_symbol_range(p, symbol);
  return ask_which(p, symbol, gw_range_only(range, K_UNSET | K_ABSENT | K_OTHER),
                   gw_range_only(range, gw_symbol_present_kinds(p, symbol)));
}

bool gw_symbol_is_unset(gw_range_path *p, uint32_t symbol) {
  gw_range range = gw_symbol_range(p, symbol);
  return ask_which(p, symbol, gw_range_only(range, K_UNSET),
                   gw_range_only(range, ~(unsigned)K_UNSET));
}
