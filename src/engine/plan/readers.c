#include "engine/plan/readers.h"

/* The open guards that are listed for each variable, and for all together. With more than that, a
 * search soon comes across one by itself. */
enum { OPEN_EACH = 2, OPEN_SHARED = 64 };

gw_readers gw_readers_new(gw_arena *arena, gw_router *router) {
  const gw_space *space = router->problem->space;
  return (gw_readers){.arena = arena,
                      .router = router,
                      .of = GW_NEW(arena, gw_readers_of_variable, space->columns.count),
                      .is_listed = GW_NEW(arena, bool, space->graph->element_count),
                      .component = GW_NONE};
}

static void list_wanted(gw_readers *r, uint32_t column) {
  gw_router *router = r->router;
  const gw_subgraph *subgraph = router->space->effort->subgraph;
  gw_readers_of_variable *v = &r->of[column];
  gw_indexes all = gw_group(&router->problem->variables->readers, column);
  gw_spend(router->space->effort, all.count);
  v->wanted.count = 0;
  GW_EACH (edge, all) {
    if (subgraph->component[edge] != r->component || gw_is_one_way(subgraph, edge)) continue;
    GW_PUSH(r->arena, &v->wanted, edge);
    router->notes[edge].is_abandoned = false;
  }
  if (router->random) v->turn = gw_random_below(router->random, v->wanted.count);
}

uint32_t gw_next_reader(gw_readers *r, uint32_t column) {
  gw_readers_of_variable *v = &r->of[column];
  while (v->wanted.count) {
    if (v->turn >= v->wanted.count) v->turn = 0;
    uint32_t *edge = &v->wanted.items[v->turn];
    if (gw_may_gain(r->router->progress, *edge)) return v->wanted.items[v->turn++];
    *edge = v->wanted.items[--v->wanted.count];
  }
  return GW_NONE;
}

/* Under each variable that it reads. */
static void list_if_open(gw_readers *r, uint32_t edge) {
  r->is_listed[edge] = gw_gap(r->router, r->node, edge) == 0 && gw_is_at_hand(r, edge) &&
                       gw_may_gain(r->router->progress, edge);
  if (!r->is_listed[edge]) return;
  GW_PUSH(r->arena, &r->open, edge);
  GW_EACH (column, gw_group(&r->router->problem->variables->reads, edge))
    GW_PUSH(r->arena, &r->of[column].open, edge);
}

static void find_open(gw_readers *r, uint32_t column) {
  const gw_space *space = r->router->space;
  gw_readers_of_variable *v = &r->of[column];
  uint32_t value = gw_values_at(space, r->node)[column];
  if (r->generation != r->router->generation || value != v->value) {
    v->unchecked = v->wanted.count;
    v->is_contested = false;
  }
  v->value = value;
  for (; v->unchecked && v->open.count < OPEN_EACH + OPEN_SHARED / space->columns.count;
       v->unchecked--) {
    uint32_t edge = gw_next_reader(r, column);
    if (edge != GW_NONE && !r->is_listed[edge]) list_if_open(r, edge);
  }
}

void gw_readers_update(gw_readers *r, uint32_t node) {
  const gw_space *space = r->router->space;
  uint32_t component = space->effort->subgraph->component[gw_space_node(space, node).vertex];
  bool is_new = component != r->component;
  r->node = node;
  r->component = component;
  if (is_new) r->generation = 0;
  for (uint32_t column = 0; column < space->columns.count; column++) {
    if (is_new) list_wanted(r, column);
    r->of[column].open.count = 0;
  }
  gw_indexes earlier = r->open;
  r->open.count = 0;
  GW_EACH (edge, earlier) list_if_open(r, edge);
  for (uint32_t column = 0; column < space->columns.count; column++) find_open(r, column);
  r->generation = r->router->generation;
}

bool gw_closes_open_reader(gw_readers *r, uint32_t edge) {
  gw_space *space = r->router->space;
  GW_EACH (column, gw_group(&r->router->problem->variables->writes, edge)) {
    gw_readers_of_variable *v = &r->of[column];
    gw_arc arc = v->open.count ? gw_space_force(space, r->node, edge) : (gw_arc){.to = GW_SHUT};
    if (!gw_passable(arc)) continue;
    GW_EACH (open, v->open)
      if (!v->is_contested && open != edge)
        v->is_contested = gw_space_guard_distance(space, arc.to, open) > 0;
    if (v->is_contested) return true;
  }
  return false;
}
