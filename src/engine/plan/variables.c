#include "engine/plan/variables.h"

#include "engine/plan/locals.h"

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
    if (kind >= first_of_kind.count) GW_PUSH(scratch, &first_of_kind, i);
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

bool gw_reads_only(const gw_space *space, gw_indexes slots, gw_indexes columns) {
  GW_EACH (slot, slots) {
    bool is_fixed = space->column_of[slot] == GW_NONE &&
                    !gw_slot_describe(space->graph->program, slot)->is_parameter;
    if (!is_fixed && !gw_contains(columns, space->column_of[slot])) return false;
  }
  return true;
}

bool gw_is_closed_by(gw_space *space, uint32_t node, uint32_t edge, gw_indexes columns) {
  const gw_script *guard = space->graph->elements[edge].guard;
  if (!guard) return false;
  const gw_value *slots = gw_space_slots_for(space, node, edge);
  uint64_t began = space->effort->machine.work;
  bool is_closed = false;
  for (uint32_t term = 0; term < gw_guard_term_count(guard); term++)
    is_closed |= gw_reads_only(space, gw_guard_term_reads(guard, term), columns) &&
                 gw_guard_term_distance(&space->effort->machine, guard, term, slots) > 0;
  gw_spend(space->effort, 1);
  gw_level_work(space->effort, began);
  return is_closed;
}

bool gw_is_kind_closed_by(const gw_variable_index *index, gw_space *space, uint32_t node,
                          uint32_t kind, gw_indexes columns) {
  GW_EACH (edge, gw_group(&index->alike, kind))
    if (!gw_is_closed_by(space, node, edge, columns)) return false;
  return true;
}
