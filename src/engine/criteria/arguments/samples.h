/* The data that runs reach each edge with parameters with, as far as its guard and lists read it.
 */
#ifndef GW_ARGUMENT_SAMPLES_H
#define GW_ARGUMENT_SAMPLES_H
#include "engine/criteria/arguments/classes.h"
#include "engine/criteria/request.h"

typedef struct {
  gw_data_samples data; /* The nearest to the start first. There is at least one. */
  bool is_whole;        /* No run brings any other. */
} gw_edge_samples;

/* For each of `edges`, in `arena`. The work is bounded. */
gw_edge_samples *gw_sample_data(gw_arena *arena, const gw_criterion_request *request,
                                gw_indexes edges);

/* The slots but parameters that an edge's guard and lists read, in `arena`. */
gw_indexes gw_data_read_by(gw_arena *arena, const gw_graph *graph, uint32_t edge);
/* All slots, of which only those are set. It borrows nothing. */
const gw_value *gw_copy_data(gw_arena *arena, const gw_graph *graph, gw_indexes reads,
                             const gw_value *slots);
#endif
