/* What a client does to a run: asks for steps and sets data.
 *
 * The walk moves first and rows are written after, so a step that fails has nothing to undo but the
 * data that came with it, which is undone by loading the walk again. */
#include <inttypes.h>
#include <string.h>

#include "store/runs/live.h"

/* A client that makes up new names without end must not fill the memory. */
enum { MOST_UNREAD_REMEMBERED = 1000 };

static void add_new_unread(gw_live *live, uint32_t model, gw_strings names, gw_arena *arena,
                           gw_strings *unread) {
  for (uint32_t i = 0; i < names.count; i++) {
    if (gw_table_find(&live->unread, model, names.items[i]) != GW_NONE) continue;
    GW_PUSH(arena, unread, names.items[i]);
    if (live->unread.keys.count < MOST_UNREAD_REMEMBERED)
      gw_table_add(&live->unread, model, gw_copy_text(&live->arena, names.items[i]));
  }
}

static bool apply(gw_store *store, gw_live *live, const gw_data_input *input, gw_arena *arena,
                  gw_strings *unread, gw_error *err) {
  gw_data_effect effect = {0};
  if (!gw_walk_set_data(live->run.walk, input, arena, &effect, err)) return false;
  gw_cache_touch(store, live);
  add_new_unread(live, input->model, effect.unread, arena, unread);
  return true;
}

bool gw_run_set_data(gw_store *store, gw_run *run, const gw_data_input *input, gw_arena *arena,
                     gw_strings *unread, gw_error *err) {
  gw_live *live = gw_live_of(run);
  *unread = (gw_strings){0};
  if (!gw_run_check_not_halted(run, err)) return false;
  gw_store_pause(store);
  bool applied = apply(store, live, input, arena, unread, err);
  if (!gw_run_resume(store, run, err) || !applied) return false;
  gw_trace_add_call(store, live, gw_walk_step(run->walk).number, input);
  gw_run_save(store, run);
  return true;
}

/* The calls of the schedule that come before the next step, and then the request's own. */
static gw_data_calls calls_due(gw_live *live, uint64_t issued, const gw_data_input *requested,
                               gw_arena *arena) {
  gw_data_calls schedule = live->run.options.schedule, due = {0};
  while (live->scheduled < schedule.count && schedule.items[live->scheduled].after_step < issued)
    live->scheduled++;
  for (uint32_t i = live->scheduled; i < schedule.count && gw_walk_has_next(live->run.walk); i++) {
    if (schedule.items[i].after_step != issued) break;
    GW_PUSH(arena, &due, schedule.items[i]);
  }
  if (requested) GW_PUSH(arena, &due, (gw_data_call){issued, *requested});
  return due;
}

static bool can_throw(const gw_script *script) {
  return script && gw_script_describe(script)->can_throw;
}

static bool has_assertion(const gw_graph_element *element) {
  bool has = can_throw(element->guard) || can_throw(element->expect);
  for (uint32_t i = 0; i < element->actions.count; i++) has |= can_throw(element->actions.items[i]);
  return has;
}

bool gw_is_violation(const gw_graph *graph, const gw_verdict *verdict) {
  for (uint32_t i = 0; verdict->reason == GW_SCRIPT_FAILED && i < verdict->count; i++) {
    const gw_graph_element *element = &graph->elements[verdict->unreached[i].element];
    if (verdict->unreached[i].cause == GW_FAILING_SCRIPT &&
        (has_assertion(element) ||
         (element->kind == GW_EDGE && has_assertion(&graph->elements[element->target]))))
      return true;
  }
  return verdict->reason == GW_BROKEN_INVARIANT;
}

static void save_unreached(gw_store *store, const gw_live *live, const gw_verdict *verdict) {
  gw_sql_value attempt = gw_sql_int(live->attempt_row);
  gw_db_run(store, "DELETE FROM unreached WHERE attempt = ?", attempt);
  for (uint32_t i = 0; i < verdict->count; i++)
    gw_db_run(store, "INSERT INTO unreached VALUES (?, ?, ?, ?)", attempt, gw_sql_int(i),
              gw_sql_int(verdict->unreached[i].element), gw_sql_text(verdict->unreached[i].detail));
}

static bool become_unfulfillable(gw_store *store, gw_live *live, gw_step_reply *reply,
                                 const gw_error *err) {
  reply->verdict = gw_walk_verdict(live->run.walk);
  gw_reason reason = reply->verdict->reason;
  if (live->run.status != GW_UNFULFILLABLE ||
      strcmp(gw_text_string(&live->message), err->message) != 0) {
    save_unreached(store, live, reply->verdict);
    gw_attempt_set_status(
        store, live,
        (gw_status_change){.status = GW_UNFULFILLABLE,
                           .reason = reason == GW_NO_REASON ? NULL : gw_reason_name(reason),
                           .message = err->message,
                           .violated = gw_is_violation(live->run.graph, reply->verdict)});
  }
  return false;
}

static const char *print_data(const gw_live *live, uint32_t model, gw_arena *arena) {
  gw_text data = {.arena = arena};
  gw_data_print(gw_walk_data(live->run.walk), model, &data);
  return gw_text_string(&data);
}

static void record_steps(gw_store *store, gw_live *live, gw_arena *arena, gw_step_reply *reply) {
  gw_cache_touch(store, live);
  gw_issued_step alone;
  gw_issued_steps steps = reply->steps;
  if (!steps.count) {
    alone = gw_batch_capture(live, false, arena);
    steps = (gw_issued_steps){&alone, 1, 0};
  }
  for (uint32_t i = 0; i < steps.count; i++) gw_trace_add_step(store, live, &steps.items[i]);
  reply->step = steps.items[steps.count - 1].step;
  reply->data = steps.items[steps.count - 1].data;
}

static void note_receipt(gw_store *store, const gw_live *live, const gw_step_reply *reply) {
  if (live->run.options.walk.offline) return;
  gw_receipt receipt = {live->attempt_row, reply->step.number};
  gw_receipt_note(store, live->run.id, reply->completed ? (gw_receipt){0} : receipt);
}

typedef enum { MOVED, STUCK, MISMATCHED, BAD_INPUT } decision;

/* One call, from the engine's work to its rows. */
typedef struct {
  gw_store *store;
  gw_live *live;
  gw_arena *arena;
  gw_step_reply *reply;
  const cJSON *observed;
  gw_data_calls calls;
  gw_step settled; /* The pending step once `observed` has told its edge; otherwise zeroed. */
  const char *settled_data;
} turn;

static decision observe(turn *t, gw_error *err) {
  gw_walk *walk = t->live->run.walk;
  bool awaited = t->reply->step.awaits_result;
  if (!gw_walk_observe(walk, t->observed, err)) {
    if (err->code == GW_EXECUTION_HALTED) return MISMATCHED;
    return err->code == GW_INVALID_MODEL ? STUCK : BAD_INPUT;
  }
  if (!awaited) return MOVED;
  gw_cache_touch(t->store, t->live);
  t->settled = gw_walk_step(walk);
  t->settled.expected = gw_copy_text(t->arena, t->settled.expected);
  t->settled_data = print_data(t->live, t->settled.model, t->arena);
  return MOVED;
}

/* The engine's part of a step. It runs no SQL. */
static decision decide(turn *t, gw_error *err) {
  gw_live *live = t->live;
  decision observed = t->observed ? observe(t, err) : MOVED;
  if (observed != MOVED) return observed;
  for (uint32_t i = 0; i < t->calls.count; i++) {
    if (!apply(t->store, live, &t->calls.items[i].input, t->arena, &t->reply->unread, err))
      return BAD_INPUT;
    live->stale = true; /* Until the step has succeeded too. */
  }
  t->reply->completed = !gw_walk_has_next(live->run.walk);
  if (t->reply->completed) return MOVED;
  if (gw_walk_next(live->run.walk, gw_attempt_elapsed_ms(t->store, live), err)) return MOVED;
  return err->code == GW_INVALID_INPUT ? BAD_INPUT : STUCK;
}

static void pass_pending_step(const turn *t) {
  uint64_t pending = t->reply->step.number;
  if (t->settled.number) gw_trace_settle_step(t->store, t->live, &t->settled, t->settled_data);
  if (t->observed) gw_trace_add_observed(t->store, t->live, pending, t->observed);
  if (!t->live->run.options.walk.offline) t->live->passed = pending;
}

static bool fail_pending_step(const turn *t, gw_error *err) {
  uint64_t pending = t->reply->step.number;
  gw_trace_add_observed(t->store, t->live, pending, t->observed);
  gw_error mismatch = *err;
  if (!gw_run_fail_step(t->store, t->live, pending,
                        (gw_failure_report){.message = mismatch.message}, err))
    return false;
  t->reply->mismatched = true;
  t->reply->step = gw_run_step(&t->live->run);
  *err = mismatch;
  return false;
}

/* The call's data is undone by loading the walk again, which also undoes a result that came with
 * it. That step then still awaits its result, and has not passed. */
static bool get_stuck(const turn *t, gw_error *err) {
  bool is_settled = t->settled.number && !t->live->stale;
  if (is_settled || !t->reply->step.awaits_result) pass_pending_step(t);
  if (is_settled) gw_run_save(t->store, &t->live->run);
  return become_unfulfillable(t->store, t->live, t->reply, err);
}

static bool advance(gw_store *store, gw_live *live, gw_step_request request, gw_arena *arena,
                    gw_step_reply *reply, gw_error *err) {
  turn t = {.store = store,
            .live = live,
            .arena = arena,
            .reply = reply,
            .observed = request.observed,
            .calls = calls_due(live, reply->step.number, request.data, arena)};
  gw_store_pause(store);
  decision decided = decide(&t, err);
  if (decided == MOVED && request.edges && !reply->completed)
    gw_batch_take(live, request, gw_attempt_elapsed_ms(store, live), arena, &reply->steps);
  if (!gw_run_resume(store, &live->run, err) || decided == BAD_INPUT) return false;
  if (decided == MISMATCHED) return fail_pending_step(&t, err);
  if (decided == STUCK) return get_stuck(&t, err);
  live->stale = false;

  pass_pending_step(&t);
  for (uint32_t i = 0; i < t.calls.count; i++)
    gw_trace_add_call(store, live, t.calls.items[i].after_step, &t.calls.items[i].input);
  if (!reply->completed) record_steps(store, live, arena, reply);
  if (!request.batched && (!reply->completed || t.calls.count || t.settled.number))
    gw_run_save(store, &live->run);
  gw_run_status end = live->run.options.walk.offline ? GW_RUN_PLANNED : GW_COMPLETED;
  gw_run_status status = reply->completed ? end : GW_RUNNING;
  if (live->run.status != status)
    gw_attempt_set_status(store, live, (gw_status_change){.status = status});
  note_receipt(store, live, reply);
  return true;
}

/* Puts the steps from `first` on into the reply. */
static bool recall(gw_store *store, const gw_live *live, uint64_t first, gw_step_request request,
                   gw_arena *arena, gw_step_reply *reply, gw_error *err) {
  reply->data = gw_trace_data(store, live, reply->step.number, arena);
  return (!request.edges && first == reply->step.number) ||
         gw_batch_read(store, live, first, request.with_variables, arena, &reply->steps, err);
}

static bool refuse_to_pass(uint64_t first, gw_step_reply *reply, gw_error *err) {
  uint64_t last = reply->step.number;
  reply->pending = true;
  if (first < last)
    return gw_fail(err, GW_STEP_CONFLICT,
                   "steps %" PRIu64 " to %" PRIu64
                   " are pending, and their reply may never have reached you; perform them "
                   "if you have not, and then call again with expected_step %" PRIu64,
                   first, last, last + 1);
  return gw_fail(err, GW_STEP_CONFLICT,
                 "step %" PRIu64
                 " is pending, and its reply may never have reached you; perform it "
                 "if you have not, and then call again with expected_step %" PRIu64,
                 last, last + 1);
}

bool gw_run_next(gw_store *store, gw_run *run, gw_step_request request, gw_arena *arena,
                 gw_step_reply *reply, gw_error *err) {
  gw_live *live = gw_live_of(run);
  *reply = (gw_step_reply){.step = gw_walk_step(run->walk)};
  uint64_t issued = reply->step.number;
  uint64_t expected = request.expected_step ? *request.expected_step : issued + 1;
  if (!gw_run_check_not_halted(run, err)) return false;
  uint64_t first = live->passed < issued && !run->options.walk.offline ? live->passed + 1 : issued;
  if (issued > 0 && expected >= first && expected <= issued) {
    reply->replayed = true;
    if (!recall(store, live, expected, request, arena, reply, err)) return false;
    note_receipt(store, live, reply);
    return true;
  }
  if (expected != issued + 1)
    return gw_fail(err, GW_STEP_CONFLICT,
                   "expected_step is %" PRIu64 ", but %" PRIu64
                   " steps have been issued; the next is %" PRIu64,
                   expected, issued, issued + 1);
  if (request.expected_step && run->status == GW_COMPLETED) {
    reply->completed = reply->replayed = true;
    return true;
  }
  if (!request.expected_step && !gw_receipt_is_current(store, live))
    return recall(store, live, first, request, arena, reply, err) &&
           refuse_to_pass(first, reply, err);
  return advance(store, live, request, arena, reply, err);
}
