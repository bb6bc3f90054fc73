/* Which dialect a script is written in. Its syntax is Rhai's if only that dialect can parse it.
 * Since that dialect also takes most of JavaScript's spellings, those are found among the tokens.
 */
#include <string.h>

#include "script/compile/parser.h"

/* Functions of Rhai's that JavaScript code may well define for itself. */
static const char open_names[] = "len abs sign min max pow floor ceil round sqrt exp sin cos range";
static const char javascript_words[] =
    "=== !== >>> => ? ... ?\?= &&= ||= function var new null undefined typeof instanceof delete "
    "case";
static const char javascript_owners[] = "Math JSON Object Array Number String console";
static const char methods_of_both[] =
    ".push .pop .shift .splice .reverse .sort .split .trim .replace .map .filter .reduce .some "
    ".find .keys .values .get .set .clear";
static const char rhai_functions[] =
    "ceiling ln to_int to_float to_string type_of is_odd is_even parse_int parse_float parse_json "
    "is_def_var Fn PI E";

typedef struct {
  gw_script_source source;
  gw_arena scratch;
  gw_error err;
  unsigned found;
  bool is_plain; /* It has only names, literals and the operators of both dialects. */
} scan;

static bool has_method(gw_dialect dialect, const char *name) {
  return gw_library_find(dialect, name) || gw_template_find(dialect, name, 0);
}

static unsigned spelling_of_member(scan *s, const char *word, gw_token_kind next) {
  if (next != T_LEFT_PAREN) {
    if (!strcmp(word, "len")) return next == T_ASSIGN ? 0 : GW_USES_RHAI_NAME;
    return !strcmp(word, "length")     ? GW_JAVASCRIPT_SPELLING
           : !strcmp(word, "is_empty") ? GW_RHAI_SPELLING
                                       : 0;
  }
  const char *name = gw_format(&s->scratch, ".%s", word);
  if (gw_is_common_method(name) || gw_names_include(methods_of_both, name)) return 0;
  return has_method(GW_JAVASCRIPT, name) ? GW_JAVASCRIPT_SPELLING
         : has_method(GW_RHAI, name)     ? GW_RHAI_SPELLING
                                         : 0;
}

static bool starts_function(gw_lexer after_name) {
  gw_parser p = {.lexer = after_name};
  return gw_parser_accept(&p, T_ASSIGN) && gw_parser_at_function(&p);
}

static unsigned spelling_of_name(const char *word, gw_token_kind before, const gw_lexer *after) {
  gw_token_kind next = after->token.kind;
  if (next == T_DOT) return gw_names_include(javascript_owners, word) ? GW_JAVASCRIPT_SPELLING : 0;
  if (gw_names_include(open_names, word)) {
    bool is_key =
        next == T_COLON && !strcmp(word, "len") && (before == T_LEFT_BRACE || before == T_COMMA);
    if (before == T_FUNCTION || is_key || starts_function(*after)) return GW_DEFINES_RHAI_NAME;
    return next == T_LEFT_PAREN ? GW_USES_RHAI_NAME : 0;
  }
  if (next != T_LEFT_PAREN) return 0;
  if (gw_names_include(rhai_functions, word)) return GW_RHAI_SPELLING;
  return gw_library_find(GW_JAVASCRIPT, word) ? GW_JAVASCRIPT_SPELLING : 0;
}

/* Of a literal, a bracket or a keyword. */
static bool is_javascripts(const char *text, gw_token token, gw_token_kind before,
                           gw_token_kind next) {
  if (token.kind == T_LITERAL) return *text == '\'' && gw_value_length(token.value) != 1;
  if (token.kind == T_FOR) return next == T_LEFT_PAREN;
  return token.kind == T_LEFT_BRACE && (before == T_ASSIGN || before == T_LEFT_PAREN ||
                                        before == T_LEFT_BRACKET || before == T_COMMA);
}

static bool is_plain(gw_token_kind kind, gw_token_kind next) {
  if (kind == T_NAME) return next != T_LEFT_PAREN && next != T_NAME;
  if (kind == T_LEFT_PAREN) return next != T_RIGHT_PAREN;
  if (kind == T_NOT) return next != T_IN;
  return kind == T_LITERAL || kind == T_RIGHT_PAREN || kind == T_LEFT_BRACKET ||
         kind == T_RIGHT_BRACKET || kind == T_COMMA || kind == T_SEMICOLON || kind == T_GLOBAL ||
         kind == T_DOT || (kind > T_NOT && kind <= T_OPERATE_AND_ASSIGN);
}

static void read_tokens(scan *s) {
  gw_lexer lexer = gw_lexer_start(&s->source);
  gw_indexes templates = {0}; /* The count of open braces at each open `${`. */
  uint32_t braces = 0;
  const char *owner = "";
  for (gw_token_kind before = T_END; lexer.token.kind != T_END;) {
    if (lexer.token.kind == T_RIGHT_BRACE && templates.count &&
        templates.items[templates.count - 1] == braces) {
      templates.count--;
      gw_lexer_resume_template(&lexer);
    }
    gw_token token = lexer.token;
    if (token.kind == T_TEMPLATE) GW_PUSH(&s->scratch, &templates, braces);
    braces += (uint32_t)((token.kind == T_LEFT_BRACE || token.kind == T_MAP_BRACE) -
                         (token.kind == T_RIGHT_BRACE));
    const char *text = gw_copy_span(&s->scratch, s->source.text + token.span.start,
                                    token.span.end - token.span.start);
    if (before != T_DOT && token.kind != T_NAME && gw_names_include(javascript_words, text))
      s->found |= GW_JAVASCRIPT_SPELLING;
    gw_lexer_advance(&lexer);
    gw_token_kind next = lexer.token.kind;
    s->is_plain &= is_plain(token.kind, next) &&
                   (token.kind != T_LEFT_BRACKET || before == T_NAME || before == T_ASSIGN);
    if (token.is_word && (before == T_DOT || before == T_DOT_IF_SET))
      s->found |=
          gw_names_include(javascript_owners, owner) ? 0 : spelling_of_member(s, text, next);
    else if (token.kind == T_NAME)
      s->found |= spelling_of_name(text, before, &lexer);
    else if (is_javascripts(text, token, before, next))
      s->found |= GW_JAVASCRIPT_SPELLING;
    if (token.kind != T_DOT) owner = text;
    before = token.kind;
  }
}

static void parse(scan *s) { gw_syntax_parse(&s->source, GW_ACTION); }

static bool succeeds(scan *s, gw_dialect dialect, void (*pass)(scan *s)) {
  s->source.dialect = dialect;
  if (setjmp(s->source.on_error)) return false;
  pass(s);
  return true;
}

unsigned gw_script_spellings(const char *source) {
  scan s = {.source = {.text = source, .scratch = &s.scratch, .err = &s.err}, .is_plain = true};
  if (!succeeds(&s, GW_RHAI, read_tokens) || !s.is_plain) {
    bool rhai = succeeds(&s, GW_RHAI, parse);
    if (rhai != succeeds(&s, GW_JAVASCRIPT, parse))
      s.found |= rhai ? GW_RHAI_SPELLING : GW_JAVASCRIPT_SPELLING;
  }
  gw_arena_free(&s.scratch);
  return s.found;
}
