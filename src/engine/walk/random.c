#include "engine/walk/random.h"

#include "engine/graph/weights.h"
#include "graphwalker/random.h"

enum {
  /* The work of a step's guards, about a quarter of a second, after which only those that are drawn
     are tested. */
  WORK_TO_TEST_ALL = 50 * 1000 * 1000,
  /* And the work after which no more are tested at all. */
  WORK_TO_TEST_ANY = 2 * WORK_TO_TEST_ALL,
};

static bool has_worked(const gw_decision *decision, uint64_t work) {
  return decision->machine.work > work;
}

static bool test_edge(gw_decision *decision, gw_stepper *stepper, uint32_t edge, bool *open) {
  gw_move_result result = gw_move_test(stepper, (gw_move){.element = edge}, decision->err);
  *open = result == GW_MOVED;
  return result != GW_GUARD_FAILED || gw_refuse_move(decision, stepper, result);
}

/* The edges from where the stepper stands that are not known to be closed. */
static bool list_edges(gw_decision *decision, gw_stepper *stepper, gw_indexes *edges) {
  const gw_walk *walk = decision->walk;
  gw_indexes all = gw_group(&walk->graph->out_edges, stepper->state.position);
  *edges = (gw_indexes){gw_alloc(decision->scratch, all.count * sizeof(uint32_t)), 0, 0};
  GW_EACH (edge, all) {
    bool open = gw_walkable(&walk->subgraph, edge);
    if (open && walk->graph->elements[edge].guard && !has_worked(decision, WORK_TO_TEST_ALL) &&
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
                           ? gw_stepper_on_copy(decision->scratch, walk->graph, &decision->machine,
                                                gw_walk_state(walk))
                           : gw_decision_stepper(decision);
  gw_move_result result =
      gw_move_apply(&stepper, (gw_move){.element = vertex, .kind = GW_MOVE_JUMP}, decision->err);
  if (result != GW_MOVED) return gw_refuse_move(decision, &stepper, result);
  gw_indexes edges;
  if (!list_edges(decision, &stepper, &edges)) return false;
  *offers = edges.count > 0;
  return true;
}

static bool list_jumps(gw_decision *decision, gw_indexes *jumps) {
  const gw_walk *walk = decision->walk;
  GW_EACH (peer, gw_shared_with(&walk->subgraph, decision->cursor.position)) {
    if (!gw_can_jump(walk->graph, decision->cursor.position, peer)) continue;
    bool useful = gw_wanted(&walk->progress, peer) || has_worked(decision, WORK_TO_TEST_ALL);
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
static bool draw_edge(gw_decision *decision, gw_stepper *stepper, gw_indexes edges, bool weighted) {
  const gw_graph *graph = stepper->graph;
  uint64_t *random = &decision->cursor.random;
  bool all_tested = !has_worked(decision, WORK_TO_TEST_ALL);
  uint32_t untested = GW_NONE;
  while (edges.count) {
    uint32_t *drawn = &edges.items[weighted ? pick_by_weight(graph, edges, random)
                                            : gw_random_below(random, edges.count)];
    bool open = all_tested || !graph->elements[*drawn].guard;
    if (!open && has_worked(decision, WORK_TO_TEST_ANY))
      untested = *drawn;
    else if (!open && !test_edge(decision, stepper, *drawn, &open))
      return false;
    if (open) {
      decision->next = (gw_move){.element = *drawn};
      return true;
    }
    *drawn = edges.items[--edges.count];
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
  gw_stepper stepper = gw_decision_stepper(decision);
  gw_indexes edges, jumps = {0};
  decision->next.element = GW_NONE;
  decision->list = NULL;
  if (!list_edges(decision, &stepper, &edges)) return false;
  /* After a jump, only the client's data can have closed the edge that it was made for. */
  bool stays = cursor->jumped && edges.count;
  if (!stays && !list_jumps(decision, &jumps)) return false;
  uint32_t way =
      jumps.count ? gw_random_below(&cursor->random, jumps.count + (edges.count > 0)) : 0;
  if (way < jumps.count) {
    jump(decision, jumps.items[way]);
    return true;
  }
  if (!draw_edge(decision, &stepper, edges, weighted)) return false;
  if (decision->next.element != GW_NONE) return true;
  /* The edges that were not tested at first have all turned out to be closed. */
  if (stays && !list_jumps(decision, &jumps)) return false;
  if (jumps.count) jump(decision, jumps.items[gw_random_below(&cursor->random, jumps.count)]);
  return true;
}
