#include "engine/criteria/faults/witness.h"

#include "engine/graph/arguments.h"
#include "engine/search/heap.h"
#include "engine/search/tuples.h"
#include "graphwalker/random.h"

enum {
  MOST_ENUMERATED = 64, /* More arguments than this at each node would leave few nodes. */
  DRAWS = 4,
  MOST_EDGES = 100 * 1000,
  ATOM_CELLS = 1 << 18, /* Atoms that share a cell only make the order a little worse. */
  NODES_IN_TURN = 32,
  WORK_OF_NODE = 40, /* Which is also about its bytes. */
};

typedef struct {
  gw_state state;
  gw_infection infection; /* Its fault is GW_NONE for the model alone. */
  gw_move move;
  uint32_t parent, cost, length;
} node;

typedef struct {
  const gw_witness_request *request;
  gw_mutator *mutator;
  const gw_faults *faults;
  gw_arena arena; /* For the nodes, which borrow nothing from the machine's heap. */
  gw_machine machine;
  gw_candidates candidates;
  GW_LIST(node) nodes;
  gw_heap open;
  gw_tuples known;
  uint16_t *atoms;
  uint32_t *turns; /* By fault: how many nodes it has queued. */
  uint64_t model_turns, model_share;
  uint32_t sought_count;
  uint32_t found; /* The node that the latest witness ends with. */
} search;

static uint32_t count_atom(search *s, uint64_t atom) {
  uint16_t *cell = &s->atoms[gw_mix(atom) % ATOM_CELLS];
  return *cell == UINT16_MAX ? *cell : (*cell)++;
}

static uint64_t atom_of(gw_value value) {
  gw_values parts;
  return gw_value_items(value, &parts) || gw_value_entries(value, &parts) ? parts.count
                                                                          : gw_value_hash(value);
}

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* How many nodes of the same system had the rarest thing that this one has. */
static uint32_t familiarity(search *s, const node *n, const gw_value *earlier) {
  uint64_t place = gw_mix(((uint64_t)n->infection.fault << 32) + n->state.position);
  uint32_t rarest = count_atom(s, place + n->infection.vertex);
  if (earlier == n->state.slots) return rarest;
  GW_EACH (slot, s->faults->sight.visible) {
    gw_value value = n->state.slots[slot];
    /* A value is new to an infected system only on its way, or each would search all of them. */
    if (n->infection.fault != GW_NONE &&
        !(n->infection.data && n->infection.data->slots & gw_slot_bit(slot)))
      continue;
    rarest = least(rarest, count_atom(s, gw_mix(place + slot) + atom_of(value)));
  }
  return rarest;
}

static uint64_t hash_of_data(search *s, const gw_value *slots, uint32_t length) {
  uint64_t hash = s->request->max_length ? gw_mix(length) : 0;
  GW_EACH (slot, s->faults->sight.visible) {
    hash = gw_mix(hash + gw_value_hash(slots[slot]));
    s->machine.work += 1 + gw_value_weight(slots[slot]) / 8;
  }
  return hash;
}

static bool is_new(search *s, gw_state state, uint64_t data, gw_infection infection) {
  uint64_t hash = gw_mix(data + 2 * (uint64_t)state.position + state.jumped);
  hash = gw_mix(hash + ((uint64_t)infection.fault << 32) + infection.vertex);
  for (uint32_t i = 0; infection.data && i < infection.data->count; i++)
    hash = gw_mix(hash + infection.data->items[i].slot) +
           gw_value_hash(infection.data->items[i].value);
  return gw_tuples_add_new(&s->known, (uint32_t[]){(uint32_t)hash, (uint32_t)(hash >> 32)});
}

static void queue(search *s, uint32_t index, uint32_t familiar) {
  const node *n = &s->nodes.items[index];
  uint64_t distance = n->cost;
  if (n->infection.fault != GW_NONE && n->infection.vertex != n->state.position)
    distance += gw_twin_distance(&s->faults->sight, n->state.position, n->infection.vertex);
  /* A search for all faults ends each infection before it makes more, to keep few nodes. */
  if (s->request->finds_all && n->infection.fault != GW_NONE) distance = 0;
  /* No system may starve the others with new values. The model's own nodes serve them all. */
  uint64_t waits = n->infection.fault == GW_NONE ? s->model_turns++ / s->model_share
                                                 : s->turns[n->infection.fault]++ / NODES_IN_TURN;
  gw_heap_push(&s->open, ((familiar + waits) << 32) + distance, index);
}

/* The end of a move, which is copied into the search's arena when a node first needs it. */
typedef struct {
  const gw_prediction *predicted;
  uint32_t parent, length;
  uint64_t data; /* A hash of the slots, and of the length if that has a cap. */
  bool is_kept;
  node kept;
} arrival;

static uint32_t add_node(search *s, arrival *a, gw_infection infection) {
  const gw_graph *graph = s->faults->sight.graph;
  if (!a->is_kept) {
    gw_move move = a->predicted->move;
    const node *parent = &s->nodes.items[a->parent];
    uint32_t cost = move.kind >= GW_MOVE_START ? s->request->start_cost : move.kind == GW_MOVE_EDGE;
    a->kept = (node){a->predicted->after, .move = gw_move_copy(&s->arena, graph, move), a->parent,
                     parent->cost + cost, a->length};
    a->kept.state.slots = gw_slots_after(s->mutator, &s->arena, a->predicted);
    a->is_kept = true;
  }
  a->kept.infection = infection;
  a->kept.infection.data = gw_wrong_data_copy(&s->arena, infection.data);
  GW_PUSH(&s->arena, &s->nodes, a->kept);
  s->machine.work += WORK_OF_NODE;
  return s->nodes.count - 1;
}

static void arrive(search *s, arrival *a, gw_fate fate, gw_infection infection) {
  if (fate == GW_NOTICED) {
    s->request->sought[infection.fault] = false;
    s->sought_count = s->request->finds_all ? s->sought_count - 1 : 0;
    if (!s->request->finds_all) s->found = add_node(s, a, infection);
  } else if (fate == GW_INFECTED && is_new(s, a->predicted->after, a->data, infection)) {
    uint32_t index = add_node(s, a, infection);
    queue(s, index, familiarity(s, &s->nodes.items[index], a->predicted->before.slots));
  }
}

static void try_move(search *s, uint32_t parent, gw_move move) {
  node from = s->nodes.items[parent];
  gw_prediction predicted;
  if (s->request->stays_in_component && move.kind == GW_MOVE_EDGE &&
      gw_is_one_way(s->request->subgraph, move.element)) {
    s->candidates.sampled = true;
    return;
  }
  uint32_t length = gw_length_after(s->faults->sight.graph, from.length, move);
  if (s->request->max_length && length > s->request->max_length) return;
  if (!gw_predict(s->mutator, from.state, move, NULL, &predicted)) return;
  arrival a = {&predicted, parent, length, .data = hash_of_data(s, predicted.after.slots, length)};
  if (from.infection.fault != GW_NONE) {
    gw_fate fate = gw_follow(s->mutator, &predicted, &from.infection);
    arrive(s, &a, fate, from.infection);
    return;
  }
  arrive(s, &a, GW_INFECTED, from.infection);
  GW_EACH (element, gw_elements_at_risk(s->mutator, &predicted))
    for (uint32_t fault = s->faults->first[element]; fault < s->faults->first[element + 1];
         fault++) {
      if (!s->request->sought[fault] || !s->sought_count) continue;
      gw_infection infection;
      gw_fate fate = gw_provoke(s->mutator, &predicted, fault, &infection);
      arrive(s, &a, fate, infection);
    }
}

static bool is_wanted(const search *s, uint32_t index) {
  uint32_t fault = s->nodes.items[index].infection.fault;
  return s->sought_count && (fault == GW_NONE || s->request->sought[fault]);
}

static bool has_work(const search *s) {
  return s->machine.work < s->request->work && !gw_task_cancelled();
}

static void expand(search *s, uint32_t index, uint32_t familiar) {
  const gw_witness_request *request = s->request;
  gw_state state = s->nodes.items[index].state;
  s->candidates.drew = false;
  gw_moves moves = gw_moves_from(&s->candidates, state);
  for (uint32_t i = 0; !index && i < request->starts.count; i++)
    gw_add_moves(&s->candidates, s->mutator->fresh, request->starts.items[i], &moves);
  for (uint32_t i = 0; i < moves.count && is_wanted(s, index) && has_work(s); i++)
    try_move(s, index, moves.items[i]);
  /* Other draws may do better. */
  if (s->candidates.drew) queue(s, index, 2 * familiar + 1);
}

static void add_root(search *s, gw_infection infection) {
  gw_state state = s->request->state;
  GW_PUSH(&s->arena, &s->nodes,
          (node){state, infection, .parent = GW_NONE, .length = s->request->length});
  is_new(s, state, hash_of_data(s, state.slots, s->request->length), infection);
  queue(s, s->nodes.count - 1, 0);
}

static gw_moves moves_to(const search *s, uint32_t end, gw_arena *arena) {
  const node *nodes = s->nodes.items;
  uint32_t count = 0;
  for (uint32_t at = end; nodes[at].parent != GW_NONE; at = nodes[at].parent) count++;
  gw_moves moves = {GW_NEW(arena, gw_move, count), count, 0};
  for (uint32_t at = end; count--; at = nodes[at].parent) {
    moves.items[count] = gw_move_copy(arena, s->faults->sight.graph, nodes[at].move);
  }
  return moves;
}

gw_witness gw_find_witness(gw_arena *arena, const gw_witness_request *request) {
  gw_arena heap = {0};
  gw_mutator *mutator = request->mutator;
  search s = {request, mutator, mutator->faults, .machine = {.heap = &heap}, .found = GW_NONE};
  s.candidates = (gw_candidates){mutator, request->subgraph, request->lookaheads,     request->seed,
                                 DRAWS,   MOST_ENUMERATED,   .most_edges = MOST_EDGES};
  s.open.arena = &s.arena;
  s.known = (gw_tuples){.arena = &s.arena, .width = 2};
  s.atoms = GW_NEW(&s.arena, uint16_t, ATOM_CELLS);
  mutator->machine = &s.machine;
  for (uint32_t fault = 0; fault < s.faults->list.count; fault++)
    s.sought_count += request->sought[fault];
  s.turns = GW_NEW(&s.arena, uint32_t, s.faults->list.count);
  s.model_share = NODES_IN_TURN * (s.sought_count + UINT64_C(1));
  add_root(&s, (gw_infection){GW_NONE, GW_NONE, NULL});
  for (uint32_t i = 0; i < request->infections.count; i++)
    add_root(&s, request->infections.items[i]);
  while (s.open.entries.count && s.sought_count && has_work(&s)) {
    gw_heap_entry next = gw_heap_pop(&s.open);
    uint64_t before = s.machine.work;
    if (is_wanted(&s, next.item))
      expand(&s, next.item, (uint32_t)(next.priority >> 32) % UINT16_MAX);
    gw_task_work(s.machine.work - before);
    gw_arena_reset(&heap);
  }
  gw_witness witness = {
      .exhaustive = !s.open.entries.count && !s.candidates.sampled && has_work(&s),
      .work = s.machine.work};
  if (s.found != GW_NONE) witness.moves = moves_to(&s, s.found, arena);
  gw_arena_free(&heap);
  gw_arena_free(&s.arena);
  return witness;
}
