/* Models written as a few lines, and walks as one. Ids are the names.
 *
 *   v_A -> v_B : e_Go [guard] / action    an edge; from `*` it is the model's start edge
 *   v_A sharedState "HOME"                any other field of an element, as JSON
 *   model startElementId "v_A"            or of the model
 *   INIT script                           an action of the model
 *   MODEL Name                            begins another model
 */
#ifndef GW_TEST_SKETCH_H
#define GW_TEST_SKETCH_H
#include "graphwalker/walk.h"
#include "support/test.h"

const gw_graph *sketch(const char *lines);
const gw_graph *graph_of_json(const char *text);
uint32_t element_named(const gw_graph *graph, const char *name);
gw_indexes elements_named(const gw_graph *graph, const char *names);
const char *names_of(const gw_graph *graph, gw_indexes elements);

typedef struct {
  const gw_graph *graph;
  gw_walk *walk;
  gw_error err;
  gw_walk_options options;
  gw_reader parts[GW_PART_COUNT]; /* As last saved, */
  gw_indexes items;               /* with the coverage items so far. */
} run;

/* `generator` may be NULL for the models' own. The walk is freed by the next start in that slot. */
run *start_in(unsigned slot, const gw_graph *graph, const char *generator, gw_walk_options options);
static inline run *start(const gw_graph *graph, const char *generator, gw_walk_options options) {
  return start_in(0, graph, generator, options);
}
/* The names of the next steps, up to `most`. A step is followed by its arguments, and by `=` and
 * what it expects or by `~` and its alternatives. A reset has `^` before it and a stalled step `?`
 * after it, and a refusal ends the line with `!` and its reason. */
const char *steps(run *r, unsigned most);
/* Replaces the walk by one that is restored from its saved form. */
void save_and_restore(run *r);
void set_data(run *r, const char *script);
const char *data_of(const run *r, uint32_t model);
const char *unreached(const run *r); /* As `name:cause`, in order. */

/* All the steps of an offline walk. */
const char *walk_of(const gw_graph *graph, const char *generator, uint64_t seed);
unsigned length_of(const char *walk);
const char *last_of(const char *walk);
const char *edges_of(const char *walk);
#endif
