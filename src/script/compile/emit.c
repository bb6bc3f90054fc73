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
  const gw_tree *node;
  uint32_t height;
  uint32_t breaks, continues;
} breakable;

/* A block that is being compiled, with the number of locals outside it. */
typedef struct open_block {
  const struct open_block *outer;
  gw_strings declared;
  uint32_t outer_locals;
} open_block;

typedef struct {
  const gw_compilation *job;
  gw_script_source *source;
  GW_LIST(gw_instruction) code;
  GW_LIST(gw_code_site) sites;
  GW_LIST(gw_fault_site) fault_sites;
  GW_LIST(local) locals;
  gw_table constants; /* The variables of the model that it has declared so. */
  const open_block *block;
  bool javascript;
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

static uint32_t find_local(const emitter *e, const char *name) {
  uint32_t i = e->locals.count;
  while (i-- && strcmp(e->locals.items[i].name, name) != 0) continue;
  return i;
}

/* In JavaScript a `let` hides outer names in all its block, also before it. */
static void refuse_early_use(const emitter *e, const gw_tree *name, uint32_t found) {
  for (const open_block *block = e->block;
       block && (found == GW_NONE || found < block->outer_locals); block = block->outer)
    for (uint32_t i = 0; i < block->declared.count; i++)
      if (!strcmp(block->declared.items[i], name->name))
        gw_source_fail(e->source, name->at,
                       "'%s' is used where its declaration may not have run; declare it earlier",
                       name->name);
}

static gw_address address_of(emitter *e, const gw_tree *name) {
  uint32_t found = name->global ? GW_NONE : find_local(e, name->name);
  if (!name->global) refuse_early_use(e, name, found);
  if (found != GW_NONE) return (gw_address){.local = true, .index = found};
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
    if (child == looked_into && child->kind == N_NAME && !node->has_effects &&
        (!e->javascript || node->op == OP_IN))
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

static void emit_method(emitter *e, const gw_method *method, uint32_t count, bool spreads) {
  emit_taking(e,
              (gw_instruction){.op = OP_METHOD,
                               .type = spreads ? GW_SPREADS : 0,
                               .count = (uint16_t)count,
                               .method = method},
              count);
}

/* `last` is the last argument, if the method keeps that in one place. */
static void emit_edit(emitter *e, const gw_tree *root, uint32_t key_count, const gw_tree *last) {
  gw_instruction edit = on_variable(OP_EDIT_LOCAL, root->address);
  edit.count = (uint16_t)key_count;
  if (last && (last->kind == N_LITERAL || last->kind == N_ARRAY || last->kind == N_MAP))
    edit.type = GW_FRESH;
  emit_taking(e, edit, key_count);
}

/* The variable that an edit of `part` can be run on as a whole; else NULL. In JavaScript that only
 * spares references, and so must not change what is worked out first, or what the edit gives. */
static const gw_tree *root_to_edit(const emitter *e, const gw_tree *edit, gw_tree *part,
                                   bool used) {
  const gw_tree *root = gw_tree_root(part);
  if (!root || !e->javascript) return root;
  GW_EACH_CHILD(child, edit) if (child->has_effects) return NULL;
  return used || edit->spreads || (!root->global && find_local(e, root->name) != GW_NONE) ? NULL
                                                                                          : root;
}

static void method_call(emitter *e, gw_tree *node, bool used) {
  const gw_method *method = node->method;
  if (method->effect == GW_ITERATES && !node->iterated)
    gw_source_fail(
        e->source, node->at,
        "'%s()' gives an iterator, which only a loop can take; [...all%s()] makes an array",
        method->names, method->names);
  const gw_tree *root =
      gw_tree_edited_root(node, used) ? root_to_edit(e, node, node->first, used) : NULL;
  if (root) {
    uint32_t key_count = keys(e, node->first);
    emit_constant(e, gw_unset()); /* Room for the receiver. */
    for (gw_tree *argument = node->first->next; argument; argument = argument->next)
      value(e, argument);
    note_site(e, node);
    emit_edit(e, root, key_count, !strcmp(method->names, ".push") ? node->last : NULL);
  } else {
    operands(e, node, method->effect == GW_PEEKS ? node->first : NULL);
    note_site(e, node);
  }
  emit_method(e, method, node->count, node->spreads);
}

/* `page.fill("x")` is the client's while there is no variable `page`. */
static void method_statement(emitter *e, gw_tree *node) {
  uint32_t skip = GW_NONE;
  gw_address owner = address_of(e, node->first);
  node->for_client = !owner.local;
  if (node->for_client) {
    emit_jump(e, OP_SKIP_UNSET, &skip);
    emit_taking(e, on_variable(OP_LOAD_LOCAL, owner), 1);
  }
  method_call(e, node, false);
  emit(e, OP_POP, 1);
  land_jumps(e, skip);
}

static bool is_never_a_collection(const gw_tree *node) {
  if (node->kind == N_LITERAL) return !gw_is_collection(node->value);
  return node->kind == N_OPERATE && node->op != OP_INDEX;
}

/* Whether JavaScript can work it out from a frozen first operand. That has no identity, so it must
 * not be searched for a collection. */
static bool only_looks(const gw_tree *node) {
  if (node->has_effects) return false;
  if (node->kind == N_OPERATE) return node->op == OP_INDEX;
  if (node->kind != N_METHOD || node->method->effect != GW_PEEKS || !node->first || node->spreads)
    return false;
  for (const gw_tree *argument = node->first->next; argument; argument = argument->next)
    if (!is_never_a_collection(argument)) return false;
  return true;
}

/* Works out `node`, which may then be frozen. Returns the load that it came from if so, or GW_NONE.
 */
static uint32_t look(emitter *e, gw_tree *node) {
  uint32_t start = e->code.count;
  if (!only_looks(node)) {
    value(e, node);
    if (node->kind != N_NAME || node->address.local) return GW_NONE;
    e->code.items[start].count = true;
    return start;
  }
  start = look(e, node->first);
  for (gw_tree *argument = node->first->next; argument; argument = argument->next)
    value(e, argument);
  note_site(e, node);
  if (node->kind == N_OPERATE)
    emit(e, OP_INDEX, 0);
  else
    emit_method(e, node->method, node->count, false);
  return node->kind == N_OPERATE || node->method->flow ? start : GW_NONE;
}

static bool stores(const gw_tree *node) {
  GW_EACH_CHILD(child, node) if (child->has_effects && stores(child)) return true;
  const gw_tree *root = node->kind == N_ASSIGN   ? gw_tree_root(node->first)
                        : node->kind == N_METHOD ? gw_tree_edited_root((gw_tree *)node, true)
                                                 : NULL;
  if (root)
    return *root->name != '@' ||
           (node->kind == N_METHOD && !strcmp(node->method->names, "@refill"));
  return node->kind == N_ASSIGN || (node->kind == N_METHOD && node->method->effect == GW_EDITS) ||
         node->kind == N_THROW;
}

static void refuse_local_callee(emitter *e, const gw_tree *node) {
  const char *dot = strchr(node->name, '.');
  const char *owner =
      dot ? gw_copy_span(e->job->scratch, node->name, (size_t)(dot - node->name)) : node->name;
  if ((!dot && !e->javascript) || find_local(e, owner) == GW_NONE) return;
  if (dot) gw_source_fail(e->source, node->at, "scripts have no '%s()'; write it with a loop", dot);
  gw_source_fail(e->source, node->at,
                 "a function is not a value, so the local '%s' cannot be called; call a function "
                 "by its own name",
                 owner);
}

static void call(emitter *e, gw_tree *node, bool used) {
  uint32_t skip = GW_NONE;
  refuse_local_callee(e, node);
  node->function = gw_scope_function(e->job->scope, e->job->model, e->job->dialect, node->name);
  node->for_client |= !used;
  if (node->for_client && !stores(node)) {
    emit_jump(e, OP_SKIP_CALL, &skip);
    e->code.items[skip].function = node->function;
  }
  operands(e, node, NULL);
  note_site(e, node);
  emit_taking(e,
              (gw_instruction){.op = OP_CALL,
                               .type = (uint8_t)((node->spreads ? GW_SPREADS : 0) |
                                                 (node->for_client ? GW_STATEMENT : 0)),
                               .count = (uint16_t)node->count,
                               .function = node->function},
              node->count);
  land_jumps(e, skip);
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

/* JavaScript's `n++` gives a number, also if `n` was a string. */
static void keep_old_value(emitter *e, const gw_tree *assignment) {
  if (e->javascript) {
    note_site(e, assignment);
    emit(e, OP_PLUS, 0);
  }
  emit(e, OP_PICK, e->height - 1);
}

static void assign_variable(emitter *e, gw_tree *node, bool used) {
  keys(e, node->first);
  gw_address address = node->first->address;
  bool constant = address.local ? e->locals.items[address.index].constant
                                : !node->first->global &&
                                      gw_table_find(&e->constants, 0, node->first->name) != GW_NONE;
  if (node->constant && e->javascript) gw_table_add(&e->constants, 0, node->first->name);
  if (constant)
    gw_source_fail(e->source, node->at, "'%s' is a constant; declare it with 'let'",
                   node->first->name);
  if (node->op) load(e, address, false);
  if (used && node->postfix) keep_old_value(e, node);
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
static void assign_part(emitter *e, gw_tree *node, bool used) {
  gw_tree *place = node->first;
  const gw_tree *root = root_to_edit(e, node, place, used);
  bool keeps_old = node->postfix && used;
  uint32_t old_value = e->height;
  if (keeps_old) emit_constant(e, gw_unset());
  uint32_t first = e->height, key_count = root ? keys(e, place->first) : 0;
  if (root)
    emit_constant(e, gw_unset()); /* Room for the receiver. */
  else
    value(e, place->first);
  value(e, place->last);
  if (node->op) {
    if (!root) emit(e, OP_PICK, first);
    emit(e, OP_PICK, (root ? read_place(e, place->first, first) : first) + 1);
    emit_operator(e, place);
  }
  if (keeps_old) {
    keep_old_value(e, node);
    emit(e, OP_PLACE, old_value);
  }
  new_value(e, node);
  note_site(e, place);
  if (root) emit_edit(e, root, key_count, node->op ? NULL : node->last);
  emit_method(e, gw_library_find(e->job->dialect, "@set"), 3, false);
  if (keeps_old) emit(e, OP_POP, 1);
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
  open_block block = {e->block, node->declared, e->locals.count};
  if (block.declared.count) e->block = &block;
  if (block.declared.count > GW_MAX_LOCALS)
    gw_source_fail(e->source, node->at, "more than %d local variables; use a map", GW_MAX_LOCALS);
  GW_EACH_CHILD(part, node) compile(e, part, used && !part->next);
  e->block = block.outer;
  if (node->kind == N_BLOCK) e->locals.count = block.outer_locals;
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
  breakable inner = {e->innermost, node, e->height, breaks, GW_NONE};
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

static bool has_label(const breakable *target, const char *label) {
  return target && target->node->kind == N_SWITCH && target->node->name &&
         !strcmp(target->node->name, label);
}

static bool is_target(const breakable *target, const gw_tree *jump) {
  bool loop = target->node->kind == N_LOOP;
  if (jump->kind == N_CONTINUE)
    return loop && (!jump->name || has_label(target->outer, jump->name));
  return jump->name ? has_label(target, jump->name) : loop || !target->node->name;
}

static void leave(emitter *e, gw_tree *node) {
  bool continues = node->kind == N_CONTINUE;
  breakable *target = e->innermost;
  for (; target && !is_target(target, node); target = target->outer)
    if (has_label(target, GW_CALLBACK_LABEL))
      gw_source_fail(e->source, node->at, "only 'return' can leave a callback");
  if (!target)
    gw_source_fail(e->source, node->at, "'%s' is outside a loop%s",
                   continues ? "continue" : "break", node->name ? " with that label" : "");
  node->target = target->node;
  uint32_t height = e->height;
  if (height > target->height) emit(e, OP_POP, height - target->height);
  emit_jump(e, OP_JUMP, continues ? &target->continues : &target->breaks);
  e->height = height;
}

static void literal(emitter *e, gw_tree *node) {
  node->value = gw_value_copy(e->job->constants, node->value);
  emit_constant(e, node->value);
  if (!e->javascript || !gw_is_collection(node->value)) return;
  note_site(e, node);
  emit(e, OP_THAW, 0);
}

static void variable(emitter *e, gw_tree *node) {
  node->address = address_of(e, node);
  for (uint32_t i = 0;
       e->javascript && !node->address.local && !node->global && i < e->job->syntax.functions.count;
       i++)
    if (!strcmp(e->job->syntax.functions.items[i].name, node->name))
      gw_source_fail(e->source, node->at, "a function is not a value; call it, as in %s()",
                     node->name);
  load(e, node->address, false);
  if (!strcmp(node->name, "@kept")) e->code.items[e->code.count - 1].type = GW_SIFTED;
}

/* Leaves a value on the stack if that is in the nature of the node, or it is told to. */
static void dispatch(emitter *e, gw_tree *node, bool used) {
  if (e->javascript && only_looks(node)) {
    uint32_t start = look(e, node);
    if (start != GW_NONE) emit(e, OP_CLAIM, start);
    return;
  }
  switch (node->kind) {
    case N_LITERAL:
      if (used) literal(e, node);
      break;
    case N_NAME:
      variable(e, node);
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
      node->for_client &= !used;
      if (node->for_client)
        method_statement(e, node);
      else
        method_call(e, node, used);
      break;
    case N_CALL:
      call(e, node, used);
      break;
    case N_ASSIGN:
      if (node->first->kind == N_NAME)
        assign_variable(e, node, used);
      else
        assign_part(e, node, used);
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
    case N_THROW:
      operands(e, node, NULL);
      note_site(e, node);
      emit_taking(e, (gw_instruction){.op = OP_THROW, .count = (uint16_t)node->count}, node->count);
      break;
  }
}

static bool may_be_a_number(const gw_tree *node) {
  if (node->kind == N_OPERATE)
    return node->op != OP_NOT && node->op != OP_IS_UNSET && !GW_IS_COMPARISON(node->op);
  return node->kind != N_LITERAL || gw_is_number(node->value);
}

static void note_fault_site(emitter *e, const gw_tree *node, bool used) {
  bool compares = node->kind == N_OPERATE;
  gw_extent text =
      compares ? (gw_extent){node->first->span.start, node->last->span.end} : node->span;
  if (compares ? may_be_a_number(node->first) && may_be_a_number(node->last) && used : !used)
    GW_PUSH(e->job->scratch, &e->fault_sites, (gw_fault_site){node->code, text, compares});
}

static void compile(emitter *e, gw_tree *node, bool used) {
  uint32_t height = e->height;
  node->code.start = e->code.count;
  dispatch(e, node, used);
  if (used && e->height == height) emit_constant(e, e->javascript ? gw_undefined() : gw_unset());
  if (!used && e->height > height) emit(e, OP_POP, 1);
  node->code.end = e->code.count;
  if (node->fault_site) note_fault_site(e, node, used);
  if (e->most_locals + e->greatest_height >= GW_MAX_STACK)
    gw_source_fail(e->source, node->at,
                   "more than %d values would be computed at once; build this in steps",
                   GW_MAX_STACK);
}

static void value(emitter *e, gw_tree *node) { compile(e, node, true); }

gw_chunk gw_routine_compile(const gw_compilation *job, gw_script_source *source,
                            const gw_routine *routine) {
  emitter e = {.job = job,
               .source = source,
               .constants.arena = job->scratch,
               .javascript = job->dialect == GW_JAVASCRIPT};
  for (uint32_t i = 0; i < routine->locals.count; i++)
    add_local(&e, routine->locals.items[i], false, routine->span.start);
  compile(&e, routine->body, routine->name || !gw_kind_is_action(job->kind));
  return (gw_chunk){
      .source = source->text,
      .code = gw_copy(job->code, e.code.items, e.code.count * sizeof *e.code.items),
      .sites = gw_copy(job->code, e.sites.items, e.sites.count * sizeof *e.sites.items),
      .fault_sites = gw_copy(job->code, e.fault_sites.items,
                             e.fault_sites.count * sizeof *e.fault_sites.items),
      .fault_site_count = e.fault_sites.count,
      .javascript = e.javascript,
      .has_rest = routine->has_rest,
      .length = e.code.count,
      .site_count = e.sites.count,
      .parameter_count = (uint16_t)routine->parameter_count,
      .local_count = (uint16_t)e.most_locals,
      .frame_size = (uint16_t)(e.most_locals + e.greatest_height + 1)};
}
