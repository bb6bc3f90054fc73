/* The graph of positions and data that a walk can be in, built as far as it is looked at.
 *
 * Only the tracked slots tell two states apart. A guard that reads any other, unless no action sets
 * it, is taken to be open. So a space that tracks a slice allows every walk that the model does,
 * and one that tracks all relevant slots allows exactly those. The live data is never touched. */
#ifndef GW_SPACE_H
#define GW_SPACE_H
#include "engine/search/effort.h"
#include "engine/search/tuples.h"

/* In place of a node, for an arc that cannot be taken. */
#define GW_SHUT (GW_NONE - 1)    /* Its guard is false. */
#define GW_BROKEN (GW_NONE - 2)  /* One of its scripts fails. */
#define GW_STARVED (GW_NONE - 3) /* Other edges take all the weight. */

/* An edge together with its target, or a jump to the vertex `element`. */
typedef struct {
  uint32_t element, to;
} gw_arc;
typedef GW_LIST(gw_arc) gw_arcs;

typedef struct {
  uint32_t vertex, data;
  bool jumped; /* It must take an edge before it jumps again. */
} gw_node_key;

typedef struct {
  uint32_t first, end;
} gw_arc_range;

typedef struct {
  gw_arena *arena;
  gw_effort *effort;
  const gw_graph *graph;
  bool ignores_guards;
  /* An action that failed although it reads untracked slots, so that it might not really. */
  const gw_script *doubted;

  gw_indexes columns;  /* The tracked slots that actions set. */
  uint32_t *column_of; /* By slot, or GW_NONE. */
  gw_tuples data;      /* A word for each column. */
  gw_tuples large_keys;
  GW_LIST(gw_value) large_values; /* Those that do not fit a word. */
  const gw_value *base;           /* What untracked slots hold. */
  gw_value *slots;                /* Holds the data `loaded`. */
  uint32_t loaded;
  uint32_t *row;

  gw_tuples nodes;
  GW_LIST(gw_arc_range) spans; /* By node: where its arcs are, or GW_NONE until they are needed. */
  gw_arcs arcs;
} gw_space;

/* `tracked` is by slot and closed under `inputs`. If it is NULL, all guards are open. */
gw_space *gw_space_new(gw_arena *arena, gw_effort *effort, const bool *tracked,
                       const gw_value *slots);
/* The node at `vertex` with the tracked values of `slots`. */
uint32_t gw_space_enter(gw_space *space, uint32_t vertex, const gw_value *slots, bool jumped);
/* The same place, free to jump again: after a jump to a vertex that a condition needed. */
uint32_t gw_space_settle(gw_space *space, uint32_t node);
/* Walkable edges in document order, then jumps. Valid until another node's arcs are asked for. */
gw_arcs gw_space_arcs(gw_space *space, uint32_t node);
/* The one of those for `element`, or a shut one. O(log out-degree). */
gw_arc gw_space_arc(gw_space *space, uint32_t node, uint32_t element);
/* The move along `edge` as it would be if its guard were open. */
gw_arc gw_space_force(gw_space *space, uint32_t node, uint32_t edge);
/* All slots as they are at `node`. Valid until the next call on the space. */
const gw_value *gw_space_slots(gw_space *space, uint32_t node);
/* How far the guard of `edge` is from opening with the data of `node`; 0 if it is open. */
double gw_space_guard_distance(gw_space *space, uint32_t node, uint32_t edge);
/* Why a GW_BROKEN arc is. */
const char *gw_space_explain(gw_space *space, uint32_t node, uint32_t element, gw_arena *arena);

static inline bool gw_passable(gw_arc arc) { return arc.to < GW_STARVED; }

static inline gw_node_key gw_space_node(const gw_space *space, uint32_t node) {
  const uint32_t *row = gw_tuple(&space->nodes, node);
  return (gw_node_key){row[0] >> 1, row[1], row[0] & 1};
}

static inline bool gw_is_jump(const gw_graph *graph, uint32_t element) {
  return graph->elements[element].kind == GW_VERTEX;
}

/* Edges count for more than any number of jumps. */
enum { GW_EDGE_COST = 1 << 20 };
static inline uint64_t gw_move_cost(const gw_graph *graph, uint32_t element) {
  return gw_is_jump(graph, element) ? 1 : GW_EDGE_COST;
}
#endif
