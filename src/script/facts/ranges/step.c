/* Runs the bytecode of one step on symbols, along each path through it. It mirrors run/vm.c. */
#include <assert.h>
#include <math.h>

#include "script/facts/program.h"
#include "script/facts/ranges/loops.h"
#include "script/facts/ranges/methods.h"
#include "script/facts/ranges/operators.h"

enum {
  MOST_WORK = 20000, /* Paths double at each `if`. Past this, all that a step writes is unknown. */
  MOST_CALLS = 8,    /* In progress. More is likely to be recursion. */
};

typedef struct {
  gw_range_run run;
  const gw_script *guard;
  gw_scripts scripts;     /* The guard, if any, and the actions. */
  gw_indexes with_fields; /* Those of the touched slots that have some. */
  bool gave_up, passed;
  gw_range *results; /* By place of a slot. */
} step;

static bool give_up(step *s) {
  s->gave_up = true;
  return false;
}

/* The stack. Here and below, a function that runs an instruction gives false if the path ends. */

static void push(gw_range_path *p, uint32_t symbol) { GW_PUSH(p->run->arena, &p->places, symbol); }
static uint32_t pop(gw_range_path *p) { return p->places.items[--p->places.count]; }
static uint32_t *top(const gw_range_path *p, uint32_t count) {
  return count ? &p->places.items[p->places.count - count] : NULL;
}

static bool replace_top(gw_range_path *p, uint32_t count, uint32_t symbol) {
  p->places.count -= count;
  push(p, symbol);
  return symbol != GW_NONE;
}

static bool jump_if(gw_range_path *p, const gw_instruction *at, bool jumps) {
  if (jumps) p->next = at->operand;
  return true;
}

/* Variables and collections. */

/* The place that a load, a store or an edit names. */
static uint32_t *variable(const gw_range_path *p, const gw_instruction *at) {
  bool local = at->op == OP_LOAD_LOCAL || at->op == OP_STORE_LOCAL || at->op == OP_EDIT_LOCAL;
  uint32_t place = local ? p->frame->base + at->operand : p->run->machine->place_of[at->operand];
  assert(place < p->places.count); /* The facts name each slot that a script uses. */
  return &p->places.items[place];
}

static uint32_t load(gw_range_path *p, const gw_instruction *at) {
  uint32_t own = *variable(p, at);
  if (at->op == OP_LOAD_LOCAL || at->op == OP_EDIT_LOCAL) return own;
  uint32_t global = p->places.items[p->run->machine->place_of[at->fallback]];
  if (own == global || gw_symbol_range(p, global).kinds == K_UNSET) return own;
  return gw_symbol_is_unset(p, own) ? global : own;
}

/* See GW_SIFTED. */
static bool narrow_sifted(gw_range_path *p, const uint32_t *local) {
  gw_range bound = gw_symbol_range(p, local[-1]), kept = gw_symbol_range(p, *local);
  if (kept.kinds != K_ARRAY || !(bound.kinds & (K_WHOLE | K_ARRAY))) return true;
  return gw_symbol_narrow(p, gw_symbol_length(p, *local),
                          gw_range_new(K_WHOLE, kept.low, fmin(kept.high, bound.high)));
}

/* Rhai writes an edited part back, which may add its key to a map. */
static uint32_t with_part_edited(gw_range_path *p, uint32_t whole, uint32_t key) {
  unsigned kinds = gw_symbol_present_kinds(p, whole);
  if (kinds != K_RECORD) return kinds == K_ARRAY ? whole : gw_symbol_unknown(p);
  gw_range size = gw_symbol_range(p, whole);
  uint32_t edited = gw_symbol_sized(p, K_RECORD, gw_symbol_whole(p, size.low, size.high + 1));
  p->symbols.items[edited].fields = p->symbols.items[whole].fields;
  gw_symbol_set_field(p, edited, p->symbols.items[key].literal, GW_NONE);
  return edited;
}

static bool edit(gw_range_path *p, const gw_instruction *at) {
  uint32_t root = load(p, at), key_count = at->count;
  gw_range_call call = {at[1].method, top(p, at[1].count), at[1].count};
  *call.arguments = key_count ? gw_symbol_unknown(p) : root;
  uint32_t result = gw_symbol_invoke(p, call);
  if (!p->run->javascript)
    *variable(p, at) =
        key_count ? with_part_edited(p, root, *top(p, key_count + call.count)) : *call.arguments;
  p->next++;
  return replace_top(p, key_count + call.count, result);
}

static bool collect(gw_range_path *p, const gw_instruction *at) {
  uint32_t count = at->operand;
  for (uint32_t i = 1; i <= count; i++) gw_symbol_escape(p, *top(p, i));
  gw_range made = at->type == GW_ARRAY ? gw_range_new(K_ARRAY, count, count)
                                       : gw_range_new(K_RECORD, 0, count / 2.0);
  uint32_t whole = gw_symbol_new(p, made);
  for (uint32_t i = count; i && at->type != GW_ARRAY; i -= 2)
    gw_symbol_set_field(p, whole, p->symbols.items[*top(p, i)].literal, *top(p, i - 1));
  return replace_top(p, count, whole);
}

/* Calls and scripts. */

/* As the virtual machine decides it. */
static bool is_clients(const gw_instruction *skip, const gw_instruction *end) {
  for (const gw_instruction *at = skip; at < end; at++)
    if (at->op == OP_CALL && at->function->body) return false;
  return !skip->function->is_misspelt;
}

static bool call_method(gw_range_path *p, const gw_instruction *at, const gw_method *method) {
  gw_range_call call = {method, top(p, at->count), at->count, at->type & GW_SPREADS};
  return replace_top(p, call.count, method ? gw_symbol_invoke(p, call) : gw_symbol_unknown(p));
}

/* Its `count` arguments are on top. */
static bool enter(step *s, gw_range_path *p, const gw_chunk *chunk, uint32_t count) {
  uint32_t depth = p->frame ? p->frame->depth + 1 : 0;
  if (depth > MOST_CALLS || chunk->has_rest) return give_up(s);
  uint32_t *loop_ends = GW_NEW(s->run.arena, uint32_t, (size_t)chunk->length + 1);
  for (uint32_t i = 0; i < chunk->length; i++)
    if (chunk->code[i].op == OP_REPEAT) loop_ends[chunk->code[i].operand] = i;
  s->run.machine->work += GW_RANGE_WORK + chunk->length / 4 + chunk->local_count;
  gw_range_frame frame = {p->frame, chunk, p->places.count - count, p->next, depth, loop_ends};
  if (count > chunk->parameter_count) p->places.count = frame.base + chunk->parameter_count;
  uint32_t missing = gw_symbol_unknown(p);
  while (p->places.count < frame.base + chunk->local_count) push(p, missing);
  p->frame = gw_copy(s->run.arena, &frame, sizeof frame);
  p->next = 0;
  return true;
}

static void update_places_of_fields(const step *s, gw_range_path *p) {
  const gw_range_machine *machine = s->run.machine;
  for (uint32_t i = 0; i < s->with_fields.count; i++) {
    uint32_t slot = s->with_fields.items[i], whole = p->places.items[machine->place_of[slot]];
    for (uint32_t k = 0; k < machine->fields[slot].count; k++) {
      gw_range_field field = machine->fields[slot].items[k];
      p->places.items[machine->place_of[field.slot]] = gw_symbol_field(p, whole, field.key);
    }
  }
}

/* Adds what a path leaves in the slots to the step's results. */
static void finish(step *s, gw_range_path *p) {
  bool *is_held = GW_NEW(s->run.arena, bool, p->symbols.count);
  for (uint32_t i = 0; i < p->places.count; i++) {
    uint32_t symbol = p->places.items[i];
    if (is_held[symbol]) gw_symbol_escape(p, symbol); /* A range cannot say that it is shared. */
    is_held[symbol] = true;
  }
  update_places_of_fields(s, p);
  for (uint32_t i = 0; i < p->places.count; i++)
    s->results[i] = gw_range_join(s->results[i], gw_symbol_range(p, p->places.items[i]));
  s->run.machine->work += (uint64_t)GW_RANGE_WORK * p->places.count;
  s->passed = true;
}

static bool begin_script(step *s, gw_range_path *p) {
  if (p->scripts_begun < s->scripts.count)
    return enter(s, p, s->scripts.items[p->scripts_begun++]->chunks, 0);
  finish(s, p);
  return false;
}

static bool leave(step *s, gw_range_path *p) {
  const gw_range_frame *left = p->frame;
  p->frame = left->caller;
  p->next = left->resume;
  if (left->caller) return replace_top(p, p->places.count - left->base, *top(p, 1));
  if (s->guard && p->scripts_begun == 1) {
    uint32_t answer = *top(p, 1);
    if (!gw_symbol_narrow(p, answer, gw_range_if(gw_symbol_range(p, answer), true))) return false;
    s->run.machine->opened = true;
  }
  p->places.count = left->base;
  return begin_script(s, p);
}

/* Paths. */

static bool run_instruction(step *s, gw_range_path *p, const gw_instruction *at) {
  uint32_t bottom = p->frame->base + p->frame->chunk->local_count;
  gw_opcode op = at->op;
  switch (op) {
    case OP_CONSTANT:
      return replace_top(p, 0, gw_symbol_literal(p, (gw_value){at->type, {at->bits}}));
    case OP_PICK:
      return replace_top(p, 0, p->places.items[bottom + at->operand]);
    case OP_PLACE:
      p->places.items[bottom + at->operand] = pop(p);
      return true;
    case OP_POP:
      p->places.count -= at->operand;
      return true;
    case OP_LOAD_LOCAL:
    case OP_LOAD_SLOT:
      if (at->type & GW_SIFTED && !narrow_sifted(p, variable(p, at))) return false;
      return replace_top(p, 0, load(p, at));
    case OP_STORE_LOCAL:
    case OP_STORE_SLOT:
      *variable(p, at) = pop(p);
      return true;
    case OP_EDIT_LOCAL:
    case OP_EDIT_SLOT:
      return edit(p, at);
    case OP_COLLECT:
      return collect(p, at);
    case OP_THAW:
    case OP_CLAIM:
      return true;
    case OP_METHOD:
      return call_method(p, at, at->method);
    case OP_CALL:
      if (!at->function->body) return call_method(p, at, at->function->built_in);
      return at->type & GW_SPREADS ? give_up(s) : enter(s, p, at->function->body, at->count);
    case OP_SKIP_CALL:
      if (!is_clients(at, p->frame->chunk->code + at->operand)) return true;
      push(p, gw_symbol_unknown(p));
      return jump_if(p, at, true);
    case OP_SKIP_UNSET:
      if (gw_range_path_ask(p, gw_symbol_range(p, *variable(p, at + 1)).kinds & K_UNSET, true))
        return jump_if(p, at, true);
      p->next++;
      return true;
    case OP_THROW:
      return false;
    case OP_RETURN:
      p->next = p->frame->chunk->length;
      return true;
    case OP_REPEAT:
      if (!gw_is_in_loop_at(p, at->operand)) return jump_if(p, at, true); /* After a `do`. */
      gw_loop_end_round(p);
      return false;
    case OP_JUMP:
      return jump_if(p, at, true);
    case OP_JUMP_UNLESS:
      jump_if(p, at, !gw_symbol_is_true(p, *top(p, 1)));
      pop(p);
      return true;
    case OP_AND:
    case OP_OR:
    case OP_OR_IF_UNSET:
      if (op == OP_OR_IF_UNSET ? !gw_symbol_is_absent(p, *top(p, 1))
                               : gw_symbol_is_true(p, *top(p, 1)) == (op == OP_OR))
        return jump_if(p, at, true);
      pop(p);
      return true;
    case OP_NOT:
      return replace_top(p, 1, gw_symbol_literal(p, gw_boolean(!gw_symbol_is_true(p, *top(p, 1)))));
    case OP_IS_UNSET:
      return replace_top(p, 1,
                         gw_symbol_literal(p, gw_boolean(gw_symbol_is_absent(p, *top(p, 1)))));
    case OP_NEGATE:
    case OP_PLUS:
    case OP_INVERT:
    case OP_INCREMENT:
    case OP_DECREMENT:
      return replace_top(p, 1, gw_symbol_operate_unary(p, op, *top(p, 1)));
    default:
      return replace_top(p, 2,
                         (GW_IS_COMPARISON(op) ? gw_symbol_compare : gw_symbol_operate)(
                             p, op, *top(p, 2), *top(p, 1)));
  }
}

static void follow(step *s, gw_range_path p);

static bool advance(step *s, gw_range_path *p) {
  s->run.machine->work += GW_RANGE_WORK;
  if (s->run.machine->work > MOST_WORK) return give_up(s);
  const gw_range_loop *inside = p->loop;
  if (inside && inside->entry->frame == p->frame && p->next > inside->end) {
    p->loop = inside->entry->loop;
    return inside->is_settled;
  }
  if (p->next == p->frame->chunk->length) return leave(s, p);
  if (!p->frame->loop_ends[p->next] || gw_is_in_loop_at(p, p->next))
    return run_instruction(s, p, &p->frame->chunk->code[p->next++]);
  for (gw_range_loop loop = gw_loop_new(p); !loop.is_settled && !s->gave_up;)
    follow(s, gw_loop_begin_round(&loop));
  return false;
}

/* Follows `p` and all its forks to their ends. */
static void follow(step *s, gw_range_path p) {
  uint32_t older_forks = s->run.forks.count;
  while (!s->gave_up) {
    if (advance(s, &p)) continue;
    if (s->run.forks.count == older_forks) return;
    p = s->run.forks.items[--s->run.forks.count];
  }
}

/* Steps. */

static uint32_t add_place(gw_range_path *p, uint32_t slot) {
  gw_range_machine *machine = p->run->machine;
  machine->place_of[slot] = machine->touched.count;
  GW_PUSH(p->run->arena, &machine->touched, slot);
  push(p, gw_symbol_new(p, machine->slots[slot]));
  return *top(p, 1);
}

static void touch(step *s, gw_range_path *p, uint32_t slot) {
  gw_range_machine *machine = s->run.machine;
  machine->work += GW_RANGE_WORK;
  if (machine->place_of[slot] != GW_NONE) return;
  uint32_t whole = add_place(p, slot);
  gw_range_fields fields = machine->fields[slot];
  if (fields.count) GW_PUSH(s->run.arena, &s->with_fields, slot);
  for (uint32_t i = 0; i < fields.count; i++)
    gw_symbol_set_field(p, whole, fields.items[i].key, add_place(p, fields.items[i].slot));
}

static void add_script(step *s, gw_range_path *p, const gw_script *script) {
  if (!script || script->facts.left_to_client) return;
  GW_PUSH(s->run.arena, &s->scripts, script);
  s->run.javascript = script->chunks->javascript;
  gw_indexes reads = script->facts.reads, writes = script->facts.writes;
  for (uint32_t i = 0; i < reads.count; i++) touch(s, p, reads.items[i]);
  for (uint32_t i = 0; i < writes.count; i++) touch(s, p, writes.items[i]);
}

static void store_written(const step *s, uint32_t slot) {
  gw_range_machine *machine = s->run.machine;
  machine->slots[slot] = s->gave_up ? gw_range_unknown() : s->results[machine->place_of[slot]];
}

static void store_results(const step *s) {
  gw_range_machine *machine = s->run.machine;
  /* What is only read keeps its range, though the step lost sight of it. */
  for (uint32_t i = 0; i < machine->touched.count && !s->gave_up; i++)
    if (!(s->results[i].kinds & K_OTHER)) machine->slots[machine->touched.items[i]] = s->results[i];
  for (uint32_t i = 0; i < s->scripts.count; i++) {
    gw_indexes writes = s->scripts.items[i]->facts.writes;
    for (uint32_t k = 0; k < writes.count; k++) {
      gw_range_fields fields = machine->fields[writes.items[k]];
      store_written(s, writes.items[k]);
      for (uint32_t f = 0; f < fields.count; f++) store_written(s, fields.items[f].slot);
    }
  }
}

bool gw_range_step(gw_range_machine *machine, const gw_script *guard, gw_scripts actions) {
  gw_arena_reset(&machine->scratch);
  *machine = (gw_range_machine){.slots = machine->slots,
                                .place_of = machine->place_of,
                                .fields = machine->fields,
                                .scratch = machine->scratch};
  /* What a guard assigns is discarded, and so would be what it has learned. */
  step s = {.run = {machine, &machine->scratch},
            .guard = guard && !guard->needs_own_slots ? guard : NULL};
  gw_range_path p = {.run = &s.run};
  add_script(&s, &p, s.guard);
  for (uint32_t i = 0; i < actions.count; i++) add_script(&s, &p, actions.items[i]);
  s.results = GW_NEW(s.run.arena, gw_range, machine->touched.count);
  if (begin_script(&s, &p)) follow(&s, p);
  machine->opened |= !s.guard || s.gave_up;
  if (s.passed || s.gave_up) store_results(&s);
  for (uint32_t i = 0; i < machine->touched.count; i++)
    machine->place_of[machine->touched.items[i]] = GW_NONE;
  return s.passed || s.gave_up;
}
