/* A state as a row of a few bits.
 *
 * The low bits are the vertex. Each variable numbers its values as it meets them, as in SPIN's
 * collapse compression (Holzmann, 1997), and takes the next free bit of the row whenever it needs
 * one more. Older rows have 0 there, so they stay right. What some scripts see of a state is then
 * the row under a mask, and what they do to it is a delta: the bits that they flip. */
#ifndef GW_PACKING_H
#define GW_PACKING_H
#include "engine/check/tracking.h"
#include "engine/search/tuples.h"

enum { GW_ROW_WORD_BITS = 32 };

/* A variable that states hold. */
typedef struct {
  uint32_t slot;
  gw_values values; /* By number. The first is the fresh one. */
  gw_indexes bits;  /* Where in a row each bit of the number is, the lowest first. */
  uint32_t loaded;  /* The number of the loaded value. */
} gw_packed_column;

typedef struct {
  gw_arena arena;
  const gw_tracking *tracking;
  GW_LIST(gw_packed_column) columns;
  uint32_t *column_of; /* By slot, or GW_NONE. */
  gw_pairs owners;     /* By bit: its column, and its value in that column's number. */
  uint32_t vertex_mask;
  uint32_t width;     /* Of a row, in words. */
  gw_tuples keys;     /* Of all values met, */
  gw_indexes numbers; /* and the number of each in its column. */
  uint32_t *loaded_row;
  gw_value *slots;  /* The loaded state, for moves to run on, */
  gw_value *loaded; /* and a copy that they leave alone. */
  uint64_t *work;
} gw_packing;

/* The row of fresh data is all 0 but for its vertex, which may be up to the number of elements.
 * `work` is where it counts what it does. Free its arena to end it. */
void gw_packing_begin(gw_packing *packing, const gw_tracking *tracking, uint64_t *work);

/* Fills `slots`. O(width + the bits that differ from the row before). */
void gw_packing_load(gw_packing *packing, const uint32_t *row);
/* Puts a slot back as it was loaded. Unless `delta` is NULL, it first flips the change there. */
void gw_packing_take_back(gw_packing *packing, uint32_t slot, uint32_t *delta);
/* Sets the column's bits in `mask`. */
void gw_packing_mask(const gw_packing *packing, uint32_t column, uint32_t *mask);

/* Whether there are more bits than fit a row. Deltas are then wrong until gw_packing_widen, after
 * which the caller pads the rows that it holds with 0. */
static inline bool gw_packing_is_outgrown(const gw_packing *packing) {
  return packing->owners.count > packing->width * GW_ROW_WORD_BITS;
}
void gw_packing_widen(gw_packing *packing);
#endif
