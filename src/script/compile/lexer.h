/* Cuts a script into tokens, one at a time. To look ahead, copy the lexer. */
#ifndef GW_LEXER_H
#define GW_LEXER_H
#include "script/run/source.h"
#include "script/run/value.h"

/* Words that only Rhai reserves, such as `fn` and `loop`, are names, as in JavaScript. */
typedef enum {
  T_END,
  T_NAME,
  T_LITERAL,
  T_TEMPLATE,
  T_LEFT_PAREN,
  T_RIGHT_PAREN,
  T_LEFT_BRACKET,
  T_RIGHT_BRACKET,
  T_LEFT_BRACE,
  T_RIGHT_BRACE,
  T_MAP_BRACE,
  T_COMMA,
  T_SEMICOLON,
  T_COLON,
  T_DOT,
  T_DOT_IF_SET,
  T_SPREAD,
  T_QUESTION,
  T_ARROW,
  T_UP_TO,
  T_THROUGH,
  T_NOT,
  T_TILDE,
  T_INCREMENT,
  T_DECREMENT,
  T_EQUAL,
  T_NOT_EQUAL,
  T_SAME,
  T_NOT_SAME,
  T_LESS,
  T_LESS_OR_EQUAL,
  T_GREATER,
  T_GREATER_OR_EQUAL,
  T_AND, /* From here to the shifts, each can be joined with `=`. */
  T_OR,
  T_OR_IF_UNSET,
  T_PLUS,
  T_MINUS,
  T_TIMES,
  T_DIVIDE,
  T_REMAINDER,
  T_POWER,
  T_BIT_AND,
  T_BIT_OR,
  T_BIT_XOR,
  T_SHIFT_LEFT,
  T_SHIFT_RIGHT,
  T_SHIFT_RIGHT_UNSIGNED,
  T_ASSIGN,
  T_OPERATE_AND_ASSIGN,
  T_BREAK,
  T_CASE,
  T_CONST,
  T_CONTINUE,
  T_DEFAULT,
  T_DELETE,
  T_DO,
  T_ELSE,
  T_FOR,
  T_FUNCTION,
  T_GLOBAL,
  T_IF,
  T_IN,
  T_INSTANCEOF,
  T_LET,
  T_NEW,
  T_RETURN,
  T_SWITCH,
  T_THIS,
  T_THROW,
  T_TYPEOF,
  T_VAR,
  T_WHILE,
  T_RESERVED,
  T_COUNT
} gw_token_kind;

typedef struct {
  gw_token_kind kind;
  gw_token_kind operator_kind; /* Of T_OPERATE_AND_ASSIGN: T_PLUS for `+=`. */
  gw_extent span;
  bool starts_line;
  bool is_word;   /* Any word can name a property. */
  gw_value value; /* Of a literal, or of a T_TEMPLATE: the text of a template up to a `${`. */
} gw_token;

typedef struct {
  gw_script_source *source;
  gw_token token;
  bool skims; /* It makes no values of strings and numbers, and so takes no memory. */
} gw_lexer;

/* Checks that the whole text is UTF-8 and not too long, and reads the first token. */
gw_lexer gw_lexer_start(gw_script_source *source);
void gw_lexer_advance(gw_lexer *lexer);
/* In place of advancing from the `}` of a `${`. The last piece of a template is a T_LITERAL. */
void gw_lexer_resume_template(gw_lexer *lexer);

bool gw_is_name(const char *text); /* Takes any bytes. */
#endif
