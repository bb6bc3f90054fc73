/* Says what a walk wants and cannot get to, and why. */
#ifndef GW_DIAGNOSIS_H
#define GW_DIAGNOSIS_H
#include "engine/search/reachability.h"
#include "engine/walk/live.h"

/* The reason is GW_UNREACHABLE, GW_NEEDS_DATA or GW_SEARCH_BUDGET. The last is only given if
 * `found_nothing`, which is to say that a planner has looked for a gain in vain; otherwise what is
 * not proved to be out of reach is left out. The result is in the effort's arena. */
gw_stall *gw_diagnose(gw_effort *effort, const gw_walk *walk, gw_state state, bool found_nothing);

/* Whether the walk could still go on at this model's start element. */
bool gw_can_reset_to(const gw_walk *walk, uint32_t model);
#endif
