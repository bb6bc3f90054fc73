/* The phrases that say why an element cannot be taken, in `arena`. */
#ifndef GW_EXPLAIN_H
#define GW_EXPLAIN_H
#include "engine/graph/show.h"
#include "engine/graph/subgraph.h"

/* "its guard `tries > 3` is false with tries=3" */
const char *gw_explain_guard(gw_arena *arena, const gw_graph *graph, uint32_t edge,
                             const gw_value *slots);
/* "its action fails: ...", where `script` is "guard" or "action". */
const char *gw_explain_failure(gw_arena *arena, const char *script, const gw_error *err);
/* Why the stepper has just refused a move that was next in `list`, such as "the plan". */
gw_unreached gw_explain_refusal(gw_arena *arena, const gw_stepper *stepper, gw_move_result result,
                                const char *list, const gw_error *err);
/* Always false: fails with GW_INVALID_MODEL, the element's place and the detail. */
bool gw_fail_because(gw_arena *arena, const gw_graph *graph, gw_unreached why, gw_error *err);
/* "no path leads to it", with a word on excluded elements if there are any. O(size). */
const char *gw_explain_no_path(const gw_subgraph *subgraph);
#endif
