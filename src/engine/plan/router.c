#include "engine/plan/router.h"

#include <string.h>

#include "engine/graph/flood.h"
#include "engine/plan/perishables.h"
#include "graphwalker/random.h"

enum {
  MOST_KEPT_NODES = 30 * 1000,          /* A space of this size stays in the processor's cache. */
  MOST_TABLE_ENTRIES = 4 * 1000 * 1000, /* Of distances, at four bytes each. */
  MOST_CLAUSE_BYTES = 8 << 20,
  GAP_WORK = 2,
};

struct gw_known_gap {
  uint64_t values; /* A hash of those that it was measured with. */
  double distance;
};

gw_router gw_router_new(gw_arena *arena, const gw_problem *problem, const gw_progress *progress,
                        const gw_guide *guide) {
  const gw_graph *graph = problem->space->graph;
  uint32_t size = graph->element_count;
  gw_router_note *notes = GW_NEW(arena, gw_router_note, size);
  for (uint32_t i = 0; i < size; i++)
    notes[i] = (gw_router_note){.door = GW_NONE,
                                .spoils = GW_NONE,
                                .has_guard = graph->elements[i].guard && problem->tracked,
                                .writes = gw_group(&problem->variables->writes, i).count > 0};
  gw_spend(problem->effort, size);
  return (gw_router){.arena = arena,
                     .problem = problem,
                     .progress = progress,
                     .guide = guide,
                     .notes = notes,
                     .turn = GW_NEW(arena, uint32_t, size),
                     .gaps = GW_NEW(arena, struct gw_known_gap, size),
                     .distances_to = GW_NEW(arena, const uint32_t *, size)};
}

void gw_router_free(gw_router *router) {
  gw_arena_free(&router->nodes);
  gw_arena_free(&router->tables);
  gw_arena_free(&router->clause_arena);
}

uint32_t gw_router_enter(gw_router *router, uint32_t node) {
  const gw_problem *problem = router->problem;
  if (!router->space ||
      router->space->nodes.count + router->space->labels.count > MOST_KEPT_NODES) {
    gw_arena_reset(&router->nodes);
    router->space = gw_problem_space(&router->nodes, problem);
    router->space->wanting = router->progress;
    router->enablers = NULL;
    router->generation++;
  }
  if (router->clause_arena.used > MOST_CLAUSE_BYTES) {
    gw_arena_reset(&router->clause_arena);
    router->clauses = NULL;
  }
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

double gw_gap(gw_router *router, uint32_t node, uint32_t element) {
  if (!router->notes[element].has_guard) return 0;
  gw_space *space = router->space;
  /* Each space has its own words for strings and collections. */
  uint64_t values =
      router->generation +
      gw_slice_hash(space, gw_group(&router->problem->variables->reads, element), node);
  gw_spend(space->effort, GAP_WORK);
  struct gw_known_gap *known = &router->gaps[element];
  if (known->values != values)
    *known = (struct gw_known_gap){values, gw_space_guard_distance(space, node, element)};
  return known->distance;
}

static bool is_still_wanted(const void *context, uint32_t edge) {
  const gw_router *router = context;
  return router->notes[edge].status != GW_SUBGOAL_FAILED && !router->notes[edge].taken &&
         gw_may_gain(router->progress, edge);
}

/* A wanted guard from `component` on that the move brings nearer to opening. GW_NONE if there is
 * none, or it takes another further. */
static uint32_t served_by(const gw_router *router, gw_space *space, uint32_t node, gw_arc arc,
                          uint32_t component) {
  const gw_variable_index *variables = router->problem->variables;
  const gw_subgraph *subgraph = space->effort->subgraph;
  uint32_t served = GW_NONE;
  GW_EACH (column, gw_group(&variables->writes, arc.element)) {
    if (gw_values_at(space, node)[column] == gw_values_at(space, arc.to)[column]) continue;
    GW_EACH (edge, gw_group(&variables->readers, column)) {
      gw_spend(space->effort, 1);
      if (subgraph->component[subgraph->graph->elements[edge].source] > component ||
          !is_still_wanted(router, edge))
        continue;
      double before = gw_space_guard_distance(space, node, edge),
             after = gw_space_guard_distance(space, arc.to, edge);
      if (after > before) return GW_NONE;
      if (after < before) served = edge;
    }
  }
  return served;
}

/* An edge that a one-way edge leaves behind, though a guard beyond needs it. */
static gw_subgoal left_behind_by(const gw_router *router, gw_space *space, gw_arc exit) {
  const gw_subgraph *subgraph = space->effort->subgraph;
  const gw_subgoal none = {.edge = GW_NONE};
  uint32_t source = subgraph->graph->elements[exit.element].source;
  if (source == GW_NONE || !gw_is_one_way(subgraph, exit.element)) return none;
  GW_EACH (edge, gw_group(&router->problem->variables->last_chances, subgraph->component[source])) {
    if (router->notes[edge].status != GW_SUBGOAL_UNTRIED) continue;
    gw_arc arc = gw_space_force(space, exit.to, edge);
    if (!gw_passable(arc)) continue;
    uint32_t served = served_by(router, space, exit.to, arc, subgraph->component[exit.element]);
    if (served != GW_NONE) return (gw_subgoal){.edge = edge, .provides = true, .served = served};
  }
  return none;
}

bool gw_would_spoil(const gw_router *router, uint32_t edge) {
  uint32_t spoiled = router->notes[edge].spoils;
  return spoiled != GW_NONE && is_still_wanted(router, spoiled);
}

static gw_appraisal appraise_risk(const gw_router *router, uint32_t element) {
  gw_risk risk = router->guide->risk ? router->guide->risk[element] : GW_SAFE;
  return (gw_appraisal){.flaw.edge = GW_NONE,
                        .risk = router->notes[element].is_deferred ? GW_LOSING : risk};
}

/* A flaw that cannot be repaired makes the move a last resort. */
static void object(const gw_router *router, gw_appraisal *appraisal, gw_subgoal flaw) {
  if (router->notes[flaw.edge].status == GW_SUBGOAL_UNTRIED)
    appraisal->flaw = flaw;
  else
    appraisal->risk = GW_LOSING;
}

bool gw_undoes(const gw_router *router, gw_space *space, uint32_t node, gw_arc arc,
               uint32_t sought) {
  if (gw_space_node(space, node).data == gw_space_node(space, arc.to).data) return false;
  GW_EACH (edge, router->upheld)
    if (edge != sought && edge != arc.element && gw_sets_back(space, node, arc, edge)) return true;
  return false;
}

gw_appraisal gw_appraise(gw_router *router, gw_space *space, uint32_t node, gw_arc arc,
                         uint32_t sought) {
  if (gw_is_reset(space, arc)) return (gw_appraisal){.flaw.edge = GW_NONE};
  gw_appraisal appraisal = appraise_risk(router, arc.element);
  appraisal.undoes = gw_undoes(router, space, node, arc, sought);
  appraisal.flaw = left_behind_by(router, space, arc);
  gw_router_note *note = &router->notes[arc.element];
  note->spoils =
      gw_spoiled_by(router->problem, &(gw_judged_move){space, node, arc, is_still_wanted, router});
  if (note->spoils != GW_NONE && note->spoils != sought)
    object(router, &appraisal, (gw_subgoal){.edge = note->spoils, .is_at_stake = true});
  if (note->door == GW_NONE || router->ignores_traps ||
      gw_space_guard_distance(space, arc.to, note->door) == 0)
    return appraisal;
  /* If the move itself closes the door, opening that first is no repair. */
  if (gw_space_guard_distance(space, node, note->door) == 0)
    appraisal.risk = GW_LOSING;
  else
    object(router, &appraisal, (gw_subgoal){.edge = note->door, .only_open = true});
  return appraisal;
}

void gw_foresee(gw_router *router, uint32_t node, uint32_t element, gw_appraisal *appraisal) {
  *appraisal = appraise_risk(router, element);
  const gw_router_note *note = &router->notes[element];
  if (gw_would_spoil(router, element))
    object(router, appraisal, (gw_subgoal){.edge = note->spoils, .is_at_stake = true});
  if (note->door != GW_NONE && gw_gap(router, node, note->door) > 0)
    object(router, appraisal, (gw_subgoal){.edge = note->door, .only_open = true});
}
