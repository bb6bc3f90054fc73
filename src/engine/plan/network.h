/* The moves of a space as a network for minimum-cost flow. O(nodes + arcs).
 *
 * Its nodes are those of the space and a sink, where every walk ends. At a shared vertex, edges
 * leave from the node that a jump arrives at, and an arc that is no move leads there from the
 * vertex's other node. So each edge has one arc, and no jump follows a jump. A wanted vertex is
 * split in the same way, so that it has an arc that a tour can be made to take. */
#ifndef GW_NETWORK_H
#define GW_NETWORK_H
#include "engine/plan/problem.h"
#include "engine/search/flow.h"

#define GW_SEVERAL_ARCS (GW_NONE - 1)

typedef struct gw_move_network {
  gw_space *space;
  uint32_t sink; /* The last node. */
  GW_LIST(gw_flow_arc) arcs;
  gw_arcs moves;        /* By arc. Its element is GW_NONE if it is no move. */
  gw_groups leaving;    /* By node: its arcs. */
  gw_groups entering;   /* The same without resets, */
  gw_groups arcs_of;    /* and by element. */
  uint32_t *carrier;    /* By mark: the one arc that collects it, GW_SEVERAL_ARCS or GW_NONE. */
  gw_indexes departure; /* By node: where its edges leave from. */
  gw_tuples keys;       /* Numbers the arcs by their ends and element. */
  gw_indexes resets;    /* By node: its arc for a reset, or GW_NONE. */
} gw_move_network;

/* With `whole`, it holds all that the nodes of the space lead to, or is NULL if that is too much.
 * Otherwise it holds the moves that the space has already worked out. */
gw_move_network *gw_move_network_of(gw_arena *arena, const gw_problem *problem, gw_space *space,
                                    bool whole);
/* The arc for the move to `element` between two nodes, or GW_NONE. */
uint32_t gw_network_arc(const gw_move_network *network, uint32_t from, uint32_t to,
                        uint32_t element);

/* Whether it is neither a reset nor the end of a walk. */
static inline bool gw_is_step_arc(const gw_move_network *network, uint32_t arc) {
  return arc < network->keys.count;
}
#endif
