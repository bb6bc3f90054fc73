/* Takes a walk that a search has found on real data, with every script, and puts it into words. */
#ifndef GW_COUNTEREXAMPLE_H
#define GW_COUNTEREXAMPLE_H
#include "engine/graph/move.h"
#include "graphwalker/verify.h"

/* The walk ends at its first fault, if it has one, and the result says which; else that is
 * GW_PROVED, and the message is that of a dead end. The model's own actions must not fail. */
gw_verify_result gw_counterexample_of(gw_arena *arena, const gw_graph *graph,
                                      const char *global_data, gw_moves moves,
                                      gw_counterexample *example);
#endif
