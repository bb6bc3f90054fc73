/* The forms for strings of Rhai's methods that arrays have too. */
#ifndef GW_RHAI_STRINGS_H
#define GW_RHAI_STRINGS_H
#include "script/run/method.h"

bool gw_rhai_string_pad(gw_method_call *call);
bool gw_rhai_string_remove(gw_method_call *call);

#endif
