#include "script/run/print.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    double read = strtod(text, NULL);
    /* At a power of two the gap above is twice that below, so digits that round up may still fit.
     */
    if (read < magnitude && text[count] >= '0' && text[count] < '9') {
      text[count]++;
      read = strtod(text, NULL);
    }
    if (read == magnitude) break;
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

static void print_finite(gw_text *out, double magnitude, gw_dialect dialect) {
  decimal number = shortest_decimal(magnitude);
  bool rhai = dialect == GW_RHAI;
  bool large = rhai ? magnitude > 1e13 : magnitude >= 1e21;
  if (large || (magnitude > 0 && magnitude < (rhai ? 1e-13 : 1e-6))) {
    print_places(out, &number, 0, 1);
    if (number.count > 1) gw_text_add_char(out, '.');
    print_places(out, &number, 1, number.count);
    gw_text_add(out, large && !rhai ? "e+" : "e");
    print_integer(out, number.exponent);
    return;
  }
  int point = number.exponent + 1;
  print_places(out, &number, point > 0 ? 0 : point - 1, point);
  if (number.count <= point && !rhai) return;
  gw_text_add_char(out, '.');
  print_places(out, &number, point, number.count > point ? number.count : point + 1);
}

static void print_float(gw_text *out, double real, gw_dialect dialect) {
  if (real < 0) gw_text_add_char(out, '-');
  if (isfinite(real))
    print_finite(out, fabs(real), dialect);
  else
    gw_text_add(out, isnan(real) ? "NaN" : dialect == GW_RHAI ? "inf" : "Infinity");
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

static void print_collection(gw_text *out, gw_value collection, gw_dialect dialect) {
  static const char *const openers[] = {[GW_ARRAY] = "[",
                                        [GW_MAP] = "#{",
                                        [GW_RECORD] = "{",
                                        [GW_DICTIONARY] = "Map {",
                                        [GW_SET] = "Set {"};
  gw_text_add(out, openers[collection.type]);
  for (uint32_t i = 0; i < gw_count(collection); i++) {
    if (i) gw_text_add(out, gw_has_keys(collection) && i % 2 ? ": " : ", ");
    gw_value_print_quoted(out, gw_items(collection)[i], dialect);
  }
  gw_text_add_char(out, collection.type == GW_ARRAY ? ']' : '}');
}

void gw_value_print_quoted(gw_text *out, gw_value value, gw_dialect dialect) {
  if (value.type == GW_STRING)
    print_quoted(out, value);
  else if (value.type == GW_UNSET)
    gw_text_add(out, dialect == GW_RHAI ? "()" : "undefined");
  else
    gw_value_print_as(out, value, dialect);
}

void gw_value_print_as(gw_text *out, gw_value value, gw_dialect dialect) {
  if (gw_is_collection(value))
    print_collection(out, value, dialect);
  else if (value.type == GW_STRING)
    gw_text_add_bytes(out, gw_bytes(value), gw_count(value));
  else if (value.type == GW_INTEGER)
    print_integer(out, value.integer);
  else if (value.type == GW_FLOAT)
    print_float(out, value.real, dialect);
  else if (value.type == GW_BOOLEAN)
    gw_text_add(out, value.integer ? "true" : "false");
  else if (value.type != GW_UNSET)
    gw_text_add(out, gw_value_kind(value));
}

void gw_value_print(gw_text *out, gw_value value) { gw_value_print_as(out, value, GW_RHAI); }
