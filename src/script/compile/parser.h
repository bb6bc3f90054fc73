/* What the parts of the parser share: tokens, nodes and the rules of the grammar.
 *
 * There is one grammar. The dialect `rhai` takes much of JavaScript's spelling too, while
 * `javascript` takes none of Rhai's. */
#ifndef GW_PARSER_H
#define GW_PARSER_H
#include "script/compile/lexer.h"
#include "script/compile/syntax.h"

typedef struct gw_parser gw_parser;

/* The grammar is recursive. Its files call those before them in this header directly, and those
 * after them through this table. */
typedef struct {
  gw_tree *(*value)(gw_parser *p);
  gw_tree *(*statement)(gw_parser *p);
  gw_tree *(*branch)(gw_parser *p, gw_token keyword); /* Rhai's `if` or `switch` as a value. */
} gw_grammar;

struct gw_parser {
  const gw_grammar *grammar;
  gw_lexer lexer;
  uint32_t last_end; /* Of the token before the current one. */
  bool javascript;
  gw_syntax *syntax;
  gw_strings *hoisted;  /* Where `var` declares; NULL if it makes variables of the model. */
  gw_strings *declared; /* The innermost block's, for its N_BLOCK; may be NULL. */
  bool *uses_this;      /* Of the innermost Rhai closure; NULL outside one. */
  uint32_t nesting;
  uint32_t blocks; /* Open ones, a function's body included. */
};

/* Tokens (parser.c). */

#define gw_parser_fail(p, ...) gw_source_fail((p)->lexer.source, __VA_ARGS__)
static inline gw_arena *gw_parser_arena(const gw_parser *p) { return p->lexer.source->scratch; }
static inline gw_token_kind gw_parser_peek(const gw_parser *p) { return p->lexer.token.kind; }
gw_token_kind gw_parser_peek_second(const gw_parser *p);
/* A parser that stands after the bracket that closes the one here. It is only for looking. */
gw_parser gw_parser_past_brackets(const gw_parser *p);
bool gw_parser_at_word(const gw_parser *p, const char *word);
gw_token gw_parser_take(gw_parser *p);
bool gw_parser_accept(gw_parser *p, gw_token_kind kind);
bool gw_parser_accept_word(gw_parser *p, const char *word);
_Noreturn void gw_parser_expected(gw_parser *p, const char *what);
void gw_parser_expect(gw_parser *p, gw_token_kind kind, const char *what);
/* Fails unless the script has that dialect. `what` is the construct at `span`. */
void gw_parser_need(gw_parser *p, gw_dialect dialect, gw_extent span, const char *what);
const char *gw_parser_text(gw_parser *p, gw_extent span);
const char *gw_parser_name(gw_parser *p);
/* Whether a list goes on; takes the comma before each later item, and `closer` at the end. */
bool gw_parser_more(gw_parser *p, uint32_t count, gw_token_kind closer);
void gw_parser_enter(gw_parser *p); /* Undone by `p->nesting--`. */
const gw_method *gw_parser_method(const gw_parser *p, const char *name); /* Or NULL. */

/* Nodes (parser.c). `span` is the token that messages point to; a node grows over its children. */

#define GW_TREE(p, kind, span, ...) gw_tree_new(p, kind, span, (gw_tree *[]){__VA_ARGS__, NULL})
gw_tree *gw_tree_new(gw_parser *p, gw_tree_kind kind, gw_extent span, gw_tree *const children[]);
void gw_tree_add(gw_parser *p, gw_tree *parent, gw_tree *child);
gw_tree *gw_tree_copy(gw_parser *p, const gw_tree *node); /* Only of one without effects. */
gw_tree *gw_tree_up_to_here(const gw_parser *p, gw_tree *node);
gw_tree *gw_tree_literal(gw_parser *p, gw_extent span, gw_value value);
gw_tree *gw_tree_text(gw_parser *p, gw_extent span, const char *text);
gw_tree *gw_tree_nothing(gw_parser *p); /* Unset, or undefined. */
gw_tree *gw_tree_name(gw_parser *p, gw_extent span, const char *name);
/* `right` is NULL for a unary operator. */
gw_tree *gw_tree_operate(gw_parser *p, gw_extent span, gw_opcode op, gw_tree *left, gw_tree *right);
gw_tree *gw_tree_assign(gw_parser *p, gw_extent span, gw_opcode op, gw_tree *place, gw_tree *value);
gw_tree *gw_tree_declare(gw_parser *p, gw_extent span, const char *name, gw_tree *value);
/* Of a method that the library has. `receiver` and `argument` may be NULL. */
gw_tree *gw_tree_method(gw_parser *p, gw_extent span, const char *name, gw_tree *receiver,
                        gw_tree *argument);
gw_tree *gw_tree_items(gw_parser *p, gw_extent span, gw_tree *iterable); /* As a new array. */
gw_tree *gw_tree_statement(gw_tree *expression); /* Marks it as one that a mutant may leave out. */

/* The simplest rules (parser.c). */

static inline gw_tree *gw_parse_value(gw_parser *p) { return p->grammar->value(p); }
gw_tree *gw_parse_expression(gw_parser *p); /* Values with the comma operator. */
gw_tree *gw_parse_statement(gw_parser *p);  /* NULL if it does nothing. */
gw_tree *gw_parse_statements(gw_parser *p, gw_token_kind closer);
gw_tree *gw_parse_block(gw_parser *p); /* From after the `{`. */
gw_tree *gw_parse_body(gw_parser *p);  /* A statement with a scope of its own. */

/* Declarations and patterns (parse_binding.c). `keyword` is `let`, `const`, `var`, or else `=`. */

/* What that makes of a name here: a local variable or one of the model. `value` may be NULL. */
gw_tree *gw_parse_binding(gw_parser *p, gw_token keyword, const char *name, gw_tree *value);
bool gw_parser_at_pattern(const gw_parser *p);
/* Reads a name, a pattern, or after `=` any place. The result binds it to the variable `source`. */
gw_tree *gw_parse_target(gw_parser *p, gw_token keyword, const char *source);
/* Reads `pattern = value`. */
gw_tree *gw_parse_destructuring(gw_parser *p, gw_token keyword);
/* Reads `= value`, if that follows, as what stands in while `given` is undefined. */
gw_tree *gw_parse_default(gw_parser *p, gw_tree *given);
gw_tree *gw_parse_key(gw_parser *p); /* Of a map or an object. */

/* Functions (parse_function.c). They are no values: one that is not declared by name is written out
 * where it is called. */

typedef struct {
  gw_routine routine; /* Without a body if it only has the `name` of a function. */
  bool is_closure, uses_this;
} gw_callback;

bool gw_parser_at_function(const gw_parser *p); /* `function`, or an arrow function. */
bool gw_parser_at_closure(const gw_parser *p);  /* Rhai's `|x|`. */
void gw_parse_function_declaration(gw_parser *p);
void gw_parse_function_value(gw_parser *p, const char *name); /* What follows `name =`. */
gw_callback gw_parse_callback(gw_parser *p);
/* The callback's code, for the children of `call` as arguments. Each callback serves once. */
gw_tree *gw_callback_inline(gw_parser *p, const gw_callback *callback, gw_tree *call);

/* Constructs that are written in the script language itself (templates.c). */

typedef struct {
  const char *names, *text;
  uint8_t
      named_arguments; /* How many a function gets that is only named. 0 if a name is a value. */
} gw_template;

/* For the method `name`, with `extra` arguments beside its function. NULL if there is none. */
const gw_template *gw_template_find(gw_dialect dialect, const char *name, uint32_t extra);
/* In `text`, `_0`, `_1` and so on stand for `parts`, and `_place` for the first of them again.
 * `call()` is the callback, any other function `f()` the library's `@f`, and any other name a
 * helper. Messages point to `span`. */
gw_tree *gw_template_expand(gw_parser *p, gw_extent span, const char *text, gw_tree *const parts[],
                            const gw_callback *callback);
#define GW_EXPAND(p, span, text, ...) \
  gw_template_expand(p, span, text, (gw_tree *[]){__VA_ARGS__}, NULL)

/* Arrays, maps and lists of arguments (parse_collection.c), each from after its bracket. */

gw_tree *gw_parse_array(gw_parser *p, gw_token bracket);
gw_tree *gw_parse_map(gw_parser *p, gw_token bracket);
gw_tree *gw_parse_arguments(gw_parser *p, gw_tree *call);

/* Calls and members (parse_call.c), each from after its token. */

gw_tree *gw_parse_call(gw_parser *p, gw_tree *callee, gw_token parenthesis);
gw_tree *gw_parse_member(gw_parser *p, gw_tree *left, gw_token dot);
gw_tree *gw_parse_new(gw_parser *p, gw_token keyword);
gw_tree *gw_parse_throw(gw_parser *p, gw_token keyword);
/* Methods such as `fill` and `add`, which a client's objects are as likely to have. */
bool gw_is_common_method(const char *name);

/* Operators (parse_expression.c). */

gw_tree *gw_parse_assignment(gw_parser *p); /* What gw_parse_value is. */
gw_tree *gw_parse_case(gw_parser *p);       /* Of Rhai's switch: without `|`. */
/* What `if`, `while` or `switch` tests. Unless that is all in parentheses, a `{` must follow. */
gw_tree *gw_parse_subject(gw_parser *p);
/* Whether the variable `@subject` equals `pattern`, or lies in it if that is a range. */
gw_tree *gw_tree_match(gw_parser *p, gw_tree *pattern);

/* Control (parse_control.c). */

gw_tree *gw_parse_branch(gw_parser *p, gw_token keyword); /* `if` or `switch`. */
gw_tree *gw_parse_loop(gw_parser *p);                     /* NULL unless a loop starts here. */
gw_tree *gw_parse_jump(gw_parser *p);                     /* NULL unless one starts here. */
bool gw_parser_at_declaration(const gw_parser *p);
gw_tree *gw_parse_declaration(gw_parser *p);
bool gw_parser_at_statement_end(const gw_parser *p);
#endif
