/* The virtual machine. A run starts in constant time, and allocates only to make objects. */
#ifndef GW_VM_H
#define GW_VM_H
#include "script/run/chunk.h"

/* Is told before each change of a slot. */
typedef struct gw_watcher {
  void (*before_store)(struct gw_watcher *watcher, uint32_t slot);
} gw_watcher;

typedef struct {
  gw_runtime run;
  gw_value *slots;
  gw_watcher *watcher;        /* May be NULL. */
  const gw_function *running; /* The innermost of `calls` in progress. */
  uint32_t calls;
  bool placed; /* The error says where it happened. */
  gw_value stack[GW_MAX_STACK];
} gw_vm;

static inline void gw_vm_start(gw_vm *vm, gw_arena *heap, gw_value *slots, gw_error *err) {
  vm->run = (gw_runtime){.heap = heap, .heap_limit = heap->used + GW_MAX_ALLOCATION, .err = err};
  vm->slots = slots;
  vm->watcher = NULL;
  vm->running = NULL;
  vm->calls = 0;
}

/* Around a run on `machine`: after gw_vm_start, and at its end. */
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
const gw_value *gw_vm_run(gw_vm *vm, const gw_chunk *chunk, gw_extent code);
#endif
