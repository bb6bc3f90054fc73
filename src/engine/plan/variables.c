#include "engine/plan/variables.h"

#include <math.h>

#include "engine/graph/flood.h"
#include "engine/plan/locals.h"

enum {
  MOST_VALUES = 32,    /* Of a variable, to search. One with more is judged by its scripts. */
  LONGEST_CYCLE = 128, /* Of a guard on a clock, such as `minutes % 60 == 0`, to look for. */
  MOST_BEHIND = 64,    /* Elements. A larger part is more likely a stage that the walk stays in. */
};

typedef enum { COMES_BACK, ENDS, RUNS_ON } course;

/* Whether a term of the edge's guard is false that reads no other variable than this one. */
static bool is_closed_by(gw_space *space, uint32_t node, uint32_t edge, uint32_t column) {
  const gw_script *guard = space->graph->elements[edge].guard;
  if (!guard) return false;
  const gw_value *slots = gw_space_slots_for(space, node, edge);
  uint64_t began = space->effort->machine.work;
  bool is_closed = false;
  for (uint32_t term = 0; term < gw_guard_term_count(guard); term++) {
    bool is_own = true;
    GW_EACH (slot, gw_guard_term_reads(guard, term))
      is_own &= space->column_of[slot] == column ||
                (space->column_of[slot] == GW_NONE &&
                 !gw_slot_describe(space->graph->program, slot)->is_parameter);
    is_closed |= is_own && gw_guard_term_distance(&space->effort->machine, guard, term, slots) > 0;
  }
  gw_spend(space->effort, 1);
  gw_level_work(space->effort, began);
  return is_closed;
}

/* Searches the variable's domain transition graph (Jonsson and Bäckström, 1998), in which its
 * writers can be taken anywhere, for a value that does not lead back to the present one. */
static course course_of(const gw_variable_index *index, gw_space *space, uint32_t root,
                        uint32_t column) {
  uint32_t nodes[MOST_VALUES] = {root}, successors[MOST_VALUES] = {0}, count = 1;
  for (uint32_t from = 0; from < count; from++) {
    GW_EACH (kind, gw_group(&index->writers, column)) {
      gw_indexes alike = gw_group(&index->alike, kind);
      uint32_t closed = 0;
      while (closed < alike.count && is_closed_by(space, nodes[from], alike.items[closed], column))
        closed++;
      if (closed == alike.count) continue;
      gw_arc arc = gw_space_force(space, nodes[from], kind);
      if (!gw_passable(arc)) continue;
      uint32_t to = 0, value = gw_values_at(space, arc.to)[column];
      while (to < count && gw_values_at(space, nodes[to])[column] != value) to++;
      if (to == MOST_VALUES)
        return gw_slot_describe(space->graph->program, space->columns.items[column])->one_way
                   ? RUNS_ON
                   : COMES_BACK;
      if (to == count) nodes[count++] = arc.to;
      successors[from] |= UINT32_C(1) << to;
    }
  }
  uint32_t leads_back = 1;
  for (uint32_t round = 0; round < count; round++)
    for (uint32_t from = 0; from < count; from++)
      if (successors[from] & leads_back) leads_back |= UINT32_C(1) << from;
  return (uint32_t)__builtin_popcount(leads_back) < count ? ENDS : COMES_BACK;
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

static void index_perishables(gw_variable_index *index, const gw_problem *problem,
                              gw_arena *scratch) {
  gw_space *space = gw_problem_space(scratch, problem);
  uint32_t root = gw_space_enter(space, gw_space_state(problem->space, problem->root));
  uint64_t limit = gw_limit(space->effort, GW_WORK_SLICE);
  gw_pairs perishable = {0};
  for (uint32_t column = 0; column < space->columns.count && !gw_spent(space->effort, limit);
       column++) {
    gw_indexes readers = gw_group(&index->readers, column), nodes = {0};
    course way = readers.count ? course_of(index, space, root, column) : COMES_BACK;
    if (way == COMES_BACK) continue;
    if (way == RUNS_ON) nodes = run_on(scratch, space, root, gw_group(&index->writers, column));
    uint64_t share = gw_limit(space->effort, GW_WORK_SLICE / 4 / space->columns.count);
    /* Once the work is spent, the other readers are taken to be like the last. */
    bool is_safe = false;
    GW_EACH (edge, readers) {
      if (!gw_spent(space->effort, share))
        is_safe = is_costly(space, root, edge) || comes_round(space, nodes, edge);
      if (!is_safe) GW_PUSH(scratch, &perishable, (gw_pair){column, edge});
    }
  }
  index->perishable = gw_groups_of(problem->arena, space->columns.count, perishable);
}

/* Where several such doors lead to an edge, it counts for the first. */
static void index_behind(gw_variable_index *index, const gw_problem *problem, gw_arena *scratch) {
  const gw_space *space = problem->space;
  gw_indexes doors = {index->perishable.items, index->perishable.first[space->columns.count], 0};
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
  index->behind = gw_groups_of(problem->arena, space->graph->element_count, behind);
}

/* Pairs the edge with each column of `slots` that it is not yet paired with. */
static void add_columns(gw_arena *arena, const gw_space *space, uint32_t edge, gw_indexes slots,
                        uint32_t *latest_edge, gw_pairs *pairs) {
  GW_EACH (slot, slots) {
    uint32_t column = space->column_of[slot];
    if (column == GW_NONE || latest_edge[column] == edge) continue;
    latest_edge[column] = edge;
    GW_PUSH(arena, pairs, (gw_pair){edge, column});
  }
}

static bool is_move(const gw_space *space, uint32_t edge) {
  return space->graph->elements[edge].source != GW_NONE &&
         gw_walkable(space->effort->subgraph, edge);
}

static void index_readers(gw_variable_index *index, const gw_problem *problem, gw_arena *scratch) {
  const gw_space *space = problem->space;
  const gw_graph *graph = space->graph;
  uint32_t *latest_edge = gw_no_indexes(scratch, space->columns.count);
  gw_pairs reads = {0}, readers = {0};
  for (uint32_t i = 0; i < graph->element_count && space->columns.count; i++) {
    const gw_graph_element *edge = &graph->elements[i];
    if (!edge->guard || !is_move(space, i)) continue;
    uint32_t first = reads.count;
    add_columns(scratch, space, i, gw_script_describe(edge->guard)->reads, latest_edge, &reads);
    if (edge->signature)
      add_columns(scratch, space, i, edge->signature->list_reads, latest_edge, &reads);
    for (; first < reads.count && gw_may_gain(&problem->progress, i); first++)
      GW_PUSH(scratch, &readers, (gw_pair){reads.items[first].item, i});
  }
  index->reads = gw_groups_of(problem->arena, graph->element_count, reads);
  index->readers = gw_groups_of(problem->arena, space->columns.count, readers);
}

static void index_writers(gw_variable_index *index, const gw_problem *problem, gw_arena *scratch) {
  const gw_space *space = problem->space;
  const gw_graph *graph = space->graph;
  uint32_t *latest_edge = gw_no_indexes(scratch, space->columns.count);
  gw_pairs writes = {0}, writers = {0}, alike = {0};
  gw_tuples kinds = {.arena = scratch, .width = 2};
  gw_indexes first_of_kind = {0};
  index->kind_of = gw_no_indexes(problem->arena, graph->element_count);
  for (uint32_t i = 0; i < graph->element_count && space->columns.count; i++) {
    const gw_graph_element *edge = &graph->elements[i];
    if (!is_move(space, i)) continue;
    const gw_scripts both[] = {edge->actions, graph->elements[edge->target].actions};
    uint32_t first = writes.count;
    uint64_t hash = edge->signature ? i + 1 : 0; /* Its arguments go by its own guard. */
    for (size_t step = 0; step < GW_COUNT(both); step++)
      for (uint32_t k = 0; k < both[step].count; k++) {
        const gw_script *action = both[step].items[k];
        add_columns(scratch, space, i, gw_script_describe(action)->writes, latest_edge, &writes);
        hash = gw_mix(hash) ^ (uintptr_t)action;
      }
    if (first == writes.count) continue;
    uint32_t kind = gw_tuples_add(&kinds, (uint32_t[]){(uint32_t)hash, (uint32_t)(hash >> 32)});
    for (; kind == first_of_kind.count && first < writes.count; first++)
      GW_PUSH(scratch, &writers, (gw_pair){writes.items[first].item, i});
    if (kind == first_of_kind.count) GW_PUSH(scratch, &first_of_kind, i);
    index->kind_of[i] = first_of_kind.items[kind];
    GW_PUSH(scratch, &alike, (gw_pair){index->kind_of[i], i});
  }
  index->writes = gw_groups_of(problem->arena, graph->element_count, writes);
  index->writers = gw_groups_of(problem->arena, space->columns.count, writers);
  index->alike = gw_groups_of(problem->arena, graph->element_count, alike);
}

static void index_last_chances(gw_variable_index *index, const gw_problem *problem,
                               gw_arena *scratch) {
  const gw_subgraph *subgraph = problem->effort->subgraph;
  gw_pairs chances = {0};
  for (uint32_t kind = 0; kind < subgraph->graph->element_count; kind++) {
    if (index->kind_of[kind] != kind) continue;
    uint32_t last = kind;
    GW_EACH (edge, gw_group(&index->alike, kind))
      if (subgraph->component[edge] < subgraph->component[last]) last = edge;
    if (!gw_is_one_way(subgraph, last))
      GW_PUSH(scratch, &chances, (gw_pair){subgraph->component[last], last});
  }
  index->last_chances = gw_groups_of(problem->arena, subgraph->component_count, chances);
}

const gw_variable_index *gw_variable_index_of(const gw_problem *problem) {
  gw_arena scratch = {0};
  gw_variable_index *index = GW_NEW(problem->arena, gw_variable_index, 1);
  index_readers(index, problem, &scratch);
  index_writers(index, problem, &scratch);
  index_perishables(index, problem, &scratch);
  index_behind(index, problem, &scratch);
  index_last_chances(index, problem, &scratch);
  index->is_local = gw_find_locals(problem, index);
  gw_arena_free(&scratch);
  return index;
}

gw_indexes gw_slice_of(gw_arena *arena, const gw_space *space, gw_indexes slots) {
  const gw_program *program = space->graph->program;
  gw_indexes columns = {0};
  bool *slice = GW_NEW(arena, bool, gw_program_slot_count(program));
  gw_slice_add(program, slots, slice, arena);
  for (uint32_t i = 0; i < space->columns.count; i++)
    if (slice[space->columns.items[i]]) GW_PUSH(arena, &columns, i);
  gw_spend(space->effort, columns.count ? space->columns.count / 4 : 0);
  return columns;
}

gw_indexes gw_slice_of_edge(gw_arena *arena, const gw_space *space, uint32_t edge) {
  const gw_graph_element *element = &space->graph->elements[edge];
  if (!element->guard) return (gw_indexes){0};
  gw_indexes slots = gw_script_describe(element->guard)->reads;
  slots.capacity = 0;
  if (element->signature)
    GW_EACH (slot, element->signature->list_reads) GW_PUSH(arena, &slots, slot);
  return gw_slice_of(arena, space, slots);
}
