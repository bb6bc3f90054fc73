/* The parser's tools: reading tokens and building nodes, within the limits on nesting. */
#include "script/compile/parser.h"

#include <string.h>

gw_token_kind gw_parser_peek_second(const gw_parser *p) {
  gw_lexer ahead = p->lexer;
  gw_lexer_advance(&ahead);
  return ahead.token.kind;
}

bool gw_parser_at_word(const gw_parser *p, const char *word) {
  gw_extent span = p->lexer.token.span;
  const char *text = p->lexer.source->text + span.start;
  return *text == *word && span.end - span.start == strlen(word) &&
         !memcmp(text, word, span.end - span.start);
}

gw_token gw_parser_take(gw_parser *p) {
  gw_token token = p->lexer.token;
  p->last_end = token.span.end;
  gw_lexer_advance(&p->lexer);
  return token;
}

bool gw_parser_accept(gw_parser *p, gw_token_kind kind) {
  if (gw_parser_peek(p) != kind) return false;
  gw_parser_take(p);
  return true;
}

bool gw_parser_accept_word(gw_parser *p, const char *word) {
  return gw_parser_at_word(p, word) && gw_parser_accept(p, T_NAME);
}

void gw_parser_expected(gw_parser *p, const char *what) {
  gw_script_source *source = p->lexer.source;
  gw_extent span = p->lexer.token.span;
  if (gw_parser_peek(p) == T_END)
    gw_source_fail(source, span.start, "expected %s, but the script ends", what);
  if (gw_parser_peek(p) == T_RESERVED)
    gw_source_fail(source, span.start, "'%.*s' is not part of the script language",
                   GW_QUOTE(source->text, span));
  gw_source_fail(source, span.start, "expected %s, but found '%.*s'", what,
                 GW_QUOTE(source->text, span));
}

void gw_parser_expect(gw_parser *p, gw_token_kind kind, const char *what) {
  if (!gw_parser_accept(p, kind)) gw_parser_expected(p, what);
}

const char *gw_parser_text(gw_parser *p, gw_extent span) {
  const gw_script_source *source = p->lexer.source;
  return gw_copy_span(source->scratch, source->text + span.start, span.end - span.start);
}

const char *gw_parser_name(gw_parser *p) {
  if (gw_parser_peek(p) != T_NAME) gw_parser_expected(p, "a name");
  return gw_parser_text(p, gw_parser_take(p).span);
}

bool gw_parser_more(gw_parser *p, uint32_t count, gw_token_kind closer) {
  if (count && gw_parser_peek(p) != closer)
    gw_parser_expect(p, T_COMMA,
                     closer == T_RIGHT_PAREN     ? "',' or ')'"
                     : closer == T_BIT_OR        ? "',' or '|'"
                     : closer == T_RIGHT_BRACKET ? "',' or ']'"
                                                 : "',' or '}'");
  return !gw_parser_accept(p, closer);
}

void gw_parser_enter(gw_parser *p) {
  if (++p->nesting > GW_MAX_NESTING)
    gw_source_fail(p->lexer.source, p->lexer.token.span.start,
                   "the script nests deeper than the limit of %d; keep parts in variables",
                   GW_MAX_NESTING);
}

gw_tree *gw_tree_new(gw_parser *p, gw_tree_kind kind, gw_extent span, gw_tree *const children[]) {
  gw_tree *node = gw_alloc(p->lexer.source->scratch, sizeof *node);
  bool acts = kind == N_CALL || kind == N_ASSIGN || kind == N_DECLARE || kind >= N_LOOP;
  *node = (gw_tree){.kind = kind, .span = span, .at = span.start, .has_effects = acts};
  for (; children && *children; children++) gw_tree_add(p, node, *children);
  return node;
}

void gw_tree_add(gw_parser *p, gw_tree *parent, gw_tree *child) {
  *(parent->last ? &parent->last->next : &parent->first) = child;
  parent->last = child;
  child->next = NULL;
  parent->count++;
  parent->has_effects |= child->has_effects;
  if (child->span.start < parent->span.start) parent->span.start = child->span.start;
  if (child->span.end > parent->span.end) parent->span.end = child->span.end;
  if (child->height >= parent->height) parent->height = child->height + 1;
  if (parent->height > GW_MAX_HEIGHT)
    gw_source_fail(p->lexer.source, parent->at,
                   "this chain is longer than the limit of %d operators; keep parts in variables",
                   GW_MAX_HEIGHT);
}

gw_tree *gw_tree_literal(gw_parser *p, gw_extent span, gw_value value) {
  gw_tree *node = gw_tree_new(p, N_LITERAL, span, NULL);
  node->value = value;
  return node;
}

gw_tree *gw_tree_name(gw_parser *p, gw_extent span, const char *name) {
  gw_tree *node = gw_tree_new(p, N_NAME, span, NULL);
  node->name = name;
  return node;
}

gw_tree *gw_tree_operate(gw_parser *p, gw_extent span, gw_opcode op, gw_tree *left,
                         gw_tree *right) {
  bool logic = op == OP_AND || op == OP_OR || op == OP_OR_IF_UNSET;
  gw_tree *node = GW_TREE(p, logic ? N_LOGIC : N_OPERATE, span, left, right);
  node->op = op;
  return node;
}

gw_tree *gw_tree_assign(gw_parser *p, gw_extent span, gw_opcode op, gw_tree *place,
                        gw_tree *value) {
  if (!gw_tree_root(place))
    gw_source_fail(p->lexer.source, span.start,
                   "only a variable, an item or a property can be assigned; '==' compares");
  gw_tree *node = GW_TREE(p, N_ASSIGN, span, place, value);
  node->op = op;
  return node;
}

gw_tree *gw_tree_declare(gw_parser *p, gw_extent span, const char *name, gw_tree *value) {
  gw_tree *node = GW_TREE(p, N_DECLARE, span, value);
  node->name = name;
  return node;
}

gw_tree *gw_tree_method(gw_parser *p, gw_extent span, const gw_method *method, gw_tree *receiver) {
  gw_tree *node = GW_TREE(p, N_METHOD, span, receiver);
  node->method = method;
  node->has_effects |= method->effect >= GW_EDITS;
  return node;
}

gw_tree *gw_tree_root(gw_tree *node) {
  while (node->kind == N_OPERATE && node->op == OP_INDEX) node = node->first;
  return node->kind == N_NAME ? node : NULL;
}

gw_tree *gw_tree_edited_root(gw_tree *method, bool value_is_used) {
  gw_method_effect effect = method->method->effect;
  bool edits = effect == GW_EDITS || (effect == GW_TIDIES && !value_is_used);
  return edits ? gw_tree_root(method->first) : NULL;
}
