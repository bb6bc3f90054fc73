/* Calls the planner directly, for what a walk does not show. */
#ifndef GW_TEST_PLANNING_H
#define GW_TEST_PLANNING_H
#include "engine/plan/planner.h"
#include "engine/sketch.h"

typedef struct {
  uint32_t missed;
  uint64_t cost, work;
  const char *walk;
} planned;

/* Plans a walk for the model's condition, which may reset for nothing if it `begins_afresh`. */
planned plan(const gw_graph *graph, gw_plan_request request);
#endif
