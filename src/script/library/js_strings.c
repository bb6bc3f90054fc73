/* JavaScript's methods of strings. */
#include "script/library/js_strings.h"

#include <math.h>
#include <string.h>

#include "script/library/library.h"
#include "script/run/access.h"
#include "script/run/js_access.h"
#include "script/run/unicode.h"

static uint32_t length_of(gw_method_call *call) {
  return gw_js_length(call->run, call->arguments[0]);
}

/* An optional argument as a position within the string; a negative one is 0. */
static uint32_t clamped(gw_method_call *call, uint32_t argument, uint32_t absent) {
  if (call->arguments[argument].integer < 0) return 0;
  return gw_argument_position(call, argument, length_of(call), absent);
}

static bool give_part(gw_method_call *call, uint32_t from, uint32_t to) {
  return gw_js_substring(call->run, call->arguments[0], from, to, &call->result);
}

static bool give_bytes(gw_method_call *call, const char *bytes, size_t size) {
  return gw_runtime_new(call->run, GW_STRING, bytes, size, &call->result);
}

bool gw_js_string_at(gw_method_call *call) {
  int64_t length = length_of(call), at = call->arguments[1].integer;
  if (at < 0) at += length;
  return at < 0 || at >= length || give_part(call, (uint32_t)at, (uint32_t)at + 1);
}

static bool is_outside(gw_method_call *call) {
  return call->arguments[1].integer < 0 || call->arguments[1].integer >= length_of(call);
}

static bool char_at(gw_method_call *call) {
  return is_outside(call) ? give_bytes(call, "", 0) : gw_js_string_at(call);
}

static bool code_point_at(gw_method_call *call) {
  uint32_t byte;
  if (is_outside(call)) return true;
  if (!gw_js_byte_offset(call->run, call->arguments[0], (uint32_t)call->arguments[1].integer,
                         &byte))
    return false;
  const char *character = gw_bytes(call->arguments[0]) + byte;
  return gw_give(call, gw_integer(gw_unicode_next(&character)));
}

static bool char_code_at(gw_method_call *call) {
  if (is_outside(call)) return gw_give(call, gw_float(NAN));
  if (!code_point_at(call)) return false;
  int64_t code = call->result.integer;
  return gw_give(call, gw_integer(code < 0x10000 ? code : 0xd800 + ((code - 0x10000) >> 10)));
}

static bool from_codes(gw_method_call *call, int64_t greatest) {
  gw_text text = {.arena = call->run->heap};
  for (uint32_t i = 0; i < call->count; i++) {
    int64_t code = call->arguments[i].integer;
    if (code < 1 || code > greatest || (code >= 0xd800 && code <= 0xdfff))
      return gw_run_fail(call->run,
                         "this is the code of no whole character that a string can hold");
    gw_unicode_add(&text, (uint32_t)code);
  }
  return give_bytes(call, text.bytes, text.length);
}

static bool from_char_code(gw_method_call *call) { return from_codes(call, 0xffff); }
static bool from_code_point(gw_method_call *call) { return from_codes(call, 0x10ffff); }

bool gw_js_string_concat(gw_method_call *call) {
  call->result = call->arguments[0];
  for (uint32_t i = 1; i < call->count; i++)
    if (!gw_js_append_text(call->run, &call->result, call->arguments[i])) return false;
  return true;
}

static bool give_position(gw_method_call *call, uint32_t byte) {
  if (byte == GW_NONE) return gw_give(call, gw_integer(-1));
  return gw_give(call, gw_integer(gw_js_position(call->run, call->arguments[0], byte)));
}

static bool byte_for(gw_method_call *call, uint32_t absent, uint32_t *byte) {
  return gw_js_byte_offset(call->run, call->arguments[0], clamped(call, 2, absent), byte);
}

bool gw_js_string_index_of(gw_method_call *call) {
  uint32_t at;
  return byte_for(call, 0, &at) &&
         gw_access_search_bytes(call->run, call->arguments[0], call->arguments[1], &at) &&
         give_position(call, at);
}

bool gw_js_string_includes(gw_method_call *call) {
  return gw_js_string_index_of(call) && gw_give(call, gw_boolean(call->result.integer >= 0));
}

static bool has_part_at(const gw_method_call *call, int64_t byte) {
  gw_value whole = call->arguments[0], part = call->arguments[1];
  call->run->work += gw_count(part) / GW_ITEM_WEIGHT;
  return byte >= 0 && byte + gw_count(part) <= gw_count(whole) &&
         !memcmp(gw_bytes(whole) + byte, gw_bytes(part), gw_count(part));
}

bool gw_js_string_last_index_of(gw_method_call *call) {
  double from = gw_real(call->arguments[2]), length = length_of(call);
  uint32_t at;
  if (!gw_js_byte_offset(call->run, call->arguments[0], (uint32_t)fmax(0, fmin(from, length)), &at))
    return false;
  for (; at != GW_NONE && !has_part_at(call, at); at--)
    if (!gw_runtime_spend(call->run, 1)) return false;
  return give_position(call, at);
}

static bool starts_with(gw_method_call *call) {
  uint32_t at;
  return byte_for(call, 0, &at) && gw_give(call, gw_boolean(has_part_at(call, at)));
}

static bool ends_with(gw_method_call *call) {
  uint32_t at;
  return byte_for(call, length_of(call), &at) &&
         gw_give(call, gw_boolean(has_part_at(call, (int64_t)at - gw_count(call->arguments[1]))));
}

bool gw_js_string_slice(gw_method_call *call) {
  uint32_t length = length_of(call);
  return give_part(call, gw_argument_position(call, 1, length, 0),
                   gw_argument_position(call, 2, length, length));
}

static bool substring(gw_method_call *call) {
  uint32_t a = clamped(call, 1, 0), b = clamped(call, 2, length_of(call));
  return give_part(call, a < b ? a : b, a < b ? b : a);
}

static bool substr(gw_method_call *call) {
  uint32_t length = length_of(call), from = gw_argument_position(call, 1, length, 0);
  uint32_t to = from + clamped(call, 2, length);
  return give_part(call, from, to < length ? to : length);
}

/* Signs, and the scripts of Asia and the Middle East. */
static bool has_no_case(uint32_t c) {
  return c < 0xb5 || (c > 0xb5 && c < 0xc0) || c == 0xd7 || c == 0xf7 ||
         (c >= 0x590 && c < 0x10a0) || (c >= 0x2000 && c < 0x2100) || (c >= 0x2190 && c < 0x2460) ||
         (c >= 0x2500 && c < 0x2c00) || (c >= 0x2e80 && c < 0xa640) ||
         (c >= 0xac00 && c < 0xd7b0) || c == 0xfe0f || c >= 0x1f000;
}

static bool change_case(gw_method_call *call, bool to_upper) {
  enum { SHARP_S = 0xdf, SIGMA = 0x3a3 }; /* The small form of the second depends on its place. */
  gw_value string = call->arguments[0];
  if (!gw_runtime_spend(call->run, gw_count(string))) return false;
  gw_text text = {.arena = call->run->heap};
  for (const char *next = gw_bytes(string); next < gw_bytes(string) + gw_count(string);) {
    uint32_t c = gw_unicode_next(&next), changed = gw_unicode_change_case(c, to_upper);
    bool known =
        changed != c || c == SHARP_S || has_no_case(c) || gw_unicode_change_case(c, !to_upper) != c;
    if (!known || (c == SIGMA && !to_upper))
      return gw_run_fail(
          call->run, "scripts cannot change the case of U+%04X; keep both spellings in an object",
          c);
    if (c == SHARP_S && to_upper)
      gw_text_add(&text, "SS");
    else
      gw_unicode_add(&text, changed);
  }
  return give_bytes(call, text.bytes, text.length);
}

static bool to_upper(gw_method_call *call) { return change_case(call, true); }
static bool to_lower(gw_method_call *call) { return change_case(call, false); }

static bool trim_ends(gw_method_call *call, gw_trimmed_ends ends) {
  uint32_t from, to;
  gw_js_trim(call->arguments[0], ends, &from, &to);
  return gw_runtime_spend(call->run, gw_count(call->arguments[0]) / 2) &&
         give_bytes(call, gw_bytes(call->arguments[0]) + from, to - from);
}

static bool trim(gw_method_call *call) { return trim_ends(call, GW_TRIM_BOTH); }
static bool trim_start(gw_method_call *call) { return trim_ends(call, GW_TRIM_START); }
static bool trim_end(gw_method_call *call) { return trim_ends(call, GW_TRIM_END); }

/* `length` units of `pattern`, over and over. */
static bool repeated(gw_runtime *run, gw_value pattern, int64_t length, gw_value *result) {
  if (!gw_count(pattern) || length < 0) length = 0;
  for (int64_t has = gw_js_length(run, pattern); has < length;) {
    gw_value more = pattern;
    int64_t added = length - has < has ? length - has : has;
    if (added < has && !gw_js_substring(run, pattern, 0, (uint32_t)added, &more)) return false;
    if (!gw_js_append_text(run, &pattern, more)) return false;
    has += added;
  }
  return gw_js_substring(run, pattern, 0, (uint32_t)length, result);
}

static bool repeat(gw_method_call *call) {
  int64_t times = call->arguments[1].integer;
  if (times < 0 || times == GW_EXACT_INTEGERS)
    return gw_run_fail(call->run, "a string can be repeated only a finite number of times, from 0");
  if (times > GW_MAX_WEIGHT) times = GW_MAX_WEIGHT + 1;
  return repeated(call->run, call->arguments[0], times * length_of(call), &call->result);
}

static bool give_padding(gw_method_call *call) {
  return give_bytes(call, " ", 1) &&
         repeated(call->run,
                  call->arguments[2].type == GW_STRING ? call->arguments[2] : call->result,
                  call->arguments[1].integer - length_of(call), &call->result);
}

static bool pad_start(gw_method_call *call) {
  return give_padding(call) && gw_js_append_text(call->run, &call->result, call->arguments[0]);
}

static bool pad_end(gw_method_call *call) {
  gw_value padded = call->arguments[0];
  return give_padding(call) && gw_js_append_text(call->run, &padded, call->result) &&
         gw_give(call, padded);
}

static bool split_units(gw_method_call *call) {
  gw_value unit;
  for (uint32_t at = 0, length = length_of(call); at < length; at++)
    if (!gw_js_substring(call->run, call->arguments[0], at, at + 1, &unit) ||
        !gw_reference_push(call->run, &call->result, unit))
      return false;
  return true;
}

static bool split_at_separators(gw_method_call *call) {
  gw_value string = call->arguments[0], separator = call->arguments[1], piece;
  if (separator.type != GW_STRING) return gw_reference_push(call->run, &call->result, string);
  if (!gw_count(separator)) return split_units(call);
  for (uint32_t start = 0, at = 0; at != GW_NONE; start = at + gw_count(separator)) {
    at = start;
    if (!gw_access_search_bytes(call->run, string, separator, &at) ||
        !gw_runtime_new(call->run, GW_STRING, gw_bytes(string) + start,
                        (at == GW_NONE ? gw_count(string) : at) - start, &piece) ||
        !gw_reference_push(call->run, &call->result, piece))
      return false;
  }
  return true;
}

static bool split(gw_method_call *call) {
  if (!gw_reference_new(call->run, GW_ARRAY, NULL, 0, &call->result) || !split_at_separators(call))
    return false;
  uint32_t most = (uint32_t)call->arguments[2].integer, count = gw_count(call->result);
  return call->arguments[2].type != GW_INTEGER || most >= count ||
         gw_reference_splice(call->run, &call->result, most, count - most, NULL, 0);
}

static bool append_between(gw_method_call *call, uint32_t from, uint32_t to) {
  return gw_runtime_append(call->run, &call->result, gw_bytes(call->arguments[0]) + from,
                           to - from);
}

/* `$&` stands for the match, "$`" and `$'` for what is before and after it, and `$$` for `$`. */
static bool append_replacement(gw_method_call *call, uint32_t from, uint32_t to) {
  const char *next = gw_bytes(call->arguments[2]), *end = next + gw_count(call->arguments[2]);
  while (next < end) {
    const char *dollar = memchr(next, '$', (size_t)(end - next)), *stop = dollar ? dollar : end;
    if (!gw_runtime_append(call->run, &call->result, next, (uint32_t)(stop - next))) return false;
    if (!dollar) break;
    int code = dollar + 1 < end && strchr("&`'$", dollar[1]) ? dollar[1] : 0;
    next = dollar + (code ? 2 : 1);
    if (!(code == '&'    ? append_between(call, from, to)
          : code == '`'  ? append_between(call, 0, from)
          : code == '\'' ? append_between(call, to, gw_count(call->arguments[0]))
                         : gw_runtime_append(call->run, &call->result, "$", 1)) ||
        !gw_runtime_spend(call->run, 1))
      return false;
  }
  return true;
}

static bool replace_matches(gw_method_call *call, bool all) {
  uint32_t size = gw_count(call->arguments[1]), done = 0;
  if (all && !size)
    return gw_run_fail(call->run, "replaceAll() needs text to look for; use [...text].join()");
  call->result = gw_value_empty(GW_STRING);
  for (bool more = true; more; more = all) {
    uint32_t at = done;
    if (!gw_access_search_bytes(call->run, call->arguments[0], call->arguments[1], &at))
      return false;
    if (at == GW_NONE) break;
    if (!append_between(call, done, at) || !append_replacement(call, at, at + size)) return false;
    done = at + size;
  }
  return append_between(call, done, gw_count(call->arguments[0]));
}

static bool replace(gw_method_call *call) { return replace_matches(call, false); }
static bool replace_all(gw_method_call *call) { return replace_matches(call, true); }

/* Printable ASCII in the order of Unicode's root collation, where letter case only breaks ties. */
static int collation_rank(char byte) {
  static const char order[] =
      " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";
  const char *found = strchr(order, byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte);
  return found ? (int)(found - order) : -1;
}

static bool locale_compare(gw_method_call *call) {
  gw_value a = call->arguments[0], b = call->arguments[1];
  bool plain = call->count <= 2;
  for (int side = 0; side < 2; side++)
    for (uint32_t i = 0; plain && i < gw_count(call->arguments[side]); i++)
      plain = collation_rank(gw_bytes(call->arguments[side])[i]) >= 0;
  if (!plain)
    return gw_run_fail(call->run, "localeCompare() orders only ASCII, with no options; use '<'");
  int order = 0, tie = 0;
  for (uint32_t i = 0; !order && i < gw_count(a) && i < gw_count(b); i++) {
    order = collation_rank(gw_bytes(a)[i]) - collation_rank(gw_bytes(b)[i]);
    if (!tie) tie = gw_bytes(b)[i] - gw_bytes(a)[i];
  }
  if (!order) order = gw_count(a) != gw_count(b) ? (int)gw_count(a) - (int)gw_count(b) : tie;
  return gw_runtime_spend(call->run, gw_count(a) + gw_count(b)) &&
         gw_give(call, gw_integer((order > 0) - (order < 0)));
}

static bool to_string(gw_method_call *call) {
  return gw_give(call, call->count ? call->arguments[0] : gw_value_empty(GW_STRING));
}

static bool type_of(gw_method_call *call) {
  gw_value value = call->arguments[0];
  const char *name = value.type < GW_NULL       ? "undefined"
                     : value.type == GW_BOOLEAN ? "boolean"
                     : gw_is_number(value)      ? "number"
                     : value.type == GW_STRING  ? "string"
                                                : "object";
  return give_bytes(call, name, strlen(name));
}

const gw_method gw_js_strings[] = {{".charAt", "Si", GW_READS, char_at},
                                   {".charCodeAt", "Si", GW_READS, char_code_at},
                                   {".codePointAt", "Si", GW_READS, code_point_at},
                                   {".startsWith", "Sse", GW_READS, starts_with},
                                   {".endsWith", "Sse", GW_READS, ends_with},
                                   {".substring", "See", GW_READS, substring},
                                   {".substr", "See", GW_READS, substr},
                                   {".toUpperCase", "S", GW_READS, to_upper},
                                   {".toLowerCase", "S", GW_READS, to_lower},
                                   {".trim", "S", GW_READS, trim},
                                   {".trimStart .trimLeft", "S", GW_READS, trim_start},
                                   {".trimEnd .trimRight", "S", GW_READS, trim_end},
                                   {".repeat", "Si", GW_READS, repeat},
                                   {".padStart", "Siu", GW_READS, pad_start},
                                   {".padEnd", "Siu", GW_READS, pad_end},
                                   {".split", "Sue", GW_READS, split, "r."},
                                   {".replace", "Sss", GW_READS, replace},
                                   {".replaceAll", "Sss", GW_READS, replace_all},
                                   {".localeCompare", "Ss", GW_READS, locale_compare},
                                   {"String", "s", GW_READS, to_string},
                                   {"String.fromCharCode", "i*", GW_READS, from_char_code},
                                   {"String.fromCodePoint", "i*", GW_READS, from_code_point},
                                   {"@typeof", "v", GW_PEEKS, type_of},
                                   {0}};
