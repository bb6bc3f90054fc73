#include "engine/plan/router.h"

#include <string.h>

#include "engine/graph/flood.h"

enum {
  MOST_KEPT_NODES = 30 * 1000,          /* A space of this size stays in the processor's cache. */
  MOST_TABLE_ENTRIES = 4 * 1000 * 1000, /* Of distances, at four bytes each. */
};

gw_router gw_router_new(gw_arena *arena, const gw_problem *problem, const gw_progress *progress,
                        const gw_guide *guide) {
  uint32_t size = problem->space->graph->element_count;
  gw_spend(problem->effort, size);
  return (gw_router){.arena = arena,
                     .problem = problem,
                     .progress = progress,
                     .guide = guide,
                     .status = GW_NEW(arena, uint8_t, size),
                     .taken = GW_NEW(arena, uint32_t, size),
                     .turn = GW_NEW(arena, uint32_t, size),
                     .unavoidable = GW_NEW(arena, bool, size),
                     .deferred = GW_NEW(arena, bool, size),
                     .doors = GW_NEW(arena, gw_indexes, size),
                     .distances_to = GW_NEW(arena, const uint32_t *, size)};
}

uint32_t gw_router_enter(gw_router *router, uint32_t node) {
  const gw_problem *problem = router->problem;
  if (!router->space ||
      router->space->nodes.count + router->space->labels.count > MOST_KEPT_NODES) {
    gw_arena_reset(&router->nodes);
    router->space = gw_problem_space(&router->nodes, problem);
    router->space->wanting = router->progress;
  }
  router->origin = gw_space_node(problem->space, node).vertex;
  router->trapped_by = GW_NONE;
  return gw_space_enter(router->space, gw_space_state(problem->space, node));
}

const uint32_t *gw_distances_to(gw_router *router, uint32_t edge) {
  if (router->distances_to[edge]) return router->distances_to[edge];
  const gw_subgraph *subgraph = router->problem->effort->subgraph;
  uint32_t size = subgraph->graph->element_count, source = subgraph->graph->elements[edge].source;
  if (router->tables.used > MOST_TABLE_ENTRIES * sizeof(uint32_t)) {
    gw_arena_reset(&router->tables);
    memset((void *)router->distances_to, 0, size * sizeof *router->distances_to);
  }
  gw_arena scratch = {0};
  gw_flood flood =
      gw_flood_from(&scratch, subgraph, GW_BACKWARD, NULL, (gw_indexes){&source, 1, 0});
  gw_spend(router->problem->effort, 2 * (uint64_t)size);
  router->distances_to[edge] = gw_copy(&router->tables, flood.distance, size * sizeof(uint32_t));
  gw_arena_free(&scratch);
  return router->distances_to[edge];
}

static bool is_still_wanted(const void *context, uint32_t edge) {
  const gw_router *router = context;
  return router->status[edge] != GW_SUBGOAL_FAILED && !router->taken[edge] &&
         gw_may_gain(router->progress, edge);
}

bool gw_any_guard_open(const gw_router *router, uint32_t node) {
  const gw_groups *readers = &router->problem->variables->readers;
  gw_indexes edges = {readers->items, readers->first[router->space->columns.count], 0};
  gw_spend(router->space->effort, edges.count);
  GW_EACH (edge, edges)
    if (is_still_wanted(router, edge) && gw_space_guard_distance(router->space, node, edge) == 0)
      return true;
  return false;
}

static bool is_door_of(const gw_router *router, uint32_t entry, uint32_t door) {
  GW_EACH (known, router->doors[entry])
    if (known == door) return true;
  return false;
}

void gw_note_trap(gw_router *router, uint32_t entry, uint32_t door) {
  if (is_door_of(router, entry, door)) return;
  GW_PUSH(router->arena, &router->doors[entry], door);
  router->door_count++;
}

bool gw_enters_trap(const gw_router *router, gw_space *space, gw_arc arc, uint32_t door) {
  return is_door_of(router, arc.element, door) && gw_space_guard_distance(space, arc.to, door) > 0;
}

/* A flaw that cannot be repaired makes the move a last resort. */
static void object(const gw_router *router, gw_appraisal *appraisal, gw_subgoal flaw) {
  if (router->status[flaw.edge] == GW_SUBGOAL_UNTRIED)
    appraisal->flaw = flaw;
  else
    appraisal->risk = GW_LOSING;
}

gw_appraisal gw_appraise(const gw_router *router, gw_space *space, uint32_t node, gw_arc arc,
                         uint32_t sought, bool whole_effect) {
  gw_appraisal appraisal = {.flaw.edge = GW_NONE};
  if (gw_is_reset(space, arc)) return appraisal;
  if (router->guide->risk) appraisal.risk = router->guide->risk[arc.element];
  if (router->deferred[arc.element]) appraisal.risk = GW_LOSING;
  appraisal.effect = gw_effect_of(router->problem->variables, space, node, arc, whole_effect,
                                  is_still_wanted, router);
  if (gw_space_node(space, node).data != gw_space_node(space, arc.to).data)
    GW_EACH (edge, router->upheld)
      appraisal.undoes |=
          edge != sought && edge != arc.element &&
          gw_space_guard_distance(space, arc.to, edge) > gw_space_guard_distance(space, node, edge);
  uint32_t spoiled = appraisal.effect.spoiled;
  if (spoiled != GW_NONE && spoiled != sought)
    object(router, &appraisal, (gw_subgoal){.edge = spoiled});
  GW_EACH (door, router->doors[arc.element]) {
    if (!gw_enters_trap(router, space, arc, door)) continue;
    /* If the move itself closes the door, opening that first is no repair. */
    if (gw_space_guard_distance(space, node, door) == 0)
      appraisal.risk = GW_LOSING;
    else
      object(router, &appraisal, (gw_subgoal){.edge = door, .only_open = true});
  }
  return appraisal;
}
