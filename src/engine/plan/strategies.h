/* The table of strategies. */
#ifndef GW_STRATEGIES_H
#define GW_STRATEGIES_H
#include "engine/plan/problem.h"

/* Runs each strategy in turn that the problem, as it then stands, has a use for. */
void gw_run_strategies(gw_problem *problem);
#endif
