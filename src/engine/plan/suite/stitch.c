/* The postman's tour over the charted part of a space, where a walk may end anywhere and begin
 * again at the start. A place is a vertex with its data, so every path through places is legal. */
#include "engine/plan/suite/sketch.h"
#include "engine/plan/tour.h"

/* How many arcs of the nodes nearest to the start the tour may use, if there are variables. */
enum { NEAR_ARCS = 30 * 1000 };
/* Every path ends in the hub, from where the tour ends too or restarts. */
enum { SINK, HUB, FIRST_PLACE };

/* A shared vertex has a node for arriving and one for leaving, so that no jump follows a jump. */
typedef struct {
  uint32_t arrival, departure;
  bool has_edges, has_jumps;
} place;

typedef struct {
  gw_sketcher *sketcher;
  gw_space *space;
  gw_arena *arena;
  gw_tuples place_keys;
  GW_LIST(place) places;
  gw_tuples arc_keys; /* Numbers the arcs: both ends, and the element. */
  gw_arcs moves;      /* By arc; `to` is GW_NONE if it is no move. */
  gw_tour_network network;
} stitcher;

static const gw_arc no_move = {.element = GW_NONE, .to = GW_NONE};

static uint32_t add_arc(stitcher *s, gw_flow_arc arc, gw_arc move) {
  uint32_t index = gw_tuples_add(&s->arc_keys, (uint32_t[]){arc.from, arc.to, move.element});
  if (index < s->moves.count) return index;
  GW_PUSH(s->arena, &s->moves, move);
  GW_PUSH(s->arena, &s->network.arcs, arc);
  GW_PUSH(s->arena, &s->network.required, false);
  return index;
}

/* Valid until the next call. */
static place *place_of(stitcher *s, uint32_t node) {
  gw_node_key at = gw_space_node(s->space, node);
  uint32_t index = gw_tuples_add(&s->place_keys, (uint32_t[]){at.vertex, at.data});
  if (index < s->places.count) return &s->places.items[index];
  uint32_t arrival = s->network.node_count++, departure = arrival;
  if (gw_shared_with(s->space->effort->subgraph, at.vertex).count) {
    departure = s->network.node_count++;
    add_arc(s, (gw_flow_arc){arrival, departure, 0}, no_move);
  }
  add_arc(s, (gw_flow_arc){departure, HUB, 0}, no_move);
  GW_PUSH(s->arena, &s->places, (place){.arrival = arrival, .departure = departure});
  return &s->places.items[index];
}

static uint32_t add_move(stitcher *s, uint32_t from, gw_arc move) {
  place source = *place_of(s, from), target = *place_of(s, move.to);
  if (!gw_is_jump(s->space->graph, move.element))
    return add_arc(s, (gw_flow_arc){source.departure, target.arrival, GW_EDGE_COST}, move);
  if (gw_space_node(s->space, move.to).jumped)
    return add_arc(s, (gw_flow_arc){source.arrival, target.departure, 1}, move);
  /* A jump made to visit a vertex frees the walk to jump again. It is not for making twice. */
  return add_arc(s, (gw_flow_arc){source.arrival, target.arrival, INT32_MAX}, move);
}

static void require(stitcher *s, uint32_t from, gw_arc move) {
  uint32_t arc = add_move(s, from, move);
  s->network.required.items[arc] = true;
}

/* Adds the moves from a node. */
static void include(stitcher *s, uint32_t node) {
  place *here = place_of(s, node);
  bool jumped = gw_space_node(s->space, node).jumped;
  if (jumped ? here->has_edges : here->has_jumps) return;
  here->has_edges = true;
  here->has_jumps |= !jumped;
  gw_arcs arcs = gw_space_arcs(s->space, node);
  for (uint32_t i = 0; i < arcs.count; i++)
    if (gw_passable(arcs.items[i])) add_move(s, node, arcs.items[i]);
}

static stitcher stitcher_new(gw_arena *arena, gw_sketcher *sketcher) {
  const gw_atlas *atlas = &sketcher->atlas;
  stitcher s = {.sketcher = sketcher,
                .space = atlas->space,
                .arena = arena,
                .place_keys = {.arena = arena, .width = 2},
                .arc_keys = {.arena = arena, .width = 3},
                .network = {.node_count = FIRST_PLACE, .sink = SINK}};
  s.network.start = place_of(&s, atlas->root)->arrival;
  /* A flow is improved cycle by cycle and a cycle restarts once, so half an edge breaks ties. */
  int64_t cost = GW_EDGE_COST / 2 + (gw_is_jump(s.space->graph, atlas->start) ? 0 : GW_EDGE_COST);
  add_arc(&s, (gw_flow_arc){HUB, s.network.start, cost},
          (gw_arc){.element = GW_RESTART, .to = atlas->root});
  add_arc(&s, (gw_flow_arc){HUB, SINK, 0}, no_move);
  GW_EACH (node, atlas->charted)
    if (!s.space->columns.count || s.moves.count < NEAR_ARCS) include(&s, node);
  return s;
}

/* Of the arcs that are left at `node`, the last exit comes last. */
static uint32_t next_arc(const gw_tour *tour, uint32_t node, uint32_t *passed) {
  gw_indexes arcs = gw_group(&tour->arcs_from, node);
  for (; passed[node] < arcs.count; passed[node]++) {
    uint32_t arc = arcs.items[passed[node]];
    if (tour->remaining[arc] > (arc == tour->last_exit[node])) return arc;
  }
  return tour->last_exit[node];
}

static gw_arcs walk_tour(stitcher *s, gw_arena *arena) {
  gw_sketcher *sketcher = s->sketcher;
  gw_arcs sketch = {0};
  gw_tour tour = {0};
  if (!gw_tour_over(s->arena, s->space->effort, &s->network, &tour)) return sketch;
  uint32_t *passed = GW_NEW(s->arena, uint32_t, s->network.node_count);
  uint64_t length = 0;
  GW_PUSH(arena, &sketch, (gw_arc){.element = GW_RESTART, .to = sketcher->atlas.root});
  for (uint32_t node = s->network.start; node != SINK && length <= sketcher->longest;) {
    uint32_t arc = next_arc(&tour, node, passed);
    tour.remaining[arc]--;
    node = s->network.arcs.items[arc].to;
    if (s->moves.items[arc].to == GW_NONE) continue;
    GW_PUSH(arena, &sketch, s->moves.items[arc]);
    length += gw_length_of(&sketcher->atlas, s->moves.items[arc]);
  }
  sketcher->overflowed |= length > sketcher->longest;
  return sketch;
}

gw_arcs gw_stitch(gw_arena *arena, gw_sketcher *sketcher, gw_arcs sketch) {
  gw_arena scratch = {0};
  stitcher s = stitcher_new(&scratch, sketcher);
  const bool *vital = gw_vital_moves(&scratch, sketcher, sketch);
  for (uint32_t i = 0; i < sketch.count; i++) {
    include(&s, sketch.items[i].to);
    if (vital[i]) require(&s, sketch.items[i - 1].to, sketch.items[i]);
  }
  gw_arcs stitched = walk_tour(&s, arena);
  gw_arena_free(&scratch);
  return stitched;
}

gw_arcs gw_stitch_nearest(gw_arena *arena, gw_sketcher *sketcher) {
  const gw_atlas *atlas = &sketcher->atlas;
  gw_arena scratch = {0};
  stitcher s = stitcher_new(&scratch, sketcher);
  gw_progress progress = gw_progress_copy(&scratch, sketcher->progress);
  gw_indexes targets = gw_targets(&scratch, sketcher, &progress, false);
  bool *joined = GW_NEW(&scratch, bool, atlas->entries.count);
  /* Edges come first, since they bring their vertices along. */
  for (int vertices = 0; vertices <= 1; vertices++) {
    GW_EACH (target, targets) {
      if (gw_is_jump(s.space->graph, target) != vertices || !gw_wanted(&progress, target)) continue;
      gw_way way = atlas->way_to[target];
      gw_visit_move(atlas, &progress, way.move);
      require(&s, way.from, way.move);
      for (; way.from != GW_NONE && !joined[way.from]; way = gw_atlas_way(atlas, way.from)) {
        joined[way.from] = true;
        include(&s, way.from);
      }
    }
  }
  gw_arcs stitched = walk_tour(&s, arena);
  gw_arena_free(&scratch);
  return stitched;
}
