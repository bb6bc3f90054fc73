#include "service/suites.h"

static gw_indexes paths_in(gw_arena *arena, const gw_suite *suite, uint32_t shard) {
  gw_indexes chosen = {0};
  for (uint32_t i = 0; i < suite->paths.count; i++)
    if (!shard || suite->paths.items[i].shard + 1 == shard) GW_PUSH(arena, &chosen, i);
  return chosen;
}

bool gw_service_suite(const gw_service *service, const gw_suite_request *request,
                      gw_suite_reply *reply, gw_error *err) {
  uint64_t revision;
  const gw_document *document = gw_source_read(service, request->walk.source, &revision, err);
  if (!document) return false;
  reply->graph = gw_graph_new(service->arena, document);
  if (!gw_walk_request_resolve(service, &request->walk, document, reply->graph, &reply->walk, err))
    return false;
  gw_suite_options options = {
      .walk = reply->walk, .max_length = request->max_length, .shards = request->shards};
  if (!gw_suite_make(service->arena, reply->graph, &options, &reply->suite, err)) return false;
  for (uint32_t i = 0; i < reply->suite.warnings.count; i++)
    gw_service_warn(service, "%s", reply->suite.warnings.items[i]);
  reply->tickets = gw_suite_tickets(service->arena, reply->graph, &options, &reply->suite);
  if (reply->suite.verdict.reason == GW_NO_REASON && reply->suite.paths.count &&
      reply->tickets->shortfall)
    gw_service_warn(service, "%s", GW_NOTHING_TO_COVER);
  reply->chosen = paths_in(service->arena, &reply->suite, request->shard);
  return true;
}
