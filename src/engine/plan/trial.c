#include "engine/plan/trial.h"

#include "engine/plan/guide.h"
#include "graphwalker/random.h"

enum {
  MOST_MOVES = 1 << 20, /* A longer tour is planned in parts, to keep each one small to store. */
  MOVE_WORK = 6,
  WORK_PER_EDGE = 90,
  MOST_PREPARATIONS = 8, /* Climbs and levers, for one gate in one component. */
  RELAY_SHARE = 8, /* The tour is laid again once one in this many wanted marks is collected. */
};

typedef struct {
  const gw_trial_request *request;
  gw_arena *arena;
  gw_progress progress;
  gw_legs legs;
  gw_guide guide;
  uint32_t node;
  uint32_t wanted_at_laying;
  bool has_strayed;                 /* From the order that the tour was laid for. */
  uint32_t guards_done_in;          /* The component whose guarded edges have been seen to. */
  uint32_t urgent_in, urgent_tried; /* A component, and how many edges were tried there. */
  bool has_searched;    /* If not, it has only followed a tour, which is exact if it is not cut. */
  uint32_t prepared_in; /* The component where the gates have been seen to. */
  gw_groups set_within;
  bool *rescue_tried; /* By element. */
  gw_trial trial;
  uint32_t useful_moves; /* Up to the last gain. */
} runner;

static void take(runner *r, gw_arc move) {
  gw_space *space = r->request->space;
  const gw_graph *graph = space->graph;
  uint32_t vertex = gw_landing(graph, move.element), takeovers = r->progress.takeovers;
  gw_guide_strike(&r->guide, r->node, move.element);
  bool gained = gw_progress_visit(&r->progress, move.element, r->request->elapsed_ms);
  if (vertex != move.element)
    gained |= gw_progress_visit(&r->progress, vertex, r->request->elapsed_ms);
  else if (gained && r->request->jumps_to_visit)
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

static void take_all(runner *r, gw_arcs moves) {
  for (uint32_t i = 0; i < moves.count && r->trial.ending == GW_STUCK; i++) take(r, moves.items[i]);
}

/* The perishable edges that `leg` would spoil without taking them. */
static gw_indexes threatened_by(const runner *r, gw_arena *arena, gw_arcs leg) {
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

static bool run_errand(runner *r, gw_range range, const errand *task);

/* Returns whether it has moved. */
static bool rescue(runner *r, gw_indexes threatened, const errand *task) {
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
static bool run_errand(runner *r, gw_range range, const errand *task) {
  gw_arena arena = {0};
  gw_arcs leg = {0};
  uint64_t work = r->useful_moves ? GW_WORK_GLANCE : r->request->last_resort;
  r->legs.target = task->target;
  bool found = gw_legs_find(&r->legs, r->node, range, work, &arena, &leg);
  gw_indexes threatened = threatened_by(r, &arena, leg);
  found &= r->request->rescues_at_any_cost || !undoes(task->before, threatened);
  r->has_searched |= found;
  if (found && !rescue(r, threatened, task)) take_all(r, leg);
  gw_arena_free(&arena);
  return found;
}

/* To `target`, or if that is GW_NONE to anything. */
static bool take_leg(runner *r, gw_range range, uint32_t target) {
  return run_errand(r, range, &(errand){target, NULL});
}

static void lay_tour(runner *r) {
  gw_guide_lay(&r->guide, r->node);
  r->wanted_at_laying = r->progress.wanted;
  r->has_strayed = false;
}

static bool follow_guide(runner *r) {
  gw_arc move;
  if (!gw_guide_next(&r->guide, r->node, &move)) return false;
  const gw_terrain *terrain = r->request->space->effort->terrain;
  bool leaves = !gw_is_jump(terrain->graph, move.element) && gw_is_one_way(terrain, move.element);
  if (leaves && r->request->range == GW_INSIDE) return false;
  /* Guards may have made it skip something, and this is the last chance. */
  if (!leaves || !take_leg(r, GW_INSIDE, GW_NONE)) take(r, move);
  return true;
}

static bool lay_tour_if_due(runner *r) {
  uint32_t collected = r->wanted_at_laying - r->progress.wanted;
  bool due = r->request->guided && collected && collected >= r->wanted_at_laying / RELAY_SHARE;
  if (due) lay_tour(r);
  return due;
}

static uint32_t current_component(const runner *r) {
  const gw_space *space = r->request->space;
  return space->effort->terrain->component[gw_space_node(space, r->node).vertex];
}

static bool take_leg_along_tour(runner *r, uint32_t target) {
  r->legs.on_tour = r->guide.has_tour ? r->guide.on_tour : NULL;
  bool moved = take_leg(r, GW_INSIDE, target);
  r->legs.on_tour = NULL;
  r->has_strayed |= moved;
  return moved;
}

/* By component: the slots that actions set there. */
static gw_groups slots_set_within(gw_arena *arena, const gw_terrain *terrain) {
  gw_pairs pairs = {0};
  for (uint32_t i = 0; i < terrain->graph->element_count; i++) {
    gw_scripts actions = terrain->graph->elements[i].actions;
    for (uint32_t a = 0; a < actions.count && gw_walkable(terrain, i); a++)
      GW_EACH (slot, gw_script_describe(actions.items[a])->writes)
        GW_PUSH(arena, &pairs, (gw_pair){terrain->component[i], slot});
  }
  return gw_groups_of(arena, terrain->component_count, pairs);
}

static bool can_be_prepared_here(const runner *r, uint32_t gate) {
  gw_space *space = r->request->space;
  const gw_graph_element *edge = &space->graph->elements[gate];
  uint32_t here = current_component(r);
  if (space->effort->terrain->component[edge->source] > here) return false;
  GW_EACH (read, gw_script_describe(edge->guard)->reads)
    GW_EACH (set, gw_group(&r->set_within, here))
      if (read == set) return gw_space_guard_distance(space, r->node, gate) > 0;
  return false;
}

/* Does for each gate what can be done in a component, on coming to it. */
static bool see_to_gates(runner *r) {
  if (r->prepared_in == current_component(r)) return false;
  r->prepared_in = current_component(r);
  uint32_t before = r->trial.moves.count;
  gw_arena arena = {0};
  gw_indexes gates = r->request->gates;
  /* What one gate needs may close the way to what another needs, so trials vary the order. */
  uint32_t first =
      gates.count && r->request->random ? gw_random_below(r->request->random, gates.count) : 0;
  for (uint32_t n = 0; n < gates.count; n++) {
    uint32_t gate = gates.items[(first + n) % gates.count];
    gw_arcs moves;
    for (int i = 0;
         i < MOST_PREPARATIONS && r->trial.ending == GW_STUCK && can_be_prepared_here(r, gate) &&
         gw_legs_prepare(&r->legs, r->node, gate, &arena, &moves);
         i++)
      take_all(r, moves);
  }
  gw_arena_free(&arena);
  r->has_strayed |= r->trial.moves.count > before;
  return r->trial.moves.count > before;
}

/* Tries each urgent edge once, when the walk has come to its component. */
static bool see_to_urgent(runner *r) {
  const gw_terrain *terrain = r->request->space->effort->terrain;
  uint32_t component = current_component(r);
  if (r->urgent_in != component) r->urgent_tried = 0;
  r->urgent_in = component;
  for (; r->urgent_tried < r->request->urgent.count; r->urgent_tried++) {
    uint32_t edge = r->request->urgent.items[r->urgent_tried];
    if (terrain->component[edge] == component && !gw_is_one_way(terrain, edge) &&
        gw_gains(&r->progress, edge) && take_leg_along_tour(r, edge))
      return true;
  }
  return false;
}

static bool see_to_guards(runner *r) {
  uint32_t component = current_component(r);

  if (!r->request->guards_first || !r->legs.watch.guard_count || r->guards_done_in == component)
    return false;
  if (r->has_strayed) lay_tour_if_due(r);
  if (r->guide.has_tour && take_leg_along_tour(r, GW_NONE)) return true;
  r->guards_done_in = component;
  if (r->has_strayed) lay_tour(r);
  return false;
}

/* Returns false when there is no way on. */
static bool go_on(runner *r) {
  return see_to_urgent(r) || see_to_guards(r) || see_to_gates(r) || follow_guide(r) ||
         lay_tour_if_due(r) || take_leg(r, r->request->range, GW_NONE);
}

/* An edge that the walk never came to was missed for some other edge's sake. */
static void list_spoiled(runner *r) {
  const gw_graph *graph = r->request->space->graph;
  bool *came_to = GW_NEW(r->arena, bool, graph->element_count);
  came_to[gw_space_node(r->request->space, r->request->root).vertex] = true;
  for (uint32_t i = 0; i < r->trial.moves.count; i++)
    came_to[gw_landing(graph, r->trial.moves.items[i].element)] = true;
  GW_EACH (edge, gw_hindered_by(r->arena, &r->legs.watch, r->request->root, r->trial.moves))
    if (graph->elements[edge].source != GW_NONE && came_to[graph->elements[edge].source])
      GW_PUSH(r->arena, &r->trial.spoiled_guards, edge);
}

/* Only those beyond the first component, since only for them can it be too late. */
static void list_barred(runner *r) {
  const gw_terrain *terrain = r->request->space->effort->terrain;
  uint32_t home = terrain->component[gw_space_node(r->request->space, r->request->root).vertex];
  for (uint32_t i = 0; i < terrain->graph->element_count; i++) {
    const gw_graph_element *edge = &terrain->graph->elements[i];
    if (edge->guard && edge->source != GW_NONE && terrain->component[edge->source] < home &&
        (r->legs.barred[i] || r->legs.descent.best_exit[i]))
      GW_PUSH(r->arena, &r->trial.barred, i);
  }
}

static void sum_up(runner *r) {
  const gw_graph *graph = r->request->space->graph;
  gw_trial *trial = &r->trial;
  trial->moves.count = r->useful_moves;
  trial->missed = trial->ending == GW_FINISHED ? 0 : r->progress.wanted;
  for (uint32_t i = 0; i < trial->moves.count; i++)
    trial->cost += gw_move_cost(graph, trial->moves.items[i].element);
  if (trial->ending != GW_STUCK) return;
  for (uint32_t i = 0; i < graph->element_count; i++)
    if (!gw_is_jump(graph, i) && gw_gains(&r->progress, i))
      GW_PUSH(r->arena, &trial->missed_edges, i);
  if (r->legs.watch.guard_count) list_spoiled(r);
  list_barred(r);
}

/* Each part of a walk has to lay the tour again, so it must get more work than that took. And a
 * walk that is planned in parts cannot learn from how it ends, so a long tour earns more. */
static uint64_t allowance(const runner *r, uint64_t work_to_begin) {
  uint64_t work = r->request->work;
  uint64_t edges = r->guide.has_tour ? r->guide.tour.least_cost / GW_EDGE_COST : 0;
  if (edges < MOST_MOVES && work < edges * WORK_PER_EDGE) work = edges * WORK_PER_EDGE;
  return work > work_to_begin * 3 / 2 ? work : work_to_begin * 3 / 2;
}

gw_trial gw_trial_run(gw_arena *arena, const gw_trial_request *request) {
  gw_effort *effort = request->space->effort;
  gw_arena scratch = {0};
  uint64_t began = effort->machine.work;
  runner r = {.request = request,
              .arena = arena,
              .progress = gw_progress_copy(&scratch, request->progress),
              .node = request->root,
              .guards_done_in = GW_NONE,
              .urgent_in = GW_NONE,
              .prepared_in = GW_NONE,
              .rescue_tried = GW_NEW(&scratch, bool, request->space->graph->element_count)};
  take_all(&r, request->opening);
  r.legs = gw_legs_new(&scratch, request->space, &r.progress, request->perishable);
  r.legs.random = request->random;
  r.legs.hasty = request->hasty;
  r.legs.stops_at_exits = request->gates.count > 0;
  r.legs.heedless = request->first_gain_only && !r.legs.stops_at_exits;
  if (request->gates.count) r.set_within = slots_set_within(&scratch, effort->terrain);
  r.legs.jumps_to_visit = request->jumps_to_visit;
  r.guide = (gw_guide){.legs = &r.legs, .closed_surcharge = request->closed_surcharge};
  if (request->guided) lay_tour(&r);
  if (!request->opening.count && r.guide.has_tour && r.guide.bounds_all_walks)
    r.trial.least_cost = r.guide.tour.least_cost;

  uint64_t limit = began + allowance(&r, effort->machine.work - began);
  while (r.trial.ending == GW_STUCK && go_on(&r)) {
    bool at_gain = r.useful_moves && r.useful_moves == r.trial.moves.count;
    if (r.trial.ending != GW_STUCK || !at_gain) continue;
    r.trial.out_of_work =
        (r.has_searched && gw_spent(effort, limit)) || r.trial.moves.count >= MOST_MOVES;
    if (request->first_gain_only || r.trial.out_of_work) r.trial.ending = GW_CUT_SHORT;
  }
  sum_up(&r);
  gw_guide_free(&r.guide);
  gw_arena_free(&scratch);
  return r.trial;
}
