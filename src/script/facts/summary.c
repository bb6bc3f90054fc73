/* Sums up a compiled script for linking: what it reads and how, what it stores, what it calls, and
 * what each of these depends on. One pass over the syntax tree. */
#include "script/facts/aliases.h"

typedef enum { DISCARDED, TESTED, USED } usage;

/* Where the value of an expression goes. */
typedef struct {
  uint32_t node; /* GW_NONE if no store depends on it. */
  usage usage;
} destination;

typedef struct breakable {
  const struct breakable *outer;
  const gw_tree *tree;
  uint32_t node; /* Decides whether, and how often, its parts run. */
} breakable;

typedef struct {
  gw_program *program;
  const gw_chunk *chunk;
  gw_chunk_summary *summary;
  usage result;     /* What becomes of the routine's value. */
  uint32_t context; /* Decides whether the code here is entered. */
  uint32_t returns; /* Decides whether the routine has returned before here. */
  const breakable *innermost;
  uint32_t *locals;            /* The node of each. */
  const gw_tree *rounded_down; /* Of `Math.floor(a / b)`, which means to drop the fraction. */
  bool throwing;               /* The code here only makes the message of a failure. */
  bool for_client; /* The code here is an argument of a call that may be the client's. */
} walker;

static const destination nowhere = {GW_NONE, DISCARDED};

static void visit(walker *w, gw_tree *node, destination to);

static void depend(walker *w, uint32_t from, uint32_t on) {
  gw_dependences_add(w->program, from, TO_NODE, on);
}

/* A new node that depends on whether the code here runs. */
static uint32_t node_here(walker *w) {
  uint32_t node = gw_dependences_add_node(w->program);
  depend(w, node, w->context);
  depend(w, node, w->returns);
  return node;
}

static bool is_slot(const gw_tree *node) { return node->kind == N_NAME && !node->address.local; }

static void read_variable(walker *w, const gw_tree *name, uint32_t into, gw_read_kind kind,
                          gw_extent operand) {
  uint32_t index = name->address.index;
  if (name->address.local) {
    depend(w, into, w->locals[index]);
    return;
  }
  gw_dependences_add(w->program, into, TO_READ, index);
  gw_dependences_add(w->program, w->summary->reach, TO_READ, index);
  gw_slot_record *slot = &w->program->slots.items[index];
  slot->read = w->program->slots.items[name->address.fallback].read = true;
  slot->used |= !name->for_client;
  gw_read_summary read = {slot->reads, w->chunk, kind, operand};
  if (w->throwing) read = (gw_read_summary){slot->reads, w->chunk, READS_TRUTH, {0}};
  slot->reads = gw_copy(w->program->arena, &read, sizeof read);
}

/* Whether its value depends on slots alone, so that it can be worked out apart from its script. */
static bool stands_alone(const gw_tree *node) {
  if (node->has_effects || (node->kind == N_NAME && node->address.local)) return false;
  GW_EACH_CHILD(child, node) if (!stands_alone(child)) return false;
  return true;
}

static void visit_compared(walker *w, gw_tree *side, const gw_tree *other, bool below,
                           uint32_t into) {
  if (is_slot(side) && stands_alone(other))
    read_variable(w, side, into, below ? READS_BELOW : READS_ABOVE, other->code);
  else
    visit(w, side, (destination){into, USED});
}

static void visit_all(walker *w, gw_tree *first, uint32_t into) {
  for (; first; first = first->next) visit(w, first, (destination){into, USED});
}

static bool shows_float(const gw_tree *node) {
  if (node->kind == N_LITERAL) return node->value.type == GW_FLOAT;
  if (node->kind == N_METHOD) return node->method->effect == GW_FLOATS;
  if (node->kind == N_CALL)
    return node->function->built_in && node->function->built_in->effect == GW_FLOATS;
  if (node->kind != N_OPERATE && node->kind != N_ASSIGN) return false;
  return shows_float(node->last) || (node->count > 1 && shows_float(node->first));
}

static void note_dividends(walker *w, const gw_tree *node) {
  if (is_slot(node))
    gw_dependences_add(w->program, w->summary->divided, TO_READ, node->address.index);
  if (node->kind != N_OPERATE || node->op == OP_DIVIDE || node->op == OP_INDEX) return;
  GW_EACH_CHILD(operand, node) note_dividends(w, operand);
}

static void note_division(walker *w, const gw_tree *node) {
  if (w->chunk->javascript || node == w->rounded_down || node->op != OP_DIVIDE || shows_float(node))
    return;
  if (w->summary->divided == GW_NONE) w->summary->divided = gw_dependences_add_node(w->program);
  GW_EACH_CHILD(operand, node) note_dividends(w, operand);
}

static void visit_operator(walker *w, gw_tree *node, uint32_t into) {
  gw_opcode op = node->op;
  note_division(w, node);
  if (GW_IS_COMPARISON(op)) {
    visit_compared(w, node->first, node->last, op == OP_LESS || op == OP_GREATER_OR_EQUAL, into);
    visit_compared(w, node->last, node->first, op == OP_GREATER || op == OP_LESS_OR_EQUAL, into);
  } else if (op == OP_NOT || op == OP_IS_UNSET) {
    visit(w, node->first, (destination){into, TESTED});
  } else {
    visit_all(w, node->first, into);
  }
}

/* Visits a condition, and makes what follows depend on it. The caller restores the context. */
static void decide(walker *w, gw_tree *condition, usage how, uint32_t into, bool decides_effects) {
  if (!decides_effects) {
    visit(w, condition, (destination){into, how});
    return;
  }
  uint32_t decision = node_here(w);
  visit(w, condition, (destination){decision, how});
  depend(w, into, decision);
  w->context = decision;
}

static void visit_logic(walker *w, gw_tree *node, destination to) {
  uint32_t outer = w->context;
  /* `&&` gives its left side only if that is false, and so no large integer. */
  usage left = node->op == OP_AND || to.usage == DISCARDED ? TESTED : to.usage;
  decide(w, node->first, left, to.node, node->last->has_effects);
  /* The compiler takes both sides as values, which matters to a method that tidies. */
  visit(w, node->last, (destination){to.node, to.usage == DISCARDED ? TESTED : to.usage});
  w->context = outer;
}

static void visit_branches(walker *w, gw_tree *node, destination to) {
  uint32_t outer = w->context;
  for (gw_tree *condition = node->first; condition->next; condition = condition->next->next) {
    decide(w, condition, TESTED, to.node, node->has_effects);
    visit(w, condition->next, to);
  }
  visit(w, node->last, to);
  w->context = outer;
}

/* Where a later round can follow, a jump also decides about the code before it. */
static void visit_breakable(walker *w, gw_tree *node) {
  uint32_t outer = w->context;
  breakable inner = {w->innermost, node, node_here(w)};
  bool is_loop = node->kind == N_LOOP;
  w->context = inner.node;
  uint32_t returns_before = w->returns;
  if (is_loop) visit(w, node->first, (destination){inner.node, TESTED});
  w->innermost = &inner;
  visit(w, node->last, nowhere);
  w->innermost = inner.outer;
  if (is_loop) visit(w, node->first->next, nowhere);
  if (is_loop && w->returns != returns_before) depend(w, inner.node, w->returns);
  w->context = outer;
}

static void visit_jump(walker *w, const gw_tree *node) {
  const breakable *target = w->innermost;
  while (target && target->tree != node->target) target = target->outer;
  if (target) depend(w, target->node, w->context);
}

static gw_store_summary *store(walker *w, const gw_tree *variable, uint32_t node) {
  depend(w, node, w->returns); /* The value itself may have returned. */
  if (variable->address.local) {
    depend(w, w->locals[variable->address.index], node);
    return NULL;
  }
  gw_store_summary *summary = GW_NEW(w->program->arena, gw_store_summary, 1);
  *summary =
      (gw_store_summary){.next = w->summary->stores, .slot = variable->address.index, .node = node};
  gw_dependences_add(w->program, w->summary->reach, TO_WRITE, summary->slot);
  return w->summary->stores = summary;
}

/* An assignment to a part, or a method that changes its receiver. `root` may be NULL. */
static void visit_edit(walker *w, gw_tree *node, const gw_tree *root, uint32_t into) {
  uint32_t edited = node_here(w);
  visit_all(w, node->first, edited);
  depend(w, edited, w->returns);
  gw_store_summary *summary = root ? store(w, root, edited) : NULL;
  if (summary) summary->needs_old_value = true;
  if (w->chunk->javascript)
    GW_PUSH(w->program->arena, &w->summary->edits, (gw_shaped){node->shape, edited});
  depend(w, into, edited);
}

static bool is_same_slot(const gw_tree *a, const gw_tree *b) {
  return is_slot(a) && is_slot(b) && a->address.index == b->address.index;
}

/* `n++`, `n += amount`, `n = n + amount` or `n = amount + n`, or the like downwards. */
typedef struct {
  bool found, down;
  gw_tree *amount; /* NULL for 1. */
} step;

static step step_of(const gw_tree *assignment) {
  gw_tree *place = assignment->first, *value = assignment->count > 1 ? assignment->last : NULL;
  gw_opcode op = assignment->op;
  if (!op && value && value->kind == N_OPERATE) {
    if (is_same_slot(place, value->first) && value->count == 2)
      return (step){value->op == OP_ADD || value->op == OP_SUBTRACT, value->op == OP_SUBTRACT,
                    value->last};
    if (value->op == OP_ADD && is_same_slot(place, value->last))
      return (step){true, false, value->first};
  }
  bool down = op == OP_DECREMENT || op == OP_SUBTRACT;
  return (step){is_slot(place) && (down || op == OP_INCREMENT || op == OP_ADD_TO), down, value};
}

static void describe_store(gw_store_summary *summary, const gw_tree *assignment, step change) {
  const gw_tree *amount = change.amount;
  summary->stores_float = shows_float(assignment);
  summary->needs_old_value = assignment->op || change.found;
  if (!assignment->op && assignment->last->kind == N_LITERAL) {
    summary->shape = STORES_CONSTANT;
    summary->constant = assignment->last->value;
  } else if (change.found &&
             (!amount || (amount->kind == N_LITERAL && gw_is_number(amount->value)))) {
    summary->shape = change.down != (amount && gw_real(amount->value) < 0) ? STEPS_DOWN : STEPS_UP;
  }
}

static void visit_assignment(walker *w, gw_tree *node, destination to) {
  gw_tree *place = node->first;
  note_division(w, node);
  if (place->kind != N_NAME) {
    visit_edit(w, node, gw_tree_root(place), to.node);
    return;
  }
  uint32_t value = node_here(w);
  step change = step_of(node);
  if (change.found && !change.down && to.usage == DISCARDED &&
      (!change.amount || stands_alone(change.amount))) {
    read_variable(w, place, value, READS_TO_RAISE,
                  change.amount ? change.amount->code : (gw_extent){0});
    if (change.amount) visit(w, change.amount, (destination){value, USED});
  } else {
    visit_all(w, node->op ? place : place->next, value);
  }
  gw_store_summary *summary = store(w, place, value);
  if (summary) describe_store(summary, node, change);
  if (summary) w->program->slots.items[summary->slot].assigned = true;
  depend(w, to.node, value);
}

/* A local's object may also be changed through another name. */
static void add_local(walker *w, uint32_t index, uint32_t node, uint32_t shape) {
  w->locals[index] = node;
  if (w->chunk->javascript)
    GW_PUSH(w->program->arena, &w->program->shapes.locals, (gw_shaped){shape, node});
}

static void visit_declaration(walker *w, gw_tree *node) {
  uint32_t value = node_here(w);
  visit(w, node->first, (destination){value, USED});
  add_local(w, node->address.index, value, node->shape);
}

static void visit_method(walker *w, gw_tree *node, destination to) {
  const gw_tree *root = gw_tree_edited_root(node, to.usage != DISCARDED);
  if (node->for_client) node->first->for_client = true;
  if (gw_names_include(node->method->names, "Math.floor") ||
      gw_names_include(node->method->names, "Math.trunc"))
    w->rounded_down = node->first;
  if (root || (w->chunk->javascript && node->method->effect == GW_EDITS))
    visit_edit(w, node, root, to.node);
  else
    visit_all(w, node->first, to.node);
}

static void visit_throw(walker *w, gw_tree *node) {
  bool outer = w->throwing;
  w->throwing = true;
  visit_all(w, node->first, GW_NONE);
  w->throwing = outer;
  gw_dependences_add(w->program, w->summary->reach, TO_THROW, 0);
}

/* The result depends on the arguments and on all that the function reads. */
static void visit_call(walker *w, gw_tree *node, uint32_t into) {
  uint32_t arguments = node_here(w);
  bool outer = w->for_client, for_client = outer || node->for_client;
  w->for_client = outer || w->chunk->code[node->code.start].op == OP_SKIP_CALL;
  visit_all(w, node->first, arguments);
  w->for_client = outer;
  depend(w, arguments, w->returns);
  gw_call_summary call = {w->summary->calls, node->function, arguments};
  w->summary->calls = gw_copy(w->program->arena, &call, sizeof call);
  depend(w, into, arguments);
  gw_dependences_add(w->program, into, TO_FUNCTION, node->function->index);
  gw_dependences_add(w->program, w->summary->reach, for_client ? TO_CLIENT_FUNCTION : TO_FUNCTION,
                     node->function->index);
}

static void visit(walker *w, gw_tree *node, destination to) {
  switch (node->kind) {
    case N_NAME:
      read_variable(w, node, to.node, to.usage == USED ? READS_ALL : READS_TRUTH, (gw_extent){0});
      break;
    case N_OPERATE:
      visit_operator(w, node, to.node);
      break;
    case N_LOGIC:
      visit_logic(w, node, to);
      break;
    case N_METHOD:
      visit_method(w, node, to);
      break;
    case N_THROW:
      visit_throw(w, node);
      break;
    case N_CALL:
      visit_call(w, node, to.node);
      break;
    case N_ASSIGN:
      visit_assignment(w, node, to);
      break;
    case N_DECLARE:
      visit_declaration(w, node);
      break;
    case N_SEQUENCE:
    case N_BLOCK:
      GW_EACH_CHILD(part, node) visit(w, part, part->next ? nowhere : to);
      break;
    case N_IF:
      visit_branches(w, node, to);
      break;
    case N_LOOP:
    case N_SWITCH:
      visit_breakable(w, node);
      break;
    case N_BREAK:
    case N_CONTINUE:
      visit_jump(w, node);
      break;
    case N_RETURN:
      visit(w, node->first, (destination){GW_NONE, w->result == USED ? USED : TESTED});
      w->returns = node_here(w);
      break;
    default:
      visit_all(w, node->first, to.node);
      break;
  }
}

static bool only_calls(const gw_tree *node) {
  if (node->kind != N_BLOCK && node->kind != N_SEQUENCE) return node->kind == N_CALL;
  GW_EACH_CHILD(part, node) if (!only_calls(part)) return false;
  return node->count > 0;
}

static void summarise(gw_program *program, const gw_compilation *job, const gw_routine *routine,
                      gw_chunk *chunk) {
  gw_chunk_summary *summary = chunk->summary = GW_NEW(program->arena, gw_chunk_summary, 1);
  summary->reach = gw_dependences_add_node(program);
  summary->entry = routine->name ? gw_dependences_add_node(program) : GW_NONE;
  summary->divided = GW_NONE;
  summary->only_calls = only_calls(routine->body);
  walker w = {.program = program,
              .chunk = chunk,
              .summary = summary,
              .result = routine->name                  ? USED
                        : job->kind == GW_GUARD        ? TESTED
                        : gw_kind_is_action(job->kind) ? DISCARDED
                                                       : USED,
              .context = summary->entry,
              .returns = GW_NONE,
              .locals = GW_NEW(job->scratch, uint32_t, chunk->local_count)};
  if (chunk->javascript) gw_aliases_add(program, routine, chunk, job->scratch);
  for (uint32_t i = 0; i < routine->locals.count; i++)
    add_local(&w, i, node_here(&w), summary->first_local_shape + i);
  visit(&w, routine->body, (destination){GW_NONE, w.result});
}

void gw_script_summarise(gw_program *program, const gw_compilation *job) {
  summarise(program, job, &job->syntax.main, job->chunks);
  for (uint32_t i = 0; i < job->syntax.functions.count; i++)
    summarise(program, job, &job->syntax.functions.items[i], &job->chunks[1 + i]);
}
