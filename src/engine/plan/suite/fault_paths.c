#include "engine/plan/suite/fault_paths.h"

#include "engine/criteria/faults/candidates.h"
#include "engine/goals/marks.h"
#include "engine/plan/explore/fault_goals.h"
#include "engine/plan/explore/next_moves.h"

typedef struct {
  gw_effort *effort;
  gw_progress *progress;
  gw_exploring_request request;
  gw_arena state_arena;
  gw_moves moves;
} walker;

static void count_step(walker *w, gw_stepper *stepper, gw_move move, bool is_first) {
  const gw_goals *goals = w->progress->goals;
  gw_arena *heap = stepper->machine->heap;
  size_t size = w->request.explorer->mutator.slot_count * sizeof(gw_value);
  gw_transition step = {move, .before = gw_copy(heap, stepper->slots, size), stepper->slots};
  gw_error ignored; /* The explorer has made this move already. */
  (void)(is_first ? gw_move_begin(stepper, move, &ignored) : gw_move_finish(stepper, &ignored));
  step.element = stepper->state.position;
  gw_indexes marks = gw_marks_of_step(goals, &step, &stepper->state.history, stepper->machine);
  if (gw_is_jump(stepper->graph, step.element))
    marks = gw_with_fault_marks(heap, w->request.explorer, goals, marks);
  gw_progress_step(w->progress, step.element, marks, 0);
}

static void take(walker *w, gw_move move) {
  gw_explorer *explorer = w->request.explorer;
  const gw_graph *graph = explorer->subgraph->graph;
  gw_arena heap = {0}, kept = {0};
  gw_machine machine = {.heap = &heap};
  gw_tested tested = gw_explorer_test(explorer, &machine, w->request.state, move);
  gw_explorer_keep(explorer, &tested);
  gw_stepper stepper = gw_stepper_on_copy(&heap, graph, &machine, w->request.state);
  stepper.fresh = explorer->mutator.fresh;
  count_step(w, &stepper, move, true);
  if (!gw_is_jump(graph, move.element)) count_step(w, &stepper, move, false);
  w->request.state = stepper.state;
  w->request.state.slots = gw_slots_copy(&kept, graph, stepper.slots);
  w->request.length = gw_edges_since_reset(graph, w->request.length, move);
  GW_PUSH(w->effort->arena, &w->moves, move);
  gw_arena_free(&w->state_arena);
  gw_arena_free(&heap);
  w->state_arena = kept;
}

static gw_moves plan(walker *w) {
  gw_arena *arena = w->effort->arena;
  gw_moves moves = gw_plan_next_moves(arena, &w->request);
  uint64_t work = GW_WORK_FOR_LAST_WITNESS;
  return moves.count ? moves : gw_plan_witness(arena, &w->request, false, &work);
}

gw_moves gw_plan_fault_paths(gw_effort *effort, gw_progress *progress, uint32_t max_length,
                             uint32_t most_moves) {
  gw_reset reset = effort->reset;
  if (!gw_models_wanting_faults(effort->arena, progress)) return (gw_moves){0};
  /* Even where a path costs nothing, fewer are better. */
  if (!reset.cost) reset.cost = 1;
  walker w = {effort, progress,
              .request = {.explorer = gw_explorer_for(effort->arena, progress, reset.move.element,
                                                      reset.fresh),
                          .purpose = GW_SOUGHT_FAULTS,
                          .state = {.slots = reset.fresh, .position = GW_NONE},
                          .lookaheads = effort->lookaheads,
                          .reset = &reset,
                          .max_length = max_length}};
  while (w.moves.count <= most_moves && !gw_task_cancelled() &&
         (w.request.models = gw_models_wanting_faults(effort->arena, progress))) {
    w.request.seed = w.moves.count;
    gw_moves moves = plan(&w);
    if (!moves.count) break;
    for (uint32_t i = 0; i < moves.count && progress->wanted; i++) take(&w, moves.items[i]);
  }
  gw_explorer_free(w.request.explorer);
  gw_arena_free(&w.state_arena);
  return w.moves;
}
