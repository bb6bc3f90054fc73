/* Calls, methods, properties, `new`, `throw` and `assert`. */
#include <string.h>

#include "script/compile/parser.h"

static gw_dialect dialect_of(const gw_parser *p) { return p->lexer.source->dialect; }

static gw_tree *named_call(gw_parser *p, gw_extent span, const char *name) {
  gw_tree *node = gw_tree_new(p, N_CALL, span, NULL);
  node->name = name;
  return gw_parse_arguments(p, node);
}

/* Failing. */

/* The variables that a condition reads outside its callbacks, as names and values by turns. */
static void add_variables(gw_parser *p, gw_tree *failure, const gw_tree *node) {
  enum { MOST_SHOWN = 8 };
  if (node->kind == N_BLOCK || node->kind == N_SEQUENCE) {
    if (node->first) add_variables(p, failure, node->first); /* Later parts may have locals. */
    return;
  }
  GW_EACH_CHILD(child, node) add_variables(p, failure, child);
  if (node->kind != N_NAME || *node->name == '@' || failure->count >= 2 + 2 * MOST_SHOWN) return;
  const char *shown =
      gw_format(gw_parser_arena(p), "%s%s", node->global ? "global." : "", node->name);
  for (const gw_tree *known = failure->first->next->next; known; known = known->next->next)
    if (gw_value_is_text(known->value, shown)) return;
  gw_tree_add(p, failure, gw_tree_text(p, node->span, shown));
  gw_tree_add(p, failure, gw_tree_copy(p, node));
}

static void keep_from_mutants(gw_tree *node) {
  node->fault_site = false;
  GW_EACH_CHILD(child, node) keep_from_mutants(child);
}

/* `op` compares its first two arguments; with OP_NONE the first is the condition. */
static gw_tree *assertion(gw_parser *p, gw_extent span, gw_opcode op) {
  gw_tree *condition = gw_parse_value(p);
  if (op) {
    gw_parser_expect(p, T_COMMA, "',' and the value that is expected");
    condition = gw_tree_operate(p, span, op, condition, gw_parse_value(p));
  }
  bool has_message = gw_parser_accept(p, T_COMMA) && gw_parser_peek(p) != T_RIGHT_PAREN;
  gw_tree *message = has_message ? gw_parse_value(p) : NULL;
  gw_parser_expect(p, T_RIGHT_PAREN, "')'");
  gw_extent shown = op ? (gw_extent){span.start, p->last_end} : condition->span;
  if (!message) message = gw_tree_text(p, span, gw_parser_text(p, shown));
  gw_tree *failure =
      GW_TREE(p, N_THROW, span, gw_tree_text(p, span, "assertion failed: "), message);
  add_variables(p, failure, condition);
  keep_from_mutants(condition);
  return gw_tree_up_to_here(p, GW_TREE(p, N_IF, span, condition, gw_tree_nothing(p), failure));
}

/* Those of Node's module. Any other is refused, since a check must not be left to the client. */
static gw_tree *named_assertion(gw_parser *p, gw_extent span, const char *name) {
  static const struct {
    const char *name;
    gw_opcode op, rhai_op;
  } checks[] = {{"ok", OP_NONE, OP_NONE},
                {"equal", OP_EQUAL, OP_EQUAL},
                {"notEqual", OP_NOT_EQUAL, OP_NOT_EQUAL},
                {"strictEqual", OP_SAME, OP_EQUAL},
                {"notStrictEqual", OP_NOT_SAME, OP_NOT_EQUAL}};
  for (size_t i = 0; i < GW_COUNT(checks); i++)
    if (!strcmp(checks[i].name, name))
      return assertion(p, span, p->javascript ? checks[i].op : checks[i].rhai_op);
  gw_parser_fail(p, span.start, "scripts have no 'assert.%s()'; write assert(condition)", name);
}

static bool at_error(const gw_parser *p) {
  return gw_parser_at_word(p, "Error") || gw_parser_at_word(p, "TypeError") ||
         gw_parser_at_word(p, "RangeError");
}

gw_tree *gw_parse_throw(gw_parser *p, gw_token keyword) {
  gw_parser ahead = *p;
  gw_parser_accept(&ahead, T_NEW);
  bool error = at_error(&ahead) && gw_parser_peek_second(&ahead) == T_LEFT_PAREN;
  if (error) {
    *p = ahead;
    gw_parser_take(p);
    gw_parser_take(p);
  }
  gw_token_kind next = gw_parser_peek(p);
  bool bare =
      next == T_RIGHT_PAREN || next == T_SEMICOLON || next == T_RIGHT_BRACE || next == T_END;
  gw_tree *message = bare ? gw_tree_text(p, keyword.span, "an error") : gw_parse_value(p);
  if (error) gw_parser_expect(p, T_RIGHT_PAREN, "')'");
  return GW_TREE(p, N_THROW, keyword.span, gw_tree_text(p, keyword.span, "the script threw: "),
                 message);
}

/* Built-in functions. */

/* `print` and its like. All that is left of them is what their arguments change. */
static gw_tree *output(gw_parser *p, gw_extent span) {
  gw_tree *call = named_call(p, span, ""), *effects = gw_tree_new(p, N_SEQUENCE, call->span, NULL);
  for (gw_tree *argument = call->first, *next; argument; argument = next) {
    next = argument->next;
    if (argument->has_effects) gw_tree_add(p, effects, argument);
  }
  gw_tree_add(p, effects, gw_tree_nothing(p));
  return effects;
}

/* Rhai's `is_def_var("name")`. */
static gw_tree *is_defined(gw_parser *p, gw_extent span) {
  const char *name = gw_value_text(gw_parser_arena(p), p->lexer.token.value);
  if (gw_parser_peek(p) != T_LITERAL || !name || !gw_is_name(name))
    gw_parser_expected(p, "a name in quotes");
  if (p->uses_this)
    gw_parser_fail(p, span.start,
                   "in a closure, Rhai's is_def_var() sees no variable; call it before");
  gw_tree *variable = gw_tree_name(p, gw_parser_take(p).span, name);
  gw_parser_expect(p, T_RIGHT_PAREN, "')'");
  return gw_tree_method(p, span, "@is_set", variable, NULL);
}

gw_tree *gw_parse_call(gw_parser *p, gw_tree *callee, gw_token parenthesis) {
  if (callee->kind != N_NAME || callee->global)
    gw_parser_fail(p, parenthesis.span.start,
                   "only a function's plain name can be called; is an operator or ';' missing?");
  if (!strcmp(callee->name, "assert")) return assertion(p, callee->span, OP_NONE);
  if (gw_names_include(p->javascript ? "print" : "print debug", callee->name))
    return output(p, callee->span);
  if (!p->javascript && !strcmp(callee->name, "is_def_var")) return is_defined(p, callee->span);
  return named_call(p, callee->span, callee->name);
}

static _Noreturn void refuse_built_in(gw_parser *p, gw_extent span, const char *name) {
  gw_dialect other = p->javascript ? GW_RHAI : GW_JAVASCRIPT;
  if (!strcmp(name, "Math.random"))
    gw_parser_fail(p, span.start,
                   "scripts have no 'Math.random()', since a seed must give one walk; give the "
                   "edge \"parameters\", and the walk draws their values");
  if (gw_library_find(other, name) || gw_template_find(other, name, 0))
    gw_parser_need(p, other, span, gw_format(gw_parser_arena(p), "'%s()'", name));
  gw_parser_fail(p, span.start,
                 "scripts have no '%s()'; write it with a loop, or send the value from the client",
                 name);
}

static gw_tree *built_in_call(gw_parser *p, gw_extent span, const char *name, gw_tree *receiver) {
  if (!gw_parser_method(p, name)) refuse_built_in(p, span, name);
  gw_tree *node = gw_parse_arguments(p, gw_tree_method(p, span, name, receiver, NULL));
  if (!p->javascript && !gw_method_takes(node->method, node->count))
    gw_parser_fail(p, span.start, "'%s()' does not take %u argument(s)", name,
                   node->count - (receiver != NULL));
  if (node->first && gw_names_include("new:Map new:Set Object.fromEntries", name))
    node->first->iterated = true;
  return node;
}

gw_tree *gw_parse_new(gw_parser *p, gw_token keyword) {
  gw_parser_need(p, GW_JAVASCRIPT, keyword.span, "'new'");
  const char *type = gw_parser_name(p), *name = gw_format(gw_parser_arena(p), "new:%s", type);
  if (!gw_parser_method(p, name))
    gw_parser_fail(p, keyword.span.start,
                   "scripts have no 'new %s'; they can make an Array, an Object, a Map or a Set, "
                   "and throw an Error",
                   type);
  if (gw_parser_accept(p, T_LEFT_PAREN)) return built_in_call(p, keyword.span, name, NULL);
  return gw_tree_method(p, keyword.span, name, NULL, NULL);
}

/* Methods that take a function. */

/* `f`, `Math.f` or Rhai's `Fn("f")`, as a whole argument. */
static const char *function_name(gw_parser *p) {
  gw_parser ahead = *p;
  const char *name = gw_parser_peek(p) == T_NAME ? gw_parser_name(&ahead) : NULL;
  if (name && !strcmp(name, "Fn") && gw_parser_accept(&ahead, T_LEFT_PAREN)) {
    name = gw_value_text(gw_parser_arena(p), gw_parser_take(&ahead).value);
    if (!name || !gw_is_name(name) || !gw_parser_accept(&ahead, T_RIGHT_PAREN)) return NULL;
  } else if (name && gw_parser_accept(&ahead, T_DOT) && gw_parser_peek(&ahead) == T_NAME) {
    name = gw_format(gw_parser_arena(p), "%s.%s", name, gw_parser_name(&ahead));
  }
  if (!name || (gw_parser_peek(&ahead) != T_RIGHT_PAREN && gw_parser_peek(&ahead) != T_COMMA))
    return NULL;
  *p = ahead;
  return name;
}

/* False, with nothing read, unless a function is here. `row` says whether its name would do. */
static bool accept_callback(gw_parser *p, const gw_template *row, gw_callback *callback) {
  gw_extent span = p->lexer.token.span;
  if (gw_parser_at_function(p) || gw_parser_at_closure(p)) {
    *callback = gw_parse_callback(p);
    return true;
  }
  if (!row || !row->named_arguments) return false;
  *callback = (gw_callback){
      .routine = {.name = function_name(p), .span = span, .parameter_count = row->named_arguments}};
  return callback->routine.name;
}

/* JavaScript would change the item itself, so changing a copy in silence would mislead. */
static void refuse_item_edits(gw_parser *p, const char *item, gw_tree *node) {
  const gw_tree *edited = NULL;
  if (node->kind == N_METHOD) edited = gw_tree_edited_root(node, true);
  if (node->kind == N_ASSIGN && node->first->kind != N_NAME) edited = gw_tree_root(node->first);
  if (edited && !edited->global && !strcmp(edited->name, item))
    gw_parser_fail(p, node->at,
                   "in Rhai '%s' is a copy of the item; to change the array, write items[i] in "
                   "forEach((%s, i) => ...), or give the model \"dialect\": \"javascript\"",
                   item, item);
  GW_EACH_CHILD(child, node) refuse_item_edits(p, item, child);
}

/* From after the function. `extra` is an argument that came before it, or NULL. */
static gw_tree *call_with(gw_parser *p, gw_extent span, const char *name, gw_tree *receiver,
                          gw_tree *extra, gw_callback callback) {
  if (gw_parser_accept(p, T_COMMA) && !extra && gw_parser_peek(p) != T_RIGHT_PAREN)
    extra = gw_parse_value(p);
  gw_parser_accept(p, T_COMMA);
  gw_parser_expect(p, T_RIGHT_PAREN, "')'");
  if (!p->javascript) {
    if (!strcmp(name, ".reduce") && !extra && !callback.is_closure) name = "@reduce_from_first";
    if (!strcmp(name, ".forEach") && callback.routine.body && callback.routine.parameter_count)
      refuse_item_edits(p, callback.routine.locals.items[0], callback.routine.body);
    if (!strcmp(name, ".for_each")) callback.uses_this = false; /* Its template declares that. */
  }
  const gw_template *row = gw_template_find(dialect_of(p), name, extra != NULL);
  if (!row && gw_template_find(dialect_of(p), name, !extra))
    gw_parser_fail(p, span.start, "'%s()' takes %s beside its function", name,
                   extra ? "nothing" : "a value");
  if (!row && !gw_parser_method(p, name)) refuse_built_in(p, span, name);
  if (!row)
    gw_parser_fail(p, span.start,
                   "'%s()' takes no function; use map, filter, find, some, reduce or a loop", name);
  return gw_tree_up_to_here(
      p, gw_template_expand(p, span, row->text, (gw_tree *[]){receiver, extra}, &callback));
}

/* `Array.from(items, f)` and Rhai's `a.zip(b, f)` have their function second. */
static gw_tree *call_with_second(gw_parser *p, gw_extent span, const char *name,
                                 gw_tree *receiver) {
  gw_tree *first = gw_parse_value(p);
  gw_callback callback;
  first->iterated = true;
  if (!gw_parser_accept(p, T_COMMA) && !receiver) {
    gw_parser_expect(p, T_RIGHT_PAREN, "')'");
    return gw_tree_up_to_here(p, gw_tree_method(p, span, name, first, NULL));
  }
  if (!accept_callback(p, gw_template_find(dialect_of(p), name, 0), &callback))
    gw_parser_expected(p, "a function");
  return call_with(p, span, name, receiver ? receiver : first, receiver ? first : NULL, callback);
}

/* Members. */

bool gw_is_common_method(const char *name) {
  return gw_names_include(
      ".add .delete .fill .with .flat .entries .log .take .pad .crop .chop .drain .retain .order "
      ".int .bytes",
      name);
}

static bool is_namespace(const gw_parser *p, const char *name) {
  return gw_names_include("Math Number Object Array JSON Date", name) ||
         (p->javascript && !strcmp(name, "String"));
}

static gw_tree *property(gw_parser *p, gw_tree *left, const char *owner, gw_extent word) {
  const char *name = gw_parser_text(p, word);
  if (owner && is_namespace(p, owner)) {
    const char *path = gw_format(gw_parser_arena(p), "%s.%s", owner, name);
    gw_value constant;
    if (gw_library_constant(dialect_of(p), path, &constant))
      return gw_tree_up_to_here(p, gw_tree_literal(p, left->span, constant));
    if (p->javascript)
      gw_parser_fail(p, left->at, "scripts have no value '%s'; a function can only be called",
                     path);
  }
  gw_token_kind next = gw_parser_peek(p);
  if (!p->javascript &&
      gw_names_include("is_even is_odd is_zero is_nan is_finite is_infinite", name) &&
      next != T_ASSIGN && next != T_OPERATE_AND_ASSIGN && next != T_DOT)
    return GW_EXPAND(
        p, word,
        gw_format(gw_parser_arena(p),
                  "let x = _0; if x.type_of() == 'map' { x['%s'] } else { x.%s() }", name, name),
        left);
  return gw_tree_operate(p, word, OP_INDEX, left, gw_tree_text(p, word, name));
}

/* `map.keys().next().value` is the first key. */
static gw_tree *first_of(gw_parser *p, gw_tree *iterator, gw_extent word) {
  gw_parser_expect(p, T_RIGHT_PAREN, "')'");
  if (!gw_parser_accept(p, T_DOT) || !gw_parser_accept_word(p, "value"))
    gw_parser_expected(p, "'.value' after 'next()'");
  iterator->iterated = true;
  return gw_tree_operate(p, word, OP_INDEX, iterator, gw_tree_literal(p, word, gw_integer(0)));
}

/* From after the `(`. `owner` is the receiver's name, if it is a plain one. */
static gw_tree *method_call(gw_parser *p, gw_tree *left, const char *owner, gw_extent word) {
  const char *path = gw_format(gw_parser_arena(p), "%s.%s", owner ? owner : "",
                               gw_parser_text(p, word)),
             *name = strchr(path, '.');
  if (owner && !strcmp(owner, "console")) return output(p, left->span);
  if (owner && !strcmp(owner, "assert")) return named_assertion(p, left->span, name + 1);
  if (p->javascript && !strcmp(path, "Array.from"))
    return call_with_second(p, left->span, path, NULL);
  if (owner && is_namespace(p, owner)) return built_in_call(p, left->span, path, NULL);
  if (left->kind == N_METHOD && left->method->effect == GW_ITERATES && !strcmp(name, ".next"))
    return first_of(p, left, word);
  if (!p->javascript && owner && !strcmp(name, ".call")) return named_call(p, left->span, owner);
  if (!p->javascript && !strcmp(name, ".zip")) return call_with_second(p, word, name, left);
  if (!p->javascript && !strcmp(name, ".split") && p->lexer.token.value.type == GW_INTEGER)
    name = "@split_at";
  const gw_template *row = gw_template_find(dialect_of(p), name, 0);
  gw_callback callback;
  if (accept_callback(p, row, &callback)) return call_with(p, word, name, left, NULL, callback);
  /* `page.open()` is a function of the client's, like `openPage()`. */
  if (owner && !gw_parser_method(p, name)) return named_call(p, left->span, path);
  if (row && !gw_parser_method(p, name)) gw_parser_expected(p, "a function");
  gw_tree *call = built_in_call(p, word, name, left);
  call->for_client = owner && gw_is_common_method(name);
  return call;
}

gw_tree *gw_parse_member(gw_parser *p, gw_tree *left, gw_token dot) {
  (void)dot;
  if (!p->lexer.token.is_word) gw_parser_expected(p, "a name after '.'");
  gw_extent word = gw_parser_take(p).span;
  const char *owner =
      left->kind == N_NAME && !left->global && *left->name != '@' ? left->name : NULL;
  return (gw_parser_accept(p, T_LEFT_PAREN) ? method_call : property)(p, left, owner, word);
}
