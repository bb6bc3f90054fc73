#include "service/runner/agenda.h"

#include <inttypes.h>

#include "service/admission.h"
#include "service/runner/case_files.h"

/* Without a generator, a walk covers every edge and is at least this long. Most faults that a first
 * visit misses show within a few more, and a test of this size still takes only minutes. */
enum { LEAST_STEPS = 1000, STEPS_PER_EDGE = 20 };

static const char *usual_generator(gw_arena *arena, const gw_model *model, uint32_t model_count,
                                   bool for_suite) {
  if (for_suite) return "quick_random(edge_coverage(100))";
  uint64_t steps = (uint64_t)model->edges.count * STEPS_PER_EDGE, least = LEAST_STEPS / model_count;
  return gw_format(arena, "explore(edge_coverage(100) and length(%" PRIu64 "))",
                   steps > least ? steps : least);
}

static const gw_document *with_generators(gw_arena *arena, const gw_document *given,
                                          bool for_suite) {
  gw_document *document = gw_copy(arena, given, sizeof *given);
  uint32_t count = document->models.count;
  gw_model *models = GW_NEW(arena, gw_model, count);
  for (uint32_t i = 0; i < count; i++) {
    models[i] = given->models.items[i];
    if (!models[i].generator || !*gw_trim(arena, models[i].generator))
      models[i].generator = usual_generator(arena, &models[i], count, for_suite);
  }
  document->models.items = models;
  return document;
}

static uint32_t longest_path(const gw_suite *suite) {
  uint32_t longest = 0;
  for (uint32_t i = 0; i < suite->paths.count; i++)
    if (suite->paths.items[i].edges > longest) longest = suite->paths.items[i].edges;
  return longest;
}

/* The shortest suite is often one long path, which only one job could walk. So unless a length is
 * given, paths are cut to an even share, or as near to it as still reaches as much. The share goes
 * by the shards if there are any, since their machines must all plan the same suite. */
static bool plan_suite(const gw_service *service, const gw_test_request *request, gw_agenda *agenda,
                       gw_error *err) {
  gw_suite_request wanted = request->suite;
  wanted.walk = agenda->walk;
  gw_strings warnings = {0}, of_cut;
  gw_service apart = *service;
  apart.warnings = &warnings;
  if (!gw_service_suite(&apart, &wanted, &agenda->suite, err)) return false;
  const gw_suite *whole = &agenda->suite.suite;
  uint32_t parts = wanted.shards > 1 ? wanted.shards : request->jobs;
  uint32_t longest = wanted.max_length ? 0 : longest_path(whole);
  apart.warnings = &of_cut;
  for (wanted.max_length = (whole->edges + parts - 1) / parts + !whole->edges;
       wanted.max_length < longest; wanted.max_length += wanted.max_length / 4 + 1) {
    gw_suite_reply cut;
    gw_error too_short;
    of_cut = (gw_strings){0};
    if (!gw_service_suite(&apart, &wanted, &cut, &too_short) ||
        cut.suite.verdict.reason != whole->verdict.reason ||
        cut.suite.verdict.total > whole->verdict.total)
      continue;
    agenda->suite = cut;
    warnings = of_cut;
    break;
  }
  for (uint32_t i = 0; i < warnings.count; i++) gw_service_warn(service, "%s", warnings.items[i]);
  return gw_task_goes_on(err);
}

bool gw_agenda_make(const gw_service *service, const gw_test_request *request, gw_agenda *agenda,
                    gw_error *err) {
  bool walks = !request->only_cases.count;
  *agenda = (gw_agenda){.walk = request->suite.walk,
                        .label = request->label,
                        .cases = request->only_cases,
                        .walks = walks,
                        .has_suite = walks && (request->jobs > 1 || request->suite.shards > 1 ||
                                               request->suite.max_length)};
  agenda->walk.source.document =
      with_generators(service->arena, request->suite.walk.source.document, agenda->has_suite);
  gw_admitted admitted;
  if (!gw_service_admit(service, &agenda->walk, &admitted, err)) return false;
  agenda->graph = admitted.graph;
  agenda->walk.seed = admitted.options.seed;
  agenda->walk.has_seed = true;
  if (walks && request->suite.shard <= 1 &&
      !gw_case_files_list(service->arena, request->cases_folder, &agenda->cases, err))
    return false;
  return !agenda->has_suite || plan_suite(service, request, agenda, err);
}

gw_start_request gw_agenda_next_walk(gw_agenda *agenda) {
  uint32_t number = agenda->walks_begun++;
  if (!agenda->has_suite) return (gw_start_request){.walk = agenda->walk, .label = agenda->label};
  return (gw_start_request){.walk = agenda->walk,
                            .label = agenda->label,
                            .suite = &agenda->suite,
                            .path = agenda->suite.chosen.items[number]};
}

gw_start_request gw_agenda_replay(const gw_agenda *agenda, const cJSON *failed, const char *label) {
  const gw_walk_request *walk = &agenda->walk;
  return (gw_start_request){.walk = {.source = walk->source,
                                     .global_data = walk->global_data,
                                     .walk_blocked = walk->walk_blocked,
                                     .has_seed = true,
                                     .seed = walk->seed,
                                     .replayed = failed},
                            .label = label};
}
