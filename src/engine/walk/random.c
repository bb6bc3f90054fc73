#include "engine/walk/random.h"

#include "engine/graph/explain.h"
#include "engine/graph/findings.h"
#include "engine/graph/weights.h"
#include "graphwalker/random.h"

bool gw_refuse(gw_decision *decision, gw_reason reason, uint32_t element, gw_cause cause,
               const char *detail) {
  detail = gw_copy_text(decision->scratch, detail); /* It may be the message of `err`. */
  *decision->failure = (gw_verdict){reason, 1, 1, {{element, cause, detail}}};
  return gw_fail(decision->err, GW_INVALID_MODEL, "%s: %s",
                 gw_graph_place(decision->walk->graph, element, decision->scratch), detail);
}

static bool test_guard(gw_decision *decision, uint32_t edge, const gw_value *slots, bool *open) {
  const gw_script *guard = decision->walk->graph->elements[edge].guard;
  gw_machine machine = {.heap = decision->scratch};
  *open = true;
  if (!guard || gw_guard_test(&machine, guard, slots, open, decision->err)) return true;
  return gw_refuse(decision, GW_SCRIPT_FAILED, edge, GW_FAILING_SCRIPT,
                   gw_explain_failure(decision->scratch, "guard", decision->err));
}

bool gw_is_open(gw_decision *decision, uint32_t element, bool *open) {
  return test_guard(decision, element, gw_data_slots(decision->walk->data), open);
}

static bool list_open_edges(gw_decision *decision, uint32_t vertex, const gw_value *slots,
                            gw_indexes *edges) {
  const gw_walk *walk = decision->walk;
  gw_indexes all = gw_group(&walk->graph->out_edges, vertex);
  *edges = (gw_indexes){gw_alloc(decision->scratch, all.count * sizeof(uint32_t)), 0, 0};
  GW_EACH (edge, all) {
    bool open = gw_walkable(&walk->subgraph, edge);
    if (open && !test_guard(decision, edge, slots, &open)) return false;
    if (open) edges->items[edges->count++] = edge;
  }
  return true;
}

/* Whether an edge of `vertex` would be open once its actions have run. */
static bool offers_edge(gw_decision *decision, uint32_t vertex, bool *offers) {
  const gw_graph *graph = decision->walk->graph;
  const gw_value *slots = gw_data_slots(decision->walk->data);
  gw_scripts actions = graph->elements[vertex].actions;
  if (actions.count) {
    gw_machine machine = {.heap = decision->scratch};
    gw_value *after =
        gw_copy(decision->scratch, slots, gw_program_slot_count(graph->program) * sizeof *slots);
    for (uint32_t i = 0; i < actions.count; i++)
      if (!gw_action_run(&machine, actions.items[i], after, decision->err))
        return gw_refuse(decision, GW_SCRIPT_FAILED, vertex, GW_FAILING_SCRIPT,
                         gw_explain_failure(decision->scratch, "action", decision->err));
    slots = after;
  }
  gw_indexes edges;
  if (!list_open_edges(decision, vertex, slots, &edges)) return false;
  *offers = edges.count > 0;
  return true;
}

static bool list_jumps(gw_decision *decision, gw_indexes *jumps) {
  const gw_walk *walk = decision->walk;
  GW_EACH (peer, gw_shared_with(&walk->subgraph, decision->cursor.position)) {
    if (gw_same_model(walk->graph, peer, decision->cursor.position)) continue;
    bool useful = gw_wanted(&walk->progress, peer);
    if (!useful && !offers_edge(decision, peer, &useful)) return false;
    if (useful) GW_PUSH(decision->scratch, jumps, peer);
  }
  return true;
}

static uint32_t pick_by_weight(const gw_graph *graph, gw_indexes edges, uint64_t *random) {
  double sum = 0, unweighted = 0;
  GW_EACH (edge, edges) {
    sum += gw_weight(graph, edge);
    unweighted += gw_weight(graph, edge) == 0;
  }
  double share = unweighted > 0 && gw_weight_is_left(sum) ? (1 - sum) / unweighted : 0;
  double point = gw_random_fraction(random) * (sum + share * unweighted);
  uint32_t picked = edges.items[0];
  GW_EACH (edge, edges) {
    double weight = gw_weight(graph, edge) > 0 ? gw_weight(graph, edge) : share;
    if (weight > 0 && point >= 0) picked = edge;
    point -= weight;
  }
  return picked;
}

bool gw_move_at_random(gw_decision *decision, bool weighted) {
  const gw_walk *walk = decision->walk;
  gw_cursor *cursor = &decision->cursor;
  gw_indexes edges, jumps = {0};
  if (!list_open_edges(decision, cursor->position, gw_data_slots(walk->data), &edges)) return false;
  /* After a jump, only the client's data can have closed the edge that it was made for. */
  if (!(cursor->jumped && edges.count) && !list_jumps(decision, &jumps)) return false;
  uint32_t way =
      jumps.count ? gw_random_below(&cursor->random, jumps.count + (edges.count > 0)) : 0;
  if (way < jumps.count)
    decision->next = jumps.items[way];
  else if (!edges.count)
    decision->next = GW_NONE;
  else if (weighted)
    decision->next = pick_by_weight(walk->graph, edges, &cursor->random);
  else
    decision->next = edges.items[gw_random_below(&cursor->random, edges.count)];
  return true;
}

bool gw_move_as_listed(gw_decision *decision, uint32_t element, const char *list) {
  const gw_walk *walk = decision->walk;
  gw_arena *scratch = decision->scratch;
  bool open;
  if (!gw_walkable(&walk->subgraph, element))
    return gw_refuse(decision, GW_UNREACHABLE, element, GW_NO_PATH,
                     gw_format(scratch, "it is next in %s, but is blocked or avoided", list));
  if (!gw_is_open(decision, element, &open)) return false;
  decision->next = element;
  if (open) return true;
  const char *closed = gw_explain_guard(scratch, walk->graph, element, gw_data_slots(walk->data));
  return gw_refuse(
      decision, GW_NO_OPEN_EDGE, element, GW_CLOSED_GUARD,
      gw_format(scratch, "it is next in %s, but %s; set the data that it needs", list, closed));
}
