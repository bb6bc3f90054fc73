/* Where the comparisons that a move makes change their outcome, as one argument changes.
 *
 * A probe makes the move on a copy of the data, and perhaps a chain after it (lookahead.h), and
 * notes each comparison that the scripts execute. The gap between the two sides of one is a
 * function of the argument. The secant method finds its root at once if it is linear, and bisection
 * in O(log range) probes if it is only monotone. No script is analysed, so any script will do
 * (Korel, 1990). */
#ifndef GW_BOUNDARIES_H
#define GW_BOUNDARIES_H
#include "engine/graph/domains.h"
#include "engine/graph/move.h"
#include "engine/search/lookahead.h"

/* Start with the first four. */
typedef struct {
  gw_stepper stepper; /* On slots of its own, which each probe puts back to `base`. */
  const gw_value *base;
  uint32_t edge;
  const gw_value_set *sets;
  bool runs_actions;
  const gw_def_use_chain *chain; /* What follows those; may be NULL. */
  uint64_t count;                /* Of probes so far. */
  gw_error err;                  /* Of the latest. */
} gw_prober;

/* It lasts as long as the heap of the stepper's machine. */
typedef struct {
  const gw_value *arguments;
  gw_move_result result; /* Of the guard alone. */
  bool passes_test;      /* The one that the chain ends with. */
  double distance;       /* If `measured`: of the guard from opening, or else of that test. */
  gw_comparisons comparisons;
  uint32_t first_of_chain; /* The comparisons before it are the move's own. */
} gw_probed;

gw_probed gw_probe_arguments(gw_prober *prober, const gw_value *arguments, bool measured);
/* A copy of `arguments` in which one is another. */
const gw_value *gw_with_argument(const gw_prober *prober, const gw_value *arguments,
                                 uint32_t parameter, gw_value value);
/* The left side less the right; false unless both are finite numbers. */
bool gw_comparison_gap(const gw_comparison *comparison, double *gap);

typedef struct {
  uint32_t comparison; /* Of the probe that the search began with. */
  int64_t point;       /* The outcome changes at it, or next to it. */
} gw_boundary;
typedef GW_LIST(gw_boundary) gw_boundaries;

/* One for each comparison of `from`, from `first` on, whose sides can be made to meet by changing
 * the argument of `parameter` alone, which is a range. */
gw_boundaries gw_find_boundaries(gw_prober *prober, const gw_probed *from, uint32_t first,
                                 uint32_t parameter);
/* The comparison of `probe` that is the same one as `index` of `from`, or NULL if it made none. */
const gw_comparison *gw_same_comparison(const gw_probed *from, uint32_t index,
                                        const gw_probed *probe);
#endif
