/* Arrays, maps and lists of arguments, and spreading into them. */
#include "script/compile/parser.h"
#include "script/run/js_access.h"

/* A collection of literals is itself one, and costs little or nothing when it runs. */
static gw_tree *folded(gw_parser *p, gw_tree *node) {
  gw_arena *arena = gw_parser_arena(p);
  gw_tree_up_to_here(p, node);
  GW_EACH_CHILD(child, node) {
    if (child->kind != N_LITERAL ||
        (p->javascript && node->kind == N_MAP && child->value.type == GW_STRING &&
         gw_js_is_inherited(child->value)))
      return node;
  }
  gw_value *units = GW_NEW(arena, gw_value, node->count), *next = units;
  GW_EACH_CHILD(child, node) *next++ = child->value;
  gw_value value = node->kind == N_ARRAY ? gw_value_new(arena, GW_ARRAY, units, node->count)
                   : p->javascript       ? gw_record_new(arena, units, node->count)
                                         : gw_value_new(arena, GW_MAP, units, node->count);
  return gw_depth(value) > GW_MAX_DEPTH ? node : gw_tree_literal(p, node->span, value);
}

static void entry(gw_parser *p, gw_tree *map) {
  gw_token key = p->lexer.token;
  gw_tree_add(p, map, gw_parse_key(p));
  bool shorthand = key.kind == T_NAME && gw_parser_peek(p) != T_COLON;
  if (!shorthand) gw_parser_expect(p, T_COLON, "':'");
  gw_tree_add(
      p, map,
      shorthand ? gw_tree_name(p, key.span, gw_parser_text(p, key.span)) : gw_parse_value(p));
}

static gw_tree *joined(gw_parser *p, gw_tree_kind kind, gw_tree *first, gw_tree *second) {
  if (!first) return second;
  if (!p->javascript) return gw_tree_operate(p, second->span, OP_ADD, first, second);
  return gw_tree_method(p, second->span, kind == N_MAP ? "@merge" : "@join", first, second);
}

static gw_tree *spread(gw_parser *p, gw_tree_kind kind) {
  gw_extent dots = gw_parser_take(p).span;
  gw_tree *value = gw_parse_value(p);
  if (kind == N_ARRAY) return gw_tree_items(p, dots, value);
  return p->javascript ? value : gw_tree_method(p, dots, "@map", value, NULL);
}

/* Reads the rest of `part`. `[a, ...b, c]` is `[a]`, `b` and `[c]` joined. */
static gw_tree *collection(gw_parser *p, gw_tree *part, gw_token_kind closer) {
  gw_tree_kind kind = part->kind;
  gw_tree *before = NULL;
  for (uint32_t count = 0; gw_parser_more(p, count, closer); count++) {
    if (gw_parser_peek(p) == T_SPREAD) {
      before = joined(p, kind, before, folded(p, part));
      before = joined(p, kind, before, spread(p, kind));
      part = gw_tree_new(p, kind, p->lexer.token.span, NULL);
    } else if (kind == N_MAP) {
      entry(p, part);
    } else {
      gw_tree_add(p, part, gw_parse_value(p));
    }
  }
  return before && !part->count ? gw_tree_up_to_here(p, before)
                                : joined(p, kind, before, folded(p, part));
}

gw_tree *gw_parse_array(gw_parser *p, gw_token bracket) {
  return collection(p, gw_tree_new(p, N_ARRAY, bracket.span, NULL), T_RIGHT_BRACKET);
}

gw_tree *gw_parse_map(gw_parser *p, gw_token bracket) {
  if (bracket.kind == T_MAP_BRACE) gw_parser_need(p, GW_RHAI, bracket.span, "'#{'");
  return collection(p, gw_tree_new(p, N_MAP, bracket.span, NULL), T_RIGHT_BRACE);
}

/* As an argument, Rhai's `from..to` stands for a start and a count. */
static void add_range(gw_parser *p, gw_tree *call, gw_tree *range) {
  gw_extent span = range->span;
  gw_tree *from = range->first, *to = range->last;
  if (from->has_effects)
    gw_parser_fail(p, from->at, "keep the start of this range in a variable first");
  gw_tree_add(p, call, GW_EXPAND(p, span, "Math.max(_0, 0)", gw_tree_copy(p, from)));
  gw_tree_add(p, call,
              GW_EXPAND(p, span,
                        range->op == OP_LESS ? "_1 - Math.max(_0, 0)"
                                             : "Math.max(_1 - Math.max(_0, 0), 0) + 1",
                        from, to));
}

gw_tree *gw_parse_arguments(gw_parser *p, gw_tree *call) {
  for (uint32_t count = 0; !call->spreads && gw_parser_more(p, count, T_RIGHT_PAREN); count++) {
    gw_extent span = p->lexer.token.span;
    call->spreads = gw_parser_peek(p) == T_SPREAD;
    if (call->spreads) gw_parser_need(p, GW_JAVASCRIPT, span, "'...' in a call");
    gw_tree *argument = call->spreads
                            ? collection(p, gw_tree_new(p, N_ARRAY, span, NULL), T_RIGHT_PAREN)
                            : gw_parse_value(p);
    if (argument->kind == N_RANGE && call->kind == N_METHOD)
      add_range(p, call, argument);
    else
      gw_tree_add(p, call, argument);
  }
  if (call->count > GW_MAX_ARGUMENTS)
    gw_parser_fail(p, call->at, "more than %d arguments; pass an array", GW_MAX_ARGUMENTS);
  return gw_tree_up_to_here(p, call);
}
