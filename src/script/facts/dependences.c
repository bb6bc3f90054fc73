/* The graph of dependences that program.h describes. */
#include "script/facts/program.h"

uint32_t gw_dependences_add_node(gw_program *program) {
  GW_PUSH(program->arena, &program->graph.first_edges, GW_NONE);
  return program->graph.first_edges.count - 1;
}

void gw_dependences_add(gw_program *program, uint32_t from, gw_dependence_kind kind,
                        uint32_t index) {
  if (from == GW_NONE || index == GW_NONE) return;
  gw_dependences *graph = &program->graph;
  GW_PUSH(program->arena, &graph->edges,
          (gw_dependence){kind, index, graph->first_edges.items[from]});
  graph->first_edges.items[from] = graph->edges.count - 1;
}
