/* format-1.db here was written by version 1.0, and is never written again. In order it has: a walk
 * of `offline`, one path of `suite`, and through the server, by their seeds: 3, a run that passed;
 * 4, one with nothing to cover; 5 and 6, two that were restarted with keep_coverage while e_Loop
 * was pending, of which the first completed and the second is open. */
#include <sqlite3.h>

#include "verdicts/fixture.h"

static const char *id_of(const char *path, unsigned seed) {
  return query(path, "SELECT DISTINCT execution_id FROM runs WHERE seed = '%u'", seed);
}

TEST(the_runs_of_format_1_get_their_true_verdicts) {
  const char *stored = test_source_path("tests/verdicts/format-1.db");
  const char *path = copy_file(stored, "runs.db"), *old = copy_file(stored, "old.db");
  static const char coverage[] =
      "SELECT edge_coverage, vertex_coverage FROM runs WHERE attempt = 1 ORDER BY execution_id";
  client *server = client_start("--db", path, NULL);
  CHECK_TEXT(query(path, "%s", coverage), query(old, "%s", coverage));
  CHECK_TEXT(query(path, "SELECT status FROM runs WHERE attempt = 1 ORDER BY started_at LIMIT 3"),
             "planned planned completed");
  CHECK_TEXT(query(path,
                   "SELECT DISTINCT planned, result FROM runs JOIN steps USING (execution_id, "
                   "attempt) WHERE status <> 'abandoned' AND seed <> '6' ORDER BY 1"),
             "0|passed 1|planned");
  static const char *const outcomes[] = {[1] = "Planned.",
                                         [3] = "Passed.",
                                         [4] = "Incomplete.",
                                         [5] = "Incomplete.",
                                         [6] = "Incomplete."};
  for (unsigned seed = 1; seed < GW_COUNT(outcomes); seed++)
    if (outcomes[seed])
      CHECK_CONTAINS(
          shell("graphwalker report old.db -o r.md --execution %s", id_of(old, seed)).output,
          outcomes[seed]);

  CHECK_CONTAINS(walk(server, id_of(path, 6), 99), "e_Loop");
  CHECK_TEXT(text_at(report(server, id_of(path, 6), ""), "outcome"), "passed");
  client_close(server);
}

TEST(a_step_that_format_1_committed_before_a_crash_does_not_pass) {
  const char *path = copy_file(test_source_path("tests/verdicts/format-1.db"), "runs.db");
  const char *run = id_of(path, 6);
  sqlite3 *crashed = NULL;
  sqlite3_open(path, &crashed);
  sqlite3_db_config(crashed, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
  CHECK_NUMBER(
      sqlite3_exec(crashed, "UPDATE attempt SET updated_at = updated_at + 1", NULL, NULL, NULL),
      SQLITE_OK);
  sqlite3_close(crashed);
  client *server = client_start("--db", path, NULL);
  CHECK_TEXT(text_at(step(server, run, ""), "code"), "step_conflict");
  client_close(server);
}
