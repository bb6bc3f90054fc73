/* Adding scripts to a program. */
#include "script/facts/program.h"

gw_program *gw_program_new(gw_arena *arena, uint32_t model_count) {
  gw_program *program = GW_NEW(arena, gw_program, 1);
  program->arena = arena;
  program->model_count = model_count;
  program->dialects = GW_NEW(arena, gw_dialect, (size_t)model_count + 1);
  program->scope = gw_scope_new(arena, NULL);
  program->sources.arena = arena;
  return program;
}

void gw_program_set_dialect(gw_program *program, uint32_t model, gw_dialect dialect) {
  program->dialects[model] = dialect;
}

gw_dialect gw_program_dialect(const gw_program *program, uint32_t model) {
  return program->dialects[model == GW_NONE ? 0 : model];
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

/* With the global one that a plain name falls back to. */
static uint32_t add_variable(gw_program *program, uint32_t model, const char *name) {
  uint32_t slot = gw_scope_add(&program->scope, model, name);
  gw_scope_add(&program->scope, GW_NONE, name);
  add_slots(program);
  return slot;
}

/* They get their slots here, so that the wording of guards does not decide their order. */
void gw_program_split(gw_program *program, const gw_table *fields) {
  program->fields = fields;
  for (uint32_t i = 0; fields && i < fields->keys.count; i++)
    add_variable(program, fields->keys.items[i].scope, fields->keys.items[i].text);
}

static gw_script *new_script(gw_program *program, const gw_compilation *job, const char *source) {
  gw_script *script = GW_NEW(program->arena, gw_script, 1);
  *script = (gw_script){.chunks = job->chunks,
                        .chunk_count = 1 + job->syntax.functions.count,

                        .program = program,
                        .facts = {.source = source, .kind = job->kind}};
  gw_script_summarise(program, job);
  if (job->dialect == GW_RHAI)
    script->facts.edited_copy = gw_copy_text(program->arena, gw_find_edited_copy(job));
  if (job->kind == GW_GUARD)
    script->condition = gw_formula_new(program->arena, job->syntax.main.body);
  return script;
}

const gw_script *gw_program_add(gw_program *program, uint32_t model, gw_script_kind kind,
                                const char *source, gw_error *err) {
  uint32_t index = gw_table_add(&program->sources, model * GW_SCRIPT_KINDS + kind, source);
  if (index == program->scripts.count) GW_PUSH(program->arena, &program->scripts, NULL);
  if (program->scripts.items[index]) return program->scripts.items[index];

  gw_arena scratch = {0};
  gw_compilation job = {.scope = &program->scope,
                        .model = model,
                        .kind = kind,
                        .dialect = program->dialects[model],
                        .fields = program->fields,
                        .code = program->arena,
                        .constants = program->arena,
                        .scratch = &scratch};
  bool compiled = gw_script_compile(&job, source, err);
  add_slots(program);
  if (compiled) program->scripts.items[index] = new_script(program, &job, source);
  gw_arena_free(&scratch);
  return program->scripts.items[index];
}

uint32_t gw_program_add_parameter(gw_program *program, uint32_t model, const char *name) {
  uint32_t slot = add_variable(program, model, name);
  gw_slot_facts *facts = &program->slots.items[slot].facts;
  if (!facts->is_parameter) GW_PUSH(program->arena, &program->parameters, slot);
  facts->is_parameter = true;
  return slot;
}

void gw_program_allow_collections(gw_program *program, uint32_t parameter) {
  program->slots.items[parameter].gets_collections = true;
}

void gw_program_add_inputs(gw_program *program, uint32_t parameter, gw_indexes slots) {
  for (uint32_t i = 0; i < slots.count; i++)
    GW_PUSH(program->arena, &program->slots.items[parameter].facts.inputs, slots.items[i]);
}

uint32_t gw_program_slot_count(const gw_program *program) { return program->slots.count; }

const gw_script_facts *gw_script_describe(const gw_script *script) { return &script->facts; }

const gw_slot_facts *gw_slot_describe(const gw_program *program, uint32_t slot) {
  return &program->slots.items[slot].facts;
}
