/* The searches that one leg is made of. Each goes on from where the last one ended. */
#ifndef GW_FINDER_H
#define GW_FINDER_H
#include "engine/plan/legs.h"

/* What a search tells two states apart by. */
typedef enum { GW_BY_VERTEX, GW_BY_SLICE, GW_BY_STATE } gw_likeness;

/* A closed edge that a search has met, and how promising it is; lower is more. */
typedef struct {
  uint32_t edge, order;
} gw_door;
typedef GW_LIST(gw_door) gw_doors;

/* How to climb. All zero is the quickest way, which opens most guards. */
typedef struct {
  uint8_t stamina; /* The work of a climb is doubled this often, while it is small. */
  uint8_t slack;   /* A lever may lose less distance than this; each 1 also doubles the setbacks. */
  uint8_t stressed; /* As for gw_stressed_distance. */
  /* The slice takes in the guards of its levers, and setbacks deter no trail. To afford that, a
   * state counts only if some one variable has a new value there (Lipovetzky and Geffner, 2012). */
  bool broad;
} gw_tactic;

typedef struct {
  gw_legs *legs;
  gw_arena *scratch;
  gw_range range;
  gw_harm most_harm;     /* That a move may do. */
  gw_harm least_refused; /* Of the moves that would have done more; harmless if there were none. */
  uint32_t origin, home; /* Where the leg starts: the node, and its component. */
  uint64_t limit;        /* Of work, for all climbs. */
  uint32_t *tried;       /* By element: the node from which its guard was last climbed. */
  gw_arcs moves;
  uint32_t node; /* Where those end. */

  bool prepares; /* It is done as soon as the guard of the legs' target is open. */
  gw_tactic tactic;
  uint64_t tactics_work; /* So far. */
  gw_likeness likeness;
  uint32_t focus;     /* The edge whose guard is being climbed, or GW_NONE. */
  gw_indexes columns; /* Those of its slice. */
  gw_tuples claimed;
  double nearest; /* The least distance from opening that it has had, and by which trail. */
  uint32_t nearest_trail;

  gw_doors doors;  /* Met by searches by vertex. */
  gw_doors levers; /* Closed edges whose actions would bring the focus to the distance `order`. */
} gw_leg_finder;

/* Searches for the end of the leg, or by slice also for a way to take `focus`. If it finds one, the
 * moves are added. */
gw_search_result gw_finder_run(gw_leg_finder *f, gw_likeness alike, uint32_t focus, uint64_t work);
void gw_finder_follow(gw_leg_finder *f, uint32_t trail); /* A trail of the latest search. */

double gw_focus_distance(const gw_leg_finder *f, uint32_t node);
bool gw_sets_slice(const gw_leg_finder *f, uint32_t edge); /* By its actions or its target's. */
bool gw_in_range(const gw_leg_finder *f, uint32_t element);
bool gw_ends_leg(const gw_leg_finder *f, uint32_t element);
/* What a search by slice may spend without getting nearer. */
uint64_t gw_climb_work(const gw_leg_finder *f);
void gw_sort_doors(gw_doors doors);
#endif
