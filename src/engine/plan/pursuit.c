#include "engine/plan/pursuit.h"

#include <math.h>

#include "engine/search/heap.h"
#include "graphwalker/random.h"

enum {
  MOST_CLIMBS = 3,                  /* Each is for another item. */
  PLATEAU_WORK = GW_WORK_SLICE / 4, /* That a climb may do without getting nearer. */
  WALKS_WORK = GW_WORK_SLICE,
  LONGEST_WALK = 64,
  MOST_STALE_WALKS =
      8, /* In a row, that meet no new state. Plain search can see so small a space. */
  NODE_WORK = 20,
};

typedef struct {
  const gw_trial *trial;
  const gw_problem *problem;
  gw_arena *arena;
  gw_space *space;
  uint32_t root;
  gw_arcs found;
} pursuit;

/* How a node was first reached. */
typedef struct {
  gw_arc arc;
  uint32_t parent, length;
  bool is_known;
} trail;
typedef GW_LIST(trail) trails;

static bool may_take(const pursuit *p, uint32_t length, gw_arc arc) {
  if (!gw_passable(arc)) return false;
  bool leaves = !gw_is_jump(p->space->graph, arc.element) &&
                gw_is_one_way(p->problem->effort->subgraph, arc.element);
  return gw_length_after(p->problem, p->space, length, arc) != GW_NONE &&
         !(leaves && p->problem->request->stays_in_component);
}

static void trace_back(pursuit *p, const trail *by_node, uint32_t node, gw_arc last) {
  uint32_t count = 1;
  for (uint32_t at = node; at != p->root; at = by_node[at].parent) count++;
  p->found = (gw_arcs){GW_NEW(p->arena, gw_arc, count), count, 0};
  for (p->found.items[--count] = last; count; node = by_node[node].parent)
    p->found.items[--count] = by_node[node].arc;
}

/* The distance as a priority, to three decimals or so. Ties go to the node that was found first. */
static uint64_t rank_of(const pursuit *p, const gw_goal *goal, uint32_t mark, uint32_t node) {
  gw_spend(p->space->effort, NODE_WORK);
  double distance =
      goal->criterion->distance(goal->criterion, gw_item_of(goal, mark),
                                gw_space_slots(p->space, node), &p->space->effort->machine);
  return (uint64_t)fmin(ldexp(distance, 10), 0x1p62);
}

static bool climb(pursuit *p, const gw_goal *goal, uint32_t mark) {
  gw_effort *effort = p->space->effort;
  gw_heap frontier = {.arena = p->arena};
  trails known = {0};
  uint64_t best = UINT64_MAX, limit = UINT64_MAX;
  while (known.count <= p->root) GW_PUSH(p->arena, &known, (trail){0});
  known.items[p->root] = (trail){.length = p->trial->length, .is_known = true};
  gw_heap_push(&frontier, rank_of(p, goal, mark, p->root), p->root);
  for (uint64_t end = gw_limit(effort, GW_WORK_UTMOST);
       frontier.entries.count && !gw_spent(effort, end);) {
    gw_heap_entry next = gw_heap_pop(&frontier);
    if (next.priority < best) limit = gw_limit(effort, PLATEAU_WORK);
    if (next.priority < best) best = next.priority;
    if (gw_spent(effort, limit)) return false;
    gw_arcs arcs = gw_space_arcs(p->space, next.item);
    while (known.count < p->space->nodes.count) GW_PUSH(p->arena, &known, (trail){0});
    uint32_t length = known.items[next.item].length;
    for (uint32_t i = 0; i < arcs.count; i++) {
      gw_arc arc = arcs.items[i];
      if (!may_take(p, length, arc)) continue;
      if (gw_arc_gains(p->space, &p->trial->progress, arc)) {
        trace_back(p, known.items, next.item, arc);
        return true;
      }
      if (known.items[arc.to].is_known) continue;
      known.items[arc.to] =
          (trail){arc, next.item, gw_length_after(p->problem, p->space, length, arc), true};
      gw_heap_push(&frontier, rank_of(p, goal, mark, arc.to), arc.to);
    }
  }
  return false;
}

/* Any edge or jump with equal chances, and then any of its arcs. It may be closed. */
static gw_arc draw_arc(const pursuit *p, uint32_t node, uint64_t *random) {
  const gw_subgraph *subgraph = p->problem->effort->subgraph;
  gw_node_key at = gw_space_node(p->space, node);
  gw_indexes edges = gw_group(&subgraph->graph->out_edges, at.vertex);
  gw_indexes peers = at.jumped ? (gw_indexes){0} : gw_shared_with(subgraph, at.vertex);
  gw_spend(p->space->effort, NODE_WORK);
  if (!edges.count && !peers.count) return (gw_arc){.to = GW_SHUT};
  uint32_t drawn = gw_random_below(random, edges.count + peers.count);
  uint32_t element = drawn < edges.count ? edges.items[drawn] : peers.items[drawn - edges.count];
  if (drawn < edges.count ? !gw_walkable(subgraph, element)
                          : !gw_can_jump(subgraph->graph, at.vertex, element))
    return (gw_arc){.to = GW_SHUT};
  const bool *weighted = p->space->effort->weighted;
  if (weighted && weighted[subgraph->graph->elements[element].model] &&
      gw_space_arc(p->space, node, element).to == GW_STARVED)
    return (gw_arc){.to = GW_SHUT};
  gw_arcs arcs = gw_space_arcs_by(p->space, node, element);
  for (uint32_t i = 0; i < arcs.count; i++)
    if (gw_passable(arcs.items[i]) && gw_arc_gains(p->space, &p->trial->progress, arcs.items[i]))
      return arcs.items[i];
  return arcs.items[gw_random_below(random, arcs.count)];
}

static bool walk_at_random(pursuit *p) {
  uint64_t limit = gw_limit(p->space->effort, WALKS_WORK),
           random = p->problem->random + p->trial->arcs.count;
  for (uint32_t walks = 0, stale = 0;
       stale < MOST_STALE_WALKS && !gw_spent(p->space->effort, limit); walks++) {
    uint32_t node = p->root, length = p->trial->length, known = p->space->nodes.count;
    p->found.count = 0;
    for (uint32_t draws = LONGEST_WALK >> walks % 3; draws; draws--) {
      gw_arc arc = draw_arc(p, node, &random);
      if (!may_take(p, length, arc)) continue;
      GW_PUSH(p->arena, &p->found, arc);
      if (gw_arc_gains(p->space, &p->trial->progress, arc)) return true;
      length = gw_length_after(p->problem, p->space, length, arc);
      node = arc.to;
    }
    stale = p->space->nodes.count == known ? stale + 1 : 0;
  }
  return false;
}

static bool pursue(pursuit *p) {
  const gw_progress *progress = &p->trial->progress;
  uint32_t climbs = 0;
  bool wants_item = false;
  for (uint32_t mark = 0; mark < progress->goals->goal_of.count && climbs < MOST_CLIMBS; mark++) {
    const gw_goal *goal = &progress->goals->list.items[progress->goals->goal_of.items[mark]];
    if (!gw_mark_wanted(progress, mark) || !goal->criterion || !goal->criterion->collect) continue;
    wants_item = true;
    climbs += goal->criterion->distance != NULL;
    if (goal->criterion->distance && climb(p, goal, mark)) return true;
  }
  return wants_item && walk_at_random(p);
}

gw_moves gw_pursue_item(gw_arena *arena, const gw_trial *trial) {
  const gw_problem *problem = trial->problem;
  if (!trial->progress.goals->contextual || !problem->space->columns.count) return (gw_moves){0};
  gw_arena scratch = {0};
  pursuit p = {trial, problem, &scratch, .space = gw_problem_space(&scratch, problem)};
  p.root = gw_space_enter(p.space, gw_space_state(problem->space, trial->node));
  gw_moves moves = pursue(&p) ? gw_space_moves(arena, p.space, p.found) : (gw_moves){0};
  gw_arena_free(&scratch);
  return moves;
}
