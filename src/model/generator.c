/* Generator strings, by recursive descent:
 *
 *   chain     = generator { [","] generator }
 *   generator = name "(" [seed ","] any ")"
 *   any       = all { ("or" | "||") all }
 *   all       = condition { ("and" | "&&") condition }
 *   condition = "(" any ")" | name [ "(" argument { "," argument } ")" ]
 */
#include "graphwalker/generator.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "graphwalker/text.h"
#include "model/spelling.h"

enum { MOST_NESTED = 32, LONGEST_QUOTE = 40 };

/* A run's time is counted in milliseconds, in 64 bits. */
static const uint64_t most_seconds = INT64_MAX / 1000;

/* Java's class names, which end in "Path", work too. */
static const struct {
  const char *name, *class_name;
  gw_algorithm algorithm;
} generators[] = {
    {"random", "RandomPath", GW_RANDOM},
    {"weighted_random", "WeightedRandomPath", GW_WEIGHTED_RANDOM},
    {"quick_random", "QuickRandomPath", GW_QUICK_RANDOM},
    {"a_star", "AStarPath", GW_A_STAR},
    {"shortest_all_paths", "", GW_SHORTEST_ALL_PATHS},
    {"new_york_street_sweeper", "", GW_STREET_SWEEPER},
    {"predefined_path", "", GW_PREDEFINED_PATH},
    {"explore", "", GW_EXPLORE},
};

typedef enum { NO_ARGUMENT, PERCENT, COUNT, SECONDS, LENGTH_AND_PERCENT, NAMES, TEST } argument;

static const struct {
  const char *name;
  gw_condition_kind kind;
  argument takes;
} conditions[] = {
    {"edge_coverage", GW_EDGE_COVERAGE, PERCENT},
    {"vertex_coverage", GW_VERTEX_COVERAGE, PERCENT},
    {"requirement_coverage", GW_REQUIREMENT_COVERAGE, PERCENT},
    {"dependency_edge_coverage", GW_DEPENDENCY_EDGE_COVERAGE, PERCENT},
    {"edge_pair_coverage", GW_EDGE_PAIR_COVERAGE, PERCENT},
    {"sequence_coverage", GW_SEQUENCE_COVERAGE, LENGTH_AND_PERCENT},
    {"argument_coverage", GW_ARGUMENT_COVERAGE, PERCENT},
    {"fault_coverage", GW_FAULT_COVERAGE, PERCENT},
    {"changed_coverage", GW_CHANGED_COVERAGE, PERCENT},
    {"reached_vertex", GW_REACHED_VERTEX, NAMES},
    {"reached_edge", GW_REACHED_EDGE, NAMES},
    {"reached_shared_state", GW_REACHED_SHARED_STATE, NAMES},
    {"reached_all", GW_REACHED_ALL, NAMES},
    {"reached_data", GW_REACHED_DATA, TEST},
    {"length", GW_LENGTH, COUNT},
    {"time_duration", GW_TIME_DURATION, SECONDS},
    {"predefined_path", GW_PATH_ENDED, NO_ARGUMENT},
    {"never", GW_NEVER, NO_ARGUMENT},
};

const char *gw_condition_name(gw_condition_kind kind) {
  size_t i = 0;
  while (conditions[i].kind != kind) i++;
  return conditions[i].name;
}

typedef struct {
  gw_arena *arena;
  const char *text, *next; /* `next` is never at white space. */
  int depth;
  gw_error *err;
} parser;

static void advance(parser *p, size_t length) {
  for (p->next += length; isspace((unsigned char)*p->next);) p->next++;
}

static size_t word_length(const parser *p) {
  size_t length = 0;
  while (isalnum((unsigned char)p->next[length]) || p->next[length] == '_') length++;
  return length;
}

static bool expected(const parser *p, const char *what) {
  size_t column = 1;
  for (const char *c = p->text; c < p->next; c++) column += ((unsigned char)*c & 0xc0) != 0x80;
  if (!*p->next)
    return gw_fail(p->err, GW_INVALID_GENERATOR,
                   "the generator ends at column %zu, where it needs %s", column, what);
  return gw_fail(p->err, GW_INVALID_GENERATOR,
                 "the generator has '%.*s' at column %zu, where it needs %s",
                 (int)gw_utf8_prefix(p->next, LONGEST_QUOTE), p->next, column, what);
}

static bool accept(parser *p, const char *symbol) {
  if (strncmp(p->next, symbol, strlen(symbol)) != 0) return false;
  advance(p, strlen(symbol));
  return true;
}

static bool accept_word(parser *p, const char *word) {
  size_t length = word_length(p);
  if (!*word || !gw_spells(p->next, length, word)) return false;
  advance(p, length);
  return true;
}

static bool parse_number(parser *p, uint64_t most, const char *what, uint64_t *number) {
  char *end;
  errno = 0;
  *number = strtoull(p->next, &end, 10);
  if (!isdigit((unsigned char)*p->next) || errno || *number > most || *end == '.')
    return expected(p, what);
  advance(p, (size_t)(end - p->next));
  return true;
}

/* All up to a `,` or `)`, or all between quotes. Returns whether it was quoted. */
static bool parse_name(parser *p, const char **name) {
  const char *quote_end =
      *p->next == '"' || *p->next == '\'' ? strchr(p->next + 1, *p->next) : NULL;
  size_t length = quote_end ? (size_t)(quote_end + 1 - p->next) : strcspn(p->next, ",)");
  *name = quote_end ? gw_copy_span(p->arena, p->next + 1, length - 2)
                    : gw_trim(p->arena, gw_copy_span(p->arena, p->next, length));
  advance(p, length);
  return quote_end;
}

static bool parse_names(parser *p, gw_condition *condition) {
  parser start = *p;
  bool quoted = false;
  do {
    const char *name;
    quoted |= parse_name(p, &name);
    if (*name) GW_PUSH(p->arena, &condition->names, name);
  } while (accept(p, ","));
  if (!condition->names.count) return expected(&start, "a name");
  const char *whole = gw_copy_span(p->arena, start.next, (size_t)(p->next - start.next));
  condition->name =
      quoted && condition->names.count == 1 ? condition->names.items[0] : gw_trim(p->arena, whole);
  return true;
}

/* Where the script's string that begins at `quote` ends: at its other quote, or with the text. */
static const char *end_of_string(const char *quote) {
  const char *c = quote + 1;
  while (*c && *c != *quote) c += *c == '\\' && c[1] ? 2 : 1;
  return c;
}

/* A script, up to the `)` that matches. Quotes around the whole of it are left out. */
static bool parse_test(parser *p, const char **test) {
  const char *end = p->next;
  for (size_t depth = 0; *end && (depth || *end != ')'); end += *end != '\0') {
    if (strchr("\"'`", *end)) end = end_of_string(end);
    if (*end == '(') depth++;
    if (*end == ')') depth--;
  }
  const char *text = gw_trim(p->arena, gw_copy_span(p->arena, p->next, (size_t)(end - p->next)));
  bool quoted = (*text == '"' || *text == '\'') && end_of_string(text) == strrchr(text, '\0') - 1;
  *test = quoted ? gw_trim(p->arena, gw_copy_span(p->arena, text + 1, strlen(text) - 2)) : text;
  if (!**test) return expected(p, "an expression such as total > 100");
  advance(p, (size_t)(end - p->next));
  return true;
}

static bool parse_length(parser *p, uint32_t *length) {
  static const char what[] = "a number of edges from 1 to 32, as in sequence_coverage(3, 100)";
  parser start = *p;
  uint64_t number;
  if (!parse_number(p, GW_MAX_SEQUENCE_LENGTH, what, &number)) return false;
  if (!number) return expected(&start, what);
  *length = (uint32_t)number;
  return accept(p, ",") || expected(p, "',' and a percentage");
}

static bool parse_argument(parser *p, argument takes, gw_condition *condition) {
  if (takes == NAMES) return parse_names(p, condition);
  if (takes == TEST) return parse_test(p, &condition->name);
  if (takes == LENGTH_AND_PERCENT && !parse_length(p, &condition->length)) return false;
  if (takes == COUNT) return parse_number(p, UINT64_MAX, "a whole number", &condition->number);
  if (takes == SECONDS)
    return parse_number(p, most_seconds, "a whole number of seconds", &condition->number);
  if (!parse_number(p, 100, "a whole number from 0 to 100", &condition->number)) return false;
  accept(p, "%");
  return true;
}

static bool parse_list(parser *p, gw_condition_kind kind, gw_condition *condition);

static bool parse_group(parser *p, gw_condition *condition) {
  if (++p->depth > MOST_NESTED) return expected(p, "at most 32 levels of parentheses");
  if (!parse_list(p, GW_ANY_OF, condition)) return false;
  p->depth--;
  return accept(p, ")") || expected(p, "'and', 'or' or ')'");
}

static bool parse_condition(parser *p, gw_condition *condition) {
  if (accept(p, "(")) return parse_group(p, condition);
  for (size_t i = 0; i < GW_COUNT(conditions); i++) {
    if (!accept_word(p, conditions[i].name)) continue;
    *condition = (gw_condition){.kind = conditions[i].kind};
    if (conditions[i].takes == NO_ARGUMENT) return true;
    if (!accept(p, "(")) return expected(p, "'('");
    return parse_argument(p, conditions[i].takes, condition) &&
           (accept(p, ")") || expected(p, "')'"));
  }
  gw_text known = {.arena = p->arena};
  for (size_t i = 0; i < GW_COUNT(conditions); i++)
    gw_text_add_format(&known, "%s %s", i ? "," : "a stop condition:", conditions[i].name);
  return expected(p, known.bytes);
}

static bool accept_operator(parser *p, gw_condition_kind kind) {
  if (kind == GW_ALL_OF) return accept(p, "&&") || accept_word(p, "and");
  return accept(p, "||") || accept_word(p, "or");
}

/* The grammar's `any` or `all`. A list of one part is that part. */
static bool parse_list(parser *p, gw_condition_kind kind, gw_condition *condition) {
  gw_condition list = {.kind = kind};
  for (;;) {
    if (!(kind == GW_ANY_OF ? parse_list(p, GW_ALL_OF, condition) : parse_condition(p, condition)))
      return false;
    bool more = accept_operator(p, kind);
    if (!more && !list.parts.count) return true;
    GW_PUSH(p->arena, &list.parts, *condition);
    if (!more) break;
  }
  *condition = list;
  return true;
}

static bool parse_algorithm(parser *p, gw_algorithm *algorithm) {
  for (size_t i = 0; i < GW_COUNT(generators); i++) {
    *algorithm = generators[i].algorithm;
    if (accept_word(p, generators[i].name) || accept_word(p, generators[i].class_name)) return true;
  }
  gw_text known = {.arena = p->arena};
  for (size_t i = 0; i < GW_COUNT(generators); i++)
    gw_text_add_format(&known, "%s %s", i ? "," : "one of", generators[i].name);
  gw_text_add(&known, "; for example random(edge_coverage(100))");
  return expected(p, known.bytes);
}

static bool parse_seed(parser *p, gw_generator *generator) {
  bool negative = accept(p, "-"); /* Java's seeds are signed. */
  generator->has_seed = negative || isdigit((unsigned char)*p->next);
  if (!generator->has_seed) return true;
  if (!parse_number(p, UINT64_MAX, "a seed of up to 64 bits", &generator->seed)) return false;
  if (negative) generator->seed = -generator->seed;
  return accept(p, ",") || expected(p, "',' and a stop condition such as length(10)");
}

static bool parse_generator(parser *p, gw_generator *generator) {
  if (!parse_algorithm(p, &generator->algorithm)) return false;
  if (!accept(p, "(")) return expected(p, "'('");
  if (generator->algorithm != GW_STREET_SWEEPER)
    return parse_seed(p, generator) && parse_group(p, &generator->condition);
  generator->condition = (gw_condition){.kind = GW_EDGE_COVERAGE, .number = 100};
  accept_word(p, "never");
  return accept(p, ")") ||
         expected(p, "')'; for the same tour with a stop condition, use shortest_all_paths");
}

bool gw_chain_parse(gw_arena *arena, const char *text, gw_chain *chain, gw_error *err) {
  parser p = {.arena = arena, .text = text, .next = text, .err = err};
  *chain = (gw_chain){0};
  advance(&p, 0);
  do {
    gw_generator generator = {0};
    if (!parse_generator(&p, &generator)) return false;
    GW_PUSH(arena, chain, generator);
  } while (accept(&p, ",") || *p.next);
  return true;
}

static bool has_kind(const gw_condition *condition, gw_condition_kind kind) {
  for (uint32_t i = 0; i < condition->parts.count; i++)
    if (has_kind(&condition->parts.items[i], kind)) return true;
  return condition->kind == kind;
}

bool gw_generators_have(gw_strings texts, gw_condition_kind kind) {
  gw_arena scratch = {0};
  bool found = false;
  for (uint32_t i = 0; i < texts.count && !found; i++) {
    gw_chain chain;
    gw_error ignored;
    if (!texts.items[i] || !gw_chain_parse(&scratch, texts.items[i], &chain, &ignored)) continue;
    for (uint32_t k = 0; k < chain.count; k++) found |= has_kind(&chain.items[k].condition, kind);
  }
  gw_arena_free(&scratch);
  return found;
}
