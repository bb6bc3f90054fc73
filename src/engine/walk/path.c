#include "engine/walk/path.h"

#include "engine/graph/findings.h"

static bool is_start(const gw_graph *graph, uint32_t element) {
  return element != GW_NONE && graph->models[graph->elements[element].model].start == element;
}

/* Adds the steps that lead from the last of `steps` up to and including `element`. */
static bool extend(gw_arena *arena, const gw_graph *graph, gw_indexes *steps, uint32_t element) {
  uint32_t last = steps->items[steps->count - 1], here = gw_landing(graph, last);
  if (here != last) GW_PUSH(arena, steps, here);
  if (here != last && here == element) return true;
  uint32_t source = graph->elements[element].source;
  if (source != here && !gw_can_jump(graph, here, element)) {
    if ((source != GW_NONE && gw_can_jump(graph, here, source)) ||
        (is_start(graph, source) && !gw_same_model(graph, here, source)))
      GW_PUSH(arena, steps, source);
    else if (!is_start(graph, element) || gw_same_model(graph, here, element))
      return false;
  }
  GW_PUSH(arena, steps, element);
  return true;
}

bool gw_path_complete(gw_arena *arena, const gw_graph *graph, uint32_t start, gw_indexes listed,
                      gw_indexes *steps, gw_error *err) {
  *steps = (gw_indexes){0};
  GW_PUSH(arena, steps, start);
  for (uint32_t i = listed.items[0] == start; i < listed.count; i++)
    if (!extend(arena, graph, steps, listed.items[i]))
      return gw_fail(err, GW_INVALID_INPUT,
                     "path[%u]: %s does not follow from '%s', where the walk stands by then", i,
                     gw_graph_place(graph, listed.items[i], arena),
                     gw_element_label(graph, steps->items[steps->count - 1]));
  uint32_t last = steps->items[steps->count - 1];
  if (graph->elements[last].kind == GW_EDGE) GW_PUSH(arena, steps, graph->elements[last].target);
  return true;
}

bool gw_follow_given_path(gw_decision *decision) {
  const gw_graph *graph = decision->walk->graph;
  uint32_t here = decision->cursor.position;
  uint32_t element = decision->walk->options.path.items[decision->cursor.step];
  return gw_decide_as_listed(decision, gw_move_to(graph, here, element), "the path");
}

bool gw_follow_predefined_path(gw_decision *decision) {
  const gw_walk *walk = decision->walk;
  uint32_t here = decision->cursor.position, model = walk->graph->elements[here].model;
  gw_indexes path = walk->graph->models[model].predefined_path;
  if (walk->progress.models[model].path_edges == path.count)
    return gw_refuse(
        decision, GW_UNREACHABLE,
        (gw_unreached){
            here, GW_NO_PATH,
            "the predefined path ends here, and the stop condition is not met; extend the "
            "path, or stop with the condition predefined_path"});
  uint32_t edge = path.items[walk->progress.models[model].path_edges];
  if (walk->graph->elements[edge].source == here)
    return gw_decide_as_listed(decision, (gw_move){.element = edge}, "the predefined path");
  return gw_refuse(
      decision, GW_UNREACHABLE,
      (gw_unreached){edge, GW_NO_PATH,
                     gw_format(decision->scratch,
                               "it is next in the predefined path, but does not leave '%s', where "
                               "the walk stands; correct predefinedPathEdgeIds",
                               gw_element_label(walk->graph, here))});
}
