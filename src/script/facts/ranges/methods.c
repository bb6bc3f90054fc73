#include "script/facts/ranges/methods.h"

#include <math.h>
#include <string.h>

#include "script/facts/ranges/operators.h"
#include "script/library/library.h"

enum {
  METHOD_WORK = 20,
  NO_RECEIVER = K_UNSET, /* In the place of its kinds. */
};

typedef enum {
  NOT_UNDERSTOOD,
  ADDS_ARGUMENTS,
  ADDS_ONE,
  MAY_ADD_ONE,
  ADDS_ITEMS,
  SETS_ITEM,
  SETS_FIELD,
  TAKES_ONE,
  SHRINKS,
  SPLICES,
  CUTS_OFF,
  CLEARS,
  REORDERS,
  REPLACES,
  /* The rest leave the receiver as it is. */
  GIVES_ITSELF,
  GIVES_LENGTH,
  TESTS_EMPTINESS,
  LISTS,
  SLICES,
  CONCATENATES,
  GIVES_LEAST,
  GIVES_GREATEST,
  GIVES_MAGNITUDE,
  ROUNDS,
  MAKES_EMPTY,
} meaning;

static meaning meaning_of(const gw_method *method, unsigned receiver) {
  static const struct {
    const char *names; /* The first that the library has for each method. */
    unsigned receivers;
    meaning meaning;
  } rows[] = {
      {".push .unshift", K_ARRAY, ADDS_ARGUMENTS},
      {".insert", K_ARRAY, ADDS_ONE},
      {".add .set", K_KEYED, MAY_ADD_ONE},
      {".set @set", K_RECORD, SETS_FIELD},
      {"@join", K_ARRAY, ADDS_ITEMS},
      {".set @set", K_ARRAY, SETS_ITEM},
      {".pop .shift", K_ARRAY, TAKES_ONE},
      {".delete @delete .remove .pop .drain .retain .dedup", K_SIZED, SHRINKS},
      {".splice", K_ARRAY, SPLICES},
      {".truncate .chop", K_ARRAY | K_TEXT, CUTS_OFF},
      {".clear", K_SIZED, CLEARS},
      {".sort .sort_desc .reverse .fill @refill", K_ARRAY, REORDERS},
      {"@replace", K_ARRAY, REPLACES},
      {"@array", K_ARRAY, GIVES_ITSELF},
      {".len", K_SIZED, GIVES_LENGTH},
      {".is_empty", K_SIZED, TESTS_EMPTINESS},
      {"@elements @items", K_ARRAY | K_KEYED, LISTS},
      {".keys Object.keys", K_RECORD, LISTS},
      {".slice", K_ARRAY | K_TEXT, SLICES},
      {".concat", K_ARRAY | K_TEXT, CONCATENATES},
      {".min Math.min", K_NUMBER, GIVES_LEAST},
      {".max Math.max", K_NUMBER, GIVES_GREATEST},
      {".abs Math.abs", K_NUMBER, GIVES_MAGNITUDE},
      {"Math.floor Math.ceil Math.round Math.trunc .to_int", K_NUMBER, ROUNDS},
      {"new:Set new:Map", NO_RECEIVER, MAKES_EMPTY},
  };
  char name[sizeof "Number.isSafeInteger"] = {0};
  size_t length = strcspn(method->names, " ");
  if (length < sizeof name) memcpy(name, method->names, length);
  for (size_t i = 0; i < GW_COUNT(rows); i++)
    if (rows[i].receivers & receiver && gw_names_include(rows[i].names, name))
      return rows[i].meaning;
  return NOT_UNDERSTOOD;
}

static gw_range whole_argument(const gw_range_path *p, gw_range_call call, uint32_t index) {
  bool is_whole = index < call.count && gw_symbol_range(p, call.arguments[index]).kinds == K_WHOLE;
  return is_whole ? gw_symbol_range(p, call.arguments[index])
                  : gw_range_new(K_WHOLE, -INFINITY, INFINITY);
}

static uint32_t slice(gw_range_path *p, gw_range_call call) {
  gw_range from = whole_argument(p, call, 1), to = whole_argument(p, call, 2);
  double rest = fmax(gw_symbol_range(p, *call.arguments).high - fmax(from.low, 0), 0);
  double cap = fmin(from.high < 0 ? -from.low : INFINITY, to.low >= 0 ? to.high : INFINITY);
  gw_range_path_note_limit(p, (gw_range){K_WHOLE, from.steady || to.steady, cap, cap});
  return gw_symbol_sized(p, gw_symbol_present_kinds(p, *call.arguments),
                         gw_symbol_whole(p, 0, fmin(rest, cap)));
}

/* These three give GW_NONE for arguments that they do not understand. */

static uint32_t length_after(gw_range_path *p, meaning edit, gw_range_call call) {
  uint32_t length = gw_symbol_length(p, *call.arguments), last = call.arguments[call.count - 1];
  gw_range old = gw_symbol_range(p, length), first = whole_argument(p, call, 1);
  switch (edit) {
    case ADDS_ARGUMENTS:
      return gw_symbol_calculate(p, OP_ADD, length,
                                 gw_symbol_whole(p, call.count - 1, call.count - 1));
    case ADDS_ONE:
    case MAY_ADD_ONE:
    case SETS_FIELD:
      return gw_symbol_calculate(p, OP_ADD, length, gw_symbol_whole(p, edit == ADDS_ONE, 1));
    case ADDS_ITEMS:
      if (gw_symbol_range(p, last).kinds != K_ARRAY) return GW_NONE;
      return gw_symbol_calculate(p, OP_ADD, length, gw_symbol_length(p, last));
    case SETS_ITEM:
      if (!gw_symbol_measures(p, call.arguments[1], *call.arguments))
        return gw_symbol_whole(p, isinf(first.low) ? 0 : old.low, fmax(old.high, first.high + 1));
      return gw_symbol_range(p, last).kinds == K_WHOLE && gw_symbol_range(p, last).low >= 0
                 ? last
                 : GW_NONE;
    case TAKES_ONE:
      return gw_symbol_whole(p, fmax(old.low - 1, 0), fmax(old.high - 1, 0));
    case SPLICES: /* Its new items follow a position and a count. */
      return call.count > 3 ? GW_NONE : gw_symbol_whole(p, 0, old.high);
    case CUTS_OFF:
      gw_range_path_note_limit(p, first);
      return gw_symbol_whole(p, 0, fmin(old.high, fmax(first.high, 0)));
    case REORDERS:
      return length;
    case REPLACES:
      return gw_symbol_range(p, call.arguments[1]).kinds == K_ARRAY
                 ? gw_symbol_length(p, call.arguments[1])
                 : GW_NONE;
    default:
      return gw_symbol_whole(p, 0, edit == CLEARS ? 0 : old.high);
  }
}

static uint32_t number_from(gw_range_path *p, meaning function, gw_range_call call) {
  gw_range range = gw_symbol_range(p, *call.arguments);
  for (uint32_t i = 0; i < call.count; i++) {
    gw_range other = gw_symbol_range(p, call.arguments[i]);
    if (!gw_range_is_number(other)) return GW_NONE;
    if (function > GIVES_GREATEST) continue;
    double (*pick)(double, double) = function == GIVES_LEAST ? fmin : fmax;
    gw_range_path_note_limit(p, other);
    range = gw_range_new(range.kinds | other.kinds, pick(range.low, other.low),
                         pick(range.high, other.high));
  }
  if (function == GIVES_MAGNITUDE)
    range = gw_range_between(range, fmax(0, fmax(range.low, -range.high)),
                             fmax(range.high, -range.low));
  if (function == ROUNDS)
    range = gw_range_new(K_WHOLE | (range.kinds & K_NAN), floor(range.low), ceil(range.high));
  return gw_symbol_new(p, range);
}

static uint32_t result_of(gw_range_path *p, meaning function, gw_range_call call) {
  if (function == MAKES_EMPTY)
    return call.count ? GW_NONE : gw_symbol_sized(p, K_KEYED, gw_symbol_whole(p, 0, 0));
  if (function >= GIVES_LEAST) return number_from(p, function, call);
  uint32_t receiver = *call.arguments, length = gw_symbol_length(p, receiver);
  unsigned kind = gw_symbol_present_kinds(p, receiver);
  if (function == GIVES_ITSELF) return receiver;
  if (function == GIVES_LENGTH) return length;
  if (function == TESTS_EMPTINESS)
    return gw_symbol_literal(p, gw_boolean(!gw_symbol_is_true(p, length)));
  if (function == LISTS) return gw_symbol_sized(p, K_ARRAY, length);
  if (function == CONCATENATES)
    return call.count == 2 && gw_symbol_range(p, call.arguments[1]).kinds == kind
               ? gw_symbol_concatenate(p, receiver, call.arguments[1])
               : GW_NONE;
  return slice(p, call);
}

/* Whether JavaScript's result may be the receiver, or hold it. */
static bool exposes_receiver(const gw_method *method) {
  for (const char *at = method->flow; at && *at; at++)
    if (at[0] == '0' && at[1] != '.') return true;
  return false;
}

/* JavaScript changes the object, for all that hold it. Rhai makes a new value. */
static void change_receiver(gw_range_path *p, gw_range_call call, uint32_t length) {
  uint32_t receiver = *call.arguments;
  if (!p->run->javascript)
    *call.arguments = length == GW_NONE
                          ? gw_symbol_unknown(p)
                          : gw_symbol_sized(p, gw_symbol_present_kinds(p, receiver), length);
  else if (length == GW_NONE)
    gw_symbol_escape(p, receiver);
  else
    p->symbols.items[receiver].length = length;
  p->symbols.items[*call.arguments].fields = NULL;
}

static void escape_arguments(gw_range_path *p, gw_range_call call) {
  for (uint32_t i = 1; i < call.count; i++) gw_symbol_escape(p, call.arguments[i]);
}

static uint32_t invoke_edit(gw_range_path *p, meaning edit, gw_range_call call) {
  const gw_known_field *fields = p->symbols.items[*call.arguments].fields;
  if ((edit == SETS_ITEM || edit == SETS_FIELD) && call.count != 3) edit = NOT_UNDERSTOOD;
  change_receiver(p, call, edit ? length_after(p, edit, call) : GW_NONE);
  if (edit == SETS_FIELD) {
    p->symbols.items[*call.arguments].fields = fields;
    gw_symbol_set_field(p, *call.arguments, p->symbols.items[call.arguments[1]].literal,
                        call.arguments[2]);
  }
  escape_arguments(p, call);
  return edit && exposes_receiver(call.method) ? *call.arguments : gw_symbol_unknown(p);
}

uint32_t gw_symbol_invoke(gw_range_path *p, gw_range_call call) {
  p->run->machine->work += METHOD_WORK;
  unsigned receiver = call.count ? gw_symbol_present_kinds(p, *call.arguments) : NO_RECEIVER;
  meaning does = call.spreads ? NOT_UNDERSTOOD : meaning_of(call.method, receiver);
  bool edits = does ? does < GIVES_ITSELF : call.count && call.method->effect >= GW_EDITS;
  if (edits) return invoke_edit(p, does, call);
  uint32_t result = does ? result_of(p, does, call) : GW_NONE;
  if (result != GW_NONE) return result;
  if (call.count && exposes_receiver(call.method)) gw_symbol_escape(p, *call.arguments);
  if (call.method->flow) escape_arguments(p, call);
  return gw_symbol_unknown(p);
}
