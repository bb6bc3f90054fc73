/* What JavaScript's loops, spreading and destructuring see of a value. */
#ifndef GW_JS_ITERATION_H
#define GW_JS_ITERATION_H
#include "script/run/js_access.h"

typedef enum { GW_KEYS, GW_VALUES, GW_ENTRIES } gw_view;

/* A new array of what `for ... of` would give. */
bool gw_js_items(gw_runtime *run, gw_value iterable, gw_value *array);
/* A new array of what `Object.keys` or its like would give. */
bool gw_js_properties(gw_runtime *run, gw_value whole, gw_view view, gw_value *array);
#endif
