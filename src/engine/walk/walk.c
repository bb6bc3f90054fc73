/* Takes a walk's steps and its client's data. */
#include <assert.h>
#include <inttypes.h>

#include "engine/goals/marks.h"
#include "engine/graph/arguments.h"
#include "engine/walk/choose.h"
#include "engine/walk/path.h"
#include "engine/walk/results.h"

/* A planner's working memory is given back at once; a step's is kept for the next. */
enum { SCRATCH_KEPT = 16 * 1024 };
/* On a graph of up to this many elements, a proof costs about as much as a call does. */
enum { SMALL_GRAPH = 1000 };

bool gw_walk_has_nothing_to_cover(const gw_walk *walk) { return gw_goals_are_empty(&walk->goals); }

bool gw_walk_has_next(const gw_walk *walk) {
  if (walk->options.path.count)
    return walk->cursor.step < walk->options.path.count || walk->cursor.left_path;
  return walk->progress.unfinished > 0;
}

static bool is_on_edge(const gw_graph *graph, uint32_t position) {
  return position != GW_NONE && graph->elements[position].kind == GW_EDGE;
}

static void keep_plan(gw_walk *walk, gw_moves plan) {
  gw_arena_reset(&walk->plan_arena);
  walk->plan = (gw_moves){gw_copy(&walk->plan_arena, plan.items, plan.count * sizeof(gw_move)),
                          plan.count, 0};
  for (uint32_t i = 0; i < plan.count; i++)
    if (plan.items[i].arguments)
      walk->plan.items[i].arguments = gw_arguments_copy(
          &walk->plan_arena, walk->graph->elements[plan.items[i].element].signature,
          plan.items[i].arguments);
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

/* After a step that may have left nothing to gain, a random walk should not wait long to find out.
 */
static void prove_soon(gw_walk *walk) {
  if (walk->graph->element_count <= SMALL_GRAPH) walk->cursor.proof_due = 1;
  walk->cursor.outdated |= walk->cursor.stalled;
}

/* A step whose actions have run. */
typedef struct {
  gw_state state;
  gw_indexes marks;
  gw_value expected;
} taken_step;

/* Makes the decision the walk's, as the step `element` of its move. */
static void issue_step(gw_walk *walk, const gw_decision *decision, uint32_t element) {
  if (decision->plan.items != walk->plan.items) keep_plan(walk, decision->plan);
  if (decision->stall != &walk->stall) keep_stall(walk, decision->stall);
  gw_cursor *cursor = &walk->cursor;
  *cursor = decision->cursor;
  bool begins_move = element == decision->next.element;
  bool starts = begins_move && decision->next.kind >= GW_MOVE_START;
  cursor->move_kind = decision->next.kind;
  cursor->reset = starts && cursor->step;
  cursor->position = element;
  cursor->step++;
  cursor->offset += begins_move && cursor->offset < walk->plan.count;
  cursor->waited += cursor->stalled;
  if (starts) walk->started[walk->graph->elements[element].model] = true;
  walk->unsaved[GW_PART_CURSOR] = true;
  walk->failure.reason = GW_NO_REASON;
  walk->failure.count = walk->failure.total = 0;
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

/* Counts the issued step, now that it is known to be taken. */
static void finish_step(gw_walk *walk, const taken_step *step) {
  gw_cursor *cursor = &walk->cursor;
  uint32_t element = step->state.position;
  /* A jump that a condition needed was not made for an edge, so another may follow. */
  cursor->jumped = step->state.jumped && !gw_any_wanted(&walk->progress, step->marks);
  cursor->position = element;
  cursor->history = step->state.history;
  if (!gw_is_jump(walk->graph, element) && gw_is_one_way(&walk->subgraph, element))
    prove_soon(walk);
  if (walk->graph->elements[element].expect)
    gw_value_print_json(&walk->texts.expected, step->expected);
  count_visit(walk, step->marks);
}

/* What the goals read of the slots, kept over a step that may free the values. */
static const gw_value *slots_for_goals(gw_walk *walk, const gw_value *slots) {
  if (!walk->goals.reads.count) return NULL;
  gw_value *kept = GW_NEW(&walk->scratch, gw_value, gw_program_slot_count(walk->graph->program));
  GW_EACH (slot, walk->goals.reads) kept[slot] = gw_value_copy(&walk->scratch, slots[slot]);
  return kept;
}

/* Runs the next step from `here` on `data`, which changes only if its scripts succeed. */
static bool run_step(gw_walk *walk, gw_decision *decision, gw_data *data, uint32_t here,
                     taken_step *step) {
  gw_stepper stepper = gw_stepper_on_data(walk->graph, &decision->machine, data, here);
  stepper.state.history = walk->cursor.history;
  stepper.skips_guards = !decision->list;
  stepper.checks = true;
  gw_transition transition = {.move = decision->next,
                              .before = slots_for_goals(walk, stepper.state.slots)};
  gw_move_result result = is_on_edge(walk->graph, here)
                              ? gw_move_finish(&stepper, decision->err)
                              : gw_move_begin(&stepper, decision->next, decision->err);
  if (result != GW_MOVED) return gw_refuse_move(decision, &stepper, result);
  step->state = stepper.state;
  step->expected = stepper.expected;
  transition.element = stepper.state.position;
  transition.after = stepper.state.slots;
  step->marks =
      gw_marks_of_step(&walk->goals, &transition, &step->state.history, &decision->machine);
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
  bool ran = fresh && run_step(walk, decision, fresh, GW_NONE, step);
  if (ran) decision->cursor.outdated |= loses_client_data(walk, fresh);
  gw_data_free(ran ? walk->data : fresh);
  if (!ran) return false;
  walk->data = fresh;
  walk->unsaved[GW_PART_DATA] = true;
  return true;
}

static bool check_nothing_awaited(const gw_walk *walk, gw_error *err) {
  return !walk->cursor.awaits_result || gw_fail(err, GW_INVALID_INPUT,
                                                "step %" PRIu64
                                                " has several legal results, %.500s; first send "
                                                "the one that the system gave as `observed`",
                                                walk->cursor.step, walk->texts.alternatives.bytes);
}

static inline gw_decision new_decision(gw_walk *walk, gw_error *err) {
  gw_arena_reset(&walk->scratch);
  return (gw_decision){.walk = walk,
                       .scratch = &walk->scratch,
                       .machine = {.heap = &walk->scratch},
                       .cursor = walk->cursor,
                       .plan = walk->plan,
                       .stall = &walk->stall,
                       .failure = &walk->failure,
                       .err = err};
}

static bool decide(gw_decision *decision, gw_results *results) {
  const gw_walk *walk = decision->walk;
  if (is_on_edge(walk->graph, walk->cursor.position)) {
    decision->next = (gw_move){.element = walk->cursor.position, .kind = walk->cursor.move_kind};
    return true;
  }
  if (!(walk->options.path.count ? gw_follow_given_path(decision) : gw_choose(decision)) ||
      !gw_task_goes_on(decision->err))
    return false;
  bool is_alone = decision->next.kind != GW_MOVE_EDGE ||
                  walk->graph->elements[decision->next.element].next_result == GW_NONE;
  return is_alone || gw_list_results(decision, results);
}

static void describe_step(gw_walk *walk, gw_move move, gw_results results) {
  gw_step_texts *texts = &walk->texts;
  texts->arguments.length = texts->expected.length = texts->alternatives.length = 0;
  if (move.arguments)
    gw_arguments_print(&texts->arguments, walk->graph->elements[move.element].signature,
                       move.arguments);
  if (results.count > 1) gw_results_print(&texts->alternatives, results);
}

bool gw_walk_next(gw_walk *walk, uint64_t elapsed_ms, gw_error *err) {
  assert(gw_walk_has_next(walk));
  if (!check_nothing_awaited(walk, err)) return false;
  gw_decision decision = new_decision(walk, err);
  gw_results results = {0};
  if (!decide(&decision, &results)) return false;
  uint32_t here = walk->cursor.position;
  taken_step step = {.state = {.position = decision.next.element}};
  bool awaits = results.count > 1 && !walk->options.offline;
  bool resets = decision.next.kind == GW_MOVE_RESET && !is_on_edge(walk->graph, here);
  if (!awaits && !(resets ? run_reset(walk, &decision, &step)
                          : run_step(walk, &decision, walk->data, here, &step)))
    return false;

  describe_step(walk, decision.next, results);
  decision.cursor.elapsed_ms = elapsed_ms;
  decision.cursor.awaits_result = awaits;
  issue_step(walk, &decision, step.state.position);
  if (!awaits) finish_step(walk, &step);
  if (walk->scratch.used > SCRATCH_KEPT) gw_arena_free(&walk->scratch);
  return true;
}

/* The plan counted on another result. It still holds if this one changed nothing. */
static void go_astray(gw_walk *walk, uint32_t hoped_for, uint32_t taken) {
  const gw_graph_element *elements = walk->graph->elements;
  gw_cursor *cursor = &walk->cursor;
  bool idle = elements[taken].source == elements[taken].target && !elements[taken].actions.count &&
              !elements[elements[taken].target].actions.count && !walk->goals.contextual;
  bool was_planned =
      cursor->offset && walk->plan.items[cursor->offset - 1].element == hoped_for &&
      gw_is_planner(gw_active_stage(&walk->progress, elements[taken].model)->algorithm);
  cursor->offset = idle && was_planned ? cursor->offset - 1 : walk->plan.count;
  cursor->left_path = walk->options.path.count > 0;
}

static bool take_observed_result(gw_walk *walk, const cJSON *observed, gw_error *err) {
  gw_decision decision = new_decision(walk, err);
  uint32_t hoped_for = walk->cursor.position;
  gw_results results = {0};
  decision.next.element = hoped_for;
  if (walk->texts.arguments.length &&
      !gw_arguments_parse(&walk->scratch, walk->graph, hoped_for, walk->texts.arguments.bytes,
                          &decision.next.arguments, err))
    return false;
  taken_step step;
  if (!gw_list_results(&decision, &results) ||
      !gw_match_result(&walk->scratch, results, observed, &decision.next.element, err) ||
      !run_step(walk, &decision, walk->data, walk->graph->elements[hoped_for].source, &step))
    return false;
  walk->cursor.awaits_result = false;
  walk->unsaved[GW_PART_CURSOR] = true;
  if (decision.next.element != hoped_for) go_astray(walk, hoped_for, decision.next.element);
  finish_step(walk, &step);
  gw_count_misses(walk, results, hoped_for);
  return true;
}

bool gw_walk_observe(gw_walk *walk, const cJSON *observed, gw_error *err) {
  if (walk->cursor.awaits_result) return take_observed_result(walk, observed, err);
  if (!walk->cursor.step)
    return gw_fail(err, GW_INVALID_INPUT,
                   "no step has been issued, so nothing is expected yet; leave `observed` out");
  gw_arena scratch = {0};
  bool matches =
      walk->texts.expected.length
          ? gw_match_expected(&scratch, walk->texts.expected.bytes, observed, err)
          : gw_fail(err, GW_INVALID_INPUT,
                    "step %" PRIu64
                    ", %s, has no `expect`; leave `observed` out, or give the element one",
                    walk->cursor.step,
                    gw_graph_place(walk->graph, walk->cursor.position, &scratch));
  gw_arena_free(&scratch);
  return matches;
}

static bool is_awaited(const gw_walk *walk, uint32_t slot) {
  if (!walk->cursor.stalled) return false;
  GW_EACH (edge, walk->stall.edges) {
    const gw_script *guard = walk->graph->elements[edge].guard;
    const gw_signature *signature = walk->graph->elements[edge].signature;
    GW_EACH (read, signature ? signature->list_reads : (gw_indexes){0})
      if (read == slot) return true;
    if (!guard) continue;
    GW_EACH (read, gw_script_describe(guard)->reads)
      if (read == slot) return true;
  }
  return false;
}

bool gw_walk_set_data(gw_walk *walk, const gw_data_input *input, gw_arena *arena,
                      gw_data_effect *effect, gw_error *err) {
  if (!check_nothing_awaited(walk, err) || !gw_data_apply(walk->data, input, arena, effect, err))
    return false;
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
