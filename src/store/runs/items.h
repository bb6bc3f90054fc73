/* The rows of coverage items. An execution lists its items once, and each attempt those that it has
 * covered. */
#ifndef GW_STORE_RUNS_ITEMS_H
#define GW_STORE_RUNS_ITEMS_H
#include "graphwalker/item_results.h"
#include "store/runs/live.h"

void gw_items_list(gw_store *store, const gw_live *live);     /* When the first attempt begins. */
void gw_items_delete(gw_store *store, int64_t execution_row); /* That list. */
void gw_items_save(gw_store *store, const gw_live *live); /* Those that steps have covered since. */
/* Gives the next attempt those that have passed in this one. */
void gw_items_inherit(gw_store *store, const gw_live *live, int64_t heir_row);
/* Those that an attempt had inherited, or covered by `step`. */
gw_indexes gw_items_until(gw_store *store, int64_t attempt_row, uint64_t step, gw_arena *arena);
/* Gives a new walk those that its attempt has covered. False if they are damaged. */
bool gw_items_restore(gw_store *store, const gw_live *live);

/* Adds an attempt's items to `conditions`, where one that is there already gets the higher result.
 * False if they are damaged. */
bool gw_items_read(gw_store *store, int64_t attempt_row, const gw_graph *graph, gw_arena *arena,
                   gw_condition_results *conditions);
#endif
