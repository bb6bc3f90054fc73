#include "engine/criteria/request.h"

#include "engine/graph/findings.h"

bool gw_check_item_count(double count, const char *what, const char *advice, gw_error *err) {
  return count <= GW_MAX_ITEMS || gw_fail(err, GW_INVALID_GENERATOR,
                                          "there are %.15g %s, and a run can count at most %d; %s",
                                          count, what, GW_MAX_ITEMS, advice);
}

struct gw_namer {
  const gw_graph *graph;
  bool *is_ambiguous; /* By element. */
};

const gw_namer *gw_namer_new(gw_arena *arena, const gw_graph *graph) {
  gw_namer *namer = GW_NEW(arena, gw_namer, 1);
  *namer = (gw_namer){graph, GW_NEW(arena, bool, graph->element_count)};
  gw_arena scratch = {0};
  gw_table labels = {.arena = &scratch};
  gw_indexes first = {0}; /* By label. */
  for (uint32_t i = 0; i < graph->element_count; i++) {
    uint32_t label = gw_table_add(&labels, 0, gw_element_label(graph, i));
    if (label == first.count)
      GW_PUSH(&scratch, &first, i);
    else
      namer->is_ambiguous[i] = namer->is_ambiguous[first.items[label]] = true;
  }
  gw_arena_free(&scratch);
  return namer;
}

void gw_name_element(const gw_namer *namer, uint32_t element, gw_text *out) {
  const gw_graph *graph = namer->graph;
  gw_text_add(out, gw_element_label(graph, element));
  if (!namer->is_ambiguous[element]) return;
  gw_text_add_format(out, " (%s", graph->elements[element].written->id);
  if (graph->model_count > 1)
    gw_text_add_format(out, " of %s", gw_model_label(graph, graph->elements[element].model));
  gw_text_add_char(out, ')');
}
