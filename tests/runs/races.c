/* Several servers on one file, as parallel test workers are. */
#include "runs/fixtures.h"

enum { SERVERS = 4 };

/* They also race to create the file. */
static void start_all(client *servers[SERVERS]) {
  for (int i = 0; i < SERVERS; i++)
    servers[i] = client_spawn("--db", test_scratch_path("runs.db"), NULL);
  for (int i = 0; i < SERVERS; i++) client_shake_hands(servers[i], "2025-11-25");
}

static void close_all(client *servers[SERVERS]) {
  for (int i = 0; i < SERVERS; i++) client_close(servers[i]);
}

TEST(each_revision_has_one_winner) {
  client *servers[SERVERS];
  start_all(servers);
  const char *draft = text_at(CALL(servers[0], "create_model", "{}"), "draft_id");
  for (unsigned revision = 0; revision < test_rounds(40, 2000); revision++) {
    for (unsigned i = 0; i < SERVERS; i++)
      client_begin_call(servers[(revision + i) % SERVERS], "add_vertex",
                        "{'draft_id':'%s','expected_revision':%u}", draft, revision);
    int winners = 0;
    for (int i = 0; i < SERVERS; i++) {
      const cJSON *reply = client_end_call(servers[i]);
      if (json_at(reply, "code"))
        CHECK_TEXT(text_at(reply, "code"), "revision_conflict");
      else
        winners++;
    }
    CHECK_NUMBER(winners, 1);
  }
  close_all(servers);
}

TEST(exactly_one_reply_for_each_step_is_not_a_replay) {
  client *servers[SERVERS], *alone = client_start(NULL);
  start_all(servers);
  const char *run = start(servers[0], ring(9), ",'seed':4"),
             *twin = start(alone, ring(9), ",'seed':4");
  for (unsigned number = 1; number <= test_rounds(60, 2000); number++) {
    for (unsigned i = 0; i < SERVERS; i++)
      client_begin_call(servers[(number + i) % SERVERS], "next_step",
                        "{'execution_id':'%s','expected_step':%u,'script':'laps += 2'}", run,
                        number);
    const char *expected = text_at(step(alone, twin, ",'script':'laps += 2'"), "element");
    int winners = 0;
    for (int i = 0; i < SERVERS; i++) {
      const cJSON *reply = client_end_call(servers[i]);
      CHECK_TEXT(text_at(reply, "element"), expected);
      winners += !json_at(reply, "replayed");
    }
    CHECK_NUMBER(winners, 1);
  }
  close_all(servers);
  client_close(alone);
}

/* Each finds its cache outdated at every call, so each step is taken by a walk just resumed. */
TEST(two_servers_in_turn_wait_for_data_and_give_up_as_one_would) {
  const char *path = test_scratch_path("runs.db");
  client *servers[] = {client_start("--db", path, NULL), client_start("--db", path, NULL)};
  client *alone = client_start(NULL);
  const char *options = ",'generator':'quick_random(edge_coverage(100))','patience':9,'seed':1";
  const char *run = start(servers[0], ring(5), options), *twin = start(alone, ring(5), options);
  const cJSON *reply = NULL;
  unsigned refusals = 0;
  for (unsigned i = 0; i < 500 && !cJSON_IsTrue(json_at(reply, "completed")); i++) {
    const char *data = gw_format(test_arena, ",'expected_step':%u%s", i - refusals + 1,
                                 refusals == 2 ? ",'values':{'key':true}" : "");
    reply = step(servers[i % 2], run, data);
    CHECK_TEXT(json_text(reply), json_text(step(alone, twin, data)));
    refusals += json_at(reply, "reason") != NULL;
  }
  CHECK_NUMBER(refusals, 2);
  CHECK_TEXT(text_at(reply, "completed"), "true");
  for (size_t i = 0; i < GW_COUNT(servers); i++) client_close(servers[i]);
  client_close(alone);
}

TEST(a_server_sees_what_another_did_to_its_run) {
  const char *path = test_scratch_path("runs.db");
  client *first = client_start("--db", path, "--max-executions", "1", NULL);
  client *second = client_start("--db", path, NULL);
  const char *run = start(first, shop(), "");
  walk(first, run, 3);
  CALL(second, "report_failure", "{'execution_id':'%s'}", run);
  CHECK_TEXT(text_at(step(first, run, ""), "code"), "execution_halted");
  CALL(second, "restart_execution", "{'execution_id':'%s'}", run);
  CHECK_TEXT(walk(first, run, 1), "e_Open");
  CALL(second, "close_execution", "{'execution_id':'%s'}", run);
  start(first, door(), "");
  CHECK_TEXT(text_at(step(first, run, ""), "code"), "execution_not_found");
  client_close(first);
  client_close(second);
}

TEST(a_run_that_another_server_has_closed_is_gone_here_too) {
  const char *path = test_scratch_path("runs.db");
  client *first = client_start("--db", path, NULL), *second = client_start("--db", path, NULL);
  const char *run = start(first, shop(), "");
  walk(first, run, 2);
  CALL(second, "close_execution", "{'execution_id':'%s'}", run);
  CHECK_REFUSED("execution_not_found", first, "next_step", "{'execution_id':'%s'}", run);
  client_close(first);
  client_close(second);
}
