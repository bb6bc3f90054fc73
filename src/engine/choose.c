#include "engine/moves.h"
#include "engine/path.h"
#include "graphwalker/validate.h"

bool gw_choose(gw_decision *decision) {
  const gw_walk *walk = decision->walk;
  uint32_t here = decision->cursor.position, model = walk->graph->elements[here].model;
  gw_algorithm algorithm = gw_active_stage(&walk->progress, model)->algorithm;
  if (algorithm == GW_PREDEFINED_PATH &&
      walk->progress.models[model].path_edges < walk->graph->models[model].predefined_path.count)
    return gw_follow_predefined_path(decision);
  if (gw_is_planner(algorithm))
    return gw_refuse(decision, GW_SEARCH_BUDGET, here, GW_NOT_FOUND, "planners are not built yet");
  if (!gw_move_at_random(decision, algorithm == GW_WEIGHTED_RANDOM)) return false;
  return decision->next != GW_NONE ||
         gw_refuse(decision, GW_DEAD_END, here, GW_NO_PATH, "no open edge leaves it");
}

bool gw_walk_route(const gw_walk *walk, gw_arena *arena, gw_indexes *route) {
  (void)walk, (void)arena, (void)route;
  return false;
}

void gw_analyse(const gw_graph *graph, gw_strings generators, gw_arena *arena,
                gw_findings *findings) {
  (void)graph, (void)generators, (void)arena, (void)findings;
}
