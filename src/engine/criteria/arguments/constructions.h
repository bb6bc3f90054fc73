/* Covering arrays of strength 2 that algebra gives, for columns that all have the same number of
 * symbols. Cells hold symbols from 0; one that is past the last may be any. */
#ifndef GW_CONSTRUCTIONS_H
#define GW_CONSTRUCTIONS_H
#include "engine/criteria/arguments/pairs.h"

/* The smallest that it finds, in `arena`; it has no rows unless they are fewer than `below`. Its
 * work is bounded, and the result depends on nothing but these numbers. */
gw_rows gw_construct_array(gw_arena *arena, uint32_t symbols, uint32_t columns, uint32_t below);
#endif
