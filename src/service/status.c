#include "service/status.h"

static void list_visits(gw_arena *arena, const gw_run *run, gw_status_reply *reply) {
  reply->visits.items = gw_alloc(arena, run->graph->element_count * sizeof(gw_element_visits));
  for (uint32_t i = 0; i < run->graph->element_count; i++)
    if (gw_walk_counts(run->walk, i))
      reply->visits.items[reply->visits.count++] =
          (gw_element_visits){gw_walk_visit(run->walk, i).count, i, gw_walk_covered(run->walk, i)};
}

static bool read_status(const gw_service *service, const gw_status_request *request,
                        gw_status_reply *reply, gw_error *err) {
  const gw_run *run = gw_run_open(service->store, request->execution_id, err);
  if (!run) return false;
  gw_step current = gw_run_step(run);
  gw_text data = {.arena = service->arena};
  gw_data_print(gw_walk_data(gw_run_position(run)), current.model, &data);
  *reply = (gw_status_reply){
      .graph = run->graph,
      .status = run->status,
      .message = gw_copy_text(service->arena, run->message),
      .attempt = run->attempt,
      .has_next = gw_walk_has_next(run->walk) && run->status != GW_FAILED && !run->violated,
      .current = current,
      .data = gw_text_string(&data),
      .variables = gw_data_to_json(gw_walk_data(gw_run_position(run)), current.model),
      .outlook = gw_walk_outlook(run->walk),
      .statistics = gw_walk_statistics(run->walk),
      .requirements = gw_run_requirements(service->store, run, service->arena)};
  if (request->with_visits) list_visits(service->arena, run, reply);
  if (request->with_route)
    reply->has_route = gw_run_route(service->store, run, service->arena, &reply->route);
  return gw_run_conditions(service->store, run, service->arena, &reply->conditions, err);
}

bool gw_service_status(const gw_service *service, const gw_status_request *request,
                       gw_status_reply *reply, gw_error *err) {
  if (!GW_TRANSACT(service->store, GW_READ, read_status(service, request, reply, err), err))
    return false;
  if (request->with_route && !reply->has_route)
    gw_service_warn(service,
                    "route: search found no legal walk from the start to the current element; "
                    "use restart_execution with keep_coverage instead");
  return true;
}
