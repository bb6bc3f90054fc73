#include "script/facts/aliases.h"

#include <string.h>

/* Shapes. GW_NONE is that of what is never a collection. */

static uint32_t find(uint32_t *parents, uint32_t member) {
  while (parents[member] != member) member = parents[member] = parents[parents[member]];
  return member;
}

static uint32_t root_of(const gw_program *program, uint32_t shape) {
  return find(program->shapes.parents.items, shape);
}

static uint32_t new_shape(gw_program *program) {
  gw_shapes *shapes = &program->shapes;
  GW_PUSH(program->arena, &shapes->parents, shapes->parts.count);
  GW_PUSH(program->arena, &shapes->parts, GW_NONE);
  return shapes->parts.count - 1;
}

static uint32_t or_new(gw_program *program, uint32_t shape) {
  return shape == GW_NONE ? new_shape(program) : shape;
}

static uint32_t parts_of(gw_program *program, uint32_t shape) {
  if (shape == GW_NONE) return GW_NONE;
  shape = root_of(program, shape);
  uint32_t parts = or_new(program, program->shapes.parts.items[shape]);
  return program->shapes.parts.items[shape] = parts;
}

/* Returns the shape that both now have. */
static uint32_t unify(gw_program *program, uint32_t a, uint32_t b) {
  uint32_t both = a == GW_NONE ? b : a, *parts = program->shapes.parts.items;
  while (a != GW_NONE && b != GW_NONE && (a = root_of(program, a)) != (b = root_of(program, b))) {
    uint32_t parts_of_a = parts[a];
    program->shapes.parents.items[b] = a;
    if (parts_of_a == GW_NONE) parts[a] = parts[b];
    a = parts_of_a;
    b = parts[b];
  }
  return both;
}

/* Reads one side of an equation of a method's flow. */
static uint32_t term(gw_program *program, const char **flow, uint32_t result, uint32_t first,
                     uint32_t other) {
  char name = *(*flow)++;
  uint32_t shape = name == 'r' ? result : name == '0' ? first : other;
  for (; **flow == '.'; ++*flow) shape = parts_of(program, shape);
  return shape;
}

static uint32_t first_of(gw_indexes arguments) {
  return arguments.count ? arguments.items[0] : GW_NONE;
}

static void apply_flow(gw_program *program, const char *flow, gw_indexes arguments,
                       uint32_t result) {
  for (uint32_t i = 1; flow && (i == 1 || i < arguments.count); i++) {
    uint32_t other = i < arguments.count ? arguments.items[i] : GW_NONE;
    for (const char *at = flow; *at; at += *at == ' ') {
      uint32_t left = term(program, &at, result, first_of(arguments), other);
      if (*at != '=') continue;
      at++;
      unify(program, left, term(program, &at, result, first_of(arguments), other));
    }
  }
}

/* One pass over a routine. */

typedef struct {
  gw_program *program;
  gw_chunk_summary *summary;
  uint32_t *locals;
} walker;

static uint32_t shape_of(walker *w, gw_tree *node, bool wanted);

static uint32_t use_of_slot(walker *w, uint32_t slot) {
  uint32_t shape = new_shape(w->program);
  GW_PUSH(w->program->arena, &w->program->shapes.uses, (gw_shaped){shape, slot});
  return shape;
}

static void visit_children(walker *w, gw_tree *node) {
  GW_EACH_CHILD(child, node) shape_of(w, child, false);
}

/* What a spread gives may be any argument from there on, so it is listed twice. */
static gw_indexes shapes_of_arguments(walker *w, gw_tree *call, bool wanted) {
  gw_indexes shapes = {0};
  GW_EACH_CHILD(argument, call) {
    bool spread = call->spreads && !argument->next;
    uint32_t shape = shape_of(w, argument, wanted);
    if (spread) shape = parts_of(w->program, shape);
    for (int times = 1 + spread; wanted && times; times--)
      GW_PUSH(w->program->arena, &shapes, shape);
  }
  return shapes;
}

static uint32_t shape_of_method(walker *w, gw_tree *node) {
  const char *flow = node->method->flow;
  bool edits = node->method->effect == GW_EDITS;
  gw_indexes arguments = shapes_of_arguments(w, node, flow || edits);
  uint32_t result = flow && strchr(flow, 'r') ? new_shape(w->program) : GW_NONE;
  apply_flow(w->program, flow, arguments, result);
  node->shape = edits ? first_of(arguments) : GW_NONE;
  parts_of(w->program, node->shape);
  return result;
}

static uint32_t shape_of_call(walker *w, gw_tree *node) {
  gw_shaped_call call = {node->function, shapes_of_arguments(w, node, true), new_shape(w->program),
                         node->spreads};
  GW_PUSH(w->program->arena, &w->program->shapes.calls, call);
  return call.result;
}

static uint32_t shape_of_assignment(walker *w, gw_tree *node) {
  gw_tree *place = node->first;
  uint32_t value = node->count > 1 ? shape_of(w, node->last, !node->op) : GW_NONE;
  if (node->op) value = GW_NONE;
  if (place->kind != N_NAME) {
    node->shape = shape_of(w, place->first, true);
    shape_of(w, place->last, false);
    uint32_t parts = parts_of(w->program, node->shape);
    return value == GW_NONE ? GW_NONE : unify(w->program, parts, value);
  }
  if (!place->address.local) {
    gw_slot_record *slot = &w->program->slots.items[place->address.index];
    slot->gets_plain_values |= value == GW_NONE;
    slot->gets_other_values |= value != GW_NONE;
  }
  return value == GW_NONE ? GW_NONE : unify(w->program, shape_of(w, place, true), value);
}

/* Null may hold the place of an object that the client will send. */
static uint32_t shape_of_constant(gw_program *program, gw_value value) {
  if (!gw_is_collection(value) && !gw_is_absent(value)) return GW_NONE;
  uint32_t shape = new_shape(program), inner = shape;
  for (uint32_t depth = gw_depth(value); depth; depth--) inner = parts_of(program, inner);
  return shape;
}

static uint32_t shape_of_part(walker *w, gw_tree *node) {
  uint32_t parts = parts_of(w->program, shape_of(w, node->first, true));
  shape_of(w, node->last, false);
  /* `n = cart.length` must not tie `n` to the cart. gw_js_get sees to it that this is true. */
  return node->last->kind == N_LITERAL && gw_value_is_text(node->last->value, "length") ? GW_NONE
                                                                                        : parts;
}

static uint32_t shape_of(walker *w, gw_tree *node, bool wanted) {
  gw_program *program = w->program;
  uint32_t shape = GW_NONE, index = 0;
  switch (node->kind) {
    case N_LITERAL:
      return wanted ? shape_of_constant(program, node->value) : GW_NONE;
    case N_NAME:
      if (node->address.local) return w->locals[node->address.index];
      return wanted ? use_of_slot(w, node->address.index) : GW_NONE;
    case N_ARRAY:
    case N_MAP:
      shape = new_shape(program);
      index = parts_of(program, shape);
      GW_EACH_CHILD(part, node) unify(program, index, shape_of(w, part, true));
      return shape;
    case N_LOGIC:
      shape = shape_of(w, node->first, wanted && node->op != OP_AND); /* A false value is none. */
      return unify(program, node->op == OP_AND || !wanted ? GW_NONE : shape,
                   shape_of(w, node->last, wanted));
    case N_METHOD:
      return shape_of_method(w, node);
    case N_CALL:
      return shape_of_call(w, node);
    case N_ASSIGN:
      return shape_of_assignment(w, node);
    case N_DECLARE:
      node->shape = or_new(program, shape_of(w, node->first, true));
      w->locals[node->address.index] = node->shape;
      return GW_NONE;
    case N_SEQUENCE:
    case N_BLOCK:
      GW_EACH_CHILD(part, node) shape = shape_of(w, part, wanted && !part->next);
      return shape;
    case N_IF:
      GW_EACH_CHILD(part, node) {
        bool gives = wanted && (index++ % 2 || !part->next);
        uint32_t given = shape_of(w, part, gives);
        if (gives) shape = unify(program, shape, given);
      }
      return shape;
    case N_RETURN:
      unify(program, w->summary->result_shape, shape_of(w, node->first, true));
      return GW_NONE;
    default:
      if (node->kind == N_OPERATE && node->op == OP_INDEX) return shape_of_part(w, node);
      visit_children(w, node);
      return GW_NONE;
  }
}

void gw_aliases_add(gw_program *program, const gw_routine *routine, const gw_chunk *chunk,
                    gw_arena *scratch) {
  walker w = {program, chunk->summary, GW_NEW(scratch, uint32_t, chunk->local_count)};
  w.summary->result_shape = routine->name ? new_shape(program) : GW_NONE;
  w.summary->first_local_shape = program->shapes.parts.count;
  for (uint32_t i = 0; i < routine->locals.count; i++) w.locals[i] = new_shape(program);
  unify(program, w.summary->result_shape, shape_of(&w, routine->body, routine->name));
}

/* Linking. */

static void bind_call(gw_program *program, const gw_shaped_call *call) {
  const gw_chunk *body = call->function->body;
  if (!body) {
    if (call->function->built_in)
      apply_flow(program, call->function->built_in->flow, call->arguments, call->result);
    return;
  }
  uint32_t first = body->summary->first_local_shape, named = body->parameter_count - body->has_rest;
  uint32_t rest = body->has_rest ? parts_of(program, first + named) : GW_NONE,
           count = call->arguments.count;
  for (uint32_t i = 0; i < count || (call->spreads && i <= named); i++)
    unify(program, i < named ? first + i : rest, call->arguments.items[i < count ? i : count - 1]);
  unify(program, call->result, body->summary->result_shape);
}

/* By slot. One that scripts only give numbers, strings and booleans has none. */
static uint32_t *bind_slots(gw_program *program, gw_arena *scratch) {
  const gw_slot_record *slots = program->slots.items;
  uint32_t *shapes = GW_NEW(scratch, uint32_t, program->slots.count);
  for (uint32_t slot = 0; slot < program->slots.count; slot++) shapes[slot] = GW_NONE;
  for (uint32_t i = 0; i < program->shapes.uses.count; i++) {
    gw_shaped use = program->shapes.uses.items[i];
    if (!slots[use.index].gets_plain_values || slots[use.index].gets_other_values)
      shapes[use.index] = unify(program, shapes[use.index], use.shape);
  }
  /* A plain name may lead to the global. If nothing else does, and the model starts by setting the
   * name, then leaving the global out keeps models apart, and merely makes it read-only. */
  for (uint32_t slot = 0; slot < program->slots.count; slot++) {
    uint32_t global = slots[slot].facts.global_slot;
    if (slots[slot].gets_collections) parts_of(program, shapes[slot]);
    if (global == GW_NONE || shapes[slot] == GW_NONE || slots[slot].facts.is_parameter) continue;
    if (!slots[slot].set_at_start || slots[global].reads || slots[global].assigned)
      shapes[global] = unify(program, shapes[global], shapes[slot]);
  }
  return shapes;
}

/* Collections' shapes that are parts of each other. */
typedef struct {
  gw_indexes slots;
  uint32_t edits;   /* A node for all that actions do to its objects. */
  uint32_t changes; /* A node for what they do to its slots. */
  uint32_t touches; /* A node that reads and writes all its slots. */
  uint8_t changed_by;
  bool edited;
} family;

typedef struct {
  gw_program *program;
  gw_arena *scratch;
  uint32_t *parents; /* By shape, toward its family's. */
  family **families;
  bool *held; /* By shape: a slot may hold it, or have it as a part. */
} grouping;

static bool is_collection(const gw_program *program, uint32_t shape) {
  return shape != GW_NONE && program->shapes.parts.items[root_of(program, shape)] != GW_NONE;
}

/* NULL unless the shape is a collection's. */
static family *family_of(grouping *g, uint32_t shape) {
  if (!is_collection(g->program, shape)) return NULL;
  family **known = &g->families[find(g->parents, root_of(g->program, shape))];
  if (*known) return *known;
  *known = GW_NEW(g->scratch, family, 1);
  (*known)->edits = gw_dependences_add_node(g->program);
  (*known)->changes = gw_dependences_add_node(g->program);
  (*known)->touches = gw_dependences_add_node(g->program);
  return *known;
}

static void find_families(grouping *g) {
  gw_program *program = g->program;
  uint32_t count = program->shapes.parts.count;
  g->parents = GW_NEW(g->scratch, uint32_t, count);
  g->families = GW_NEW(g->scratch, family *, count);
  g->held = GW_NEW(g->scratch, bool, count);
  for (uint32_t shape = 0; shape < count; shape++) g->parents[shape] = shape;
  for (uint32_t shape = 0; shape < count; shape++) {
    uint32_t parts = program->shapes.parts.items[shape];
    if (root_of(program, shape) == shape && is_collection(program, parts))
      g->parents[find(g->parents, shape)] = find(g->parents, root_of(program, parts));
  }
}

static void join_family(grouping *g, family *kin, uint32_t slot, uint32_t shape) {
  gw_program *program = g->program;
  gw_slot_sharing *sharing = program->sharing.items;
  if (kin->slots.count) {
    sharing[slot].group = kin->slots.items[0];
    sharing[kin->slots.items[kin->slots.count - 1]].next = slot;
  }
  GW_PUSH(g->scratch, &kin->slots, slot);
  gw_dependences_add(program, kin->changes, TO_READ, slot);
  gw_dependences_add(program, kin->touches, TO_READ, slot);
  gw_dependences_add(program, kin->touches, TO_WRITE, slot);
  for (; is_collection(program, shape) && !g->held[shape = root_of(program, shape)];
       shape = program->shapes.parts.items[shape])
    g->held[shape] = true;
}

static void note_change(grouping *g, const gw_chunk_summary *summary, family *kin) {
  gw_dependences_add(g->program, summary->reach, TO_NODE, kin->touches);
  kin->changed_by |= summary->run_by;
}

/* A store may start or end sharing, which shows in the identities that the other slots hold. */
static void link_chunk(grouping *g, const gw_chunk_summary *summary, family *const *by_slot) {
  bool acts = summary->run_by & 1U << GW_ACTION;
  for (const gw_store_summary *store = summary->stores; store; store = store->next) {
    family *kin = by_slot[store->slot];
    if (kin && kin->slots.count > 1) note_change(g, summary, kin);
    g->program->sharing.items[store->slot].editable |= store->needs_old_value;
  }
  for (uint32_t i = 0; i < summary->edits.count; i++) {
    gw_shaped edit = summary->edits.items[i];
    family *kin = family_of(g, edit.shape);
    if (kin && acts) gw_dependences_add(g->program, kin->edits, TO_NODE, edit.index);
    if (!kin || !g->held[root_of(g->program, edit.shape)]) continue;
    if (acts) gw_dependences_add(g->program, kin->changes, TO_NODE, edit.index);
    note_change(g, summary, kin);
    kin->edited = true;
  }
}

const gw_indirect_change *gw_aliases_link(gw_program *program, gw_arena *scratch) {
  for (uint32_t i = 0; i < program->shapes.calls.count; i++)
    bind_call(program, &program->shapes.calls.items[i]);
  uint32_t count = program->slots.count, *shapes = bind_slots(program, scratch);
  grouping g = {.program = program, .scratch = scratch};
  find_families(&g);
  family **by_slot = GW_NEW(scratch, family *, count);
  program->sharing = (gw_sharing){GW_NEW(program->arena, gw_slot_sharing, count), count, 0};
  for (uint32_t slot = 0; slot < count; slot++) {
    const gw_slot_facts *facts = &program->slots.items[slot].facts;
    program->sharing.items[slot] =
        (gw_slot_sharing){facts->name, slot, GW_NONE, false, facts->is_parameter};
    by_slot[slot] = facts->is_parameter ? NULL : family_of(&g, shapes[slot]);
    if (by_slot[slot]) join_family(&g, by_slot[slot], slot, shapes[slot]);
  }
  for (uint32_t i = 0; i < program->shapes.locals.count; i++) {
    const family *kin = family_of(&g, program->shapes.locals.items[i].shape);
    if (kin)
      gw_dependences_add(program, program->shapes.locals.items[i].index, TO_NODE, kin->edits);
  }
  for (uint32_t i = 0; i < program->scripts.count; i++) {
    const gw_script *script = program->scripts.items[i];
    for (uint32_t k = 0; script && script->chunks->javascript && k < script->chunk_count; k++)
      link_chunk(&g, script->chunks[k].summary, by_slot);
  }
  gw_indirect_change *changes = GW_NEW(scratch, gw_indirect_change, count);
  for (uint32_t slot = 0; slot < count; slot++) {
    if (!by_slot[slot]) continue;
    changes[slot] = (gw_indirect_change){by_slot[slot]->changed_by, by_slot[slot]->changes};
    program->sharing.items[slot].editable |= by_slot[slot]->edited;
  }
  return changes;
}
