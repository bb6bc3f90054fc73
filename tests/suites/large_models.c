/* Suites of large models whose optimum is known, and their shards. */
#include <string.h>

#include "family.h"
#include "graphwalker/suite.h"
#include "support/test.h"

typedef struct {
  const gw_graph *graph;
  gw_suite_options options;
  gw_suite suite;
  gw_error err;
  bool made;
} planned;

static planned plan(const gw_document *document, uint32_t max_length, uint32_t shards) {
  gw_strings generators = gw_generators_of(test_arena, document, "random(edge_coverage(100))");
  planned p = {.graph = gw_graph_new(test_arena, document),
               .options = {{.generators = generators}, max_length, shards}};
  p.made = gw_suite_make(test_arena, p.graph, &p.options, &p.suite, &p.err);
  return p;
}

/* Walks every path, and returns how many edges none of them takes. */
static uint32_t edges_missed(const planned *p) {
  REQUIRE_THAT(p->made, "%s", p->err.message);
  bool *taken = GW_NEW(test_arena, bool, p->graph->element_count), legal = true;
  for (uint32_t i = 0; i < p->suite.paths.count; i++) {
    const gw_suite_path *path = &p->suite.paths.items[i];
    gw_error err;
    gw_walk_options options = gw_suite_replay(p->options.walk, path);
    gw_walk *walk = gw_walk_new(p->graph, &options, &err);
    legal &= walk && !(p->options.max_length && path->edges > p->options.max_length);
    while (legal && gw_walk_has_next(walk) && (legal = gw_walk_next(walk, 0, &err)))
      taken[gw_walk_step(walk).element] = true;
    gw_walk_free(walk);
  }
  CHECK(legal);
  uint32_t missed = 0;
  for (uint32_t i = 0; i < p->graph->element_count; i++)
    missed += p->graph->elements[i].kind == GW_EDGE && !taken[i];
  return missed;
}

static const char *vertex_id(uint32_t index) { return gw_format(test_arena, "n%u", index); }

/* A tree that starts at its root, in which `parent_of` gives each other vertex an earlier one. */
static gw_document *tree(uint32_t size, uint32_t (*parent_of)(uint32_t)) {
  gw_model model = {.id = "tree", .start_element_id = "n0"};
  for (uint32_t i = 0; i < size; i++) {
    GW_PUSH(test_arena, &model.vertices, (gw_element){.id = vertex_id(i)});
    if (!i) continue;
    GW_PUSH(test_arena, &model.edges,
            (gw_element){.id = gw_format(test_arena, "e%u", i),
                         .source_id = vertex_id(parent_of(i)),
                         .target_id = vertex_id(i)});
  }
  gw_document *document = GW_NEW(test_arena, gw_document, 1);
  GW_PUSH(test_arena, &document->models, model);
  return document;
}

static uint32_t in_binary_tree(uint32_t vertex) { return (vertex - 1) / 2; }
/* A spine of the even vertices, each with one tooth. */
static uint32_t in_comb(uint32_t vertex) { return (vertex - 1) & ~UINT32_C(1); }

TEST(a_tree_takes_one_path_to_each_leaf) {
  planned p = plan(tree(16383, in_binary_tree), 0, 1);
  REQUIRE(p.made);
  CHECK_NUMBER(p.suite.paths.count, 8192);
  CHECK_NUMBER(p.suite.edges, 8192 * 13);
  CHECK_NUMBER(p.suite.verdict.reason, GW_NO_REASON);
}

TEST(a_suite_past_the_limit_is_refused) {
  planned p = plan(tree(10000, in_comb), 0, 1);
  REQUIRE(!p.made);
  CHECK_NUMBER(p.err.code, GW_MODEL_LIMIT_REACHED);
  CHECK_CONTAINS(p.err.message, "4000000 edges");
}

TEST(without_guards_a_suite_is_no_longer_than_the_shortest_single_walk) {
  for (family_shape shape = 0; shape < FAMILY_COUNT; shape++) {
    uint32_t vertices = shape == FAMILY_LOCK ? 200 : shape == FAMILY_RING ? 10000 : 1000;
    family_model model = family_build(test_arena, (family_options){shape, vertices, .seed = 1});
    planned p = plan(model.document, 0, 1);
    CHECK_NUMBER(edges_missed(&p), 0);
    CHECK(p.suite.edges <= model.optimum);
  }
}

TEST(with_dozens_of_variables_a_suite_is_near_the_shortest_single_walk) {
  for (family_shape shape = 0; shape < FAMILY_COUNT; shape++) {
    uint32_t vertices = shape == FAMILY_LOCK ? 60 : test_rounds(200, 1000);
    family_model model = family_build(test_arena, (family_options){shape, vertices, 30, .seed = 2});
    planned p = plan(model.document, 0, 1);
    CHECK_THAT(!edges_missed(&p) && p.suite.edges <= model.optimum * 4 / 3,
               "%s: %u edges against %u, and %u unreached", family_names[shape], p.suite.edges,
               (unsigned)model.optimum, p.suite.verdict.total);
  }
}

TEST(a_cap_costs_little_where_everything_is_near) {
  family_model model = family_build(test_arena, (family_options){FAMILY_RING, 1000, .seed = 3});
  planned p = plan(model.document, 100, 1);
  CHECK_NUMBER(edges_missed(&p), 0);
  CHECK(p.suite.edges <= model.optimum * 11 / 10);
}

TEST(what_lies_beyond_the_cap_is_counted) {
  planned p = plan(tree(200, in_comb), 40, 1);
  CHECK_NUMBER(edges_missed(&p), 199 - 80);
  CHECK_NUMBER(p.suite.verdict.total, 199 - 80);
  CHECK_NUMBER(p.suite.verdict.unreached[0].cause, GW_TOO_LONG);
}

TEST(shards_share_the_same_paths_evenly) {
  gw_document *comb = tree(120, in_comb);
  planned whole = plan(comb, 0, 1);
  for (uint32_t shards = 2; shards <= 12; shards++) {
    planned p = plan(comb, 0, shards);
    REQUIRE(p.made && p.suite.shards && p.suite.paths.count == whole.suite.paths.count);
    uint32_t *steps = GW_NEW(test_arena, uint32_t, shards), total = 0, edges = 0;
    for (uint32_t i = 0; i < p.suite.paths.count; i++) {
      gw_indexes own = p.suite.paths.items[i].steps, other = whole.suite.paths.items[i].steps;
      CHECK(own.count == other.count && !memcmp(own.items, other.items, own.count * sizeof *steps));
      steps[p.suite.paths.items[i].shard] += own.count;
      total += own.count;
    }
    for (uint32_t i = 0; i < shards; i++) {
      CHECK_THAT(steps[i] <= total / shards * 21 / 20, "%u of %u steps in one of %u", steps[i],
                 total, shards);
      edges += p.suite.shards[i].edges;
    }
    CHECK_NUMBER(edges, whole.suite.edges);
    CHECK_NUMBER(p.suite.warnings.count, 0);
  }
}
