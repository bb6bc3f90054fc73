#include "script/run/value.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "graphwalker/random.h"
#include "script/run/unicode.h"

gw_value gw_float(double real) {
  if (isnan(real)) return (gw_value){.type = GW_FLOAT, .integer = INT64_C(0x7ff8000000000000)};
  return (gw_value){.type = GW_FLOAT, .real = real};
}

gw_value gw_number(double real) {
  bool whole = fabs(real) <= (double)GW_EXACT_INTEGERS && real == (double)(int64_t)real;
  return whole && (real != 0 || !signbit(real)) ? gw_integer((int64_t)real) : gw_float(real);
}

gw_value gw_value_of_number(gw_dialect dialect, double number) {
  return dialect == GW_JAVASCRIPT ? gw_number(number) : gw_float(number);
}

gw_value gw_value_empty(gw_type type) {
  static gw_buffer nothing;
  static const gw_object string = {.buffer = &nothing};
  static const gw_object collection = {.buffer = &nothing, .depth = 1};
  return (gw_value){.type = type, .object = type == GW_STRING ? &string : &collection};
}

gw_object *gw_object_new(gw_arena *arena, gw_type type, size_t capacity) {
  gw_object *object =
      gw_alloc(arena, sizeof(gw_object) + sizeof(gw_buffer) + capacity * gw_unit_size(type));
  *object = *gw_value_empty(type).object;
  object->buffer = (gw_buffer *)(object + 1);
  *object->buffer = (gw_buffer){.owner = arena, .capacity = (uint32_t)capacity};
  return object;
}

void gw_object_measure(gw_object *object, gw_type type, const void *units, size_t count) {
  object->count += (uint32_t)count;
  if (type == GW_STRING) {
    object->weight += count;
    object->characters += gw_unicode_count(units, count);
    return;
  }
  const gw_value *items = units;
  for (size_t i = 0; i < count; i++) {
    object->weight += GW_ITEM_WEIGHT + gw_weight(items[i]);
    object->traits |= gw_traits(items[i]) | (gw_is_foreign(items[i]) ? GW_HOLDS_FOREIGN : 0);
    if (gw_depth(items[i]) >= object->depth) object->depth = gw_depth(items[i]) + 1;
  }
}

static void fill(gw_object *object, gw_type type, const void *units, size_t count) {
  size_t size = gw_unit_size(type);
  memcpy((char *)object->buffer->units + object->count * size, units, count * size);
  gw_object_measure(object, type, units, count);
  object->buffer->used = object->count;
}

static void fill_map(gw_object *map, const gw_value *units, size_t entries) {
  gw_arena scratch = {0};
  const gw_value **keys = gw_values_sort(&scratch, units, entries, 2);
  for (size_t i = 0; i < entries; i++)
    if (i + 1 == entries || !gw_value_same(*keys[i], *keys[i + 1])) fill(map, GW_MAP, keys[i], 2);
  gw_arena_free(&scratch);
}

gw_value gw_value_new(gw_arena *arena, gw_type type, const void *units, size_t count) {
  if (!count) return gw_value_empty(type);
  gw_object *object = gw_object_new(arena, type, count);
  if (type == GW_MAP)
    fill_map(object, units, count / 2);
  else
    fill(object, type, units, count);
  object->buffer->owner = NULL; /* It may be a constant, which many executions share. */
  return (gw_value){.type = type, .object = object};
}

bool gw_value_fits(gw_value value, gw_error *err) {
  if (gw_weight(value) > GW_MAX_WEIGHT)
    return gw_fail(err, GW_INVALID_DATA, "%s would be larger than the limit of %d MiB; keep less",
                   gw_value_kind(value), GW_MAX_WEIGHT / GW_MIB);
  if (gw_depth(value) > GW_MAX_DEPTH)
    return gw_fail(err, GW_INVALID_DATA,
                   "arrays and maps would nest deeper than the limit of %d; flatten the value",
                   GW_MAX_DEPTH);
  return true;
}

gw_value gw_value_copy(gw_arena *arena, gw_value value) {
  if (!gw_is_object(value)) return value;
  if (!gw_count(value) && !value.object->identity) return gw_value_empty(value.type);
  gw_object *copy = gw_object_new(arena, value.type, gw_count(value));
  fill(copy, value.type, gw_items(value), gw_count(value));
  for (uint32_t i = 0; gw_is_collection(value) && i < copy->count; i++)
    copy->buffer->units[i] = gw_value_copy(arena, gw_items(value)[i]);
  copy->identity = value.object->identity;
  copy->traits = value.object->traits;
  return (gw_value){.type = value.type, .object = copy};
}

gw_value gw_value_identified(gw_arena *arena, gw_value collection, uint32_t identity) {
  if (!identity) return collection;
  gw_object *object = gw_copy(arena, collection.object, sizeof *object);
  object->identity = identity;
  object->traits |= GW_HOLDS_SHARED;
  return (gw_value){.type = collection.type, .object = object};
}

/* A Map whose keys are not all strings stays as it is, an array of keys and values. */
static gw_type type_for_rhai(gw_value collection) {
  for (uint32_t i = 0; collection.type == GW_DICTIONARY && i < gw_count(collection); i += 2)
    if (gw_items(collection)[i].type != GW_STRING) return GW_ARRAY;
  return gw_has_keys(collection) ? GW_MAP : GW_ARRAY;
}

gw_value gw_value_for_rhai(gw_arena *arena, gw_value value) {
  if (gw_is_absent(value)) return gw_unset();
  if (!gw_is_foreign(value) && !gw_traits(value)) return value;
  gw_value *units = GW_NEW(arena, gw_value, gw_count(value));
  for (uint32_t i = 0; i < gw_count(value); i++)
    units[i] = gw_value_for_rhai(arena, gw_items(value)[i]);
  return gw_value_new(arena, type_for_rhai(value), units, gw_count(value));
}

static gw_values units_of(gw_value collection) {
  return (gw_values){(gw_value *)gw_items(collection), gw_count(collection), 0};
}

bool gw_value_items(gw_value value, gw_values *items) {
  bool has_items = value.type == GW_ARRAY || value.type == GW_SET;
  *items = has_items ? units_of(value) : (gw_values){0};
  return has_items;
}

bool gw_value_entries(gw_value value, gw_values *entries) {
  *entries = gw_has_keys(value) ? units_of(value) : (gw_values){0};
  return gw_has_keys(value);
}

gw_value gw_value_with_part(gw_arena *arena, gw_value collection, uint32_t at, gw_value part) {
  gw_value *units = gw_copy(arena, gw_items(collection), gw_count(collection) * sizeof *units);
  units[at] = part;
  return gw_value_new(arena, collection.type, units, gw_count(collection));
}

const char *gw_value_text(gw_arena *arena, gw_value value) {
  return value.type == GW_STRING ? gw_copy_span(arena, gw_bytes(value), gw_count(value)) : NULL;
}

gw_value gw_value_of_text(gw_arena *arena, const char *text) {
  return gw_value_new(arena, GW_STRING, text, strlen(text));
}

uint32_t gw_value_length(gw_value object) {
  if (object.type == GW_STRING) return object.object->characters;
  return gw_has_keys(object) ? gw_count(object) / 2 : gw_count(object);
}

const char *gw_value_kind(gw_value value) {
  static const char *const kinds[] = {"an unset value", "undefined", "null",     "a boolean",
                                      "an integer",     "a float",   "a string", "an array",
                                      "a map",          "an object", "a Map",    "a Set"};
  return kinds[value.type];
}

#define ORDER(a, b) ((a) < (b) ? GW_LESS : (a) > (b) ? GW_GREATER : GW_EQUAL)

/* Exact, although a double cannot hold every integer. */
static gw_order order_mixed(int64_t integer, double real) {
  if ((double)integer != real) return ORDER((double)integer, real);
  return real >= 0x1p63 ? GW_LESS : ORDER(integer, (int64_t)real);
}

static gw_order order_strings(gw_value a, gw_value b) {
  int order = memcmp(gw_bytes(a), gw_bytes(b), gw_count(gw_count(a) < gw_count(b) ? a : b));
  return order ? ORDER(order, 0) : ORDER(gw_count(a), gw_count(b));
}

gw_order gw_value_order(gw_value a, gw_value b) {
  if (a.type == b.type && a.type <= GW_INTEGER) return ORDER(a.integer, b.integer);
  if (a.type == GW_STRING && b.type == GW_STRING) return order_strings(a, b);
  if (!gw_is_number(a) || !gw_is_number(b) || isunordered(gw_real(a), gw_real(b)))
    return GW_UNORDERED;
  if (a.type == b.type) return ORDER(a.real, b.real);
  return a.type == GW_INTEGER ? order_mixed(a.integer, b.real)
                              : (gw_order)-order_mixed(b.integer, a.real);
}

double gw_rhai_float_gap(gw_value a, gw_value b) {
  double x = gw_real(a), y = gw_real(b);
  return (x - y) / (x * y == 0 ? 1 : fmax(fabs(x), fabs(y)));
}

gw_order gw_rhai_float_order(gw_value a, gw_value b) {
  double difference = gw_rhai_float_gap(a, b);
  if (isnan(difference)) return gw_value_order(a, b);
  return fabs(difference) <= DBL_EPSILON ? GW_EQUAL : ORDER(difference, 0);
}

bool gw_value_equal(gw_value a, gw_value b) {
  if (a.type == GW_FLOAT || b.type == GW_FLOAT)
    return gw_is_number(a) && gw_is_number(b) && gw_rhai_float_order(a, b) == GW_EQUAL;
  if (!gw_is_collection(a)) return gw_value_order(a, b) == GW_EQUAL;
  if (a.type != b.type || gw_count(a) != gw_count(b)) return false;
  for (uint32_t i = 0; i < gw_count(a); i++)
    if (!gw_value_equal(gw_items(a)[i], gw_items(b)[i])) return false;
  return true;
}

bool gw_value_same(gw_value a, gw_value b) {
  if (a.type != b.type) return false;
  if (!gw_is_object(a)) return a.integer == b.integer;
  if (a.object == b.object) return true;
  if (gw_weight(a) != gw_weight(b) || gw_count(a) != gw_count(b)) return false;
  if (a.type == GW_STRING) return !memcmp(gw_bytes(a), gw_bytes(b), gw_count(a));
  for (uint32_t i = 0; i < gw_count(a); i++) {
    gw_value x = gw_items(a)[i], y = gw_items(b)[i];
    if (x.type != y.type || (x.integer != y.integer && !gw_value_same(x, y))) return false;
  }
  return a.object->identity == b.object->identity;
}

uint64_t gw_value_weight(gw_value value) { return gw_weight(value); }

uint64_t gw_value_hash(gw_value value) {
  const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
  uint64_t hash = (value.type + UINT64_C(1)) * odd;
  if (!gw_is_object(value)) return gw_mix(hash + (uint64_t)value.integer);
  hash += value.object->identity;
  for (uint32_t i = 0; value.type == GW_STRING && i < gw_count(value); i++)
    hash = hash * 0x100000001b3 + (unsigned char)gw_bytes(value)[i];
  for (uint32_t i = 0; value.type != GW_STRING && i < gw_count(value); i++) {
    gw_value item = gw_items(value)[i];
    uint64_t bits = gw_is_object(item) ? gw_value_hash(item) : (uint64_t)item.integer;
    hash = ((hash << 23 | hash >> 41) + item.type) * odd ^ bits;
  }
  return gw_mix(hash);
}

static int compare_pointed(const void *left, const void *right) {
  const gw_value *a = *(const gw_value *const *)left, *b = *(const gw_value *const *)right;
  gw_order order = gw_value_order(*a, *b);
  return order == GW_EQUAL ? ORDER(a, b) : order;
}

const gw_value **gw_values_sort(gw_arena *arena, const gw_value *items, size_t count,
                                size_t stride) {
  const gw_value **sorted = GW_NEW(arena, const gw_value *, count);
  for (size_t i = 0; i < count; i++) sorted[i] = items + i * stride;
  qsort(sorted, count, sizeof *sorted, compare_pointed);
  return sorted;
}

bool gw_map_find(gw_value map, gw_value key, uint32_t *at) {
  uint32_t low = 0, high = gw_value_length(map);
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    *at = 2 * middle;
    gw_order order = order_strings(gw_items(map)[*at], key);
    if (order == GW_EQUAL) return true;
    if (order == GW_LESS)
      low = middle + 1;
    else
      high = middle;
  }
  *at = 2 * low;
  return false;
}

uint32_t gw_key_position(gw_value key) {
  enum { MOST_DIGITS = 10 };
  const char *digits = gw_bytes(key);
  uint32_t count = gw_count(key);
  if (!count || count > MOST_DIGITS || (*digits == '0' && count > 1)) return GW_NONE;
  uint64_t position = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (digits[i] < '0' || digits[i] > '9') return GW_NONE;
    position = position * 10 + (uint64_t)(digits[i] - '0');
  }
  return position < GW_NONE ? (uint32_t)position : GW_NONE;
}

typedef struct {
  uint32_t position;
  const gw_value *key, *value;
} record_entry;

static int compare_entries(const void *left, const void *right) {
  const record_entry *a = left, *b = right;
  return a->position != b->position ? ORDER(a->position, b->position) : ORDER(a->key, b->key);
}

gw_value gw_record_new(gw_arena *arena, const gw_value *units, size_t count) {
  if (!count) return gw_value_empty(GW_RECORD);
  gw_arena scratch = {0};
  const gw_value **keys = gw_values_sort(&scratch, units, count / 2, 2);
  record_entry *entries = GW_NEW(&scratch, record_entry, count / 2);
  size_t distinct = 0;
  for (size_t i = 0; i < count / 2; i++) {
    if (!i || !gw_value_same(*keys[i], *keys[i - 1]))
      entries[distinct++] = (record_entry){gw_key_position(*keys[i]), keys[i], NULL};
    entries[distinct - 1].value = keys[i] + 1;
  }
  qsort(entries, distinct, sizeof *entries, compare_entries);
  gw_object *record = gw_object_new(arena, GW_RECORD, 2 * distinct);
  for (size_t i = 0; i < distinct; i++)
    fill(record, GW_RECORD, (gw_value[]){*entries[i].key, *entries[i].value}, 2);
  record->buffer->owner = NULL;
  gw_arena_free(&scratch);
  return (gw_value){.type = GW_RECORD, .object = record};
}
