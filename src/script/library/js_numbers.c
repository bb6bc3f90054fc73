/* JavaScript's Math, and its conversions to and from numbers. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "script/library/decimals.h"
#include "script/library/library.h"
#include "script/run/js_convert.h"
#include "script/run/js_operators.h"

static double number(const gw_method_call *call, uint32_t argument) {
  return gw_real(call->arguments[argument]);
}
static bool give_number(gw_method_call *call, double real) {
  return gw_give(call, gw_number(real));
}
static bool give_truth(gw_method_call *call, bool truth) {
  return gw_give(call, gw_boolean(truth));
}

static bool apply(gw_method_call *call) {
  return give_number(call, call->method->real(number(call, 0)));
}
static double sign(double real) { return real > 0 ? 1 : real < 0 ? -1 : real; }
static double round_half_up(double real) {
  return copysign(floor(real) + (real - floor(real) >= 0.5), real);
}
static double to_single(double real) { return (float)real; }

static bool power(gw_method_call *call) {
  gw_value result;
  return gw_js_power(call->run, number(call, 0), number(call, 1), &result) && gw_give(call, result);
}

/* Gives only what every engine gets right: the limits, the plain values at 0 and 1, and the
 * logarithms of whole powers. */
static bool apply_if_exact(gw_method_call *call) {
  enum { MOST_EXACT_DIGITS = 22 };
  double (*function)(double) = call->method->real;
  double x = number(call, 0), y = function(x);
  bool is_exact = isnan(y) || (isinf(y) && (isinf(x) || x == 0));
  if (isfinite(y) && y == trunc(y))
    is_exact = x == 0 || x == 1 || (function == log2 && ldexp(1, (int)y) == x) ||
               (function == log10 && y > 0 && y <= MOST_EXACT_DIGITS && pow(10, y) == x);
  return is_exact ? give_number(call, y) : gw_js_refuse_inexact(call->run, "result");
}

/* Scaled by the longest side, and summed with compensation (Kahan), which gives Node's last digit.
 */
static bool hypotenuse(gw_method_call *call) {
  double longest = 0, sum = 0, lost = 0;
  for (uint32_t i = 0; i < call->count; i++) longest = fmax(longest, fabs(number(call, i)));
  if (isinf(longest)) return give_number(call, longest);
  for (uint32_t i = 0; i < call->count; i++) {
    double side = number(call, i) / (longest > 0 ? longest : 1), term = side * side - lost,
           before = sum;
    sum += term;
    lost = (sum - before) - term;
  }
  return give_number(call, sqrt(sum) * longest);
}

static bool multiply_int32(gw_method_call *call) {
  return give_number(call, (int32_t)((uint32_t)gw_js_int32(number(call, 0)) *
                                     (uint32_t)gw_js_int32(number(call, 1))));
}

/* The greatest of the arguments, each taken `direction` times. 0 is greater than -0. */
static bool extreme(gw_method_call *call, double direction) {
  double best = -INFINITY;
  for (uint32_t i = 0; i < call->count; i++) {
    double real = direction * number(call, i);
    if (isnan(real) || real > best || (real == best && signbit(best))) best = real;
  }
  return give_number(call, direction * best);
}

static bool minimum(gw_method_call *call) { return extreme(call, -1); }
static bool maximum(gw_method_call *call) { return extreme(call, 1); }

static bool to_number(gw_method_call *call) {
  return gw_give(call, call->count ? call->arguments[0] : gw_integer(0));
}
static bool to_boolean(gw_method_call *call) {
  return give_truth(call, gw_is_true(call->arguments[0]));
}
static bool is_nan(gw_method_call *call) {
  return give_truth(call, call->arguments->type == GW_FLOAT && isnan(number(call, 0)));
}
static bool is_finite(gw_method_call *call) {
  return give_truth(call, gw_is_number(call->arguments[0]) && isfinite(number(call, 0)));
}
static bool is_integer(gw_method_call *call) {
  return give_truth(call, gw_is_number(call->arguments[0]) && fmod(number(call, 0), 1) == 0);
}

static bool is_safe_integer(gw_method_call *call) {
  return is_integer(call) &&
         give_truth(call, call->result.integer && fabs(number(call, 0)) < 0x1p53);
}

/* The text after its leading white space. */
static char *text_to_parse(gw_method_call *call) {
  uint32_t from, to;
  gw_js_trim(call->arguments[0], GW_TRIM_START, &from, &to);
  call->run->work += gw_count(call->arguments[0]);
  return gw_copy_span(call->run->heap, gw_bytes(call->arguments[0]) + from, to - from);
}

static bool parse_float(gw_method_call *call) {
  double real;
  size_t read = gw_js_read_decimal(call->run->heap, text_to_parse(call), &real);
  return gw_runtime_spend(call->run, 0) && give_number(call, read ? real : NAN);
}

static bool parse_int(gw_method_call *call) {
  char *digits = text_to_parse(call), *end;
  double direction = *digits == '-' ? -1 : 1, magnitude = 0;
  digits += *digits == '-' || *digits == '+';
  int32_t base = gw_js_int32(number(call, 1));
  bool hexadecimal =
      (!base || base == 16) && *digits == '0' && (digits[1] == 'x' || digits[1] == 'X');
  digits += hexadecimal ? 2 : 0;
  base = hexadecimal ? 16 : base ? base : 10;
  if (base < 2 || base > 36 || gw_js_digit_value(*digits) >= base) return give_number(call, NAN);
  for (end = digits; gw_js_digit_value(*end) < base; end++)
    magnitude = magnitude * base + gw_js_digit_value(*end);
  *end = '\0';
  if (magnitude >= 0x1p53 && base != 10)
    return gw_run_fail(call->run, "this number is too large to read exactly; keep it as text");
  return gw_runtime_spend(call->run, 0) &&
         give_number(call, direction * (base == 10 ? strtod(digits, NULL) : magnitude));
}

static bool to_string(gw_method_call *call) {
  call->result = call->arguments[0];
  return gw_js_to_text(call->run, &call->result);
}

static bool number_to_string(gw_method_call *call) {
  int64_t base = call->arguments[1].type == GW_INTEGER ? call->arguments[1].integer : 10;
  gw_value whole = call->arguments[0];
  if (base < 2 || base > 36) return gw_run_fail(call->run, "a base must be from 2 to 36");
  if (base == 10 || !isfinite(gw_real(whole)) || gw_real(whole) == 0) return to_string(call);
  if (whole.type != GW_INTEGER)
    return gw_run_fail(
        call->run,
        "only a whole number up to 2 ** 53 can be written in another base; round it first");
  return gw_give_in_base(call, (uint64_t)llabs(whole.integer), whole.integer < 0, (unsigned)base);
}

static bool value_of(gw_method_call *call) { return gw_give(call, call->arguments[0]); }

#define MATH(name, function) \
  { "Math." name, "n", GW_READS, apply, NULL, function }
#define IF_EXACT(name, function) \
  { "Math." name, "n", GW_READS, apply_if_exact, NULL, function }

const gw_method gw_js_numbers[] = {MATH("abs", fabs),
                                   MATH("sign", sign),
                                   MATH("floor", floor),
                                   MATH("ceil", ceil),
                                   MATH("round", round_half_up),
                                   MATH("trunc", trunc),
                                   MATH("fround", to_single),
                                   MATH("sqrt", sqrt),

                                   IF_EXACT("exp", exp),
                                   IF_EXACT("log", log),
                                   IF_EXACT("log2", log2),
                                   IF_EXACT("log10", log10),
                                   IF_EXACT("sin", sin),
                                   IF_EXACT("cos", cos),
                                   IF_EXACT("tan", tan),
                                   IF_EXACT("asin", asin),
                                   IF_EXACT("acos", acos),
                                   IF_EXACT("atan", atan),
                                   {"Math.hypot", "n*", GW_READS, hypotenuse},
                                   {"Math.pow", "nn", GW_READS, power},
                                   {"Math.imul", "nn", GW_READS, multiply_int32},
                                   {"Math.min", "n*", GW_READS, minimum},
                                   {"Math.max", "n*", GW_READS, maximum},
                                   {"Number", "n", GW_READS, to_number},
                                   {"Boolean", "v", GW_READS, to_boolean},
                                   {"isNaN", "n", GW_READS, is_nan},
                                   {"isFinite", "n", GW_READS, is_finite},
                                   {"Number.isNaN", "v", GW_READS, is_nan},
                                   {"Number.isFinite", "v", GW_READS, is_finite},
                                   {"Number.isInteger", "v", GW_READS, is_integer},
                                   {"Number.isSafeInteger", "v", GW_READS, is_safe_integer},
                                   {"parseInt Number.parseInt", "sn", GW_READS, parse_int},
                                   {"parseFloat Number.parseFloat", "s", GW_READS, parse_float},
                                   {".toFixed", "Ni", GW_READS, gw_give_fixed},
                                   {".toPrecision", "Ne", GW_READS, gw_give_precision},
                                   {".toString", "Ne", GW_PEEKS, number_to_string},
                                   {"", "V", GW_PEEKS, to_string},
                                   {".valueOf", "V", GW_READS, value_of, "r=0"},
                                   {0}};
