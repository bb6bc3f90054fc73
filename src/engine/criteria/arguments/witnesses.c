/* Which pairs of classes a guard allows. Only the constrained columns are varied: through all their
 * rows if those are few, and else by hill-climbing on the guard's distance from each pair that no
 * single term of the guard rules out. */
#include <math.h>
#include <string.h>

#include "engine/criteria/arguments/table.h"
#include "graphwalker/random.h"
#include "graphwalker/task.h"

enum {
  MOST_ENUMERATED = 20 * 1000,
  CLIMBS = 4,
  STEPS_PER_CLASS = 3, /* Of a climb, for each class that it could change to. */
  FIRST_SAMPLE_WORK = 100 * 1000 * 1000,
};

typedef struct {
  gw_arena *arena;
  gw_argument_table *table;
  const gw_pair_index *index;
  gw_indexes columns; /* The constrained ones. */
  uint32_t *row;
  uint32_t *witness_of_class;
  gw_machine machine;
  gw_prober *prober;
  uint64_t limit, random;
} seeker;

static bool is_spent(const seeker *s) { return s->machine.work > s->limit || gw_task_cancelled(); }

/* Makes `witness`, unless it is GW_NONE, that of all in the row that has none yet. Returns whether
 * there was any. */
static bool claim(seeker *s, uint32_t witness) {
  bool is_new = !s->table->witnesses.count;
  for (uint32_t i = 0; i < s->columns.count; i++) {
    uint32_t class = s->row[s->columns.items[i]];
    for (uint32_t k = 0; k <= i; k++) {
      uint32_t *known =
          k == i ? &s->witness_of_class[class]
                 : &s->table->witness_of[gw_pair_of(s->index, class, s->row[s->columns.items[k]])];
      is_new |= *known == GW_NONE;
      if (*known == GW_NONE) *known = witness;
    }
  }
  s->machine.work += (uint64_t)s->columns.count * s->columns.count / 2 + 1;
  return is_new;
}

static void keep_row(seeker *s) {
  claim(s, s->table->witnesses.count / s->index->columns);
  for (uint32_t i = 0; i < s->index->columns; i++)
    GW_PUSH(s->arena, &s->table->witnesses, s->row[i]);
}

static bool next_row(seeker *s) {
  GW_EACH (column, s->columns) {
    if (++s->row[column] < s->index->first_class[column + 1]) return true;
    s->row[column] = s->index->first_class[column];
  }
  return false;
}

/* Returns whether it has tried all. */
static bool enumerate(seeker *s) {
  memcpy(s->row, s->index->first_class, s->index->columns * sizeof *s->row);
  do {
    if (is_spent(s)) return false;
    gw_arena_reset(s->machine.heap);
    if (claim(s, GW_NONE) && gw_open_arguments(s->table, s->prober, s->row)) keep_row(s);
  } while (next_row(s));
  return true;
}

static double distance_of_row(seeker *s) {
  gw_arena_reset(s->machine.heap);
  return gw_row_distance(s->table, s->prober, s->row);
}

static uint32_t random_class(seeker *s, uint32_t column) {
  return s->index->first_class[column] +
         gw_random_below(&s->random, gw_column_size(s->index, column));
}

static bool climb(seeker *s, gw_class_pair pair) {
  const uint32_t *column_of = s->index->column_of;
  uint32_t steps = 0;
  GW_EACH (column, s->columns) {
    s->row[column] = random_class(s, column);
    steps += STEPS_PER_CLASS * gw_column_size(s->index, column);
  }
  s->row[column_of[pair.first]] = pair.first;
  s->row[column_of[pair.second]] = pair.second;
  double distance = distance_of_row(s);
  while (distance > 0 && steps--) {
    uint32_t column = s->columns.items[gw_random_below(&s->random, s->columns.count)];
    uint32_t old = s->row[column];
    if (old == pair.first || old == pair.second) continue;
    s->row[column] = random_class(s, column);
    double other = distance_of_row(s);
    if (other > distance) s->row[column] = old;
    distance = fmin(distance, other);
  }
  return distance == 0;
}

/* Whether a term of the guard that reads no other argument is false. */
static bool is_ruled_out(seeker *s, gw_class_pair pair) {
  const gw_graph *graph = s->table->graph;
  const gw_graph_element *edge = &graph->elements[s->table->edge];
  const gw_class *first = s->table->classes[pair.first], *second = s->table->classes[pair.second];
  if (first->kind == GW_CLASS_OF_BOUNDARY || second->kind == GW_CLASS_OF_BOUNDARY) return false;
  uint32_t first_slot = edge->signature->items[s->index->column_of[pair.first]].slot;
  uint32_t second_slot = edge->signature->items[s->index->column_of[pair.second]].slot;
  gw_value *slots = s->prober->stepper.slots;
  slots[first_slot] = first->value;
  slots[second_slot] = second->value;
  for (uint32_t term = 0; term < gw_guard_term_count(edge->guard); term++) {
    bool is_known = true;
    GW_EACH (slot, gw_guard_term_reads(edge->guard, term))
      is_known &= slot == first_slot || slot == second_slot ||
                  !gw_slot_describe(graph->program, slot)->is_parameter;
    if (is_known && gw_guard_term_distance(&s->machine, edge->guard, term, slots) > 0) return true;
  }
  return false;
}

static bool is_constrained(const seeker *s, uint32_t class) {
  return s->table->is_constrained[s->index->column_of[class]];
}

static void search_each_pair(seeker *s) {
  for (uint32_t i = 0; i < s->index->count; i++) {
    gw_class_pair pair = gw_classes_of(s->index, i);
    s->machine.work += 4;
    if (s->table->witness_of[i] != GW_NONE || !is_constrained(s, pair.first) ||
        !is_constrained(s, pair.second) || is_ruled_out(s, pair))
      continue;
    bool found = false;
    for (int tries = 0; tries < CLIMBS && !found && !is_spent(s); tries++) found = climb(s, pair);
    if (found) keep_row(s);
    s->table->is_undecided[i] = !found;
  }
}

/* A pair with a free column is allowed if its other class is. */
static void extend_to_free_columns(seeker *s, bool is_whole, bool is_enumerated) {
  gw_argument_table *table = s->table;
  for (uint32_t i = 0; i < s->index->count; i++) {
    gw_class_pair pair = gw_classes_of(s->index, i);
    bool first = is_constrained(s, pair.first), second = is_constrained(s, pair.second);
    table->is_undecided[i] |= !is_whole || (!is_enumerated && !(first && second));
    if (first != second)
      table->witness_of[i] = s->witness_of_class[first ? pair.first : pair.second];
    if (!first && !second && table->witnesses.count) table->witness_of[i] = 0;
  }
}

static bool look_at_samples(seeker *s, gw_edge_samples samples, uint64_t work, bool enumerates) {
  const gw_graph *graph = s->table->graph;
  gw_arena scratch = {0};
  gw_indexes reads = gw_data_read_by(&scratch, graph, s->table->edge);
  bool is_whole = samples.is_whole;
  for (uint32_t i = 0; i < samples.data.count && !is_spent(s); i++) {
    uint32_t known = s->table->witnesses.count;
    s->prober =
        gw_guard_prober_new(&scratch, graph, s->table->edge, samples.data.items[i], &s->machine);
    if (enumerates)
      is_whole &= enumerate(s);
    else
      search_each_pair(s);
    if (s->table->witnesses.count > known)
      GW_PUSH(s->arena, &s->table->data,
              gw_copy_data(s->arena, graph, reads, samples.data.items[i]));
    if (!i) s->limit = s->machine.work + work;
    is_whole &= i + 1 == samples.data.count || !is_spent(s);
  }
  gw_arena_free(&scratch);
  return is_whole;
}

void gw_find_witnesses(gw_arena *arena, gw_argument_table *table, gw_edge_samples samples,
                       uint64_t work) {
  const gw_pair_index *index = &table->index;
  gw_arena scratch = {0}, heap = {0};
  seeker s = {arena, table, index, .machine = {.heap = &heap}, .limit = FIRST_SAMPLE_WORK};
  double rows = 1;
  for (uint32_t column = 0; column < index->columns; column++) {
    if (!table->is_constrained[column]) continue;
    GW_PUSH(&scratch, &s.columns, column);
    rows *= gw_column_size(index, column);
  }
  if (!s.columns.count) return;
  s.row = gw_copy(&scratch, index->first_class, index->columns * sizeof *s.row);
  s.witness_of_class = gw_no_indexes(&scratch, index->classes);
  table->witness_of = gw_no_indexes(arena, index->count);
  table->is_undecided = GW_NEW(arena, bool, index->count);
  bool enumerates = rows <= MOST_ENUMERATED || s.columns.count <= 2;
  bool is_whole = look_at_samples(&s, samples, work, enumerates);
  extend_to_free_columns(&s, is_whole, enumerates);
  /* If the edge never opened, yet might, a run must wait for it or say why it cannot. */
  if (!table->witnesses.count && !is_whole) table->witness_of = NULL;
  gw_arena_free(&heap);
  gw_arena_free(&scratch);
}
