/* The part of a graph that one walk may use, and its shape when guards are ignored. */
#ifndef GW_SUBGRAPH_H
#define GW_SUBGRAPH_H
#include "engine/graph/groups.h"
#include "engine/graph/move.h"
#include "graphwalker/walk.h"

typedef enum {
  GW_WALKABLE,
  GW_AVOIDED,
  GW_BLOCKED,
  GW_GIVEN_UP /* A result that the system did not give within patience. */
} gw_element_access;

typedef struct {
  const gw_graph *graph;
  uint32_t start;  /* The start element that the options name, or GW_NONE. */
  uint8_t *access; /* A gw_element_access, by element. */
  /* By `shared_state`: the walkable vertices of each state, if they are in more than one model. */
  gw_groups shared;
  /* By element: the strongly connected component of a vertex, or of an edge's target. An edge that
   * leaves a component leads to a lower number. */
  uint32_t *component;
  uint32_t component_count;
  bool *always_open; /* By vertex: it has edges, and all are walkable and need no test. */
  bool *relevant;    /* By slot: whether its value can reach a walkable edge's guard, or a test. */
} gw_subgraph;

/* O(size), in `arena`. Reads `avoid` and `walk_blocked` of the options. */
gw_subgraph gw_subgraph_of(gw_arena *arena, const gw_graph *graph, const gw_walk_options *options);

bool *gw_relevant_slots(gw_arena *arena, const gw_subgraph *subgraph); /* Works out `relevant`. */

/* Takes edges out of the subgraph, or puts them back. O(size). */
void gw_subgraph_set_access(gw_subgraph *subgraph, gw_indexes edges, gw_element_access access);

static inline bool gw_walkable(const gw_subgraph *subgraph, uint32_t element) {
  return subgraph->access[element] == GW_WALKABLE;
}

/* The vertices that share a state with `vertex`. gw_can_jump says which it may go to. */
static inline gw_indexes gw_shared_with(const gw_subgraph *subgraph, uint32_t vertex) {
  uint32_t state = subgraph->graph->elements[vertex].shared_state;
  return state == GW_NONE ? (gw_indexes){0} : gw_group(&subgraph->shared, state);
}

/* The other vertices that a walk can get to from `vertex` without an edge: by one jump, or by more
 * through interchanges. */
gw_indexes gw_jump_destinations(gw_arena *arena, const gw_subgraph *subgraph, uint32_t vertex);

/* Whether there is no way back after this edge. */
static inline bool gw_is_one_way(const gw_subgraph *subgraph, uint32_t edge) {
  uint32_t source = subgraph->graph->elements[edge].source;
  return source == GW_NONE || subgraph->component[source] != subgraph->component[edge];
}

/* Sets `slice` for each of `slots`, and for every slot whose value can flow into one of them. */
void gw_slice_add(const gw_program *program, gw_indexes slots, bool *slice, gw_arena *scratch);
#endif
