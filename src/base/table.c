/* Open addressing with linear probing, at most half full. A bucket holds an index plus one. */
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

/* The bucket that holds `key`, or the empty one where it belongs. */
static uint32_t *bucket_of(const gw_table *table, gw_table_key key) {
  for (uint32_t at = key.hash;; at++) {
    uint32_t *bucket = &table->buckets[at & (table->bucket_count - 1)];
    if (!*bucket) return bucket;
    const gw_table_key *held = &table->keys.items[*bucket - 1];
    if (held->hash == key.hash && held->scope == key.scope && !strcmp(held->text, key.text))
      return bucket;
  }
}

static void add_buckets(gw_table *table) {
  table->bucket_count = table->bucket_count ? 4 * table->bucket_count : 16;
  table->buckets = GW_NEW(table->arena, uint32_t, table->bucket_count);
  for (uint32_t i = 0; i < table->keys.count; i++) *bucket_of(table, table->keys.items[i]) = i + 1;
}

uint32_t gw_table_add(gw_table *table, uint32_t scope, const char *text) {
  if (table->keys.count >= table->bucket_count / 2) add_buckets(table);
  gw_table_key key = {text, scope, hash_of(scope, text)};
  uint32_t *bucket = bucket_of(table, key);
  if (!*bucket) {
    GW_PUSH(table->arena, &table->keys, key);
    *bucket = table->keys.count;
  }
  return *bucket - 1;
}

uint32_t gw_table_find(const gw_table *table, uint32_t scope, const char *text) {
  if (!table->bucket_count) return GW_NONE;
  uint32_t held = *bucket_of(table, (gw_table_key){text, scope, hash_of(scope, text)});
  return held ? held - 1 : GW_NONE;
}
