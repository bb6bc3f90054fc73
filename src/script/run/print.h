/* Values as text. gw_value_print_as is in script.h. */
#ifndef GW_PRINT_H
#define GW_PRINT_H
#include "script/run/value.h"

/* As an item of a collection is shown: a string has its quotes. */
void gw_value_print_quoted(gw_text *out, gw_value value, gw_dialect dialect);
#endif
