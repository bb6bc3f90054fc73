#include "engine/walk/planning.h"

#include "engine/graph/flood.h"

/* For comparing the arguments of a start edge by the plans that follow: about half a second. */
enum { WORK_FOR_STARTS = 100 * 1000 * 1000 };

gw_planning gw_planning_of(gw_decision *decision, gw_algorithm algorithm) {
  const gw_walk *walk = decision->walk;
  gw_planning planning = {decision, walk, algorithm, gw_decision_effort(decision),
                          gw_walk_state(walk)};
  bool *weighted = GW_NEW(decision->scratch, bool, walk->graph->model_count);
  for (uint32_t model = 0; model < walk->graph->model_count; model++)
    weighted[model] = gw_active_stage(&walk->progress, model)->algorithm == GW_WEIGHTED_RANDOM;
  planning.effort.weighted = weighted;
  /* A generator that does not plan resets only where it has no other way on. */
  if (!gw_is_planner(algorithm)) planning.effort.reset.cost = GW_MAX_RESET_COST;
  if (!planning.state.jumped) return planning;
  /* The client may have closed the edge that a jump was made for, which frees the walk again. */
  bool has_edge = false;
  GW_EACH (edge, gw_group(&walk->graph->out_edges, planning.state.position))
    has_edge = has_edge || (gw_walkable(&walk->subgraph, edge) &&
                            gw_is_open_at(&planning.effort, planning.state, edge));
  planning.state.jumped &= has_edge;
  return planning;
}

static gw_plan_request request_for(gw_planning *planning, const gw_progress *progress,
                                   gw_ambition ambition) {
  gw_cursor *cursor = &planning->decision->cursor;
  bool plans = gw_is_planner(planning->algorithm);
  return (gw_plan_request){
      .progress = progress,
      .state = planning->state,
      .ambition = plans ? ambition : GW_ANY_GAIN,
      .random = planning->algorithm == GW_QUICK_RANDOM ? &cursor->random : NULL,
      .elapsed_ms = cursor->elapsed_ms,
      .is_revision = cursor->outdated,
      .lasting = plans ? &planning->walk->progress : NULL};
}

static gw_plan plan_subgoals(gw_planning *planning, gw_pairs carriers, gw_ambition ambition,
                             bool stays_in_component) {
  if (!carriers.count) return (gw_plan){0};
  gw_arena *arena = planning->effort.arena;
  gw_goals goals = gw_subgoals(arena, &planning->walk->subgraph, carriers);
  gw_progress progress = gw_progress_new(arena, &goals);
  gw_plan_request request = request_for(planning, &progress, ambition);
  request.is_subgoal = true;
  request.stays_in_component = stays_in_component;
  return gw_plan_make(&planning->effort, &request);
}

typedef bool edge_filter(const gw_walk *walk, uint32_t edge);

static gw_plan tour_edges(gw_planning *planning, edge_filter *chosen, gw_ambition ambition) {
  const gw_walk *walk = planning->walk;
  gw_pairs carriers = {0};
  for (uint32_t i = 0; i < walk->graph->element_count; i++)
    if (walk->graph->elements[i].kind == GW_EDGE && gw_walkable(&walk->subgraph, i) &&
        chosen(walk, i))
      GW_PUSH(planning->effort.arena, &carriers, (gw_pair){carriers.count, i});
  return plan_subgoals(planning, carriers, ambition, false);
}

static bool is_new_in_unfinished_model(const gw_walk *walk, uint32_t edge) {
  const gw_graph_element *element = &walk->graph->elements[edge];
  return !gw_walk_covered(walk, edge) && element->source != GW_NONE &&
         !gw_model_finished(&walk->progress, element->model);
}

static bool is_in_open_ended_model(const gw_walk *walk, uint32_t edge) {
  return walk->progress.models[walk->graph->elements[edge].model].open_ended;
}

static bool is_new_in_open_ended_model(const gw_walk *walk, uint32_t edge) {
  return is_in_open_ended_model(walk, edge) && !gw_walk_covered(walk, edge);
}

static bool is_near_in_open_ended_model(const gw_walk *walk, uint32_t edge) {
  return is_in_open_ended_model(walk, edge) && !gw_is_one_way(&walk->subgraph, edge) &&
         walk->subgraph.component[edge] == walk->subgraph.component[walk->cursor.position];
}

/* An a_star goes straight to its goal, and leaves the other generators' goals to them, as long as
 * there is a way back from there. */
static gw_progress goals_of_a_star(gw_planning *planning, const gw_progress *progress) {
  const gw_walk *walk = planning->walk;
  gw_progress own = gw_progress_copy(planning->effort.arena, progress);
  uint32_t here = walk->subgraph.component[planning->state.position];
  for (uint32_t mark = 0; mark < walk->goals.goal_of.count; mark++) {
    if (!gw_mark_wanted(&own, mark)) continue;
    uint32_t model = walk->goals.list.items[walk->goals.goal_of.items[mark]].model;
    if (gw_active_stage(&own, model)->algorithm != GW_A_STAR) {
      gw_progress_give_up(&own, mark);
      continue;
    }
    GW_EACH (element, gw_group(&walk->goals.elements_of, mark))
      if (walk->subgraph.component[element] != here) return *progress;
  }
  return own;
}

static gw_plan plan_for(gw_planning *planning, const gw_progress *progress, gw_ambition ambition) {
  if (!progress->wanted) return (gw_plan){0};
  gw_plan_request request = request_for(planning, progress, ambition);
  return gw_plan_make(&planning->effort, &request);
}

gw_plan gw_plan_for_marks(gw_planning *planning, const gw_progress *progress) {
  if (planning->algorithm == GW_SHORTEST_ALL_PATHS && progress->wanted) {
    gw_plan tour = tour_edges(planning, is_new_in_unfinished_model, GW_SHORTEST);
    if (tour.finishes) return tour;
  }
  if (planning->algorithm != GW_A_STAR)
    return plan_for(planning, progress,
                    planning->algorithm == GW_QUICK_RANDOM ? GW_NEAR_SHORTEST : GW_SHORTEST);
  gw_progress own = goals_of_a_star(planning, progress);
  gw_plan plan = plan_for(planning, &own, GW_SHORTEST);
  if (plan.moves.count || own.wanted == progress->wanted) return plan;
  return plan_for(planning, progress, GW_SHORTEST);
}

gw_plan gw_plan_for_new_edges(gw_planning *planning) {
  return tour_edges(planning, is_new_in_open_ended_model, GW_NEAR_SHORTEST);
}

gw_plan gw_plan_for_open_ended(gw_planning *planning) {
  edge_filter *const choices[] = {is_new_in_open_ended_model, is_near_in_open_ended_model,
                                  is_in_open_ended_model};
  gw_plan plan = {0};
  for (size_t i = 0; i < GW_COUNT(choices) && !plan.moves.count; i++)
    plan = tour_edges(planning, choices[i], GW_GOOD_ENOUGH);
  return plan;
}

gw_plan gw_plan_any_move(gw_planning *planning) {
  gw_arena *arena = planning->effort.arena;
  gw_goals goals = gw_subgoals(arena, &planning->walk->subgraph, (gw_pairs){0});
  gw_progress progress = gw_progress_new(arena, &goals);
  gw_plan_request request = request_for(planning, &progress, GW_ANY_GAIN);
  request.lasting = &planning->walk->progress;
  request.must_move = true;
  return gw_plan_make(&planning->effort, &request);
}

/* Standing at any vertex of a shared state is as good as standing at the source itself. */
static gw_indexes places_for(const gw_walk *walk, const uint32_t *source) {
  gw_indexes peers = gw_shared_with(&walk->subgraph, *source);
  return peers.count ? peers : (gw_indexes){(uint32_t *)source, 1, 0};
}

gw_plan gw_plan_to_sources(gw_planning *planning, gw_indexes edges, bool unvisited_only) {
  const gw_walk *walk = planning->walk;
  uint32_t here = walk->subgraph.component[planning->state.position], marks = 0;
  bool some_are_near = false;
  GW_EACH (edge, edges)
    some_are_near |= walk->graph->elements[edge].source != GW_NONE &&
                     walk->subgraph.component[walk->graph->elements[edge].source] == here;
  gw_pairs carriers = {0};
  GW_EACH (edge, edges) {
    const uint32_t *source = &walk->graph->elements[edge].source;
    if (*source == GW_NONE) continue;
    bool visited = false;
    GW_EACH (place, places_for(walk, source)) visited |= walk->visits[place].count > 0;
    if ((unvisited_only && visited) || (some_are_near && walk->subgraph.component[*source] != here))
      continue;
    uint32_t before = carriers.count;
    GW_EACH (place, places_for(walk, source))
      GW_EACH (way_in, gw_group(&walk->graph->in_edges, place))
        GW_PUSH(planning->effort.arena, &carriers, (gw_pair){marks, way_in});
    marks += carriers.count > before;
  }
  return plan_subgoals(planning, carriers, GW_GOOD_ENOUGH, some_are_near);
}

static bool keeps_in_reach(const gw_walk *walk, uint32_t element, gw_indexes edges) {
  gw_arena arena = {0};
  gw_flood flood = gw_flood_onward(&arena, &walk->subgraph, element);
  bool keeps = true;
  GW_EACH (edge, edges) keeps &= gw_flood_has(&flood, edge);
  gw_arena_free(&arena);
  return keeps;
}

gw_plan gw_hold_back(gw_planning *planning, gw_plan plan, gw_indexes edges) {
  const gw_walk *walk = planning->walk;
  if (walk->options.may_reset) return plan;
  uint32_t kept = 0;
  for (uint32_t lost = plan.moves.count; kept < lost;) {
    uint32_t middle = kept + (lost - kept) / 2;
    if (keeps_in_reach(walk, plan.moves.items[middle].element, edges))
      kept = middle + 1;
    else
      lost = middle;
  }
  if (kept == plan.moves.count) return plan;
  gw_plan_request request = request_for(planning, &walk->progress, GW_GOOD_ENOUGH);
  request.ignores_guards = true;
  if (!gw_plan_make(&planning->effort, &request).finishes) return plan;

  gw_effort *effort = &planning->effort;
  gw_progress progress = gw_progress_copy(effort->arena, &walk->progress);
  gw_space *space = gw_space_new(effort->arena, effort, effort->tracked, planning->state.slots);
  gw_space_serve(space, &walk->goals);
  gw_arc arc = {.to = gw_space_enter(space, planning->state)};
  plan.moves.count = 0;
  for (uint32_t i = 0; i < kept; i++) {
    arc = gw_space_take(space, arc.to, plan.moves.items[i]);
    if (!gw_passable(arc)) break;
    if (gw_arc_visit(space, &progress, arc, walk->cursor.elapsed_ms)) plan.moves.count = i + 1;
  }
  return plan;
}

gw_move gw_plan_start(gw_planning *planning, uint32_t start) {
  const gw_walk *walk = planning->walk;
  gw_effort *effort = &planning->effort;
  gw_state before = planning->state;
  gw_moves moves = gw_moves_to(effort, before, gw_move_to(walk->graph, GW_NONE, start));
  gw_progress progress = gw_progress_copy(effort->arena, &walk->progress);
  GW_EACH (step, gw_steps_of(effort->arena, walk->graph, (gw_moves){moves.items, 1, 0}))
    gw_progress_visit(&progress, step, 0);
  gw_move best = moves.items[0];
  uint64_t least = UINT64_MAX, limit = gw_limit(effort, WORK_FOR_STARTS);
  for (uint32_t i = 0; i < moves.count && moves.count > 1 && !gw_spent(effort, limit); i++) {
    gw_error ignored;
    if (!gw_state_after_start(effort->arena, walk->graph, before.slots, moves.items[i],
                              &planning->state, &ignored))
      continue;
    gw_plan plan = plan_for(planning, &progress, GW_NEAR_SHORTEST);
    /* Of the plans that do not finish, the longest is taken to get furthest. */
    uint64_t rank = plan.finishes ? plan.moves.count : UINT64_MAX - 1 - plan.moves.count;
    if (rank >= least) continue;
    least = rank;
    best = moves.items[i];
  }
  planning->state = before;
  return best;
}

gw_indexes gw_unused_starts(gw_planning *planning) {
  const gw_walk *walk = planning->walk;
  gw_indexes starts = {0};
  for (uint32_t model = 0; model < walk->graph->model_count; model++) {
    uint32_t start = walk->graph->models[model].start;
    if (start != GW_NONE && !walk->started[model] && gw_walkable(&walk->subgraph, start) &&
        !gw_model_finished(&walk->progress, model))
      GW_PUSH(planning->effort.arena, &starts, start);
  }
  return starts;
}

const gw_stall *gw_diagnose_walk(gw_planning *planning, bool found_nothing) {
  const gw_walk *walk = planning->walk;
  gw_diagnosis_request request = {
      &walk->progress, planning->state, walk->kept, walk->visits, gw_unused_starts(planning),
      found_nothing};
  /* What cannot be reached from a fresh start cannot be at all, and nothing is left behind. */
  const gw_reset *reset = &planning->effort.reset;
  gw_state afresh;
  gw_error ignored;
  if (reset->fresh && found_nothing &&
      gw_state_after_start(planning->effort.arena, walk->graph, reset->fresh,
                           (gw_move){reset->move.element, GW_MOVE_START, reset->move.arguments},
                           &afresh, &ignored))
    request.state = afresh;
  return gw_diagnose(&planning->effort, &request);
}
