/* Proofs that elements cannot be reached with the data as it is.
 *
 * If the space of all relevant slots is small enough to explore, the answer is exact. Otherwise
 * each guard is tried in the far smaller space of its own slice, which allows more than the model
 * does: an edge that never opens even there is shut for certain. */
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
  const bool *seen;       /* Where proofs were tried guard by guard: what search did reach. */
} gw_reachability;

/* `progress` says which vertices are worth a jump of their own; if it is NULL, all are. */
gw_reachability gw_reachability_from(gw_effort *effort, gw_state state, const gw_progress *progress,
                                     uint64_t work);
/* The same for a model that is likely to be sound, where it costs far less. It leaves out the whole
 * space if a first look shows that to be too large. */
gw_reachability gw_reachability_if_sound(gw_effort *effort, gw_state state, uint64_t work);
/* The same from the edges that the data closes right now, which proves nothing. */
gw_reachability gw_reachability_as_it_stands(gw_effort *effort, gw_state state);

/* Evidence where there is no proof, as with a clock that runs without bound: the guard of `edge`
 * comes nearer to opening by an edge until that one closes, and then no nearer in all of `work`.
 * Says so in the effort's arena, or returns NULL. */
const char *gw_explain_plateau(gw_effort *effort, gw_state state, uint32_t edge, uint64_t work);
#endif
