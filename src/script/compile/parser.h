/* What the parts of the parser share: tokens, nodes and the rules of the grammar. */
#ifndef GW_PARSER_H
#define GW_PARSER_H
#include "script/compile/lexer.h"
#include "script/compile/syntax.h"

typedef struct {
  gw_lexer lexer;
  uint32_t last_end; /* Of the token before the current one. */
  gw_script_kind kind;
  gw_syntax *syntax;
  gw_routine *routine;
  uint32_t nesting;
  uint32_t blocks; /* Open ones, a function's body included. */
} gw_parser;

/* Tokens (parser.c). */

static inline gw_token_kind gw_parser_peek(const gw_parser *p) { return p->lexer.token.kind; }
gw_token_kind gw_parser_peek_second(const gw_parser *p);
bool gw_parser_at_word(const gw_parser *p, const char *word);
gw_token gw_parser_take(gw_parser *p);
bool gw_parser_accept(gw_parser *p, gw_token_kind kind);
bool gw_parser_accept_word(gw_parser *p, const char *word);
_Noreturn void gw_parser_expected(gw_parser *p, const char *what);
void gw_parser_expect(gw_parser *p, gw_token_kind kind, const char *what);
const char *gw_parser_text(gw_parser *p, gw_extent span);
const char *gw_parser_name(gw_parser *p);
/* Whether a list goes on; takes the comma before each later item, and `closer` at the end. */
bool gw_parser_more(gw_parser *p, uint32_t count, gw_token_kind closer);
void gw_parser_enter(gw_parser *p); /* Undone by `p->nesting--`. */

/* Nodes (parser.c). `span` is the token that messages point to; a node grows over its children. */

#define GW_TREE(p, kind, span, ...) gw_tree_new(p, kind, span, (gw_tree *[]){__VA_ARGS__, NULL})
gw_tree *gw_tree_new(gw_parser *p, gw_tree_kind kind, gw_extent span, gw_tree *const children[]);
void gw_tree_add(gw_parser *p, gw_tree *parent, gw_tree *child);
gw_tree *gw_tree_literal(gw_parser *p, gw_extent span, gw_value value);
gw_tree *gw_tree_name(gw_parser *p, gw_extent span, const char *name);
/* `right` is NULL for a unary operator. */
gw_tree *gw_tree_operate(gw_parser *p, gw_extent span, gw_opcode op, gw_tree *left, gw_tree *right);
gw_tree *gw_tree_assign(gw_parser *p, gw_extent span, gw_opcode op, gw_tree *place, gw_tree *value);
gw_tree *gw_tree_declare(gw_parser *p, gw_extent span, const char *name, gw_tree *value);
gw_tree *gw_tree_method(gw_parser *p, gw_extent span, const gw_method *method, gw_tree *receiver);

/* The grammar. */

gw_tree *gw_parse_expression(gw_parser *p); /* With the comma operator. */
gw_tree *gw_parse_value(gw_parser *p);      /* Without it. */
gw_tree *gw_parse_pattern(gw_parser *p);    /* Without `|` either. */
/* What `if`, `while` or `switch` tests. Unless that is all in parentheses, a `{` must follow. */
gw_tree *gw_parse_subject(gw_parser *p);
gw_tree *gw_parse_block(gw_parser *p); /* From after the `{`. */
gw_tree *gw_parse_if(gw_parser *p, gw_token keyword);
gw_tree *gw_parse_switch(gw_parser *p, gw_token keyword);
gw_tree *gw_parse_loop(gw_parser *p);             /* NULL unless a loop starts here. */
gw_tree *gw_parse_statement(gw_parser *p);        /* NULL if it does nothing. */
gw_tree *gw_parse_body(gw_parser *p);             /* A statement with a scope of its own. */
gw_tree *gw_parse_simple_statement(gw_parser *p); /* A jump or a value, without its end. */
gw_tree *gw_parse_declaration(gw_parser *p);
/* What `let`, `const` or `var` makes of a name here: a local variable or one of the model. */
gw_tree *gw_parse_binding(gw_parser *p, gw_token keyword, const char *name, gw_tree *value);
/* Whether `function` or an arrow function starts here. */
bool gw_parser_at_function(const gw_parser *p);
void gw_parse_function_value(gw_parser *p, const char *name);
/* `items.method(x => body)`, from after the `(`. */
gw_tree *gw_parse_callback_call(gw_parser *p, gw_tree *items, gw_extent method);

/* Constructs that are made of simpler ones (rewrite.c). */

/* Runs `bind` and `body` for each of `items`, which within them is gw_rewrite_item. */
gw_tree *gw_rewrite_each(gw_parser *p, gw_extent span, gw_tree *items, gw_tree *bind,
                         gw_tree *body);
gw_tree *gw_rewrite_item(gw_parser *p, gw_extent span);
/* Whether the variable `name` equals `pattern`, or lies in it if that is a range. */
gw_tree *gw_rewrite_match(gw_parser *p, const char *name, gw_tree *pattern);
#endif
