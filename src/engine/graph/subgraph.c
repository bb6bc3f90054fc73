#include "engine/graph/subgraph.h"

#include <stdlib.h>
#include <string.h>

#include "engine/graph/components.h"

void gw_slice_add(const gw_program *program, gw_indexes slots, bool *slice, gw_arena *scratch) {
  gw_indexes pending = {0};
  for (;;) {
    GW_EACH (slot, slots) {
      if (!slice[slot]) GW_PUSH(scratch, &pending, slot);
      slice[slot] = true;
    }
    if (!pending.count) return;
    slots = gw_slot_describe(program, pending.items[--pending.count])->inputs;
  }
}

static void avoid(gw_subgraph *subgraph, uint32_t element) {
  if (gw_walkable(subgraph, element)) subgraph->access[element] = GW_AVOIDED;
}

static void set_access(gw_subgraph *subgraph, const gw_walk_options *options) {
  const gw_graph *graph = subgraph->graph;
  for (uint32_t i = 0; i < graph->element_count; i++)
    if (graph->elements[i].blocked && !options->walk_blocked) subgraph->access[i] = GW_BLOCKED;
  GW_EACH (element, options->avoid) {
    avoid(subgraph, element);
    GW_EACH (edge, gw_group(&graph->out_edges, element)) avoid(subgraph, edge);
    GW_EACH (edge, gw_group(&graph->in_edges, element)) avoid(subgraph, edge);
  }
}

static int by_item(const void *a, const void *b) {
  uint32_t first = ((const gw_pair *)a)->item, second = ((const gw_pair *)b)->item;
  return (first > second) - (first < second);
}

/* Adds for each set of several states the vertices that `pairs` has for any of them, in order. */
static void add_shared_sets(const gw_graph *graph, gw_pairs *pairs, gw_arena *scratch) {
  uint32_t next_set = graph->shared_states.keys.count;
  gw_groups of_state = gw_groups_of(scratch, next_set, *pairs);
  uint32_t *added_to = gw_no_indexes(scratch, graph->element_count);
  for (uint32_t i = 0; i < graph->element_count; i++) {
    if (graph->elements[i].shared_state != next_set) continue;
    uint32_t first = pairs->count;
    GW_EACH (state, gw_group(&graph->shared_states_of, i))
      GW_EACH (peer, gw_group(&of_state, state)) {
        if (added_to[peer] != next_set) GW_PUSH(scratch, pairs, (gw_pair){next_set, peer});
        added_to[peer] = next_set;
      }
    if (pairs->count > first)
      qsort(pairs->items + first, pairs->count - first, sizeof(gw_pair), by_item);
    next_set++;
  }
}

static gw_groups find_shared(const gw_subgraph *subgraph, gw_arena *arena, gw_arena *scratch) {
  const gw_graph *graph = subgraph->graph;
  gw_pairs pairs = {0};
  for (uint32_t state = 0; state < graph->shared_states.keys.count; state++) {
    uint32_t first = pairs.count;
    GW_EACH (vertex, gw_group(&graph->shared_vertices, state))
      if (gw_walkable(subgraph, vertex)) GW_PUSH(scratch, &pairs, (gw_pair){state, vertex});
    if (pairs.count > first &&
        gw_same_model(graph, pairs.items[first].item, pairs.items[pairs.count - 1].item))
      pairs.count = first;
  }
  if (graph->shared_set_count > graph->shared_states.keys.count)
    add_shared_sets(graph, &pairs, scratch);
  return gw_groups_of(arena, graph->shared_set_count, pairs);
}

static void find_components(gw_subgraph *subgraph, gw_arena *scratch) {
  const gw_graph *graph = subgraph->graph;
  gw_pairs links = {0};
  gw_indexes vertices = {0};
  for (uint32_t i = 0; i < graph->element_count; i++) {
    const gw_graph_element *element = &graph->elements[i];
    if (element->kind == GW_VERTEX)
      GW_PUSH(scratch, &vertices, i);
    else if (gw_walkable(subgraph, i) && element->source != GW_NONE)
      GW_PUSH(scratch, &links, (gw_pair){element->source, element->target});
  }
  /* A ring through a state's vertices connects as much as all the jumps between them do. */
  for (uint32_t state = 0; state < graph->shared_states.keys.count; state++) {
    gw_indexes ring = gw_group(&subgraph->shared, state);
    for (uint32_t i = 0; i < ring.count; i++)
      GW_PUSH(scratch, &links, (gw_pair){ring.items[i], ring.items[(i + 1) % ring.count]});
  }
  gw_groups successors = gw_groups_of(scratch, graph->element_count, links);
  subgraph->component_count = gw_number_components(&successors, graph->element_count, vertices,
                                                   subgraph->component, scratch);
  for (uint32_t i = 0; i < graph->element_count; i++)
    subgraph->component[i] = subgraph->component[gw_landing(graph, i)];
}

static void find_always_open(gw_subgraph *subgraph) {
  const gw_graph *graph = subgraph->graph;
  for (uint32_t i = 0; i < graph->element_count; i++) {
    const gw_graph_element *element = &graph->elements[i];
    if (element->kind == GW_VERTEX) /* It comes before its edges. */
      subgraph->always_open[i] = gw_group(&graph->out_edges, i).count > 0;
    else if (element->source != GW_NONE &&
             (element->guard || element->signature || !gw_walkable(subgraph, i)))
      subgraph->always_open[element->source] = false;
  }
}

bool *gw_relevant_slots(gw_arena *arena, const gw_subgraph *subgraph) {
  const gw_graph *graph = subgraph->graph;
  gw_arena scratch = {0};
  bool *relevant = GW_NEW(arena, bool, gw_program_slot_count(graph->program));
  for (uint32_t i = 0; i < graph->element_count; i++) {
    const gw_graph_element *edge = &graph->elements[i];
    if (edge->guard && (gw_walkable(subgraph, i) || edge->next_result != GW_NONE))
      gw_slice_add(graph->program, gw_script_describe(edge->guard)->reads, relevant, &scratch);
    if (edge->signature)
      gw_slice_add(graph->program, edge->signature->list_reads, relevant, &scratch);
  }
  for (uint32_t i = 0; i < graph->tests.count; i++)
    if (graph->tests.items[i].script)
      gw_slice_add(graph->program, gw_script_describe(graph->tests.items[i].script)->reads,
                   relevant, &scratch);
  gw_arena_free(&scratch);
  return relevant;
}

gw_subgraph gw_subgraph_of(gw_arena *arena, const gw_graph *graph, const gw_walk_options *options) {
  gw_arena scratch = {0};
  gw_subgraph subgraph = {
      .graph = graph,
      .start = options->has_start ? options->start : GW_NONE,
      .access = GW_NEW(arena, uint8_t, graph->element_count),
      .component = gw_no_indexes(arena, graph->element_count),
      .always_open = GW_NEW(arena, bool, graph->element_count),
  };
  set_access(&subgraph, options);
  subgraph.shared = find_shared(&subgraph, arena, &scratch);
  find_components(&subgraph, &scratch);
  find_always_open(&subgraph);
  subgraph.relevant = gw_relevant_slots(arena, &subgraph);
  gw_arena_free(&scratch);
  return subgraph;
}

gw_indexes gw_jump_destinations(gw_arena *arena, const gw_subgraph *subgraph, uint32_t vertex) {
  const gw_graph *graph = subgraph->graph;
  gw_indexes found = {0};
  bool changes = false;
  GW_EACH (peer, gw_shared_with(subgraph, vertex)) {
    if (!gw_can_jump(graph, vertex, peer)) continue;
    GW_PUSH(arena, &found, peer);
    changes |= gw_is_interchange(graph, peer);
  }
  if (!changes) return found;
  gw_arena scratch = {0};
  bool *is_known = GW_NEW(&scratch, bool, graph->element_count);
  is_known[vertex] = true;
  GW_EACH (peer, found) is_known[peer] = true;
  for (uint32_t i = 0; i < found.count; i++) {
    uint32_t at = found.items[i];
    GW_EACH (peer, gw_is_interchange(graph, at) ? gw_shared_with(subgraph, at) : (gw_indexes){0}) {
      if (is_known[peer] || !gw_can_jump(graph, at, peer)) continue;
      is_known[peer] = true;
      GW_PUSH(arena, &found, peer);
    }
  }
  gw_arena_free(&scratch);
  return found;
}

void gw_subgraph_set_access(gw_subgraph *subgraph, gw_indexes edges, gw_element_access access) {
  gw_arena scratch = {0};
  GW_EACH (edge, edges) subgraph->access[edge] = (uint8_t)access;
  memset(subgraph->component, 0xff, subgraph->graph->element_count * sizeof(uint32_t));
  find_components(subgraph, &scratch);
  find_always_open(subgraph);
  gw_arena_free(&scratch);
}
