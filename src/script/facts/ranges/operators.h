/* The operators, on symbols. Each gives the symbol of its result. */
#ifndef GW_RANGE_OPERATORS_H
#define GW_RANGE_OPERATORS_H
#include "script/facts/ranges/path.h"

/* Of two numbers. The same calculation gives the same symbol again. */
uint32_t gw_symbol_calculate(gw_range_path *p, gw_opcode op, uint32_t a, uint32_t b);
/* Two strings, or two arrays, one after the other. */
uint32_t gw_symbol_concatenate(gw_range_path *p, uint32_t a, uint32_t b);
uint32_t gw_symbol_operate_unary(gw_range_path *p, gw_opcode op, uint32_t operand);
uint32_t gw_symbol_operate(gw_range_path *p, gw_opcode op, uint32_t a, uint32_t b);
/* Asks for the outcome, and narrows both sides by it. GW_NONE if no values have that outcome. */
uint32_t gw_symbol_compare(gw_range_path *p, gw_opcode op, uint32_t a, uint32_t b);
#endif
