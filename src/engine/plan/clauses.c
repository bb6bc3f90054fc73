#include "engine/plan/clauses.h"

/* How many values of a slice to look through. */
enum {
  MOST_DATA = 32,        /* Enough for a counter to wrap round, */
  MOST_JOINT_DATA = 128, /* or for two together. */
  MOST_THOROUGH_DATA = 4096,
};
enum { CLAUSE_WORK = 40 };

/* By the components of the walk and the guard, the terms, and the values of their slice. */
struct gw_clause_memo {
  gw_table texts;
  gw_tuples keys;
  GW_LIST(gw_indexes) enablers;
};

typedef struct {
  const gw_clause *clause;
  gw_space *space;
  gw_arena *scratch;
  uint32_t node;
  double distance;    /* To get below. */
  gw_indexes writers; /* One of each kind. */
} seeker;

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

static bool is_joint(const seeker *s) { return gw_is_joint(s->clause); }

/* GW_NONE if the kind cannot be taken there. */
static uint32_t node_after(const seeker *s, uint32_t node, uint32_t kind) {
  const gw_variable_index *variables = s->clause->router->problem->variables;
  if (is_joint(s) && gw_is_kind_closed_by(variables, s->space, node, kind, s->clause->slice))
    return GW_NONE;
  gw_arc arc = gw_space_force(s->space, node, kind);
  return gw_passable(arc) ? arc.to : GW_NONE;
}

static bool is_new(const seeker *s, gw_tuples *seen, uint32_t node) {
  uint64_t hash = gw_slice_hash(s->space, s->clause->slice, node);
  return gw_tuples_add_new(seen, (uint32_t[]){(uint32_t)hash, (uint32_t)(hash >> 32)});
}

/* Breadth-first search for the fewest actions that get below the distance. Returns the nodes that
 * they lead through, from the last back to the seeker's own; none if it fails. */
static gw_indexes find_run(const seeker *s) {
  uint32_t most = s->clause->is_thorough ? MOST_THOROUGH_DATA
                  : is_joint(s)          ? MOST_JOINT_DATA
                                         : MOST_DATA;
  gw_tuples seen = {.arena = s->scratch, .width = 2};
  gw_pairs queue = {0}; /* Each node by the place of the one before it. */
  gw_indexes run = {0};
  is_new(s, &seen, s->node);
  GW_PUSH(s->scratch, &queue, (gw_pair){GW_NONE, s->node});
  for (uint32_t from = 0; from < queue.count; from++) {
    GW_EACH (writer, s->writers) {
      uint32_t node = node_after(s, queue.items[from].item, writer);
      if (node == GW_NONE || !is_new(s, &seen, node)) continue;
      if (gw_clause_distance(s->clause, node) >= s->distance) {
        if (queue.count < most) GW_PUSH(s->scratch, &queue, (gw_pair){from, node});
        continue;
      }
      GW_PUSH(s->scratch, &run, node);
      for (uint32_t at = from; at != GW_NONE; at = queue.items[at].group)
        GW_PUSH(s->scratch, &run, queue.items[at].item);
      return run;
    }
  }
  return run;
}

/* A slice holds a whole array, so most of its writers may set other items than the term's, and
 * would crowd the search. So it is tried first with those that change the term's distance, at once
 * or if they are taken twice. */
static gw_indexes find_run_sparingly(const seeker *s) {
  if (is_joint(s) || s->writers.count <= MOST_DATA / 4) return find_run(s);
  seeker sparing = *s;
  sparing.writers = (gw_indexes){0};
  GW_EACH (writer, s->writers) {
    gw_arc once = gw_space_force(s->space, s->node, writer);
    if (!gw_passable(once)) continue;
    double after = gw_clause_distance(s->clause, once.to);
    if (after < s->distance) return find_run(s);
    gw_arc twice = after == s->distance ? gw_space_force(s->space, once.to, writer) : once;
    if (gw_passable(twice) && gw_clause_distance(s->clause, twice.to) != s->distance)
      GW_PUSH(s->scratch, &sparing.writers, writer);
  }
  gw_indexes run = find_run(&sparing);
  return run.count ? run : find_run(s);
}

/* Whether a walk could take it between here and the closed edge. */
static bool is_on_the_way(const seeker *s, uint32_t writer) {
  const uint32_t *component = s->space->effort->subgraph->component;
  const gw_graph_element *elements = s->space->graph->elements;
  return component[elements[writer].source] <= component[gw_space_node(s->space, s->node).vertex] &&
         component[writer] >= component[elements[s->clause->edge].source];
}

static void list_writers(seeker *s) {
  const gw_variable_index *variables = s->clause->router->problem->variables;
  GW_EACH (column, s->clause->slice)
    GW_EACH (kind, gw_group(&variables->writers, column)) {
      gw_indexes alike = gw_group(&variables->alike, kind);
      uint32_t i = 0;
      while (i < alike.count && !is_on_the_way(s, alike.items[i])) i++;
      gw_spend(s->space->effort, 1 + (uint64_t)i);
      if (i < alike.count) GW_PUSH(s->scratch, &s->writers, kind);
    }
}

/* The kinds that do as well as the action which leads from `node` to `next`. */
static gw_indexes enablers_between(const seeker *s, uint32_t node, uint32_t next) {
  gw_indexes enablers = {0};
  GW_EACH (writer, s->writers) {
    uint32_t after = node_after(s, node, writer);
    if (after != GW_NONE && (!gw_differ_in(s->space, s->clause->slice, after, next) ||
                             gw_clause_distance(s->clause, after) < s->distance))
      GW_PUSH(&s->clause->router->clause_arena, &enablers, writer);
  }
  return enablers;
}

/* It is the same for the same terms in any order, and in any guard without parameters. */
static uint64_t hash_of(const gw_clause *clause, gw_table *texts, gw_arena *scratch) {
  const gw_graph *graph = clause->router->space->graph;
  const gw_graph_element *edge = &graph->elements[clause->edge];
  uint32_t scope = edge->signature ? graph->model_count + clause->edge : edge->model;
  uint64_t hash = clause->is_thorough;
  GW_EACH (term, clause->terms) {
    const char *text = gw_guard_term_text(scratch, edge->guard, term);
    uint32_t number = gw_table_find(texts, scope, text);
    if (number == GW_NONE) number = gw_table_add(texts, scope, gw_copy_text(texts->arena, text));
    hash += gw_mix(number + 1);
  }
  return hash;
}

static uint32_t key_at(const seeker *s, uint64_t clause_hash, uint32_t node) {
  const uint32_t *component = s->space->effort->subgraph->component;
  uint64_t hash = gw_mix(clause_hash) ^ gw_portable_slice_hash(s->space, s->clause->slice, node);
  return gw_tuples_add(&s->clause->router->clauses->keys,
                       (uint32_t[]){component[gw_space_node(s->space, s->node).vertex],
                                    component[s->space->graph->elements[s->clause->edge].source],
                                    (uint32_t)hash, (uint32_t)(hash >> 32)});
}

/* Notes those at the seeker's node. A joint clause's run also gives them for each later step. */
static void find_enablers(seeker *s, uint64_t clause_hash) {
  gw_router *router = s->clause->router;
  struct gw_clause_memo *memo = router->clauses;
  s->distance = is_joint(s) ? 1 : gw_clause_distance(s->clause, s->node); /* Only 0 is below 1. */
  list_writers(s);
  gw_indexes run = find_run_sparingly(s);
  if (!run.count) GW_PUSH(&router->clause_arena, &memo->enablers, (gw_indexes){0});
  for (uint32_t at = run.count; at-- > 1 && (is_joint(s) || at == run.count - 1);) {
    if (key_at(s, clause_hash, run.items[at]) < memo->enablers.count) continue;
    gw_indexes enablers = enablers_between(s, run.items[at], run.items[at - 1]);
    GW_PUSH(&router->clause_arena, &memo->enablers, enablers);
  }
}

/* Many guards have a clause in common, and it has the same enablers in all. */
gw_indexes gw_clause_enablers(const gw_clause *clause, uint32_t node) {
  gw_router *router = clause->router;
  gw_arena *arena = &router->clause_arena, scratch = {0};
  if (!router->clauses) {
    router->clauses = GW_NEW(arena, struct gw_clause_memo, 1);
    *router->clauses =
        (struct gw_clause_memo){.texts.arena = arena, .keys = {.arena = arena, .width = 4}};
  }
  seeker s = {.clause = clause, .space = router->space, .scratch = &scratch, .node = node};
  uint64_t hash = hash_of(clause, &router->clauses->texts, &scratch);
  uint32_t key = key_at(&s, hash, node);
  gw_spend(s.space->effort, CLAUSE_WORK);
  if (key == router->clauses->enablers.count) find_enablers(&s, hash);
  gw_arena_free(&scratch);
  return router->clauses->enablers.items[key];
}
