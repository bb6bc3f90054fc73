/* Text that cannot break a line or command a terminal: each control character is written as JSON
 * would write it, `\u001b`. */
#ifndef GW_HARMLESS_H
#define GW_HARMLESS_H
#include "graphwalker/text.h"

void gw_add_harmless(gw_text *out, const char *text);
void gw_add_harmless_but(gw_text *out, const char *text, const char *kept);
#endif
