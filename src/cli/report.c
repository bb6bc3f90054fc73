/* graphwalker report */
#include "cli/console.h"
#include "cli/report_file.h"
#include "cli/requests.h"
#include "service/output.h"
#include "service/reports.h"

enum { SECONDS_PER_DAY = 24 * 60 * 60 };

static const gw_option execution_option = {"execution", "", {"ID"}, "Only this execution."};
static const gw_option shard_option = {"shard", "", {"K"}, "Only this shard of a suite, from 1."};
static const gw_option reruns_option = {
    "include-reruns", "", {0}, "Also count the reruns of shrink_failure."};
static const gw_option format_option = {
    "format", "f", {"FORMAT"}, "html, markdown, junit, mermaid or dot."};
static const gw_option output_option = {
    "output", "o", {"FILE"}, "Write here; its extension gives the format."};
static const gw_option timeout_option = {
    "draw-timeout", "", {"SECONDS"}, "How long Graphviz may draw. Default: 60."};

static bool choose_format(const gw_invocation *call, gw_report_format *format, gw_error *err) {
  const char *name = gw_option_value(call, &format_option);
  *format = gw_format_of_file(gw_option_value(call, &output_option));
  return !name || gw_report_format_named(name, format) ||
         gw_option_refuse(call, &format_option, "html, markdown, junit, mermaid or dot", err);
}

static gw_report *read_report(const gw_invocation *call, gw_strings paths, gw_error *err) {
  const gw_service *service = gw_command_service(call);
  gw_files_request request = {.paths = paths,
                              .execution_id = gw_option_value(call, &execution_option),
                              .with_reruns = gw_option_given(call, &reruns_option)};
  if (!gw_option_count(call, &shard_option, GW_MAX_SHARDS, &request.shard, err)) return NULL;
  gw_report *report = gw_service_report_files(service, &request, err);
  return gw_print_warnings(service, report) ? report : NULL;
}

static gw_exit run(const gw_invocation *call, gw_error *err) {
  gw_report_format format;
  gw_strings databases;
  uint64_t seconds = GW_DRAW_SECONDS;
  if (!choose_format(call, &format, err) ||
      !gw_option_number(call, &timeout_option, SECONDS_PER_DAY, &seconds, err) ||
      !gw_databases_named(call, &databases, err))
    return GW_EXIT_TROUBLE;
  gw_report *report = read_report(call, databases, err);
  if (!report) return GW_EXIT_TROUBLE;
  gw_text text = gw_report_text(call->arena, report, format, (unsigned)seconds);

  const char *path = gw_option_value(call, &output_option);
  if (path && !gw_output_write(path, "--output", &text, databases, err)) return GW_EXIT_TROUBLE;
  if (path)
    gw_print_line("%s", gw_report_summary(report));
  else
    gw_print_page(gw_text_string(&text));
  return gw_report_outcome(report) == GW_OUTCOME_PASSED ? GW_EXIT_SUCCESS : GW_EXIT_FINDINGS;
}

const gw_command gw_report_command = {
    "report", "[OPTION]... DATABASE...", "Write one report of the runs in one or more databases.",
    (const gw_option *const[]){&gw_databases_option, &execution_option, &shard_option,
                               &reruns_option, &format_option, &output_option, &timeout_option,
                               NULL},
    run};
