/* Walks and suites that may start the system afresh, at a price. */
#include "engine/sketch.h"
#include "graphwalker/suite.h"

#define SWEEPER "new_york_street_sweeper()"
#define ALL_EDGES "(edge_coverage(100))"

/* The way back from v_B takes three edges, and is needed twice. */
#define LONG_WAY_BACK                                                       \
  "* -> v_A : e_In\nv_A -> v_B : e_1\nv_A -> v_B : e_2\nv_A -> v_B : e_3\n" \
  "v_B -> v_C : e_X\nv_C -> v_D : e_Y\nv_D -> v_A : e_Z"

static run *start_at_price(const gw_graph *graph, const char *generator, uint32_t cost) {
  return start(
      graph, generator,
      (gw_walk_options){.seed = 1, .offline = true, .may_reset = true, .reset_cost = cost});
}

TEST(every_generator_resets_to_cover_what_one_walk_cannot) {
  const gw_graph *graph = sketch(
      "INIT n = 0\n* -> v_A : e_In\nv_A -> v_End : e_Quit [n == 0] / n = 1\n"
      "v_A -> v_Sink : e_Fall [n == 0] / n = 2\nv_Sink -> v_Sink : e_Sulk");
  const char *const generators[] = {
      "random" ALL_EDGES, "weighted_random" ALL_EDGES,    "quick_random" ALL_EDGES,
      "a_star" ALL_EDGES, "shortest_all_paths" ALL_EDGES, SWEEPER};
  for (size_t i = 0; i < GW_COUNT(generators); i++) {
    CHECK_CONTAINS(walk_of(graph, generators[i], 1), "!");
    run *r = start_at_price(graph, generators[i], 5);
    CHECK_CONTAINS(steps(r, 10000), "^e_In v_A");
    CHECK_THAT(!gw_walk_has_next(r->walk), "%s: %s", generators[i], r->err.message);
  }
}

TEST(a_planner_resets_only_where_that_is_cheaper_than_walking) {
  const gw_graph *graph = sketch(LONG_WAY_BACK);
  for (uint32_t cost = 0; cost <= 3; cost++) {
    run *r = start_at_price(graph, SWEEPER, cost);
    CHECK_NUMBER(count_of(steps(r, 99), "^"), cost < 2);
    gw_outlook outlook = gw_walk_outlook(r->walk);
    CHECK_NUMBER(outlook.length, cost < 2 ? 8 + cost : 10);
    CHECK(gw_is_proved_shortest(outlook));
  }
}

TEST(a_suite_has_fewer_paths_as_resets_cost_more) {
  const gw_graph *graph = sketch(LONG_WAY_BACK);
  for (uint32_t cost = 0; cost <= 3; cost++) {
    gw_suite_options options = {
        {.generators = gw_generators_of(test_arena, graph->document, SWEEPER), .reset_cost = cost},
        .shards = 1};
    gw_suite suite;
    gw_error err;
    REQUIRE(gw_suite_make(test_arena, graph, &options, &suite, &err));
    CHECK_NUMBER(suite.paths.count, cost < 2 ? 2 : 1);
    CHECK(gw_is_proved_shortest(suite.outlook));
  }
}

TEST(a_walk_with_resets_is_the_same_when_restored_at_each_step) {
  const gw_graph *graph = sketch(LONG_WAY_BACK "\nv_C -> v_End : e_Quit\nv_D -> v_End : e_Leave");
  const char *whole = steps(start_at_price(graph, SWEEPER, 1), 99);
  gw_text pieces = {.arena = test_arena};
  for (run *r = start_at_price(graph, SWEEPER, 1); gw_walk_has_next(r->walk); save_and_restore(r))
    gw_text_add_format(&pieces, "%s%s", pieces.length ? " " : "", steps(r, 1));
  CHECK_TEXT(gw_text_string(&pieces), whole);
}
