#include "service/admission.h"

#include "graphwalker/case.h"
#include "graphwalker/generator.h"
#include "graphwalker/validate.h"

enum { MAX_SHOWN = 20, MAX_MESSAGE = 800 };

static uint32_t count_fatal(gw_findings findings) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < findings.count; i++) count += findings.items[i].severity == GW_FATAL;
  return count;
}

static bool refuse(const gw_service *service, gw_findings findings, gw_error *err) {
  gw_text message = {.arena = service->arena};
  uint32_t left = count_fatal(findings);
  for (uint32_t i = 0; i < findings.count && message.length < MAX_MESSAGE; i++) {
    if (findings.items[i].severity != GW_FATAL) continue;
    gw_text_add_format(&message, "%s%s", message.length ? "; " : "", findings.items[i].message);
    left--;
  }
  gw_error_set(err, GW_INVALID_MODEL, "%s", gw_text_string(&message));
  return left > 0 && gw_fail_at(err, GW_INVALID_MODEL, "%s lists these and %u more",
                                service->vocabulary->validates, left);
}

static gw_strings remarks_of(const gw_service *service, gw_findings findings) {
  gw_strings remarks = {0};
  for (uint32_t i = 0; i < findings.count && i < MAX_SHOWN; i++)
    GW_PUSH(service->arena, &remarks, findings.items[i].message);
  if (findings.count > MAX_SHOWN)
    GW_PUSH(service->arena, &remarks,
            gw_format(service->arena, "%s lists %u more", service->vocabulary->validates,
                      findings.count - MAX_SHOWN));
  return remarks;
}

/* The generators, with one that no finding is about in place of each that is not to be judged. */
static gw_strings generators_to_judge(const gw_walk_request *request, const gw_walk_options *walk,
                                      gw_arena *arena) {
  bool in_draft = !request->source.document && !request->generator;
  gw_strings judged = {0};
  for (uint32_t i = 0; i < walk->generators.count; i++) {
    const char *generator = walk->generators.items[i];
    gw_chain chain;
    gw_error ignored;
    bool judge = !walk->path.count && !request->replayed &&
                 (in_draft || (generator && gw_chain_parse(arena, generator, &chain, &ignored)));
    GW_PUSH(arena, &judged, judge ? generator : "random(never)");
  }
  return judged;
}

static bool admit_case(const gw_service *service, const gw_walk_request *request,
                       gw_admitted *admitted, gw_error *err) {
  if (request->generator || request->start || request->path.count)
    return gw_fail(err, GW_INVALID_INPUT,
                   "a case has its own start and path; give no generator, start or path with it");
  gw_case failed;
  if (!gw_case_from_json(service->arena, admitted->graph, request->replayed, &failed, err))
    return false;
  admitted->schedule = failed.trace.calls;
  return gw_case_prepare_replay(admitted->graph, &failed, &admitted->options, err);
}

bool gw_admit(const gw_service *service, const gw_walk_request *request,
              const gw_document *document, const gw_graph *graph, gw_admitted *admitted,
              gw_error *err) {
  *admitted = (gw_admitted){.graph = graph};
  if (!gw_walk_request_resolve(service, request, document, graph, &admitted->options, err))
    return false;
  gw_findings findings = {0};
  gw_validate(graph, generators_to_judge(request, &admitted->options, service->arena), true,
              service->arena, &findings);
  if (count_fatal(findings)) return refuse(service, findings, err);
  if (request->reviews_scripts)
    gw_analyse_scripts(graph, document, request->global_data, service->arena, &findings);
  admitted->remarks = remarks_of(service, findings);
  return !request->replayed || admit_case(service, request, admitted, err);
}

bool gw_service_admit(const gw_service *service, const gw_walk_request *request,
                      gw_admitted *admitted, gw_error *err) {
  uint64_t revision;
  const gw_document *document = gw_source_read(service, request->source, &revision, err);
  return document && gw_admit(service, request, document, gw_graph_new(service->arena, document),
                              admitted, err);
}
