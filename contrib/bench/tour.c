#include "tour.h"

#include <string.h>

#include "engine/search/flow.h"
#include "graphwalker/random.h"
#include "graphwalker/table.h"

typedef struct {
  gw_table nodes;
  GW_LIST(gw_flow_arc) arcs;
  gw_indexes edge_of_arc;
  uint32_t start, start_edge; /* Where the walk stands after its start element, and that edge. */
  uint32_t street_count;      /* The arcs that are edges; the others end the walk. */
  int64_t *times;             /* By arc, the start element aside. */
} postman;

static bool is_start(const postman *p, const gw_model *model, const gw_element *element) {
  return p->start == GW_NONE && model->start_element_id &&
         strcmp(model->start_element_id, element->id) == 0;
}

static void add_model(gw_arena *arena, postman *p, const gw_model *model, uint32_t scope,
                      uint32_t first_edge) {
  gw_table ids = {.arena = arena};
  uint32_t *node_of = GW_NEW(arena, uint32_t, model->vertices.count);
  for (uint32_t v = 0; v < model->vertices.count; v++) {
    const gw_element *vertex = &model->vertices.items[v];
    bool shared = vertex->shared_states.count && *vertex->shared_states.items[0];
    uint32_t node = gw_table_add(&p->nodes, shared ? GW_NONE : scope,
                                 shared ? vertex->shared_states.items[0] : vertex->id);
    node_of[gw_table_add(&ids, 0, vertex->id)] = vertex->blocked ? GW_NONE : node;
    if (is_start(p, model, vertex)) p->start = node;
  }
  for (uint32_t e = 0; e < model->edges.count; e++) {
    const gw_element *edge = &model->edges.items[e];
    uint32_t from = edge->source_id ? gw_table_find(&ids, 0, edge->source_id) : GW_NONE;
    uint32_t to = edge->target_id ? gw_table_find(&ids, 0, edge->target_id) : GW_NONE;
    if (to == GW_NONE || edge->blocked || node_of[to] == GW_NONE) continue;
    if (from != GW_NONE && node_of[from] == GW_NONE) continue;
    if (is_start(p, model, edge)) {
      p->start = node_of[to];
      p->start_edge = first_edge + e;
    }
    if (from == GW_NONE) continue;
    GW_PUSH(arena, &p->arcs, (gw_flow_arc){node_of[from], node_of[to], 1});
    GW_PUSH(arena, &p->edge_of_arc, first_edge + e);
  }
}

static bool all_streets_are_reached(gw_arena *arena, const postman *p) {
  bool *reached = GW_NEW(arena, bool, p->nodes.keys.count);
  reached[p->start] = true;
  uint32_t missing = GW_NONE, before;
  do {
    before = missing;
    missing = 0;
    for (uint32_t a = 0; a < p->street_count; a++) {
      if (reached[p->arcs.items[a].from])
        reached[p->arcs.items[a].to] = true;
      else
        missing++;
    }
  } while (missing > 0 && missing < before);
  return missing == 0;
}

static bool solve(gw_arena *arena, const gw_document *document, postman *p) {
  *p = (postman){.nodes = {.arena = arena}, .start = GW_NONE, .start_edge = GW_NONE};
  for (uint32_t m = 0, edges = 0; m < document->models.count; m++) {
    add_model(arena, p, &document->models.items[m], m, edges);
    edges += document->models.items[m].edges.count;
  }
  p->street_count = p->arcs.count;
  if (p->start == GW_NONE || !all_streets_are_reached(arena, p)) return false;

  uint32_t end = p->nodes.keys.count;
  int64_t *supply = GW_NEW(arena, int64_t, (size_t)end + 1);
  p->times = GW_NEW(arena, int64_t, p->street_count);
  for (uint32_t a = 0; a < p->street_count; a++) {
    p->times[a] = p->edge_of_arc.items[a] != p->start_edge;
    supply[p->arcs.items[a].to] += p->times[a];
    supply[p->arcs.items[a].from] -= p->times[a];
  }
  supply[p->start]++;
  supply[end]--;
  for (uint32_t n = 0; n < end; n++) GW_PUSH(arena, &p->arcs, (gw_flow_arc){n, end, 0});
  gw_flow repeats = {0};
  if (!gw_flow_solve(arena, &(gw_network){end + 1, p->arcs.count, p->arcs.items, supply}, &repeats))
    return false;
  for (uint32_t a = 0; a < p->street_count; a++) p->times[a] += repeats.flow[a];
  return true;
}

uint64_t tour_length(gw_arena *arena, const gw_document *document) {
  postman p;
  if (!solve(arena, document, &p)) return 0;
  uint64_t length = p.start_edge != GW_NONE;
  for (uint32_t a = 0; a < p.street_count; a++) length += (uint64_t)p.times[a];
  return length;
}

/* Uses up one traversal of a random arc among `exits`; GW_NONE if none is left. */
static uint32_t take_exit(postman *p, gw_indexes *exits, uint64_t *seed) {
  while (exits->count > 0) {
    uint32_t *arc = &exits->items[gw_random_below(seed, exits->count)];
    if (p->times[*arc]-- > 0) return *arc;
    *arc = exits->items[--exits->count];
  }
  return GW_NONE;
}

/* Hierholzer's method, which finds the walk from its end. */
gw_indexes tour_edges(gw_arena *arena, const gw_document *document, uint64_t seed) {
  postman p;
  gw_indexes trail = {0}, reversed = {0}, edges = {0};
  if (!solve(arena, document, &p)) return edges;
  gw_indexes *exits = GW_NEW(arena, gw_indexes, p.nodes.keys.count);
  for (uint32_t a = 0; a < p.street_count; a++) GW_PUSH(arena, &exits[p.arcs.items[a].from], a);
  for (uint32_t at = p.start;;) {
    uint32_t arc = take_exit(&p, &exits[at], &seed);
    if (arc != GW_NONE) {
      GW_PUSH(arena, &trail, arc);
      at = p.arcs.items[arc].to;
      continue;
    }
    if (trail.count == 0) break;
    arc = trail.items[--trail.count];
    GW_PUSH(arena, &reversed, p.edge_of_arc.items[arc]);
    at = p.arcs.items[arc].from;
  }
  if (p.start_edge != GW_NONE) GW_PUSH(arena, &edges, p.start_edge);
  while (reversed.count > 0) GW_PUSH(arena, &edges, reversed.items[--reversed.count]);
  return edges;
}
