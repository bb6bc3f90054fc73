/* Expressions, by top-down operator precedence (Pratt, 1973) from one table of token rules. */
#include <math.h>
#include <string.h>

#include "script/compile/parser.h"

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
  gw_tree *(*prefix)(gw_parser *p, gw_token token);
  gw_tree *(*infix)(gw_parser *p, gw_tree *left, gw_token token);
  precedence precedence;
  gw_opcode op, prefix_op;
} rule;

static const rule *rule_of(gw_token_kind kind);
static gw_tree *parse(gw_parser *p, precedence lowest);
static gw_tree *parse_rest(gw_parser *p, gw_tree *left, precedence lowest);

static gw_tree *up_to_here(const gw_parser *p, gw_tree *node) {
  node->span.end = p->last_end;
  return node;
}

static gw_tree *literal(gw_parser *p, gw_token token) {
  return gw_tree_literal(p, token.span, token.value);
}

static gw_tree *word_as_string(gw_parser *p, gw_extent span) {
  const gw_script_source *source = p->lexer.source;
  return gw_tree_literal(
      p, span,
      gw_value_new(source->scratch, GW_STRING, source->text + span.start, span.end - span.start));
}

static gw_tree *variable(gw_parser *p, gw_token token) {
  return gw_tree_name(p, token.span, gw_parser_text(p, token.span));
}

static gw_extent take_word(gw_parser *p) {
  if (!p->lexer.token.is_word) gw_parser_expected(p, "a name after '.'");
  return gw_parser_take(p).span;
}

static gw_tree *global_variable(gw_parser *p, gw_token token) {
  gw_parser_expect(p, T_DOT, "'.' and a name after 'global'");
  gw_tree *node = gw_tree_name(p, token.span, gw_parser_text(p, take_word(p)));
  node->global = true;
  return up_to_here(p, node);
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
  return up_to_here(p, text);
}

static gw_tree *group(gw_parser *p, gw_token token) {
  if (gw_parser_accept(p, T_RIGHT_PAREN)) return up_to_here(p, literal(p, token));
  gw_tree *inner = gw_parse_expression(p);
  gw_parser_expect(p, T_RIGHT_PAREN, "')'");
  inner->span.start = token.span.start;
  return up_to_here(p, inner);
}

/* A collection of literals is itself one, and costs nothing when it runs. */
static gw_tree *fold_collection(gw_parser *p, gw_tree *node, gw_type type) {
  gw_script_source *source = p->lexer.source;
  up_to_here(p, node);
  GW_EACH_CHILD(child, node) if (child->kind != N_LITERAL) return node;
  gw_value *units = GW_NEW(source->scratch, gw_value, node->count), *next = units;
  GW_EACH_CHILD(child, node) *next++ = child->value;
  gw_value value = gw_value_new(source->scratch, type, units, node->count);
  return gw_depth(value) > GW_MAX_DEPTH ? node : gw_tree_literal(p, node->span, value);
}

static void map_entry(gw_parser *p, gw_tree *node) {
  if (!p->lexer.token.is_word && gw_parser_peek(p) != T_LITERAL) gw_parser_expected(p, "a key");
  gw_token key = gw_parser_take(p);
  gw_tree_add(p, node, key.value.type == GW_STRING ? literal(p, key) : word_as_string(p, key.span));
  bool shorthand = key.kind == T_NAME && gw_parser_peek(p) != T_COLON;
  if (!shorthand) gw_parser_expect(p, T_COLON, "':'");
  gw_tree_add(p, node, shorthand ? variable(p, key) : gw_parse_value(p));
}

static gw_tree *joined(gw_parser *p, gw_extent span, gw_tree *first, gw_tree *second) {
  return first ? gw_tree_operate(p, span, OP_ADD, first, second) : second;
}

/* An array or a map. `[a, ...b, c]` is `[a] + b + [c]`. */
static gw_tree *collection(gw_parser *p, gw_extent span, gw_type type) {
  gw_tree_kind kind = type == GW_MAP ? N_MAP : N_ARRAY;
  gw_token_kind closer = type == GW_MAP ? T_RIGHT_BRACE : T_RIGHT_BRACKET;
  gw_tree *before = NULL, *part = gw_tree_new(p, kind, span, NULL);
  for (uint32_t count = 0; gw_parser_more(p, count, closer); count++) {
    if (gw_parser_peek(p) == T_SPREAD) {
      gw_extent dots = gw_parser_take(p).span;
      const gw_method *check = gw_method_find(type == GW_MAP ? "@map" : "@items");
      before = joined(p, span, before, fold_collection(p, part, type));
      before = joined(p, dots, before, gw_tree_method(p, dots, check, gw_parse_value(p)));
      part = gw_tree_new(p, kind, span, NULL);
    } else if (type == GW_MAP) {
      map_entry(p, part);
    } else {
      gw_tree_add(p, part, gw_parse_value(p));
    }
  }
  return joined(p, span, before, fold_collection(p, part, type));
}

static gw_tree *array(gw_parser *p, gw_token token) { return collection(p, token.span, GW_ARRAY); }
static gw_tree *map(gw_parser *p, gw_token token) { return collection(p, token.span, GW_MAP); }

static gw_tree *map_or_block(gw_parser *p, gw_token token) {
  bool keyed = p->lexer.token.is_word || gw_parser_peek(p) == T_LITERAL;
  gw_token_kind second = keyed ? gw_parser_peek_second(p) : T_END;
  if (gw_parser_peek(p) == T_RIGHT_BRACE || gw_parser_peek(p) == T_SPREAD || second == T_COLON ||
      second == T_COMMA)
    return map(p, token);
  return gw_parse_block(p);
}

static gw_tree *unary(gw_parser *p, gw_token token) {
  gw_tree *operand = parse(p, P_PREFIX);
  if (token.kind != T_MINUS || operand->kind != N_LITERAL || !gw_is_number(operand->value))
    return gw_tree_operate(p, token.span, rule_of(token.kind)->prefix_op, operand, NULL);
  gw_value number = operand->value;
  number = number.type == GW_FLOAT ? gw_float(-number.real) : gw_integer(-number.integer);
  return up_to_here(p, gw_tree_literal(p, token.span, number));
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
  return gw_tree_method(p, token.span, gw_method_find("@typeof"), parse(p, P_PREFIX));
}

static gw_tree *deletion(gw_parser *p, gw_token token) {
  gw_tree *part = parse(p, P_PREFIX);
  if (part->kind == N_NAME || !gw_tree_root(part))
    gw_source_fail(p->lexer.source, token.span.start,
                   "'delete' removes a property or an item; to unset a variable, assign null");
  gw_tree *node = gw_tree_method(p, token.span, gw_method_find(".remove"), part->first);
  gw_tree_add(p, node, part->last);
  return node;
}

static gw_tree *misplaced_function(gw_parser *p, gw_token token) {
  gw_source_fail(p->lexer.source, token.span.start,
                 "a function is not a value; declare it by name at the top level of a script");
}

static gw_tree *misplaced_arrow(gw_parser *p, gw_tree *left, gw_token token) {
  (void)left;
  return misplaced_function(p, token);
}

static bool is_null(const gw_tree *node) {
  return node->kind == N_LITERAL && node->value.type == GW_UNSET;
}

static gw_tree *binary(gw_parser *p, gw_tree *left, gw_token token) {
  const rule *own = rule_of(token.kind);
  gw_tree *right = parse(p, own->precedence + (own->op != OP_POWER));
  /* An unset variable equals false, but false is not null. */
  if (own->precedence == P_EQUALITY && (is_null(left) || is_null(right))) {
    gw_tree *test = gw_tree_operate(p, token.span, OP_IS_UNSET, is_null(left) ? right : left, NULL);
    return own->op == OP_EQUAL ? test : gw_tree_operate(p, token.span, OP_NOT, test, NULL);
  }
  if (own->op == OP_IN && right->kind == N_RANGE)
    return GW_TREE(p, N_BLOCK, token.span, gw_tree_declare(p, token.span, "@subject", left),
                   gw_rewrite_match(p, "@subject", right));
  gw_tree *node = gw_tree_operate(p, token.span, own->op, left, right);
  if (own->precedence == P_RANGE) node->kind = N_RANGE;
  return node;
}

static gw_tree *choice(gw_parser *p, gw_tree *condition, gw_token token) {
  gw_tree *node = GW_TREE(p, N_IF, token.span, condition, gw_parse_value(p));
  gw_parser_expect(p, T_COLON, "':'");
  gw_tree_add(p, node, gw_parse_value(p));
  return node;
}

static gw_tree *assignment(gw_parser *p, gw_tree *place, gw_token token) {
  if (token.kind == T_ASSIGN && place->kind == N_NAME && !place->global &&
      gw_parser_at_function(p)) {
    gw_parse_function_value(p, place->name);
    return literal(p, token);
  }
  gw_opcode op = token.kind == T_ASSIGN ? OP_NONE : rule_of(token.operator_kind)->op;
  return gw_tree_assign(p, token.span, op == OP_ADD ? OP_ADD_TO : op, place, gw_parse_value(p));
}

static gw_tree *subscript(gw_parser *p, gw_tree *whole, gw_token token) {
  gw_tree *node = gw_tree_operate(p, token.span, OP_INDEX, whole, gw_parse_expression(p));
  gw_parser_expect(p, T_RIGHT_BRACKET, "']'");
  return up_to_here(p, node);
}

/* From after the `(`. */
static gw_tree *with_arguments(gw_parser *p, gw_tree *node) {
  for (uint32_t count = 0; gw_parser_more(p, count, T_RIGHT_PAREN); count++)
    gw_tree_add(p, node, gw_parse_value(p));
  if (node->count > GW_MAX_ARGUMENTS)
    gw_source_fail(p->lexer.source, node->at, "more than %d arguments; pass an array",
                   GW_MAX_ARGUMENTS);
  return up_to_here(p, node);
}

static gw_tree *named_call(gw_parser *p, gw_extent span, const char *name) {
  gw_tree *node = gw_tree_new(p, N_CALL, span, NULL);
  node->name = name;
  return with_arguments(p, node);
}

static gw_tree *call(gw_parser *p, gw_tree *callee, gw_token token) {
  if (callee->kind != N_NAME || callee->global)
    gw_source_fail(p->lexer.source, token.span.start,
                   "only a function's plain name can be called; is an operator or ';' missing?");
  return named_call(p, callee->span, callee->name);
}

static gw_tree *built_in_call(gw_parser *p, gw_extent span, const char *name, gw_tree *receiver) {
  const gw_method *method = gw_method_find(name);
  if (!method) gw_source_fail(p->lexer.source, span.start, "scripts have no '%s()'", name);
  gw_tree *node = with_arguments(p, gw_tree_method(p, span, method, receiver));
  if (!gw_method_takes(method, node->count))
    gw_source_fail(p->lexer.source, span.start, "'%s()' does not take %u argument(s)", name,
                   node->count - (receiver != NULL));
  return node;
}

static bool is_namespace(const char *name) {
  return !strcmp(name, "Math") || !strcmp(name, "Number") || !strcmp(name, "Object") ||
         !strcmp(name, "Array") || !strcmp(name, "JSON") || !strcmp(name, "Date");
}

static gw_tree *member(gw_parser *p, gw_tree *left, gw_token token) {
  (void)token;
  gw_arena *scratch = p->lexer.source->scratch;
  gw_extent word = take_word(p);
  const char *name = gw_parser_text(p, word);
  const char *owner =
      left->kind == N_NAME && !left->global && *left->name != '@' ? left->name : NULL;
  if (!gw_parser_accept(p, T_LEFT_PAREN)) {
    if (owner && !strcmp(owner, "Math") && (!strcmp(name, "PI") || !strcmp(name, "E")))
      return up_to_here(p, gw_tree_literal(p, left->span, gw_float(*name == 'E' ? M_E : M_PI)));
    return gw_tree_operate(p, word, OP_INDEX, left, word_as_string(p, word));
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
static gw_tree *member_if_set(gw_parser *p, gw_tree *left, gw_token token) {
  gw_extent span = left->span;
  gw_tree *rest = gw_tree_name(p, span, "@subject");
  gw_parser_enter(p);
  rest = (gw_parser_accept(p, T_LEFT_BRACKET) ? subscript : member)(p, rest, token);
  rest = parse_rest(p, rest, P_POSTFIX);
  p->nesting--;
  if (rest->kind == N_ASSIGN || (rest->kind == N_METHOD && gw_tree_edited_root(rest, true)))
    gw_source_fail(p->lexer.source, token.span.start, "'?.' only reads; test with 'if' instead");
  gw_tree *is_unset =
      gw_tree_operate(p, span, OP_IS_UNSET, gw_tree_name(p, span, "@subject"), NULL);
  return GW_TREE(p, N_BLOCK, span, gw_tree_declare(p, span, "@subject", left),
                 GW_TREE(p, N_IF, span, is_unset, gw_tree_literal(p, span, gw_unset()), rest));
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

static gw_tree *parse_rest(gw_parser *p, gw_tree *left, precedence lowest) {
  while (next_precedence(p) >= lowest) {
    gw_token token = gw_parser_take(p);
    left = rule_of(token.kind)->infix(p, left, token);
  }
  return left;
}

static gw_tree *parse(gw_parser *p, precedence lowest) {
  const rule *first = rule_of(gw_parser_peek(p));
  if (!first->prefix) gw_parser_expected(p, "a value");
  gw_parser_enter(p);
  gw_tree *node = parse_rest(p, first->prefix(p, gw_parser_take(p)), lowest);
  p->nesting--;
  return node;
}

gw_tree *gw_parse_value(gw_parser *p) { return parse(p, P_ASSIGN); }
gw_tree *gw_parse_pattern(gw_parser *p) { return parse(p, P_AND); }

gw_tree *gw_parse_expression(gw_parser *p) {
  gw_tree *first = gw_parse_value(p);
  if (gw_parser_peek(p) != T_COMMA) return first;
  gw_tree *sequence = GW_TREE(p, N_SEQUENCE, first->span, first);
  while (gw_parser_accept(p, T_COMMA)) gw_tree_add(p, sequence, gw_parse_value(p));
  return sequence;
}

gw_tree *gw_parse_subject(gw_parser *p) {
  gw_tree *subject;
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
