/* Where JavaScript gives another result than Rhai. Two causes show in the text. For any other, the
 * scripts run in both dialects, each in turn a few times over, up to the first that they disagree
 * on. */
#include "graphwalker/differences.h"

#include <string.h>

#include "script/facts/program.h"

typedef struct {
  gw_program *program;
  const gw_script **scripts; /* NULL where one does not compile. */
  gw_value *slots;
} reading;

static reading read_as(gw_dialect dialect, gw_scripts scripts, gw_arena *arena) {
  reading r = {gw_program_new(arena, 1), GW_NEW(arena, const gw_script *, scripts.count), NULL};
  gw_program_set_dialect(r.program, 0, dialect);
  gw_error ignored;
  for (uint32_t i = 0; i < scripts.count; i++)
    r.scripts[i] = gw_program_add(r.program, 0, scripts.items[i]->facts.kind,
                                  scripts.items[i]->facts.source, &ignored);
  gw_program_link(r.program);
  r.slots = GW_NEW(arena, gw_value, gw_program_slot_count(r.program));
  return r;
}

typedef struct {
  reading rhai, javascript;
  gw_machine machine;
  gw_arena *arena;
} trial;

static const char *shown(const trial *t, gw_value value, gw_dialect dialect) {
  enum { LONGEST = 60 };
  gw_text text = {.arena = t->machine.heap};
  gw_value_print_as(&text, value, dialect);
  return gw_copy_span(
      t->machine.heap, gw_text_string(&text),
      gw_utf8_prefix(gw_text_string(&text), text.length < LONGEST ? text.length : LONGEST));
}

/* NULL if they are alike. */
static const char *contrast(const trial *t, const char *subject, gw_value now, gw_value before) {
  gw_value alike = gw_value_for_rhai(t->machine.heap, now);
  if (gw_value_same(alike, before) || gw_value_equal(alike, before)) return NULL;
  return gw_format(t->arena, "%s is `%s`, where Rhai gives `%s`", subject,
                   shown(t, now, GW_JAVASCRIPT), shown(t, before, GW_RHAI));
}

static const char *contrast_writes(const trial *t, const gw_script *script) {
  for (uint32_t i = 0; i < script->facts.writes.count; i++) {
    uint32_t slot = script->facts.writes.items[i];
    const gw_slot_facts *variable = gw_slot_describe(script->program, slot);
    uint32_t other = gw_scope_find(&t->rhai.program->scope, variable->model, variable->name);
    const char *found = other == GW_NONE ? NULL
                                         : contrast(t, variable->name, t->javascript.slots[slot],
                                                    t->rhai.slots[other]);
    if (found) return found;
  }
  return NULL;
}

static bool run(trial *t, const reading *r, uint32_t index, gw_value *value, gw_error *err) {
  const gw_script *script = r->scripts[index];
  *value = gw_unset();
  if (!script) return false;
  if (gw_kind_is_action(script->facts.kind))
    return gw_action_run(&t->machine, script, r->slots, err);
  if (script->facts.kind != GW_GUARD)
    return gw_expression_value(&t->machine, script, r->slots, value, err);
  bool open, ran = gw_guard_test(&t->machine, script, r->slots, &open, err);
  *value = gw_boolean(open);
  return ran;
}

/* What failed in Rhai gave nothing that could change. If it does not fail now, the data has parted.
 */
static bool compare_runs(trial *t, uint32_t index, const char **difference) {
  gw_value now, before;
  gw_error err, ignored;
  bool runs = run(t, &t->javascript, index, &now, &err),
       ran = run(t, &t->rhai, index, &before, &ignored);
  if (t->machine.cut_short) return false;
  if (!ran) return !runs || !t->javascript.scripts[index]->facts.writes.count;
  const char *found = runs ? contrast(t, "its value", now, before)
                           : gw_format(t->arena, "it fails, where Rhai does not (%s)", err.message);
  if (!found) found = contrast_writes(t, t->javascript.scripts[index]);
  if (found) *difference = found;
  return !found;
}

const char **gw_dialect_differences(gw_scripts scripts, gw_arena *arena) {
  enum { ROUNDS = 3 };
  const char **differences = GW_NEW(arena, const char *, scripts.count);
  gw_arena scratch = {0};
  trial t = {read_as(GW_RHAI, scripts, &scratch),
             read_as(GW_JAVASCRIPT, scripts, &scratch),
             {.heap = &scratch, .rationed = true},
             arena};
  for (uint32_t i = 0; i < scripts.count; i++) {
    const gw_script *before = t.rhai.scripts[i];
    if (before && before->facts.divides_integers)
      differences[i] = "its division keeps the fraction, which Rhai drops";
    if (before && before->facts.edited_copy)
      differences[i] =
          gw_format(arena, "what it does to `%s` changes the original, where Rhai changes a copy",
                    before->facts.edited_copy);
  }
  bool alike = true;
  for (uint32_t round = 0; round < ROUNDS; round++)
    for (uint32_t i = 0; alike && i < scripts.count && scratch.used < GW_MAX_ALLOCATION; i++)
      if (t.javascript.scripts[i] && (!round || scripts.items[i]->facts.kind != GW_SETUP))
        alike = compare_runs(&t, i, &differences[i]);
  gw_arena_free(&scratch);
  return differences;
}
