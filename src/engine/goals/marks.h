/* The one place that says which marks a step collects. Live walks ask it, and so does the search
 * space on behalf of all planners.
 *
 * An element always collects its `marks_of`. If the goals are `contextual`, a step may collect more
 * by its arguments, its data or the way that led to it. All that the goals need of that way is one
 * number, the state's `history`: a state of an automaton of theirs, which is 0 at each start and
 * means the same to everything that shares the goals. */
#ifndef GW_MARKS_H
#define GW_MARKS_H
#include "engine/goals/progress.h"

/* Advances `history` over the step. Scripts run on `machine`. The result is in the goals, until the
 * next call. */
gw_indexes gw_marks_of_step(const gw_goals *goals, const gw_transition *step, uint32_t *history,
                            gw_machine *machine);

/* The arguments that the criteria want tried for an edge with this data, in the machine's heap or
 * in the goals. Its guard may close some. */
gw_argument_lists gw_arguments_wanted(const gw_goals *goals, uint32_t edge, const gw_value *slots,
                                      gw_machine *machine);
/* Whether the step would collect a wanted mark of a criterion that offers arguments. */
bool gw_wants_arguments(const gw_progress *progress, const gw_transition *step,
                        gw_machine *machine);
#endif
