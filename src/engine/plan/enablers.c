#include "engine/plan/enablers.h"

#include <math.h>

#include "engine/plan/clauses.h"

enum { MOST_TERMS_TO_JOIN = 16 }; /* With data. Each is compared with each. */

/* What has been found, by the edge, the walk's component and the values of the guard's slice. */
struct gw_enabler_memo {
  gw_indexes *slices; /* By element; empty until it is needed. */
  gw_tuples keys;
  GW_LIST(gw_closed_terms) terms;
};

/* Those that set the guard's other terms back least. */
static gw_indexes least_harmful(const gw_clause *clause, uint32_t node, gw_indexes enablers) {
  gw_space *space = clause->router->space;
  if (enablers.count < 2)
    return (gw_indexes){gw_copy(space->arena, enablers.items, enablers.count * sizeof(uint32_t)),
                        enablers.count, 0};
  gw_indexes kept = {0};
  double others = gw_gap(clause->router, node, clause->edge) - gw_clause_distance(clause, node),
         least = INFINITY;
  GW_EACH (kind, enablers) {
    gw_arc arc = gw_space_force(space, node, kind);
    if (!gw_passable(arc)) continue;
    double setback = fmax(0, gw_space_guard_distance(space, arc.to, clause->edge) -
                                 gw_clause_distance(clause, arc.to) - others);
    if (setback > least) continue;
    if (setback < least) kept.count = 0;
    least = setback;
    GW_PUSH(space->arena, &kept, kind);
  }
  return kept;
}

/* Terms on one array have one name, and their order must not be the guard's either. */
static bool comes_before(gw_closed_term a, gw_closed_term b) {
  if (a.name != b.name) return a.name < b.name;
  if (a.enablers.count != b.enablers.count) return a.enablers.count < b.enablers.count;
  for (uint32_t i = 0; i < a.enablers.count; i++)
    if (a.enablers.items[i] != b.enablers.items[i])
      return a.enablers.items[i] < b.enablers.items[i];
  return false;
}

/* Returns false, and adds nothing, if it is joint and has no enablers. */
static bool add_if_closed(gw_closed_terms *terms, const gw_clause *clause, uint32_t node) {
  if (gw_clause_distance(clause, node) == 0) return true;
  gw_closed_term term = {clause->slice.items[0] + 1,
                         least_harmful(clause, node, gw_clause_enablers(clause, node))};
  if (!term.enablers.count && gw_is_joint(clause)) return false;
  uint32_t at = terms->count;
  GW_PUSH(clause->router->space->arena, terms, term);
  for (; at && comes_before(term, terms->items[at - 1]); at--)
    terms->items[at] = terms->items[at - 1];
  terms->items[at] = term;
  return true;
}

typedef GW_LIST(gw_clause) clauses;

static bool overlap(gw_indexes a, gw_indexes b) {
  GW_EACH (column, a)
    if (gw_contains(b, column)) return true;
  return false;
}

/* A clause for each term that reads data. */
static clauses single_terms(gw_arena *arena, gw_router *router, uint32_t edge) {
  const gw_script *guard = router->space->graph->elements[edge].guard;
  clauses all = {0};
  for (uint32_t term = 0; term < gw_guard_term_count(guard); term++) {
    gw_clause clause = {
        router, edge, .slice = gw_slice_of(arena, router->space, gw_guard_term_reads(guard, term))};
    GW_PUSH(arena, &clause.terms, term);
    if (clause.slice.count) GW_PUSH(arena, &all, clause);
  }
  return all;
}

/* Takes one off the list, and all that share variables with it or with those. */
static clauses take_coupled(gw_arena *arena, clauses *rest, bool may_join) {
  clauses taken = {0};
  gw_clause first = rest->items[--rest->count];
  GW_PUSH(arena, &taken, first);
  for (uint32_t next = 0; may_join && next < taken.count; next++)
    for (uint32_t i = rest->count; i--;) {
      if (!overlap(taken.items[next].slice, rest->items[i].slice)) continue;
      GW_PUSH(arena, &taken, rest->items[i]);
      rest->items[i] = rest->items[--rest->count];
    }
  return taken;
}

static gw_clause joint_clause(gw_arena *arena, clauses parts) {
  gw_clause joint = {parts.items[0].router, parts.items[0].edge, .terms = {0}};
  const gw_space *space = joint.router->space;
  gw_indexes slots = {0};
  for (uint32_t i = 0; i < parts.count; i++) {
    GW_PUSH(arena, &joint.terms, parts.items[i].terms.items[0]);
    GW_EACH (column, parts.items[i].slice) GW_PUSH(arena, &slots, space->columns.items[column]);
  }
  joint.slice = gw_slice_of(arena, space, slots);
  return joint;
}

static gw_closed_terms find_closed_terms(gw_router *router, uint32_t node, uint32_t edge,
                                         bool is_thorough) {
  gw_arena scratch = {0};
  gw_closed_terms terms = {0};
  clauses rest = single_terms(&scratch, router, edge);
  for (bool may_join = rest.count <= MOST_TERMS_TO_JOIN; rest.count;) {
    clauses coupled = take_coupled(&scratch, &rest, may_join);
    gw_clause joint = coupled.count > 1 ? joint_clause(&scratch, coupled) : coupled.items[0];
    joint.is_thorough = is_thorough;
    if (gw_is_joint(&joint) && joint.slice.count > 1 && add_if_closed(&terms, &joint, node))
      continue;
    for (uint32_t i = 0; i < coupled.count; i++) add_if_closed(&terms, &coupled.items[i], node);
  }
  gw_arena_free(&scratch);
  return terms;
}

gw_closed_terms gw_closed_terms_of(gw_router *router, uint32_t node, uint32_t edge) {
  gw_space *space = router->space;
  if (!router->enablers) {
    router->enablers = GW_NEW(space->arena, struct gw_enabler_memo, 1);
    router->enablers->slices = GW_NEW(space->arena, gw_indexes, space->graph->element_count);
    router->enablers->keys = (gw_tuples){.arena = space->arena, .width = 4};
  }
  struct gw_enabler_memo *memo = router->enablers;
  if (!memo->slices[edge].count) memo->slices[edge] = gw_slice_of_edge(space->arena, space, edge);
  uint64_t values = gw_slice_hash(space, memo->slices[edge], node);
  uint32_t component = space->effort->subgraph->component[gw_space_node(space, node).vertex];
  uint32_t key = gw_tuples_add(
      &memo->keys, (uint32_t[]){edge, component, (uint32_t)values, (uint32_t)(values >> 32)});
  gw_spend(space->effort, 8);
  if (key == memo->terms.count) {
    gw_closed_terms terms = find_closed_terms(router, node, edge, false);
    GW_PUSH(space->arena, &memo->terms, terms);
  }
  return memo->terms.items[key];
}

/* What stands against an enabler, from the least to the worst. */
typedef enum { NO_DRAWBACK, UNDOES_ANOTHER, IS_CLOSED, HAS_FAILED } drawback;

static drawback drawback_of(gw_router *router, uint32_t node, uint32_t kind, uint32_t edge) {
  drawback least = HAS_FAILED;
  gw_indexes alike = gw_group(&router->problem->variables->alike, kind);
  for (uint32_t i = 0; i < alike.count && least != NO_DRAWBACK; i++)
    if (router->notes[alike.items[i]].status == GW_SUBGOAL_UNTRIED)
      least = gw_gap(router, node, alike.items[i]) > 0 ? IS_CLOSED : NO_DRAWBACK;
  if (least != NO_DRAWBACK || router->upheld.count < 2) return least;
  gw_arc arc = gw_space_force(router->space, node, kind);
  arc.element = GW_NONE; /* It stands for all of its kind. */
  bool undoes = gw_passable(arc) && gw_undoes(router, router->space, node, arc, edge);
  return undoes ? UNDOES_ANOTHER : NO_DRAWBACK;
}

gw_next_enablers gw_choose_enablers(gw_arena *arena, gw_router *router, uint32_t node,
                                    uint32_t edge, bool is_thorough) {
  gw_closed_terms terms = is_thorough ? find_closed_terms(router, node, edge, true)
                                      : gw_closed_terms_of(router, node, edge);
  gw_next_enablers next = {0};
  for (uint32_t i = 0; i < terms.count; i++) {
    next.are_known |= terms.items[i].enablers.count > 0;
    uint32_t first = next.kinds.count;
    drawback least = IS_CLOSED;
    GW_EACH (kind, terms.items[i].enablers) {
      drawback own = drawback_of(router, node, kind, edge);
      if (own > least) continue;
      if (own < least) next.kinds.count = first;
      least = own;
      GW_PUSH(arena, &next.kinds, kind);
    }
  }
  return next;
}
