/* The forms for strings of the methods that arrays have too. */
#ifndef GW_JS_STRINGS_H
#define GW_JS_STRINGS_H
#include "script/run/method.h"

bool gw_js_string_at(gw_method_call *call);
bool gw_js_string_concat(gw_method_call *call);
bool gw_js_string_includes(gw_method_call *call);
bool gw_js_string_index_of(gw_method_call *call);
bool gw_js_string_last_index_of(gw_method_call *call);
bool gw_js_string_slice(gw_method_call *call);
#endif
