#include "engine/criteria/script_text.h"

#include <ctype.h>
#include <string.h>

static const char blanks[] = " \t\r\n";

static bool is_in_word(char c) {
  return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static size_t word_length(const char *text) {
  size_t length = 0;
  while (is_in_word(text[length])) length++;
  return length;
}

/* Of a string, a comment, a word or one other character. */
static size_t token_length(const char *text) {
  if (!strncmp(text, "//", 2)) return strcspn(text, "\r\n");
  if (!strncmp(text, "/*", 2)) {
    const char *end = strstr(text + 2, "*/");
    return end ? (size_t)(end + 2 - text) : strlen(text);
  }
  if (!strchr("\"'`", *text)) return is_in_word(*text) ? word_length(text) : 1;
  size_t length = 1;
  while (text[length] && text[length] != *text)
    length += text[length] == '\\' && text[length + 1] ? 2 : 1;
  return length + (text[length] != '\0');
}

/* What stands for the white space between two tokens: nothing, unless they would then merge or the
 * end of a line may end a statement. */
static const char *separator(char before, char after, bool ends_line) {
  if (ends_line && !strchr(";{,(", before) && !strchr(";})", after)) return "\n";
  return (is_in_word(before) && is_in_word(after)) || before == after ? " " : "";
}

void gw_add_plain_script(gw_text *out, const char *script) {
  size_t first = out->length;
  bool is_spaced = false, ends_line = false;
  for (const char *at = script; at && *at;) {
    size_t length = token_length(at);
    bool is_comment = *at == '/' && length > 1;
    if (is_comment || strchr(blanks, *at)) {
      is_spaced = true;
      ends_line |= *at == '\n';
    } else {
      if (is_spaced && out->length > first)
        gw_text_add(out, separator(out->bytes[out->length - 1], *at, ends_line));
      gw_text_add_bytes(out, at, length);
      is_spaced = ends_line = false;
    }
    at += length;
  }
  if (out->length > first && out->bytes[out->length - 1] != ';') gw_text_add_char(out, ';');
}

/* Words in strings count too, since a template may hold an expression. */
static const char *next_word(const char *at) {
  while (at && *at && !is_in_word(*at)) at++;
  return at && *at ? at : NULL;
}

bool gw_script_mentions(const char *script, const gw_table *names, gw_arena *scratch) {
  if (!names->keys.count) return false;
  for (const char *at = next_word(script); at; at = next_word(at + word_length(at)))
    if (gw_table_find(names, 0, gw_copy_span(scratch, at, word_length(at))) != GW_NONE) return true;
  return false;
}

static bool is_word(const char *at, const char *word) {
  return at && word_length(at) == strlen(word) && !strncmp(at, word, strlen(word));
}

/* Whether `= function`, `= x =>` or `= (x, y) =>` comes next. */
static bool is_given_function(const char *at) {
  at += strspn(at, blanks);
  if (*at++ != '=') return false;
  at += strspn(at, blanks);
  if (is_word(at, "function")) return true;
  at += *at == '(' ? strcspn(at, ")") : word_length(at);
  return !strncmp(at + strspn(at, ") \t\r\n"), "=>", 2);
}

bool gw_add_defined_functions(const char *script, gw_table *names) {
  uint32_t known = names->keys.count;
  const char *before = NULL;
  for (const char *at = next_word(script); at; before = at, at = next_word(at + word_length(at)))
    if (is_word(before, "function") || is_word(before, "fn") ||
        is_given_function(at + word_length(at)))
      gw_table_add(names, 0, gw_copy_span(names->arena, at, word_length(at)));
  return names->keys.count > known;
}
