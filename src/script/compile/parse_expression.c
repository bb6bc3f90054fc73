/* Expressions, by top-down operator precedence (Pratt, 1973) from one table of token rules. */
#include <assert.h>
#include <string.h>

#include "script/compile/parser.h"

/* The levels of both dialects in one order. Those marked are of only one. */
typedef enum {
  P_NONE,
  P_ASSIGN,
  P_CHOICE,
  P_JS_IF_UNSET,
  P_OR,
  P_AND,
  P_JS_BIT_OR,
  P_JS_BIT_XOR,
  P_JS_BIT_AND,
  P_EQUALITY,
  P_RHAI_IN,
  P_ORDER,
  P_JS_SHIFT,
  P_RHAI_IF_UNSET,
  P_RHAI_RANGE,
  P_SUM,
  P_PRODUCT,
  P_POWER,
  P_RHAI_SHIFT,
  P_PREFIX,
  P_POSTFIX
} precedence;

typedef struct {
  gw_tree *(*prefix)(gw_parser *p, gw_token token);
  gw_tree *(*infix)(gw_parser *p, gw_tree *left, gw_token token);
  precedence levels[2]; /* By dialect. */
  gw_opcode op, prefix_op;
} rule;

static const rule *rule_of(gw_token_kind kind);
static gw_tree *parse(gw_parser *p, precedence lowest);
static gw_tree *parse_rest(gw_parser *p, gw_tree *left, precedence lowest);

static gw_tree *literal(gw_parser *p, gw_token token) {
  return gw_tree_literal(p, token.span, token.value);
}

static gw_tree *variable(gw_parser *p, gw_token token) {
  const char *name = gw_parser_text(p, token.span);
  gw_value constant;
  if (p->javascript && (*name == 'I' || *name == 'N') &&
      gw_library_constant(GW_JAVASCRIPT, name, &constant))
    return gw_tree_literal(p, token.span, constant);
  if (p->javascript && !strcmp(name, "void"))
    return GW_TREE(p, N_SEQUENCE, token.span, parse(p, P_PREFIX), gw_tree_nothing(p));
  if (p->javascript && p->hoisted && p->blocks && !strcmp(name, "arguments"))
    gw_parser_fail(p, token.span.start,
                   "scripts have no 'arguments'; declare the parameter '...all'");
  return gw_tree_name(p, token.span, name);
}

static gw_tree *this_item(gw_parser *p, gw_token token) {
  if (!p->uses_this)
    gw_parser_fail(p, token.span.start,
                   "scripts have no 'this' here; write the variable's plain name");
  *p->uses_this = true;
  return gw_tree_name(p, token.span, "@self");
}

static gw_tree *global_variable(gw_parser *p, gw_token token) {
  gw_parser_expect(p, T_DOT, "'.' and a name after 'global'");
  if (!p->lexer.token.is_word) gw_parser_expected(p, "a name after '.'");
  gw_tree *node = gw_tree_name(p, token.span, gw_parser_text(p, gw_parser_take(p).span));
  node->global = true;
  return gw_tree_up_to_here(p, node);
}

static gw_tree *template_string(gw_parser *p, gw_token token) {
  gw_tree *text = literal(p, token);
  while (token.kind == T_TEMPLATE) {
    text = gw_tree_operate(p, token.span, OP_ADD, text, gw_parse_expression(p));
    if (gw_parser_peek(p) != T_RIGHT_BRACE) gw_parser_expected(p, "'}'");
    gw_lexer_resume_template(&p->lexer);
    token = gw_parser_take(p);
    if (gw_count(token.value))
      text = gw_tree_operate(p, token.span, OP_ADD, text, literal(p, token));
  }
  return gw_tree_up_to_here(p, text);
}

/* `(x => body)(value)`. The arguments are worked out before a parameter can hide a name in them. */
static gw_tree *call_in_place(gw_parser *p, gw_extent span) {
  gw_callback callback = gw_parse_callback(p);
  bool closed = gw_parser_accept(p, T_RIGHT_PAREN);
  gw_parser_expect(p, T_LEFT_PAREN,
                   "'(', since a function that has no name must be called at once");
  gw_tree *given = gw_parse_arguments(p, gw_tree_new(p, N_CALL, span, NULL));
  if (given->spreads)
    gw_parser_fail(p, given->last->at, "only a function with a name can take '...'");
  if (!closed) gw_parser_expect(p, T_RIGHT_PAREN, "')'");
  gw_tree *code = gw_tree_new(p, N_BLOCK, span, NULL), *call = gw_tree_new(p, N_CALL, span, NULL);
  for (gw_tree *argument = given->first, *next; argument; argument = next) {
    next = argument->next;
    const char *name = gw_format(gw_parser_arena(p), "@argument%u", call->count);
    gw_tree_add(p, code, gw_tree_declare(p, span, name, argument));
    gw_tree_add(p, call, gw_tree_name(p, span, name));
  }
  gw_tree_add(p, code, gw_callback_inline(p, &callback, call));
  return code;
}

static gw_tree *group(gw_parser *p, gw_token token) {
  if (gw_parser_accept(p, T_RIGHT_PAREN)) {
    gw_parser_need(p, GW_RHAI, token.span, "'()' as a value");
    return gw_tree_up_to_here(p, literal(p, token));
  }
  if (gw_parser_at_function(p)) return call_in_place(p, token.span);
  gw_tree *inner = gw_parse_expression(p);
  gw_parser_expect(p, T_RIGHT_PAREN, "')'");
  inner->span.start = token.span.start;
  inner->grouped = true;
  return gw_tree_up_to_here(p, inner);
}

static gw_tree *map_or_block(gw_parser *p, gw_token token) {
  bool keyed = p->lexer.token.is_word || gw_parser_peek(p) == T_LITERAL;
  gw_token_kind second = keyed ? gw_parser_peek_second(p) : T_END;
  if (p->javascript || gw_parser_peek(p) == T_RIGHT_BRACE || gw_parser_peek(p) == T_SPREAD ||
      second == T_COLON || second == T_COMMA)
    return gw_parse_map(p, token);
  return gw_parse_block(p);
}

static gw_tree *branch(gw_parser *p, gw_token keyword) {
  gw_parser_need(p, GW_RHAI, keyword.span, "'if' or 'switch' as a value");
  return p->grammar->branch(p, keyword);
}

static gw_tree *unary(gw_parser *p, gw_token token) {
  gw_tree *operand = parse(p, P_PREFIX);
  if (p->javascript && gw_parser_peek(p) == T_POWER)
    gw_parser_fail(p, token.span.start,
                   "JavaScript needs parentheses here: (-a) ** b, or -(a ** b)");
  if (token.kind != T_MINUS || operand->kind != N_LITERAL || !gw_is_number(operand->value))
    return gw_tree_operate(p, token.span, rule_of(token.kind)->prefix_op, operand, NULL);
  gw_value number = operand->value;
  number = p->javascript             ? gw_number(-gw_real(number))
           : number.type == GW_FLOAT ? gw_float(-number.real)
                                     : gw_integer(-number.integer);
  return gw_tree_up_to_here(p, gw_tree_literal(p, token.span, number));
}

static gw_tree *step_first(gw_parser *p, gw_token token) {
  return gw_tree_assign(p, token.span, rule_of(token.kind)->op, parse(p, P_PREFIX), NULL);
}

static gw_tree *step_after(gw_parser *p, gw_tree *place, gw_token token) {
  gw_tree *node = gw_tree_assign(p, token.span, rule_of(token.kind)->op, place, NULL);
  node->postfix = true;
  return node;
}

static gw_tree *type_name(gw_parser *p, gw_token token) {
  return gw_tree_method(p, token.span, "@typeof", parse(p, P_PREFIX), NULL);
}

static bool is_part(gw_parser *p, gw_tree *node) {
  return node->kind == N_OPERATE && node->op == OP_INDEX && (p->javascript || gw_tree_root(node));
}

static gw_tree *deletion(gw_parser *p, gw_token token) {
  gw_tree *part = parse(p, P_PREFIX);
  if (!is_part(p, part))
    gw_parser_fail(p, token.span.start,
                   "'delete' removes a property or an item; to unset a variable, assign null");
  gw_tree *node =
      gw_tree_method(p, token.span, p->javascript ? "@delete" : ".remove", part->first, part->last);
  return gw_tree_up_to_here(p, node);
}

static gw_tree *misplaced_function(gw_parser *p, gw_token token) {
  gw_parser_fail(p, token.span.start,
                 "a function is not a value; declare it by name at the top level of a script");
}

static gw_tree *misplaced_arrow(gw_parser *p, gw_tree *left, gw_token token) {
  (void)left;
  return misplaced_function(p, token);
}

gw_tree *gw_tree_match(gw_parser *p, gw_tree *pattern) {
  gw_extent span = pattern->span;
  gw_tree *subject = gw_tree_name(p, span, "@subject");
  if (pattern->kind != N_RANGE)
    return gw_tree_operate(p, span, p->javascript ? OP_SAME : OP_EQUAL, subject, pattern);
  gw_tree *upper = pattern->last,
          *above = gw_tree_operate(p, span, OP_GREATER_OR_EQUAL, subject, pattern->first);
  return gw_tree_operate(
      p, span, OP_AND, above,
      gw_tree_operate(p, span, pattern->op, gw_tree_name(p, span, "@subject"), upper));
}

static bool is_null(const gw_tree *node) {
  return node->kind == N_LITERAL && gw_is_absent(node->value);
}

static gw_tree *comparison(gw_parser *p, gw_extent span, gw_opcode op, gw_tree *left,
                           gw_tree *right) {
  if (!p->javascript && (op == OP_SAME || op == OP_NOT_SAME))
    op = op == OP_SAME ? OP_EQUAL : OP_NOT_EQUAL;
  /* An unset variable equals false, but false is not null. */
  if ((op == OP_EQUAL || op == OP_NOT_EQUAL) && (is_null(left) || is_null(right))) {
    gw_extent whole = {left->span.start, right->span.end};
    gw_tree *test = gw_tree_operate(p, span, OP_IS_UNSET, is_null(left) ? right : left, NULL);
    test->span = whole;
    return op == OP_EQUAL ? test : gw_tree_operate(p, span, OP_NOT, test, NULL);
  }
  gw_tree *node = gw_tree_operate(p, span, op, left, right);
  node->fault_site = true;
  return node;
}

static bool is_bare_and_or(const gw_tree *node) {
  return node->kind == N_LOGIC && node->op != OP_OR_IF_UNSET && !node->grouped;
}

static gw_tree *binary(gw_parser *p, gw_tree *left, gw_token token) {
  const rule *own = rule_of(token.kind);
  precedence level = own->levels[p->javascript];
  gw_tree *right = parse(p, level + (own->op != OP_POWER));
  if (level == P_JS_IF_UNSET && (is_bare_and_or(left) || is_bare_and_or(right)))
    gw_parser_fail(p, token.span.start,
                   "JavaScript needs parentheses where '?\?' meets '&&' or '||'");
  if (level != P_RHAI_RANGE && GW_IS_COMPARISON(own->op))
    return comparison(p, token.span, own->op, left, right);
  if (own->op == OP_IN && right->kind == N_RANGE)
    return GW_TREE(p, N_BLOCK, token.span, gw_tree_declare(p, token.span, "@subject", left),
                   gw_tree_match(p, right));
  gw_tree *node = gw_tree_operate(p, token.span, own->op, left, right);
  if (level == P_RHAI_RANGE) node->kind = N_RANGE;
  return node;
}

static gw_tree *not_in(gw_parser *p, gw_tree *left, gw_token token) {
  return gw_tree_operate(p, token.span, OP_NOT, binary(p, left, gw_parser_take(p)), NULL);
}

static gw_tree *instance_test(gw_parser *p, gw_tree *left, gw_token token) {
  static const char *const names[] = {
      [GW_ARRAY] = "Array", [GW_RECORD] = "Object", [GW_DICTIONARY] = "Map", [GW_SET] = "Set"};
  for (int type = GW_ARRAY; type <= GW_SET; type++)
    if (names[type] && gw_parser_accept_word(p, names[type]))
      return gw_tree_method(p, token.span, "@instanceof", left,
                            gw_tree_literal(p, token.span, gw_integer(type)));
  gw_parser_expected(p, "Array, Object, Map or Set");
}

static gw_tree *choice(gw_parser *p, gw_tree *condition, gw_token token) {
  gw_tree *node = GW_TREE(p, N_IF, token.span, condition, gw_parse_value(p));
  gw_parser_expect(p, T_COLON, "':'");
  gw_tree_add(p, node, gw_parse_value(p));
  return node;
}

/* `a ??= b` is `a ?? (a = b)`, with the parts of `a` worked out once. */
static gw_tree *logical_assignment(gw_parser *p, gw_tree *place, gw_extent span, gw_opcode op) {
  gw_tree *code = gw_tree_new(p, N_BLOCK, span, NULL);
  if (p->javascript && is_part(p, place)) {
    gw_tree *key = place->last;
    gw_tree_add(p, code, gw_tree_declare(p, span, "@object", place->first));
    gw_tree_add(p, code, gw_tree_declare(p, span, "@key", key));
    place = gw_tree_operate(p, span, OP_INDEX, gw_tree_name(p, code->first->first->span, "@object"),
                            gw_tree_name(p, key->span, "@key"));
  }
  if (place->has_effects) gw_parser_fail(p, place->at, "keep the position in a variable first");
  gw_tree *old = gw_tree_copy(p, place);
  gw_tree_add(p, code,
              gw_tree_operate(p, span, op, old,
                              gw_tree_assign(p, span, OP_NONE, place, gw_parse_value(p))));
  return code;
}

static gw_tree *assignment(gw_parser *p, gw_tree *place, gw_token token) {
  if (token.kind == T_ASSIGN && place->kind == N_NAME && !place->global &&
      (gw_parser_at_function(p) || gw_parser_at_closure(p))) {
    gw_parse_function_value(p, place->name);
    return gw_tree_nothing(p);
  }
  gw_opcode op = token.kind == T_ASSIGN ? OP_NONE : rule_of(token.operator_kind)->op;
  if (op == OP_SHIFT_RIGHT_UNSIGNED) gw_parser_need(p, GW_JAVASCRIPT, token.span, "'>>>'");
  if (op == OP_AND || op == OP_OR || op == OP_OR_IF_UNSET)
    return logical_assignment(p, place, token.span, op);
  return gw_tree_assign(p, token.span, op == OP_ADD ? OP_ADD_TO : op, place, gw_parse_value(p));
}

static gw_tree *subscript(gw_parser *p, gw_tree *whole, gw_token token) {
  gw_tree *key = gw_parse_expression(p);
  gw_parser_expect(p, T_RIGHT_BRACKET, "']'");
  if (key->kind != N_RANGE)
    return gw_tree_up_to_here(p, gw_tree_operate(p, token.span, OP_INDEX, whole, key));
  return GW_EXPAND(p, token.span, key->op == OP_LESS ? "_0.slice(_1, _2)" : "_0.slice(_1, _2 + 1)",
                   whole, key->first, key->last);
}

/* `a?.b.c` is unset if `a` is. */
static gw_tree *member_if_set(gw_parser *p, gw_tree *left, gw_token token) {
  gw_extent span = left->span;
  gw_tree *rest = gw_tree_name(p, span, "@subject");
  gw_parser_enter(p);
  rest = (gw_parser_accept(p, T_LEFT_BRACKET) ? subscript : gw_parse_member)(p, rest, token);
  rest = parse_rest(p, rest, P_POSTFIX);
  p->nesting--;
  if (rest->kind == N_ASSIGN ||
      (!p->javascript && rest->kind == N_METHOD && gw_tree_edited_root(rest, true)))
    gw_parser_fail(p, token.span.start, "'?.' only reads; test with 'if' instead");
  gw_tree *is_unset =
      gw_tree_operate(p, span, OP_IS_UNSET, gw_tree_name(p, span, "@subject"), NULL);
  return GW_TREE(p, N_BLOCK, span, gw_tree_declare(p, span, "@subject", left),
                 GW_TREE(p, N_IF, span, is_unset, gw_tree_nothing(p), rest));
}

#define BY_DIALECT(function, rhai, javascript, opcode) \
  .infix = (function), .levels = {rhai, javascript}, .op = (opcode)
#define INFIX(function, level, opcode) BY_DIALECT(function, level, level, opcode)

static const rule *rule_of(gw_token_kind kind) {
  static const rule rules[T_COUNT] = {
      [T_NAME] = {.prefix = variable},
      [T_LITERAL] = {.prefix = literal},
      [T_TEMPLATE] = {.prefix = template_string},
      [T_GLOBAL] = {.prefix = global_variable},
      [T_THIS] = {.prefix = this_item},
      [T_LEFT_BRACE] = {.prefix = map_or_block},
      [T_MAP_BRACE] = {.prefix = gw_parse_map},
      [T_IF] = {.prefix = branch},
      [T_SWITCH] = {.prefix = branch},
      [T_NEW] = {.prefix = gw_parse_new},
      [T_TYPEOF] = {.prefix = type_name},
      [T_DELETE] = {.prefix = deletion},
      [T_FUNCTION] = {.prefix = misplaced_function},
      [T_TILDE] = {.prefix = unary, .prefix_op = OP_INVERT},
      [T_NOT] = {.prefix = unary,
                 .prefix_op = OP_NOT,
                 BY_DIALECT(not_in, P_RHAI_IN, P_NONE, OP_NONE)},
      [T_LEFT_PAREN] = {.prefix = group, INFIX(gw_parse_call, P_POSTFIX, OP_NONE)},
      [T_LEFT_BRACKET] = {.prefix = gw_parse_array, INFIX(subscript, P_POSTFIX, OP_NONE)},
      [T_INCREMENT] = {.prefix = step_first, INFIX(step_after, P_POSTFIX, OP_INCREMENT)},
      [T_DECREMENT] = {.prefix = step_first, INFIX(step_after, P_POSTFIX, OP_DECREMENT)},
      [T_PLUS] = {.prefix = unary, .prefix_op = OP_PLUS, INFIX(binary, P_SUM, OP_ADD)},
      [T_MINUS] = {.prefix = unary, .prefix_op = OP_NEGATE, INFIX(binary, P_SUM, OP_SUBTRACT)},
      [T_DOT] = {INFIX(gw_parse_member, P_POSTFIX, OP_NONE)},
      [T_DOT_IF_SET] = {INFIX(member_if_set, P_POSTFIX, OP_NONE)},
      [T_SHIFT_LEFT] = {BY_DIALECT(binary, P_RHAI_SHIFT, P_JS_SHIFT, OP_SHIFT_LEFT)},
      [T_SHIFT_RIGHT] = {BY_DIALECT(binary, P_RHAI_SHIFT, P_JS_SHIFT, OP_SHIFT_RIGHT)},
      [T_SHIFT_RIGHT_UNSIGNED] = {BY_DIALECT(binary, P_NONE, P_JS_SHIFT, OP_SHIFT_RIGHT_UNSIGNED)},
      [T_POWER] = {INFIX(binary, P_POWER, OP_POWER)},
      [T_TIMES] = {INFIX(binary, P_PRODUCT, OP_MULTIPLY)},
      [T_DIVIDE] = {INFIX(binary, P_PRODUCT, OP_DIVIDE)},
      [T_REMAINDER] = {INFIX(binary, P_PRODUCT, OP_REMAINDER)},
      [T_UP_TO] = {BY_DIALECT(binary, P_RHAI_RANGE, P_NONE, OP_LESS)},
      [T_THROUGH] = {BY_DIALECT(binary, P_RHAI_RANGE, P_NONE, OP_LESS_OR_EQUAL)},
      [T_OR_IF_UNSET] = {BY_DIALECT(binary, P_RHAI_IF_UNSET, P_JS_IF_UNSET, OP_OR_IF_UNSET)},
      [T_LESS] = {INFIX(binary, P_ORDER, OP_LESS)},
      [T_LESS_OR_EQUAL] = {INFIX(binary, P_ORDER, OP_LESS_OR_EQUAL)},
      [T_GREATER] = {INFIX(binary, P_ORDER, OP_GREATER)},
      [T_GREATER_OR_EQUAL] = {INFIX(binary, P_ORDER, OP_GREATER_OR_EQUAL)},
      [T_IN] = {BY_DIALECT(binary, P_RHAI_IN, P_ORDER, OP_IN)},
      [T_INSTANCEOF] = {BY_DIALECT(instance_test, P_NONE, P_ORDER, OP_NONE)},
      [T_EQUAL] = {INFIX(binary, P_EQUALITY, OP_EQUAL)},
      [T_NOT_EQUAL] = {INFIX(binary, P_EQUALITY, OP_NOT_EQUAL)},
      [T_SAME] = {INFIX(binary, P_EQUALITY, OP_SAME)},
      [T_NOT_SAME] = {INFIX(binary, P_EQUALITY, OP_NOT_SAME)},
      [T_AND] = {INFIX(binary, P_AND, OP_AND)},
      [T_OR] = {INFIX(binary, P_OR, OP_OR)},
      [T_BIT_AND] = {BY_DIALECT(binary, P_AND, P_JS_BIT_AND, OP_BIT_AND)},
      [T_BIT_OR] = {BY_DIALECT(binary, P_OR, P_JS_BIT_OR, OP_BIT_OR)},
      [T_BIT_XOR] = {BY_DIALECT(binary, P_OR, P_JS_BIT_XOR, OP_BIT_XOR)},
      [T_QUESTION] = {INFIX(choice, P_CHOICE, OP_NONE)},
      [T_ASSIGN] = {INFIX(assignment, P_ASSIGN, OP_NONE)},
      [T_OPERATE_AND_ASSIGN] = {INFIX(assignment, P_ASSIGN, OP_NONE)},
      [T_ARROW] = {INFIX(misplaced_arrow, P_ASSIGN, OP_NONE)},
  };
  return &rules[kind];
}

/* A `++` at the start of a line belongs to the next statement, and `!` is infix only in `!in`. */
static precedence next_precedence(const gw_parser *p) {
  const rule *next = rule_of(gw_parser_peek(p));
  if (next->infix == step_after && p->lexer.token.starts_line) return P_NONE;
  if (next->infix == not_in && gw_parser_peek_second(p) != T_IN) return P_NONE;
  return next->levels[p->javascript];
}

static gw_tree *parse_rest(gw_parser *p, gw_tree *left, precedence lowest) {
  while (next_precedence(p) >= lowest) {
    const rule *next = rule_of(gw_parser_peek(p));
    assert(next->infix); /* Only such a rule has a level. */
    left = next->infix(p, left, gw_parser_take(p));
  }
  return left;
}

static gw_tree *parse(gw_parser *p, precedence lowest) {
  const rule *first = rule_of(gw_parser_peek(p));
  if (gw_parser_peek(p) == T_DIVIDE)
    gw_parser_fail(p, p->lexer.token.span.start,
                   "scripts have no regular expressions; use includes(), startsWith(), split() or "
                   "replaceAll()");
  if (!first->prefix) gw_parser_expected(p, "a value");
  gw_parser_enter(p);
  gw_tree *node = parse_rest(p, first->prefix(p, gw_parser_take(p)), lowest);
  p->nesting--;
  return node;
}

gw_tree *gw_parse_assignment(gw_parser *p) {
  if (!p->javascript || !gw_parser_at_pattern(p) ||
      gw_parser_past_brackets(p).lexer.token.kind != T_ASSIGN)
    return parse(p, P_ASSIGN);
  gw_parser_enter(p);
  gw_tree *node =
      gw_parse_destructuring(p, (gw_token){.kind = T_ASSIGN, .span = p->lexer.token.span});
  p->nesting--;
  return node;
}

gw_tree *gw_parse_case(gw_parser *p) { return parse(p, P_AND); }

gw_tree *gw_parse_subject(gw_parser *p) {
  gw_tree *subject;
  if (gw_parser_peek(p) == T_LEFT_PAREN) {
    subject = group(p, gw_parser_take(p));
    /* In `if (a) ++n` the subject has ended, but not in `if (a + b) > 3 {`. */
    if (p->javascript || !next_precedence(p) ||
        (next_precedence(p) == P_POSTFIX && gw_parser_peek(p) != T_DOT))
      return subject;
    subject = parse_rest(p, subject, P_ASSIGN);
  } else {
    gw_parser_need(p, GW_RHAI, p->lexer.token.span, "a condition without parentheses");
    subject = gw_parse_value(p);
  }
  if (gw_parser_peek(p) != T_LEFT_BRACE) gw_parser_expected(p, "'{'");
  return subject;
}
