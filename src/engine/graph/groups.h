/* Builds gw_groups by counting sort: O(groups + pairs), keeping the order within each group. */
#ifndef GW_GROUPS_H
#define GW_GROUPS_H
#include "graphwalker/graph.h"

typedef struct {
  uint32_t group, item;
} gw_pair;
typedef GW_LIST(gw_pair) gw_pairs;

gw_groups gw_groups_of(gw_arena *arena, uint32_t group_count, gw_pairs pairs);
/* `count` indexes, all GW_NONE. */
uint32_t *gw_no_indexes(gw_arena *arena, size_t count);

/* Runs the next statement with `name` as each index of `list`; `break` does not leave it. */
#define GW_EACH(name, list)                                \
  for (gw_indexes name##_rest = (list); name##_rest.count; \
       name##_rest.count--, name##_rest.items++)           \
    for (uint32_t name = *name##_rest.items, name##_once = 1; name##_once; name##_once = 0)

static inline bool gw_contains(gw_indexes list, uint32_t index) {
  GW_EACH (item, list)
    if (item == index) return true;
  return false;
}
#endif
