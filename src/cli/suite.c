/* graphwalker suite */
#include "cli/console.h"
#include "cli/models.h"
#include "cli/requests.h"
#include "cli/walking.h"
#include "graphwalker/walk_json.h"
#include "service/suites.h"

static const gw_option steps_option = {"steps", "", {0}, "Print each step, as offline does."};

static gw_exit print_paths(gw_arena *arena, const gw_suite_reply *reply, gw_error *err) {
  gw_path_writer writer = gw_path_writer_new(arena, reply->graph);
  gw_arena scratch = {0};
  gw_arena *before = gw_json_use(&scratch);
  for (uint32_t i = 0; i < reply->chosen.count; i++) {
    const cJSON *path =
        gw_path_json(&scratch, &writer, &reply->suite, &reply->tickets[reply->chosen.items[i]]);
    gw_print_line("%s", gw_json_text(&scratch, path));
    gw_arena_reset(&scratch);
  }
  gw_json_use(before);
  gw_arena_free(&scratch);
  return gw_console_flush(err) ? GW_EXIT_SUCCESS : GW_EXIT_TROUBLE;
}

static gw_exit walk_paths(const gw_invocation *call, const gw_suite_reply *reply, gw_error *err) {
  gw_walks walks = {0};
  for (uint32_t i = 0; i < reply->chosen.count; i++) {
    uint32_t path = reply->chosen.items[i];
    GW_PUSH(call->arena, &walks,
            (gw_planned_walk){gw_suite_replay(reply->walk, &reply->suite.paths.items[path]),
                              &reply->tickets[path]});
  }
  return gw_take_walks(call, reply->graph, walks, err);
}

static bool asks_for_steps(const gw_invocation *call) {
  return gw_option_given(call, &steps_option) || gw_option_given(call, &gw_verbose_option) ||
         gw_option_given(call, &gw_record_option);
}

static gw_exit run(const gw_invocation *call, gw_error *err) {
  const gw_service *service = gw_command_service(call);
  gw_suite_request request = {0};
  gw_suite_reply reply;
  if (!gw_suite_options_read(call, &request, err) ||
      !gw_walk_request_read(call, &request.walk, err))
    return GW_EXIT_TROUBLE;
  if (!gw_print_warnings(service, gw_service_suite(service, &request, &reply, err)))
    return gw_exit_for(err);

  gw_exit status =
      asks_for_steps(call) ? walk_paths(call, &reply, err) : print_paths(call->arena, &reply, err);
  const gw_verdict *verdict = &reply.suite.verdict;
  if (status == GW_EXIT_SUCCESS) gw_print_outlook(call, reply.suite.outlook);
  if (status != GW_EXIT_SUCCESS || verdict->reason == GW_NO_REASON) return status;
  gw_print_error("%s: the paths do not meet the stop condition. Not reached:",
                 gw_reason_name(verdict->reason));
  gw_print_unreached(call->arena, reply.graph, verdict);
  return GW_EXIT_FINDINGS;
}

const gw_command gw_suite_command = {
    "suite", "[OPTION]... [FILE]...",
    "Print independent paths from the start that together cover the models.",
    (const gw_option *const[]){&gw_model_and_generator_option, &gw_gw_option, &gw_start_option,
                               &gw_global_data_option, &gw_blocked_option, &gw_reset_cost_option,
                               &gw_since_option, &gw_length_option, &gw_shards_option,
                               &gw_shard_option, &steps_option, &gw_verbose_option,
                               &gw_record_option, &gw_summary_option, NULL},
    run};
