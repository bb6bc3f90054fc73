/* The stored form of a walk's explorer (plan/explore), which it has if it has the generator explore
 * or the condition fault_coverage. */
#ifndef GW_WALK_SAVE_EXPLORER_H
#define GW_WALK_SAVE_EXPLORER_H
#include "engine/walk/live.h"

/* As gw_walk_save, for GW_PART_CHECKPOINT and GW_PART_JOURNAL. */
bool gw_explorer_save(gw_walk *walk, gw_walk_part part, gw_text *out);
bool gw_explorer_load(gw_walk *walk, gw_reader checkpoint, gw_reader journal);
#endif
