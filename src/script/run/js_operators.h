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
/* The standard leaves the last digit of a power or a logarithm to each engine, so one that has to
 * be rounded is refused: it might not be Node's. */
bool gw_js_power(gw_runtime *run, double base, double exponent, gw_value *result);
bool gw_js_refuse_inexact(gw_runtime *run, const char *what); /* Always false. */
#endif
