#include "engine/search/search.h"

#include "graphwalker/random.h"

enum { TRAIL_WORK = 20 };

static void add_trail(gw_search *search, const gw_trail *trail) {
  GW_PUSH(search->arena, &search->trails, *trail);
  gw_heap_push(&search->frontier, trail->priority, search->trails.count - 1);
  gw_spend(search->space->effort, TRAIL_WORK);
}

static void extend(gw_search *search, const gw_search_rules *rules, const gw_trail *from) {
  gw_space *space = search->space;
  gw_arcs arcs = gw_space_arcs(space, from->move.to);
  uint32_t turn = rules->random && arcs.count > 1 ? gw_random_below(rules->random, arcs.count) : 0;
  for (uint32_t i = 0; i < arcs.count; i++) {
    gw_arc arc = arcs.items[i + turn < arcs.count ? i + turn : i + turn - arcs.count];
    if (!gw_passable(arc)) continue;
    uint64_t cost = from->cost + gw_arc_cost(space, arc);
    gw_trail trail = {arc, search->current, from->depth + 1, from->tag, false, cost, cost};
    if (rules->extend(rules->context, from, &trail)) add_trail(search, &trail);
  }
}

gw_search_result gw_search_run(gw_search *search, const gw_search_rules *rules, uint32_t root,
                               uint64_t work) {
  gw_heap *frontier = &search->frontier;
  frontier->arena = search->arena;
  frontier->entries.count = search->trails.count = 0;
  search->limit = gw_limit(search->space->effort, work);
  add_trail(search, &(gw_trail){.move = {.element = GW_NONE, .to = root}, .parent = GW_NONE});
  while (frontier->entries.count) {
    search->current = gw_heap_pop(frontier).item;
    gw_trail trail = search->trails.items[search->current];
    if (trail.arrived) return GW_FOUND;
    if (gw_spent(search->space->effort, search->limit)) return GW_OUT_OF_WORK;
    if (rules->claim(rules->context, &trail)) extend(search, rules, &trail);
  }
  return gw_space_is_exact(search->space) ? GW_EXHAUSTED : GW_OUT_OF_WORK;
}

void gw_search_moves(const gw_search *search, uint32_t trail, gw_arena *arena, gw_arcs *moves) {
  const gw_trail *trails = search->trails.items;
  uint32_t first = moves->count;
  for (uint32_t i = 0; i < trails[trail].depth; i++) GW_PUSH(arena, moves, (gw_arc){0});
  for (; trails[trail].depth; trail = trails[trail].parent)
    moves->items[first + trails[trail].depth - 1] = trails[trail].move;
}
