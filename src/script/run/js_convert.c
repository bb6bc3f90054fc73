#include "script/run/js_convert.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "script/run/unicode.h"

static bool append_bytes(gw_runtime *run, gw_value *string, const char *text) {
  return gw_runtime_append(run, string, text, (uint32_t)strlen(text));
}

static bool append_items(gw_runtime *run, gw_value *string, gw_value array,
                         const gw_value *separator, uint32_t depth);

static bool append(gw_runtime *run, gw_value *string, gw_value value, uint32_t depth) {
  if (value.type == GW_ARRAY) return append_items(run, string, value, NULL, depth);
  if (value.type == GW_SET) return append_bytes(run, string, "[object Set]");
  if (value.type == GW_DICTIONARY) return append_bytes(run, string, "[object Map]");
  if (gw_is_collection(value)) return append_bytes(run, string, "[object Object]");
  return gw_runtime_append_text(run, string, value.type == GW_UNSET ? gw_undefined() : value);
}

/* With commas if `separator` is NULL. */
static bool append_items(gw_runtime *run, gw_value *string, gw_value array,
                         const gw_value *separator, uint32_t depth) {
  if (!gw_run_may_nest(run, depth) || !gw_runtime_spend(run, gw_count(array))) return false;
  for (uint32_t i = 0; i < gw_count(array); i++) {
    gw_value item = gw_items(array)[i];
    if (i && !(separator ? append(run, string, *separator, 0) : append_bytes(run, string, ",")))
      return false;
    if (!gw_is_absent(item) && !append(run, string, item, depth + 1)) return false;
  }
  return true;
}

bool gw_js_append_text(gw_runtime *run, gw_value *string, gw_value value) {
  return append(run, string, value, 0);
}

bool gw_js_to_text(gw_runtime *run, gw_value *value) {
  gw_value given = *value;
  if (given.type == GW_STRING) return true;
  *value = gw_value_empty(GW_STRING);
  return append(run, value, given, 0);
}

bool gw_js_join(gw_runtime *run, gw_value array, gw_value separator, gw_value *string) {
  *string = gw_value_empty(GW_STRING);
  return append_items(run, string, array, separator.type == GW_STRING ? &separator : NULL, 0);
}

size_t gw_js_read_decimal(gw_arena *scratch, const char *text, double *number) {
  static const char infinity[] = "Infinity";
  size_t sign = *text == '-' || *text == '+';
  if (!strncmp(text + sign, infinity, strlen(infinity))) {
    *number = *text == '-' ? -INFINITY : INFINITY;
    return sign + strlen(infinity);
  }
  /* strtod would also read hexadecimal, and words such as "info". */
  char *start = gw_copy_span(scratch, text, strspn(text, "0123456789+-.eE")), *end;
  *number = strtod(start, &end);
  return (size_t)(end - start);
}

int gw_js_digit_value(char digit) {
  if (digit >= '0' && digit <= '9') return digit - '0';
  int letter = (digit | ('a' - 'A')) - 'a';
  return letter >= 0 && letter < 26 ? 10 + letter : 36;
}

static bool read_prefixed(gw_runtime *run, const char *digits, int base, double *number) {
  uint64_t whole = 0;
  *number = NAN;
  if (!*digits) return true;
  for (; *digits; digits++) {
    if (gw_js_digit_value(*digits) >= base) return true;
    if (whole > UINT64_MAX / (unsigned)base)
      return gw_run_fail(run, "this number has more than 64 bits; write it in decimal");
    whole = whole * (unsigned)base + (unsigned)gw_js_digit_value(*digits);
  }
  *number = (double)whole;
  return true;
}

static bool read_number(gw_runtime *run, gw_value string, double *number) {
  uint32_t from, to;
  if (!gw_runtime_spend(run, gw_count(string))) return false;
  gw_js_trim(string, GW_TRIM_BOTH, &from, &to);
  const char *text = gw_copy_span(run->heap, gw_bytes(string) + from, to - from);
  int prefix = *text == '0' ? text[1] | ('a' - 'A') : 0;
  int base = prefix == 'x' ? 16 : prefix == 'o' ? 8 : prefix == 'b' ? 2 : 10;
  if (base != 10) return read_prefixed(run, text + 2, base, number);
  if (gw_js_read_decimal(run->heap, text, number) < to - from) *number = NAN;
  return true;
}

bool gw_js_to_number(gw_runtime *run, gw_value value, double *number) {
  if (gw_is_object(value)) return gw_js_to_text(run, &value) && read_number(run, value, number);
  *number = value.type < GW_NULL ? NAN : gw_real(value);
  return true;
}

int32_t gw_js_int32(double number) {
  return isfinite(number) ? (int32_t)(uint32_t)(int64_t)fmod(number, 0x1p32) : 0;
}

bool gw_js_is_space(uint32_t c) {
  return (gw_unicode_is_space(c) && c != 0x200b) || c == 0x1680 || c == 0x205f;
}

void gw_js_trim(gw_value string, gw_trimmed_ends ends, uint32_t *from, uint32_t *to) {
  const char *start = gw_bytes(string), *first = NULL, *last = start;
  for (const char *next = start; next < start + gw_count(string);) {
    const char *character = next;
    if (gw_js_is_space(gw_unicode_next(&next))) continue;
    if (!first) first = character;
    last = next;
  }
  *from = first && ends & GW_TRIM_START ? (uint32_t)(first - start) : 0;
  *to = !first || ends & GW_TRIM_END ? (uint32_t)(last - start) : gw_count(string);
}

static bool is_ascii(gw_value string) { return string.object->characters == gw_count(string); }

/* The units of UTF-16 that the character has which starts with this byte; 0 if none starts so. */
static uint32_t units_from(char byte) {
  unsigned char lead = (unsigned char)byte;
  return lead >= 0xf0 ? 2 : (lead & 0xc0) != 0x80;
}

enum { BYTES_PER_WORK = 4 };

uint32_t gw_js_position(gw_runtime *run, gw_value string, uint32_t byte) {
  if (is_ascii(string)) return byte;
  uint32_t position = 0;
  for (uint32_t i = 0; i < byte; i++) position += units_from(gw_bytes(string)[i]);
  run->work += byte / BYTES_PER_WORK;
  return position;
}

bool gw_js_byte_offset(gw_runtime *run, gw_value string, uint32_t position, uint32_t *byte) {
  *byte = position;
  if (is_ascii(string)) return true;
  const char *next = gw_bytes(string);
  uint32_t reached = 0;
  while (reached < position) {
    reached += units_from(*next);
    gw_unicode_next(&next);
  }
  *byte = (uint32_t)(next - gw_bytes(string));
  if (reached == position) return gw_runtime_spend(run, *byte / BYTES_PER_WORK);
  return gw_run_fail(run,
                     "position %u is in the middle of a character that counts as two, such as an "
                     "emoji; [...text] gives whole characters",
                     position);
}

bool gw_js_substring(gw_runtime *run, gw_value string, uint32_t from, uint32_t to, gw_value *part) {
  uint32_t start = 0, end = 0;
  if (from < to &&
      (!gw_js_byte_offset(run, string, from, &start) || !gw_js_byte_offset(run, string, to, &end)))
    return false;
  return gw_runtime_new(run, GW_STRING, gw_bytes(string) + start, end - start, part);
}

/* In UTF-16 the characters from U+E000 to U+FFFF come after all those that take two units. */
static unsigned utf16_rank(char byte) {
  unsigned char lead = (unsigned char)byte;
  return lead == 0xee || lead == 0xef ? lead + 0x10U : lead;
}

gw_order gw_js_order_strings(gw_value a, gw_value b) {
  uint32_t common = gw_count(gw_count(a) < gw_count(b) ? a : b), i = 0;
  while (i < common && gw_bytes(a)[i] == gw_bytes(b)[i]) i++;
  if (i < common)
    return utf16_rank(gw_bytes(a)[i]) < utf16_rank(gw_bytes(b)[i]) ? GW_LESS : GW_GREATER;
  return i < gw_count(a) ? GW_GREATER : i < gw_count(b) ? GW_LESS : GW_EQUAL;
}
