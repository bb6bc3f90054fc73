/* Greedy paths: each takes the atlas's way to something wanted, and goes on to the nearest gain as
 * long as a short search finds one within the cap. */
#include "engine/plan/suite/sketch.h"
#include "engine/search/search.h"

/* A search may cost more where a new path would be longer. */
enum { LEAST_LEG_WORK = 500, LEG_WORK = 8000, LEG_WORK_PER_EDGE = 200 };

typedef struct {
  gw_sketcher *sketcher;
  gw_arena *scratch;
  gw_progress progress;
  gw_search search;
  gw_indexes seen; /* By node: the last search that got there. */
  uint32_t stamp;
  uint64_t path_length, length;
  uint32_t counted; /* Moves. */
} packer;

static bool extend(void *context, const gw_trail *from, gw_trail *trail) {
  (void)from;
  const packer *p = context;
  gw_space *space = p->search.space;
  uint32_t element = trail->move.element;
  trail->arrived = gw_gains(&p->progress, element);
  if (trail->arrived) {
    trail->move.to = gw_space_settle(space, trail->move.to);
    /* What can be had before an edge with no way back is better had now. */
    if (!gw_is_jump(space->graph, element) && gw_is_one_way(space->effort->subgraph, element))
      trail->priority += 2 * (uint64_t)GW_EDGE_COST;
  }
  return p->path_length + trail->cost / GW_EDGE_COST * GW_EDGE_LENGTH <= p->sketcher->cap;
}

static bool claim(void *context, const gw_trail *trail) {
  packer *p = context;
  while (p->seen.count <= trail->move.to) GW_PUSH(p->scratch, &p->seen, 0);
  bool first = p->seen.items[trail->move.to] != p->stamp;
  p->seen.items[trail->move.to] = p->stamp;
  return first;
}

static void count_new_moves(packer *p, gw_arcs sketch) {
  const gw_atlas *atlas = &p->sketcher->atlas;
  for (; p->counted < sketch.count; p->counted++) {
    gw_arc move = sketch.items[p->counted];
    if (move.element == GW_RESTART) p->path_length = 0;
    p->path_length += gw_length_of(atlas, move);
    p->length += gw_length_of(atlas, move);
    gw_visit_move(atlas, &p->progress, move);
  }
}

static bool add_leg(packer *p, uint64_t work, gw_arena *arena, gw_arcs *sketch) {
  const gw_machine *machine = &p->search.space->effort->machine;
  uint64_t *left = &p->sketcher->packing_work, before = machine->work;
  gw_search_rules rules = {.context = p, .extend = extend, .claim = claim};
  p->stamp++;
  gw_search_result outcome = gw_search_run(&p->search, &rules, sketch->items[sketch->count - 1].to,
                                           *left ? work : LEAST_LEG_WORK);
  *left -= machine->work - before < *left ? machine->work - before : *left;
  if (outcome == GW_FOUND) gw_search_moves(&p->search, p->search.current, arena, sketch);
  return outcome == GW_FOUND;
}

uint32_t gw_pack(gw_arena *arena, gw_sketcher *sketcher, gw_arcs *sketch, bool farthest_first) {
  gw_arena scratch = {0};
  packer p = {.sketcher = sketcher,
              .scratch = &scratch,
              .progress = gw_progress_copy(&scratch, sketcher->progress),
              .search = {.space = sketcher->atlas.space, .arena = &scratch}};
  count_new_moves(&p, *sketch);
  GW_EACH (target, gw_targets(&scratch, sketcher, &p.progress, farthest_first)) {
    if (sketcher->overflowed || !gw_wanted(&p.progress, target)) continue;
    gw_way way = sketcher->atlas.way_to[target];
    uint64_t work = LEG_WORK + LEG_WORK_PER_EDGE * (way.length / GW_EDGE_LENGTH);
    gw_atlas_follow(&sketcher->atlas, way, arena, sketch);
    do {
      count_new_moves(&p, *sketch);
      sketcher->overflowed = p.length > sketcher->longest;
    } while (p.progress.wanted && !sketcher->overflowed && add_leg(&p, work, arena, sketch));
  }
  gw_arena_free(&scratch);
  return p.progress.wanted;
}
