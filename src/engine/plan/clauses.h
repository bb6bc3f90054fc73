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
  bool is_thorough; /* It is worth a far longer search. */
} gw_clause;

/* Its terms or its variables may pull against each other, so that nearer need not be better. */
static inline bool gw_is_joint(const gw_clause *clause) {
  return clause->terms.count > 1 || clause->is_thorough;
}

/* Nodes are those of the router's space. */
double gw_clause_distance(const gw_clause *clause, uint32_t node);
/* The kinds that begin the shortest run of actions to bring a closed clause nearer to true. For a
 * joint one, the run must make it true, and keep to the actions' own guards. They last until the
 * router's next leg. */
gw_indexes gw_clause_enablers(const gw_clause *clause, uint32_t node);
#endif
