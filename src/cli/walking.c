#include "cli/walking.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/requests.h"
#include "cli/signals.h"
#include "graphwalker/clock.h"
#include "graphwalker/task.h"
#include "rest/step_printer.h"
#include "service/steps.h"
#include "service/walker.h"

enum {
  BATCH_BYTES = 256 * 1024,
  BATCH_MS = 250,
  STEPS_PER_CLOCK_READING = 64, /* Reading the clock costs as much as a step. */
  PROGRESS_AFTER_MS = 1000,
};

const gw_option gw_verbose_option = {
    "verbose", "o", {0}, "Add the id, model, data, properties and actions."};
const gw_option gw_unvisited_option = {
    "unvisited", "u", {0}, "Add what is unvisited in the current model."};
const gw_option gw_summary_option = {
    "summary", "", {0}, "Say whether the plan is proved shortest, also off a terminal."};
const gw_option gw_record_option = {"db", "", {"FILE"}, "Record the run in this database."};

typedef struct {
  gw_arena *arena;
  const gw_graph *graph;
  uint64_t seed;
  gw_walker walker;
  gw_step_printer *printer;
  gw_text batch;
  uint64_t steps, started_ms, elapsed_ms;
  gw_statistics statistics; /* At the end of the last batch. */
  gw_outlook outlook;
  bool shows_progress; /* Someone is watching, and the steps themselves go elsewhere. */
  bool begins_again, reader_has_left;
  const char *stuck; /* Why, if the walk is. */
  gw_verdict verdict;
} walking;

static void show_progress(const walking *w) {
  if (!w->shows_progress || w->elapsed_ms < PROGRESS_AFTER_MS) return;
  char status[100];
  snprintf(status, sizeof status, "%" PRIu64 " steps, %" PRIu32 " of %" PRIu32 " edges", w->steps,
           w->statistics.visited_edges, w->statistics.edges);
  gw_console_set_status(status);
}

/* The walk's verdict may not outlast its transaction. */
static void note_why_stuck(walking *w, const gw_error *err) {
  w->verdict = *gw_walk_verdict(w->walker.walk);
  w->stuck = gw_format(w->arena, "%s after %" PRIu64 " steps with seed %" PRIu64 ": %s",
                       gw_reason_name(w->verdict.reason), w->steps, w->seed, err->message);
  for (uint32_t i = 0; i < w->verdict.count; i++)
    w->verdict.unreached[i].detail = gw_copy_text(w->arena, w->verdict.unreached[i].detail);
}

void gw_print_unreached(gw_arena *arena, const gw_graph *graph, const gw_verdict *verdict) {
  gw_strings lines = gw_describe_unreached(arena, graph, verdict);
  for (uint32_t i = 0; i < lines.count; i++) gw_print_error("  %s", lines.items[i]);
}

void gw_print_outlook(const gw_invocation *call, gw_outlook outlook) {
  if (!isatty(STDERR_FILENO) && !gw_option_given(call, &gw_summary_option)) return;
  if (gw_is_proved_shortest(outlook))
    gw_print_note("length %" PRIu64 ", lower bound %" PRIu64 ": proved shortest", outlook.length,
                  outlook.lower_bound);
  else if (outlook.length)
    gw_print_note("length %" PRIu64 ", lower bound %" PRIu64 ": a shorter one may exist",
                  outlook.length, outlook.lower_bound);
}

static gw_walker_result walk_batch(walking *w, gw_error *err) {
  uint64_t due_ms = w->elapsed_ms + BATCH_MS;
  do {
    gw_walker_result result = gw_walker_step(&w->walker, w->elapsed_ms, err);
    if (result == GW_WALKER_STUCK) note_why_stuck(w, err);
    if (result != GW_WALKER_STEPPED) return result;
    w->outlook = gw_walk_outlook(w->walker.walk);
    gw_print_step(w->printer, w->walker.walk, w->begins_again, &w->batch);
    w->begins_again = false;
    if (!w->steps && gw_walk_has_nothing_to_cover(w->walker.walk))
      gw_print_note("warning: %s", GW_NOTHING_TO_COVER);
    if (++w->steps % STEPS_PER_CLOCK_READING == 0)
      w->elapsed_ms = (uint64_t)gw_steady_ms() - w->started_ms;
  } while (w->batch.length < BATCH_BYTES && w->elapsed_ms < due_ms && !gw_stop_requested());
  w->statistics = gw_walk_statistics(w->walker.walk);
  return GW_WALKER_STEPPED;
}

static gw_exit walk(walking *w, gw_error *err) {
  for (gw_walker_result result = GW_WALKER_STEPPED; result != GW_WALKER_COMPLETED;) {
    gw_text_clear(&w->batch);
    w->elapsed_ms = (uint64_t)gw_steady_ms() - w->started_ms;
    gw_observer observer = gw_cancel_on_stop();
    gw_task_observe(&observer);
    result = walk_batch(w, err);
    gw_task_unobserve(&observer);
    if (result == GW_WALKER_BROKEN || !gw_walker_pause(&w->walker, err)) return GW_EXIT_TROUBLE;
    *err = (gw_error){0}; /* If the walk is stuck, that is noted. */
    gw_console_end_status();
    show_progress(w);
    fwrite(gw_text_string(&w->batch), 1, w->batch.length, stdout);
    w->reader_has_left = fflush(stdout) != 0 || ferror(stdout);
    if (gw_stop_requested()) return GW_EXIT_FINDINGS;
    if (!gw_console_flush(err)) return GW_EXIT_TROUBLE;
    if (result == GW_WALKER_STUCK) return GW_EXIT_FINDINGS;
    if (w->reader_has_left) break;
  }
  return GW_EXIT_SUCCESS;
}

static gw_exit take_all(walking *w, gw_walks walks, gw_error *err) {
  gw_exit status = GW_EXIT_SUCCESS;
  for (uint32_t i = 0; i < walks.count && status == GW_EXIT_SUCCESS && !w->reader_has_left; i++) {
    w->seed = walks.items[i].options.seed;
    w->begins_again = i > 0;
    bool begun =
        gw_walker_begin(&w->walker, w->graph, &walks.items[i].options, walks.items[i].ticket, err);
    if (!i) w->started_ms = (uint64_t)gw_steady_ms();
    status = begun ? walk(w, err) : gw_exit_for(err);
    gw_task_begin(); /* A walk that a signal cancelled is still to be closed. */
    if (!gw_walker_end(&w->walker, err)) status = GW_EXIT_TROUBLE;
  }
  return status;
}

gw_exit gw_take_walks(const gw_invocation *call, const gw_graph *graph, gw_walks walks,
                      gw_error *err) {
  bool watched = isatty(STDERR_FILENO);
  walking w = {.arena = call->arena,
               .graph = graph,
               .printer = gw_step_printer_new(
                   call->arena, graph,
                   (gw_step_style){.verbose = gw_option_given(call, &gw_verbose_option),
                                   .unvisited = gw_option_given(call, &gw_unvisited_option)}),
               .batch = {.arena = call->arena},
               .shows_progress = watched && !isatty(STDOUT_FILENO)};
  gw_signals_catch(true); /* The walk then ends after a whole line, with the database in order. */
  bool opened = gw_walker_open(&w.walker, gw_option_value(call, &gw_record_option), err);
  gw_exit status = opened ? take_all(&w, walks, err) : GW_EXIT_TROUBLE;
  gw_error unsettled;
  bool settled = !w.walker.store || gw_store_settle(w.walker.store, &unsettled);
  gw_walker_close(&w.walker);
  gw_step_printer_free(w.printer);

  gw_console_end_status();
  if (!settled && status != GW_EXIT_TROUBLE) gw_print_note("warning: %s", unsettled.message);
  if (w.stuck) gw_print_error("%s", w.stuck);
  gw_print_unreached(call->arena, graph, &w.verdict);
  if (status == GW_EXIT_SUCCESS && !w.reader_has_left) gw_print_outlook(call, w.outlook);
  if (watched && w.steps && !w.stuck && !walks.items[0].options.path.count)
    gw_print_note("%" PRIu64 " steps with seed %" PRIu64, w.steps, w.seed);
  gw_signals_pass_on();
  return status;
}
