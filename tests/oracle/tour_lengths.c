/* How long the planners' walks are, on large generated models and on other people's. */
#include <glob.h>
#include <inttypes.h>

#include "family.h"
#include "graphwalker/model_json.h"
#include "graphwalker/random.h"
#include "graphwalker/walk.h"
#include "support/test.h"
#include "tour.h"

#define SWEEPER "new_york_street_sweeper()"
#define QUICK "quick_random(edge_coverage(100))"
static const char *const planners[] = {SWEEPER, QUICK};
enum { MOST_EDGES = 5000000, VARIABLES = 50 };

typedef struct {
  bool started, finished;
  uint64_t edges, fingerprint;
  gw_reason reason;
  gw_error err;
} outcome;

static outcome run(const gw_graph *graph, const gw_walk_options *options) {
  outcome result = {0};
  gw_walk *walk = gw_walk_new(graph, options, &result.err);
  if (!walk) return result;
  while (gw_walk_has_next(walk) && result.edges < MOST_EDGES &&
         gw_walk_next(walk, 0, &result.err)) {
    uint32_t element = gw_walk_step(walk).element;
    result.edges += graph->elements[element].kind == GW_EDGE;
    result.fingerprint = gw_mix(result.fingerprint + element);
  }
  gw_statistics counts = gw_walk_statistics(walk);
  result.started = true;
  result.finished = !gw_walk_has_next(walk) && counts.visited_edges == counts.edges;
  result.reason = gw_walk_verdict(walk)->reason;
  gw_walk_free(walk);
  return result;
}

static outcome cover(const gw_graph *graph, const char *generator, uint64_t seed) {
  gw_strings generators = gw_generators_of(test_arena, graph->document, generator);
  return run(graph, &(gw_walk_options){.generators = generators, .seed = seed, .offline = true});
}

/* Returns the walk's fingerprint. */
static uint64_t check_cover(const char *name, const gw_graph *graph, const char *generator,
                            uint64_t seed, uint64_t optimum, double ratio) {
  outcome walk = cover(graph, generator, seed);
  CHECK_THAT(
      walk.finished && walk.edges >= optimum && (double)walk.edges <= ratio * (double)optimum,
      "%s, %s, seed %" PRIu64 ": %" PRIu64 " edges for an optimum of %" PRIu64 " (%.3fx) %s", name,
      generator, seed, walk.edges, optimum, (double)walk.edges / (double)optimum, walk.err.message);
  return walk.fingerprint;
}

static const char *command_for(family_options o) {
  return gw_format(test_arena, "print-model %s %u %u %" PRIu64 " %u", family_names[o.shape],
                   o.vertices, o.variables, o.seed, o.kinds);
}

/* A lock's tour is quadratic, so the usual run takes a shorter lock. */
static uint32_t large_size(family_shape shape) {
  return shape == FAMILY_LOCK ? test_rounds(200, 1000) : 1000;
}

TEST(the_witness_of_a_guarded_family_is_a_legal_walk_over_all_edges) {
  for (unsigned n = 0; n < test_rounds(20, 1000); n++) {
    gw_arena_reset(test_arena);
    family_options options = {n % FAMILY_COUNT, FAMILY_LEAST_VERTICES + n * 7 % 200,
                              1 + n * 3 % VARIABLES, 0, n};
    family_model model = family_build(test_arena, options);
    const gw_graph *graph = gw_graph_new(test_arena, model.document);
    gw_indexes path = {0};
    uint32_t *edges = GW_NEW(test_arena, uint32_t, graph->element_count);
    for (uint32_t i = 0, count = 0; i < graph->element_count; i++)
      if (graph->elements[i].kind == GW_EDGE) edges[count++] = i;
    for (uint32_t i = 0; i < model.witness.count; i++)
      GW_PUSH(test_arena, &path, edges[model.witness.items[i]]);
    gw_strings generators = gw_generators_of(test_arena, model.document, NULL);
    outcome walk = run(graph, &(gw_walk_options){.generators = generators, .path = path});
    CHECK_THAT(walk.finished && walk.edges == model.optimum, "%s: %s", command_for(options),
               walk.err.message);
  }
}

TEST(without_guards_the_sweeper_is_at_the_optimum_and_quick_random_near_it) {
  for (unsigned n = 0; n < FAMILY_COUNT * test_rounds(2, 100); n++) {
    gw_arena_reset(test_arena);
    family_options options = {.shape = n % FAMILY_COUNT, .seed = n};
    options.vertices = n % 2 ? 100 : large_size(options.shape);
    family_model model = family_build(test_arena, options);
    const gw_graph *graph = gw_graph_new(test_arena, model.document);
    const char *name = command_for(options);
    check_cover(name, graph, SWEEPER, 1, model.optimum, 1);
    uint64_t first = check_cover(name, graph, QUICK, 1, model.optimum, 1.1);
    CHECK_THAT(check_cover(name, graph, QUICK, 2, model.optimum, 1.1) != first,
               "%s: two seeds give one walk", name);
  }
}

static void check_guarded_families(unsigned kinds, unsigned seeds) {
  for (unsigned n = 0; n < FAMILY_COUNT * seeds; n++) {
    gw_arena_reset(test_arena);
    family_shape shape = n % FAMILY_COUNT;
    family_options options = {shape, large_size(shape), VARIABLES, kinds, 1 + n / FAMILY_COUNT};
    family_model model = family_build(test_arena, options);
    const gw_graph *graph = gw_graph_new(test_arena, model.document);
    for (size_t p = 0; p < GW_COUNT(planners); p++)
      check_cover(command_for(options), graph, planners[p], options.seed, model.optimum, 1.25);
  }
}

TEST(planners_stay_near_the_optimum_with_flags) {
  check_guarded_families(FAMILY_FLAGS, test_rounds(1, 10));
}
TEST(planners_stay_near_the_optimum_with_counters) {
  check_guarded_families(FAMILY_COUNTERS, test_rounds(1, 10));
}
TEST(planners_stay_near_the_optimum_with_keys) {
  check_guarded_families(FAMILY_KEYS, test_rounds(1, 10));
}
TEST(planners_stay_near_the_optimum_with_one_shot_edges) {
  check_guarded_families(FAMILY_ONE_SHOTS, test_rounds(1, 10));
}
TEST(planners_stay_near_the_optimum_with_all_kinds_of_variable) {
  check_guarded_families(FAMILY_ALL_KINDS, test_rounds(1, 100));
}

/* NULL if the file is no model. */
static const gw_graph *load(const char *path) {
  size_t size;
  gw_error err;
  const char *text = test_read_file(path, &size);
  const gw_document *document = gw_document_from_json_text(test_arena, text, size, &err);
  return document ? gw_graph_new(test_arena, document) : NULL;
}

TEST(super_large_takes_1820_edges) {
  const gw_graph *graph =
      load(test_shared_path("corpus/GraphWalker-graphwalker-project/SuperLarge.json"));
  REQUIRE(graph);
  CHECK_NUMBER(tour_length(test_arena, graph->document), 1820);
  check_cover("SuperLarge", graph, SWEEPER, 1, 1820, 1);
  for (unsigned seed = 1; seed <= test_rounds(3, 100); seed++)
    check_cover("SuperLarge", graph, QUICK, seed, 1820, 1.1);
}

/* Whether any generator can finish it. If one can, the planners must; else they must prove why. */
static bool check_real_model(const char *path) {
  const gw_graph *graph = load(path);
  outcome by_chance =
      graph ? cover(graph, "random(edge_coverage(100) or length(20000))", 1) : (outcome){0};
  if (!by_chance.started) return false;
  bool can_finish =
      by_chance.finished || cover(graph, SWEEPER, 1).finished || cover(graph, QUICK, 1).finished;
  for (unsigned seed = 1; seed <= test_rounds(2, 100); seed++) {
    for (size_t p = 0; p < GW_COUNT(planners); p++) {
      outcome walk = cover(graph, planners[p], seed);
      bool proved = walk.reason != GW_NO_REASON && walk.reason != GW_SEARCH_BUDGET;
      CHECK_THAT(can_finish ? walk.finished : proved, "%s, %s, seed %u: %s", path, planners[p],
                 seed, walk.err.message);
    }
  }
  return can_finish;
}

TEST(planners_finish_every_real_model_that_can_be_finished) {
  CHECK(check_real_model(
      test_shared_path("corpus/GraphWalker-graphwalker-project/cli-PetClinic.json")));
  glob_t files;
  REQUIRE(glob(gw_format(test_arena, "%s/*/*.json", test_shared_path("corpus")), 0, NULL, &files) ==
          0);
  size_t finished = 0;
  for (size_t i = 0; i < files.gl_pathc; i++) {
    gw_arena_reset(test_arena);
    finished += check_real_model(files.gl_pathv[i]);
  }
  CHECK_THAT(finished > files.gl_pathc / 2, "only %zu of %zu can be finished", finished,
             files.gl_pathc);
  globfree(&files);
}
