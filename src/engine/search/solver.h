/* Finds arguments for an edge: some that open its guard, and among those the ones that make a
 * difference to later guards.
 *
 * Few arguments are all tried. Of many, it tries the ends and the middle of each range, each value
 * of a list, and both sides of each boundary (boundaries.h). It searches on from those
 * (generational.h). The work is bounded, and does not grow with a range.
 */
#ifndef GW_SOLVER_H
#define GW_SOLVER_H
#include "engine/search/boundaries.h"

typedef struct {
  const gw_graph *graph;
  gw_machine
      *machine; /* Counts the work. Results are in its heap, and borrow nothing from the slots. */
  const gw_value *slots;
  uint32_t edge;
  const gw_stepper *slice; /* If not NULL, only the scripts that this would run are. */
  const bool *varies; /* By parameter, or NULL for all. The others keep their simplest value. */
  /* If NULL, any arguments that open the guard will do. */
  const gw_lookahead *lookahead;
  uint64_t most_enumerated; /* Beside the few that are always all tried. */
  /* If nothing else opens the guard, the arguments that it reads are all tried, up to this many. */
  uint64_t most_tried_in_turn;
  uint32_t boundary_odds; /* One draw in this many goes to a boundary; 0 is as for a random walk. */
} gw_solver_request;

typedef struct {
  GW_LIST(const gw_value *) open;
  const gw_value *nearest; /* To opening the guard. NULL only if a list is empty or fails. */
  bool complete;           /* No other arguments open it, but for those that do not vary. */
  uint64_t count;          /* Of all the arguments that vary, or GW_ENDLESS_SET. */
  const char *failure;     /* Of the guard or a list, if none are open; else NULL. */
} gw_solutions;

gw_solutions gw_solve(const gw_solver_request *request);
/* At most one, at random: as gw_value_draw, and now and then on a boundary of the edge's own
 * scripts or of a later guard. It fails at once if the guard does. */
gw_solutions gw_solver_draw(const gw_solver_request *request, gw_lookaheads *lookaheads,
                            uint64_t *random);
#endif
