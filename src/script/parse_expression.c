/* Expressions, by top-down operator precedence (Pratt, 1973) from one table of token rules. */
#include <math.h>
#include <string.h>

#include "script/parser.h"

/* Rhai's order. JavaScript's differs only for `??` and the operators on bits. */
typedef enum {
  P_NONE,
  P_ASSIGN,
  P_CHOICE,
  P_OR,
  P_AND,
  P_EQUALITY,
  P_IN,
  P_ORDER,
  P_IF_UNSET,
  P_RANGE,
  P_SUM,
  P_PRODUCT,
  P_POWER,
  P_SHIFT,
  P_PREFIX,
  P_POSTFIX
} precedence;

typedef struct {
  gw_node *(*prefix)(gw_parser *p, gw_token token);
  gw_node *(*infix)(gw_parser *p, gw_node *left, gw_token token);
  precedence precedence;
  gw_opcode op, prefix_op;
} rule;

static const rule *rule_of(gw_token_kind kind);
static gw_node *parse(gw_parser *p, precedence lowest);
static gw_node *parse_rest(gw_parser *p, gw_node *left, precedence lowest);

static gw_node *up_to_here(const gw_parser *p, gw_node *node) {
  node->span.end = p->last_end;
  return node;
}

static gw_node *literal(gw_parser *p, gw_token token) {
  return gw_node_literal(p, token.span, token.value);
}

static gw_node *word_as_string(gw_parser *p, gw_span span) {
  const gw_source *source = p->lexer.source;
  return gw_node_literal(
      p, span,
      gw_value_new(source->scratch, GW_STRING, source->text + span.start, span.end - span.start));
}

static gw_node *variable(gw_parser *p, gw_token token) {
  return gw_node_name(p, token.span, gw_parser_text(p, token.span));
}

static gw_span take_word(gw_parser *p) {
  if (!p->lexer.token.is_word) gw_parser_expected(p, "a name after '.'");
  return gw_parser_take(p).span;
}

static gw_node *global_variable(gw_parser *p, gw_token token) {
  gw_parser_expect(p, T_DOT, "'.' and a name after 'global'");
  gw_node *node = gw_node_name(p, token.span, gw_parser_text(p, take_word(p)));
  node->global = true;
  return up_to_here(p, node);
}

static gw_node *template_string(gw_parser *p, gw_token token) {
  gw_node *text = literal(p, token);
  while (token.kind == T_TEMPLATE) {
    text = gw_node_operate(p, token.span, OP_ADD, text, gw_parse_expression(p));
    if (gw_parser_peek(p) != T_RIGHT_BRACE) gw_parser_expected(p, "'}'");
    gw_lexer_resume_template(&p->lexer);
    token = gw_parser_take(p);
    if (gw_count(token.value))
      text = gw_node_operate(p, token.span, OP_ADD, text, literal(p, token));
  }
  return up_to_here(p, text);
}

static gw_node *group(gw_parser *p, gw_token token) {
  if (gw_parser_accept(p, T_RIGHT_PAREN)) return up_to_here(p, literal(p, token));
  gw_node *inner = gw_parse_expression(p);
  gw_parser_expect(p, T_RIGHT_PAREN, "')'");
  inner->span.start = token.span.start;
  return up_to_here(p, inner);
}

/* A collection of literals is itself one, and costs nothing when it runs. */
static gw_node *fold_collection(gw_parser *p, gw_node *node, gw_type type) {
  gw_source *source = p->lexer.source;
  up_to_here(p, node);
  GW_EACH_CHILD(child, node) if (child->kind != N_LITERAL) return node;
  gw_value *units = GW_NEW(source->scratch, gw_value, node->count), *next = units;
  GW_EACH_CHILD(child, node) *next++ = child->value;
  gw_value value = gw_value_new(source->scratch, type, units, node->count);
  return gw_depth(value) > GW_MAX_DEPTH ? node : gw_node_literal(p, node->span, value);
}

static void map_entry(gw_parser *p, gw_node *node) {
  if (!p->lexer.token.is_word && gw_parser_peek(p) != T_LITERAL) gw_parser_expected(p, "a key");
  gw_token key = gw_parser_take(p);
  gw_node_add(p, node, key.value.type == GW_STRING ? literal(p, key) : word_as_string(p, key.span));
  bool shorthand = key.kind == T_NAME && gw_parser_peek(p) != T_COLON;
  if (!shorthand) gw_parser_expect(p, T_COLON, "':'");
  gw_node_add(p, node, shorthand ? variable(p, key) : gw_parse_value(p));
}

static gw_node *joined(gw_parser *p, gw_span span, gw_node *first, gw_node *second) {
  return first ? gw_node_operate(p, span, OP_ADD, first, second) : second;
}

/* An array or a map. `[a, ...b, c]` is `[a] + b + [c]`. */
static gw_node *collection(gw_parser *p, gw_span span, gw_type type) {
  gw_node_kind kind = type == GW_MAP ? N_MAP : N_ARRAY;
  gw_token_kind closer = type == GW_MAP ? T_RIGHT_BRACE : T_RIGHT_BRACKET;
  gw_node *before = NULL, *part = gw_node_new(p, kind, span, NULL);
  for (uint32_t count = 0; gw_parser_more(p, count, closer); count++) {
    if (gw_parser_peek(p) == T_SPREAD) {
      gw_span dots = gw_parser_take(p).span;
      const gw_method *check = gw_method_find(type == GW_MAP ? "@map" : "@items");
      before = joined(p, span, before, fold_collection(p, part, type));
      before = joined(p, dots, before, gw_node_method(p, dots, check, gw_parse_value(p)));
      part = gw_node_new(p, kind, span, NULL);
    } else if (type == GW_MAP) {
      map_entry(p, part);
    } else {
      gw_node_add(p, part, gw_parse_value(p));
    }
  }
  return joined(p, span, before, fold_collection(p, part, type));
}

static gw_node *array(gw_parser *p, gw_token token) { return collection(p, token.span, GW_ARRAY); }
static gw_node *map(gw_parser *p, gw_token token) { return collection(p, token.span, GW_MAP); }

static gw_node *map_or_block(gw_parser *p, gw_token token) {
  bool keyed = p->lexer.token.is_word || gw_parser_peek(p) == T_LITERAL;
  gw_token_kind second = keyed ? gw_parser_peek_second(p) : T_END;
  if (gw_parser_peek(p) == T_RIGHT_BRACE || gw_parser_peek(p) == T_SPREAD || second == T_COLON ||
      second == T_COMMA)
    return map(p, token);
  return gw_parse_block(p);
}

static gw_node *unary(gw_parser *p, gw_token token) {
  gw_node *operand = parse(p, P_PREFIX);
  if (token.kind != T_MINUS || operand->kind != N_LITERAL || !gw_is_number(operand->value))
    return gw_node_operate(p, token.span, rule_of(token.kind)->prefix_op, operand, NULL);
  gw_value number = operand->value;
  number = number.type == GW_FLOAT ? gw_float(-number.real) : gw_integer(-number.integer);
  return up_to_here(p, gw_node_literal(p, token.span, number));
}

static gw_node *step_first(gw_parser *p, gw_token token) {
  return gw_node_assign(p, token.span, rule_of(token.kind)->op, parse(p, P_PREFIX), NULL);
}

static gw_node *step_after(gw_parser *p, gw_node *place, gw_token token) {
  gw_node *node = gw_node_assign(p, token.span, rule_of(token.kind)->op, place, NULL);
  node->postfix = true;
  return node;
}

static gw_node *type_name(gw_parser *p, gw_token token) {
  return gw_node_method(p, token.span, gw_method_find("@typeof"), parse(p, P_PREFIX));
}

static gw_node *deletion(gw_parser *p, gw_token token) {
  gw_node *part = parse(p, P_PREFIX);
  if (part->kind == N_NAME || !gw_node_root(part))
    gw_source_fail(p->lexer.source, token.span.start,
                   "'delete' removes a property or an item; to unset a variable, assign null");
  gw_node *node = gw_node_method(p, token.span, gw_method_find(".remove"), part->first);
  gw_node_add(p, node, part->last);
  return node;
}

static gw_node *misplaced_function(gw_parser *p, gw_token token) {
  gw_source_fail(p->lexer.source, token.span.start,
                 "a function is not a value; declare it by name at the top level of a script");
}

static gw_node *misplaced_arrow(gw_parser *p, gw_node *left, gw_token token) {
  (void)left;
  return misplaced_function(p, token);
}

static bool is_null(const gw_node *node) {
  return node->kind == N_LITERAL && node->value.type == GW_UNSET;
}

static gw_node *binary(gw_parser *p, gw_node *left, gw_token token) {
  const rule *own = rule_of(token.kind);
  gw_node *right = parse(p, own->precedence + (own->op != OP_POWER));
  /* An unset variable equals false, but false is not null. */
  if (own->precedence == P_EQUALITY && (is_null(left) || is_null(right))) {
    gw_node *test = gw_node_operate(p, token.span, OP_IS_UNSET, is_null(left) ? right : left, NULL);
    return own->op == OP_EQUAL ? test : gw_node_operate(p, token.span, OP_NOT, test, NULL);
  }
  if (own->op == OP_IN && right->kind == N_RANGE)
    return GW_NODE(p, N_BLOCK, token.span, gw_node_declare(p, token.span, "@subject", left),
                   gw_rewrite_match(p, "@subject", right));
  gw_node *node = gw_node_operate(p, token.span, own->op, left, right);
  if (own->precedence == P_RANGE) node->kind = N_RANGE;
  return node;
}

static gw_node *choice(gw_parser *p, gw_node *condition, gw_token token) {
  gw_node *node = GW_NODE(p, N_IF, token.span, condition, gw_parse_value(p));
  gw_parser_expect(p, T_COLON, "':'");
  gw_node_add(p, node, gw_parse_value(p));
  return node;
}

static gw_node *assignment(gw_parser *p, gw_node *place, gw_token token) {
  if (token.kind == T_ASSIGN && place->kind == N_NAME && !place->global &&
      gw_parser_at_function(p)) {
    gw_parse_function_value(p, place->name);
    return literal(p, token);
  }
  gw_opcode op = token.kind == T_ASSIGN ? OP_NONE : rule_of(token.operator_kind)->op;
  return gw_node_assign(p, token.span, op == OP_ADD ? OP_ADD_TO : op, place, gw_parse_value(p));
}

static gw_node *subscript(gw_parser *p, gw_node *whole, gw_token token) {
  gw_node *node = gw_node_operate(p, token.span, OP_INDEX, whole, gw_parse_expression(p));
  gw_parser_expect(p, T_RIGHT_BRACKET, "']'");
  return up_to_here(p, node);
}

/* From after the `(`. */
static gw_node *with_arguments(gw_parser *p, gw_node *node) {
  for (uint32_t count = 0; gw_parser_more(p, count, T_RIGHT_PAREN); count++)
    gw_node_add(p, node, gw_parse_value(p));
  if (node->count > GW_MAX_ARGUMENTS)
    gw_source_fail(p->lexer.source, node->at, "more than %d arguments; pass an array",
                   GW_MAX_ARGUMENTS);
  return up_to_here(p, node);
}

static gw_node *named_call(gw_parser *p, gw_span span, const char *name) {
  gw_node *node = gw_node_new(p, N_CALL, span, NULL);
  node->name = name;
  return with_arguments(p, node);
}

static gw_node *call(gw_parser *p, gw_node *callee, gw_token token) {
  if (callee->kind != N_NAME || callee->global)
    gw_source_fail(p->lexer.source, token.span.start,
                   "only a function's plain name can be called; is an operator or ';' missing?");
  return named_call(p, callee->span, callee->name);
}

static gw_node *built_in_call(gw_parser *p, gw_span span, const char *name, gw_node *receiver) {
  const gw_method *method = gw_method_find(name);
  if (!method) gw_source_fail(p->lexer.source, span.start, "scripts have no '%s()'", name);
  gw_node *node = with_arguments(p, gw_node_method(p, span, method, receiver));
  if (!gw_method_takes(method, node->count))
    gw_source_fail(p->lexer.source, span.start, "'%s()' does not take %u argument(s)", name,
                   node->count - (receiver != NULL));
  return node;
}

static bool is_namespace(const char *name) {
  return !strcmp(name, "Math") || !strcmp(name, "Number") || !strcmp(name, "Object") ||
         !strcmp(name, "Array") || !strcmp(name, "JSON") || !strcmp(name, "Date");
}

static gw_node *member(gw_parser *p, gw_node *left, gw_token token) {
  (void)token;
  gw_arena *scratch = p->lexer.source->scratch;
  gw_span word = take_word(p);
  const char *name = gw_parser_text(p, word);
  const char *owner =
      left->kind == N_NAME && !left->global && *left->name != '@' ? left->name : NULL;
  if (!gw_parser_accept(p, T_LEFT_PAREN)) {
    if (owner && !strcmp(owner, "Math") && (!strcmp(name, "PI") || !strcmp(name, "E")))
      return up_to_here(p, gw_node_literal(p, left->span, gw_float(*name == 'E' ? M_E : M_PI)));
    return gw_node_operate(p, word, OP_INDEX, left, word_as_string(p, word));
  }
  const char *path = gw_format(scratch, "%s.%s", owner ? owner : "", name),
             *method = strchr(path, '.');
  if (owner && is_namespace(owner)) return built_in_call(p, left->span, path, NULL);
  if (gw_parser_at_function(p) || gw_parser_peek(p) == T_BIT_OR)
    return up_to_here(p, gw_parse_callback_call(p, left, word));
  /* `page.open()` is a function of the client's, like `openPage()`. */
  if (owner && !gw_method_find(method)) return named_call(p, left->span, path);
  return built_in_call(p, word, method, left);
}

/* `a?.b.c` is unset if `a` is. */
static gw_node *member_if_set(gw_parser *p, gw_node *left, gw_token token) {
  gw_span span = left->span;
  gw_node *rest = gw_node_name(p, span, "@subject");
  gw_parser_enter(p);
  rest = (gw_parser_accept(p, T_LEFT_BRACKET) ? subscript : member)(p, rest, token);
  rest = parse_rest(p, rest, P_POSTFIX);
  p->nesting--;
  if (rest->kind == N_ASSIGN || (rest->kind == N_METHOD && gw_node_edited_root(rest, true)))
    gw_source_fail(p->lexer.source, token.span.start, "'?.' only reads; test with 'if' instead");
  gw_node *is_unset =
      gw_node_operate(p, span, OP_IS_UNSET, gw_node_name(p, span, "@subject"), NULL);
  return GW_NODE(p, N_BLOCK, span, gw_node_declare(p, span, "@subject", left),
                 GW_NODE(p, N_IF, span, is_unset, gw_node_literal(p, span, gw_unset()), rest));
}

static const rule *rule_of(gw_token_kind kind) {
  static const rule rules[T_COUNT] = {
      [T_NAME] = {.prefix = variable},
      [T_LITERAL] = {.prefix = literal},
      [T_TEMPLATE] = {.prefix = template_string},
      [T_GLOBAL] = {.prefix = global_variable},
      [T_LEFT_BRACE] = {.prefix = map_or_block},
      [T_MAP_BRACE] = {.prefix = map},
      [T_IF] = {.prefix = gw_parse_if},
      [T_SWITCH] = {.prefix = gw_parse_switch},
      [T_TYPEOF] = {.prefix = type_name},
      [T_DELETE] = {.prefix = deletion},
      [T_FUNCTION] = {.prefix = misplaced_function},
      [T_NOT] = {.prefix = unary, .prefix_op = OP_NOT},
      [T_TILDE] = {.prefix = unary, .prefix_op = OP_INVERT},
      [T_LEFT_PAREN] = {group, call, P_POSTFIX, OP_NONE, OP_NONE},
      [T_LEFT_BRACKET] = {array, subscript, P_POSTFIX, OP_NONE, OP_NONE},
      [T_INCREMENT] = {step_first, step_after, P_POSTFIX, OP_INCREMENT, OP_NONE},
      [T_DECREMENT] = {step_first, step_after, P_POSTFIX, OP_DECREMENT, OP_NONE},
      [T_PLUS] = {unary, binary, P_SUM, OP_ADD, OP_PLUS},
      [T_MINUS] = {unary, binary, P_SUM, OP_SUBTRACT, OP_NEGATE},
#define INFIX(function, level, opcode) {.infix = (function), .precedence = (level), .op = (opcode)}
      [T_DOT] = INFIX(member, P_POSTFIX, OP_NONE),
      [T_DOT_IF_SET] = INFIX(member_if_set, P_POSTFIX, OP_NONE),
      [T_SHIFT_LEFT] = INFIX(binary, P_SHIFT, OP_SHIFT_LEFT),
      [T_SHIFT_RIGHT] = INFIX(binary, P_SHIFT, OP_SHIFT_RIGHT),
      [T_POWER] = INFIX(binary, P_POWER, OP_POWER),
      [T_TIMES] = INFIX(binary, P_PRODUCT, OP_MULTIPLY),
      [T_DIVIDE] = INFIX(binary, P_PRODUCT, OP_DIVIDE),
      [T_REMAINDER] = INFIX(binary, P_PRODUCT, OP_REMAINDER),
      [T_UP_TO] = INFIX(binary, P_RANGE, OP_LESS),
      [T_THROUGH] = INFIX(binary, P_RANGE, OP_LESS_OR_EQUAL),
      [T_OR_IF_UNSET] = INFIX(binary, P_IF_UNSET, OP_OR_IF_UNSET),
      [T_LESS] = INFIX(binary, P_ORDER, OP_LESS),
      [T_LESS_OR_EQUAL] = INFIX(binary, P_ORDER, OP_LESS_OR_EQUAL),
      [T_GREATER] = INFIX(binary, P_ORDER, OP_GREATER),
      [T_GREATER_OR_EQUAL] = INFIX(binary, P_ORDER, OP_GREATER_OR_EQUAL),
      [T_IN] = INFIX(binary, P_IN, OP_IN),
      [T_EQUAL] = INFIX(binary, P_EQUALITY, OP_EQUAL),
      [T_NOT_EQUAL] = INFIX(binary, P_EQUALITY, OP_NOT_EQUAL),
      [T_AND] = INFIX(binary, P_AND, OP_AND),
      [T_BIT_AND] = INFIX(binary, P_AND, OP_BIT_AND),
      [T_OR] = INFIX(binary, P_OR, OP_OR),
      [T_BIT_OR] = INFIX(binary, P_OR, OP_BIT_OR),
      [T_BIT_XOR] = INFIX(binary, P_OR, OP_BIT_XOR),
      [T_QUESTION] = INFIX(choice, P_CHOICE, OP_NONE),
      [T_ASSIGN] = INFIX(assignment, P_ASSIGN, OP_NONE),
      [T_OPERATE_AND_ASSIGN] = INFIX(assignment, P_ASSIGN, OP_NONE),
      [T_ARROW] = INFIX(misplaced_arrow, P_ASSIGN, OP_NONE),
  };
  return &rules[kind];
}

/* A `++` at the start of a line belongs to the next statement. */
static precedence next_precedence(const gw_parser *p) {
  const rule *next = rule_of(gw_parser_peek(p));
  return next->infix == step_after && p->lexer.token.starts_line ? P_NONE : next->precedence;
}

static gw_node *parse_rest(gw_parser *p, gw_node *left, precedence lowest) {
  while (next_precedence(p) >= lowest) {
    gw_token token = gw_parser_take(p);
    left = rule_of(token.kind)->infix(p, left, token);
  }
  return left;
}

static gw_node *parse(gw_parser *p, precedence lowest) {
  const rule *first = rule_of(gw_parser_peek(p));
  if (!first->prefix) gw_parser_expected(p, "a value");
  gw_parser_enter(p);
  gw_node *node = parse_rest(p, first->prefix(p, gw_parser_take(p)), lowest);
  p->nesting--;
  return node;
}

gw_node *gw_parse_value(gw_parser *p) { return parse(p, P_ASSIGN); }
gw_node *gw_parse_pattern(gw_parser *p) { return parse(p, P_AND); }

gw_node *gw_parse_expression(gw_parser *p) {
  gw_node *first = gw_parse_value(p);
  if (gw_parser_peek(p) != T_COMMA) return first;
  gw_node *sequence = GW_NODE(p, N_SEQUENCE, first->span, first);
  while (gw_parser_accept(p, T_COMMA)) gw_node_add(p, sequence, gw_parse_value(p));
  return sequence;
}

gw_node *gw_parse_subject(gw_parser *p) {
  gw_node *subject;
  if (gw_parser_peek(p) == T_LEFT_PAREN) {
    subject = group(p, gw_parser_take(p));
    /* In `if (a) ++n` the subject has ended, but not in `if (a + b) > 3 {`. */
    if (!next_precedence(p) || (next_precedence(p) == P_POSTFIX && gw_parser_peek(p) != T_DOT))
      return subject;
    subject = parse_rest(p, subject, P_ASSIGN);
  } else {
    subject = gw_parse_value(p);
  }
  if (gw_parser_peek(p) != T_LEFT_BRACE) gw_parser_expected(p, "'{'");
  return subject;
}
