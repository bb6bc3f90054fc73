/* graphwalker offline: a whole walk, printed in batches of whole lines. With a database, a batch is
 * committed before it is printed. */
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/models.h"
#include "cli/step_printer.h"
#include "cli/walk_options.h"
#include "cli/walker.h"

enum {
  BATCH_BYTES = 256 * 1024,
  BATCH_MS = 250,
  STEPS_PER_CLOCK_READING = 64, /* Reading the clock costs as much as a step. */
  PROGRESS_AFTER_MS = 1000,
};

static const gw_option verbose_option = {
    "verbose", "o", {0}, "Add the id, model, data, properties and actions."};
static const gw_option unvisited_option = {
    "unvisited", "u", {0}, "Add what is unvisited in the current model."};
static const gw_option database_option = {"db", "", {"FILE"}, "Record the run in this database."};

typedef struct {
  gw_arena *arena;
  const gw_graph *graph;
  gw_walk_options options;
  gw_walker walker;
  gw_step_printer *printer;
  gw_text batch;
  uint64_t steps, started_ms, elapsed_ms;
  uint64_t progress_due_ms; /* Never, unless someone is watching. */
  gw_strings explanation;   /* Of why the walk is stuck. */
} offline;

static volatile sig_atomic_t stop_signal;

static void on_signal(int number) { stop_signal = number; }

/* The first signal ends the walk after a whole line, with the database in order. */
static void catch_signal(int number) {
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND}, before;
  sigaction(number, NULL, &before);
  if (before.sa_handler != SIG_IGN) sigaction(number, &action, NULL);
}

static uint64_t now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static void show_progress(offline *o) {
  if (o->elapsed_ms < o->progress_due_ms) return;
  o->progress_due_ms = o->elapsed_ms + BATCH_MS;
  gw_statistics now = gw_walk_statistics(o->walker.walk);
  fprintf(stderr, "\r%" PRIu64 " steps, %" PRIu32 " of %" PRIu32 " edges", o->steps,
          now.visited_edges, now.edges);
}

static void end_progress(const offline *o) {
  if (o->progress_due_ms > PROGRESS_AFTER_MS && o->progress_due_ms != UINT64_MAX)
    fputs("\r\033[K", stderr);
}

static void explain(offline *o, const gw_error *err) {
  const gw_verdict *verdict = gw_walk_verdict(o->walker.walk);
  gw_strings *lines = &o->explanation;
  GW_PUSH(o->arena, lines,
          gw_format(o->arena, "%s after %" PRIu64 " steps with seed %" PRIu64 ": %s",
                    gw_reason_name(verdict->reason), o->steps, o->options.seed, err->message));
  for (uint32_t i = 0; i < verdict->count; i++)
    GW_PUSH(o->arena, lines,
            gw_format(o->arena, "  %s: %s",
                      gw_graph_place(o->graph, verdict->unreached[i].element, o->arena),
                      verdict->unreached[i].detail));
  if (verdict->total > verdict->count)
    GW_PUSH(o->arena, lines,
            gw_format(o->arena, "  and %" PRIu32 " more", verdict->total - verdict->count));
}

static gw_walker_result walk_batch(offline *o, gw_error *err) {
  uint64_t due_ms = o->elapsed_ms + BATCH_MS;
  do {
    gw_walker_result result = gw_walker_step(&o->walker, o->elapsed_ms, err);
    if (result == GW_WALKER_STUCK) explain(o, err);
    if (result != GW_WALKER_STEPPED) return result;
    gw_print_step(o->printer, o->walker.walk, &o->batch);
    if (++o->steps % STEPS_PER_CLOCK_READING == 0) o->elapsed_ms = now_ms() - o->started_ms;
  } while (o->batch.length < BATCH_BYTES && o->elapsed_ms < due_ms && !stop_signal);
  show_progress(o);
  return GW_WALKER_STEPPED;
}

static gw_exit walk(offline *o, gw_error *err) {
  o->started_ms = now_ms();
  for (gw_walker_result result = GW_WALKER_STEPPED; result != GW_WALKER_COMPLETED;) {
    gw_text_clear(&o->batch);
    o->elapsed_ms = now_ms() - o->started_ms;
    result = walk_batch(o, err);
    if (result == GW_WALKER_BROKEN || !gw_walker_pause(&o->walker, err)) return GW_EXIT_TROUBLE;
    *err = (gw_error){0}; /* The explanation holds it. */
    fwrite(gw_text_string(&o->batch), 1, o->batch.length, stdout);
    bool reader_is_there = fflush(stdout) == 0 && !ferror(stdout);
    if (stop_signal) return GW_EXIT_FINDINGS;
    if (!gw_console_flush(err)) return GW_EXIT_TROUBLE;
    if (result == GW_WALKER_STUCK) return GW_EXIT_FINDINGS;
    if (!reader_is_there) break;
  }
  return GW_EXIT_SUCCESS;
}

static gw_exit run(const gw_invocation *call, gw_error *err) {
  bool watched = isatty(STDERR_FILENO);
  offline o = {
      .arena = call->arena,
      .batch = {.arena = call->arena},
      .progress_due_ms = watched && !isatty(STDOUT_FILENO) ? PROGRESS_AFTER_MS : UINT64_MAX};
  if (!(o.graph = gw_walk_options_read(call, &o.options, err))) return GW_EXIT_TROUBLE;
  o.printer = gw_step_printer_new(call->arena, o.graph, gw_option_given(call, &verbose_option),
                                  gw_option_given(call, &unvisited_option));
  catch_signal(SIGINT);
  catch_signal(SIGTERM);
  bool begun =
      gw_walker_begin(&o.walker, o.graph, &o.options, gw_option_value(call, &database_option), err);
  gw_exit status = begun ? walk(&o, err) : gw_exit_for(err);
  if (!gw_walker_end(&o.walker, err)) status = GW_EXIT_TROUBLE;
  gw_step_printer_free(o.printer);

  end_progress(&o);
  for (uint32_t i = 0; i < o.explanation.count; i++) gw_print_error("%s", o.explanation.items[i]);
  if (watched && o.steps && !o.explanation.count)
    gw_print_note("%" PRIu64 " steps with seed %" PRIu64, o.steps, o.options.seed);
  if (stop_signal) raise(stop_signal);
  return status;
}

const gw_command gw_offline_command = {
    "offline", "[OPTION]... [FILE]...", "Walk the models, and print each step as a line of JSON.",
    (const gw_option *const[]){&gw_model_and_generator_option, &gw_gw_option, &gw_seed_option,
                               &gw_start_option, &gw_global_data_option, &gw_blocked_option,
                               &verbose_option, &unvisited_option, &database_option, NULL},
    run};
