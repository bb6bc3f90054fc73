/* Steps with their data, as reports show them. */
#ifndef GW_PAST_STEPS_H
#define GW_PAST_STEPS_H
#include "graphwalker/case.h"
#include "graphwalker/history.h"

/* Gives `step` the data that it began with, if that is the data after `before`. */
void gw_past_step_follow(const gw_graph *graph, gw_past_step *step, const gw_past_step *before);

/* The last GW_TRAIL_STEPS of a walk of `length` steps, which `failed` ends. A case holds neither
 * data nor expected values, so `with_data` walks it again to find them; it must then be whole. */
gw_past_steps gw_past_steps_of_case(gw_arena *arena, const gw_graph *graph, const gw_case *failed,
                                    uint64_t length, bool with_data);
#endif
