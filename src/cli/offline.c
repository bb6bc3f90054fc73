/* graphwalker offline */
#include "cli/models.h"
#include "cli/walk_options.h"
#include "cli/walking.h"

static gw_exit run(const gw_invocation *call, gw_error *err) {
  gw_walk_options options;
  const gw_graph *graph = gw_walk_options_read(call, &options, err);
  if (!graph) return GW_EXIT_TROUBLE;
  gw_exit status = gw_take_walks(call, graph, (gw_walks){&options, 1, 0}, err);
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
                               &gw_verbose_option, &gw_unvisited_option, &gw_record_option, NULL},
    run};
