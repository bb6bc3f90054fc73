#include "engine/goals/marks.h"

#include <assert.h>

gw_indexes gw_marks_of_step(const gw_goals *goals, const gw_transition *step,
                            uint32_t *history, /* NOLINT(readability-non-const-parameter) */
                            gw_machine *machine) {
  (void)machine;
  assert(*history < goals->history_count);
  return gw_group(&goals->marks_of, step->element);
}
