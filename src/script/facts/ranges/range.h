/* The kinds of a range, and the operators on ranges. */
#ifndef GW_RANGE_H
#define GW_RANGE_H
#include "graphwalker/ranges.h"
#include "script/run/opcodes.h"

enum {
  K_UNSET = 1 << 0,
  K_ABSENT = 1 << 1, /* Null or undefined. */
  K_BOOLEAN = 1 << 2,
  K_WHOLE = 1 << 3, /* Rhai's integer. In JavaScript a whole number, or an infinity. */
  K_REAL = 1 << 4,  /* Any number but NaN. */
  K_NAN = 1 << 5,
  K_TEXT = 1 << 6,
  /* A collection of these three kinds is shared with nothing that the analysis does not see. */
  K_ARRAY = 1 << 7,
  K_KEYED = 1 << 8,  /* A Map or a Set. */
  K_RECORD = 1 << 9, /* JavaScript's object, or Rhai's map. */
  K_OTHER = 1 << 10, /* Any value that is set. */

  K_NUMBER = K_WHOLE | K_REAL,
  K_ORDERED = K_BOOLEAN | K_NUMBER,
  K_COLLECTION = K_ARRAY | K_KEYED | K_RECORD,
  K_SIZED = K_TEXT | K_COLLECTION,
};

gw_range gw_range_new(unsigned kinds, double low, double high);
static inline gw_range gw_range_only(gw_range range, unsigned kinds) {
  range.kinds &= kinds;
  return gw_range_between(range, range.low, range.high);
}
static inline bool gw_range_is_number(gw_range range) {
  return range.kinds & K_NUMBER && !(range.kinds & ~(unsigned)(K_NUMBER | K_NAN));
}

/* Only these are followed in fields, since a field holds them unchanged. JavaScript may edit a
 * collection in place, and makes what is unset undefined. */
static inline bool gw_range_suits_field(gw_range range) {
  return !(range.kinds & ~(unsigned)(K_ORDERED | K_NAN));
}

/* The part of `range` that is true, or false. */
gw_range gw_range_if(gw_range range, bool truth);
/* The part of `range` for which the comparison `op` with `other` can have that outcome, on its left
 * side or on its right. Both are numbers, or booleans. */
gw_range gw_range_compared(gw_range range, gw_opcode op, gw_range other, bool outcome, bool is_left,
                           bool javascript);
/* Of two numbers. */
gw_range gw_range_calculate(gw_opcode op, gw_range a, gw_range b, bool javascript);
#endif
