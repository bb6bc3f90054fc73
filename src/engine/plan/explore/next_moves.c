#include "engine/plan/explore/next_moves.h"

#include <math.h>
#include <stdlib.h>

#include "engine/criteria/faults/candidates.h"
#include "engine/graph/arguments.h"
#include "graphwalker/random.h"

enum {
  WORK_FOR_MOVE = 150 * 1000,
  WORK_FOR_FAULTS = 40 * 1000,
  /* A longer run is one whose steps are cheap, so from here on the work falls with its length. */
  CAREFUL_MOVES = 2000,
  LEAST_WORK_FOR_MOVE = 3000,
  SHORTEST_HORIZON = 4,
  LONGEST_HORIZON = 16,
  KEPT_PERCENT = 50,
  MOST_EDGES = 48,
  DRAWS = 3,
  MOST_ENUMERATED = 8,
  MOST_DATA_SUSPECTS = 32,
  PER_VERTEX = 2,
};
static const float DISCOUNT = 0.9F, DISCOUNT_F = 0.95F, HOPE_TWIN = 0.7F, HOPE_DATA = 0.3F,
                   TWIN_DECAY = 0.8F;
static const float SCRIPT = 1;

/* The end of a walk. It is first only scored, and made whole if it is among the best. */
typedef struct node {
  const struct node *parent;
  gw_move move;
  uint32_t depth, vertex, order;
  float gain, discount, score;
  gw_state state;
  gw_aftermath aftermath;
  gw_yield yield;
} node;

typedef struct {
  const node *parent;
  gw_move move;
  uint32_t vertex, order;
  float score;
  uint32_t rank; /* Among those that end at its vertex. */
} offer;
typedef GW_LIST(offer) offers;

typedef struct {
  const gw_exploring_request *request;
  gw_explorer *explorer;
  gw_arena arena, scratch; /* For the nodes, and for one that is being scored. */
  gw_machine machine;
  gw_candidates candidates;
  const node *applied; /* The explorer counts as having made the walk to this one. */
  offers layers[LONGEST_HORIZON + 1 + 32];
  uint32_t horizon, offered;
  float discount;
} beam;

static void mark(beam *b, const node *n, bool is_done) {
  gw_explorer *explorer = b->explorer;
  uint8_t *counts = explorer->experience.counts;
  GW_EACH (fault, n->yield.faults)
    explorer->status[fault] = is_done ? GW_FAULT_SHOWN : GW_FAULT_SOUGHT;
  GW_EACH (cell, n->yield.cells)
    counts[cell] = (uint8_t)(is_done ? counts[cell] + 1 : counts[cell] - 1);
  b->machine.work += 1 + (n->yield.faults.count + n->yield.cells.count) / 4;
}

/* Takes back one walk and makes another, as far as they differ. */
static void apply(beam *b, const node *to) {
  const node *from = b->applied;
  b->applied = to;
  while (from != to) {
    bool goes_back = from->depth >= to->depth;
    if (goes_back)
      mark(b, from, false), from = from->parent;
    else
      to = to->parent;
  }
  for (const node *n = b->applied; n != from; n = n->parent) mark(b, n, true);
}

static float worth_of_fault(const beam *b, uint32_t index) {
  const gw_explorer *explorer = b->explorer;
  const gw_fault *fault = &explorer->faults->list.items[index];
  if (b->request->purpose != GW_SOUGHT_FAULTS)
    return fault->kind == GW_WRONG_SCRIPT ? SCRIPT : fault->likelihood;
  return 1 / sqrtf((float)explorer->sought[fault->element]);
}

static float hope_of(const beam *b, const node *n) {
  float hope = 0;
  for (uint32_t i = 0; i < n->aftermath.suspects.count; i++) {
    const gw_suspect *suspect = &n->aftermath.suspects.items[i];
    gw_infection infection = suspect->infection;
    float worth = infection.fault == GW_NONE ? suspect->worth : worth_of_fault(b, infection.fault);
    if (infection.vertex == n->state.position) {
      hope += HOPE_DATA * worth;
      continue;
    }
    uint32_t distance =
        gw_twin_distance(&b->explorer->faults->sight, n->state.position, infection.vertex);
    if (distance == GW_ALIKE) continue;
    worth *= HOPE_TWIN;
    while (--distance) worth *= TWIN_DECAY;
    hope += worth;
  }
  return hope;
}

static uint32_t cost_of(const beam *b, gw_move move) {
  uint32_t edges = !gw_is_jump(b->explorer->subgraph->graph, move.element);
  return move.kind == GW_MOVE_RESET ? b->request->reset->cost + edges : edges;
}

/* Fills `n` as the walk to `parent`, which is applied, and then `move`. */
static bool extend(beam *b, const node *parent, gw_move move, gw_arena *heap, node *n) {
  gw_prediction predicted;
  b->machine.heap = heap;
  n->aftermath = parent->aftermath;
  if (!gw_explorer_try(b->explorer, b->request->purpose, parent->state, move, &predicted,
                       &n->aftermath, &n->yield))
    return false;
  n->parent = parent;
  n->move = move;
  n->depth = parent->depth + 1;
  n->state = predicted.after;
  float worth = n->yield.worth;
  GW_EACH (fault, n->yield.faults) worth += worth_of_fault(b, fault);
  n->discount = parent->discount;
  for (uint32_t cost = cost_of(b, move), i = 0; i < cost && i < 200; i++)
    n->discount *= b->discount;
  n->gain = parent->gain + n->discount * worth;
  n->score = n->gain + n->discount * hope_of(b, n);
  return true;
}

static void expand(beam *b, const node *parent, uint32_t layer) {
  const gw_subgraph *subgraph = b->explorer->subgraph;
  const gw_reset *reset = b->request->reset;
  apply(b, parent);
  b->machine.heap = &b->arena;
  gw_moves moves = gw_moves_from(&b->candidates, parent->state);
  if (reset && (!parent->parent || parent->move.kind != GW_MOVE_RESET))
    gw_add_moves(&b->candidates, reset->fresh, reset->move, &moves);
  for (uint32_t i = 0; i < moves.count; i++) {
    gw_move move = moves.items[i];
    node n;
    if (!reset && subgraph->component[move.element] != subgraph->component[parent->state.position])
      continue;
    gw_arena_reset(&b->scratch);
    if (!extend(b, parent, move, &b->scratch, &n)) continue;
    GW_PUSH(&b->arena, &b->layers[layer + 1],
            (offer){parent, move, n.state.position, (uint32_t)gw_random_next(&b->candidates.random),
                    n.score, 0});
  }
}

static int by_score(const void *left, const void *right) {
  const offer *a = left, *b = right;
  if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
  if (a->score != b->score) return a->score > b->score ? -1 : 1;
  return (a->order > b->order) - (a->order < b->order);
}

static int by_vertex(const void *left, const void *right) {
  const offer *a = left, *b = right;
  return a->vertex != b->vertex ? (a->vertex < b->vertex ? -1 : 1) : by_score(left, right);
}

static void rank(beam *b, offers layer) {
  qsort(layer.items, layer.count, sizeof *layer.items, by_vertex);
  for (uint32_t i = 0, first = 0; i < layer.count; i++) {
    if (layer.items[i].vertex != layer.items[first].vertex) first = i;
    layer.items[i].rank = (i - first) / PER_VERTEX;
  }
  qsort(layer.items, layer.count, sizeof *layer.items, by_score);
  b->machine.work += 20 * (uint64_t)layer.count;
}

static const node *make(beam *b, const offer *chosen) {
  node *n = gw_alloc(&b->arena, sizeof *n);
  apply(b, chosen->parent);
  extend(b, chosen->parent, chosen->move, &b->arena, n);
  return n;
}

static uint64_t work_for_move(const gw_exploring_request *request) {
  uint64_t moves = request->explorer->aftermath.moves;
  uint64_t work = request->purpose == GW_SOUGHT_FAULTS ? WORK_FOR_FAULTS : WORK_FOR_MOVE;
  if (moves > CAREFUL_MOVES && request->purpose != GW_SOUGHT_FAULTS)
    work = work * CAREFUL_MOVES / moves;
  return work > LEAST_WORK_FOR_MOVE ? work : LEAST_WORK_FOR_MOVE;
}

/* Of the infected data, only the latest is planned for. */
static node root_of(beam *b) {
  const gw_aftermath *aftermath = &b->explorer->aftermath;
  node root = {.discount = 1, .state = b->request->state, .aftermath = *aftermath};
  root.aftermath.suspects = (gw_suspects){0};
  for (uint32_t i = aftermath->suspects.count, with_data = 0; i--;) {
    gw_suspect suspect = aftermath->suspects.items[i];
    uint32_t fault = suspect.infection.fault;
    if (fault != GW_NONE && (b->explorer->status[fault] != GW_FAULT_SOUGHT ||
                             (suspect.infection.data && with_data++ >= MOST_DATA_SUSPECTS)))
      continue;
    GW_PUSH(&b->arena, &root.aftermath.suspects, suspect);
  }
  return root;
}

static gw_moves first_moves(const beam *b, const node *end, gw_arena *arena) {
  uint32_t count = end->depth * KEPT_PERCENT / 100;
  if (!count) count = 1;
  if (b->request->purpose == GW_SOUGHT_FAULTS) {
    /* The walk may end with any fault, and a plan that shows none might go round for ever. */
    uint32_t first = 0;
    for (const node *n = end; n->parent; n = n->parent)
      if (n->yield.faults.count) first = n->depth;
    if (first > count || !first) count = first;
  }
  gw_moves moves = {GW_NEW(arena, gw_move, count), count, 0};
  for (const node *n = end; n->parent; n = n->parent) {
    if (n->depth > count) continue;
    gw_move *move = &moves.items[n->depth - 1];
    *move = n->move;
    if (move->arguments)
      move->arguments = gw_arguments_copy(
          arena, b->explorer->subgraph->graph->elements[move->element].signature, move->arguments);
  }
  return moves;
}

gw_moves gw_plan_next_moves(gw_arena *arena, const gw_exploring_request *request) {
  gw_explorer *explorer = request->explorer;
  beam b = {request, explorer,
            .discount = request->purpose == GW_SOUGHT_FAULTS ? DISCOUNT_F : DISCOUNT};
  b.candidates = (gw_candidates){
      &explorer->mutator, explorer->subgraph, request->lookaheads,        request->seed, DRAWS,
      MOST_ENUMERATED,    MOST_EDGES,         .urgency = explorer->sought};
  explorer->mutator.machine = &b.machine;
  node root = root_of(&b);
  const node *best = b.applied = &root;
  expand(&b, &root, 0);
  uint64_t for_layer = work_for_move(request) * KEPT_PERCENT / 100;
  uint64_t horizon =
      SHORTEST_HORIZON + (request->is_revision ? 0 : for_layer / (b.machine.work + 1));
  b.horizon = horizon < LONGEST_HORIZON ? (uint32_t)horizon : LONGEST_HORIZON;
  for (uint32_t layer = 1; layer <= b.horizon && b.layers[layer].count && !gw_task_cancelled();
       layer++) {
    offers ranked = b.layers[layer];
    uint64_t limit = b.machine.work + for_layer;
    rank(&b, ranked);
    best = make(&b, &ranked.items[0]);
    if (layer == b.horizon) break;
    expand(&b, best, layer);
    for (uint32_t i = 1; i < ranked.count && (b.machine.work < limit || !b.layers[layer + 1].count);
         i++)
      expand(&b, make(&b, &ranked.items[i]), layer);
  }
  apply(&b, &root);
  gw_moves moves = best == &root ? (gw_moves){0} : first_moves(&b, best, arena);
  gw_task_work(b.machine.work);
  gw_arena_free(&b.scratch);
  gw_arena_free(&b.arena);
  return moves;
}

gw_witness gw_plan_witness(gw_arena *arena, const gw_exploring_request *request,
                           bool stays_in_component, uint64_t work) {
  gw_explorer *explorer = request->explorer;
  gw_arena scratch = {0};
  gw_witness_request search = {.mutator = &explorer->mutator,
                               .subgraph = explorer->subgraph,
                               .lookaheads = request->lookaheads,
                               .seed = request->seed,
                               .work = work,
                               .state = request->state,
                               .stays_in_component = stays_in_component,
                               .sought = GW_NEW(&scratch, bool, explorer->faults->list.count)};
  for (uint32_t i = 0; i < explorer->faults->list.count; i++)
    search.sought[i] = explorer->status[i] == GW_FAULT_SOUGHT;
  for (uint32_t i = 0; i < explorer->aftermath.suspects.count; i++) {
    gw_infection infection = explorer->aftermath.suspects.items[i].infection;
    if (infection.fault != GW_NONE) GW_PUSH(&scratch, &search.infections, infection);
  }
  if (request->reset) {
    GW_PUSH(&scratch, &search.starts, request->reset->move);
    search.start_cost = request->reset->cost;
  }
  gw_witness witness = gw_find_witness(arena, &search);
  gw_arena_free(&scratch);
  return witness;
}
