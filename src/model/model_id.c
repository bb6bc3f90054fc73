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
  unsigned char hash[GW_UUID_SIZE];
  crypto_generichash(hash, sizeof hash, (unsigned char *)key.bytes, key.length, NULL, 0);
  gw_arena_free(&scratch);
  return gw_uuid_text(arena, hash);
}
