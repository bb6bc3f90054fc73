/* Values and scripts from the client. Of a script, only the variables that it sets remain. */
#include <string.h>

#include "script/compile/lexer.h"
#include "script/live_data.h"

typedef struct {
  gw_data *data;
  gw_arena scratch;
  gw_scope names;
  gw_error *err;
} intake;

static bool store_member(intake *in, uint32_t model, const cJSON *member, gw_arena *arena,
                         gw_data_effect *effect) {
  static const char prefix[] = "global.";
  bool global = !strncmp(member->string, prefix, strlen(prefix));
  const char *name = member->string + (global ? strlen(prefix) : 0);
  if (!gw_is_name(name))
    return gw_fail(in->err, GW_INVALID_DATA,
                   "'%s' cannot name a variable; use letters, digits and '_', after 'global.' if "
                   "it is shared",
                   member->string);
  gw_value value;
  if (!gw_value_from_json(&in->data->heap, gw_program_dialect(in->data->program, model), member,
                          &value, in->err))
    return gw_fail_at(in->err, GW_INVALID_DATA, "'%s'", member->string);
  uint32_t slot = gw_scope_add(&in->names, global ? GW_NONE : model, name);
  gw_data_resize(in->data, gw_scope_slot_count(&in->names));
  gw_data_store(in->data, slot, value);
  const gw_program *program = in->data->program;
  if (slot >= program->slots.count || !program->slots.items[slot].read)
    GW_PUSH(arena, &effect->unread, gw_copy_text(arena, member->string));
  return true;
}

/* {"global": {"a": 1}} means what {"global.a": 1} does. */
static bool store_members(intake *in, uint32_t model, const cJSON *object, gw_arena *arena,
                          gw_data_effect *effect) {
  for (const cJSON *member = object->child; member; member = member->next) {
    bool nested = !strcmp(member->string, "global") && cJSON_IsObject(member);
    if (nested ? !store_members(in, GW_NONE, member, arena, effect)
               : !store_member(in, model, member, arena, effect))
      return false;
  }
  return true;
}

static bool was_assigned(const gw_data *data, uint32_t slot) {
  return slot != GW_NONE && (data->states.items[slot].exists || data->states.items[slot].touched);
}

/* In `user = bob`, or a script that is one word, the client has most likely forgotten quotes. */
static bool check_bare_names(intake *in, const gw_tree *node, const char *script) {
  if (node->kind == N_BLOCK || node->kind == N_SEQUENCE) {
    GW_EACH_CHILD(part, node) if (!check_bare_names(in, part, script)) return false;
    return true;
  }
  if (node->kind == N_ASSIGN) return check_bare_names(in, node->last, script);
  if (node->kind != N_NAME || node->address.local || was_assigned(in->data, node->address.index) ||
      was_assigned(in->data, node->address.fallback))
    return true;
  gw_error_set(in->err, GW_INVALID_DATA, "'%.*s' is not set; if it is text, put it in quotes",
               GW_QUOTE(script, node->span));
  gw_source_place(in->err, script, node->at);
  return false;
}

static bool run_script(intake *in, uint32_t model, const char *script) {
  gw_data *data = in->data;
  gw_compilation job = {.scope = &in->names,
                        .model = model,
                        .kind = GW_ACTION,
                        .dialect = gw_program_dialect(data->program, model),
                        .code = &in->scratch,
                        .constants = &data->heap,
                        .scratch = &in->scratch};
  if (!gw_script_compile(&job, script, in->err)) return false;
  gw_data_resize(data, gw_scope_slot_count(&in->names));
  return gw_data_execute(data, job.chunks, NULL, data->heap.used + GW_MAX_ALLOCATION, in->err) &&
         check_bare_names(in, job.syntax.main.body, script);
}

bool gw_data_apply(gw_data *data, const gw_data_input *input, gw_arena *arena,
                   gw_data_effect *effect, gw_error *err) {
  intake in = {.data = data, .err = err};
  in.names = gw_scope_new(&in.scratch, &data->scope);
  *effect = (gw_data_effect){0};
  bool done = !input->values || store_members(&in, input->model, input->values, arena, effect);
  done = done && (!input->script || run_script(&in, input->model, input->script));
  done = gw_data_finish(data, done, &in.names, arena, effect, err);
  gw_arena_free(&in.scratch);
  return done;
}
