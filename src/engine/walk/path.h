/* Fixed lists of elements: a model's predefined path, and a path given to replay. */
#ifndef GW_PATH_H
#define GW_PATH_H
#include "engine/walk/decision.h"

/* Every step of the walk that `listed` stands for, in `arena`, as gw_walk_options describes it.
 * Fails with GW_INVALID_INPUT if one element does not follow from the one before. */
bool gw_path_complete(gw_arena *arena, const gw_graph *graph, uint32_t start, gw_indexes listed,
                      gw_indexes *steps, gw_error *err);

/* Each decides the move from a vertex. */
bool gw_follow_given_path(gw_decision *decision);
bool gw_follow_predefined_path(gw_decision *decision);
#endif
