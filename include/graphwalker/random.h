/* Seeded random numbers, the same on every machine: SplitMix64 (Steele, Lea and Flood, 2014).
 * The whole state is one integer, which starts as the seed. */
#ifndef GW_RANDOM_H
#define GW_RANDOM_H
#include <stdint.h>

/* Spreads every bit over the result; also the hash of a single word. */
static inline uint64_t gw_mix(uint64_t word) {
  word = (word ^ (word >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  word = (word ^ (word >> 27)) * UINT64_C(0x94d049bb133111eb);
  return word ^ (word >> 31);
}

static inline uint64_t gw_random_next(uint64_t *state) {
  return gw_mix(*state += UINT64_C(0x9e3779b97f4a7c15));
}

/* From 0 to `bound` - 1. */
static inline uint32_t gw_random_below(uint64_t *state, uint32_t bound) {
  return (uint32_t)(((gw_random_next(state) >> 32) * bound) >> 32);
}

/* From 0 up to, but not including, 1. */
static inline double gw_random_fraction(uint64_t *state) {
  return (double)(gw_random_next(state) >> 11) * 0x1p-53;
}

/* From the system's randomness, and below 2^53 so that JavaScript clients can repeat it. */
uint64_t gw_random_seed(void);
#endif
