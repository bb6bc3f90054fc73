/* Steers a trial walk along the shortest tour of what is wanted, as far as guards let it. */
#ifndef GW_GUIDE_H
#define GW_GUIDE_H
#include "engine/plan/legs.h"
#include "engine/plan/tour.h"

/* Start with `{.legs = legs}`, and the other two as wished. */
typedef struct {
  gw_legs *legs;
  uint8_t closed_surcharge; /* For passing, more than needed, an edge that is closed at present. */
  gw_arena arena;
  gw_tour tour;
  uint32_t *on_tour; /* By element: how often the tour has yet to take an edge. */
  bool has_tour;
  bool bounds_all_walks; /* No walk that meets the goals can be shorter than the tour. */
} gw_guide;

/* Lays a new tour from `node` over the edges and vertices that are indispensable, if there are any.
 */
void gw_guide_lay(gw_guide *guide, uint32_t node);
/* The tour's next move from `node`. False if it has none there that can be taken. */
bool gw_guide_next(gw_guide *guide, uint32_t node, gw_arc *move);
/* Strikes a move off the tour, whoever chose it. */
void gw_guide_strike(gw_guide *guide, uint32_t node, uint32_t element);
void gw_guide_free(gw_guide *guide);
#endif
