/* Strings and collections, and what can be done with values outside a run.
 *
 * An object sees the first `count` units of a buffer: bytes of UTF-8 without NUL, items, or keys
 * and values by turns. Appending may fill the buffer's spare room, which older objects do not see,
 * so a value can grow step by step in linear time and still never changes.
 *
 * So a value is a tree, and its address means nothing. Where JavaScript has one object in several
 * places, each place has a copy, and the copies have the same `identity` (references.h). */
#ifndef GW_VALUE_H
#define GW_VALUE_H
#include <string.h>

#include "graphwalker/script.h"
#include "script/run/limits.h"

typedef struct {
  const gw_arena *owner;   /* Only a run on this heap may use the spare room. */
  uint32_t used, capacity; /* In units. */
  gw_value units[];
} gw_buffer;

typedef struct gw_object {
  gw_buffer *buffer;
  uint64_t weight; /* The bytes of all strings within, and GW_ITEM_WEIGHT for each key and item. */
  uint32_t count;
  union {
    uint32_t characters; /* Of a string. */
    uint32_t depth;      /* Of a collection: 1 if it holds no other. */
  };
  uint32_t identity; /* 0 unless it is shared. */
  uint8_t traits;
} gw_object;

enum {
  GW_HOLDS_SHARED = 1,  /* It has an identity, or something within it has. */
  GW_HOLDS_FOREIGN = 2, /* Something within it may be of a type that Rhai lacks. */
  GW_MUTABLE = 4,       /* It is a gw_js_reference, and has neither weight nor depth. */
};

enum { GW_ITEM_WEIGHT = 16 };

static inline gw_value gw_unset(void) { return (gw_value){.type = GW_UNSET}; }
static inline gw_value gw_undefined(void) { return (gw_value){.type = GW_UNDEFINED}; }
static inline gw_value gw_null(void) { return (gw_value){.type = GW_NULL}; }
static inline gw_value gw_boolean(bool truth) {
  return (gw_value){.type = GW_BOOLEAN, .integer = truth};
}
static inline gw_value gw_integer(int64_t integer) {
  return (gw_value){.type = GW_INTEGER, .integer = integer};
}
gw_value gw_float(double real); /* Gives every NaN the same bits, which processors do not. */
/* Every whole number up to this is a double. */
#define GW_EXACT_INTEGERS (INT64_C(1) << 53)
gw_value gw_number(double real); /* As JavaScript holds it: an integer if it can be one. */
gw_value gw_value_empty(gw_type type);

static inline bool gw_is_number(gw_value v) { return v.type == GW_INTEGER || v.type == GW_FLOAT; }
static inline bool gw_is_object(gw_value v) { return v.type >= GW_STRING; }
static inline bool gw_is_collection(gw_value v) { return v.type >= GW_ARRAY; }
static inline bool gw_is_absent(gw_value v) { return v.type <= GW_NULL; }
static inline bool gw_is_plain(gw_value v) { return v.type >= GW_BOOLEAN && v.type <= GW_STRING; }
static inline bool gw_has_keys(gw_value v) { return v.type >= GW_MAP && v.type <= GW_DICTIONARY; }
static inline bool gw_is_foreign(gw_value v) {
  return v.type == GW_UNDEFINED || v.type == GW_NULL || v.type >= GW_RECORD;
}
static inline uint8_t gw_traits(gw_value v) { return gw_is_collection(v) ? v.object->traits : 0; }
static inline double gw_real(gw_value v) { return v.type == GW_FLOAT ? v.real : (double)v.integer; }
static inline uint32_t gw_count(gw_value v) { return v.object->count; }
static inline const char *gw_bytes(gw_value v) { return (const char *)v.object->buffer->units; }
static inline const gw_value *gw_items(gw_value v) { return v.object->buffer->units; }
static inline uint64_t gw_weight(gw_value v) { return gw_is_object(v) ? v.object->weight : 0; }
static inline uint32_t gw_depth(gw_value v) { return gw_is_collection(v) ? v.object->depth : 0; }
static inline size_t gw_unit_size(gw_type type) { return type == GW_STRING ? 1 : sizeof(gw_value); }

/* Of two strings. Most that differ do so in their size or their first byte. */
static inline bool gw_same_text(gw_value a, gw_value b) {
  if (gw_count(a) != gw_count(b)) return false;
  return !gw_count(a) ||
         (*gw_bytes(a) == *gw_bytes(b) && !memcmp(gw_bytes(a), gw_bytes(b), gw_count(a)));
}

/* JavaScript's rule: unset, false, 0, NaN and "" are false. */
static inline bool gw_is_true(gw_value v) {
  if (v.type <= GW_INTEGER) return v.integer != 0;
  if (v.type == GW_FLOAT) return v.real < 0 || v.real > 0;
  return v.type != GW_STRING || gw_count(v) > 0;
}

/* An object with an empty buffer of its own. */
gw_object *gw_object_new(gw_arena *arena, gw_type type, size_t capacity);
/* Adds what `count` more units mean to the object's count, weight, and depth or characters. */
void gw_object_measure(gw_object *object, gw_type type, const void *units, size_t count);

/* A string from valid bytes, or a collection from its units, which it copies. Those of a GW_MAP may
 * be in any order, and of equal keys the last stays. Check the result with gw_value_fits. */
gw_value gw_value_new(gw_arena *arena, gw_type type, const void *units, size_t count);
bool gw_value_fits(gw_value value, gw_error *err);
/* The same collection with an identity, unless that is 0. */
gw_value gw_value_identified(gw_arena *arena, gw_value collection, uint32_t identity);
/* The nearest value that Rhai has. It borrows what it can. */
gw_value gw_value_for_rhai(gw_arena *arena, gw_value value);

uint32_t gw_value_length(gw_value object); /* Characters, items or entries. */
static inline bool gw_value_is_text(gw_value value, const char *text) {
  return value.type == GW_STRING && gw_count(value) == strlen(text) &&
         !memcmp(gw_bytes(value), text, gw_count(value));
}
const char *gw_value_kind(gw_value value); /* "an integer", for messages. */

/* Two numbers, strings or booleans have an order, unless one is NaN. */
typedef enum { GW_LESS = -1, GW_EQUAL, GW_GREATER, GW_UNORDERED } gw_order;
gw_order gw_value_order(gw_value a, gw_value b);
/* Of two numbers. Rhai takes those that differ only by a rounding error for equal. */
gw_order gw_rhai_float_order(gw_value a, gw_value b);
double gw_rhai_float_gap(gw_value a, gw_value b); /* Relative, unless one is 0. */
bool gw_value_equal(gw_value a, gw_value b);      /* Rhai's: by content, and `1` equals `1.0`. */
/* Pointers to every `stride`th item, in stable order. The items must have an order. */
const gw_value **gw_values_sort(gw_arena *arena, const gw_value *items, size_t count,
                                size_t stride);
/* Whether a GW_MAP has `key`. `*at` is the unit where it is, or belongs. */
bool gw_map_find(gw_value map, gw_value key, uint32_t *at);
/* The number that a key of a GW_RECORD spells if it could index an array, else GW_NONE. Such keys
 * come first, in their own order. */
uint32_t gw_key_position(gw_value key);
/* A GW_RECORD from keys and values by turns, as if each had been assigned in that order. */
gw_value gw_record_new(gw_arena *arena, const gw_value *units, size_t count);
#endif
