/* A gate is a guarded edge behind a one-way edge. What opens it may have to be done long before. */
#ifndef GW_GATES_H
#define GW_GATES_H
#include "engine/plan/runner.h"

/* By component: the slots that actions set there. */
gw_groups gw_slots_set_within(gw_arena *arena, const gw_subgraph *subgraph);
/* Does for each gate what can be done in a component, once. Returns whether it has moved. */
bool gw_see_to_gates(gw_runner *r);
/* Adds to a stuck trial the gates that the next one should prepare for. */
void gw_list_barred(gw_runner *r);
#endif
