/* Sets of collected marks, numbered as they turn up, with what each says of the cost that is still
 * to come. Once a goal is met its other marks count as collected, so that sets which differ in
 * nothing of use are one. */
#ifndef GW_MARK_SETS_H
#define GW_MARK_SETS_H
#include "engine/plan/guide.h"

typedef struct {
  uint32_t left;  /* Marks. */
  uint32_t edges; /* No fewer can collect what is needed of them, wherever the walk stands. */
  int64_t tolls;  /* The sum over those marks. */
} gw_set_facts;

typedef struct {
  gw_arena *arena;
  const gw_problem *problem;
  uint32_t *bit_of; /* By mark, or GW_NONE. */
  uint32_t bit_count;
  bool *indispensable; /* By bit. */
  /* By duality, a walk from a place costs at least the rise in the tour's potential from there to
   * the sink, and for each required arc that it has yet to take, a toll: that arc's reduced cost.
   */
  const int64_t *potential; /* By place; NULL if the tour is no bound. */
  int64_t *tolls;           /* By bit. */

  uint32_t *first_bit; /* By goal, and one past the last. */
  gw_indexes roots;    /* Of the goals that have bits. */
  uint32_t *row, *lack;
  gw_tuples sets;
  GW_LIST(gw_set_facts) facts; /* By set. */
} gw_mark_sets;

/* Over the marks that the problem wants. Set 0 is the empty one. */
gw_mark_sets gw_mark_sets_new(gw_arena *arena, const gw_problem *problem);
/* The set once an arc of the problem's space has been taken. */
uint32_t gw_set_after(gw_mark_sets *sets, uint32_t set, gw_arc arc);

enum { GW_WORD_BITS = 32 };
static inline bool gw_has_bit(const uint32_t *row, uint32_t bit) {
  return row[bit / GW_WORD_BITS] >> bit % GW_WORD_BITS & 1;
}
#endif
