/* The items of conditions as users see them: in status, views and reports, across restarts of a run
 * and of the server, and on the command line. */
#include <string.h>

#include "cli/program.h"
#include "runs/fixtures.h"

#define PAIRS ",'generator':'a_star(edge_pair_coverage(100))'"
#define CHANGES "'generator':'a_star(changed_coverage(100))'"

static const char *player(void) {
  return test_read_file(test_source_path("tests/cases/edge-pairs.json"), NULL);
}

static const char *one_line(const char *json) { return replaced(json, "\n", ""); }

static const char *counts(client *server, const char *run) {
  const cJSON *condition = json_at(status(server, run, ""), "conditions.0");
  return gw_format(test_arena, "%s/%s/%s", text_at(condition, "passed"),
                   text_at(condition, "covered"), text_at(condition, "total"));
}

static const char *report(client *server, const char *run, const char *format) {
  return json_text(
      CALL(server, "export_report", "{'execution_id':'%s','format':'%s'}", run, format));
}

TEST(an_item_passes_only_with_its_step) {
  const char *database = test_scratch_path("runs.db");
  client *server = client_start("--db", database, NULL);
  const char *run = start(server, one_line(player()), PAIRS);
  CHECK_TEXT(counts(server, run), "0/0/4");
  walk(server, run, 4);
  CHECK_TEXT(counts(server, run), "0/1/4");
  CHECK_TEXT(query(database, "SELECT status, count(*), max(step) FROM item_coverage GROUP BY 1"),
             "pending|1|4 untested|3|NULL");
  CHECK_CONTAINS(report(server, run, "markdown"), "0 of 4 passed, 3 untested, 1 pending");
  walk(server, run, 100);
  CHECK_TEXT(query(database,
                   "SELECT condition, total, covered, passed, undecided, infeasible FROM "
                   "condition_coverage"),
             "edge_pair_coverage|4|4|4|0|0");
  CHECK_CONTAINS(report(server, run, "html"), "4 of 4 passed");
  client_close(server);
}

TEST(what_is_left_is_listed_in_words_and_in_pages) {
  client *server = client_start(NULL);
  const char *run =
      start(server, one_line(player()), ",'generator':'random(sequence_coverage(7, 100))'");
  CHECK_TEXT(text_at(status(server, run, ""), "conditions.0.left"), "(absent)");
  cJSON *first = status(server, run, ",'include_items':true");
  CHECK_TEXT(text_at(first, "conditions.0.condition"), "sequence_coverage(7)");
  CHECK_CONTAINS(text_at(first, "conditions.0.left.0.item"), "e_Play → e_Play → ");
  CHECK(cJSON_GetArraySize(json_at(first, "conditions.0.left")) == 100 &&
        number_at(first, "next_offset") == 100);
  cJSON *rest = status(server, run, ",'include_items':true,'offset':100");
  CHECK(cJSON_GetArraySize(json_at(rest, "conditions.0.left")) == 28 &&
        !json_at(rest, "next_offset"));
  CHECK_CONTAINS(report(server, run, "markdown"), "| untested |");
  client_close(server);
}

TEST(keep_coverage_keeps_only_the_items_that_passed) {
  client *server = client_start(NULL);
  const char *run = start(server, one_line(player()), PAIRS);
  walk(server, run, 10);
  CALL(server, "report_failure", "{'execution_id':'%s','step':6,'message':'no'}", run);
  CHECK_TEXT(counts(server, run), "1/2/4");
  CHECK_TEXT(text_at(status(server, run, ",'include_items':true"), "conditions.0.left.0.status"),
             "failed");
  CALL(server, "restart_execution", "{'execution_id':'%s','keep_coverage':true}", run);
  CHECK_TEXT(counts(server, run), "1/1/4");
  CHECK_NUMBER(count_of(walk(server, run, 100), "e_"), 4);
  CHECK_TEXT(counts(server, run), "4/4/4");
  CALL(server, "restart_execution", "{'execution_id':'%s'}", run);
  CHECK_TEXT(counts(server, run), "0/0/4");
  client_close(server);
}

static const char bank[] =
    "{'models':[{'name':'Bank','startElementId':'a','actions':['n = 0; balance = 5;'],"
    "'vertices':[{'id':'a','name':'v_Room'},{'id':'b','name':'v_Room'}],'edges':["
    "{'id':'go','name':'e_Go','sourceVertexId':'a','targetVertexId':'b','actions':['n = (n + 1) %% "
    "4;']},"
    "{'id':'back','name':'e_Back','sourceVertexId':'b','targetVertexId':'a'},"
    "{'id':'save','name':'e_Save','sourceVertexId':'b','targetVertexId':'b','guard':'balance < "
    "9','actions':['balance += %d;']},"
    "{'id':'pay','name':'e_Pay','sourceVertexId':'a','targetVertexId':'a','guard':'amount <= "
    "balance',"
    "'parameters':{'card':[1,2],'amount':{'type':'integer','minimum':1,'maximum':9}},'actions':['"
    "balance -= amount;']}]}]}";

static const char *bank_saving(int amount) {
  return double_quoted(
      replaced(replaced(bank, "%%", "%"), "%d", gw_format(test_arena, "%d", amount)));
}

/* With its arguments; "" once the run is complete. */
static const char *next_in_words(client *server, const char *run, unsigned number) {
  cJSON *reply = step(server, run, gw_format(test_arena, ",'expected_step':%u", number));
  if (!cJSON_IsObject(json_at(reply, "element"))) return "";
  return gw_format(test_arena, "%s %s", text_at(reply, "element.id"),
                   text_at(reply, "element.arguments"));
}

TEST(a_run_goes_on_exactly_whichever_server_takes_its_next_step) {
  static const char *const generators[] = {
      "quick_random(edge_pair_coverage(100))",
      "random(sequence_coverage(3, 80))",
      "quick_random(argument_coverage(100))",
      "random(argument_coverage(100))",
      "random(changed_coverage(100))",
      "explore(argument_coverage(100) and edge_pair_coverage(100))",
      "random(reached_all(v_Room)) a_star(reached_data(n == 3)) random(reached_all(v_Room))"};
  const char *database = test_scratch_path("runs.db");
  client *alone = client_start(NULL),
         *turns[] = {client_start("--db", database, NULL), client_start("--db", database, NULL)};
  for (size_t i = 0; i < GW_COUNT(generators); i++) {
    const char *more = gw_format(test_arena, ",'seed':3,'generator':'%s','since':%s", generators[i],
                                 bank_saving(1));
    const char *whole = start(alone, bank_saving(4), more),
               *shared = start(turns[0], bank_saving(4), more);
    unsigned number = 0;
    for (const char *expected = " "; *expected; REQUIRE(number < 2000)) {
      expected = next_in_words(alone, whole, ++number);
      const char *got = next_in_words(turns[number / 3 % 2], shared, number);
      REQUIRE_THAT(!strcmp(got, expected), "%s, step %u: %s, not %s", generators[i], number, got,
                   expected);
    }
    CHECK(number > 4);
    CHECK_TEXT(counts(turns[0], shared), counts(alone, whole));
  }
  client_close(alone);
  client_close(turns[0]);
  client_close(turns[1]);
}

TEST(since_is_a_revision_or_a_model) {
  client *server = client_start(NULL);
  cJSON *draft = CALL(server, "import_model", "{'model':%s}", bank_saving(4));
  const char *id = text_at(draft, "draft_id");
  int revision = (int)number_at(draft, "revision");
  cJSON *same =
      CALL(server, "start_execution", "{'draft_id':'%s','since':%d," CHANGES "}", id, revision);
  CHECK_CONTAINS(text_at(same, "warnings"), "No element is new or changed");
  CHECK_TEXT(walk(server, text_at(same, "execution_id"), 9), "v_Room");
  CHECK_CONTAINS(report(server, text_at(same, "execution_id"), "markdown"), "# Passed");
  CHECK_CONTAINS(report(server, text_at(same, "execution_id"), "markdown"),
                 "no element is new or changed");

  CALL(server, "update_edge", "{'draft_id':'%s','edge_id':'go','actions':['n = 1;']}", id);
  const char *sinces[] = {gw_format(test_arena, "%d", revision),
                          gw_format(test_arena, "\"%d\"", revision), bank_saving(4),
                          json_quote(bank_saving(4))};
  for (size_t i = 0; i < GW_COUNT(sinces); i++) {
    cJSON *started =
        CALL(server, "start_execution", "{'draft_id':'%s','since':%s," CHANGES "}", id, sinces[i]);
    CHECK_TEXT(walk(server, text_at(started, "execution_id"), 99),
               "v_Room e_Go v_Room e_Save v_Room e_Back v_Room");
    CHECK_NUMBER(number_at(CALL(server, "generate_paths",
                                "{'draft_id':'%s','since':%s," CHANGES "}", id, sinces[i]),
                           "total_length"),
                 3);
  }
  CHECK_CONTAINS(text_at(CALL_FAILS(server, "start_execution", "{'draft_id':'%s'," CHANGES "}", id),
                         "message"),
                 "give `since`");
  CHECK_CONTAINS(
      text_at(CALL_FAILS(server, "start_execution", "{'draft_id':'%s','since':99," CHANGES "}", id),
              "message"),
      "since: ");
  CHECK_REFUSED("invalid_input", server, "start_execution", "{'model':%s,'since':1," CHANGES "}",
                bank_saving(4));
  CHECK_CONTAINS(
      text_at(CALL(server, "start_execution",
                   "{'draft_id':'%s','since':%d,'generator':'random(never)'}", id, revision),
              "warnings"),
      "has no effect");
  client_close(server);
}

TEST(the_command_line_takes_the_earlier_version_from_a_file) {
  write_json("before.json", bank_saving(1));
  write_json("bank.json", bank_saving(4));
#define WALK "-m bank.json 'a_star(changed_coverage(100))' --since "
  CHECK_TEXT(names_in(output_of("graphwalker offline " WALK "before.json")),
             "v_Room e_Go v_Room e_Save v_Room e_Back v_Room");
  CHECK_CONTAINS(output_of("graphwalker suite " WALK "before.json"), "e_Save");
  outcome unchanged = shell("graphwalker offline " WALK "bank.json");
  CHECK_NUMBER(unchanged.status, 0);
  CHECK_CONTAINS(unchanged.errors, "No element is new or changed");
  CHECK_CONTAINS(shell("graphwalker offline " WALK "none.json").errors, "none.json");
  CHECK_NUMBER(shell("graphwalker check -m bank.json 'a_star(changed_coverage(100))'").status, 0);
}

TEST(the_report_of_a_suite_adds_up_the_items_of_its_paths) {
  write_json("player.json", player());
  output_of("graphwalker suite -m player.json 'random(edge_pair_coverage(100))' -l 2 --db runs.db");
  CHECK_CONTAINS(shell("graphwalker report runs.db --format markdown").output,
                 "0 of 4 passed, 4 planned");

  client *server = client_start("--db", test_scratch_path("paths.db"), NULL);
  const cJSON *paths =
      json_at(CALL(server, "generate_paths",
                   "{'model':%s,'max_length':3,'generator':'random(sequence_coverage(3, 100))'}",
                   one_line(player())),
              "paths");
  for (const cJSON *path = paths->child; path->next; path = path->next) {
    const char *more =
        gw_format(test_arena, ",'generator':'random(sequence_coverage(3, 100))','path':%s",
                  json_text(json_at(path, "edges")));
    walk(server, start(server, one_line(player()), more), 99);
  }
  client_close(server);
  CHECK_CONTAINS(shell("graphwalker report paths.db --format markdown").output,
                 "7 of 8 passed, 1 untested");
}
