/* The failed walk's data calls, in batches: those that come between two steps. */
#include <sodium.h>
#include <string.h>

#include "engine/shrink/state.h"

/* Stored states hold hashes that are made from these, so the recipe must not change. */
static uint64_t digest_call(uint64_t earlier, const gw_data_input *input, gw_text *text) {
  gw_text_clear(text);
  gw_pack_number(text, earlier);
  gw_pack_number(text, input->model);
  if (input->values) gw_json_print(text, input->values);
  if (input->script) gw_pack_bytes(text, input->script, strlen(input->script));
  static const unsigned char key[crypto_shorthash_KEYBYTES] = {0};
  unsigned char hash[crypto_shorthash_BYTES];
  crypto_shorthash(hash, (const unsigned char *)text->bytes, text->length, key);
  uint64_t digest = 0;
  for (size_t i = 0; i < sizeof hash; i++) digest = digest << 8 | hash[i];
  return digest;
}

uint32_t gw_batch_add(gw_shrink *shrink, gw_indexes calls) {
  if (!calls.count) return GW_EMPTY_BATCH;
  gw_batch batch = {.calls = calls};
  GW_EACH (call, calls)
    batch.digest =
        digest_call(batch.digest, &shrink->failed.calls.items[call].input, &shrink->text);
  GW_PUSH(shrink->arena, &shrink->batches, batch);
  return shrink->batches.count - 1;
}

void gw_batches_index(gw_shrink *shrink) {
  gw_data_calls calls = shrink->failed.calls;
  uint32_t last = shrink->failed.steps.count, call = 0;
  uint32_t *in_order = GW_NEW(shrink->arena, uint32_t, (size_t)calls.count + 1);
  GW_PUSH(shrink->arena, &shrink->batches, (gw_batch){0});
  shrink->batch_after = GW_NEW(shrink->arena, uint32_t, (size_t)last + 1);
  for (uint32_t step = 0; step <= last; step++) {
    uint32_t first = call;
    for (; call < calls.count && calls.items[call].after_step == step; call++)
      in_order[call] = call;
    shrink->batch_after[step] =
        gw_batch_add(shrink, (gw_indexes){in_order + first, call - first, 0});
  }
}

uint32_t gw_batch_join(gw_shrink *shrink, uint32_t earlier, uint32_t later) {
  if (earlier == GW_EMPTY_BATCH || earlier == later) return later;
  if (later == GW_EMPTY_BATCH) return earlier;
  gw_indexes calls = shrink->batches.items[earlier].calls;
  calls.capacity = 0; /* So that the first push copies them. */
  GW_EACH (call, shrink->batches.items[later].calls) GW_PUSH(shrink->arena, &calls, call);
  return gw_batch_add(shrink, calls);
}
