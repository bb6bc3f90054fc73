/* Strings, arrays and maps, and what can be done with values outside a run.
 *
 * An object sees the first `count` units of a buffer: bytes of UTF-8 without NUL, items, or keys
 * and values by turns with the keys sorted. Appending may fill the buffer's spare room, which older
 * objects do not see, so a value can grow step by step in linear time and still never changes. */
#ifndef GW_VALUE_H
#define GW_VALUE_H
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
    uint32_t depth;      /* Of an array or a map: 1 if it holds no other. */
  };
} gw_object;

enum { GW_ITEM_WEIGHT = 16 };

static inline gw_value gw_unset(void) { return (gw_value){.type = GW_UNSET}; }
static inline gw_value gw_boolean(bool truth) {
  return (gw_value){.type = GW_BOOLEAN, .integer = truth};
}
static inline gw_value gw_integer(int64_t integer) {
  return (gw_value){.type = GW_INTEGER, .integer = integer};
}
gw_value gw_float(double real); /* Gives every NaN the same bits, which processors do not. */
gw_value gw_value_empty(gw_type type);

static inline bool gw_is_number(gw_value v) { return v.type == GW_INTEGER || v.type == GW_FLOAT; }
static inline bool gw_is_object(gw_value v) { return v.type >= GW_STRING; }
static inline bool gw_is_collection(gw_value v) { return v.type >= GW_ARRAY; }
static inline double gw_real(gw_value v) { return v.type == GW_FLOAT ? v.real : (double)v.integer; }
static inline uint32_t gw_count(gw_value v) { return v.object->count; }
static inline const char *gw_bytes(gw_value v) { return (const char *)v.object->buffer->units; }
static inline const gw_value *gw_items(gw_value v) { return v.object->buffer->units; }
static inline uint64_t gw_weight(gw_value v) { return gw_is_object(v) ? v.object->weight : 0; }
static inline uint32_t gw_depth(gw_value v) { return gw_is_collection(v) ? v.object->depth : 0; }
static inline size_t gw_unit_size(gw_type type) { return type == GW_STRING ? 1 : sizeof(gw_value); }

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

/* A string from valid bytes, an array from items, or a map from keys and values by turns, in any
 * order; of equal keys the last stays. Copies the units. Check the result with gw_value_fits. */
gw_value gw_value_new(gw_arena *arena, gw_type type, const void *units, size_t count);
bool gw_value_fits(gw_value value, gw_error *err);
gw_value gw_value_copy(gw_arena *arena, gw_value value); /* Shares nothing with the original. */

uint32_t gw_value_length(gw_value object); /* Characters, items or entries. */
bool gw_value_is_text(gw_value value, const char *text);
const char *gw_value_kind(gw_value value); /* "an integer", for messages. */

/* Two numbers, strings or booleans have an order, unless one is NaN. */
typedef enum { GW_LESS = -1, GW_EQUAL, GW_GREATER, GW_UNORDERED } gw_order;
gw_order gw_value_order(gw_value a, gw_value b);
bool gw_value_equal(gw_value a, gw_value b); /* By content; `1` equals `1.0`. */
/* Pointers to every `stride`th item, in stable order. The items must have an order. */
const gw_value **gw_values_sort(gw_arena *arena, const gw_value *items, size_t count,
                                size_t stride);
/* Whether `map` has `key`. `*at` is the unit where it is, or belongs. */
bool gw_map_find(gw_value map, gw_value key, uint32_t *at);
#endif
