/* What a suite is to cover. Its paths may run in any order and it has to end, so the generators of
 * a chain become one condition, and conditions on length, time or a predefined path are left out.
 */
#ifndef GW_AIM_H
#define GW_AIM_H
#include "engine/goals/goals.h"

/* A model that has no condition left gets edge_coverage(100). Fails with GW_INVALID_GENERATOR. */
bool gw_aim_compile(gw_arena *arena, const gw_subgraph *subgraph, const gw_walk_options *options,
                    gw_goals *goals, gw_strings *warnings, gw_error *err);
#endif
