/* Takes a walk's steps and its client's data. */
#include <assert.h>

#include "engine/goals/marks.h"
#include "engine/walk/choose.h"
#include "engine/walk/path.h"

/* A planner's working memory is given back at once; a step's is kept for the next. */
enum { SCRATCH_KEPT = 16 * 1024 };
/* On a graph of up to this many elements, a proof costs about as much as a call does. */
enum { SMALL_GRAPH = 1000 };

bool gw_walk_has_nothing_to_cover(const gw_walk *walk) { return gw_goals_are_empty(&walk->goals); }

bool gw_walk_has_next(const gw_walk *walk) {
  if (walk->options.path.count) return walk->cursor.step < walk->options.path.count;
  return walk->progress.unfinished > 0;
}

static void keep_plan(gw_walk *walk, gw_moves plan) {
  gw_arena_reset(&walk->plan_arena);
  walk->plan = (gw_moves){gw_copy(&walk->plan_arena, plan.items, plan.count * sizeof(gw_move)),
                          plan.count, 0};
  walk->unsaved[GW_PART_PLAN] = true;
}

static void keep_stall(gw_walk *walk, const gw_stall *stall) {
  gw_arena *arena = &walk->stall_arena;
  gw_arena_reset(arena);
  walk->stall = (gw_stall){.verdict = stall->verdict};
  for (uint32_t i = 0; i < stall->verdict.count; i++)
    walk->stall.verdict.unreached[i].detail =
        gw_copy_text(arena, stall->verdict.unreached[i].detail);
  GW_EACH (edge, stall->edges) GW_PUSH(arena, &walk->stall.edges, edge);
  walk->unsaved[GW_PART_STALL] = true;
}

static bool decide(gw_decision *decision) {
  const gw_walk *walk = decision->walk;
  if (walk->cursor.position == GW_NONE)
    return gw_decide_as_listed(decision, gw_move_to(walk->graph, GW_NONE, walk->options.start),
                               "the run");
  return walk->options.path.count ? gw_follow_given_path(decision) : gw_choose(decision);
}

/* After a step that may have left nothing to gain, a random walk should not wait long to find out.
 */
static void prove_soon(gw_walk *walk) {
  if (walk->graph->element_count <= SMALL_GRAPH) walk->cursor.proof_due = 1;
  walk->cursor.outdated |= walk->cursor.stalled;
}

/* A step whose actions have run. */
typedef struct {
  gw_transition transition;
  gw_state state;
  gw_indexes marks;
  bool begins_move;
} taken_step;

static void move_cursor(gw_walk *walk, const gw_decision *decision, const taken_step *step) {
  uint32_t to = step->state.position;
  gw_cursor *cursor = &walk->cursor;
  *cursor = decision->cursor;
  bool starts = step->begins_move && step->transition.move.kind >= GW_MOVE_START;
  cursor->move_kind = step->transition.move.kind;
  cursor->reset = starts && cursor->step;
  /* A jump that a condition needed was not made for an edge, so another may follow. */
  cursor->jumped = step->state.jumped && !gw_any_wanted(&walk->progress, step->marks);
  cursor->position = to;
  cursor->history = step->state.history;
  cursor->step++;
  cursor->offset += step->begins_move && cursor->offset < walk->plan.count;
  cursor->waited += cursor->stalled;
  if (!gw_is_jump(walk->graph, to) && gw_is_one_way(&walk->subgraph, to)) prove_soon(walk);
  if (starts) walk->started[walk->graph->elements[to].model] = true;
  walk->unsaved[GW_PART_CURSOR] = true;
}

static void count_visit(gw_walk *walk, gw_indexes marks) {
  gw_cursor *cursor = &walk->cursor;
  uint32_t element = cursor->position, takeovers = walk->progress.takeovers;
  uint32_t unfinished = walk->progress.unfinished;
  if (!gw_walk_covered(walk, element)) gw_walk_count_covered(walk, element);
  walk->visits[element].count++;
  walk->visits[element].last_step = cursor->step;
  bool gained = gw_progress_step(&walk->progress, element, marks, cursor->elapsed_ms);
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

/* What the goals read of the slots, kept over a step that may free the values. */
static const gw_value *slots_for_goals(gw_walk *walk, const gw_value *slots) {
  if (!walk->goals.reads.count) return NULL;
  gw_value *kept = GW_NEW(&walk->scratch, gw_value, gw_program_slot_count(walk->graph->program));
  GW_EACH (slot, walk->goals.reads) kept[slot] = slots[slot];
  return kept;
}

/* Runs the step's scripts on `data`, which changes only if they succeed. */
static bool run_step(gw_walk *walk, gw_decision *decision, gw_data *data, taken_step *step) {
  gw_stepper stepper =
      gw_stepper_on_data(walk->graph, &decision->machine, data, walk->cursor.position);
  stepper.state.history = walk->cursor.history;
  stepper.skips_guards = !decision->list;
  step->transition =
      (gw_transition){.move = decision->next, .before = slots_for_goals(walk, stepper.state.slots)};
  gw_move_result result = step->begins_move ? gw_move_begin(&stepper, decision->next, decision->err)
                                            : gw_move_finish(&stepper, decision->err);
  if (result != GW_MOVED) return gw_refuse_move(decision, &stepper, result);
  step->state = stepper.state;
  step->transition.element = stepper.state.position;
  step->transition.after = stepper.state.slots;
  step->marks =
      gw_marks_of_step(&walk->goals, &step->transition, &step->state.history, &decision->machine);
  return true;
}

/* A plan's searches took what no action sets to stay as it was, but a reset drops what the client
 * has set. */
static bool loses_client_data(const gw_walk *walk, const gw_data *fresh) {
  const gw_program *program = walk->graph->program;
  for (uint32_t slot = 0; slot < gw_program_slot_count(program); slot++)
    if (!gw_slot_describe(program, slot)->set_by_action &&
        !gw_value_same(gw_data_slots(walk->data)[slot], gw_data_slots(fresh)[slot]))
      return true;
  return false;
}

static bool run_reset(gw_walk *walk, gw_decision *decision, taken_step *step) {
  gw_data *fresh = gw_walk_fresh_data(walk, decision->err);
  bool ran = fresh && run_step(walk, decision, fresh, step);
  if (ran) decision->cursor.outdated |= loses_client_data(walk, fresh);
  gw_data_free(ran ? walk->data : fresh);
  if (!ran) return false;
  walk->data = fresh;
  walk->unsaved[GW_PART_DATA] = true;
  return true;
}

bool gw_walk_next(gw_walk *walk, uint64_t elapsed_ms, gw_error *err) {
  assert(gw_walk_has_next(walk));
  gw_arena_reset(&walk->scratch);
  uint32_t here = walk->cursor.position;
  gw_decision decision = {.walk = walk,
                          .scratch = &walk->scratch,
                          .machine = {.heap = &walk->scratch},
                          .cursor = walk->cursor,
                          .plan = walk->plan,
                          .stall = &walk->stall,
                          .failure = &walk->failure,
                          .err = err};
  taken_step step = {.begins_move =
                         here == GW_NONE || walk->graph->elements[here].kind == GW_VERTEX};
  if (!step.begins_move)
    decision.next = (gw_move){.element = here, .kind = walk->cursor.move_kind};
  else if (!decide(&decision))
    return false;
  if (gw_task_cancelled()) return gw_fail(err, GW_INTERNAL, "the call was cancelled");
  bool resets = step.begins_move && decision.next.kind == GW_MOVE_RESET;
  if (!(resets ? run_reset(walk, &decision, &step) : run_step(walk, &decision, walk->data, &step)))
    return false;

  if (decision.plan.items != walk->plan.items) keep_plan(walk, decision.plan);
  if (decision.stall != &walk->stall) keep_stall(walk, decision.stall);
  decision.cursor.elapsed_ms = elapsed_ms;
  move_cursor(walk, &decision, &step);
  count_visit(walk, step.marks);
  walk->failure.reason = GW_NO_REASON;
  walk->failure.count = walk->failure.total = 0;
  if (walk->scratch.used > SCRATCH_KEPT) gw_arena_free(&walk->scratch);
  return true;
}

static bool is_awaited(const gw_walk *walk, uint32_t slot) {
  if (!walk->cursor.stalled) return false;
  GW_EACH (edge, walk->stall.edges) {
    const gw_script *guard = walk->graph->elements[edge].guard;
    if (!guard) continue;
    GW_EACH (read, gw_script_describe(guard)->reads)
      if (read == slot) return true;
  }
  return false;
}

bool gw_walk_set_data(gw_walk *walk, const gw_data_input *input, gw_arena *arena,
                      gw_data_effect *effect, gw_error *err) {
  if (!gw_data_apply(walk->data, input, arena, effect, err)) return false;
  GW_EACH (slot, effect->changed) {
    /* A stall may also be due to a failing action, which any variable might mend. */
    if (!walk->cursor.stalled && !walk->subgraph.relevant[slot]) continue;
    walk->cursor.outdated = walk->unsaved[GW_PART_CURSOR] = true;
    if (!is_awaited(walk, slot)) continue;
    walk->cursor.stalled = walk->cursor.plan_finishes = false;
    walk->cursor.waited = 0;
    walk->cursor.fruitless = walk->cursor.proof_due;
  }
  return true;
}
