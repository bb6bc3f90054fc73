/* What the generators choose, given guards, weights and shared states. */
#include <math.h>
#include <string.h>

#include "sketch.h"

#define ALL_EDGES "edge_coverage(100)"
#define SWEEPER "new_york_street_sweeper()"
enum { SEEDS = 20 };
static const char *const coverers[] = {"random(" ALL_EDGES ")", "weighted_random(" ALL_EDGES ")",
                                       "quick_random(" ALL_EDGES ")",
                                       "shortest_all_paths(" ALL_EDGES ")", SWEEPER};

static void check_forced(const gw_graph *graph, const char *edges) {
  for (size_t g = 0; g < GW_COUNT(coverers); g++)
    for (unsigned seed = 1; seed <= SEEDS; seed++)
      CHECK_TEXT(edges_of(walk_of(graph, coverers[g], seed)), edges);
}

TEST(a_guard_sees_the_actions_of_the_vertex_before_it_and_may_be_any_truthy_value) {
  check_forced(sketch("INIT pages = 0; title = '';\n"
                      "* -> v_Draft : e_New\n"
                      "v_Draft -> v_Draft : e_Write [!pages] / pages = 2\n"
                      "v_Draft -> v_Named : e_Name [pages]\n"
                      "v_Named actions [\"title = '0'\"]\n"
                      "v_Named -> v_Sent : e_Send [title]"),
               "e_New e_Write e_Name e_Send");
}

TEST(a_closed_start_edge_is_not_taken) {
  run *r = start(sketch("* -> v_A : e_In [ready]"), "random(" ALL_EDGES ")", (gw_walk_options){0});
  CHECK_TEXT(steps(r, 2), "!no_open_edge");
  set_data(r, "ready = true");
  CHECK_TEXT(steps(r, 2), "e_In v_A");
}

TEST(a_star_takes_the_detour_that_opens_a_guard_and_leaves_the_live_data_alone) {
  const gw_graph *graph = sketch(
      "INIT stamps = 0\n"
      "* -> v_Desk : e_Arrive\n"
      "v_Desk -> v_Sent : e_Post [stamps >= 2]\n"
      "v_Desk -> v_Desk : e_Buy / stamps += 1\n"
      "v_Desk -> v_Road1 : e_Walk1\nv_Road1 -> v_Road2 : e_Walk2\n"
      "v_Road2 -> v_Road3 : e_Walk3\nv_Road3 -> v_Sent : e_Walk4");
  run *r = start(graph, "a_star(reached_vertex(v_Sent))", (gw_walk_options){0});
  CHECK_TEXT(steps(r, 3), "e_Arrive v_Desk e_Buy");
  CHECK_TEXT(data_of(r, 0), "stamps=1");
  CHECK_TEXT(steps(r, 99), "v_Desk e_Buy v_Desk e_Post v_Sent");

  r = start(graph, "a_star(reached_vertex(v_Sent))", (gw_walk_options){0});
  steps(r, 4);
  set_data(r, "stamps = -9");
  CHECK_TEXT(edges_of(steps(r, 99)), "e_Walk1 e_Walk2 e_Walk3 e_Walk4");
}

TEST(the_sweeper_repeats_just_what_a_guard_demands_and_breaks_ties_by_the_document) {
  const gw_graph *graph = sketch(
      "INIT sheets = 0\n"
      "* -> v_Ready : e_On\n"
      "v_Ready -> v_Busy : e_Print / sheets++\n"
      "v_Busy -> v_Ready : e_Eject\n"
      "v_Ready -> v_Ready : e_Blink\n"
      "v_Ready -> v_Ready : e_Staple [sheets >= 2] / sheets = 0");
  CHECK_TEXT(edges_of(walk_of(graph, SWEEPER, 1)),
             "e_On e_Print e_Eject e_Print e_Eject e_Blink e_Staple");
}

TEST(planners_take_a_one_shot_edge_and_a_one_way_edge_in_time) {
  const gw_graph *graph = sketch(
      "* -> v_Hall : e_In\n"
      "v_Hall -> v_Out : e_Leave\n"
      "v_Hall -> v_Hall : e_Sign / signed = true\n"
      "v_Hall -> v_Hall : e_Haggle [!signed]");
  for (size_t g = 2; g < GW_COUNT(coverers); g++)
    for (unsigned seed = 1; seed <= SEEDS; seed++)
      CHECK_TEXT(edges_of(walk_of(graph, coverers[g], seed)), "e_In e_Haggle e_Sign e_Leave");
}

/* Too many edges for exact search. Only the data makes the cellar a place with no way back. */
TEST(a_trap_that_only_the_data_makes_is_left_until_last) {
  gw_text lines = {.arena = test_arena};
  gw_text_add(&lines,
              "* -> v_Hall : e_In\nv_Hall -> v_Cellar : e_Climb\n"
              "v_Hall -> v_Cellar : e_Fall / hurt = true\nv_Cellar -> v_Hall : e_Up [!hurt]");
  for (int i = 0; i < 600; i++)
    gw_text_add_format(&lines, "\nv_Hall -> v_%d : e_To%d\nv_%d -> v_Hall : e_From%d", i, i, i, i);
  const gw_graph *graph = sketch(gw_text_string(&lines));
  for (size_t g = 2; g < GW_COUNT(coverers); g++)
    CHECK_TEXT(last_of(edges_of(walk_of(graph, coverers[g], g))), "e_Fall");
}

/* The switches make too many states for exact search. */
TEST(keys_are_picked_up_before_the_one_way_edges_that_lead_to_their_doors) {
  gw_text lines = {.arena = test_arena};
  gw_text_add(&lines, "* -> v_0 : e_In");
  for (int i = 0; i < 12; i++) {
    gw_text_add_format(&lines, "\nv_%d -> v_%d : e_Take%d / key%d = true", i, i, i, i);
    gw_text_add_format(&lines, "\nv_%d -> v_%d : e_On%d [%s]", i, i + 1, i,
                       i % 2 ? gw_format(test_arena, "key%d", i - 1) : "true");
    for (int n = 10 * i; n < 10 * i + 5; n++)
      gw_text_add_format(&lines, "\nv_%d -> v_%d : e_Flip%d [!on%d] / on%d = true", i, i, n, n, n);
  }
  const gw_graph *graph = sketch(gw_text_string(&lines));
  const char *walk = walk_of(graph, "a_star(reached_vertex(v_12))", 1);
  CHECK_TEXT(last_of(walk), "v_12");
  CHECK_NUMBER(count_of(walk, "e_"), 1 + 12 + 6);
}

TEST(a_long_code_is_typed_without_trying_every_other) {
  gw_text lines = {.arena = test_arena};
  gw_text_add(&lines,
              "INIT code = ''\n* -> v_Pad : e_In\nv_Pad -> v_Safe : e_Open [code == '90210417']");
  for (int i = 0; i < 10; i++)
    gw_text_add_format(&lines, "\nv_Pad -> v_Pad : e_%d / code += '%d'", i, i);
  CHECK_TEXT(edges_of(walk_of(sketch(gw_text_string(&lines)), "a_star(reached_vertex(v_Safe))", 1)),
             "e_In e_9 e_0 e_2 e_1 e_0 e_4 e_1 e_7 e_Open");
}

/* Forty switches that guards read make 2^40 states, and each lever needs the one before it. */
TEST(a_chain_of_closed_levers_is_found_among_dozens_of_flags) {
  gw_text lines = {.arena = test_arena};
  gw_text_add(&lines, "INIT turns = 0; lever0 = true\n* -> v_Room : e_In\n");
  for (int i = 0; i < 40; i++)
    gw_text_add_format(&lines,
                       "v_Room -> v_Room : e_Flip%d / on%d = !on%d\n"
                       "v_Room -> v_Room : e_Look%d [on%d]\n",
                       i, i, i, i, i);
  for (int i = 1; i <= 5; i++)
    gw_text_add_format(&lines, "v_Room -> v_Room : e_Pull%d [lever%d] / lever%d = true\n", i, i - 1,
                       i);
  gw_text_add(&lines,
              "v_Room -> v_Room : e_Turn [lever5] / turns++\n"
              "v_Room -> v_Vault : e_Open [turns == 30]");
  const gw_graph *graph = sketch(gw_text_string(&lines));
  for (int quick = 0; quick < 2; quick++) {
    const char *walk = walk_of(
        graph,
        gw_format(test_arena, "%s(reached_vertex(v_Vault))", quick ? "quick_random" : "a_star"), 1);
    CHECK_TEXT(last_of(walk), "v_Vault");
    CHECK_NUMBER(count_of(walk, "e_"), 1 + 5 + 30 + 1);
  }
}

/* Each level takes many more fights than one rest lasts for. */
TEST(what_a_lever_uses_up_is_refilled_as_often_as_a_guard_needs) {
  const gw_graph *graph = sketch(
      "INIT health = 100; gold = 0; points = 0; level = 1; potions = 0\n"
      "* -> v_Town : e_In\nv_Town -> v_Field : e_Leave\nv_Field -> v_Town : e_Return\n"
      "v_Field -> v_Field : e_Fight [health > 20] / health -= 5; gold += 7; points += 10\n"
      "v_Town -> v_Town : e_Rest [gold >= 5] / gold -= 5; health = 100\n"
      "v_Town -> v_Town : e_Train [points >= level * 100] / points -= level * 100; level++\n"
      "v_Town -> v_Town : e_Buy [gold >= 20] / gold -= 20; potions++\n"
      "v_Field -> v_Lair : e_Dare [level >= 8 && potions >= 3 && health == 100]");
  for (size_t g = 0; g < GW_COUNT(coverers); g++) {
    const char *walk = walk_of(graph, coverers[g], 1);
    CHECK_TEXT(last_of(walk), "v_Lair");
    CHECK(count_of(walk, "e_Fight") < 300); /* 280 are needed. */
  }
}

/* Four counters without a bound keep any search of all states from getting far. */
static void check_opens_among_counters(const char *lines) {
  gw_text text = {.arena = test_arena};
  gw_text_add_format(&text, "* -> v_Room : e_In\n%s", lines);
  for (int i = 0; i < 4; i++)
    gw_text_add_format(&text,
                       "\nINIT n%d = 0\nv_Room -> v_Room : e_Count%d / n%d++\n"
                       "v_Room -> v_Room : e_Read%d [n%d %% 2 == 1]",
                       i, i, i, i, i);
  CHECK_TEXT(last_of(walk_of(sketch(gw_text_string(&text)), "a_star(reached_vertex(v_Out))", 1)),
             "v_Out");
}

TEST(a_guard_opens_though_each_step_toward_one_of_its_tests_undoes_another) {
  check_opens_among_counters(
      "INIT points = 0; gifts = 0; stamps = 0\nv_Room -> v_Room : e_Earn / points++\n"
      "v_Room -> v_Room : e_Stamp / stamps++\n"
      "v_Room -> v_Room : e_Redeem [points > 0] / points = 0; gifts++\n"
      "v_Room -> v_Out : e_Leave [stamps > gifts && gifts >= 12 && points >= 200]");
}

TEST(a_guard_opens_though_the_way_leads_over_many_setbacks_and_past_endless_plains) {
  check_opens_among_counters(
      "INIT minute = 56; a = 0; b = 0; c = 0\n"
      "v_Room -> v_Room : e_Wait / minute = (minute + 11) % 60\nv_Room -> v_Room : e_A / a++\n"
      "v_Room -> v_Room : e_B / b++\nv_Room -> v_Room : e_C / c++\n"
      "v_Room -> v_Out : e_Leave [a > b && b > c && minute == 45]");
}

TEST(a_guard_opens_though_no_lever_brings_it_any_nearer_at_first) {
  check_opens_among_counters(
      "INIT coins = 0; turns = 1\nv_Room -> v_Room : e_Earn / coins++\n"
      "v_Room -> v_Room : e_Turn [coins >= 20] / coins = 0; turns++\n"
      "v_Room -> v_Out : e_Leave [[5, 9].includes(turns)]");
}

TEST(a_jump_is_made_only_for_an_edge_that_is_open) {
  const gw_graph *graph = sketch(
      "MODEL Street\n"
      "* -> v_Gate : e_Come\nv_Gate sharedState \"GATE\"\n"
      "v_Gate -> v_Home : e_Leave [global.wet]\n"
      "MODEL Till\n"
      "v_Queue sharedState \"GATE\"\n"
      "v_Queue -> v_Queue : e_Pay [!global.paid] / global.paid = true\n"
      "MODEL Pool\n"
      "v_Edge sharedState \"GATE\"\n"
      "v_Edge -> v_Edge : e_Swim [global.paid && !global.wet] / global.wet = true");
  for (size_t g = 0; g < GW_COUNT(coverers); g++)
    for (unsigned seed = 1; seed <= SEEDS; seed++)
      CHECK_TEXT(walk_of(graph, coverers[g], seed),
                 "e_Come v_Gate v_Queue e_Pay v_Queue v_Edge e_Swim v_Edge v_Gate e_Leave v_Home");
}

TEST(each_model_has_its_own_variables_and_a_finished_one_can_be_walked_through) {
  const gw_graph *graph = sketch(
      "MODEL Farm\nINIT n = 0; global.n = 0\n"
      "* -> v_Field : e_Sow\nv_Field sharedState \"S\"\n"
      "v_Field -> v_Field : e_Reap [n < 2] / n++; global.n += 10\n"
      "MODEL Mill\nINIT n = 7\nv_Mill sharedState \"S\"\n"
      "v_Mill -> v_Flour : e_Grind [global.n == 20] / n += global.n");
  check_forced(graph, "e_Sow e_Reap e_Reap e_Grind");
  run *r = start(graph, coverers[0], (gw_walk_options){0});
  steps(r, 99);
  CHECK_TEXT(data_of(r, 0), "n=2;global.n=20");
  CHECK_TEXT(data_of(r, 1), "n=27;global.n=20");
}

TEST(a_model_that_cannot_be_walked_into_is_begun_at_its_own_start) {
  check_forced(sketch("MODEL One\n* -> v_A : e_First\nMODEL Two\n* -> v_B : e_Second"),
               "e_First ^e_Second");
}

static const gw_graph *weighted(void) {
  return sketch(
      "* -> v_A : e_In\n"
      "v_A -> v_B : e_Most\ne_Most weight 0.6\n"
      "v_A -> v_B : e_Rest1\nv_A -> v_B : e_Rest2\n"
      "v_A -> v_B : e_Shut [false]\ne_Shut weight 0.3\n"
      "v_B -> v_A : e_Small\ne_Small weight 0.1\n"
      "v_B -> v_A : e_Large\ne_Large weight 0.3");
}

static void check_share(const char *walk, const char *edge, double share) {
  double seen = count_of(walk, edge) / 10000.0;
  CHECK_THAT(fabs(seen - share) < 0.02, "%s has %.3f, not %.3f", edge, seen, share);
}

TEST(weights_are_shared_out_over_the_open_edges) {
  const char *walk = walk_of(weighted(), "weighted_random(length(40002))", 5);
  check_share(walk, "e_Most", 0.6);
  check_share(walk, "e_Rest1", 0.2);
  check_share(walk, "e_Small", 0.25);
  CHECK_NUMBER(count_of(walk, "e_Shut"), 0);
  check_share(walk_of(weighted(), "random(length(40002))", 5), "e_Most", 1.0 / 3);
}

TEST(a_seed_gives_one_walk_whatever_else_runs) {
  const gw_graph *graph = weighted();
  const char *generator = "random(length(200))", *alone = walk_of(graph, generator, 7);
  CHECK(strcmp(walk_of(graph, generator, 8), alone) != 0);
  run *first = start_in(0, graph, generator, (gw_walk_options){.seed = 7});
  run *second = start_in(1, graph, generator, (gw_walk_options){.seed = 7});
  const char *half = steps(first, 100);
  CHECK_TEXT(steps(second, 200), alone);
  CHECK_TEXT(gw_format(test_arena, "%s %s", half, steps(first, 100)), alone);
}

static const gw_graph *with_side_rooms(void) {
  return sketch(
      "* -> v_Hall : e_In\n"
      "v_Hall -> v_Attic : e_Up\nv_Attic -> v_Hall : e_Down\n"
      "v_Hall -> v_Hall : e_Wait\n"
      "v_Attic properties {\"blocked\": true}");
}

TEST(blocked_elements_are_neither_walked_nor_counted_unless_asked_for) {
  const gw_graph *graph = with_side_rooms();
  check_forced(graph, "e_In e_Wait");
  run *r = start(graph, SWEEPER, (gw_walk_options){0});
  gw_statistics counts = gw_walk_statistics(r->walk);
  CHECK(counts.edges == 2 && counts.vertices == 1 && counts.excluded == 3);
  r = start(graph, SWEEPER, (gw_walk_options){.walk_blocked = true});
  CHECK_TEXT(edges_of(steps(r, 99)), "e_In e_Up e_Down e_Wait");
}

TEST(an_avoided_edge_is_not_waited_for_but_stays_uncovered) {
  const gw_graph *graph = with_side_rooms();
  run *r = start(graph, SWEEPER,
                 (gw_walk_options){.walk_blocked = true, .avoid = elements_named(graph, "e_Wait")});
  CHECK_TEXT(edges_of(steps(r, 99)), "e_In e_Up e_Down");
  gw_statistics counts = gw_walk_statistics(r->walk);
  CHECK(counts.edges == 4 && counts.visited_edges == 3 && counts.excluded == 1);
}

TEST(what_an_earlier_attempt_covered_is_not_sought_again) {
  const gw_graph *graph = with_side_rooms();
  gw_walk_options options = {.walk_blocked = true, .covered = elements_named(graph, "e_Up e_Down")};
  CHECK_TEXT(edges_of(steps(start(graph, SWEEPER, options), 99)), "e_In e_Wait");
}

TEST(a_route_brings_a_fresh_system_to_the_same_place_and_data_by_a_short_way) {
  const gw_graph *graph = sketch(
      "INIT level = 0\n* -> v_A : e_In\n"
      "v_A -> v_A : e_Idle\nv_A -> v_A : e_Raise [level < 2] / level++\n"
      "v_A -> v_B : e_On [level == 2]\nv_B -> v_A : e_Back");
  run *r = start(graph, "random(length(60)) a_star(reached_vertex(v_B))", (gw_walk_options){0});
  steps(r, 999);
  gw_indexes route;
  REQUIRE(gw_walk_route(r->walk, test_arena, &route, NULL));
  CHECK_TEXT(names_of(graph, route), "e_In v_A e_Raise v_A e_Raise v_A e_On v_B");
}
