/* The situations in which a move is made. A real fault needs some situation to strike in, and one
 * that a test has been in already is less likely to be it.
 *
 * A move has traits: the edges before it, what was last done with the same arguments, the classes
 * of its arguments and of the data, and how close each of its comparisons was. A situation is its
 * element with one trait or two, since most faults need no more.
 * Situations are hashed into a table of counts of a fixed size, so memory stays flat. */
#ifndef GW_SITUATIONS_H
#define GW_SITUATIONS_H
#include "engine/criteria/faults/mutants.h"

enum { GW_MOVES_REMEMBERED = 8, GW_ARGUMENTS_REMEMBERED = 3 };

typedef struct {
  uint32_t element;                            /* Plus one, so that 0 is no move. */
  uint32_t branch;                             /* A hash of how its comparisons came out. */
  uint32_t arguments[GW_ARGUMENTS_REMEMBERED]; /* Hashes, or 0. */
} gw_past_move;

typedef struct {
  uint64_t all_moves;
  /* The rest is since the last reset. */
  gw_past_move moves[GW_MOVES_REMEMBERED]; /* The latest first. */
  uint32_t streak;                         /* How often in a row that one's element was taken. */
  uint32_t length;
} gw_past;

typedef struct {
  uint8_t *counts;
  uint32_t size; /* A power of two. */
} gw_experience;

gw_experience gw_experience_new(gw_arena *arena, const gw_sight *sight);

static inline uint32_t gw_cell_of(const gw_experience *experience, uint64_t situation) {
  return (uint32_t)(situation >> 32) & (experience->size - 1);
}

/* From 1, for a situation that is new, down toward 0. */
static inline float gw_novelty(const gw_experience *experience, uint32_t cell) {
  float times = (float)experience->counts[cell] + 1;
  return 1 / (times * times * times);
}

/* About how many moves it takes to test each pair of edges: ten tours or so. */
static inline uint64_t gw_moves_for_pairs(const gw_sight *sight) {
  return 25 * (uint64_t)sight->graph->element_count;
}

/* Brings `past` over the move, and lists the cells of its situations, in `arena`. Returns the sum
 * of their novelties, each times how likely a fault is to need just that situation. */
float gw_situations_of(const gw_experience *experience, const gw_sight *sight,
                       const gw_prediction *predicted, gw_comparisons comparisons, gw_past *past,
                       gw_arena *arena, gw_indexes *cells);

/* Of a map, the value whose key is an argument; of an array, the item that is or holds one. Gives
 * its place among the parts, or GW_NONE. */
uint32_t gw_part_named(gw_value collection, gw_values arguments, gw_values *parts);
/* Those of the predicted's move. */
gw_values gw_arguments_of(const gw_graph *graph, const gw_prediction *predicted);
#endif
