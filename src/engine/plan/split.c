#include "engine/plan/split.h"

#include "engine/graph/scripts.h"

static const gw_graph *split_graph(gw_arena *arena, const gw_graph *whole, const gw_table *fields) {
  gw_graph *graph = gw_copy(arena, whole, sizeof *whole);
  graph->models = gw_copy(arena, whole->models, whole->model_count * sizeof *whole->models);
  graph->elements = gw_copy(arena, whole->elements, whole->element_count * sizeof *whole->elements);
  graph->findings = (gw_findings){0};
  graph->tests.count = graph->tests.capacity = 0;
  for (uint32_t i = 0; i < graph->element_count; i++) graph->elements[i].next_result = GW_NONE;
  gw_compile_scripts(graph, (gw_strings){0}, fields, arena);
  return graph;
}

bool gw_split_problem(gw_effort *effort, gw_plan_request *request) {
  /* The copy has to be compiled, which only a long walk repays. Goals read the real slots. */
  if (request->ambition <= GW_GOOD_ENOUGH || request->ignores_guards ||
      request->progress->goals->contextual ||
      (request->lasting && request->lasting->goals->contextual))
    return false;
  gw_arena *arena = effort->arena;
  const gw_program *whole = effort->subgraph->graph->program;
  gw_table fields = gw_find_fields(arena, whole, request->state.slots, effort->tracked);
  if (!fields.keys.count) return false;
  gw_subgraph *subgraph = gw_copy(arena, effort->subgraph, sizeof *subgraph);
  subgraph->graph = split_graph(arena, subgraph->graph, gw_copy(arena, &fields, sizeof fields));
  subgraph->relevant = gw_relevant_slots(arena, subgraph);
  const gw_program *program = subgraph->graph->program;
  const gw_value *slots = gw_split_slots(arena, program, whole, request->state.slots);
  gw_effort split = gw_effort_like(effort, subgraph);
  if (effort->reset.fresh) {
    gw_reset reset = effort->reset;
    reset.fresh = gw_split_slots(arena, program, whole, reset.fresh);
    if (!reset.fresh) return false;
    gw_effort_allow_resets(&split, reset, slots);
  }
  *effort = split;
  request->state.slots = slots;
  return true;
}
