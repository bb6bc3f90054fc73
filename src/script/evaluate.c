/* Running scripts on bare slots. */
#include "script/facts/program.h"
#include "script/run/vm.h"

/* Slots that a script may assign to in vain: only those that it reads are filled in. */
static gw_value *disposable_slots(gw_arena *arena, const gw_script *script, const gw_value *slots) {
  if (!script->needs_own_slots) return (gw_value *)slots;
  gw_value *copy = GW_NEW(arena, gw_value, script->program->slots.count);
  gw_indexes reads = script->facts.reads;
  for (uint32_t i = 0; i < reads.count; i++) copy[reads.items[i]] = slots[reads.items[i]];
  return copy;
}

static void start(gw_vm *vm, const gw_machine *machine, const gw_script *script, gw_arena *heap,
                  gw_value *slots, gw_error *err) {
  gw_vm_start(vm, heap, &script->program->sharing, slots, err);
  gw_vm_ration(vm, machine);
  vm->patch = script->patch;
}

static void end(gw_vm *vm, gw_machine *machine) {
  gw_vm_charge(vm, machine);
  gw_vm_end(vm);
}

static gw_value *value_of(gw_vm *vm, const gw_script *script) {
  return gw_vm_run(vm, script->chunks, (gw_extent){0, script->chunks->length});
}

/* Apart, so that a shortcut does not pay for the machine's stack. */
__attribute__((noinline)) static bool test_on_machine(gw_machine *machine, const gw_script *guard,
                                                      const gw_value *slots, bool *open,
                                                      gw_error *err) {
  gw_arena scratch = {0};
  gw_vm vm;
  start(&vm, machine, guard, machine->comparisons ? machine->heap : &scratch,
        disposable_slots(&scratch, guard, slots), err);
  vm.run.in_guard = true;
  const gw_value *result = value_of(&vm, guard);
  *open = result && gw_is_true(*result);
  end(&vm, machine);
  if (scratch.next || scratch.large) gw_arena_free(&scratch);
  return result;
}

bool gw_guard_test(gw_machine *machine, const gw_script *guard, const gw_value *slots, bool *open,
                   gw_error *err) {
  if (guard->shortcut.count && !machine->comparisons &&
      gw_shortcut_test(guard->shortcut, slots, open, &machine->work))
    return true;
  return test_on_machine(machine, guard, slots, open, err);
}

bool gw_expression_value(gw_machine *machine, const gw_script *expression, const gw_value *slots,
                         gw_value *value, gw_error *err) {
  gw_vm vm;
  start(&vm, machine, expression, machine->heap, disposable_slots(machine->heap, expression, slots),
        err);
  gw_value *result = value_of(&vm, expression);
  uint32_t identities = 0;
  bool done = result && gw_freeze(&vm.run, &identities, result);
  *value = done ? *result : gw_unset();
  end(&vm, machine);
  return done;
}

bool gw_action_run(gw_machine *machine, const gw_script *action, gw_value *slots, gw_error *err) {
  if (action->facts.left_to_client ||
      (action->shortcut.count && gw_shortcut_act(action->shortcut, slots, &machine->work)))
    return true;
  gw_vm vm;
  start(&vm, machine, action, machine->heap, slots, err);
  bool done = gw_vm_act(&vm, action->chunks);
  end(&vm, machine);
  return done;
}
