#include "graphwalker/random.h"

#include <sodium.h>

uint64_t gw_random_seed(void) {
  uint64_t bits;
  randombytes_buf(&bits, sizeof bits);
  return bits >> 11;
}
