/* Models that were written without a planner in mind, and those that once defeated one. */
#include <stdlib.h>
#include <string.h>

#include "engine/sketch.h"
#include "graphwalker/suite.h"
#include "graphwalker/validate.h"

#define SWEEPER "new_york_street_sweeper()"
#define QUICK "quick_random(edge_coverage(100))"
#define REALISTIC "contrib/bench/planning/seen/"

static const gw_graph *load(const char *path) {
  return graph_of_json(test_read_file(test_source_path(path), NULL));
}

static run *finish(const gw_graph *graph, const char *generator, uint64_t seed) {
  run *r = start(graph, generator, (gw_walk_options){.seed = seed, .offline = true});
  while (gw_walk_has_next(r->walk) && gw_walk_next(r->walk, 0, &r->err)) continue;
  return r;
}

static gw_suite suite_of(const gw_graph *graph) {
  gw_suite_options options = {{.generators = gw_generators_of(test_arena, graph->document, QUICK)},
                              .shards = 1};
  gw_suite suite;
  gw_error err;
  REQUIRE(gw_suite_make(test_arena, graph, &options, &suite, &err));
  return suite;
}

static bool is_near(uint64_t edges, uint64_t fewest) {
  return edges >= fewest && 20 * edges <= 21 * fewest;
}

/* Returns whether the suite and the sweeper are the shortest. */
static bool check_realistic(const char *name, uint64_t shortest_walk, uint64_t shortest_suite) {
  const gw_graph *graph = load(gw_format(test_arena, REALISTIC "%s.json", name));
  gw_suite suite = suite_of(graph);
  CHECK_THAT(is_near(suite.edges, shortest_suite) && suite.outlook.lower_bound <= shortest_suite,
             "%s: a suite of %u edges", name, suite.edges);
  if (!shortest_walk) return suite.edges == shortest_suite;
  gw_outlook best = gw_walk_outlook(finish(graph, SWEEPER, 1)->walk);
  CHECK_THAT(is_near(best.length, shortest_walk) && best.lower_bound <= shortest_walk,
             "%s: %u edges", name, (unsigned)best.length);
  gw_outlook quick = gw_walk_outlook(finish(graph, QUICK, 1)->walk);
  CHECK_THAT(quick.length >= shortest_walk && 4 * quick.length <= 5 * shortest_walk &&
                 quick.lower_bound <= shortest_walk,
             "%s: %u edges at random", name, (unsigned)quick.length);
  return suite.edges == shortest_suite && best.length == shortest_walk;
}

TEST(realistic_models_get_their_shortest_walks_and_suites) {
  const char *line = test_read_file(test_source_path(REALISTIC "optimum.tsv"), NULL);
  unsigned longer = 0;
  for (unsigned left = test_rounds(8, 100); left && (line = strchr(line, '\n')) && *++line;
       left--) {
    const char *walk = strchr(line, '\t'), *suite = strchr(walk + 1, '\t');
    longer += !check_realistic(gw_copy_span(test_arena, line, (size_t)(walk - line)),
                               strtoull(walk, NULL, 10), strtoull(suite, NULL, 10));
  }
  CHECK(longer <= test_rounds(0, 2));
}

TEST(a_few_sets_of_marks_do_not_crowd_out_the_shortest_walk) {
  CHECK_NUMBER(
      gw_walk_outlook(finish(load(REALISTIC "rate_limiter.json"), SWEEPER, 1)->walk).length, 42);
}

TEST(a_suite_is_no_longer_than_the_sweepers_walk) {
  const gw_graph *graph = load("tests/cases/status-chains.json");
  CHECK(suite_of(graph).edges <= gw_walk_outlook(finish(graph, SWEEPER, 1)->walk).length);
}

TEST(a_part_is_not_entered_without_the_key_to_leave_it) {
  const gw_graph *graph = load("tests/cases/trapped-without-key.json");
  for (uint64_t seed = 1; seed <= test_rounds(2, 30); seed++)
    CHECK(!gw_walk_has_next(finish(graph, QUICK, seed)->walk));
}

TEST(a_door_that_the_way_in_closes_is_not_opened_again_and_again) {
  CHECK(!gw_walk_has_next(
      finish(load("tests/cases/door-closed-by-the-way-in.json"), QUICK, 1)->walk));
}

TEST(the_order_of_a_guards_terms_and_true_ones_change_nothing) {
  const char *const guards[] = {
      "stamps > gifts && gifts >= 12 && points >= 200",
      "ok && open && points >= 200 && stamps > gifts && ok && gifts >= 12"};
  const char *walks[GW_COUNT(guards)];
  for (size_t i = 0; i < GW_COUNT(guards); i++) {
    walks[i] =
        walk_of(sketch(gw_format(test_arena,
                                 "INIT points = 0; gifts = 0; stamps = 0; ok = true; open = true\n"
                                 "* -> v_Room : e_In\nv_Room -> v_Room : e_Earn / points++\n"
                                 "v_Room -> v_Room : e_Stamp / stamps++\n"
                                 "v_Room -> v_Room : e_Redeem [points > 0] / points = 0; gifts++\n"
                                 "v_Room -> v_Out : e_Leave [%s]",
                                 guards[i])),
                "a_star(reached_vertex(v_Out))", 1);
  }
  CHECK_NUMBER(count_of(walks[0], "e_"), 1 + 13 + 2 * 12 + 200 + 1);
  CHECK_TEXT(walks[1], walks[0]);
}

static gw_findings findings_of(const gw_graph *graph, const char *generator) {
  gw_findings findings = {0};
  gw_validate(graph, gw_generators_of(test_arena, graph->document, generator), true, test_arena,
              &findings);
  gw_analyse(graph, test_arena, &findings);
  return findings;
}

TEST(a_guard_that_another_keeps_closed_is_named_though_the_data_has_no_bound) {
  const gw_graph *graph = load("tests/cases/never-opens.json");
  const char *cause =
      "`hits.length>=10` is never true at 'v_Open', where hits.length stays between 0 and 8";
  gw_findings findings = findings_of(graph, QUICK);
  REQUIRE(findings.count == 2);
  CHECK_CONTAINS(findings.items[0].message, "'e_Throttle' (e1): no walk can take it, because its");
  CHECK_CONTAINS(findings.items[0].message, cause);
  CHECK_CONTAINS(findings.items[1].message, "strikes is always 0");
  const char *const generators[] = {QUICK, SWEEPER, "random(edge_coverage(100))",
                                    "explore(edge_coverage(100))"};
  for (size_t i = 0; i < GW_COUNT(generators); i++) {
    const run *r = finish(graph, generators[i], 1);
    CHECK_NUMBER(gw_walk_verdict(r->walk)->reason, GW_NEEDS_DATA);
    CHECK_NUMBER(gw_walk_statistics(r->walk).visited_edges, 2);
    CHECK_CONTAINS(r->err.message, "e_Throttle");
    CHECK_CONTAINS(r->err.message, cause);
  }
  run *revived = finish(graph, QUICK, 1);
  set_data(revived, "hits = Array(10).fill(now)");
  CHECK_CONTAINS(steps(revived, 20), "e_Throttle");
  gw_suite_options options = {{.generators = gw_generators_of(test_arena, graph->document, QUICK)},
                              .shards = 1};
  gw_suite suite;
  gw_error err;
  REQUIRE(gw_suite_make(test_arena, graph, &options, &suite, &err));
  CHECK_NUMBER(suite.verdict.reason, GW_NEEDS_DATA);
  CHECK_CONTAINS(suite.verdict.unreached[0].detail, cause);
  CHECK_NUMBER(findings_of(load(REALISTIC "rate_limiter.json"), QUICK).count, 0);
}

TEST(a_final_vertex_that_no_walk_can_reach_too_early_is_no_issue) {
  const gw_graph *graph = sketch("* -> v_Boxed : e_Buy\nv_Boxed -> v_Done : e_Install");
  CHECK_NUMBER(findings_of(graph, "random(edge_coverage(100))").count, 0);
}

TEST(pairs_of_edges_without_guards_are_proved_shortest) {
  const gw_graph *graph =
      sketch("* -> v_A : e_In\nv_A -> v_A : e_X\nv_A -> v_A : e_Y\nv_A -> v_A : e_Z");
  gw_outlook outlook = gw_walk_outlook(finish(graph, "a_star(edge_pair_coverage(100))", 1)->walk);
  CHECK(gw_is_proved_shortest(outlook));
}
