#include "engine/walk/random.h"

#include "engine/goals/marks.h"
#include "engine/graph/weights.h"
#include "engine/search/solver.h"
#include "graphwalker/random.h"

enum {
  /* The work of a step's guards, about a quarter of a second, after which only those that are drawn
     are tested. */
  WORK_TO_TEST_ALL = 50 * 1000 * 1000,
  /* And the work after which no more are tested at all. */
  WORK_TO_TEST_ANY = 2 * WORK_TO_TEST_ALL,
  /* Before a walk finds itself with no move, it tries the arguments of an edge one by one if there
     are no more than this: a few milliseconds. */
  MOST_TRIED_AT_LAST = 65536,
};

static bool has_worked(const gw_decision *decision, uint64_t work) {
  return decision->walk->machine.work > work;
}

static inline bool test_edge(gw_decision *decision, gw_stepper *stepper, uint32_t edge,
                             bool *open) {
  gw_move_result result = gw_move_test(stepper, (gw_move){.element = edge}, decision->err);
  *open = result == GW_MOVED;
  return result != GW_GUARD_FAILED || gw_refuse_move(decision, stepper, result);
}

/* Chance alone would take far too long to come upon each pair of arguments. */
static bool draw_wanted_arguments(gw_decision *decision, gw_state state, gw_move *move) {
  const gw_walk *walk = decision->walk;
  gw_machine *machine = decision->stepper->machine;
  gw_argument_lists offered =
      gw_arguments_wanted(&walk->goals, move->element, state.slots, machine);
  if (!offered.count) return false;
  gw_stepper stepper = gw_stepper_on_copy(decision->scratch, walk->graph, machine, state);
  uint32_t turn = gw_random_below(&decision->cursor.random, offered.count);
  for (uint32_t i = 0; i < offered.count; i++) {
    move->arguments = offered.items[(turn + i) % offered.count];
    gw_transition step = {*move, move->element, state.slots, state.slots};
    gw_error ignored;
    if (gw_move_test(&stepper, *move, &ignored) == GW_MOVED &&
        gw_wants_arguments(&walk->progress, &step, machine))
      return true;
  }
  return false;
}

bool gw_draw_arguments(gw_decision *decision, gw_state state, bool insists, gw_move *move) {
  if (decision->walk->goals.contextual && draw_wanted_arguments(decision, state, move)) return true;
  gw_solver_request request = {.graph = decision->walk->graph,
                               .machine = decision->stepper->machine,
                               .slots = state.slots,
                               .edge = move->element,
                               .most_tried_in_turn = insists ? MOST_TRIED_AT_LAST : 0};
  gw_solutions found =
      gw_solver_draw(&request, decision->walk->lookaheads, &decision->cursor.random);
  move->arguments = found.open.count ? found.open.items[0] : NULL;
  return !found.failure ||
         gw_refuse(decision, GW_SCRIPT_FAILED,
                   (gw_unreached){move->element, GW_FAILING_SCRIPT,
                                  gw_format(decision->scratch, "its guard or a parameter fails: %s",
                                            found.failure)});
}

/* Tests the guard of an edge that was left untested, and finds its arguments. */
static bool try_edge(gw_decision *decision, gw_stepper *stepper, bool insists, gw_move *move,
                     bool *open) {
  if (!stepper->graph->elements[move->element].signature)
    return test_edge(decision, stepper, move->element, open);
  bool drawn = gw_draw_arguments(decision, stepper->state, insists, move);
  *open = move->arguments != NULL;
  return drawn;
}

/* The edges from where the stepper stands that are not known to be closed. */
static inline bool list_edges(gw_decision *decision, gw_stepper *stepper, gw_indexes *edges) {
  const gw_walk *walk = decision->walk;
  gw_indexes all = gw_group(&walk->graph->out_edges, stepper->state.position);
  *edges = (gw_indexes){gw_alloc(decision->scratch, all.count * sizeof(uint32_t)), 0, 0};
  GW_EACH (edge, all) {
    bool open = gw_walkable(&walk->subgraph, edge);
    const gw_graph_element *element = &walk->graph->elements[edge];
    if (open && element->guard && !element->signature && !has_worked(decision, WORK_TO_TEST_ALL) &&
        !test_edge(decision, stepper, edge, &open))
      return false;
    if (open) edges->items[edges->count++] = edge;
  }
  return true;
}

/* Whether an edge of `vertex` would be open after a jump there. */
static bool offers_edge(gw_decision *decision, uint32_t vertex, bool *offers) {
  const gw_walk *walk = decision->walk;
  gw_stepper stepper = walk->graph->elements[vertex].actions.count
                           ? gw_stepper_on_copy(decision->scratch, walk->graph,
                                                decision->stepper->machine, gw_walk_state(walk))
                           : *decision->stepper;
  gw_move_result result =
      gw_move_apply(&stepper, (gw_move){.element = vertex, .kind = GW_MOVE_JUMP}, decision->err);
  if (result != GW_MOVED) return gw_refuse_move(decision, &stepper, result);
  gw_indexes edges;
  if (!list_edges(decision, &stepper, &edges)) return false;
  GW_EACH (edge, edges) {
    *offers = !walk->graph->elements[edge].signature;
    if (!*offers && !try_edge(decision, &stepper, false, &(gw_move){.element = edge}, offers))
      return false;
    if (*offers) return true;
  }
  return true;
}

/* Whether an interchange leads on to another vertex that is wanted, or has an edge. */
static bool leads_on(gw_decision *decision, uint32_t vertex) {
  const gw_walk *walk = decision->walk;
  if (!gw_is_interchange(walk->graph, vertex)) return false;
  GW_EACH (next, gw_jump_destinations(decision->scratch, &walk->subgraph, vertex)) {
    if (next == decision->cursor.position) continue;
    if (gw_wanted(&walk->progress, next)) return true;
    GW_EACH (edge, gw_group(&walk->graph->out_edges, next))
      if (gw_walkable(&walk->subgraph, edge)) return true;
  }
  return false;
}

static bool list_jumps(gw_decision *decision, gw_indexes *jumps) {
  const gw_walk *walk = decision->walk;
  GW_EACH (peer, gw_shared_with(&walk->subgraph, decision->cursor.position)) {
    if (!gw_can_jump(walk->graph, decision->cursor.position, peer)) continue;
    bool useful = gw_wanted(&walk->progress, peer) || has_worked(decision, WORK_TO_TEST_ALL) ||
                  leads_on(decision, peer);
    if (!useful && !offers_edge(decision, peer, &useful)) return false;
    if (useful) GW_PUSH(decision->scratch, jumps, peer);
  }
  return true;
}

/* Gives an index of `edges`. */
static uint32_t pick_by_weight(const gw_graph *graph, gw_indexes edges, uint64_t *random) {
  double sum = 0, unweighted = 0;
  GW_EACH (edge, edges) {
    sum += gw_edge_weight(graph, edge);
    unweighted += gw_edge_weight(graph, edge) == 0;
  }
  double share = unweighted > 0 && gw_weight_is_left(sum) ? (1 - sum) / unweighted : 0;
  double point = gw_random_fraction(random) * (sum + share * unweighted);
  uint32_t picked = 0;
  for (uint32_t i = 0; i < edges.count; i++) {
    uint32_t edge = edges.items[i];
    double weight = gw_edge_weight(graph, edge) > 0 ? gw_edge_weight(graph, edge) : share;
    if (weight > 0 && point >= 0) picked = i;
    point -= weight;
  }
  return picked;
}

/* Draws from `edges` until one is open, and drops the others, so each open one is as likely as if
 * all had been tested. */
static inline bool draw_edge(gw_decision *decision, gw_stepper *stepper, gw_indexes edges,
                             bool weighted, bool insists) {
  const gw_graph *graph = stepper->graph;
  uint64_t *random = &decision->cursor.random;
  bool all_tested = !has_worked(decision, WORK_TO_TEST_ALL);
  uint32_t untested = GW_NONE;
  while (edges.count) {
    uint32_t *drawn = &edges.items[weighted ? pick_by_weight(graph, edges, random)
                                            : gw_random_below(random, edges.count)];
    gw_move move = {.element = *drawn};
    bool open =
        !graph->elements[*drawn].signature && (all_tested || !graph->elements[*drawn].guard);
    if (!open && has_worked(decision, WORK_TO_TEST_ANY))
      untested = *drawn;
    else if (!open && !try_edge(decision, stepper, insists, &move, &open))
      return false;
    if (open) {
      decision->next = move;
      return true;
    }
    *drawn = edges.items[--edges.count];
    edges.items[edges.count] = move.element;
  }
  return untested == GW_NONE ||
         gw_refuse(decision, GW_SEARCH_BUDGET,
                   (gw_unreached){untested, GW_NOT_FOUND,
                                  "the guards beside it are closed, and used up the work that one "
                                  "step may do before this one was tested; make them cheaper"});
}

static void jump(gw_decision *decision, uint32_t vertex) {
  decision->next = (gw_move){.element = vertex, .kind = GW_MOVE_JUMP};
}

bool gw_move_at_random(gw_decision *decision, bool weighted) {
  gw_cursor *cursor = &decision->cursor;
  gw_stepper *stepper = decision->stepper;
  gw_indexes edges, jumps = {0};
  decision->next.element = GW_NONE;
  decision->list = NULL;
  const gw_walk *walk = decision->walk;
  if (!weighted && walk->subgraph.always_open[cursor->position] &&
      walk->graph->elements[cursor->position].shared_state == GW_NONE) {
    edges = gw_group(&walk->graph->out_edges, cursor->position);
    decision->next =
        (gw_move){.element = edges.items[gw_random_below(&cursor->random, edges.count)]};
    return true;
  }
  if (!list_edges(decision, stepper, &edges)) return false;
  /* After a jump, only the client's data can have closed the edge that it was made for. */
  bool stays = cursor->jumped && edges.count;
  if (!stays && !list_jumps(decision, &jumps)) return false;
  uint32_t way =
      jumps.count ? gw_random_below(&cursor->random, jumps.count + (edges.count > 0)) : 0;
  if (way < jumps.count) {
    jump(decision, jumps.items[way]);
    return true;
  }
  if (!draw_edge(decision, stepper, edges, weighted, false)) return false;
  if (decision->next.element != GW_NONE) return true;
  /* The edges that were not tested at first have all turned out to be closed. */
  if (stays && !list_jumps(decision, &jumps)) return false;
  if (!jumps.count) return draw_edge(decision, stepper, edges, weighted, true);
  jump(decision, jumps.items[gw_random_below(&cursor->random, jumps.count)]);
  return true;
}
