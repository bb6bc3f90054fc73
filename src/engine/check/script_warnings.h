/* Warnings about scripts that are valid but probably not what their author meant. */
#ifndef GW_SCRIPT_WARNINGS_H
#define GW_SCRIPT_WARNINGS_H
#include "engine/graph/findings.h"

/* Whether a read of the slot can give what a script has set, or an argument. */
bool gw_is_set_by_script(const gw_program *program, uint32_t slot);
#endif
