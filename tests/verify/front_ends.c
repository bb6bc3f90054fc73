/* `graphwalker verify`, and validate_model with `exhaustive`. */
#include <string.h>

#include "cli/program.h"
#include "support/client.h"

#define BANK(guard)                                                                          \
  "{'models':[{'id':'m','name':'Bank','generator':'random(length(9))','startElementId':'v'," \
  "'actions':['cash = 5'],'invariants':['cash >= 0'],'vertices':[{'id':'v','name':'v_A'}],"  \
  "'edges':[{'id':'e','name':'e_Pay','sourceVertexId':'v','targetVertexId':'v',"             \
  "'parameters':{'n':[1,3]},'guard':'" guard "','actions':['cash -= n']}]}]}"

TEST(only_a_proof_exits_with_0) {
  write_json("sound.json", BANK("n <= cash"));
  write_json("flawed.json", BANK("cash > 0"));
  outcome sound = shell("graphwalker verify sound.json");
  CHECK_NUMBER(sound.status, 0);
  CHECK_CONTAINS(sound.output, "proved: no invariant breaks and no script fails in 6 states\n");
  CHECK_CONTAINS(sound.output, "it is a dead end: no edge opens with cash=0");
  outcome flawed = shell("graphwalker verify flawed.json --case case.json");
  CHECK_NUMBER(flawed.status, 1);
  CHECK_CONTAINS(flawed.output, "The shortest walk there has 2 edges:\n    1. v_A  cash=5\n");
  CHECK_CONTAINS(output_of("cat case.json"), "\"arguments\":{\"n\":3}");
  outcome sampled = shell("graphwalker verify sound.json --max-arguments 1");
  CHECK_NUMBER(sampled.status, 1);
  CHECK_CONTAINS(sampled.output, "raise --max-arguments");
  CHECK_NUMBER(shell("graphwalker verify sound.json --max-work 0").status, 2);
}

/* Takes the steps of a run that ends at the invariant, and counts them. */
static int64_t steps_until_broken(client *server, const cJSON *started) {
  for (int64_t steps = 0;; steps++) {
    cJSON *reply =
        client_call(server, "next_step", "{'execution_id':'%s'}", text_at(started, "execution_id"));
    if (json_at(reply, "element.id")) continue;
    CHECK_CONTAINS(json_text(reply), "`cash >= 0` is false with cash=-1");
    return steps;
  }
}

TEST(the_walk_to_a_fault_replays_as_a_case_and_as_a_path) {
  client *server = client_start(NULL);
  CHECK(!json_at(CALL(server, "validate_model", "{'model':" BANK("cash > 0") "}"), "verification"));
  cJSON *reply = CALL(server, "validate_model", "{'exhaustive':true,'model':" BANK("cash > 0") "}");
  CHECK_TEXT(text_at(reply, "valid"), "false");
  CHECK_CONTAINS(text_at(reply, "issues.0"), "`cash >= 0` is false with cash=-1");
  CHECK_TEXT(text_at(reply, "verification.result"), "broken_invariant");
  CHECK_NUMBER(number_at(reply, "verification.fault.length"), 2);
  const cJSON *failed = json_at(reply, "verification.fault.case");
  static const char *const arguments[] = {"case", "path"};
  for (size_t i = 0; i < GW_COUNT(arguments); i++) {
    cJSON *started = CALL(server, "start_execution", "{'%s':%s,'model':" BANK("cash > 0") "}",
                          arguments[i], json_text(i ? json_at(failed, "path") : failed));
    CHECK_NUMBER(steps_until_broken(server, started), 4);
  }
  client_close(server);
}

TEST(a_model_that_cannot_run_has_issues_and_no_verification) {
  client *server = client_start(NULL);
  cJSON *reply = CALL(server, "validate_model", "{'exhaustive':true,'model':" BANK("n <") "}");
  CHECK_TEXT(text_at(reply, "valid"), "false");
  CHECK(!json_at(reply, "verification"));
  client_close(server);
}

TEST(two_phase_commit_is_proved_and_a_planted_flaw_is_found) {
  const char *path = test_shared_path("guarded/two-phase-8.json");
  const char *flawed = replaced(test_read_file(path, NULL), "prep == 255", "prep == 127");
  test_write_file(test_scratch_path("flawed.json"), flawed, strlen(flawed));
  /* The managers that it waits for prepare and are heard, another gives up, and one commits. */
  if (test_rounds(0, 1)) {
    CHECK_CONTAINS(shell("graphwalker verify flawed.json").output, "has 17 edges");
    CHECK_CONTAINS(output_of("graphwalker verify --max-memory 200 '%s'", path), " 1745408 states");
  }
  flawed = replaced(flawed, "prep == 127", "prep == 3");
  test_write_file(test_scratch_path("flawed.json"), flawed, strlen(flawed));
  CHECK_CONTAINS(shell("graphwalker verify flawed.json").output, "has 7 edges");
}
