#include "engine/criteria/arguments/covering_array.h"

#include <assert.h>
#include <string.h>

#include "engine/criteria/arguments/constructions.h"
#include "graphwalker/random.h"
#include "graphwalker/task.h"

enum {
  /* In pairs that are looked at, for making an array smaller: at most a third of a second. */
  WORK_PER_PAIR = 30 * 1000,
  MOST_WORK = 100 * 1000 * 1000,
  CONSTRAINT_WORK = 20, /* To ask whether a row is allowed: for each cell, and ten more. */
  TABU_TENURE = 3,      /* Moves for which a cell stays as it was set. */
  NOT_NEEDED = 1 << 30, /* As a count, so that such a pair always seems covered. */
};

typedef struct {
  gw_arena *arena;
  const gw_array_request *request;
  const gw_pair_index *index;
  uint32_t width;
  gw_indexes cells;
  uint32_t *counts, *weights; /* By pair. */
  gw_indexes uncovered;
  uint32_t *place;  /* By pair: where it is in `uncovered`. */
  uint64_t *set_at; /* By cell: the move that last changed it. */
  uint64_t moves, work, random;
  gw_rows best;
} search;

static uint32_t row_count(const search *s) {
  assert(s->width);
  return s->cells.count / s->width;
}

static uint32_t *row_at(const search *s, uint32_t row) {
  return s->cells.items + (size_t)row * s->width;
}

static void spend(search *s, uint64_t work) {
  s->work += work;
  gw_task_work(work / 2);
}

static void cover(search *s, uint32_t pair) {
  if (s->counts[pair]++) return;
  uint32_t last = s->uncovered.items[--s->uncovered.count];
  s->uncovered.items[s->place[last] = s->place[pair]] = last;
}

static void uncover(search *s, uint32_t pair) {
  if (!--s->counts[pair]) s->uncovered.items[s->place[pair] = s->uncovered.count++] = pair;
}

static void count_row(search *s, const uint32_t *row, void (*change)(search *s, uint32_t pair)) {
  for (uint32_t a = 0; a < s->width; a++)
    for (uint32_t b = a + 1; b < s->width; b++) change(s, gw_pair_of(s->index, row[a], row[b]));
  spend(s, (uint64_t)s->width * s->width / 2);
}

static void clear(search *s) {
  const uint32_t *witness_of = s->request->witness_of;
  s->cells.count = s->uncovered.count = 0;
  for (uint32_t pair = s->index->count; pair--;) {
    s->weights[pair] = 1;
    s->counts[pair] = witness_of && witness_of[pair] == GW_NONE ? NOT_NEEDED : 1;
    uncover(s, pair);
  }
}

static void add_row(search *s, const uint32_t *row) {
  for (uint32_t i = 0; i < s->width; i++) GW_PUSH(s->arena, &s->cells, row[i]);
  count_row(s, row, cover);
}

static void set_cell(search *s, uint32_t *row, uint32_t class) {
  uint32_t column = s->index->column_of[class], old = row[column];
  for (uint32_t other = 0; other < s->width && old != class; other++) {
    if (other == column) continue;
    uncover(s, gw_pair_of(s->index, old, row[other]));
    cover(s, gw_pair_of(s->index, class, row[other]));
  }
  row[column] = class;
  spend(s, 2 * (uint64_t)s->width);
}

/* The weight of the pairs that the row would gain with `class`, less that of those it would lose.
 */
static int64_t gain_of(search *s, const uint32_t *row, uint32_t class) {
  uint32_t column = s->index->column_of[class], old = row[column];
  int64_t gain = 0;
  for (uint32_t other = 0; other < s->width && old != class; other++) {
    if (other == column) continue;
    uint32_t won = gw_pair_of(s->index, class, row[other]);
    uint32_t lost = gw_pair_of(s->index, old, row[other]);
    gain += s->counts[won] == 0 ? s->weights[won] : 0;
    gain -= s->counts[lost] == 1 ? s->weights[lost] : 0;
  }
  spend(s, 2 * (uint64_t)s->width);
  return gain;
}

static bool is_constrained(const search *s, uint32_t column) {
  return s->request->allows && s->request->is_constrained[column];
}

static bool may_set(search *s, uint32_t *row, uint32_t class) {
  uint32_t column = s->index->column_of[class], old = row[column];
  if (!is_constrained(s, column)) return true;
  row[column] = class;
  bool allowed = s->request->allows(s->request->context, row);
  row[column] = old;
  spend(s, CONSTRAINT_WORK * ((uint64_t)s->width + 10));
  return allowed;
}

static uint32_t random_class(search *s, uint32_t column) {
  return s->index->first_class[column] +
         gw_random_below(&s->random, gw_column_size(s->index, column));
}

static const uint32_t *witness_of(const search *s, uint32_t pair) {
  return s->request->witnesses + (size_t)s->request->witness_of[pair] * s->width;
}

/* Puts a pair into a row, with whatever else that takes. */
static void force_pair(search *s, uint32_t *row, uint32_t pair) {
  gw_class_pair classes = gw_classes_of(s->index, pair);
  set_cell(s, row, classes.first);
  set_cell(s, row, classes.second);
  for (uint32_t column = 0; column < s->width; column++)
    if (is_constrained(s, column) && !s->request->allows(s->request->context, row))
      set_cell(s, row, witness_of(s, pair)[column]);
}

static uint32_t any_uncovered(search *s) {
  return s->uncovered.items[gw_random_below(&s->random, s->uncovered.count)];
}

static void improve_cell(search *s, uint32_t *row, uint32_t column) {
  uint32_t best = row[column];
  int64_t most = 0;
  for (uint32_t class = s->index->first_class[column]; class < s->index->first_class[column + 1];
       class ++) {
    int64_t gain = gain_of(s, row, class);
    if (gain <= most || !may_set(s, row, class)) continue;
    most = gain;
    best = class;
  }
  set_cell(s, row, best);
}

static void build_greedily(search *s) {
  uint32_t *drawn = GW_NEW(s->arena, uint32_t, s->width);
  while (s->uncovered.count && !gw_task_cancelled()) {
    uint32_t pair = any_uncovered(s);
    gw_class_pair classes = gw_classes_of(s->index, pair);
    for (uint32_t column = 0; column < s->width; column++)
      drawn[column] =
          is_constrained(s, column) ? witness_of(s, pair)[column] : random_class(s, column);
    drawn[s->index->column_of[classes.first]] = classes.first;
    drawn[s->index->column_of[classes.second]] = classes.second;
    add_row(s, drawn);
    uint32_t *row = row_at(s, row_count(s) - 1);
    for (uint32_t column = 0; column < s->width; column++)
      if (row[column] != classes.first && row[column] != classes.second)
        improve_cell(s, row, column);
  }
}

/* Covers one more pair, in the row that has half of it and loses least. */
static void move(search *s) {
  uint32_t pair = any_uncovered(s), best_row = GW_NONE, best_class = 0, rows = row_count(s);
  gw_class_pair classes = gw_classes_of(s->index, pair);
  uint32_t first = s->index->column_of[classes.first], second = s->index->column_of[classes.second];
  int64_t most = INT64_MIN;
  s->moves++;
  for (uint32_t i = 0, at = gw_random_below(&s->random, rows); i < rows;
       i++, at = at + 1 < rows ? at + 1 : 0) {
    uint32_t *row = row_at(s, at);
    if (row[first] != classes.first && row[second] != classes.second) continue;
    uint32_t class = row[first] == classes.first ? classes.second : classes.first;
    if (s->moves - s->set_at[(size_t)at * s->width + s->index->column_of[class]] <= TABU_TENURE)
      continue;
    int64_t gain = gain_of(s, row, class);
    if (gain <= most || !may_set(s, row, class)) continue;
    most = gain;
    best_row = at;
    best_class = class;
  }
  spend(s, rows);
  s->weights[pair] += most <= 0;
  if (best_row == GW_NONE) {
    force_pair(s, row_at(s, gw_random_below(&s->random, rows)), pair);
    return;
  }
  set_cell(s, row_at(s, best_row), best_class);
  s->set_at[(size_t)best_row * s->width + s->index->column_of[best_class]] = s->moves;
}

/* Keeps the rows as the best if they can be made to cover all within the work. */
static bool mend(search *s, uint64_t limit) {
  while (s->uncovered.count && s->work < limit && !gw_task_cancelled()) move(s);
  if (s->uncovered.count) return false;
  s->best.count = row_count(s);
  memcpy(s->best.cells, s->cells.items, s->cells.count * sizeof(uint32_t));
  spend(s, s->cells.count / 4);
  return true;
}

static void drop_weakest_row(search *s) {
  uint32_t weakest = 0, fewest = UINT32_MAX;
  for (uint32_t at = 0; at < row_count(s) && fewest; at++) {
    const uint32_t *row = row_at(s, at);
    uint32_t own = 0;
    for (uint32_t a = 0; a < s->width; a++)
      for (uint32_t b = a + 1; b < s->width; b++)
        own += s->counts[gw_pair_of(s->index, row[a], row[b])] == 1;
    spend(s, (uint64_t)s->width * s->width / 2);
    if (own < fewest) weakest = at;
    if (own < fewest) fewest = own;
  }
  count_row(s, row_at(s, weakest), uncover);
  memmove(row_at(s, weakest), row_at(s, row_count(s) - 1), s->width * sizeof(uint32_t));
  s->cells.count -= s->width;
}

static uint32_t count_uncovered(const search *s, uint32_t a, uint32_t b) {
  const uint32_t *first = s->index->first_class;
  uint32_t count = 0;
  for (uint32_t x = first[a]; x < first[a + 1]; x++)
    for (uint32_t y = first[b]; y < first[b + 1]; y++)
      count += !s->counts[gw_pair_of(s->index, x, y)];
  return count;
}

/* The most pairs that two columns need, since each takes a row. */
static uint32_t fewest_rows(const search *s) {
  uint32_t most = 1;
  for (uint32_t a = 0; a < s->width; a++) {
    for (uint32_t b = a + 1; b < s->width; b++) {
      uint32_t needed = count_uncovered(s, a, b);
      if (needed > most) most = needed;
    }
  }
  return most;
}

/* Cell by cell from an allowed row, so that it stays one. */
static void add_constructed_row(search *s, const uint32_t *symbols, const bool *is_wide,
                                uint32_t *row) {
  for (uint32_t column = 0; column < s->width; column++) {
    uint32_t symbol = is_wide[column] ? *symbols++ : GW_NONE;
    uint32_t class = symbol < gw_column_size(s->index, column)
                         ? s->index->first_class[column] + symbol
                         : random_class(s, column);
    if (may_set(s, row, class)) row[column] = class;
  }
  add_row(s, row);
}

/* The wide columns are those that are at least as wide as the second widest. */
static void try_construction(search *s, uint64_t limit) {
  uint32_t widest = 0, second = 0, count = 0;
  for (uint32_t column = 0; column < s->width; column++) {
    uint32_t size = gw_column_size(s->index, column);
    if (size > second) second = size < widest ? size : widest;
    if (size > widest) widest = size;
  }
  bool *is_wide = GW_NEW(s->arena, bool, s->width);
  for (uint32_t column = 0; column < s->width; column++)
    count += is_wide[column] = gw_column_size(s->index, column) >= second;
  gw_rows made = gw_construct_array(s->arena, widest, count, s->best.count);
  if (!made.count) return;
  uint32_t *row = gw_copy(s->arena, s->best.cells, s->width * sizeof *row);
  clear(s);
  for (uint32_t i = 0; i < made.count; i++)
    add_constructed_row(s, made.cells + (size_t)i * count, is_wide, row);
  if (mend(s, limit)) return;
  clear(s);
  for (uint32_t i = 0; i < s->best.count; i++) add_row(s, s->best.cells + (size_t)i * s->width);
}

gw_rows gw_covering_array(gw_arena *arena, const gw_array_request *request) {
  gw_arena scratch = {0};
  uint32_t pairs = request->index->count;
  search s = {.arena = &scratch,
              .request = request,
              .index = request->index,
              .width = request->index->columns,
              .counts = GW_NEW(&scratch, uint32_t, pairs),
              .weights = GW_NEW(&scratch, uint32_t, pairs),
              .uncovered = {.items = GW_NEW(&scratch, uint32_t, pairs)},
              .place = GW_NEW(&scratch, uint32_t, pairs),
              .moves = TABU_TENURE};
  clear(&s);
  uint32_t fewest = fewest_rows(&s);
  build_greedily(&s);
  s.best =
      (gw_rows){gw_copy(arena, s.cells.items, s.cells.count * sizeof(uint32_t)), row_count(&s)};
  s.set_at = GW_NEW(&scratch, uint64_t, s.cells.count);
  uint64_t work =
      (uint64_t)pairs * WORK_PER_PAIR < MOST_WORK ? (uint64_t)pairs * WORK_PER_PAIR : MOST_WORK;
  uint64_t limit = s.work + work;
  if (s.best.count > fewest && !gw_task_cancelled()) try_construction(&s, s.work + work / 2);
  while (s.best.count > fewest && s.work < limit) {
    drop_weakest_row(&s);
    if (!mend(&s, limit)) break;
  }
  gw_arena_free(&scratch);
  return s.best;
}
