/* The parser's tools: reading tokens and building nodes, within the limits on nesting. */
#include "script/compile/parser.h"

#include <string.h>

gw_token_kind gw_parser_peek_second(const gw_parser *p) {
  gw_lexer ahead = p->lexer;
  gw_lexer_advance(&ahead);
  return ahead.token.kind;
}

gw_parser gw_parser_past_brackets(const gw_parser *p) {
  gw_parser ahead = *p;
  ahead.lexer.skims = true;
  bool in_template[GW_MAX_NESTING];
  uint32_t depth = 0;
  do {
    if (depth && in_template[depth - 1] && gw_parser_peek(&ahead) == T_RIGHT_BRACE) {
      gw_lexer_resume_template(&ahead.lexer);
      depth--;
    }
    gw_token_kind kind = gw_parser_peek(&ahead);
    if (kind == T_END || depth == GW_MAX_NESTING) break;
    if (kind == T_LEFT_PAREN || kind == T_LEFT_BRACKET || kind == T_LEFT_BRACE ||
        kind == T_MAP_BRACE || kind == T_TEMPLATE)
      in_template[depth++] = kind == T_TEMPLATE;
    else if (depth && (kind == T_RIGHT_PAREN || kind == T_RIGHT_BRACKET || kind == T_RIGHT_BRACE))
      depth--;
    gw_lexer_advance(&ahead.lexer);
  } while (depth);
  return ahead;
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
    gw_source_fail(
        source, span.start,
        "'%.*s' is not part of the script language; use plain objects, functions and 'if'",
        GW_QUOTE(source->text, span));
  gw_source_fail(source, span.start, "expected %s, but found '%.*s'", what,
                 GW_QUOTE(source->text, span));
}

void gw_parser_expect(gw_parser *p, gw_token_kind kind, const char *what) {
  if (!gw_parser_accept(p, kind)) gw_parser_expected(p, what);
}

void gw_parser_need(gw_parser *p, gw_dialect dialect, gw_extent span, const char *what) {
  if (p->lexer.source->dialect == dialect) return;
  gw_parser_fail(p, span.start,
                 "%s belongs to the dialect %s, but this model's is %s; write all its scripts in "
                 "one, and name that in the key \"dialect\"",
                 what, gw_dialect_name(dialect), gw_dialect_name(p->lexer.source->dialect));
}

const gw_method *gw_parser_method(const gw_parser *p, const char *name) {
  return gw_library_find(p->lexer.source->dialect, name);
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
  memset(node, 0, sizeof *node); /* All of its unions too. */
  node->kind = kind;
  node->span = span;
  node->at = span.start;
  node->has_effects = acts;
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

gw_tree *gw_tree_copy(gw_parser *p, const gw_tree *node) {
  gw_tree *copy = gw_copy(gw_parser_arena(p), node, sizeof *node);
  copy->first = copy->last = NULL;
  copy->count = 0;
  copy->fault_site = false;
  GW_EACH_CHILD(child, node) gw_tree_add(p, copy, gw_tree_copy(p, child));
  return copy;
}

gw_tree *gw_tree_up_to_here(const gw_parser *p, gw_tree *node) {
  node->span.end = p->last_end;
  return node;
}

gw_tree *gw_tree_literal(gw_parser *p, gw_extent span, gw_value value) {
  gw_tree *node = gw_tree_new(p, N_LITERAL, span, NULL);
  node->value = value;
  return node;
}

gw_tree *gw_tree_text(gw_parser *p, gw_extent span, const char *text) {
  return gw_tree_literal(p, span, gw_value_of_text(gw_parser_arena(p), text));
}

gw_tree *gw_tree_nothing(gw_parser *p) {
  return gw_tree_literal(p, (gw_extent){p->last_end, p->last_end},
                         p->javascript ? gw_undefined() : gw_unset());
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
  if (!gw_tree_root(place) && !(p->javascript && place->kind == N_OPERATE && place->op == OP_INDEX))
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

gw_tree *gw_tree_method(gw_parser *p, gw_extent span, const char *name, gw_tree *receiver,
                        gw_tree *argument) {
  gw_tree *node = GW_TREE(p, N_METHOD, span, receiver, argument);
  node->method = gw_parser_method(p, name);
  node->has_effects |= node->method->effect >= GW_EDITS;
  return node;
}

gw_tree *gw_tree_items(gw_parser *p, gw_extent span, gw_tree *iterable) {
  iterable->iterated = true;
  return gw_tree_method(p, span, "@items", iterable, NULL);
}

gw_tree *gw_tree_statement(gw_tree *expression) {
  gw_tree_kind kind = expression->kind;
  if (kind == N_SEQUENCE) GW_EACH_CHILD(part, expression) gw_tree_statement(part);
  if (kind == N_ASSIGN || kind == N_CALL ||
      (kind == N_METHOD && expression->method->effect >= GW_EDITS))
    expression->fault_site = true;
  return expression;
}

gw_tree *gw_tree_root(gw_tree *node) {
  while (node->kind == N_OPERATE && node->op == OP_INDEX) node = node->first;
  return node->kind == N_NAME ? node : NULL;
}

gw_tree *gw_tree_edited_root(gw_tree *method, bool value_is_used) {
  gw_method_effect effect = method->method->effect;
  bool edits = effect == GW_EDITS || (effect == GW_TIDIES && !value_is_used);
  return edits && method->first ? gw_tree_root(method->first) : NULL;
}

gw_tree *gw_parse_expression(gw_parser *p) {
  gw_tree *first = gw_parse_value(p);
  if (gw_parser_peek(p) != T_COMMA) return first;
  gw_tree *sequence = GW_TREE(p, N_SEQUENCE, first->span, first);
  while (gw_parser_accept(p, T_COMMA)) gw_tree_add(p, sequence, gw_parse_value(p));
  return sequence;
}

gw_tree *gw_parse_statement(gw_parser *p) {
  gw_parser_enter(p);
  gw_tree *node = p->grammar->statement(p);
  p->nesting--;
  return node;
}

gw_tree *gw_parse_statements(gw_parser *p, gw_token_kind closer) {
  gw_tree *block = gw_tree_new(p, N_BLOCK, p->lexer.token.span, NULL);
  gw_strings *outer = p->declared;
  p->declared = p->javascript ? &block->declared : NULL;
  while (!gw_parser_accept(p, closer)) {
    if (gw_parser_peek(p) == T_END) gw_parser_expected(p, "'}'");
    gw_tree *statement = gw_parse_statement(p);
    if (statement) gw_tree_add(p, block, statement);
  }
  p->declared = outer;
  return block;
}

gw_tree *gw_parse_block(gw_parser *p) {
  p->blocks++;
  gw_tree *block = gw_parse_statements(p, T_RIGHT_BRACE);
  p->blocks--;
  return block;
}

gw_tree *gw_parse_body(gw_parser *p) {
  p->blocks++;
  gw_tree *statement = gw_parse_statement(p);
  p->blocks--;
  if (!statement) return gw_tree_nothing(p);
  return statement->kind == N_BLOCK ? statement : GW_TREE(p, N_BLOCK, statement->span, statement);
}
