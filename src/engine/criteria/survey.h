/* A breadth-first look at the states that a run can come to, by which a criterion finds out which
 * of its items are feasible. Its work is bounded, and counted.
 *
 * Unless the run is offline, a variable that neither the model nor `global_data` sets is the
 * client's. It may then have any value, so no guard that depends on it is taken to be closed. */
#ifndef GW_SURVEY_H
#define GW_SURVEY_H
#include "engine/criteria/request.h"
#include "engine/search/space.h"

typedef struct {
  const gw_criterion_request *request;
  gw_effort effort;
  gw_indexes starts; /* The run's own, and those of other models that no path leads to. */
  bool *is_unknown;  /* By slot: it depends on the client. */
} gw_survey;

/* In `arena`, for one of the request's two subgraphs. */
gw_survey *gw_survey_new(gw_arena *arena, const gw_criterion_request *request,
                         const gw_subgraph *subgraph);

typedef struct {
  void *context;
  /* Sees each arc, passable or not, from each node that is reached, once for each `tag` that the
   * node is reached with. Returns the tag after the arc. It is 0 before a start. */
  uint32_t (*see)(void *context, gw_space *space, uint32_t node, gw_arc arc, uint32_t tag);
  const bool *has_seen_enough; /* Ends the survey; may be NULL. */
} gw_surveyor;

/* Keeps to a slice of the slots, by slot and closed under `inputs`, and takes other guards to be
 * open. Returns whether it has seen all that any run could do. */
bool gw_survey_run(gw_survey *survey, const bool *slice, const gw_surveyor *surveyor,
                   uint64_t work);

/* Adds to a slice what decides whether the edge is open. */
void gw_slice_add_edge(const gw_graph *graph, uint32_t edge, bool *slice, gw_arena *scratch);
#endif
