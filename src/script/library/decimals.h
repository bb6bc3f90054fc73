/* Numbers with a given count of digits, rounded as JavaScript does: a tie goes away from zero. */
#ifndef GW_DECIMALS_H
#define GW_DECIMALS_H
#include "script/run/method.h"

/* The receiver is a number, and the optional argument an integer. */
bool gw_give_fixed(gw_method_call *call);
bool gw_give_precision(gw_method_call *call);
bool gw_give_in_base(gw_method_call *call, uint64_t magnitude, bool negative, unsigned base);
#endif
