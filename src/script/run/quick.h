/* The operators on small integers and booleans, where the dialects agree. Each gives false, and
 * changes nothing, unless it has put the result in the place of the first operand. */
#ifndef GW_QUICK_H
#define GW_QUICK_H
#include "script/run/opcodes.h"
#include "script/run/value.h"

static inline bool gw_compare_quickly(gw_opcode op, gw_value *left, gw_value right) {
  if (left->type != right.type || (left->type != GW_INTEGER && left->type != GW_BOOLEAN))
    return false;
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
#endif
