/* What the arguments of an edge can bear on later: the tests that their values flow into.
 *
 * A def-use chain goes from the edge, through the actions that carry a value on, to a guard or an
 * action that may compare it. Where those elements lie in the graph is ignored, so a chain only
 * suggests arguments, and search finds out whether they help. */
#ifndef GW_LOOKAHEAD_H
#define GW_LOOKAHEAD_H
#include "graphwalker/graph.h"

enum { GW_LONGEST_CHAIN = 3 }; /* Of actions. Each more multiplies the chains. */

typedef struct {
  uint32_t carriers[GW_LONGEST_CHAIN]; /* The elements whose actions run, in order. */
  uint32_t carrier_count;
  const gw_script *test; /* What follows them; NULL if the chain ends with an action. */
  uint32_t tested;       /* The edge whose guard that is, or GW_NONE. */
} gw_def_use_chain;

typedef struct {
  GW_LIST(gw_def_use_chain) chains;
  gw_indexes reads; /* By the edge, its target and the chains. */
} gw_lookahead;

typedef struct gw_lookaheads gw_lookaheads;

/* O(1), in `arena`. Borrows `relevant`, by slot: a chain goes through no other. */
gw_lookaheads *gw_lookaheads_new(gw_arena *arena, const gw_graph *graph, const bool *relevant);
/* Before the first is asked for: adds a test, such as an invariant, to the graph's own. */
void gw_lookaheads_add_test(gw_lookaheads *all, const gw_script *test);
/* For an edge with parameters. The first call takes O(size), and each is worked out once. */
const gw_lookahead *gw_lookahead_of(gw_lookaheads *all, uint32_t edge);
#endif
