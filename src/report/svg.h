/* SVG from DOT, by Graphviz's library.
 *
 * A forked child loads the library and does the work. So no program starts slower for it or needs
 * it to start, no command is launched, and a layout that crashes or takes too long harms nothing.
 */
#ifndef GW_SVG_H
#define GW_SVG_H
#include "graphwalker/error.h"
#include "graphwalker/text.h"

/* An <svg> element, in `arena`. NULL, with the cause and the fix, without the library, after
 * `deadline` (gw_steady_ms), or if the task is cancelled. */
const char *gw_svg_of_dot(gw_arena *arena, const char *dot, int64_t deadline, gw_error *err);
#endif
