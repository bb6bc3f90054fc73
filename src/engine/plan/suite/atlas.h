/* The shortest known legal ways from a start to the nodes of a space, and to each element.
 *
 * Dijkstra's search goes on from every node while its budget lasts, and after that only from the
 * first node at each vertex, which costs O(size). So without variables it is always complete. */
#ifndef GW_ATLAS_H
#define GW_ATLAS_H
#include "engine/search/heap.h"
#include "engine/search/space.h"

/* The element of the move that begins a path, from wherever the one before has ended. */
#define GW_RESTART GW_NONE

/* The length of moves counts edges first, then paths, then jumps. */
#define GW_EDGE_LENGTH (UINT64_C(1) << 40)
#define GW_PATH_LENGTH (UINT64_C(1) << 20)
#define GW_NO_WAY UINT64_MAX

/* The last move of a way, and the node that it leaves. */
typedef struct {
  uint32_t from;
  gw_arc move;
  uint64_t length; /* Of the whole way, or GW_NO_WAY. */
} gw_way;

typedef struct {
  gw_way way;
  bool charted; /* The search goes on from here. */
} gw_atlas_entry;

typedef struct {
  gw_space *space;
  uint32_t start, root;
  gw_way *way_to; /* By element. */
  GW_LIST(gw_atlas_entry) entries;
  gw_indexes charted; /* Nodes, in the order in which they became so. */
  bool *has_charted;  /* By vertex and `jumped`. */
  uint64_t horizon;   /* No way of up to this length is unknown. GW_NO_WAY if none at all is. */
  gw_heap frontier;
} gw_atlas;

/* `root` is where the element `start` leaves a walk. The atlas is in the space's arena. */
gw_atlas gw_atlas_new(gw_space *space, uint32_t start, uint32_t root);
/* Goes on from the nodes that were passed over so far. */
void gw_atlas_explore(gw_atlas *atlas, uint64_t work);
/* Takes in the ways that these paths show. */
void gw_atlas_learn(gw_atlas *atlas, gw_arcs moves);

gw_way gw_atlas_way(const gw_atlas *atlas, uint32_t node);
/* Adds the moves of a known way to `moves`, beginning with the restart. */
void gw_atlas_follow(const gw_atlas *atlas, gw_way way, gw_arena *arena, gw_arcs *moves);

/* What a move steps on first. */
static inline uint32_t gw_element_of(const gw_atlas *atlas, gw_arc move) {
  return move.element == GW_RESTART ? atlas->start : move.element;
}

static inline uint64_t gw_length_of(const gw_atlas *atlas, gw_arc move) {
  bool is_edge = !gw_is_jump(atlas->space->graph, gw_element_of(atlas, move));
  return (is_edge ? GW_EDGE_LENGTH : 0) + (move.element == GW_RESTART ? GW_PATH_LENGTH : !is_edge);
}
#endif
