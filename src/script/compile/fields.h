/* Fields, such as `stock.bolts` and `dials[3]`, in a syntax tree. A table of fields has each one's
 * model as its scope, and a name that no script can spell. */
#ifndef GW_FIELDS_H
#define GW_FIELDS_H
#include "graphwalker/table.h"
#include "script/compile/syntax.h"

/* NULL unless the key is a string or an integer. `length` has rules of its own, and is none. */
const char *gw_field_name(gw_arena *arena, const char *variable, gw_value key);
/* NULL unless the node is a plain name with such a key, written out. */
const char *gw_field_of(gw_arena *arena, const gw_tree *node);
/* Makes a variable of each of the model's fields that is in the table. */
void gw_split_tree(gw_arena *arena, gw_tree *node, const gw_table *fields, uint32_t model);
#endif
