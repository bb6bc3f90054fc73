/* One breadth-first search of all the states that a tracking tells apart.
 *
 * A level is the states that take the same number of edges; a jump stays within its level. A state
 * costs its row, its parent and a bucket. No arc is kept: a walk is found again from the parents.
 *
 * A run may go on at another model's start, with the data as it is. So each start that the search
 * has not come to when it runs out of states is then taken from all of them. */
#ifndef GW_EXHAUSTIVE_H
#define GW_EXHAUSTIVE_H
#include "engine/check/tracking.h"
#include "graphwalker/verify.h"

typedef struct {
  uint64_t work, bytes, arguments;
} gw_search_limits;

typedef struct {
  uint64_t states, work;
  uint32_t depth;        /* All states within so many edges were seen. */
  gw_verify_limit limit; /* That ended it, or else made it sample. */
  uint32_t sampled_edge; /* Or GW_NONE. */
  uint64_t sampled_size;
  const gw_script *refusing_script; /* NULL unless `to_fault` leads to one. */
  gw_moves to_fault;
  bool restarted; /* It took another model's start, after which levels mean nothing. */
  GW_LIST(gw_moves) to_dead_ends;
  uint32_t dead_end_vertices;
  bool *reached; /* By element. */
} gw_exhaustion;

/* The result is in `arena`. After a cancellation it means nothing. */
gw_exhaustion gw_search_exhaustively(gw_arena *arena, const gw_tracking *tracking, uint32_t start,
                                     gw_search_limits limits);
#endif
