/* A walk repaired piece by piece: the planner leads to the first move that is kept, and again to
 * each later one whose guard is then closed. It copes with models too large for one exact search.
 */
#include "engine/plan/planner.h"
#include "engine/shrink/state.h"

typedef struct {
  gw_shrink *shrink;
  gw_arena *scratch;
  gw_subgraph subgraph; /* The failed walk's, less what is avoided. */
  gw_shrink_path path;  /* Legal, and ends at a vertex. */
  uint32_t next;        /* The first step of the shortest walk that is still to be added. */
} repair;

static gw_subgraph subgraph_less_avoided(const gw_shrink *shrink, gw_arena *arena) {
  gw_subgraph subgraph = shrink->walk->subgraph;
  subgraph.access = gw_copy(arena, subgraph.access, subgraph.graph->element_count);
  GW_EACH (element, shrink->avoided) subgraph.access[element] = GW_AVOIDED;
  return subgraph;
}

/* Adds a way to where the next step can be taken, and counts its moves. */
static bool plan_way(repair *m, uint32_t *moves) {
  const gw_graph *graph = m->subgraph.graph;
  gw_shrink_path shortest = m->shrink->shortest;
  uint32_t here = m->path.items[m->path.count - 1].element;
  bool to_edge =
      m->next < shortest.count && graph->elements[shortest.items[m->next].element].kind == GW_EDGE;
  uint32_t goal = shortest.items[m->next - !to_edge].element;
  if (goal == here) return true;
  gw_data *data = gw_dry_run_data(m->shrink, m->path);
  if (!data) return false;
  gw_arena arena = {0};
  gw_effort effort = gw_effort_new(&arena, &m->subgraph);
  effort.takes_optional = true;
  gw_goals goals = gw_subgoals(&arena, &m->subgraph, (gw_pairs){&(gw_pair){0, goal}, 1, 0});
  gw_progress progress = gw_progress_new(&arena, &goals);
  gw_plan_request request = {.progress = &progress,
                             .state = {.slots = gw_data_slots(data), .position = here},
                             .ambition = GW_GOOD_ENOUGH};
  gw_plan plan = gw_plan_make(&effort, &request);
  for (uint32_t i = 0; i < plan.moves.count && !(to_edge && plan.moves.items[i].element == goal);
       i++) {
    gw_shrink_add_move(m->shrink, plan.moves.items[i], m->scratch, &m->path);
    ++*moves;
  }
  m->shrink->work += effort.machine.work + graph->element_count;
  gw_arena_free(&arena);
  gw_data_free(data);
  return plan.finishes;
}

/* Adds as much of the rest as is legal. False unless that is all, or some moves and no part of one.
 */
static bool add_legal_rest(repair *m) {
  gw_shrink *shrink = m->shrink;
  uint32_t joint = m->path.count;
  gw_shrink_copy_steps(shrink, m->next, shrink->shortest.count, m->scratch, &m->path);
  uint32_t legal = gw_dry_run_legal_steps(shrink, m->path);
  bool whole = legal == m->path.count;
  if (!whole && legal <= joint) return false;
  m->path.count = legal;
  m->next += legal - joint;
  return whole || m->subgraph.graph->elements[m->path.items[legal - 1].element].kind == GW_VERTEX;
}

/* The same, with the data calls that came before the rest, unless they spoil the planner's way. */
static bool add_rest_with_its_data(repair *m) {
  repair before = *m;
  uint32_t last = m->path.count - 1, earlier = m->path.items[last].batch;
  uint32_t later = m->shrink->shortest.items[m->next - 1].batch;
  if (later == GW_EMPTY_BATCH) return add_legal_rest(m);
  m->path.items[last].batch = gw_batch_join(m->shrink, earlier, later);
  if (add_legal_rest(m)) return true;
  m->next = before.next;
  m->path.count = before.path.count;
  m->path.items[last].batch = earlier;
  return add_legal_rest(m);
}

gw_shrink_path gw_shrink_with_detours(gw_shrink *shrink, uint32_t from, uint32_t to,
                                      gw_arena *scratch, uint32_t *detour_moves) {
  repair m = {
      shrink, scratch, subgraph_less_avoided(shrink, scratch), {0}, gw_step_after(shrink, to)};
  gw_shrink_copy_steps(shrink, 0, gw_step_after(shrink, from), scratch, &m.path);
  uint64_t limit = shrink->work + GW_WORK_UTMOST;
  uint32_t first_moves = 0, later_moves = 0;
  for (uint32_t *moves = &first_moves; shrink->work < limit; moves = &later_moves) {
    if (!plan_way(&m, moves) || m.path.count >= m.next) break;
    if (!(moves == &first_moves ? add_rest_with_its_data(&m) : add_legal_rest(&m))) break;
    if (m.next < shrink->shortest.count) continue;
    *detour_moves = later_moves;
    return m.path;
  }
  return (gw_shrink_path){0};
}
