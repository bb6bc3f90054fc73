/* Declarations, jumps, `if`, `switch` and the loops, in both dialects. */
#include <string.h>

#include "script/compile/parser.h"
#include "script/library/js_iteration.h"

bool gw_parser_at_declaration(const gw_parser *p) {
  return gw_parser_peek(p) == T_LET || gw_parser_peek(p) == T_CONST || gw_parser_peek(p) == T_VAR;
}

gw_tree *gw_parse_declaration(gw_parser *p) {
  gw_token keyword = gw_parser_take(p);
  gw_tree *all = gw_tree_new(p, N_SEQUENCE, keyword.span, NULL);
  do {
    if (gw_parser_at_pattern(p)) {
      gw_tree_add(p, all, gw_parse_destructuring(p, keyword));
      continue;
    }
    const char *name = gw_parser_name(p);
    bool has_value = gw_parser_accept(p, T_ASSIGN);
    if (has_value && (gw_parser_at_function(p) || gw_parser_at_closure(p)))
      gw_parse_function_value(p, name);
    else
      gw_tree_add(p, all, gw_parse_binding(p, keyword, name, has_value ? gw_parse_value(p) : NULL));
  } while (gw_parser_accept(p, T_COMMA));
  return all;
}

bool gw_parser_at_statement_end(const gw_parser *p) {
  gw_token_kind next = gw_parser_peek(p);
  return next == T_SEMICOLON || next == T_RIGHT_BRACE || next == T_END || next == T_ELSE;
}

gw_tree *gw_parse_jump(gw_parser *p) {
  gw_token_kind kind = gw_parser_peek(p);
  if (kind != T_BREAK && kind != T_CONTINUE && kind != T_RETURN && kind != T_THROW) return NULL;
  gw_token keyword = gw_parser_take(p);
  if (kind == T_THROW) return gw_parse_throw(p, keyword);
  bool bare =
      gw_parser_at_statement_end(p) || gw_parser_peek(p) == T_COMMA || p->lexer.token.starts_line;
  if (kind == T_RETURN)
    return GW_TREE(p, N_RETURN, keyword.span,
                   bare            ? gw_tree_nothing(p)
                   : p->javascript ? gw_parse_expression(p)
                                   : gw_parse_value(p));
  gw_tree *node = gw_tree_new(p, kind == T_BREAK ? N_BREAK : N_CONTINUE, keyword.span, NULL);
  if (p->javascript && !bare) node->name = gw_parser_name(p);
  return node;
}

static gw_tree *conditional(gw_parser *p, gw_token keyword) {
  gw_tree *node = gw_tree_new(p, N_IF, keyword.span, NULL);
  bool otherwise;
  do {
    gw_tree_add(p, node, gw_parse_subject(p));
    gw_tree_add(p, node, gw_parse_body(p));
    otherwise = gw_parser_accept(p, T_ELSE);
  } while (otherwise && gw_parser_accept(p, T_IF));
  gw_tree_add(p, node, otherwise ? gw_parse_body(p) : gw_tree_nothing(p));
  return node;
}

static gw_tree *arm_condition(gw_parser *p) {
  gw_tree *condition = gw_tree_match(p, gw_parse_case(p));
  while (gw_parser_accept(p, T_BIT_OR))
    condition =
        gw_tree_operate(p, condition->span, OP_OR, condition, gw_tree_match(p, gw_parse_case(p)));
  if (gw_parser_accept(p, T_IF))
    condition = gw_tree_operate(p, condition->span, OP_AND, condition, gw_parse_case(p));
  return condition;
}

/* Rhai's `1 | 2 => a, 3..5 if b => c, _ => d`. */
static gw_tree *arms(gw_parser *p, gw_extent span) {
  gw_tree *node = gw_tree_new(p, N_IF, span, NULL);
  while (!gw_parser_accept(p, T_RIGHT_BRACE)) {
    if (node->count % 2) gw_parser_expected(p, "'}' after the arm for '_'");
    if (!gw_parser_accept_word(p, "_")) gw_tree_add(p, node, arm_condition(p));
    gw_parser_expect(p, T_ARROW, "'=>'");
    bool braced = gw_parser_accept(p, T_LEFT_BRACE);
    gw_tree *jump = braced ? NULL : gw_parse_jump(p);
    gw_tree_add(p, node,
                jump     ? jump
                : braced ? gw_parse_block(p)
                         : gw_tree_statement(gw_parse_value(p)));
    if (!gw_parser_accept(p, T_COMMA) && !braced && gw_parser_peek(p) != T_RIGHT_BRACE)
      gw_parser_expected(p, "',' or '}'");
  }
  if (node->count % 2 == 0) gw_tree_add(p, node, gw_tree_nothing(p));
  return node;
}

static bool at_case(const gw_parser *p) {
  return gw_parser_peek(p) == T_CASE || gw_parser_peek(p) == T_DEFAULT;
}

/* The statements of the case with this number, run unless the switch starts at a later one. */
static gw_tree *case_body(gw_parser *p, gw_extent span, gw_value number) {
  gw_tree *body = gw_tree_new(p, N_BLOCK, span, NULL);
  while (!at_case(p) && gw_parser_peek(p) != T_RIGHT_BRACE) {
    gw_tree *statement = gw_parse_statement(p);
    if (statement) gw_tree_add(p, body, statement);
  }
  gw_tree *reached = gw_tree_operate(p, span, OP_LESS_OR_EQUAL, gw_tree_name(p, span, "@case"),
                                     gw_tree_literal(p, span, number));
  return GW_TREE(p, N_IF, span, reached, body, gw_tree_nothing(p));
}

/* JavaScript's: finds the number of the case to start at, then falls through from there. */
static gw_tree *cases(gw_parser *p, gw_extent span) {
  gw_tree *start = gw_tree_new(p, N_IF, span, NULL), *bodies = gw_tree_new(p, N_BLOCK, span, NULL);
  gw_value otherwise = gw_integer(INT32_MAX);
  gw_strings *outer = p->declared;
  p->declared = p->javascript ? &bodies->declared : NULL;
  while (!gw_parser_accept(p, T_RIGHT_BRACE)) {
    gw_token label = gw_parser_take(p);
    gw_value number = gw_integer(bodies->count);
    if (label.kind == T_CASE) {
      gw_tree_add(p, start, gw_tree_match(p, gw_parse_value(p)));
      gw_tree_add(p, start, gw_tree_literal(p, label.span, number));
    } else {
      otherwise = number;
    }
    gw_parser_expect(p, T_COLON, "':'");
    gw_tree_add(p, bodies, case_body(p, label.span, number));
  }
  p->declared = outer;
  gw_tree_add(p, start, gw_tree_literal(p, span, otherwise));
  return GW_TREE(p, N_BLOCK, span, gw_tree_declare(p, span, "@case", start),
                 GW_TREE(p, N_SWITCH, span, bodies));
}

gw_tree *gw_parse_branch(gw_parser *p, gw_token keyword) {
  if (keyword.kind == T_IF) return conditional(p, keyword);
  gw_tree *subject = gw_tree_declare(p, keyword.span, "@subject", gw_parse_subject(p));
  gw_parser_expect(p, T_LEFT_BRACE, "'{'");
  p->blocks++;
  if (!at_case(p) && gw_parser_peek(p) != T_RIGHT_BRACE)
    gw_parser_need(p, GW_RHAI, keyword.span, "a switch without 'case'");
  gw_tree *body = at_case(p) ? cases(p, keyword.span) : arms(p, keyword.span);
  p->blocks--;
  return GW_TREE(p, N_BLOCK, keyword.span, subject, body);
}

static gw_tree *always(gw_parser *p, gw_extent span) {
  return gw_tree_literal(p, span, gw_boolean(true));
}

static gw_tree *while_loop(gw_parser *p, gw_extent span, gw_tree *condition, gw_tree *body) {
  return GW_TREE(p, N_LOOP, span, condition, always(p, span), body);
}

static gw_tree *do_loop(gw_parser *p, gw_extent span) {
  gw_tree *body = gw_parse_body(p);
  bool until = gw_parser_accept_word(p, "until");
  if (until) gw_parser_need(p, GW_RHAI, span, "'until'");
  if (!until) gw_parser_expect(p, T_WHILE, "'while' or 'until'");
  gw_tree *condition = p->javascript ? gw_parse_subject(p) : gw_parse_value(p);
  gw_parser_accept(p, T_SEMICOLON);
  if (until) condition = gw_tree_operate(p, span, OP_NOT, condition, NULL);
  gw_tree *loop = while_loop(p, span, condition, body);
  loop->body_first = true;
  return loop;
}

/* Runs `bind` and `body` for each of `items`, which within them is `@item`, at position `@at`. */
static gw_tree *rhai_loop(gw_parser *p, gw_extent span, gw_tree *items, gw_tree *bind,
                          gw_tree *body) {
  bool call = items->kind == N_CALL && items->count == 2 && !strcmp(items->name, "range");
  if (items->kind != N_RANGE && !call)
    return GW_EXPAND(p, span,
                     "let items = elements(_0); for (let at = 0, end = items.len(); at < end; "
                     "at++) { let item = items[at]; _1; _2 }",
                     items, bind, body);
  bool counted = bind->kind == N_SEQUENCE && bind->count > 1;
  const char *loop = gw_format(
      gw_parser_arena(p), "for (let item = _0, end = _1, at = 0; item %s end; item++%s) { _2; _3 }",
      call || items->op == OP_LESS ? "<" : "<=", counted ? ", at++" : "");
  return GW_EXPAND(p, span, loop, items->first, items->last, bind, body);
}

/* Rhai's `for x in items {` and `for (x, i) in items {`, from after any `(`. */
static gw_tree *rhai_for(gw_parser *p, gw_extent span, bool counted) {
  gw_parser_need(p, GW_RHAI, span, "this form of 'for'");
  gw_tree *bind =
      GW_TREE(p, N_SEQUENCE, span,
              gw_tree_declare(p, span, gw_parser_name(p), gw_tree_name(p, span, "@item")));
  if (counted) {
    gw_parser_take(p);
    gw_tree_add(p, bind, gw_tree_declare(p, span, gw_parser_name(p), gw_tree_name(p, span, "@at")));
    gw_parser_expect(p, T_RIGHT_PAREN, "')'");
  }
  gw_parser_expect(p, T_IN, "'in'");
  gw_tree *items = gw_parse_subject(p);
  return rhai_loop(p, span, items, bind, gw_parse_body(p));
}

static bool at_counted(const gw_parser *p) {
  gw_parser ahead = *p;
  return gw_parser_accept(&ahead, T_NAME) && gw_parser_accept(&ahead, T_COMMA) &&
         gw_parser_accept(&ahead, T_NAME) && gw_parser_peek(&ahead) == T_RIGHT_PAREN;
}

static bool at_each(const gw_parser *p) {
  gw_parser ahead = *p;
  if (gw_parser_at_declaration(&ahead)) gw_parser_take(&ahead);
  if (gw_parser_at_pattern(&ahead))
    ahead = gw_parser_past_brackets(&ahead);
  else if (!gw_parser_accept(&ahead, T_NAME))
    return false;
  return gw_parser_peek(&ahead) == T_IN || gw_parser_at_word(&ahead, "of");
}

/* A loop over `map.keys()` or its like goes through the collection itself, and so sees it change.
 */
static gw_tree *cursor_of(gw_parser *p, gw_extent span, gw_tree *items) {
  if (items->kind != N_METHOD || items->method->effect != GW_ITERATES || items->count != 1)
    return gw_tree_method(p, span, "@of", items, NULL);
  const char *name = items->method->names;
  gw_view view = !strcmp(name, ".keys")     ? GW_KEYS
                 : !strcmp(name, ".values") ? GW_VALUES
                                            : GW_ENTRIES;
  return gw_tree_method(p, span, gw_format(gw_parser_arena(p), "@of%s", name), items->first,
                        gw_tree_literal(p, span, gw_integer(view)));
}

/* `for (const x of items)` and `for (const key in map)`, from after the `(`. */
static gw_tree *each_loop(gw_parser *p, gw_extent span) {
  gw_token keyword = gw_parser_at_declaration(p)
                         ? gw_parser_take(p)
                         : (gw_token){.kind = p->javascript ? T_ASSIGN : T_LET, .span = span};
  gw_tree *bind = gw_parse_target(p, keyword, "@item");
  bool over_keys = gw_parser_take(p).kind == T_IN;
  gw_tree *items = gw_parse_value(p);
  gw_parser_expect(p, T_RIGHT_PAREN, "')'");
  if (p->javascript) {
    items = over_keys ? gw_tree_method(p, span, "@in", items, NULL) : cursor_of(p, span, items);
    return GW_EXPAND(
        p, span, "let cursor = _0; while (advance(cursor)) { let item = current(cursor); _1; _2 }",
        items, bind, gw_parse_body(p));
  }
  if (over_keys && items->kind != N_RANGE) items = gw_tree_method(p, span, ".keys", items, NULL);
  return rhai_loop(p, span, items, bind, gw_parse_body(p));
}

static gw_tree *clause(gw_parser *p, gw_extent span, gw_token_kind closer) {
  gw_tree *node = gw_parser_peek(p) == closer ? always(p, span) : gw_parse_expression(p);
  gw_parser_expect(p, closer, closer == T_SEMICOLON ? "';'" : "')'");
  return node;
}

static gw_tree *counting_loop(gw_parser *p, gw_extent span) {
  bool declares = gw_parser_at_declaration(p);
  gw_tree *start = declares ? gw_parse_declaration(p) : clause(p, span, T_SEMICOLON);
  if (declares) gw_parser_expect(p, T_SEMICOLON, "';'");
  gw_tree *condition = clause(p, span, T_SEMICOLON);
  gw_tree *step = clause(p, span, T_RIGHT_PAREN);
  gw_tree *body = gw_parse_body(p);
  return GW_TREE(p, N_BLOCK, span, start, GW_TREE(p, N_LOOP, span, condition, step, body));
}

static gw_tree *for_loop(gw_parser *p, gw_extent span) {
  if (!gw_parser_accept(p, T_LEFT_PAREN)) return rhai_for(p, span, false);
  if (at_counted(p)) return rhai_for(p, span, true);
  gw_strings *outer = p->declared;
  p->declared = NULL;
  p->blocks++;
  gw_tree *loop = at_each(p) ? each_loop(p, span) : counting_loop(p, span);
  p->blocks--;
  p->declared = outer;
  return loop;
}

gw_tree *gw_parse_loop(gw_parser *p) {
  gw_extent span = p->lexer.token.span;
  if (gw_parser_accept(p, T_FOR)) return for_loop(p, span);
  if (gw_parser_accept(p, T_DO)) return do_loop(p, span);
  bool endless = gw_parser_at_word(p, "loop") && gw_parser_peek_second(p) == T_LEFT_BRACE;
  if (!gw_parser_accept(p, endless ? T_NAME : T_WHILE)) return NULL;
  if (endless) gw_parser_need(p, GW_RHAI, span, "'loop'");
  gw_tree *condition = endless ? always(p, span) : gw_parse_subject(p);
  return while_loop(p, span, condition, gw_parse_body(p));
}
