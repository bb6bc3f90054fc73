/* The paths from one start element: the best of a few sketches.
 *
 * The atlas finds a way to all that it can, with the planner's help where there are too many states
 * to look at. Sketches come from the postman's tour over it, from the tour without guards, from the
 * planner and from greed. Each is cut to the cap and completed, and the best is stitched anew while
 * that shortens it. */
#ifndef GW_COVER_H
#define GW_COVER_H
#include "engine/search/space.h"

/* A start element, and where it leaves a walk. */
typedef struct {
  uint32_t element;
  gw_state state;
} gw_start;

typedef struct {
  GW_LIST(gw_indexes) paths; /* The steps of each, after the place of the start. */
  bool overflowed;           /* They would be longer than allowed. */
  bool proved;               /* No path within the cap leads to anything that they leave. */
} gw_cover;

/* `progress` has visited the start. Both limits are in edges, and 0 is no cap. The result is in the
 * effort's arena. */
gw_cover gw_cover_from(gw_effort *effort, gw_start start, const gw_progress *progress,
                       uint32_t max_length, uint32_t most_edges);
#endif
