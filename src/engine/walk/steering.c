#include "engine/walk/steering.h"

#include "engine/graph/flood.h"

gw_steering gw_steering_of(gw_decision *decision, gw_algorithm algorithm) {
  const gw_walk *walk = decision->walk;
  gw_steering steering = {decision,
                          walk,
                          algorithm,
                          gw_effort_new(decision->scratch, &walk->terrain),
                          {gw_data_slots(walk->data), walk->cursor.position, walk->cursor.jumped}};
  bool *weighted = GW_NEW(decision->scratch, bool, walk->graph->model_count);
  for (uint32_t model = 0; model < walk->graph->model_count; model++)
    weighted[model] = gw_active_stage(&walk->progress, model)->algorithm == GW_WEIGHTED_RANDOM;
  steering.effort.weighted = weighted;
  /* The client may have closed the edge that a jump was made for, which frees the walk again. */
  bool has_edge = false;
  GW_EACH (edge, gw_group(&walk->graph->out_edges, steering.place.vertex)) {
    const gw_script *guard = walk->graph->elements[edge].guard;
    has_edge |=
        gw_walkable(&walk->terrain, edge) &&
        (!guard || gw_guard_distance(&steering.effort.machine, guard, steering.place.slots) == 0);
  }
  steering.place.jumped &= has_edge;
  return steering;
}

static gw_plan_request request_for(gw_steering *steering, const gw_progress *progress,
                                   gw_ambition ambition) {
  gw_cursor *cursor = &steering->decision->cursor;
  bool plans = gw_is_planner(steering->algorithm);
  return (gw_plan_request){
      .progress = progress,
      .place = steering->place,
      .ambition = plans ? ambition : GW_ANY_GAIN,
      .random = steering->algorithm == GW_QUICK_RANDOM ? &cursor->random : NULL,
      .elapsed_ms = cursor->elapsed_ms,
      .lasting = plans ? &steering->walk->progress : NULL};
}

static gw_plan run_errand(gw_steering *steering, gw_pairs carriers, gw_ambition ambition,
                          bool stays_in_component) {
  if (!carriers.count) return (gw_plan){0};
  gw_arena *arena = steering->effort.arena;
  gw_goals goals = gw_goals_of_errand(arena, &steering->walk->terrain, carriers);
  gw_progress progress = gw_progress_new(arena, &goals);
  gw_plan_request request = request_for(steering, &progress, ambition);
  request.is_errand = true;
  request.stays_in_component = stays_in_component;
  return gw_plan_make(&steering->effort, &request);
}

typedef bool edge_filter(const gw_walk *walk, uint32_t edge);

static gw_plan tour_edges(gw_steering *steering, edge_filter *chosen, gw_ambition ambition) {
  const gw_walk *walk = steering->walk;
  gw_pairs carriers = {0};
  for (uint32_t i = 0; i < walk->graph->element_count; i++)
    if (walk->graph->elements[i].kind == GW_EDGE && gw_walkable(&walk->terrain, i) &&
        chosen(walk, i))
      GW_PUSH(steering->effort.arena, &carriers, (gw_pair){carriers.count, i});
  return run_errand(steering, carriers, ambition, false);
}

static bool is_new_in_unfinished_model(const gw_walk *walk, uint32_t edge) {
  const gw_graph_element *element = &walk->graph->elements[edge];
  return !gw_walk_covered(walk, edge) && element->source != GW_NONE &&
         !gw_model_finished(&walk->progress, element->model);
}

static bool is_in_lingering_model(const gw_walk *walk, uint32_t edge) {
  return walk->progress.models[walk->graph->elements[edge].model].lingers;
}

static bool is_new_in_lingering_model(const gw_walk *walk, uint32_t edge) {
  return is_in_lingering_model(walk, edge) && !gw_walk_covered(walk, edge);
}

static bool is_near_in_lingering_model(const gw_walk *walk, uint32_t edge) {
  return is_in_lingering_model(walk, edge) && !gw_is_one_way(&walk->terrain, edge) &&
         walk->terrain.component[edge] == walk->terrain.component[walk->cursor.position];
}

/* An a_star goes straight to its goal, and leaves the other generators' goals to them, as long as
 * there is a way back from there. */
static gw_progress goals_of_a_star(gw_steering *steering) {
  const gw_walk *walk = steering->walk;
  gw_progress own = gw_progress_copy(steering->effort.arena, &walk->progress);
  uint32_t here = walk->terrain.component[steering->place.vertex];
  for (uint32_t mark = 0; mark < walk->goals.goal_of.count; mark++) {
    if (!gw_mark_wanted(&own, mark)) continue;
    uint32_t model = walk->goals.list.items[walk->goals.goal_of.items[mark]].model;
    if (gw_active_stage(&own, model)->algorithm != GW_A_STAR) {
      gw_progress_give_up(&own, mark);
      continue;
    }
    GW_EACH (element, gw_group(&walk->goals.elements_of, mark))
      if (walk->terrain.component[element] != here) return walk->progress;
  }
  return own;
}

static gw_plan plan_for(gw_steering *steering, const gw_progress *progress, gw_ambition ambition) {
  if (!progress->wanted) return (gw_plan){0};
  gw_plan_request request = request_for(steering, progress, ambition);
  return gw_plan_make(&steering->effort, &request);
}

gw_plan gw_steer_to_goals(gw_steering *steering) {
  const gw_progress *progress = &steering->walk->progress;
  if (steering->algorithm == GW_SHORTEST_ALL_PATHS && progress->wanted) {
    gw_plan tour = tour_edges(steering, is_new_in_unfinished_model, GW_SHORTEST_TOUR);
    if (tour.finishes) return tour;
  }
  if (steering->algorithm != GW_A_STAR)
    return plan_for(steering, progress,
                    steering->algorithm == GW_QUICK_RANDOM ? GW_NEAR_SHORTEST : GW_SHORTEST_TOUR);
  gw_progress own = goals_of_a_star(steering);
  gw_plan plan = plan_for(steering, &own, GW_SHORTEST_WAY);
  if (plan.steps.count || own.wanted == progress->wanted) return plan;
  return plan_for(steering, progress, GW_SHORTEST_WAY);
}

gw_plan gw_steer_to_linger(gw_steering *steering) {
  edge_filter *const choices[] = {is_new_in_lingering_model, is_near_in_lingering_model,
                                  is_in_lingering_model};
  gw_plan plan = {0};
  for (size_t i = 0; i < GW_COUNT(choices) && !plan.steps.count; i++)
    plan = tour_edges(steering, choices[i], GW_GOOD_ENOUGH);
  return plan;
}

gw_plan gw_steer_anywhere(gw_steering *steering) {
  gw_arena *arena = steering->effort.arena;
  gw_goals goals = gw_goals_of_errand(arena, &steering->walk->terrain, (gw_pairs){0});
  gw_progress progress = gw_progress_new(arena, &goals);
  gw_plan_request request = request_for(steering, &progress, GW_ANY_GAIN);
  request.lasting = &steering->walk->progress;
  request.must_move = true;
  return gw_plan_make(&steering->effort, &request);
}

/* Standing at any vertex of a shared state is as good as standing at the source itself. */
static gw_indexes places_for(const gw_walk *walk, const uint32_t *source) {
  gw_indexes portals = gw_portals(&walk->terrain, *source);
  return portals.count ? portals : (gw_indexes){(uint32_t *)source, 1, 0};
}

gw_plan gw_steer_to_sources(gw_steering *steering, gw_indexes edges, bool unvisited_only) {
  const gw_walk *walk = steering->walk;
  uint32_t here = walk->terrain.component[steering->place.vertex], marks = 0;
  bool some_are_near = false;
  GW_EACH (edge, edges)
    some_are_near |= walk->graph->elements[edge].source != GW_NONE &&
                     walk->terrain.component[walk->graph->elements[edge].source] == here;
  gw_pairs carriers = {0};
  GW_EACH (edge, edges) {
    const uint32_t *source = &walk->graph->elements[edge].source;
    if (*source == GW_NONE) continue;
    bool visited = false;
    GW_EACH (place, places_for(walk, source)) visited |= walk->visits[place].count > 0;
    if ((unvisited_only && visited) || (some_are_near && walk->terrain.component[*source] != here))
      continue;
    uint32_t before = carriers.count;
    GW_EACH (place, places_for(walk, source))
      GW_EACH (way_in, gw_group(&walk->graph->in_edges, place))
        GW_PUSH(steering->effort.arena, &carriers, (gw_pair){marks, way_in});
    marks += carriers.count > before;
  }
  return run_errand(steering, carriers, GW_GOOD_ENOUGH, some_are_near);
}

static bool keeps_in_reach(const gw_walk *walk, uint32_t element, gw_indexes edges) {
  gw_arena arena = {0};
  gw_flood flood = gw_flood_onward(&arena, &walk->terrain, element);
  bool keeps = true;
  GW_EACH (edge, edges) keeps &= gw_flood_has(&flood, edge);
  gw_arena_free(&arena);
  return keeps;
}

gw_plan gw_hold_back(gw_steering *steering, gw_plan plan, gw_indexes edges) {
  const gw_walk *walk = steering->walk;
  uint32_t kept = 0;
  for (uint32_t lost = plan.steps.count; kept < lost;) {
    uint32_t middle = kept + (lost - kept) / 2;
    if (keeps_in_reach(walk, plan.steps.items[middle], edges))
      kept = middle + 1;
    else
      lost = middle;
  }
  if (kept == plan.steps.count) return plan;
  gw_plan_request request = request_for(steering, &walk->progress, GW_GOOD_ENOUGH);
  request.ignores_guards = true;
  if (!gw_plan_make(&steering->effort, &request).finishes) return plan;

  gw_progress progress = gw_progress_copy(steering->effort.arena, &walk->progress);
  plan.steps.count = 0;
  for (uint32_t i = 0; i < kept; i++)
    if (gw_progress_visit(&progress, plan.steps.items[i], walk->cursor.elapsed_ms))
      plan.steps.count = i + 1 + !gw_is_jump(walk->graph, plan.steps.items[i]);
  return plan;
}
