#include "script/run/operators.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "script/run/access.h"

#define OPCODE_SYMBOL(name, effect, symbol) symbol,
static const char *const symbols[] = {"", GW_OPCODES(OPCODE_SYMBOL)};

static bool refuse_types(gw_runtime *run, gw_opcode op, gw_value left, gw_value right) {
  bool text = left.type == GW_STRING || right.type == GW_STRING;
  return gw_run_fail(run, "'%s' does not work on %s and %s%s", symbols[op], gw_value_kind(left),
                     gw_value_kind(right), text ? "; Number(text) makes a number of a string" : "");
}

static bool equal(gw_value a, gw_value b) {
  bool unset_and_false = a.type <= GW_BOOLEAN && b.type <= GW_BOOLEAN && a.integer == b.integer;
  return unset_and_false || gw_value_equal(a, b);
}

static bool compare(gw_runtime *run, gw_opcode op, gw_value *left, gw_value right) {
  if (!gw_runtime_scan(run, gw_weight(gw_weight(*left) < gw_weight(right) ? *left : right)))
    return false;
  if (op == OP_EQUAL || op == OP_NOT_EQUAL) {
    *left = gw_boolean(equal(*left, right) == (op == OP_EQUAL));
    return true;
  }
  if (left->type == GW_UNSET || right.type == GW_UNSET) {
    if (!gw_runtime_meet_unset(run, left)) return false;
    *left = gw_boolean(false);
    return true;
  }
  if (gw_is_collection(*left) || gw_is_collection(right))
    return refuse_types(run, op, *left, right);
  gw_order order = gw_value_order(*left, right);
  if (order != GW_UNORDERED && (left->type == GW_FLOAT || right.type == GW_FLOAT)) {
    /* Rhai's `<=` is false at the very edge of what its `==` allows. */
    bool at_edge = fabs(gw_rhai_float_gap(*left, right)) == DBL_EPSILON;
    if (!at_edge || op == OP_LESS || op == OP_GREATER) order = gw_rhai_float_order(*left, right);
  }
  *left = gw_boolean(order != GW_UNORDERED && gw_comparison_holds(op, order));
  return true;
}

static bool power_overflows(int64_t base, int64_t exponent, int64_t *result) {
  for (*result = 1; exponent; exponent /= 2) {
    if (exponent % 2 && __builtin_mul_overflow(*result, base, result)) return true;
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return true;
  }
  return false;
}

/* Bits that leave are lost, and a negative count shifts the other way. */
static int64_t shift(int64_t bits, int64_t count, bool left) {
  uint64_t places = count < 0 ? 0 - (uint64_t)count : (uint64_t)count;
  if (left == (count >= 0)) return places < 64 ? (int64_t)((uint64_t)bits << places) : 0;
  return bits >> (places < 64 ? places : 63);
}

static int64_t combine_bits(gw_opcode op, int64_t a, int64_t b) {
  if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) return shift(a, b, op == OP_SHIFT_LEFT);
  return op == OP_BIT_AND ? a & b : op == OP_BIT_OR ? a | b : a ^ b;
}

static bool overflows(gw_opcode op, int64_t a, int64_t b, int64_t *result) {
  switch (op) {
    case OP_ADD:
    case OP_ADD_TO:
      return __builtin_add_overflow(a, b, result);
    case OP_SUBTRACT:
      return __builtin_sub_overflow(a, b, result);
    case OP_MULTIPLY:
      return __builtin_mul_overflow(a, b, result);
    case OP_POWER:
      return power_overflows(a, b, result);
    case OP_DIVIDE:
      if (b == -1) return __builtin_mul_overflow(a, b, result);
      *result = a / b;
      return false;
    case OP_REMAINDER:
      *result = b == -1 ? 0 : a % b;
      return false;
    default:
      *result = combine_bits(op, a, b);
      return false;
  }
}

static bool calculate_integers(gw_runtime *run, gw_opcode op, gw_value *left, int64_t b) {
  int64_t a = left->integer;
  if (!b && (op == OP_DIVIDE || op == OP_REMAINDER))
    return gw_run_fail(run, "%" PRId64 " %s 0 divides by zero; test the divisor first", a,
                       symbols[op]);
  return !overflows(op, a, b, &left->integer) ||
         gw_run_fail(run, "%" PRId64 " %s %" PRId64 " overflows a 64-bit integer; use a float", a,
                     symbols[op], b);
}

double gw_calculate_floats(gw_opcode op, double a, double b) {
  switch (op) {
    case OP_SUBTRACT:
      return a - b;
    case OP_MULTIPLY:
      return a * b;
    case OP_DIVIDE:
      return a / b;
    case OP_REMAINDER:
      return fmod(a, b);
    case OP_POWER:
      return pow(a, b);
    default:
      return a + b;
  }
}

static bool merge_maps(gw_runtime *run, gw_value *left, gw_value right) {
  for (uint32_t i = 0; i < gw_count(right); i += 2)
    if (!gw_access_set(run, left, gw_items(right)[i], gw_items(right)[i + 1])) return false;
  gw_runtime_share(run, *left);
  return true;
}

static bool add_objects(gw_runtime *run, gw_opcode op, gw_value *left, gw_value right) {
  gw_value first = *left;
  if (first.type == GW_MAP && right.type == GW_MAP) return merge_maps(run, left, right);
  if (first.type == GW_ARRAY && right.type == GW_ARRAY)
    return gw_runtime_append(run, left, gw_items(right), gw_count(right));
  if (first.type == GW_ARRAY && op == OP_ADD_TO) return gw_runtime_append(run, left, &right, 1);
  if (first.type == GW_STRING) return gw_runtime_append_text(run, left, right);
  if (right.type != GW_STRING) return refuse_types(run, op, first, right);
  *left = gw_value_empty(GW_STRING);
  return gw_runtime_append_text(run, left, first) && gw_runtime_append_text(run, left, right);
}

static bool calculate(gw_runtime *run, gw_opcode op, gw_value *left, gw_value right) {
  if (left->type == GW_UNSET || right.type == GW_UNSET) return gw_runtime_meet_unset(run, left);
  bool logical = op == OP_BIT_AND || op == OP_BIT_OR || op == OP_BIT_XOR;
  bool integral = left->type == GW_INTEGER && (op != OP_POWER || right.integer >= 0);
  if (left->type == right.type && (integral || (logical && left->type == GW_BOOLEAN)))
    return calculate_integers(run, op, left, right.integer);
  if (gw_is_number(*left) && gw_is_number(right) && op <= OP_POWER) {
    *left = gw_float(gw_calculate_floats(op, gw_real(*left), gw_real(right)));
    return true;
  }
  if (op == OP_ADD || op == OP_ADD_TO) return add_objects(run, op, left, right);
  return refuse_types(run, op, *left, right);
}

static bool is_in(gw_runtime *run, gw_value *part, gw_value whole) {
  if (whole.type == GW_UNSET) return gw_runtime_fail_unset(run, 1);
  if (!gw_is_object(whole)) return refuse_types(run, OP_IN, *part, whole);
  int64_t position;
  if (!gw_access_search(run, whole, *part, 0, &position)) return false;
  *part = gw_boolean(position >= 0);
  return true;
}

bool gw_operate(gw_runtime *run, gw_opcode op, gw_value *left, gw_value right) {
  if (GW_IS_COMPARISON(op)) return compare(run, op, left, right);
  if (op == OP_INDEX) return gw_access_get(run, *left, right, left);
  if (op == OP_IN) return is_in(run, left, right);
  return calculate(run, op, left, right);
}

bool gw_operate_unary(gw_runtime *run, gw_opcode op, gw_value *operand) {
  if (operand->type == GW_UNSET) return gw_runtime_meet_unset(run, operand);
  if (!gw_is_number(*operand) || (op == OP_INVERT && operand->type != GW_INTEGER))
    return gw_run_fail(run, "'%s' does not work on %s", symbols[op], gw_value_kind(*operand));
  if (op == OP_PLUS) return true;
  if (op == OP_INVERT) return calculate(run, OP_BIT_XOR, operand, gw_integer(-1));
  if (op == OP_NEGATE) return calculate(run, OP_MULTIPLY, operand, gw_integer(-1));
  return calculate(run, op == OP_INCREMENT ? OP_ADD : OP_SUBTRACT, operand, gw_integer(1));
}
