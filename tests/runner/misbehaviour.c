/* Test programs that crash, hang, talk nonsense or are flaky, and users who interrupt. */
#include "runner/counter.h"

static void check_fails_at_look(const char *fault, const char *options, const char *message) {
  write_counter(gw_format(test_arena, "e_Look:[1-5]) %s;;", fault));
  output_of("rm -rf m.cases");
  outcome result = run_counter(options);
  CHECK_THAT(result.status == 1, "%s: %s", fault, result.errors);
  CHECK_CONTAINS(result.errors, message);
  CHECK_CONTAINS(result.errors, "     4. e_Look\n  To repeat");
  CHECK_CONTAINS(scratch_text("r.md"), "Failed");
}

TEST(a_program_that_dies_has_failed_that_step) {
  check_fails_at_look("exit 3", "", "the test program exited with status 3 before it replied");
  check_fails_at_look("kill -9 $$", "", "was ended by signal 9");
  check_fails_at_look("sleep 100 & exit 0", "", "exited with status 0 before it replied");
}

TEST(a_program_that_hangs_has_failed_that_step_and_leaves_no_child) {
  check_fails_at_look("sleep 100 & echo $! >>pids; wait", "--step-timeout 0.5", "within 0.5 s");
  CHECK_TEXT(output_of("for p in $(cat pids); do ps -o stat= -p $p | grep -v Z; done; true"), "");
}

TEST(only_a_well_formed_reply_passes_a_step) {
  check_fails_at_look("reply='oops'", "", "reply is not understood");
  check_fails_at_look("reply=$(printf '\\377\\033[2J')", "", ": ?\\u001b[2J");
  check_fails_at_look("reply='[]'", "", "it is not an object");
  check_fails_at_look("reply='{\"error\":\"x\"}'", "", "its 'error' is unknown");
  check_fails_at_look("reply='{\"failure\":true}'", "", "its 'failure' is unknown or of the wrong");
  check_fails_at_look("reply='{\"failure\":\"\"}'", "", "Failure 1");
}

TEST(a_program_that_replies_without_being_asked_never_passes) {
  write_counter("");
  outcome result = shell("graphwalker run m.json -- sh -c 'yes {} >&4'");
  CHECK_NUMBER(result.status, 2);
  CHECK_CONTAINS(result.errors, "more replies than it had requests");
  output_of("echo 'echo {} >&4' >>steps.sh");
  result = run_counter("");
  CHECK_NUMBER(result.status, 1);
  CHECK_CONTAINS(result.errors, "more replies than it had requests");
}

TEST(a_flaky_failure_stands_and_is_called_flaky) {
  write_counter("e_Down:*) [ -e once ] || { touch once; reply='{\"failure\":\"only once\"}'; };;");
  outcome result = run_counter("");
  CHECK_NUMBER(result.status, 1);
  CHECK_CONTAINS(result.errors, "only once");
  CHECK_CONTAINS(result.errors, "Flaky");
  CHECK_CONTAINS(result.errors, "Failed.");
}

TEST(a_program_that_cannot_start_reset_or_clean_up_is_no_pass) {
  write_counter("reset:*) " FAIL("no database"));
  outcome result = run_counter("");
  CHECK_NUMBER(result.status, 2);
  CHECK_CONTAINS(result.errors, "the system could not be reset: no database");
  CHECK_CONTAINS(shell("graphwalker run m.json -- ./absent").errors, "'./absent'");
  write_counter("");
  output_of("echo 'exit 4' >>steps.sh");
  result = run_counter("");
  CHECK_NUMBER(result.status, 1);
  CHECK_CONTAINS(result.errors, "exited with status 4 while it cleaned up");
}

TEST(an_interrupt_leaves_a_true_report_and_no_child) {
  write_counter("e_Down:*) sleep 100 & echo $! >pid; kill -TERM $PPID; wait;;");
  outcome result = run_counter("--db r.db");
  CHECK_NUMBER(result.status, 128 + 15);
  CHECK_CONTAINS(result.errors, "the run was interrupted");
  CHECK_CONTAINS(scratch_text("r.md"), "Incomplete");
  CHECK_CONTAINS(shell("graphwalker report r.db -o again.md").output, "Incomplete.");
  CHECK_TEXT(output_of("ps -o stat= -p $(cat pid) | grep -v Z; true"), "");
}

TEST(an_interrupt_while_shrinking_keeps_the_failure_and_its_case) {
  write_counter("e_Down:*) touch failed; " FAIL(
      "stuck up") "reset:*) [ -e failed ] && kill -TERM $PPID && exit;;");
  outcome result = run_counter("");
  CHECK_CONTAINS(result.errors, "stuck up");
  CHECK_CONTAINS(scratch_text("r.md"), "Failed");
  CHECK_CONTAINS(output_of("ls m.cases"), "e_Down-");
}
