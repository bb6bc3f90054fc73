/* graphwalker offline */
#include <unistd.h>

#include "cli/console.h"
#include "cli/models.h"
#include "cli/requests.h"
#include "cli/walking.h"
#include "service/admission.h"

static gw_exit run(const gw_invocation *call, gw_error *err) {
  const gw_service *service = gw_command_service(call);
  gw_walk_request request;
  gw_admitted admitted = {0};
  if (!gw_walk_request_read(call, &request, err)) return GW_EXIT_TROUBLE;
  /* If the model could run, then the generator does not fit it, and that is bad usage. */
  if (!gw_print_warnings(service, gw_service_admit(service, &request, &admitted, err)))
    return admitted.graph->runnable ? GW_EXIT_TROUBLE : gw_exit_for(err);
  /* A script has `check` for these. */
  for (uint32_t i = 0; i < admitted.remarks.count && isatty(STDERR_FILENO); i++)
    gw_print_note("warning: %s", admitted.remarks.items[i]);
  gw_exit status = gw_take_walks(
      call, admitted.graph, (gw_walks){&(gw_planned_walk){.options = admitted.options}, 1, 0}, err);
  if (status == GW_EXIT_TROUBLE && err->code == GW_INVALID_GENERATOR &&
      !gw_option_given(call, &gw_model_and_generator_option))
    gw_error_set(err, err->code, "%s; -m FILE 'GENERATOR' sets one",
                 gw_copy_text(call->arena, err->message));
  return status;
}

const gw_command gw_offline_command = {
    "offline", "[OPTION]... [FILE]...", "Walk the models, and print each step as a line of JSON.",
    (const gw_option *const[]){&gw_model_and_generator_option, &gw_gw_option, &gw_seed_option,
                               &gw_start_option, &gw_global_data_option, &gw_blocked_option,
                               &gw_reset_cost_option, &gw_since_option, &gw_verbose_option,
                               &gw_unvisited_option, &gw_record_option, &gw_summary_option, NULL},
    run};
