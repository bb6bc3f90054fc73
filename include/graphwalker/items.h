/* The coverage items (coverage.h) of a walk's conditions. They are numbered from 0, in the same way
 * for every walk with one graph and one set of options, whatever it avoids. */
#ifndef GW_ITEMS_H
#define GW_ITEMS_H
#include "graphwalker/coverage.h"
#include "graphwalker/walk.h"

/* The items of one condition of one model. */
typedef struct {
  const char *label; /* Such as "edge_pair_coverage". */
  uint32_t first, count;
  bool is_repeat; /* An earlier condition has the same items. */
} gw_item_range;
typedef GW_LIST(gw_item_range) gw_item_ranges;
gw_item_ranges gw_walk_item_ranges(const gw_walk *walk, gw_arena *arena);

typedef struct {
  uint32_t element;
  gw_item_standing standing;
  bool covered; /* By this walk or an earlier attempt. */
} gw_walk_item;
/* Adds its words to `words`, unless that is NULL. O(log conditions). */
gw_walk_item gw_walk_describe_item(const gw_walk *walk, uint32_t item, gw_text *words);
uint32_t gw_walk_item_count(const gw_walk *walk);

typedef struct {
  uint32_t item;
  uint64_t step; /* The first that covered it. */
} gw_item_visit;
typedef GW_LIST(gw_item_visit) gw_item_visits;

/* Those that were covered since the last call, which belong to the walk's state beside its parts.
 * Valid until the next step. */
gw_item_visits gw_walk_take_new_items(gw_walk *walk);
/* For each of them, before gw_walk_restore. False if there is no such item. */
bool gw_walk_restore_item(gw_walk *walk, uint64_t item);
#endif
