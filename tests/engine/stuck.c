/* Runs that cannot finish say why, and wait for the client where that can help. */
#include <string.h>

#include "graphwalker/text.h"
#include "sketch.h"

static const char *const coverers[] = {
    "random(edge_coverage(100))", "quick_random(edge_coverage(100))", "new_york_street_sweeper()"};

static run *with_client(const gw_graph *graph, const char *generator, uint32_t patience) {
  return start(graph, generator, (gw_walk_options){.seed = 3, .patience = patience});
}

static const gw_graph *off_by_one(void) {
  return sketch(
      "INIT rings = 0\n"
      "* -> v_Ringing : e_Call\n"
      "v_Ringing -> v_Ringing : e_Ring [rings < 4] / rings++\n"
      "v_Ringing -> v_Ringing : e_Redial / rings = 0\n"
      "v_Ringing -> v_Mailbox : e_Divert [rings > 4]\n"
      "v_Mailbox -> v_Ringing : e_HangUp");
}

TEST(a_guard_that_never_opens_is_named_with_its_values_after_the_rest_is_covered) {
  for (size_t g = 0; g < GW_COUNT(coverers); g++) {
    run *r = start(off_by_one(), coverers[g], (gw_walk_options){.offline = true});
    const char *walk = steps(r, 1000);
    CHECK_TEXT(last_of(walk), "!needs_data");
    CHECK_NUMBER(count_of(walk, "?"), 0);
    CHECK_NUMBER(gw_walk_statistics(r->walk).visited_edges, 3);
    CHECK_TEXT(unreached(r), "e_Divert:guard v_Mailbox:guard e_HangUp:guard");
    CHECK_CONTAINS(r->err.message, "`rings > 4` is false with rings=4");
  }
  CHECK_TEXT(last_of(walk_of(off_by_one(), "random(edge_coverage(60))", 1)), "v_Ringing");
  CHECK_TEXT(last_of(walk_of(off_by_one(), "random(edge_coverage(61))", 1)), "!needs_data");
}

TEST(a_stalled_run_waits_as_many_steps_as_its_patience_and_new_data_revives_it) {
  for (size_t g = 0; g < GW_COUNT(coverers); g++) {
    run *r = with_client(off_by_one(), coverers[g], 40);
    const char *walk = steps(r, 1000);
    CHECK_TEXT(last_of(walk), "!needs_data");
    CHECK_NUMBER(count_of(walk, "?"), 40);
    set_data(r, "other = 1");
    CHECK_TEXT(steps(r, 1), "!needs_data");
    set_data(r, "rings = 5");
    CHECK_NUMBER(count_of(steps(r, 1), "!"), 0);
  }
  run *r = with_client(off_by_one(), coverers[1], 40);
  steps(r, 1000);
  set_data(r, "rings = 5");
  CHECK_TEXT(steps(r, 9), "e_Divert v_Mailbox e_HangUp v_Ringing");
}

TEST(a_random_walk_finds_out_soon_after_its_last_gain_however_long_that_took) {
  const gw_graph *graph = sketch(
      "INIT n = 0\n* -> v_A : e_In\nv_A -> v_A : e_Count / n++\n"
      "v_A -> v_A : e_Late [n >= 600]\nv_A -> v_A : e_Never [n < 0]");
  const char *walk = walk_of(graph, coverers[0], 1), *last_gain = strstr(walk, "e_Late");
  REQUIRE(last_gain);
  CHECK(length_of(last_gain) < 20);
}

TEST(with_no_limit_to_its_patience_it_goes_on_saying_so) {
  const char *walk = steps(with_client(off_by_one(), coverers[0], 0), 5000);
  CHECK_NUMBER(length_of(walk), 5000);
  CHECK(count_of(walk, "?") > 4900);
}

TEST(a_planner_keeps_an_awaited_edge_within_reach) {
  const gw_graph *graph = sketch(
      "* -> v_Lobby : e_In\n"
      "v_Lobby -> v_Street : e_Exit\n"
      "v_Lobby -> v_Lobby : e_Sit\n"
      "v_Lobby -> v_Lobby : e_Answer [called]");
  run *r = with_client(graph, coverers[1], 100);
  CHECK_TEXT(steps(r, 8), "e_In v_Lobby e_Sit v_Lobby e_Sit? v_Lobby? e_Sit? v_Lobby?");
  set_data(r, "called = true");
  CHECK_TEXT(steps(r, 9), "e_Answer v_Lobby e_Exit v_Street");
}

TEST(a_planner_that_can_wait_no_longer_covers_what_it_held_back) {
  const gw_graph *graph = sketch(
      "INIT turns = 0\n* -> v_Lobby : e_In\n"
      "v_Lobby -> v_Street : e_Exit\n"
      "v_Lobby -> v_Lobby : e_Pace [turns < 2] / turns++\n"
      "v_Lobby -> v_Lobby : e_Answer [called]");
  CHECK_TEXT(edges_of(steps(with_client(graph, coverers[1], 100), 99)),
             "e_In e_Pace e_Pace? e_Exit !dead_end");
}

TEST(of_two_one_way_branches_the_larger_is_covered_and_the_other_is_left_behind) {
  const gw_graph *graph = sketch(
      "* -> v_Fork : e_In\n"
      "v_Fork -> v_Pond : e_Left\n"
      "v_Fork -> v_Wood : e_Right\nv_Wood -> v_Wood : e_Roam");
  for (size_t g = 1; g < GW_COUNT(coverers); g++) {
    run *r = with_client(graph, coverers[g], 500);
    CHECK_TEXT(steps(r, 99), "e_In v_Fork e_Right v_Wood e_Roam v_Wood !unreachable");
    CHECK_TEXT(unreached(r), "v_Pond:left_behind e_Left:left_behind");
    CHECK_CONTAINS(r->err.message, "step 3");
  }
  for (unsigned seed = 1; seed <= 20; seed++) {
    const char *walk = walk_of(graph, coverers[0], seed);
    CHECK_TEXT(last_of(walk), count_of(walk, "e_Left") ? "!dead_end" : "!unreachable");
    CHECK(length_of(walk) < 20);
  }
}

TEST(a_closed_edge_that_leads_nowhere_new_is_not_blamed_for_what_lies_behind_another) {
  const gw_graph *graph = sketch(
      "INIT coins = 0; key = false\n* -> v_Hall : e_In\nv_Hall -> v_Hall : e_Pay [coins > 0]\n"
      "v_Hall -> v_Vault : e_Unlock [key]\nv_Vault -> v_Hall : e_Out");
  run *r = start(graph, "quick_random(edge_coverage(100))", (gw_walk_options){.offline = true});
  steps(r, 20);
  CHECK_TEXT(unreached(r), "e_Pay:guard e_Unlock:guard v_Vault:guard e_Out:guard");
  CHECK_CONTAINS(gw_walk_verdict(r->walk)->unreached[3].detail, "behind 'e_Unlock'");
}

TEST(an_island_has_no_path) {
  run *r = with_client(sketch("* -> v_A : e_In\nv_A -> v_A : e_Stay\nv_B -> v_A : e_From"),
                       coverers[1], 500);
  CHECK_TEXT(last_of(steps(r, 99)), "!unreachable");
  CHECK_TEXT(unreached(r), "e_From:no_path");
}

TEST(a_step_whose_script_fails_changes_nothing_and_can_be_retried) {
  const gw_graph *graph = sketch("INIT a = 1\n* -> v_A : e_In\nv_A -> v_B : e_Sum / a = 5; a += b");
  for (size_t g = 0; g < GW_COUNT(coverers); g++) {
    run *r = with_client(graph, coverers[g], 500);
    CHECK_TEXT(steps(r, 9), "e_In v_A !script_failed");
    CHECK_TEXT(data_of(r, 0), "a=1");
    set_data(r, "b = 2");
    CHECK_TEXT(steps(r, 9), "e_Sum v_B");
    CHECK_TEXT(data_of(r, 0), "a=7;b=2");
  }
}

TEST(a_planner_goes_around_a_failing_script_and_waits_only_if_data_could_mend_it) {
  const char *model = "* -> v_A : e_In\nv_A -> v_A : e_Bad / %s\nv_A -> v_A : e_Good";
  run *r = with_client(sketch(gw_format(test_arena, model, "x = y + 1")), coverers[1], 2);
  CHECK_TEXT(steps(r, 9), "e_In v_A e_Good v_A e_Good? v_A? !needs_data");
  CHECK_TEXT(unreached(r), "e_Bad:script");
  r = with_client(sketch(gw_format(test_arena, model, "x = [1] - 1")), coverers[1], 2);
  CHECK_TEXT(steps(r, 9), "e_In v_A e_Good v_A !unreachable");
}

TEST(what_search_can_neither_find_nor_rule_out_ends_with_its_budget) {
  const gw_graph *graph = sketch(
      "INIT n = 0\n* -> v_A : e_In\n"
      "v_A -> v_A : e_Step / n += 2\nv_A -> v_B : e_Odd [n % 2 == 1]");
  CHECK_TEXT(walk_of(graph, coverers[1], 1), "e_In v_A e_Step v_A !search_budget");
}

TEST(the_list_of_what_is_unreached_is_bounded) {
  gw_text lines = {.arena = test_arena};
  gw_text_add(&lines, "* -> v_A : e_In");
  for (int i = 0; i < 50; i++) gw_text_add_format(&lines, "\nv_B -> v_A : e_%d", i);
  run *r = with_client(sketch(gw_text_string(&lines)), coverers[0], 500);
  CHECK_TEXT(steps(r, 9), "e_In v_A !dead_end");
  CHECK_NUMBER(gw_walk_verdict(r->walk)->count, GW_MAX_UNREACHED);
  CHECK_NUMBER(gw_walk_verdict(r->walk)->total, 50);
}

TEST(a_vertex_whose_edges_are_all_closed_names_them) {
  const gw_graph *shut = sketch("* -> v_A : e_Start\nv_A -> v_A : e_Go [ready]");
  run *r = start(shut, "random(length(9))", (gw_walk_options){.offline = true});
  CHECK_TEXT(steps(r, 9), "e_Start v_A !no_open_edge");
  CHECK_TEXT(unreached(r), "e_Go:guard");
}

TEST(a_guard_that_fails_is_an_error_until_the_data_is_mended) {
  const gw_graph *graph = sketch("INIT n = 0\n* -> v_A : e_Start\nv_A -> v_A : e_Go [4 % n == 0]");
  run *r = with_client(graph, "random(edge_coverage(100))", 5);
  CHECK_TEXT(steps(r, 9), "e_Start v_A !script_failed");
  CHECK_CONTAINS(r->err.message, "its guard fails");
  set_data(r, "n = 1");
  CHECK_TEXT(steps(r, 9), "e_Go v_A");
}

TEST(a_planner_walks_on_elsewhere_while_a_model_waits_for_the_clock) {
  const gw_graph *graph = sketch(
      "model generator \"quick_random(time_duration(60))\"\n"
      "* -> v_A : e_Start\n"
      "v_A sharedState \"S\"\n"
      "MODEL Other\n"
      "model generator \"quick_random(edge_coverage(100))\"\n"
      "v_B -> v_C : e_Leave\n"
      "v_C -> v_C : e_Idle\n"
      "v_B sharedState \"S\"");
  CHECK_TEXT(steps(start(graph, NULL, (gw_walk_options){.offline = true}), 11),
             "e_Start v_A v_B e_Leave v_C e_Idle v_C e_Idle v_C e_Idle v_C");
}

TEST(a_long_plan_is_given_up_when_new_data_closes_an_edge_of_it) {
  enum { LENGTH = 1200 };
  gw_text lines = {.arena = test_arena};
  gw_text_add(&lines, "INIT open = true\n* -> v_0 : e_Start\n");
  for (int i = 0; i < LENGTH; i++) gw_text_add_format(&lines, "v_%d -> v_%d : e_%d\n", i, i + 1, i);
  gw_text_add_format(&lines,
                     "v_%d -> v_End : e_Short [open]\nv_%d -> v_By : e_Round\nv_By -> v_End : e_On",
                     LENGTH, LENGTH);
  const gw_graph *graph = sketch(lines.bytes);
  const char *const cases[][2] = {{"open = 1", "e_Short v_End"}, {"open = false", "e_On v_End"}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    run *r = with_client(graph, "a_star(reached_vertex(v_End))", 5);
    steps(r, 4);
    set_data(r, cases[i][0]);
    CHECK_CONTAINS(steps(r, 3 * LENGTH), cases[i][1]);
  }
}
