/* What the planner knows of each tracked variable, or column of a space: which wanted edges read
 * it, which edges set it, and whether a value that it loses may be gone for good. */
#ifndef GW_VARIABLES_H
#define GW_VARIABLES_H
#include "engine/plan/problem.h"
#include "graphwalker/random.h"

typedef struct gw_variable_index {
  /* By element: the columns that its guard reads, and those that its own actions or its target's
   * set. */
  gw_groups reads, writes;
  gw_groups readers; /* By column: the wanted edges. */
  /* Edges with the same actions are of one kind, which goes by the first of them. */
  gw_groups writers;      /* By column: the kinds. */
  uint32_t *kind_of;      /* By element; GW_NONE unless it sets a column. */
  gw_groups alike;        /* By kind: its edges. */
  gw_groups last_chances; /* By component: an edge there of each kind that no later one has. */
  const bool *is_local;   /* By column, as locals.h has it. */
} gw_variable_index;

/* In the problem's arena. O(size). */
const gw_variable_index *gw_variable_index_of(const gw_problem *problem);

static inline bool gw_reads_only_locals(const gw_variable_index *index, uint32_t edge) {
  GW_EACH (column, gw_group(&index->reads, edge))
    if (!index->is_local[column]) return false;
  return true;
}

/* Some edges of a kind. If it has more, one of those is near wherever the walk stands. */
static inline gw_indexes gw_some_alike(const gw_variable_index *index, uint32_t kind) {
  enum { MOST_ALIKE = 128 };
  gw_indexes alike = gw_group(&index->alike, kind);
  if (alike.count > MOST_ALIKE) alike.count = MOST_ALIKE;
  return alike;
}

/* The slice of some slots: the columns whose values can flow into them. */
gw_indexes gw_slice_of(gw_arena *arena, const gw_space *space, gw_indexes slots);
gw_indexes gw_slice_of_edge(gw_arena *arena, const gw_space *space,
                            uint32_t edge); /* Its guard's. */

/* Whether none of the slots is a parameter, or a column other than these. */
bool gw_reads_only(const gw_space *space, gw_indexes slots, gw_indexes columns);
/* Whether a term of the edge's guard is false that reads only those; or one of each edge of a kind.
 */
bool gw_is_closed_by(gw_space *space, uint32_t node, uint32_t edge, gw_indexes columns);
bool gw_is_kind_closed_by(const gw_variable_index *index, gw_space *space, uint32_t node,
                          uint32_t kind, gw_indexes columns);

static inline const uint32_t *gw_values_at(const gw_space *space, uint32_t node) {
  return gw_tuple(&space->data, gw_space_node(space, node).data);
}

/* A hash of what the node holds in those columns. */
static inline uint64_t gw_slice_hash(const gw_space *space, gw_indexes columns, uint32_t node) {
  uint64_t hash = 0;
  GW_EACH (column, columns) hash = gw_mix(hash + 1 + gw_values_at(space, node)[column]);
  return hash;
}

/* The same, and the same in every space. */
static inline uint64_t gw_portable_slice_hash(const gw_space *space, gw_indexes columns,
                                              uint32_t node) {
  uint64_t hash = 0;
  GW_EACH (column, columns) hash = gw_mix(hash + 1 + gw_space_value_hash(space, node, column));
  return hash;
}

static inline bool gw_differ_in(const gw_space *space, gw_indexes columns, uint32_t node,
                                uint32_t other) {
  const uint32_t *values = gw_values_at(space, node), *others = gw_values_at(space, other);
  if (values != others)
    GW_EACH (column, columns)
      if (values[column] != others[column]) return true;
  return false;
}
#endif
