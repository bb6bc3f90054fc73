#include "engine/search/probe.h"

enum { MOVES_PER_ELEMENT = 32 };

typedef struct {
  gw_space *space;
  bool *reached;
  bool *seen;      /* By element: it was an arc of some node. */
  uint32_t *ahead; /* By element: how many moves it is, at least, from one not yet made. */
  uint32_t unmade; /* Arcs that were seen, and never taken. */
} prober;

/* The most promising arc of `node`; `element` is GW_NONE if none is passable. */
static gw_arc choose(prober *p, uint32_t node) {
  gw_arc best = {.element = GW_NONE, .to = GW_SHUT};
  gw_arcs arcs = gw_space_arcs(p->space, node);
  for (uint32_t i = 0; i < arcs.count; i++) {
    gw_arc arc = arcs.items[i];
    p->unmade += !p->seen[arc.element];
    p->seen[arc.element] = true;
    if (!gw_passable(arc)) continue;
    p->reached[arc.element] = p->reached[gw_landing(p->space->graph, arc.element)] = true;
    if (best.element == GW_NONE || p->ahead[arc.element] < p->ahead[best.element]) best = arc;
  }
  return best;
}

gw_probe gw_probe_from(gw_effort *effort, gw_state state, uint64_t work) {
  uint32_t size = effort->subgraph->graph->element_count;
  gw_arena arena = {0};
  prober p = {.space = gw_space_new(&arena, effort, effort->tracked, state.slots),
              .reached = GW_NEW(effort->arena, bool, size),
              .seen = GW_NEW(&arena, bool, size),
              .ahead = GW_NEW(&arena, uint32_t, size)};
  uint64_t limit = gw_limit(effort, work);
  uint32_t start = gw_space_enter(p.space, state), fruitless = 0;
  p.reached[state.position] = true;
  gw_arc move = choose(&p, start);
  for (uint64_t left = (uint64_t)MOVES_PER_ELEMENT * size;
       left && p.unmade && move.element != GW_NONE && !gw_spent(effort, limit); left--) {
    uint32_t *ahead = &p.ahead[move.element];
    bool is_new = !*ahead;
    move = choose(&p, gw_space_settle(p.space, move.to));
    p.unmade -= is_new;
    fruitless = is_new ? 0 : fruitless + 1;
    *ahead = 1 + (move.element == GW_NONE ? *ahead + size : p.ahead[move.element]);
    /* What is left may be behind a one-way move, or need the data as it first was. */
    if (move.element != GW_NONE && fruitless < 2 * size) continue;
    move = choose(&p, start);
    fruitless = 0;
  }
  gw_probe probe = {p.reached, !p.unmade, p.space->data.count};
  gw_arena_free(&arena);
  return probe;
}
