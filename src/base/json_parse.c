/* Parsing. One pass over the text refuses what cJSON would let through or damage, and notes the
 * numbers whose text must be kept. Then cJSON builds the tree. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "graphwalker/json.h"
#include "graphwalker/task.h"

enum { LONGEST_NUMBER = 63 }; /* cJSON reads no more of one. */
/* cJSON takes 64 bytes for a value that is written in two. */
enum { MOST_VALUES = 5000000 };
enum { WORK_PER_VALUE = 6 };

typedef struct {
  size_t ordinal; /* Among all the numbers of the text. */
  char *text;
} kept_number;

typedef struct {
  gw_arena *arena;
  const char *start, *next, *end;
  size_t numbers_seen;
  GW_LIST(kept_number) kept;
  gw_error *err;
} scan;

static bool refuse(const scan *s, const char *cause) {
  size_t line = 1, column = 1;
  for (const char *c = s->start; c < s->next; c++) {
    if (*c == '\n') line++, column = 0;
    column += ((unsigned char)*c & 0xc0) != 0x80;
  }
  return gw_fail(s->err, GW_INVALID_INPUT, "invalid JSON at line %zu, column %zu: %s", line, column,
                 cause);
}

static bool next_is_in(const scan *s, unsigned char first, unsigned char last) {
  return s->next < s->end && (unsigned char)*s->next >= first && (unsigned char)*s->next <= last;
}

static bool skip(scan *s, char one, char other) {
  if (s->next == s->end || (*s->next != one && *s->next != other)) return false;
  s->next++;
  return true;
}

static bool skip_digits(scan *s) {
  const char *first = s->next;
  while (next_is_in(s, '0', '9')) s->next++;
  return s->next > first;
}

/* Past the ASCII text and the escapes of one letter, which are nearly all that strings hold. */
static const char *skip_ordinary(const char *c, const char *end) {
  static const bool is_plain[UCHAR_MAX + 1] = {
      [' ' ... '!'] = true, ['#' ... '['] = true, [']' ... 0x7f] = true};
  static const bool is_escape[UCHAR_MAX + 1] = {
      ['"'] = true, ['\\'] = true, ['/'] = true, ['b'] = true,
      ['f'] = true, ['n'] = true,  ['r'] = true, ['t'] = true};
  for (;; c += 2) {
    while (c < end && is_plain[(unsigned char)*c]) c++;
    if (end - c < 2 || *c != '\\' || !is_escape[(unsigned char)c[1]]) return c;
  }
}

static bool scan_unicode_escape(scan *s) {
  size_t left = (size_t)(s->end - s->next);
  char digits[5] = "";
  if (left >= 6 && s->next[1] == 'u') memcpy(digits, s->next + 2, 4);
  if (strspn(digits, "0123456789abcdefABCDEF") < 4)
    return refuse(s, "unknown escape; write a backslash as \\\\");
  if (strcmp(digits, "0000") == 0) return refuse(s, "a string cannot hold \\u0000; remove it");
  s->next += 6;
  return true;
}

static bool scan_string(scan *s) {
  for (s->next++; s->next < s->end;) {
    const char *c = s->next = skip_ordinary(s->next, s->end);
    if (c == s->end) break;
    if (skip(s, '"', '"')) return true;
    if (*c == '\\') {
      if (!scan_unicode_escape(s)) return false;
    } else if ((unsigned char)*c < ' ') {
      return refuse(s, "a line break or control character in a string; close it, or write \\n");
    } else {
      size_t size = gw_utf8_size(c, (size_t)(s->end - c));
      if (!size) return refuse(s, "the text is not UTF-8; save or send it as UTF-8");
      s->next += size;
    }
  }
  return refuse(s, "the text ends inside a string");
}

static bool is_int(const char *text, size_t length) {
  if (length < 10) return length != 2 || memcmp(text, "-0", 2) != 0;
  char copy[LONGEST_NUMBER + 1] = "";
  long long number = strtoll(memcpy(copy, text, length), NULL, 10);
  return number >= INT32_MIN && number <= INT32_MAX;
}

static bool scan_number(scan *s) {
  const char *first = s->next;
  skip(s, '-', '-');
  bool valid = skip(s, '0', '0') ? !next_is_in(s, '0', '9') : skip_digits(s);
  const char *end_of_whole = s->next;
  if (valid && skip(s, '.', '.')) valid = skip_digits(s);
  if (valid && skip(s, 'e', 'E')) {
    skip(s, '+', '-');
    valid = skip_digits(s);
  }
  size_t length = (size_t)(s->next - first);
  if (!valid || length > LONGEST_NUMBER) {
    s->next = first;
    return refuse(s, valid ? "a number of over 63 characters; shorten it" : "a malformed number");
  }
  if (s->next != end_of_whole || !is_int(first, length))
    GW_PUSH(s->arena, &s->kept,
            (kept_number){s->numbers_seen, gw_copy_span(s->arena, first, length)});
  s->numbers_seen++;
  return true;
}

static bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

static bool check_after_comma(scan *s) {
  const char *c = s->next + 1;
  while (c < s->end && is_space(*c)) c++;
  return c == s->end || (*c != '}' && *c != ']') ||
         refuse(s, "a comma after the last item; remove it");
}

/* For a mark that is outside strings. cJSON would refuse most of these too, but name no cause. */
static bool scan_mark(scan *s, int *depth) {
  switch (*s->next) {
    case '{':
    case '[':
      return ++*depth <= GW_JSON_MAX_DEPTH || refuse(s, "nested more than 128 levels deep");
    case '}':
    case ']':
      *depth -= *depth > 0;
      return true;
    case ',':
      return check_after_comma(s);
    case '\'':
      return refuse(s, "a single quote; JSON's strings are in double quotes");
    case '`':
      return refuse(s, "a backtick; remove the Markdown fence around the JSON");
    case '\xc2':
    case '\xe2':
      return refuse(s, "a curly quote, no-break space or the like; type a plain \" or space");
    default:
      return (unsigned char)*s->next >= ' ' || is_space(*s->next) ||
             refuse(s, "a control character; JSON is text in UTF-8");
  }
}

static bool scan_text(scan *s) {
  int depth = 0, values = 0;
  while (s->next < s->end) {
    char c = *s->next;
    if (c == '"') {
      if (!scan_string(s)) return false;
    } else if (c == '-' || (c >= '0' && c <= '9')) {
      if (!scan_number(s)) return false;
    } else {
      if (!scan_mark(s, &depth)) return false;
      if (c == '{' || c == '[' || c == ',') {
        if (++values > MOST_VALUES) return refuse(s, "more than 5,000,000 values; split it up");
        gw_task_work(WORK_PER_VALUE);
      }
      s->next++;
    }
  }
  return !depth || refuse(s, "the text ends before its last } or ]");
}

/* A tree holds its numbers in the order of the text. Uses up `kept`. */
static void restore_numbers(scan *s, cJSON *node) {
  for (; node && s->kept.count; node = node->next) {
    if (node->child) restore_numbers(s, node->child);
    if (node->type != cJSON_Number || s->numbers_seen++ != s->kept.items->ordinal) continue;
    node->type = cJSON_Raw;
    node->valuestring = s->kept.items->text;
    s->kept.items++;
    s->kept.count--;
  }
}

static bool build_tree(scan *s, cJSON **json) {
  gw_arena *before = gw_json_use(s->arena);
  *json = cJSON_ParseWithLengthOpts(s->start, (size_t)(s->end - s->start), &s->next, false);
  gw_json_use(before);
  if (!*json) return refuse(s, "unexpected text; look here for a missing or extra , : or quote");
  while (s->next < s->end && is_space(*s->next)) s->next++;
  return s->next == s->end || refuse(s, "text after the end of the value");
}

cJSON *gw_json_parse(gw_arena *arena, const char *text, size_t length, gw_error *err) {
  scan s = {.arena = arena, .start = text, .next = text, .end = text + length, .err = err};
  while (s.next < s.end && is_space(*s.next)) s.next++;
  bool has_value = s.next < s.end || refuse(&s, "the text is empty");
  cJSON *json;
  if (!has_value || !scan_text(&s) || !build_tree(&s, &json)) return NULL;
  s.numbers_seen = 0;
  restore_numbers(&s, json);
  return json;
}
