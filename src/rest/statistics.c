#include "rest/statistics.h"

typedef struct {
  cJSON *json;
  uint32_t count;
} listing;

static cJSON *add_entry(listing *list, const gw_graph_model *model) {
  cJSON *entry = cJSON_CreateObject();
  gw_json_add(entry, "modelName", gw_json_string(model->written->name ? model->written->name : ""));
  cJSON_AddItemToArray(list->json, entry);
  list->count++;
  return entry;
}

static void add_count(cJSON *reply, const char *name, uint32_t count) {
  gw_json_add(reply, name, gw_json_unsigned(count));
}

static uint32_t percent(uint32_t part, uint32_t total) {
  return total ? (uint32_t)(UINT64_C(100) * part / total) : 0;
}

static void add_models(const gw_online_view *view, const gw_graph *graph, cJSON *reply) {
  uint32_t failed = view->status == GW_FAILED || view->status == GW_UNFULFILLABLE, entered = 0;
  uint32_t current = gw_walk_position(view->walk).model;
  for (uint32_t i = 0; i < graph->model_count; i++) {
    uint32_t element = graph->models[i].first_vertex, end = graph->models[i].end;
    while (element < end && !gw_walk_visit(view->walk, element).count) element++;
    entered += element < end && !(failed && i == current);
  }
  uint32_t completed = view->status == GW_COMPLETED ? entered : 0;
  add_count(reply, "totalNumberOfModels", graph->model_count);
  add_count(reply, "totalCompletedNumberOfModels", completed);
  add_count(reply, "totalIncompleteNumberOfModels", entered - completed);
  add_count(reply, "totalFailedNumberOfModels", failed);
  add_count(reply, "totalNotExecutedNumberOfModels", graph->model_count - entered - failed);
}

static const struct element_fields {
  gw_kind kind;
  const char *total, *visited, *unvisited, *coverage, *list, *id, *name;
} element_fields[] = {
    {GW_EDGE, "totalNumberOfEdges", "totalNumberOfVisitedEdges", "totalNumberOfUnvisitedEdges",
     "edgeCoverage", "edgesNotVisited", "edgeId", "edgeName"},
    {GW_VERTEX, "totalNumberOfVertices", "totalNumberOfVisitedVertices",
     "totalNumberOfUnvisitedVertices", "vertexCoverage", "verticesNotVisited", "vertexId",
     "vertexName"}};

static void add_elements(const gw_online_view *view, const gw_graph *graph,
                         const struct element_fields *fields, cJSON *reply) {
  listing unvisited = {cJSON_CreateArray(), 0};
  uint32_t total = 0;
  for (uint32_t i = 0; i < graph->element_count; i++) {
    const gw_graph_element *element = &graph->elements[i];
    if (element->kind != fields->kind || !gw_walk_counts(view->walk, i)) continue;
    total++;
    if (gw_walk_covered(view->walk, i)) continue;
    cJSON *entry = add_entry(&unvisited, &graph->models[element->model]);
    const char *name = element->written->name;
    gw_json_add(entry, fields->id, gw_json_string(element->written->id));
    if (name && *name) gw_json_add(entry, fields->name, gw_json_string(name));
  }
  add_count(reply, fields->total, total);
  add_count(reply, fields->visited, total - unvisited.count);
  add_count(reply, fields->unvisited, unvisited.count);
  add_count(reply, fields->coverage, percent(total - unvisited.count, total));
  gw_json_add(reply, fields->list, unvisited.json);
}

/* Java counts a requirement once for each element that has it. */
static void add_requirements(const gw_online_view *view, const gw_graph *graph, cJSON *reply) {
  listing by_result[GW_FAULTY + 1];
  for (size_t i = 0; i < GW_COUNT(by_result); i++) by_result[i] = (listing){cJSON_CreateArray(), 0};
  for (uint32_t element = 0; element < graph->element_count; element++) {
    gw_indexes own = gw_group(&graph->requirements_of, element);
    for (uint32_t i = 0; i < own.count && gw_walk_counts(view->walk, element); i++) {
      gw_result result = gw_online_result(view, element);
      gw_json_add(add_entry(&by_result[result], &graph->models[graph->elements[element].model]),
                  result == GW_FAULTY ? "RequirementKey" : "requirementKey", /* So spelt in Java. */
                  gw_json_string(graph->requirements.keys.items[own.items[i]].text));
    }
  }
  listing passed = by_result[GW_PASSED], failed = by_result[GW_FAULTY];
  listing untested = by_result[GW_UNTESTED];
  uint32_t total = passed.count + failed.count + untested.count;
  if (!total) return;
  add_count(reply, "totalNumberOfRequirement", total);
  add_count(reply, "totalNumberOfPassedRequirement", passed.count);
  add_count(reply, "totalNumberOfFailedRequirement", failed.count);
  add_count(reply, "totalNumberOfUncoveredRequirement", untested.count);
  add_count(reply, "requirementCoverage", percent(total - untested.count, total));
  gw_json_add(reply, "requirementsPassed", passed.json);
  gw_json_add(reply, "requirementsFailed", failed.json);
  gw_json_add(reply, "requirementsNotCovered", untested.json);
}

void gw_add_java_statistics(const gw_online_view *view, cJSON *reply) {
  const gw_graph *graph = gw_online_graph(view->online);
  add_models(view, graph, reply);
  for (size_t i = 0; i < GW_COUNT(element_fields); i++)
    add_elements(view, graph, &element_fields[i], reply);
  add_requirements(view, graph, reply);
}
