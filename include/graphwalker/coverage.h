/* Coverage items: what a condition counts if that is not simply every vertex, edge or requirement.
 * An item is a sequence of edges, a pair of arguments, a fault, a change or a target. */
#ifndef GW_COVERAGE_H
#define GW_COVERAGE_H
#include <stdbool.h>

/* Of all conditions of a run. Each takes a row of the database, and an arc of the planner's tour.
 */
enum { GW_MAX_ITEMS = 1000 * 1000 };

/* Databases hold these numbers. */
typedef enum {
  GW_ITEM_WANTED,
  GW_ITEM_AVOIDED,   /* It counts, but needs an element that is avoided, so nothing waits for it. */
  GW_ITEM_UNDECIDED, /* Search neither found a way to cover it, nor proved that there is none. */
  GW_ITEM_INFEASIBLE, /* It is proved that the run cannot cover it. */
} gw_item_standing;

/* Whether a percentage is of such items. */
static inline bool gw_item_counts(gw_item_standing standing) { return standing <= GW_ITEM_AVOIDED; }
#endif
