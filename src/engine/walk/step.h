/* How a step changes a walk, in three parts. Only the first can fail, and then changes nothing. A
 * step that awaits its result is issued at once, and is run and counted when the result is known.
 */
#ifndef GW_WALK_STEP_H
#define GW_WALK_STEP_H
#include "engine/walk/live.h"

/* Frees what the last call left, and puts the walk's stepper at `position`. */
static inline gw_stepper *gw_ready_stepper(gw_walk *walk, uint32_t position) {
  gw_stepper *stepper = &walk->stepper;
  if (walk->scratch.used) gw_arena_reset(&walk->scratch);
  walk->machine.work = 0;
  stepper->state = (gw_state){gw_data_slots(walk->data), position, false, walk->cursor.history};
  stepper->skips_guards = stepper->checks = false;
  return stepper;
}

/* Runs the first step of `move` on the stepper, or if that stands on an edge the second, and gives
 * its marks. */
gw_move_result gw_step_run(gw_walk *walk, gw_move move, gw_indexes *marks, gw_error *err);
/* Numbers the step `element`. */
static inline void gw_step_issue(gw_walk *walk, uint32_t element, uint64_t elapsed_ms) {
  gw_cursor *cursor = &walk->cursor;
  cursor->position = element;
  cursor->step++;
  cursor->elapsed_ms = elapsed_ms;
  cursor->waited += cursor->stalled;
  cursor->reset = false;
  walk->texts.arguments.length = walk->texts.expected.length = walk->texts.alternatives.length = 0;
  walk->unsaved[GW_PART_CURSOR] = true;
  walk->failure.reason = GW_NO_REASON;
  walk->failure.count = walk->failure.total = 0;
}
/* Counts the step that the stepper has run. */
void gw_step_count(gw_walk *walk, gw_indexes marks);
#endif
