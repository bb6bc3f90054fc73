/* The methods of strings, and those that make strings. */
#include "script/library/rhai_strings.h"

#include <string.h>

#include "script/library/js_json.h"
#include "script/library/library.h"
#include "script/run/access.h"
#include "script/run/print.h"
#include "script/run/unicode.h"

static bool give_text(gw_method_call *call, const char *bytes, size_t size) {
  return gw_runtime_new(call->run, GW_STRING, bytes, size, &call->result);
}

static bool has_part_at(gw_method_call *call, bool end) {
  gw_value whole = call->arguments[0], part = call->arguments[1];
  if (gw_count(part) > gw_count(whole)) return gw_give(call, gw_boolean(false));
  const char *at = gw_bytes(whole) + (end ? gw_count(whole) - gw_count(part) : 0);
  return gw_runtime_scan(call->run, gw_count(part)) &&
         gw_give(call, gw_boolean(!memcmp(at, gw_bytes(part), gw_count(part))));
}

static bool starts_with(gw_method_call *call) { return has_part_at(call, false); }
static bool ends_with(gw_method_call *call) { return has_part_at(call, true); }

/* Unlike `slice`, it takes a negative position as 0, and its positions in either order. */
static bool substring(gw_method_call *call) {
  for (uint32_t i = 1; i < call->count; i++)
    if (call->arguments[i].integer < 0) call->arguments[i].integer = 0;
  uint32_t length = gw_value_length(call->arguments[0]);
  uint32_t a = gw_argument_position(call, 1, length, 0),
           b = gw_argument_position(call, 2, length, length);
  return gw_access_slice(call->run, call->arguments[0], a < b ? a : b, a < b ? b : a,
                         &call->result);
}

static bool char_at(gw_method_call *call) {
  gw_value string = call->arguments[0], at = call->arguments[1];
  if (at.integer < 0 || at.integer >= gw_value_length(string)) return give_text(call, "", 0);
  return gw_access_get(call->run, string, at, &call->result);
}

static bool change_case(gw_method_call *call, bool to_upper) {
  gw_value string = call->arguments[0];
  if (!gw_runtime_spend(call->run, gw_count(string))) return false;
  gw_text text = {.arena = call->run->heap};
  for (const char *next = gw_bytes(string); next < gw_bytes(string) + gw_count(string);)
    gw_unicode_add(&text, gw_unicode_change_case(gw_unicode_next(&next), to_upper));
  return give_text(call, text.bytes, text.length);
}

static bool to_upper(gw_method_call *call) { return change_case(call, true); }
static bool to_lower(gw_method_call *call) { return change_case(call, false); }

static bool trim(gw_method_call *call) {
  gw_value string = call->arguments[0];
  const char *next = gw_bytes(string), *first = NULL, *last = NULL;
  if (!gw_runtime_spend(call->run, gw_count(string) / 2)) return false;
  while (next < gw_bytes(string) + gw_count(string)) {
    const char *character = next;
    if (gw_unicode_is_space(gw_unicode_next(&next))) continue;
    if (!first) first = character;
    last = next;
  }
  if (!give_text(call, first, first ? (size_t)(last - first) : 0)) return false;
  call->arguments[0] = call->result;
  return true;
}

static bool add_piece(gw_method_call *call, const char *bytes, size_t size) {
  gw_value piece;
  return gw_runtime_new(call->run, GW_STRING, bytes, size, &piece) &&
         gw_runtime_append(call->run, &call->result, &piece, 1);
}

static bool split_words(gw_method_call *call) {
  const char *next = gw_bytes(call->arguments[0]), *end = next + gw_count(call->arguments[0]);
  if (!gw_runtime_spend(call->run, gw_count(call->arguments[0]) / 2)) return false;
  while (next < end) {
    const char *word = next, *word_end = next;
    while (next < end && !gw_unicode_is_space(gw_unicode_next(&next))) word_end = next;
    if (word_end > word && !add_piece(call, word, (size_t)(word_end - word))) return false;
  }
  return true;
}

static bool split_into(gw_method_call *call, int64_t most) {
  call->result = gw_value_empty(GW_ARRAY);
  if (call->count == 1)
    return gw_count(call->arguments[0]) ? split_words(call) : add_piece(call, "", 0);
  gw_value string = call->arguments[0], separator = call->arguments[1];
  if (!gw_count(separator)) return gw_access_characters(call->run, string, &call->result);
  for (uint32_t start = 0, at = 0; at != GW_NONE; start = at + gw_count(separator)) {
    at = --most > 0 ? start : GW_NONE;
    if ((at != GW_NONE && !gw_access_search_bytes(call->run, string, separator, &at)) ||
        !add_piece(call, gw_bytes(string) + start, (at == GW_NONE ? gw_count(string) : at) - start))
      return false;
  }
  return true;
}

static bool split(gw_method_call *call) {
  return split_into(call, call->count > 2 ? call->arguments[2].integer : INT64_MAX);
}

static bool split_from_end(gw_method_call *call) {
  gw_value string = call->arguments[0], separator = call->arguments[1];
  if (!gw_count(separator))
    return gw_run_fail(call->run, "split_rev() needs a separator; use to_chars()");
  int64_t most = call->count > 2 ? call->arguments[2].integer : INT64_MAX,
          size = gw_count(separator), end = gw_count(string);
  call->result = gw_value_empty(GW_ARRAY);
  for (int64_t at = end - size; at >= 0 && most > 1; at--) {
    if (!gw_runtime_spend(call->run, 1 + (uint64_t)size / GW_ITEM_WEIGHT)) return false;
    if (at + size > end || memcmp(gw_bytes(string) + at, gw_bytes(separator), (size_t)size) != 0)
      continue;
    if (!add_piece(call, gw_bytes(string) + at + size, (size_t)(end - at - size))) return false;
    end = at;
    most--;
  }
  return add_piece(call, gw_bytes(string), (size_t)end);
}

static bool join_with(gw_method_call *call, gw_value array, gw_value separator) {
  call->result = gw_value_empty(GW_STRING);
  for (uint32_t i = 0; i < gw_count(array); i++) {
    if (i && !gw_runtime_append_text(call->run, &call->result, separator)) return false;
    if (!gw_runtime_append_text(call->run, &call->result, gw_items(array)[i])) return false;
  }
  return gw_runtime_spend(call->run, gw_count(array));
}

static bool join(gw_method_call *call) {
  if (call->count > 1) return join_with(call, call->arguments[0], call->arguments[1]);
  return give_text(call, ",", 1) && join_with(call, call->arguments[0], call->result);
}

static bool keep_result(gw_method_call *call) {
  call->arguments[0] = call->result;
  return true;
}

static bool replace(gw_method_call *call) {
  return split_into(call, INT64_MAX) && join_with(call, call->result, call->arguments[2]) &&
         keep_result(call);
}

bool gw_rhai_string_remove(gw_method_call *call) {
  return gw_access_without(call->run, call->arguments, call->arguments[1]);
}

static bool make_upper(gw_method_call *call) {
  return to_upper(call) && keep_result(call) && gw_give(call, gw_unset());
}
static bool make_lower(gw_method_call *call) {
  return to_lower(call) && keep_result(call) && gw_give(call, gw_unset());
}
static bool byte_count(gw_method_call *call) {
  return gw_give(call, gw_integer(gw_count(call->arguments[0])));
}

/* `length` characters of `pattern`, over and over. */
static bool give_repeated(gw_method_call *call, gw_value pattern, int64_t length) {
  if (!gw_count(pattern)) length = 0;
  while (gw_value_length(pattern) < length) {
    int64_t missing = length - gw_value_length(pattern);
    gw_value more = pattern;
    if (missing < gw_value_length(more) &&
        !gw_access_slice(call->run, pattern, 0, (uint32_t)missing, &more))
      return false;
    if (!gw_runtime_append_text(call->run, &pattern, more)) return false;
  }
  return gw_access_slice(call->run, pattern, 0, (uint32_t)length, &call->result);
}

static bool repeat(gw_method_call *call) {
  int64_t times = call->arguments[1].integer;
  if (times < 0) return gw_run_fail(call->run, "a string cannot be repeated fewer than 0 times");
  if (times > GW_MAX_WEIGHT) times = GW_MAX_WEIGHT + 1;
  return give_repeated(call, call->arguments[0], times * gw_value_length(call->arguments[0]));
}

static bool give_padding(gw_method_call *call) {
  int64_t wanted = call->arguments[1].integer, length = gw_value_length(call->arguments[0]);
  return give_text(call, " ", 1) &&
         give_repeated(call, call->count > 2 ? call->arguments[2] : call->result,
                       wanted > length ? wanted - length : 0);
}

static bool pad_start(gw_method_call *call) {
  return give_padding(call) && gw_runtime_append_text(call->run, &call->result, call->arguments[0]);
}

static bool pad_end(gw_method_call *call) {
  return give_padding(call) && gw_runtime_append_text(call->run, call->arguments, call->result) &&
         gw_give(call, call->arguments[0]);
}

bool gw_rhai_string_pad(gw_method_call *call) { return pad_end(call) && gw_give(call, gw_unset()); }

static bool give_printed(gw_method_call *call, bool as_json) {
  gw_text text = {.arena = call->run->heap};
  if (!gw_runtime_spend(call->run, gw_weight(call->arguments[0]))) return false;
  if (as_json)
    gw_value_print_json(&text, call->arguments[0]);
  else
    gw_value_print_quoted(&text, call->arguments[0], GW_RHAI);
  return give_text(call, text.bytes, text.length);
}

static bool to_debug(gw_method_call *call) { return give_printed(call, false); }
static bool to_json(gw_method_call *call) { return give_printed(call, true); }

static bool to_string(gw_method_call *call) {
  call->result = gw_value_empty(GW_STRING);
  return gw_runtime_append_text(call->run, &call->result, call->arguments[0]);
}

static bool give_type_name(gw_method_call *call, const char *const names[]) {
  const char *name = names[call->arguments[0].type];
  return give_text(call, name, strlen(name));
}

static bool rhai_type(gw_method_call *call) {
  return give_type_name(
      call, (const char *[]){"()", "()", "()", "bool", "i64", "f64", "string", "array", "map"});
}

static bool javascript_type(gw_method_call *call) {
  return give_type_name(call, (const char *[]){"undefined", "undefined", "object", "boolean",
                                               "number", "number", "string", "object", "object"});
}

const gw_method gw_rhai_strings[] = {{".starts_with .startsWith", "SS", GW_READS, starts_with},
                                     {".ends_with .endsWith", "SS", GW_READS, ends_with},
                                     {".substring", "SIi", GW_READS, substring},
                                     {".charAt", "SI", GW_READS, char_at},
                                     {".to_upper .toUpperCase", "S", GW_READS, to_upper},
                                     {".to_lower .toLowerCase", "S", GW_READS, to_lower},
                                     {".trim", "S", GW_TIDIES, trim},
                                     {".replace .replaceAll", "SSS", GW_TIDIES, replace},
                                     {".split", "Ssi", GW_READS, split},
                                     {".split_rev", "SSi", GW_READS, split_from_end},
                                     {".make_upper", "S", GW_EDITS, make_upper},
                                     {".make_lower", "S", GW_EDITS, make_lower},
                                     {".bytes", "S", GW_READS, byte_count},
                                     {".to_debug", "V", GW_PEEKS, to_debug},
                                     {".to_json", "M", GW_PEEKS, to_json},
                                     {"parse_json", "S", GW_READS, gw_give_parsed_json},
                                     {".join", "As", GW_READS, join},
                                     {".repeat", "SI", GW_READS, repeat},
                                     {".padStart", "SIs", GW_READS, pad_start},
                                     {".padEnd", "SIs", GW_READS, pad_end},
                                     {".to_string .toString String", "V", GW_PEEKS, to_string},
                                     {".type_of", "V", GW_PEEKS, rhai_type},
                                     {"@typeof", "V", GW_PEEKS, javascript_type},
                                     {0}};
