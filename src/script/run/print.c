/* Values as text, the way Rhai shows them: in the `data` string, and when joined to a string. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "script/run/value.h"

static void print_integer(gw_text *out, int64_t integer) {
  if (integer < 0) gw_text_add_char(out, '-');
  gw_text_add_unsigned(out, integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer);
}

typedef struct {
  char digits[32];
  int count, exponent; /* The point belongs after the first digit. */
} decimal;

/* The fewest digits that read back as `magnitude`. */
static decimal shortest_decimal(double magnitude) {
  decimal result;
  char *text = result.digits;
  for (int count = magnitude < DBL_MIN ? 1 : DBL_DIG; count <= DBL_DECIMAL_DIG; count++) {
    snprintf(text, sizeof result.digits, "%#.*e", count - 1, magnitude);
    result.count = count;
    if (strtod(text, NULL) == magnitude) break;
  }
  result.exponent = (int)strtol(strchr(text, 'e') + 1, NULL, 10);
  memmove(text + 1, text + 2, (size_t)result.count - 1);
  while (result.count > 1 && text[result.count - 1] == '0') result.count--;
  return result;
}

/* The digits from place `from` up to place `to`, with zeros where the number has none. */
static void print_places(gw_text *out, const decimal *number, int from, int to) {
  for (int at = from; at < to; at++)
    gw_text_add_bytes(out, at >= 0 && at < number->count ? number->digits + at : "0", 1);
}

static void print_finite(gw_text *out, double magnitude) {
  decimal number = shortest_decimal(magnitude);
  if (magnitude > 1e13 || (magnitude > 0 && magnitude < 1e-13)) {
    print_places(out, &number, 0, 1);
    if (number.count > 1) gw_text_add_char(out, '.');
    print_places(out, &number, 1, number.count);
    gw_text_add_char(out, 'e');
    print_integer(out, number.exponent);
    return;
  }
  int point = number.exponent + 1;
  print_places(out, &number, point > 0 ? 0 : point - 1, point);
  gw_text_add_char(out, '.');
  print_places(out, &number, point, number.count > point ? number.count : point + 1);
}

static void print_float(gw_text *out, double real) {
  if (!isnan(real) && signbit(real)) gw_text_add_char(out, '-');
  if (isfinite(real))
    print_finite(out, fabs(real));
  else
    gw_text_add(out, isnan(real) ? "NaN" : "inf");
}

static void print_quoted(gw_text *out, gw_value string) {
  static const char special[] = "\"\\\n\r\t", escaped[] = "\"\\nrt";
  gw_text_add_char(out, '"');
  for (uint32_t i = 0; i < gw_count(string); i++) {
    char byte = gw_bytes(string)[i];
    const char *found = strchr(special, byte);
    if (found)
      gw_text_add_bytes(out, (char[]){'\\', escaped[found - special]}, 2);
    else if ((unsigned char)byte < ' ' || byte == 0x7f)
      gw_text_add_format(out, "\\u{%x}", (unsigned)byte);
    else
      gw_text_add_char(out, byte);
  }
  gw_text_add_char(out, '"');
}

static void print_collection(gw_text *out, gw_value collection) {
  bool map = collection.type == GW_MAP;
  gw_text_add(out, map ? "#{" : "[");
  for (uint32_t i = 0; i < gw_count(collection); i++) {
    gw_value item = gw_items(collection)[i];
    if (i) gw_text_add(out, map && i % 2 ? ": " : ", ");
    if (item.type == GW_STRING)
      print_quoted(out, item);
    else if (item.type == GW_UNSET)
      gw_text_add(out, "()");
    else
      gw_value_print(out, item);
  }
  gw_text_add_char(out, map ? '}' : ']');
}

void gw_value_print(gw_text *out, gw_value value) {
  switch (value.type) {
    case GW_UNSET:
      break;
    case GW_BOOLEAN:
      gw_text_add(out, value.integer ? "true" : "false");
      break;
    case GW_INTEGER:
      print_integer(out, value.integer);
      break;
    case GW_FLOAT:
      print_float(out, value.real);
      break;
    case GW_STRING:
      gw_text_add_bytes(out, gw_bytes(value), gw_count(value));
      break;
    case GW_ARRAY:
    case GW_MAP:
      print_collection(out, value);
      break;
  }
}
