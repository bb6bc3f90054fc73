/* Takes a walk's steps and its client's data. */
#include <assert.h>
#include <inttypes.h>

#include "engine/graph/arguments.h"
#include "engine/plan/explore/explorer.h"
#include "engine/walk/choose.h"
#include "engine/walk/path.h"
#include "engine/walk/results.h"
#include "engine/walk/step.h"
#include "graphwalker/walk_ahead.h"

/* A planner's working memory is given back at once; a step's is kept for the next. */
enum { SCRATCH_KEPT = 16 * 1024 };

bool gw_walk_has_nothing_to_cover(const gw_walk *walk) {
  return !walk->options.path.count && gw_goals_are_empty(&walk->goals);
}

bool gw_walk_has_next(const gw_walk *walk) {
  if (walk->options.path.count)
    return walk->cursor.step < walk->options.path.count || walk->cursor.left_path;
  return walk->progress.unfinished > 0;
}

gw_outlook gw_walk_outlook(const gw_walk *walk) {
  return walk->cursor.outdated && gw_walk_has_next(walk) ? (gw_outlook){0} : walk->cursor.outlook;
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

static bool run_move(gw_walk *walk, gw_decision *decision, gw_indexes *marks) {
  walk->stepper.skips_guards = !decision->list;
  gw_move_result result = gw_step_run(walk, decision->next, marks, decision->err);
  return result == GW_MOVED || gw_refuse_move(decision, &walk->stepper, result);
}

static bool run_reset(gw_walk *walk, gw_decision *decision, gw_indexes *marks) {
  gw_data *fresh = gw_walk_fresh_data(walk, decision->err);
  if (!fresh) return false;
  walk->stepper = gw_stepper_on_data(walk->graph, &walk->machine, fresh, GW_NONE);
  bool ran = run_move(walk, decision, marks);
  decision->cursor.resets++;
  gw_data_free(ran ? walk->data : fresh);
  if (ran) walk->data = fresh;
  walk->stepper.data = walk->data;
  walk->unsaved[GW_PART_DATA] |= ran;
  return ran;
}

static bool check_nothing_awaited(const gw_walk *walk, gw_error *err) {
  return !walk->cursor.awaits_result || gw_fail(err, GW_INVALID_INPUT,
                                                "step %" PRIu64
                                                " has several legal results, %.500s; first send "
                                                "the one that the system gave as `observed`",
                                                walk->cursor.step, walk->texts.alternatives.bytes);
}

/* Sets each field by itself, since clearing them all first would take a tenth of a step's time. */
static void begin_decision(gw_walk *walk, gw_decision *decision, gw_error *err) {
  decision->walk = walk;
  decision->scratch = &walk->scratch;
  decision->stepper = &walk->stepper;
  decision->cursor = walk->cursor;
  decision->next = (gw_move){0};
  decision->list = NULL;
  decision->plan = walk->plan;
  decision->stall = &walk->stall;
  decision->failure = &walk->failure;
  decision->err = err;
}

static bool decide(gw_decision *decision, gw_results *results) {
  const gw_walk *walk = decision->walk;
  if (!(walk->options.path.count ? gw_follow_given_path(decision) : gw_choose(decision)))
    return false;
  if (gw_task_cancelled()) return gw_task_goes_on(decision->err);
  bool is_alone = walk->graph->elements[decision->next.element].next_result == GW_NONE ||
                  decision->next.kind != GW_MOVE_EDGE;
  return is_alone || gw_list_results(decision, results);
}

static void adopt(gw_walk *walk, const gw_decision *decision, gw_results results,
                  uint64_t elapsed_ms) {
  gw_move move = decision->next;
  const gw_graph_element *element = &walk->graph->elements[move.element];
  gw_cursor *cursor = &walk->cursor;
  *cursor = decision->cursor;
  gw_step_issue(walk, move.element, elapsed_ms);
  if (move.arguments)
    gw_arguments_print(&walk->texts.arguments, element->signature, move.arguments);
  if (results.count > 1) gw_results_print(&walk->texts.alternatives, results);
  if (decision->plan.items != walk->plan.items) keep_plan(walk, decision->plan);
  if (decision->stall != &walk->stall) keep_stall(walk, decision->stall);
  if (cursor->sets_faults_aside) gw_explorer_set_aside(walk->explorer);
  walk->unsaved[GW_PART_JOURNAL] = walk->explorer;
  cursor->sets_faults_aside = false;
  cursor->move_kind = move.kind;
  cursor->offset += cursor->offset < walk->plan.count;
  if (move.kind < GW_MOVE_START) return;
  cursor->reset = cursor->step > 1;
  walk->started[element->model] = true;
}

static bool begin_move(gw_walk *walk, uint64_t elapsed_ms, bool may_restart, gw_error *err) {
  gw_decision decision;
  gw_results results = {0};
  gw_indexes marks = {0};
  begin_decision(walk, &decision, err);
  if (!decide(&decision, &results)) return false;
  if (!may_restart && decision.next.kind >= GW_MOVE_START) return false;
  bool awaits = results.count > 1 && !walk->options.offline;
  if (!awaits &&
      !(decision.next.kind == GW_MOVE_RESET ? run_reset : run_move)(walk, &decision, &marks))
    return false;
  adopt(walk, &decision, results, elapsed_ms);
  walk->cursor.awaits_result = awaits;
  if (!awaits) gw_step_count(walk, marks);
  if (walk->scratch.used > SCRATCH_KEPT) gw_arena_free(&walk->scratch);
  return true;
}

static bool finish_move(gw_walk *walk, uint64_t elapsed_ms, gw_error *err) {
  gw_move move = {.element = walk->cursor.position, .kind = walk->cursor.move_kind};
  gw_indexes marks;
  gw_move_result result = gw_step_run(walk, move, &marks, err);
  if (result != GW_MOVED) {
    gw_decision decision;
    begin_decision(walk, &decision, err);
    return gw_refuse_move(&decision, &walk->stepper, result);
  }
  gw_step_issue(walk, walk->stepper.state.position, elapsed_ms);
  gw_step_count(walk, marks);
  return true;
}

static bool take_step(gw_walk *walk, uint64_t elapsed_ms, bool may_restart, gw_error *err) {
  gw_ready_stepper(walk, walk->cursor.position);
  return gw_is_on_edge(walk->graph, walk->cursor.position)
             ? finish_move(walk, elapsed_ms, err)
             : begin_move(walk, elapsed_ms, may_restart, err);
}

bool gw_walk_next(gw_walk *walk, uint64_t elapsed_ms, gw_error *err) {
  assert(gw_walk_has_next(walk));
  return check_nothing_awaited(walk, err) && take_step(walk, elapsed_ms, true, err);
}

bool gw_walk_ahead(gw_walk *walk, uint64_t elapsed_ms) {
  gw_step latest = gw_walk_position(walk);
  gw_error found_again_later;
  return gw_walk_has_next(walk) && !latest.alternatives && !latest.stalled &&
         take_step(walk, elapsed_ms, false, &found_again_later);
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
  cursor->outlook = (gw_outlook){0};
  cursor->left_path = walk->options.path.count > 0;
}

static bool take_observed_result(gw_walk *walk, const cJSON *observed, gw_error *err) {
  uint32_t hoped_for = walk->cursor.position;
  gw_decision decision;
  gw_ready_stepper(walk, walk->graph->elements[hoped_for].source);
  begin_decision(walk, &decision, err);
  gw_results results = {0};
  decision.next.element = hoped_for;
  if (walk->texts.arguments.length &&
      !gw_arguments_parse(&walk->scratch, walk->graph, hoped_for, walk->texts.arguments.bytes,
                          &decision.next.arguments, err))
    return false;
  gw_indexes marks;
  if (!gw_list_results(&decision, &results) ||
      !gw_match_result(&walk->scratch, results, observed, &decision.next.element, err) ||
      !run_move(walk, &decision, &marks))
    return false;
  walk->cursor.awaits_result = false;
  walk->unsaved[GW_PART_CURSOR] = true;
  if (decision.next.element != hoped_for) go_astray(walk, hoped_for, decision.next.element);
  gw_step_count(walk, marks);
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
