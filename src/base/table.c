/* Open addressing with linear probing, at most half full. A bucket holds an index plus one, and in
 * the bits above that the same bits of the hash, so that probing seldom reads a wrong key. */
#include "graphwalker/table.h"

#include <sodium.h>
#include <string.h>

static uint32_t hash_of(uint32_t scope, const char *text) {
  unsigned char key[crypto_shorthash_KEYBYTES] = {0}, digest[crypto_shorthash_BYTES];
  memcpy(key, &scope, sizeof scope);
  crypto_shorthash(digest, (const unsigned char *)text, strlen(text), key);
  uint32_t hash;
  memcpy(&hash, digest, sizeof hash);
  return hash;
}

static uint32_t index_in(const gw_table *table, uint32_t bucket) {
  return (bucket & (table->bucket_count - 1)) - 1;
}

static uint32_t bucket_for(const gw_table *table, uint32_t index) {
  return (table->keys.items[index].hash & ~(table->bucket_count - 1)) | (index + 1);
}

/* The bucket that holds `key`, or the empty one where it belongs. */
static uint32_t *bucket_of(const gw_table *table, gw_table_key key) {
  uint32_t mask = table->bucket_count - 1;
  for (uint32_t at = key.hash;; at++) {
    uint32_t *bucket = &table->buckets[at & mask];
    if (!*bucket) return bucket;
    if ((*bucket ^ key.hash) & ~mask) continue;
    const gw_table_key *held = &table->keys.items[index_in(table, *bucket)];
    if (held->scope == key.scope && !strcmp(held->text, key.text)) return bucket;
  }
}

void gw_table_reserve(gw_table *table, size_t count) {
  if (count <= table->bucket_count / 2) return;
  if (count > UINT32_MAX / 4) gw_out_of_memory();
  for (table->bucket_count = 16; table->bucket_count / 2 < count;) table->bucket_count *= 2;
  table->buckets = GW_NEW(table->arena, uint32_t, table->bucket_count);
  for (uint32_t i = 0; i < table->keys.count; i++)
    *bucket_of(table, table->keys.items[i]) = bucket_for(table, i);
}

uint32_t gw_table_add(gw_table *table, uint32_t scope, const char *text) {
  if (table->keys.count >= table->bucket_count / 2)
    gw_table_reserve(table, 3 * (size_t)table->keys.count + 1);
  gw_table_key key = {text, scope, hash_of(scope, text)};
  uint32_t *bucket = bucket_of(table, key);
  if (!*bucket) {
    GW_PUSH(table->arena, &table->keys, key);
    *bucket = bucket_for(table, table->keys.count - 1);
  }
  return index_in(table, *bucket);
}

uint32_t gw_table_find(const gw_table *table, uint32_t scope, const char *text) {
  if (!table->bucket_count) return GW_NONE;
  uint32_t held = *bucket_of(table, (gw_table_key){text, scope, hash_of(scope, text)});
  return held ? index_in(table, held) : GW_NONE;
}
