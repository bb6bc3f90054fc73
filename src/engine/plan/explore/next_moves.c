#include "engine/plan/explore/next_moves.h"

#include <math.h>
#include <stdlib.h>

#include "engine/criteria/faults/witness.h"
#include "engine/graph/arguments.h"
#include "graphwalker/random.h"

enum {
  /* For each move that is kept. A wider search finds faults sooner, so this is as much as a client
   * does not feel. But most faults show early, and a long run is one whose steps are cheap. So
   * after the first moves, which are fewer in a tiny model, it falls with the square of the length.
   */
  WORK_FOR_MOVE = 350 * 1000,
  CAREFUL_MOVES = 500,
  WORK_FOR_DRAW = 10 * 1000, /* Each so much of it allows another draw, up to MOST_DRAWS. */
  /* Enough for single faults alone, and for twins, which hide faults for many tours of the edges.
   */
  WORK_FOR_TWINS = 60 * 1000,
  MOST_WORK = 20 * 1000 * 1000, /* Of one search, however costly the scripts are. */
  WIDEST = 64,                  /* Without data the work would allow more, which finds no more. */
  SHORTEST_HORIZON = 4,
  LONGEST_HORIZON = 16,
  KEPT_PERCENT = 75,
  /* The breadth of one node. */
  MOST_EDGES = 48,
  MOST_DRAWS = 3,
  MOST_ENUMERATED = 8,
  MOST_INFECTED_DATA = 32,
  PER_VERTEX = 2, /* Walks that are continued before any other that ends at the same vertex. */
  COST_OF_LOST_DATA = 8, /* In edges: a reset also drops what has piled up, in the model or not. */
  WORK_OF_RANKING = 20,
};

/* For each edge by which a gain comes later. It is milder with twins, whose faults take long
 * detours. */
static const float DISCOUNT = 0.82F, DISCOUNT_WITH_TWINS = 0.93F;
/* The chance that a suspect will be caught: with wrong data, at a twin, and for each more edge that
 * it takes to tell that twin apart. */
static const float HOPE_DATA = 0.3F, HOPE_TWIN = 0.7F, TWIN_DECAY = 0.8F;

/* The end of a walk. */
typedef struct node {
  const struct node *parent;
  gw_move move;
  uint32_t depth, length;
  float gain, discount, score;
  gw_state state;
  gw_aftermath aftermath;
  gw_yield yield;
} node;

/* A node that has been scored and thrown away. It is made again if it is among the best. */
typedef struct {
  const node *parent;
  gw_move move;
  float gain, score;
  uint32_t vertex;
  uint32_t rank;  /* Among those that end at its vertex. */
  uint64_t order; /* Breaks ties at random. No two are equal, so every qsort agrees. */
} offer;
typedef GW_LIST(offer) offers;

typedef struct {
  const gw_exploring_request *request;
  gw_explorer *explorer;
  const gw_graph *graph;
  gw_arena *arena, *scratch; /* For the nodes, and for one that is being scored. */
  gw_machine machine;
  gw_candidates candidates;
  const node *applied; /* The explorer counts as having made the walk to this one. */
  float discount;
  offers next; /* One move longer than those that are being continued. */
  /* A reset delays what follows it. What it costs beyond the horizon is charged instead, at the
   * mean gain of the moves that the walk could make now. */
  float reset_discount, reset_charge;
} beam;

static void count_yield(beam *b, const node *n, bool is_made) {
  uint8_t *counts = b->explorer->experience.counts;
  GW_EACH (fault, n->yield.faults)
    b->explorer->status[fault] = is_made ? GW_FAULT_SHOWN : GW_FAULT_SOUGHT;
  GW_EACH (cell, n->yield.cells)
    counts[cell] = (uint8_t)(is_made ? counts[cell] + 1 : counts[cell] - 1);
  b->machine.work += 1 + (n->yield.faults.count + n->yield.cells.count) / 4;
}

/* Takes back one walk and makes another, as far as they differ. */
static void apply(beam *b, const node *end) {
  const node *common = b->applied;
  for (const node *other = end; common != other;) {
    if (common->depth < other->depth) {
      other = other->parent;
      continue;
    }
    count_yield(b, common, false);
    common = common->parent;
  }
  for (const node *n = end; n != common; n = n->parent) count_yield(b, n, true);
  b->applied = end;
}

/* Where all must be shown, the last faults of an edge are dearest: they cost another visit. */
static float worth_of_fault(const beam *b, uint32_t index) {
  const gw_fault *fault = &b->explorer->faults->list.items[index];
  return b->request->purpose == GW_SOUGHT_FAULTS
             ? 1 / sqrtf((float)b->explorer->sought[fault->element])
             : fault->likelihood;
}

static float chance_of_catching(const beam *b, uint32_t right, uint32_t wrong) {
  if (wrong == right) return HOPE_DATA;
  uint32_t distance = gw_twin_distance(&b->explorer->faults->sight, right, wrong);
  float chance = distance == GW_ALIKE ? 0 : HOPE_TWIN;
  for (uint32_t i = 1; i < distance; i++) chance *= TWIN_DECAY;
  return chance;
}

static float hope_of(const beam *b, const node *n) {
  float hope = 0;
  for (uint32_t i = 0; i < n->aftermath.suspects.count; i++) {
    const gw_suspect *suspect = &n->aftermath.suspects.items[i];
    uint32_t fault = suspect->infection.fault;
    hope += (fault == GW_NONE ? suspect->worth : worth_of_fault(b, fault)) *
            chance_of_catching(b, n->state.position, suspect->infection.vertex);
  }
  return hope;
}

/* Fills `n` as the walk to `parent`, which is applied, and then `move`. */
static bool extend(beam *b, const node *parent, gw_move move, gw_arena *heap, node *n) {
  const gw_exploring_request *request = b->request;
  b->machine.heap = heap;
  *n = *parent;
  n->length = gw_edges_since_reset(b->graph, parent->length, move);
  if ((request->max_length && n->length > request->max_length) ||
      !gw_explorer_try(b->explorer, request->purpose, move, &n->state, &n->aftermath, &n->yield))
    return false;
  n->parent = parent;
  n->move = move;
  n->depth++;
  if (move.kind == GW_MOVE_RESET) {
    n->gain -= n->discount * b->reset_charge;
    n->discount *= b->reset_discount;
  }
  if (!gw_is_jump(b->graph, move.element)) n->discount *= b->discount;
  float worth = n->yield.worth;
  GW_EACH (fault, n->yield.faults) worth += worth_of_fault(b, fault);
  n->gain += n->discount * worth;
  n->score = request->is_blind ? -(float)(move.kind == GW_MOVE_RESET)
                               : n->gain + n->discount * hope_of(b, n);
  return true;
}

static void expand(beam *b, const node *parent) {
  const uint32_t *component = b->explorer->subgraph->component;
  const gw_reset *reset = b->request->reset;
  apply(b, parent);
  b->machine.heap = b->arena;
  gw_moves moves = gw_moves_from(&b->candidates, parent->state);
  if (reset && parent->move.kind != GW_MOVE_RESET && parent->move.kind != GW_MOVE_JUMP &&
      !parent->state.jumped)
    gw_add_moves(&b->candidates, reset->fresh, reset->move, &moves);
  uint32_t first = gw_random_below(&b->candidates.random, moves.count);
  for (uint32_t i = 0; i < moves.count && (b->machine.work < MOST_WORK || !b->next.count); i++) {
    gw_move move = moves.items[(first + i) % moves.count];
    node n;
    gw_arena_reset(b->scratch);
    if ((reset || component[move.element] == component[parent->state.position]) &&
        extend(b, parent, move, b->scratch, &n))
      GW_PUSH(b->arena, &b->next,
              (offer){parent, move, n.gain, n.score, n.state.position, 0,
                      gw_random_next(&b->candidates.random)});
  }
}

static int by_rank(const void *left, const void *right) {
  const offer *a = left, *b = right;
  if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
  if (a->score != b->score) return a->score > b->score ? -1 : 1;
  return (a->order > b->order) - (a->order < b->order);
}

static int by_vertex(const void *left, const void *right) {
  const offer *a = left, *b = right;
  if (a->vertex == b->vertex) return by_rank(left, right);
  return a->vertex < b->vertex ? -1 : 1;
}

/* Takes the offers that have been made, in the order in which they are to be continued. */
static offers take_offers(beam *b) {
  offers layer = b->next;
  b->next = (offers){0};
  qsort(layer.items, layer.count, sizeof *layer.items, by_vertex);
  for (uint32_t i = 0, first = 0; i < layer.count; i++) {
    if (layer.items[i].vertex != layer.items[first].vertex) first = i;
    layer.items[i].rank = (i - first) / PER_VERTEX;
  }
  qsort(layer.items, layer.count, sizeof *layer.items, by_rank);
  b->machine.work += WORK_OF_RANKING * (uint64_t)layer.count;
  return layer;
}

static const node *make(beam *b, const offer *chosen) {
  node *n = gw_alloc(b->arena, sizeof *n);
  apply(b, chosen->parent);
  /* It was made once, so only a cancelled task fails here. */
  return extend(b, chosen->parent, chosen->move, b->arena, n) ? n : chosen->parent;
}

static uint64_t declining(uint64_t work, uint64_t careful_moves, uint64_t moves) {
  return moves > careful_moves ? work * careful_moves / moves * careful_moves / moves : work;
}

static uint64_t work_for_move(const gw_exploring_request *request) {
  if (request->is_blind) return 0;
  if (request->purpose == GW_SOUGHT_FAULTS) return WORK_FOR_TWINS;
  const gw_sight *sight = &request->explorer->faults->sight;
  uint64_t moves = request->explorer->aftermath.past.all_moves;
  uint64_t careful = gw_moves_for_pairs(sight);
  uint64_t at_first =
      declining(WORK_FOR_MOVE, careful < CAREFUL_MOVES ? careful : CAREFUL_MOVES, moves);
  uint64_t for_twins = sight->has_twins ? declining(WORK_FOR_TWINS, careful, moves) : 0;
  return at_first > for_twins ? at_first : for_twins;
}

static void expand_root(beam *b, const node *root) {
  uint32_t cost = b->request->reset ? b->request->reset->cost : 0;
  if (b->request->purpose == GW_ALL_NOVELTY && b->explorer->faults->sight.visible.count)
    cost += COST_OF_LOST_DATA;
  uint32_t delay = cost < LONGEST_HORIZON ? cost : LONGEST_HORIZON;
  for (uint32_t i = 0; i < delay; i++) b->reset_discount *= b->discount;
  expand(b, root);
  float sum = 0;
  for (uint32_t i = 0; i < b->next.count; i++) sum += b->next.items[i].gain;
  if (b->next.count) b->reset_charge = (float)(cost - delay) * sum / (float)b->next.count;
}

/* The end of the best walk, which is as long as the work lets the beam stay wide. */
static const node *search(beam *b, const node *root) {
  const node *best = root;
  expand_root(b, root);
  uint64_t for_layer = work_for_move(b->request) * KEPT_PERCENT / 100;
  uint64_t horizon =
      SHORTEST_HORIZON + (b->request->is_revision ? 0 : for_layer / (b->machine.work + 1));
  while (b->next.count && !gw_task_cancelled()) {
    uint64_t limit = b->machine.work + for_layer;
    offers layer = take_offers(b);
    best = make(b, &layer.items[0]);
    if (best->depth >= horizon || best->depth >= LONGEST_HORIZON || b->machine.work > MOST_WORK)
      break;
    expand(b, best);
    for (uint32_t i = 1;
         i < layer.count && i < WIDEST && b->machine.work < (b->next.count ? limit : MOST_WORK);
         i++)
      expand(b, make(b, &layer.items[i]));
  }
  apply(b, root);
  return best;
}

/* Of the systems with a listed fault and wrong data, only the latest are planned for. The faults of
 * the others must not look healthy, so they are set aside for the search, and listed. */
static node root_of(beam *b, gw_indexes *set_aside) {
  const gw_aftermath *aftermath = &b->explorer->aftermath;
  node root = {.length = b->request->length,
               .discount = 1,
               .state = b->request->state,
               .aftermath = *aftermath};
  root.aftermath.suspects = (gw_suspects){0};
  for (uint32_t i = aftermath->suspects.count, with_data = 0; i--;) {
    gw_suspect suspect = aftermath->suspects.items[i];
    uint32_t fault = suspect.infection.fault;
    if (fault != GW_NONE && !gw_is_sought(b->explorer, fault)) continue;
    if (fault == GW_NONE || !suspect.infection.data || with_data++ < MOST_INFECTED_DATA) {
      GW_PUSH(b->arena, &root.aftermath.suspects, suspect);
    } else {
      GW_PUSH(b->arena, set_aside, fault);
      b->explorer->status[fault] = GW_FAULT_SET_ASIDE;
    }
  }
  return root;
}

static uint32_t moves_to_keep(const beam *b, const node *end) {
  uint32_t count = (end->depth * KEPT_PERCENT + 99) / 100, first_fault = 0;
  /* A walk jumps only in order to go on from there. */
  count -= count == end->depth && end->move.kind == GW_MOVE_JUMP;
  if (b->request->purpose != GW_SOUGHT_FAULTS) return count;
  /* Plans that show nothing might go round for ever. */
  for (const node *n = end; n->parent; n = n->parent)
    if (n->yield.faults.count) first_fault = n->depth;
  return first_fault && first_fault < count ? count : first_fault;
}

gw_moves gw_plan_next_moves(gw_arena *arena, const gw_exploring_request *request) {
  gw_explorer *explorer = request->explorer;
  beam b = {request,
            explorer,
            explorer->subgraph->graph,
            &explorer->search_arena,
            &explorer->search_scratch,
            .reset_discount = 1};
  b.discount = explorer->faults->sight.has_twins ? DISCOUNT_WITH_TWINS : DISCOUNT;
  uint64_t draws = 1 + work_for_move(request) / WORK_FOR_DRAW;
  b.candidates = (gw_candidates){&explorer->mutator,
                                 explorer->subgraph,
                                 request->lookaheads,
                                 request->seed,
                                 draws < MOST_DRAWS ? (uint32_t)draws : MOST_DRAWS,
                                 MOST_ENUMERATED,
                                 MOST_EDGES,
                                 .urgency = explorer->sought,
                                 .is_blind = request->is_blind};
  explorer->mutator.machine = &b.machine;
  explorer->models = request->models;
  gw_indexes set_aside = {0};
  node root = root_of(&b, &set_aside);
  b.applied = &root;
  const node *end = search(&b, &root);
  GW_EACH (fault, set_aside) explorer->status[fault] = GW_FAULT_SOUGHT;
  uint32_t count = moves_to_keep(&b, end);
  gw_moves moves = {GW_NEW(arena, gw_move, count), count, 0};
  for (const node *n = end; n->parent; n = n->parent)
    if (n->depth <= count) moves.items[n->depth - 1] = gw_move_copy(arena, b.graph, n->move);
  gw_task_work(b.machine.work);
  gw_arena_reset(b.scratch);
  gw_arena_reset(b.arena);
  return moves;
}

static bool can_replay(const gw_exploring_request *request, gw_moves moves) {
  uint32_t length = 0;
  for (uint32_t i = 0; i < moves.count; i++) {
    if (!gw_walkable(request->explorer->subgraph, moves.items[i].element)) return false;
    length = gw_edges_since_reset(request->explorer->subgraph->graph, length, moves.items[i]);
  }
  return moves.count && moves.items[0].element == request->reset->move.element &&
         (!request->max_length || length <= request->max_length);
}

/* The search at the start may have been luckier with its draws than this one. */
static gw_moves known_witness(const gw_exploring_request *request) {
  const gw_explorer *explorer = request->explorer;
  for (uint32_t i = 0; request->reset && explorer->witnesses && i < explorer->faults->list.count;
       i++)
    if (gw_is_sought(explorer, i) && can_replay(request, explorer->witnesses[i]))
      return explorer->witnesses[i];
  return (gw_moves){0};
}

gw_moves gw_plan_witness(gw_arena *arena, const gw_exploring_request *request,
                         bool stays_in_component, uint64_t *work) {
  gw_explorer *explorer = request->explorer;
  gw_arena scratch = {0};
  gw_witness_request asked = {.mutator = &explorer->mutator,
                              .subgraph = explorer->subgraph,
                              .lookaheads = request->lookaheads,
                              .seed = request->seed,
                              .work = *work,
                              .state = request->state,
                              .length = request->length,
                              .max_length = request->max_length,
                              .stays_in_component = stays_in_component,
                              .sought = GW_NEW(&scratch, bool, explorer->faults->list.count)};
  explorer->models = request->models;
  for (uint32_t i = 0; i < explorer->faults->list.count; i++)
    asked.sought[i] = gw_is_sought(explorer, i);
  for (uint32_t i = 0; i < explorer->aftermath.suspects.count; i++) {
    gw_infection infection = explorer->aftermath.suspects.items[i].infection;
    if (infection.fault != GW_NONE) GW_PUSH(&scratch, &asked.infections, infection);
  }
  if (request->reset) {
    GW_PUSH(&scratch, &asked.starts, request->reset->move);
    asked.start_cost = request->reset->cost;
  }
  gw_witness witness = gw_find_witness(arena, &asked);
  *work = witness.work;
  gw_arena_free(&scratch);
  return witness.moves.count ? witness.moves : known_witness(request);
}
