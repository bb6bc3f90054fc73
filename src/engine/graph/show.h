/* Scripts and their variables as messages show them, in `arena`. */
#ifndef GW_SHOW_H
#define GW_SHOW_H
#include "graphwalker/script.h"

/* "`tries > 3` is false with tries=3" */
const char *gw_show_false(gw_arena *arena, const gw_program *program, const gw_script *test,
                          const gw_value *slots);
/* `text`, cut to a length that suits a message. */
const char *gw_excerpt(gw_arena *arena, const char *text);
/* Whether `slot` is the global that a plain name among `reads` falls back on. */
bool gw_is_fallback(const gw_program *program, gw_indexes reads, uint32_t slot);
#endif
