/* The moves that a search for faults tries from a state. */
#ifndef GW_CANDIDATES_H
#define GW_CANDIDATES_H
#include "engine/criteria/faults/mutants.h"
#include "engine/search/lookahead.h"

typedef struct {
  gw_mutator *mutator;
  const gw_subgraph *subgraph;
  gw_lookaheads *lookaheads;
  uint64_t random;
  uint32_t draws;           /* Of arguments, for an edge that has more than `most_enumerated`. */
  uint32_t most_enumerated; /* Up to this many are all tried. */
  uint32_t most_edges;      /* Of one vertex, and as many jumps. */
  const uint32_t *urgency;  /* By element, or NULL: edges that have some are left out last. */
  bool is_blind;            /* Each edge gets one draw, with equal chances for all arguments. */
  bool sampled;             /* Set when a move was left out that a walk could take. */
  bool drew; /* Set when arguments were drawn, so that another call may give others. */
} gw_candidates;

/* Edges and jumps, in the machine's heap. The model may refuse any of them. Before the start there
 * are none. */
gw_moves gw_moves_from(gw_candidates *candidates, gw_state state);
/* Adds `move` with arguments for its element, if it needs any, given these slots. */
void gw_add_moves(gw_candidates *candidates, const gw_value *slots, gw_move move, gw_moves *moves);

/* The edges since the last reset, after a move. */
static inline uint32_t gw_edges_since_reset(const gw_graph *graph, uint32_t length, gw_move move) {
  return (move.kind == GW_MOVE_RESET ? 0 : length) + !gw_is_jump(graph, move.element);
}
#endif
