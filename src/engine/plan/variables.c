#include "engine/plan/variables.h"

#include "graphwalker/random.h"

enum {
  MOST_VALUES = 32, /* Of a variable, to search. One with more is judged by its scripts' text. */
  MOST_READERS = 8, /* Of one that is not perishable, to look at for a move. */
  NEAR = 32, /* A guard that is further off is only worked toward by a search for that one guard. */
};

static void add_writer(gw_arena *arena, const gw_space *space, uint32_t edge, gw_scripts actions,
                       gw_pairs *writers) {
  for (uint32_t i = 0; i < actions.count; i++)
    GW_EACH (slot, gw_script_describe(actions.items[i])->writes)
      if (space->column_of[slot] != GW_NONE)
        GW_PUSH(arena, writers, (gw_pair){space->column_of[slot], edge});
}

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
static bool is_perishable(gw_space *space, uint32_t root, uint32_t column, gw_indexes writers) {
  uint32_t nodes[MOST_VALUES] = {root}, successors[MOST_VALUES] = {0}, count = 1;
  for (uint32_t from = 0; from < count; from++) {
    GW_EACH (edge, writers) {
      if (is_closed_by(space, nodes[from], edge, column)) continue;
      gw_arc arc = gw_space_force(space, nodes[from], edge);
      if (!gw_passable(arc)) continue;
      uint32_t to = 0, value = gw_values_at(space, arc.to)[column];
      while (to < count && gw_values_at(space, nodes[to])[column] != value) to++;
      if (to == MOST_VALUES)
        return gw_slot_describe(space->graph->program, space->columns.items[column])->one_way;
      if (to == count) nodes[count++] = arc.to;
      successors[from] |= UINT32_C(1) << to;
    }
  }
  uint32_t leads_back = 1;
  for (uint32_t round = 0; round < count; round++)
    for (uint32_t from = 0; from < count; from++)
      if (successors[from] & leads_back) leads_back |= UINT32_C(1) << from;
  return (uint32_t)__builtin_popcount(leads_back) < count;
}

const gw_variable_index *gw_variable_index_of(const gw_problem *problem) {
  gw_arena scratch = {0};
  gw_space *space = gw_problem_space(&scratch, problem);
  const gw_graph *graph = space->graph;
  uint32_t column_count = space->columns.count;
  gw_pairs readers = {0}, writers = {0};
  for (uint32_t i = 0; i < graph->element_count && column_count; i++) {
    const gw_graph_element *edge = &graph->elements[i];
    if (edge->source == GW_NONE || !gw_walkable(space->effort->subgraph, i)) continue;
    add_writer(&scratch, space, i, edge->actions, &writers);
    add_writer(&scratch, space, i, graph->elements[edge->target].actions, &writers);
    if (!edge->guard || !gw_may_gain(&problem->progress, i)) continue;
    GW_EACH (slot, gw_script_describe(edge->guard)->reads)
      if (space->column_of[slot] != GW_NONE)
        GW_PUSH(&scratch, &readers, (gw_pair){space->column_of[slot], i});
  }
  gw_variable_index *index = GW_NEW(problem->arena, gw_variable_index, 1);
  *index = (gw_variable_index){gw_groups_of(problem->arena, column_count, readers),
                               gw_groups_of(problem->arena, column_count, writers),
                               GW_NEW(problem->arena, bool, column_count)};
  uint32_t root = gw_space_enter(space, gw_space_state(problem->space, problem->root));
  uint64_t limit = gw_limit(space->effort, GW_WORK_SLICE);
  for (uint32_t column = 0; column < column_count && !gw_spent(space->effort, limit); column++)
    index->is_perishable[column] =
        gw_group(&index->readers, column).count &&
        is_perishable(space, root, column, gw_group(&index->writers, column));
  gw_arena_free(&scratch);
  return index;
}

gw_effect gw_effect_of(const gw_variable_index *index, gw_space *space, uint32_t node, gw_arc arc,
                       bool whole, bool (*counts)(const void *context, uint32_t edge),
                       const void *context) {
  gw_effect effect = {.spoiled = GW_NONE};
  if (gw_space_node(space, node).data == gw_space_node(space, arc.to).data) return effect;
  for (uint32_t column = 0; column < space->columns.count; column++) {
    bool is_perishable = index->is_perishable[column];
    if (!(whole || is_perishable) ||
        gw_values_at(space, node)[column] == gw_values_at(space, arc.to)[column])
      continue;
    gw_indexes readers = gw_group(&index->readers, column);
    gw_spend(space->effort, readers.count);
    for (uint32_t i = 0, looked = 0; i < readers.count && (is_perishable || looked < MOST_READERS);
         i++) {
      uint32_t edge = readers.items[i];
      if (edge == arc.element || !counts(context, edge)) continue;
      looked++;
      double before = gw_space_guard_distance(space, node, edge);
      double after = gw_space_guard_distance(space, arc.to, edge);
      effect.helps |= is_perishable && after <= before - 1 && after < NEAR;
      effect.hinders |= after > before;
      if (after <= before || !is_perishable) continue;
      effect.spoiled = edge;
      return effect;
    }
  }
  return effect;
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

uint64_t gw_slice_hash(const gw_space *space, gw_indexes columns, uint32_t node) {
  uint64_t hash = 0;
  GW_EACH (column, columns) hash = gw_mix(hash + 1 + gw_values_at(space, node)[column]);
  return hash;
}
