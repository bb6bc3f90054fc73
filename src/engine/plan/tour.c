#include "engine/plan/tour.h"

#include "engine/search/heap.h"
#include "engine/search/splice.h"
#include "graphwalker/random.h"

enum {
  MOST_JUMP_ARCS = 1 << 20,
  /* Solving again can drop what held a piece together. The planner finds what is still apart. */
  MOST_LINKING_ROUNDS = 6,
};

typedef struct {
  gw_arena *arena;
  gw_effort *effort;
  gw_tour *tour;
  uint32_t node_count, start, sink;
  GW_LIST(gw_flow_arc) arcs;
  GW_LIST(bool) required;
  gw_flow flow;
} network;

static void add_arc(network *n, gw_flow_arc arc, uint32_t element, bool required) {
  GW_PUSH(n->arena, &n->arcs, arc);
  GW_PUSH(n->arena, &n->required, required);
  GW_PUSH(n->arena, &n->tour->element_of, element);
}

static bool add_nodes(network *n, const gw_tour_request *request) {
  const gw_subgraph *subgraph = n->effort->subgraph;
  gw_tour *tour = n->tour;
  uint64_t jump_arcs = 0;
  tour->arrival = gw_no_indexes(n->arena, subgraph->graph->element_count);
  tour->departure = gw_no_indexes(n->arena, subgraph->graph->element_count);
  for (uint32_t i = 0; i < subgraph->graph->element_count; i++) {
    if (subgraph->graph->elements[i].kind != GW_VERTEX || !gw_walkable(subgraph, i)) continue;
    jump_arcs += gw_shared_with(subgraph, i).count;
    tour->arrival[i] = n->node_count;
    n->node_count += request->required[i] || gw_shared_with(subgraph, i).count;
    tour->departure[i] = n->node_count++;
  }
  n->sink = n->node_count++;
  n->start = (request->jumped ? tour->departure : tour->arrival)[request->from];
  return jump_arcs <= MOST_JUMP_ARCS;
}

static void add_arcs_of(network *n, const gw_tour_request *request, uint32_t vertex) {
  const gw_subgraph *subgraph = n->effort->subgraph;
  const uint32_t *arrival = n->tour->arrival, *departure = n->tour->departure;
  if (arrival[vertex] != departure[vertex])
    add_arc(n, (gw_flow_arc){arrival[vertex], departure[vertex], 0}, GW_NONE,
            request->required[vertex]);
  GW_EACH (peer, gw_shared_with(subgraph, vertex))
    if (!gw_same_model(subgraph->graph, peer, vertex))
      add_arc(n, (gw_flow_arc){arrival[vertex], departure[peer], 1}, peer, false);
  GW_EACH (edge, gw_group(&subgraph->graph->out_edges, vertex)) {
    if (!gw_walkable(subgraph, edge) || (gw_is_one_way(subgraph, edge) && !request->required[edge]))
      continue;
    gw_flow_arc arc = {departure[vertex], arrival[subgraph->graph->elements[edge].target],
                       (int64_t)GW_EDGE_COST * (1 + request->surcharge[edge])};
    add_arc(n, arc, edge, request->required[edge]);
  }
  add_arc(n, (gw_flow_arc){departure[vertex], n->sink, 0}, GW_NONE, false);
}

/* Finds what has to be walked besides the required arcs, and leaves the sum in `remaining`. */
static bool balance(network *n) {
  int64_t *supply = GW_NEW(n->arena, int64_t, n->node_count);
  supply[n->start]++;
  supply[n->sink]--;
  for (uint32_t i = 0; i < n->arcs.count; i++) {
    supply[n->arcs.items[i].to] += n->required.items[i];
    supply[n->arcs.items[i].from] -= n->required.items[i];
  }
  gw_network problem = {n->node_count, n->arcs.count, n->arcs.items, supply};
  bool solved = gw_flow_solve(n->arena, &problem, &n->flow);
  gw_spend(n->effort, n->flow.work + 8 * (uint64_t)n->arcs.count);
  if (!solved) return false;
  n->tour->remaining = gw_copy(n->arena, n->flow.flow, n->arcs.count * sizeof(int64_t));
  for (uint32_t i = 0; i < n->arcs.count; i++) n->tour->remaining[i] += n->required.items[i];
  return true;
}

/* Groups the arcs by one of their ends; only those that the tour takes, if `taken_only`. */
static gw_groups group_arcs(const network *n, bool by_head, bool taken_only) {
  gw_pairs pairs = {GW_NEW(n->arena, gw_pair, n->arcs.count), 0, 0};
  for (uint32_t i = 0; i < n->arcs.count; i++)
    if (!taken_only || n->tour->remaining[i])
      pairs.items[pairs.count++] =
          (gw_pair){by_head ? n->arcs.items[i].to : n->arcs.items[i].from, i};
  return gw_groups_of(n->arena, n->node_count, pairs);
}

/* Prim's algorithm over the pieces of a tour, with Dijkstra's between them. */
typedef struct {
  network *n;
  gw_groups leaving;
  gw_heap frontier;
  uint64_t *distance;
  uint32_t *came_by;
  bool *joined;
} joiner;

static void join(joiner *j, uint32_t node, gw_indexes *pending) {
  if (j->joined[node]) return;
  j->joined[node] = true;
  j->distance[node] = 0;
  gw_heap_push(&j->frontier, 0, node);
  GW_PUSH(j->n->arena, pending, node);
}

/* A piece is a closed walk, or the walk from the start, so going forward finds all of it. */
static void join_piece(joiner *j, uint32_t node) {
  gw_indexes pending = {0};
  join(j, node, &pending);
  for (uint32_t next = 0; next < pending.count; next++)
    GW_EACH (arc, gw_group(&j->leaving, pending.items[next]))
      if (j->n->tour->remaining[arc]) join(j, j->n->arcs.items[arc].to, &pending);
}

static bool is_on_tour(const joiner *j, uint32_t node) {
  GW_EACH (arc, gw_group(&j->leaving, node))
    if (j->n->tour->remaining[arc]) return true;
  return false;
}

static void relax_from(joiner *j, uint32_t node) {
  const network *n = j->n;
  GW_EACH (index, gw_group(&j->leaving, node)) {
    gw_flow_arc arc = n->arcs.items[index];
    /* The reduced cost is the least that this arc adds. Its own cost puts jumps before edges. */
    int64_t price = 2 * arc.cost + n->flow.potential[node] - n->flow.potential[arc.to];
    uint64_t distance = j->distance[node] + (uint64_t)price;
    gw_spend(n->effort, 8);
    if (arc.to == n->sink || distance >= j->distance[arc.to]) continue;
    j->distance[arc.to] = distance;
    j->came_by[arc.to] = index;
    gw_heap_push(&j->frontier, distance, arc.to);
  }
}

static void link_pieces(network *n) {
  /* Pieces that meet at a shared state need no edge between them, only other jumps. */
  gw_splice(n->arena, &(gw_network){n->node_count, n->arcs.count, n->arcs.items, NULL}, 1,
            n->tour->remaining, n->required.items);
  joiner j = {n,
              group_arcs(n, false, false),
              {.arena = n->arena},
              GW_NEW(n->arena, uint64_t, n->node_count),
              gw_no_indexes(n->arena, n->node_count),
              GW_NEW(n->arena, bool, n->node_count)};
  for (uint32_t i = 0; i < n->node_count; i++) j.distance[i] = UINT64_MAX;
  join_piece(&j, n->start);
  while (j.frontier.entries.count) {
    gw_heap_entry nearest = gw_heap_pop(&j.frontier);
    uint32_t node = nearest.item;
    if (nearest.priority > j.distance[node]) continue;
    if (j.joined[node] || !is_on_tour(&j, node)) {
      relax_from(&j, node);
      continue;
    }
    for (; !j.joined[node]; node = n->arcs.items[j.came_by[node]].from) {
      n->required.items[j.came_by[node]] = true;
      join_piece(&j, node);
    }
  }
}

/* Grows a tree of last exits back from the end. Returns whether the tour is in one piece. */
static bool find_last_exits(network *n, uint64_t *random) {
  gw_tour *tour = n->tour;
  gw_groups entering = group_arcs(n, true, true);
  gw_indexes queue = {0};
  tour->last_exit = gw_no_indexes(n->arena, n->node_count);
  GW_EACH (arc, gw_group(&entering, n->sink)) GW_PUSH(n->arena, &queue, arc);
  for (uint32_t next = 0; next < queue.count; next++) {
    uint32_t drawn = next + (random ? gw_random_below(random, queue.count - next) : 0);
    uint32_t exit = queue.items[drawn], from = n->arcs.items[exit].from;
    queue.items[drawn] = queue.items[next];
    if (tour->last_exit[from] != GW_NONE) continue;
    tour->last_exit[from] = exit;
    GW_EACH (arc, gw_group(&entering, from)) GW_PUSH(n->arena, &queue, arc);
  }
  return queue.count == entering.first[n->node_count];
}

static bool solve(network n, uint64_t *random) {
  gw_tour *tour = n.tour;
  if (!balance(&n)) return false;
  for (uint32_t i = 0; i < n.arcs.count; i++)
    tour->least_cost += (uint64_t)(tour->remaining[i] * n.arcs.items[i].cost);
  for (int round = 0; !find_last_exits(&n, random) && round < MOST_LINKING_ROUNDS; round++) {
    link_pieces(&n);
    if (!balance(&n)) return false;
  }
  tour->arcs_from = group_arcs(&n, false, true);
  return true;
}

bool gw_tour_solve(gw_arena *arena, gw_effort *effort, const gw_tour_request *request,
                   gw_tour *tour) {
  *tour = (gw_tour){0};
  network n = {.arena = arena, .effort = effort, .tour = tour};
  if (!add_nodes(&n, request)) return false;
  for (uint32_t i = 0; i < effort->subgraph->graph->element_count; i++)
    if (tour->arrival[i] != GW_NONE) add_arcs_of(&n, request, i);
  return solve(n, request->random);
}

bool gw_tour_over(gw_arena *arena, gw_effort *effort, const gw_tour_network *given, gw_tour *tour) {
  *tour = (gw_tour){0};
  network n = {.arena = arena,
               .effort = effort,
               .tour = tour,
               .node_count = given->node_count,
               .start = given->start,
               .sink = given->sink,
               .arcs = {given->arcs.items, given->arcs.count, 0},
               .required = {given->required.items, given->required.count, 0}};
  return solve(n, NULL);
}
