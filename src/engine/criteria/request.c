#include "engine/criteria/request.h"

#include "engine/graph/findings.h"

bool gw_check_item_count(double count, const char *what, const char *advice, gw_error *err) {
  return count <= GW_MAX_ITEMS || gw_fail(err, GW_INVALID_GENERATOR,
                                          "there are %.15g %s, and a run can count at most %d; %s",
                                          count, what, GW_MAX_ITEMS, advice);
}

void gw_add_followers(const gw_subgraph *subgraph, uint32_t element, gw_indexes *edges,
                      gw_arena *arena) {
  const gw_graph *graph = subgraph->graph;
  uint32_t vertex = gw_landing(graph, element);
  GW_EACH (edge, gw_group(&graph->out_edges, vertex)) GW_PUSH(arena, edges, edge);
  gw_arena scratch = {0};
  GW_EACH (peer, gw_jump_destinations(&scratch, subgraph, vertex))
    GW_EACH (edge, gw_group(&graph->out_edges, peer)) GW_PUSH(arena, edges, edge);
  gw_arena_free(&scratch);
}

/* The one edge that can follow an element, if there is no way back from it; else GW_NONE. */
static uint32_t forced_edge(const gw_subgraph *subgraph, uint32_t element, gw_arena *scratch) {
  gw_indexes followers = {0};
  gw_add_followers(subgraph, element, &followers, scratch);
  uint32_t only = GW_NONE;
  GW_EACH (edge, followers) {
    if (!gw_walkable(subgraph, edge)) continue;
    if (only != GW_NONE || !gw_is_one_way(subgraph, edge)) return GW_NONE;
    only = edge;
  }
  return only;
}

const bool *gw_find_lead_in(gw_arena *arena, const gw_criterion_request *request) {
  const gw_graph *graph = request->whole->graph;
  bool *leads_in = GW_NEW(arena, bool, graph->element_count);
  for (uint32_t model = 0; model <= graph->model_count; model++) {
    uint32_t at = model < graph->model_count ? graph->models[model].start : request->start;
    if (at == GW_NONE || (at == request->start && request->may_reset) ||
        (!gw_is_jump(graph, at) && !gw_is_one_way(request->whole, at)))
      continue;
    for (; at != GW_NONE && !leads_in[at]; at = forced_edge(request->whole, at, arena))
      leads_in[at] = true;
  }
  return leads_in;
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
    if (label >= first.count)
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
