/* The facts are as precise as script.h says; soundness.c checks that they are true. */
#include <string.h>

#include "scripts.h"

/* The one-letter names of the globals among `slots`, or of the others, in order. */
static const char *letters(const sample *s, gw_indexes slots, bool globals) {
  gw_text text = {.arena = test_arena};
  for (int letter = 'a'; letter <= 'z'; letter++) {
    for (uint32_t i = 0; i < slots.count; i++) {
      const gw_slot_facts *slot = gw_slot_describe(s->program, slots.items[i]);
      if (*slot->name == letter && (slot->model == GW_NONE) == globals)
        gw_text_add_char(&text, (char)letter);
    }
  }
  return gw_text_string(&text);
}

TEST(inputs_follow_values_and_decisions_but_not_neighbours) {
  static const char *const cases[][2] = {{"a++; b++", "a"},
                                         {"if (b) a = 1; if (c) d = 1", "b"},
                                         {"b && (a = c)", "bc"},
                                         {"{ let t = b; let u = c; a = t }", "b"},
                                         {"if (b) return; a = 1; if (c) return", "b"},
                                         {"while (b) { a = 1; if (c) break } d = e", "bc"},
                                         {"a[b] = c", "abc"},
                                         {"fn f(x) { x + b } a = f(c); d = f(e)", "bc"},
                                         {"fn f(x) { a = x } if (b) f(c); d = e", "bc"}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    sample s = SAMPLE(cases[i][0]);
    gw_indexes inputs = gw_slot_describe(s.program, slot_named(&s, "a"))->inputs;
    CHECK_TEXT(letters(&s, inputs, false), cases[i][1]);
    CHECK_TEXT(letters(&s, inputs, true), cases[i][1]);
  }
}

TEST(a_script_is_described_with_the_functions_that_it_calls) {
  sample s = SAMPLE("f(); global.c = d", "?f()", ":fn f() { a = b } fn g() { z = h() } p = 1.5",
                    "g(); x = p / 2", "open(x)", "x = b / 2");
  const gw_script_facts *facts[6];
  for (int i = 0; i < 6; i++) facts[i] = gw_script_describe(s.scripts.items[i]);
  CHECK_TEXT(letters(&s, facts[0]->reads, false), "bd");
  CHECK_TEXT(letters(&s, facts[0]->writes, false), "a");
  CHECK_TEXT(letters(&s, facts[0]->writes, true), "c");
  CHECK(facts[1]->assigns_in_guard && !facts[1]->writes.count && !facts[2]->undefined_function);
  CHECK_TEXT(facts[3]->undefined_function, "h");
  CHECK(!facts[3]->left_to_client && facts[4]->left_to_client && !facts[4]->reads.count);
  CHECK(!facts[3]->divides_integers && facts[5]->divides_integers);
  const gw_slot_facts *a = gw_slot_describe(s.program, slot_named(&s, "a"));
  CHECK(a->set_by_action && a->initialised && a->global_slot == slot_named(&s, "global.a"));
}

TEST(one_way_is_one_constant_or_one_direction) {
  static const char *const cases[][3] = {{"n = true", "n = true;", "yes"},
                                         {"n++", "n = n + 2", "yes"},
                                         {"n--", "n += -1", "yes"},
                                         {"n = 1", "n = 2"},
                                         {"n++", "n--"},
                                         {"n++", "n = 0"},
                                         {"n++", "n += m"}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    sample s = SAMPLE(":n = 5", cases[i][0], cases[i][1]);
    CHECK_NUMBER(gw_slot_describe(s.program, slot_named(&s, "n"))->one_way, cases[i][2] != NULL);
  }
}

TEST(a_counter_has_a_ceiling_just_past_its_bounds) {
  static const struct {
    const char *slot, *action, *guard;
    int ceiling;
  } cases[] = {{"n", "n++", "?n < 3", 3},
               {"n", "n += 2; if (n == 9) n = 0", "?n", 10},
               {"n", "n = n + 1", "?n <= MAX", 8},
               {"n", "n++", "?MAX - 1.5 > n", 6},
               {"global.g", "global.g++", "2?g > 4", 5},
               {"global.n", "global.n++", "?n > 4", 0},
               {"n", "n++; n--", "?n > 0", -1},
               {"n", "n++; MAX++", "?n < MAX", -1},
               {"n", "m = n++", "?n < 3", -1},
               {"n", "m++", "?n <= (n < 2 || 2.5)", -1},
               {"n", "n++", "?n % 2", -1}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    sample s = SAMPLE(":n = 0; MAX = 7; global.g = 0", cases[i].action, cases[i].guard);
    int64_t ceiling = -1;
    gw_slot_ceiling(s.program, slot_named(&s, cases[i].slot), s.slots, &ceiling);
    CHECK_THAT(ceiling == cases[i].ceiling, "case %zu gave %d", i, (int)ceiling);
  }
}

TEST(distance_counts_gaps_in_numbers_and_text_and_one_for_anything_else) {
  static const struct {
    const char *guard;
    double distance;
  } cases[] = {{"?n == 2", 0},
               {"?n >= 5", 3},
               {"?n > 5;", 4},
               {"?!(n < 5)", 3},
               {"?n != 2", 1},
               {"?!n", 2},
               {"?flag && n == 9", 8},
               {"?n == 9 || n == 4", 2},
               {"?!(n < 4 || !flag)", 3},
               {"?s == 'x' && unset > 1", 3},
               {"?s == 'abcd'", 1.5},
               {"?s != 'ab'", 1},
               {"?s.len() >= 6", 4},
               {"?n > 2.5", 1.5},
               {"?flag && 1 / 0 > 1", 2},
               {"?1 / 0 || n", 1}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    sample s = SAMPLE(cases[i].guard, ":n = 2; flag = false; s = 'ab'");
    double distance = gw_guard_distance(&s.machine, s.scripts.items[0], s.slots);
    CHECK_THAT(distance == cases[i].distance, "%s gave %g", cases[i].guard, distance);
  }
}

TEST(a_stressed_test_counts_a_hundredfold_and_the_numbers_go_round) {
  sample s = SAMPLE("?n >= 5 && n >= 9", ":n = 2");
  const double distances[] = {3 + 7, 300 + 7, 3 + 700, 300 + 7};
  for (uint32_t stressed = 0; stressed < GW_COUNT(distances); stressed++)
    CHECK(gw_stressed_distance(&s.machine, s.scripts.items[0], s.slots, stressed) ==
          distances[stressed]);
}
