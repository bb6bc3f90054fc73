#include "engine/plan/clauses.h"

enum {
  MOST_DATA = 32, /* Values of a slice to look through: enough for a counter to wrap round, */
  MOST_JOINT_DATA = 128, /* or for two together. */
  CLAUSE_WORK = 40,
};

/* By the components of the walk and the guard, the terms, and the values of their slice. */
struct gw_clause_memo {
  gw_table texts;
  gw_tuples keys;
  GW_LIST(gw_indexes) enablers;
};

typedef struct {
  const gw_clause *clause;
  gw_space *space;
  uint32_t node;
  gw_indexes writers; /* One of each kind. */
} seeker;

typedef struct {
  uint32_t node;
  uint64_t values, first_values; /* Hashes of the slice: here, and after the run's first action. */
} run;

double gw_clause_distance(const gw_clause *clause, uint32_t node) {
  gw_space *space = clause->router->space;
  const gw_script *guard = space->graph->elements[clause->edge].guard;
  const gw_value *slots = gw_space_slots_for(space, node, clause->edge);
  uint64_t began = space->effort->machine.work;
  double distance = 0;
  GW_EACH (term, clause->terms)
    distance += gw_guard_term_distance(&space->effort->machine, guard, term, slots);
  gw_level_work(space->effort, began);
  return distance;
}

static bool is_joint(const seeker *s) { return s->clause->terms.count > 1; }

/* GW_NONE if the kind cannot be taken there. */
static uint32_t node_after(const seeker *s, uint32_t node, uint32_t kind) {
  const gw_variable_index *variables = s->clause->router->problem->variables;
  if (is_joint(s) && gw_is_kind_closed_by(variables, s->space, node, kind, s->clause->slice))
    return GW_NONE;
  gw_arc arc = gw_space_force(s->space, node, kind);
  return gw_passable(arc) ? arc.to : GW_NONE;
}

/* The slice after the first of the fewest actions that get below the distance; false if none do. */
static bool find_first_values(const seeker *s, double distance, uint64_t *values) {
  uint32_t most = is_joint(s) ? MOST_JOINT_DATA : MOST_DATA;
  run runs[MOST_JOINT_DATA] = {{s->node, gw_slice_hash(s->space, s->clause->slice, s->node), 0}};
  for (uint32_t from = 0, count = 1; from < count; from++) {
    GW_EACH (writer, s->writers) {
      uint32_t node = node_after(s, runs[from].node, writer);
      if (node == GW_NONE) continue;
      uint64_t after = gw_slice_hash(s->space, s->clause->slice, node);
      uint32_t known = 0;
      while (known < count && runs[known].values != after) known++;
      if (known < count) continue;
      *values = from ? runs[from].first_values : after;
      if (gw_clause_distance(s->clause, node) < distance) return true;
      if (count < most) runs[count++] = (run){node, after, *values};
    }
  }
  return false;
}

/* A slice holds a whole array, so most of its writers may set other items than the term's, and
 * would crowd the search. So it is tried first with those that change the term's distance, at once
 * or if they are taken twice. */
static bool find_first_values_sparingly(const seeker *s, gw_arena *arena, double distance,
                                        uint64_t *values) {
  seeker sparing = *s;
  sparing.writers = (gw_indexes){0};
  if (s->writers.count > MOST_DATA / 4) {
    GW_EACH (writer, s->writers) {
      gw_arc once = gw_space_force(s->space, s->node, writer);
      if (!gw_passable(once)) continue;
      double after = gw_clause_distance(s->clause, once.to);
      if (after < distance) return find_first_values(s, distance, values);
      gw_arc twice = after == distance ? gw_space_force(s->space, once.to, writer) : once;
      if (gw_passable(twice) && gw_clause_distance(s->clause, twice.to) != distance)
        GW_PUSH(arena, &sparing.writers, writer);
    }
  }
  return find_first_values(&sparing, distance, values) || find_first_values(s, distance, values);
}

/* Whether a walk could take it between here and the closed edge. */
static bool is_on_the_way(const seeker *s, uint32_t writer) {
  const uint32_t *component = s->space->effort->subgraph->component;
  const gw_graph_element *elements = s->space->graph->elements;
  return component[elements[writer].source] <= component[gw_space_node(s->space, s->node).vertex] &&
         component[writer] >= component[elements[s->clause->edge].source];
}

static void list_writers(seeker *s, gw_arena *arena) {
  const gw_variable_index *variables = s->clause->router->problem->variables;
  s->writers.count = 0;
  GW_EACH (column, s->clause->slice)
    GW_EACH (kind, gw_group(&variables->writers, column)) {
      gw_indexes alike = gw_group(&variables->alike, kind);
      uint32_t i = 0;
      while (i < alike.count && !is_on_the_way(s, alike.items[i])) i++;
      gw_spend(s->space->effort, 1 + (uint64_t)i);
      if (i < alike.count) GW_PUSH(arena, &s->writers, kind);
    }
}

static gw_indexes find_enablers(const gw_clause *clause, uint32_t node, gw_arena *scratch) {
  seeker s = {.clause = clause, .space = clause->router->space, .node = node};
  /* Any distance but 0 is at least 1. */
  double distance = is_joint(&s) ? 1 : gw_clause_distance(clause, node);
  gw_indexes enablers = {0};
  uint64_t values;
  list_writers(&s, scratch);
  if (!(is_joint(&s) ? find_first_values(&s, distance, &values)
                     : find_first_values_sparingly(&s, scratch, distance, &values)))
    return enablers;
  GW_EACH (writer, s.writers) {
    uint32_t after = node_after(&s, node, writer);
    if (after != GW_NONE && (gw_slice_hash(s.space, clause->slice, after) == values ||
                             gw_clause_distance(clause, after) < distance))
      GW_PUSH(&clause->router->clause_arena, &enablers, writer);
  }
  return enablers;
}

/* It is the same for the same terms in any order, and in any guard without parameters. */
static uint64_t hash_of(const gw_clause *clause, gw_table *texts, gw_arena *scratch) {
  const gw_graph *graph = clause->router->space->graph;
  const gw_graph_element *edge = &graph->elements[clause->edge];
  uint32_t scope = edge->signature ? graph->model_count + clause->edge : edge->model;
  uint64_t hash = 0;
  GW_EACH (term, clause->terms) {
    const char *text = gw_guard_term_text(scratch, edge->guard, term);
    uint32_t number = gw_table_find(texts, scope, text);
    if (number == GW_NONE) number = gw_table_add(texts, scope, gw_copy_text(texts->arena, text));
    hash += gw_mix(number + 1);
  }
  return hash;
}

/* Many guards have a clause in common, and it has the same enablers in all. */
gw_indexes gw_clause_enablers(const gw_clause *clause, uint32_t node) {
  gw_router *router = clause->router;
  gw_space *space = router->space;
  gw_arena *arena = &router->clause_arena, scratch = {0};
  if (!router->clauses) {
    router->clauses = GW_NEW(arena, struct gw_clause_memo, 1);
    *router->clauses =
        (struct gw_clause_memo){.texts.arena = arena, .keys = {.arena = arena, .width = 4}};
  }
  struct gw_clause_memo *memo = router->clauses;
  const uint32_t *component = space->effort->subgraph->component;
  uint64_t hash = hash_of(clause, &memo->texts, &scratch);
  GW_EACH (column, clause->slice)
    hash = gw_mix(hash + 1 + gw_space_value_hash(space, node, column));
  uint32_t key = gw_tuples_add(&memo->keys,
                               (uint32_t[]){component[gw_space_node(space, node).vertex],
                                            component[space->graph->elements[clause->edge].source],
                                            (uint32_t)hash, (uint32_t)(hash >> 32)});
  gw_spend(space->effort, CLAUSE_WORK);
  if (key == memo->enablers.count) {
    gw_indexes enablers = find_enablers(clause, node, &scratch);
    GW_PUSH(arena, &memo->enablers, enablers);
  }
  gw_arena_free(&scratch);
  return memo->enablers.items[key];
}
