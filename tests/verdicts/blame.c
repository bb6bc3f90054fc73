/* A failure is laid on the step that failed. */
#include "verdicts/fixture.h"

static cJSON *fail(client *server, const char *run, const char *more) {
  return client_call(server, "report_failure", "{'execution_id':'%s'%s}", run, double_quoted(more));
}

TEST(a_failure_that_names_its_step_leaves_the_run_as_if_it_had_come_in_time) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL);
  for (unsigned failed = 1; failed <= 8; failed++) {
    const char *late = start(server, shop(), ""), *prompt = start(server, shop(), "");
    for (unsigned i = 1; i <= 9; i++) {
      const char *data = gw_format(test_arena, ",'values':{'seen':%u}", i);
      step(server, late, data);
      if (i <= failed) step(server, prompt, data);
    }
    CHECK_TEXT(json_text(fail(server, late, gw_format(test_arena, ",'step':%u", failed))),
               json_text(fail(server, prompt, "")));
    client *other = client_start("--db", path, NULL);
    const char *expected = json_text(status(server, prompt, ",'include_elements':true"));
    CHECK_TEXT(json_text(status(server, late, ",'include_elements':true")), expected);
    CHECK_TEXT(json_text(status(other, late, ",'include_elements':true")), expected);
    client_close(other);
    static const char *const rows[] = {
        "step, name, data, result FROM steps", "name, visits, covered FROM element_coverage",
        "requirement, status FROM requirement_coverage", "after_step, values_json FROM data_calls",
        "steps, edge_coverage, vertex_coverage FROM runs"};
    for (size_t i = 0; i < GW_COUNT(rows); i++)
      CHECK_TEXT(query(path, "SELECT %s WHERE execution_id = '%s'", rows[i], late),
                 query(path, "SELECT %s WHERE execution_id = '%s'", rows[i], prompt));
    CHECK_NUMBER(
        number_at(CALL(server, "shrink_failure", "{'execution_id':'%s','stop':true}", late),
                  "original_steps"),
        failed);
  }
  client_close(server);
}

TEST(a_worker_that_names_no_step_blames_its_own) {
  const char *path = test_scratch_path("runs.db");
  client *first = client_start("--db", path, NULL), *second = client_start("--db", path, NULL);
  const char *run = start(first, shop(), ",'label':'nightly'");
  walk(first, run, 3);
  step(second, run, ",'expected_step':4");
  CHECK_TEXT(text_at(fail(first, run, ",'signature':'Timeout'"), "element.name"), "e_Add");
  CHECK_TEXT(query(path, "SELECT label, signature, steps FROM runs"), "nightly|Timeout|3");

  CALL(first, "restart_execution", "{'execution_id':'%s'}", run);
  walk(first, run, 5);
  CHECK_TEXT(text_at(fail(second, run, ",'step':4"), "code"), "step_conflict");
  client_close(first);
  client_close(second);
}

TEST(a_step_that_was_never_issued_is_not_blamed_and_nor_is_another) {
  client *server = client_start(NULL);
  const char *run = start(server, shop(), "");
  walk(server, run, 3);
  CHECK_TEXT(text_at(fail(server, run, ",'step':4"), "code"), "step_conflict");
  CHECK_TEXT(walk(server, run, 1), "v_Cart");
  client_close(server);
}

TEST(in_memory_a_run_with_a_large_variable_can_be_shrunk_after_thousands_of_steps) {
  client *server = client_start(NULL);
  const char *run = start(server, star(2, ""), ",'generator':'random(never)'");
  CALL(server, "set_execution_data", "{'execution_id':'%s','values':{'note':'%020000d'}}", run, 0);
  gw_arena lasting = *test_arena; /* The replies are dropped, or the test itself would grow. */
  for (unsigned i = 0; i < 22; i++) {
    *test_arena = (gw_arena){0};
    walk(server, run, 200);
    gw_arena_free(test_arena);
  }
  *test_arena = lasting;
  fail(server, run, "");
  CHECK_NUMBER(
      number_at(CALL(server, "shrink_failure", "{'execution_id':'%s'}", run), "original_steps"),
      4400);
  client_close(server);
}
