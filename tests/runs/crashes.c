/* SIGKILL at random moments: the next server goes on as if nothing had happened. */
#include <string.h>
#include <time.h>

#include "graphwalker/random.h"
#include "runs/fixtures.h"

enum { MOST_STEPS = 80, CALLS_PER_KILL = 8 };

typedef struct {
  const char *path;
  client *server;
  uint64_t random;
  unsigned kills, applied; /* Of the calls that were cut off, how many took effect. */
  uint32_t window_us;      /* Follows the time that a call takes, so kills land all through it. */
} victim;

static void pause_up_to(uint64_t *random, uint32_t microseconds) {
  nanosleep(&(struct timespec){.tv_nsec = 1000L * gw_random_below(random, microseconds)}, NULL);
}

static void note_outcome(victim *it, bool applied) {
  it->applied += applied;
  it->window_us = applied ? it->window_us * 3 / 4 + 10 : it->window_us * 5 / 4;
  if (it->window_us > 50000) it->window_us = 50000;
}

/* Sometimes kills the server during the call, and then sends it again to a new one. */
static cJSON *call_despite_kills(victim *it, const char *tool, const char *arguments,
                                 bool *killed) {
  *killed = gw_random_below(&it->random, CALLS_PER_KILL) == 0;
  if (*killed) {
    client_begin_call(it->server, tool, "%s", arguments);
    pause_up_to(&it->random, it->window_us);
    client_kill(it->server);
    it->kills++;
    it->server = client_start("--db", it->path, NULL);
  }
  return client_call(it->server, tool, "%s", arguments);
}

/* The script would show if it ran twice, and the key makes planners plan again. */
static const char *step_arguments(const char *run, unsigned number) {
  const char *data = number % 7 ? "" : ",'script':'key = !key; global.calls += 1'";
  return double_quoted(
      gw_format(test_arena, "{'execution_id':'%s','expected_step':%u%s}", run, number, data));
}

static void walk_beside_an_undisturbed_run(victim *it, client *calm, const char *generator,
                                           unsigned seed) {
  const char *options = gw_format(
      test_arena, ",'generator':'%s','seed':%u,'global_data':'calls = 0'", generator, seed);
  const char *run = start(it->server, ring(8), options), *twin = start(calm, ring(8), options);
  for (unsigned number = 1; number <= MOST_STEPS; number++) {
    bool killed = false;
    cJSON *got = call_despite_kills(it, "next_step", step_arguments(run, number), &killed);
    const cJSON *expected = client_call(calm, "next_step", "%s", step_arguments(twin, number));
    if (killed) note_outcome(it, json_at(got, "replayed"));
    REQUIRE_THAT(
        !json_at(got, "code") && strcmp(text_at(got, "element"), text_at(expected, "element")) == 0,
        "%s, seed %u: %s, not %s", generator, seed, json_text(got), json_text(expected));
    if (cJSON_IsTrue(json_at(expected, "completed"))) break;
  }
  CHECK_TEXT(json_text(status(it->server, run, ",'include_elements':true")),
             json_text(status(calm, twin, ",'include_elements':true")));
  CALL(it->server, "close_execution", "{'execution_id':'%s'}", run);
  CALL(calm, "close_execution", "{'execution_id':'%s'}", twin);
}

static void edit_a_draft(victim *it, unsigned edits) {
  const char *draft = text_at(CALL(it->server, "create_model", "{}"), "draft_id");
  for (unsigned revision = 0; revision < edits; revision++) {
    bool killed = false;
    const char *arguments =
        gw_format(test_arena, "{'draft_id':'%s','id':'v%u','expected_revision':%u}", draft,
                  revision, revision);
    const cJSON *got = call_despite_kills(it, "add_vertex", double_quoted(arguments), &killed);
    if (killed) note_outcome(it, json_at(got, "code"));
    if (killed && json_at(got, "code"))
      CHECK_TEXT(text_at(got, "code"), "revision_conflict");
    else
      CHECK_NUMBER(number_at(got, "revision"), revision + 1);
  }
  for (unsigned revision = 0; revision <= edits; revision++) {
    const cJSON *then =
        CALL(it->server, "export_model", "{'draft_id':'%s','revision':%u}", draft, revision);
    CHECK_NUMBER(cJSON_GetArraySize(json_at(then, "model.models.0.vertices")), revision);
  }
  CALL(it->server, "discard_model", "{'draft_id':'%s'}", draft);
}

TEST(kills_lose_no_revision_and_change_no_walk) {
  victim it = {.path = test_scratch_path("runs.db"), .random = 1, .window_us = 1000};
  it.server = client_start("--db", it.path, NULL);
  client *calm = client_start(NULL);
  for (unsigned round = 1; it.kills < test_rounds(40, 1000); round++) {
    for (size_t i = 0; i < GW_COUNT(ring_generators); i++)
      walk_beside_an_undisturbed_run(&it, calm, ring_generators[i], round);
    edit_a_draft(&it, 60);
    CHECK_TEXT(query(it.path, "PRAGMA integrity_check"), "ok");
  }
  CHECK_THAT(it.applied > 0 && it.applied < it.kills, "%u of %u kills came after the commit",
             it.applied, it.kills);
  client_close(it.server);
  client_close(calm);
}

TEST(a_kill_while_the_file_is_created_leaves_one_that_works) {
  uint64_t random = 1;
  for (unsigned round = 0; round < test_rounds(10, 200); round++) {
    const char *path = test_scratch_path(gw_format(test_arena, "%u.db", round));
    client *server = client_spawn("--db", path, NULL);
    pause_up_to(&random, 12000);
    client_kill(server);
    server = client_start("--db", path, NULL);
    CHECK_TEXT(walk(server, start(server, door(), ""), 1), "v_Shut");
    client_close(server);
  }
}
