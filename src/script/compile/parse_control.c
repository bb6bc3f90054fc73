/* `if`, `switch` and the loops, in both dialects. */
#include <string.h>

#include "script/compile/parser.h"

gw_tree *gw_parse_if(gw_parser *p, gw_token keyword) {
  gw_tree *node = gw_tree_new(p, N_IF, keyword.span, NULL);
  bool otherwise;
  do {
    gw_tree_add(p, node, gw_parse_subject(p));
    gw_tree_add(p, node, gw_parse_body(p));
    otherwise = gw_parser_accept(p, T_ELSE);
  } while (otherwise && gw_parser_accept(p, T_IF));
  gw_tree_add(p, node, otherwise ? gw_parse_body(p) : gw_tree_literal(p, keyword.span, gw_unset()));
  return node;
}

static gw_tree *arm_condition(gw_parser *p) {
  gw_tree *condition = gw_rewrite_match(p, "@subject", gw_parse_pattern(p));
  while (gw_parser_accept(p, T_BIT_OR))
    condition = gw_tree_operate(p, condition->span, OP_OR, condition,
                                gw_rewrite_match(p, "@subject", gw_parse_pattern(p)));
  if (gw_parser_accept(p, T_IF))
    condition = gw_tree_operate(p, condition->span, OP_AND, condition, gw_parse_pattern(p));
  return condition;
}

/* Rhai's `1 | 2 => a, 3..5 if b => c, _ => d`. */
static gw_tree *arms(gw_parser *p, gw_extent span) {
  gw_tree *node = gw_tree_new(p, N_IF, span, NULL);
  while (!gw_parser_accept(p, T_RIGHT_BRACE)) {
    if (node->count % 2) gw_parser_expected(p, "'}' after the arm for '_'");
    if (!gw_parser_accept_word(p, "_")) gw_tree_add(p, node, arm_condition(p));
    gw_parser_expect(p, T_ARROW, "'=>'");
    bool braced = gw_parser_accept(p, T_LEFT_BRACE);
    gw_tree_add(p, node, braced ? gw_parse_block(p) : gw_parse_simple_statement(p));
    if (!gw_parser_accept(p, T_COMMA) && !braced && gw_parser_peek(p) != T_RIGHT_BRACE)
      gw_parser_expected(p, "',' or '}'");
  }
  if (node->count % 2 == 0) gw_tree_add(p, node, gw_tree_literal(p, span, gw_unset()));
  return node;
}

static bool at_case(const gw_parser *p) {
  return gw_parser_peek(p) == T_CASE || gw_parser_peek(p) == T_DEFAULT;
}

/* The statements of the case with this number, run unless the switch starts at a later one. */
static gw_tree *case_body(gw_parser *p, gw_extent span, gw_value number) {
  gw_tree *body = gw_tree_new(p, N_BLOCK, span, NULL);
  while (!at_case(p) && gw_parser_peek(p) != T_RIGHT_BRACE) {
    gw_tree *statement = gw_parse_statement(p);
    if (statement) gw_tree_add(p, body, statement);
  }
  gw_tree *reached = gw_tree_operate(p, span, OP_LESS_OR_EQUAL, gw_tree_name(p, span, "@case"),
                                     gw_tree_literal(p, span, number));
  return GW_TREE(p, N_IF, span, reached, body, gw_tree_literal(p, span, gw_unset()));
}

/* JavaScript's: finds the number of the case to start at, then falls through from there. */
static gw_tree *cases(gw_parser *p, gw_extent span) {
  gw_tree *start = gw_tree_new(p, N_IF, span, NULL), *bodies = gw_tree_new(p, N_BLOCK, span, NULL);
  gw_value otherwise = gw_integer(INT64_MAX);
  while (!gw_parser_accept(p, T_RIGHT_BRACE)) {
    gw_token label = gw_parser_take(p);
    gw_value number = gw_integer(bodies->count);
    if (label.kind == T_CASE) {
      gw_tree_add(p, start, gw_rewrite_match(p, "@subject", gw_parse_value(p)));
      gw_tree_add(p, start, gw_tree_literal(p, label.span, number));
    } else {
      otherwise = number;
    }
    gw_parser_expect(p, T_COLON, "':'");
    gw_tree_add(p, bodies, case_body(p, label.span, number));
  }
  gw_tree_add(p, start, gw_tree_literal(p, span, otherwise));
  return GW_TREE(p, N_BLOCK, span, gw_tree_declare(p, span, "@case", start),
                 GW_TREE(p, N_SWITCH, span, bodies));
}

gw_tree *gw_parse_switch(gw_parser *p, gw_token keyword) {
  gw_tree *subject = gw_tree_declare(p, keyword.span, "@subject", gw_parse_subject(p));
  gw_parser_expect(p, T_LEFT_BRACE, "'{'");
  p->blocks++;
  gw_tree *body = at_case(p) ? cases(p, keyword.span) : arms(p, keyword.span);
  p->blocks--;
  return GW_TREE(p, N_BLOCK, keyword.span, subject, body);
}

static gw_tree *always(gw_parser *p, gw_extent span) {
  return gw_tree_literal(p, span, gw_boolean(true));
}

static gw_tree *while_loop(gw_parser *p, gw_extent span, gw_tree *condition, gw_tree *body) {
  return GW_TREE(p, N_LOOP, span, condition, always(p, span), body);
}

static gw_tree *do_loop(gw_parser *p, gw_extent span) {
  gw_tree *body = gw_parse_body(p);
  bool until = gw_parser_accept_word(p, "until");
  if (!until) gw_parser_expect(p, T_WHILE, "'while' or 'until'");
  gw_tree *condition = gw_parse_value(p);
  gw_parser_accept(p, T_SEMICOLON);
  if (until) condition = gw_tree_operate(p, span, OP_NOT, condition, NULL);
  gw_tree *loop = while_loop(p, span, condition, body);
  loop->body_first = true;
  return loop;
}

/* Rhai's `for x in items {`, where `range(a, b)` is `a..b`. */
static gw_tree *rhai_for(gw_parser *p, gw_extent span) {
  gw_tree *bind = gw_tree_declare(p, span, gw_parser_name(p), gw_rewrite_item(p, span));
  gw_parser_expect(p, T_IN, "'in'");
  gw_tree *items = gw_parse_subject(p);
  if (items->kind == N_CALL && items->count == 2 && !strcmp(items->name, "range")) {
    items->kind = N_RANGE;
    items->op = OP_LESS;
  }
  return gw_rewrite_each(p, span, items, bind, gw_parse_body(p));
}

static bool at_declaration(const gw_parser *p) {
  return gw_parser_peek(p) == T_LET || gw_parser_peek(p) == T_CONST || gw_parser_peek(p) == T_VAR;
}

static bool at_each(const gw_parser *p) {
  gw_parser ahead = *p;
  if (at_declaration(&ahead)) gw_parser_take(&ahead);
  return gw_parser_accept(&ahead, T_NAME) &&
         (gw_parser_peek(&ahead) == T_IN || gw_parser_at_word(&ahead, "of"));
}

/* JavaScript's `for (const x of items)` and `for (const key in map)`, from after the `(`. */
static gw_tree *each_loop(gw_parser *p, gw_extent span) {
  gw_token keyword =
      at_declaration(p) ? gw_parser_take(p) : (gw_token){.kind = T_LET, .span = span};
  gw_tree *bind = gw_parse_binding(p, keyword, gw_parser_name(p), gw_rewrite_item(p, span));
  bool over_keys = gw_parser_take(p).kind == T_IN;
  gw_tree *items = gw_parse_value(p);
  gw_parser_expect(p, T_RIGHT_PAREN, "')'");
  if (over_keys && items->kind != N_RANGE)
    items = gw_tree_method(p, span, gw_method_find(".keys"), items);
  return gw_rewrite_each(p, span, items, bind, gw_parse_body(p));
}

static gw_tree *clause(gw_parser *p, gw_extent span, gw_token_kind closer) {
  gw_tree *node = gw_parser_peek(p) == closer ? always(p, span) : gw_parse_expression(p);
  gw_parser_expect(p, closer, closer == T_SEMICOLON ? "';'" : "')'");
  return node;
}

static gw_tree *counting_loop(gw_parser *p, gw_extent span) {
  bool declares = at_declaration(p);
  gw_tree *start = declares ? gw_parse_declaration(p) : clause(p, span, T_SEMICOLON);
  if (declares) gw_parser_expect(p, T_SEMICOLON, "';'");
  gw_tree *condition = clause(p, span, T_SEMICOLON);
  gw_tree *step = clause(p, span, T_RIGHT_PAREN);
  gw_tree *body = gw_parse_body(p);
  return GW_TREE(p, N_BLOCK, span, start, GW_TREE(p, N_LOOP, span, condition, step, body));
}

static gw_tree *for_loop(gw_parser *p, gw_extent span) {
  if (!gw_parser_accept(p, T_LEFT_PAREN)) return rhai_for(p, span);
  p->blocks++;
  gw_tree *loop = at_each(p) ? each_loop(p, span) : counting_loop(p, span);
  p->blocks--;
  return loop;
}

gw_tree *gw_parse_loop(gw_parser *p) {
  gw_extent span = p->lexer.token.span;
  if (gw_parser_accept(p, T_FOR)) return for_loop(p, span);
  if (gw_parser_accept(p, T_DO)) return do_loop(p, span);
  bool endless = gw_parser_at_word(p, "loop") && gw_parser_peek_second(p) == T_LEFT_BRACE;
  if (!gw_parser_accept(p, endless ? T_NAME : T_WHILE)) return NULL;
  gw_tree *condition = endless ? always(p, span) : gw_parse_subject(p);
  return while_loop(p, span, condition, gw_parse_body(p));
}
