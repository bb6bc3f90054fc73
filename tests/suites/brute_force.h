/* What the best suite for a toy is, by trying all of them under the toy's own rules. */
#ifndef SUITES_BRUTE_FORCE_H
#define SUITES_BRUTE_FORCE_H
#include "oracle/toy.h"

/* What some path from the first start visits, with at most `cap` edges unless that is 0. */
toy_set reachable_within(const toy *t, uint32_t cap);

typedef struct {
  bool known; /* False if there are too many states. */
  uint32_t edges, paths;
} optimum;
/* Of the suites that visit all of `wanted`: the fewest edges, and with those the fewest paths. */
optimum best_suite(const toy *t, uint32_t cap, toy_set wanted);
#endif
