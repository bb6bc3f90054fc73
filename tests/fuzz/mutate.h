/* Changes to JSON that leave it JSON, since most changes to its bytes end at the parser. Each
 * rewrites `bytes` within `room` and returns the new size, or 0 if it changed nothing. */
#ifndef GW_FUZZ_MUTATE_H
#define GW_FUZZ_MUTATE_H
#include <stddef.h>
#include <stdint.h>

size_t mutate_json(uint8_t *bytes, size_t size, size_t room, unsigned seed);
/* Puts a part of `donor` where a part of that name, or its like, could stand. */
size_t graft_json(uint8_t *bytes, size_t size, size_t room, const uint8_t *donor, size_t donor_size,
                  unsigned seed);

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room); /* libFuzzer's own. */
#endif
