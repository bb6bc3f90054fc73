/* Says what a suite leaves uncovered, and why. */
#ifndef GW_SHORTFALL_H
#define GW_SHORTFALL_H
#include "engine/search/space.h"

typedef struct {
  const gw_progress *progress;
  bool *covered;         /* By element. */
  const gw_value *fresh; /* The slots before the first step. */
  gw_moves starts;       /* Their first steps can be taken. */
  uint32_t max_length;
  bool proved; /* No path within the cap leads to anything that is left. */
} gw_shortfall;

/* Its texts are in the effort's arena. */
gw_verdict gw_shortfall_explain(gw_effort *effort, const gw_shortfall *shortfall);
#endif
