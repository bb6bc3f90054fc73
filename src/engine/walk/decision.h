/* A step in the making. The walk is changed only once the step's actions have run. */
#ifndef GW_DECISION_H
#define GW_DECISION_H
#include "engine/walk/live.h"

typedef struct {
  const gw_walk *walk;
  gw_arena *scratch;
  gw_stepper *stepper; /* The walk's, to test moves with. */
  gw_cursor cursor;
  gw_move next; /* Its element is GW_NONE if there is no legal move. */
  /* What `next` was taken from, such as "the plan"; NULL if its guard is known to be open. */
  const char *list;
  gw_moves plan;         /* The walk's own, or a new one. */
  const gw_stall *stall; /* Likewise. */
  gw_verdict *failure;
  gw_error *err;
} gw_decision;

/* Decides on the next move of a fixed list, or fails if its element is blocked or avoided. */
bool gw_decide_as_listed(gw_decision *decision, gw_move move, const char *list);

/* As gw_effort_new, for this step. */
gw_effort gw_decision_effort(const gw_decision *decision);

/* Each fails the decision because of one element, which becomes the only entry of `unreached`. */
bool gw_refuse(gw_decision *decision, gw_reason reason, gw_unreached why);
bool gw_refuse_move(gw_decision *decision, const gw_stepper *stepper, gw_move_result result);
#endif
