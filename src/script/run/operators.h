/* What the operators mean in Rhai: nothing is converted but to join a string, integers divide to
 * integers, and overflow is an error. */
#ifndef GW_OPERATORS_H
#define GW_OPERATORS_H
#include "script/run/opcodes.h"
#include "script/run/runtime.h"

/* Each puts its result in the place of its first operand. */
bool gw_operate_unary(gw_runtime *run, gw_opcode op, gw_value *operand);
bool gw_operate(gw_runtime *run, gw_opcode op, gw_value *left, gw_value right);

/* Arithmetic on floats, which is the same in JavaScript. */
double gw_calculate_floats(gw_opcode op, double a, double b);
#endif
