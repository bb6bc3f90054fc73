/* Sketches of a suite from one start, and the ways to make one from another. A sketch is the moves
 * of its paths one after another, each path beginning with a GW_RESTART. All are legal. */
#ifndef GW_SKETCH_H
#define GW_SKETCH_H
#include "engine/graph/flood.h"
#include "engine/plan/suite/atlas.h"
#include "engine/search/reachability.h"

typedef struct {
  gw_effort *effort;
  gw_state state; /* Of the start. */
  gw_flood flood; /* From there. */
  gw_atlas atlas;
  const gw_progress *progress; /* What is wanted once the start is visited. */
  uint64_t cap;                /* The greatest length of a path. */
  uint64_t packing_work;       /* What is left for gw_pack to search with. */
  /* Of a sketch. Whatever makes one gives up beyond this, and sets `overflowed`. */
  uint64_t longest;
  bool overflowed;
} gw_sketcher;

/* sketch.c. `work`, or none once the whole suite has used up its budget. */
uint64_t gw_share(const gw_sketcher *sketcher, uint64_t work);
uint64_t gw_sketch_length(const gw_sketcher *sketcher, gw_arcs sketch);
/* Adds the move for `element`, if it is legal where the sketch ends. */
bool gw_try_move(gw_space *space, uint32_t element, gw_arena *arena, gw_arcs *sketch);
/* Counts the steps of a move, and returns whether they collect a wanted mark. */
bool gw_visit_move(const gw_atlas *atlas, gw_progress *progress, gw_arc move);
/* By move: whether it is the first to collect a mark. The rest are only the way there. */
bool *gw_vital_moves(gw_arena *arena, const gw_sketcher *sketcher, gw_arcs sketch);
gw_arcs gw_paths_reversed(gw_arena *arena, gw_arcs sketch);
/* Of the elements that carry a mark, the one with the shortest way. */
uint32_t gw_nearest_carrier(const gw_sketcher *sketcher, uint32_t mark);
/* Those of all wanted marks, if they are within the cap, by the length of their ways. */
gw_indexes gw_targets(gw_arena *arena, const gw_sketcher *sketcher, const gw_progress *progress,
                      bool farthest_first);

/* scout.c: the marks that may be within the cap, though the atlas has no such way to them. */
gw_indexes gw_unfound_marks(gw_arena *arena, const gw_sketcher *sketcher);
/* Explores the states near the start; more of them, if some marks are not found at once. */
void gw_chart(gw_sketcher *sketcher);
/* Shows the atlas a way to each mark, and then one within the cap, as far as search finds them. */
void gw_scout(gw_sketcher *sketcher);
/* One walk of the planner after another, whatever the cap. The atlas learns from them. */
gw_arcs gw_plan_paths(gw_arena *arena, gw_sketcher *sketcher);

/* bare_tour.c: the shortest paths if guards are ignored. Where one bars the way, a new path takes
 * the atlas's way to the next gain. */
gw_arcs gw_adapt_bare_tour(gw_arena *arena, gw_sketcher *sketcher);

/* stitch.c: the shortest paths that make the vital moves of `sketch`, whatever the cap; or, for the
 * second, the last moves of the shortest ways to what is wanted. */
gw_arcs gw_stitch(gw_arena *arena, gw_sketcher *sketcher, gw_arcs sketch);
gw_arcs gw_stitch_nearest(gw_arena *arena, gw_sketcher *sketcher);

/* split.c: the shortest paths within the cap that keep the vital moves in their order. One that no
 * such path can make is dropped. */
gw_arcs gw_split(gw_arena *arena, gw_sketcher *sketcher, gw_arcs sketch);

/* pack.c: adds paths within the cap until all that the atlas has such a way to is collected.
 * Returns how many marks are still wanted. */
uint32_t gw_pack(gw_arena *arena, gw_sketcher *sketcher, gw_arcs *sketch, bool farthest_first);
#endif
