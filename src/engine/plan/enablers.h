/* An enabler of a closed edge is an edge whose actions bring a term of its guard nearer to true, or
 * begin the shortest run of actions that does. They are found from the data alone, as if each could
 * be taken anywhere, which on a large graph is far quicker than to search the way to one. */
#ifndef GW_ENABLERS_H
#define GW_ENABLERS_H
#include "engine/plan/router.h"

typedef struct {
  uint32_t name;       /* The first column that it reads, plus one. Rewording the guard keeps it. */
  gw_indexes enablers; /* Their kinds. There may be none. */
} gw_closed_term;
typedef GW_LIST(gw_closed_term) gw_closed_terms;

/* The terms of the guard that are false at a node of the router's space, by name. Those that share
 * variables may count as one (clauses.h). They last as long as the space. */
gw_closed_terms gw_closed_terms_of(gw_router *router, uint32_t node, uint32_t edge);

typedef struct {
  gw_indexes kinds; /* Of the enablers to go for next. In `arena`. */
  bool are_known;   /* Some closed term has enablers, though all of them may have failed. */
} gw_next_enablers;
/* Of each closed term, those with the least against them. `is_thorough` is as for a clause. */
gw_next_enablers gw_choose_enablers(gw_arena *arena, gw_router *router, uint32_t node,
                                    uint32_t edge, bool is_thorough);
#endif
