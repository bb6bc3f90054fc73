/* Mathematics, and conversions to and from numbers. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "script/library/decimals.h"
#include "script/library/library.h"
#include "script/run/operators.h"

static double receiver(const gw_method_call *call) { return gw_real(call->arguments[0]); }

static bool absolute(gw_method_call *call) {
  call->result = call->arguments[0];
  return !signbit(receiver(call)) || gw_operate_unary(call->run, OP_NEGATE, &call->result);
}

static bool sign(gw_method_call *call) {
  return gw_give(call, gw_integer((receiver(call) > 0) - (receiver(call) < 0)));
}

static bool extreme(gw_method_call *call, gw_order wanted) {
  call->result = call->arguments[0];
  for (uint32_t i = 1; i < call->count; i++) {
    gw_order order = gw_value_order(call->arguments[i], call->result);
    if (order == GW_UNORDERED) return gw_give(call, gw_float(NAN));
    if (order == wanted) call->result = call->arguments[i];
  }
  return true;
}

static bool minimum(gw_method_call *call) { return extreme(call, GW_LESS); }
static bool maximum(gw_method_call *call) { return extreme(call, GW_GREATER); }

static bool power(gw_method_call *call) {
  call->result = call->arguments[0];
  return gw_operate(call->run, OP_POWER, &call->result, call->arguments[1]);
}

static double round_half_up(double real) { return floor(real) + (real - floor(real) >= 0.5); }

/* Rhai's rounding leaves a float a float. */
static bool give_rounded(gw_method_call *call, double (*rounding)(double)) {
  gw_value number = call->arguments[0];
  return gw_give(call, number.type == GW_FLOAT ? gw_float(rounding(number.real)) : number);
}

/* JavaScript's is used where an integer is needed. */
static bool give_integer(gw_method_call *call, double (*rounding)(double)) {
  if (call->arguments[0].type == GW_INTEGER) return gw_give(call, call->arguments[0]);
  double whole = rounding(receiver(call));
  if (whole >= -0x1p63 && whole < 0x1p63) return gw_give(call, gw_integer((int64_t)whole));
  return gw_run_fail(call->run, "%g does not fit a 64-bit integer", whole);
}

static bool float_floor(gw_method_call *call) { return give_rounded(call, floor); }
static bool float_ceiling(gw_method_call *call) { return give_rounded(call, ceil); }
static bool float_round(gw_method_call *call) { return give_rounded(call, round); }
static bool integer_floor(gw_method_call *call) { return give_integer(call, floor); }
static bool integer_ceiling(gw_method_call *call) { return give_integer(call, ceil); }
static bool integer_round(gw_method_call *call) { return give_integer(call, round_half_up); }
static bool integer_part(gw_method_call *call) { return give_integer(call, trunc); }

static bool give_float(gw_method_call *call, double real) { return gw_give(call, gw_float(real)); }
static bool to_float(gw_method_call *call) { return give_float(call, receiver(call)); }
static bool apply(gw_method_call *call) {
  return give_float(call, call->method->real(receiver(call)));
}
static double fraction(double real) { return real - trunc(real); }
static double to_radians(double degrees) { return degrees * (M_PI / 180); }
static double to_degrees(double radians) { return radians * (180 / M_PI); }
static bool pi(gw_method_call *call) { return give_float(call, M_PI); }
static bool e(gw_method_call *call) { return give_float(call, M_E); }

static double argument(const gw_method_call *call) { return gw_real(call->arguments[1]); }
static bool hypotenuse(gw_method_call *call) {
  return give_float(call, hypot(receiver(call), argument(call)));
}

static bool logarithm(gw_method_call *call) {
  return give_float(
      call, call->count > 1 ? log(receiver(call)) / log(argument(call)) : log10(receiver(call)));
}

static bool arc_tangent(gw_method_call *call) {
  return give_float(call,
                    call->count > 1 ? atan2(receiver(call), argument(call)) : atan(receiver(call)));
}

static bool give_bits(gw_method_call *call, unsigned base) {
  return gw_give_in_base(call, (uint64_t)call->arguments[0].integer, false, base);
}

static bool to_hex(gw_method_call *call) { return give_bits(call, 16); }
static bool to_octal(gw_method_call *call) { return give_bits(call, 8); }
static bool to_binary(gw_method_call *call) { return give_bits(call, 2); }

static bool is_zero(gw_method_call *call) { return gw_give(call, gw_boolean(receiver(call) == 0)); }
static bool is_finite(gw_method_call *call) {
  return gw_give(call, gw_boolean(isfinite(receiver(call))));
}
static bool is_infinite(gw_method_call *call) {
  return gw_give(call, gw_boolean(isinf(receiver(call))));
}

static bool is_nan(gw_method_call *call) {
  return gw_give(call, gw_boolean(isnan(receiver(call))));
}

static bool is_integer(gw_method_call *call) {
  bool whole = gw_is_number(call->arguments[0]) && fmod(receiver(call), 1) == 0;
  return gw_give(call, gw_boolean(whole));
}

static bool is_odd(gw_method_call *call) {
  return gw_give(call, gw_boolean(call->arguments[0].integer % 2));
}

static bool is_even(gw_method_call *call) {
  return gw_give(call, gw_boolean(call->arguments[0].integer % 2 == 0));
}

static bool to_boolean(gw_method_call *call) {
  return gw_give(call, gw_boolean(gw_is_true(call->arguments[0])));
}

typedef struct {
  bool integers, floats;
  bool allows_rest; /* As in "12px". */
  int base;
} reading;

static bool read_number(gw_method_call *call, reading how) {
  gw_value string = call->arguments[0];
  if (!gw_runtime_spend(call->run, gw_count(string))) return false;
  char *text = gw_copy_span(call->run->heap, gw_bytes(string), gw_count(string));
  const char *trimmed = gw_trim(call->run->heap, text);
  char *end = NULL;
  errno = 0;
  if (how.integers) {
    int64_t integer = strtoll(trimmed, &end, how.base);
    if (end > trimmed && !errno && (how.allows_rest || !*end))
      return gw_give(call, gw_integer(integer));
  }
  if (how.floats) {
    /* strtod would also read hexadecimal, and words such as "info". */
    size_t decimal = strspn(trimmed, "0123456789+-.eE");
    char *start = gw_copy_span(call->run->heap, trimmed, decimal);
    double real = strtod(start, &end);
    if (end > start && (how.allows_rest || !trimmed[end - start])) return give_float(call, real);
  }
  return gw_run_fail(call->run, "\"%.*s\" is not %s", (int)gw_utf8_prefix(text, 60), text,
                     how.floats ? "a number" : "a 64-bit integer");
}

static bool read_integer(gw_method_call *call, bool allows_rest) {
  int64_t base = call->count > 1 ? call->arguments[1].integer : 10;
  if (base < 2 || base > 36) return gw_run_fail(call->run, "a base must be from 2 to 36");
  return read_number(call, (reading){true, false, allows_rest, (int)base});
}

static bool to_number(gw_method_call *call) {
  gw_value value = call->arguments[0];
  if (value.type == GW_STRING) return read_number(call, (reading){true, true, false, 10});
  if (value.type == GW_BOOLEAN) return gw_give(call, gw_integer(value.integer));
  if (gw_is_collection(value))
    return gw_run_fail(call->run, "%s is not a number", gw_value_kind(value));
  if (value.type == GW_UNSET && !call->run->in_guard) return gw_runtime_fail_unset(call->run, 0);
  return gw_give(call, value);
}

static bool whole_integer(gw_method_call *call) { return read_integer(call, false); }

static bool whole_float(gw_method_call *call) {
  return read_number(call, (reading){.floats = true});
}

static bool leading_integer(gw_method_call *call) {
  if (call->arguments[0].type == GW_STRING) return read_integer(call, true);
  return call->arguments[0].type == GW_FLOAT ? integer_part(call) : to_number(call);
}

static bool leading_float(gw_method_call *call) {
  if (call->arguments[0].type == GW_STRING)
    return read_number(call, (reading){.floats = true, .allows_rest = true});
  return call->arguments[0].type == GW_INTEGER ? to_float(call) : to_number(call);
}

#define REAL(names, function) \
  { names, "N", GW_FLOATS, apply, NULL, function }

const gw_method gw_rhai_numbers[] = {
    {".abs Math.abs", "N", GW_READS, absolute},
    {".sign Math.sign", "N", GW_READS, sign},
    {".min Math.min", "N*", GW_READS, minimum},
    {"", "SS", GW_READS, minimum},
    {".max Math.max", "N*", GW_READS, maximum},
    {"", "SS", GW_READS, maximum},
    {"pow Math.pow", "NN", GW_READS, power},
    {".floor", "N", GW_READS, float_floor},
    {".ceiling .ceil", "N", GW_READS, float_ceiling},
    {".round", "N", GW_READS, float_round},
    {"Math.floor", "N", GW_READS, integer_floor},
    {"Math.ceil", "N", GW_READS, integer_ceiling},
    {"Math.round", "N", GW_READS, integer_round},
    {".to_int Math.trunc", "N", GW_READS, integer_part},
    {".to_float", "N", GW_FLOATS, to_float},
    REAL(".sqrt Math.sqrt", sqrt),
    REAL(".exp Math.exp", exp),
    REAL(".ln Math.log", log),
    REAL(".sin Math.sin", sin),
    REAL(".cos Math.cos", cos),
    REAL(".tan", tan),
    REAL(".asin", asin),
    REAL(".acos", acos),
    REAL(".sinh", sinh),
    REAL(".cosh", cosh),
    REAL(".tanh", tanh),
    REAL(".int", trunc),
    REAL(".fraction", fraction),
    REAL(".to_radians", to_radians),
    REAL(".to_degrees", to_degrees),
    {".log", "Nn", GW_FLOATS, logarithm},
    {".atan", "Nn", GW_FLOATS, arc_tangent},
    {".hypot", "NN", GW_FLOATS, hypotenuse},
    {"PI", "", GW_FLOATS, pi},
    {"E", "", GW_FLOATS, e},
    {".to_hex", "I", GW_READS, to_hex},
    {".to_octal", "I", GW_READS, to_octal},
    {".to_binary", "I", GW_READS, to_binary},
    {".is_zero", "N", GW_READS, is_zero},
    {".is_finite", "N", GW_READS, is_finite},
    {".is_infinite", "N", GW_READS, is_infinite},
    {".is_nan isNaN Number.isNaN", "N", GW_READS, is_nan},
    {"Number.isInteger", "V", GW_PEEKS, is_integer},
    {".is_odd", "I", GW_READS, is_odd},
    {".is_even", "I", GW_READS, is_even},
    {"Boolean", "V", GW_PEEKS, to_boolean},
    {"Number", "V", GW_READS, to_number},
    {".toFixed", "Ni", GW_READS, gw_give_fixed},
    {".parse_int", "Si", GW_READS, whole_integer},
    {".parse_float", "S", GW_FLOATS, whole_float},
    {"parseInt Number.parseInt", "Vi", GW_READS, leading_integer},
    {"parseFloat Number.parseFloat", "V", GW_FLOATS, leading_float},
    {0}};
