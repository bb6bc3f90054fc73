/* graphwalker report */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "cli/console.h"
#include "cli/requests.h"
#include "service/reports.h"

enum { SECONDS_PER_DAY = 24 * 60 * 60 };

static const gw_option execution_option = {"execution", "", {"ID"}, "Only this execution."};
static const gw_option reruns_option = {
    "include-reruns", "", {0}, "Also count the reruns of shrink_failure."};
static const gw_option format_option = {
    "format", "f", {"FORMAT"}, "html, markdown, junit, mermaid or dot."};
static const gw_option output_option = {
    "output", "o", {"FILE"}, "Write here; its extension gives the format."};
static const gw_option timeout_option = {
    "draw-timeout", "", {"SECONDS"}, "How long Graphviz may draw. Default: 60."};

static bool choose_format(const gw_invocation *call, gw_report_format *format, gw_error *err) {
  static const struct {
    const char *extension;
    gw_report_format format;
  } usual[] = {{".md", GW_MARKDOWN},
               {".xml", GW_JUNIT},
               {".mmd", GW_MERMAID},
               {".dot", GW_DOT},
               {".gv", GW_DOT}};
  const char *name = gw_option_value(call, &format_option),
             *path = gw_option_value(call, &output_option);
  if (name)
    return gw_report_format_named(name, format) ||
           gw_option_refuse(call, &format_option, "html, markdown, junit, mermaid or dot", err);
  *format = GW_HTML;
  const char *extension = path ? strrchr(path, '.') : NULL;
  for (size_t i = 0; extension && i < GW_COUNT(usual); i++)
    if (strcasecmp(extension, usual[i].extension) == 0) *format = usual[i].format;
  return true;
}

static gw_report *read_report(const gw_invocation *call, gw_error *err) {
  const gw_service *service = gw_command_service(call);
  gw_files_request request = {.execution_id = gw_option_value(call, &execution_option),
                              .with_reruns = gw_option_given(call, &reruns_option)};
  if (!gw_databases_named(call, &request.paths, err)) return NULL;
  gw_report *report = gw_service_report_files(service, &request, err);
  return gw_print_warnings(service, report) ? report : NULL;
}

/* `-o *.db` would name the first shard as the output. */
static bool is_database(const char *path) {
  static const char mark[] = "SQLite format 3";
  char start[sizeof mark];
  struct stat status;
  FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
  if (!file) return false;
  bool marked = fread(start, sizeof start, 1, file) == 1 && memcmp(start, mark, sizeof mark) == 0;
  fclose(file);
  return marked;
}

static bool write_file(const char *path, const gw_text *text, gw_error *err) {
  if (is_database(path))
    return gw_fail(err, GW_INVALID_INPUT,
                   "--output would overwrite the database %s; name another file", path);
  FILE *file = fopen(path, "w");
  bool written = file && fwrite(gw_text_string(text), 1, text->length, file) == text->length;
  if (file && fclose(file) != 0) written = false;
  return written || gw_fail(err, GW_INVALID_INPUT, "cannot write %s: %s", path, strerror(errno));
}

static gw_exit run(const gw_invocation *call, gw_error *err) {
  gw_report_format format;
  uint64_t seconds = GW_DRAW_SECONDS;
  if (!choose_format(call, &format, err) ||
      !gw_option_number(call, &timeout_option, SECONDS_PER_DAY, &seconds, err))
    return GW_EXIT_TROUBLE;
  gw_report *report = read_report(call, err);
  if (!report) return GW_EXIT_TROUBLE;
  gw_error undrawn;
  if (format == GW_HTML && seconds && !gw_report_draw(report, (unsigned)seconds, &undrawn))
    gw_print_note("warning: %s", undrawn.message);
  gw_text text = {.arena = call->arena};
  gw_report_write(&text, report, format);

  const char *path = gw_option_value(call, &output_option);
  if (path && !write_file(path, &text, err)) return GW_EXIT_TROUBLE;
  if (path)
    gw_print_line("%s", gw_report_summary(report));
  else
    gw_print_page(gw_text_string(&text));
  return gw_report_outcome(report) == GW_OUTCOME_PASSED ? GW_EXIT_SUCCESS : GW_EXIT_FINDINGS;
}

const gw_command gw_report_command = {
    "report", "[OPTION]... DATABASE...", "Write one report of the runs in one or more databases.",
    (const gw_option *const[]){&gw_databases_option, &execution_option, &reruns_option,
                               &format_option, &output_option, &timeout_option, NULL},
    run};
