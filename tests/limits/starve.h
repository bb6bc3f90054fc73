/* What tests/starved-mcp and its test agree on. */
#ifndef GW_TEST_STARVE_H
#define GW_TEST_STARVE_H
#include <stdlib.h>

#include "graphwalker/sanitizer.h"

/* Replacing malloc takes glibc, and AddressSanitizer has replaced it already. */
#if defined(__GLIBC__) && !GW_ADDRESSES_ARE_CHECKED
#define CAN_STARVE 1
#else
#define CAN_STARVE 0
#endif

#define STARVED "an allocation fails\n" /* On stderr, at that moment. */
#endif
