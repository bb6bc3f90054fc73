/* It hashes the stored forms, so it knows each key and option that a resumed run knows. */
#include "graphwalker/fingerprint.h"

#include <sodium.h>

#include "store/runs/live.h"

gw_fingerprint gw_fingerprint_of(const gw_document *document, const gw_walk_options *options) {
  gw_arena scratch = {0};
  gw_text packed = {.arena = &scratch};
  gw_models_pack(document, &packed);
  gw_options_pack(&(gw_run_options){.walk = *options}, &packed);
  gw_pack_number(&packed, options->seed);
  gw_pack_number(&packed, options->walk_blocked);
  gw_fingerprint fingerprint;
  crypto_generichash(fingerprint.bytes, sizeof fingerprint.bytes,
                     (const unsigned char *)packed.bytes, packed.length, NULL, 0);
  gw_arena_free(&scratch);
  return fingerprint;
}
