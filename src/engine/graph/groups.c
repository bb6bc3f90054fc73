#include "engine/graph/groups.h"

#include <string.h>

gw_groups gw_groups_of(gw_arena *arena, uint32_t group_count, gw_pairs pairs) {
  gw_groups groups = {GW_NEW(arena, uint32_t, (size_t)group_count + 1),
                      gw_alloc(arena, pairs.count * sizeof(uint32_t))};
  for (uint32_t i = 0; i < pairs.count; i++) groups.first[pairs.items[i].group]++;
  for (uint32_t i = 0; i < group_count; i++) groups.first[i + 1] += groups.first[i];
  for (uint32_t i = pairs.count; i--;)
    groups.items[--groups.first[pairs.items[i].group]] = pairs.items[i].item;
  return groups;
}

uint32_t *gw_no_indexes(gw_arena *arena, size_t count) {
  return memset(gw_alloc(arena, count * sizeof(uint32_t)), 0xff, count * sizeof(uint32_t));
}
