/* Which sequences of edges a run can walk.
 *
 * A survey of all variables that reach a guard decides that exactly, if it ends. Otherwise each
 * sequence that it has not seen is looked for in the smaller space of its own guards' variables,
 * which allows more than the model does. What is neither seen nor refuted within the budget is
 * wanted, with one exception. A counter without bounds makes the space endless; a sequence is
 * undecided if each of its edges opens there, but many tries at joining them all failed. */
#ifndef GW_SEQUENCE_PROOFS_H
#define GW_SEQUENCE_PROOFS_H
#include "engine/criteria/sequence_tree.h"

/* In `arena`, by whole sequence from the first: wanted, undecided or infeasible in `subgraph`. */
gw_item_standing *gw_judge_sequences(gw_arena *arena, const gw_criterion_request *request,
                                     const gw_subgraph *subgraph, const gw_sequence_tree *tree);
#endif
