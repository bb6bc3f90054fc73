#include "engine/criteria/faults/witness.h"

#include "engine/graph/arguments.h"
#include "engine/search/heap.h"
#include "engine/search/tuples.h"
#include "graphwalker/random.h"

enum {
  MOST_ENUMERATED = 64, /* More arguments than this at each node would leave few nodes. */
  DRAWS = 4,
  ATOM_CELLS = 1 << 18,         /* Atoms that share a cell only make the order a little worse. */
  NODES_IN_TURN = 32,           /* Of one fault, after which its others count as more familiar. */
  MOST_MOVES_KEPT = 500 * 1000, /* Of all witnesses: 8 MB. */
  WORK_OF_NODE = 60,            /* Which also bounds the memory. */
};

typedef struct {
  gw_state state;
  gw_infection infection; /* Its fault is GW_NONE for the model alone. */
  gw_move move;
  uint32_t parent, cost, length;
  bool is_exact; /* Its system has been followed all the way from the root. */
} node;

typedef struct {
  uint32_t turns; /* The nodes that it has queued. */
  bool is_exact;  /* Only such nodes count for it. */
} fault_search;

typedef struct {
  const gw_witness_request *request;
  gw_mutator *mutator;
  const gw_faults *faults;
  const gw_graph *graph;
  gw_arena arena; /* For the nodes, which borrow nothing from the machine's heap. */
  gw_machine machine;
  gw_candidates candidates;
  GW_LIST(node) nodes;
  gw_heap open;
  gw_tuples known;
  uint16_t *atoms;
  fault_search *of_fault;
  uint64_t model_turns, model_share;
  uint32_t sought_count;
  gw_arena *results;
  uint64_t moves_kept;
  uint32_t found; /* The node that the witness ends with. */
} search;

static uint32_t count_atom(search *s, uint64_t atom) {
  uint16_t *cell = &s->atoms[gw_mix(atom) % ATOM_CELLS];
  return *cell == UINT16_MAX ? *cell : (*cell)++;
}

/* A collection counts by its size, and by how many bits the sum of its numbers has. */
static uint64_t atom_of(gw_value value) {
  gw_values parts;
  if (!gw_value_items(value, &parts) && !gw_value_entries(value, &parts))
    return gw_value_hash(value);
  uint64_t sum = 0, bits = 0;
  for (uint32_t i = 0; i < parts.count; i++)
    if (parts.items[i].type == GW_INTEGER || parts.items[i].type == GW_BOOLEAN)
      sum += (uint64_t)parts.items[i].integer;
  for (; sum; sum /= 2) bits++;
  return gw_mix(parts.count) + bits;
}

/* How many nodes of the same system had the rarest thing that this one has. An infected system
 * looks only at the variables that it has wrong, or each would search through all the data. */
static uint32_t familiarity(search *s, const node *n, const gw_value *earlier) {
  uint64_t place = gw_mix(((uint64_t)n->infection.fault << 32) + n->state.position) + n->is_exact;
  uint32_t rarest = count_atom(s, gw_mix(place) + n->infection.vertex);
  uint64_t watched = n->infection.data ? n->infection.data->slots : UINT64_MAX;
  if (earlier == n->state.slots) return rarest;
  GW_EACH (slot, s->faults->sight.visible) {
    if (!(watched & gw_slot_bit(slot))) continue;
    uint32_t count = count_atom(s, gw_mix(~place + slot) + atom_of(n->state.slots[slot]));
    if (count < rarest) rarest = count;
  }
  return rarest;
}

static uint64_t hash_of_state(search *s, gw_state state, uint32_t length) {
  uint64_t hash = gw_mix(2 * (uint64_t)state.position + state.jumped);
  if (s->request->max_length) hash = gw_mix(hash + length);
  GW_EACH (slot, s->faults->sight.visible) {
    hash = gw_mix(hash + gw_value_hash(state.slots[slot]));
    s->machine.work += 1 + gw_value_weight(state.slots[slot]) / 8;
  }
  return hash;
}

static bool is_exact(const search *s, uint32_t fault) {
  return fault != GW_NONE && s->of_fault[fault].is_exact;
}

static bool is_new(search *s, uint64_t state, gw_infection infection) {
  uint64_t hash = gw_mix(gw_mix(state + is_exact(s, infection.fault)) +
                         ((uint64_t)infection.fault << 32) + infection.vertex);
  for (uint32_t i = 0; infection.data && i < infection.data->count; i++)
    hash = gw_mix(hash + infection.data->items[i].slot) +
           gw_value_hash(infection.data->items[i].value);
  return gw_tuples_add_new(&s->known, (uint32_t[]){(uint32_t)hash, (uint32_t)(hash >> 32)});
}

static void queue(search *s, uint32_t index, uint32_t familiar) {
  const node *n = &s->nodes.items[index];
  uint32_t fault = n->infection.fault;
  /* A search for all faults ends each infection before it makes more, to keep few nodes. */
  uint64_t distance = fault != GW_NONE && s->request->finds_all ? 0 : n->cost;
  if (fault != GW_NONE && n->infection.vertex != n->state.position)
    distance += gw_twin_distance(&s->faults->sight, n->state.position, n->infection.vertex);
  /* No system may starve the others with new values. The model's own nodes serve them all. */
  uint64_t waits = fault == GW_NONE ? s->model_turns++ / s->model_share
                                    : s->of_fault[fault].turns++ / NODES_IN_TURN;
  gw_heap_push(&s->open, ((familiar + waits) << 32) + distance, index);
}

/* A faulty system that is given a root is followed exactly. */
static void add_root(search *s, gw_infection infection) {
  const gw_witness_request *request = s->request;
  if (infection.fault != GW_NONE) s->of_fault[infection.fault] = (fault_search){.is_exact = true};
  GW_PUSH(&s->arena, &s->nodes,
          (node){request->state, infection, .parent = GW_NONE, .length = request->length,
                 .is_exact = infection.fault != GW_NONE});
  is_new(s, hash_of_state(s, request->state, request->length), infection);
  queue(s, s->nodes.count - 1, 0);
}

/* The end of a move, which is copied into the search's arena when a node first needs it. */
typedef struct {
  const gw_prediction *predicted;
  uint32_t parent, length;
  uint64_t hash;
  bool is_kept;
  node kept;
} arrival;

static uint32_t add_node(search *s, arrival *a, gw_infection infection) {
  if (!a->is_kept) {
    gw_move move = gw_move_copy(&s->arena, s->graph, a->predicted->move);
    uint32_t cost = move.kind >= GW_MOVE_START ? s->request->start_cost : move.kind == GW_MOVE_EDGE;
    a->kept = (node){a->predicted->after, .move = move, a->parent,
                     s->nodes.items[a->parent].cost + cost, a->length};
    a->kept.state.slots = gw_slots_after(s->mutator, &s->arena, a->predicted);
    a->is_kept = true;
  }
  a->kept.infection = infection;
  a->kept.infection.data = gw_wrong_data_copy(&s->arena, infection.data);
  a->kept.is_exact = is_exact(s, infection.fault);
  GW_PUSH(&s->arena, &s->nodes, a->kept);
  s->machine.work += WORK_OF_NODE;
  return s->nodes.count - 1;
}

/* Whether the walk to `a` shows the fault even so, if it provoked it earlier than was assumed. */
static bool is_confirmed(search *s, const arrival *a, uint32_t fault) {
  const node *nodes = s->nodes.items;
  uint32_t element = s->faults->list.items[fault].element, earlier = 0;
  gw_indexes way = {0};
  for (uint32_t at = a->parent; nodes[at].parent != GW_NONE; at = nodes[at].parent) {
    GW_PUSH(s->machine.heap, &way, at);
    if (nodes[at].infection.fault == GW_NONE &&
        (nodes[at].move.element == element || nodes[at].state.position == element))
      earlier = way.count;
  }
  s->machine.work += way.count;
  if (!earlier) return true;
  gw_infection infection = {fault, nodes[nodes[way.items[earlier - 1]].parent].state.position,
                            NULL};
  while (earlier--) {
    const node *n = &nodes[way.items[earlier]];
    gw_prediction predicted;
    if (gw_predict(s->mutator, nodes[n->parent].state, n->move, NULL, &predicted) &&
        gw_follow(s->mutator, &predicted, &infection) == GW_NOTICED)
      return true;
  }
  return gw_follow(s->mutator, a->predicted, &infection) == GW_NOTICED;
}

static gw_moves moves_to(const search *s, uint32_t end, gw_arena *arena) {
  const node *nodes = s->nodes.items;
  uint32_t count = 0;
  for (uint32_t at = end; nodes[at].parent != GW_NONE; at = nodes[at].parent) count++;
  gw_moves moves = {GW_NEW(arena, gw_move, count), count, 0};
  for (uint32_t at = end; count--; at = nodes[at].parent)
    moves.items[count] = gw_move_copy(arena, s->graph, nodes[at].move);
  return moves;
}

static void notice(search *s, arrival *a, gw_infection infection) {
  uint32_t fault = infection.fault;
  if (!is_exact(s, fault) && !gw_shows_at_once(&s->faults->list.items[fault]) &&
      !is_confirmed(s, a, fault)) {
    add_root(s, (gw_infection){fault, s->request->state.position, NULL});
    return;
  }
  s->request->sought[fault] = false;
  s->sought_count = s->request->finds_all ? s->sought_count - 1 : 0;
  if (!s->request->finds_all) s->found = add_node(s, a, infection);
  if (!s->request->witnesses || s->moves_kept > MOST_MOVES_KEPT) return;
  s->request->witnesses[fault] = moves_to(s, add_node(s, a, infection), s->results);
  s->moves_kept += s->request->witnesses[fault].count;
}

static void arrive(search *s, arrival *a, gw_fate fate, gw_infection infection) {
  if (fate == GW_NOTICED) {
    notice(s, a, infection);
  } else if ((fate == GW_INFECTED || is_exact(s, infection.fault)) &&
             is_new(s, a->hash, infection)) {
    uint32_t index = add_node(s, a, infection);
    queue(s, index, familiarity(s, &s->nodes.items[index], a->predicted->before.slots));
  }
}

static void provoke_faults(search *s, arrival *a) {
  GW_EACH (element, gw_elements_at_risk(s->mutator, a->predicted))
    for (uint32_t fault = s->faults->first[element]; fault < s->faults->first[element + 1];
         fault++) {
      if (!s->request->sought[fault] || !s->sought_count || is_exact(s, fault)) continue;
      gw_infection infection;
      gw_fate fate = gw_provoke(s->mutator, a->predicted, fault, &infection);
      arrive(s, a, fate, infection);
    }
}

static void try_move(search *s, uint32_t parent, gw_move move) {
  const gw_witness_request *request = s->request;
  const uint32_t *component = request->subgraph->component;
  node from = s->nodes.items[parent];
  uint32_t length = gw_edges_since_reset(s->graph, from.length, move);
  gw_prediction predicted;
  if ((request->max_length && length > request->max_length) ||
      (request->stays_in_component && component[move.element] != component[from.state.position])) {
    s->candidates.sampled = true;
    return;
  }
  if (!gw_predict(s->mutator, from.state, move, NULL, &predicted)) return;
  arrival a = {&predicted, parent, length, .hash = hash_of_state(s, predicted.after, length)};
  if (from.infection.fault == GW_NONE) {
    arrive(s, &a, GW_INFECTED, from.infection);
    provoke_faults(s, &a);
    return;
  }
  if (move.kind == GW_MOVE_RESET)
    from.infection = (gw_infection){from.infection.fault, from.state.position, NULL};
  gw_fate fate = gw_follow(s->mutator, &predicted, &from.infection);
  arrive(s, &a, fate, from.infection);
}

static bool has_work(const search *s) {
  return s->machine.work < s->request->work && !gw_task_cancelled();
}

static bool is_wanted(const search *s, uint32_t index) {
  const node *n = &s->nodes.items[index];
  uint32_t fault = n->infection.fault;
  return s->sought_count && has_work(s) &&
         (fault == GW_NONE || (s->request->sought[fault] && n->is_exact == is_exact(s, fault)));
}

static void expand(search *s, uint32_t index, uint32_t familiar) {
  const gw_witness_request *request = s->request;
  node n = s->nodes.items[index];
  s->candidates.drew = false;
  gw_moves moves = gw_moves_from(&s->candidates, n.state);
  for (uint32_t i = 0; n.parent == GW_NONE && i < request->starts.count; i++)
    gw_add_moves(&s->candidates, s->mutator->fresh, request->starts.items[i], &moves);
  for (uint32_t i = 0; i < moves.count && is_wanted(s, index); i++)
    try_move(s, index, moves.items[i]);
  /* Other draws may do better. */
  if (s->candidates.drew) queue(s, index, 2 * familiar + 1);
}

static void prepare(search *s) {
  const gw_witness_request *request = s->request;
  s->candidates =
      (gw_candidates){s->mutator, request->subgraph, request->lookaheads,  request->seed,
                      DRAWS,      MOST_ENUMERATED,   .most_edges = GW_NONE};
  s->open.arena = &s->arena;
  s->known = (gw_tuples){.arena = &s->arena, .width = 2};
  s->atoms = GW_NEW(&s->arena, uint16_t, ATOM_CELLS);
  s->of_fault = GW_NEW(&s->arena, fault_search, s->faults->list.count);
  s->mutator->machine = &s->machine;
  for (uint32_t fault = 0; fault < s->faults->list.count; fault++)
    s->sought_count += request->sought[fault];
  s->model_share = NODES_IN_TURN * (s->sought_count + UINT64_C(1));
  add_root(s, (gw_infection){GW_NONE, GW_NONE, NULL});
  for (uint32_t i = 0; i < request->infections.count; i++)
    add_root(s, request->infections.items[i]);
}

gw_witness gw_find_witness(gw_arena *arena, const gw_witness_request *request) {
  gw_arena heap = {0};
  search s = {request,
              request->mutator,
              request->mutator->faults,
              request->subgraph->graph,
              .machine = {.heap = &heap},
              .found = GW_NONE,
              .results = arena};
  prepare(&s);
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
