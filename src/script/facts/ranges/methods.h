/* The library's methods and functions, on symbols. One that is not listed in methods.c gives an
 * unknown result, and leaves unknown whatever its row in the library says it may change. */
#ifndef GW_RANGE_METHODS_H
#define GW_RANGE_METHODS_H
#include "script/facts/ranges/path.h"
#include "script/run/method.h"

typedef struct {
  const gw_method *method;
  uint32_t *arguments; /* The receiver comes first, and becomes what an edit leaves of it. */
  uint32_t count;
  bool spreads;
} gw_range_call;

uint32_t gw_symbol_invoke(gw_range_path *p, gw_range_call call);
#endif
