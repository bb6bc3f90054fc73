#include "script/compile/fields.h"

#include <inttypes.h>

#include "script/run/value.h"

const char *gw_field_name(gw_arena *arena, const char *variable, gw_value key) {
  if (key.type == GW_INTEGER) return gw_format(arena, "%s.%" PRId64, variable, key.integer);
  if (key.type != GW_STRING || gw_value_is_text(key, "length")) return NULL;
  /* The quote keeps `a["0"]` apart from `a[0]`, which not every collection takes for the same. */
  return gw_format(arena, "%s.'%s", variable, gw_value_text(arena, key));
}

const char *gw_field_of(gw_arena *arena, const gw_tree *node) {
  bool is_field = node->kind == N_OPERATE && node->op == OP_INDEX && node->first->kind == N_NAME &&
                  !node->first->global && node->last->kind == N_LITERAL;
  return is_field ? gw_field_name(arena, node->first->name, node->last->value) : NULL;
}

void gw_split_tree(gw_arena *arena, gw_tree *node, const gw_table *fields, uint32_t model) {
  const char *field = gw_field_of(arena, node);
  if (field && gw_table_find(fields, model, field) != GW_NONE) {
    *node = (gw_tree){.kind = N_NAME,
                      .next = node->next,
                      .height = 1,
                      .span = node->span,
                      .at = node->at,
                      .name = field};
  }
  GW_EACH_CHILD(child, node) gw_split_tree(arena, child, fields, model);
}
