#include "report/escape.h"

#include <libxml/chvalid.h>
#include <libxml/parserInternals.h>
#include <string.h>

enum { CONTROL_PICTURES = 0x2400, DELETE_PICTURE = 0x2421, REPLACEMENT = 0xfffd };

static int printable_form(int character) {
  if (character < 0) return REPLACEMENT;
  if (character == '\t') return ' ';
  if (character == '\n' || character == '\r' || character == 0x85 || character == 0x2028 ||
      character == 0x2029)
    return '\n';
  if (character < ' ') return CONTROL_PICTURES + character;
  if (character == 0x7f) return DELETE_PICTURE;
  if (character >= 0x80 && character < 0xa0) return REPLACEMENT;
  return xmlIsCharQ(character) ? character : REPLACEMENT;
}

const char *gw_printable(gw_arena *arena, const char *text) {
  gw_text out = {.arena = arena};
  while (*text) {
    if (text[0] == '\r' && text[1] == '\n') text++;
    int size = (int)strnlen(text, 4);
    int character = xmlGetUTF8Char((const xmlChar *)text, &size);
    bool stray = ((unsigned char)*text & 0xc0) == 0x80; /* libxml2 takes it for a first byte. */
    if (stray) character = -1;
    text += character < 0 ? 1 : size;
    xmlChar bytes[4];
    gw_text_add_bytes(&out, bytes, (size_t)xmlCopyCharMultiByte(bytes, printable_form(character)));
  }
  return gw_text_string(&out);
}

const char *gw_shorten(gw_arena *arena, const char *text, size_t limit) {
  size_t length = gw_utf8_prefix(text, limit);
  return text[length] ? gw_format(arena, "%.*s…", (int)length, text) : text;
}

/* Adds the escaped form of what `at` starts with, and returns how many bytes that stands for. */
typedef size_t escape_rule(gw_text *out, const char *at, bool within_word);

static bool is_word_byte(char byte) {
  return (byte >= '0' && byte <= '9') || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

static const char *escape(gw_arena *arena, const char *text, escape_rule *rule) {
  gw_text out = {.arena = arena};
  const char *first = gw_printable(arena, text);
  for (const char *at = first; *at;)
    at += rule(&out, at, at > first && is_word_byte(at[-1]) && is_word_byte(at[1]));
  return gw_text_string(&out);
}

static size_t replace(gw_text *out, const char *replacement) {
  gw_text_add(out, replacement);
  return 1;
}

static size_t keep(gw_text *out, const char *at) {
  gw_text_add_char(out, *at);
  return 1;
}

static size_t html_rule(gw_text *out, const char *at, bool within_word) {
  (void)within_word;
  if (*at == '&') return replace(out, "&amp;");
  if (*at == '<') return replace(out, "&lt;");
  if (*at == '>') return replace(out, "&gt;");
  if (*at == '"') return replace(out, "&quot;");
  return keep(out, at);
}

static size_t dot_rule(gw_text *out, const char *at, bool within_word) {
  (void)within_word;
  if (*at == '&') return replace(out, "&amp;"); /* Graphviz reads entities in plain labels too. */
  if (*at == '\n') return replace(out, "\\n");
  if (*at == '"' || *at == '\\') gw_text_add_char(out, '\\');
  return keep(out, at);
}

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

/* Mermaid reads Markdown, HTML, icons and maths in a label, so only known characters stay as they
 * are. */
static size_t mermaid_rule(gw_text *out, const char *at, bool within_word) {
  /* Its lexer finds "direction TB" anywhere on a line, and it marks entities with the next two. */
  static const struct {
    const char *text, *replacement;
  } traps[] = {{"direction", "#100;irection"},
               {"ﬂ", "#64258;"},
               {"¶", "#182;"},
               {"\n", "<br>"},
               {"<", "#lt;"},
               {">", "#gt;"},
               {"&", "#amp;"},
               {"\"", "#quot;"}};
  for (size_t i = 0; i < GW_COUNT(traps); i++) {
    if (*at != *traps[i].text || !starts_with(at, traps[i].text)) continue;
    gw_text_add(out, traps[i].replacement);
    return strlen(traps[i].text);
  }
  if (is_word_byte(*at) || (unsigned char)*at >= 0x80 || strchr("[]=!?,'/", *at) ||
      (*at == ' ' && out->length) || (within_word && strchr("_-", *at)))
    return keep(out, at);
  gw_text_add_format(out, "#%d;", *at);
  return 1;
}

static size_t markdown_rule(gw_text *out, const char *at, bool within_word) {
  if (*at == '\n') return replace(out, "<br>");
  bool makes_link = *at == '@' || starts_with(at, "://") ||
                    (*at == '.' && out->length && (out->bytes[out->length - 1] | 0x20) == 'w');
  if (makes_link || strchr("\\`*[]<>&|~#$", *at) || (*at == '_' && !within_word))
    gw_text_add_char(out, '\\');
  return keep(out, at);
}

const char *gw_escape_html(gw_arena *arena, const char *text) {
  return escape(arena, text, html_rule);
}

const char *gw_escape_dot(gw_arena *arena, const char *text) {
  return escape(arena, text, dot_rule);
}

const char *gw_escape_mermaid(gw_arena *arena, const char *text) {
  return escape(arena, text, mermaid_rule);
}

const char *gw_escape_markdown(gw_arena *arena, const char *text) {
  return escape(arena, text, markdown_rule);
}
