#include "engine/plan/route.h"

#include "engine/plan/traps.h"

enum {
  MEDDLING_TOLL = 10 * GW_EDGE_FARE,
  REPAIR_TOLL = 64 * GW_EDGE_FARE, /* About what the trips for a door's key come to. */
  UNDOING_TOLL = 2 * GW_FLAW_TOLL,
  FLAWS_PER_LOSS = 64, /* More than a route has, so that any repairs come before a last resort. */
};

gw_route_tree gw_route_tree_open(gw_arena *arena, gw_router *router,
                                 const gw_route_request *request) {
  gw_route_tree tree = {.router = router,
                        .request = request,
                        .space = router->space,
                        .arena = arena,
                        .closed_at = GW_NONE};
  gw_route_step root = {.arc = {.element = GW_NONE, .to = request->node},
                        .length = request->length};
  if (request->destination == GW_TO_SUBGOAL) {
    tree.columns = gw_slice_of_edge(arena, tree.space, request->goal.edge);
    root.distance = gw_gap(router, request->node, request->goal.edge);
    root.arrived = request->goal.only_open && root.distance == 0;
  }
  GW_EACH (edge, request->doors)
    GW_EACH (column, gw_slice_of_edge(arena, tree.space, edge))
      if (!gw_contains(tree.columns, column)) GW_PUSH(arena, &tree.columns, column);
  for (uint32_t i = 0; request->method == GW_BY_STATE && i < tree.space->columns.count; i++)
    GW_PUSH(arena, &tree.columns, i);
  GW_PUSH(arena, &tree.steps, root);
  GW_EACH (kind, request->targets.enablers) router->notes[kind].is_enabler = true;
  return tree;
}

void gw_route_tree_close(gw_route_tree *tree) {
  GW_EACH (kind, tree->request->targets.enablers) tree->router->notes[kind].is_enabler = false;
}

static bool is_enabler(const gw_route_tree *tree, uint32_t element) {
  const gw_router *router = tree->router;
  const gw_router_note *note = &router->notes[element];
  return note->writes && note->status == GW_SUBGOAL_UNTRIED &&
         router->notes[router->problem->variables->kind_of[element]].is_enabler &&
         tree->space->effort->subgraph->component[element] >= tree->request->targets.last_component;
}

bool gw_route_arrives(const gw_route_tree *tree, const gw_space *space, gw_arc arc,
                      bool is_closed) {
  const gw_router *router = tree->router;
  const gw_router_note *note = &router->notes[arc.element];
  gw_subgoal goal = tree->request->goal;
  switch (tree->request->destination) {
    case GW_TO_SUBGOAL:
      if (arc.element != goal.edge || goal.only_open) return false;
      return !goal.must_gain || gw_arc_gains(space, router->progress, arc);
    case GW_TO_ENABLER:
      return is_enabler(tree, arc.element);
    case GW_TO_ERRAND:
      if (is_closed || note->is_abandoned || gw_would_spoil(router, arc.element)) return false;
      return is_enabler(tree, arc.element) ||
             (note->has_guard && gw_arc_gains(space, router->progress, arc));
    case GW_TO_GUARDED_GAIN:
      return note->has_guard && gw_arc_gains(space, router->progress, arc);
    default:
      return !(router->problem->request->is_subgoal && gw_is_jump(space->graph, arc.element)) &&
             gw_arc_gains(space, router->progress, arc);
  }
}

static bool meddles(const gw_route_tree *tree, uint32_t element) {
  const uint32_t *holder = tree->request->targets.holder;
  if (!holder || !tree->router->notes[element].writes) return false;
  GW_EACH (column, gw_group(&tree->router->problem->variables->writes, element))
    if (holder[column] != GW_NONE) return true;
  return false;
}

/* A repair may take several long trips, so a flaw that is merely on the way is worth any detour.
 * Looking for one is costly too, and is not done again where there has been none. */
uint64_t gw_route_toll(const gw_route_tree *tree, uint32_t element, const gw_appraisal *appraisal,
                       bool is_on_the_way) {
  uint64_t any_detour =
      GW_FLAW_TOLL + (uint64_t)tree->space->graph->element_count * GW_EDGE_FARE / 2;
  uint64_t toll = is_on_the_way && meddles(tree, element) ? MEDDLING_TOLL : 0;
  uint64_t repair = tree->router->notes[element].is_unavoidable ? REPAIR_TOLL : any_detour;
  if (appraisal->flaw.edge != GW_NONE) toll += is_on_the_way ? repair : GW_FLAW_TOLL;
  /* Each flaw makes a pattern larger, and one that sets its variables is seldom needed. */
  if (appraisal->flaw.edge != GW_NONE && tree->request->method == GW_BY_PATTERN)
    toll = (is_on_the_way ? 1 : 3) * any_detour;
  if (appraisal->undoes) toll += UNDOING_TOLL;
  if (appraisal->risk == GW_LOSING && tree->request->destination == GW_TO_SUBGOAL)
    toll += FLAWS_PER_LOSS * any_detour;
  return toll;
}

/* Adds to `step` what stands against its move. Returns whether that may be made all the same. */
static bool appraise(const gw_route_tree *tree, uint32_t from, gw_route_step *step,
                     bool is_closed) {
  const gw_route_request *request = tree->request;
  gw_arc arc = step->arc;
  gw_appraisal appraisal = {.flaw.edge = GW_NONE};
  if (request->method != GW_BY_STATE)
    appraisal = gw_appraise(tree->router, tree->space, from, arc, request->goal.edge);
  if (gw_takes_no_risk(request) && appraisal.risk) return false;
  step->arrived = gw_route_arrives(tree, tree->space, arc, is_closed);
  bool is_for_gain = request->destination > GW_TO_ENABLER;
  if (is_closed && !appraisal.flaw.only_open)
    appraisal.flaw = (gw_subgoal){.edge = arc.element, .must_gain = step->arrived && is_for_gain};
  step->flaw = appraisal.flaw;
  /* A reset would lose the data that a repair builds on. */
  if (step->flaw.edge != GW_NONE && step->has_reset) return false;
  step->flawed |= step->flaw.edge != GW_NONE;
  if (appraisal.risk > step->risk) step->risk = (uint8_t)appraisal.risk;
  /* Every route has to make the goal's own move, and an enabler may have to set its guard back. */
  if (step->arrived && request->destination == GW_TO_SUBGOAL && !is_closed) return true;
  appraisal.undoes &= !step->arrived || request->destination != GW_TO_ENABLER;
  bool is_on_the_way = !step->arrived && !gw_differ_in(tree->space, tree->columns, from, arc.to);
  step->cost += gw_route_toll(tree, arc.element, &appraisal, is_on_the_way);
  return true;
}

static void offer(gw_route_tree *tree, uint32_t parent, gw_arc arc, bool is_closed) {
  const gw_route_step *from = &tree->steps.items[parent];
  gw_route_step step = *from;
  step.arc = arc;
  step.parent = parent;
  step.length = gw_length_after(tree->router->problem, tree->space, from->length, arc);
  step.has_reset |= gw_is_reset(tree->space, arc);
  step.cost += gw_route_fare(tree, tree->space, arc);
  if (step.length == GW_NONE || !appraise(tree, from->arc.to, &step, is_closed)) return;
  if (tree->request->traps) {
    step.is_returning |= step.arrived;
    step.arrived = step.is_returning && gw_is_never_trap(tree->request->traps,
                                                         gw_space_node(tree->space, arc.to).vertex);
  }
  GW_PUSH(tree->arena, &tree->offers, step);
}

static bool may_take(const gw_route_tree *tree, uint32_t node, uint32_t element) {
  const gw_effort *effort = tree->space->effort;
  const gw_subgraph *subgraph = effort->subgraph;
  const gw_graph_element *elements = subgraph->graph->elements;
  uint32_t goal = tree->request->goal.edge;
  if (!gw_walkable(subgraph, element)) return false;
  if (gw_is_jump(subgraph->graph, element)) return !gw_space_node(tree->space, node).jumped;
  if (effort->weighted && effort->weighted[elements[element].model] &&
      gw_space_arc(tree->space, node, element).to == GW_STARVED)
    return false;
  if (element == goal) return true;
  if (tree->router->problem->request->stays_in_component) return !gw_is_one_way(subgraph, element);
  return goal == GW_NONE ||
         subgraph->component[element] >= subgraph->component[elements[goal].source];
}

/* Whether the search tells apart all that the edge's guard reads. It then finds the way to open it
 * by itself, where a subgoal might only be the same problem again. */
static bool is_tracked(const gw_route_tree *tree, uint32_t edge) {
  gw_indexes reads = gw_group(&tree->router->problem->variables->reads, edge);
  GW_EACH (read, reads)
    if (!gw_contains(tree->columns, read)) return false;
  return reads.count;
}

void gw_route_offer(gw_route_tree *tree, uint32_t parent, uint32_t element) {
  gw_space *space = tree->space;
  uint32_t node = tree->steps.items[parent].arc.to;
  tree->offers.count = tree->moves.count = 0;
  if (element == GW_NONE) offer(tree, parent, gw_space_reset(space), false);
  if (element == GW_NONE || !may_take(tree, node, element)) return;
  gw_arcs arcs = gw_space_arcs_by(space, node, element);
  bool is_closed = true;
  for (uint32_t i = 0; i < arcs.count; i++) {
    is_closed &= arcs.items[i].to == GW_SHUT;
    if (gw_passable(arcs.items[i])) GW_PUSH(tree->arena, &tree->moves, arcs.items[i]);
  }
  for (uint32_t i = 0; i < tree->moves.count; i++) offer(tree, parent, tree->moves.items[i], false);
  gw_route_method method = tree->request->method;
  bool may_repair =
      method == GW_BY_PATTERN || tree->router->notes[element].status == GW_SUBGOAL_UNTRIED;
  if (!is_closed || method == GW_BY_STATE || !space->columns.count || !may_repair ||
      is_tracked(tree, element))
    return;
  gw_arc forced = gw_space_force(space, node, element);
  if (gw_passable(forced)) offer(tree, parent, forced, true);
}

/* Notes the first flaw of a route, and returns the last step that is worth taking before its
 * repair: one that bears on the goal, or has closed a trap's door. */
static uint32_t cut_at_flaw(const gw_route_tree *tree, uint32_t end, gw_route *route) {
  const gw_route_step *steps = tree->steps.items;
  uint32_t last = end;
  while (steps[steps[last].parent].flawed) {
    last = steps[last].parent;
    if (steps[last].flaw.edge != GW_NONE)
      tree->router->notes[steps[last].arc.element].is_unavoidable = true;
  }
  route->flaw = steps[last].flaw;
  route->is_door = route->flaw.edge == steps[last].arc.element && last != end;
  gw_indexes columns = {tree->columns.items, tree->columns.count, 0};
  if (route->flaw.only_open)
    GW_EACH (column, gw_slice_of_edge(tree->arena, tree->space, route->flaw.edge))
      GW_PUSH(tree->arena, &columns, column);
  do last = steps[last].parent;
  while (last &&
         !gw_differ_in(tree->space, columns, steps[steps[last].parent].arc.to, steps[last].arc.to));
  return last;
}

gw_route gw_route_to(const gw_route_tree *tree, uint32_t last, gw_arena *arena) {
  const gw_route_step *steps = tree->steps.items;
  gw_route route = {.flaw.edge = GW_NONE,
                    .last = steps[last].arc.element,
                    .distance = steps[last].distance,
                    .cost = steps[last].cost};
  if (steps[last].flawed) last = cut_at_flaw(tree, last, &route);
  for (uint32_t i = last; i; i = steps[i].parent) route.arcs.count++;
  route.arcs.items = GW_NEW(arena, gw_arc, route.arcs.count);
  for (uint32_t i = route.arcs.count; i--; last = steps[last].parent)
    route.arcs.items[i] = steps[last].arc;
  return route;
}
