#include "engine/plan/enablers.h"

#include <math.h>

enum {
  MOST_DATA = 32, /* Values of a slice to look through: enough for a counter to wrap round. */
  TERM_WORK = 40,
};

/* What has been found, by the edge, the walk's component and the values of the guard's slice. */
struct gw_enabler_memo {
  gw_indexes *slices; /* By element; empty until it is needed. */
  gw_tuples keys;
  GW_LIST(gw_closed_terms) terms;
};

/* By a term's text, the components of the walk and the guard, and the values of the term's slice.
 */
struct gw_term_memo {
  gw_table texts;
  gw_tuples keys;
  GW_LIST(gw_indexes) enablers;
};

/* One closed term of a guard. */
typedef struct {
  gw_router *router;
  gw_space *space;
  uint32_t node, edge;
  const gw_script *guard;
  uint32_t term;
  gw_indexes slice;
  gw_indexes writers; /* One of each kind. */
} seeker;

typedef struct {
  uint32_t node;
  uint64_t values, first_values; /* Hashes of the slice: here, and after the run's first action. */
} run;

static double distance_at(const seeker *s, uint32_t node) {
  gw_effort *effort = s->space->effort;
  const gw_value *slots = gw_space_slots_for(s->space, node, s->edge);
  uint64_t began = effort->machine.work;
  double distance = gw_guard_term_distance(&effort->machine, s->guard, s->term, slots);
  gw_level_work(effort, began);
  return distance;
}

/* The slice after the first of the fewest actions that bring the term nearer; false if none do. */
static bool find_first_values(const seeker *s, double distance, uint64_t *values) {
  run runs[MOST_DATA] = {{s->node, gw_slice_hash(s->space, s->slice, s->node), 0}};
  for (uint32_t from = 0, count = 1; from < count; from++) {
    GW_EACH (writer, s->writers) {
      gw_arc arc = gw_space_force(s->space, runs[from].node, writer);
      if (!gw_passable(arc)) continue;
      uint64_t after = gw_slice_hash(s->space, s->slice, arc.to);
      uint32_t known = 0;
      while (known < count && runs[known].values != after) known++;
      if (known < count) continue;
      *values = from ? runs[from].first_values : after;
      if (distance_at(s, arc.to) < distance) return true;
      if (count < MOST_DATA) runs[count++] = (run){arc.to, after, *values};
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
      double after = distance_at(s, once.to);
      if (after < distance) return find_first_values(s, distance, values);
      gw_arc twice = after == distance ? gw_space_force(s->space, once.to, writer) : once;
      if (gw_passable(twice) && distance_at(s, twice.to) != distance)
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
         component[writer] >= component[elements[s->edge].source];
}

static void list_writers(seeker *s, gw_arena *arena) {
  const gw_variable_index *variables = s->router->problem->variables;
  s->writers.count = 0;
  GW_EACH (column, s->slice)
    GW_EACH (kind, gw_group(&variables->writers, column)) {
      gw_indexes alike = gw_group(&variables->alike, kind);
      uint32_t i = 0;
      while (i < alike.count && !is_on_the_way(s, alike.items[i])) i++;
      gw_spend(s->space->effort, 1 + (uint64_t)i);
      if (i < alike.count) GW_PUSH(arena, &s->writers, kind);
    }
}

static gw_indexes find_enablers(seeker *s, gw_arena *scratch, double distance) {
  gw_indexes enablers = {0};
  uint64_t values;
  list_writers(s, scratch);
  if (!find_first_values_sparingly(s, scratch, distance, &values)) return enablers;
  GW_EACH (writer, s->writers) {
    gw_arc arc = gw_space_force(s->space, s->node, writer);
    if (gw_passable(arc) &&
        (gw_slice_hash(s->space, s->slice, arc.to) == values || distance_at(s, arc.to) < distance))
      GW_PUSH(&s->router->term_arena, &enablers, writer);
  }
  return enablers;
}

/* Many guards have a term in common, and it has the same enablers in all. */
static gw_indexes enablers_of_term(seeker *s, gw_arena *scratch, double distance) {
  gw_arena *arena = &s->router->term_arena;
  if (!s->router->terms) {
    s->router->terms = GW_NEW(arena, struct gw_term_memo, 1);
    *s->router->terms =
        (struct gw_term_memo){.texts.arena = arena, .keys = {.arena = arena, .width = 5}};
  }
  struct gw_term_memo *memo = s->router->terms;
  const gw_graph_element *edge = &s->space->graph->elements[s->edge];
  const uint32_t *component = s->space->effort->subgraph->component;
  /* With parameters, the text alone does not say what is asked. */
  uint32_t scope = edge->signature ? s->space->graph->model_count + s->edge : edge->model;
  const char *spelling = gw_guard_term_text(scratch, s->guard, s->term);
  uint32_t text = gw_table_find(&memo->texts, scope, spelling);
  if (text == GW_NONE) text = gw_table_add(&memo->texts, scope, gw_copy_text(arena, spelling));
  uint64_t values = 0;
  GW_EACH (column, s->slice)
    values = gw_mix(values + 1 + gw_space_value_hash(s->space, s->node, column));
  uint32_t key = gw_tuples_add(
      &memo->keys,
      (uint32_t[]){text, component[gw_space_node(s->space, s->node).vertex],
                   component[edge->source], (uint32_t)values, (uint32_t)(values >> 32)});
  gw_spend(s->space->effort, TERM_WORK);
  if (key == memo->enablers.count) {
    gw_indexes enablers = find_enablers(s, scratch, distance);
    GW_PUSH(arena, &memo->enablers, enablers);
  }
  return memo->enablers.items[key];
}

/* Those that set the guard's other terms back least. */
static gw_indexes least_harmful(const seeker *s, gw_indexes enablers, double distance) {
  gw_space *space = s->space;
  gw_indexes kept = {0};
  double others = gw_gap(s->router, s->node, s->edge) - distance, least = INFINITY;
  GW_EACH (kind, enablers) {
    gw_arc arc =
        enablers.count > 1 ? gw_space_force(space, s->node, kind) : (gw_arc){.to = GW_SHUT};
    double setback = 0;
    if (gw_passable(arc))
      setback = fmax(
          0, gw_space_guard_distance(space, arc.to, s->edge) - distance_at(s, arc.to) - others);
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

static gw_closed_terms find_closed_terms(gw_router *router, uint32_t node, uint32_t edge) {
  gw_arena scratch = {0};
  gw_closed_terms terms = {0};
  seeker s = {router,   router->space, node, edge, router->space->graph->elements[edge].guard,
              .term = 0};
  for (; s.term < gw_guard_term_count(s.guard); s.term++) {
    s.slice = gw_slice_of(&scratch, s.space, gw_guard_term_reads(s.guard, s.term));
    double distance = s.slice.count ? distance_at(&s, node) : 0;
    if (distance == 0) continue;
    gw_closed_term term = {s.slice.items[0] + 1,
                           least_harmful(&s, enablers_of_term(&s, &scratch, distance), distance)};
    uint32_t at = terms.count;
    GW_PUSH(s.space->arena, &terms, term);
    for (; at && comes_before(term, terms.items[at - 1]); at--)
      terms.items[at] = terms.items[at - 1];
    terms.items[at] = term;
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
    gw_closed_terms terms = find_closed_terms(router, node, edge);
    GW_PUSH(space->arena, &memo->terms, terms);
  }
  return memo->terms.items[key];
}

/* What stands against an enabler, from the least to the worst. */
typedef enum { NO_DRAWBACK, UNDOES_ANOTHER, IS_CLOSED, HAS_FAILED } drawback;

static drawback drawback_of(gw_router *router, uint32_t node, uint32_t kind, uint32_t edge) {
  drawback least = HAS_FAILED;
  GW_EACH (alike, gw_group(&router->problem->variables->alike, kind)) {
    if (router->notes[alike].status == GW_SUBGOAL_UNTRIED)
      least = gw_gap(router, node, alike) > 0 ? IS_CLOSED : NO_DRAWBACK;
    if (least == NO_DRAWBACK) break;
  }
  if (least != NO_DRAWBACK || router->upheld.count < 2) return least;
  gw_arc arc = gw_space_force(router->space, node, kind);
  arc.element = GW_NONE; /* It stands for all of its kind. */
  bool undoes = gw_passable(arc) && gw_undoes(router, router->space, node, arc, edge);
  return undoes ? UNDOES_ANOTHER : NO_DRAWBACK;
}

gw_next_enablers gw_choose_enablers(gw_arena *arena, gw_router *router, uint32_t node,
                                    uint32_t edge) {
  gw_closed_terms terms = gw_closed_terms_of(router, node, edge);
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
