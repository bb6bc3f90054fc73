/* Functions that are declared by name, and callbacks. */
#include <string.h>

#include "script/compile/parser.h"

typedef enum { KEYWORD, ARROW, RHAI_FUNCTION, CLOSURE } function_style;

bool gw_parser_at_function(const gw_parser *p) {
  if (gw_parser_peek(p) == T_NAME) return gw_parser_peek_second(p) == T_ARROW;
  if (gw_parser_peek(p) != T_LEFT_PAREN) return gw_parser_peek(p) == T_FUNCTION;
  gw_parser ahead = *p;
  gw_parser_take(&ahead);
  if (gw_parser_accept(&ahead, T_NAME)) {
    gw_token_kind next = gw_parser_peek(&ahead);
    if (next != T_COMMA && next != T_ASSIGN && next != T_RIGHT_PAREN) return false;
  } else if (!gw_parser_at_pattern(&ahead) && gw_parser_peek(&ahead) != T_SPREAD &&
             gw_parser_peek(&ahead) != T_RIGHT_PAREN) {
    return false;
  }
  return gw_parser_past_brackets(p).lexer.token.kind == T_ARROW;
}

bool gw_parser_at_closure(const gw_parser *p) {
  return !p->javascript && (gw_parser_peek(p) == T_BIT_OR || gw_parser_peek(p) == T_OR);
}

/* Adds what its pattern or its default needs to `prologue`. */
static void parameter(gw_parser *p, gw_routine *routine, gw_tree *prologue) {
  gw_extent span = p->lexer.token.span;
  if (routine->has_rest) gw_parser_expected(p, "no parameter after the one with '...'");
  if (routine->locals.count == GW_MAX_LOCALS)
    gw_parser_fail(p, span.start, "more than %d local variables; use a map", GW_MAX_LOCALS);
  routine->has_rest = gw_parser_accept(p, T_SPREAD);
  if (routine->has_rest) gw_parser_need(p, GW_JAVASCRIPT, span, "a parameter with '...'");
  bool plain = !gw_parser_at_pattern(p);
  const char *name = plain ? gw_parser_name(p)
                           : gw_format(gw_parser_arena(p), "@parameter%u", routine->locals.count);
  GW_PUSH(gw_parser_arena(p), &routine->locals, name);
  gw_tree *binding =
      plain ? NULL : gw_parse_target(p, (gw_token){.kind = T_LET, .span = span}, name);
  if (gw_parser_peek(p) == T_ASSIGN)
    gw_tree_add(p, prologue,
                gw_tree_assign(p, span, OP_NONE, gw_tree_name(p, span, name),
                               gw_parse_default(p, gw_tree_name(p, span, name))));
  if (binding) gw_tree_add(p, prologue, binding);
}

static void parameters(gw_parser *p, gw_routine *routine, function_style style, gw_tree *prologue) {
  if (style == ARROW && gw_parser_peek(p) == T_NAME) {
    parameter(p, routine, prologue);
  } else if (style != CLOSURE || !gw_parser_accept(p, T_OR)) {
    gw_parser_expect(p, style == CLOSURE ? T_BIT_OR : T_LEFT_PAREN, "'('");
    while (gw_parser_more(p, routine->locals.count, style == CLOSURE ? T_BIT_OR : T_RIGHT_PAREN))
      parameter(p, routine, prologue);
  }
  routine->parameter_count = routine->locals.count;
  if (style == ARROW) gw_parser_expect(p, T_ARROW, "'=>'");
}

/* In braces, Rhai gives the value of the last statement, and JavaScript only what it returns. */
static gw_tree *body(gw_parser *p, function_style style) {
  if ((style == ARROW || style == CLOSURE) && gw_parser_peek(p) != T_LEFT_BRACE)
    return gw_tree_statement(gw_parse_value(p));
  gw_parser_expect(p, T_LEFT_BRACE, "'{'");
  gw_tree *code = gw_parse_statements(p, T_RIGHT_BRACE);
  if (style == KEYWORD || style == ARROW)
    gw_tree_add(p, code, gw_tree_nothing(p));
  else if (code->last && code->last->kind == N_CALL)
    code->last->for_client = p->lexer.source->text[code->last->span.end] == ';';
  return code;
}

/* From the parameters on. */
static gw_routine function(gw_parser *p, function_style style, bool *uses_this) {
  gw_routine routine = {.span = p->lexer.token.span};
  gw_parser outer = *p;
  p->hoisted = &routine.locals;
  p->declared = NULL;
  p->uses_this = uses_this;
  p->blocks++;
  gw_tree *prologue = gw_tree_new(p, N_BLOCK, routine.span, NULL);
  parameters(p, &routine, style, prologue);
  routine.body = body(p, style);
  if (prologue->count) {
    gw_tree_add(p, prologue, routine.body);
    routine.body = prologue;
  }
  routine.span.end = p->last_end;
  p->blocks--;
  p->hoisted = outer.hoisted;
  p->declared = outer.declared;
  p->uses_this = outer.uses_this;
  return routine;
}

static void declare(gw_parser *p, const char *name, function_style style) {
  if (p->blocks)
    gw_parser_fail(p, p->lexer.token.span.start,
                   "declare function '%s' at the top level of a script, outside all braces", name);
  gw_routine routine = function(p, style, NULL);
  routine.name = name;
  GW_PUSH(gw_parser_arena(p), &p->syntax->functions, routine);
}

void gw_parse_function_declaration(gw_parser *p) {
  gw_token keyword = gw_parser_take(p);
  if (keyword.kind != T_FUNCTION) gw_parser_need(p, GW_RHAI, keyword.span, "'fn'");
  declare(p, gw_parser_name(p), keyword.kind == T_FUNCTION ? KEYWORD : RHAI_FUNCTION);
}

static function_style start_of_value(gw_parser *p) {
  if (gw_parser_at_closure(p)) return CLOSURE;
  if (!gw_parser_accept(p, T_FUNCTION)) return ARROW;
  gw_parser_accept(p, T_NAME);
  return KEYWORD;
}

void gw_parse_function_value(gw_parser *p, const char *name) {
  declare(p, name, start_of_value(p));
}

/* Makes each `return` leave the callback alone, with its value in `@said`. */
static bool confine_returns(gw_parser *p, gw_tree *node) {
  bool any = false;
  if (node->kind == N_SWITCH && node->name && !strcmp(node->name, GW_CALLBACK_LABEL)) return false;
  GW_EACH_CHILD(child, node) any |= child->has_effects && confine_returns(p, child);
  if (node->kind != N_RETURN) return any;
  gw_tree *next = node->next, *leave = gw_tree_new(p, N_BREAK, node->span, NULL);
  leave->name = GW_CALLBACK_LABEL;
  *node = *GW_TREE(
      p, N_SEQUENCE, node->span,
      gw_tree_assign(p, node->span, OP_NONE, gw_tree_name(p, node->span, "@said"), node->first),
      leave);
  node->next = next;
  return true;
}

static bool jumps(const gw_tree *node) {
  GW_EACH_CHILD(child, node) if (child->has_effects && jumps(child)) return true;
  return node->kind == N_BREAK || node->kind == N_CONTINUE;
}

static gw_tree *confined(gw_parser *p, gw_tree *code) {
  gw_extent span = code->span;
  if (!confine_returns(p, code) && !jumps(code)) return code;
  gw_tree *labelled = GW_TREE(
      p, N_SWITCH, span, gw_tree_assign(p, span, OP_NONE, gw_tree_name(p, span, "@said"), code));
  labelled->name = GW_CALLBACK_LABEL;
  return GW_TREE(p, N_BLOCK, span, gw_tree_declare(p, span, "@said", gw_tree_nothing(p)), labelled,
                 gw_tree_name(p, span, "@said"));
}

gw_callback gw_parse_callback(gw_parser *p) {
  gw_callback callback = {.is_closure = gw_parser_at_closure(p)};
  gw_parser_enter(p);
  callback.routine =
      function(p, start_of_value(p), callback.is_closure ? &callback.uses_this : NULL);
  p->nesting--;
  if (callback.routine.has_rest)
    gw_parser_fail(p, callback.routine.span.start,
                   "only a function with a name can have a parameter with '...'");
  callback.routine.body = confined(p, callback.routine.body);
  return callback;
}

static gw_tree *call_by_name(gw_parser *p, const gw_routine *routine, gw_tree *arguments) {
  gw_tree *call = gw_tree_new(p, N_CALL, routine->span, NULL);
  call->name = routine->name;
  for (gw_tree *argument = arguments->first, *next;
       argument && call->count < routine->parameter_count; argument = next) {
    next = argument->next;
    gw_tree_add(p, call, argument);
  }
  return call;
}

gw_tree *gw_callback_inline(gw_parser *p, const gw_callback *callback, gw_tree *call) {
  const gw_routine *routine = &callback->routine;
  if (!routine->body) return call_by_name(p, routine, call);
  gw_extent span = routine->span;
  gw_tree *code = gw_tree_new(p, N_BLOCK, span, NULL), *argument = call->first;
  for (int i = -callback->uses_this; i < (int)routine->locals.count; i++) {
    bool given = argument && i < (int)routine->parameter_count;
    gw_tree *value = given ? argument : gw_tree_nothing(p);
    if (given) argument = argument->next;
    gw_tree_add(p, code,
                gw_tree_declare(p, span, i < 0 ? "@self" : routine->locals.items[i], value));
  }
  gw_tree_add(p, code, routine->body);
  return code;
}
