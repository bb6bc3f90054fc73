#include "oracle/planning.h"

#include "engine/graph/start.h"
#include "engine/plan/suite/aim.h"

planned plan(const gw_graph *graph, gw_plan_request request) {
  gw_error err;
  gw_goals goals;
  gw_strings warnings = {0};
  gw_subgraph subgraph = gw_subgraph_of(test_arena, graph, &(gw_walk_options){0});
  gw_data *fresh = gw_fresh_data(graph, NULL, &err);
  gw_move start = gw_move_to(graph, GW_NONE, graph->models[0].start);
  gw_walk_options options = {.generators = gw_generators_of(test_arena, graph->document, NULL)};
  REQUIRE(
      gw_aim_compile(test_arena, &subgraph, &options, &goals, &warnings, &err) &&
      gw_state_after_start(test_arena, graph, gw_data_slots(fresh), start, &request.state, &err));
  gw_effort effort = gw_effort_new(test_arena, &subgraph);
  gw_progress progress = gw_progress_new(test_arena, &goals);
  start.kind = GW_MOVE_RESET;
  if (request.begins_afresh)
    effort.reset = (gw_reset){.fresh = gw_data_slots(fresh), .move = start};
  else
    gw_progress_collect(&progress, start.element, true);
  request.progress = &progress;
  gw_plan made = gw_plan_make(&effort, &request);
  gw_data_free(fresh);
  return (planned){made.after.wanted, made.cost, effort.machine.work,
                   edges_of(names_of(graph, gw_steps_of(test_arena, graph, made.moves)))};
}
