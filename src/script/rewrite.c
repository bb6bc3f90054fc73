/* Constructs that are written out as simpler ones. Their helper variables start with `@`, which no
 * script can name. */
#include "script/parser.h"

gw_node *gw_rewrite_item(gw_parser *p, gw_span span) { return gw_node_name(p, span, "@item"); }

/* { let @at = from; let @end = to; for (; @at < @end; @at++) { let @item = item; bind; body } } */
gw_node *gw_rewrite_each(gw_parser *p, gw_span span, gw_node *items, gw_node *bind, gw_node *body) {
  gw_node *all = gw_node_new(p, N_BLOCK, span, NULL), *from, *to;
  gw_node *item = gw_node_name(p, span, "@at");
  bool range = items->kind == N_RANGE;
  if (range) {
    from = items->first;
    to = items->last;
  } else {
    gw_node *elements = gw_node_method(p, span, gw_method_find("@elements"), items);
    gw_node_add(p, all, gw_node_declare(p, span, "@items", elements));
    from = gw_node_literal(p, span, gw_integer(0));
    to = gw_node_method(p, span, gw_method_find(".len"), gw_node_name(p, span, "@items"));
    item = gw_node_operate(p, span, OP_INDEX, gw_node_name(p, span, "@items"), item);
  }
  gw_node_add(p, all, gw_node_declare(p, span, "@at", from));
  gw_node_add(p, all, gw_node_declare(p, span, "@end", to));
  gw_node *goes_on = gw_node_operate(p, span, range ? items->op : OP_LESS,
                                     gw_node_name(p, span, "@at"), gw_node_name(p, span, "@end"));
  gw_node *step = gw_node_assign(p, span, OP_INCREMENT, gw_node_name(p, span, "@at"), NULL);
  gw_node *round = GW_NODE(p, N_BLOCK, span, gw_node_declare(p, span, "@item", item), bind, body);
  gw_node_add(p, all, GW_NODE(p, N_LOOP, span, goes_on, step, round));
  return all;
}

gw_node *gw_rewrite_match(gw_parser *p, const char *name, gw_node *pattern) {
  gw_span span = pattern->span;
  gw_node *subject = gw_node_name(p, span, name);
  if (pattern->kind != N_RANGE) return gw_node_operate(p, span, OP_EQUAL, subject, pattern);
  gw_node *above = gw_node_operate(p, span, OP_GREATER_OR_EQUAL, subject, pattern->first);
  gw_node *below =
      gw_node_operate(p, span, pattern->op, gw_node_name(p, span, name), pattern->last);
  return gw_node_operate(p, span, OP_AND, above, below);
}
