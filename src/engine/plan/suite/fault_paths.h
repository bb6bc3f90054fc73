/* The paths of a suite that show the faults of fault_coverage. They depend on the whole way, so
 * they are found as a live walk finds them (plan/explore), with a reset between two paths. */
#ifndef GW_FAULT_PATHS_H
#define GW_FAULT_PATHS_H
#include "engine/goals/progress.h"
#include "engine/search/effort.h"

/* One walk that begins with the effort's reset, in its arena, and counted in `progress`. It is
 * empty if that wants no fault which a walk from there could be found to show. `max_length` is the
 * most edges from one reset to the next, and `most_moves` of all; 0 is no cap on the first. */
gw_moves gw_plan_fault_paths(gw_effort *effort, gw_progress *progress, uint32_t max_length,
                             uint32_t most_moves);
#endif
