#include "engine/criteria/arguments/table.h"

#include <math.h>

#include "engine/criteria/arguments/covering_array.h"

gw_indexes gw_column_sizes(gw_arena *arena, const gw_signature *signature,
                           const gw_class_list *classes) {
  gw_indexes sizes = {0};
  for (uint32_t i = 0; i < signature->count; i++) GW_PUSH(arena, &sizes, classes[i].count);
  if (sizes.count == 1) GW_PUSH(arena, &sizes, 1);
  return sizes;
}

gw_argument_table gw_argument_table_of(gw_arena *arena, const gw_graph *graph, uint32_t edge,
                                       const gw_class_list *classes) {
  const gw_graph_element *element = &graph->elements[edge];
  gw_argument_table table = {
      graph, edge,
      .index = gw_pair_index_of(arena, gw_column_sizes(arena, element->signature, classes))};
  table.classes = GW_NEW(arena, const gw_class *, table.index.classes);
  table.is_constrained = GW_NEW(arena, bool, table.index.columns);
  for (uint32_t column = 0; column < element->signature->count; column++) {
    table.is_constrained[column] = gw_is_constrained(element, column);
    for (uint32_t i = 0; i < classes[column].count; i++) {
      table.classes[table.index.first_class[column] + i] = &classes[column].items[i];
      table.has_boundaries |= classes[column].items[i].kind == GW_CLASS_OF_BOUNDARY;
    }
  }
  return table;
}

const gw_value *gw_row_arguments(const gw_argument_table *table, gw_prober *prober,
                                 const uint32_t *row) {
  uint32_t count = table->graph->elements[table->edge].signature->count;
  const gw_class **classes = GW_NEW(prober->stepper.machine->heap, const gw_class *, count);
  for (uint32_t i = 0; i < count; i++) classes[i] = table->classes[row[i]];
  return gw_arguments_in(prober, classes);
}

const gw_value *gw_open_arguments(const gw_argument_table *table, gw_prober *prober,
                                  const uint32_t *row) {
  const gw_value *arguments = gw_row_arguments(table, prober, row);
  return arguments && gw_probe_arguments(prober, arguments, false).result == GW_MOVED ? arguments
                                                                                      : NULL;
}

double gw_row_distance(const gw_argument_table *table, gw_prober *prober, const uint32_t *row) {
  const gw_value *arguments = gw_row_arguments(table, prober, row);
  if (!arguments) return INFINITY;
  gw_probed probe = gw_probe_arguments(prober, arguments, true);
  return probe.result == GW_MOVED ? 0 : fmax(probe.distance, 1);
}

typedef struct {
  const gw_argument_table *table;
  gw_machine machine;
  gw_prober **probers; /* One for each of the table's data. */
} referee;

static bool allows(void *context, const uint32_t *row) {
  referee *r = context;
  gw_arena_reset(r->machine.heap);
  for (uint32_t i = 0; i < r->table->data.count; i++)
    if (gw_open_arguments(r->table, r->probers[i], row)) return true;
  return false;
}

gw_rows gw_cover_table(gw_arena *arena, const gw_argument_table *table) {
  gw_array_request request = {.index = &table->index};
  if (!table->witness_of) return gw_covering_array(arena, &request);
  gw_arena scratch = {0}, heap = {0};
  referee r = {table, {.heap = &heap}, GW_NEW(&scratch, gw_prober *, table->data.count)};
  for (uint32_t i = 0; i < table->data.count; i++)
    r.probers[i] =
        gw_guard_prober_new(&scratch, table->graph, table->edge, table->data.items[i], &r.machine);
  request = (gw_array_request){&table->index,     table->is_constrained, allows, &r,
                               table->witness_of, table->witnesses.items};
  gw_rows rows = gw_covering_array(arena, &request);
  gw_arena_free(&heap);
  gw_arena_free(&scratch);
  return rows;
}
