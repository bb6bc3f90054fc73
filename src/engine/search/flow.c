/* The primal-dual method (Ford and Fulkerson, 1962). An arc is tight when its cost equals the rise
 * in potential along it, and only tight arcs carry flow. A phase is O(arcs log arcs):
 *
 * 1. Dijkstra's search moves the potentials until tight arcs lead to every node that lacks flow.
 * 2. Each lack is filled along the search tree. That cancels at least one unit, so phases end.
 * 3. A bounded round of push and relabel (Goldberg and Tarjan, 1988) uses the other tight arcs.
 * 4. The problem is mirrored: arcs turn round, and surplus and lack change places. Searching from
 *    both ends in turn keeps the phases few, usually some dozens, even if all distances differ. */
#include "engine/search/flow.h"

#include <string.h>

#include "engine/search/heap.h"
#include "graphwalker/task.h"

#define FAR INT64_MAX
enum { LIFTING_SHARE = 8 };

typedef struct {
  uint32_t node, arc; /* The other end, and the index in the network. */
  int64_t cost;
} link;

/* Those of node `n` are links[first[n]] up to links[first[n + 1]]. */
typedef struct {
  uint32_t *first;
  link *links;
} adjacency;

/* How the search came to a node: along an arc, or back against its flow. */
typedef struct {
  uint32_t from, arc;
  bool against_flow;
} arrival;

typedef struct {
  uint32_t *nodes;
  uint32_t count;
} node_list;

typedef struct {
  uint32_t node_count, arc_count;
  adjacency out, in;
  int64_t *flow, *potential, *surplus;
  uint64_t work;

  int64_t *distance;
  arrival *arrivals;
  gw_heap_entry *later;
  gw_heap frontier;
  uint32_t root_count;

  /* At most the tight arcs between a node and a lack; GW_NONE if none lead there. */
  uint32_t *height;
  node_list queue; /* The nodes of the latest search, in the order that it found them. */
  node_list active;
} solver;

static adjacency adjacency_of(gw_arena *arena, const gw_network *network, bool outward) {
  uint32_t *first = GW_NEW(arena, uint32_t, (size_t)network->node_count + 1);
  link *links = gw_alloc(arena, network->arc_count * sizeof *links);
  const gw_flow_arc *arcs = network->arcs;
  for (uint32_t a = 0; a < network->arc_count; a++) first[outward ? arcs[a].from : arcs[a].to]++;
  for (uint32_t n = 0; n < network->node_count; n++) first[n + 1] += first[n];
  for (uint32_t a = network->arc_count; a-- > 0;) {
    uint32_t here = outward ? arcs[a].from : arcs[a].to;
    links[--first[here]] = (link){outward ? arcs[a].to : arcs[a].from, a, arcs[a].cost};
  }
  return (adjacency){first, links};
}

static const link *begin(adjacency of, uint32_t node) { return of.links + of.first[node]; }
static const link *end(adjacency of, uint32_t node) { return begin(of, node + 1); }
static uint32_t degree(const solver *s, uint32_t node) {
  return (uint32_t)((end(s->out, node) - begin(s->out, node)) +
                    (end(s->in, node) - begin(s->in, node)));
}

static void mirror(solver *s) {
  adjacency out = s->out;
  s->out = s->in;
  s->in = out;
  for (uint32_t n = 0; n < s->node_count; n++) {
    s->potential[n] = -s->potential[n];
    s->surplus[n] = -s->surplus[n];
  }
}

static void add(node_list *list, uint32_t node) { list->nodes[list->count++] = node; }

/* Settles the queue's nodes from `first` on, which are at `level`, and all that tight arcs lead to;
 * those are most nodes, and they never enter the heap. Returns how many of them lack flow. */
static uint32_t settle(solver *s, uint32_t first, int64_t level) {
  uint32_t lacking = 0, later_count = 0;
  gw_heap_entry *later = s->later;
  for (uint32_t i = first; i < s->queue.count; i++) {
    uint32_t node = s->queue.nodes[i];
    int64_t base = level + s->potential[node];
    lacking += s->surplus[node] < 0;
    s->work += 1 + degree(s, node);
    for (const link *l = begin(s->out, node), *stop = end(s->out, node); l < stop; l++) {
      int64_t distance = base + l->cost - s->potential[l->node];
      if (distance >= s->distance[l->node]) continue;
      s->distance[l->node] = distance;
      s->arrivals[l->node] = (arrival){node, l->arc, false};
      if (distance == level)
        add(&s->queue, l->node);
      else
        later[later_count++] = (gw_heap_entry){(uint64_t)distance, l->node};
    }
    for (const link *l = begin(s->in, node), *stop = end(s->in, node); l < stop; l++) {
      if (s->flow[l->arc] == 0 || s->distance[l->node] <= level) continue;
      s->distance[l->node] = level;
      s->arrivals[l->node] = (arrival){node, l->arc, true};
      add(&s->queue, l->node);
    }
  }
  for (uint32_t i = 0; i < later_count; i++)
    if ((int64_t)later[i].priority == s->distance[later[i].item])
      gw_heap_push(&s->frontier, later[i].priority, later[i].item);
  return lacking;
}

/* Makes tight paths lead from the surplus to each of the `lacking` nodes; false if none can. */
static bool raise_potentials(solver *s, uint32_t lacking) {
  s->queue.count = 0;
  for (uint32_t n = 0; n < s->node_count; n++) {
    s->distance[n] = s->surplus[n] > 0 ? 0 : FAR;
    if (s->surplus[n] > 0) add(&s->queue, n);
  }
  s->root_count = s->queue.count;
  s->frontier.entries.count = 0;
  int64_t level = 0;
  for (uint32_t first = 0; (lacking -= settle(s, first, level)) > 0;) {
    if (!s->frontier.entries.count) return false;
    const gw_heap_entry *nearest = s->frontier.entries.items;
    level = (int64_t)nearest->priority;
    first = s->queue.count;
    while (s->frontier.entries.count && (int64_t)nearest->priority == level) {
      uint32_t node = gw_heap_pop(&s->frontier).item;
      if (s->distance[node] == level) add(&s->queue, node);
    }
  }
  for (uint32_t n = 0; n < s->node_count; n++)
    s->potential[n] += s->distance[n] < level ? s->distance[n] : level;
  return true;
}

/* Hands each lack up the search tree, leaves first, as far as the arcs allow. */
static void fill_along_tree(solver *s) {
  for (uint32_t i = s->queue.count; i-- > s->root_count;) {
    uint32_t node = s->queue.nodes[i];
    int64_t amount = -s->surplus[node];
    if (amount == 0) continue;
    arrival came = s->arrivals[node];
    if (came.against_flow && amount > s->flow[came.arc]) amount = s->flow[came.arc];
    s->flow[came.arc] += came.against_flow ? -amount : amount;
    s->surplus[node] += amount;
    s->surplus[came.from] -= amount;
  }
}

/* Makes the heights exact, and lists as active the nodes whose surplus can move, highest first. */
static void measure_heights(solver *s) {
  s->queue.count = s->active.count = 0;
  for (uint32_t n = 0; n < s->node_count; n++) {
    s->height[n] = s->surplus[n] < 0 ? 0 : GW_NONE;
    if (s->surplus[n] < 0) add(&s->queue, n);
  }
  for (uint32_t i = 0; i < s->queue.count; i++) {
    uint32_t node = s->queue.nodes[i], above = s->height[node] + 1;
    s->work += 1 + degree(s, node);
    for (const link *l = begin(s->in, node), *stop = end(s->in, node); l < stop; l++) {
      if (s->height[l->node] != GW_NONE || s->potential[l->node] + l->cost != s->potential[node])
        continue;
      s->height[l->node] = above;
      add(&s->queue, l->node);
    }
    for (const link *l = begin(s->out, node), *stop = end(s->out, node); l < stop; l++) {
      if (s->height[l->node] != GW_NONE || s->flow[l->arc] == 0) continue;
      s->height[l->node] = above;
      add(&s->queue, l->node);
    }
  }
  for (uint32_t i = s->queue.count; i-- > 0;)
    if (s->surplus[s->queue.nodes[i]] > 0) add(&s->active, s->queue.nodes[i]);
}

static void move_surplus(solver *s, uint32_t from, uint32_t to, int64_t amount, node_list *next) {
  if (s->surplus[to] <= 0 && s->surplus[to] + amount > 0) add(next, to);
  s->surplus[to] += amount;
  s->surplus[from] -= amount;
}

/* Pushes the node's surplus downhill. If some is left and may yet move, lifts the node and returns
 * false. */
static bool push(solver *s, uint32_t node, node_list *next) {
  uint32_t height = s->height[node], lowest = GW_NONE;
  s->work += 1 + degree(s, node);
  for (const link *l = begin(s->in, node), *stop = end(s->in, node); l < stop; l++) {
    int64_t flow = s->flow[l->arc];
    if (flow == 0) continue;
    if (s->height[l->node] < height) {
      int64_t amount = flow < s->surplus[node] ? flow : s->surplus[node];
      s->flow[l->arc] -= amount;
      move_surplus(s, node, l->node, amount, next);
      if (s->surplus[node] == 0) return true;
    } else if (s->height[l->node] < lowest) {
      lowest = s->height[l->node];
    }
  }
  for (const link *l = begin(s->out, node), *stop = end(s->out, node); l < stop; l++) {
    if (s->potential[node] + l->cost != s->potential[l->node] || l->node == node) continue;
    if (s->height[l->node] < height) {
      s->flow[l->arc] += s->surplus[node];
      move_surplus(s, node, l->node, s->surplus[node], next);
      return true;
    }
    if (s->height[l->node] < lowest) lowest = s->height[l->node];
  }
  s->height[node] = lowest < s->node_count ? lowest + 1 : GW_NONE;
  return s->height[node] == GW_NONE;
}

/* Stops once lifting has cost a share of a search: by then the next phase does more for less. */
static void send_over_tight_arcs(solver *s) {
  measure_heights(s);
  node_list now = s->active, next = {s->queue.nodes, 0};
  uint64_t lifting = 0, limit = ((uint64_t)s->node_count + s->arc_count) / LIFTING_SHARE;
  while (now.count > 0 && lifting <= limit) {
    for (uint32_t i = 0; i < now.count; i++)
      while (!push(s, now.nodes[i], &next)) lifting += 1 + degree(s, now.nodes[i]);
    node_list emptied = {now.nodes, 0};
    now = next;
    next = emptied;
  }
}

static uint32_t count_lacking(const solver *s) {
  uint32_t count = 0;
  for (uint32_t n = 0; n < s->node_count; n++) count += s->surplus[n] < 0;
  return count;
}

static void start_from(solver *s, const gw_network *network, const gw_flow *earlier) {
  memcpy(s->potential, earlier->potential, s->node_count * sizeof *s->potential);
  for (uint32_t a = 0; a < s->arc_count; a++) {
    s->flow[a] = earlier->flow[a];
    s->surplus[network->arcs[a].from] -= s->flow[a];
    s->surplus[network->arcs[a].to] += s->flow[a];
  }
}

bool gw_flow_solve(gw_arena *arena, const gw_network *network, gw_flow *result) {
  size_t nodes = network->node_count, arcs = network->arc_count;
  solver s = {
      .node_count = network->node_count,
      .arc_count = network->arc_count,
      .out = adjacency_of(arena, network, true),
      .in = adjacency_of(arena, network, false),
      .flow = GW_NEW(arena, int64_t, arcs),
      .potential = GW_NEW(arena, int64_t, nodes),
      .surplus = gw_copy(arena, network->supply, nodes * sizeof(int64_t)),
      .work = nodes + arcs,
      .distance = gw_alloc(arena, nodes * sizeof(int64_t)),
      .arrivals = gw_alloc(arena, nodes * sizeof(arrival)),
      .later = gw_alloc(arena, arcs * sizeof(gw_heap_entry)),
      .frontier.arena = arena,
      .height = gw_alloc(arena, nodes * sizeof(uint32_t)),
      .queue.nodes = gw_alloc(arena, nodes * sizeof(uint32_t)),
      .active.nodes = gw_alloc(arena, nodes * sizeof(uint32_t)),
  };
  if (result->flow) start_from(&s, network, result);
  bool mirrored = false, feasible = true;
  for (uint32_t lacking = count_lacking(&s); lacking > 0; lacking = count_lacking(&s)) {
    gw_task_work(nodes + arcs);
    feasible = !gw_task_cancelled() && raise_potentials(&s, lacking);
    if (!feasible) break;
    fill_along_tree(&s);
    send_over_tight_arcs(&s);
    mirror(&s);
    mirrored = !mirrored;
    s.work += nodes;
  }
  if (mirrored) mirror(&s);
  *result = (gw_flow){s.flow, s.potential, s.work};
  return feasible;
}
