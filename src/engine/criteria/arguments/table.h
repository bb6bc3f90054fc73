/* The pairs of classes of one edge, which of them its guard allows, and rows that cover those. */
#ifndef GW_ARGUMENT_TABLE_H
#define GW_ARGUMENT_TABLE_H
#include "engine/criteria/arguments/pairs.h"
#include "engine/criteria/arguments/samples.h"

/* A column is a parameter. A single one gets a second column, with one class that means nothing, so
 * that each of its classes is in one pair. */
typedef struct {
  const gw_graph *graph;
  uint32_t edge;
  gw_pair_index index;
  const gw_class **classes; /* By class of the index. */
  bool *is_constrained;     /* By column. */
  bool has_boundaries;      /* Some class moves. */

  /* The rest is zeroed if every pair counts. */
  uint32_t *witness_of; /* By pair: an allowed row that shows it to be allowed, or GW_NONE. */
  gw_indexes witnesses; /* Their cells. */
  gw_data_samples data; /* Each of those is allowed with one of these. */
  bool *is_undecided;   /* By pair, if it has no witness. */
} gw_argument_table;

/* One for each column. */
gw_indexes gw_column_sizes(gw_arena *arena, const gw_signature *signature,
                           const gw_class_list *classes);
/* In `arena`. It borrows `classes`. */
gw_argument_table gw_argument_table_of(gw_arena *arena, const gw_graph *graph, uint32_t edge,
                                       const gw_class_list *classes);
/* witnesses.c: fills in the rest, with about `work` for the samples after the first. */
void gw_find_witnesses(gw_arena *arena, gw_argument_table *table, gw_edge_samples samples,
                       uint64_t work);

/* Arguments for a row, in the heap of the prober's machine; NULL if it finds none. */
const gw_value *gw_row_arguments(const gw_argument_table *table, gw_prober *prober,
                                 const uint32_t *row);
/* The same if the guard allows them, and else NULL. */
const gw_value *gw_open_arguments(const gw_argument_table *table, gw_prober *prober,
                                  const uint32_t *row);
/* As gw_guard_distance; infinite if it finds no arguments. */
double gw_row_distance(const gw_argument_table *table, gw_prober *prober, const uint32_t *row);
/* Few rows that cover the allowed pairs, in `arena`. */
gw_rows gw_cover_table(gw_arena *arena, const gw_argument_table *table);
#endif
