/* `items.some(x => x > 0)` and its like. A function is not a value, so the callback is written out
 * as the body of a loop over the items. */
#include <string.h>

#include "script/compile/parser.h"

typedef enum { SOME, EVERY, FIND, FIND_INDEX, FILTER, MAP, REDUCE, FOR_EACH } callback_method;

typedef struct {
  gw_parser *p;
  gw_extent span; /* The method's name. */
  callback_method method;
  bool rhai;
  const char *item; /* The parameter that takes each item; NULL if there is none. */
} callback;

static callback_method method_at(gw_parser *p, gw_extent span) {
  static const struct {
    const char *name;
    callback_method method;
  } methods[] = {{"some", SOME},
                 {"every", EVERY},
                 {"all", EVERY},
                 {"find", FIND},
                 {"findIndex", FIND_INDEX},
                 {"index_of", FIND_INDEX},
                 {"filter", FILTER},
                 {"map", MAP},
                 {"reduce", REDUCE},
                 {"forEach", FOR_EACH}};
  const char *name = gw_parser_text(p, span);
  for (size_t i = 0; i < GW_COUNT(methods); i++)
    if (!strcmp(methods[i].name, name)) return methods[i].method;
  gw_source_fail(p->lexer.source, span.start,
                 "'.%.*s()' takes no function; use some, every, find, findIndex, filter, map, "
                 "reduce, forEach or a loop",
                 GW_QUOTE(p->lexer.source->text, span));
}

static gw_tree *helper(const callback *c, const char *name) {
  return gw_tree_name(c->p, c->span, name);
}

static gw_tree *constant(const callback *c, gw_value value) {
  return gw_tree_literal(c->p, c->span, value);
}

static gw_tree *set(const callback *c, const char *name, gw_tree *value) {
  return gw_tree_assign(c->p, c->span, OP_NONE, helper(c, name), value);
}

static gw_tree *set_and_break(const callback *c, const char *name, gw_tree *value) {
  return GW_TREE(c->p, N_SEQUENCE, c->span, set(c, name, value),
                 gw_tree_new(c->p, N_BREAK, c->span, NULL));
}

/* Reads up to the body, and returns the declarations of the parameters. */
static gw_tree *parameters(callback *c) {
  static const char *const sources[] = {"@result", "@item", "@at", NULL};
  gw_parser *p = c->p;
  bool keyword = gw_parser_accept(p, T_FUNCTION);
  c->rhai = gw_parser_accept(p, T_BIT_OR);
  bool bracketed = c->rhai || gw_parser_accept(p, T_LEFT_PAREN);
  gw_token_kind closer = c->rhai ? T_BIT_OR : T_RIGHT_PAREN;
  gw_tree *all = gw_tree_new(p, N_SEQUENCE, c->span, NULL);
  const char *const *source = sources + (c->method != REDUCE);
  for (; bracketed ? gw_parser_more(p, all->count, closer) : !all->count; source++) {
    if (!*source) gw_parser_expected(p, "no parameter after the item and its position");
    const char *name = gw_parser_name(p);
    if (source == sources + 1) c->item = name;
    gw_tree_add(p, all, gw_tree_declare(p, c->span, name, helper(c, *source)));
  }
  if (!keyword && !c->rhai) gw_parser_expect(p, T_ARROW, "'=>'");
  return all;
}

/* Makes each `return` leave the callback alone. */
static void confine_jumps(const callback *c, gw_tree *node, bool in_loop, bool in_switch) {
  gw_script_source *source = c->p->lexer.source;
  if (!in_loop && (node->kind == N_CONTINUE || (node->kind == N_BREAK && !in_switch)))
    gw_source_fail(source, node->at, "only 'return' can leave a callback");
  GW_EACH_CHILD(child, node)
  confine_jumps(c, child, in_loop || node->kind == N_LOOP, in_switch || node->kind == N_SWITCH);
  if (node->kind != N_RETURN) return;
  if (in_loop || in_switch)
    gw_source_fail(source, node->at,
                   "a callback cannot return from a loop or a switch; call a function that does");
  gw_tree *next = node->next;
  *node = *set_and_break(c, "@said", node->first);
  node->next = next;
}

/* JavaScript would change the item itself, so changing a copy in silence would mislead. */
static void refuse_item_edits(const callback *c, gw_tree *node) {
  const gw_tree *edited = NULL;
  if (node->kind == N_METHOD) edited = gw_tree_edited_root(node, true);
  if (node->kind == N_ASSIGN && node->first->kind != N_NAME) edited = gw_tree_root(node->first);
  if (edited && !edited->global && !strcmp(edited->name, c->item))
    gw_source_fail(c->p->lexer.source, node->at,
                   "'%s' is a copy of the item; to change the array, write items[i] in "
                   "forEach((%s, i) => ...)",
                   c->item, c->item);
  GW_EACH_CHILD(child, node) refuse_item_edits(c, child);
}

/* What the callback says of one item. In braces, only Rhai's last statement gives that. */
static gw_tree *body(const callback *c) {
  gw_parser *p = c->p;
  bool braces = gw_parser_accept(p, T_LEFT_BRACE);
  gw_tree *code = braces ? gw_parse_block(p) : gw_parse_value(p);
  if (c->method == FOR_EACH && c->item) refuse_item_edits(c, code);
  if (!code->has_effects && (!braces || c->rhai)) return code;
  confine_jumps(c, code, false, false);
  return GW_TREE(p, N_BLOCK, c->span, gw_tree_declare(p, c->span, "@said", constant(c, gw_unset())),
                 GW_TREE(p, N_SWITCH, c->span, braces && !c->rhai ? code : set(c, "@said", code)),
                 helper(c, "@said"));
}

static gw_tree *collect(const callback *c, gw_tree *value) {
  gw_tree *push = gw_tree_method(c->p, c->span, gw_method_find(".push"), helper(c, "@result"));
  gw_tree_add(c->p, push, value);
  return push;
}

static gw_tree *when(const callback *c, gw_tree *condition, gw_tree *then) {
  return GW_TREE(c->p, N_IF, c->span, condition, then, constant(c, gw_unset()));
}

/* What happens for one item. */
static gw_tree *round_for(const callback *c, gw_tree *says) {
  switch (c->method) {
    case SOME:
      return when(c, says, set_and_break(c, "@result", constant(c, gw_boolean(true))));
    case EVERY:
      return when(c, gw_tree_operate(c->p, c->span, OP_NOT, says, NULL),
                  set_and_break(c, "@result", constant(c, gw_boolean(false))));
    case FIND:
      return when(c, says, set_and_break(c, "@result", helper(c, "@item")));
    case FIND_INDEX:
      return when(c, says, set_and_break(c, "@result", helper(c, "@at")));
    case FILTER:
      return when(c, says, collect(c, helper(c, "@item")));
    case MAP:
      return collect(c, says);
    case REDUCE:
      return set(c, "@result", says);
    default:
      return says;
  }
}

static gw_value first_result(callback_method method) {
  if (method == SOME || method == EVERY) return gw_boolean(method == EVERY);
  if (method == FILTER || method == MAP) return gw_value_empty(GW_ARRAY);
  return method == FIND_INDEX ? gw_integer(-1) : gw_unset();
}

gw_tree *gw_parse_callback_call(gw_parser *p, gw_tree *items, gw_extent method) {
  callback c = {.p = p, .span = method, .method = method_at(p, method)};
  gw_tree *bind = parameters(&c), *says = body(&c), *first = constant(&c, first_result(c.method));
  if (c.method == REDUCE && gw_parser_accept(p, T_COMMA))
    first = gw_parse_value(p);
  else if (c.method == REDUCE && !c.rhai) /* JavaScript then starts with the first item. */
    says = GW_TREE(p, N_IF, method, helper(&c, "@at"), says, helper(&c, "@item"));
  gw_parser_expect(p, T_RIGHT_PAREN, "')'");
  return GW_TREE(p, N_BLOCK, method, gw_tree_declare(p, method, "@result", first),
                 gw_rewrite_each(p, method, items, bind, round_for(&c, says)),
                 helper(&c, "@result"));
}
