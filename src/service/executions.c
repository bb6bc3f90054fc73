#include "service/executions.h"

#include "service/admission.h"

static gw_started describe(const gw_service *service, const gw_run *run) {
  return (gw_started){.execution_id = gw_copy_text(service->arena, run->id),
                      .snapshot_id = gw_copy_text(service->arena, gw_snapshot_id(run->snapshot)),
                      .graph = run->graph,
                      .draft_id = gw_copy_text(service->arena, run->options.draft_id),
                      .revision = run->options.revision,
                      .attempt = run->attempt,
                      .seed = run->options.walk.seed,
                      .excluded = gw_walk_statistics(run->walk).excluded};
}

static const gw_suite_ticket *read_ticket(const gw_service *service, const gw_graph *graph,
                                          const char *text, const gw_walk_options *walk) {
  gw_trace path = {.steps = walk->path, .arguments = walk->path_arguments};
  gw_suite_ticket *ticket = GW_NEW(service->arena, gw_suite_ticket, 1);
  if (gw_suite_ticket_read(service->arena, graph, text, path, ticket)) return ticket;
  gw_service_warn(service,
                  "path: it is not the path that its `suite` was made for, so it does not count "
                  "toward that suite; pass a path's entries on unchanged");
  return NULL;
}

static bool choose_walk(const gw_service *service, const gw_start_request *request,
                        const gw_document *document, const gw_graph *graph, gw_run_options *options,
                        gw_error *err) {
  const gw_suite_reply *suite = request->suite;
  if (suite) {
    options->walk = gw_suite_replay(suite->walk, &suite->suite.paths.items[request->path]);
    options->ticket = &suite->tickets[request->path];
    return true;
  }
  gw_admitted admitted;
  if (!gw_admit(service, &request->walk, document, graph, &admitted, err)) return false;
  for (uint32_t i = 0; i < admitted.remarks.count; i++)
    GW_PUSH(service->arena, service->warnings, admitted.remarks.items[i]);
  options->walk = admitted.options;
  options->schedule = admitted.schedule;
  if (request->ticket)
    options->ticket = read_ticket(service, graph, request->ticket, &options->walk);
  return true;
}

static bool start(const gw_service *service, const gw_start_request *request,
                  const gw_document *document, gw_run_options options, gw_started *started,
                  gw_error *err) {
  gw_snapshot *snapshot = gw_snapshot_of(service->store, document, err);
  if (!snapshot ||
      !choose_walk(service, request, document, gw_snapshot_graph(snapshot), &options, err))
    return false;
  if (!gw_store_begin(service->store, GW_WRITE, err)) return false;
  const gw_run *run = gw_run_start(service->store, snapshot, &options, err);
  if (run && gw_walk_has_nothing_to_cover(run->walk))
    gw_service_warn(service, "%s", GW_NOTHING_TO_COVER);
  if (run) *started = describe(service, run);
  return gw_store_end(service->store, run, err);
}

bool gw_service_start(const gw_service *service, const gw_start_request *request,
                      gw_started *started, gw_error *err) {
  if (request->walk.path.count && request->walk.generator && !request->ticket)
    return gw_fail(err, GW_INVALID_INPUT, "a path needs no generator; give only one of the two");
  gw_run_options options = {.draft_id = request->walk.source.draft.id,
                            .label = request->label,
                            .rerun_of = request->rerun_of};
  const gw_document *document =
      gw_source_read(service, request->walk.source, &options.revision, err);
  if (!document) return false;
  options.name = document->name;
  return start(service, request, document, options, started, err);
}

static bool restart(const gw_service *service, const gw_restart_request *request,
                    gw_started *started, gw_error *err) {
  gw_run *run = gw_run_open(service->store, request->execution_id, err);
  if (!run) return false;
  gw_resolver resolver = {.service = service, .graph = run->graph};
  gw_indexes avoid;
  if (!gw_resolve_elements(&resolver, request->avoid, "avoid", &avoid, err) ||
      !gw_run_restart(service->store, run, request->keep_coverage, avoid, err))
    return false;
  *started = describe(service, run);
  return true;
}

bool gw_service_restart(const gw_service *service, const gw_restart_request *request,
                        gw_started *started, gw_error *err) {
  return GW_TRANSACT(service->store, GW_WRITE, restart(service, request, started, err), err);
}

bool gw_service_close(const gw_service *service, const char *execution_id, gw_error *err) {
  return gw_store_begin(service->store, GW_WRITE, err) &&
         gw_store_end(service->store, gw_run_close(service->store, execution_id, err), err);
}

bool gw_service_list(const gw_service *service, gw_run_filter filter, gw_run_summaries *summaries,
                     uint64_t *total, gw_error *err) {
  if (!gw_store_begin(service->store, GW_READ, err)) return false;
  *summaries = gw_runs_list(service->store, filter, service->arena, total);
  return gw_store_end(service->store, true, err);
}

const gw_document *gw_service_document_of(const gw_service *service, const char *execution_id,
                                          gw_error *err) {
  if (!gw_store_begin(service->store, GW_READ, err)) return NULL;
  const gw_document *document = gw_run_document(service->store, execution_id, service->arena, err);
  return gw_store_end(service->store, document, err) ? document : NULL;
}
