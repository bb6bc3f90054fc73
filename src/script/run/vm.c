#include "script/run/vm.h"

#include <string.h>

#include "script/run/access.h"
#include "script/run/js_access.h"
#include "script/run/js_operators.h"
#include "script/run/operators.h"
#include "script/run/print.h"
#include "script/run/quick.h"

static bool execute(gw_vm *vm, const gw_chunk *chunk, gw_extent code, gw_value *frame,
                    uint32_t argument_count);

/* Adds the place to the message: where it happened, and where the top level was then. */
static bool explain(gw_vm *vm, const gw_chunk *chunk, uint32_t failed) {
  gw_runtime *run = &vm->run;
  if (!chunk->site_count) return false;
  const gw_code_site *site = chunk->sites;
  while (site + 1 < chunk->sites + chunk->site_count && site[1].instruction <= failed) site++;
  if (run->absent_operand) {
    bool unset = run->absent_type == GW_UNSET;
    gw_error_set(run->err, GW_INVALID_DATA, "'%.*s' is %s; %s",
                 GW_QUOTE(chunk->source, site->operands[run->absent_operand - 1]),
                 unset ? "not set" : gw_value_kind((gw_value){.type = run->absent_type}),
                 unset ? "give it a value first, for example in the model's actions"
                       : "test it first, or write '?.'");
  }
  run->absent_operand = 0;
  if (!vm->placed || !vm->calls) gw_source_place(run->err, chunk->source, site->at);
  if (!vm->placed && vm->calls)
    gw_error_place(run->err, GW_INVALID_DATA, "in function '%s'", vm->running->name);
  vm->placed = true;
  return false;
}

/* Calls. */

/* Puts the items of the last argument in its place. There may be more than the stack could hold. */
static gw_values spread(gw_runtime *run, const gw_value *arguments, uint32_t count) {
  gw_value array = arguments[--count];
  gw_values all = {GW_NEW(gw_run_scratch(run), gw_value, (size_t)count + gw_count(array)),
                   count + gw_count(array), 0};
  memcpy(all.items, arguments, count * sizeof *arguments);
  memcpy(all.items + count, gw_items(array), gw_count(array) * sizeof *arguments);
  run->work += all.count;
  return all;
}

static gw_values arguments_of(gw_runtime *run, const gw_instruction *at, gw_value *first) {
  return at->type & GW_SPREADS ? spread(run, first, at->count) : (gw_values){first, at->count, 0};
}

static bool call_built_in(gw_vm *vm, const gw_instruction *at, gw_values arguments,
                          gw_value *result) {
  const gw_function *function = at->function;
  if (!function->built_in && at->type & GW_STATEMENT && !function->is_misspelt &&
      !vm->slots.for_client) {
    *result = gw_unset();
    return true;
  }
  if (!function->built_in)
    return gw_run_fail(&vm->run, "there is no function '%s'; declare it in the model's actions",
                       function->name);
  if (!vm->run.javascript && !gw_method_takes(function->built_in, arguments.count))
    return gw_run_fail(&vm->run, "'%s()' does not take %u argument(s)", function->name,
                       arguments.count);
  return gw_method_invoke(&vm->run, function->built_in, arguments.items, arguments.count, result);
}

/* Fills the parameters of a JavaScript function, all of them. */
static bool pass(gw_runtime *run, const gw_chunk *body, gw_values arguments, gw_value *frame) {
  uint32_t named = body->parameter_count - body->has_rest;
  for (uint32_t i = 0; i < named; i++)
    frame[i] = i < arguments.count ? arguments.items[i] : gw_undefined();
  if (!body->has_rest) return true;
  uint32_t first = named < arguments.count ? named : arguments.count;
  return gw_js_collect(run, GW_ARRAY, arguments.items + first, arguments.count - first,
                       frame + named);
}

/* The arguments become the start of the new frame, and the result takes their place. */
static bool call(gw_vm *vm, const gw_instruction *at, gw_value *frame) {
  const gw_chunk *body = at->function->body;
  gw_values arguments = arguments_of(&vm->run, at, frame);
  if (!body) return call_built_in(vm, at, arguments, frame);
  if (vm->calls == GW_MAX_CALLS || body->frame_size > vm->stack + GW_MAX_STACK - frame)
    return gw_run_fail(&vm->run,
                       "calls nest deeper than the limit of %d calls or %d values; use a loop",
                       GW_MAX_CALLS, GW_MAX_STACK);
  if (!gw_runtime_spend(&vm->run, body->local_count / 4)) return false;
  if (body->javascript && !pass(&vm->run, body, arguments, frame)) return false;
  bool all = body->javascript || arguments.count > body->parameter_count;
  const gw_function *caller = vm->running;
  vm->running = at->function;
  vm->calls++;
  bool done = execute(vm, body, (gw_extent){0, body->length}, frame,
                      all ? body->parameter_count : arguments.count);
  vm->calls--;
  vm->running = caller;
  if (done) *frame = frame[body->local_count];
  return done;
}

static bool call_method(gw_runtime *run, const gw_instruction *at, gw_value *first) {
  gw_values arguments = arguments_of(run, at, first);
  run->site = at;
  return gw_method_invoke(run, at->method, arguments.items, arguments.count, first);
}

/* Whether a call that is a statement, up to `end`, can do nothing that a script could see. */
static bool is_clients(gw_vm *vm, const gw_instruction *skip, const gw_instruction *end) {
  if (skip->function->body || skip->function->is_misspelt || vm->slots.for_client) return false;
  for (const gw_instruction *at = skip; at < end; at++, vm->run.work++)
    if (at->op == OP_CALL && at->function->body) return false;
  return true;
}

static bool throw_values(gw_runtime *run, gw_value *values, uint32_t count) {
  gw_dialect dialect = run->javascript ? GW_JAVASCRIPT : GW_RHAI;
  gw_text text = {.arena = gw_run_scratch(run)};
  for (uint32_t i = 0, identities = 0; i < count; i++) {
    if (!gw_freeze(run, &identities, &values[i])) return false;
    if (i >= 2) gw_text_add(&text, i == 2 ? ", where " : i % 2 ? " = " : ", ");
    (i > 2 && i % 2 ? gw_value_print_quoted : gw_value_print_as)(&text, values[i], dialect);
  }
  return gw_run_fail(run, "%s", gw_text_string(&text));
}

/* Variables. */

static inline uint32_t slot_read_by(const gw_vm *vm, const gw_instruction *at) {
  return vm->slots.values[at->operand].type == GW_UNSET ? at->fallback : at->operand;
}

/* Whether JavaScript can do without references to a slot. That is quickest for a short run, but
 * only references have an index of their keys. */
static bool stays_frozen(gw_vm *vm, uint32_t slot) {
  enum { SHORT_RUN = 2000 };
  return vm->run.work < SHORT_RUN && !(gw_traits(vm->slots.values[slot]) & GW_HOLDS_SHARED) &&
         (!vm->run.references || !gw_slots_is_thawed(&vm->run, slot));
}

/* For a value that cannot be taken from its slot as it is. */
static bool load(gw_vm *vm, const gw_instruction *at, gw_value *value) {
  gw_runtime *run = &vm->run;
  uint32_t slot = slot_read_by(vm, at);
  *value = vm->slots.values[slot];
  if (run->javascript)
    return !gw_is_collection(*value) || (at->count && stays_frozen(vm, slot)) ||
           gw_slots_thaw(run, &vm->slots, slot, value);
  if (gw_traits(*value) || gw_is_foreign(*value)) *value = gw_value_for_rhai(run->heap, *value);
  if (!at->count) gw_runtime_share(run, *value);
  return true;
}

static inline void store_slot(gw_vm *vm, uint32_t slot, gw_value value) {
  if (vm->run.javascript && (gw_is_collection(value) || gw_is_collection(vm->slots.values[slot])))
    gw_slots_store(&vm->run, &vm->slots, slot, value);
  else
    gw_slots_put(&vm->slots, slot, value);
}

/* Runs `method` on the part of `whole` that the keys lead to. The arguments follow the keys. */
static bool edit_part(gw_runtime *run, gw_value *whole, gw_value *keys, uint32_t key_count,
                      const gw_instruction *method, gw_value *result) {
  if (!key_count) {
    *keys = *whole;
    if (!gw_method_invoke(run, method->method, keys, method->count, result)) return false;
    *whole = *keys;
    return true;
  }
  gw_value part;
  if (!(run->javascript ? gw_js_get : gw_access_get)(run, *whole, *keys, &part) ||
      !edit_part(run, &part, keys + 1, key_count - 1, method, result))
    return false;
  if (gw_is_reference(*whole)) return true;
  gw_runtime_share(run, part);
  return (run->javascript ? gw_js_set : gw_access_set)(run, whole, *keys, part);
}

static bool is_flat(gw_value value) {
  for (uint32_t i = 0; i < gw_count(value); i++)
    if (gw_is_collection(gw_items(value)[i])) return false;
  return true;
}

/* JavaScript edits a frozen value as Rhai does, if no reference leads into it or would go into it.
 */
static bool root_for_javascript(gw_vm *vm, const gw_instruction *at, gw_value *values,
                                gw_value *whole) {
  if (!gw_is_collection(*whole)) return true;
  uint32_t slot = slot_read_by(vm, at), count = at->count + at[1].count, plain = 0, identities = 0;
  while (plain < count && !gw_is_collection(values[plain])) plain++;
  bool fresh = plain + 1 == count && at->type & GW_FRESH && is_flat(values[plain]);
  if (slot != at->operand || (plain < count && !fresh) || !stays_frozen(vm, slot))
    return gw_slots_thaw(&vm->run, &vm->slots, slot, whole);
  return !fresh || gw_freeze(&vm->run, &identities, &values[plain]);
}

/* The result takes the place of the first key. */
static bool edit(gw_vm *vm, const gw_instruction *at, gw_value *frame, gw_value *keys) {
  bool local = at->op == OP_EDIT_LOCAL;
  gw_value whole = local ? frame[at->operand] : vm->slots.values[slot_read_by(vm, at)], result;
  if (vm->run.javascript) {
    if (!root_for_javascript(vm, at, keys, &whole)) return false;
  } else if (!local) {
    if (gw_traits(whole) || gw_is_foreign(whole)) whole = gw_value_for_rhai(vm->run.heap, whole);
    if (slot_read_by(vm, at) != at->operand) gw_runtime_share(&vm->run, whole);
  }
  if (!edit_part(&vm->run, &whole, keys, at->count, at + 1, &result)) return false;
  if (local)
    frame[at->operand] = whole;
  else if (!gw_is_reference(whole))
    gw_slots_put(&vm->slots, at->operand, whole);
  *keys = result;
  return true;
}

/* Operators. */

bool gw_vm_operate(gw_vm *vm, gw_opcode op, gw_value *left, gw_value right) {
  return (vm->run.javascript ? gw_js_operate : gw_operate)(&vm->run, op, left, right);
}

static bool operate_unary(gw_runtime *run, gw_opcode op, gw_value *operand) {
  return (run->javascript ? gw_js_operate_unary : gw_operate_unary)(run, op, operand);
}

static bool compare(gw_vm *vm, const gw_instruction *at, gw_opcode op, gw_value *left,
                    gw_value right) {
  if (vm->run.comparisons) {
    vm->run.site = at;
    gw_runtime_note_comparison(&vm->run, *left, right);
  }
  return gw_compare_quickly(op, left, right) || gw_vm_operate(vm, op, left, right);
}

static bool compare_off(gw_vm *vm, const gw_instruction *at, gw_value *left, gw_value right) {
  if (gw_is_number(*left) && gw_is_number(right) &&
      !gw_vm_operate(vm, OP_ADD, &right, gw_integer(at->bits)))
    return false;
  return compare(vm, at, at->count, left, right);
}

static inline bool decides(gw_opcode op, gw_value value) {
  return op == OP_OR_IF_UNSET ? !gw_is_absent(value) : gw_is_true(value) == (op == OP_OR);
}

/* Made anew for each run, so that a mutant takes no memory in proportion to its script. */
static const gw_instruction *patched_code(gw_vm *vm, const gw_chunk *chunk) {
  if (vm->patch->chunk != chunk) return chunk->code;
  if (vm->patched) return vm->patched;
  gw_instruction *code =
      gw_copy(gw_run_scratch(&vm->run), chunk->code, chunk->length * sizeof *code);
  code[vm->patch->at] = vm->patch->instruction;
  return vm->patched = code;
}

/* Leaves its values after the frame's locals. */
static bool execute(gw_vm *vm, const gw_chunk *chunk, gw_extent code, gw_value *frame,
                    uint32_t argument_count) {
  gw_runtime *run = &vm->run;
  for (uint32_t i = argument_count; i < chunk->local_count; i++)
    frame[i] = chunk->javascript ? gw_undefined() : gw_unset();
  gw_value *const bottom = frame + chunk->local_count;
  gw_value *top = bottom;
  const gw_value *const slots = vm->slots.values;
  const gw_instruction *const first = vm->patch ? patched_code(vm, chunk) : chunk->code;
  const gw_instruction *next = first + code.start, *const end = first + code.end;
  while (next < end) {
    const gw_instruction *at = next++;
    gw_opcode op = at->op;
    bool ok = true;
    run->work++;
    switch (op) {
      case OP_CONSTANT:
        *top++ = (gw_value){.type = at->type, .integer = at->bits};
        continue;
      case OP_PICK:
        *top++ = bottom[at->operand];
        continue;
      case OP_PLACE:
        bottom[at->operand] = *--top;
        continue;
      case OP_POP:
        top -= at->operand;
        continue;
      case OP_LOAD_LOCAL:
        *top = frame[at->operand];
        if (gw_is_collection(*top) && !at->count) gw_runtime_share(run, *top);
        top++;
        continue;
      case OP_LOAD_SLOT:
        *top++ = slots[at->operand];
        if (gw_is_plain(top[-1])) continue;
        ok = load(vm, at, top - 1);
        break;
      case OP_STORE_LOCAL:
        frame[at->operand] = *--top;
        continue;
      case OP_STORE_SLOT:
        store_slot(vm, at->operand, *--top);
        continue;
      case OP_EDIT_LOCAL:
      case OP_EDIT_SLOT:
        top -= at->count + next++->count;
        ok = edit(vm, at, frame, top++);
        break;
      case OP_COLLECT:
        top -= at->operand;
        ok = run->javascript ? gw_js_collect(run, at->type, top, at->operand, top)
                             : gw_runtime_new(run, at->type, top, at->operand, top);
        top++;
        break;
      case OP_THAW:
        ok = gw_thaw(run, GW_NONE, top - 1);
        break;
      case OP_CLAIM:
        if (!gw_is_frozen(top[-1])) continue;
        next = first + at->operand;
        ok = gw_slots_thaw(run, &vm->slots, slot_read_by(vm, next), --top);
        break;
      case OP_METHOD:
        top -= at->count;
        ok = call_method(run, at, top++);
        break;
      case OP_CALL:
        top -= at->count;
        ok = call(vm, at, top++);
        break;
      case OP_SKIP_CALL:
        if (!is_clients(vm, at, first + at->operand)) break;
        next = first + at->operand;
        *top++ = gw_unset();
        break;
      case OP_SKIP_UNSET:
        if (vm->slots.values[slot_read_by(vm, next)].type == GW_UNSET && !vm->slots.for_client)
          next = first + at->operand;
        else
          next++;
        break;
      case OP_THROW:
        ok = throw_values(run, top - at->count, at->count);
        break;
      case OP_RETURN:
        *bottom = top[-1];
        return true;
      case OP_REPEAT:
        ok = gw_runtime_spend(run, 0);
        next = first + at->operand;
        break;
      case OP_JUMP:
        next = first + at->operand;
        continue;
      case OP_JUMP_UNLESS:
        if (!gw_is_true(*--top)) next = first + at->operand;
        continue;
      case OP_AND:
      case OP_OR:
      case OP_OR_IF_UNSET:
        if (decides(op, top[-1]))
          next = first + at->operand;
        else
          top--;
        continue;
      case OP_NOT:
        top[-1] = gw_boolean(!gw_is_true(top[-1]));
        continue;
      case OP_IS_UNSET:
        top[-1] = gw_boolean(gw_is_absent(top[-1]));
        continue;
      case OP_INCREMENT:
      case OP_DECREMENT:
        ok = gw_calculate_quickly(OP_ADD, top - 1, gw_integer(op == OP_INCREMENT ? 1 : -1)) ||
             operate_unary(run, op, top - 1);
        break;
      case OP_NEGATE:
      case OP_PLUS:
      case OP_INVERT:
        ok = operate_unary(run, op, top - 1);
        break;
      case OP_EQUAL:
      case OP_NOT_EQUAL:
      case OP_SAME:
      case OP_NOT_SAME:
      case OP_LESS:
      case OP_LESS_OR_EQUAL:
      case OP_GREATER:
      case OP_GREATER_OR_EQUAL:
        top--;
        if (!run->comparisons && gw_compare_quickly(op, top - 1, *top)) continue;
        ok = compare(vm, at, op, top - 1, *top);
        break;
      case OP_COMPARE_OFF:
        top--;
        ok = compare_off(vm, at, top - 1, *top);
        break;
      case OP_INDEX:
        top--;
        if (gw_index_quickly(top - 1, *top) || gw_look_up_quickly(top - 1, *top)) continue;
        ok = gw_vm_operate(vm, op, top - 1, *top);
        break;
      case OP_ADD:
      case OP_ADD_TO:
        top--;
        if (gw_calculate_quickly(OP_ADD, top - 1, *top)) continue;
        ok = gw_vm_operate(vm, op, top - 1, *top);
        break;
      default:
        top--;
        if (gw_calculate_quickly(op, top - 1, *top)) continue;
        run->site = at;
        ok = gw_vm_operate(vm, op, top - 1, *top);
        break;
    }
    if (!ok) return explain(vm, chunk, (uint32_t)(at - first));
  }
  return true;
}

gw_value *gw_vm_run(gw_vm *vm, const gw_chunk *chunk, gw_extent code) {
  vm->placed = false;
  vm->run.javascript = chunk->javascript;
  return execute(vm, chunk, code, vm->stack, 0) ? vm->stack + chunk->local_count : NULL;
}
