#include "script/compile/scope.h"

#include "script/library/library.h"

gw_scope gw_scope_new(gw_arena *arena, const gw_scope *parent) {
  return (gw_scope){.parent = parent,
                    .first_slot = parent ? gw_scope_slot_count(parent) : 0,
                    .variables = {.arena = arena},
                    .function_names = {.arena = arena}};
}

uint32_t gw_scope_slot_count(const gw_scope *scope) {
  return scope->first_slot + scope->variables.keys.count;
}

uint32_t gw_scope_find(const gw_scope *scope, uint32_t model, const char *name) {
  for (; scope; scope = scope->parent) {
    uint32_t index = gw_table_find(&scope->variables, model, name);
    if (index != GW_NONE) return scope->first_slot + index;
  }
  return GW_NONE;
}

/* The table borrows its texts, so a new one is replaced with a copy. */
static uint32_t add_copy(gw_table *table, uint32_t model, const char *name) {
  uint32_t count = table->keys.count, index = gw_table_add(table, model, name);
  if (index == count) table->keys.items[index].text = gw_copy_text(table->arena, name);
  return index;
}

uint32_t gw_scope_add(gw_scope *scope, uint32_t model, const char *name) {
  uint32_t slot = gw_scope_find(scope->parent, model, name);
  return slot != GW_NONE ? slot : scope->first_slot + add_copy(&scope->variables, model, name);
}

const gw_table_key *gw_scope_variable(const gw_scope *scope, uint32_t slot) {
  while (slot < scope->first_slot) scope = scope->parent;
  return &scope->variables.keys.items[slot - scope->first_slot];
}

static const gw_chunk *inherited_body(const gw_scope *scope, uint32_t model, const char *name) {
  while ((scope = scope->parent)) {
    uint32_t index = gw_table_find(&scope->function_names, model, name);
    if (index != GW_NONE) return scope->functions.items[index]->body;
  }
  return NULL;
}

gw_function *gw_scope_function(gw_scope *scope, uint32_t model, gw_dialect dialect,
                               const char *name) {
  gw_arena *arena = scope->function_names.arena;
  uint32_t index = add_copy(&scope->function_names, model, name);
  if (index == scope->functions.count) {
    gw_function function = {.name = scope->function_names.keys.items[index].text,
                            .body = inherited_body(scope, model, name),
                            .built_in = gw_library_function(dialect, name),
                            .index = index};
    GW_PUSH(arena, &scope->functions, gw_copy(arena, &function, sizeof function));
  }
  return scope->functions.items[index];
}
