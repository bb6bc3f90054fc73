#include "engine/plan/tour.h"

#include "engine/search/heap.h"
#include "engine/search/splice.h"
#include "graphwalker/random.h"

/* Solving again can drop what held a piece together. Legs find what is still apart. */
enum { MOST_LINKING_ROUNDS = 6, ARC_WORK = 8 };

typedef struct {
  gw_arena *arena;
  gw_effort *effort;
  gw_tour *tour;
  const gw_groups *leaving;
  gw_network problem;
  gw_flow flow;
} postman;

/* Finds what has to be walked besides the required arcs, and leaves the sum in `remaining`. */
static bool balance(postman *p) {
  gw_tour *tour = p->tour;
  uint32_t arc_count = p->problem.arc_count;
  int64_t *supply = GW_NEW(p->arena, int64_t, p->problem.node_count);
  supply[tour->start]++;
  supply[tour->network->sink]--;
  for (uint32_t i = 0; i < arc_count; i++) {
    supply[tour->arcs[i].to] += tour->required[i];
    supply[tour->arcs[i].from] -= tour->required[i];
  }
  p->problem.supply = supply;
  gw_flow flow = p->flow;
  bool solved = gw_flow_solve(p->arena, &p->problem, &flow);
  gw_spend(p->effort, flow.work + ARC_WORK * (uint64_t)arc_count);
  for (uint32_t i = 0; i < arc_count; i++) tour->remaining[i] = flow.flow[i] + tour->required[i];
  p->flow = flow;
  return solved;
}

/* Prim's algorithm over the pieces of a tour, with Dijkstra's between them. */
typedef struct {
  postman *p;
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
  GW_PUSH(j->p->arena, pending, node);
}

/* A piece is a closed walk, or the walk from the start, so going forward finds all of it. */
static void join_piece(joiner *j, uint32_t node) {
  const gw_tour *tour = j->p->tour;
  gw_indexes pending = {0};
  join(j, node, &pending);
  for (uint32_t next = 0; next < pending.count; next++)
    GW_EACH (arc, gw_group(j->p->leaving, pending.items[next]))
      if (tour->remaining[arc]) join(j, tour->arcs[arc].to, &pending);
}

static bool is_on_tour(const postman *p, uint32_t node) {
  GW_EACH (arc, gw_group(p->leaving, node))
    if (p->tour->remaining[arc]) return true;
  return false;
}

static void relax_from(joiner *j, uint32_t node) {
  const postman *p = j->p;
  GW_EACH (index, gw_group(p->leaving, node)) {
    gw_flow_arc arc = p->tour->arcs[index];
    /* The reduced cost is the least that this arc adds. Its own cost puts jumps before edges. */
    int64_t price = 2 * arc.cost + p->flow.potential[node] - p->flow.potential[arc.to];
    uint64_t distance = j->distance[node] + (uint64_t)price;
    gw_spend(p->effort, ARC_WORK);
    if (arc.to == p->tour->network->sink || distance >= j->distance[arc.to]) continue;
    j->distance[arc.to] = distance;
    j->came_by[arc.to] = index;
    gw_heap_push(&j->frontier, distance, arc.to);
  }
}

static void link_pieces(postman *p) {
  gw_tour *tour = p->tour;
  uint32_t node_count = p->problem.node_count;
  /* Pieces that meet at a shared state need no edge between them, only other jumps. */
  gw_splice(p->arena, &p->problem, 1, tour->remaining, tour->required);
  joiner j = {p,
              {.arena = p->arena},
              GW_NEW(p->arena, uint64_t, node_count),
              gw_no_indexes(p->arena, node_count),
              GW_NEW(p->arena, bool, node_count)};
  for (uint32_t i = 0; i < node_count; i++) j.distance[i] = UINT64_MAX;
  join_piece(&j, tour->start);
  while (j.frontier.entries.count) {
    gw_heap_entry nearest = gw_heap_pop(&j.frontier);
    uint32_t node = nearest.item;
    if (nearest.priority > j.distance[node]) continue;
    if (j.joined[node] || !is_on_tour(p, node)) {
      relax_from(&j, node);
      continue;
    }
    for (; !j.joined[node]; node = tour->arcs[j.came_by[node]].from) {
      tour->required[j.came_by[node]] = true;
      join_piece(&j, node);
    }
  }
}

static uint32_t draw(const gw_tour *tour, uint32_t count) {
  return tour->random ? gw_random_below(tour->random, count) : 0;
}

/* Grows a tree of last exits back from the end. Returns whether the tour is in one piece. */
static bool find_last_exits(postman *p) {
  gw_tour *tour = p->tour;
  gw_pairs heads = {0};
  for (uint32_t i = 0; i < p->problem.arc_count; i++)
    if (tour->remaining[i]) GW_PUSH(p->arena, &heads, (gw_pair){tour->arcs[i].to, i});
  gw_groups entering = gw_groups_of(p->arena, p->problem.node_count, heads);
  gw_indexes queue = {0};
  for (uint32_t node = 0; node < p->problem.node_count; node++) tour->last_exit[node] = GW_NONE;
  GW_EACH (arc, gw_group(&entering, tour->network->sink)) GW_PUSH(p->arena, &queue, arc);
  for (uint32_t next = 0; next < queue.count; next++) {
    uint32_t drawn = next + draw(tour, queue.count - next);
    uint32_t exit = queue.items[drawn], from = tour->arcs[exit].from;
    queue.items[drawn] = queue.items[next];
    if (tour->last_exit[from] != GW_NONE) continue;
    tour->last_exit[from] = exit;
    GW_EACH (arc, gw_group(&entering, from)) GW_PUSH(p->arena, &queue, arc);
  }
  return queue.count == heads.count;
}

bool gw_tour_solve(gw_arena *arena, gw_tour *tour) {
  const gw_move_network *network = tour->network;
  uint32_t node_count = network->sink + 1, arc_count = network->arcs.count;
  gw_arena scratch = {0};
  postman p = {.arena = &scratch,
               .effort = network->space->effort,
               .tour = tour,
               .leaving = &network->leaving,
               .problem = {node_count, arc_count, tour->arcs, NULL}};
  tour->remaining = GW_NEW(arena, int64_t, arc_count);
  tour->last_exit = GW_NEW(arena, uint32_t, node_count);
  tour->turn = GW_NEW(arena, uint32_t, node_count);
  bool solved = balance(&p);
  tour->potential = gw_copy(arena, p.flow.potential, node_count * sizeof(int64_t));
  for (uint32_t i = 0; i < arc_count; i++)
    tour->least_cost += (uint64_t)(tour->remaining[i] * tour->arcs[i].cost);
  for (int round = 0; solved && !find_last_exits(&p) && round < MOST_LINKING_ROUNDS; round++) {
    link_pieces(&p);
    solved = balance(&p);
  }
  gw_arena_free(&scratch);
  return solved;
}

static bool is_last_exit(const gw_tour *tour, uint32_t node, uint32_t arc) {
  return arc == tour->last_exit[node] && tour->remaining[arc] == 1;
}

uint32_t gw_tour_next(gw_tour *tour, uint32_t node, bool (*usable)(void *context, uint32_t arc),
                      void *context) {
  gw_indexes arcs = gw_group(&tour->network->leaving, node);
  uint32_t chosen = GW_NONE, looked = 0, turn = tour->turn[node];
  /* A random turn among the first few keeps the scan short at a hub, and so does giving up. */
  enum { FEW = 8, MOST_REFUSED = 64 };
  if (arcs.count <= FEW || !turn) turn += draw(tour, arcs.count);
  uint32_t refused = 0;
  for (; looked < arcs.count && chosen == GW_NONE && refused < MOST_REFUSED; looked++) {
    tour->turn[node] = (turn + looked) % arcs.count;
    uint32_t arc = arcs.items[tour->turn[node]];
    if (!tour->remaining[arc] || is_last_exit(tour, node, arc)) continue;
    if (usable(context, arc)) chosen = arc;
    refused += chosen == GW_NONE;
  }
  gw_spend(tour->network->space->effort, 2 * (uint64_t)looked);
  if (chosen == GW_NONE) {
    tour->strayed |= refused > 0;
    chosen = tour->last_exit[node];
    if (chosen == GW_NONE || !is_last_exit(tour, node, chosen) || !usable(context, chosen))
      return GW_NONE;
  }
  tour->remaining[chosen]--;
  return chosen;
}
