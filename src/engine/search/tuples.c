/* Open addressing with linear probing, at most half full. */
#include "engine/search/tuples.h"

#include <string.h>

static uint32_t hash_of(const uint32_t *row, uint32_t width) {
  uint64_t hash = width % 2 ? row[width - 1] : 0;
  for (uint32_t i = 1; i < width; i += 2) {
    hash = (hash ^ ((uint64_t)row[i] << 32 | row[i - 1])) * UINT64_C(0x9e3779b97f4a7c15);
    hash ^= hash >> 32;
  }
  return (uint32_t)(hash * UINT64_C(0xbf58476d1ce4e5b9) >> 32);
}

static void grow(gw_tuples *tuples) {
  uint32_t old_count = tuples->bucket_count, count = old_count ? 2 * old_count : 64;
  size_t row_size = tuples->width * sizeof(uint32_t);
  /* The buckets grow in place, so that the arena is not left with all the old ones. */
  gw_arena scratch = {0};
  uint64_t *taken = old_count ? gw_alloc(&scratch, (tuples->count + 1) * sizeof *taken) : NULL;
  for (uint32_t i = 0, kept = 0; i < old_count; i++) {
    taken[kept] = tuples->buckets[i];
    kept += taken[kept] != 0;
  }
  uint64_t *buckets =
      gw_grow(tuples->arena, tuples->buckets, old_count * sizeof *taken, count * sizeof *taken);
  memset(buckets, 0, count * sizeof *buckets);
  for (uint32_t i = 0; taken && i < tuples->count; i++) {
    uint32_t at = (uint32_t)(taken[i] >> 32);
    while (buckets[at & (count - 1)]) at++;
    buckets[at & (count - 1)] = taken[i];
  }
  gw_arena_free(&scratch);
  tuples->words =
      gw_grow(tuples->arena, tuples->words, old_count / 2 * row_size, count / 2 * row_size);
  tuples->buckets = buckets;
  tuples->bucket_count = count;
}

/* The bucket that holds the row, or the empty one where it belongs. */
static inline uint64_t *bucket_for(const gw_tuples *tuples, const uint32_t *row, uint32_t hash) {
  for (uint32_t at = hash;; at++) {
    uint64_t *bucket = &tuples->buckets[at & (tuples->bucket_count - 1)];
    if (!*bucket) return bucket;
    if (*bucket >> 32 != hash) continue;
    const uint32_t *held = gw_tuple(tuples, (uint32_t)*bucket - 1);
    uint32_t differences = 0;
    for (uint32_t i = 0; i < tuples->width; i++) differences |= held[i] ^ row[i];
    if (!differences) return bucket;
  }
}

uint32_t gw_tuples_add(gw_tuples *tuples, const uint32_t *row) {
  if (gw_tuples_is_full(tuples)) grow(tuples);
  uint32_t hash = hash_of(row, tuples->width);
  uint64_t *bucket = bucket_for(tuples, row, hash);
  if (!*bucket) {
    memcpy(tuples->words + (size_t)tuples->count * tuples->width, row, tuples->width * sizeof *row);
    *bucket = (uint64_t)hash << 32 | ++tuples->count;
  }
  return (uint32_t)*bucket - 1;
}

uint32_t gw_tuples_find(const gw_tuples *tuples, const uint32_t *row) {
  if (!tuples->count) return GW_NONE;
  return (uint32_t)*bucket_for(tuples, row, hash_of(row, tuples->width)) - 1;
}

void gw_tuples_prefetch(const gw_tuples *tuples, const uint32_t *row) {
  if (tuples->count)
    __builtin_prefetch(&tuples->buckets[hash_of(row, tuples->width) & (tuples->bucket_count - 1)]);
}
