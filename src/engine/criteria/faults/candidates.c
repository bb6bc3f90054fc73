#include "engine/criteria/faults/candidates.h"

#include "engine/graph/arguments.h"
#include "engine/search/solver.h"
#include "graphwalker/random.h"

/* One draw in this many goes to a boundary of the scripts, and one is varied. */
enum { BOUNDARY_ODDS = 3, VARIATION_ODDS = 4 };

/* Systems have boundaries that their models lack, mostly beside a power of two. */
static gw_value beside_power_of_two(gw_arena *arena, const gw_value_set *set, gw_value near,
                                    uint64_t *random) {
  int64_t point = gw_point_of(set, near), power = 1;
  while (power <= point / 2) power *= 2;
  point = power - 1 + gw_random_below(random, 3);
  return point < set->low || point > set->high ? near : gw_value_at_point(arena, set, point, near);
}

/* The same arguments but for one, which equals another or else is beside a power of two. */
static const gw_value *vary(gw_candidates *c, const gw_value *slots, const gw_signature *signature,
                            const gw_value *arguments) {
  gw_machine *machine = c->mutator->machine;
  uint32_t changed = gw_random_below(&c->random, signature->count);
  uint32_t other = gw_random_below(&c->random, signature->count);
  gw_value *varied = gw_copy(machine->heap, arguments, signature->count * sizeof *varied), member;
  gw_value_set set;
  gw_error ignored;
  if (!gw_value_set_at(machine, signature, changed, slots, &set, &ignored)) return arguments;
  if (other != changed && gw_value_set_has(&set, arguments[other], &member))
    varied[changed] = member;
  else if (!gw_is_list(&set))
    varied[changed] = beside_power_of_two(machine->heap, &set, arguments[changed], &c->random);
  return varied;
}

static bool is_new(gw_moves moves, uint32_t first, uint32_t count, const gw_value *arguments) {
  for (uint32_t i = first; i < moves.count; i++) {
    uint32_t same = 0;
    while (same < count && gw_value_same(moves.items[i].arguments[same], arguments[same])) same++;
    if (same == count) return false;
  }
  return true;
}

static void add_draws(gw_candidates *c, const gw_solver_request *request, gw_move move,
                      gw_moves *moves) {
  const gw_signature *signature = request->graph->elements[move.element].signature;
  uint32_t first = moves->count;
  c->sampled = c->drew = true;
  for (uint32_t i = 0; i < c->draws; i++) {
    gw_solutions found = gw_solver_draw(request, c->lookaheads, &c->random);
    if (!found.open.count) return;
    const gw_value *both[] = {found.open.items[0], NULL};
    if (!gw_random_below(&c->random, VARIATION_ODDS))
      both[1] = vary(c, request->slots, signature, both[0]);
    for (size_t k = 0; k < GW_COUNT(both); k++) {
      move.arguments = both[k];
      if (both[k] && is_new(*moves, first, signature->count, both[k]))
        GW_PUSH(request->machine->heap, moves, move);
    }
  }
}

/* NULL if a list is empty or fails. */
static const gw_value *draw_blindly(gw_candidates *c, const gw_signature *signature,
                                    const gw_value *slots) {
  gw_arena *heap = c->mutator->machine->heap;
  gw_error ignored;
  const gw_value_set *sets = gw_value_sets_at(c->mutator->machine, signature, slots, &ignored);
  gw_value *arguments = GW_NEW(heap, gw_value, signature->count);
  for (uint32_t i = 0; i < signature->count; i++) {
    if (!sets || !gw_value_set_size(&sets[i])) return NULL;
    uint64_t span = (uint64_t)sets[i].high - (uint64_t)sets[i].low,
             offset = gw_random_next(&c->random);
    if (span < UINT64_MAX) offset %= span + 1;
    arguments[i] =
        signature->items[i].written.domain == GW_STRING_DOMAIN
            ? gw_value_draw(heap, &sets[i], (gw_values){0}, &c->random)
            : gw_value_at_point(heap, &sets[i], (int64_t)((uint64_t)sets[i].low + offset),
                                (gw_value){0});
  }
  return arguments;
}

static bool has_few_arguments(gw_candidates *c, const gw_signature *signature,
                              const gw_value *slots) {
  gw_error ignored;
  const gw_value_set *sets = gw_value_sets_at(c->mutator->machine, signature, slots, &ignored);
  double count = 1;
  for (uint32_t i = 0; sets && i < signature->count && count <= c->most_enumerated; i++)
    count *= (double)gw_value_set_size(&sets[i]);
  return count <= c->most_enumerated;
}

void gw_add_moves(gw_candidates *c, const gw_value *slots, gw_move move, gw_moves *moves) {
  gw_machine *machine = c->mutator->machine;
  const gw_signature *signature = c->subgraph->graph->elements[move.element].signature;
  if (!signature || c->is_blind) {
    if (signature) move.arguments = draw_blindly(c, signature, slots);
    GW_PUSH(machine->heap, moves, move);
    return;
  }
  gw_solver_request request = {.graph = c->subgraph->graph,
                               .machine = machine,
                               .slots = slots,
                               .edge = move.element,
                               .boundary_odds = BOUNDARY_ODDS};
  if (!has_few_arguments(c, signature, slots)) {
    add_draws(c, &request, move, moves);
    return;
  }
  request.lookahead = gw_lookahead_of(c->lookaheads, move.element);
  request.most_enumerated = c->most_enumerated;
  gw_solutions found = gw_solve(&request);
  c->sampled |= !found.complete;
  for (uint32_t i = 0; i < found.open.count; i++)
    GW_PUSH(machine->heap, moves, (gw_move){move.element, move.kind, found.open.items[i]});
}

/* All of `elements`, or if they are too many a run of them from a random place, urgent ones first.
 */
static gw_indexes sample(gw_candidates *c, gw_indexes elements) {
  if (elements.count <= c->most_edges) return elements;
  gw_indexes chosen = {0};
  uint32_t first = gw_random_below(&c->random, elements.count);
  c->sampled = true;
  c->mutator->machine->work += elements.count / 2;
  for (uint32_t round = 1; round <= 2; round++)
    for (uint32_t i = 0; i < elements.count && chosen.count < round * c->most_edges / 2; i++) {
      uint32_t element = elements.items[(first + i) % elements.count];
      if (round == 2 || (c->urgency && c->urgency[element]))
        GW_PUSH(c->mutator->machine->heap, &chosen, element);
    }
  return chosen;
}

gw_moves gw_moves_from(gw_candidates *c, gw_state state) {
  const gw_graph *graph = c->subgraph->graph;
  gw_moves moves = {0};
  if (state.position == GW_NONE) return moves;
  GW_EACH (edge, sample(c, gw_group(&graph->out_edges, state.position))) {
    bool is_optional = graph->elements[edge].written->optional;
    c->sampled |= is_optional;
    if (gw_walkable(c->subgraph, edge) && !is_optional)
      gw_add_moves(c, state.slots, (gw_move){.element = edge}, &moves);
  }
  if (state.jumped) return moves;
  GW_EACH (peer, sample(c, gw_shared_with(c->subgraph, state.position)))
    if (gw_can_jump(graph, state.position, peer))
      GW_PUSH(c->mutator->machine->heap, &moves, (gw_move){.element = peer, .kind = GW_MOVE_JUMP});
  return moves;
}
