#include "engine/goals/chains.h"

#include <string.h>

#include "engine/graph/findings.h"
#include "engine/graph/groups.h"

static bool is_target(const gw_graph *graph, uint32_t index, gw_condition_kind kind,
                      const char *name) {
  const gw_graph_element *element = &graph->elements[index];
  if (kind != GW_REACHED_ALL && element->kind != (kind == GW_REACHED_EDGE ? GW_EDGE : GW_VERTEX))
    return false;
  if (kind != GW_REACHED_SHARED_STATE)
    return element->written->name && !strcmp(element->written->name, name);
  GW_EACH (state, gw_group(&graph->shared_states_of, index))
    if (!strcmp(graph->shared_states.keys.items[state].text, name)) return true;
  return false;
}

gw_indexes gw_targets_of(gw_arena *arena, const gw_graph *graph, uint32_t model,
                         gw_condition_kind kind, const char *name) {
  gw_indexes targets = {0};
  for (uint32_t i = graph->models[model].first_vertex; i < graph->models[model].end; i++)
    if (is_target(graph, i, kind, name)) GW_PUSH(arena, &targets, i);
  if (targets.count) return targets;
  for (uint32_t i = 0; i < graph->element_count; i++)
    if (is_target(graph, i, kind, name)) GW_PUSH(arena, &targets, i);
  return targets;
}

static bool refuse_name(gw_condition_kind kind, const char *name, gw_error *err) {
  const char *what = kind == GW_REACHED_EDGE     ? "edge"
                     : kind == GW_REACHED_VERTEX ? "vertex"
                     : kind == GW_REACHED_ALL    ? "element"
                                                 : "shared state";
  return gw_fail(err, GW_INVALID_GENERATOR,
                 "no %s is named '%s'; give a name, not an id, in its own letter case", what, name);
}

/* A list of targets becomes an `and` of them, unless the whole of it is one name. */
static bool resolve_names(gw_arena *arena, const gw_graph *graph, uint32_t model,
                          gw_condition *condition, gw_error *err) {
  gw_condition_kind kind = condition->kind;
  if (gw_targets_of(arena, graph, model, kind, condition->name).count) {
    condition->names.items[0] = condition->name;
    condition->names.count = 1;
    return true;
  }
  gw_condition all = {.kind = GW_ALL_OF};
  for (uint32_t i = 0; i < condition->names.count; i++) {
    const char *name = condition->names.items[i];
    if (!gw_targets_of(arena, graph, model, kind, name).count) return refuse_name(kind, name, err);
    GW_PUSH(arena, &all.parts, (gw_condition){.kind = kind, .name = name});
  }
  if (kind != GW_REACHED_ALL) *condition = all.parts.count > 1 ? all : all.parts.items[0];
  return true;
}

static bool check_condition(gw_arena *arena, const gw_graph *graph, uint32_t model,
                            gw_algorithm algorithm, gw_condition *condition, gw_error *err) {
  for (uint32_t i = 0; i < condition->parts.count; i++)
    if (!check_condition(arena, graph, model, algorithm, &condition->parts.items[i], err))
      return false;
  if (condition->kind == GW_PATH_ENDED && algorithm != GW_PREDEFINED_PATH)
    return gw_fail(err, GW_INVALID_GENERATOR,
                   "only the generator of that name can meet the condition predefined_path; write "
                   "predefined_path(predefined_path)");
  return !condition->names.count || resolve_names(arena, graph, model, condition, err);
}

static bool check_generator(gw_arena *arena, const gw_graph *graph, uint32_t model,
                            gw_generator *generator, gw_error *err) {
  if (generator->algorithm == GW_PREDEFINED_PATH) {
    gw_indexes path = graph->models[model].predefined_path;
    if (!path.count)
      return gw_fail(err, GW_INVALID_GENERATOR,
                     "the model has no predefined path; list its edges in predefinedPathEdgeIds");
    for (uint32_t i = 0; i < path.count; i++)
      if (path.items[i] == GW_NONE)
        return gw_fail(err, GW_INVALID_GENERATOR, "'%s' in the predefined path is no edge's id",
                       graph->models[model].written->predefined_path.items[i]);
  }
  return check_condition(arena, graph, model, generator->algorithm, &generator->condition, err);
}

bool gw_chain_of_model(gw_arena *arena, const gw_graph *graph, uint32_t model, const char *text,
                       gw_chain *chain, gw_error *err) {
  const char *label = gw_model_label(graph, model);
  if (!text || !*gw_trim(arena, text))
    return gw_fail(err, GW_INVALID_GENERATOR,
                   "model '%s': it has no generator; give it one, such as "
                   "quick_random(edge_coverage(100))",
                   label);
  bool good = gw_chain_parse(arena, text, chain, err);
  for (uint32_t i = 0; good && i < chain->count; i++)
    good = check_generator(arena, graph, model, &chain->items[i], err);
  return good || gw_fail_at(err, GW_INVALID_GENERATOR, "model '%s', generator `%s`", label, text);
}

static void find_tests(const gw_condition *condition, gw_table *tests) {
  if (condition->kind == GW_REACHED_DATA) gw_table_add(tests, 0, condition->name);
  for (uint32_t i = 0; i < condition->parts.count; i++)
    find_tests(&condition->parts.items[i], tests);
}

const gw_graph *gw_graph_for(gw_arena *arena, const gw_graph *graph, gw_strings generators) {
  gw_arena scratch = {0};
  gw_table found = {.arena = &scratch};
  for (uint32_t model = 0; model < generators.count; model++) {
    gw_chain chain;
    gw_error ignored;
    if (!generators.items[model] ||
        !gw_chain_parse(&scratch, generators.items[model], &chain, &ignored))
      continue;
    for (uint32_t i = 0; i < chain.count; i++) find_tests(&chain.items[i].condition, &found);
  }
  gw_strings tests = {0};
  for (uint32_t i = 0; i < found.keys.count; i++)
    GW_PUSH(arena, &tests, gw_copy_text(arena, found.keys.items[i].text));
  gw_arena_free(&scratch);
  return tests.count ? gw_graph_with_tests(arena, graph->document, tests) : graph;
}
