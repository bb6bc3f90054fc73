/* Puts a suite together from the paths of one start after another. */
#include "graphwalker/suite.h"

#include "engine/graph/start.h"
#include "engine/plan/suite/aim.h"
#include "engine/plan/suite/shards.h"
#include "engine/plan/suite/shortfall.h"

typedef struct {
  gw_arena *arena, *scratch;
  const gw_graph *graph;
  const gw_suite_options *options;
  gw_suite *suite;
  gw_effort effort;
  gw_progress progress;
  gw_shortfall shortfall;
} maker;

gw_walk_options gw_suite_replay(gw_walk_options walk, const gw_suite_path *path) {
  walk.has_start = true;
  walk.start = path->steps.items[0];
  walk.path = path->steps;
  walk.path_arguments = path->arguments;
  return walk;
}

static gw_indexes steps_to_place(const maker *m, uint32_t start) {
  gw_indexes steps = {0};
  GW_PUSH(m->arena, &steps, start);
  if (!gw_is_jump(m->graph, start)) GW_PUSH(m->arena, &steps, gw_landing(m->graph, start));
  return steps;
}

static void visit(maker *m, gw_indexes steps) {
  GW_EACH (step, steps) {
    gw_progress_visit(&m->progress, step, 0);
    m->shortfall.covered[step] = true;
  }
}

static void add_path(maker *m, uint32_t start, gw_indexes onward) {
  gw_suite_path path = {.steps = steps_to_place(m, start)};
  GW_EACH (step, onward) GW_PUSH(m->arena, &path.steps, step);
  GW_EACH (step, path.steps) path.edges += !gw_is_jump(m->graph, step);
  visit(m, path.steps);
  m->suite->edges += path.edges;
  GW_PUSH(m->arena, &m->suite->paths, path);
}

static bool cover_from(maker *m, gw_start start, gw_error *err) {
  uint32_t element = start.element;
  GW_PUSH(m->scratch, &m->shortfall.starts, element);
  uint32_t wanted = m->progress.wanted;
  visit(m, steps_to_place(m, element));
  bool start_gains = m->progress.wanted < wanted;
  gw_cover cover = {.proved = true};
  if (m->progress.wanted)
    cover = gw_cover_from(&m->effort, start, &m->progress, m->options->max_length,
                          GW_MAX_SUITE_EDGES - m->suite->edges);
  m->shortfall.proved &= cover.proved;
  for (uint32_t i = 0; i < cover.paths.count; i++) add_path(m, element, cover.paths.items[i]);
  if (!cover.paths.count && (start_gains || !m->suite->paths.count))
    add_path(m, element, (gw_indexes){0});
  return (!cover.overflowed && m->suite->edges <= GW_MAX_SUITE_EDGES) ||
         gw_fail(err, GW_MODEL_LIMIT_REACHED,
                 "the suite would have over %d edges in all; ask for less coverage, or allow "
                 "longer paths",
                 GW_MAX_SUITE_EDGES);
}

/* A start whose move is refused is passed over, unless it is `needed`. */
static bool cover_from_element(maker *m, uint32_t element, bool needed, gw_error *err) {
  gw_arena arena = {0};
  gw_start start = {.element = element};
  bool starts = gw_state_after_start(&arena, m->graph, m->shortfall.fresh,
                                     gw_move_to(m->graph, GW_NONE, element), &start.state, err);
  bool covered = starts ? cover_from(m, start, err) : !needed;
  gw_arena_free(&arena);
  return covered;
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
  if (!gw_aim_compile(m->arena, subgraph, m->options->walk.generators, goals, &m->suite->warnings,
                      err))
    return false;
  m->effort = gw_effort_new(m->scratch, subgraph);
  m->progress = gw_progress_new(m->scratch, goals);
  m->shortfall = (gw_shortfall){.covered = GW_NEW(m->scratch, bool, m->graph->element_count),
                                .fresh = gw_data_slots(fresh),
                                .max_length = m->options->max_length,
                                .proved = true};
  bool made = cover_all(m, start, err);
  if (made && m->progress.unfinished) explain(m);
  if (made) gw_shards_assign(m->arena, m->suite, m->options->shards);
  return made;
}

bool gw_suite_make(gw_arena *arena, const gw_graph *graph, const gw_suite_options *options,
                   gw_suite *suite, gw_error *err) {
  gw_arena scratch = {0};
  *suite = (gw_suite){0};
  if (!gw_check_runnable(graph, err)) return false;
  gw_subgraph subgraph = gw_subgraph_of(&scratch, graph, &options->walk);
  uint32_t start;
  gw_data *fresh = gw_choose_start(&subgraph, &options->walk, &start, err)
                       ? gw_fresh_data(graph, options->walk.global_data, err)
                       : NULL;
  maker m = {
      .arena = arena, .scratch = &scratch, .graph = graph, .options = options, .suite = suite};
  bool made = fresh && check_jumps(&subgraph, err) && make(&m, &subgraph, start, fresh, err);
  gw_data_free(fresh);
  gw_arena_free(&scratch);
  return made;
}
