/* Adding scripts to a program, and running them on bare slots. */
#include "script/facts/program.h"

#include "script/run/vm.h"

gw_program *gw_program_new(gw_arena *arena, uint32_t model_count) {
  gw_program *program = GW_NEW(arena, gw_program, 1);
  program->arena = arena;
  program->model_count = model_count;
  program->scope = gw_scope_new(arena, NULL);
  program->sources.arena = arena;
  return program;
}

/* Gives the names that compiling has met their records, also if it then failed. */
static void add_slots(gw_program *program) {
  for (uint32_t slot = program->slots.count; slot < gw_scope_slot_count(&program->scope); slot++) {
    const gw_table_key *name = gw_scope_variable(&program->scope, slot);
    uint32_t global =
        name->scope == GW_NONE ? GW_NONE : gw_scope_find(&program->scope, GW_NONE, name->text);
    GW_PUSH(
        program->arena, &program->slots,
        (gw_slot_record){.facts = {.name = name->text, .model = name->scope, .global_slot = global},
                         .next_namesake = GW_NONE});
  }
}

static gw_script *new_script(gw_program *program, const gw_compilation *job, const char *source) {
  gw_script *script = GW_NEW(program->arena, gw_script, 1);
  *script = (gw_script){.chunks = job->chunks,
                        .chunk_count = 1 + job->syntax.functions.count,
                        .kind = job->kind,
                        .program = program,
                        .facts.source = source};
  gw_script_summarise(program, job);
  if (job->kind == GW_GUARD)
    script->condition = gw_formula_new(program->arena, job->syntax.main.body);
  return script;
}

const gw_script *gw_program_add(gw_program *program, uint32_t model, gw_script_kind kind,
                                const char *source, gw_error *err) {
  uint32_t index = gw_table_add(&program->sources, model * (GW_SETUP + 1) + kind, source);
  if (index == program->scripts.count) GW_PUSH(program->arena, &program->scripts, NULL);
  if (program->scripts.items[index]) return program->scripts.items[index];

  gw_arena scratch = {0};
  gw_compilation job = {.scope = &program->scope,
                        .model = model,
                        .kind = kind,
                        .code = program->arena,
                        .constants = program->arena,
                        .scratch = &scratch};
  bool compiled = gw_script_compile(&job, source, err);
  add_slots(program);
  if (compiled) program->scripts.items[index] = new_script(program, &job, source);
  gw_arena_free(&scratch);
  return program->scripts.items[index];
}

uint32_t gw_program_slot_count(const gw_program *program) { return program->slots.count; }

const gw_script_facts *gw_script_describe(const gw_script *script) { return &script->facts; }

const gw_slot_facts *gw_slot_describe(const gw_program *program, uint32_t slot) {
  return &program->slots.items[slot].facts;
}

/* Slots that a guard may assign to: only those that it reads are filled in. */
static gw_value *disposable_slots(gw_arena *scratch, const gw_script *guard,
                                  const gw_value *slots) {
  gw_value *copy = gw_alloc(scratch, guard->program->slots.count * sizeof *copy);
  gw_indexes reads = guard->facts.reads;
  for (uint32_t i = 0; i < reads.count; i++) copy[reads.items[i]] = slots[reads.items[i]];
  return copy;
}

bool gw_guard_test(gw_machine *machine, const gw_script *guard, const gw_value *slots, bool *open,
                   gw_error *err) {
  gw_arena scratch = {0};
  gw_vm vm;
  gw_vm_start(&vm, &scratch,
              guard->needs_own_slots ? disposable_slots(&scratch, guard, slots) : (gw_value *)slots,
              err);
  gw_vm_ration(&vm, machine);
  vm.run.in_guard = true;
  const gw_value *result = gw_vm_run(&vm, guard->chunks, (gw_extent){0, guard->chunks->length});
  *open = result && gw_is_true(*result);
  gw_vm_charge(&vm, machine);
  if (scratch.next || scratch.large) gw_arena_free(&scratch);
  return result;
}

bool gw_action_run(gw_machine *machine, const gw_script *action, gw_value *slots, gw_error *err) {
  if (action->facts.left_to_client) return true;
  gw_vm vm;
  gw_vm_start(&vm, machine->heap, slots, err);
  gw_vm_ration(&vm, machine);
  bool done = gw_vm_run(&vm, action->chunks, (gw_extent){0, action->chunks->length});
  gw_vm_charge(&vm, machine);
  return done;
}
