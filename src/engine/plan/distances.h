/* How many edges it takes to collect each mark from a node, for the beam to prune and rank by.
 *
 * If the whole space can be explored, they are exact. If not, the relaxation gives lower bounds,
 * and what has been explored gives guesses. For those, nodes are taken to be alike if each guard is
 * as far from opening, so what is learnt at one time of a clock holds at the others. */
#ifndef GW_DISTANCES_H
#define GW_DISTANCES_H
#include "engine/plan/problem.h"
#include "engine/search/heap.h"

enum { GW_FAR = UINT16_MAX };

/* A row for each class of nodes, and in it a distance for each mark's bit. */
typedef struct {
  uint16_t *rows;
  bool *is_known; /* By class: some node of it has been explored. */
  uint32_t count;
} gw_distance_table;

/* Start with the first four. */
typedef struct {
  gw_arena *arena;
  gw_problem *problem;
  const uint32_t *bit_of; /* By mark, or GW_NONE. */
  uint32_t bit_count;

  bool is_exact;
  gw_distance_table bounds, guesses;
  gw_arena guess_arena;
  gw_heap unexplored;
  gw_indexes guarded;           /* The edges whose guards read what actions set. */
  GW_LIST(uint64_t) signatures; /* By data: a hash of their distances, or 0. */
  gw_tuples classes;
  gw_indexes class_of, place_of; /* By node. */
  gw_indexes members;            /* By class: how many nodes it has. */
} gw_distances;

/* Explores more of the space, the nodes of rare classes first, and measures again. */
void gw_distances_learn(gw_distances *distances, uint64_t work);
void gw_distances_free(gw_distances *distances);

uint32_t gw_distances_place(gw_distances *distances, uint32_t node);
/* Each gives a row, or NULL if it knows nothing of the node. */
const uint16_t *gw_least_distances(gw_distances *distances, uint32_t node);
const uint16_t *gw_likely_distances(gw_distances *distances, uint32_t node);
#endif
