/* The wanted guards that read each variable, in the component where a trial stands, and some of
 * those that are open. They are looked at again only when a variable that they read has changed. */
#ifndef GW_READERS_H
#define GW_READERS_H
#include "engine/plan/router.h"

typedef struct {
  gw_indexes wanted; /* Or they were, when they were last looked at. */
  gw_indexes open;   /* A few of those. */
  uint32_t turn;     /* Where in the wanted ones to go on. */
  uint32_t value;
  uint32_t unchecked; /* How many have not been looked at since the variable has had that. */
  bool is_contested;  /* Since then, an enabler would have closed one of the open ones. */
} gw_readers_of_variable;

typedef struct {
  gw_arena *arena;
  gw_router *router;
  gw_readers_of_variable *of; /* By column. */
  gw_indexes open;            /* Those of all variables, each once. */
  bool *is_listed;            /* By element: it is among those. */
  uint32_t node;              /* Of the router's space, where the trial stands. */
  uint32_t component;         /* Set it to GW_NONE once the trial has gone back. */
  uint32_t generation;        /* Of that space, when the values were noted. */
} gw_readers;

gw_readers gw_readers_new(gw_arena *arena, gw_router *router);
void gw_readers_update(gw_readers *readers, uint32_t node);
/* A variable's wanted readers by turns. GW_NONE once it has none. */
uint32_t gw_next_reader(gw_readers *readers, uint32_t column);
/* Whether an edge would close one of the listed open guards. If so, the variable is contested. */
bool gw_closes_open_reader(gw_readers *readers, uint32_t edge);

/* Whether the walk can come back from the edge, and has not failed to get to it. */
static inline bool gw_is_at_hand(const gw_readers *readers, uint32_t edge) {
  const gw_subgraph *subgraph = readers->router->problem->effort->subgraph;
  const gw_router_note *note = &readers->router->notes[edge];
  return note->status != GW_SUBGOAL_FAILED && !note->is_abandoned &&
         subgraph->component[edge] == readers->component && !gw_is_one_way(subgraph, edge);
}
#endif
