#include "engine/plan/perishables.h"

#include <math.h>

#include "engine/graph/flood.h"

enum {
  MOST_VALUES = 32,    /* Of a variable, to search. One with more is judged by its scripts. */
  LONGEST_CYCLE = 128, /* Of a guard on a clock, such as `minutes % 60 == 0`, to look for. */
  MOST_BEHIND = 64,    /* Elements. A larger part is more likely a stage that the walk stays in. */
};

typedef enum { COMES_BACK, ENDS, RUNS_ON } course;

typedef uint32_t value_set;
_Static_assert(MOST_VALUES <= 32, "a set has a bit for each value");

typedef struct {
  uint32_t edge;
  value_set alive; /* The values from which it can still open; none if that is not known. */
} reader;

typedef struct {
  gw_indexes columns; /* Its slice. A value is one of them all. */
  uint32_t count;     /* Of values; 0 if there are too many. */
  uint64_t hashes[MOST_VALUES];
  value_set leads_to[MOST_VALUES];
  GW_LIST(reader) readers; /* The perishable ones. */
} variable;

struct gw_perishables {
  const variable **of; /* By column; NULL if it has no perishable reader. */
  gw_groups behind;    /* By such a reader: the edges that only it leads to, if they are few. */
};

typedef struct {
  const gw_variable_index *index;
  gw_space *space;
  uint32_t column;
  gw_indexes writers;          /* The kinds that set the slice. */
  uint32_t nodes[MOST_VALUES]; /* One with each value. The first is the problem's root. */
  variable found;
} survey;

static uint32_t number_of_value(const variable *v, uint64_t hash) {
  uint32_t number = 0;
  while (number < v->count && v->hashes[number] != hash) number++;
  return number;
}

/* Notes the values that the variable's writers make of one, as if they could be taken anywhere.
 * False if there are too many. */
static bool add_successors(survey *s, uint32_t from) {
  variable *v = &s->found;
  v->leads_to[from] = UINT32_C(1) << from;
  GW_EACH (kind, s->writers) {
    if (gw_is_kind_closed_by(s->index, s->space, s->nodes[from], kind, s->found.columns)) continue;
    gw_arc arc = gw_space_force(s->space, s->nodes[from], kind);
    if (!gw_passable(arc)) continue;
    uint64_t hash = gw_portable_slice_hash(s->space, v->columns, arc.to);
    uint32_t to = number_of_value(v, hash);
    if (to == MOST_VALUES) return false;
    if (to == v->count) {
      s->nodes[to] = arc.to;
      v->hashes[v->count++] = hash;
    }
    v->leads_to[from] |= UINT32_C(1) << to;
  }
  return true;
}

/* Maps the domain transition graph, and closes it by Warshall's algorithm. */
static course course_of(survey *s) {
  variable *v = &s->found;
  const gw_space *space = s->space;
  v->hashes[v->count++] = gw_portable_slice_hash(space, v->columns, s->nodes[0]);
  for (uint32_t from = 0; from < v->count; from++) {
    if (add_successors(s, from)) continue;
    v->count = 0;
    uint32_t slot = space->columns.items[s->column];
    return gw_slot_describe(space->graph->program, slot)->one_way ? RUNS_ON : COMES_BACK;
  }
  for (uint32_t by = 0; by < v->count; by++)
    for (uint32_t from = 0; from < v->count; from++)
      if (v->leads_to[from] >> by & 1) v->leads_to[from] |= v->leads_to[by];
  for (uint32_t from = 0; from < v->count; from++)
    if (!(v->leads_to[from] & 1)) return ENDS;
  return COMES_BACK;
}

static course course_over(survey *s, gw_indexes columns) {
  s->found = (variable){.columns = columns};
  s->writers.count = 0;
  GW_EACH (column, columns)
    GW_EACH (kind, gw_group(&s->index->writers, column))
      GW_PUSH(s->space->arena, &s->writers, kind);
  return course_of(s);
}

/* If the slice has too many values, the variable's own give a guess at its course, but no graph. */
static course survey_slice(survey *s, gw_arena *arena) {
  uint32_t *slot = &s->space->columns.items[s->column];
  gw_indexes slice = gw_slice_of(s->space->arena, s->space, (gw_indexes){slot, 1, 0});
  slice.items = gw_copy(arena, slice.items, slice.count * sizeof *slice.items);
  course way = course_over(s, slice);
  if (s->found.count || slice.count == 1) return way;
  way = course_over(s, (gw_indexes){&s->column, 1, 0});
  s->found = (variable){0};
  return way;
}

/* None if a term weighs the variable against another, so that no value tells by itself. */
static value_set values_alive_for(const survey *s, uint32_t edge) {
  const gw_script *guard = s->space->graph->elements[edge].guard;
  uint32_t own_slot = s->space->columns.items[s->column];
  if (s->space->graph->elements[edge].signature) return 0;
  for (uint32_t term = 0; term < gw_guard_term_count(guard); term++) {
    gw_indexes reads = gw_guard_term_reads(guard, term);
    if (gw_contains(reads, own_slot) && !gw_reads_only(s->space, reads, s->found.columns)) return 0;
  }
  value_set opening = 0, alive = 0;
  for (uint32_t i = 0; i < s->found.count; i++)
    opening |= (value_set)!gw_is_closed_by(s->space, s->nodes[i], edge, s->found.columns) << i;
  for (uint32_t i = 0; i < s->found.count; i++)
    alive |= (value_set)((s->found.leads_to[i] & opening) != 0) << i;
  return alive;
}

/* The nodes that the variable's writers lead to, taken by turns. */
static gw_indexes run_on(gw_arena *arena, gw_space *space, uint32_t node, gw_indexes writers) {
  gw_indexes nodes = {0};
  for (uint32_t i = 0; i < LONGEST_CYCLE; i++) {
    GW_PUSH(arena, &nodes, node);
    gw_arc arc = gw_space_force(space, node, writers.items[i % writers.count]);
    if (gw_passable(arc)) node = arc.to;
  }
  return nodes;
}

/* Whether the guard gets nearer to opening again, after it has got further from it. */
static bool comes_round(gw_space *space, gw_indexes nodes, uint32_t edge) {
  double before = INFINITY;
  bool has_receded = false;
  GW_EACH (node, nodes) {
    double distance = gw_space_guard_distance(space, node, edge);
    if (has_receded && distance < before) return true;
    has_receded |= distance > before;
    before = distance;
  }
  return false;
}

/* To watch many such guards at each move would use up the scripts' ration. */
static bool is_costly(gw_space *space, uint32_t node, uint32_t edge) {
  uint64_t before = space->effort->machine.costly_work;
  gw_space_guard_distance(space, node, edge);
  return space->effort->machine.costly_work > before;
}

static void list_readers(survey *s, course way, gw_arena *arena) {
  gw_space *space = s->space;
  gw_indexes nodes = {0};
  if (way == RUNS_ON)
    nodes = run_on(space->arena, space, s->nodes[0], gw_group(&s->index->writers, s->column));
  uint64_t share = gw_limit(space->effort, GW_WORK_SLICE / 4 / space->columns.count);
  /* Once the work is spent, the other readers are taken to be like the last. */
  bool is_safe = false;
  GW_EACH (edge, gw_group(&s->index->readers, s->column)) {
    if (!gw_spent(space->effort, share))
      is_safe = is_costly(space, s->nodes[0], edge) || comes_round(space, nodes, edge);
    if (!is_safe) GW_PUSH(arena, &s->found.readers, (reader){edge, values_alive_for(s, edge)});
  }
}

/* Where several of the doors lead to an edge, it counts for the first. */
static gw_groups edges_behind(const gw_problem *problem, gw_indexes doors, gw_arena *scratch) {
  const gw_space *space = problem->space;
  gw_pairs behind = {0};
  if (doors.count) {
    bool *shut = GW_NEW(scratch, bool, space->graph->element_count);
    GW_EACH (door, doors) shut[door] = true;
    uint32_t root = gw_space_node(space, problem->root).vertex;
    gw_flood flood = gw_flood_from(scratch, space->effort->subgraph, GW_FORWARD, shut,
                                   (gw_indexes){&root, 1, 0});
    GW_EACH (door, doors) {
      uint32_t first = flood.reached.count;
      gw_flood_seed(&flood, door);
      gw_flood_run(&flood);
      for (uint32_t i = first + 1;
           i < flood.reached.count && flood.reached.count - first <= MOST_BEHIND; i++)
        if (!gw_is_jump(space->graph, flood.reached.items[i]))
          GW_PUSH(scratch, &behind, (gw_pair){door, flood.reached.items[i]});
    }
  }
  return gw_groups_of(problem->arena, space->graph->element_count, behind);
}

const gw_perishables *gw_find_perishables(const gw_problem *problem) {
  const gw_variable_index *index = problem->variables;
  gw_arena scratch = {0};
  gw_space *space = gw_problem_space(&scratch, problem);
  uint32_t root = gw_space_enter(space, gw_space_state(problem->space, problem->root));
  uint64_t limit = gw_limit(space->effort, GW_WORK_SLICE);
  gw_perishables *all = GW_NEW(problem->arena, gw_perishables, 1);
  all->of = GW_NEW(problem->arena, const variable *, space->columns.count);
  gw_indexes doors = {0};
  for (uint32_t column = 0; column < space->columns.count && !gw_spent(space->effort, limit);
       column++) {
    survey s = {.index = index, .space = space, .column = column, .nodes = {root}};
    course way =
        gw_group(&index->readers, column).count ? survey_slice(&s, problem->arena) : COMES_BACK;
    if (way == COMES_BACK) continue;
    list_readers(&s, way, problem->arena);
    all->of[column] = gw_copy(problem->arena, &s.found, sizeof s.found);
    for (uint32_t i = 0; i < s.found.readers.count; i++)
      GW_PUSH(&scratch, &doors, s.found.readers.items[i].edge);
  }
  all->behind = edges_behind(problem, doors, &scratch);
  gw_arena_free(&scratch);
  return all;
}

/* A change of one variable, between the values of those numbers if both are on its graph. */
typedef struct {
  const gw_judged_move *move;
  uint32_t from, to;
  bool is_mapped;
} transition;

static bool closes_for_good(const transition *t, reader r) {
  if (t->is_mapped && r.alive) return (r.alive >> t->from & 1) && !(r.alive >> t->to & 1);
  return gw_sets_back(t->move->space, t->move->node, t->move->arc, r.edge);
}

static bool matters(const gw_judged_move *move, uint32_t edge) {
  return edge != move->arc.element && move->is_wanted(move->context, edge);
}

static uint32_t lost_with(const gw_perishables *all, const transition *t, reader r) {
  const gw_judged_move *move = t->move;
  if (matters(move, r.edge) && closes_for_good(t, r)) return r.edge;
  GW_EACH (edge, gw_group(&all->behind, r.edge)) {
    if (!matters(move, edge)) continue;
    bool is_open = gw_space_guard_distance(move->space, move->node, r.edge) == 0;
    return is_open && closes_for_good(t, r) ? edge : GW_NONE;
  }
  return GW_NONE;
}

uint32_t gw_spoiled_by(const gw_problem *problem, const gw_judged_move *move) {
  gw_space *space = move->space;
  GW_EACH (column, gw_group(&problem->variables->writes, move->arc.element)) {
    const variable *v = problem->perishables->of[column];
    if (!v || gw_values_at(space, move->node)[column] == gw_values_at(space, move->arc.to)[column])
      continue;
    transition t = {move, number_of_value(v, gw_portable_slice_hash(space, v->columns, move->node)),
                    number_of_value(v, gw_portable_slice_hash(space, v->columns, move->arc.to)),
                    false};
    t.is_mapped = t.from < v->count && t.to < v->count;
    if (t.is_mapped && v->leads_to[t.to] >> t.from & 1) continue;
    gw_spend(space->effort, v->readers.count);
    for (uint32_t i = 0; i < v->readers.count; i++) {
      uint32_t lost = lost_with(problem->perishables, &t, v->readers.items[i]);
      if (lost != GW_NONE) return lost;
    }
  }
  return GW_NONE;
}

bool gw_has_perished(const gw_problem *problem, const gw_space *space, uint32_t node,
                     uint32_t edge) {
  GW_EACH (column, gw_group(&problem->variables->reads, edge)) {
    const variable *v = problem->perishables->of[column];
    uint32_t value = v ? number_of_value(v, gw_portable_slice_hash(space, v->columns, node)) : 0;
    for (uint32_t i = 0; v && value < v->count && i < v->readers.count; i++) {
      reader r = v->readers.items[i];
      if (r.edge == edge && r.alive && !(r.alive >> value & 1)) return true;
    }
  }
  return false;
}
