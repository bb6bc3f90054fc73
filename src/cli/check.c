/* graphwalker check */
#include "cli/console.h"
#include "cli/models.h"
#include "cli/requests.h"
#include "graphwalker/inference.h"
#include "service/validation.h"

static void print_all(const char *prefix, gw_strings lines) {
  for (uint32_t i = 0; i < lines.count; i++) gw_print_line("%s%s", prefix, lines.items[i]);
}

/* Other files keep the one line of output that Java GraphWalker gives, which programs compare. */
static bool asks_for_dialect(const gw_document *document) {
  bool asks = gw_inferred_dialect(document, GW_RHAI) == GW_JAVASCRIPT;
  for (uint32_t i = 0; i < document->models.count; i++)
    asks |= document->models.items[i].has_dialect;
  return asks;
}

static gw_exit run(const gw_invocation *call, gw_error *err) {
  const gw_service *service = gw_command_service(call);
  gw_model_source source = {.document = gw_models_load_unblocked(call, service->warnings, err)};
  gw_validation validation;
  if (!source.document || !gw_service_validate(service, source, &validation, err))
    return GW_EXIT_TROUBLE;
  /* Scripts look for this sentence at the start of the output. */
  if (validation.valid) gw_print_line("No issues found with the model(s).");
  print_all("", validation.issues);
  print_all("warning: ", *service->warnings);
  print_all("warning: ", validation.warnings);
  if (asks_for_dialect(source.document))
    gw_print_line("dialect: %s", gw_document_dialect_name(source.document));
  return validation.valid ? GW_EXIT_SUCCESS : GW_EXIT_FINDINGS;
}

const gw_command gw_check_command = {
    "check", "[OPTION]... [FILE]...", "List what is wrong with the models, and what looks wrong.",
    (const gw_option *const[]){&gw_model_and_generator_option, &gw_gw_option, &gw_blocked_option,
                               NULL},
    run};
