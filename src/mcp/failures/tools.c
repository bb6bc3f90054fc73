#include "mcp/failures/tools.h"

#include <string.h>

#include "mcp/runs/runs.h"
#include "service/shrinking.h"

enum { PATH_PAGE = 500 };

/* A data call is on the page of the step that it comes before. */
static void add_page(gw_call *call, const cJSON *failed, gw_page page) {
  uint64_t end = (uint64_t)page.offset + page.limit, step = 0;
  const cJSON *item = NULL;
  cJSON *path = gw_json_add(call->result, "path", cJSON_CreateArray());
  cJSON_ArrayForEach(item, gw_json_get(failed, "path")) {
    if (step >= page.offset && step < end) cJSON_AddItemToArray(path, cJSON_Duplicate(item, true));
    step++;
  }
  if (end < step) gw_json_add(call->result, "next_offset", gw_json_unsigned(end));
  cJSON *calls = gw_json_add(call->result, "data_calls", cJSON_CreateArray());
  cJSON_ArrayForEach(item, gw_json_get(failed, "data_calls")) {
    step = gw_arg_u64(item, "after_step", 0);
    if (step >= page.offset && step < end) cJSON_AddItemToArray(calls, cJSON_Duplicate(item, true));
  }
}

static bool add_result(gw_call *call, const gw_shrink_reply *reply, gw_page page, gw_error *err) {
  const char *text = reply->shortest_case;
  cJSON *failed = gw_json_parse(call->arena, text, strlen(text), err);
  if (!failed) return gw_fail_at(err, GW_STORAGE_ERROR, "the stored case is damaged");
  gw_json_add(call->result, "minimal", cJSON_CreateBool(reply->minimal));
  add_page(call, failed, page);
  if (page.offset) return true;
  gw_json_add(call->result, "case", failed);
  if (!reply->other_cases.count) return true;
  cJSON *others = gw_json_add(call->result, "other_failures", cJSON_CreateArray());
  for (uint32_t i = 0; i < reply->other_cases.count; i++)
    cJSON_AddItemToArray(others, gw_json_raw(reply->other_cases.items[i]));
  return true;
}

static void add_candidate(gw_call *call, const gw_shrink_reply *reply) {
  gw_json_add(call->result, "execution_id", gw_json_string(reply->candidate_id));
  gw_json_add(call->result, "candidate_steps", gw_json_unsigned(reply->candidate_steps));
}

static bool shrink_failure(gw_call *call, const cJSON *args, gw_error *err) {
  gw_shrink_reply reply;
  if (!gw_service_shrink(call->service, gw_arg_string(args, "execution_id"),
                         gw_arg_bool(args, "stop", false), &reply, err))
    return false;
  gw_json_add(call->result, "done", cJSON_CreateBool(!reply.candidate_id));
  gw_json_add(call->result, "original_steps", gw_json_unsigned(reply.original_steps));
  gw_json_add(call->result, "steps", gw_json_unsigned(reply.steps));
  gw_json_add(call->result, "reruns", gw_json_unsigned(reply.reruns));
  if (!reply.candidate_id) return add_result(call, &reply, gw_arg_page(args, PATH_PAGE), err);
  add_candidate(call, &reply);
  return true;
}

static const gw_field input[] = {
    GW_FIELD("execution_id", STRING, REQUIRED, "The failed one."),
    GW_FIELD("stop", BOOL, OPTIONAL, "Settle for the shortest so far."),
    GW_GROUP(gw_page_input),
    {0}};
static const gw_field call_shape[] = {GW_FIELD("after_step", U64, REQUIRED, NULL),
                                      GW_FIELD("model_id", STRING, SOMETIMES, NULL),
                                      GW_FIELD("values", OBJECT, SOMETIMES, NULL),
                                      GW_FIELD("script", STRING, SOMETIMES, NULL),
                                      {0}};
static const gw_field output[] = {
    GW_FIELD("done", BOOL, REQUIRED, NULL),
    GW_FIELD("original_steps", U64, REQUIRED, NULL),
    GW_FIELD("steps", U64, REQUIRED, "Of the shortest walk that has failed so far."),
    GW_FIELD("reruns", U64, REQUIRED, NULL),
    GW_FIELD("execution_id", STRING, SOMETIMES, "Until done: the candidate to run."),
    GW_FIELD("candidate_steps", U64, SOMETIMES, NULL),
    GW_FIELD("minimal", BOOL, SOMETIMES, "False if something that might be shorter was not tried."),
    GW_FIELD("path", OBJECTS, SOMETIMES, "When done: the shortest walk. Its last step fails.",
             .fields = gw_walked_shape),
    GW_FIELD("data_calls", OBJECTS, SOMETIMES, "The data that was set among those steps.",
             .fields = call_shape),
    GW_FIELD("case", OBJECT, SOMETIMES,
             "On the first page: that walk, its data and its message. start_execution replays it."),
    GW_FIELD("other_failures", OBJECTS, SOMETIMES, "Cases of what else candidates failed at."),
    GW_FIELD("next_offset", U64, SOMETIMES, "Present if the path goes on."),
    {0}};

const gw_tool gw_failure_tools[] = {
    {.name = "shrink_failure",
     .description = "After a failed step, find a short reproduction. Until done: reset the system "
                    "under test, run the returned execution until it completes or you "
                    "report_failure, then call again. Data is replayed for you.",
     .input = input,
     .output = output,
     .effect = GW_TOOL_WRITES,
     .run = shrink_failure},
    {0}};
