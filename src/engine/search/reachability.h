/* Proofs that elements cannot be reached with the data as it is.
 *
 * If the space of all relevant slots is small enough to explore, the answer is exact. Otherwise
 * each guard is tried against bounds on the variables (bounds.h), and then in the far smaller space
 * of its own slice. Both allow more than the model does: an edge that never opens even there is
 * shut for certain. */
#ifndef GW_REACHABILITY_H
#define GW_REACHABILITY_H
#include "engine/goals/progress.h"
#include "engine/search/space.h"

typedef struct {
  gw_cause cause;
  const char *detail; /* NULL if this is no obstacle. */
} gw_obstacle;

/* Arrays are by element. */
typedef struct {
  bool *reachable;        /* False only if that is proved. */
  gw_obstacle *obstacles; /* What can be got to, but never be taken. */
  const char **by_bounds; /* NULL, or the details that are not those of a nearest attempt. */
} gw_reachability;

/* `progress` says which vertices are worth a jump of their own; if it is NULL, all are. */
gw_reachability gw_reachability_from(gw_effort *effort, gw_state state, const gw_progress *progress,
                                     uint64_t work);
/* The same for a model that is likely to be sound, where it costs far less. It leaves out the whole
 * space if a first look shows that to be too large. */
gw_reachability gw_reachability_if_sound(gw_effort *effort, gw_state state, uint64_t work);
/* The same from the edges that the data closes right now, which proves nothing. */
gw_reachability gw_reachability_as_it_stands(gw_effort *effort, gw_state state);
#endif
