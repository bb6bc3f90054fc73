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

static const gw_value *run(gw_vm *vm, gw_machine *machine, const gw_script *script) {
  gw_vm_ration(vm, machine);
  const gw_value *result = gw_vm_run(vm, script->chunks, (gw_extent){0, script->chunks->length});
  gw_vm_charge(vm, machine);
  return result;
}

bool gw_guard_test(gw_machine *machine, const gw_script *guard, const gw_value *slots, bool *open,
                   gw_error *err) {
  gw_arena scratch = {0};
  gw_vm vm;
  gw_vm_start(&vm, machine->comparisons ? machine->heap : &scratch,
              disposable_slots(&scratch, guard, slots), err);
  vm.run.in_guard = true;
  const gw_value *result = run(&vm, machine, guard);
  *open = result && gw_is_true(*result);
  if (scratch.next || scratch.large) gw_arena_free(&scratch);
  return result;
}

bool gw_expression_value(gw_machine *machine, const gw_script *expression, const gw_value *slots,
                         gw_value *value, gw_error *err) {
  gw_vm vm;
  gw_vm_start(&vm, machine->heap, disposable_slots(machine->heap, expression, slots), err);
  const gw_value *result = run(&vm, machine, expression);
  *value = result ? *result : gw_unset();
  return result;
}

bool gw_action_run(gw_machine *machine, const gw_script *action, gw_value *slots, gw_error *err) {
  if (action->facts.left_to_client) return true;
  gw_vm vm;
  gw_vm_start(&vm, machine->heap, slots, err);
  return run(&vm, machine, action);
}
