#include "mcp/reports/tools.h"

#include <string.h>
#include <strings.h>

#include "mcp/drafts/arguments.h"
#include "mcp/files.h"
#include "service/reports.h"

/* What Mermaid draws unless its host raises `maxEdges` and `maxTextSize`. */
enum { MERMAID_MOST_LINKS = 500, MERMAID_MOST_CHARACTERS = 50000 };
enum { DRAW_SECONDS = 20 }; /* Many hosts give up on a call after a minute. */

static const char *const diagram_formats[] = {"mermaid", "dot", NULL};
static const char *const report_formats[] = {"markdown", "junit", "html", NULL};
static const char *const outcomes[] = {"passed", "planned", "incomplete", "failed", NULL};

/* Adds the format's name to the result. */
static gw_report_format choose_format(gw_call *call, const cJSON *args, const char *const *choices,
                                      unsigned usual) {
  const char *name = choices[gw_arg_choice(args, "format", choices, usual)];
  gw_json_add(call->result, "format", gw_json_string(name));
  gw_report_format format = GW_MERMAID;
  gw_report_format_named(name, &format);
  return format;
}

static gw_report *report_of(gw_call *call, const char *id, gw_strings others, uint32_t shard,
                            gw_error *err) {
  gw_strings ids = {&id, 1, 0};
  for (uint32_t i = 0; i < others.count; i++) GW_PUSH(call->arena, &ids, others.items[i]);
  return gw_service_report(call->service, ids, shard, err);
}

static const gw_document *document_of(gw_call *call, const cJSON *args, gw_error *err) {
  if (!gw_arg(args, "draft_id")) return gw_arg_document(call, args, err);
  uint64_t revision;
  return gw_draft_document(call->store, gw_arg_draft(call->arena, args, "revision"), call->arena,
                           &revision, err);
}

static bool write_diagram(gw_call *call, const cJSON *args, gw_report_format format, gw_text *out,
                          gw_error *err) {
  const char *execution_id = gw_arg_string(args, "execution_id");
  if (execution_id) {
    const gw_report *report = report_of(call, execution_id, (gw_strings){0}, 0, err);
    if (report) gw_report_write(out, report, format);
    return report != NULL;
  }
  const gw_document *document = document_of(call, args, err);
  if (document) gw_diagram_write(out, document, format);
  return document != NULL;
}

static void warn_if_large_for_mermaid(gw_call *call, const gw_text *diagram) {
  size_t lines = 0;
  for (size_t i = 0; i < diagram->length; i++) lines += diagram->bytes[i] == '\n';
  if (lines > MERMAID_MOST_LINKS || diagram->length > MERMAID_MOST_CHARACTERS)
    gw_call_warn(call,
                 "by default Mermaid draws at most %d links and %d characters; for a model this "
                 "large, ask for the format dot",
                 MERMAID_MOST_LINKS, MERMAID_MOST_CHARACTERS);
}

static bool render_model(gw_call *call, const cJSON *args, gw_error *err) {
  static const char *const sources[] = {"draft_id", "model", "execution_id", NULL};
  if (!gw_args_check_source(args, sources, err) || !gw_args_check_revision(args, err)) return false;
  gw_report_format format = choose_format(call, args, diagram_formats, 0);
  gw_text text = {.arena = call->arena};
  if (!write_diagram(call, args, format, &text, err)) return false;
  if (format == GW_MERMAID) warn_if_large_for_mermaid(call, &text);
  gw_json_add(call->result, "text", gw_json_string(text.bytes));
  return true;
}

/* Its index in `report_formats`. */
static unsigned format_of_file(const char *path) {
  static const char *const extensions[] = {".md", ".xml", ".html"};
  const char *extension = path ? strrchr(path, '.') : NULL;
  for (unsigned i = 0; extension && i < GW_COUNT(extensions); i++)
    if (strcasecmp(extension, extensions[i]) == 0) return i;
  return 0;
}

static bool export_report(gw_call *call, const cJSON *args, gw_error *err) {
  uint64_t shard = gw_arg_u64(args, "shard", 0);
  if (shard > GW_MAX_SHARDS)
    return gw_fail(err, GW_INVALID_INPUT, "shard must be from 1 to %d, or be left out",
                   GW_MAX_SHARDS);
  gw_report *report = report_of(call, gw_arg_string(args, "execution_id"),
                                gw_arg_strings(call->arena, args, "merge"), (uint32_t)shard, err);
  if (!report) return false;
  gw_json_add(call->result, "outcome", gw_json_string(gw_outcome_name(gw_report_outcome(report))));
  gw_json_add(call->result, "summary", gw_json_string(gw_report_summary(report)));
  gw_json_add(call->result, "excluded", gw_json_unsigned(gw_report_excluded(report)));
  gw_destination to = gw_arg_destination(call, args);
  gw_report_format format = choose_format(call, args, report_formats, format_of_file(to.path));
  gw_error undrawn;
  if (format == GW_HTML && !gw_report_draw(report, DRAW_SECONDS, &undrawn))
    gw_call_warn(call, "%s", undrawn.message);
  gw_text text = {.arena = call->arena};
  gw_report_write(&text, report, format);
  if (to.path) return gw_root_write(call->service, to, &text, err);
  gw_json_add(call->result, "text", gw_json_string(text.bytes));
  return true;
}

static const gw_field render_input[] = {
    GW_FIELD("draft_id", STRING, OPTIONAL, NULL),
    GW_FIELD("revision", U64, OPTIONAL, "Of the draft. Default: current."),
    GW_FIELD("model", MODEL, OPTIONAL, "A GraphWalker JSON document."),
    GW_MODEL_FILE,
    GW_FIELD("execution_id", STRING, OPTIONAL, NULL),
    GW_FIELD("format", STRING, OPTIONAL, "Default: mermaid.", .choices = diagram_formats),
    {0}};
static const gw_field render_output[] = {
    GW_FIELD("format", STRING, REQUIRED, NULL, .choices = diagram_formats),
    GW_FIELD("text", STRING, REQUIRED, NULL),
    {0}};

static const gw_field export_input[] = {
    GW_FIELD("execution_id", STRING, REQUIRED, NULL),
    GW_FIELD("merge", STRINGS, OPTIONAL,
             "More execution ids, such as a suite's; coverage adds up."),
    GW_FIELD("shard", U64, OPTIONAL, "Judge only this shard of the suite."),
    GW_FIELD("format", STRING, OPTIONAL,
             "Default: the file's, or markdown. html is large: save it, do not read it.",
             .choices = report_formats),
    GW_GROUP(gw_destination_input),
    {0}};
static const gw_field export_output[] = {
    GW_FIELD("outcome", STRING, REQUIRED, NULL, .choices = outcomes),
    GW_FIELD("summary", STRING, REQUIRED, NULL),
    GW_FIELD("excluded", U64, REQUIRED, "How many elements are blocked or avoided."),
    GW_FIELD("format", STRING, REQUIRED, NULL, .choices = report_formats),
    GW_FIELD("text", STRING, SOMETIMES, "Unless file was given."),
    GW_GROUP(gw_destination_output),
    {0}};

const gw_tool gw_report_tools[] = {
    {.name = "render_model",
     .description =
         "Draw a model as Mermaid or Graphviz DOT text, to show or review it. Give one "
         "of draft_id, model, file and execution_id; an execution's diagram marks what is "
         "uncovered, excluded or failed.",
     .input = render_input,
     .output = render_output,
     .effect = GW_TOOL_READS,
     .run = render_model},
    {.name = "export_report",
     .description = "Report on an execution and all its attempts: outcome, coverage, requirements "
                    "and the steps to each failure.",
     .input = export_input,
     .output = export_output,
     .effect = GW_TOOL_READS,
     .run = export_report},
    {0}};
