/* Suites, over several programs and several machines. */
#include "graphwalker/text.h"
#include "runner/counter.h"

/* One tour covers it, so only cutting that gives each job a path. */
static void write_star(const char *faults) {
  write_counter(faults);
  gw_text model = {.arena = test_arena};
  gw_text_add(&model, "{'startElementId':'a','vertices':[{'id':'a','name':'v_Home'}],'edges':[");
  for (int i = 0; i < 12; i++)
    gw_text_add_format(&model,
                       "%s{'id':'e%d','name':'e_%d','sourceVertexId':'a','targetVertexId':'a'}",
                       i ? "," : "", i, i);
  write_json("m.json", gw_format(test_arena, "%s]}", model.bytes));
}

TEST(jobs_run_at_the_same_time) {
  write_star(
      "v_Home:*) touch ready.$$; until [ $(ls ready.* | wc -l) -eq 3 ]; do sleep 0.01; done;;");
  outcome result = run_counter("--jobs 3 --step-timeout 20");
  CHECK_THAT(result.status == 0, "%s", result.errors);
  CHECK_CONTAINS(result.errors, "12 of 12 edges");
  CHECK_NUMBER(count_of(scratch_text("log"), "started"), 3);
}

TEST(a_failure_in_one_job_is_shrunk_while_the_others_go_on) {
  write_star("e_7:*) " FAIL("seven"));
  outcome result = run_counter("--jobs 3");
  CHECK_NUMBER(result.status, 1);
  CHECK_CONTAINS(result.errors, "     1. v_Home\n     2. e_7\n  To repeat");
}

TEST(shards_pass_alone_but_their_report_needs_them_all) {
  write_star("");
  for (int shard = 1; shard <= 3; shard++) {
    outcome result = run_counter(
        gw_format(test_arena, "--shards 3 --shard %d --jobs %d --db %d.db", shard, shard, shard));
    CHECK_THAT(result.status == 0, "%s", result.errors);
  }
  CHECK_CONTAINS(output_of("graphwalker report 1.db 2.db 3.db -o all.md"), "12 of 12 edges");
  CHECK_CONTAINS(shell("graphwalker report 1.db 3.db -o all.md").output, "Incomplete.");
}

TEST(jobs_need_a_command) {
  write_star("");
  CHECK_CONTAINS(shell("graphwalker run m.json --jobs 2").errors, "--jobs needs a command");
}
