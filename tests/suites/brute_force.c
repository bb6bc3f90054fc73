/* Dijkstra's search over position, data, coverage and the length of the current path. */
#include "suites/brute_force.h"

#include <string.h>

#include "engine/search/heap.h"
#include "engine/search/tuples.h"

enum { EDGE_COST = 1 << 10, PATH_COST = 1, MOST_STATES = 3000 };

typedef struct {
  toy_state toy;
  uint32_t length; /* Counted only under a cap. */
} state;

typedef struct {
  const toy *toy;
  uint32_t cap;
  toy_set wanted, seen;
  gw_arena *arena;
  gw_tuples states;
  GW_LIST(uint64_t) costs;
  gw_heap frontier;
} search;

static void arrive(search *s, state at, uint64_t cost) {
  uint32_t row[sizeof at / sizeof(uint32_t)];
  s->seen |= at.toy.visited;
  at.toy.visited &= s->wanted;
  memcpy(row, &at, sizeof at);
  uint32_t index = gw_tuples_add(&s->states, row);
  if (index == s->costs.count) GW_PUSH(s->arena, &s->costs, UINT64_MAX);
  if (cost >= s->costs.items[index]) return;
  s->costs.items[index] = cost;
  gw_heap_push(&s->frontier, cost, index);
}

static void take(search *s, state at, uint32_t element, uint64_t cost) {
  const toy_element *e = &s->toy->elements[element];
  at.length += s->cap && e->is_edge;
  if (!toy_is_open(s->toy, at.toy, element) || at.length > s->cap) return;
  at.toy = toy_enter(s->toy, at.toy, element);
  if (e->is_edge) at.toy = toy_enter(s->toy, at.toy, e->target);
  arrive(s, at, cost + (e->is_edge ? EDGE_COST : 0));
}

static void begin_path(search *s, toy_set visited, uint64_t cost) {
  state fresh = {toy_first_state(s->toy), 0};
  fresh.toy.visited = visited;
  take(s, fresh, s->toy->start[0], cost + PATH_COST);
}

static void take_edges(search *s, state at, uint64_t cost) {
  for (uint32_t e = 0; e < s->toy->element_count; e++)
    if (s->toy->elements[e].is_edge && s->toy->elements[e].source == at.toy.at)
      take(s, at, e, cost);
}

static void expand(search *s, state at, uint64_t cost) {
  begin_path(s, at.toy.visited, cost);
  take_edges(s, at, cost);
  for (uint32_t v = 0; v < s->toy->element_count; v++) {
    if (!toy_are_linked(s->toy, at.toy.at, v)) continue;
    s->seen |= toy_bit(v);
    take_edges(s, (state){toy_enter(s->toy, at.toy, v), at.length}, cost);
  }
}

/* With nothing wanted, it looks at every state. */
static optimum run(search *s) {
  gw_arena arena = {0};
  optimum best = {0};
  s->arena = s->frontier.arena = &arena;
  s->states = (gw_tuples){.arena = &arena, .width = sizeof(state) / sizeof(uint32_t)};
  begin_path(s, 0, 0);
  while (s->frontier.entries.count && !best.known && !(s->wanted && s->costs.count > MOST_STATES)) {
    gw_heap_entry next = gw_heap_pop(&s->frontier);
    state at;
    memcpy(&at, gw_tuple(&s->states, next.item), sizeof at);
    if (s->wanted && at.toy.visited == s->wanted)
      best = (optimum){true, next.priority / EDGE_COST, next.priority % EDGE_COST};
    else if (next.priority == s->costs.items[next.item])
      expand(s, at, next.priority);
  }
  gw_arena_free(&arena);
  s->arena = s->frontier.arena = s->states.arena = NULL;
  return best;
}

toy_set reachable_within(const toy *t, uint32_t cap) {
  search s = {.toy = t, .cap = cap};
  run(&s);
  return s.seen;
}

optimum best_suite(const toy *t, uint32_t cap, toy_set wanted) {
  search s = {.toy = t, .cap = cap, .wanted = wanted};
  return run(&s);
}
