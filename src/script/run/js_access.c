#include "script/run/js_access.h"

#include <math.h>

bool gw_js_is_inherited(gw_value key) {
  static const char *const names[] = {
      "constructor",      "hasOwnProperty",   "isPrototypeOf",    "propertyIsEnumerable",
      "toLocaleString",   "toString",         "valueOf",          "__proto__",
      "__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__"};
  for (size_t i = 0; i < GW_COUNT(names); i++)
    if (gw_count(key) && *gw_bytes(key) == *names[i] && gw_value_is_text(key, names[i]))
      return true;
  return false;
}

static int shown_length(gw_value key) {
  enum { LONGEST = 60 };
  return (int)(gw_count(key) <= LONGEST ? gw_count(key) : gw_utf8_prefix(gw_bytes(key), LONGEST));
}

static bool refuse_inherited(gw_runtime *run, gw_value key) {
  return gw_run_fail(run,
                     "every object has a '%.*s' of JavaScript's own; use another key, or a Map",
                     shown_length(key), gw_bytes(key));
}

static bool refuse_property(gw_runtime *run, gw_value whole, gw_value key) {
  if (!gw_js_to_text(run, &key)) return false;
  const char *fix = whole.type == GW_DICTIONARY ? "use get(), set(), has() or size"
                    : whole.type == GW_SET      ? "use add(), has() or size"
                    : gw_is_object(whole)       ? "it has positions from 0, and a length"
                                                : "only an object has properties";
  return gw_run_fail(run, "%s has no property '%.*s'; %s", gw_value_kind(whole), shown_length(key),
                     gw_bytes(key), fix);
}

static bool check_operands(gw_runtime *run, gw_value whole, gw_value key) {
  if (gw_is_absent(whole)) return gw_runtime_fail_absent(run, 0, whole);
  return key.type != GW_UNSET || gw_runtime_fail_unset(run, 1);
}

/* Of an array or a string; GW_NONE if the key is no position. */
static uint32_t position_of(gw_value key) {
  if (key.type == GW_INTEGER)
    return (uint64_t)key.integer < GW_NONE ? (uint32_t)key.integer : GW_NONE;
  if (key.type == GW_STRING) return gw_key_position(key);
  if (!gw_is_number(key)) return GW_NONE;
  double real = gw_real(key);
  return real >= 0 && real < GW_NONE && real == floor(real) ? (uint32_t)real : GW_NONE;
}

static bool is_sequence(gw_value v) { return v.type == GW_ARRAY || v.type == GW_STRING; }

static uint32_t length_of(gw_runtime *run, gw_value sequence) {
  return sequence.type == GW_STRING ? gw_js_length(run, sequence) : gw_count(sequence);
}

static bool get_item(gw_runtime *run, gw_value whole, gw_value key, gw_value *part) {
  uint32_t at = position_of(key), length = length_of(run, whole);
  if (at < length && whole.type == GW_STRING) return gw_js_substring(run, whole, at, at + 1, part);
  if (at < length)
    *part = gw_defined(gw_items(whole)[at]);
  else if (at != GW_NONE || !gw_is_object(key))
    *part = gw_undefined();
  else if (gw_value_is_text(key, "length"))
    *part = gw_integer(length);
  else
    return refuse_property(run, whole, key);
  return true;
}

static bool find_property(gw_runtime *run, gw_value record, gw_value *key, uint32_t *at) {
  return (key->type == GW_STRING || gw_js_to_text(run, key)) &&
         gw_reference_find(run, record, *key, at);
}

bool gw_js_get(gw_runtime *run, gw_value whole, gw_value key, gw_value *part) {
  if (!check_operands(run, whole, key)) return false;
  if (is_sequence(whole)) return get_item(run, whole, key, part);
  if (!gw_is_record(whole)) {
    if (!gw_is_collection(whole) || !gw_value_is_text(key, "size"))
      return refuse_property(run, whole, key);
    *part = gw_integer(gw_value_length(whole));
    return true;
  }
  uint32_t at;
  if (!find_property(run, whole, &key, &at)) return false;
  *part = at == GW_NONE ? gw_undefined() : gw_defined(gw_items(whole)[at + 1]);
  if (gw_is_collection(*part) && gw_value_is_text(key, "length"))
    return gw_run_fail(run, "a 'length' cannot be %s; use another key", gw_value_kind(*part));
  return at != GW_NONE || !gw_js_is_inherited(key) || refuse_inherited(run, key);
}

/* Keys that spell positions come first, in rising order. */
static uint32_t place_for(gw_value record, gw_value key) {
  uint32_t position = gw_key_position(key), low = 0, high = gw_value_length(record);
  if (position == GW_NONE) return 2 * high;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (gw_key_position(gw_items(record)[(size_t)2 * middle]) < position)
      low = middle + 1;
    else
      high = middle;
  }
  return 2 * low;
}

static bool set_property(gw_runtime *run, gw_value *record, gw_value key, gw_value part) {
  if (record->type == GW_MAP)
    *record = gw_record_new(run->heap, gw_items(*record), gw_count(*record));
  uint32_t at;
  if (!find_property(run, *record, &key, &at)) return false;
  if (at != GW_NONE) return gw_reference_splice(run, record, at + 1, 1, &part, 1);
  if (gw_js_is_inherited(key)) return refuse_inherited(run, key);
  return gw_reference_splice(run, record, place_for(*record, key), 0, (gw_value[]){key, part}, 2);
}

static bool resize(gw_runtime *run, gw_value *array, uint32_t length) {
  uint32_t old = gw_count(*array);
  if (length < old) return gw_reference_splice(run, array, length, old - length, NULL, 0);
  return gw_reference_splice(run, array, old, 0, NULL, length - old);
}

bool gw_js_set(gw_runtime *run, gw_value *whole, gw_value key, gw_value part) {
  if (!check_operands(run, *whole, key)) return false;
  part = gw_defined(part);
  if (gw_is_record(*whole)) return set_property(run, whole, key, part);
  if (whole->type == GW_STRING)
    return gw_run_fail(run, "a part of a string cannot be assigned; build a new string");
  if (whole->type != GW_ARRAY) return refuse_property(run, *whole, key);
  uint32_t at = position_of(key);
  if (at < gw_count(*whole)) return gw_reference_splice(run, whole, at, 1, &part, 1);
  if (at != GW_NONE) return resize(run, whole, at) && gw_reference_push(run, whole, part);
  if (!gw_value_is_text(key, "length")) return refuse_property(run, *whole, key);
  if (position_of(part) != GW_NONE) return resize(run, whole, position_of(part));
  return gw_run_fail(run, "a length must be a whole number from 0");
}

bool gw_js_delete(gw_runtime *run, gw_value *whole, gw_value key) {
  uint32_t at = position_of(key);
  if (!check_operands(run, *whole, key)) return false;
  if (gw_is_record(*whole))
    return find_property(run, *whole, &key, &at) &&
           (at == GW_NONE || gw_reference_splice(run, whole, at, 2, NULL, 0));
  if (whole->type != GW_ARRAY || (at == GW_NONE && gw_is_object(key)))
    return gw_run_fail(run, "'delete' takes a property from an object, not from %s",
                       gw_value_kind(*whole));
  return at >= gw_count(*whole) || gw_reference_splice(run, whole, at, 1, NULL, 1);
}

bool gw_js_has_own(gw_runtime *run, gw_value whole, gw_value key, bool *has) {
  uint32_t at = GW_NONE;
  if (gw_is_absent(whole)) return gw_runtime_fail_absent(run, 0, whole);
  if (!gw_js_to_text(run, &key)) return false;
  if (is_sequence(whole)) {
    at = position_of(key);
    *has = gw_value_is_text(key, "length") ||
           (at < length_of(run, whole) &&
            (whole.type == GW_STRING || gw_items(whole)[at].type != GW_UNSET));
    return true;
  }
  if (gw_is_record(whole) && !gw_reference_find(run, whole, key, &at)) return false;
  *has = at != GW_NONE;
  return true;
}

bool gw_js_in(gw_runtime *run, gw_value whole, gw_value key, bool *has) {
  if (gw_is_absent(whole)) return gw_runtime_fail_absent(run, 1, whole);
  if (whole.type == GW_ARRAY && key.type == GW_INTEGER) {
    *has = (uint64_t)key.integer < gw_count(whole) && gw_items(whole)[key.integer].type != GW_UNSET;
    return true;
  }
  bool by_position = whole.type == GW_ARRAY && (!gw_is_object(key) || position_of(key) != GW_NONE);
  if (!by_position && !gw_is_record(whole))
    return gw_run_fail(run, "'in' looks for a key of an object; for %s use includes() or has()",
                       gw_value_kind(whole));
  if (!gw_js_to_text(run, &key) || !gw_js_has_own(run, whole, key, has)) return false;
  *has |= gw_js_is_inherited(key);
  return true;
}

bool gw_js_collect(gw_runtime *run, gw_type type, gw_value *units, uint32_t count,
                   gw_value *result) {
  if (type == GW_ARRAY) {
    for (uint32_t i = 0; i < count; i++) units[i] = gw_defined(units[i]);
    return gw_reference_new(run, GW_ARRAY, units, count, result);
  }
  gw_value record;
  if (!gw_reference_new(run, GW_RECORD, NULL, 0, &record)) return false;
  for (uint32_t i = 0; i < count; i += 2)
    if (!gw_js_set(run, &record, units[i], units[i + 1])) return false;
  *result = record;
  return true;
}
