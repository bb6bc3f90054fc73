#include "oracle/drawing.h"

#include "graphwalker/random.h"

planned first_trial(const gw_graph *graph) {
  return plan(graph, (gw_plan_request){.ambition = GW_GOOD_ENOUGH});
}

uint32_t draw(drawing *d, uint32_t bound) { return gw_random_below(&d->seed, bound); }

void add_edge(drawing *d, uint32_t from, uint32_t to, const char *label) {
  gw_text_add_format(&d->lines, "\nv_%u -> v_%u : e_%u%s%s", from, to, d->edges++,
                     *label ? " " : "", label);
}

void add_chord(drawing *d, const char *label) {
  uint32_t from = draw(d, d->vertices);
  add_edge(d, from, draw(d, d->vertices), label);
}

void set_up(drawing *d, uint32_t variables, const char *value) {
  gw_text_add(&d->lines, "* -> v_0 : e_In");
  for (uint32_t i = 0; i < variables; i++)
    gw_text_add_format(&d->lines, "\nINIT n%u = %s", i, value);
}

void add_ring(drawing *d, const char *label) {
  for (uint32_t i = 0; i < d->vertices; i++) add_edge(d, i, (i + 1) % d->vertices, label);
}

void fill(drawing *d, const char *(*label)(drawing *d)) {
  while (d->edges < 2 * d->vertices) add_chord(d, draw(d, 3) ? "" : label(d));
}

const gw_graph *graph_of_family(family *add_edges, uint32_t vertices, uint64_t seed) {
  gw_arena_reset(test_arena);
  drawing d = {{.arena = test_arena}, vertices, .seed = seed};
  add_edges(&d);
  return sketch(gw_text_string(&d.lines));
}

planned plan_drawn(family *add_edges, uint32_t vertices, uint64_t seed) {
  return first_trial(graph_of_family(add_edges, vertices, seed));
}

void check_at_most(planned made, uint64_t edges, uint64_t work) {
  CHECK_THAT(!made.missed && made.cost <= edges && made.work <= work,
             "%u missed, %u edges, %u work", made.missed, (unsigned)made.cost, (unsigned)made.work);
}
