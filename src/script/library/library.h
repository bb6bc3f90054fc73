/* The built-in methods and functions of each dialect, by name. Those that take a function are
 * written in the script language itself, in compile/templates.c. */
#ifndef GW_LIBRARY_H
#define GW_LIBRARY_H
#include "script/run/method.h"

/* Each ends with an empty row. A row leaves out the last fields if it has no use for them. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
extern const gw_method gw_rhai_collections[], gw_rhai_strings[], gw_rhai_numbers[];
extern const gw_method gw_js_arrays[], gw_js_iteration[], gw_js_keyed[], gw_js_strings[],
    gw_js_numbers[], gw_js_json[];

const gw_method *gw_library_find(gw_dialect dialect, const char *name); /* NULL if there is none. */
/* What a call of a plain name reaches. In Rhai a method that only reads is a function too. */
const gw_method *gw_library_function(gw_dialect dialect, const char *name);
bool gw_names_include(const char *names, const char *name); /* `names` has spaces between. */
/* Such as `Math.PI`. */
bool gw_library_constant(gw_dialect dialect, const char *name, gw_value *value);
#endif
