/* argument_coverage: for each edge, each pair of classes of two parameters that its guard allows.
 * It offers the rows of a covering array, so that a planner needs one edge for each. */
#include "engine/criteria/arguments/table.h"
#include "engine/criteria/makers.h"
#include "graphwalker/task.h"

enum {
  SAMPLES_WORK =
      60 * 1000 * 1000, /* For all edges, to find the pairs that only later data allows. */
  MOST_SAMPLES_WORK = 8 * 1000 * 1000, /* For one. */
  MOST_ROWS = 20 * 1000,               /* A search that looks at a state looks at each. */
};

typedef struct {
  gw_argument_table table;
  uint32_t first_item;
  /* Made when they are first offered, since a resumed run may never plan again. */
  bool has_rows;
  gw_rows rows;
  gw_argument_lists fixed; /* The arguments of each row, if no data bears on them. */
} edge_pairs;

typedef struct {
  gw_criterion criterion;
  gw_arena *arena;
  const gw_graph *graph;
  const gw_namer *namer;
  edge_pairs **of_edge; /* By element; NULL if it has no items. */
  gw_table shapes;      /* The column sizes of unconstrained tables, */
  GW_LIST(gw_rows) rows_of_shape;
} arguments;

static void collect(const gw_criterion *self, const gw_transition *step,
                    uint32_t *history, /* NOLINT(readability-non-const-parameter) */
                    gw_machine *machine, gw_item_list *covered) {
  (void)history;
  const arguments *all = (const arguments *)self;
  const edge_pairs *pairs = all->of_edge[step->element];
  if (!pairs || !step->move.arguments) return;
  const gw_argument_table *table = &pairs->table;
  const gw_pair_index *index = &table->index;
  const gw_signature *signature = all->graph->elements[step->element].signature;
  gw_prober *prober =
      table->has_boundaries
          ? gw_guard_prober_new(machine->heap, all->graph, step->element, step->before, machine)
          : NULL;
  gw_indexes members = {GW_NEW(machine->heap, uint32_t, index->columns), 0, index->columns};
  for (uint32_t class = 0; class < index->classes; class ++) {
    uint32_t column = index->column_of[class];
    if (column < signature->count &&
        !gw_class_has(table->classes[class], signature, step->move.arguments, column, prober))
      continue;
    GW_EACH (earlier, members)
      if (index->column_of[earlier] != column)
        gw_item_list_add(covered, pairs->first_item + gw_pair_of(index, earlier, class));
    GW_PUSH(machine->heap, &members, class);
  }
  machine->work += index->classes;
}

static gw_rows rows_for(arguments *all, const gw_argument_table *table) {
  if (table->witness_of) return gw_cover_table(all->arena, table);
  gw_text shape = {.arena = all->arena};
  for (uint32_t column = 0; column < table->index.columns; column++)
    gw_text_add_format(&shape, "%u ", gw_column_size(&table->index, column));
  uint32_t number = gw_table_add(&all->shapes, 0, shape.bytes);
  if (number == all->rows_of_shape.count) {
    gw_rows rows = gw_cover_table(all->arena, table);
    GW_PUSH(all->arena, &all->rows_of_shape, rows);
  }
  return all->rows_of_shape.items[number];
}

static gw_argument_lists arguments_of_rows(const edge_pairs *pairs, const gw_value *slots,
                                           gw_machine *machine) {
  const gw_argument_table *table = &pairs->table;
  gw_prober *prober = gw_guard_prober_new(machine->heap, table->graph, table->edge, slots, machine);
  gw_argument_lists lists = {0};
  for (uint32_t i = 0; i < pairs->rows.count; i++) {
    const gw_value *list =
        gw_row_arguments(table, prober, pairs->rows.cells + (size_t)i * table->index.columns);
    if (list) GW_PUSH(machine->heap, &lists, list);
  }
  return lists;
}

/* This is not counted on the caller's machine, whose budgets must come out the same after a resume.
 */
static void make_rows(const gw_criterion *self, edge_pairs *pairs, const gw_value *slots) {
  arguments *all = (arguments *)self;
  if (pairs->has_rows) return;
  pairs->rows = rows_for(all, &pairs->table);
  if (!pairs->table.has_boundaries)
    pairs->fixed = arguments_of_rows(pairs, slots, &(gw_machine){.heap = all->arena});
  pairs->has_rows = true;
}

static gw_argument_lists offer(const gw_criterion *self, uint32_t edge, const gw_value *slots,
                               gw_machine *machine) {
  edge_pairs *pairs = ((const arguments *)self)->of_edge[edge];
  if (!pairs) return (gw_argument_lists){0};
  make_rows(self, pairs, slots);
  return pairs->table.has_boundaries ? arguments_of_rows(pairs, slots, machine) : pairs->fixed;
}

/* That of the guard, with the first row that has the pair. */
static double distance(const gw_criterion *self, uint32_t item, const gw_value *slots,
                       gw_machine *machine) {
  edge_pairs *pairs = ((const arguments *)self)->of_edge[self->items.items[item].element];
  const gw_argument_table *table = &pairs->table;
  const gw_pair_index *index = &table->index;
  make_rows(self, pairs, slots);
  gw_class_pair pair = gw_classes_of(index, item - pairs->first_item);
  for (uint32_t i = 0; i < pairs->rows.count && table->graph->elements[table->edge].guard; i++) {
    const uint32_t *row = pairs->rows.cells + (size_t)i * index->columns;
    machine->work++;
    if (row[index->column_of[pair.first]] == pair.first &&
        row[index->column_of[pair.second]] == pair.second)
      return gw_row_distance(
          table, gw_guard_prober_new(machine->heap, table->graph, table->edge, slots, machine),
          row);
  }
  return 0;
}

static void describe(const gw_criterion *self, uint32_t item, gw_text *out) {
  const arguments *all = (const arguments *)self;
  uint32_t edge = self->items.items[item].element;
  const edge_pairs *pairs = all->of_edge[edge];
  const gw_signature *signature = all->graph->elements[edge].signature;
  gw_class_pair pair = gw_classes_of(&pairs->table.index, item - pairs->first_item);
  const uint32_t classes[] = {pair.first, pair.second};
  gw_name_element(all->namer, edge, out);
  for (uint32_t i = 0; i < GW_COUNT(classes) && i < signature->count; i++) {
    gw_text_add(out, i ? " and " : " with ");
    gw_class_describe(pairs->table.classes[classes[i]],
                      &signature->items[pairs->table.index.column_of[classes[i]]], out);
  }
}

/* An edge that a run takes only once cannot be taken with each pair. */
static gw_item_standing standing_of_edge(const gw_criterion_request *request, const bool *leads_in,
                                         uint32_t edge) {
  if (leads_in[edge]) return GW_ITEM_INFEASIBLE;
  /* Every reset has the same arguments. */
  if (request->whole->graph->elements[edge].source == GW_NONE) return GW_ITEM_UNDECIDED;
  return gw_walkable(request->subgraph, edge) ? GW_ITEM_WANTED : GW_ITEM_AVOIDED;
}

static void add_items(arguments *all, edge_pairs *pairs, gw_item_standing if_allowed) {
  const gw_argument_table *table = &pairs->table;
  pairs->first_item = all->criterion.items.count;
  for (uint32_t i = 0; i < table->index.count; i++) {
    gw_item item = {table->edge, if_allowed};
    if (table->witness_of && table->witness_of[i] == GW_NONE)
      item.standing = table->is_undecided[i] ? GW_ITEM_UNDECIDED : GW_ITEM_INFEASIBLE;
    GW_PUSH(all->arena, &all->criterion.items, item);
  }
  all->of_edge[table->edge] = pairs;
  if (!table->has_boundaries) return;
  GW_EACH (slot, gw_data_read_by(all->arena, all->graph, table->edge))
    GW_PUSH(all->arena, &all->criterion.reads, slot);
}

static bool check_rows(gw_indexes sizes, const gw_graph *graph, uint32_t edge, gw_arena *scratch,
                       gw_error *err) {
  double widest = 0, rows = 0;
  GW_EACH (size, sizes) {
    if (widest * size > rows) rows = widest * size;
    if (size > widest) widest = size;
  }
  return rows <= MOST_ROWS ||
         gw_fail(err, GW_INVALID_GENERATOR,
                 "%s has two parameters with %.15g pairs of values, and at most %d can be planned; "
                 "list fewer values, or use a range",
                 gw_graph_place(graph, edge, scratch), rows, MOST_ROWS);
}

static bool has_empty_column(gw_indexes sizes) {
  GW_EACH (size, sizes)
    if (!size) return true;
  return false;
}

static bool add_edges(const gw_criterion_request *request, arguments *all, gw_indexes edges,
                      gw_arena *scratch, gw_error *err) {
  const gw_graph *graph = all->graph;
  const gw_edge_samples *samples = gw_sample_data(scratch, request, edges);
  const gw_class_list **classes = GW_NEW(scratch, const gw_class_list *, edges.count);
  double count = 0;
  for (uint32_t i = 0; i < edges.count; i++) {
    classes[i] = gw_classes_find(all->arena, graph, edges.items[i], samples[i].data);
    gw_indexes sizes =
        gw_column_sizes(scratch, graph->elements[edges.items[i]].signature, classes[i]);
    if (!check_rows(sizes, graph, edges.items[i], scratch, err)) return false;
    count += gw_count_pairs(sizes);
    if (has_empty_column(sizes)) classes[i] = NULL;
  }
  if (!gw_check_item_count(count, "pairs of arguments", "list fewer values or parameters", err))
    return false;
  const bool *leads_in = gw_find_lead_in(scratch, request);
  uint64_t work = SAMPLES_WORK / (edges.count + SAMPLES_WORK / MOST_SAMPLES_WORK);
  for (uint32_t i = 0; i < edges.count; i++) {
    if (!classes[i]) continue;
    edge_pairs *pairs = GW_NEW(all->arena, edge_pairs, 1);
    pairs->table = gw_argument_table_of(all->arena, graph, edges.items[i], classes[i]);
    gw_find_witnesses(all->arena, &pairs->table, samples[i], work);
    add_items(all, pairs, standing_of_edge(request, leads_in, edges.items[i]));
  }
  return true;
}

const gw_criterion *gw_argument_criterion(const gw_criterion_request *request, gw_error *err) {
  const gw_graph *graph = request->whole->graph;
  arguments *all = GW_NEW(request->arena, arguments, 1);
  *all = (arguments){{.label = gw_condition_name(GW_ARGUMENT_COVERAGE),
                      .describe = describe,
                      .collect = collect,
                      .offer = offer,
                      .distance = distance},
                     request->arena,
                     graph,
                     gw_namer_new(request->arena, graph),
                     GW_NEW(request->arena, edge_pairs *, graph->element_count),
                     .shapes = {.arena = request->arena}};
  gw_arena scratch = {0};
  gw_indexes edges = {0};
  for (uint32_t i = 0; i < graph->element_count; i++)
    if (graph->elements[i].signature && gw_is_counted(request, i) &&
        request->models[graph->elements[i].model])
      GW_PUSH(&scratch, &edges, i);
  bool added = add_edges(request, all, edges, &scratch, err);
  gw_arena_free(&scratch);
  return added ? &all->criterion : NULL;
}
