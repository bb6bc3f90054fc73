/* What fault_coverage asks for, case by case. */
#include <string.h>

#include "engine/sketch.h"

static const char *const all_faults = "explore(fault_coverage(100))";

TEST(a_wrong_target_of_another_name_takes_only_the_edge) {
  CHECK_TEXT(
      walk_of(sketch("* -> v_A : e_Start\nv_A -> v_B : e_Go\nv_B -> v_A : e_Back"), all_faults, 1),
      "e_Start v_A e_Go v_B e_Back v_A");
}

static const gw_graph *ring_of_twins(unsigned size) {
  gw_text out = {.arena = test_arena};
  gw_text_add(&out, "{\"models\":[{\"name\":\"M\",\"startElementId\":\"s0\",\"vertices\":[");
  for (unsigned i = 0; i < size; i++)
    gw_text_add_format(&out, "%s{\"id\":\"s%u\",\"name\":\"v_Any\"}", i ? "," : "", i);
  gw_text_add(&out, "],\"edges\":[");
  for (unsigned i = 0; i < size; i++)
    gw_text_add_format(&out,
                       "%s{\"id\":\"e%u\",\"name\":\"e_Next\",\"sourceVertexId\":\"s%u\","
                       "\"targetVertexId\":\"s%u\",\"expect\":\"%u\"}",
                       i ? "," : "", i, i, (i + 1) % size, i);
  gw_text_add(&out, "]}]}");
  return graph_of_json(gw_text_string(&out));
}

TEST(twins_are_told_apart_by_what_follows) {
  const gw_graph *graph = ring_of_twins(2);
  CHECK_TEXT(edges_of(walk_of(graph, "explore(edge_coverage(100))", 1)), "e_Next=0 e_Next=1");
  CHECK_TEXT(edges_of(walk_of(graph, all_faults, 1)), "e_Next=0 e_Next=1 e_Next=0");
}

TEST(a_comparison_is_met_on_both_sides_of_its_boundary) {
  const char *walk = walk_of(
      sketch(
          "* -> v_A : e_Start\nv_A -> v_A : e_Pay [n <= 61803]\nv_A -> v_A : e_Refuse [n > 61803]\n"
          "e_Pay parameters {\"n\": {\"type\": \"integer\", \"minimum\": 1, \"maximum\": "
          "1000000}}\n"
          "e_Refuse parameters {\"n\": {\"type\": \"integer\", \"minimum\": 1, \"maximum\": "
          "1000000}}"),
      all_faults, 1);
  CHECK_CONTAINS(walk, "e_Pay{\"n\":61803}");
  CHECK_CONTAINS(walk, "e_Refuse{\"n\":61804}");
}

TEST(a_far_boundary_is_walked_to) {
  run *r = start(sketch("INIT n = 0;\n* -> v_A : e_Start\nv_A -> v_A : e_Add [n < 300] / n += "
                        "1;\nv_A -> v_A : e_Clear / n = 0;"),
                 all_faults, (gw_walk_options){.offline = true});
  bool was_full = false;
  while (gw_walk_has_next(r->walk)) {
    REQUIRE(!strchr(steps(r, 1), '!'));
    was_full |= !strcmp(data_of(r, 0), "n=300");
  }
  CHECK(was_full);
}

TEST(an_undecided_fault_is_not_waited_for) {
  const char *walk = walk_of(sketch("INIT n = 0;\n* -> v_A : e_Start\nv_A -> v_A : e_Add / n += "
                                    "1;\nv_A -> v_A : e_Far [n * n == 1000000000000]"),
                             all_faults, 1);
  CHECK_TEXT(walk, "e_Start v_A e_Add v_A");
}

static const char *const forks =
    "* -> v_A : e_Start\nv_A -> v_B : e_Left\nv_A -> v_C : e_Right\nv_B -> v_B : e_Stay\nv_C -> "
    "v_C : e_Rest";

TEST(a_fault_that_is_left_behind_ends_the_run_unless_it_may_reset) {
  CHECK_CONTAINS(walk_of(sketch(forks), all_faults, 1), "!unreachable");
  run *r = start(sketch(forks), all_faults, (gw_walk_options){.may_reset = true, .reset_cost = 50});
  CHECK_NUMBER(count_of(steps(r, 100), "^"), 1);
  CHECK(!gw_walk_has_next(r->walk));
}

TEST(a_fault_may_show_only_in_another_model) {
  const char *walk = walk_of(
      sketch("INIT global.n = 0;\n* -> v_A : e_Start\nv_A -> v_A : e_Set / global.n = 1 - "
             "global.n;\nv_A sharedState \"S\"\n"
             "MODEL Other\nv_B -> v_B : e_Show\nv_B sharedState \"S\"\ne_Show expect \"global.n\""),
      all_faults, 1);
  CHECK_CONTAINS(walk, "e_Set v_A v_B e_Show=1");
  CHECK(!strchr(walk, '!'));
}

TEST(too_many_faults_are_refused_with_their_number_and_sampled_by_explore) {
  const gw_graph *graph = ring_of_twins(2000);
  gw_walk_options options = {.generators =
                                 gw_generators_of(test_arena, graph->document, all_faults)};
  gw_error err;
  CHECK(!gw_walk_new(graph, &options, &err));
  CHECK_CONTAINS(err.message, "4000000 single faults");
  CHECK_NUMBER(length_of(walk_of(graph, "explore(length(101))", 1)), 101);
}

/* Half of what the best published method that we know needs, FSMlib's S-method. */
TEST(the_learned_protocols_take_at_most_7950_inputs_and_resets) {
  static const char *const names[] = {"openssl",   "bsafe",      "ble-nrf",   "ble-cyw",
                                      "mosquitto", "tcp-client", "tcp-server"};
  unsigned cost = 0;
  for (size_t i = 0; i < GW_COUNT(names); i++) {
    const char *path = test_shared_path(gw_format(test_arena, "protocols/%s.json", names[i]));
    run *r = start(graph_of_json(test_read_file(path, NULL)), all_faults,
                   (gw_walk_options){.offline = true, .may_reset = true, .reset_cost = 1});
    /* Each input, each reset and the first start end on one vertex. */
    cost += count_of(steps(r, 100000), "v_");
    CHECK(!gw_walk_has_next(r->walk));
  }
  CHECK_THAT(cost > 2393 && cost <= 7950, "they take %u", cost);
}

/* Its arguments are drawn, so a later search may not find again what the first one did. */
TEST(with_resets_a_fault_that_is_waited_for_is_always_shown) {
  const gw_graph *graph =
      graph_of_json(test_read_file(test_source_path("tests/faults/room-bookings.json"), NULL));
  run *r =
      start(graph, all_faults,
            (gw_walk_options){.seed = 1, .offline = true, .may_reset = true, .reset_cost = 10});
  CHECK(!strchr(steps(r, 10000), '!') && !gw_walk_has_next(r->walk));
}
