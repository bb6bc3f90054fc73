/* What the database says after a client has gone as AltWalker does, and killed the service. */
#include "rest/door.h"

static http_server begin(void) {
  write_door("");
  http_server server = http_start("online -s RESTFUL door.json --db runs.db");
  CHECK_OK(rest_call(server, "PUT restart"));
  CHECK_OK(rest_call(server, "PUT setData/user='ann'"));
  return server;
}

static void check_report(http_server server, const char *verdict, const char *detail) {
  CHECK_OK(rest_call(server, "GET getStatistics"));
  http_kill(server);
  outcome report = shell("graphwalker report runs.db -o report.md");
  CHECK_THAT(report.output[0] == verdict[0] && count_of(report.output, verdict), "%s",
             report.output);
  CHECK_NUMBER(report.status, verdict[0] != 'P');
  CHECK_CONTAINS(test_read_file(test_scratch_path("report.md"), NULL), detail);
}

static void walk_to_the_end(http_server server) {
  take_steps(server, DOOR_STEPS);
  CHECK(!has_next(server));
}

TEST(a_walk_passes_when_the_client_is_told_that_there_is_no_more) {
  http_server server = begin();
  walk_to_the_end(server);
  CHECK_OK(rest_call(server, "PUT setData/user=null"));
  check_report(server, "Passed", "");
}

TEST(a_client_that_never_asks_hasnext_passes_the_last_step_with_getnext) {
  http_server server = begin();
  for (int i = 0; i < DOOR_STEPS; i++) CHECK_OK(rest_call(server, "GET getNext"));
  CHECK_NOK(rest_call(server, "GET getNext"), "stop condition");
  check_report(server, "Passed", "");
}

TEST(a_walk_that_is_left_in_its_last_step_has_not_passed) {
  http_server server = begin();
  take_steps(server, DOOR_STEPS);
  CHECK_OK(rest_call(server, "GET getData"));
  check_report(server, "Incomplete", "");
}

TEST(the_first_failure_is_kept_with_its_step) {
  http_server server = begin();
  take_steps(server, 3);
  rest_call(server, "PUT fail/It%%20jams");
  rest_call(server, "PUT fail/Cleaning%%20up");
  CHECK(!has_next(server));
  check_report(server, "Failed", "It jams");
}

TEST(a_failure_in_cleaning_up_fails_a_walk_that_had_ended) {
  http_server server = begin();
  walk_to_the_end(server);
  rest_call(server, "PUT fail/Cleaning%%20up");
  CHECK(!has_next(server));
  check_report(server, "Failed", "Cleaning up");
}

TEST(a_failure_before_the_first_step_spoils_a_report_of_later_walks) {
  http_server server = begin();
  CHECK_TEXT(text_at(rest_call(server, "PUT fail/No%%20browser"), "error"), "No browser");
  CHECK(!has_next(server));
  CHECK_OK(rest_call(server, "PUT restart"));
  walk_to_the_end(server);
  check_report(server, "Incomplete", "No browser");
}

TEST(a_restart_hides_no_failure) {
  http_server server = begin();
  take_steps(server, 2);
  rest_call(server, "PUT fail/Once");
  CHECK_OK(rest_call(server, "PUT restart"));
  walk_to_the_end(server);
  check_report(server, "Failed", "Once");
}

TEST(a_restart_hides_no_abandoned_walk) {
  http_server server = begin();
  take_steps(server, 2);
  CHECK_OK(rest_call(server, "PUT restart"));
  walk_to_the_end(server);
  check_report(server, "Incomplete", "");
}

TEST(loads_and_restarts_before_a_step_leave_nothing_unfinished) {
  http_server server = begin();
  for (int i = 0; i < 2; i++) {
    CHECK_OK(rest_load(server, write_door("")));
    CHECK_OK(rest_call(server, "PUT restart"));
    walk_to_the_end(server);
    CHECK_OK(rest_call(server, "PUT restart"));
  }
  check_report(server, "Passed", "");
}

TEST(a_walk_that_a_script_has_ended_has_not_passed) {
  http_server server = begin();
  CHECK_OK(rest_load(server, write_door("'actions':['assert(n > 9)'],")));
  take_steps(server, 2);
  CHECK_NOK(rest_call(server, "GET getNext"), "assert");
  CHECK(!has_next(server));
  check_report(server, "Incomplete", "");
}
