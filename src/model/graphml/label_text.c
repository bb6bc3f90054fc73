#include "model/graphml/label_text.h"

#include <ctype.h>
#include <string.h>

#include "graphwalker/text.h"

/* It comes with text that is pasted from a document, and looks like any other space. */
static bool is_no_break_space(const char *c) { return c[0] == '\xc2' && c[1] == '\xa0'; }

bool gw_is_letter(const char *c) {
  if ((unsigned char)*c >= 0x80) return !is_no_break_space(c);
  return isalpha((unsigned char)*c) || *c == '_' || *c == '$';
}

bool gw_is_in_word(const char *c) { return gw_is_letter(c) || isdigit((unsigned char)*c); }

bool gw_ends_line(char c) { return !c || c == '\n' || c == '\r'; }

const char *gw_skip_word(const char *c) {
  while (gw_is_in_word(c)) c++;
  return c;
}

const char *gw_skip_blanks(const char *c) {
  while (*c == ' ' || *c == '\t' || is_no_break_space(c)) c += *c == '\xc2' ? 2 : 1;
  return c;
}

const char *gw_skip_space(const char *c) {
  while (*(c = gw_skip_blanks(c)) && gw_ends_line(*c)) c++;
  return c;
}

const char *gw_skip_quoted(const char *c) {
  if (*c == '\\' && c[1]) return c + 2;
  if (*c != '"' && *c != '\'' && *c != '`') return c + 1;
  for (const char *end = c + 1; *c == '`' ? *end : !gw_ends_line(*end); end++) {
    if (*end == *c) return end + 1;
    if (*end == '\\' && end[1]) end++;
  }
  return c + 1;
}

/* `c` itself if no comment starts there, and NULL if it is not closed. */
static const char *skip_comment(const char *text, const char *c) {
  if (*c != '/') return c;
  if (c[1] == '/' && (c == text || isspace((unsigned char)c[-1]))) return c + strcspn(c, "\r\n");
  if (c[1] != '*') return c;
  const char *end = strstr(c + 2, "*/");
  return end ? end + 2 : NULL;
}

const char *gw_skip_brackets(const char *c) {
  const char *first = c;
  for (size_t depth = 0; c && *c;) {
    if (*c == '[') depth++;
    if (*c == ']' && !--depth) return c + 1;
    const char *end = skip_comment(first, c);
    c = end == c ? gw_skip_quoted(c) : end;
  }
  return NULL;
}

const char *gw_without_comments(gw_arena *arena, const char *text) {
  if (!strstr(text, "/*") && !strstr(text, "//")) return text;
  gw_text kept = {.arena = arena};
  bool brackets_close = true; /* Looking again after each `[` would take quadratic time. */
  for (const char *c = text, *end; *c; c = end) {
    end = skip_comment(text, c);
    if (!end) return NULL;
    if (end != c) {
      gw_text_add_char(&kept, ' ');
      continue;
    }
    end = *c == '[' && brackets_close ? gw_skip_brackets(c) : NULL;
    if (*c == '[' && !end) brackets_close = false;
    if (!end) end = gw_skip_quoted(c);
    gw_text_add_bytes(&kept, c, (size_t)(end - c));
  }
  return kept.bytes;
}
