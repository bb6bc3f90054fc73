/* Shares paths out so that the shard with the most steps has few: longest first, each to the
 * lightest shard (Graham, 1969), and then swaps that lighten the heaviest one. */
#ifndef GW_SHARDS_H
#define GW_SHARDS_H
#include "graphwalker/suite.h"

/* Sets `shard` in each path and fills `shards`. Warns if the paths are too long to balance. */
void gw_shards_assign(gw_arena *arena, gw_suite *suite, uint32_t shard_count);
#endif
