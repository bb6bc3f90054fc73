/* Prints a model of one of the benchmark's families as JSON, and its optimum on stderr. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "family.h"

static int usage(void) {
  fputs(
      "usage: print-model ring|grid|lock|stages|linked VERTICES [VARIABLES [SEED [KINDS]]]\n"
      "VERTICES is at least 6. KINDS is a sum: 1 flags, 2 counters, 4 keys, 8 one-shot edges.\n",
      stderr);
  return 2;
}

int main(int argc, char **argv) {
  enum { VERTICES, VARIABLES, SEED, KINDS, NUMBER_COUNT };
  uint64_t numbers[NUMBER_COUNT] = {[SEED] = 1};
  if (argc < 3 || argc > 2 + NUMBER_COUNT) return usage();
  for (int i = 2; i < argc; i++) {
    char *end;
    numbers[i - 2] = strtoull(argv[i], &end, 10);
    if (*end) return usage();
  }
  family_options options = {.vertices = (uint32_t)numbers[VERTICES],
                            .variables = (uint32_t)numbers[VARIABLES],
                            .kinds = (unsigned)numbers[KINDS],
                            .seed = numbers[SEED]};
  while (options.shape < FAMILY_COUNT && strcmp(family_names[options.shape], argv[1]) != 0)
    options.shape++;
  if (options.shape == FAMILY_COUNT || options.vertices < FAMILY_LEAST_VERTICES ||
      options.kinds > FAMILY_ALL_KINDS)
    return usage();
  gw_arena arena = {0};
  family_model model = family_build(&arena, options);
  puts(family_json(&arena, model.document, "quick_random(edge_coverage(100))"));
  fprintf(stderr, "The shortest walk over all edges has %" PRIu64 ".\n", model.optimum);
  gw_arena_free(&arena);
  return 0;
}
