#include "service/source.h"

#include "graphwalker/changes.h"
#include "graphwalker/generator.h"
#include "graphwalker/trace.h"

const gw_document *gw_source_read(const gw_service *service, gw_model_source source,
                                  uint64_t *revision, gw_error *err) {
  if (source.document) return source.document;
  return gw_draft_document(service->store, source.draft, service->arena, revision, err);
}

static gw_strings arguments_of(gw_arena *arena, gw_references path) {
  gw_trace entries = {0};
  for (uint32_t i = 0; i < path.count; i++)
    gw_trace_push(arena, &entries, i, path.items[i].arguments);
  return entries.arguments;
}

const char *gw_document_dialect_name(const gw_document *document) {
  gw_dialect first = document->models.count ? document->models.items[0].dialect : GW_RHAI;
  for (uint32_t i = 1; i < document->models.count; i++)
    if (document->models.items[i].dialect != first) return "mixed";
  return gw_dialect_name(first);
}

static bool find_changes(const gw_service *service, const gw_walk_request *request,
                         const gw_graph *graph, gw_walk_options *options, gw_error *err) {
  options->has_since = request->since.document || request->since.draft.id;
  if (!options->has_since) return true;
  uint64_t revision;
  const gw_document *since = gw_source_read(service, request->since, &revision, err);
  if (!since) return gw_fail_at(err, err->code, "since");
  options->changed = gw_changed_elements(service->arena, graph, since);
  if (!gw_generators_have(options->generators, GW_CHANGED_COVERAGE))
    gw_service_warn(service,
                    "`since` has no effect, because no generator has changed_coverage; "
                    "use one such as quick_random(changed_coverage(100))");
  else if (!options->changed.count)
    gw_service_warn(service, "%s", GW_NO_CHANGE);
  return true;
}

bool gw_walk_request_resolve(const gw_service *service, const gw_walk_request *request,
                             const gw_document *document, const gw_graph *graph,
                             gw_walk_options *options, gw_error *err) {
  gw_strings generators = gw_generators_of(service->arena, document, request->generator);
  uint64_t patience = request->has_patience ? request->patience : GW_DEFAULT_PATIENCE;
  if (request->offline) patience = 0;
  if (request->reset_cost > GW_MAX_RESET_COST)
    return gw_fail(err, GW_INVALID_INPUT, "the reset cost must be from 0 to %d edges",
                   GW_MAX_RESET_COST);
  *options = (gw_walk_options){
      .generators = generators,
      .seed = request->has_seed ? request->seed : gw_default_seed(document, generators),
      .global_data = request->global_data,
      .has_start = request->start != NULL,
      .patience = patience < UINT32_MAX ? (uint32_t)patience : UINT32_MAX,
      .offline = request->offline,
      .may_reset = request->has_reset_cost,
      .reset_cost = (uint32_t)request->reset_cost,
      .path_arguments = arguments_of(service->arena, request->path),
      .walk_blocked = request->walk_blocked};
  gw_resolver resolver = {.service = service, .graph = graph};
  return find_changes(service, request, graph, options, err) &&
         (!request->start || gw_resolve_start(&resolver, request->start, &options->start, err)) &&
         gw_resolve_elements(&resolver, request->avoid, "avoid", &options->avoid, err) &&
         gw_resolve_path(&resolver, request->path, request->start ? options->start : GW_NONE,
                         &options->path, err);
}
