/* A variable is local if it belongs to a small machine of its own, such as a cart or a form: most
 * of its readers have a writer close by. The way from one enabler to the next then changes it too,
 * which only a search over states sees. Such a search is also quick there. */
#ifndef GW_LOCALS_H
#define GW_LOCALS_H
#include "engine/plan/variables.h"

/* By column, in the problem's arena. It needs the index's readers and writers. O(size). */
const bool *gw_find_locals(const gw_problem *problem, const gw_variable_index *index);

/* A vertex with so many edges, such as a menu, is no part of a small machine. */
static inline bool gw_is_hub(const gw_graph *graph, uint32_t vertex) {
  enum { MOST_EDGES_OF_NO_HUB = 16 };
  return gw_group(&graph->out_edges, vertex).count > MOST_EDGES_OF_NO_HUB;
}
#endif
