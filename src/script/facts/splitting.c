/* Finds the variables that can be split into their fields, and splits their values. */
#include "script/compile/fields.h"
#include "script/facts/program.h"

typedef struct {
  gw_arena *arena;
  const gw_program *program;
  uint32_t model;  /* Of the script that is being read. */
  gw_table used;   /* Fields. */
  uint32_t *count; /* By slot: how many of those are its own; GW_NONE if it is used as a whole. */
} survey;

static uint32_t *count_of(survey *s, const char *name) {
  uint32_t slot = gw_scope_find(&s->program->scope, s->model, name);
  return slot == GW_NONE ? NULL : &s->count[slot];
}

static void keep_whole(survey *s, const char *name) {
  uint32_t *count = count_of(s, name);
  if (count) *count = GW_NONE;
}

/* In JavaScript, the value of a name that was never set becomes `undefined` in a field, but not in
 * a variable. */
static bool may_be_unset(const gw_tree *node) {
  switch (node->kind) {
    case N_LITERAL:
      return node->value.type == GW_UNSET;
    case N_OPERATE:
      return false;
    case N_METHOD:
      return *node->method->names == '@';
    case N_IF:
      return node->count != 3 || may_be_unset(node->first->next) || may_be_unset(node->last);
    default:
      return true;
  }
}

static void read_tree(survey *s, const gw_tree *node) {
  const char *field = gw_field_of(s->arena, node);
  if (field) {
    uint32_t *count = count_of(s, node->first->name), known = s->used.keys.count;
    if (gw_table_add(&s->used, s->model, field) == known && count && *count != GW_NONE) ++*count;
    return;
  }
  if ((node->kind == N_NAME && !node->global) || node->kind == N_DECLARE) keep_whole(s, node->name);
  if (node->kind == N_ASSIGN && !node->op && s->program->dialects[s->model] == GW_JAVASCRIPT &&
      gw_field_of(s->arena, node->first) && may_be_unset(node->last))
    keep_whole(s, node->first->first->name);
  GW_EACH_CHILD(child, node) read_tree(s, child);
}

static void read_routine(survey *s, const gw_routine *routine) {
  for (uint32_t i = 0; i < routine->locals.count; i++) keep_whole(s, routine->locals.items[i]);
  read_tree(s, routine->body);
}

/* It has been compiled before, so it parses. */
static void read_script(survey *s, const gw_script *script) {
  gw_arena scratch = {0};
  gw_script_kind kind = script->facts.kind;
  gw_script_source source = {
      .text = script->facts.source, .dialect = s->program->dialects[s->model], .scratch = &scratch};
  gw_syntax syntax = gw_syntax_parse(&source, kind);
  if (kind != GW_SETUP && kind != GW_EXPECTATION) read_routine(s, &syntax.main);
  for (uint32_t i = 0; i < syntax.functions.count; i++) read_routine(s, &syntax.functions.items[i]);
  gw_arena_free(&scratch);
}

static bool has_fields(gw_value value) {
  return value.type >= GW_ARRAY && value.type <= GW_RECORD && !(gw_traits(value) & GW_HOLDS_SHARED);
}

typedef struct {
  const char *name;
  gw_value value;
} field;
typedef GW_LIST(field) field_list;

/* Those of a slot that are in the table, and hold no collection. */
static field_list fields_of(gw_arena *arena, const gw_table *table, const gw_slot_facts *slot,
                            gw_value whole) {
  field_list fields = {0};
  uint32_t stride = whole.type == GW_ARRAY ? 1 : 2;
  for (uint32_t i = 0; has_fields(whole) && i < gw_count(whole); i += stride) {
    gw_value key = stride == 1 ? gw_integer(i) : gw_items(whole)[i];
    field part = {gw_field_name(arena, slot->name, key), gw_items(whole)[i + stride - 1]};
    if (part.name && gw_is_plain(part.value) &&
        gw_table_find(table, slot->model, part.name) != GW_NONE)
      GW_PUSH(arena, &fields, part);
  }
  return fields;
}

gw_table gw_find_fields(gw_arena *arena, const gw_program *program, const gw_value *slots,
                        const bool *wanted) {
  gw_table found = {.arena = arena};
  gw_indexes candidates = {0};
  for (uint32_t slot = 0; slot < program->slots.count; slot++)
    if (wanted[slot] && has_fields(slots[slot]) && gw_slot_describe(program, slot)->set_by_action)
      GW_PUSH(arena, &candidates, slot);
  if (!candidates.count) return found;
  survey s = {arena, program, 0, {.arena = arena}, GW_NEW(arena, uint32_t, program->slots.count)};
  for (uint32_t i = 0; i < program->scripts.count; i++) {
    s.model = program->sources.keys.items[i].scope / GW_SCRIPT_KINDS;
    if (program->scripts.items[i]) read_script(&s, program->scripts.items[i]);
  }
  for (uint32_t next = 0; next < candidates.count; next++) {
    uint32_t slot = candidates.items[next];
    if (s.count[slot] == GW_NONE) continue;
    const gw_slot_facts *facts = gw_slot_describe(program, slot);
    field_list fields = fields_of(arena, &s.used, facts, slots[slot]);
    for (uint32_t i = 0; fields.count == s.count[slot] && i < fields.count; i++)
      gw_table_add(&found, facts->model, fields.items[i].name);
  }
  return found;
}

const gw_value *gw_split_slots(gw_arena *arena, const gw_program *split, const gw_program *whole,
                               const gw_value *slots) {
  gw_value *result = GW_NEW(arena, gw_value, split->slots.count);
  uint32_t missing = split->fields->keys.count;
  for (uint32_t slot = 0; slot < whole->slots.count; slot++) {
    const gw_slot_facts *facts = gw_slot_describe(whole, slot);
    field_list fields = fields_of(arena, split->fields, facts, slots[slot]);
    missing -= fields.count;
    GW_PUSH(arena, &fields, (field){facts->name, slots[slot]});
    for (uint32_t i = 0; i < fields.count; i++) {
      uint32_t own = gw_scope_find(&split->scope, facts->model, fields.items[i].name);
      if (own != GW_NONE) result[own] = fields.items[i].value;
    }
  }
  return missing ? NULL : result;
}
