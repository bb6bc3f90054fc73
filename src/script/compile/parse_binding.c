/* What declarations make of names, and JavaScript's patterns. */
#include <string.h>

#include "script/compile/parser.h"

static void hoist(gw_parser *p, const char *name) {
  for (uint32_t i = 0; i < p->hoisted->count; i++)
    if (!strcmp(p->hoisted->items[i], name)) return;
  if (p->hoisted->count >= GW_MAX_LOCALS)
    gw_parser_fail(p, p->last_end, "more than %d local variables; use a map", GW_MAX_LOCALS);
  GW_PUSH(gw_parser_arena(p), p->hoisted, name);
}

gw_tree *gw_parse_binding(gw_parser *p, gw_token keyword, const char *name, gw_tree *value) {
  bool is_var = keyword.kind == T_VAR;
  if (is_var && p->hoisted) hoist(p, name);
  if (!value && is_var) return gw_tree_nothing(p);
  if (!value) value = gw_tree_nothing(p);
  bool local = !is_var && keyword.kind != T_ASSIGN && (p->hoisted || p->blocks);
  gw_tree *node = local
                      ? gw_tree_declare(p, keyword.span, name, value)
                      : gw_tree_statement(gw_tree_assign(
                            p, keyword.span, OP_NONE, gw_tree_name(p, keyword.span, name), value));
  node->constant = keyword.kind == T_CONST;
  if (local && p->declared) GW_PUSH(gw_parser_arena(p), p->declared, name);
  return node;
}

bool gw_parser_at_pattern(const gw_parser *p) {
  return gw_parser_peek(p) == T_LEFT_BRACKET || gw_parser_peek(p) == T_LEFT_BRACE;
}

gw_tree *gw_parse_default(gw_parser *p, gw_tree *given) {
  gw_extent span = p->lexer.token.span;
  if (!gw_parser_accept(p, T_ASSIGN)) return given;
  gw_parser_need(p, GW_JAVASCRIPT, span, "a default value");
  gw_tree *missing =
      gw_tree_operate(p, span, OP_SAME, gw_tree_name(p, span, "@given"), gw_tree_nothing(p));
  return GW_TREE(
      p, N_BLOCK, span, gw_tree_declare(p, span, "@given", given),
      GW_TREE(p, N_IF, span, missing, gw_parse_value(p), gw_tree_name(p, span, "@given")));
}

gw_tree *gw_parse_key(gw_parser *p) {
  gw_token key = p->lexer.token;
  if (gw_parser_accept(p, T_LEFT_BRACKET)) {
    gw_parser_need(p, GW_JAVASCRIPT, key.span, "a computed key");
    gw_tree *computed = gw_parse_value(p);
    gw_parser_expect(p, T_RIGHT_BRACKET, "']'");
    return gw_tree_operate(p, key.span, OP_ADD, gw_tree_text(p, key.span, ""), computed);
  }
  if (!key.is_word && key.kind != T_LITERAL) gw_parser_expected(p, "a key");
  gw_parser_take(p);
  if (key.value.type == GW_STRING) return gw_tree_literal(p, key.span, key.value);
  if (key.is_word || !p->javascript) return gw_tree_text(p, key.span, gw_parser_text(p, key.span));
  gw_text text = {.arena = gw_parser_arena(p)};
  gw_value_print_as(&text, key.value, GW_JAVASCRIPT);
  return gw_tree_text(p, key.span, gw_text_string(&text));
}

/* A pattern that is being read. */
typedef struct {
  gw_parser *p;
  gw_token keyword;
  gw_extent span;
  const char *whole; /* The helper that holds its value. */
  gw_tree *code;
} pattern;

static gw_tree *whole(const pattern *in) { return gw_tree_name(in->p, in->span, in->whole); }

static gw_tree *part(const pattern *in, gw_tree *key) {
  return gw_tree_operate(in->p, in->span, OP_INDEX, whole(in), key);
}

/* Reads a target with its default, and binds it to `value`. */
static void element(const pattern *in, gw_tree *value) {
  gw_parser *p = in->p;
  if (in->keyword.kind != T_ASSIGN && !gw_parser_at_pattern(p)) {
    const char *name = gw_parser_name(p);
    gw_tree_add(p, in->code, gw_parse_binding(p, in->keyword, name, gw_parse_default(p, value)));
    return;
  }
  gw_tree *binding = gw_parse_target(p, in->keyword, "@part");
  gw_tree_add(p, in->code, gw_tree_declare(p, in->span, "@part", gw_parse_default(p, value)));
  gw_tree_add(p, in->code, binding);
}

static void array_pattern(const pattern *in) {
  gw_parser *p = in->p;
  for (uint32_t at = 0; gw_parser_more(p, at, T_RIGHT_BRACKET); at++) {
    if (gw_parser_peek(p) == T_COMMA) continue;
    gw_tree *position = gw_tree_literal(p, in->span, gw_integer(at));
    element(in, gw_parser_accept(p, T_SPREAD)
                    ? gw_tree_method(p, in->span, ".slice", whole(in), position)
                    : part(in, position));
  }
}

/* A copy without the keys that were named before the `...`. */
static gw_tree *rest_of(const pattern *in, const gw_tree *keys) {
  gw_parser *p = in->p;
  gw_tree *copy =
      gw_tree_method(p, in->span, "@merge", gw_tree_new(p, N_MAP, in->span, NULL), whole(in));
  gw_tree *code = GW_TREE(p, N_BLOCK, in->span, gw_tree_declare(p, in->span, "@rest", copy));
  GW_EACH_CHILD(key, keys) {
    if (key->kind == N_BLOCK) gw_parser_fail(p, key->at, "keep this key in a variable first");
    gw_tree_add(p, code,
                gw_tree_method(p, in->span, "@delete", gw_tree_name(p, in->span, "@rest"),
                               gw_tree_copy(p, key)));
  }
  gw_tree_add(p, code, gw_tree_name(p, in->span, "@rest"));
  return code;
}

static void object_pattern(const pattern *in) {
  gw_parser *p = in->p;
  gw_tree *keys = gw_tree_new(p, N_SEQUENCE, in->span, NULL);
  for (uint32_t count = 0; gw_parser_more(p, count, T_RIGHT_BRACE); count++) {
    if (gw_parser_accept(p, T_SPREAD)) {
      element(in, rest_of(in, keys));
      continue;
    }
    gw_extent span = p->lexer.token.span;
    bool shorthand = gw_parser_peek(p) == T_NAME && gw_parser_peek_second(p) != T_COLON;
    gw_tree *key = shorthand ? gw_tree_text(p, span, gw_parser_text(p, span)) : gw_parse_key(p);
    if (!shorthand) gw_parser_expect(p, T_COLON, "':'");
    gw_tree_add(p, keys,
                key->has_effects ? gw_tree_new(p, N_BLOCK, span, NULL) : gw_tree_copy(p, key));
    element(in, part(in, key));
  }
}

/* `a`, `global.a`, `a.b` or `a[i]`. */
static gw_tree *place(gw_parser *p) {
  gw_extent span = p->lexer.token.span;
  bool global = gw_parser_accept(p, T_GLOBAL);
  if (global) gw_parser_expect(p, T_DOT, "'.' and a name after 'global'");
  gw_tree *node = gw_tree_name(p, span, gw_parser_name(p));
  node->global = global;
  while (gw_parser_peek(p) == T_LEFT_BRACKET || gw_parser_accept(p, T_DOT)) {
    bool computed = gw_parser_accept(p, T_LEFT_BRACKET);
    node = gw_tree_operate(p, span, OP_INDEX, node, computed ? gw_parse_value(p) : gw_parse_key(p));
    if (computed) gw_parser_expect(p, T_RIGHT_BRACKET, "']'");
  }
  return gw_tree_up_to_here(p, node);
}

gw_tree *gw_parse_target(gw_parser *p, gw_token keyword, const char *source) {
  gw_extent span = p->lexer.token.span;
  gw_tree *value = gw_tree_name(p, span, source);
  if (!gw_parser_at_pattern(p))
    return keyword.kind == T_ASSIGN ? gw_tree_assign(p, span, OP_NONE, place(p), value)
                                    : gw_parse_binding(p, keyword, gw_parser_name(p), value);
  gw_parser_need(p, GW_JAVASCRIPT, span, "destructuring");
  gw_parser_enter(p);
  bool array = gw_parser_take(p).kind == T_LEFT_BRACKET;
  pattern in = {p, keyword, span, gw_format(gw_parser_arena(p), "@whole%u", p->nesting), NULL};
  value = gw_tree_method(p, span, array ? "@items" : "@present.value", value, NULL);
  in.code = GW_TREE(p, N_SEQUENCE, span, gw_tree_declare(p, span, in.whole, value));
  (array ? array_pattern : object_pattern)(&in);
  p->nesting--;
  return in.code;
}

gw_tree *gw_parse_destructuring(gw_parser *p, gw_token keyword) {
  gw_extent span = p->lexer.token.span;
  bool array = gw_parser_peek(p) == T_LEFT_BRACKET;
  gw_tree *binding = gw_parse_target(p, keyword, "@value");
  gw_parser_expect(p, T_ASSIGN, "'='");
  gw_tree *value = gw_parse_value(p);
  value->iterated = array;
  /* Unless it declares local variables, its helpers can end with it. */
  bool declares = keyword.kind != T_ASSIGN && keyword.kind != T_VAR && (p->hoisted || p->blocks);
  return GW_TREE(p, declares ? N_SEQUENCE : N_BLOCK, span,
                 gw_tree_declare(p, span, "@value", value), binding,
                 gw_tree_name(p, span, "@value"));
}
