/* Arguments as real hosts send them, turned into what their rows ask for. The one place for this.
 *
 * Hosts send objects and arrays as JSON text, quote numbers and booleans, and write 7 as 7.0. Those
 * that must fill every argument send "", [], {} or null for the unused ones, and cannot give an
 * object with members of its own choosing, so each such argument has a twin that takes JSON text.
 */
#ifndef GW_CONVERSION_H
#define GW_CONVERSION_H
#include "mcp/tool.h"

#define GW_TWIN_SUFFIX "_json"

/* Changes `object` in place, at every depth that `rows` describe. What cannot be converted is left
 * for the check of types to refuse; this fails only for a twin, or for JSON text that is broken. */
bool gw_args_convert(gw_arena *arena, const gw_field *rows, cJSON *object, gw_error *err);

bool gw_is_blank(const cJSON *value); /* "", [], {} or null. */
#endif
