/* A string table: gives each distinct (scope, text) the next index, from 0. O(length) a call. */
#ifndef GW_TABLE_H
#define GW_TABLE_H
#include "graphwalker/arena.h"

typedef struct {
  const char *text;
  uint32_t scope, hash;
} gw_table_key;

/* Start with `{.arena = arena}`. */
typedef struct {
  gw_arena *arena;
  GW_LIST(gw_table_key) keys; /* By index. */
  uint32_t *buckets;
  uint32_t bucket_count;
} gw_table;

void gw_table_reserve(gw_table *table, size_t count); /* Makes room for that many keys in all. */
/* Borrows `text`. The key was new if the result equals `keys.count` before the call. */
uint32_t gw_table_add(gw_table *table, uint32_t scope, const char *text);
uint32_t gw_table_find(const gw_table *table, uint32_t scope, const char *text); /* Or GW_NONE. */
#endif
