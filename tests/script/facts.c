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

TEST(each_term_of_a_guard_has_its_own_distance_and_reads) {
  sample s =
      SAMPLE("?on && n >= 5 && !(m < 9 || off) && (n == 1 || m == 7)", ":on = true; n = 2; m = 3");
  const struct {
    double distance;
    const char *reads;
  } terms[] = {{0, "o"}, {3, "n"}, {6, "m"}, {0, "o"}, {1, "mn"}};
  const gw_script *guard = s.scripts.items[0];
  REQUIRE(gw_guard_term_count(guard) == GW_COUNT(terms));
  for (uint32_t i = 0; i < GW_COUNT(terms); i++) {
    CHECK(gw_guard_term_distance(&s.machine, guard, i, s.slots) == terms[i].distance);
    CHECK_TEXT(letters(&s, gw_guard_term_reads(guard, i), false), terms[i].reads);
  }
}

TEST(an_edit_through_a_second_name_writes_what_may_share_and_nothing_else) {
  static const char *const cases[][2] = {
      {"3for (const line of c) line.qty++", "c"},
      {"3{ const line = c.find(x => x.qty > n); line.qty = m }", "c"},
      {"3function grow(all) { all.push(1) } grow(a)", "a"},
      {"3b = a", "ab"},
      {"3b = [...a]", "b"},
      {"3n = c.filter(x => x.qty).sort((x, y) => x.qty - y.qty).length", "n"},
      {"3m = c[0].qty", "m"},
      {"3c.push({qty: n, tags: []})", "c"},
      {"3l = c[0]", "cl"}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    sample s = SAMPLE(cases[i][0], "3:a = [1]; b = []; c = [{qty: 1}]; l = null; n = 0; m = 0");
    CHECK_TEXT(letters(&s, gw_script_describe(s.scripts.items[0])->writes, false), cases[i][1]);
  }
}

TEST(a_ceiling_respects_an_assertion_and_a_list_but_no_expectation) {
  static const struct {
    const char *script;
    int ceiling;
  } cases[] = {{"assert(n < 9, 'n is ' + n)", 9}, {"=[n]", -1}, {"%n", 3}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    sample s = SAMPLE(":n = 0", "n++", "?n < 3", cases[i].script);
    int64_t ceiling = -1;
    gw_slot_ceiling(s.program, slot_named(&s, "n"), s.slots, &ceiling);
    CHECK_NUMBER(ceiling, cases[i].ceiling);
    CHECK_NUMBER(gw_script_describe(s.scripts.items[3])->can_throw, i == 0);
    CHECK_NUMBER(gw_slot_describe(s.program, slot_named(&s, "n"))->read_by_expectation, i == 2);
  }
}

TEST(a_call_that_is_nearly_of_a_defined_function_names_that) {
  static const char *const cases[][2] = {{"open(); addItme(); close()", "addItem"},
                                         {"n = additem()", "addItem"},
                                         {"addItems()", "addItem"},
                                         {"asert(n)", "assert"},
                                         {"addUser()", "none"},
                                         {"g()", "none"}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    sample s = SAMPLE(cases[i][0], ":fn addItem() {} fn f() {}");
    const char *near = gw_script_describe(s.scripts.items[0])->near_function;
    CHECK_TEXT(near ? near : "none", cases[i][1]);
  }
}

TEST(a_write_into_a_copy_is_found_unless_something_reads_it) {
  static const char *const cases[][2] = {
      {"for line in cart { line.qty += 1 }", "line"},
      {"fn add(all, x) { all.push(x); }", "all"},
      {"{ let first = cart[0]; first.qty = first.qty + 1 }", "first"},
      {"{ let all = []; for x in cart { all.push(x) } cart = all }", "none"},
      {"{ let seen = []; for x in cart { if x in seen { n += 1 } seen.push(x) } }", "none"},
      {"fn add(all, x) { all.push(x); all }", "none"},
      {"cart.retain(|x| x > 1); cart.sort(|a, b| a - b)", "none"}};
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    const char *copy = gw_script_describe(SAMPLE(cases[i][0]).scripts.items[0])->edited_copy;
    CHECK_TEXT(copy ? copy : "none", cases[i][1]);
  }
}
