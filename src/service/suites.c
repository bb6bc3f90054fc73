#include "service/suites.h"

#include <string.h>

#include "graphwalker/task.h"

static gw_indexes paths_in(gw_arena *arena, const gw_suite *suite, uint32_t shard) {
  gw_indexes chosen = {0};
  for (uint32_t i = 0; i < suite->paths.count; i++)
    if (!shard || suite->paths.items[i].shard + 1 == shard) GW_PUSH(arena, &chosen, i);
  return chosen;
}

static bool plan(gw_arena *arena, const gw_graph *graph, const gw_suite_options *options,
                 gw_suite *suite, gw_error *err) {
  bool made = gw_suite_make(arena, graph, options, suite, err);
  return gw_task_goes_on(err) && made;
}

static bool plan_or_recall(gw_suite_cache *cache, const gw_graph *graph,
                           const gw_suite_options *options, gw_suite *suite, gw_error *err) {
  gw_walk_options unseeded = options->walk;
  unseeded.seed = 0; /* A suite does not read it, and by default it is new each time. */
  gw_fingerprint walk = gw_fingerprint_of(graph->document, &unseeded);
  if (!cache->filled || memcmp(&walk, &cache->walk, sizeof walk) != 0 ||
      cache->max_length != options->max_length || cache->shards != options->shards) {
    gw_arena_free(&cache->arena);
    *cache = (gw_suite_cache){
        .walk = walk, .max_length = options->max_length, .shards = options->shards};
    cache->filled = plan(&cache->arena, graph, options, &cache->suite, err);
  }
  *suite = cache->suite;
  return cache->filled;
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
  if (service->suites ? !plan_or_recall(service->suites, reply->graph, &options, &reply->suite, err)
                      : !plan(service->arena, reply->graph, &options, &reply->suite, err))
    return false;
  for (uint32_t i = 0; i < reply->suite.warnings.count; i++)
    gw_service_warn(service, "%s", reply->suite.warnings.items[i]);
  reply->tickets = gw_suite_tickets(service->arena, reply->graph, &options, &reply->suite);
  if (reply->suite.verdict.reason == GW_NO_REASON && reply->suite.paths.count &&
      reply->tickets->shortfall)
    gw_service_warn(service, "%s", GW_NOTHING_TO_COVER);
  reply->chosen = paths_in(service->arena, &reply->suite, request->shard);
  return true;
}
