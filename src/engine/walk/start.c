/* Makes a walk from a graph and options. */

#include "engine/criteria/criteria.h"
#include "engine/plan/explore/fault_goals.h"
#include "engine/walk/path.h"
#include "graphwalker/random.h"

gw_strings gw_generators_of(gw_arena *arena, const gw_document *document, const char *override) {
  gw_strings generators = {0};
  for (uint32_t i = 0; i < document->models.count; i++)
    GW_PUSH(arena, &generators, override ? override : document->models.items[i].generator);
  return generators;
}

static bool find_seed(gw_arena *scratch, gw_strings generators, uint64_t *seed) {
  for (uint32_t model = 0; model < generators.count; model++) {
    gw_chain chain = {0};
    gw_error ignored; /* Starting the walk reports it. */
    const char *text = generators.items[model];
    if (!text || !gw_chain_parse(scratch, text, &chain, &ignored)) continue;
    for (uint32_t i = 0; i < chain.count; i++) {
      *seed = chain.items[i].seed;
      if (chain.items[i].has_seed) return true;
    }
  }
  return false;
}

uint64_t gw_default_seed(const gw_document *document, gw_strings generators) {
  if (document->has_seed) return document->seed;
  gw_arena scratch = {0};
  uint64_t seed;
  if (!find_seed(&scratch, generators, &seed)) seed = gw_random_seed();
  gw_arena_free(&scratch);
  return seed;
}

static bool choose_start(gw_walk *walk, gw_error *err) {
  gw_walk_options *options = &walk->options;
  if (!gw_choose_start(&walk->subgraph, options, &options->start, err)) return false;
  return !options->path.count || gw_path_complete(walk, err);
}

static bool compile_goals(gw_walk *walk, gw_error *err) {
  const gw_graph *graph = walk->graph;
  if (walk->options.path.count) {
    gw_conditions_for_path(&walk->arena, &walk->subgraph, &walk->options, &walk->goals);
    return true;
  }
  gw_chain *chains = GW_NEW(&walk->scratch, gw_chain, graph->model_count);
  for (uint32_t model = 0; model < graph->model_count; model++)
    if (!gw_chain_of_model(&walk->scratch, graph, model, walk->options.generators.items[model],
                           &chains[model], err))
      return false;
  gw_conditions conditions = {&walk->subgraph, &walk->options, chains, .kept = walk->kept,
                              .may_reset = walk->options.may_reset};
  return gw_conditions_compile(&walk->arena, &conditions, &walk->goals, err);
}

static void count_elements(gw_walk *walk) {
  for (uint32_t i = 0; i < walk->graph->element_count; i++) {
    walk->statistics.excluded += !gw_walkable(&walk->subgraph, i);
    if (!gw_walk_counts(walk, i)) continue;
    bool is_edge = walk->graph->elements[i].kind == GW_EDGE;
    ++*(is_edge ? &walk->statistics.edges : &walk->statistics.vertices);
    if (!walk->kept[i]) continue;
    gw_walk_count_covered(walk, i);
    gw_progress_collect(&walk->progress, i, true);
  }
}

static bool prepare(gw_walk *walk, gw_error *err) {
  gw_walk_options *options = &walk->options;
  if (!options->path.count || options->path_items)
    walk->graph = gw_graph_for(&walk->arena, walk->graph, options->generators);
  const gw_graph *graph = walk->graph;
  walk->subgraph = gw_subgraph_of(&walk->arena, graph, options);
  walk->visits = GW_NEW(&walk->arena, gw_visit, graph->element_count);
  walk->kept = GW_NEW(&walk->arena, bool, graph->element_count);
  walk->started = GW_NEW(&walk->arena, bool, graph->model_count);
  walk->texts =
      (gw_step_texts){{.arena = &walk->arena}, {.arena = &walk->arena}, {.arena = &walk->arena}};
  walk->lookaheads = gw_lookaheads_new(&walk->arena, graph, walk->subgraph.relevant);
  GW_EACH (element, options->covered) walk->kept[element] = true;
  if (!compile_goals(walk, err) || !choose_start(walk, err)) return false;
  walk->progress = gw_progress_new(&walk->arena, &walk->goals);
  count_elements(walk);
  walk->covered_items = GW_NEW(&walk->arena, bool, walk->goals.item_count);
  GW_EACH (item, options->covered_items) gw_walk_restore_item(walk, item);

  /* The caller's lists have been used, and may now go away. */
  options->global_data = gw_copy_text(&walk->arena, options->global_data);
  options->generators = (gw_strings){0};
  options->avoid = options->covered = options->covered_items = options->changed = (gw_indexes){0};
  walk->cursor = (gw_cursor){.random = options->seed, .position = GW_NONE, .proof_due = 1};
  walk->data = gw_walk_fresh_data(walk, err);
  if (!walk->data) return false;
  if (options->may_reset && !(walk->fresh = gw_walk_fresh_data(walk, err))) return false;
  walk->explorer =
      gw_explorer_for(&walk->arena, &walk->progress, options->start, gw_data_slots(walk->data));
  walk->machine.heap = &walk->scratch;
  walk->stepper = gw_stepper_on_data(graph, &walk->machine, walk->data, GW_NONE);
  walk->saved_data_version = gw_data_version(walk->data);
  gw_arena_free(&walk->scratch);
  return true;
}

gw_walk *gw_walk_new(const gw_graph *graph, const gw_walk_options *options, gw_error *err) {
  if (!gw_check_runnable(graph, err)) return NULL;
  gw_arena arena = {0};
  gw_walk *walk = GW_NEW(&arena, gw_walk, 1);
  walk->arena = arena;
  walk->graph = graph;
  walk->options = *options;
  if (prepare(walk, err)) return walk;
  gw_walk_free(walk);
  return NULL;
}

void gw_walk_free(gw_walk *walk) {
  if (!walk) return;
  gw_explorer_free(walk->explorer);
  gw_data_free(walk->data);
  gw_data_free(walk->fresh);
  gw_arena_free(&walk->plan_arena);
  gw_arena_free(&walk->stall_arena);
  gw_arena_free(&walk->scratch);
  gw_arena_free(&walk->arena);
}
