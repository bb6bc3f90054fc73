/* Strongly connected components (Tarjan, 1972), without recursion: O(nodes + links). */
#ifndef GW_COMPONENTS_H
#define GW_COMPONENTS_H
#include "engine/graph/groups.h"

/* Numbers the components that `roots` lead to, so that links never go to a higher number, and
 * returns how many there are. `component` has `node_count` entries, all GW_NONE at first. */
uint32_t gw_number_components(const gw_groups *successors, uint32_t node_count, gw_indexes roots,
                              uint32_t *component, gw_arena *scratch);
#endif
