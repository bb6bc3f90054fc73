/* Constructs that are written out as simpler ones. Their helper variables start with `@`, which no
 * script can name. */
#include <string.h>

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

typedef enum { NO_CALLBACK, SOME, EVERY, FIND, FILTER, MAP } callback_method;

static callback_method callback_method_of(const char *name) {
  static const struct {
    const char *name;
    callback_method method;
  } methods[] = {{"some", SOME}, {"every", EVERY},   {"all", EVERY},
                 {"find", FIND}, {"filter", FILTER}, {"map", MAP}};
  for (size_t i = 0; i < GW_COUNT(methods); i++)
    if (!strcmp(methods[i].name, name)) return methods[i].method;
  return NO_CALLBACK;
}

bool gw_rewrite_takes_callback(const char *method) { return callback_method_of(method); }

static gw_node *collect(gw_parser *p, gw_span span, gw_node *value) {
  gw_node *push =
      gw_node_method(p, span, gw_method_find(".push"), gw_node_name(p, span, "@result"));
  gw_node_add(p, push, value);
  return push;
}

static gw_node *conclude(gw_parser *p, gw_span span, gw_node *value) {
  return GW_NODE(p, N_BLOCK, span,
                 gw_node_assign(p, span, OP_NONE, gw_node_name(p, span, "@result"), value),
                 gw_node_new(p, N_BREAK, span, NULL));
}

/* What happens for one item, given what the callback says of it. */
static gw_node *callback_round(gw_parser *p, gw_span span, callback_method method, gw_node *says) {
  if (method == MAP) return collect(p, span, says);
  if (method == EVERY) says = gw_node_operate(p, span, OP_NOT, says, NULL);
  gw_node *value = method == FIND || method == FILTER
                       ? gw_rewrite_item(p, span)
                       : gw_node_literal(p, span, gw_boolean(method == SOME));
  return GW_NODE(p, N_IF, span, says, (method == FILTER ? collect : conclude)(p, span, value),
                 gw_node_literal(p, span, gw_unset()));
}

gw_node *gw_rewrite_callback(gw_parser *p, gw_span method, gw_node *items, const char *parameter,
                             gw_node *body) {
  callback_method kind = callback_method_of(gw_parser_text(p, method));
  gw_value first = kind == FIND                    ? gw_unset()
                   : kind == FILTER || kind == MAP ? gw_value_empty(GW_ARRAY)
                                                   : gw_boolean(kind == EVERY);
  gw_node *bind = gw_node_declare(p, method, parameter, gw_rewrite_item(p, method));
  return GW_NODE(p, N_BLOCK, method,
                 gw_node_declare(p, method, "@result", gw_node_literal(p, method, first)),
                 gw_rewrite_each(p, method, items, bind, callback_round(p, method, kind, body)),
                 gw_node_name(p, method, "@result"));
}
