/* Where each stop condition ends a walk. */
#include <math.h>

#include "sketch.h"

/* Its only walk is e_Load v_Wet e_Wash v_Clean e_Spin v_Dry e_Empty v_Idle e_Fill v_Wet and on. */
static const gw_graph *laundry(void) {
  return sketch(
      "* -> v_Wet : e_Load\n"
      "v_Wet -> v_Clean : e_Wash\n"
      "v_Clean -> v_Dry : e_Spin\n"
      "v_Dry -> v_Idle : e_Empty\n"
      "v_Idle -> v_Wet : e_Fill\n"
      "v_Wet requirements [\"W1\"]\n"
      "e_Wash requirements [\"W1\", \"W2\"]\n"
      "v_Dry requirements [\"W3\"]\n"
      "e_Empty requirements [\"W4\"]\n"
      "v_Dry sharedState \"DRY\"\n"
      "e_Wash dependency 80\n"
      "e_Empty dependency 79\n"
      "model predefinedPathEdgeIds [\"e_Load\", \"e_Wash\", \"e_Spin\"]");
}

static const struct {
  const char *condition;
  unsigned steps;
} endings[] = {
    {"edge_coverage(100)", 10},
    {"edge_coverage(60)", 6},
    {"EdgeCoverage(61)", 8},
    {"edge_coverage(0)", 2},
    {"vertex_coverage(100)", 8},
    {"vertexcoverage(50)", 4},
    {"reached_vertex(v_Dry)", 6},
    {"reached_edge(e_Spin)", 5},
    {"reached_shared_state(DRY)", 6},
    {"length(7)", 8},
    {"length(100)", 100},
    {"requirement_coverage(25)", 2},
    {"requirement_coverage(51)", 6},
    {"requirement_coverage(100)", 8},
    {"dependency_edge_coverage(80)", 4},
    {"dependency_edge_coverage(79)", 8},
    {"dependency_edge_coverage(81)", 2},
    {"reached_vertex(v_Idle) && reached_vertex(v_Clean)", 8},
    {"reached_vertex(v_Idle) || reached_vertex(v_Clean)", 4},
    {"length(20) and vertex_coverage(80)", 20},
    {"never or length(3)", 4},
    {"length(4) or length(6) and length(30)", 4},
    {"(length(4) or length(6)) and length(30)", 30},
};

TEST(every_generator_stops_where_its_condition_says) {
  const char *const generators[] = {"random", "weighted_random", "quick_random", "a_star",
                                    "shortest_all_paths"};
  const gw_graph *graph = laundry();
  for (size_t g = 0; g < GW_COUNT(generators); g++) {
    for (size_t i = 0; i < GW_COUNT(endings); i++) {
      const char *generator = gw_format(test_arena, "%s(%s)", generators[g], endings[i].condition);
      const char *walk = walk_of(graph, generator, i);
      CHECK_THAT(length_of(walk) == endings[i].steps && !count_of(walk, "!"), "%s: %s", generator,
                 walk);
    }
  }
}

TEST(in_a_chain_a_target_counts_from_when_its_generator_takes_over) {
  const char *walk = walk_of(laundry(), "random(length(8)) a_star(reached_vertex(v_Clean))", 1);
  CHECK_NUMBER(length_of(walk), 12);
  CHECK_TEXT(last_of(walk), "v_Clean");
}

TEST(never_goes_on_without_stalling) {
  const char *walk = steps(start(laundry(), "random(never)", (gw_walk_options){0}), 3000);
  CHECK_NUMBER(length_of(walk), 3000);
  CHECK_NUMBER(count_of(walk, "?"), 0);
}

TEST(time_duration_ends_on_the_first_vertex_after_the_time) {
  run *r = start(laundry(), "random(time_duration(2))", (gw_walk_options){0});
  uint64_t now = 0;
  while (gw_walk_has_next(r->walk)) REQUIRE(gw_walk_next(r->walk, now += 450, &r->err));
  CHECK_NUMBER(gw_walk_step(r->walk).number, 6);
}

TEST(with_no_requirements_their_coverage_is_met) {
  const gw_graph *bare = sketch("* -> v_A : e_In\nv_A -> v_A : e_Again");
  CHECK_TEXT(walk_of(bare, "random(requirement_coverage(100))", 1), "e_In v_A");
}

TEST(any_vertex_of_a_name_is_the_target) {
  const gw_graph *graph = graph_of_json(
      "{\"models\":[{\"startElementId\":\"a\",\"vertices\":[{\"id\":\"a\",\"name\":\"v_A\"},"
      "{\"id\":\"b\",\"name\":\"v_End\"},{\"id\":\"c\",\"name\":\"v_End\"}],\"edges\":["
      "{\"id\":\"e\",\"name\":\"e_Go\",\"sourceVertexId\":\"a\",\"targetVertexId\":\"c\"}]}]}");
  CHECK_TEXT(walk_of(graph, "a_star(reached_vertex(v_End))", 1), "v_A e_Go v_End");
}

static long percent_after(const char *generator, unsigned count) {
  run *r = start(laundry(), generator, (gw_walk_options){0});
  steps(r, count);
  return lround(100 * gw_walk_step(r->walk).fulfilment);
}

TEST(fulfilment_is_the_mean_of_an_and_and_the_most_of_an_or_and_never_above_one) {
  CHECK_NUMBER(percent_after("random(length(40) and vertex_coverage(100))", 4), 30);
  CHECK_NUMBER(percent_after("random(length(40) or vertex_coverage(100))", 4), 50);
  CHECK_NUMBER(percent_after("random(length(2) and length(40))", 20), 75);
  CHECK_NUMBER(percent_after("random(length(3))", 4), 100);
}

TEST(a_name_that_resolves_to_nothing_is_refused_at_the_start) {
  run *r = start(laundry(), "random(reached_vertex(v_Ironed))", (gw_walk_options){0});
  CHECK(!r->walk && r->err.code == GW_INVALID_GENERATOR);
  CHECK_CONTAINS(r->err.message, "v_Ironed");
}

TEST(a_predefined_path_is_followed_to_its_end) {
  CHECK_TEXT(walk_of(laundry(), "predefined_path(predefined_path)", 1),
             "e_Load v_Wet e_Wash v_Clean e_Spin v_Dry");
}

static void check_refused_path(const char *path, const char *edge) {
  const gw_graph *graph = sketch(gw_format(test_arena,
                                           "v_A -> v_B : e_On\n"
                                           "v_B -> v_C : e_Locked [key]\n"
                                           "v_C -> v_A : e_Far\n"
                                           "model startElementId \"v_A\"\n"
                                           "model predefinedPathEdgeIds %s",
                                           path));
  run *r = start(graph, "predefined_path(predefined_path)", (gw_walk_options){0});
  CHECK_CONTAINS(steps(r, 9), "v_A e_On v_B !");
  CHECK_CONTAINS(r->err.message, edge);
}

TEST(a_listed_edge_that_is_closed_or_not_adjacent_is_named_and_never_taken) {
  check_refused_path("[\"e_On\", \"e_Locked\"]", "e_Locked");
  check_refused_path("[\"e_On\", \"e_Far\"]", "e_Far");
}
