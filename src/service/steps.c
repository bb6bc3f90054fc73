#include "service/steps.h"

#include "graphwalker/shrinks.h"
#include "service/names.h"

enum { MAX_UNREAD_SHOWN = 10 };

static bool resolve_data(const gw_service *service, const gw_run *run, gw_client_data data,
                         gw_data_input *input, gw_error *err) {
  *input = (gw_data_input){
      .model = gw_walk_position(run->walk).model, .values = data.values, .script = data.script};
  return !data.model || gw_resolve_model(&(gw_resolver){.service = service, .graph = run->graph},
                                         data.model, &input->model, err);
}

static void warn_of_unread(const gw_service *service, gw_strings unread) {
  for (uint32_t i = 0; i < unread.count && i < MAX_UNREAD_SHOWN; i++)
    gw_service_warn(service,
                    "values: no guard or action reads '%s'; check its spelling and its model",
                    unread.items[i]);
  if (unread.count > MAX_UNREAD_SHOWN)
    gw_service_warn(service, "values: nothing reads %u more names",
                    unread.count - MAX_UNREAD_SHOWN);
}

/* A host that must fill every argument sends one of these where there is nothing to observe. */
static bool is_filler(const cJSON *observed, const gw_run *run) {
  if (!cJSON_IsNull(observed) && !(cJSON_IsString(observed) && !*observed->valuestring))
    return false;
  gw_step pending = gw_run_step(run);
  return !pending.expected && !pending.alternatives;
}

static bool next(const gw_service *service, const gw_next_request *request, gw_next_reply *reply,
                 gw_error *err) {
  gw_run *run = gw_run_open(service->store, request->execution_id, err);
  gw_data_input data;
  if (!run || !resolve_data(service, run, request->data, &data, err)) return false;
  reply->graph = run->graph;
  gw_step_request step = {.observed = is_filler(request->observed, run) ? NULL : request->observed,
                          .data = data.values || data.script ? &data : NULL,
                          .expected_step = request->expected_step,
                          .edges = request->edges,
                          .with_variables = request->with_variables};
  bool stepped = gw_run_next(service->store, run, step, service->arena, &reply->answer, err);
  if (reply->answer.mismatched) gw_shrinks_note_failure(service->store, run);
  if (request->with_variables && (stepped || reply->answer.pending) && !reply->answer.steps.count)
    reply->variables = gw_data_to_json(gw_walk_data(run->walk), reply->answer.step.model);
  return stepped;
}

gw_strings gw_describe_unreached(gw_arena *arena, const gw_graph *graph,
                                 const gw_verdict *verdict) {
  gw_strings lines = {0};
  for (const gw_unreached *it = verdict->unreached; lines.count < verdict->count; it++)
    GW_PUSH(arena, &lines,
            gw_format(arena, "%s: %s", gw_graph_place(graph, it->element, arena), it->detail));
  if (verdict->total > verdict->count)
    GW_PUSH(arena, &lines,
            gw_format(arena, "and %u more", (unsigned)(verdict->total - verdict->count)));
  return lines;
}

bool gw_service_next(const gw_service *service, const gw_next_request *request,
                     gw_next_reply *reply, gw_error *err) {
  *reply = (gw_next_reply){0};
  bool stepped = false;
  bool stored = GW_TRANSACT(service->store, GW_WRITE,
                            (stepped = next(service, request, reply, err)) ||
                                reply->answer.verdict || reply->answer.mismatched,
                            err);
  /* Why the walk could not go on does not explain the database's failure. */
  if (!stored) reply->answer.verdict = NULL;
  reply->answer.mismatched &= stored;
  warn_of_unread(service, reply->answer.unread);
  return stepped && stored;
}

static bool set_data(const gw_service *service, const char *execution_id, gw_client_data data,
                     const char **printed, gw_error *err) {
  gw_run *run = gw_run_open(service->store, execution_id, err);
  gw_data_input input;
  gw_strings unread;
  if (!run || !resolve_data(service, run, data, &input, err) ||
      !gw_run_set_data(service->store, run, &input, service->arena, &unread, err))
    return false;
  warn_of_unread(service, unread);
  gw_text text = {.arena = service->arena};
  gw_data_print(gw_walk_data(run->walk), input.model, &text);
  *printed = gw_text_string(&text);
  return true;
}

bool gw_service_set_data(const gw_service *service, const char *execution_id, gw_client_data data,
                         const char **printed, gw_error *err) {
  if (!data.script && !data.values)
    return gw_fail(err, GW_INVALID_INPUT, "give script, values or both");
  return GW_TRANSACT(service->store, GW_WRITE, set_data(service, execution_id, data, printed, err),
                     err);
}

static bool fail(const gw_service *service, const gw_fail_request *request, gw_fail_reply *reply,
                 gw_error *err) {
  gw_run *run = gw_run_open(service->store, request->execution_id, err);
  if (!run || !gw_run_fail(service->store, run, request->report, err)) return false;
  gw_shrinks_note_failure(service->store, run);
  const gw_graph *graph = run->graph;
  *reply = (gw_fail_reply){.graph = graph, .status = run->status, .step = gw_run_step(run)};
  gw_indexes failed = gw_group(&graph->requirements_of, reply->step.element);
  for (uint32_t i = 0; i < failed.count; i++)
    GW_PUSH(service->arena, &reply->requirements,
            graph->requirements.keys.items[failed.items[i]].text);
  return true;
}

bool gw_service_fail(const gw_service *service, const gw_fail_request *request,
                     gw_fail_reply *reply, gw_error *err) {
  return GW_TRANSACT(service->store, GW_WRITE, fail(service, request, reply, err), err);
}

void gw_service_name_call(gw_store *store, uint64_t call) {
  if (store) gw_runs_name_call(store, call);
}

void gw_service_undeliver(gw_store *store, uint64_t call) {
  if (store) gw_runs_undeliver(store, call);
}

bool gw_service_hand_over(gw_store *store, bool (*all_was_read)(void), gw_error *err) {
  return !store || !gw_runs_await_client(store) || !all_was_read() || gw_runs_hand_over(store, err);
}
