#include "model/model_id.h"

#include <sodium.h>
#include <string.h>

#include "graphwalker/text.h"

static void add_name(gw_text *key, const char *name) {
  gw_pack_bytes(key, name, name ? strlen(name) : 0);
}

static void add_elements(gw_text *key, gw_elements elements) {
  for (uint32_t i = 0; i < elements.count; i++) {
    add_name(key, elements.items[i].id);
    add_name(key, elements.items[i].name);
  }
}

const char *gw_derive_model_id(gw_arena *arena, const gw_model *model, uint32_t position) {
  gw_arena scratch = {0};
  gw_text key = {.arena = &scratch};
  gw_pack_number(&key, position);
  add_name(&key, model->name);
  if (!model->name) {
    add_elements(&key, model->vertices);
    add_elements(&key, model->edges);
  }
  unsigned char hash[16];
  crypto_generichash(hash, sizeof hash, (unsigned char *)key.bytes, key.length, NULL, 0);
  gw_arena_free(&scratch);

  hash[6] = (hash[6] & 0x0f) | 0x40; /* The version and variant that clients expect. */
  hash[8] = (hash[8] & 0x3f) | 0x80;
  char hex[2 * sizeof hash + 1];
  sodium_bin2hex(hex, sizeof hex, hash, sizeof hash);
  return gw_format(arena, "%.8s-%.4s-%.4s-%.4s-%s", hex, hex + 8, hex + 12, hex + 16, hex + 20);
}
