/* Warnings about scripts that are valid but probably not what their author meant. */
#ifndef GW_SCRIPT_WARNINGS_H
#define GW_SCRIPT_WARNINGS_H
#include "engine/graph/findings.h"

void gw_warn_of_scripts(const gw_notes *notes);
#endif
