/* Shortens a walk that failed, by proposing shorter ones for the client to run.
 *
 * Each rerun is a real test, so the aim is to need few. The shortest route to the failing element
 * comes first. Then bisection finds, one after another, the moves that the failure needs,
 * and joins them by shortest routes: O(k log n) reruns for k such moves among n. One shortest walk
 * through them all follows. Last, each remaining cycle is left out in turn, as in delta debugging
 * (Zeller and Hildebrandt, 2002).
 *
 * A walk with arguments has two more stages before the last. One leaves out each move and changes
 * the arguments of the others to make up for it; the other makes each argument simpler.
 *
 * Every candidate is legal and proposed once. It is shorter than the shortest failure so far, or as
 * long and with a simpler argument where the two first differ. A data
 * call stays with the step that it followed; where two visits of a vertex become one, the calls of
 * both, of the later and of the earlier are tried. Call gw_shrink_propose and gw_shrink_judge in
 * turn. */
#ifndef GW_SHRINK_H
#define GW_SHRINK_H
#include "graphwalker/trace.h"

/* A walk of n moves has up to n^2 / 2 cycles. Up to this length all are tried, whatever it takes.
 */
enum { GW_SHRINK_THOROUGH_MOVES = 40 };

typedef struct gw_shrink gw_shrink;

/* `failed` is what `walk` did, and its last step is the one that failed. Borrows both; the result
 * and all that it returns are in `arena`. */
gw_shrink *gw_shrink_new(gw_arena *arena, const gw_walk *walk, gw_trace failed);

/* The shortest legal way to the last step that is found with no rerun; at worst the walk itself. */
gw_trace gw_shrink_direct_way(gw_shrink *shrink);

/* False if there is nothing left to try. Until it is judged, the same candidate comes again. */
bool gw_shrink_propose(gw_shrink *shrink, gw_trace *candidate);

typedef enum {
  GW_RERUN_PASSED,
  GW_RERUN_FAILED,           /* At the last step that it issued. */
  GW_RERUN_FAILED_OTHERWISE, /* There too, but known to be another failure, as by its signature. */
  GW_RERUN_STUCK,            /* The step after its last one could not be taken. */
  GW_RERUN_SKIPPED,          /* The client gave it up. */
} gw_rerun;
/* Tells how the candidate ended, after `steps` steps. */
void gw_shrink_judge(gw_shrink *shrink, gw_rerun rerun, uint64_t steps);

typedef struct {
  gw_trace shortest; /* That has failed at the same element. */
  uint32_t reruns;
  /* Without any one of its cycles it is illegal, or has been run and did not show the failure.
   * So with the next simpler value of any one argument. */
  bool minimal;
} gw_shrunk;
gw_shrunk gw_shrink_result(const gw_shrink *shrink);

/* The stored form is part of the database format. It is restored into a new gw_shrink of the same
 * walk; false if it is damaged. */
void gw_shrink_save(const gw_shrink *shrink, gw_text *out);
bool gw_shrink_restore(gw_shrink *shrink, gw_reader in);
#endif
