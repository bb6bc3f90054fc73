/* Gives each variable a slot, and each function name a gw_function.
 *
 * A scope may continue a parent, which must not grow meanwhile: an execution's variables continue
 * the program's, and the names of one script from the client continue the execution's. */
#ifndef GW_SCOPE_H
#define GW_SCOPE_H
#include "graphwalker/table.h"
#include "script/run/chunk.h"

typedef struct gw_scope {
  const struct gw_scope *parent;
  uint32_t first_slot;
  gw_table variables, function_names; /* A key's scope is its model, or GW_NONE for a global. */
  GW_LIST(gw_function *) functions;
} gw_scope;

gw_scope gw_scope_new(gw_arena *arena, const gw_scope *parent); /* `parent` may be NULL. */
uint32_t gw_scope_slot_count(const gw_scope *scope);
uint32_t gw_scope_find(const gw_scope *scope, uint32_t model, const char *name); /* Or GW_NONE. */
uint32_t gw_scope_add(gw_scope *scope, uint32_t model, const char *name); /* Copies a new name. */
const gw_table_key *gw_scope_variable(const gw_scope *scope, uint32_t slot);

/* It starts with the body that the parents have for this name, if they have one. */
gw_function *gw_scope_function(gw_scope *scope, uint32_t model, gw_dialect dialect,
                               const char *name);
#endif
