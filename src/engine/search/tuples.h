/* A set of equally long rows of words, numbered from 0 in order of arrival. O(width) a call. */
#ifndef GW_TUPLES_H
#define GW_TUPLES_H
#include "engine/graph/groups.h"

/* Start with `{.arena = arena, .width = width}`. */
typedef struct {
  gw_arena *arena;
  uint32_t width, count;
  uint32_t *words;
  uint64_t *buckets; /* A hash in the upper half, and a number plus one in the lower. */
  uint32_t bucket_count;
} gw_tuples;

/* The row's number. It was new if that equals `count` before the call. */
uint32_t gw_tuples_add(gw_tuples *tuples, const uint32_t *row);

uint32_t gw_tuples_find(const gw_tuples *tuples, const uint32_t *row); /* Or GW_NONE. */

/* Has the processor fetch the row's bucket, for an addition that comes a little later. */
void gw_tuples_prefetch(const gw_tuples *tuples, const uint32_t *row);

/* Whether the next addition doubles its memory. */
static inline bool gw_tuples_is_full(const gw_tuples *tuples) {
  return tuples->count >= tuples->bucket_count / 2;
}

static inline bool gw_tuples_add_new(gw_tuples *tuples, const uint32_t *row) {
  uint32_t known = tuples->count;
  return gw_tuples_add(tuples, row) == known;
}

/* Valid until the next addition. */
static inline const uint32_t *gw_tuple(const gw_tuples *tuples, uint32_t number) {
  return tuples->words + (size_t)number * tuples->width;
}
#endif
