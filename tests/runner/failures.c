/* Walking, shrinking, going around, and saved cases. */
#include <string.h>

#include "runner/counter.h"

TEST(a_sound_system_passes_and_keeps_its_own_output) {
  write_counter("reset:*) echo mine;;");
  outcome result = run_counter("--db r.db -r r.xml --label Nightly");
  CHECK_NUMBER(result.status, 0);
  CHECK_TEXT(result.output, "mine\n");
  CHECK_CONTAINS(result.errors, "Passed.");
  CHECK_CONTAINS(
      scratch_text("log"),
      "started\n{\"do\":\"reset\",\"names\":[\"v_Home\",\"v_Seen\",\"e_Up\",\"e_Down\","
      "\"e_Look\",\"e_Back\"]}\n{\"do\":\"step\",\"step\":1,\"kind\":\"vertex\","
      "\"name\":\"v_Home\",\"model\":\"Counter\",\"arguments\":{},\"variables\":{\"n\":0}}\n");
  CHECK_CONTAINS(scratch_text("r.xml"), "<testsuites");
  CHECK_CONTAINS(output_of("graphwalker report r.db -o again.md"), "Passed.");
  CHECK_NUMBER(shell("test -e m.cases").status, 1);
}

TEST(a_failure_is_shrunk_saved_and_repeated_by_the_command_that_is_shown) {
  write_counter("e_Look:[2-5]) " FAIL("too high"));
  outcome result = run_counter("");
  CHECK_NUMBER(result.status, 1);
  CHECK_CONTAINS(result.errors,
                 "    too high\n  Shortest steps:\n     1. v_Home\n     2. e_Up\n     3. v_Home\n"
                 "     4. e_Up\n     5. v_Home\n     6. e_Look\n  To repeat it: graphwalker run "
                 "m.json --case m.cases/e_Look-");
  CHECK_NUMBER(count_of(result.errors, "Flaky"), 0);
  CHECK_CONTAINS(result.errors, "Failed. 1 of 2 runs failed");
  CHECK_CONTAINS(scratch_text("r.md"), "too high");

  const char *command = strstr(result.errors, "graphwalker run");
  REQUIRE(command);
  outcome again = shell("rm log; %.*s", (int)strcspn(command, "\n"), command);
  CHECK_NUMBER(again.status, 1);
  CHECK_CONTAINS(again.errors, "a saved case, which fails at step 6");
  CHECK_NUMBER(count_of(scratch_text("log"), "\"step\":"), 6);
}

TEST(it_goes_on_around_a_failure_and_finds_the_next) {
  write_counter("e_Look:*) " FAIL("blind") "e_Down:*) " FAIL("stuck up"));
  outcome result = run_counter("");
  CHECK_CONTAINS(result.errors, "blind");
  CHECK_CONTAINS(result.errors, "stuck up");
  CHECK_NUMBER(count_of(output_of("ls m.cases"), ".json"), 2);
  CHECK_NUMBER(count_of(run_counter("--cases other --max-failures 1").errors, "\nFailure "), 1);
}

TEST(saved_cases_come_first_and_pass_once_the_fault_is_gone) {
  write_counter("e_Look:[2-5]) " FAIL("too high"));
  run_counter("");
  outcome result = run_counter("");
  CHECK_NUMBER(count_of(result.errors, "\nFailure "), 1);
  CHECK_CONTAINS(result.errors, "a saved case");
  CHECK_NUMBER(count_of(output_of("ls m.cases"), ".json"), 1);

  write_counter("");
  output_of(
      "for f in m.cases/*; do { printf '\\357\\273\\277'; sed 's/$/\\r/' $f; } >t; mv t $f; done");
  result = run_counter("");
  CHECK_NUMBER(result.status, 0);
  CHECK_CONTAINS(result.errors, "1 saved case passed.");
}

TEST(a_case_that_no_longer_fits_is_named_and_is_no_pass) {
  write_counter("e_Look:[2-5]) " FAIL("too high"));
  run_counter("");
  write_counter("");
  output_of(
      "sed 's/n < 5/n < 1/; s/n > 3/n > 0/' m.json >t && mv t m.json && echo '{' >m.cases/z.json");
  outcome result = run_counter("--db r.db");
  CHECK_NUMBER(result.status, 1);
  CHECK_CONTAINS(result.errors, "case m.cases/e_Look-");
  CHECK_CONTAINS(result.errors, "step 4");
  CHECK_CONTAINS(result.errors, "case m.cases/z.json was not replayed");
  CHECK_CONTAINS(result.errors, "Incomplete.");
  CHECK_CONTAINS(shell("graphwalker report r.db -o again.md").output, "Incomplete.");
}

TEST(a_missing_method_is_named_before_any_step) {
  write_counter("reset:*) reply='{\"missing\":[\"e_Up\",\"e_Back\"]}';;");
  outcome result = run_counter("");
  CHECK_NUMBER(result.status, 2);
  CHECK_CONTAINS(result.errors,
                 "lacks methods, which 'graphwalker source' can write: e_Up, e_Back");
  CHECK_NUMBER(count_of(scratch_text("log"), "\"step\""), 0);
  CHECK_CONTAINS(scratch_text("r.md"), "Incomplete");
}

TEST(a_program_that_cannot_reset_is_started_again) {
  write_counter("reset:*) reply='{\"can_reset\":false}';; e_Look:[2-5]) " FAIL("too high"));
  CHECK_CONTAINS(run_counter("").errors, "     6. e_Look\n  To repeat");
  const char *log = scratch_text("log");
  CHECK(count_of(log, "started") > 2);
  CHECK_NUMBER(count_of(log, "\"reset\",\"names\""), count_of(log, "started"));
  CHECK_NUMBER(count_of(log, "\"reset\""), count_of(log, "started"));
}

/* The script is at our own standard input and output. */
static outcome run_as_a_framework_would(void) {
  return shell(
      "mkfifo back; { graphwalker run m.json --seed 5 <back; echo $? >status; } | "
      "sh steps.sh 3<&0 4>back; exit $(cat status)");
}

TEST(without_a_command_it_talks_over_its_own_streams) {
  write_counter("e_Look:[2-5]) " FAIL("too high"));
  outcome result = run_as_a_framework_would();
  CHECK_NUMBER(result.status, 1);
  CHECK_CONTAINS(result.errors, "     6. e_Look\n  To repeat");
}

TEST(without_a_command_or_a_reset_there_is_one_walk_and_it_says_why) {
  write_counter("reset:*) reply='{\"can_reset\":false}';; e_Look:[2-5]) " FAIL("too high"));
  outcome result = run_as_a_framework_would();
  CHECK_NUMBER(result.status, 1);
  CHECK_CONTAINS(result.errors, "too high");
  CHECK_CONTAINS(result.errors, "cannot reset the system");
  CHECK_NUMBER(count_of(scratch_text("log"), "\"reset\""), 1);
}

TEST(a_walk_that_cannot_finish_says_what_it_missed) {
  write_counter("");
  output_of("sed 's/n > 3/n > 7/' m.json >t && mv t m.json");
  outcome result = run_counter("");
  CHECK_NUMBER(result.status, 1);
  CHECK_CONTAINS(result.errors, "edge 'e_Down' (down): ");
  CHECK_CONTAINS(result.errors, "Incomplete.");
}

TEST(it_resets_to_get_out_of_a_dead_end_unless_it_cannot) {
  write_counter("");
  write_json("m.json",
             "{'generator':'quick_random(edge_coverage(100))','startElementId':'a',"
             "'vertices':[{'id':'a','name':'v_A'},{'id':'b','name':'v_B'}],'edges':["
             "{'id':'x','name':'e_X','sourceVertexId':'a','targetVertexId':'b'},"
             "{'id':'y','name':'e_Y','sourceVertexId':'a','targetVertexId':'b'}]}");
  CHECK_NUMBER(run_counter("").status, 0);
  CHECK_CONTAINS(scratch_text("log"), "{\"do\":\"reset\"}\n{\"do\":\"step\",\"step\":4,");
  output_of(
      "rm log; sed 's/reply={}/reply={\\\\\"can_reset\\\\\":false}/' steps.sh >t; mv t steps.sh");
  CHECK_CONTAINS(run_as_a_framework_would().errors, "Incomplete.");
  CHECK_NUMBER(count_of(scratch_text("log"), "\"reset\""), 1);
}
