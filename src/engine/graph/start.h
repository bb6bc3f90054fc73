/* Where a run begins, and with which data. */
#ifndef GW_START_H
#define GW_START_H
#include "engine/graph/subgraph.h"

/* Fails with the graph's first fatal finding, if it has one. */
bool gw_check_runnable(const gw_graph *graph, gw_error *err);
/* The start element that the options name, or else the first walkable one of a model. Fails with
 * GW_INVALID_MODEL. */
bool gw_choose_start(const gw_subgraph *subgraph, const gw_walk_options *options, uint32_t *start,
                     gw_error *err);
/* The variables before the first step: the models' actions have run, and then `global_data`, which
 * may be NULL. The caller frees them. */
gw_data *gw_fresh_data(const gw_graph *graph, const char *global_data, gw_error *err);
/* The state after the first move, in `arena` and borrowing from `fresh`. Fails with
 * GW_INVALID_MODEL if that move is refused. */
bool gw_state_after_start(gw_arena *arena, const gw_graph *graph, const gw_value *fresh,
                          gw_move start, gw_state *state, gw_error *err);
#endif
