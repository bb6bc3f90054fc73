#include "service/validation.h"

#include "graphwalker/validate.h"

static void list(gw_arena *arena, gw_findings findings, gw_severity severity, gw_strings *out) {
  for (uint32_t i = 0; i < findings.count; i++)
    if (findings.items[i].severity == severity) GW_PUSH(arena, out, findings.items[i].message);
}

bool gw_service_validate(const gw_service *service, gw_model_source source,
                         gw_validation *validation, gw_error *err) {
  gw_arena *arena = service->arena;
  *validation = (gw_validation){0};
  const gw_document *document = gw_source_read(service, source, &validation->revision, err);
  if (!document) return false;
  const gw_graph *graph = validation->graph = gw_graph_new(arena, document);
  gw_findings findings = {0};
  validation->valid = gw_validate(graph, gw_generators_of(arena, document, NULL), !source.document,
                                  arena, &findings);
  validation->valid &=
      gw_validate_goals(graph, gw_generators_of(arena, document, NULL), arena, &findings);
  gw_analyse(graph, arena, &findings);
  list(arena, findings, GW_FATAL, &validation->issues);
  list(arena, findings, GW_ISSUE, &validation->issues);
  list(arena, findings, GW_WARNING, &validation->warnings);
  return true;
}

void gw_validation_add_issue(gw_arena *arena, gw_validation *validation, const char *issue) {
  validation->valid = false;
  GW_PUSH(arena, &validation->issues, issue);
}
