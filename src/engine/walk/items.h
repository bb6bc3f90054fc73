/* Keeps track of the coverage items that a walk has covered. graphwalker/items.h tells of them. */
#ifndef GW_WALK_ITEMS_H
#define GW_WALK_ITEMS_H
#include "engine/walk/live.h"

/* Notes the items among the marks of the latest step, once the progress has counted that. */
void gw_items_note(gw_walk *walk, gw_indexes marks);
#endif
