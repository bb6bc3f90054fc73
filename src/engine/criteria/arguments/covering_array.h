/* Few rows that together have every pair of classes that some allowed row has.
 *
 * A greedy array (Cohen and others, 1997) and an algebraic one for the widest columns are the
 * starting points. Rows are then taken out one by one, and tabu search with weighted pairs mends
 * what each leaves uncovered (Nurmela, 2004; Fu and others, 2020). The work is bounded and counted,
 * and the result depends on nothing but the request. */
#ifndef GW_COVERING_ARRAY_H
#define GW_COVERING_ARRAY_H
#include "engine/criteria/arguments/pairs.h"

typedef struct {
  const gw_pair_index *index;
  /* The rest is zeroed if every row is allowed. */
  const bool *is_constrained; /* By column: whether it bears on `allows`. */
  bool (*allows)(void *context, const uint32_t *row);
  void *context;
  /* By pair: one of `witnesses` that stays allowed when the pair is put into it, or GW_NONE if the
   * pair is not needed. */
  const uint32_t *witness_of;
  const uint32_t *witnesses;
} gw_array_request;

gw_rows gw_covering_array(gw_arena *arena, const gw_array_request *request);
#endif
