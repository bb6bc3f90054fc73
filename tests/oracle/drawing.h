/* Draws seeded models with guards, and plans one greedy trial on them. */
#ifndef GW_TEST_DRAWING_H
#define GW_TEST_DRAWING_H
#include "oracle/planning.h"

typedef struct {
  gw_text lines;
  uint32_t vertices, edges;
  uint64_t seed;
} drawing;
typedef void family(drawing *d);

#define TEXT(...) gw_format(test_arena, __VA_ARGS__)

uint32_t draw(drawing *d, uint32_t bound);
/* Begins a model whose variables are n0, n1 and so on. */
void set_up(drawing *d, uint32_t variables, const char *value);
/* `label` is a guard in brackets, an action after a slash, or both. */
void add_edge(drawing *d, uint32_t from, uint32_t to, const char *label);
void add_chord(drawing *d, const char *label);
void add_ring(drawing *d, const char *label);
/* Until there are two edges for a vertex. One chord in three has a label. */
void fill(drawing *d, const char *(*label)(drawing *d));

/* Resets the test's arena. */
const gw_graph *graph_of_family(family *add_edges, uint32_t vertices, uint64_t seed);
planned first_trial(const gw_graph *graph);
planned plan_drawn(family *add_edges, uint32_t vertices, uint64_t seed);
/* Each bound lies between what the model takes, and what it takes if its test's name is untrue. */
void check_at_most(planned made, uint64_t edges, uint64_t work);
#endif
