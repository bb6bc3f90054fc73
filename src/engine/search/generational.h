/* The solver's search among many arguments. It varies one argument at a time, and goes on from
 * those that take the scripts down a new branch or nearer to passing a test, as in generational
 * search (Godefroid, Levin and Molnar, 2008). */
#ifndef GW_GENERATIONAL_H
#define GW_GENERATIONAL_H
#include "engine/search/solver.h"
#include "engine/search/tuples.h"

enum { GW_SOLVER_WORK = 600 * 1000 }; /* For one search: a few milliseconds. */

/* Arguments that are worth searching from. */
typedef struct {
  gw_probed probe;
  bool searched;
} gw_origin;

typedef struct {
  const gw_solver_request *request;
  const gw_signature *signature;
  gw_arena *scratch;
  gw_machine machine; /* On `scratch`. */
  gw_prober prober;
  bool *varies;
  gw_solutions found; /* In `scratch` until the end. */
  double nearest_distance;
  gw_tuples kept; /* Hashes of the open arguments. */

  /* Of the search for one chain. */
  uint64_t limit;
  gw_tuples seen; /* Branches and boundaries. */
  GW_LIST(gw_origin) origins;
  gw_probed best;
} gw_solver;

/* Searches from `arguments` for the prober's chain, or if it has none for the move's own
 * comparisons, and gives the best that it finds. If `briefly`, it ends at the first success. */
gw_probed gw_solver_search(gw_solver *s, const gw_value *arguments, bool briefly);
/* Within or after a search: tries arguments. Open ones are kept if they show something new, or are
 * `notable` in themselves. */
void gw_solver_consider(gw_solver *s, const gw_value *arguments, bool notable);
/* Keeps the failure of a probe that is not open, and its arguments if they are the nearest. */
void gw_solver_note_refusal(gw_solver *s, const gw_probed *probe);
#endif
