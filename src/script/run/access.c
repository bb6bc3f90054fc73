#include "script/run/access.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "script/run/unicode.h"

bool gw_access_make_integer(gw_value *value) {
  if (value->type == GW_FLOAT && value->real == floor(value->real) && fabs(value->real) < 0x1p63)
    *value = gw_integer((int64_t)value->real);
  return value->type == GW_INTEGER;
}

/* Keys are strings, and a number or a boolean stands for its text. */
static bool make_text(gw_runtime *run, gw_value *key) {
  gw_value given = *key;
  if (given.type == GW_UNSET) return gw_runtime_fail_unset(run, 1);
  if (gw_is_collection(given))
    return gw_run_fail(run, "expected a string or a number, not %s", gw_value_kind(given));
  if (given.type == GW_STRING) return gw_runtime_scan(run, gw_weight(given));
  *key = gw_value_empty(GW_STRING);
  return gw_runtime_append_text(run, key, given);
}

static bool refuse_key(gw_runtime *run, gw_value whole, gw_value key) {
  if (whole.type == GW_UNSET || key.type == GW_UNSET)
    return gw_runtime_fail_unset(run, whole.type != GW_UNSET);
  if (key.type == GW_STRING)
    return gw_run_fail(run, "%s has no property '%.*s'", gw_value_kind(whole), (int)gw_count(key),
                       gw_bytes(key));
  if (!gw_is_object(whole)) return gw_run_fail(run, "%s has no items", gw_value_kind(whole));
  return gw_run_fail(run, "a position must be an integer, not %s", gw_value_kind(key));
}

/* `beyond` is how many positions after the last one are allowed. */
static bool find_position(gw_runtime *run, gw_value whole, gw_value key, int beyond, uint32_t *at) {
  if (!gw_is_object(whole) || !gw_access_make_integer(&key)) return refuse_key(run, whole, key);
  int64_t length = gw_value_length(whole);
  *at = (uint32_t)(key.integer < 0 ? key.integer + length : key.integer);
  if (key.integer >= -length && key.integer < length + beyond) return true;
  return gw_run_fail(
      run, "position %" PRId64 " is outside %s of length %" PRId64 "; test the length first",
      key.integer, gw_value_kind(whole), length);
}

static uint32_t byte_offset(gw_runtime *run, gw_value string, uint32_t position) {
  if (gw_value_length(string) == gw_count(string)) return position;
  run->work += position / 4;
  const char *next = gw_bytes(string);
  while (position--) gw_unicode_next(&next);
  return (uint32_t)(next - gw_bytes(string));
}

bool gw_access_slice(gw_runtime *run, gw_value whole, uint32_t from, uint32_t to, gw_value *slice) {
  if (to < from) to = from;
  if (whole.type == GW_ARRAY)
    return gw_runtime_new(run, GW_ARRAY, gw_items(whole) + from, to - from, slice);
  uint32_t start = byte_offset(run, whole, from), end = byte_offset(run, whole, to);
  return gw_runtime_new(run, GW_STRING, gw_bytes(whole) + start, end - start, slice);
}

bool gw_access_characters(gw_runtime *run, gw_value string, gw_value *array) {
  const char *next = gw_bytes(string), *end = next + gw_count(string);
  *array = gw_value_empty(GW_ARRAY);
  while (next < end) {
    const char *start = next;
    gw_unicode_next(&next);
    gw_value character;
    if (!gw_runtime_new(run, GW_STRING, start, (size_t)(next - start), &character) ||
        !gw_runtime_append(run, array, &character, 1))
      return false;
  }
  return true;
}

bool gw_access_get(gw_runtime *run, gw_value whole, gw_value key, gw_value *part) {
  uint32_t at = 0;
  if (whole.type == GW_MAP) {
    if (!make_text(run, &key)) return false;
    *part = gw_map_find(whole, key, &at) ? gw_items(whole)[at + 1] : gw_unset();
  } else if (gw_is_object(whole) &&
             (gw_value_is_text(key, "length") || gw_value_is_text(key, "len"))) {
    *part = gw_integer(gw_value_length(whole));
  } else if (gw_is_object(whole) && gw_value_is_text(key, "is_empty")) {
    *part = gw_boolean(!gw_count(whole));
  } else {
    if (!find_position(run, whole, key, 0, &at)) return false;
    if (whole.type == GW_STRING) return gw_access_slice(run, whole, at, at + 1, part);
    *part = gw_items(whole)[at];
  }
  return true;
}

static bool set_character(gw_runtime *run, gw_value *string, gw_value key, gw_value character) {
  uint32_t at = 0;
  gw_value rest;
  if (character.type != GW_STRING || gw_value_length(character) != 1 || key.integer < 0)
    return gw_run_fail(run,
                       "only one character can be assigned to a position, counted from the start; "
                       "build a new string");
  return find_position(run, *string, key, 0, &at) &&
         gw_access_slice(run, *string, at + 1, gw_value_length(*string), &rest) &&
         gw_access_slice(run, *string, 0, at, string) &&
         gw_runtime_append_text(run, string, character) &&
         gw_runtime_append_text(run, string, rest);
}

bool gw_access_set(gw_runtime *run, gw_value *whole, gw_value key, gw_value part) {
  uint32_t at = 0;
  if (whole->type == GW_MAP) {
    if (!make_text(run, &key)) return false;
    if (gw_map_find(*whole, key, &at)) return gw_runtime_splice(run, whole, at + 1, 1, &part, 1);
    return gw_runtime_splice(run, whole, at, 0, (gw_value[]){key, part}, 2);
  }
  if (whole->type == GW_STRING) return set_character(run, whole, key, part);
  if (whole->type == GW_ARRAY && gw_value_is_text(key, "length"))
    return find_position(run, *whole, part, 1, &at) &&
           gw_runtime_splice(run, whole, at, gw_count(*whole) - at, NULL, 0);
  return find_position(run, *whole, key, 1, &at) &&
         gw_runtime_splice(run, whole, at, at < gw_count(*whole), &part, 1);
}

bool gw_access_remove(gw_runtime *run, gw_value *whole, gw_value key, gw_value *part) {
  uint32_t at = 0, width = whole->type == GW_MAP ? 2 : 1;
  *part = gw_unset();
  if (whole->type == GW_MAP) {
    if (!make_text(run, &key)) return false;
    if (!gw_map_find(*whole, key, &at)) return true;
  } else {
    if (!gw_access_make_integer(&key)) return refuse_key(run, *whole, key);
    int64_t position = key.integer < 0 ? key.integer + gw_count(*whole) : key.integer;
    if (position < 0 || position >= gw_count(*whole)) return true;
    at = (uint32_t)position;
  }
  *part = gw_items(*whole)[at + width - 1];
  return gw_runtime_splice(run, whole, at, width, NULL, 0);
}

bool gw_access_search_bytes(gw_runtime *run, gw_value string, gw_value part, uint32_t *at) {
  const char *bytes = gw_bytes(string);
  uint32_t start = *at, size = gw_count(part);
  for (; *at + size <= gw_count(string); ++*at) {
    if (size && bytes[*at] != gw_bytes(part)[0]) continue;
    if (!gw_runtime_spend(run, 1 + size / 64)) return false;
    if (!memcmp(bytes + *at, gw_bytes(part), size)) return gw_runtime_scan(run, *at - start);
  }
  *at = GW_NONE;
  return gw_runtime_scan(run, gw_count(string) - start);
}

bool gw_access_without(gw_runtime *run, gw_value *string, gw_value part) {
  gw_value whole = *string;
  if (!gw_count(part)) return true;
  *string = gw_value_empty(GW_STRING);
  for (uint32_t start = 0, at = 0; at != GW_NONE; start = at + gw_count(part)) {
    at = start;
    if (!gw_access_search_bytes(run, whole, part, &at) ||
        !gw_runtime_append(run, string, gw_bytes(whole) + start,
                           (at == GW_NONE ? gw_count(whole) : at) - start))
      return false;
  }
  return true;
}

static bool search_items(gw_runtime *run, gw_value array, gw_value item, uint32_t *at) {
  for (uint64_t cost = 1 + gw_weight(item) / GW_ITEM_WEIGHT; *at < gw_count(array); ++*at) {
    gw_value other = gw_items(array)[*at];
    run->work += cost;
    if (cost > 1 && !gw_runtime_spend(run, 0)) return false;
    gw_runtime_note_comparison(run, other, item);
    if (other.type == GW_INTEGER && item.type == GW_INTEGER ? other.integer == item.integer
                                                            : gw_value_equal(other, item))
      return gw_runtime_spend(run, 0);
  }
  *at = GW_NONE;
  return gw_runtime_spend(run, 0);
}

bool gw_access_search(gw_runtime *run, gw_value whole, gw_value part, uint32_t from,
                      int64_t *position) {
  uint32_t at = from;
  *position = -1;
  if (whole.type == GW_ARRAY) {
    if (!search_items(run, whole, part, &at)) return false;
    if (at != GW_NONE) *position = at;
    return true;
  }
  if (part.type == GW_UNSET) return true;
  if (!make_text(run, &part)) return false;
  if (whole.type == GW_MAP) {
    if (gw_map_find(whole, part, &at)) *position = at / 2;
    return true;
  }
  at = byte_offset(run, whole, from);
  if (!gw_access_search_bytes(run, whole, part, &at)) return false;
  if (at == GW_NONE) return true;
  *position = gw_unicode_count(gw_bytes(whole), at);
  return gw_runtime_scan(run, at);
}
