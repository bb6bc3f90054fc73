#include "cli/requests.h"

#include "cli/console.h"
#include "cli/models.h"

/* Java's letter is d, and Rust's s. */
const gw_option gw_seed_option = {
    "seed", "sd", {"N"}, "Repeat a walk. 0 means the file's or a new seed."};
const gw_option gw_start_option = {"start-element", "e", {"NAME"}, "Start at this vertex or edge."};
const gw_option gw_global_data_option = {
    "global-data", "", {"SCRIPT"}, "Set global variables first, as in 'n = 1'."};

const gw_option gw_reset_cost_option = {
    "reset-cost", "", {"N"}, "Starting afresh is allowed, and costs as much as N edges."};

const gw_service *gw_command_service(const gw_invocation *call) {
  static const gw_vocabulary vocabulary = {.start = "--start-element",
                                           .lists_elements = "'graphwalker convert'",
                                           .validates = "'graphwalker check'"};
  gw_service *service = GW_NEW(call->arena, gw_service, 1);
  *service = (gw_service){.arena = call->arena,
                          .vocabulary = &vocabulary,
                          .warnings = GW_NEW(call->arena, gw_strings, 1)};
  return service;
}

bool gw_print_warnings(const gw_service *service, bool ok) {
  for (uint32_t i = 0; i < service->warnings->count; i++)
    gw_print_note("warning: %s", service->warnings->items[i]);
  service->warnings->count = 0;
  return ok;
}

bool gw_walk_request_read(const gw_invocation *call, gw_walk_request *request, gw_error *err) {
  *request = (gw_walk_request){.global_data = gw_option_value(call, &gw_global_data_option),
                               .start = gw_option_value(call, &gw_start_option),
                               .offline = true};
  bool skip_blocked = true;
  if (!gw_option_truth(call, &gw_blocked_option, &skip_blocked, err) ||
      !gw_option_number(call, &gw_seed_option, UINT64_MAX, &request->seed, err) ||
      !gw_option_number(call, &gw_reset_cost_option, GW_MAX_RESET_COST, &request->reset_cost, err))
    return false;
  request->has_reset_cost = gw_option_given(call, &gw_reset_cost_option);
  request->has_seed = request->seed != 0;
  request->walk_blocked = !skip_blocked;
  return (request->source.document = gw_models_load(call, NULL, err)) &&
         gw_earlier_models_load(call, &request->since.document, err);
}

const gw_option gw_length_option = {"max-length", "l", {"N"}, "The most edges in a path."};
const gw_option gw_shards_option = {"shards", "", {"N"}, "Balance the paths over N jobs."};
const gw_option gw_shard_option = {"shard", "", {"K"}, "Only the paths of job K, from 1."};

bool gw_suite_options_read(const gw_invocation *call, gw_suite_request *request, gw_error *err) {
  request->shards = 1;
  if (gw_option_given(call, &gw_shard_option) && !gw_option_given(call, &gw_shards_option))
    return gw_fail(err, GW_INVALID_INPUT, "--shard needs --shards, the number of jobs");
  return gw_option_count(call, &gw_length_option, UINT32_MAX, &request->max_length, err) &&
         gw_option_count(call, &gw_shards_option, GW_MAX_SHARDS, &request->shards, err) &&
         gw_option_count(call, &gw_shard_option, request->shards, &request->shard, err);
}

gw_exit gw_exit_for(const gw_error *err) {
  return err->code == GW_INVALID_MODEL ? GW_EXIT_FINDINGS : GW_EXIT_TROUBLE;
}

const gw_option gw_databases_option = {"db", "", {"FILE"}, "A database. May be repeated."};

bool gw_databases_named(const gw_invocation *call, gw_strings *paths, gw_error *err) {
  *paths = (gw_strings){0};
  for (uint32_t i = 0; i < call->arguments.count; i++) {
    const gw_argument *argument = &call->arguments.items[i];
    if (!argument->option || argument->option == &gw_databases_option)
      GW_PUSH(call->arena, paths, argument->values[0]);
  }
  return paths->count || gw_fail(err, GW_INVALID_INPUT, "name a database; --help shows how");
}
