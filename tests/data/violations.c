/* A broken invariant or a failed assertion ends the run, and nothing turns that into a pass. */
#include "data/models.h"

/* The client's data breaks it. Without that data the run would complete. */
static void check_ends_for_good(const char *model, const char *reason) {
  const char *path = test_scratch_path(gw_format(test_arena, "%s.db", reason));
  client *server = client_start("--db", path, NULL);
  const char *run = start(server, model, "");
  CHECK_TEXT(walk(server, run, 2), "v_Home e_Go");
  const cJSON *end = step(server, run, ",'values':{'stock':-2}");
  if (!json_at(end, "code")) end = step(server, run, "");
  CHECK_TEXT(text_at(end, "reason"), reason);
  CHECK_CONTAINS(text_at(end, "message"), "-2");
  client_kill(server);
  server = client_start("--db", path, NULL);
  const cJSON *again = step(server, run, ",'values':{'stock':1}");
  CHECK_TEXT(text_at(again, "code"), "execution_halted");
  CHECK_CONTAINS(text_at(again, "message"), "-2");
  CHECK_REFUSED("execution_halted", server, "set_execution_data",
                "{'execution_id':'%s','script':'stock = 1'}", run);
  CHECK_TEXT(text_at(status(server, run, ""), "has_next"), "false");
  CALL(server, "restart_execution", "{'execution_id':'%s'}", run);
  walk(server, run, 99);
  CHECK_TEXT(query(path, "SELECT status FROM runs ORDER BY attempt"), "unfulfillable completed");
  const cJSON *report = report_of(server, run, "junit");
  CHECK_TEXT(text_at(report, "outcome"), "incomplete");
  CHECK_CONTAINS(text_at(report, "text"), "-2");
  client_close(server);
}

#define THERE_AND_BACK(action)                             \
  EDGE("e_Go", "e_Go", "v_Home", "v_Away", "'actions':[]") \
  "," EDGE("e_Back", "e_Back", "v_Away", "v_Home", "'actions':['" action "']")

TEST(a_broken_invariant_ends_the_run_for_good) {
  check_ends_for_good(
      model_with("'actions':['stock = 1'],'invariants':['stock >= 0'],", THERE_AND_BACK("")),
      "broken_invariant");
}

TEST(a_failed_assertion_ends_the_run_for_good) {
  check_ends_for_good(model_with("'actions':['stock = 1'],", THERE_AND_BACK("assert(stock >= 0)")),
                      "script_failed");
}

TEST(offline_stops_at_a_failed_assertion_with_its_values) {
  outcome result =
      shell("graphwalker offline --db runs.db '%s'", test_source_path("tests/cases/assert.json"));
  CHECK_NUMBER(result.status, 1);
  CHECK_TEXT(names_in(result.output), "v e v e");
  CHECK_CONTAINS(result.errors, "bal = -1");
  CHECK_TEXT(query(test_scratch_path("runs.db"), "SELECT status FROM runs"), "unfulfillable");
}
