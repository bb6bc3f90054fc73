#include "script/compile/lexer.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "script/run/unicode.h"

typedef struct {
  const char *text;
  gw_token_kind kind;
} spelling;

#define SPELLINGS(...) \
  (const spelling[]) { \
    __VA_ARGS__, { 0 } \
  }

/* By first character, and longest first. */
static const spelling *const punctuation[128] = {
    ['('] = SPELLINGS({"(", T_LEFT_PAREN}),
    [')'] = SPELLINGS({")", T_RIGHT_PAREN}),
    ['['] = SPELLINGS({"[", T_LEFT_BRACKET}),
    [']'] = SPELLINGS({"]", T_RIGHT_BRACKET}),
    ['{'] = SPELLINGS({"{", T_LEFT_BRACE}),
    ['}'] = SPELLINGS({"}", T_RIGHT_BRACE}),
    ['#'] = SPELLINGS({"#{", T_MAP_BRACE}),
    [','] = SPELLINGS({",", T_COMMA}),
    [';'] = SPELLINGS({";", T_SEMICOLON}),
    [':'] = SPELLINGS({":", T_COLON}),
    ['~'] = SPELLINGS({"~", T_TILDE}),
    ['.'] = SPELLINGS({"...", T_SPREAD}, {"..=", T_THROUGH}, {"..", T_UP_TO}, {".", T_DOT}),
    ['?'] = SPELLINGS({"??", T_OR_IF_UNSET}, {"?.", T_DOT_IF_SET}, {"?", T_QUESTION}),
    ['='] = SPELLINGS({"===", T_SAME}, {"==", T_EQUAL}, {"=>", T_ARROW}, {"=", T_ASSIGN}),
    ['!'] = SPELLINGS({"!==", T_NOT_SAME}, {"!=", T_NOT_EQUAL}, {"!", T_NOT}),
    ['<'] = SPELLINGS({"<<", T_SHIFT_LEFT}, {"<=", T_LESS_OR_EQUAL}, {"<", T_LESS}),
    ['>'] = SPELLINGS({">>>", T_SHIFT_RIGHT_UNSIGNED}, {">>", T_SHIFT_RIGHT},
                      {">=", T_GREATER_OR_EQUAL}, {">", T_GREATER}),
    ['&'] = SPELLINGS({"&&", T_AND}, {"&", T_BIT_AND}),
    ['|'] = SPELLINGS({"||", T_OR}, {"|", T_BIT_OR}),
    ['^'] = SPELLINGS({"^", T_BIT_XOR}),
    ['+'] = SPELLINGS({"++", T_INCREMENT}, {"+", T_PLUS}),
    ['-'] = SPELLINGS({"--", T_DECREMENT}, {"-", T_MINUS}),
    ['*'] = SPELLINGS({"**", T_POWER}, {"*", T_TIMES}),
    ['/'] = SPELLINGS({"/", T_DIVIDE}),
    ['%'] = SPELLINGS({"%", T_REMAINDER}),
};

static const spelling *const keywords[128] = {
    ['b'] = SPELLINGS({"break", T_BREAK}),
    ['c'] = SPELLINGS({"case", T_CASE}, {"const", T_CONST}, {"continue", T_CONTINUE},
                      {"class", T_RESERVED}),
    ['d'] = SPELLINGS({"default", T_DEFAULT}, {"delete", T_DELETE}, {"do", T_DO}),
    ['e'] = SPELLINGS({"else", T_ELSE}),
    ['f'] = SPELLINGS({"false", T_LITERAL}, {"for", T_FOR}, {"function", T_FUNCTION}),
    ['g'] = SPELLINGS({"global", T_GLOBAL}),
    ['i'] =
        SPELLINGS({"if", T_IF}, {"in", T_IN}, {"import", T_RESERVED}, {"instanceof", T_INSTANCEOF}),
    ['l'] = SPELLINGS({"let", T_LET}),
    ['n'] = SPELLINGS({"null", T_LITERAL}, {"new", T_NEW}),
    ['r'] = SPELLINGS({"return", T_RETURN}),
    ['s'] = SPELLINGS({"switch", T_SWITCH}),
    ['t'] = SPELLINGS({"true", T_LITERAL}, {"typeof", T_TYPEOF}, {"this", T_THIS},
                      {"throw", T_THROW}, {"try", T_RESERVED}),
    ['u'] = SPELLINGS({"undefined", T_LITERAL}),
    ['v'] = SPELLINGS({"var", T_VAR}),
    ['w'] = SPELLINGS({"while", T_WHILE}),
};

static const spelling *spellings_for(const spelling *const table[128], char first) {
  return (unsigned char)first < 128 ? table[(unsigned char)first] : NULL;
}

/* The length of `prefix` if `text` starts with it, or else 0. */
static uint32_t match(const char *text, const char *prefix) {
  uint32_t length = 0;
  while (prefix[length] && prefix[length] == text[length]) length++;
  return prefix[length] ? 0 : length;
}

static uint32_t offset_of(const gw_lexer *lexer, const char *at) {
  return (uint32_t)(at - lexer->source->text);
}

#define FAIL(lexer, at, ...) gw_source_fail((lexer)->source, offset_of(lexer, at), __VA_ARGS__)

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool in_javascript(const gw_lexer *lexer) { return lexer->source->dialect == GW_JAVASCRIPT; }

/* The length of the name that `text` starts with; 0 if none. */
static uint32_t name_length(const char *text) {
  if (is_digit(*text)) return 0;
  for (const char *next = text;;) {
    const char *at = next;
    if (!gw_unicode_is_letter(gw_unicode_next(&next)) && !is_digit(*at))
      return (uint32_t)(at - text);
  }
}

bool gw_is_name(const char *text) {
  size_t length = strlen(text);
  return length && gw_unicode_valid(text, length) == length && name_length(text) == length;
}

static const char *skip_blanks(gw_lexer *lexer, const char *at) {
  for (const char *next = at;; at = next) {
    if (match(at, "//")) {
      next = at + strcspn(at, "\n");
    } else if (match(at, "/*")) {
      for (next = at + 2; !match(next, "*/"); next++)
        if (!*next) FAIL(lexer, at, "this comment does not end; close it with */");
      next += 2;
    } else if (!gw_unicode_is_space(gw_unicode_next(&next))) {
      return at;
    }
    if (memchr(at, '\n', (size_t)(next - at))) lexer->token.starts_line = true;
  }
}

static const char *read_word(gw_lexer *lexer, const char *at, uint32_t length) {
  gw_token *token = &lexer->token;
  token->kind = T_NAME;
  token->is_word = true;
  for (const spelling *word = spellings_for(keywords, *at); word && word->text; word++)
    if (match(at, word->text) == length) token->kind = word->kind;
  if (token->kind == T_LITERAL && (*at == 't' || *at == 'f'))
    token->value = gw_boolean(*at == 't');
  else if (token->kind == T_LITERAL && in_javascript(lexer))
    token->value = *at == 'n' ? gw_null() : gw_undefined();
  return at + length;
}

static const char *read_punctuation(gw_lexer *lexer, const char *at) {
  gw_token *token = &lexer->token;
  for (const spelling *sign = spellings_for(punctuation, *at); sign && sign->text; sign++) {
    uint32_t length = match(at, sign->text);
    if (!length || (sign->kind == T_DOT_IF_SET && is_digit(at[length]))) continue; /* `a?.5:1` */
    bool assigns = sign->kind >= T_AND && sign->kind <= T_SHIFT_RIGHT_UNSIGNED && at[length] == '=';
    token->kind = assigns ? T_OPERATE_AND_ASSIGN : sign->kind;
    token->operator_kind = sign->kind;
    return at + length + assigns;
  }
  const char *end = at;
  uint32_t character = gw_unicode_next(&end);
  FAIL(lexer, at, "the character '%.*s' (U+%04X) can only be used inside a string",
       character < ' ' ? 0 : (int)(end - at), at, character);
}

static const char *skip_digits(const char *at, int base) {
  while (is_digit(*at) || *at == '_' || (base == 16 && isxdigit((unsigned char)*at))) at++;
  return at;
}

/* Past the fraction and the exponent. The dots of Rhai's `1..5` and `1.abs()` belong to neither. */
static const char *skip_float_part(const gw_lexer *lexer, const char *at) {
  if (*at == '.' && (in_javascript(lexer) || (at[1] != '.' && !name_length(at + 1))))
    at = skip_digits(at + 1, 10);
  if (*at != 'e' && *at != 'E') return at;
  const char *digits = at + 1 + (at[1] == '+' || at[1] == '-');
  return is_digit(*digits) ? skip_digits(digits, 10) : at;
}

static const char *read_number(gw_lexer *lexer, const char *start) {
  int prefix = *start == '0' ? tolower((unsigned char)start[1]) : 0;
  int base = prefix == 'x' ? 16 : prefix == 'o' ? 8 : prefix == 'b' ? 2 : 10;
  const char *first = base == 10 ? start : start + 2, *integer_end = skip_digits(first, base);
  const char *end = base == 10 ? skip_float_part(lexer, integer_end) : integer_end;
  lexer->token.kind = T_LITERAL;
  if (lexer->skims) return end;
  /* JavaScript reads 010 as octal. */
  if (in_javascript(lexer) && base == 10 && *start == '0' &&
      strspn(start, "01234567") == (size_t)(end - start))
    base = 8;
  bool is_float = end > integer_end || (in_javascript(lexer) && base == 10);
  char *digits = gw_alloc(lexer->source->scratch, (size_t)(end - first) + 1), *last = digits;
  for (const char *at = first; at < end; at++)
    if (*at != '_') *last++ = *at;
  *last = '\0';

  errno = 0;
  gw_value number =
      is_float ? gw_float(strtod(digits, &last)) : gw_integer(strtoll(digits, &last, base));
  if (last == digits || *last || name_length(end))
    FAIL(lexer, start, "this is not a number, and a name cannot start with a digit");
  if (number.type == GW_INTEGER && errno)
    FAIL(lexer, start, "this number does not fit a 64-bit integer; add .0 to make it a float");
  lexer->token.value = in_javascript(lexer) ? gw_number(gw_real(number)) : number;
  return end;
}

/* Reads `\xHH`, `\uHHHH`, `\UHHHHHHHH` or `\u{H...}`, from its letter on; 0 if it is none. */
static uint32_t read_code(const char **at) {
  bool braced = match(*at, "u{");
  unsigned wanted = braced ? 6 : **at == 'x' ? 2 : **at == 'u' ? 4 : 8, count = 0;
  char digits[9] = {0};
  for (*at += 1 + braced; count < wanted && isxdigit((unsigned char)**at); ++*at)
    digits[count++] = **at;
  if (braced ? **at != '}' : count < wanted) return 0;
  *at += braced;
  return (uint32_t)strtoul(digits, NULL, 16);
}

static const char *read_code_escape(gw_lexer *lexer, const char *backslash, gw_text *text) {
  const char *at = backslash + 1;
  uint32_t code = read_code(&at);
  if (code >> 10 == 0xd800 >> 10 && match(at, "\\u")) {
    at++;
    uint32_t low = read_code(&at);
    if (low >> 10 == 0xdc00 >> 10) code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
  }
  if (!code || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
    FAIL(lexer, backslash, "this escape is no character that a string can hold; write \\u00e9");
  gw_unicode_add(text, code);
  return at;
}

static const char *read_escape(gw_lexer *lexer, const char *backslash, gw_text *text) {
  static const char letters[] = "ntrbfv", meanings[] = "\n\t\r\b\f\v";
  const char *at = backslash + 1;
  if (!*at) return at;
  if (strchr(in_javascript(lexer) ? "xu" : "xuU", *at))
    return read_code_escape(lexer, backslash, text);
  if (*at == '\n' || match(at, "\r\n")) return strchr(at, '\n') + 1;
  const char *letter = strchr(letters, *at);
  if (!letter && !ispunct((unsigned char)*at))
    FAIL(lexer, backslash, "unknown escape; write \\\\ for a backslash");
  gw_text_add_bytes(text, letter ? meanings + (letter - letters) : at, 1);
  return at + 1;
}

/* `start` is at the opening quote, or at the `}` where a template goes on. */
static const char *read_string(gw_lexer *lexer, const char *start, char quote) {
  gw_text text = {.arena = lexer->source->scratch};
  const char *at = start + 1;
  while (*at != quote && !(quote == '`' && match(at, "${"))) {
    if (!*at || (*at == '\n' && quote != '`'))
      FAIL(lexer, start, "this string does not end; close it with %c", quote);
    if (lexer->skims)
      at += match(at, "\\\r\n") ? 3 : *at == '\\' && at[1] ? 2 : 1;
    else if (*at == '\\')
      at = read_escape(lexer, at, &text);
    else if (match(at, "\r\n"))
      at++;
    else
      gw_text_add_char(&text, *at++);
  }
  lexer->token.kind = *at == quote ? T_LITERAL : T_TEMPLATE;
  lexer->token.value = gw_value_new(text.arena, GW_STRING, text.bytes, text.length);
  return at + (*at == quote ? 1 : 2);
}

static const char *read_token(gw_lexer *lexer, const char *at) {
  if (!*at) return at;
  if (is_digit(*at) || (*at == '.' && is_digit(at[1]))) return read_number(lexer, at);
  if (*at == '"' || *at == '\'' || *at == '`') return read_string(lexer, at, *at);
  uint32_t length = name_length(at);
  return length ? read_word(lexer, at, length) : read_punctuation(lexer, at);
}

void gw_lexer_advance(gw_lexer *lexer) {
  const char *at = lexer->source->text + lexer->token.span.end;
  lexer->token = (gw_token){.kind = T_END};
  at = skip_blanks(lexer, at);
  const char *end = read_token(lexer, at);
  lexer->token.span = (gw_extent){offset_of(lexer, at), offset_of(lexer, end)};
}

void gw_lexer_resume_template(gw_lexer *lexer) {
  const char *brace = lexer->source->text + lexer->token.span.start;
  lexer->token.span.end = offset_of(lexer, read_string(lexer, brace, '`'));
}

gw_lexer gw_lexer_start(gw_script_source *source) {
  size_t length = strnlen(source->text, GW_MAX_SOURCE + 1);
  if (length > GW_MAX_SOURCE)
    gw_source_fail(source, 0, "the script is longer than the limit of %d KiB; split it",
                   GW_MAX_SOURCE / 1024);
  size_t valid = gw_unicode_valid(source->text, length);
  if (valid < length)
    gw_source_fail(source, (uint32_t)valid, "the script is not UTF-8; save or send it as UTF-8");
  gw_lexer lexer = {.source = source};
  gw_lexer_advance(&lexer);
  return lexer;
}
