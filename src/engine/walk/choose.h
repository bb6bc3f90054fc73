/* Decides the first move, or the move from a vertex: by the active generator while there is
 * something to gain, and otherwise whether to go on, to start again elsewhere, to wait for data or
 * to fail. */
#ifndef GW_CHOOSE_H
#define GW_CHOOSE_H
#include "engine/walk/decision.h"

/* On failure fills the decision's `failure` and `err`. */
bool gw_choose(gw_decision *decision);
#endif
