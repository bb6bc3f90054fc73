#include "service/verification.h"

#include <inttypes.h>

#include "graphwalker/case.h"

static const char *counted(gw_arena *arena, uint64_t count, const char *noun) {
  return gw_format(arena, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

static const char *how_far(gw_arena *arena, const gw_verify_request *request,
                           const gw_verification *found) {
  const char *const limit_names[] = {[GW_MEMORY_LIMIT] = request->memory_name,
                                     [GW_WORK_LIMIT] = request->work_name,
                                     [GW_ARGUMENT_LIMIT] = request->arguments_name,
                                     [GW_ENDLESS_ARGUMENTS] = NULL};
  const char *limit = limit_names[found->limit];
  return gw_format(arena, "no fault in %s, to a depth of %s, but %s%s",
                   counted(arena, found->states, "state"), counted(arena, found->depth, "edge"),
                   found->why_unproved,
                   limit ? gw_format(arena, "; raise %s, or bound the model's data", limit) : "");
}

static const char *summary_of(gw_arena *arena, const gw_verify_request *request,
                              const gw_verification *found) {
  if (found->result == GW_UNPROVED) return how_far(arena, request, found);
  if (found->result != GW_PROVED) return found->fault.message;
  return gw_format(arena, "no invariant breaks and no script fails in %s",
                   counted(arena, found->states, "state"));
}

bool gw_service_verify(const gw_service *service, const gw_verify_request *request,
                       gw_verify_reply *reply, gw_error *err) {
  static const char *const results[] = {[GW_PROVED] = "proved",
                                        [GW_INVARIANT_DISPROVED] = "broken_invariant",
                                        [GW_SCRIPT_DISPROVED] = "failing_script",
                                        [GW_UNPROVED] = "incomplete"};
  uint64_t revision;
  const gw_document *document = gw_source_read(service, request->walk.source, &revision, err);
  if (!document) return false;
  *reply = (gw_verify_reply){.graph = gw_graph_new(service->arena, document)};
  gw_walk_options options;
  if (!gw_walk_request_resolve(service, &request->walk, document, reply->graph, &options, err) ||
      !gw_verify(service->arena, reply->graph, &options, request->limits, &reply->found, err))
    return false;
  reply->result = results[reply->found.result];
  reply->summary = summary_of(service->arena, request, &reply->found);
  return true;
}

cJSON *gw_counterexample_case(const gw_verify_request *request, const gw_verify_reply *reply,
                              const gw_counterexample *example) {
  if (!example->trace.steps.count) return NULL;
  return gw_case_to_json(reply->graph, &(gw_case){.trace = example->trace,
                                                  .global_data = request->walk.global_data,
                                                  .walk_blocked = request->walk.walk_blocked,
                                                  .message = example->message});
}
