/* Whether the planners finish and how long their walks are, over many seeds. Nothing is timed, so
 * the engine is called directly. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "../tour.h"
#include "bench.h"
#include "graphwalker/walk.h"

enum { SEEDS = 100, VERTICES = 1000, MOST_STEPS = 20000000 };
enum { QUICK_RANDOM, SWEEPER, PLANNERS };
static const char *const generators[PLANNERS] = {"quick_random(edge_coverage(100))",
                                                 "new_york_street_sweeper()"};

typedef struct {
  uint32_t models, runs, finished;
  GW_LIST(double) ratios; /* Of the finished walks' lengths to their bounds. */
  double worst;
  const char *worst_model;
} tally;

/* True if the walk finishes. */
static bool walk_edges(const gw_graph *graph, int planner, uint64_t seed, uint64_t *edges) {
  gw_arena arena = {0};
  gw_error err;
  gw_walk_options options = {
      .generators = gw_generators_of(&arena, graph->document, generators[planner]),
      .seed = seed,
      .offline = true};
  gw_walk *walk = graph->runnable ? gw_walk_new(graph, &options, &err) : NULL;
  bool going = walk != NULL;
  *edges = 0;
  for (uint32_t steps = 0; going && gw_walk_has_next(walk); steps++) {
    going = steps < MOST_STEPS && gw_walk_next(walk, 0, &err);
    if (going) *edges += graph->elements[gw_walk_step(walk).element].kind == GW_EDGE;
  }
  gw_walk_free(walk);
  gw_arena_free(&arena);
  return going;
}

static void add_run(gw_arena *arena, tally *t, const gw_graph *graph, int planner, uint64_t seed,
                    uint64_t bound, const char *name) {
  uint64_t edges;
  t->runs++;
  if (!walk_edges(graph, planner, seed, &edges)) {
    fprintf(stderr, "bench: %s does not finish %s with seed %" PRIu64 "\n", generators[planner],
            name, seed);
    return;
  }
  t->finished++;
  double ratio = (double)edges / (double)bound;
  GW_PUSH(arena, &t->ratios, ratio);
  if (ratio <= t->worst) return;
  t->worst = ratio;
  t->worst_model = name;
}

static void print_row(const char *label, tally *tallies) {
  printf("| %s | %u |", label, tallies->models);
  for (tally *t = tallies; t < tallies + PLANNERS; t++) {
    printf(" %s of %s |", show_count(t->finished), show_count(t->runs));
    if (t->ratios.count)
      printf(" %.3fx, %.3fx", median(t->ratios.items, t->ratios.count), t->worst);
    printf(" |");
    if (t->worst > 1.1)
      fprintf(stderr, "bench: %s is longest on %s\n", generators[t - tallies], t->worst_model);
  }
  puts("");
}

/* Of one kind of model. */
typedef struct {
  uint32_t runs, finished;
  double worst[PLANNERS];
} summary;

static void summarize(summary *all, const tally *tallies) {
  for (int p = 0; p < PLANNERS; p++) {
    all->runs += tallies[p].runs;
    all->finished += tallies[p].finished;
    all->worst[p] = fmax(all->worst[p], tallies[p].worst);
  }
}

static void note_summary(summary all, const char *models, bool guards) {
  if (!all.runs) return;
  note_target((double)all.finished / all.runs, AT_LEAST, 1,
              "%s %s guards: runs that finish (%s of %s)", models, guards ? "with" : "without",
              show_count(all.finished), show_count(all.runs));
  if (guards) return; /* Their bound is not their optimum. */
  note_target(all.worst[QUICK_RANDOM], AT_MOST, 1.1,
              "The same: `quick_random`'s length over the optimum, at worst");
  note_target(all.worst[SWEEPER], AT_MOST, 1,
              "The same: the sweeper's length over the optimum, at worst");
}

static uint32_t seed_count(void) { return bench.quick ? SEEDS / 10 : SEEDS; }

/* Each seed draws a model of its own, and the families share the seeds among them. */
static void walk_families(gw_arena *arena) {
  summary all = {0};
  for (family_shape shape = 0; shape < FAMILY_COUNT; shape++) {
    if (!row_is_chosen(family_names[shape])) continue;
    tally tallies[PLANNERS] = {0};
    for (uint64_t i = shape; i < seed_count(); i += FAMILY_COUNT, tallies->models++) {
      gw_arena scratch = {0};
      family_model model =
          family_build(&scratch, (family_options){shape, VERTICES, 0, 0, bench.seed + i});
      const gw_graph *graph = gw_graph_new(&scratch, model.document);
      const char *name = gw_format(arena, "`print-model %s %d 0 %" PRIu64 "`", family_names[shape],
                                   VERTICES, bench.seed + i);
      for (int p = 0; p < PLANNERS; p++)
        add_run(arena, &tallies[p], graph, p, bench.seed + i, model.optimum, name);
      gw_arena_free(&scratch);
    }
    print_row(family_names[shape], tallies);
    summarize(&all, tallies);
  }
  note_summary(all, "Drawn models", false);
}

static bool has_guards(const gw_graph *graph) {
  for (uint32_t i = 0; i < graph->element_count; i++)
    if (graph->elements[i].guard) return true;
  return false;
}

/* A model is left out for its shape or its syntax, and never for what a planner says of it. */
static void walk_real_models(gw_arena *arena) {
  tally tallies[2][PLANNERS] = {0}; /* Without and with guards. */
  for (uint32_t i = 0; i < bench.real_models.count; i++) {
    const char *path = bench.real_models.items[i];
    const gw_document *document = real_model(arena, path);
    const gw_graph *graph = document ? gw_graph_new(arena, document) : NULL;
    uint64_t bound = graph && graph->runnable ? tour_length(arena, document) : 0;
    if (!bound) continue;
    tally *kind = tallies[has_guards(graph)];
    kind->models++;
    for (int p = 0; p < PLANNERS; p++)
      for (uint32_t s = 0; s < seed_count(); s++)
        add_run(arena, &kind[p], graph, p, bench.seed + s, bound, path);
  }
  for (int guards = 0; guards < 2; guards++) {
    summary all = {0};
    print_row(guards ? "real, guards" : "real", tallies[guards]);
    summarize(&all, tallies[guards]);
    note_summary(all, "Real models", guards);
  }
  printf("\nOf %u real files, %u do not load, have no start or have a shape that no walk covers.\n",
         bench.real_models.count,
         bench.real_models.count - tallies[0]->models - tallies[1]->models);
}

void bench_lengths(gw_arena *arena) {
  printf(
      "\n### Length of a walk over all edges\n\nLengths are the median and the worst, over the "
      "optimum. For real models with guards they are over\nthe optimum without the guards, which "
      "is only a lower bound. Drawn models have %s vertices.\n\n"
      "| Family | Models | `quick_random` finishes | Length | The sweeper finishes | Length |\n"
      "|---|--:|--:|--:|--:|--:|\n",
      show_count(VERTICES));
  walk_families(arena);
  if (row_is_chosen("real")) walk_real_models(arena);
}
