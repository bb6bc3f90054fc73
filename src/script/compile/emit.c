/* Turns the syntax tree of one routine into instructions, and resolves its names on the way. */
#include <string.h>

#include "script/compile/compiler.h"

typedef struct {
  const char *name;
  bool constant;
} local;

/* Jumps that wait for their target form a chain through their operands. */
typedef struct breakable {
  struct breakable *outer;
  bool is_loop;
  uint32_t height;
  uint32_t breaks, continues;
} breakable;

typedef struct {
  const gw_compilation *job;
  gw_script_source *source;
  GW_LIST(gw_instruction) code;
  GW_LIST(gw_code_site) sites;
  GW_LIST(local) locals;
  breakable *innermost;
  uint32_t height, greatest_height, most_locals; /* Heights are of the stack of operands. */
} emitter;

static void value(emitter *e, gw_tree *node);
static void compile(emitter *e, gw_tree *node, bool used);

#define OPCODE_EFFECT(name, effect, symbol) effect,

static void emit_taking(emitter *e, gw_instruction instruction, uint32_t taken) {
  static const int effects[] = {0, GW_OPCODES(OPCODE_EFFECT)};
  GW_PUSH(e->job->scratch, &e->code, instruction);
  e->height += (uint32_t)effects[instruction.op] - taken;
  if (e->height > e->greatest_height) e->greatest_height = e->height;
}

static void emit(emitter *e, gw_opcode op, uint32_t operand) {
  emit_taking(e, (gw_instruction){.op = (uint8_t)op, .operand = operand},
              op == OP_POP ? operand : 0);
}

static void emit_constant(emitter *e, gw_value constant) {
  emit_taking(
      e,
      (gw_instruction){.op = OP_CONSTANT, .type = (uint8_t)constant.type, .bits = constant.integer},
      0);
}

/* The next instruction can fail, and its operands are the children of `node`. */
static void note_site(emitter *e, const gw_tree *node) {
  gw_code_site site = {e->code.count, node->at, {node->span, node->span}};
  if (node->first) site.operands[0] = node->first->span;
  if (node->first && node->first->next)
    site.operands[1] = (gw_extent){node->first->next->span.start, node->last->span.end};
  GW_PUSH(e->job->scratch, &e->sites, site);
}

static void emit_operator(emitter *e, const gw_tree *node) {
  if (node->op != OP_NOT && node->op != OP_IS_UNSET) note_site(e, node);
  emit(e, node->op, 0);
}

static void emit_jump(emitter *e, gw_opcode op, uint32_t *chain) {
  emit(e, op, *chain);
  *chain = e->code.count - 1;
}

static void land_jumps(emitter *e, uint32_t chain) {
  while (chain != GW_NONE) {
    gw_instruction *jump = &e->code.items[chain];
    chain = jump->operand;
    jump->operand = e->code.count;
  }
}

static gw_address add_local(emitter *e, const char *name, bool constant, uint32_t at) {
  if (e->locals.count == GW_MAX_LOCALS)
    gw_source_fail(e->source, at, "more than %d local variables; use a map", GW_MAX_LOCALS);
  GW_PUSH(e->job->scratch, &e->locals, (local){name, constant});
  if (e->locals.count > e->most_locals) e->most_locals = e->locals.count;
  return (gw_address){.local = true, .index = e->locals.count - 1};
}

static gw_address address_of(emitter *e, const gw_tree *name) {
  for (uint32_t i = e->locals.count; !name->global && i--;)
    if (!strcmp(e->locals.items[i].name, name->name))
      return (gw_address){.local = true, .index = i};
  gw_scope *scope = e->job->scope;
  uint32_t slot = gw_scope_add(scope, name->global ? GW_NONE : e->job->model, name->name);
  return (gw_address){.index = slot,
                      .fallback = name->global ? slot : gw_scope_add(scope, GW_NONE, name->name)};
}

/* `op` is the opcode for a local; the one for a slot follows it. */
static gw_instruction on_variable(gw_opcode op, gw_address address) {
  return (gw_instruction){
      .op = (uint8_t)(op + !address.local), .operand = address.index, .fallback = address.fallback};
}

/* A borrowed value is only looked into, so the variable may go on editing it in place. */
static void load(emitter *e, gw_address address, bool borrowed) {
  gw_instruction instruction = on_variable(OP_LOAD_LOCAL, address);
  instruction.count = borrowed;
  emit_taking(e, instruction, 0);
}

/* The children of `node`; `looked_into` is one that the result cannot contain, or NULL. */
static void operands(emitter *e, gw_tree *node, const gw_tree *looked_into) {
  GW_EACH_CHILD(child, node) {
    value(e, child);
    if (child == looked_into && child->kind == N_NAME && !node->has_effects)
      e->code.items[e->code.count - 1].count = true;
  }
}

/* Resolves the variable of a place, and pushes the keys that lead from there to the place. */
static uint32_t keys(emitter *e, gw_tree *place) {
  if (place->kind == N_NAME) {
    place->address = address_of(e, place);
    return 0;
  }
  uint32_t count = keys(e, place->first);
  value(e, place->last);
  return count + 1;
}

static void emit_method(emitter *e, const gw_method *method, uint32_t count) {
  emit_taking(e, (gw_instruction){.op = OP_METHOD, .count = (uint16_t)count, .method = method},
              count);
}

static void emit_edit(emitter *e, const gw_tree *root, uint32_t key_count) {
  gw_instruction edit = on_variable(OP_EDIT_LOCAL, root->address);
  edit.count = (uint16_t)key_count;
  emit_taking(e, edit, key_count);
}

static void method_call(emitter *e, gw_tree *node, bool used) {
  const gw_tree *root = gw_tree_edited_root(node, used);
  if (root) {
    uint32_t key_count = keys(e, node->first);
    emit_constant(e, gw_unset()); /* Room for the receiver. */
    for (gw_tree *argument = node->first->next; argument; argument = argument->next)
      value(e, argument);
    note_site(e, node);
    emit_edit(e, root, key_count);
  } else {
    operands(e, node, node->method->effect == GW_PEEKS ? node->first : NULL);
    note_site(e, node);
  }
  emit_method(e, node->method, node->count);
}

static void call(emitter *e, gw_tree *node) {
  operands(e, node, NULL);
  node->function = gw_scope_function(e->job->scope, e->job->model, node->name);
  note_site(e, node);
  emit_taking(
      e,
      (gw_instruction){.op = OP_CALL, .count = (uint16_t)node->count, .function = node->function},
      node->count);
}

static void collection(emitter *e, gw_tree *node) {
  operands(e, node, NULL);
  note_site(e, node);
  gw_type type = node->kind == N_MAP ? GW_MAP : GW_ARRAY;
  emit_taking(e, (gw_instruction){.op = OP_COLLECT, .type = (uint8_t)type, .operand = node->count},
              node->count);
}

/* With the old value on the stack if the assignment has an operator. */
static void new_value(emitter *e, gw_tree *assignment) {
  if (assignment->count > 1) value(e, assignment->last);
  if (assignment->op) emit_operator(e, assignment);
}

static void assign_variable(emitter *e, gw_tree *node, bool used) {
  keys(e, node->first);
  gw_address address = node->first->address;
  if (address.local && e->locals.items[address.index].constant)
    gw_source_fail(e->source, node->at, "'%s' is a constant; declare it with 'let'",
                   node->first->name);
  if (node->op) load(e, address, false);
  if (used && node->postfix) emit(e, OP_PICK, e->height - 1);
  new_value(e, node);
  if (used && !node->postfix) emit(e, OP_PICK, e->height - 1);
  emit_taking(e, on_variable(OP_STORE_LOCAL, address), 0);
}

/* Reads a place whose keys are on the stack from `first_key` on. Returns where its keys end. */
static uint32_t read_place(emitter *e, const gw_tree *place, uint32_t first_key) {
  if (place->kind == N_NAME) {
    load(e, place->address, true);
    return first_key;
  }
  uint32_t key = read_place(e, place->first, first_key);
  emit(e, OP_PICK, key);
  emit_operator(e, place);
  return key + 1;
}

/* `whole[key] = value` is `whole.set(key, value)`. */
static void assign_part(emitter *e, gw_tree *node) {
  gw_tree *place = node->first;
  uint32_t old_value = e->height;
  if (node->postfix) emit_constant(e, gw_unset());
  uint32_t first_key = e->height, key_count = keys(e, place->first);
  emit_constant(e, gw_unset()); /* Room for the receiver. */
  value(e, place->last);
  if (node->op) {
    emit(e, OP_PICK, read_place(e, place->first, first_key) + 1);
    emit_operator(e, place);
  }
  if (node->postfix) {
    emit(e, OP_PICK, e->height - 1);
    emit(e, OP_PLACE, old_value);
  }
  new_value(e, node);
  note_site(e, place);
  emit_edit(e, gw_tree_root(place), key_count);
  emit_method(e, gw_method_find("@set"), 3);
  if (node->postfix) emit(e, OP_POP, 1);
}

static void declare(emitter *e, gw_tree *node) {
  value(e, node->first);
  node->address = add_local(e, node->name, node->constant, node->at);
  emit(e, OP_STORE_LOCAL, node->address.index);
}

static void logic(emitter *e, gw_tree *node) {
  uint32_t done = GW_NONE;
  value(e, node->first);
  emit_jump(e, node->op, &done);
  value(e, node->last);
  land_jumps(e, done);
}

static void sequence(emitter *e, gw_tree *node, bool used) {
  uint32_t outer_locals = e->locals.count;
  GW_EACH_CHILD(part, node) compile(e, part, used && !part->next);
  if (used && !node->first) emit_constant(e, gw_unset());
  if (node->kind == N_BLOCK) e->locals.count = outer_locals;
}

static void branches(emitter *e, gw_tree *node, bool used) {
  uint32_t done = GW_NONE;
  for (gw_tree *condition = node->first; condition->next; condition = condition->next->next) {
    uint32_t skip = GW_NONE;
    value(e, condition);
    emit_jump(e, OP_JUMP_UNLESS, &skip);
    compile(e, condition->next, used);
    emit_jump(e, OP_JUMP, &done);
    e->height -= used;
    land_jumps(e, skip);
  }
  compile(e, node->last, used);
  land_jumps(e, done);
}

/* Returns the chain of its `break`s; its `continue`s go to its end. */
static uint32_t breakable_body(emitter *e, gw_tree *node, uint32_t breaks) {
  breakable inner = {e->innermost, node->kind == N_LOOP, e->height, breaks, GW_NONE};
  e->innermost = &inner;
  compile(e, node->last, false);
  e->innermost = inner.outer;
  land_jumps(e, inner.continues);
  return inner.breaks;
}

static void loop(emitter *e, gw_tree *node) {
  uint32_t to_body = GW_NONE, exits = GW_NONE;
  if (node->body_first) emit_jump(e, OP_JUMP, &to_body);
  uint32_t top = e->code.count;
  value(e, node->first);
  emit_jump(e, OP_JUMP_UNLESS, &exits);
  land_jumps(e, to_body);
  exits = breakable_body(e, node, exits);
  compile(e, node->first->next, false);
  note_site(e, node);
  emit(e, OP_REPEAT, top);
  land_jumps(e, exits);
}

static void leave(emitter *e, const gw_tree *node) {
  bool continues = node->kind == N_CONTINUE;
  breakable *target = e->innermost;
  while (target && continues && !target->is_loop) target = target->outer;
  if (!target)
    gw_source_fail(e->source, node->at, "'%s' is outside a loop", continues ? "continue" : "break");
  uint32_t height = e->height;
  if (height > target->height) emit(e, OP_POP, height - target->height);
  emit_jump(e, OP_JUMP, continues ? &target->continues : &target->breaks);
  e->height = height;
}

/* Leaves a value on the stack if that is in the nature of the node, or it is told to. */
static void dispatch(emitter *e, gw_tree *node, bool used) {
  switch (node->kind) {
    case N_LITERAL:
      node->value = gw_value_copy(e->job->constants, node->value);
      if (used) emit_constant(e, node->value);
      break;
    case N_NAME:
      node->address = address_of(e, node);
      load(e, node->address, false);
      break;
    case N_ARRAY:
    case N_MAP:
      collection(e, node);
      break;
    case N_OPERATE:
      operands(e, node, node->op == OP_INDEX ? node->first : node->op == OP_IN ? node->last : NULL);
      emit_operator(e, node);
      break;
    case N_LOGIC:
      logic(e, node);
      break;
    case N_RANGE:
      gw_source_fail(e->source, node->at, "a range can only follow 'in', or be a case of a switch");
    case N_METHOD:
      method_call(e, node, used);
      break;
    case N_CALL:
      call(e, node);
      break;
    case N_ASSIGN:
      if (node->first->kind == N_NAME)
        assign_variable(e, node, used);
      else
        assign_part(e, node);
      break;
    case N_DECLARE:
      declare(e, node);
      break;
    case N_SEQUENCE:
    case N_BLOCK:
      sequence(e, node, used);
      break;
    case N_IF:
      branches(e, node, used);
      break;
    case N_LOOP:
      loop(e, node);
      break;
    case N_SWITCH:
      land_jumps(e, breakable_body(e, node, GW_NONE));
      break;
    case N_BREAK:
    case N_CONTINUE:
      leave(e, node);
      break;
    case N_RETURN:
      value(e, node->first);
      emit(e, OP_RETURN, 0);
      break;
  }
}

static void compile(emitter *e, gw_tree *node, bool used) {
  uint32_t height = e->height;
  node->code.start = e->code.count;
  dispatch(e, node, used);
  if (used && e->height == height) emit_constant(e, gw_unset());
  if (!used && e->height > height) emit(e, OP_POP, 1);
  node->code.end = e->code.count;
  if (e->most_locals + e->greatest_height >= GW_MAX_STACK)
    gw_source_fail(e->source, node->at,
                   "more than %d values would be computed at once; build this in steps",
                   GW_MAX_STACK);
}

static void value(emitter *e, gw_tree *node) { compile(e, node, true); }

gw_chunk gw_routine_compile(const gw_compilation *job, gw_script_source *source,
                            const gw_routine *routine) {
  emitter e = {.job = job, .source = source};
  for (uint32_t i = 0; i < routine->locals.count; i++)
    add_local(&e, routine->locals.items[i], false, routine->span.start);
  compile(&e, routine->body, routine->name || !gw_kind_is_action(job->kind));
  return (gw_chunk){
      .source = source->text,
      .code = gw_copy(job->code, e.code.items, e.code.count * sizeof *e.code.items),
      .sites = gw_copy(job->code, e.sites.items, e.sites.count * sizeof *e.sites.items),
      .length = e.code.count,
      .site_count = e.sites.count,
      .parameter_count = (uint16_t)routine->parameter_count,
      .local_count = (uint16_t)e.most_locals,
      .frame_size = (uint16_t)(e.most_locals + e.greatest_height + 1)};
}
