/* Says what a walk or a suite wants and cannot get to, and why. */
#ifndef GW_DIAGNOSIS_H
#define GW_DIAGNOSIS_H
#include "engine/search/reachability.h"

typedef struct {
  const gw_progress *progress;
  gw_state state;
  const bool *covered;    /* By element, beside those that have visits. */
  const gw_visit *visits; /* By element; NULL if no step was taken. */
  gw_indexes starts;      /* Of other models, where the walk could still go on. */
  bool found_nothing;     /* A planner has looked for a gain in vain. */
} gw_diagnosis_request;

/* Why the walk cannot gain anything for now, and what it is waiting for. */
typedef struct {
  gw_verdict verdict;
  gw_indexes edges; /* Those that stand between it and what it wants. */
} gw_stall;

/* The reason is GW_UNREACHABLE, GW_NEEDS_DATA or GW_SEARCH_BUDGET. The last is only given if
 * `found_nothing`; otherwise what is not proved to be out of reach is left out. The result is in
 * the effort's arena. */
gw_stall *gw_diagnose(gw_effort *effort, const gw_diagnosis_request *request);
#endif
