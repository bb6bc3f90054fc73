/* The operators on small integers, booleans and short strings, where the dialects agree. Each gives
 * false, and changes nothing, unless it has put the result in the place of the first operand. */
#ifndef GW_QUICK_H
#define GW_QUICK_H
#include "script/run/opcodes.h"
#include "script/run/value.h"

static inline bool gw_compare_quickly(gw_opcode op, gw_value *left, gw_value right) {
  if (left->type != right.type) return false;
  if (left->type != GW_INTEGER && left->type != GW_BOOLEAN) {
    if (left->type != GW_STRING || op >= OP_LESS || gw_count(right) >= GW_ITEM_WEIGHT) return false;
    *left = gw_boolean(gw_comparison_holds(op, !gw_same_text(*left, right)));
    return true;
  }
  int order = (left->integer > right.integer) - (left->integer < right.integer);
  *left = gw_boolean(gw_comparison_holds(op, order));
  return true;
}

static inline bool gw_calculate_quickly(gw_opcode op, gw_value *left, gw_value right) {
  if (left->type != GW_INTEGER || right.type != GW_INTEGER) return false;
  int64_t a = left->integer, b = right.integer, result;
  bool small = (uint64_t)(a | b) <= INT32_MAX; /* So neither is negative, and there is no -0. */
  if (op == OP_ADD || op == OP_ADD_TO) {
    if (__builtin_add_overflow(a, b, &result)) return false;
  } else if (op == OP_SUBTRACT) {
    if (__builtin_sub_overflow(a, b, &result)) return false;
  } else if (small && op >= OP_BIT_AND && op <= OP_BIT_XOR) {
    result = op == OP_BIT_AND ? a & b : op == OP_BIT_OR ? a | b : a ^ b;
  } else if (small && (op == OP_MULTIPLY || (op == OP_REMAINDER && b))) {
    result = op == OP_MULTIPLY ? a * b : (int32_t)a % (int32_t)b;
  } else {
    return false;
  }
  if (result > GW_EXACT_INTEGERS || result < -GW_EXACT_INTEGERS) return false;
  left->integer = result;
  return true;
}

static inline bool gw_index_quickly(gw_value *whole, gw_value key) {
  if (whole->type != GW_ARRAY || key.type != GW_INTEGER ||
      (uint64_t)key.integer >= gw_count(*whole) || gw_items(*whole)[key.integer].type == GW_UNSET)
    return false;
  *whole = gw_items(*whole)[key.integer];
  return true;
}

/* For a number, a string or a boolean in a small map or object. */
static inline bool gw_look_up_quickly(gw_value *whole, gw_value key) {
  enum { MOST_UNITS = 16 };
  if ((whole->type != GW_MAP && whole->type != GW_RECORD) || key.type != GW_STRING ||
      gw_count(*whole) > MOST_UNITS || gw_count(key) >= GW_ITEM_WEIGHT)
    return false;
  for (const gw_value *entry = gw_items(*whole), *end = entry + gw_count(*whole); entry < end;
       entry += 2) {
    if (!gw_same_text(*entry, key)) continue;
    if (!gw_is_plain(entry[1])) return false;
    *whole = entry[1];
    return true;
  }
  return false;
}
#endif
