/* Runs that got to their end and are still no success: plans, parts of suites, and empty goals. */
#include <string.h>

#include "verdicts/fixture.h"

#define CLOSED_EDGE \
  ",{'id':'shut','name':'e_Shut','sourceVertexId':'hub','targetVertexId':'hub','guard':'false'}"

static const char *summary_of(const char *arguments, int status) {
  outcome result = shell("graphwalker report %s -o report.xml", arguments);
  CHECK_NUMBER(result.status, status);
  CHECK((strstr(test_read_file(test_scratch_path("report.xml"), NULL), "<error") != NULL) ==
        status);
  return result.output;
}

TEST(what_offline_and_suite_record_is_planned_and_passes_nothing) {
  write_json("m.json", star(2, ""));
  static const char *const commands[] = {"offline m.json", "suite m.json",
                                         "offline m.json >/dev/full"};
  for (size_t i = 0; i < GW_COUNT(commands); i++) {
    shell("rm -f a.db; graphwalker %s --db a.db", commands[i]);
    CHECK_CONTAINS(summary_of("a.db", 1), "Planned. ");
    CHECK_CONTAINS(summary_of("a.db", 1), "4 of 4 edges");
    CHECK_TEXT(
        query(test_scratch_path("a.db"),
              "SELECT DISTINCT status, edge_coverage > 0 FROM runs; SELECT DISTINCT result FROM "
              "steps; "
              "SELECT DISTINCT status FROM requirement_coverage; SELECT DISTINCT status FROM "
              "model_requirements; SELECT DISTINCT visits = planned_visits FROM model_coverage"),
        "planned|1 planned untested untested 1");
  }
  CHECK_CONTAINS(shell("graphwalker report a.db -f markdown").output,
                 "0 passed, 0 failed, 7 untested");
  CHECK_CONTAINS(shell("graphwalker report a.db --draw-timeout 0").output, "verdict planned");
  CHECK_CONTAINS(shell("graphwalker report a.db -f dot").output, "◇ out0");
  CHECK_CONTAINS(shell("graphwalker report a.db -f mermaid").output, ":::planned");
}

TEST(a_planned_suite_that_lacks_a_shard_or_an_edge_is_incomplete) {
  write_json("m.json", star(8, ""));
  output_of(
      "for k in 1 2 3 4; do graphwalker suite m.json -l 2 --shards 4 --shard $k --db $k.db; done");
  CHECK_CONTAINS(summary_of("1.db", 1), "Incomplete. ");
  CHECK_CONTAINS(summary_of("1.db", 1),
                 "lacks 6 of 8 paths: paths 2-4, 6-8. Missing altogether: shards 2-4 of 4.");
  CHECK_CONTAINS(summary_of("1.db 2.db 3.db 4.db", 1), "Planned. ");
  CHECK_TEXT(query(test_scratch_path("1.db"), "SELECT paths, missing_paths FROM suites"), "8|6");
  write_json("m.json", star(1, CLOSED_EDGE));
  shell("graphwalker suite m.json --db a.db");
  CHECK_CONTAINS(summary_of("a.db", 1), "Incomplete. ");
  CHECK_CONTAINS(summary_of("a.db", 1), "no path reaches e_Shut.");
}

/* Returns the last run, and sets `merge` to the argument that names them all. */
static const char *run_suite(client *server, const char *model, const char *more,
                             const char **merge) {
  const cJSON *suite =
      CALL(server, "generate_paths", "{'model':%s,'max_length':2%s}", model, double_quoted(more));
  gw_text ids = {.arena = test_arena};
  const char *run = NULL;
  for (const cJSON *path = json_at(suite, "paths.0"); path; path = path->next) {
    walk(server, run = start_path(server, model, path), 99);
    gw_text_add_format(&ids, "%s'%s'", ids.length ? "," : "", run);
    if (number_at(path, "number") % 10 == 0)
      CALL(server, "close_execution", "{'execution_id':'%s'}", run);
  }
  *merge = gw_format(test_arena, ",'merge':[%s]", ids.bytes);
  return run;
}

TEST(a_suite_that_is_run_through_servers_passes_only_whole_or_as_a_named_part) {
  const char *merge = NULL, *run = NULL;
  for (unsigned shard = 1; shard <= 2; shard++) {
    client *server = client_start("--db", test_scratch_path(shard == 1 ? "1.db" : "2.db"), NULL);
    run = run_suite(server, star(4, ""), gw_format(test_arena, ",'shards':2,'shard':%u", shard),
                    &merge);
    CHECK_TEXT(text_at(report(server, run, merge), "outcome"), "incomplete");
    CHECK_TEXT(text_at(report(server, run, gw_format(test_arena, "%s,'shard':%u", merge, shard)),
                       "outcome"),
               "passed");
    CHECK_CONTAINS(
        text_at(report(server, run, gw_format(test_arena, ",'shard':%u", shard)), "summary"),
        "lacks 1 of 2 paths");
    client_close(server);
  }
  CHECK_CONTAINS(summary_of("1.db", 1), "Missing altogether: shard 2 of 2.");
  CHECK_CONTAINS(summary_of("1.db 2.db", 0), "Passed. No failure in 4 runs.");
  CHECK_CONTAINS(summary_of("1.db 2.db --shard 1", 0), "only a part of a suite: shard 1 of 2.");
  CHECK_CONTAINS(summary_of(gw_format(test_arena, "2.db --execution %s", run), 0),
                 "only a part of a suite: path 4 of 4.");
  CHECK_NUMBER(shell("graphwalker report 1.db --shard 2").status, 2);
}

TEST(in_memory_a_long_suite_needs_no_closing_and_what_it_cannot_reach_is_named) {
  client *server = client_start(NULL);
  const char *merge = NULL, *run = run_suite(server, star(140, ""), "", &merge);
  CHECK_CONTAINS(text_at(report(server, run, merge), "summary"),
                 "Passed. No failure in 140 runs. 280 of 280 edges");
  run = run_suite(server, star(2, CLOSED_EDGE), "", &merge);
  CHECK_TEXT(text_at(report(server, run, merge), "outcome"), "incomplete");
  CHECK_CONTAINS(text_at(report(server, run, merge), "text"), "no path reaches e_Shut.");
  client_close(server);
}

TEST(a_path_that_was_cut_short_does_not_stand_for_the_whole_one) {
  client *server = client_start(NULL);
  const char *model = star(2, "");
  const cJSON *paths =
      json_at(CALL(server, "generate_paths", "{'model':%s,'max_length':2}", model), "paths");
  const char *whole = start_path(server, model, json_at(paths, "0"));
  const cJSON *cut = CALL(server, "start_execution", "{'model':%s,'path':[%s]}", model,
                          json_text(json_at(paths, "1.edges.0")));
  CHECK_CONTAINS(text_at(cut, "warnings"), "does not count toward that suite");
  walk(server, whole, 99);
  walk(server, text_at(cut, "execution_id"), 99);
  CHECK_CONTAINS(
      text_at(report(server, whole,
                     gw_format(test_arena, ",'merge':['%s']", text_at(cut, "execution_id"))),
              "summary"),
      "lacks 1 of 2 paths: path 2.");
  client_close(server);
}

TEST(a_run_that_ends_only_because_it_had_nothing_to_cover_is_incomplete) {
  static const struct {
    const char *generator;
    bool is_empty;
  } cases[] = {{"random(requirement_coverage(100))", true},
               {"quick_random(dependency_edge_coverage(50))", true},
               {"random(requirement_coverage(100) or edge_coverage(100))", true},
               {"random(requirement_coverage(100) and edge_coverage(100))", false},
               {"random(requirement_coverage(100)) random(length(3))", false}};
  const char *file = test_source_path("tests/cases/no-requirements.json"),
             *text = test_read_file(file, NULL);
  gw_error err;
  const char *model = json_text(gw_json_parse(test_arena, text, strlen(text), &err));
  client *server = client_start(NULL);
  for (size_t i = 0; i < GW_COUNT(cases); i++) {
    const char *changed = replaced(model, cases[0].generator, cases[i].generator);
    const cJSON *started = CALL(server, "start_execution", "{'model':%s}", changed);
    const char *run = text_at(started, "execution_id");
    walk(server, run, 99);
    CHECK_NUMBER(count_of(text_at(started, "warnings"), "nothing to cover"), cases[i].is_empty);
    CHECK_NUMBER(
        count_of(text_at(CALL(server, "validate_model", "{'model':%s}", changed), "issues"),
                 "nothing to cover"),
        cases[i].is_empty);
    CHECK_TEXT(text_at(report(server, run, ""), "outcome"),
               cases[i].is_empty ? "incomplete" : "passed");
  }
  const char *merge = NULL, *run = run_suite(server, model, "", &merge);
  CHECK_TEXT(text_at(report(server, run, merge), "outcome"), "incomplete");
  client_close(server);
  CHECK_NUMBER(shell("graphwalker check '%s'", file).status, 1);
  CHECK_CONTAINS(shell("graphwalker offline '%s'", file).errors, "nothing to cover");
}
