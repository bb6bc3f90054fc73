/* What a client does to a run: asks for steps and sets data.
 *
 * The walk moves first and rows are written after, so a step that fails has nothing to undo but the
 * data that came with it, which is undone by loading the walk again. */
#include <inttypes.h>
#include <string.h>

#include "store/runs/live.h"

bool gw_run_check_not_halted(const gw_run *run, gw_error *err) {
  return run->status != GW_FAILED || gw_fail(err, GW_EXECUTION_HALTED,
                                             "a failure was reported at step %" PRIu64
                                             "; go on with restart_execution "
                                             "(keep_coverage, avoid), or end with close_execution",
                                             gw_run_step(run).number);
}

static bool apply(gw_store *store, gw_live *live, const gw_data_input *input, gw_arena *arena,
                  gw_strings *unread, gw_error *err) {
  gw_data_effect effect = {0};
  if (!gw_walk_set_data(live->run.walk, input, arena, &effect, err)) return false;
  gw_cache_touch(store, live);
  *unread = effect.unread;
  return true;
}

bool gw_run_set_data(gw_store *store, gw_run *run, const gw_data_input *input, gw_arena *arena,
                     gw_strings *unread, gw_error *err) {
  gw_live *live = gw_live_of(run);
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

static bool become_unfulfillable(gw_store *store, gw_live *live, gw_step_reply *reply,
                                 const gw_error *err) {
  reply->verdict = gw_walk_verdict(live->run.walk);
  gw_reason reason = reply->verdict->reason;
  if (live->run.status != GW_UNFULFILLABLE ||
      strcmp(gw_text_string(&live->message), err->message) != 0)
    gw_attempt_set_status(
        store, live,
        (gw_status_change){.status = GW_UNFULFILLABLE,
                           .reason = reason == GW_NO_REASON ? NULL : gw_reason_name(reason),
                           .message = err->message});
  return false;
}

static void record_step(gw_store *store, gw_live *live, gw_arena *arena, gw_step_reply *reply) {
  gw_text data = {.arena = arena};
  gw_cache_touch(store, live);
  reply->step = gw_walk_step(live->run.walk);
  gw_data_print(gw_walk_data(live->run.walk), reply->step.model, &data);
  reply->data = gw_text_string(&data);
  gw_trace_add_step(store, live, &reply->step, reply->data);
}

static void note_receipt(gw_store *store, const gw_live *live, const gw_step_reply *reply) {
  if (live->run.options.walk.offline) return;
  gw_receipt receipt = {live->attempt_row, reply->step.number};
  gw_receipt_note(store, live->run.id, reply->completed ? (gw_receipt){0} : receipt);
}

typedef enum { MOVED, STUCK, BAD_DATA } decision;

/* The engine's part of a step. It runs no SQL. */
static decision decide(gw_store *store, gw_live *live, gw_data_calls calls, gw_arena *arena,
                       gw_step_reply *reply, gw_error *err) {
  for (uint32_t i = 0; i < calls.count; i++) {
    if (!apply(store, live, &calls.items[i].input, arena, &reply->unread, err)) return BAD_DATA;
    live->stale = true; /* Until the step has succeeded too. */
  }
  reply->completed = !gw_walk_has_next(live->run.walk);
  return reply->completed || gw_walk_next(live->run.walk, gw_attempt_elapsed_ms(store, live), err)
             ? MOVED
             : STUCK;
}

static bool advance(gw_store *store, gw_live *live, gw_step_request request, gw_arena *arena,
                    gw_step_reply *reply, gw_error *err) {
  gw_data_calls calls = calls_due(live, reply->step.number, request.data, arena);
  gw_store_pause(store);
  decision decided = decide(store, live, calls, arena, reply, err);
  if (!gw_run_resume(store, &live->run, err) || decided == BAD_DATA) return false;
  bool planned = live->run.options.walk.offline;
  if (!planned) live->passed = reply->step.number;
  if (decided == STUCK) return become_unfulfillable(store, live, reply, err);
  live->stale = false;

  for (uint32_t i = 0; i < calls.count; i++)
    gw_trace_add_call(store, live, calls.items[i].after_step, &calls.items[i].input);
  if (!reply->completed) record_step(store, live, arena, reply);
  if (!request.batched && (!reply->completed || calls.count)) gw_run_save(store, &live->run);
  gw_run_status end = planned ? GW_RUN_PLANNED : GW_COMPLETED;
  gw_run_status status = reply->completed ? end : GW_RUNNING;
  if (live->run.status != status)
    gw_attempt_set_status(store, live, (gw_status_change){.status = status});
  note_receipt(store, live, reply);
  return true;
}

static bool refuse_to_pass(gw_store *store, const gw_live *live, gw_arena *arena,
                           gw_step_reply *reply, gw_error *err) {
  uint64_t pending = reply->step.number;
  reply->pending = true;
  reply->data = gw_trace_data(store, live, pending, arena);
  return gw_fail(err, GW_STEP_CONFLICT,
                 "step %" PRIu64
                 " is pending, and its reply may never have reached you; perform it "
                 "if you have not, and then call again with expected_step %" PRIu64,
                 pending, pending + 1);
}

bool gw_run_next(gw_store *store, gw_run *run, gw_step_request request, gw_arena *arena,
                 gw_step_reply *reply, gw_error *err) {
  gw_live *live = gw_live_of(run);
  *reply = (gw_step_reply){.step = gw_walk_step(run->walk)};
  uint64_t issued = reply->step.number;
  uint64_t expected = request.expected_step ? *request.expected_step : issued + 1;
  if (!gw_run_check_not_halted(run, err)) return false;
  if (expected == issued && issued > 0) {
    reply->replayed = true;
    reply->data = gw_trace_data(store, live, issued, arena);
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
    return refuse_to_pass(store, live, arena, reply, err);
  return advance(store, live, request, arena, reply, err);
}
