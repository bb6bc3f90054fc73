#include "script/run/vm.h"

#include "script/run/access.h"
#include "script/run/operators.h"

static bool execute(gw_vm *vm, const gw_chunk *chunk, gw_extent code, gw_value *frame,
                    uint32_t argument_count);

/* Adds the place to the message: where it happened, and where the top level was then. */
static bool explain(gw_vm *vm, const gw_chunk *chunk, const gw_instruction *failed) {
  const gw_code_site *site = chunk->sites;
  while (site + 1 < chunk->sites + chunk->site_count && site[1].instruction <= failed - chunk->code)
    site++;
  if (vm->run.unset_operand)
    gw_error_set(vm->run.err, GW_INVALID_DATA,
                 "'%.*s' is not set; give it a value first, for example in the model's actions",
                 GW_QUOTE(chunk->source, site->operands[vm->run.unset_operand - 1]));
  vm->run.unset_operand = 0;
  if (!vm->placed || !vm->calls) gw_source_place(vm->run.err, chunk->source, site->at);
  if (!vm->placed && vm->calls)
    gw_error_place(vm->run.err, GW_INVALID_DATA, "in function '%s'", vm->running->name);
  vm->placed = true;
  return false;
}

static bool invoke(gw_runtime *run, const gw_method *method, gw_value *arguments, uint32_t count,
                   gw_value *result) {
  gw_method_call call = {.run = run, .arguments = arguments, .count = count};
  if (!gw_method_invoke(method, &call)) return false;
  *result = call.result;
  return true;
}

static bool call_built_in(gw_vm *vm, const gw_function *function, gw_value *arguments,
                          uint32_t count) {
  if (!function->built_in)
    return gw_run_fail(&vm->run, "there is no function '%s'; declare it in the model's actions",
                       function->name);
  if (!gw_method_takes(function->built_in, count))
    return gw_run_fail(&vm->run, "'%s()' does not take %u argument(s)", function->name, count);
  return invoke(&vm->run, function->built_in, arguments, count, arguments);
}

/* The arguments become the start of the new frame, and the result takes their place. */
static bool call(gw_vm *vm, const gw_function *function, gw_value *arguments, uint32_t count) {
  const gw_chunk *body = function->body;
  if (!body) return call_built_in(vm, function, arguments, count);
  if (vm->calls == GW_MAX_CALLS || body->frame_size > vm->stack + GW_MAX_STACK - arguments)
    return gw_run_fail(&vm->run,
                       "calls nest deeper than the limit of %d calls or %d values; use a loop",
                       GW_MAX_CALLS, GW_MAX_STACK);
  if (!gw_runtime_spend(&vm->run, body->local_count / 4)) return false;
  const gw_function *caller = vm->running;
  vm->running = function;
  vm->calls++;
  bool done = execute(vm, body, (gw_extent){0, body->length}, arguments,
                      count < body->parameter_count ? count : body->parameter_count);
  vm->calls--;
  vm->running = caller;
  if (done) *arguments = arguments[body->local_count];
  return done;
}

/* Runs `method` on the part of `whole` that the keys lead to. The arguments follow the keys. */
static bool edit_part(gw_runtime *run, gw_value *whole, gw_value *keys, uint32_t key_count,
                      const gw_instruction *method, gw_value *result) {
  if (!key_count) {
    *keys = *whole;
    if (!invoke(run, method->method, keys, method->count, result)) return false;
    *whole = *keys;
    return true;
  }
  gw_value part;
  if (!gw_access_get(run, *whole, *keys, &part) ||
      !edit_part(run, &part, keys + 1, key_count - 1, method, result))
    return false;
  gw_runtime_share(run, part);
  return gw_access_set(run, whole, *keys, part);
}

static inline void store_slot(gw_vm *vm, uint32_t slot, gw_value value) {
  if (vm->watcher) vm->watcher->before_store(vm->watcher, slot);
  vm->slots[slot] = value;
}

/* The result takes the place of the first key. */
static bool edit(gw_vm *vm, const gw_instruction *at, gw_value *frame, gw_value *keys) {
  bool local = at->op == OP_EDIT_LOCAL;
  gw_value whole = (local ? frame : vm->slots)[at->operand], result;
  if (!local && whole.type == GW_UNSET) {
    whole = vm->slots[at->fallback];
    gw_runtime_share(&vm->run, whole);
  }
  if (!edit_part(&vm->run, &whole, keys, at->count, at + 1, &result)) return false;
  if (local)
    frame[at->operand] = whole;
  else
    store_slot(vm, at->operand, whole);
  *keys = result;
  return true;
}

/* Integers take the short way, unless they overflow. */
static inline bool add_quickly(gw_value *left, gw_type right_type, int64_t right, bool subtract) {
  int64_t result;
  if (left->type != GW_INTEGER || right_type != GW_INTEGER ||
      (subtract ? __builtin_sub_overflow(left->integer, right, &result)
                : __builtin_add_overflow(left->integer, right, &result)))
    return false;
  left->integer = result;
  return true;
}

/* So do comparisons of two integers, or of two booleans. */
static inline bool compare_quickly(gw_opcode op, gw_value *left, const gw_value *right) {
  enum { LESS = 1, EQUAL = 2, GREATER = 4 };
  static const uint8_t accepted[] = {
      [OP_EQUAL] = EQUAL,     [OP_NOT_EQUAL] = LESS | GREATER,
      [OP_LESS] = LESS,       [OP_LESS_OR_EQUAL] = LESS | EQUAL,
      [OP_GREATER] = GREATER, [OP_GREATER_OR_EQUAL] = GREATER | EQUAL};
  if (left->type != right->type || (left->type != GW_INTEGER && left->type != GW_BOOLEAN))
    return false;
  int order = (left->integer >= right->integer) + (left->integer > right->integer);
  *left = gw_boolean(accepted[op] >> order & 1);
  return true;
}

static inline bool decides(gw_opcode op, gw_value value) {
  return op == OP_OR_IF_UNSET ? value.type != GW_UNSET : gw_is_true(value) == (op == OP_OR);
}

/* Leaves its values after the frame's locals. */
static bool execute(gw_vm *vm, const gw_chunk *chunk, gw_extent code, gw_value *frame,
                    uint32_t argument_count) {
  gw_runtime *run = &vm->run;
  for (uint32_t i = argument_count; i < chunk->local_count; i++) frame[i] = gw_unset();
  gw_value *const bottom = frame + chunk->local_count;
  gw_value *top = bottom;
  const gw_instruction *next = chunk->code + code.start, *const end = chunk->code + code.end;
  while (next < end) {
    const gw_instruction *at = next++;
    gw_opcode op = at->op;
    bool ok = true;
    run->work++;
    switch (op) {
      case OP_CONSTANT:
        *top++ = (gw_value){.type = at->type, .integer = at->bits};
        break;
      case OP_PICK:
        *top++ = bottom[at->operand];
        break;
      case OP_PLACE:
        bottom[at->operand] = *--top;
        break;
      case OP_POP:
        top -= at->operand;
        break;
      case OP_LOAD_LOCAL:
      case OP_LOAD_SLOT: {
        const gw_value *variable = (op == OP_LOAD_LOCAL ? frame : vm->slots) + at->operand;
        if (variable->type == GW_UNSET && op == OP_LOAD_SLOT) variable = vm->slots + at->fallback;
        if (gw_is_collection(*variable) && !at->count) gw_runtime_share(run, *variable);
        *top++ = *variable;
        break;
      }
      case OP_STORE_LOCAL:
        frame[at->operand] = *--top;
        break;
      case OP_STORE_SLOT:
        store_slot(vm, at->operand, *--top);
        break;
      case OP_EDIT_LOCAL:
      case OP_EDIT_SLOT:
        top -= at->count + next++->count;
        ok = edit(vm, at, frame, top++);
        break;
      case OP_COLLECT:
        top -= at->operand;
        ok = gw_runtime_new(run, at->type, top, at->operand, top);
        top++;
        break;
      case OP_METHOD:
        run->site = at;
        top -= at->count;
        ok = invoke(run, at->method, top, at->count, top);
        top++;
        break;
      case OP_CALL:
        top -= at->count;
        ok = call(vm, at->function, top++, at->count);
        break;
      case OP_RETURN:
        *bottom = top[-1];
        return true;
      case OP_REPEAT:
        ok = gw_runtime_spend(run, 0);
        next = chunk->code + at->operand;
        break;
      case OP_JUMP:
        next = chunk->code + at->operand;
        break;
      case OP_JUMP_UNLESS:
        if (!gw_is_true(*--top)) next = chunk->code + at->operand;
        break;
      case OP_AND:
      case OP_OR:
      case OP_OR_IF_UNSET:
        if (decides(op, top[-1]))
          next = chunk->code + at->operand;
        else
          top--;
        break;
      case OP_NOT:
        top[-1] = gw_boolean(!gw_is_true(top[-1]));
        break;
      case OP_IS_UNSET:
        top[-1] = gw_boolean(top[-1].type == GW_UNSET);
        break;
      case OP_INCREMENT:
      case OP_DECREMENT:
        ok = add_quickly(top - 1, GW_INTEGER, 1, op == OP_DECREMENT) ||
             gw_operate_unary(run, op, top - 1);
        break;
      case OP_NEGATE:
      case OP_PLUS:
      case OP_INVERT:
        ok = gw_operate_unary(run, op, top - 1);
        break;
      case OP_ADD:
      case OP_ADD_TO:
      case OP_SUBTRACT:
        top--;
        ok = add_quickly(top - 1, top->type, top->integer, op == OP_SUBTRACT) ||
             gw_operate(run, op, top - 1, *top);
        break;
      default:
        top--;
        run->site = at;
        if (GW_IS_COMPARISON(op)) gw_runtime_note_comparison(run, top[-1], *top);
        ok = (GW_IS_COMPARISON(op) && compare_quickly(op, top - 1, top)) ||
             gw_operate(run, op, top - 1, *top);
        break;
    }
    if (!ok) return explain(vm, chunk, at);
  }
  return true;
}

const gw_value *gw_vm_run(gw_vm *vm, const gw_chunk *chunk, gw_extent code) {
  vm->placed = false;
  return execute(vm, chunk, code, vm->stack, 0) ? vm->stack + chunk->local_count : NULL;
}
