/* offline, and the databases that it writes for report and prune. */
#include <signal.h>
#include <string.h>

#include "cli/program.h"
#include "support/client.h"

static void write_ring(void) {
  write_json(
      "ring.json",
      "{'models':[{'name':'Ring','generator':'random(edge_coverage(100))','startElementId':'e0',"
      "'actions':['n = 0; global.s = \\'a\\';'],"
      "'vertices':[{'id':'a','name':'v_A','properties':{'x':12.5,'y':[1]}},{'id':'b','name':'v_B'}]"
      ","
      "'edges':[{'id':'e0','targetVertexId':'a'},"
      "{'id':'e1','name':'e_Go','sourceVertexId':'a','targetVertexId':'b','actions':[' n++;','']},"
      "{'id':'e2','name':'e_Go','sourceVertexId':'b','targetVertexId':'a'}]}]}");
}

static const char *line_of(const char *text, int number) {
  while (--number && strchr(text, '\n')) text = strchr(text, '\n') + 1;
  return replaced(gw_copy_span(test_arena, text, strcspn(text, "\n")), "\"", "'");
}

TEST(each_step_is_a_line_of_json) {
  write_ring();
  CHECK_TEXT(output_of("graphwalker offline -m ring.json 'random(length(2))'"),
             "{\"currentElementName\":\"\"}\n{\"currentElementName\":\"v_A\"}\n");
}

TEST(verbose_steps_have_javas_shape_and_the_data_after_the_actions) {
  write_ring();
  const char *steps = output_of("graphwalker offline -g ring.json --verbose");
  CHECK_TEXT(line_of(steps, 2),
             "{'currentElementName':'v_A','currentElementID':'a','modelName':'Ring',"
             "'properties':[{'x':12.5},{'y':[1]}],'data':[{'n':'0'},{'global.s':'a'}]}");
  CHECK_TEXT(
      line_of(steps, 3),
      "{'currentElementName':'e_Go','currentElementID':'e1','modelName':'Ring','properties':[],"
      "'actions':[{'Action':'n++;'}],'data':[{'n':'1'},{'global.s':'a'}]}");
  CHECK_CONTAINS(output_of("graphwalker offline ring.json -o --global-data 's = 7'"),
                 "{\"global.s\":\"7\"}");
}

TEST(unvisited_lists_what_is_left_in_the_model) {
  write_ring();
  CHECK_TEXT(line_of(output_of("graphwalker offline ring.json -u"), 3),
             "{'currentElementName':'e_Go','unvisitedElements':[{'elementName':'v_B'},"
             "{'elementName':'e_Go'}],'numberOfElements':5,'numberOfUnvisitedElements':2}");
  CHECK_CONTAINS(line_of(output_of("graphwalker offline ring.json -uo"), 4),
                 "[{'elementName':'e_Go','elementId':'e2'}]");
}

TEST(the_start_element_is_a_name_or_else_an_id) {
  write_ring();
  const char *command = "graphwalker offline -m ring.json 'random(length(2))' -e";
  CHECK_TEXT(names_in(output_of("%s v_B", command)), "v_B e_Go v_A");
  CHECK_TEXT(names_in(output_of("%s e1", command)), "e_Go v_B");
  CHECK_CONTAINS(shell("%s e_Go", command).errors, "give an id instead, such as 'e1' or 'e2'");
}

TEST(a_seed_repeats_a_walk_and_zero_means_the_files) {
  output_of("sed '1s/{/{\"seed\": 7,/' \"$EXAMPLES/login.json\" >m.json");
  const char *command = "graphwalker offline -m m.json 'random(length(300))'";
  const char *walk = output_of("%s", command);
  CHECK_TEXT(output_of("%s --seed 0", command), walk);
  CHECK_TEXT(output_of("%s -s 7", command), walk);
  CHECK_TEXT(output_of("%s -d 7", command), walk);
  CHECK(strcmp(output_of("%s --seed -7", command), walk) != 0);
}

TEST(blocked_elements_are_walked_only_on_request) {
  const char *command =
      "graphwalker offline -m \"$EXAMPLES/cart.graphml\" 'random(edge_coverage(100))'";
  CHECK(!strstr(output_of("%s", command), "Voucher"));
  CHECK_CONTAINS(output_of("%s --blocked False", command), "Voucher");
}

TEST(files_are_joined_by_their_shared_states) {
  const char *steps = output_of("cd \"$EXAMPLES\"; graphwalker offline login.json profile.json");
  CHECK_CONTAINS(names_in(steps), "v_Home v_Home e_OpenProfile");
  CHECK_CONTAINS(steps, "e_ChangeName");
  CHECK_CONTAINS(steps, "e_ResetPassword");
}

TEST(a_given_generator_is_for_the_first_model_and_those_that_have_none) {
  output_of("cd \"$EXAMPLES\"; graphwalker convert login.json profile.json >\"$OLDPWD/own.json\"");
  output_of("grep -v generator own.json >none.json");
  const char *command = "'random(length(0))' -s 1";
  CHECK_CONTAINS(output_of("graphwalker offline -m own.json %s", command), "e_ChangeName");
  CHECK(!strstr(output_of("graphwalker offline -m none.json %s", command), "e_ChangeName"));
}

TEST(a_walk_that_cannot_finish_prints_its_steps_and_the_cause) {
  output_of("sed 's/failures == 2/failures == 3/' \"$EXAMPLES/login.json\" >m.json");
  outcome result = shell("graphwalker offline m.json -s 5");
  CHECK_NUMBER(result.status, 1);
  CHECK_CONTAINS(result.output, "e_SignOut");
  CHECK_CONTAINS(result.errors, "seed 5");
  CHECK_CONTAINS(result.errors, "e_ThirdWrongPassword");
  CHECK_CONTAINS(result.errors, "failures == 3");
  outcome recorded = shell("graphwalker offline m.json -s 5 --db runs.db");
  CHECK_NUMBER(recorded.status, 1);
  CHECK_TEXT(recorded.output, result.output);
  CHECK_TEXT(recorded.errors, result.errors);
  CHECK_NUMBER(shell("graphwalker report runs.db -f markdown").status, 1);
}

TEST(a_reset_has_its_price_in_the_summary) {
  const char *model = test_source_path("tests/cases/one-way-branches.json");
  const char *output = output_of(
      "graphwalker offline -m '%s' 'new_york_street_sweeper()' --reset-cost 5 --summary 2>&1",
      model);
  CHECK_NUMBER(count_of(output, "\"reset\":true"), 1);
  CHECK_CONTAINS(output, "length 13, lower bound 13: proved shortest");
}

TEST(a_timed_walk_ends) {
  write_ring();
  output_of("graphwalker offline -m ring.json 'random(time_duration(1))' >/dev/null");
}

TEST(a_closed_pipe_stops_the_walk_quietly) {
  write_ring();
  const char *command = "graphwalker offline -m ring.json 'random(never)'";
  CHECK_TEXT(names_in(output_of("%s | head -n 2", command)), "v_A");
  CHECK_TEXT(names_in(output_of("%s --db runs.db | head -n 2", command)), "v_A");
  CHECK_CONTAINS(shell("graphwalker report runs.db -f markdown").output, "before its end");
}

TEST(a_signal_ends_the_walk_after_a_whole_line_with_the_run_closed) {
  write_ring();
  outcome result = shell(
      "graphwalker offline -m ring.json 'random(never)' --db runs.db >steps & "
      "while kill -0 $! && ! test -s steps; do sleep 0.05; done; kill $!; wait $!");
  CHECK_NUMBER(result.status, 128 + SIGTERM);
  CHECK_TEXT(output_of("tail -c 2 steps; ls runs.db*"), "}\nruns.db\n");
  CHECK_CONTAINS(output_of("graphwalker prune runs.db --older-than 0s"),
                 gw_format(test_arena, "steps: %u,", count_of(output_of("cat steps"), "\n")));
}

TEST(a_recorded_walk_is_the_same_walk_over_many_batches) {
  const char *command =
      "graphwalker offline -m \"$EXAMPLES/login.json\" 'random(length(6000))' -os 3";
  CHECK(strcmp(output_of("%s --db runs.db", command), output_of("%s", command)) == 0);
  CHECK_CONTAINS(shell("graphwalker report runs.db -o report.md").output, "Planned.");
}

TEST(report_merges_databases_and_never_overwrites_one) {
  write_ring();
  output_of("graphwalker offline -m ring.json 'random(length(2))' --db a.db");
  output_of("graphwalker offline -m ring.json 'random(length(4))' -e v_B --db b.db");
  CHECK_CONTAINS(shell("graphwalker report a.db --db b.db -o all.xml").output, "3 of 3 edges");
  CHECK_CONTAINS(output_of("cat all.xml"), "<testsuites");
  CHECK_CONTAINS(shell("cp a.db c.db; graphwalker report a.db c.db -f junit").errors,
                 "c.db adds no runs");
  CHECK_CONTAINS(shell("graphwalker report a.db --draw-timeout 0").output, "<html");
  CHECK_CONTAINS(shell("graphwalker report a.db --execution x").errors, "x");
  CHECK_CONTAINS(shell("graphwalker report -o *.db -f dot").errors,
                 "would overwrite the database a.db");
}

TEST(prune_deletes_only_old_runs_and_a_dry_run_none) {
  write_ring();
  output_of("graphwalker offline ring.json --db runs.db");
  CHECK_CONTAINS(output_of("graphwalker prune runs.db --older-than 1h"), "deleted executions: 0,");
  CHECK_TEXT(output_of("graphwalker prune --db runs.db --older-than 0s -n"),
             "runs.db: would delete executions: 1, steps: 6, snapshots: 1, drafts: 0\n");
  CHECK_CONTAINS(output_of("graphwalker prune runs.db --older-than 0s"), "deleted executions: 1,");
  CHECK_NUMBER(shell("graphwalker report runs.db").status, 2);
}

TEST(prune_deletes_a_draft_only_once_it_is_discarded) {
  client *server = client_start("--db", test_scratch_path("runs.db"), NULL);
  CALL(server, "create_model", "{'name':'Wanted'}");
  const char *draft = text_at(CALL(server, "create_model", "{'name':'Secret'}"), "draft_id");
  CALL(server, "discard_model", "{'draft_id':'%s'}", draft);
  client_close(server);
  CHECK_CONTAINS(output_of("graphwalker prune runs.db --older-than 1h"), "drafts: 0\n");
  CHECK_CONTAINS(output_of("graphwalker prune runs.db --older-than 0s"), "drafts: 1\n");
  CHECK_TEXT(output_of("grep -ao -e Secret -e Wanted runs.db"), "Wanted\n");
}

TEST(prune_keeps_an_open_run_unless_it_is_told_not_to) {
  write_ring();
  client *server = client_start("--db", test_scratch_path("runs.db"), NULL);
  CALL(server, "start_execution", "{'model':%s}", output_of("cat ring.json"));
  client_close(server);
  CHECK_CONTAINS(output_of("graphwalker prune runs.db --older-than 0s"), "still open: 1;");
  CHECK_CONTAINS(output_of("graphwalker prune runs.db --older-than 0s --include-open"),
                 "deleted executions: 1,");
}
