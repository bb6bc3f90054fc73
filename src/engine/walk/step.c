#include "engine/walk/step.h"

#include "engine/goals/marks.h"
#include "engine/plan/explore/advance.h"
#include "engine/plan/explore/fault_goals.h"
#include "engine/walk/items.h"

/* On a graph of up to this many elements, a proof costs about as much as a call does. */
enum { SMALL_GRAPH = 1000 };

static inline gw_move_result apply(gw_stepper *stepper, gw_move move, gw_error *err) {
  stepper->checks = true;
  return gw_is_on_edge(stepper->graph, stepper->state.position) ? gw_move_finish(stepper, err)
                                                                : gw_move_begin(stepper, move, err);
}

static gw_move_result apply_for_goals(gw_walk *walk, gw_move move, gw_indexes *marks,
                                      gw_error *err) {
  gw_stepper *stepper = &walk->stepper;
  /* The step may free the values that were there before it. */
  gw_value *before = walk->goals.reads.count ? GW_NEW(&walk->scratch, gw_value,
                                                      gw_program_slot_count(walk->graph->program))
                                             : NULL;
  GW_EACH (slot, walk->goals.reads)
    before[slot] = gw_value_copy(&walk->scratch, stepper->state.slots[slot]);
  gw_move_result result = apply(stepper, move, err);
  gw_transition step = {move, stepper->state.position, before, stepper->state.slots};
  if (result == GW_MOVED)
    *marks = gw_marks_of_step(&walk->goals, &step, &stepper->state.history, &walk->machine);
  return result;
}

static gw_move_result apply_for_explorer(gw_walk *walk, gw_move move, gw_indexes *marks,
                                         gw_error *err) {
  const gw_state *state = &walk->stepper.state;
  bool begins = !gw_is_on_edge(walk->graph, state->position);
  /* The move may free the data that it is tested with. */
  gw_tested tested =
      begins ? gw_explorer_test(walk->explorer, &(gw_machine){.heap = &walk->scratch}, *state, move)
             : (gw_tested){0};
  gw_move_result result = apply_for_goals(walk, move, marks, err);
  if (begins && result == GW_MOVED) {
    gw_explorer_keep(walk->explorer, &tested);
    walk->unsaved[GW_PART_JOURNAL] = true;
  }
  gw_arena_free(&tested.arena);
  if (result == GW_MOVED && !gw_is_on_edge(walk->graph, state->position))
    *marks = gw_with_fault_marks(&walk->scratch, walk->explorer, &walk->goals, *marks);
  return result;
}

gw_move_result gw_step_run(gw_walk *walk, gw_move move, gw_indexes *marks, gw_error *err) {
  if (walk->explorer) return apply_for_explorer(walk, move, marks, err);
  if (walk->goals.contextual) return apply_for_goals(walk, move, marks, err);
  gw_move_result result = apply(&walk->stepper, move, err);
  if (result == GW_MOVED) *marks = gw_group(&walk->goals.marks_of, walk->stepper.state.position);
  return result;
}

/* After a step that may have left nothing to gain, a random walk should not wait long to find out.
 */
static void prove_soon(gw_walk *walk) {
  if (walk->graph->element_count <= SMALL_GRAPH) walk->cursor.proof_due = 1;
  walk->cursor.outdated |= walk->cursor.stalled;
}

static void count_visit(gw_walk *walk, gw_indexes marks) {
  gw_cursor *cursor = &walk->cursor;
  uint32_t element = cursor->position, takeovers = walk->progress.takeovers;
  uint32_t unfinished = walk->progress.unfinished;
  if (!gw_walk_covered(walk, element)) gw_walk_count_covered(walk, element);
  walk->visits[element].count++;
  walk->visits[element].last_step = cursor->step;
  bool gained = gw_progress_step(&walk->progress, element, marks, cursor->elapsed_ms);
  if (walk->goals.item_count) gw_items_note(walk, marks);
  bool taken_over = walk->progress.takeovers != takeovers;
  if (taken_over || walk->progress.unfinished < unfinished) prove_soon(walk);
  if (taken_over) cursor->offset = walk->plan.count;
  if (!gained && !taken_over) return;
  /* The count that one hard gain took must not delay the verdict for the rest of the run. */
  if (cursor->proof_due > walk->graph->element_count)
    cursor->proof_due = walk->graph->element_count;
  cursor->fruitless = cursor->waited = 0;
  cursor->stalled = false;
}

void gw_step_count(gw_walk *walk, gw_indexes marks) {
  gw_cursor *cursor = &walk->cursor;
  const gw_state *state = &walk->stepper.state;
  const gw_graph_element *element = &walk->graph->elements[state->position];
  /* A jump that a condition needed was not made for an edge, so another may follow. */
  cursor->jumped = state->jumped && !gw_any_wanted(&walk->progress, marks);
  cursor->position = state->position;
  cursor->history = state->history;
  if (element->kind == GW_EDGE && gw_is_one_way(&walk->subgraph, state->position)) prove_soon(walk);
  if (element->expect) gw_value_print_json(&walk->texts.expected, walk->stepper.expected);
  count_visit(walk, marks);
}
