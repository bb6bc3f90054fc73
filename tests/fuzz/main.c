/* libFuzzer's entry points. `--target=NAME`, which libFuzzer leaves alone, chooses the target. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "fuzz/mutate.h"

static const fuzz_target *chosen;

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
  static const char flag[] = "--target=";
  for (int i = 1; i < *argc; i++)
    for (const fuzz_target *const *target = fuzz_targets; *target; target++)
      if (!strncmp((*argv)[i], flag, strlen(flag)) &&
          !strcmp((*argv)[i] + strlen(flag), (*target)->name))
        chosen = *target;
  if (chosen) return 0;
  fputs("fuzzer: --target=NAME must name a folder of tests/fuzz/inputs\n", stderr);
  exit(EXIT_FAILURE);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  fuzz_run(chosen, bytes, size);
  return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
  size_t changed = chosen->takes_json && seed % 8 ? mutate_json(bytes, size, room, seed) : 0;
  return changed ? changed : LLVMFuzzerMutate(bytes, size, room);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *bytes, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t room, unsigned seed) {
  if (!chosen->takes_json || size > room) return 0;
  memcpy(out, bytes, size);
  return graft_json(out, size, room, donor, donor_size, seed);
}
