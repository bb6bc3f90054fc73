#include "engine/plan/endurance.h"

/* A way that goes on for this many steps is taken to go on for ever. It also bounds the recursion.
 */
enum { ENDLESS = 4096, UNKNOWN = ENDLESS + 1 };

typedef struct {
  gw_space *space;
  gw_indexes lasts; /* By node: the most steps that can follow. */
  uint64_t limit;
} gauge;

static uint32_t steps_of(const gw_graph *graph, uint32_t element) {
  return gw_is_jump(graph, element) ? 1 : 2;
}

/* Depth first. A node counts as endless while it is being looked at, so a cycle is. */
static uint32_t measure(gauge *g, uint32_t node, uint32_t depth) {
  gw_space *space = g->space;
  while (g->lasts.count <= node) GW_PUSH(space->arena, &g->lasts, UNKNOWN);
  if (g->lasts.items[node] != UNKNOWN) return g->lasts.items[node];
  g->lasts.items[node] = ENDLESS;
  if (depth >= ENDLESS || gw_spent(space->effort, g->limit)) return ENDLESS;
  uint32_t most = 0;
  for (uint32_t i = 0; most < ENDLESS && i < gw_space_arcs(space, node).count; i++) {
    gw_arc arc = gw_space_arcs(space, node).items[i];
    if (!gw_passable(arc)) continue;
    uint32_t steps = steps_of(space->graph, arc.element),
             onward = measure(g, arc.to, depth + steps);
    if ((onward || steps == 2) && onward + steps > most) most = onward + steps;
  }
  return g->lasts.items[node] = most < ENDLESS ? most : ENDLESS;
}

/* The steps that the open-ended goals still ask for. */
static uint64_t horizon(const gw_progress *progress) {
  uint64_t most = 0;
  for (uint32_t i = 0; i < progress->goals->list.count; i++) {
    const gw_goal *goal = &progress->goals->list.items[i];
    if (!progress->tallies[i].open || !gw_is_open_ended(goal->kind)) continue;
    uint64_t visits = progress->models[goal->model].visits;
    if (goal->kind != GW_LENGTH) return UINT64_MAX;
    if (goal->needed > visits && goal->needed - visits > most) most = goal->needed - visits;
  }
  return most;
}

static bool can_last(gauge *g, uint32_t node, uint64_t steps) {
  return measure(g, node, 0) >= (steps < ENDLESS ? steps : ENDLESS);
}

static void move_to_last(gauge *g, uint32_t root, gw_arcs *moves) {
  gw_space *space = g->space;
  gw_arc best = {0};
  uint32_t most = 0;
  for (uint32_t i = 0; i < gw_space_arcs(space, root).count; i++) {
    gw_arc arc = gw_space_arcs(space, root).items[i];
    if (!gw_passable(arc)) continue;
    uint32_t lasts = measure(g, arc.to, 0) + !gw_is_jump(space->graph, arc.element);
    if (lasts <= most) continue;
    most = lasts;
    best = arc;
  }
  if (most) GW_PUSH(space->arena, moves, best);
}

void gw_keep_going(gw_space *space, uint32_t root, const gw_progress *progress, uint64_t elapsed_ms,
                   bool must_move, gw_arcs *moves) {
  uint64_t asked = horizon(progress), walked = 0;
  if (!asked && !must_move) return;
  gauge g = {space, {0}, gw_limit(space->effort, GW_WORK_SLICE)};
  gw_progress after = gw_progress_copy(space->arena, progress);
  for (uint32_t i = 0; i < moves->count && after.unfinished; i++) {
    uint32_t element = moves->items[i].element, vertex = gw_landing(space->graph, element);
    gw_progress_visit(&after, element, elapsed_ms);
    if (vertex != element) gw_progress_visit(&after, vertex, elapsed_ms);
    walked += steps_of(space->graph, element);
  }
  if (horizon(&after) && can_last(&g, root, asked)) {
    for (; moves->count; moves->count--) {
      gw_arc last = moves->items[moves->count - 1];
      bool stands = !gw_space_node(space, last.to).jumped;
      if (stands && can_last(&g, last.to, asked > walked ? asked - walked : 0)) break;
      walked -= steps_of(space->graph, last.element);
    }
  }
  if (!moves->count && must_move) move_to_last(&g, root, moves);
}
