/* graphwalker convert */
#include <strings.h>

#include "cli/console.h"
#include "cli/models.h"
#include "graphwalker/graphml.h"
#include "graphwalker/model_json.h"
#include "graphwalker/report.h"

static const gw_option format_option = {
    "format", "f", {"FORMAT"}, "json (default), graphml, dot or mermaid."};
static const gw_option blocked_option = {
    "blocked", "b", {"true|false"}, "Leave out blocked elements. Default: false."};

static bool convert(const gw_invocation *call, gw_error *err) {
  const char *name = gw_option_value(call, &format_option);
  bool as_json = !name || strcasecmp(name, "json") == 0, remove_blocked = false;
  bool as_graphml = name && strcasecmp(name, "graphml") == 0;
  gw_report_format format = GW_DOT;
  if (!as_json && !as_graphml &&
      (!gw_report_format_named(name, &format) || (format != GW_DOT && format != GW_MERMAID)))
    return gw_option_refuse(call, &format_option, "json, graphml, dot or mermaid", err);
  if (!gw_option_truth(call, &blocked_option, &remove_blocked, err)) return false;
  gw_document *document = gw_models_load(call, NULL, err);
  if (!document) return false;
  if (remove_blocked) gw_models_remove_blocked(call->arena, document);

  gw_text out = {.arena = call->arena};
  if (as_json) {
    gw_text_add(&out, cJSON_Print(gw_document_to_json(document)));
    gw_text_add_char(&out, '\n');
  } else if (as_graphml) {
    if (!gw_document_to_graphml(&out, document, err)) return false;
  } else {
    gw_diagram_write(&out, document, format);
  }
  gw_print_page(gw_text_string(&out));
  return true;
}

static gw_exit run(const gw_invocation *call, gw_error *err) {
  return convert(call, err) ? GW_EXIT_SUCCESS : GW_EXIT_TROUBLE;
}

const gw_command gw_convert_command = {
    "convert", "[OPTION]... [FILE]...", "Print the models as JSON, for yEd, or as a diagram.",
    (const gw_option *const[]){&gw_input_option, &format_option, &blocked_option, NULL}, run};
