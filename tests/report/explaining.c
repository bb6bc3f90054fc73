/* What the text formats say of a run: its name, its steps, and why it is stuck. */
#include <string.h>

#include "report/fixture.h"

static const char *const formats[] = {"markdown", "junit", "html"};

/* A hall with a lift, and two doors whose guards are as given. */
static const char *hall(const char *guard, const char *invariant) {
  return gw_format(
      test_arena,
      "{\"models\":[{\"name\":\"Hall\",\"generator\":\"quick_random(edge_coverage(100))\","
      "\"startElementId\":\"v\",\"actions\":[\"keys = 0; floor = 0;\"],\"invariants\":[\"%s\"],"
      "\"vertices\":[{\"id\":\"v\",\"name\":\"v_Hall\"}],\"edges\":["
      "{\"id\":\"a\",\"name\":\"e_Left\",\"sourceVertexId\":\"v\",\"targetVertexId\":\"v\","
      "\"guard\":\"%s > 1\"},"
      "{\"id\":\"b\",\"name\":\"e_Right\",\"sourceVertexId\":\"v\",\"targetVertexId\":\"v\","
      "\"guard\":\"%s > 2\"},"
      "{\"id\":\"c\",\"name\":\"e_Up\",\"sourceVertexId\":\"v\",\"targetVertexId\":\"v\","
      "\"guard\":\"floor < 3\",\"actions\":[\"floor += 1;\"]}]}]}",
      invariant, guard, guard);
}

static const char *walk_until_stuck(client *server, const char *model) {
  const char *run = start(server, model, ",\"patience\":1");
  for (unsigned i = 0; i < 20; i++) client_call(server, "next_step", "{'execution_id':'%s'}", run);
  return run;
}

TEST(each_closed_guard_has_its_reason_also_after_the_run_is_closed) {
  client *server = client_start(NULL);
  const char *run = walk_until_stuck(server, hall("keys", "true"));
  CALL(server, "close_execution", "{'execution_id':'%s'}", run);
  for (size_t i = 0; i < GW_COUNT(formats); i++) {
    const char *text = exported_text(server, run, formats[i]);
    for (unsigned door = 0; door < 2; door++) {
      const char *name = door ? "e_Right" : "e_Left";
      static const char *const joints[] = {" | ", ": ", "</a> "};
      CHECK_CONTAINS(text, gw_format(test_arena, "%s%sits guard", name, joints[i]));
    }
  }
  client_close(server);
}

TEST(a_broken_invariant_comes_with_its_walk) {
  client *server = client_start(NULL);
  const char *run = walk_until_stuck(server, hall("floor", "floor < 2"));
  const char *text = exported_text(server, run, "markdown");
  CHECK_CONTAINS(text, "### The model broke an invariant");
  CHECK_CONTAINS(text, "4. e_Up => floor=2");
  client_close(server);
}

TEST(a_passed_run_lists_its_steps) {
  client *server = client_start(NULL);
  const char *run = start(server, lights("Lights"), "");
  finish(server, run);
  CHECK_CONTAINS(exported_text(server, run, "markdown"), "3. e_Go\n    4. v_Green\n");
  CHECK_CONTAINS(exported_text(server, run, "junit"), "3. e_Go\n4. v_Green\n");
  CHECK_CONTAINS(exported_text(server, run, "html"), "<th>4</th><td><a href=\"#s0e1\">v_Green");
  client_close(server);
}

TEST(runs_are_named_by_label_or_else_by_model_and_generator) {
  const char *path = test_scratch_path("runs.db");
  client *server = client_start("--db", path, NULL);
  for (unsigned i = 0; i < 2; i++)
    start(server, lights("Lights"), ",\"generator\":\"random(length(2))\"");
  restart(server, start(server, lights("Lights"), ",\"label\":\"nightly\""), "");
  const char *note = start(server, lights("Lights"), ",\"label\":\"case 7 no longer fits\"");
  CALL(server, "close_execution", "{'execution_id':'%s'}", note);
  client_close(server);
  const char *text = written(REPORT_OF_FILES(path), GW_JUNIT);
  CHECK_CONTAINS(text, " name=\"Lights: random(length(2))\"");
  CHECK_CONTAINS(text, " name=\"Lights: random(length(2)) #2\"");
  CHECK_CONTAINS(text, " name=\"nightly\"");
  CHECK_CONTAINS(text, " name=\"nightly, attempt 2\"");
  CHECK_CONTAINS(text, "message=\"Not run: case 7 no longer fits\"");
  CHECK_CONTAINS(written(REPORT_OF_FILES(path), GW_HTML), "<li>Not run: case 7 no longer fits");
}

TEST(markdown_of_a_long_failure_is_short_and_says_how_to_walk_it_again) {
  client *server = client_start(NULL);
  const char *run = start(server, lights("Lights"), ",\"generator\":\"random(never)\"");
  take_steps(server, run, 1000);
  fail_here(server, run, "worn out");
  const char *text = exported_text(server, run, "markdown");
  CHECK(strlen(text) < 3000);
  CHECK_CONTAINS(text, "random(never), seed ");
  CHECK_CONTAINS(text, "1000. v_Green failed");
  client_close(server);
}
