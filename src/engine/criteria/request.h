/* What a criterion (goals/criterion.h) is made from. */
#ifndef GW_CRITERION_REQUEST_H
#define GW_CRITERION_REQUEST_H
#include "engine/goals/criterion.h"
#include "graphwalker/generator.h"

typedef struct {
  gw_arena *arena; /* For the criterion. */
  const gw_walk_options *options;
  const gw_subgraph *subgraph;
  const gw_subgraph *whole; /* The same with nothing avoided, which the items must come from. */
  const bool *optional;     /* By element of `whole`, as in gw_goals; may be NULL. */
  const gw_value *fresh; /* The slots before the first step. It lasts only as long as the call. */
  uint32_t start;        /* The first step; GW_NONE if there is none. */
  bool may_reset;
  const gw_condition *condition;
  /* The first model that has the condition, and by model, whether it has. Models share a criterion
   * unless it is of a reached_* condition. Items of other models cost room, and do no harm. */
  uint32_t model;
  const bool *models;
} gw_criterion_request;

/* Fails with GW_INVALID_GENERATOR, and gives `count`, if that is over GW_MAX_ITEMS. `what` is a
 * plural such as "pairs of edges", and `advice` says how to get fewer. */
bool gw_check_item_count(double count, const char *what, const char *advice, gw_error *err);

/* An element's name, with its id if the name alone might mean another. O(size) to make. */
typedef struct gw_namer gw_namer;
const gw_namer *gw_namer_new(gw_arena *arena, const gw_graph *graph);
void gw_name_element(const gw_namer *namer, uint32_t element, gw_text *out);

/* Adds the edges that may come after an element, perhaps by way of a jump. Some may not be
 * walkable. */
void gw_add_followers(const gw_subgraph *subgraph, uint32_t element, gw_indexes *edges,
                      gw_arena *arena);
/* By element: the lead-in, which is the edges that every walk from a start begins with and never
 * comes back to. If the run may reset, its own start has none. */
const bool *gw_find_lead_in(gw_arena *arena, const gw_criterion_request *request);

/* Whether coverage conditions count the element at all. */
static inline bool gw_is_counted(const gw_criterion_request *request, uint32_t element) {
  return gw_walkable(request->whole, element) && !(request->optional && request->optional[element]);
}
#endif
