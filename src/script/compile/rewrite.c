/* Constructs that are written out as simpler ones. Their helper variables start with `@`, which no
 * script can name. */
#include "script/compile/parser.h"

gw_tree *gw_rewrite_item(gw_parser *p, gw_extent span) { return gw_tree_name(p, span, "@item"); }

/* { let @at = from; let @end = to; for (; @at < @end; @at++) { let @item = item; bind; body } } */
gw_tree *gw_rewrite_each(gw_parser *p, gw_extent span, gw_tree *items, gw_tree *bind,
                         gw_tree *body) {
  gw_tree *all = gw_tree_new(p, N_BLOCK, span, NULL), *from, *to;
  gw_tree *item = gw_tree_name(p, span, "@at");
  bool range = items->kind == N_RANGE;
  if (range) {
    from = items->first;
    to = items->last;
  } else {
    gw_tree *elements = gw_tree_method(p, span, gw_method_find("@elements"), items);
    gw_tree_add(p, all, gw_tree_declare(p, span, "@items", elements));
    from = gw_tree_literal(p, span, gw_integer(0));
    to = gw_tree_method(p, span, gw_method_find(".len"), gw_tree_name(p, span, "@items"));
    item = gw_tree_operate(p, span, OP_INDEX, gw_tree_name(p, span, "@items"), item);
  }
  gw_tree_add(p, all, gw_tree_declare(p, span, "@at", from));
  gw_tree_add(p, all, gw_tree_declare(p, span, "@end", to));
  gw_tree *goes_on = gw_tree_operate(p, span, range ? items->op : OP_LESS,
                                     gw_tree_name(p, span, "@at"), gw_tree_name(p, span, "@end"));
  gw_tree *step = gw_tree_assign(p, span, OP_INCREMENT, gw_tree_name(p, span, "@at"), NULL);
  gw_tree *round = GW_TREE(p, N_BLOCK, span, gw_tree_declare(p, span, "@item", item), bind, body);
  gw_tree_add(p, all, GW_TREE(p, N_LOOP, span, goes_on, step, round));
  return all;
}

gw_tree *gw_rewrite_match(gw_parser *p, const char *name, gw_tree *pattern) {
  gw_extent span = pattern->span;
  gw_tree *subject = gw_tree_name(p, span, name);
  if (pattern->kind != N_RANGE) return gw_tree_operate(p, span, OP_EQUAL, subject, pattern);
  gw_tree *above = gw_tree_operate(p, span, OP_GREATER_OR_EQUAL, subject, pattern->first);
  gw_tree *below =
      gw_tree_operate(p, span, pattern->op, gw_tree_name(p, span, name), pattern->last);
  return gw_tree_operate(p, span, OP_AND, above, below);
}
