/* JavaScript's properties. A collection may be a reference or frozen, and so are then its parts.
 * What JavaScript would find in a prototype is refused, since functions are no values here. */
#ifndef GW_JS_ACCESS_H
#define GW_JS_ACCESS_H
#include "script/run/js_convert.h"

static inline bool gw_is_record(gw_value v) { return v.type == GW_RECORD || v.type == GW_MAP; }
/* An array's holes are unset, and read as undefined. So does an unset value that is put in one. */
static inline gw_value gw_defined(gw_value v) { return v.type == GW_UNSET ? gw_undefined() : v; }

bool gw_js_is_inherited(gw_value key); /* Whether every object has this string as a property. */
bool gw_js_get(gw_runtime *run, gw_value whole, gw_value key, gw_value *part);
bool gw_js_set(gw_runtime *run, gw_value *whole, gw_value key, gw_value part);
bool gw_js_delete(gw_runtime *run, gw_value *whole, gw_value key);
bool gw_js_has_own(gw_runtime *run, gw_value whole, gw_value key, bool *has);
bool gw_js_in(gw_runtime *run, gw_value whole, gw_value key, bool *has);
/* An array from items, or an object from keys and values by turns. It may change `units`. */
bool gw_js_collect(gw_runtime *run, gw_type type, gw_value *units, uint32_t count,
                   gw_value *result);
#endif
