/* Tells whether a walk has gone where it has no known way back from.
 *
 * Home is a state that the walk has been in. From each vertex of its component there is a usual way
 * home, through few closed doors. A state is a trap if that way is closed, and a search finds no
 * other. The search takes a closed door to open if its enablers lie in the room before it. */
#ifndef GW_TRAPS_H
#define GW_TRAPS_H
#include "engine/plan/router.h"

typedef struct gw_traps gw_traps;

/* Nodes are those of the router's space, unless another is given. */
gw_traps *gw_traps_new(gw_arena *arena, gw_router *router);
/* O(size of its component). */
void gw_traps_set_home(gw_traps *traps, uint32_t node);
/* Whether the vertex has a way home with any data; or with none, as it is in another component. */
bool gw_is_never_trap(const gw_traps *traps, uint32_t vertex);
bool gw_is_trap(gw_traps *traps, uint32_t node);
/* Right after that has been true of where `arcs` lead from `first`: tells the router which of them
 * entered the trap, and which door must be open beforehand. Returns the position of that arc, or
 * GW_NONE if the router has learnt nothing. */
uint32_t gw_learn_trap(gw_traps *traps, gw_space *space, uint32_t first, gw_arcs arcs);
#endif
