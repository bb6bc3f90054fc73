/* A model's generator string, checked against the graph. */
#ifndef GW_CHAINS_H
#define GW_CHAINS_H
#include "graphwalker/generator.h"
#include "graphwalker/graph.h"

/* Parses one model's generator string, which may be NULL, and checks that its names resolve. Only
 * reached_all is left with a list of names. Fails with GW_INVALID_GENERATOR. */
bool gw_chain_of_model(gw_arena *arena, const gw_graph *graph, uint32_t model, const char *text,
                       gw_chain *chain, gw_error *err);

/* `graph`, or if the generators have reached_data, one in `arena` that has their expressions as its
 * tests. The elements are the same. `generators` may have NULL and faulty ones. */
const gw_graph *gw_graph_for(gw_arena *arena, const gw_graph *graph, gw_strings generators);

/* What a name in a reached_* condition means: the model's own elements, or if it has none of that
 * name, those of the others. */
gw_indexes gw_targets_of(gw_arena *arena, const gw_graph *graph, uint32_t model,
                         gw_condition_kind kind, const char *name);
#endif
