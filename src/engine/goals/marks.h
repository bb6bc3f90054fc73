/* The one place that says which marks a step collects. Live walks ask it, and so does the search
 * space on behalf of all planners.
 *
 * An element always collects its `marks_of`. If the goals are `contextual`, a step may collect more
 * by its arguments, its data or the way that led to it. All that the goals need of that way is one
 * number, the state's `history`: a state of an automaton of theirs, which is 0 at each start and
 * means the same to everything that shares the goals. */
#ifndef GW_MARKS_H
#define GW_MARKS_H
#include "engine/goals/goals.h"

/* One step of a move. Of the slots, only the goals' `reads` are sure to be right. */
typedef struct {
  gw_move move;     /* Only its first step is sure to have the arguments. */
  uint32_t element; /* The move's own, or in its second step the edge's target. */
  const gw_value *before, *after;
} gw_transition;

/* Advances `history` over the step. Scripts run on `machine`; the result is in its heap or in the
 * goals. */
gw_indexes gw_marks_of_step(const gw_goals *goals, const gw_transition *step, uint32_t *history,
                            gw_machine *machine);
#endif
