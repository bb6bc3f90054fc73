/* Works toward many closed guards at once, so that the next thing to do is near. An errand is the
 * way to a wanted guard that is open, or to an open enabler that one of the closed ones waits for.
 *
 * Each guard that is pursued has a chain: an enabler of one of its closed terms, an enabler of that
 * edge if it is closed too, and so on down to open ones. It holds the variables of its chain, and
 * no other is pursued that needs one of them. Nor is one whose chain would close an open guard. */
#ifndef GW_ERRANDS_H
#define GW_ERRANDS_H
#include "engine/plan/route.h"

typedef struct gw_errands gw_errands;

gw_errands *gw_errands_new(gw_arena *arena, gw_router *router);
/* For a trial that has gone back, and so wants more again. */
void gw_errands_clear(gw_errands *errands);
/* Those from a node of the router's space. They last until the next call. It takes time for each
 * variable, and for the readers of those that have changed. */
gw_targets gw_errands_from(gw_errands *errands, uint32_t node);
/* Says which of them the walk takes, and in how many moves. A guard that takes many is dropped. */
void gw_errand_taken(gw_errands *errands, uint32_t edge, uint32_t moves);
#endif
