/* Puts a suite together from the paths of one start after another. */
#include "graphwalker/suite.h"

#include "engine/graph/arguments.h"
#include "engine/graph/start.h"
#include "engine/plan/planner.h"
#include "engine/plan/suite/aim.h"
#include "engine/plan/suite/fault_paths.h"
#include "engine/plan/suite/shards.h"
#include "engine/plan/suite/shortfall.h"
#include "engine/search/choices.h"

enum { MOST_START_ARGUMENTS = 32 }; /* Of one start edge. Each takes a plan of its own. */

typedef struct {
  gw_arena *arena, *scratch;
  const gw_graph *graph;
  const gw_suite_options *options;
  gw_suite *suite;
  gw_effort effort;
  gw_progress progress;
  gw_arena progress_arena;
  gw_shortfall shortfall;
} maker;

gw_walk_options gw_suite_replay(gw_walk_options walk, const gw_suite_path *path) {
  walk.has_start = true;
  walk.start = path->steps.items[0];
  walk.path = path->steps;
  walk.path_arguments = path->arguments;
  return walk;
}

static void add_path(maker *m, gw_moves moves) {
  gw_suite_path path = {.steps = gw_steps_of(m->arena, m->graph, moves),
                        .arguments = gw_arguments_of_steps(m->arena, m->graph, moves)};
  GW_EACH (step, path.steps) {
    path.edges += !gw_is_jump(m->graph, step);
    m->shortfall.covered[step] = true;
  }
  m->suite->edges += path.edges;
  GW_PUSH(m->arena, &m->suite->paths, path);
}

/* Each reset begins a path. */
static void add_paths(maker *m, gw_moves moves) {
  for (uint32_t first = 0, end = 1; first < moves.count; first = end++) {
    while (end < moves.count && moves.items[end].kind != GW_MOVE_RESET) end++;
    add_path(m, (gw_moves){moves.items + first, end - first, 0});
  }
}

/* Plans one walk from the start that may reset for nothing, or a part of it. Returns whether more
 * is to come. */
static bool add_plan(maker *m, gw_move reset, gw_state start, uint64_t *least_edges) {
  gw_arena arena = {0};
  gw_effort effort = gw_effort_new(&arena, m->progress.goals->subgraph);
  effort.reset =
      (gw_reset){.fresh = m->shortfall.fresh, .move = reset, .cost = m->options->walk.reset_cost};
  gw_plan_request request = {.progress = &m->progress,
                             .state = start,
                             .ambition = GW_SHORTEST,
                             .begins_afresh = true,
                             .max_length = m->options->max_length};
  gw_plan plan = gw_plan_make(&effort, &request);
  *least_edges = m->suite->edges + (effort.reset.cost ? 0 : plan.lower_bound);
  if (!m->suite->paths.count) m->suite->outlook.lower_bound = plan.lower_bound;
  if (plan.after.wanted < m->progress.wanted || !m->suite->paths.count) add_paths(m, plan.moves);
  gw_arena older = m->progress_arena;
  m->progress_arena = (gw_arena){0};
  m->progress = gw_progress_copy(&m->progress_arena, &plan.after);
  if (!plan.is_part) m->shortfall.proved &= plan.is_fullest;
  gw_arena_free(&older);
  gw_arena_free(&arena);
  return plan.is_part;
}

/* Returns whether that is all that the suite needs from this start. */
static bool add_fault_paths(maker *m, gw_move reset) {
  gw_arena arena = {0};
  gw_effort effort = gw_effort_new(&arena, m->progress.goals->subgraph);
  effort.reset = (gw_reset){m->shortfall.fresh, reset, m->options->walk.reset_cost};
  gw_moves moves =
      gw_plan_fault_paths(&effort, &m->progress, m->options->max_length, GW_MAX_SUITE_EDGES);
  add_paths(m, moves);
  gw_arena_free(&arena);
  return moves.count && !m->progress.wanted;
}

static bool cover_from(maker *m, gw_move move, gw_state start, gw_error *err) {
  gw_move reset = {move.element, GW_MOVE_RESET, move.arguments};
  uint64_t least_edges = 0;
  for (bool more = !add_fault_paths(m, reset);
       more && least_edges <= GW_MAX_SUITE_EDGES && !gw_task_cancelled();)
    more = add_plan(m, reset, start, &least_edges);
  return (least_edges <= GW_MAX_SUITE_EDGES && m->suite->edges <= GW_MAX_SUITE_EDGES) ||
         gw_fail(err, GW_MODEL_LIMIT_REACHED,
                 "the suite would have over %d edges in all; ask for less coverage, or allow "
                 "longer paths",
                 GW_MAX_SUITE_EDGES);
}

/* With each of its arguments that may lead somewhere else, as long as something is left. A start
 * whose move is refused is passed over, unless it is `needed`. */
static bool cover_from_element(maker *m, uint32_t element, bool needed, gw_error *err) {
  gw_state before = {.slots = m->shortfall.fresh, .position = GW_NONE};
  gw_moves moves = gw_moves_to(&m->effort, before, gw_move_to(m->graph, GW_NONE, element));
  uint32_t tried = 0;
  bool covered = true;
  for (uint32_t i = 0;
       i < moves.count && covered && tried < MOST_START_ARGUMENTS && (!tried || m->progress.wanted);
       i++) {
    gw_arena arena = {0};
    gw_state start;
    if (gw_state_after_start(&arena, m->graph, before.slots, moves.items[i], &start, err)) {
      if (!tried++) GW_PUSH(m->scratch, &m->shortfall.starts, moves.items[i]);
      covered = cover_from(m, moves.items[i], start, err);
    }
    gw_arena_free(&arena);
  }
  return covered && (tried || !needed);
}

/* As in a walk, another model's start is only for what the earlier ones have left. */
static bool cover_all(maker *m, uint32_t first, gw_error *err) {
  bool covered = cover_from_element(m, first, true, err);
  for (uint32_t model = 0; covered && model < m->graph->model_count; model++) {
    uint32_t element = m->graph->models[model].start;
    if (element != GW_NONE && !gw_same_model(m->graph, element, first) &&
        !gw_model_finished(&m->progress, model) && gw_walkable(m->effort.subgraph, element))
      covered = cover_from_element(m, element, false, err);
  }
  return covered;
}

static void explain(maker *m) {
  m->shortfall.progress = &m->progress;
  gw_verdict *verdict = &m->suite->verdict;
  *verdict = gw_shortfall_explain(&m->effort, &m->shortfall);
  for (uint32_t i = 0; i < verdict->count; i++)
    verdict->unreached[i].detail = gw_copy_text(m->arena, verdict->unreached[i].detail);
}

static bool check_jumps(const gw_subgraph *subgraph, gw_error *err) {
  uint64_t jumps = 0;
  for (uint32_t i = 0; i < subgraph->graph->element_count; i++)
    if (gw_walkable(subgraph, i)) jumps += gw_shared_with(subgraph, i).count;
  return jumps <= GW_MAX_SUITE_JUMPS || gw_fail(err, GW_MODEL_LIMIT_REACHED,
                                                "the shared states join over %d pairs of vertices, "
                                                "too many for a suite; plan fewer models at once",
                                                GW_MAX_SUITE_JUMPS);
}

static bool make(maker *m, const gw_subgraph *subgraph, uint32_t start, const gw_data *fresh,
                 gw_error *err) {
  gw_goals *goals = GW_NEW(m->scratch, gw_goals, 1);
  if (!gw_aim_compile(m->arena, subgraph, &m->options->walk, goals, &m->suite->warnings, err))
    return false;
  m->effort = gw_effort_new(m->scratch, subgraph);
  m->progress = gw_progress_new(m->scratch, goals);
  m->shortfall = (gw_shortfall){.covered = GW_NEW(m->scratch, bool, m->graph->element_count),
                                .fresh = gw_data_slots(fresh),
                                .max_length = m->options->max_length,
                                .proved = true};
  bool made = cover_all(m, start, err);
  gw_outlook *outlook = &m->suite->outlook;
  outlook->length =
      m->suite->edges + (uint64_t)m->options->walk.reset_cost * (m->suite->paths.count - 1);
  /* The bound is on the paths from one start. */
  if (m->shortfall.starts.count > 1 || m->graph->elements[start].signature)
    outlook->lower_bound = 0;
  if (m->progress.unfinished) *outlook = (gw_outlook){0};
  if (made && m->progress.unfinished) explain(m);
  if (made) gw_shards_assign(m->arena, m->suite, m->options->shards);
  return made;
}

bool gw_suite_make(gw_arena *arena, const gw_graph *graph, const gw_suite_options *options,
                   gw_suite *suite, gw_error *err) {
  gw_arena scratch = {0};
  *suite = (gw_suite){0};
  if (!gw_check_runnable(graph, err)) return false;
  graph = gw_graph_for(&scratch, graph, options->walk.generators);
  gw_subgraph subgraph = gw_subgraph_of(&scratch, graph, &options->walk);
  uint32_t start;
  gw_data *fresh = gw_choose_start(&subgraph, &options->walk, &start, err)
                       ? gw_fresh_data(graph, options->walk.global_data, err)
                       : NULL;
  maker m = {
      .arena = arena, .scratch = &scratch, .graph = graph, .options = options, .suite = suite};
  bool made = fresh && check_jumps(&subgraph, err) && make(&m, &subgraph, start, fresh, err);
  gw_data_free(fresh);
  gw_arena_free(&m.progress_arena);
  gw_arena_free(&scratch);
  return made;
}
