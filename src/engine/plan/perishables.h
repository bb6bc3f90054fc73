/* A wanted guard is perishable if a change of data may close it for good. Where a variable has few
 * values, its domain transition graph (Jonsson and Bäckström, 1998) tells which changes do. Where
 * it has more, any change may that takes the guard further from opening. */
#ifndef GW_PERISHABLES_H
#define GW_PERISHABLES_H
#include "engine/plan/variables.h"

typedef struct gw_perishables gw_perishables;

/* In the problem's arena. It needs its variables. A bounded search for each. */
const gw_perishables *gw_find_perishables(const gw_problem *problem);

/* A move of any space, and which edges still matter. */
typedef struct {
  gw_space *space;
  uint32_t node;
  gw_arc arc;
  bool (*is_wanted)(const void *context, uint32_t edge);
  const void *context;
} gw_judged_move;

/* A wanted edge that the move may close or cut off for good, or GW_NONE. */
uint32_t gw_spoiled_by(const gw_problem *problem, const gw_judged_move *move);

/* Whether a variable's graph shows that the edge, once wanted, cannot open again from the node. */
bool gw_has_perished(const gw_problem *problem, const gw_space *space, uint32_t node,
                     uint32_t edge);

/* Whether the move takes the edge's guard further from opening. */
static inline bool gw_sets_back(gw_space *space, uint32_t node, gw_arc arc, uint32_t edge) {
  double before = gw_space_guard_distance(space, node, edge);
  return gw_space_guard_distance(space, arc.to, edge) > before;
}
#endif
