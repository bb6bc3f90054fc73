#include "script/run/js_operators.h"

#include <math.h>

#include "script/run/js_access.h"
#include "script/run/operators.h"

static bool is_false(gw_value v) { return v.type <= GW_BOOLEAN && !v.integer; }

bool gw_js_strictly_equal(gw_value a, gw_value b) {
  if (a.type == GW_UNSET || b.type == GW_UNSET) return is_false(a) && is_false(b);
  return gw_same_key(a, b) && !(a.type == GW_FLOAT && isnan(a.real));
}

static bool to_primitive(gw_runtime *run, gw_value *value) {
  return !gw_is_collection(*value) || gw_js_to_text(run, value);
}

/* Of two values that are not both collections. */
static bool order(gw_runtime *run, gw_value a, gw_value b, gw_order *result) {
  if (!to_primitive(run, &a) || !to_primitive(run, &b)) return false;
  if (a.type == GW_STRING && b.type == GW_STRING) {
    *result = gw_js_order_strings(a, b);
    return true;
  }
  double x, y;
  if (!gw_js_to_number(run, a, &x) || !gw_js_to_number(run, b, &y)) return false;
  *result = x < y ? GW_LESS : x > y ? GW_GREATER : x == y ? GW_EQUAL : GW_UNORDERED;
  return true;
}

static bool loosely_equal(gw_runtime *run, gw_value a, gw_value b, bool *equal) {
  gw_order found = GW_UNORDERED;
  if (gw_is_absent(a) || gw_is_absent(b)) {
    *equal = (gw_is_absent(a) && gw_is_absent(b)) || gw_js_strictly_equal(a, b);
  } else if (a.type == b.type || (gw_is_collection(a) && gw_is_collection(b))) {
    *equal = gw_js_strictly_equal(a, b);
  } else {
    if (!order(run, a, b, &found)) return false;
    *equal = found == GW_EQUAL;
  }
  return true;
}

static bool compare(gw_runtime *run, gw_opcode op, gw_value *left, gw_value right) {
  if (left->type == GW_STRING && right.type == GW_STRING &&
      !gw_runtime_scan(run, gw_count(gw_count(*left) < gw_count(right) ? *left : right)))
    return false;
  bool holds = false;
  gw_order found;
  if (op == OP_SAME || op == OP_NOT_SAME) {
    holds = gw_js_strictly_equal(*left, right) == (op == OP_SAME);
  } else if (op == OP_EQUAL || op == OP_NOT_EQUAL) {
    if (!loosely_equal(run, *left, right, &holds)) return false;
    holds = holds == (op == OP_EQUAL);
  } else if (left->type == GW_UNSET || right.type == GW_UNSET) {
    if (!gw_runtime_meet_unset(run, left)) return false;
  } else {
    if (!order(run, *left, right, &found)) return false;
    holds = found != GW_UNORDERED && gw_comparison_holds(op, found);
  }
  *left = gw_boolean(holds);
  return true;
}

/* Whether a whole power can be multiplied out with no rounding at all. */
static bool is_exact_power(double base, double exponent) {
  enum { MOST_FACTORS = 1074 }; /* Even halves are used up by then. */
  if (exponent != trunc(exponent) || fabs(exponent) > MOST_FACTORS) return false;
  double product = 1;
  for (int left = (int)fabs(exponent); left; left--) {
    if (fma(product, base, -(product * base)) != 0) return false;
    product *= base;
  }
  return isnormal(product) && (exponent > 0 || fma(1 / product, product, -1) == 0);
}

bool gw_js_refuse_inexact(gw_runtime *run, const char *what) {
  return gw_run_fail(run,
                     "the last digit of this %s differs between JavaScript engines; multiply or "
                     "divide in a loop, list the values, or use the dialect rhai",
                     what);
}

bool gw_js_power(gw_runtime *run, double base, double exponent, gw_value *result) {
  double power =
      isnan(exponent) || (fabs(base) == 1 && isinf(exponent)) ? NAN : pow(base, exponent);
  /* Node works these three out in one operation, which rounds the same everywhere. */
  bool is_simple = exponent == 2 || exponent == -1 || (exponent == 0.5 && base > 0);
  if (is_simple) power = exponent == 2 ? base * base : exponent == -1 ? 1 / base : sqrt(base);
  bool is_special = !isfinite(base) || !isfinite(exponent) || isnan(power) || base == 0 ||
                    fabs(base) == 1 || exponent == 0;
  if (!is_simple && !is_special && !is_exact_power(base, exponent))
    return gw_js_refuse_inexact(run, "power");
  *result = gw_number(power);
  return true;
}

static double calculate(gw_opcode op, double a, double b) {
  enum { SHIFT_MASK = 31 };
  switch (op) {
    case OP_ADD:
    case OP_ADD_TO:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_DIVIDE:
    case OP_REMAINDER:
      return gw_calculate_floats(op, a, b);
    case OP_BIT_AND:
      return gw_js_int32(a) & gw_js_int32(b);
    case OP_BIT_OR:
      return gw_js_int32(a) | gw_js_int32(b);
    case OP_BIT_XOR:
      return gw_js_int32(a) ^ gw_js_int32(b);
    case OP_SHIFT_LEFT:
      return (int32_t)((uint32_t)gw_js_int32(a) << (gw_js_int32(b) & SHIFT_MASK));
    case OP_SHIFT_RIGHT:
      return gw_js_int32(a) >> (gw_js_int32(b) & SHIFT_MASK);
    default:
      return (uint32_t)gw_js_int32(a) >> (gw_js_int32(b) & SHIFT_MASK);
  }
}

bool gw_js_operate(gw_runtime *run, gw_opcode op, gw_value *left, gw_value right) {
  if (GW_IS_COMPARISON(op)) return compare(run, op, left, right);
  if (op == OP_INDEX) return gw_js_get(run, *left, right, left);
  if (op == OP_IN) {
    bool has;
    if (!gw_js_in(run, right, *left, &has)) return false;
    *left = gw_boolean(has);
    return true;
  }
  if (left->type == GW_UNSET || right.type == GW_UNSET) return gw_runtime_meet_unset(run, left);
  if ((op == OP_ADD || op == OP_ADD_TO) && (gw_is_object(*left) || gw_is_object(right)))
    return gw_js_to_text(run, left) && gw_js_append_text(run, left, right);
  double a, b;
  if (!gw_js_to_number(run, *left, &a) || !gw_js_to_number(run, right, &b)) return false;
  if (op == OP_POWER) return gw_js_power(run, a, b, left);
  *left = gw_number(calculate(op, a, b));
  return true;
}

bool gw_js_operate_unary(gw_runtime *run, gw_opcode op, gw_value *operand) {
  double number;
  if (operand->type == GW_UNSET) return gw_runtime_meet_unset(run, operand);
  if (!gw_js_to_number(run, *operand, &number)) return false;
  *operand = gw_number(op == OP_NEGATE      ? -number
                       : op == OP_INVERT    ? ~gw_js_int32(number)
                       : op == OP_INCREMENT ? number + 1
                       : op == OP_DECREMENT ? number - 1
                                            : number);
  return true;
}
