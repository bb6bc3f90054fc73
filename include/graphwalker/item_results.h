/* What runs have shown of their coverage items (coverage.h), for status and reports. */
#ifndef GW_ITEM_RESULTS_H
#define GW_ITEM_RESULTS_H
#include "graphwalker/coverage.h"
#include "graphwalker/runs.h"

/* In the order that lists have them, which is the worst first. */
typedef enum {
  GW_ITEM_IS_FAILED, /* The step that first covered it has failed. */
  GW_ITEM_IS_UNTESTED,
  GW_ITEM_IS_PENDING,
  GW_ITEM_IS_UNDECIDED,
  GW_ITEM_IS_INFEASIBLE,
  GW_ITEM_IS_PLANNED,
  GW_ITEM_IS_PASSED,
  GW_ITEM_STATUSES,
} gw_item_status;

const char *gw_item_status_name(gw_item_status status); /* As in the view item_coverage. */

typedef struct {
  const char *words;
  uint32_t element;
  gw_result result;
  gw_item_standing standing;
} gw_item_result;

gw_item_status gw_item_status_of(const gw_item_result *item);

typedef struct {
  const char *label;
  GW_LIST(gw_item_result) items;
  gw_table known; /* The index of each item, by its element and words. */
} gw_condition_result;
typedef GW_LIST(gw_condition_result) gw_condition_results;

typedef struct {
  uint32_t of[GW_ITEM_STATUSES];
  uint32_t total;   /* All but the undecided and the infeasible. */
  uint32_t covered; /* Failed, pending, planned or passed. */
} gw_item_tally;
gw_item_tally gw_count_items(const gw_condition_result *condition);
/* Its items that are neither planned nor passed, the worst first. */
gw_indexes gw_items_left(gw_arena *arena, const gw_condition_result *condition);

/* Those of the current attempt, in `arena`. O(items). */
bool gw_run_conditions(gw_store *store, const gw_run *run, gw_arena *arena,
                       gw_condition_results *conditions, gw_error *err);
#endif
