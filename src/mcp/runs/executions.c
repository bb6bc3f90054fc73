/* The tools that begin, find and end executions. */
#include "service/executions.h"

#include "mcp/runs/runs.h"

static void describe_attempt(gw_call *call, const gw_started *started) {
  gw_json_add(call->result, "seed", gw_json_unsigned(started->seed));
  gw_json_add(call->result, "excluded", gw_json_unsigned(started->excluded));
}

static cJSON *revision_json(const char *draft_id, uint64_t revision) {
  return draft_id ? gw_json_unsigned(revision) : cJSON_CreateNull();
}

static bool start_execution(gw_call *call, const cJSON *args, gw_error *err) {
  gw_start_request request = {
      .label = gw_arg_string(args, "label"),
      .ticket = gw_arg_string(cJSON_GetArrayItem(gw_arg(args, "path"), 0), "suite")};
  gw_started started;
  if (!gw_arg_walk(call, args, &request.walk, err)) return false;
  request.walk.reviews_scripts = true;
  if (!gw_service_start(call->service, &request, &started, err)) return false;
  gw_json_add(call->result, "execution_id", gw_json_string(started.execution_id));
  gw_json_add(call->result, "source_revision", revision_json(started.draft_id, started.revision));
  gw_json_add(call->result, "snapshot_id", gw_json_string(started.snapshot_id));
  gw_json_add(call->result, "dialect",
              gw_json_string(gw_document_dialect_name(started.graph->document)));
  describe_attempt(call, &started);
  return true;
}

static bool restart_execution(gw_call *call, const cJSON *args, gw_error *err) {
  gw_restart_request request = {.execution_id = gw_arg_string(args, "execution_id"),
                                .keep_coverage = gw_arg_bool(args, "keep_coverage", false),
                                .avoid = gw_arg_references(call->arena, args, "avoid")};
  gw_started started;
  if (!gw_service_restart(call->service, &request, &started, err)) return false;
  gw_json_add(call->result, "restarted", cJSON_CreateTrue());
  gw_json_add(call->result, "attempt", gw_json_unsigned(started.attempt));
  describe_attempt(call, &started);
  return true;
}

static bool close_execution(gw_call *call, const cJSON *args, gw_error *err) {
  gw_json_add(call->result, "closed", cJSON_CreateTrue());
  return gw_service_close(call->service, gw_arg_string(args, "execution_id"), err);
}

static cJSON *summary_json(const gw_run_summary *summary) {
  cJSON *json = cJSON_CreateObject();
  gw_json_add(json, "execution_id", gw_json_string(summary->id));
  gw_json_add(json, "snapshot_id", gw_json_string(summary->snapshot_id));
  gw_json_add(json, "draft_id", gw_json_string(summary->draft_id));
  gw_json_add(json, "source_revision", revision_json(summary->draft_id, summary->revision));
  gw_json_add(json, "generator", gw_json_string(summary->generator));
  if (summary->label) gw_json_add(json, "label", gw_json_string(summary->label));
  gw_json_add(json, "seed", gw_json_unsigned(summary->seed));
  gw_json_add(json, "attempt", gw_json_unsigned(summary->attempt));
  gw_json_add(json, "status", gw_json_string(summary->status));
  gw_json_add(json, "steps", gw_json_unsigned(summary->steps));
  gw_json_add(json, "started_at", gw_json_string(summary->started_at));
  gw_json_add(json, "updated_at", gw_json_string(summary->updated_at));
  gw_json_add(json, "closed", cJSON_CreateBool(summary->closed));
  return json;
}

static bool list_executions(gw_call *call, const cJSON *args, gw_error *err) {
  gw_page page = gw_arg_page(args, GW_USUAL_PAGE);
  gw_run_filter filter = {.draft_id = gw_arg_string(args, "draft_id"),
                          .include_closed = gw_arg_bool(args, "include_closed", false),
                          .offset = page.offset,
                          .limit = page.limit};
  uint64_t total = 0;
  gw_run_summaries summaries;
  if (!gw_service_list(call->service, filter, &summaries, &total, err)) return false;
  cJSON *list = gw_json_add(call->result, "executions", cJSON_CreateArray());
  for (uint32_t i = 0; i < summaries.count; i++)
    cJSON_AddItemToArray(list, summary_json(&summaries.items[i]));
  gw_call_end_page(call, page, total);
  return true;
}

static const gw_field start_input[] = {
    GW_FIELD("model", MODEL, OPTIONAL, "GraphWalker JSON: {\"models\":[...]}."),
    GW_MODEL_FILE,
    GW_FIELD("draft_id", STRING, OPTIONAL, NULL),
    GW_FIELD("revision", U64, OPTIONAL, "Must be the draft's current one."),
    GW_FIELD("seed", U64, OPTIONAL, "The same seed gives the same walk."),
    GW_FIELD("global_data", STRING, OPTIONAL, "Sets globals: 'a = 1; b = true'."),
    GW_FIELD("generator", STRING, OPTIONAL,
             "Replaces the models' own, e.g. quick_random(edge_coverage(100)), or to find faults "
             "explore(length(200)). Other conditions: "
             "edge_pair_coverage(P), sequence_coverage(N, P), argument_coverage(P), "
             "changed_coverage(P), reached_vertex(A, B), reached_all(A), reached_data(n > 3)."),
    GW_FIELD("start_element_id", STRING, OPTIONAL, "Start here instead."),
    GW_ELEMENTS("avoid", "Elements not to walk: id, name or MODEL_ID/ID."),
    GW_FIELD("blocked", BOOL, OPTIONAL, "false also walks elements marked blocked."),
    GW_FIELD("patience", U64, OPTIONAL,
             "Steps to wait for data that a guard needs. Default 500; 0 is for ever."),
    GW_FIELD("reset_cost", U64, OPTIONAL,
             "Lets the walk start afresh (a step with reset), at the price of this many edges."),
    GW_FIELD("since", ANY, OPTIONAL, "For changed_coverage: an earlier revision, or model."),
    GW_FIELD("path", OBJECTS, OPTIONAL, "Edges to replay exactly, instead of a generator.",
             .fields = gw_path_entry_shape, .or_string = true),
    GW_FIELD("label", STRING, OPTIONAL, "A name for the run."),
    GW_FIELD("case", OBJECT, OPTIONAL, "From shrink_failure: replay that walk with its data."),
    {0}};
static const gw_field attempt_output[] = {
    GW_FIELD("seed", U64, REQUIRED, NULL),
    GW_FIELD("excluded", U64, REQUIRED, "How many elements are blocked or avoided."),
    {0}};
static const gw_field start_output[] = {GW_FIELD("execution_id", STRING, REQUIRED, NULL),
                                        GW_FIELD("source_revision", U64, NULLABLE, NULL),
                                        GW_FIELD("snapshot_id", STRING, REQUIRED, NULL),
                                        GW_FIELD("dialect", STRING, REQUIRED, NULL),
                                        GW_GROUP(attempt_output),
                                        GW_FIELD("warnings", STRINGS, REQUIRED, NULL),
                                        {0}};

static const gw_field restart_input[] = {
    GW_FIELD("execution_id", STRING, REQUIRED, NULL),
    GW_FIELD("keep_coverage", BOOL, OPTIONAL,
             "Keep what was covered and avoided, and go for the rest."),
    GW_ELEMENTS("avoid", "More elements not to walk."),
    {0}};
static const gw_field restart_output[] = {GW_FIELD("restarted", BOOL, REQUIRED, NULL),
                                          GW_FIELD("attempt", U64, REQUIRED, NULL),
                                          GW_GROUP(attempt_output),
                                          {0}};

static const gw_field close_input[] = {GW_FIELD("execution_id", STRING, REQUIRED, NULL), {0}};
static const gw_field close_output[] = {GW_FIELD("closed", BOOL, REQUIRED, NULL), {0}};

static const gw_field list_input[] = {GW_FIELD("draft_id", STRING, OPTIONAL, NULL),
                                      GW_FIELD("include_closed", BOOL, OPTIONAL, NULL),
                                      GW_GROUP(gw_page_input),
                                      {0}};
static const gw_field summary_shape[] = {GW_FIELD("execution_id", STRING, REQUIRED, NULL),
                                         GW_FIELD("snapshot_id", STRING, REQUIRED, NULL),
                                         GW_FIELD("draft_id", STRING, NULLABLE, NULL),
                                         GW_FIELD("source_revision", U64, NULLABLE, NULL),
                                         GW_FIELD("generator", STRING, NULLABLE, NULL),
                                         GW_FIELD("label", STRING, SOMETIMES, NULL),
                                         GW_FIELD("seed", U64, REQUIRED, NULL),
                                         GW_FIELD("attempt", U64, REQUIRED, NULL),
                                         GW_FIELD("status", STRING, REQUIRED, NULL),
                                         GW_FIELD("steps", U64, REQUIRED, NULL),
                                         GW_FIELD("started_at", STRING, REQUIRED, NULL),
                                         GW_FIELD("updated_at", STRING, REQUIRED, NULL),
                                         GW_FIELD("closed", BOOL, REQUIRED, NULL),
                                         {0}};
static const gw_field list_output[] = {
    GW_FIELD("executions", OBJECTS, REQUIRED, NULL, .fields = summary_shape),
    GW_GROUP(gw_page_output),
    {0}};

const gw_tool gw_execution_tools[] = {
    {.name = "start_execution",
     .description =
         "Start a test run of exactly one of model, file or draft_id, then call next_step. "
         "Later edits to the draft do not affect it.",
     .input = start_input,
     .output = start_output,
     .effect = GW_TOOL_WRITES,
     .run = start_execution},
    {.name = "restart_execution",
     .description = "Walk again from the start with the same seed; reset the system under test "
                    "first. After a failure or a dead end, use keep_coverage and avoid to go on.",
     .input = restart_input,
     .output = restart_output,
     .effect = GW_TOOL_RESETS,
     .run = restart_execution},
    {.name = "close_execution",
     .description = "End an execution when done with it. Its results stay for export_report.",
     .input = close_input,
     .output = close_output,
     .effect = GW_TOOL_ENDS,
     .run = close_execution},
    {.name = "list_executions",
     .description = "Find open executions, newest first, to resume one after a disconnect.",
     .input = list_input,
     .output = list_output,
     .effect = GW_TOOL_READS,
     .run = list_executions},
    {0}};
