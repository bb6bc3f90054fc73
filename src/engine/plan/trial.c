#include "engine/plan/trial.h"

#include "engine/plan/gates.h"

enum {
  MOST_MOVES = 1 << 20, /* A longer tour is planned in parts, to keep each one small to store. */
  PART_MOVES = MOST_MOVES / 4, /* If parts it must be, smaller ones keep each call quick. */
  WORK_PER_EDGE = 90,
  RELAY_SHARE = 8, /* The tour is laid again once one in this many wanted marks is collected. */
};

static void lay_tour(gw_runner *r) {
  gw_guide_lay(&r->guide, r->node);
  r->wanted_at_laying = r->progress.wanted;
  r->has_strayed = false;
}

static bool follow_guide(gw_runner *r) {
  gw_arc move;
  if (!gw_guide_next(&r->guide, r->node, &move)) return false;
  const gw_subgraph *subgraph = r->request->space->effort->subgraph;
  bool leaves = !gw_is_jump(subgraph->graph, move.element) && gw_is_one_way(subgraph, move.element);
  if (leaves && r->request->range == GW_INSIDE) return false;
  /* Guards may have made it skip something, and this is the last chance. */
  if (!leaves || !gw_take_leg(r, GW_INSIDE, GW_NONE)) gw_take(r, move);
  return true;
}

static bool lay_tour_if_due(gw_runner *r) {
  uint32_t collected = r->wanted_at_laying - r->progress.wanted;
  bool due = r->request->guided && collected && collected >= r->wanted_at_laying / RELAY_SHARE;
  if (due) lay_tour(r);
  return due;
}

static bool take_leg_along_tour(gw_runner *r, uint32_t target) {
  r->legs.on_tour = r->guide.has_tour ? r->guide.on_tour : NULL;
  bool moved = gw_take_leg(r, GW_INSIDE, target);
  r->legs.on_tour = NULL;
  r->has_strayed |= moved;
  return moved;
}

/* Tries each urgent edge once, when the walk has come to its component. */
static bool see_to_urgent(gw_runner *r) {
  const gw_subgraph *subgraph = r->request->space->effort->subgraph;
  uint32_t component = gw_current_component(r);
  if (r->urgent_in != component) r->urgent_tried = 0;
  r->urgent_in = component;
  for (; r->urgent_tried < r->request->urgent.count; r->urgent_tried++) {
    uint32_t edge = r->request->urgent.items[r->urgent_tried];
    if (subgraph->component[edge] == component && !gw_is_one_way(subgraph, edge) &&
        gw_gains(&r->progress, edge) && take_leg_along_tour(r, edge))
      return true;
  }
  return false;
}

static bool see_to_guards(gw_runner *r) {
  uint32_t component = gw_current_component(r);
  if (!r->request->guards_first || !r->legs.watch.guard_count || r->guards_done_in == component)
    return false;
  if (r->has_strayed) lay_tour_if_due(r);
  if (r->guide.has_tour && take_leg_along_tour(r, GW_NONE)) return true;
  r->guards_done_in = component;
  if (r->has_strayed) lay_tour(r);
  return false;
}

/* Returns false when there is no way on. */
static bool go_on(gw_runner *r) {
  return see_to_urgent(r) || see_to_guards(r) || gw_see_to_gates(r) || follow_guide(r) ||
         lay_tour_if_due(r) || gw_take_leg(r, r->request->range, GW_NONE);
}

/* An edge that the walk never came to was missed for some other edge's sake. */
static void list_spoiled(gw_runner *r) {
  const gw_graph *graph = r->request->space->graph;
  bool *came_to = GW_NEW(r->arena, bool, graph->element_count);
  came_to[gw_space_node(r->request->space, r->request->root).vertex] = true;
  for (uint32_t i = 0; i < r->trial.moves.count; i++)
    came_to[gw_landing(graph, r->trial.moves.items[i].element)] = true;
  GW_EACH (edge, gw_hindered_by(r->arena, &r->legs.watch, r->request->root, r->trial.moves))
    if (graph->elements[edge].source != GW_NONE && came_to[graph->elements[edge].source])
      GW_PUSH(r->arena, &r->trial.spoiled_guards, edge);
}

static void sum_up(gw_runner *r) {
  const gw_graph *graph = r->request->space->graph;
  gw_trial *trial = &r->trial;
  trial->moves.count = r->useful_moves;
  trial->missed = trial->ending == GW_FINISHED ? 0 : r->progress.wanted;
  for (uint32_t i = 0; i < trial->moves.count; i++)
    trial->cost += gw_arc_cost(r->request->space, trial->moves.items[i]);
  if (trial->ending != GW_STUCK) return;
  for (uint32_t i = 0; i < graph->element_count; i++)
    if (!gw_is_jump(graph, i) && gw_gains(&r->progress, i))
      GW_PUSH(r->arena, &trial->missed_edges, i);
  if (r->legs.watch.guard_count) list_spoiled(r);
  gw_list_barred(r);
}

static uint64_t tour_length(const gw_runner *r) {
  return r->guide.has_tour ? r->guide.tour.least_cost / GW_EDGE_COST : 0;
}

/* Each part of a walk has to lay the tour again, so it must get more work than that took. And a
 * walk that is planned in parts cannot learn from how it ends, so a long tour earns more. */
static uint64_t allowance(const gw_runner *r, uint64_t work_to_begin) {
  uint64_t work = r->request->work, edges = tour_length(r);
  if (edges < MOST_MOVES && work < edges * WORK_PER_EDGE) work = edges * WORK_PER_EDGE;
  return work > work_to_begin * 3 / 2 ? work : work_to_begin * 3 / 2;
}

gw_trial gw_trial_run(gw_arena *arena, const gw_trial_request *request) {
  gw_effort *effort = request->space->effort;
  gw_arena scratch = {0};
  uint64_t began = effort->machine.work;
  gw_runner r = {.request = request,
                 .arena = arena,
                 .progress = gw_progress_copy(&scratch, request->progress),
                 .node = request->root,
                 .guards_done_in = GW_NONE,
                 .urgent_in = GW_NONE,
                 .prepared_in = GW_NONE,
                 .rescue_tried = GW_NEW(&scratch, bool, request->space->graph->element_count)};
  gw_take_all(&r, request->opening);
  r.legs = gw_legs_new(&scratch, request->space, &r.progress, request->perishable);
  r.legs.random = request->random;
  r.legs.hasty = request->hasty;
  r.legs.stops_at_exits = request->gates.count > 0;
  r.legs.heedless = request->first_gain_only && !r.legs.stops_at_exits;
  if (request->gates.count) r.set_within = gw_slots_set_within(&scratch, effort->subgraph);
  r.legs.jumps_to_visit = request->jumps_to_visit;
  r.guide = (gw_guide){.legs = &r.legs, .closed_surcharge = request->closed_surcharge};
  if (request->guided) lay_tour(&r);
  if (!request->opening.count && r.guide.has_tour && r.guide.bounds_all_walks)
    r.trial.least_cost = r.guide.tour.least_cost;

  uint64_t limit = began + allowance(&r, effort->machine.work - began);
  uint32_t most_moves = tour_length(&r) < MOST_MOVES ? MOST_MOVES : PART_MOVES;
  while (r.trial.ending == GW_STUCK && go_on(&r)) {
    bool at_gain = r.useful_moves && r.useful_moves == r.trial.moves.count;
    if (r.trial.ending != GW_STUCK || !at_gain) continue;
    r.trial.out_of_work =
        (r.has_searched && gw_spent(effort, limit)) || r.trial.moves.count >= most_moves;
    if (request->first_gain_only || r.trial.out_of_work) r.trial.ending = GW_CUT_SHORT;
  }
  sum_up(&r);
  gw_guide_free(&r.guide);
  gw_arena_free(&scratch);
  return r.trial;
}
