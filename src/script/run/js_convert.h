/* JavaScript's conversions (ECMA-262, section 7.1), and its view of strings.
 *
 * A string is held as UTF-8, but JavaScript counts and orders units of UTF-16. So do these
 * functions, which refuse a position in the middle of a character. */
#ifndef GW_JS_CONVERT_H
#define GW_JS_CONVERT_H
#include "script/run/references.h"

bool gw_js_to_text(gw_runtime *run, gw_value *value);
bool gw_js_append_text(gw_runtime *run, gw_value *string, gw_value value);
bool gw_js_join(gw_runtime *run, gw_value array, gw_value separator, gw_value *string);
bool gw_js_to_number(gw_runtime *run, gw_value value, double *number);
int32_t gw_js_int32(double number);
/* Reads the longest decimal number, or Infinity, that `text` starts with. Returns its length. */
size_t gw_js_read_decimal(gw_arena *scratch, const char *text, double *number);
int gw_js_digit_value(char digit); /* Up to 35 for `z`; 36 for anything else. */

bool gw_js_is_space(uint32_t character);
/* The bytes that are left without the white space at the start, at the end, or at both. */
typedef enum { GW_TRIM_START = 1, GW_TRIM_END, GW_TRIM_BOTH } gw_trimmed_ends;
void gw_js_trim(gw_value string, gw_trimmed_ends ends, uint32_t *from, uint32_t *to);

/* The position at which a byte lies; for the count of bytes, the length. */
uint32_t gw_js_position(gw_runtime *run, gw_value string, uint32_t byte);
static inline uint32_t gw_js_length(gw_runtime *run, gw_value string) {
  return gw_js_position(run, string, gw_count(string));
}
/* The other way round, for a position within the length. */
bool gw_js_byte_offset(gw_runtime *run, gw_value string, uint32_t position, uint32_t *byte);
bool gw_js_substring(gw_runtime *run, gw_value string, uint32_t from, uint32_t to, gw_value *part);
gw_order gw_js_order_strings(gw_value a, gw_value b);
#endif
