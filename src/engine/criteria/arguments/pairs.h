/* Numbers the pairs of a table whose columns each have some classes. Classes are numbered in one
 * row, column by column, and a row of the table holds one such number for each column. */
#ifndef GW_ARGUMENT_PAIRS_H
#define GW_ARGUMENT_PAIRS_H
#include "engine/graph/groups.h"

typedef struct {
  uint32_t columns, classes, count;
  uint32_t *first_class; /* By column, and one past the last. */
  uint32_t *column_of;   /* By class. */
  uint32_t *offset;      /* By class: add a class of a later column to get their pair. */
} gw_pair_index;

double gw_count_pairs(gw_indexes sizes);
gw_pair_index gw_pair_index_of(gw_arena *arena, gw_indexes sizes); /* O(classes). */

/* For classes of different columns, in any order. */
static inline uint32_t gw_pair_of(const gw_pair_index *index, uint32_t a, uint32_t b) {
  return a < b ? index->offset[a] + b : index->offset[b] + a;
}

typedef struct {
  uint32_t first, second;
} gw_class_pair;
gw_class_pair gw_classes_of(const gw_pair_index *index, uint32_t pair); /* O(log classes). */

static inline uint32_t gw_column_size(const gw_pair_index *index, uint32_t column) {
  return index->first_class[column + 1] - index->first_class[column];
}

/* Rows, one after another. */
typedef struct {
  uint32_t *cells;
  uint32_t count;
} gw_rows;
#endif
