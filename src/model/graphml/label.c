#include "model/graphml/label.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "graphwalker/text.h"
#include "model/graphml/label_text.h"

enum { LONGEST_QUOTE = 30 };

typedef enum { NAME, GUARD, ACTIONS, BLOCKED, INIT, SHARED, REQTAG, WEIGHT, DEPENDENCY } field;

typedef struct {
  gw_arena *arena;
  const char *next;
  gw_kind kind;
  gw_label *label;
  unsigned seen;            /* A bit for each field. */
  const char *blocked_word; /* Not in capitals, so it is the name if there is no other. */
  gw_error *err;
} parser;

static bool read_name(parser *p), read_guard(parser *p), read_actions(parser *p),
    read_blocked(parser *p), read_init(parser *p), read_shared(parser *p), read_reqtag(parser *p),
    read_weight(parser *p), read_dependency(parser *p);

enum { ON_VERTEX = 1 << GW_VERTEX, ON_EDGE = 1 << GW_EDGE, ON_BOTH = ON_VERTEX | ON_EDGE };

/* A field with separators opens with its title, in any letter case, and one of them. */
static const struct {
  const char *title, *separators;
  unsigned allowed;
  bool (*read)(parser *p);
} fields[] = {
    [NAME] = {"name", NULL, ON_BOTH, read_name},
    [GUARD] = {"[guard]", NULL, ON_EDGE, read_guard},
    [ACTIONS] = {"/ action", NULL, ON_EDGE, read_actions},
    [BLOCKED] = {"BLOCKED", NULL, ON_BOTH, read_blocked},
    [INIT] = {"INIT", ":", ON_VERTEX, read_init},
    [SHARED] = {"SHARED", ":", ON_VERTEX, read_shared},
    [REQTAG] = {"REQTAG", ":=", ON_BOTH, read_reqtag},
    [WEIGHT] = {"weight", "=", ON_EDGE, read_weight},
    [DEPENDENCY] = {"dependency", "=", ON_EDGE, read_dependency},
};

/* Telling the fields apart. */

static bool is_one_of(char c, const char *set) { return c && strchr(set, c); }

static bool starts_with(const char *c, const char *word) {
  return tolower((unsigned char)*c) == tolower((unsigned char)*word) &&
         strncasecmp(c, word, strlen(word)) == 0;
}

/* A name is words, and what joins them. */
static bool is_in_name(const char *c) { return gw_is_in_word(c) || is_one_of(*c, ".;-"); }

static const char *skip_name(const char *c) {
  while (is_in_name(c)) c++;
  return c;
}

static field keyword_at(const char *c) {
  for (field f = INIT; f <= DEPENDENCY; f++)
    if (starts_with(c, fields[f].title) &&
        is_one_of(*gw_skip_space(c + strlen(fields[f].title)), fields[f].separators))
      return f;
  return NAME;
}

/* Whether only another field, or nothing, follows the word at `c` on its line. */
static bool stands_apart(const char *c) {
  c = gw_skip_blanks(gw_skip_word(c));
  return gw_ends_line(*c) || *c == '[' || *c == '/' || keyword_at(c) != NAME;
}

static bool is_in_capitals(const char *c, field f) {
  size_t length = strlen(fields[f].title);
  return strncmp(c, fields[f].title, length) == 0 && !is_in_name(c + length);
}

static field field_at(const char *c) {
  if (*c == '[') return GUARD;
  if (*c == '/') return ACTIONS;
  if (!starts_with(c, "blocked") || is_in_name(c + strlen("blocked"))) return keyword_at(c);
  return is_in_capitals(c, BLOCKED) || stands_apart(c) ? BLOCKED : NAME;
}

/* Where a script ends. */

/* Whether the script's text up to `last` could be all of it. */
static bool could_end_at(const char *last) {
  if ((*last == '+' || *last == '-') && last[-1] == *last) return true;
  return !is_one_of(*last, "=+-*/%<>&|^!?:,.");
}

/* Whether a field starts at `c`, where `last` is the script's last character so far. */
static bool field_follows(const parser *p, const char *last, const char *c) {
  bool new_line = gw_skip_blanks(last + 1) != c;
  bool between_statements = *last == ';' || new_line;
  if (last < p->next ? !new_line : !could_end_at(last)) return false;
  field f = field_at(c);
  if (f == GUARD) return between_statements;
  if (f != NAME) return f != ACTIONS || (new_line && *last == ';');
  return !(p->seen & 1U << NAME) && *last == ';' && gw_is_letter(c) && *gw_skip_word(c) != '[' &&
         stands_apart(c);
}

/* A script runs to the label's last `;`, and on to the next field if that `;` is not its end. Only
 * what no script could hold ends it earlier: a keyword, or a `/` that opens a line after a `;`. */
static const char *end_of_script(const parser *p) {
  const char *last = p->next - 1, *next_field = NULL, *c;
  size_t depth = 0;
  for (c = gw_skip_space(p->next); *c; c = gw_skip_space(last + 1)) {
    if (!depth && (c > last + 1 || *last == ';') && field_follows(p, last, c)) {
      if (!next_field) next_field = c;
      bool has_colon = *gw_skip_space(gw_skip_word(c)) == ':';
      if (keyword_at(c) != NAME && (has_colon || is_in_capitals(c, REQTAG))) break;
      if (field_at(c) == ACTIONS) break;
    }
    if (is_one_of(*c, "([{")) depth++;
    if (is_one_of(*c, ")]}") && depth) depth--;
    if (*c == ';' && !depth) next_field = NULL;
    last = gw_skip_quoted(c) - 1;
  }
  return next_field ? next_field : c;
}

/* Reading each field. */

static bool expected(const parser *p, const char *what) {
  size_t length = gw_utf8_prefix(p->next, LONGEST_QUOTE), line = strcspn(p->next, "\r\n");
  if (!length) return gw_fail(p->err, GW_INVALID_MODEL, "it ends where it needs %s", what);
  return gw_fail(p->err, GW_INVALID_MODEL, "it has '%.*s' where it needs %s",
                 (int)(line < length ? line : length), p->next, what);
}

static const char *take(parser *p, const char *end) {
  const char *text = gw_copy_span(p->arena, p->next, (size_t)(end - p->next));
  p->next = end;
  return text;
}

/* Words on one line are one name, so that a first drawing loads; validation reports the spaces. */
static bool read_name(parser *p) {
  const char *end = skip_name(p->next), *word;
  while (word = gw_skip_blanks(end), is_in_name(word) && field_at(word) == NAME)
    end = skip_name(word);
  p->label->element.name = take(p, end);
  return true;
}

static bool read_guard(parser *p) {
  const char *end = gw_skip_brackets(p->next);
  if (!end) return gw_fail(p->err, GW_INVALID_MODEL, "the guard's [ is not closed; add ]");
  p->next++;
  p->label->element.guard = take(p, end - 1);
  p->next = end;
  return true;
}

static const char *take_script(parser *p) {
  const char *script = gw_trim(p->arena, take(p, end_of_script(p)));
  return *script ? script : NULL;
}

static bool read_actions(parser *p) {
  p->next++;
  const char *script = take_script(p);
  if (script) GW_PUSH(p->arena, &p->label->element.actions, script);
  return true;
}

static bool read_init(parser *p) {
  p->label->init = take_script(p);
  return true;
}

static bool read_blocked(parser *p) {
  bool certain = is_in_capitals(p->next, BLOCKED);
  const char *word = take(p, skip_name(p->next));
  if (certain || p->blocked_word) p->label->element.blocked = true;
  if (!certain && !p->blocked_word) p->blocked_word = word;
  return true;
}

static bool read_shared(parser *p) {
  for (;; p->next = gw_skip_blanks(p->next) + 1) {
    p->next = gw_skip_space(p->next);
    const char *end = skip_name(p->next);
    if (end == p->next || keyword_at(p->next) != NAME)
      return expected(p, "the name of the shared state");
    GW_PUSH(p->arena, &p->label->element.shared_states, take(p, end));
    if (*gw_skip_blanks(p->next) != ',') return true;
  }
}

static bool read_reqtag(parser *p) {
  for (;; p->next++) {
    /* The list may go on in the next line, unless that holds another field. */
    const char *tag = gw_skip_space(p->next);
    if (tag != gw_skip_blanks(p->next) && field_at(tag) != NAME) return true;
    p->next = tag;
    tag = gw_trim(p->arena, take(p, tag + strcspn(tag, ",\r\n")));
    if (*tag) GW_PUSH(p->arena, &p->label->element.requirements, tag);
    if (*p->next != ',') return true;
  }
}

/* False unless the next word is a number made of `characters`. */
static bool take_number(parser *p, const char *characters, double *number) {
  p->next = gw_skip_space(p->next);
  size_t length = strspn(p->next, characters);
  char *end;
  *number = strtod(p->next, &end);
  if (!length || end != p->next + length || is_in_name(end) || *end == ',') return false;
  p->next = end;
  return isfinite(*number);
}

static bool read_weight(parser *p) {
  gw_element *edge = &p->label->element;
  if (!take_number(p, "0123456789.", &edge->weight)) return expected(p, "a weight such as 0.25");
  edge->has_weight = edge->weight != 0;
  return true;
}

static bool read_dependency(parser *p) {
  const char *first = gw_skip_space(p->next);
  double number;
  if (!take_number(p, "0123456789", &number) || number > INT32_MAX) {
    p->next = first;
    return expected(p, "a dependency that is a whole number from 0 to 100");
  }
  p->label->element.dependency = (int32_t)number;
  p->label->element.has_dependency = number != 0;
  return true;
}

static bool read_field(parser *p) {
  field f = field_at(p->next);
  if (f == NAME && !gw_is_letter(p->next))
    return expected(p,
                    p->kind == GW_EDGE
                        ? "a name that starts with a letter, [guard], / action;, weight=, "
                          "dependency=, REQTAG: or BLOCKED"
                        : "a name that starts with a letter, SHARED:, INIT:, REQTAG: or BLOCKED");
  if (!(fields[f].allowed & 1U << p->kind))
    return gw_fail(p->err, GW_INVALID_MODEL, "only %s can have %s; move or remove it",
                   p->kind == GW_EDGE ? "a vertex" : "an edge", fields[f].title);
  if (p->seen & 1U << f && f != REQTAG && f != BLOCKED && f != ACTIONS)
    return expected(p, gw_format(p->arena,
                                 "a keyword, /* a comment */ or nothing, as it already "
                                 "has its %s",
                                 fields[f].title));
  p->seen |= 1U << f;
  if (fields[f].separators) p->next = gw_skip_space(p->next + strlen(fields[f].title)) + 1;
  return fields[f].read(p);
}

static bool check_start(const parser *p) {
  const char *name = p->label->element.name;
  if (p->kind == GW_EDGE || !name || !starts_with(name, "start")) return true;
  const char *rest = name + strlen("start");
  if (gw_is_in_word(rest)) return true;
  p->label->is_start = true;
  return (!*rest && !(p->seen & ~(1U << NAME | 1U << INIT))) ||
         gw_fail(p->err, GW_INVALID_MODEL,
                 "Start only marks where the walk begins, and takes nothing but INIT; remove the "
                 "rest, or give the vertex a name such as v_Start");
}

bool gw_label_parse(gw_arena *arena, const char *text, gw_kind kind, gw_label *label,
                    gw_error *err) {
  *label = (gw_label){0};
  text = gw_without_comments(arena, text);
  if (!text) return gw_fail(err, GW_INVALID_MODEL, "a comment is not closed; add */");
  parser p = {.arena = arena, .next = text, .kind = kind, .label = label, .err = err};
  while (*(p.next = gw_skip_space(p.next)))
    if (!read_field(&p)) return false;
  if (p.blocked_word && label->element.name) label->element.blocked = true;
  if (!label->element.name) label->element.name = p.blocked_word;
  return check_start(&p);
}
