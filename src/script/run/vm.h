/* The virtual machine. A run starts in constant time, and allocates only to make objects. */
#ifndef GW_VM_H
#define GW_VM_H
#include "graphwalker/task.h"
#include "script/run/chunk.h"
#include "script/run/slots.h"

typedef struct {
  gw_runtime run;
  gw_slots slots;
  const gw_patch *patch;         /* May be NULL. */
  const gw_instruction *patched; /* The code of its chunk, once that has run. */
  const gw_function *running;    /* The innermost of `calls` in progress. */
  uint32_t calls;
  bool placed; /* The error says where it happened. */
  gw_value stack[GW_MAX_STACK];
} gw_vm;

/* gw_vm_end must follow. */
static inline void gw_vm_start(gw_vm *vm, gw_arena *heap, const gw_sharing *sharing,
                               gw_value *slots, gw_error *err) {
  gw_runtime_start(&vm->run, heap, err);
  vm->slots = (gw_slots){.values = slots, .sharing = sharing};
  vm->patch = NULL;
  vm->patched = NULL;
  vm->running = NULL;
  vm->calls = 0;
}

/* Ends all references, and so the values that runs have left. */
static inline void gw_vm_end(gw_vm *vm) {
  if (vm->run.references) gw_run_free_references(&vm->run);
  gw_task_work(vm->run.work);
}

/* Around a run on `machine`: after gw_vm_start, and before gw_vm_end. */
static inline void gw_vm_ration(gw_vm *vm, const gw_machine *machine) {
  vm->run.comparisons = machine->comparisons;
  vm->run.must_be_cheap = machine->rationed && machine->costly_work > GW_COSTLY_RATION;
}

static inline void gw_vm_charge(const gw_vm *vm, gw_machine *machine) {
  uint64_t work = vm->run.work + vm->run.made;
  machine->work += work;
  if (!gw_runtime_is_costly(&vm->run)) return;
  machine->costly_work += work;
  machine->cut_short |= vm->run.must_be_cheap;
}

/* Runs the instructions `code` of a chunk: all of them, or those of one expression. Returns the
 * values that they leave, or NULL on failure. */
gw_value *gw_vm_run(gw_vm *vm, const gw_chunk *chunk, gw_extent code);
/* Runs a whole action, and leaves all that it changed in the slots. */
static inline bool gw_vm_act(gw_vm *vm, const gw_chunk *action) {
  return gw_vm_run(vm, action, (gw_extent){0, action->length}) &&
         (!vm->run.references || gw_slots_freeze(&vm->run, &vm->slots));
}
/* A binary operator, in the dialect of the last run. */
bool gw_vm_operate(gw_vm *vm, gw_opcode op, gw_value *left, gw_value right);
#endif
