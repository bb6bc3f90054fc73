#include "script/library/decimals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 100, WORK = 256 };

static bool give_text(gw_method_call *call, const char *text) {
  return gw_runtime_spend(call->run, WORK) &&
         gw_runtime_new(call->run, GW_STRING, text, strlen(text), &call->result);
}

static bool give_as_usual(gw_method_call *call) {
  call->result = gw_value_empty(GW_STRING);
  return gw_runtime_append_text(call->run, &call->result, call->arguments[0]);
}

/* printf takes a tie to the even digit. A tie after some decimals ends in 25 or 75, so it is
 * printed with one more, and raised without a carry. */
static const char *fixed(gw_arena *arena, double real, int decimals) {
  if (!decimals) return gw_format(arena, "%.0f", round(real));
  bool tie = fabs(fmod(ldexp(real, decimals + 1), 2)) == 1;
  char *text = gw_format(arena, "%.*f", decimals + tie, real), *last = text + strlen(text) - 1;
  if (tie) {
    *last = '\0';
    last[-1]++;
  }
  return text;
}

bool gw_give_fixed(gw_method_call *call) {
  int64_t decimals = call->count > 1 ? call->arguments[1].integer : 0;
  if (decimals < 0 || decimals > MOST_DIGITS)
    return gw_run_fail(call->run, "toFixed takes from 0 to %d decimals", MOST_DIGITS);
  double real = gw_real(call->arguments[0]) + 0.0;
  if (call->run->javascript && !(fabs(real) < 1e21)) return give_as_usual(call);
  return give_text(call, fixed(call->run->heap, real, (int)decimals));
}

/* The first `count` digits, and the power of ten of the first. */
static char *significant_digits(gw_arena *arena, double magnitude, int count, int *exponent) {
  enum { EXACT_DIGITS = 767 }; /* No double has more. */
  char *digits = gw_format(arena, "%.*e", EXACT_DIGITS, magnitude);
  *exponent = (int)strtol(strchr(digits, 'e') + 1, NULL, 10);
  digits[1] = digits[0]; /* Over the point. */
  digits[0] = '0';
  for (int at = count; digits[count + 1] >= '5' && ++digits[at] > '9'; at--) digits[at] = '0';
  if (*digits == '0')
    digits++;
  else
    ++*exponent;
  digits[count] = '\0';
  return digits;
}

bool gw_give_precision(gw_method_call *call) {
  gw_arena *arena = call->run->heap;
  double real = gw_real(call->arguments[0]);
  int64_t count = call->arguments[1].integer;
  if (call->arguments[1].type != GW_INTEGER || !isfinite(real)) return give_as_usual(call);
  if (count < 1 || count > MOST_DIGITS)
    return gw_run_fail(call->run, "toPrecision takes from 1 to %d digits", MOST_DIGITS);
  int exponent;
  const char *digits = significant_digits(arena, fabs(real), (int)count, &exponent),
             *sign = real < 0 ? "-" : "";
  bool scientific = exponent < -6 || exponent >= count;
  if (!scientific && exponent < 0)
    return give_text(call, gw_format(arena, "%s0.%.*s%s", sign, -exponent - 1, "00000", digits));
  int whole = scientific ? 1 : exponent + 1;
  return give_text(call,
                   gw_format(arena, "%s%.*s%s%s%s", sign, whole, digits, digits[whole] ? "." : "",
                             digits + whole, scientific ? gw_format(arena, "e%+d", exponent) : ""));
}

bool gw_give_in_base(gw_method_call *call, uint64_t magnitude, bool negative, unsigned base) {
  char text[sizeof "-" + 64], *end = text + sizeof text, *first = end;
  do *--first = "0123456789abcdefghijklmnopqrstuvwxyz"[magnitude % base];
  while (magnitude /= base);
  if (negative) *--first = '-';
  return gw_runtime_new(call->run, GW_STRING, first, (size_t)(end - first), &call->result);
}
