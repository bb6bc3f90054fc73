/* What has changed in a document since an earlier version of it. O(size of both).
 *
 * An element's meaning is its name, scripts, parameters, requirements, shared states and ends, and
 * whether it is optional or blocked. It also changes with a function that it calls, the first value
 * of a variable that it names, its model's dialect and, for a vertex, the invariants. Ids, order,
 * properties, weights and the white space in scripts are no change. */
#ifndef GW_CHANGES_H
#define GW_CHANGES_H
#include "graphwalker/graph.h"

/* The elements of `graph` that are new or have another meaning, in order and in `arena`. */
gw_indexes gw_changed_elements(gw_arena *arena, const gw_graph *graph, const gw_document *since);

#define GW_NO_CHANGE "No element is new or changed, so changed_coverage has nothing to test."
#endif
