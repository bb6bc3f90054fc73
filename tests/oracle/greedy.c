/* What one greedy trial does, without the strategies that would make up for it. Large models have
 * little else. Work is counted, not timed. */
#include <stdio.h>

#include "oracle/drawing.h"

enum { VARIABLES = 24 };

static const char *two_exact_values(drawing *d) {
  uint32_t n = draw(d, VARIABLES), other = (n + 1 + draw(d, VARIABLES - 1)) % VARIABLES;
  uint32_t value = draw(d, 4);
  return TEXT("[n%u == %u && n%u == %u]", n, value, other, draw(d, 4));
}

static void counters(drawing *d) {
  set_up(d, VARIABLES, "0");
  add_ring(d, "");
  for (uint32_t i = 0; i < VARIABLES + d->vertices / 5; i++)
    add_chord(d, TEXT("/ n%u = (n%u + 1) %% 4", i % VARIABLES, i % VARIABLES));
  fill(d, two_exact_values);
}

static const char *price(drawing *d) {
  uint32_t n = draw(d, VARIABLES);
  return draw(d, 3) ? TEXT("[n%u >= 2]", n) : TEXT("[n%u >= 1] / n%u--", n, n);
}

/* In chains of three, each made from two of the one before. */
static void resources(drawing *d) {
  set_up(d, VARIABLES, "0");
  add_ring(d, "");
  for (uint32_t n = 0; n < VARIABLES; n++)
    add_chord(d, n % 3 ? TEXT("[n%u >= 2 && n%u < 4] / n%u -= 2; n%u++", n - 1, n, n - 1, n)
                       : TEXT("[n%u < 4] / n%u++", n, n));
  fill(d, price);
}

static const char *status(drawing *d) {
  uint32_t stage = draw(d, 4);
  return draw(d, 4) ? TEXT("[n0 == %u]", stage) : TEXT("[n0 == %u && n1 == %u]", stage, draw(d, 4));
}

/* The first moves on for good. */
static void statuses(drawing *d) {
  set_up(d, 2, "0");
  add_ring(d, "");
  for (uint32_t stage = 0; stage < 4; stage++) {
    if (stage < 3) add_chord(d, TEXT("[n0 == %u] / n0 = %u", stage, stage + 1));
    add_chord(d, TEXT("[n1 == %u] / n1 = %u", stage, (stage + 1) % 4));
  }
  fill(d, status);
}

static uint32_t vertex_of_part(drawing *d, uint32_t part) {
  return part + (VARIABLES + 1) * draw(d, d->vertices / (VARIABLES + 1));
}

static void link_parts(drawing *d, uint32_t from, uint32_t to, const char *label) {
  uint32_t source = vertex_of_part(d, from);
  add_edge(d, source, vertex_of_part(d, to), label);
}

/* A tree of rings. The only way out of each uses up a key, which lies in an earlier one. */
static void keys(drawing *d) {
  set_up(d, VARIABLES, "false");
  for (uint32_t i = 0; i < d->vertices; i++) add_edge(d, i, (i + VARIABLES + 1) % d->vertices, "");
  for (uint32_t n = 0; n < VARIABLES; n++) {
    uint32_t parent = draw(d, n + 1), hiding_place = draw(d, n + 1);
    link_parts(d, hiding_place, hiding_place, TEXT("/ n%u = true", n));
    link_parts(d, parent, n + 1, "");
    link_parts(d, n + 1, parent, TEXT("[n%u] / n%u = false", n, n));
  }
  while (d->edges < 2 * d->vertices) {
    uint32_t part = draw(d, VARIABLES + 1);
    link_parts(d, part, part, draw(d, 3) ? "" : TEXT("[n%u]", draw(d, VARIABLES)));
  }
}

static void menu(drawing *d) {
  set_up(d, VARIABLES, "false");
  for (uint32_t spoke = 1; spoke < d->vertices; spoke++) {
    uint32_t n = spoke % VARIABLES;
    bool toggles = spoke <= VARIABLES;
    add_edge(d, 0, spoke, toggles ? "" : TEXT("[%sn%u]", draw(d, 2) ? "" : "!", n));
    add_edge(d, spoke, 0, toggles ? TEXT("/ n%u = !n%u", n, n) : "");
  }
}

/* Each door opens the next. */
static void corridor(drawing *d) {
  set_up(d, 1, "0");
  for (uint32_t i = 1; i < d->vertices; i++)
    add_edge(d, i - 1, i, TEXT("[n0 %% 3 == %u] / n0++", (i - 1) % 3));
  add_edge(d, d->vertices - 1, 0, "/ n0 = 0");
}

TEST(eight_times_the_vertices_take_far_less_than_the_square_of_that) {
  enum { SMALL = 400, TIMES = 8 };
  family *const families[] = {counters, resources, statuses, keys, menu, corridor};
  for (size_t i = 0; i < GW_COUNT(families); i++) {
    planned small = plan_drawn(families[i], SMALL, 1);
    planned large = plan_drawn(families[i], TIMES * SMALL, 1);
    CHECK_THAT(!small.missed && !large.missed && large.work < small.work * 3 * TIMES &&
                   large.cost < small.cost * TIMES * 3 / 2,
               "family %zu: %u and %u missed, %u and %u edges, %u and %u work", i, small.missed,
               large.missed, (unsigned)small.cost, (unsigned)large.cost, (unsigned)small.work,
               (unsigned)large.work);
  }
}

TEST(drawn_models_are_finished_at_the_first_try) {
  family *const families[] = {counters, resources, statuses, keys};
  for (uint64_t seed = 0; seed < test_rounds(24, 2000); seed++)
    CHECK_THAT(!plan_drawn(families[seed % GW_COUNT(families)], 200, seed).missed, "seed %u",
               (unsigned)seed);
}

TEST(counters_that_are_being_worked_on_are_kept_from_harm) {
  check_at_most(plan_drawn(counters, 1000, 2), 7000, UINT64_MAX);
}

static const char *threshold(drawing *d) { return TEXT("[n0 >= %u]", draw(d, 200)); }

static void thresholds(drawing *d) {
  set_up(d, 1, "0");
  add_ring(d, "");
  add_edge(d, 0, 0, "/ n0++");
  fill(d, threshold);
}

TEST(open_guards_do_not_hold_up_an_enabler_that_leaves_them_open) {
  check_at_most(plan_drawn(thresholds, 2000, 1), 10000, UINT64_MAX);
}

static void far_threshold(drawing *d) {
  thresholds(d);
  add_chord(d, "[n0 >= 1000000000]");
}

TEST(a_guard_that_is_too_far_off_does_not_use_up_the_walk) {
  planned made = plan_drawn(far_threshold, 200, 1);
  CHECK_NUMBER(made.missed, 1);
  CHECK(made.cost < 2000);
}

static const char *weekday(drawing *d) { return TEXT("[n0 %% 7 == %u]", draw(d, 7)); }

static void calendar(drawing *d) {
  set_up(d, 1, "0");
  add_ring(d, "/ n0++");
  fill(d, weekday);
}

TEST(a_guard_on_a_clock_comes_round_again) {
  check_at_most(plan_drawn(calendar, 400, 1), 2500, UINT64_MAX);
}

/* Each way in has a fee, and the edge behind it asks for more than that leaves. */
static void fees(drawing *d) {
  set_up(d, 1, "0");
  add_edge(d, 0, 0, "[n0 < 2] / n0++");
  for (uint32_t spoke = 1; spoke < d->vertices; spoke++) {
    add_edge(d, 0, spoke, "[n0 >= 1] / n0--");
    add_edge(d, spoke, 0, "");
    add_edge(d, spoke, 0, "[n0 >= 1]");
  }
}

TEST(a_guard_that_the_way_there_closes_is_provided_for_without_a_search_of_the_graph) {
  check_at_most(plan_drawn(fees, 300, 1), UINT64_MAX, 30000000);
}

/* Booths off a menu. Each takes a token to enter, and has more ways out than one visit covers. */
static void booths(drawing *d) {
  set_up(d, VARIABLES, "0");
  for (uint32_t n = 0; n < VARIABLES; n++) add_edge(d, 0, 0, TEXT("/ n%u = 1", n));
  for (uint32_t booth = 1; booth + 1 < d->vertices; booth += 2) {
    uint32_t n = draw(d, VARIABLES);
    add_edge(d, 0, booth, TEXT("[n%u == 1] / n%u = 0", n, n));
    add_edge(d, booth, booth + 1, "");
    for (uint32_t exits = 0; exits < 3; exits++) add_edge(d, booth + draw(d, 2), 0, "");
    add_edge(d, booth + 1, 0, "");
  }
}

TEST(a_search_that_has_a_way_does_not_go_through_a_whole_menu_for_a_better) {
  check_at_most(plan_drawn(booths, 6000, 1), UINT64_MAX, 400000000);
}

/* A street with a counter at each house, and guards between them. */
static void street(drawing *d) {
  set_up(d, 1, "0");
  add_ring(d, "");
  for (uint32_t i = 0; i < d->vertices; i++) {
    add_edge(d, i, i, "/ n0 = (n0 + 1) % 8");
    if (!draw(d, 10)) add_edge(d, i, i, TEXT("[n0 == %u]", draw(d, 8)));
  }
}

TEST(a_guard_close_by_is_opened_rather_than_one_far_off_gone_to) {
  check_at_most(plan_drawn(street, 2000, 1), 15000, UINT64_MAX);
}

/* Three fields have to be filled in to leave each, and are empty again after that. */
static void forms(drawing *d) {
  set_up(d, 3, "false");
  for (uint32_t spoke = 1; spoke < d->vertices; spoke++) {
    add_edge(d, 0, spoke, "");
    add_edge(d, spoke, spoke, "/ n0 = true");
    add_edge(d, spoke, spoke, "/ n1 = true");
    add_edge(d, spoke, spoke, "/ n2 = true");
    add_edge(d, spoke, 0, "[n0 && n1 && n2] / n0 = false; n1 = false; n2 = false");
  }
}

TEST(rooms_whose_keys_lie_inside_are_no_traps) {
  check_at_most(plan_drawn(forms, 100, 1), 500, 2000000);
}

/* The same with a page for each field, and a last page that asks for all. */
static void wizards(drawing *d) {
  enum { PAGES = 3 };
  set_up(d, PAGES, "false");
  for (uint32_t first = 1; first + PAGES < d->vertices; first += PAGES + 1) {
    add_edge(d, 0, first, "");
    for (uint32_t n = 0; n < PAGES; n++) {
      add_edge(d, first + n, first + n, TEXT("/ n%u = true", n));
      add_edge(d, first + n, first + n + 1, TEXT("[n%u]", n));
    }
    add_edge(d, first + PAGES, 0, "[n0 && n1 && n2] / n0 = false; n1 = false; n2 = false");
  }
}

TEST(neither_are_rooms_whose_keys_lie_on_the_way_through) {
  check_at_most(plan_drawn(wizards, 801, 1), 1600, 10000000);
}

static const char *both_values(drawing *d) {
  uint32_t n = 2 * draw(d, VARIABLES / 2), value = draw(d, 4);
  return TEXT("[n%u == %u && n%u == %u]", n, value, n + 1, draw(d, 4));
}

/* Half of the edges that step a counter step its partner too. */
static void paired_counters(drawing *d) {
  set_up(d, VARIABLES, "0");
  add_ring(d, "");
  for (uint32_t i = 0; i < 4 * VARIABLES; i++) {
    uint32_t n = i % VARIABLES;
    const char *partner = i / VARIABLES % 2 ? TEXT("; n%u = (n%u + 1) %% 4", n ^ 1, n ^ 1) : "";
    add_chord(d, TEXT("/ n%u = (n%u + 1) %% 4%s", n, n, partner));
  }
  fill(d, both_values);
}

TEST(an_enabler_that_sets_no_other_term_back_is_preferred) {
  check_at_most(plan_drawn(paired_counters, 500, 1), 6000, UINT64_MAX);
}

static const char *two_prices(drawing *d) {
  uint32_t n = draw(d, VARIABLES), other = (n + 1 + draw(d, VARIABLES - 1)) % VARIABLES;
  return TEXT("[n%u >= 2 && n%u >= 1] / n%u -= 2; n%u--", n, other, n, other);
}

static void market(drawing *d) {
  set_up(d, VARIABLES, "0");
  add_ring(d, "");
  for (uint32_t n = 0; n < VARIABLES; n++) add_chord(d, TEXT("[n%u < 4] / n%u++", n, n));
  fill(d, two_prices);
}

TEST(guards_with_a_term_in_common_share_the_search_for_its_enablers) {
  check_at_most(plan_drawn(market, 2000, 1), UINT64_MAX, 21000000);
}

static const char *two_stages(drawing *d) {
  uint32_t n = 1 + draw(d, VARIABLES - 1), stage = draw(d, 4);
  return TEXT("[n%u == %u && n%u == %u]", n, stage, n - 1, draw(d, 4));
}

/* Every second one moves on only at some stage of the one before it. */
static void linked_statuses(drawing *d) {
  set_up(d, VARIABLES, "0");
  add_ring(d, "");
  for (uint32_t n = 0; n < VARIABLES; n++)
    for (uint32_t stage = 0; stage < 4; stage++)
      add_chord(d, TEXT("[n%u == %u%s] / n%u = %u", n, stage,
                        n % 2 ? TEXT(" && n%u == %u", n - 1, draw(d, 4)) : "", n, (stage + 1) % 4));
  fill(d, two_stages);
}

TEST(one_term_is_seen_through_before_the_next) {
  check_at_most(plan_drawn(linked_statuses, 300, 1), 6000, UINT64_MAX);
}

/* Copies of a machine, each a step from the menu v_0. A `#` stands for the copy's number. */
static planned plan_copies(const char *machine, uint32_t copies) {
  gw_arena_reset(test_arena);
  gw_text lines = {.arena = test_arena};
  gw_text_add(&lines, "* -> v_0 : e_In");
  for (uint32_t copy = 0; copy < copies; copy++)
    for (const char *c = machine; *c; c++)
      if (*c == '#')
        gw_text_add_format(&lines, "%u", copy);
      else
        gw_text_add_format(&lines, "%c", *c);
  return first_trial(sketch(gw_text_string(&lines)));
}

TEST(what_lies_behind_a_door_is_covered_before_that_closes_for_good) {
  const char *set_up_once =
      "\nINIT done# = false\nv_0 -> v_A# : e_Begin# [!done#]\nv_A# -> v_0 : e_Cancel#"
      "\nv_A# -> v_B# : e_Next#\nv_B# -> v_A# : e_Back#\nv_B# -> v_B# : e_Help#"
      "\nv_B# -> v_0 : e_Finish# / done# = true\nv_0 -> v_0 : e_Use# [done#]";
  CHECK_NUMBER(plan_copies(set_up_once, 30).missed, 0);
}

#define LIFT(floor, calls)                                                               \
  "\nv_Shut# -> v_0 : e_Out#"                                                            \
  "\nv_Shut# -> v_Shut# : e_CallLow# [!" calls "[0] && " floor " != 0] / " calls         \
  "[0] = true"                                                                           \
  "\nv_Shut# -> v_Shut# : e_CallTop# [!" calls "[3] && " floor " != 3] / " calls         \
  "[3] = true"                                                                           \
  "\nv_Shut# -> v_Go# : e_Up# [" calls ".slice(" floor " + 1).includes(true)] / " floor  \
  "++"                                                                                   \
  "\nv_Shut# -> v_Go# : e_Down# [" calls ".slice(0, " floor ").includes(true)] / " floor \
  "--"                                                                                   \
  "\nv_Go# -> v_Go# : e_Rise# [!" calls "[" floor "] && " calls ".slice(" floor          \
  " + 1).includes(true)] / " floor                                                       \
  "++"                                                                                   \
  "\nv_Go# -> v_Go# : e_Sink# [!" calls "[" floor "] && " calls ".slice(0, " floor       \
  ").includes(true)] / " floor                                                           \
  "--"                                                                                   \
  "\nv_Go# -> v_Shut# : e_Arrive# [" calls "[" floor "]] / " calls "[" floor             \
  "] = false"                                                                            \
  "\nv_Shut# -> v_Shut# : e_View# [" floor " == 3 && " calls "[0]]"

TEST(machines_with_variables_of_their_own_are_each_searched_by_themselves) {
  const char *lift =
      "\nINIT floor# = 0; calls# = [false, false, false, false]"
      "\nv_0 -> v_Shut# : e_Enter#" LIFT("floor#", "calls#");
  check_at_most(plan_copies(lift, 40), 900, 9000000);
}

TEST(a_guard_is_not_opened_by_way_of_its_twins) {
  const char *lift =
      "\nINIT floor = 0; calls = []"
      "\nv_0 -> v_Shut# : e_Enter# / floor = 0; calls = [false, false, false, false]" LIFT("floor",
                                                                                           "calls");
  check_at_most(plan_copies(lift, 10), 600, UINT64_MAX);
}

TEST(the_wording_of_a_guard_does_not_change_the_work_beside_costly_actions) {
  const char *const guards[] = {"stock#.a >= 2 && stock#.b >= 1",
                                "1 < 2 && stock#.b >= 1 && 2 < 3 && stock#.a >= 2"};
  uint64_t work[GW_COUNT(guards)];
  for (size_t i = 0; i < GW_COUNT(guards); i++) {
    char shop[400];
    snprintf(shop, sizeof shop,
             "\nINIT stock# = {a: 0, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0, i: 0, j: 0}"
             "\nv_0 -> v_0 : e_A# / stock#.a++\nv_0 -> v_0 : e_B# / stock#.b++"
             "\nv_0 -> v_0 : e_Sell# [%s] / stock#.a -= 2; stock#.b--",
             guards[i]);
    work[i] = plan_copies(shop, 3).work;
  }
  CHECK_NUMBER(work[1], work[0]);
}

TEST(a_form_is_filled_in_on_the_tours_own_visit) {
  const char *form =
      "\nINIT form# = {}\nv_0 -> v_F# : e_Open# / form# = {}"
      "\nv_F# -> v_A# : e_A#\nv_A# -> v_F# : e_SaveA# / form#.a = 1\nv_A# -> v_F# : e_DropA#"
      "\nv_F# -> v_B# : e_B#\nv_B# -> v_F# : e_SaveB# / form#.b = 1\nv_B# -> v_F# : e_DropB#"
      "\nv_F# -> v_0 : e_Send# [Object.keys(form#).length == 2]";
  check_at_most(plan_copies(form, 40), 400, UINT64_MAX);
}

static const char *two_dials(drawing *d) {
  uint32_t n = draw(d, 40), value = draw(d, 7);
  return TEXT("[dials[%u] == %u && dials[%u] == %u]", n, value, (n + 1) % 40, draw(d, 7));
}

static void dials(drawing *d) {
  gw_text_add(&d->lines,
              "* -> v_0 : e_In\nINIT dials = []; for (let i = 0; i < 40; i++) dials.push(0)");
  add_ring(d, "");
  for (uint32_t n = 0; n < 40; n++) add_chord(d, TEXT("/ dials[%u] = (dials[%u] + 3) %% 7", n, n));
  fill(d, two_dials);
}

TEST(the_items_of_an_array_are_set_one_by_one) {
  check_at_most(plan_drawn(dials, 150, 1), 4000, UINT64_MAX);
}

static void costly_menu(drawing *d) {
  set_up(d, 1, "0");
  gw_text_add(&d->lines,
              "\nINIT function slow(s) { for (let i = 0; i < 2000; i++) s = (s * 31 + i) % 997; "
              "return s; }");
  for (uint32_t spoke = 1; spoke < d->vertices; spoke++) {
    add_edge(d, 0, spoke, TEXT("[slow(n0 + %u) < 997]", spoke));
    add_edge(d, spoke, 0, "/ n0++");
  }
}

TEST(costly_guards_that_are_all_true_are_toured_in_one_plan) {
  check_at_most(plan_drawn(costly_menu, 101, 1), 200, UINT64_MAX);
}

#define HALL "INIT key = false\n* -> v_Hall : e_In\n"

TEST(a_trap_is_not_entered_before_its_key_is_fetched) {
  planned made = first_trial(sketch(HALL "v_Hall -> v_Cell : e_Enter [!lit]\nINIT lit = false\n"
                                         "v_Cell -> v_Hall : e_Leave [key] / lit = true\n"
                                         "v_Hall -> v_Hall : e_Take / key = true"));
  CHECK_TEXT(made.walk, "e_Take e_Enter e_Leave");
}

TEST(a_trap_that_looked_harmless_is_backed_out_of) {
  planned made = first_trial(
      sketch("INIT coins = 0\n* -> v_Hall : e_In\nv_Hall -> v_Cell : e_Enter\n"
             "v_Cell -> v_Cell : e_Find / coins = coins < 1 ? 1 : coins\n"
             "v_Cell -> v_Cell : e_Wait [coins >= 0]\nv_Cell -> v_Hall : e_Leave [coins >= 2]\n"
             "v_Hall -> v_Bank : e_Walk\nv_Bank -> v_Hall : e_Draw / coins = 2"));
  CHECK_NUMBER(made.missed, 0);
}

TEST(a_way_home_that_loses_its_own_key_is_none) {
  planned made = first_trial(
      sketch(HALL "INIT card = false\nv_Hall -> v_Hall : e_Take / key = true\n"
                  "v_Hall -> v_Cell : e_Enter [key]\nv_Cell -> v_Cell : e_Wait [key]\n"
                  "v_Cell -> v_Yard : e_Climb / key = false\nv_Yard -> v_Hall : e_Gate [key]\n"
                  "v_Hall -> v_Yard : e_Stroll\nv_Yard -> v_Lane : e_Turnstile [card]\n"
                  "v_Lane -> v_Hall : e_Return\nv_Hall -> v_Desk : e_Queue\n"
                  "v_Desk -> v_Hall : e_Sign / card = true"));
  CHECK_NUMBER(made.missed, 0);
}

TEST(a_key_is_fetched_before_a_one_way_edge_leaves_it_behind) {
  CHECK_TEXT(
      first_trial(
          sketch("INIT bag = [false, false]\n* -> v_Hall : e_In\nv_Hall -> v_Hall : e_Take / "
                 "bag[0] = true"
                 "\nv_Hall -> v_Hall : e_Drop [bag[0]] / bag[0] = false\nv_Hall -> v_Yard : e_Jump"
                 "\nv_Yard -> v_Yard : e_Unlock [bag[0]]"))
          .walk,
      "e_Take e_Drop e_Take e_Jump e_Unlock");
}

TEST(the_last_mark_needs_no_way_back) {
  CHECK_TEXT(
      first_trial(sketch(HALL "v_Hall -> v_Cell : e_Enter\nv_Cell -> v_Hall : e_Leave [key]\n"
                              "v_Hall -> v_Hall : e_Take / key = true\n"
                              "model generator \"a_star(reached_vertex(v_Cell))\""))
          .walk,
      "e_Enter");
}

TEST(a_trap_that_has_no_key_is_entered_last) {
  CHECK_TEXT(
      first_trial(sketch(HALL "v_Hall -> v_Cell : e_Enter\nv_Cell -> v_Hall : e_Leave [key]\n"
                              "v_Cell -> v_Cell : e_Wait [!key]\n"
                              "v_Hall -> v_Hall : e_Look / key = false"))
          .walk,
      "e_Look e_Enter e_Wait");
}

TEST(a_search_of_one_machine_does_not_stray_into_the_others) {
  const char *safe =
      "\nINIT a# = 0; b# = 0\nv_0 -> v_S# : e_Enter#\nv_S# -> v_0 : e_Leave#"
      "\nv_S# -> v_S# : e_Left# / a# = (a# + 4) % 11; b# = (b# + 1) % 7"
      "\nv_S# -> v_S# : e_Open# [a# == 1 && b# == 6]";
  check_at_most(plan_copies(safe, 60), UINT64_MAX, UINT64_MAX);
}
