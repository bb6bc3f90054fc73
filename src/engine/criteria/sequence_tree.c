#include "engine/criteria/sequence_tree.h"

#include <stdlib.h>

static bool is_counted_edge(const gw_criterion_request *request, uint32_t element) {
  return !gw_is_jump(request->whole->graph, element) && gw_is_counted(request, element);
}

/* The most sequences that any length up to `length` has, or those of the last if they are too many.
 */
static double count_sequences(const gw_criterion_request *request, uint32_t length) {
  const gw_graph *graph = request->whole->graph;
  gw_arena scratch = {0};
  double *leaving = NULL; /* By vertex: the sequences so far that an edge from there continues. */
  double count = 0, most = 0;
  for (uint32_t edges = 1; edges <= length; edges++) {
    double *arriving = GW_NEW(&scratch, double, graph->element_count);
    count = 0;
    for (uint32_t edge = 0; edge < graph->element_count; edge++) {
      if (!is_counted_edge(request, edge)) continue;
      uint32_t source = graph->elements[edge].source;
      double ways = !leaving ? 1 : source == GW_NONE ? 0 : leaving[source];
      arriving[graph->elements[edge].target] += ways;
      count += ways;
    }
    if (count > most) most = count;
    leaving = gw_copy(&scratch, arriving, graph->element_count * sizeof *arriving);
    for (uint32_t vertex = 0; vertex < graph->element_count; vertex++) {
      gw_arena peers = {0};
      GW_EACH (peer, gw_jump_destinations(&peers, request->whole, vertex))
        leaving[peer] += arriving[vertex];
      gw_arena_free(&peers);
    }
  }
  gw_arena_free(&scratch);
  return count > GW_MAX_ITEMS ? count : most;
}

static uint32_t child_of(const gw_sequence_tree *tree, uint32_t node, uint32_t edge) {
  const gw_sequence *nodes = tree->nodes.items;
  uint32_t low = nodes[node].first_child;
  uint32_t end = node + 1 < tree->first_whole ? nodes[node + 1].first_child : tree->nodes.count;
  for (uint32_t high = end; low < high;) {
    uint32_t middle = (low + high) / 2;
    if (nodes[middle].edge < edge)
      low = middle + 1;
    else
      high = middle;
  }
  return low < end && nodes[low].edge == edge ? low : GW_NONE;
}

static int by_edge(const void *a, const void *b) {
  uint32_t first = ((const gw_sequence *)a)->edge, second = ((const gw_sequence *)b)->edge;
  return (first > second) - (first < second);
}

static void add_children(const gw_criterion_request *request, gw_sequence_tree *tree, uint32_t node,
                         gw_indexes *followers, gw_arena *scratch) {
  uint32_t first = tree->nodes.items[node].first_child = tree->nodes.count;
  followers->count = 0;
  if (node) gw_add_followers(request->whole, tree->nodes.items[node].edge, followers, scratch);
  for (uint32_t i = 0; !node && i < request->whole->graph->element_count; i++)
    GW_PUSH(scratch, followers, i);
  GW_EACH (edge, *followers)
    if (is_counted_edge(request, edge))
      GW_PUSH(request->arena, &tree->nodes, (gw_sequence){.edge = edge, .parent = node});
  qsort(tree->nodes.items + first, tree->nodes.count - first, sizeof(gw_sequence), by_edge);
}

bool gw_sequence_tree_make(const gw_criterion_request *request, uint32_t length,
                           gw_sequence_tree *tree, gw_error *err) {
  if (!gw_check_item_count(count_sequences(request, length),
                           length == 2 ? "pairs of edges" : "sequences of edges",
                           "ask for shorter ones, or use explore, which samples them", err))
    return false;
  gw_arena scratch = {0};
  gw_indexes followers = {0};
  *tree = (gw_sequence_tree){0};
  GW_PUSH(request->arena, &tree->nodes, (gw_sequence){.edge = GW_NONE});
  for (uint32_t edges = 0; edges < length; edges++)
    for (uint32_t end = tree->nodes.count; tree->first_whole < end; tree->first_whole++)
      add_children(request, tree, tree->first_whole, &followers, &scratch);
  gw_arena_free(&scratch);
  for (uint32_t i = 1; i < tree->nodes.count; i++) {
    gw_sequence *node = &tree->nodes.items[i];
    if (node->parent)
      node->suffix = child_of(tree, tree->nodes.items[node->parent].suffix, node->edge);
  }
  return true;
}

uint32_t gw_sequence_step(const gw_sequence_tree *tree, uint32_t *history, uint32_t edge) {
  uint32_t node = child_of(tree, *history, edge);
  if (node == GW_NONE)
    node = child_of(tree, 0, edge); /* After a jump that was made for its vertex. */
  if (node == GW_NONE) node = 0;
  bool is_whole = node >= tree->first_whole;
  *history = is_whole ? tree->nodes.items[node].suffix : node;
  return is_whole ? node : GW_NONE;
}

uint32_t gw_sequence_head(const gw_sequence_tree *tree, uint32_t node) {
  while (tree->nodes.items[node].parent) node = tree->nodes.items[node].parent;
  return tree->nodes.items[node].edge;
}
