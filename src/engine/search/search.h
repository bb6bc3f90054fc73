/* Best-first search over a space (Hart, Nilsson and Raphael, 1968). Its rules make it
 * breadth-first, A* or greedy, and say which walks count as the same. */
#ifndef GW_SEARCH_H
#define GW_SEARCH_H
#include "engine/search/heap.h"
#include "engine/search/space.h"

/* A walk from the root, as its last move and the trail before that. */
typedef struct {
  gw_arc move;
  uint32_t parent, depth;
  uint32_t tag; /* The rules' own; it starts as the parent's. */
  bool arrived;
  uint64_t cost, priority; /* The priority starts as the cost. */
} gw_trail;

typedef struct {
  void *context;
  /* Judges `trail`, which adds a move to `from`, and may change it. False drops it. */
  bool (*extend)(void *context, const gw_trail *from, gw_trail *trail);
  /* Asked when a trail's turn has come: whether it is the first to get where it is. */
  bool (*claim)(void *context, const gw_trail *trail);
  uint64_t *random; /* If not NULL, shuffles ties. */
} gw_search_rules;

typedef enum { GW_FOUND, GW_EXHAUSTED, GW_OUT_OF_WORK } gw_search_result;

/* Start with `{space, arena}`, and use it for any number of searches. */
typedef struct {
  gw_space *space;
  gw_arena *arena;
  uint64_t limit;   /* Of work; the rules may move it. */
  uint32_t current; /* The trail whose turn it is, and in the end the one that arrived. */
  GW_LIST(gw_trail) trails;
  gw_heap frontier;
} gw_search;

gw_search_result gw_search_run(gw_search *search, const gw_search_rules *rules, uint32_t root,
                               uint64_t work);
/* Adds the moves of a trail of the last search to `moves`. */
void gw_search_moves(const gw_search *search, uint32_t trail, gw_arena *arena, gw_arcs *moves);
#endif
