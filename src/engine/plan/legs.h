/* Finds the next leg of a trial walk: a short legal way to something that is wanted.
 *
 * Breadth-first search that visits each vertex once finds most legs. When closed guards stop it,
 * they are opened one at a time (climb.h). Only the last resort searches all states; if they are
 * too many, it climbs again by slower tactics. Every move is tried on the full data, so each leg is
 * legal. */
#ifndef GW_LEGS_H
#define GW_LEGS_H
#include "engine/plan/descent.h"
#include "engine/plan/watch.h"
#include "engine/search/search.h"

/* How far a leg may stray from the component where it starts. */
typedef enum { GW_INSIDE, GW_BY_BEST_EXITS, GW_ANYWHERE } gw_range;

typedef struct {
  gw_space *space;
  gw_search search;
  const gw_progress *progress;
  uint64_t *random; /* May be NULL. */
  gw_descent descent;
  gw_watch watch;
  bool *stubborn; /* By element: edges whose guards could be neither opened nor ruled out. */
  /* If set, by element: how often the tour has yet to take an edge. Legs then keep to the tour's
   * edges, and end only with a guarded edge or a move that helps one to open. */
  const uint32_t *on_tour;
  uint32_t target;       /* The only edge that ends a leg, or GW_NONE. */
  bool *barred;          /* By element: edges that some climb could not open. */
  bool stops_at_exits;   /* A leg ends with any one-way edge. */
  bool hasty;            /* It gives up on a closed guard early, and tries no proof. */
  bool heedless;         /* Of what a one-way edge leaves behind. */
  bool jumps_to_visit;   /* Whether a wanted vertex is reason enough for a jump. */
  uint32_t *seen, stamp; /* By vertex and `jumped`: the last search that got there. */
} gw_legs;

/* In `arena`, for the progress as it is now. It may then advance. */
gw_legs gw_legs_new(gw_arena *arena, gw_space *space, const gw_progress *progress,
                    const bool *perishable);

/* Adds a leg from `node` to `moves`. It ends with a gain, or by entering a component that has some.
 * `work` is for the last resort. */
bool gw_legs_find(gw_legs *legs, uint32_t node, gw_range range, uint64_t work, gw_arena *arena,
                  gw_arcs *moves);
/* Finds moves within the component that bring the guard of `edge`, which lies beyond it, nearer to
 * opening. */
bool gw_legs_prepare(gw_legs *legs, uint32_t node, uint32_t edge, gw_arena *arena, gw_arcs *moves);

#endif
