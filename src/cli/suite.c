/* graphwalker suite */
#include "cli/console.h"
#include "cli/models.h"
#include "cli/walk_options.h"
#include "cli/walking.h"
#include "graphwalker/walk_json.h"

static const gw_option length_option = {"max-length", "l", {"N"}, "The most edges in a path."};
static const gw_option shards_option = {"shards", "", {"N"}, "Balance the paths over N jobs."};
static const gw_option shard_option = {"shard", "", {"K"}, "Only the paths of job K, from 1."};
static const gw_option steps_option = {"steps", "", {0}, "Print each step, as offline does."};

/* `shard` is from 1, or 0 for all. */
static gw_indexes paths_of(gw_arena *arena, const gw_suite *suite, uint32_t shard) {
  gw_indexes chosen = {0};
  for (uint32_t i = 0; i < suite->paths.count; i++)
    if (!shard || suite->paths.items[i].shard + 1 == shard) GW_PUSH(arena, &chosen, i);
  return chosen;
}

static gw_exit print_paths(gw_arena *arena, const gw_graph *graph, const gw_suite *suite,
                           gw_indexes chosen, gw_error *err) {
  gw_path_writer writer = gw_path_writer_new(arena, graph);
  gw_arena scratch = {0};
  gw_arena *before = gw_json_use(&scratch);
  for (uint32_t i = 0; i < chosen.count; i++) {
    const cJSON *path = gw_path_json(&scratch, &writer, suite, chosen.items[i]);
    gw_print_line("%s", gw_json_text(&scratch, path));
    gw_arena_reset(&scratch);
  }
  gw_json_use(before);
  gw_arena_free(&scratch);
  return gw_console_flush(err) ? GW_EXIT_SUCCESS : GW_EXIT_TROUBLE;
}

static gw_exit walk_paths(const gw_invocation *call, const gw_graph *graph, gw_walk_options options,
                          const gw_suite *suite, gw_indexes chosen, gw_error *err) {
  gw_walks walks = {0};
  for (uint32_t i = 0; i < chosen.count; i++)
    GW_PUSH(call->arena, &walks, gw_suite_replay(options, &suite->paths.items[chosen.items[i]]));
  return gw_take_walks(call, graph, walks, err);
}

static bool asks_for_steps(const gw_invocation *call) {
  return gw_option_given(call, &steps_option) || gw_option_given(call, &gw_verbose_option) ||
         gw_option_given(call, &gw_record_option);
}

static bool read_counts(const gw_invocation *call, gw_suite_options *options, uint32_t *shard,
                        gw_error *err) {
  if (gw_option_given(call, &shard_option) && !gw_option_given(call, &shards_option))
    return gw_fail(err, GW_INVALID_INPUT, "--shard needs --shards, the number of jobs");
  return gw_option_count(call, &length_option, UINT32_MAX, &options->max_length, err) &&
         gw_option_count(call, &shards_option, GW_MAX_SHARDS, &options->shards, err) &&
         gw_option_count(call, &shard_option, options->shards, shard, err);
}

static gw_exit run(const gw_invocation *call, gw_error *err) {
  gw_suite_options options = {.shards = 1};
  uint32_t shard = 0;
  if (!read_counts(call, &options, &shard, err)) return GW_EXIT_TROUBLE;
  const gw_graph *graph = gw_walk_options_read(call, &options.walk, err);
  if (!graph) return GW_EXIT_TROUBLE;
  gw_suite suite;
  if (!gw_suite_make(call->arena, graph, &options, &suite, err)) return gw_exit_for(err);
  for (uint32_t i = 0; i < suite.warnings.count; i++)
    gw_print_note("warning: %s", suite.warnings.items[i]);

  gw_indexes chosen = paths_of(call->arena, &suite, shard);
  gw_exit status = asks_for_steps(call) ? walk_paths(call, graph, options.walk, &suite, chosen, err)
                                        : print_paths(call->arena, graph, &suite, chosen, err);
  if (status != GW_EXIT_SUCCESS || suite.verdict.reason == GW_NO_REASON) return status;
  gw_print_error("%s: the paths do not meet the stop condition. Not reached:",
                 gw_reason_name(suite.verdict.reason));
  gw_print_unreached(call->arena, graph, &suite.verdict);
  return GW_EXIT_FINDINGS;
}

const gw_command gw_suite_command = {
    "suite", "[OPTION]... [FILE]...",
    "Print independent paths from the start that together cover the models.",
    (const gw_option *const[]){&gw_model_and_generator_option, &gw_gw_option, &gw_start_option,
                               &gw_global_data_option, &gw_blocked_option, &length_option,
                               &shards_option, &shard_option, &steps_option, &gw_verbose_option,
                               &gw_record_option, NULL},
    run};
