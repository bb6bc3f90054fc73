/* The criterion of fault_coverage. Its items are the faults of faults.h, in their order.
 *
 * A search from the start (witness.h) gives each its standing: wanted if it finds a witness,
 * infeasible if it proves that there is none, and else undecided. `collect` gives only the faults
 * that any step on their edge shows. The others depend on the whole walk, and plan/explore follows
 * them. */
#ifndef GW_FAULT_CRITERION_H
#define GW_FAULT_CRITERION_H
#include "engine/criteria/faults/faults.h"
#include "engine/criteria/request.h"

typedef struct {
  gw_criterion criterion;
  gw_faults faults;
  const bool *only_opens; /* As in gw_mutator. */
  const gw_moves
      *witnesses; /* By fault, or NULL: a walk from a reset that shows it. May be empty. */
} gw_fault_criterion;

const gw_criterion *gw_fault_criterion_new(const gw_criterion_request *request, gw_error *err);
#endif
