/* The shortest walk over all edges of a document if its guards are ignored: the open postman
 * problem, by minimum-cost flow (Edmonds and Johnson, 1973). It shares only the flow solver with
 * the planners, so it can judge them. The vertices of a shared state count as one, and
 * blocked elements are left out. */
#ifndef BENCH_TOUR_H
#define BENCH_TOUR_H
#include "graphwalker/model.h"

/* In edges; 0 if there is no start, or no single walk from it covers them all. */
uint64_t tour_length(gw_arena *arena, const gw_document *document);
/* One such walk for each seed. Edges are numbered through all models, in document order. */
gw_indexes tour_edges(gw_arena *arena, const gw_document *document, uint64_t seed);
#endif
