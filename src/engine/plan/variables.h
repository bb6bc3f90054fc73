/* What the planner knows of each tracked variable, or column of a space: which wanted edges read
 * it, which edges set it, and whether a value that it loses may be gone for good. */
#ifndef GW_VARIABLES_H
#define GW_VARIABLES_H
#include "engine/plan/problem.h"

typedef struct gw_variable_index {
  gw_groups readers; /* By their guards. */
  gw_groups writers; /* By their own actions or their targets'. */
  bool *is_perishable;
} gw_variable_index;

/* What a move does to the guards of the wanted edges. */
typedef struct {
  bool helps;       /* One comes nearer to opening, and is within a few such moves of it. */
  bool hinders;     /* One gets further from opening. */
  uint32_t spoiled; /* The edge of one that does so by a perishable variable, or GW_NONE. */
} gw_effect;

/* In the problem's arena. O(size), and a bounded search for each variable. */
const gw_variable_index *gw_variable_index_of(const gw_problem *problem);

/* `counts` says which of the wanted edges to look at. Unless `whole`, only `spoiled` is filled in.
 */
gw_effect gw_effect_of(const gw_variable_index *index, gw_space *space, uint32_t node, gw_arc arc,
                       bool whole, bool (*counts)(const void *context, uint32_t edge),
                       const void *context);

/* The slice of some slots: the columns whose values can flow into them. */
gw_indexes gw_slice_of(gw_arena *arena, const gw_space *space, gw_indexes slots);
gw_indexes gw_slice_of_edge(gw_arena *arena, const gw_space *space,
                            uint32_t edge); /* Its guard's. */
/* A hash of what the node holds in those columns. */
uint64_t gw_slice_hash(const gw_space *space, gw_indexes columns, uint32_t node);

static inline const uint32_t *gw_values_at(const gw_space *space, uint32_t node) {
  return gw_tuple(&space->data, gw_space_node(space, node).data);
}
#endif
