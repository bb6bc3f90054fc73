#include "mcp/suites/tools.h"

#include "mcp/runs/runs.h"
#include "service/suites.h"

/* Paths differ too much in length for a number of them to bound a page. Part of a suite is of
 * little use, so a page is as large as the 10 MiB that some clients buffer allows. */
enum { USUAL_PAGE_EDGES = 20000 };

static void add_paths(gw_call *call, const cJSON *args, const gw_suite_reply *reply) {
  uint32_t room = USUAL_PAGE_EDGES;
  gw_page page = gw_arg_page(args, INT32_MAX);
  gw_path_writer writer = gw_path_writer_new(call->arena, reply->graph);
  cJSON *list = gw_json_add(call->result, "paths", cJSON_CreateArray());
  for (uint32_t listed = 0; listed < page.limit && page.offset + listed < reply->chosen.count;
       listed++) {
    uint32_t index = reply->chosen.items[page.offset + listed];
    const gw_suite_path *path = &reply->suite.paths.items[index];
    if (listed && path->edges > room && !gw_arg(args, "limit")) {
      page.limit = listed;
      gw_call_warn(call, "not all paths fit in one reply; pass next_offset as offset for the rest");
      break;
    }
    room -= path->edges < room ? path->edges : room;
    cJSON_AddItemToArray(list,
                         gw_path_json(call->arena, &writer, &reply->suite, &reply->tickets[index]));
  }
  gw_call_end_page(call, page, reply->chosen.count);
}

static void add_summary(gw_call *call, const gw_graph *graph, const gw_suite *suite,
                        uint32_t shard_count) {
  gw_json_add(call->result, "complete", cJSON_CreateBool(suite->verdict.reason == GW_NO_REASON));
  gw_add_verdict(call->result, graph, &suite->verdict);
  gw_json_add(call->result, "total_length", gw_json_unsigned(suite->edges));
  gw_json_add(call->result, "lower_bound", gw_json_unsigned(suite->outlook.lower_bound));
  gw_json_add(call->result, "proved_shortest",
              cJSON_CreateBool(gw_is_proved_shortest(suite->outlook)));
  cJSON *shards = gw_json_add(call->result, "shards", cJSON_CreateArray());
  for (uint32_t i = 0; i < shard_count; i++) {
    cJSON *shard = cJSON_CreateObject();
    gw_json_add(shard, "shard", gw_json_unsigned(i + 1));
    gw_json_add(shard, "paths", gw_json_unsigned(suite->shards[i].paths));
    gw_json_add(shard, "length", gw_json_unsigned(suite->shards[i].edges));
    cJSON_AddItemToArray(shards, shard);
  }
}

/* Leaves `number` alone if the argument is absent. */
static bool read_count(const cJSON *args, const char *name, uint32_t most, uint32_t *number,
                       gw_error *err) {
  if (!gw_arg(args, name)) return true;
  uint64_t given = gw_arg_u64(args, name, 0);
  *number = (uint32_t)given;
  return (given >= 1 && given <= most) ||
         gw_fail(err, GW_INVALID_INPUT, "%s must be from 1 to %u, or be left out", name, most);
}

static bool generate_paths(gw_call *call, const cJSON *args, gw_error *err) {
  gw_suite_request request = {.shards = 1};
  gw_suite_reply reply;
  if (!read_count(args, "max_length", UINT32_MAX, &request.max_length, err) ||
      !read_count(args, "shards", GW_MAX_SHARDS, &request.shards, err) ||
      !read_count(args, "shard", request.shards, &request.shard, err) ||
      !gw_arg_walk(call, args, &request.walk, err) ||
      !gw_service_suite(call->service, &request, &reply, err))
    return false;
  add_summary(call, reply.graph, &reply.suite, request.shards);
  add_paths(call, args, &reply);
  return true;
}

static const gw_field input[] = {
    GW_FIELD("model", MODEL, OPTIONAL, NULL),
    GW_MODEL_FILE,
    GW_FIELD("draft_id", STRING, OPTIONAL, NULL),
    GW_FIELD("revision", U64, OPTIONAL, NULL),
    GW_FIELD("generator", STRING, OPTIONAL, "Only its condition counts."),
    GW_FIELD("start_element_id", STRING, OPTIONAL, NULL),
    GW_FIELD("global_data", STRING, OPTIONAL, NULL),
    GW_ELEMENTS("avoid", NULL),
    GW_FIELD("blocked", BOOL, OPTIONAL, NULL),
    GW_FIELD("reset_cost", U64, OPTIONAL, "What one more path costs, in edges. Default 0."),
    GW_FIELD("since", ANY, OPTIONAL, "For changed_coverage: an earlier revision, or model."),
    GW_FIELD("max_length", U64, OPTIONAL, "Most edges in a path.", .counts_from_one = true),
    GW_FIELD("shards", U64, OPTIONAL, "Parallel jobs to balance over.", .counts_from_one = true),
    GW_FIELD("shard", U64, OPTIONAL, "List only this one, from 1.", .counts_from_one = true),
    GW_GROUP(gw_page_input),
    {0}};
static const gw_field step_shape[] = {
    GW_FIELD("id", STRING, REQUIRED, NULL),
    GW_FIELD("name", STRING, REQUIRED, NULL),
    GW_FIELD("model_id", STRING, REQUIRED, NULL),
    GW_FIELD("arguments", OBJECT, SOMETIMES, NULL),
    GW_FIELD("suite", STRING, SOMETIMES,
             "Pass it on, so that a report can tell which paths are missing."),
    {0}};
static const gw_field path_shape[] = {
    GW_FIELD("number", U64, REQUIRED, NULL),
    GW_FIELD("shard", U64, REQUIRED, NULL),
    GW_FIELD("length", U64, REQUIRED, NULL),
    GW_FIELD("start_element_id", STRING, REQUIRED, NULL),
    GW_FIELD("edges", OBJECTS, REQUIRED, NULL, .fields = step_shape),
    GW_FIELD("steps", OBJECTS, SOMETIMES, "With vertices, if the edges do not tell them all.",
             .fields = step_shape),
    {0}};
static const gw_field shard_shape[] = {GW_FIELD("shard", U64, REQUIRED, NULL),
                                       GW_FIELD("paths", U64, REQUIRED, NULL),
                                       GW_FIELD("length", U64, REQUIRED, NULL),
                                       {0}};
static const gw_field output[] = {
    GW_FIELD("complete", BOOL, REQUIRED, "Whether all paths together meet the condition."),
    GW_GROUP(gw_verdict_shape),
    GW_FIELD("total_length", U64, REQUIRED, "Edges in all paths."),
    GW_FIELD("lower_bound", U64, REQUIRED,
             "No complete suite has fewer, with resets at their cost."),
    GW_FIELD("proved_shortest", BOOL, REQUIRED, NULL),
    GW_FIELD("shards", OBJECTS, REQUIRED, NULL, .fields = shard_shape),
    GW_FIELD("paths", OBJECTS, REQUIRED, NULL, .fields = path_shape),
    GW_GROUP(gw_page_output),
    GW_FIELD("warnings", STRINGS, REQUIRED, NULL),
    {0}};

const gw_tool gw_suite_tools[] = {
    {.name = "generate_paths",
     .description = "Plan short independent tests that together cover a model, when one walk "
                    "cannot or is too long. Arguments are as for start_execution; to run a path, "
                    "give that its start_element_id, and its edges (steps, if any) as path.",
     .input = input,
     .output = output,
     .effect = GW_TOOL_READS,
     .run = generate_paths},
    {0}};
