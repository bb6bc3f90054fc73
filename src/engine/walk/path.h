/* Fixed lists of elements: a model's predefined path, and a path given to replay. */
#ifndef GW_PATH_H
#define GW_PATH_H
#include "engine/walk/decision.h"

/* Makes the walk's `path` hold every step, as gw_walk_options describes it, and reads its
 * arguments. Fails with GW_INVALID_INPUT if one element does not follow from the one before, or its
 * arguments do not fit. */
bool gw_path_complete(gw_walk *walk, gw_error *err);

/* Each decides the next move. */
bool gw_follow_given_path(gw_decision *decision);
bool gw_follow_predefined_path(gw_decision *decision);
#endif
