#include "engine/plan/runner.h"

enum { MOVE_WORK = 6 };

void gw_take(gw_runner *r, gw_arc move) {
  gw_space *space = r->request->space;
  const gw_graph *graph = space->graph;
  uint32_t vertex = gw_landing(graph, move.element), takeovers = r->progress.takeovers;
  gw_guide_strike(&r->guide, r->node, move.element);
  bool gained = gw_arc_visit(space, &r->progress, move, r->request->elapsed_ms);
  if (vertex == move.element && gained && r->request->jumps_to_visit)
    move.to = gw_space_settle(space, move.to);
  GW_PUSH(r->arena, &r->trial.moves, move);
  gw_spend(space->effort, MOVE_WORK);
  r->node = move.to;

  if (!r->progress.wanted || r->progress.takeovers != takeovers)
    r->trial.ending = GW_FINISHED;
  else if (!gw_is_planner(
               gw_active_stage(&r->progress, graph->elements[vertex].model)->algorithm) &&
           !r->request->first_gain_only)
    r->trial.ending = GW_CUT_SHORT;
  if (gained || r->trial.ending != GW_STUCK) r->useful_moves = r->trial.moves.count;
}

void gw_take_all(gw_runner *r, gw_arcs moves) {
  for (uint32_t i = 0; i < moves.count && r->trial.ending == GW_STUCK; i++)
    gw_take(r, moves.items[i]);
}

/* The perishable edges that `leg` would spoil without taking them. */
static gw_indexes threatened_by(const gw_runner *r, gw_arena *arena, gw_arcs leg) {
  gw_indexes threatened = {0};
  if (!r->legs.watch.guard_count || r->request->first_gain_only) return threatened;
  GW_EACH (edge, gw_hindered_by(arena, &r->legs.watch, r->node, leg)) {
    bool in_leg = false;
    for (uint32_t i = 0; i < leg.count; i++) in_leg |= leg.items[i].element == edge;
    if (!in_leg && r->request->perishable[edge]) GW_PUSH(arena, &threatened, edge);
  }
  return threatened;
}

/* The edge that a leg is for, or GW_NONE; and the errand whose leg would have spoiled that edge. */
typedef struct errand {
  uint32_t target;
  const struct errand *before;
} errand;

static bool undoes(const errand *later, gw_indexes threatened) {
  for (; later; later = later->before)
    GW_EACH (edge, threatened)
      if (edge == later->target) return true;
  return false;
}

static bool run_errand(gw_runner *r, gw_range range, const errand *task);

/* Returns whether it has moved. */
static bool rescue(gw_runner *r, gw_indexes threatened, const errand *task) {
  bool moved = false;
  GW_EACH (edge, threatened) {
    if (r->rescue_tried[edge] || r->trial.ending != GW_STUCK || !gw_gains(&r->progress, edge))
      continue;
    r->rescue_tried[edge] = true;
    moved |= run_errand(r, GW_INSIDE, &(errand){edge, task});
  }
  return moved;
}

/* Takes the errand's leg, or first one to an edge which that would spoil. */
static bool run_errand(gw_runner *r, gw_range range, const errand *task) {
  gw_arena arena = {0};
  gw_arcs leg = {0};
  uint64_t work = r->useful_moves ? GW_WORK_GLANCE : r->request->last_resort;
  r->legs.target = task->target;
  bool found = gw_legs_find(&r->legs, r->node, range, work, &arena, &leg);
  gw_indexes threatened = threatened_by(r, &arena, leg);
  found &= r->request->rescues_at_any_cost || !undoes(task->before, threatened);
  r->has_searched |= found;
  if (found && !rescue(r, threatened, task)) gw_take_all(r, leg);
  gw_arena_free(&arena);
  return found;
}

bool gw_take_leg(gw_runner *r, gw_range range, uint32_t target) {
  return run_errand(r, range, &(errand){target, NULL});
}

uint32_t gw_current_component(const gw_runner *r) {
  const gw_space *space = r->request->space;
  return space->effort->subgraph->component[gw_space_node(space, r->node).vertex];
}
