/* What the operators mean in JavaScript. A name that was never set is the one thing that it lacks:
 * that is treated as in operators.h. */
#ifndef GW_JS_OPERATORS_H
#define GW_JS_OPERATORS_H
#include "script/run/opcodes.h"
#include "script/run/runtime.h"

/* Each puts its result in the place of its first operand. */
bool gw_js_operate_unary(gw_runtime *run, gw_opcode op, gw_value *operand);
bool gw_js_operate(gw_runtime *run, gw_opcode op, gw_value *left, gw_value right);
bool gw_js_strictly_equal(gw_value a, gw_value b);
double gw_js_power(double base, double exponent);
#endif
