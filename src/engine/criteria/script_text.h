/* Scripts as text, for comparing two versions without running them. */
#ifndef GW_SCRIPT_TEXT_H
#define GW_SCRIPT_TEXT_H
#include "graphwalker/table.h"
#include "graphwalker/text.h"

/* Adds a script, which may be NULL, without the white space and last `;` that have no meaning. */
void gw_add_plain_script(gw_text *out, const char *script);

/* Whether one of the script's words is in `names`, with scope 0. */
bool gw_script_mentions(const char *script, const gw_table *names, gw_arena *scratch);
/* Adds the names of the functions that the script may define. Returns whether any is new. */
bool gw_add_defined_functions(const char *script, gw_table *names);
#endif
