/* Label-correcting search (Bellman, Ford and Moore) over position, data and coverage. */
#include <string.h>

#include "graphwalker/random.h"
#include "toy.h"

enum { BUCKETS = 32768, EDGE_COST = 1 << 16, JUMP_COST = 1 };

typedef struct {
  toy_state state;
  uint32_t cost;
  bool queued;
} node;

typedef struct {
  const toy *toy;
  gw_arena arena;
  toy_set counted; /* Visits to other elements do not tell states apart. */
  GW_LIST(node) nodes;
  uint16_t buckets[BUCKETS]; /* A node's index plus 1. */
  gw_indexes queue;
  uint32_t best;
  toy_set reachable;
} search;

static node *node_of(search *s, toy_state state) {
  uint64_t words[2];
  _Static_assert(sizeof words == sizeof state, "a state has no padding");
  memcpy(words, &state, sizeof words);
  uint64_t at = gw_mix(gw_mix(words[0]) ^ words[1]) % BUCKETS;
  while (s->buckets[at] &&
         memcmp(&s->nodes.items[s->buckets[at] - 1].state, &state, sizeof state) != 0)
    at = (at + 1) % BUCKETS;
  if (!s->buckets[at]) {
    GW_PUSH(&s->arena, &s->nodes, (node){state, UINT32_MAX, false});
    s->buckets[at] = (uint16_t)s->nodes.count;
  }
  return &s->nodes.items[s->buckets[at] - 1];
}

static void arrive(search *s, toy_state state, uint32_t cost) {
  s->reachable |= state.visited;
  if (toy_is_done(s->toy, state.visited)) {
    if (cost < s->best) s->best = cost;
    return;
  }
  state.visited &= s->counted;
  node *found = node_of(s, state);
  if (cost >= found->cost) return;
  found->cost = cost;
  if (!found->queued) GW_PUSH(&s->arena, &s->queue, (uint32_t)(found - s->nodes.items));
  found->queued = true;
}

static void take(search *s, toy_state state, uint32_t element, uint32_t cost) {
  const toy_element *e = &s->toy->elements[element];
  if (!toy_is_open(s->toy, state, element)) return;
  state = toy_enter(s->toy, state, element);
  if (e->is_edge) state = toy_enter(s->toy, state, e->target);
  arrive(s, state, cost + (e->is_edge ? EDGE_COST : 0));
}

static void take_edges(search *s, toy_state state, uint32_t cost) {
  for (uint32_t e = 0; e < s->toy->element_count; e++)
    if (s->toy->elements[e].is_edge && s->toy->elements[e].source == state.at)
      take(s, state, e, cost);
}

static void expand(search *s, toy_state state, uint32_t cost) {
  take_edges(s, state, cost);
  for (uint32_t v = 0; v < s->toy->element_count; v++) {
    if (!toy_are_linked(s->toy, state.at, v)) continue;
    if (toy_needed(s->toy, state.visited) & toy_bit(v))
      take(s, state, v, cost + JUMP_COST);
    else
      take_edges(s, toy_enter(s->toy, state, v), cost + JUMP_COST);
  }
}

toy_prospect toy_search(const toy *t, toy_state from) {
  search s = {.toy = t, .counted = toy_needed(t, 0), .best = UINT32_MAX};
  if (from.at == GW_NONE)
    take(&s, from, t->start[0], 0);
  else if (t->elements[from.at].is_edge)
    take(&s, from, t->elements[from.at].target, 0);
  else
    arrive(&s, from, 0);
  for (uint32_t i = 0; i < s.queue.count && s.nodes.count <= TOY_MOST_STATES; i++) {
    node *next = &s.nodes.items[s.queue.items[i]];
    next->queued = false;
    expand(&s, next->state, next->cost);
  }
  gw_arena_free(&s.arena);
  return (toy_prospect){.too_large = s.nodes.count > TOY_MOST_STATES,
                        .can_finish = s.best != UINT32_MAX,
                        .edges = s.best / EDGE_COST,
                        .jumps = s.best % EDGE_COST,
                        .reachable = s.reachable};
}
