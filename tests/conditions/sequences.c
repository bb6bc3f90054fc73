/* edge_pair_coverage and sequence_coverage. */
#include <string.h>

#include "conditions/items.h"

#define PAIRS "edge_pair_coverage(100)"
#define ALL_PAIRS "a_star(" PAIRS ")"

static const gw_walk_options offline = {.offline = true};

static const gw_graph *loops(unsigned count) {
  gw_text lines = {.arena = test_arena};
  for (unsigned i = 0; i < count; i++) gw_text_add_format(&lines, "v_A -> v_A : e_%u\n", i);
  return from_a(lines.bytes);
}

TEST(the_four_pairs_of_two_loops_take_five_edges) {
  const gw_graph *graph = case_file("edge-pairs");
  for (uint64_t seed = 1; seed <= 5; seed++)
    CHECK_NUMBER(length_of(edges_of(walk_of(graph, NULL, seed))), 5);
  for (size_t i = 0; i < GW_COUNT(all_generators); i++) {
    const char *edges = covering(graph, all_generators[i], PAIRS, i);
    static const char *const pairs[] = {"e_Play e_Play", "e_Play e_Mute", "e_Mute e_Play",
                                        "e_Mute e_Mute"};
    for (size_t k = 0; k < GW_COUNT(pairs); k++) CHECK_CONTAINS(edges, pairs[k]);
  }
}

TEST(sequences_of_loops_take_as_few_edges_as_a_de_bruijn_sequence) {
  CHECK_NUMBER(length_of(covering(loops(3), "a_star", "sequence_coverage(4, 100)", 1)), 81 + 3);
  CHECK_NUMBER(length_of(covering(loops(2), "quick_random", "sequence_coverage(9, 100)", 1)),
               512 + 8);
  CHECK_NUMBER(length_of(covering(loops(3), "a_star", "sequence_coverage(1, 100)", 1)), 3);
  CHECK_NUMBER(length_of(edges_of(walk_of(loops(4), "a_star(edge_pair_coverage(50))", 1))), 8 + 1);
}

TEST(conditions_on_sequences_of_different_lengths_combine) {
  CHECK_NUMBER(length_of(covering(loops(2), "a_star", PAIRS " and sequence_coverage(3, 100)", 1)),
               10);
  const char *chain = "a_star(edge_pair_coverage(50)) a_star(edge_pair_coverage(100))";
  CHECK(length_of(edges_of(walk_of(loops(2), chain, 1))) <= 6);
}

TEST(a_pair_goes_across_a_jump) {
  const gw_graph *graph = from_a(
      "v_A -> v_A : e_One\nv_A sharedState \"X\"\nMODEL Two\nv_B -> v_B : e_Two\nv_B sharedState "
      "\"X\"");
  CHECK_TEXT(items_of(start(graph, ALL_PAIRS, offline), GW_ITEM_WANTED),
             "e_One → e_One; e_Two → e_One; e_One → e_Two; e_Two → e_Two; ");
  CHECK_NUMBER(length_of(covering(graph, "a_star", PAIRS, 1)), 5);
  covering(graph, "random", PAIRS, 1);
}

TEST(a_walk_jumps_on_from_a_vertex_with_several_shared_states) {
  const gw_graph *graph = case_file("several-shared-states");
  for (uint64_t seed = 0; seed < 4 * GW_COUNT(all_generators); seed++) {
    const char *edges = covering(graph, all_generators[seed % GW_COUNT(all_generators)],
                                 "edge_coverage(100)", seed);
    CHECK(strstr(edges, "e_Land") && strstr(edges, "e_Board") && strstr(edges, "e_Alight") &&
          strstr(edges, "e_ReadBoard"));
  }
  CHECK_CONTAINS(covering(graph, "a_star", PAIRS, 1), "e_Alight e_ReadBoard");
}

TEST(a_pair_that_guards_rule_out_does_not_count) {
  const gw_graph *door = from_a(
      "INIT open = false;\nv_A -> v_A : e_Open [!open] / open = true;\nv_A -> v_A : e_Shut [open] "
      "/ open = false;");
  CHECK_TEXT(items_of(start(door, ALL_PAIRS, offline), GW_ITEM_INFEASIBLE),
             "e_Open → e_Open; e_Shut → e_Shut; ");
  CHECK_TEXT(covering(door, "a_star", PAIRS, 1), "e_Open e_Shut e_Open");
}

TEST(a_pair_is_refuted_by_its_own_variables_if_the_whole_space_is_endless) {
  const gw_graph *graph = from_a(
      "INIT open = false; n = 0;\nv_A -> v_A : e_Open [!open] / open = true;\nv_A -> v_A : e_Shut "
      "[open] / open = false;\n"
      "v_A -> v_A : e_Add / n++;\nv_A -> v_A : e_Take [n > 0] / n--;\nv_A -> v_A : e_Idle [n == "
      "0]");
  run *r = start(graph, ALL_PAIRS, offline);
  CHECK_TEXT(items_of(r, GW_ITEM_INFEASIBLE), "e_Open → e_Open; e_Shut → e_Shut; ");
  CHECK_TEXT(items_of(r, GW_ITEM_UNDECIDED), "e_Add → e_Idle; ");
}

TEST(a_pair_behind_a_long_count_is_waited_for) {
  const gw_graph *graph = from_a(
      "INIT n = 0;\nv_A -> v_A : e_Add / n++;\nv_A -> v_A : e_Take [n > 0] / n--;\nv_A -> v_A : "
      "e_Full [n == 700]");
  const char *edges = covering(graph, "quick_random", PAIRS, 1);
  CHECK(strstr(edges, "e_Take e_Full") && strstr(edges, "e_Full e_Full"));
}

TEST(a_pair_is_found_where_arguments_branch_too_widely_to_search) {
  const gw_graph *graph = from_a(
      "model dialect \"javascript\"\nINIT keys = [];\nv_A -> v_A : e_Put [!keys.includes(k)] / "
      "keys.push(k);\n"
      "e_Put parameters {\"k\": {\"type\": \"integer\", \"minimum\": 1, \"maximum\": 60}}\n"
      "v_A -> v_A : e_Drop / keys = keys.filter(x => x !== k);\ne_Drop parameters {\"k\": "
      "\"keys\"}");
  CHECK_CONTAINS(covering(graph, "quick_random", "sequence_coverage(4, 100)", 1), "e_Drop");
}

TEST(a_variable_that_only_the_client_sets_rules_nothing_out) {
  const gw_graph *graph = from_a("v_A -> v_A : e_Wait\nv_A -> v_A : e_Go [ready]");
  CHECK_TEXT(items_of(start(graph, ALL_PAIRS, offline), GW_ITEM_WANTED), "e_Wait → e_Wait; ");
  run *r = start(graph, ALL_PAIRS, (gw_walk_options){.patience = 50});
  CHECK_TEXT(items_of(r, GW_ITEM_INFEASIBLE), "");
  CHECK_CONTAINS(steps(r, 9), "?");
  set_data(r, "ready = true;");
  CHECK(!strchr(steps(r, 50), '!') && !gw_walk_has_next(r->walk) && !count_left(r));
}

TEST(only_a_run_that_can_begin_again_waits_for_each_pair_after_its_start) {
  const gw_graph *graph = sketch("* -> v_A : e_Init\nv_A -> v_A : e_One\nv_A -> v_A : e_Two");
  CHECK_TEXT(items_of(start(graph, ALL_PAIRS, offline), GW_ITEM_INFEASIBLE),
             "e_Init → e_One; e_Init → e_Two; ");
  CHECK_NUMBER(length_of(covering(graph, "a_star", PAIRS, 1)), 6);
  run *r = start(graph, ALL_PAIRS,
                 (gw_walk_options){.offline = true, .may_reset = true, .reset_cost = 1});
  CHECK_NUMBER(count_of(steps(r, 100), "e_Init"), 2);
  CHECK(!gw_walk_has_next(r->walk) && !count_left(r));
  gw_suite suite = suite_of(graph, PAIRS, 0);
  CHECK(suite.verdict.reason == GW_NO_REASON && suite.paths.count == 2 && suite.edges == 8);
}

TEST(a_pair_that_is_left_behind_is_named) {
  const gw_graph *graph =
      from_a("v_A -> v_A : e_One\nv_A -> v_A : e_Two\nv_A -> v_B : e_Leave\nv_B -> v_B : e_Stay");
  for (size_t i = 0; i < GW_COUNT(all_generators); i++) {
    run *r = start(graph, gw_format(test_arena, "%s(" PAIRS ")", all_generators[i]), offline);
    CHECK_TEXT(last_of(steps(r, 5000)), "!unreachable");
  }
  CHECK_NUMBER(suite_of(graph, PAIRS, 0).verdict.reason, GW_NO_REASON);
  gw_verdict capped = suite_of(graph, PAIRS, 1).verdict;
  REQUIRE(capped.count);
  CHECK_CONTAINS(capped.unreached[0].detail, "edge_pair_coverage lacks `e_One → e_One`");

  const gw_graph *once = from_a(
      "INIT n = 0;\nv_A -> v_A : e_One\nv_A -> v_A : e_Two\nv_A -> v_A : e_Once [n == 0] / n = 1;");
  run *r = start(once, ALL_PAIRS, offline);
  CHECK(strchr(steps(r, 100), '!'));
  CHECK_CONTAINS(r->err.message, "e_Once");
}

TEST(pairs_that_need_an_avoided_edge_count_but_are_not_waited_for) {
  const gw_graph *graph = from_a("v_A -> v_A : e_Stay\nv_A -> v_B : e_Go\nv_B -> v_A : e_Back");
  run *r = start(graph, ALL_PAIRS,
                 (gw_walk_options){.offline = true, .avoid = elements_named(graph, "e_Go")});
  CHECK_NUMBER(count_of(items_of(r, GW_ITEM_AVOIDED), ";"), 4);
  CHECK_TEXT(edges_of(steps(r, 100)), "e_Stay e_Stay");
}

TEST(too_many_sequences_are_refused_with_their_number) {
  run *r = start(loops(10), "random(sequence_coverage(12, 100))", offline);
  CHECK(!r->walk && r->err.code == GW_INVALID_GENERATOR);
  CHECK_CONTAINS(r->err.message, "sequence_coverage: there are 1000000000000 sequences of edges");
}

TEST(a_model_without_a_pair_has_nothing_to_cover) {
  CHECK(gw_walk_has_nothing_to_cover(start(from_a("v_A -> v_B : e_Go"), ALL_PAIRS, offline)->walk));
}
