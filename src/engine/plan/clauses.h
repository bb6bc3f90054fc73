/* A clause is one term of a guard, or several that share variables. Its enablers are found from the
 * data alone, as if each action could be taken anywhere. */
#ifndef GW_CLAUSES_H
#define GW_CLAUSES_H
#include "engine/plan/router.h"

typedef struct {
  gw_router *router;
  uint32_t edge;
  gw_indexes terms;
  gw_indexes slice; /* Of them all, in order. */
} gw_clause;

/* Nodes are those of the router's space. */
double gw_clause_distance(const gw_clause *clause, uint32_t node);
/* The kinds that begin the shortest run of actions to bring a closed term nearer to true. Several
 * terms may pull against each other, so for those the run must make all true, and keep to the
 * actions' own guards. They last until the router's next leg. */
gw_indexes gw_clause_enablers(const gw_clause *clause, uint32_t node);
#endif
