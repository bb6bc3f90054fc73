/* graphwalker run */
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "cli/adapters.h"
#include "cli/console.h"
#include "cli/models.h"
#include "cli/report_file.h"
#include "cli/requests.h"
#include "cli/run_summary.h"
#include "cli/signals.h"
#include "cli/walking.h"
#include "graphwalker/clock.h"
#include "graphwalker/suite.h"
#include "service/output.h"
#include "service/reports.h"
#include "service/runner/test_program.h"

enum { PROGRESS_AFTER_MS = 1000, PROGRESS_EVERY_MS = 100 };

static const gw_option generator_option = {
    "generator", "", {"GENERATOR"}, "For every model, instead of its own."};
static const gw_option report_option = {
    "report", "r", {"FILE"}, "Write a report, as its extension says. May be repeated."};
static const gw_option label_option = {"label", "", {"TEXT"}, "What reports call this run."};
static const gw_option cases_option = {
    "cases", "", {"DIR"}, "Of saved failures. Default: NAME.cases beside the model."};
static const gw_option case_option = {"case", "", {"FILE"}, "Replay only this. May be repeated."};
static const gw_option timeout_option = {
    "step-timeout", "", {"SECONDS"}, "For a reply; 0 is for ever. Default: 60, with a command."};
static const gw_option failures_option = {
    "max-failures", "", {"N"}, "End after this many failed walks. Default: 20."};
static const gw_option jobs_option = {
    "jobs", "j", {"N"}, "Run N copies of the command over a suite."};

static void show_progress(gw_test_progress progress) {
  static int64_t due_ms;
  if (!due_ms) due_ms = isatty(STDERR_FILENO) ? gw_steady_ms() + PROGRESS_AFTER_MS : INT64_MAX;
  if (due_ms == INT64_MAX || gw_steady_ms() < due_ms) return;
  due_ms = gw_steady_ms() + PROGRESS_EVERY_MS;
  gw_arena scratch = {0};
  gw_console_set_status(gw_format(&scratch, "%" PRIu64 " steps passed, %" PRIu32 " failures%s",
                                  progress.steps_passed, progress.failures,
                                  progress.is_shrinking ? ", shrinking" : ""));
  gw_arena_free(&scratch);
}

static void show_warnings(const gw_service *service) { gw_print_warnings(service, true); }

static const char *folder_beside(gw_arena *arena, const char *model) {
  const char *slash = strrchr(model, '/'), *dot = strrchr(slash ? slash : model, '.');
  return gw_format(arena, "%.*s.cases", (int)(dot ? (size_t)(dot - model) : strlen(model)), model);
}

static bool read_request(const gw_invocation *call, char *const *command, gw_test_request *request,
                         gw_error *err) {
  *request = (gw_test_request){.command = command,
                               .step_timeout_ms = command ? GW_USUAL_STEP_TIMEOUT_MS : 0,
                               .max_failures = GW_USUAL_MAX_FAILURES,
                               .jobs = 1,
                               .label = gw_option_value(call, &label_option),
                               .cases_folder = gw_option_value(call, &cases_option),
                               .only_cases = gw_option_values(call, &case_option),
                               .sources = gw_model_files(call),
                               .on_progress = show_progress,
                               .on_warnings = show_warnings};
  if (!gw_option_seconds(call, &timeout_option, 0, &request->step_timeout_ms, err) ||
      !gw_option_count(call, &failures_option, UINT32_MAX, &request->max_failures, err) ||
      !gw_option_count(call, &jobs_option, GW_MAX_JOBS, &request->jobs, err) ||
      !gw_suite_options_read(call, &request->suite, err))
    return false;
  if (!command && request->jobs > 1)
    return gw_fail(err, GW_INVALID_INPUT, "--jobs needs a command to start; name it after --");
  if (!command && isatty(STDIN_FILENO))
    return gw_fail(err, GW_INVALID_INPUT,
                   "name your test program after --, as in 'graphwalker run model.json -- python3 "
                   "steps.py'; 'graphwalker source' writes one");
  gw_walk_request *walk = &request->suite.walk;
  if (!gw_walk_request_read(call, walk, err)) return false;
  walk->offline = false;
  if (!walk->has_reset_cost) walk->reset_cost = GW_USUAL_RESET_COST;
  walk->has_reset_cost = true;
  walk->generator = gw_option_value(call, &generator_option);
  if (!request->cases_folder)
    request->cases_folder = folder_beside(call->arena, request->sources.items[0]);
  return true;
}

/* Those of its words that a replay needs too. */
static const char *words_for_replay(const gw_invocation *call) {
  gw_strings words = {0};
  GW_PUSH(call->arena, &words, call->started_as);
  GW_PUSH(call->arena, &words, "run");
  gw_strings models = gw_model_files(call);
  for (uint32_t i = 0; i < models.count; i++) GW_PUSH(call->arena, &words, models.items[i]);
  const gw_option *const kept[] = {&gw_dialect_option, &timeout_option};
  for (size_t i = 0; i < GW_COUNT(kept); i++) {
    if (!gw_option_given(call, kept[i])) continue;
    GW_PUSH(call->arena, &words, gw_format(call->arena, "--%s", kept[i]->name));
    GW_PUSH(call->arena, &words, gw_option_value(call, kept[i]));
  }
  return gw_shell_words(call->arena, words);
}

static void print_result(const gw_invocation *call, const gw_test_result *result,
                         gw_strings command) {
  gw_arena *arena = call->arena;
  gw_print_test_result(
      arena, result, words_for_replay(call),
      gw_format(arena, " -- %s", command.count ? gw_shell_words(arena, command) : "COMMAND"));
}

static bool write_reports(const gw_invocation *call, gw_report *report, gw_strings sources,
                          gw_error *err) {
  gw_strings paths = gw_option_values(call, &report_option);
  bool all_written = true;
  for (uint32_t i = 0; i < paths.count; i++) {
    gw_text text =
        gw_report_text(call->arena, report, gw_format_of_file(paths.items[i]), GW_DRAW_SECONDS);
    all_written &= gw_output_write(paths.items[i], "--report", &text, sources, err);
  }
  return all_written;
}

static gw_exit test_and_report(const gw_invocation *call, const gw_service *service,
                               const gw_test_request *request, gw_strings command, gw_error *err) {
  gw_test_result result;
  gw_observer observer = gw_cancel_on_stop();
  bool finished =
      gw_print_warnings(service, gw_service_test(service, request, &observer, &result, err));
  gw_console_end_status();
  if (!result.execution_ids.count && !finished) return gw_exit_for(err);
  if (!result.execution_ids.count && !result.shortfalls.count) {
    gw_print_note("this shard has no path, so nothing ran");
    return GW_EXIT_SUCCESS;
  }
  print_result(call, &result, command);
  *err = (gw_error){0}; /* It is among the shortfalls. */
  gw_report *report = gw_service_report(service, result.execution_ids, request->suite.shard, err);
  if (!gw_print_warnings(service, report)) return GW_EXIT_TROUBLE;
  gw_print_aside("%s Seed %" PRIu64 ".", gw_report_summary(report), result.seed);
  if (!write_reports(call, report, request->sources, err)) return GW_EXIT_TROUBLE;
  if (gw_report_outcome(report) == GW_OUTCOME_PASSED && finished) return GW_EXIT_SUCCESS;
  return finished || result.failures.count ? GW_EXIT_FINDINGS : GW_EXIT_TROUBLE;
}

static gw_exit run(const gw_invocation *whole, gw_error *err) {
  gw_invocation call = *whole;
  call.arguments.count -= call.after_dashes.count;
  gw_strings command = call.after_dashes;
  gw_test_request request;
  if (!read_request(&call, command.count ? (char *const *)command.items : NULL, &request, err))
    return GW_EXIT_TROUBLE;
  gw_store_options settings = gw_store_defaults();
  settings.path = gw_option_value(&call, &gw_record_option);
  settings.max_executions += 2 * request.jobs; /* Each holds a walk and one of its reruns. */
  gw_service service = *gw_command_service(&call);
  if (!(service.store = gw_store_open(&settings, err))) return GW_EXIT_TROUBLE;
  if (settings.path) GW_PUSH(call.arena, &request.sources, settings.path);
  gw_offer_adapters(call.arena, call.started_as);
  gw_signals_catch(false); /* Being killed would leave the command behind. */
  gw_exit status = test_and_report(&call, &service, &request, command, err);
  gw_error unsettled;
  if (!gw_store_settle(service.store, &unsettled)) gw_print_note("warning: %s", unsettled.message);
  gw_store_close(service.store);
  gw_signals_pass_on();
  return status;
}

const gw_command gw_run_command = {
    "run", "[OPTION]... [FILE]... [-- COMMAND...]",
    "Test a system: walk, shrink each failure, go on around it, and report.",
    (const gw_option *const[]){&gw_model_and_generator_option,
                               &gw_gw_option,
                               &generator_option,
                               &gw_generator_of_option,
                               &gw_start_of_option,
                               &gw_dialect_option,
                               &gw_seed_option,
                               &gw_start_option,
                               &gw_global_data_option,
                               &gw_blocked_option,
                               &gw_reset_cost_option,
                               &gw_since_option,
                               &report_option,
                               &label_option,
                               &gw_record_option,
                               &cases_option,
                               &case_option,
                               &timeout_option,
                               &failures_option,
                               &jobs_option,
                               &gw_length_option,
                               &gw_shards_option,
                               &gw_shard_option,
                               NULL},
    run};
