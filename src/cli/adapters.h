/* Letting a test program find the adapters that came with this one. */
#ifndef GW_CLI_ADAPTERS_H
#define GW_CLI_ADAPTERS_H
#include "graphwalker/arena.h"

/* Sets GRAPHWALKER_ADAPTERS to their folder, unless the user has, and puts that last on PYTHONPATH.
 * `program` is this program as it was started. */
void gw_offer_adapters(gw_arena *arena, const char *program);
#endif
