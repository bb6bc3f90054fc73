/* Statements, and whole scripts. */
#include "script/compile/parser.h"

/* A line break or a closing brace does as well as a semicolon. */
static gw_tree *ended(gw_parser *p, gw_tree *statement) {
  if (!gw_parser_accept(p, T_SEMICOLON) && !gw_parser_at_statement_end(p) &&
      !p->lexer.token.starts_line && p->lexer.source->text[p->last_end - 1] != '}')
    gw_parser_expected(p, "an operator or ';'");
  return statement;
}

static gw_tree *labelled(gw_parser *p) {
  gw_extent span = p->lexer.token.span;
  const char *name = gw_parser_name(p);
  gw_parser_take(p);
  gw_tree *node = GW_TREE(p, N_SWITCH, span, gw_parse_body(p));
  node->name = name;
  return node;
}

static gw_tree *statement(gw_parser *p) {
  gw_token_kind next = gw_parser_peek(p);
  if (next == T_FUNCTION || (gw_parser_at_word(p, "fn") && gw_parser_peek_second(p) == T_NAME)) {
    gw_parse_function_declaration(p);
    return NULL;
  }
  if (gw_parser_accept(p, T_SEMICOLON)) return NULL;
  if (gw_parser_accept(p, T_LEFT_BRACE)) return gw_parse_block(p);
  if (next == T_IF || next == T_SWITCH) return gw_parse_branch(p, gw_parser_take(p));
  if (gw_parser_at_declaration(p)) return ended(p, gw_parse_declaration(p));
  if (p->javascript && next == T_NAME && gw_parser_peek_second(p) == T_COLON) return labelled(p);
  gw_tree *node = gw_parse_loop(p);
  if (node) return node;
  node = gw_parse_jump(p);
  return ended(p, node ? node : gw_tree_statement(gw_parse_expression(p)));
}

/* A script that gives a value may be a whole `{key: value}`, where JavaScript would see a block. */
static bool is_one_map(const gw_parser *p, gw_script_kind kind) {
  gw_parser ahead = *p;
  if (kind < GW_EXPRESSION || !gw_parser_accept(&ahead, T_LEFT_BRACE)) return false;
  gw_token_kind first = gw_parser_peek(&ahead);
  if (first == T_RIGHT_BRACE || first == T_SPREAD) return true;
  if (first == T_END || first == T_TEMPLATE) return false;
  gw_token_kind second = (first == T_LEFT_BRACKET ? gw_parser_past_brackets(&ahead).lexer.token.kind
                                                  : gw_parser_peek_second(&ahead));
  return second == T_COLON || second == T_COMMA ||
         (p->javascript && first == T_NAME && second == T_RIGHT_BRACE);
}

gw_syntax gw_syntax_parse(gw_script_source *source, gw_script_kind kind) {
  static const gw_grammar grammar = {gw_parse_assignment, statement, gw_parse_branch};
  gw_syntax syntax = {0};
  gw_parser p = {.grammar = &grammar,
                 .lexer = gw_lexer_start(source),
                 .javascript = source->dialect == GW_JAVASCRIPT,
                 .syntax = &syntax,
                 .hoisted = gw_kind_is_action(kind) ? NULL : &syntax.main.locals};
  if (is_one_map(&p, kind)) {
    syntax.main.body = ended(&p, gw_parse_value(&p));
    gw_parser_expect(&p, T_END, "the end");
    return syntax;
  }
  gw_tree *body = gw_parse_statements(&p, T_END);
  syntax.main.body =
      kind == GW_GUARD && !body->count ? gw_tree_literal(&p, body->span, gw_boolean(true)) : body;
  return syntax;
}
