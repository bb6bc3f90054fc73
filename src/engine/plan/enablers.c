#include "engine/plan/enablers.h"

enum {
  MOST_DATA = 32,    /* Values of a slice to look through: enough for a counter to wrap round. */
  MOST_WRITERS = 32, /* With more, one is near wherever the walk stands. */
  CLOSED_EDGES = 12, /* How much further an open enabler may be than a closed one, and still win. */
};

/* One closed term of the guard, and the nearest enabler of any so far. */
typedef struct {
  gw_router *router;
  gw_space *space;
  uint32_t node, edge;
  const gw_script *guard;
  uint32_t term;
  gw_indexes slice, writers;
  uint64_t nearest; /* Its distance, and below that its edge. */
} seeker;

typedef struct {
  uint32_t node;
  uint64_t values, first_values; /* Hashes of the slice: here, and after the run's first action. */
} run;

static double distance_at(const seeker *s, uint32_t node) {
  gw_effort *effort = s->space->effort;
  const gw_value *slots = gw_space_slots_for(s->space, node, s->edge);
  uint64_t began = effort->machine.work;
  double distance = gw_guard_term_distance(&effort->machine, s->guard, s->term, slots);
  gw_level_work(effort, began);
  return distance;
}

/* The slice after the first of the fewest actions that bring the term nearer; false if none do. */
static bool find_first_values(const seeker *s, double distance, uint64_t *values) {
  run runs[MOST_DATA] = {{s->node, gw_slice_hash(s->space, s->slice, s->node), 0}};
  for (uint32_t from = 0, count = 1; from < count; from++) {
    GW_EACH (writer, s->writers) {
      gw_arc arc = gw_space_force(s->space, runs[from].node, writer);
      if (!gw_passable(arc)) continue;
      uint64_t after = gw_slice_hash(s->space, s->slice, arc.to);
      uint32_t known = 0;
      while (known < count && runs[known].values != after) known++;
      if (known < count) continue;
      *values = from ? runs[from].first_values : after;
      if (distance_at(s, arc.to) < distance) return true;
      if (count < MOST_DATA) runs[count++] = (run){arc.to, after, *values};
    }
  }
  return false;
}

static void look_at_writers(seeker *s, double distance) {
  gw_space *space = s->space;
  uint64_t values;
  if (s->writers.count > MOST_WRITERS || !find_first_values(s, distance, &values)) return;
  GW_EACH (writer, s->writers) {
    gw_arc arc = gw_space_force(space, s->node, writer);
    if (!gw_passable(arc) ||
        (gw_slice_hash(space, s->slice, arc.to) != values && distance_at(s, arc.to) >= distance))
      continue;
    uint64_t edges = gw_distances_to(s->router, writer)[gw_space_node(space, s->node).vertex];
    if (edges == GW_NONE) continue;
    if (space->graph->elements[writer].guard && gw_space_guard_distance(space, s->node, writer) > 0)
      edges += CLOSED_EDGES;
    if ((edges << 32 | writer) < s->nearest) s->nearest = edges << 32 | writer;
  }
}

uint32_t gw_nearest_enabler(gw_router *router, uint32_t node, uint32_t edge) {
  const gw_subgraph *subgraph = router->problem->effort->subgraph;
  const gw_graph_element *closed = &subgraph->graph->elements[edge];
  gw_arena scratch = {0};
  seeker s = {router, router->space, node, edge, closed->guard, .nearest = UINT64_MAX};
  for (; s.term < gw_guard_term_count(s.guard); s.term++) {
    s.slice = gw_slice_of(&scratch, s.space, gw_guard_term_reads(s.guard, s.term));
    double distance = s.slice.count ? distance_at(&s, node) : 0;
    if (distance == 0) continue;
    s.writers.count = 0;
    GW_EACH (column, s.slice)
      GW_EACH (writer, gw_group(&router->problem->variables->writers, column))
        if (s.writers.count <= MOST_WRITERS && router->status[writer] == GW_SUBGOAL_UNTRIED &&
            subgraph->component[writer] >= subgraph->component[closed->source])
          GW_PUSH(&scratch, &s.writers, writer);
    look_at_writers(&s, distance);
  }
  gw_arena_free(&scratch);
  return (uint32_t)s.nearest;
}
