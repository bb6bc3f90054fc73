/* What Rhai has of JavaScript's JSON. */
#ifndef GW_JS_JSON_H
#define GW_JS_JSON_H
#include "script/run/method.h"

bool gw_give_parsed_json(gw_method_call *call); /* Of a string, in the run's dialect, and frozen. */
#endif
