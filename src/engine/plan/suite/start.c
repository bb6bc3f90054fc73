#include "engine/plan/suite/start.h"

gw_walk *gw_walk_to_place(const gw_graph *graph, gw_walk_options options, uint32_t element,
                          gw_start *start, gw_error *err) {
  options.has_start = true;
  options.start = element;
  options.path = (gw_indexes){&element, 1, 0};
  gw_walk *walk = gw_walk_new(graph, &options, err);
  if (!walk) return NULL;
  while (gw_walk_has_next(walk))
    if (!gw_walk_next(walk, 0, err)) {
      gw_walk_free(walk);
      return NULL;
    }
  *start =
      (gw_start){element, {gw_data_slots(gw_walk_data(walk)), gw_landing(graph, element), false}};
  return walk;
}
