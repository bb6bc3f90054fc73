/* Scripts, blocks, declarations and functions. */
#include <string.h>

#include "script/compile/parser.h"

static gw_tree *nothing(gw_parser *p) {
  return gw_tree_literal(p, (gw_extent){p->last_end, p->last_end}, gw_unset());
}

static bool at_statement_end(const gw_parser *p) {
  gw_token_kind next = gw_parser_peek(p);
  return next == T_SEMICOLON || next == T_RIGHT_BRACE || next == T_END || next == T_ELSE;
}

/* A line break or a closing brace does as well as a semicolon. */
static gw_tree *ended(gw_parser *p, gw_tree *statement) {
  if (!gw_parser_accept(p, T_SEMICOLON) && !at_statement_end(p) && !p->lexer.token.starts_line &&
      p->lexer.source->text[p->last_end - 1] != '}')
    gw_parser_expected(p, "an operator or ';'");
  return statement;
}

static gw_tree *statements(gw_parser *p, gw_token_kind closer) {
  gw_tree *block = gw_tree_new(p, N_BLOCK, p->lexer.token.span, NULL);
  while (!gw_parser_accept(p, closer)) {
    if (gw_parser_peek(p) == T_END) gw_parser_expected(p, "'}'");
    gw_tree *statement = gw_parse_statement(p);
    if (statement) gw_tree_add(p, block, statement);
  }
  return block;
}

gw_tree *gw_parse_block(gw_parser *p) {
  p->blocks++;
  gw_tree *block = statements(p, T_RIGHT_BRACE);
  p->blocks--;
  return block;
}

gw_tree *gw_parse_body(gw_parser *p) {
  p->blocks++;
  gw_tree *statement = gw_parse_statement(p);
  p->blocks--;
  if (!statement) return nothing(p);
  return statement->kind == N_BLOCK ? statement : GW_TREE(p, N_BLOCK, statement->span, statement);
}

static void add_local(gw_parser *p, const char *name) {
  if (p->routine->locals.count == GW_MAX_LOCALS)
    gw_source_fail(p->lexer.source, p->last_end, "more than %d local variables; use a map",
                   GW_MAX_LOCALS);
  GW_PUSH(p->lexer.source->scratch, &p->routine->locals, name);
}

static void hoist(gw_parser *p, const char *name) {
  for (uint32_t i = 0; i < p->routine->locals.count; i++)
    if (!strcmp(p->routine->locals.items[i], name)) return;
  add_local(p, name);
}

gw_tree *gw_parse_binding(gw_parser *p, gw_token keyword, const char *name, gw_tree *value) {
  bool is_var = keyword.kind == T_VAR, in_action = !p->routine->name && gw_kind_is_action(p->kind);
  if (is_var && !in_action) hoist(p, name);
  if (!value && is_var) return nothing(p);
  if (!value) value = nothing(p);
  if (is_var || (in_action && !p->blocks))
    return gw_tree_assign(p, keyword.span, OP_NONE, gw_tree_name(p, keyword.span, name), value);
  gw_tree *declaration = gw_tree_declare(p, keyword.span, name, value);
  declaration->constant = keyword.kind == T_CONST;
  return declaration;
}

gw_tree *gw_parse_declaration(gw_parser *p) {
  gw_token keyword = gw_parser_take(p);
  gw_tree *all = gw_tree_new(p, N_SEQUENCE, keyword.span, NULL);
  do {
    const char *name = gw_parser_name(p);
    bool has_value = gw_parser_accept(p, T_ASSIGN);
    if (has_value && gw_parser_at_function(p))
      gw_parse_function_value(p, name);
    else
      gw_tree_add(p, all, gw_parse_binding(p, keyword, name, has_value ? gw_parse_value(p) : NULL));
  } while (gw_parser_accept(p, T_COMMA));
  return all;
}

bool gw_parser_at_function(const gw_parser *p) {
  if (gw_parser_peek(p) == T_NAME) return gw_parser_peek_second(p) == T_ARROW;
  if (gw_parser_peek(p) != T_LEFT_PAREN) return gw_parser_peek(p) == T_FUNCTION;
  gw_lexer ahead = p->lexer;
  do gw_lexer_advance(&ahead);
  while (ahead.token.kind == T_NAME || ahead.token.kind == T_COMMA);
  if (ahead.token.kind != T_RIGHT_PAREN) return false;
  gw_lexer_advance(&ahead);
  return ahead.token.kind == T_ARROW;
}

typedef enum { JAVASCRIPT, ARROW, RHAI } function_style;

static void parameters(gw_parser *p, function_style style) {
  if (style == ARROW && gw_parser_peek(p) == T_NAME) {
    add_local(p, gw_parser_name(p));
  } else {
    gw_parser_expect(p, T_LEFT_PAREN, "'('");
    while (gw_parser_more(p, p->routine->locals.count, T_RIGHT_PAREN))
      add_local(p, gw_parser_name(p));
  }
  p->routine->parameter_count = p->routine->locals.count;
  if (style == ARROW) gw_parser_expect(p, T_ARROW, "'=>'");
}

/* A Rhai function gives the value of its last statement; JavaScript's only what it returns. */
static gw_tree *function_body(gw_parser *p, function_style style) {
  if (style == ARROW && gw_parser_peek(p) != T_LEFT_BRACE) return gw_parse_value(p);
  gw_parser_expect(p, T_LEFT_BRACE, "'{'");
  gw_tree *body = statements(p, T_RIGHT_BRACE);
  if (style != RHAI) gw_tree_add(p, body, nothing(p));
  return body;
}

/* From the parameters on. */
static void function(gw_parser *p, const char *name, function_style style) {
  gw_routine routine = {.name = name, .span = p->lexer.token.span}, *outer = p->routine;
  if (p->blocks)
    gw_source_fail(p->lexer.source, routine.span.start,
                   "declare function '%s' at the top level of a script, outside all braces", name);
  p->routine = &routine;
  p->blocks++;
  parameters(p, style);
  routine.body = function_body(p, style);
  routine.span.end = p->last_end;
  p->blocks--;
  p->routine = outer;
  GW_PUSH(p->lexer.source->scratch, &p->syntax->functions, routine);
}

void gw_parse_function_value(gw_parser *p, const char *name) {
  bool keyword = gw_parser_accept(p, T_FUNCTION);
  if (keyword) gw_parser_accept(p, T_NAME);
  function(p, name, keyword ? JAVASCRIPT : ARROW);
}

static gw_tree *jump(gw_parser *p) {
  gw_token keyword = gw_parser_take(p);
  if (keyword.kind != T_RETURN)
    return gw_tree_new(p, keyword.kind == T_BREAK ? N_BREAK : N_CONTINUE, keyword.span, NULL);
  bool bare = at_statement_end(p) || gw_parser_peek(p) == T_COMMA || p->lexer.token.starts_line;
  return GW_TREE(p, N_RETURN, keyword.span, bare ? nothing(p) : gw_parse_value(p));
}

gw_tree *gw_parse_simple_statement(gw_parser *p) {
  gw_token_kind next = gw_parser_peek(p);
  if (next == T_BREAK || next == T_CONTINUE || next == T_RETURN) return jump(p);
  return gw_parse_value(p);
}

static gw_tree *statement(gw_parser *p) {
  if (gw_parser_peek(p) == T_FUNCTION ||
      (gw_parser_at_word(p, "fn") && gw_parser_peek_second(p) == T_NAME)) {
    function_style style = gw_parser_take(p).kind == T_FUNCTION ? JAVASCRIPT : RHAI;
    function(p, gw_parser_name(p), style);
    return NULL;
  }
  if (gw_parser_accept(p, T_SEMICOLON)) return NULL;
  if (gw_parser_accept(p, T_LEFT_BRACE)) return gw_parse_block(p);
  switch (gw_parser_peek(p)) {
    case T_IF:
      return gw_parse_if(p, gw_parser_take(p));
    case T_SWITCH:
      return gw_parse_switch(p, gw_parser_take(p));
    case T_LET:
    case T_CONST:
    case T_VAR:
      return ended(p, gw_parse_declaration(p));
    case T_BREAK:
    case T_CONTINUE:
    case T_RETURN:
      return ended(p, jump(p));
    default: {
      gw_tree *loop = gw_parse_loop(p);
      return loop ? loop : ended(p, gw_parse_expression(p));
    }
  }
}

gw_tree *gw_parse_statement(gw_parser *p) {
  gw_parser_enter(p);
  gw_tree *node = statement(p);
  p->nesting--;
  return node;
}

gw_syntax gw_syntax_parse(gw_script_source *source, gw_script_kind kind) {
  gw_syntax syntax = {0};
  gw_parser parser = {
      .lexer = gw_lexer_start(source), .kind = kind, .syntax = &syntax, .routine = &syntax.main};
  gw_tree *body = statements(&parser, T_END);
  if (kind == GW_GUARD && !body->count)
    body = gw_tree_literal(&parser, body->span, gw_boolean(true));
  syntax.main.body = body;
  return syntax;
}
