#include "scripts.h"

#include <string.h>

sample sample_of(const char *const *sources) {
  sample s = {.program = gw_program_new(test_arena, 3), .machine.heap = test_arena};
  gw_program_set_dialect(s.program, 2, GW_JAVASCRIPT);
  gw_scripts setups = {0};
  gw_error err;
  for (; *sources; sources++) {
    static const char marks[] = {[GW_GUARD] = '?',      [GW_ACTION] = '\t',     [GW_SETUP] = ':',
                                 [GW_EXPRESSION] = '=', [GW_EXPECTATION] = '%', 0};
    uint32_t model = **sources == '3' ? 2 : **sources == '2';
    const char *source = *sources + (model > 0), *mark = *source ? strchr(marks, *source) : NULL;
    gw_script_kind kind = mark ? (gw_script_kind)(mark - marks) : GW_ACTION;
    const gw_script *script = gw_program_add(s.program, model, kind, source + (mark != NULL), &err);
    REQUIRE_THAT(script, "%s: %s", source, err.message);
    GW_PUSH(test_arena, &s.scripts, script);
    if (kind == GW_SETUP) GW_PUSH(test_arena, &setups, script);
  }
  gw_program_link(s.program);
  s.slots = GW_NEW(test_arena, gw_value, gw_program_slot_count(s.program));
  for (uint32_t i = 0; i < setups.count; i++)
    REQUIRE_THAT(gw_action_run(&s.machine, setups.items[i], s.slots, &err), "%s", err.message);
  return s;
}

uint32_t slot_named(const sample *s, const char *name) {
  const char *dot = strchr(name, '.');
  for (uint32_t slot = 0;; slot++) {
    REQUIRE_THAT(slot < gw_program_slot_count(s->program), "no slot %s", name);
    const gw_slot_facts *facts = gw_slot_describe(s->program, slot);
    if ((facts->model == GW_NONE) == (dot != NULL) && !strcmp(facts->name, dot ? dot + 1 : name))
      return slot;
  }
}

gw_value *copy_of_slots(const sample *s, const gw_value *slots) {
  return gw_copy(test_arena, slots, gw_program_slot_count(s->program) * sizeof *slots);
}

const char *data_string(const gw_data *data, uint32_t model) {
  gw_text text = {.arena = test_arena};
  gw_data_print(data, model, &text);
  return gw_text_string(&text);
}
