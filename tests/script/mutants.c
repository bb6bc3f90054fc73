/* A script's mutants have one fault each, and leave the script as it was. */
#include "scripts.h"

/* Each mutant's description, and then whether it opens or what it leaves in `a` and `b`. */
static const char *outcomes(sample s) {
  const gw_script *script = s.scripts.items[0];
  gw_mutants mutants = gw_script_mutants(script, UINT32_MAX, test_arena);
  GW_PUSH(test_arena, &mutants, (gw_mutant){.description = "itself", .script = script});
  gw_text text = {.arena = test_arena};
  for (const gw_mutant *m = mutants.items; m < mutants.items + mutants.count; m++) {
    gw_value *slots = copy_of_slots(&s, s.slots);
    gw_error err;
    gw_text_add_format(&text, "%s: ", m->description);
    if (gw_script_describe(script)->kind == GW_GUARD) {
      gw_text_add_format(&text, "%g; ", gw_guard_distance(&s.machine, m->script, slots));
      continue;
    }
    REQUIRE_THAT(gw_action_run(&s.machine, m->script, slots, &err), "%s", err.message);
    gw_value_print(&text, slots[slot_named(&s, "a")]);
    gw_value_print(&text, slots[slot_named(&s, "b")]);
    gw_text_add(&text, "; ");
  }
  return gw_text_string(&text);
}

TEST(a_comparison_of_numbers_is_off_by_one_each_way) {
  CHECK_TEXT(outcomes(SAMPLE("?a < 3 && s == 'x'", ":a = 3; s = 'x'")),
             "'a < 3' is 'a < 3 + 1': 0; 'a < 3' is 'a < 3 - 1': 2; itself: 1; ");
}

TEST(each_statement_that_may_change_a_variable_is_left_out) {
  CHECK_TEXT(outcomes(SAMPLE("a++, b = 5; open(); assert(a > 0)", ":a = 1; b = 1")),
             "'a++' is left out: 15; 'b = 5' is left out: 21; itself: 25; ");
}

TEST(faults_are_also_in_callbacks_and_in_the_functions_that_are_called) {
  CHECK_TEXT(outcomes(SAMPLE("3[1, 2].forEach(x => put(x))",
                             "3:a = []; b = ''; function put(x) { if (x > 1) a.push(x) }")),
             "'put(x)' is left out: []; 'x > 1' is 'x > 1 + 1' in function 'put': []; "
             "'x > 1' is 'x > 1 - 1' in function 'put': [1, 2]; 'a.push(x)' is left out in "
             "function 'put': []; itself: [2]; ");
}
