/* graphwalker check */
#include "cli/console.h"
#include "cli/models.h"
#include "graphwalker/validate.h"
#include "graphwalker/walk.h"

static gw_exit run(const gw_invocation *call, gw_error *err) {
  gw_strings warnings = {0};
  const gw_document *document = gw_models_load_unblocked(call, &warnings, err);
  if (!document) return GW_EXIT_TROUBLE;
  const gw_graph *graph = gw_graph_new(call->arena, document);
  gw_strings generators = gw_generators_of(call->arena, document, NULL);
  gw_findings findings = {0};
  bool valid = gw_validate(graph, generators, false, call->arena, &findings);
  gw_analyse(graph, call->arena, &findings);

  /* Scripts look for this sentence at the start of the output. */
  if (valid) gw_print_line("No issues found with the model(s).");
  for (uint32_t i = 0; i < findings.count; i++) {
    if (findings.items[i].severity == GW_WARNING)
      GW_PUSH(call->arena, &warnings, findings.items[i].message);
    else
      gw_print_line("%s", findings.items[i].message);
  }
  for (uint32_t i = 0; i < warnings.count; i++) gw_print_line("warning: %s", warnings.items[i]);
  return valid ? GW_EXIT_SUCCESS : GW_EXIT_FINDINGS;
}

const gw_command gw_check_command = {
    "check", "[OPTION]... [FILE]...", "List what is wrong with the models, and what looks wrong.",
    (const gw_option *const[]){&gw_model_and_generator_option, &gw_gw_option, &gw_blocked_option,
                               NULL},
    run};
